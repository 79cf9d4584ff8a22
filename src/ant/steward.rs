//! Stewards: they stand at the hub and move goods among its stores.

use screeps::{CARRY_CAPACITY, LINK_CAPACITY};

use super::{Ant, State, Stimulus, goods};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::errands::next_chore;

/// An idle steward minds the link each tick, and its other shelves this often.
const GLANCE_TICKS: u32 = 4;
/// It needs this long to put down what it has picked up.
const LAST_TICKS: u32 = 3;

/// It carries a link's load, and at level 8, when the factory and power spawn are busy, two. It walks only while empty.
pub fn body(energy: u32, level: u8) -> Option<Body> {
    let loads = if level == 8 { 2 } else { 1 };
    Body::largest(energy, loads * LINK_CAPACITY / CARRY_CAPACITY, |carry| Body::worker(0, carry, 1))
}

pub(super) fn act(ant: &mut Ant) {
    let errands = &ant.board.errands;
    let Some((hub, holder)) = errands.hub else { return ant.rest() };
    if holder != ant.creep.id {
        ant.enter(State::Busy("waiting to take over the hub"), Stimulus::Work);
        ant.go(Goal::near(hub, 3));
        return;
    }
    let dozing = ant.mind.state == State::Resting && ant.creep.load() == 0 && !ant.now().is_multiple_of(GLANCE_TICKS);
    let shelves = errands.hub_link.iter().chain(errands.steward_shelves.iter().take_while(|_| !dozing));
    let chore = ant.is_home().then(|| next_chore(ant.room, shelves, ant.creep, ant.life() > LAST_TICKS)).flatten();
    ant.go(Goal::on(hub));
    match chore.filter(|chore| ant.pos() == hub && ant.reaches(chore.store().pos, 1)) {
        Some(chore) => {
            goods::enter(ant, chore);
            goods::perform(ant, chore);
        }
        None => ant.enter(State::Resting, Stimulus::Idleness),
    }
}
