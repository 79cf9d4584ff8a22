//! What a war asks of a nest's ants. A squad moves as one, so its campaign writes each member's turn in full.

use screeps::{Position, RoomName, RoomXY};

use crate::trail::Goal;
use crate::world::{CreepId, Labour, Shot, at};

#[derive(Debug, Default)]
pub struct Muster {
    /// For this tick. A raider that has none goes home.
    pub duties: Vec<(CreepId, Duty)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duty {
    pub march: March,
    pub labour: Option<Labour>,
    pub shot: Option<Shot>,
    pub words: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum March {
    /// Even on an exit.
    Halt,
    Onto(RoomXY),
    Toward(Goal),
    /// To carry home what lies open in that room.
    Loot(RoomName),
}

/// A raider's part in a campaign. It is written in the post, and so in the name, that the raider is laid with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Squad { wave: u8, slot: u8 },
    Spy,
    Harasser,
    Claimer,
    Looter,
}

const OTHERS: [Part; 4] = [Part::Spy, Part::Harasser, Part::Claimer, Part::Looter];
const SLOTS: u8 = 4;
/// Waves are told apart by their number below this.
pub const WAVES: u8 = 50;

impl Part {
    pub fn post(self, target: RoomName) -> Position {
        let (x, y) = match self {
            Self::Squad { wave, slot } => (slot % SLOTS, wave % WAVES),
            other => (SLOTS + OTHERS.iter().position(|it| *it == other).unwrap_or(0) as u8, 0),
        };
        at(target, RoomXY::checked_new(x, y).unwrap_or_default())
    }
}

impl Duty {
    pub fn new(march: March, words: &'static str) -> Self {
        Self { march, labour: None, shot: None, words }
    }
}
