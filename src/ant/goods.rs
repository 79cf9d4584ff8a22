//! Carrying anything from one store to another, for every caste that does.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus};
use crate::trail::Goal;
use crate::work::errands::Chore;
use crate::world::{Load, Structure, Target};

/// Does a chore from where it stands.
pub(super) fn perform(ant: &mut Ant, chore: Chore) {
    match chore {
        Chore::Take(from, load) => {
            ant.orders.take = Some((from, Load { amount: load.amount.min(ant.space()), ..load }))
        }
        Chore::Give(to, load) => ant.orders.give = Some((to, load)),
    }
}

/// Walks to a chore, and does it.
pub(super) fn run(ant: &mut Ant, chore: Chore) {
    if ant.go(Goal::beside(chore.store().pos)) {
        perform(ant, chore);
    }
}

pub(super) fn fetch(ant: &mut Ant, from: Target, load: Load) {
    run(ant, Chore::Take(from, load));
}

pub(super) fn enter(ant: &mut Ant, chore: Chore) {
    let words = if matches!(chore, Chore::Take(..)) { "fetching a load" } else { "putting a load in its place" };
    ant.enter(State::Busy(words), Stimulus::Work);
}

/// Takes the dearest of what it holds to the nest at `drop_off`: into the first of its `stores` that has room, or else
/// onto the ground.
pub(super) fn bring(ant: &mut Ant, drop_off: Position, stores: &[StructureType]) {
    let Some(load) = ant.creep.goods.dearest(ant.creep.energy) else { return };
    let nest = ant.senses.world.rooms.get(&drop_off.room_name());
    let stores = stores.iter().flat_map(|kind| nest.into_iter().flat_map(|nest| nest.ours(*kind)));
    match nest.zip(stores.into_iter().find(|store: &&Structure| store.room_for_energy() > 0)) {
        Some((nest, store)) => {
            run(
                ant,
                Chore::Give(nest.target(store), Load { amount: load.amount.min(store.room_for_energy()), ..load }),
            );
        }
        None => ant.orders.drop = ant.go(Goal::near(drop_off, 2)).then_some(load),
    }
}

pub(super) fn bring_home(ant: &mut Ant) {
    bring(ant, ant.board.places.drop_off, &[StructureType::Storage, StructureType::Terminal]);
}

/// An ant that works with energy first takes home anything else. Returns whether that took the turn.
pub(super) fn shed(ant: &mut Ant) -> bool {
    let laden = !ant.creep.goods.is_empty();
    if laden {
        ant.enter(State::Busy("taking goods home"), Stimulus::Load);
        bring_home(ant);
    }
    laden
}
