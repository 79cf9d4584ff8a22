//! What it costs to cross a room.

use screeps::RoomName;

use super::Atlas;
use crate::pheromone::{Field, Posture, Signal, Slow};
use crate::world::Holder;

/// Routes go round a room whose `defense` or `peril` is above these.
const WARY_DEFENSE: f32 = 40.0;
const WARY_PERIL: f32 = 25.0;
/// The sight of hostile towers lays full `peril`. They bar the room until it has faded to this, or for this long.
const FADED_PERIL: f32 = 10.0;
const TOWERS_FRESH_TICKS: u32 = 1500;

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
        let (entry, scent) = (atlas.get(room), field.scent(room));
        let is_guarded = entry.map_or(is_keeper_room(room), |it| !it.lairs.is_empty() || it.menace_at(now).is_some());
        match entry {
            // Those who have fled a nest do not walk back through it.
            Some(entry) if scent.posture == Posture::Evacuate && entry.menace_at(now).is_some() => Self::Barred,
            Some(entry) if entry.owner == Holder::Us => Self::Free,
            _ if atlas.rulings().avoids(room) => Self::Barred,
            Some(entry) if entry.is_fortified() => {
                let is_fresh = scent[Slow::Peril] > FADED_PERIL || now.abs_diff(entry.seen_at) < TOWERS_FRESH_TICKS;
                if is_fresh { Self::Barred } else { Self::Wary }
            }
            _ if is_guarded || scent[Signal::Defense] > WARY_DEFENSE || scent[Slow::Peril] > WARY_PERIL => Self::Wary,
            _ => Self::Free,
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
