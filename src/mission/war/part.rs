//! A raider's part in a campaign. It is written in the post, and so in the name, that the raider is laid with.

use screeps::{RoomName, RoomXY};

use crate::mission::Context;
use crate::mission::crew::Crew;
use crate::work::Caste;
use crate::world::at;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Waves are told apart by their number.
    Squad {
        wave: u32,
        slot: u8,
    },
    Spy,
    Harasser,
    Claimer,
    Looter,
    Drainer,
}

impl Part {
    pub const FOLLOWERS: [Self; 5] = [Self::Spy, Self::Harasser, Self::Claimer, Self::Looter, Self::Drainer];

    pub fn crew<'a>(self, target: RoomName, context: &Context<'a>) -> Crew<'a> {
        let (x, y) = match self {
            Self::Squad { wave, slot } => (slot % 4, (wave % 50) as u8),
            other => (4 + Self::FOLLOWERS.iter().position(|it| *it == other).unwrap_or(0) as u8, 0),
        };
        context.crew(Caste::Raider, at(target, RoomXY::checked_new(x, y).unwrap_or_default()))
    }
}
