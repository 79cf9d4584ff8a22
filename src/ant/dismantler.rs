//! Dismantlers: they take down what the job board says is in the way abroad.

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::Labour;

/// The board is brought up to date within this long of its room coming into sight.
const PATIENCE_TICKS: u32 = 30;

pub fn body(energy: u32, most_work: u32) -> Option<Body> {
    Body::largest(energy, most_work, |work| Body::worker(work, 0, work))
}

pub(super) fn act(ant: &mut Ant) {
    match (ant.board.works.obstacle, ant.mind.birth.post) {
        (Some(obstacle), _) => {
            ant.enter(State::Busy("taking down what is in the way"), Stimulus::Work);
            ant.orders.labour = ant.go(Goal::beside(obstacle.pos)).then_some(Labour::Dismantle(obstacle));
        }
        // After a reset, the nest knows of the obstacle only once it is seen again.
        (None, Some(post)) if post.room_name() != ant.room.name => {
            ant.enter(State::Busy("walking to what was in the way"), Stimulus::Work);
            ant.go(Goal::beside(post));
        }
        _ if ant.mind.state == State::Resting && ant.now().abs_diff(ant.mind.since) > PATIENCE_TICKS => {
            ant.retire(Stimulus::LostPost)
        }
        _ => ant.enter(State::Resting, Stimulus::Idleness),
    }
}
