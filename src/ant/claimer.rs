//! A young queen: she flies to a room and claims it.

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Holder, Labour};

/// Five legs carry her over swamp at full speed, which matters in a life of 600 ticks.
pub fn body(energy: u32) -> Option<Body> {
    Body::largest(energy, 5, |moves| Body { claim: 1, moves, ..Body::EMPTY })
}

pub(super) fn act(ant: &mut Ant) {
    let unowned = |post: &screeps::Position| {
        ant.senses.atlas.get(post.room_name()).is_none_or(|entry| entry.owner == Holder::Nobody)
    };
    let Some(post) = ant.mind.birth.post.filter(unowned) else { return ant.retire(Stimulus::LostPost) };
    ant.enter(State::Busy("flying to found a nest"), Stimulus::Work);
    if ant.go(Goal::beside(post)) {
        ant.orders.labour = match ant.room.controller.as_ref().map(|controller| &controller.reserver) {
            Some(Holder::Other(name)) => (&**name == screeps::INVADER_USERNAME).then_some(Labour::AttackController),
            _ => Some(Labour::Claim),
        };
    }
}
