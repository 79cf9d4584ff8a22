//! The command that lets a base be moved to a fresh plan.

use super::call::{Answer, Call};

pub fn rebuild(call: &mut Call) -> Answer {
    let room = call.room(0)?;
    let permitted = call.switch(1)?;
    let nest = call.colony.nests.iter_mut().find(|nest| nest.name == room);
    nest.ok_or_else(|| format!("{room} is not one of our nests"))?.permit_rebuild(permitted)
}
