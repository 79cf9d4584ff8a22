//! Where each empty carrier is bound. A reset wipes the ants' minds, and carriers that all chose again would cross one
//! another's ways, some from the far end of a trip.

use screeps::Position;
use serde::{Deserialize, Serialize};

use super::Colony;
use super::store::{checksum, encode, read, unseal};
use crate::ant::State;
use crate::world::{Creep, World};

/// They are saved this often: on the ticks when the field is, by default.
const SAVING_TICKS: u32 = 5;
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Bearings(Vec<Bearing>);

#[derive(Serialize, Deserialize)]
struct Bearing {
    ant: u32,
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    supply: Position,
}

fn key(creep: &Creep) -> u32 {
    checksum(&creep.name) as u32
}

impl Bearings {
    /// What cannot be read costs only a few steps.
    pub fn from_text(text: &str) -> Self {
        unseal(VERSION, text).and_then(|(_, bytes)| read(&bytes)).unwrap_or_default()
    }

    /// The errand that an ant was on before the reset, unless it has been loaded since.
    pub(super) fn take(&mut self, creep: &Creep) -> Option<State> {
        let key = key(creep);
        let bearing = self.0.swap_remove(self.0.iter().position(|bearing| bearing.ant == key)?);
        (creep.energy * 3 <= creep.capacity).then_some(State::Collecting(bearing.supply))
    }
}

impl Colony {
    /// The text to keep, if this is a tick on which to save it.
    pub fn save_bearings(&self, world: &World) -> Option<String> {
        let bearings = self.minds.iter().zip(&world.creeps).filter_map(|(mind, creep)| match mind.state {
            State::Collecting(supply) => Some(Bearing { ant: key(creep), supply }),
            _ => None,
        });
        world.time.is_multiple_of(SAVING_TICKS).then(|| encode(VERSION, &Bearings(bearings.collect())))?
    }
}
