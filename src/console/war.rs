//! The commands that start and end campaigns.

use super::call::{Answer, Call};

pub fn attack(call: &mut Call) -> Answer {
    let (room, now) = (call.room(0)?, call.now());
    call.colony.attack(room, now)
}

pub fn recall(call: &mut Call) -> Answer {
    let (room, now) = (call.room(0)?, call.now());
    call.colony.recall(room, now)
}

pub fn nuke(call: &mut Call) -> Answer {
    let room = call.room(0)?;
    call.colony.nuke(room, call.world)
}
