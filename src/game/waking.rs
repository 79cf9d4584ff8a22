//! A fresh instance must load, read the whole world, and play with cold code. A large colony takes a tick for each,
//! since together they could pass the tick's limit.

use js_sys::Object;
use screeps::OwnedStructureProperties;
use screeps::find::Find;
use wasm_bindgen::JsCast;

use super::api::{self, Thing};
use crate::world::World;

/// With more ants, reading and playing are parted, and with more nests, loading and reading.
const MOST_ANTS_AT_ONCE: usize = 30;
const MOST_NESTS_AT_ONCE: usize = 2;
/// So many nests are not hurried even by an enemy: all in one tick would come near the limit, and be cut off.
const UNHURRIED_NESTS: usize = 10;

/// Whether the tick that has loaded the bot should leave the reading to the next.
pub fn waits_to_read() -> bool {
    let [_, rooms, _] = api::tables();
    let is_nest = |room: &Thing| room.unchecked_ref::<screeps::Room>().controller().is_some_and(|it| it.my());
    let nests: Vec<_> = api::things(Object::values(&rooms)).filter(is_nest).collect();
    let is_visited =
        |room: &Thing| room.found(Find::HostileCreeps).chain(room.found(Find::HostilePowerCreeps)).count() > 0;
    nests.len() >= UNHURRIED_NESTS || (nests.len() > MOST_NESTS_AT_ONCE && !nests.iter().any(is_visited))
}

/// Whether the tick that has first read the world should leave the playing to the next. It does not if a tower or a safe
/// mode could be needed.
pub fn waits_to_play(world: &World) -> bool {
    let mut nests = world.rooms.values().filter(|room| room.our_controller().is_some());
    let wounded = world.creeps.iter().filter(|creep| creep.hits < creep.hits_max);
    nests.clone().count() >= UNHURRIED_NESTS
        || (world.creeps.len() > MOST_ANTS_AT_ONCE
            && nests.all(|room| {
                room.hostiles().next().is_none() && wounded.clone().all(|creep| creep.pos.room_name() != room.name)
            }))
}
