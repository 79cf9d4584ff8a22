//! What the market offers for one resource.

use std::rc::Rc;

use screeps::{ResourceType, RoomName, TERMINAL_SEND_COST_SCALE};

use super::Structure;

/// The answer to [`super::Command::Quote`].
#[derive(Clone, Debug)]
pub struct Quote {
    pub resource: ResourceType,
    /// Other people's, and the account's own.
    pub offers: Vec<Offer>,
    pub ours: Vec<OwnOffer>,
    /// The average price on each recent day of trade, of the resource and of energy.
    pub history: Vec<f64>,
    pub energy_history: Vec<f64>,
    pub credits: f64,
    /// In rooms. Terminals reach round the world's edge.
    pub world_size: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: Rc<str>,
    /// Whether its owner buys, so that we would sell.
    pub buys: bool,
    pub room: RoomName,
    pub price: f64,
    pub amount: u32,
}

/// An order of the account's, whether the player or the bot placed it. Its `amount` is what remains.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnOffer {
    pub offer: Offer,
    pub created: u32,
    pub total: u32,
}

/// A sending or a deal that took place.
#[derive(Clone, Debug)]
pub struct Receipt {
    pub time: u32,
    pub outgoing: bool,
    pub to: RoomName,
    pub resource: ResourceType,
    pub amount: u32,
    /// False for a plain sending.
    pub traded: bool,
}

/// The energy that it costs to send one unit so many rooms.
pub fn fee_rate(rooms: u32) -> f64 {
    1.0 - (-f64::from(rooms) / f64::from(TERMINAL_SEND_COST_SCALE)).exp()
}

impl Structure {
    /// The most units whose fee a terminal's energy pays, when the fee is rounded up.
    pub fn payable(&self, rate: f64) -> u32 {
        (f64::from(self.energy.saturating_sub(1)) / rate.max(f64::EPSILON)) as u32
    }

    /// The most that a terminal can send of what it holds, and pay the fee for.
    pub fn most_sendable(&self, resource: ResourceType, rate: f64) -> u32 {
        self.amount(resource).min(self.payable(rate + f64::from(u8::from(resource == ResourceType::Energy))))
    }
}
