//! What a campaign or an order asks of a raider. A squad moves as one, so its campaign writes each member's turn in full.

use screeps::RoomXY;

use crate::trail::Goal;
use crate::world::{Labour, Shot};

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
    /// To carry home what lies open there.
    Loot(Goal),
}

impl Duty {
    pub fn new(march: March, words: &'static str) -> Self {
        Self { march, labour: None, shot: None, words }
    }
}
