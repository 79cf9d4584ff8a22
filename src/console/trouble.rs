//! What a posture does not tell: a nest that has lost everything is calm, and so `eco`.

use screeps::StructureType;

use super::Watchdog;
use crate::world::{Room, World};

/// Why the whole colony can lay no more ants, if that is so.
pub fn of_colony(world: &World) -> Option<&'static str> {
    if world.rooms.values().any(has_spawn) {
        None
    } else if world.rooms.values().all(|room| room.our_controller().is_none()) {
        Some("No room is ours: place a spawn.")
    } else if has_builder(world) {
        Some("The colony has no spawn. It is lost unless its last ants build one before they die.")
    } else {
        Some("The colony is wiped out: it has no spawn, and no ant that could build one.")
    }
}

/// The worst that is wrong with a nest, in a word or two.
pub fn of_nest(world: &World, watchdog: &Watchdog, room: &Room) -> Option<&'static str> {
    room.our_controller()?;
    if !has_spawn(room) {
        Some(if world.rooms.values().any(has_spawn) || has_builder(world) { "no spawn" } else { "wiped out" })
    } else if room.nukes.iter().any(|nuke| nuke.lands_at > world.time) {
        Some("nuke coming")
    } else {
        watchdog.stalls(room.name).next().map(|_| "stalled")
    }
}

fn has_spawn(room: &Room) -> bool {
    room.our_controller().is_some() && room.ours(StructureType::Spawn).next().is_some()
}

fn has_builder(world: &World) -> bool {
    world.creeps.iter().any(|creep| creep.body.work > 0 && creep.body.carry > 0)
}
