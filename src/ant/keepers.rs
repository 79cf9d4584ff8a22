//! Working beside keepers: an ant backs off before one is born, and waits at a safe distance until it is slain.

use screeps::{RoomXY, StructureType};

use super::{Ant, Hindrance, State, Stimulus, Stride};
use crate::world::Room;

/// A keeper shoots three tiles, and takes a step or two from its lair.
const SAFE_RANGE: u8 = 5;
/// The way home may lead past the lair, so an ant allows for this many steps, within these ticks.
const WARNING_STEPS: u32 = 10;
const LEAST_WARNING_TICKS: u32 = 16;
const MOST_WARNING_TICKS: u32 = 50;
const WAITING: State = State::Busy("keeping clear of a keeper");

/// Where keepers are, or will be within `warning` ticks: each keeper, each lair that is due, and what they guard.
fn haunts(room: &Room, now: u32, warning: u32) -> Vec<RoomXY> {
    let lairs = room.all(StructureType::KeeperLair).iter();
    let due = lairs.filter(|lair| (now..now + warning).contains(&lair.ready_at.wrapping_sub(1))).map(|lair| lair.xy);
    let keepers = room.hostiles().filter(|hostile| hostile.is_keeper()).map(|keeper| keeper.pos.xy());
    let guarded = room.sources.iter().map(|source| source.xy).chain(room.mineral.map(|mineral| mineral.xy));
    due.chain(keepers).flat_map(|at| guarded.clone().filter(move |xy| xy.in_range_to(at, 5)).chain([at])).collect()
}

/// Runs after the caste has chosen, and may overrule where it walks.
pub(super) fn keep_clear(ant: &mut Ant) {
    if ant.room.all(StructureType::KeeperLair).is_empty() {
        return;
    }
    let warning = (WARNING_STEPS * ant.creep.body.ticks_per_step()).clamp(LEAST_WARNING_TICKS, MOST_WARNING_TICKS);
    let haunts = haunts(ant.room, ant.now(), warning);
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
