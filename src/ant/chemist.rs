//! Chemists: they carry minerals between the storage, the labs and the extractor.

use super::{Ant, State, Stimulus, brood, goods, hauler};
use crate::rules::Body;
use crate::work::errands::next_chore;

const MOST_CARRY: u32 = 24;
/// An idle chemist looks over its shelves this often.
const GLANCE_TICKS: u32 = 5;
/// With less life left, it picks nothing up: it might die on the way.
const LAST_TICKS: u32 = 60;

pub fn body(energy: u32) -> Option<Body> {
    hauler::body(energy, MOST_CARRY, true)
}

pub(super) fn act(ant: &mut Ant) {
    if ant.board.errands.spawns_unserved {
        return brood::act(ant);
    }
    let dozing = ant.mind.state == State::Resting && !ant.now().is_multiple_of(GLANCE_TICKS);
    let shelves = ant.board.errands.chemist_shelves.iter();
    let chore = (ant.is_home() && !dozing).then(|| next_chore(ant.room, shelves, ant.creep, ant.life() > LAST_TICKS));
    let Some(chore) = chore.flatten() else {
        // Its next chore is as likely here as anywhere, and steps cost CPU.
        ant.enter(State::Resting, Stimulus::Idleness);
        if !ant.is_home() {
            ant.rest();
        }
        return;
    };
    goods::enter(ant, chore);
    goods::run(ant, chore);
}
