//! Working beside keepers: an ant backs off before one is born, and waits at a safe distance until it is slain.

use screeps::{RoomXY, StructureType};

use super::{Ant, Hindrance, State, Stimulus, Stride};
use crate::world::Room;

/// A keeper shoots three tiles, and takes a step or two from its lair.
const SAFE_RANGE: u8 = 5;
/// Long enough for a slow miner to get clear.
const WARNING_TICKS: u32 = 16;
const WAITING: State = State::Busy("keeping clear of a keeper");

/// Where keepers are or are about to be: a lair that is due, and what it guards.
fn haunts(room: &Room, now: u32) -> Vec<RoomXY> {
    let due = room
        .all(StructureType::KeeperLair)
        .iter()
        .filter(|lair| (now..now + WARNING_TICKS).contains(&lair.ready_at.wrapping_sub(1)));
    let guarded = room.sources.iter().map(|source| source.xy).chain(room.mineral.map(|mineral| mineral.xy));
    let soon = due.flat_map(|lair| guarded.clone().filter(|xy| xy.in_range_to(lair.xy, 5)).chain([lair.xy]));
    soon.chain(room.hostiles().filter(|hostile| hostile.is_keeper()).map(|keeper| keeper.pos.xy())).collect()
}

/// Runs after the caste has chosen, and may overrule where it walks.
pub(super) fn keep_clear(ant: &mut Ant) {
    if ant.room.all(StructureType::KeeperLair).is_empty() {
        return;
    }
    let haunts = haunts(ant.room, ant.now());
    let clearance = |xy: RoomXY| haunts.iter().map(|haunt| haunt.get_range_to(xy)).min().unwrap_or(u8::MAX);
    // One that is only passing is best served by passing quickly.
    let bound_there = match ant.stride {
        Stride::Toward(goal) => goal.pos.room_name() == ant.room.name && clearance(goal.pos.xy()) <= SAFE_RANGE,
        Stride::Stay(_) => true,
        Stride::Onto(_) => false,
    };
    let here = clearance(ant.pos().xy());
    if !bound_there || here > SAFE_RANGE {
        return;
    }
    if here == SAFE_RANGE {
        ant.stride = Stride::Stay(None);
    } else {
        ant.stride = Stride::Toward(crate::trail::Goal::near(ant.board.places.drop_off, 2));
    }
    if ant.mind.state == State::Mining {
        ant.enter(WAITING, Stimulus::Keeper);
    } else {
        ant.mind.hindrance = Some(Hindrance::Keeper);
    }
}
