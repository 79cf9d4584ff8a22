//! Empties the stores that are to come down, for porters.

use screeps::StructureType;

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus, goods};
use crate::trail::Goal;
use crate::world::{Goods, Kind, Load, Room, Structure, Target, World, rooms_apart};

/// Goods are carried to another nest no further than this.
const FARTHEST_ROOMS: u32 = 3;
/// The walk through one room, with time to spare.
const TICKS_PER_ROOM: u32 = 80;
/// A container keeps this much of its space for energy.
const KEPT_FOR_ENERGY: u32 = 1000;
const EMPTYING: State = State::Busy("emptying a store that is to come down");

/// Where goods from `home` go, and how many fit. The game allows no storage of ours while a former owner's stands, so
/// its goods go to the terminal, another nest or the containers.
fn stowage(world: &World, home: &Room) -> Option<(Target, u32)> {
    let near = world.rooms.values().filter(|room| rooms_apart(room.name, home.name) <= FARTHEST_ROOMS);
    let depots = near.flat_map(|room| room.depots().map(|depot| (room.target(depot), depot.room_for_energy())));
    let nearness = |(depot, _): &(Target, u32)| (rooms_apart(depot.pos.room_name(), home.name), depot.pos.room_name());
    depots.filter(|(_, space)| *space > 0).min_by_key(nearness).or_else(|| {
        let space =
            |it: &Structure| it.room_for_energy().min(it.capacity.saturating_sub(it.goods.total() + KEPT_FOR_ENERGY));
        let containers = home.all(StructureType::Container).iter();
        containers.map(|it| (home.target(it), space(it))).find(|(_, space)| *space > 0)
    })
}

/// Whether a store's goods have somewhere to go. Only a storage's cannot wait for ours to be built.
pub fn can_stow(world: &World, home: &Room, store: &Structure) -> bool {
    (store.kind == StructureType::Storage || home.storage().is_some()) && stowage(world, home).is_some()
}

/// Returns whether that has taken its turn.
pub(super) fn empty(ant: &mut Ant) -> bool {
    let world = ant.senses.world;
    let busy = !ant.board.garrison.spoils.is_empty() || !ant.creep.goods.is_empty();
    let Some(home) = world.rooms.get(&ant.board.home).filter(|_| busy) else { return false };
    let stowage = stowage(world, home);
    if let Some((resource, amount)) = ant.creep.goods.iter().next() {
        ant.enter(EMPTYING, Stimulus::Load);
        if let Some((store, space)) = stowage.filter(|(store, _)| ant.go(Goal::beside(store.pos))) {
            ant.orders.give = Some((store, Load { resource, amount: amount.min(space) }));
        }
        return true;
    }
    if ant.energy > 0 {
        if ant.is_home()
            && carry::deliver(ant) == Progress::Done
            && ant.energy > 0
            && carry::start_delivering(ant, |_| true)
        {
            carry::deliver(ant);
        }
        return ant.is_home();
    }
    let trip = |store: Target| (rooms_apart(store.pos.room_name(), home.name) + 1) * TICKS_PER_ROOM;
    let space = stowage.filter(|(store, _)| ant.life() > trip(*store)).map_or(0, |(_, space)| space);
    let offer = |target: &Target| {
        let Kind::Structure(kind) = target.kind else { return None };
        let store = home.structure(kind, target.pos.xy())?;
        let goods = store.goods.dearest(0).filter(|_| space > 0 && can_stow(world, home, store));
        let goods = goods.map(|load| Load { amount: load.amount.min(space), ..load });
        Some((*target, goods.or_else(|| Goods::default().dearest(store.energy))?))
    };
    let offers = ant.board.garrison.spoils.iter().filter_map(offer);
    let Some((from, load)) = offers.min_by_key(|(from, _)| from.pos.get_range_to(ant.pos())) else { return false };
    ant.enter(EMPTYING, Stimulus::Work);
    goods::fetch(ant, from, load);
    true
}
