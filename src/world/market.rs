//! What the market offers for one resource.

use std::rc::Rc;

use screeps::{ResourceType, RoomName};

/// The answer to [`super::Command::Quote`].
#[derive(Clone, Debug)]
pub struct Quote {
    pub resource: ResourceType,
    pub offers: Vec<Offer>,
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
