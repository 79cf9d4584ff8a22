//! Brood workers: they stay by the queen with a load in hand, so that she never waits for a hauler.

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus, goods};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Board, Demand, Sink};
use crate::world::Creep;

/// With no storage, it helps itself from a store this near.
const REACH: u8 = 8;

pub fn body(energy: u32, most_carry: u32, paved: bool) -> Option<Body> {
    super::hauler::body(energy, most_carry, paved)
}

/// With no storage to draw on, it is fed by the haulers.
pub(super) fn announce(creep: &Creep, board: &mut Board) {
    let space = creep.capacity.saturating_sub(creep.load());
    if board.larder.is_none() && space * 2 >= creep.capacity {
        board.post(Demand::new(Sink::Ant(creep.id), creep.pos, space));
    }
}

pub(super) fn act(ant: &mut Ant) {
    if goods::shed(ant) {
        return;
    }
    for _ in 0..2 {
        if resume(ant) == Progress::Busy {
            return;
        }
        ant.enter(State::Resting, Stimulus::Idleness);
    }
    ant.go(Goal::near(ant.board.places.first_spawn, 2));
}

fn resume(ant: &mut Ant) -> Progress {
    if let State::Collecting(supply) = ant.mind.state {
        return carry::collect(ant, supply, false);
    }
    if ant.energy > 0 && carry::start_delivering(ant, |sink| sink == Sink::Spawns) {
        return carry::deliver(ant);
    }
    if matches!(ant.mind.state, State::Delivering(Sink::Tower(_)))
        || (ant.energy > 0 && carry::start_delivering(ant, |sink| matches!(sink, Sink::Tower(_))))
    {
        return carry::deliver(ant);
    }
    let stocked = ant.board.supplies.iter().filter(|supply| {
        let near = supply.reserve == Some(Sink::Larder) || ant.reaches(supply.pos, REACH);
        near && supply.stock >= supply.claimed + ant.space().min(200)
    });
    let nearest = stocked.min_by_key(|supply| supply.pos.get_range_to(ant.pos())).map(|supply| supply.pos);
    match nearest.filter(|_| ant.space() * 2 >= ant.creep.capacity) {
        Some(supply) => {
            carry::start_collecting(ant, supply, Stimulus::Work);
            carry::collect(ant, supply, false)
        }
        None => Progress::Done,
    }
}
