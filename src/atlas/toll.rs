//! What it costs to cross a room.

use screeps::RoomName;

use super::Atlas;
use crate::pheromone::{Field, Signal};
use crate::world::Holder;

/// Routes go round a room whose `defense` scent is above this.
const WARY_DEFENSE: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Toll {
    #[default]
    Free,
    /// Crossed only if the way round is long.
    Wary,
    /// Left by those inside, and entered only by those whose goal is there.
    Barred,
}

impl Toll {
    pub fn of(room: RoomName, atlas: &Atlas, field: &Field, now: u32) -> Self {
        let entry = atlas.get(room);
        if entry.is_some_and(|entry| entry.owner == Holder::Us) {
            Self::Free
        } else if entry.is_some_and(|entry| entry.hostile_towers > 0 && (entry.level > 0 || entry.core.is_some())) {
            Self::Barred
        } else if entry.map_or(is_keeper_room(room), |entry| !entry.lairs.is_empty() || entry.menace_at(now).is_some())
            || field.scent(room)[Signal::Defense] > WARY_DEFENSE
        {
            Self::Wary
        } else {
            Self::Free
        }
    }

    /// How many free rooms crossing one of these is worth.
    pub fn factor(self) -> u8 {
        match self {
            Self::Free => 1,
            Self::Wary | Self::Barred => 4,
        }
    }
}

fn place_in_sector(room: RoomName) -> [i32; 2] {
    [room.x_coord(), room.y_coord()].map(|it| (if it < 0 { -it - 1 } else { it }) % 10)
}

/// Whether a room lies in the ring where sectors keep their keepers. Sight of the room overrules this guess.
pub fn is_keeper_room(room: RoomName) -> bool {
    place_in_sector(room).iter().all(|it| (4..=6).contains(it)) && place_in_sector(room) != [5, 5]
}

pub fn is_highway(room: RoomName) -> bool {
    place_in_sector(room).contains(&0)
}
