//! A source that a nest works.

use screeps::{CARRY_CAPACITY, CREEP_CLAIM_LIFE_TIME, Position, RoomXY};
use serde::{Deserialize, Serialize};

use crate::world::CreepId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mine {
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    pub source: Position,
    /// The best tile to mine from, where a container goes.
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    pub seat: Position,
    /// How many tiles touch the source.
    pub spots: u32,
    /// Steps from the spawn.
    pub distance: u32,
    /// Ticks from the spawn to the controller of its room, or a reserver's whole life if there is no way.
    pub controller_distance: u32,
    /// Ticks for a hauler to come empty, and to go back laden.
    pub out: u32,
    pub back: u32,
    /// The energy each tick that it yields, reserved if the nest can reserve.
    pub rate: f32,
    /// False for one that is given up when its miner dies.
    pub lasting: bool,
    /// Whether a miner has ever reached it.
    pub worked: bool,
    /// False while enemies keep our ants out. It is not stored, so a reset does not report the loss again.
    #[serde(skip)]
    pub open: bool,
    /// Our link beside the seat, which does the hauling.
    pub link: Option<RoomXY>,
    /// The miner on the seat.
    #[serde(skip)]
    pub seated: Option<CreepId>,
    /// What was forecast for it less what was fetched, since `payoff` was last laid for it.
    #[serde(skip)]
    pub owed: f32,
}

impl Mine {
    /// Whether one miner with this body digs all that the source gives.
    pub fn is_emptied_by(&self, body: crate::rules::Body) -> bool {
        (body.work * screeps::HARVEST_POWER) as f32 >= self.rate
    }

    pub fn can_be_reserved(&self) -> bool {
        self.controller_distance < CREEP_CLAIM_LIFE_TIME
    }

    /// The `CARRY` parts that bring home `rate` energy each tick.
    pub fn carry_for(&self, rate: f32) -> f32 {
        if self.link.is_some() {
            return 0.0;
        }
        rate * (self.out + self.back) as f32 / CARRY_CAPACITY as f32
    }
}
