//! A nest's links, minerals, labs, factory and power spawn.

mod stock;

pub use self::stock::Stock;
use super::{Nest, View};
use crate::work::Request;
use crate::world::Command;

#[derive(Default)]
pub struct Industry {
    pub stock: Stock,
    has_labs: bool,
}

impl Industry {
    /// How many body parts the nest could boost with a compound.
    pub fn doses(&self, compound: screeps::ResourceType) -> u32 {
        if self.has_labs { self.stock.of(compound) / screeps::LAB_BOOST_MINERAL } else { 0 }
    }
}

/// Runs each tick, once the board is open and before the ants act.
pub fn run(_nest: &mut Nest, _view: &View, _commands: &mut Vec<Command>) {}

pub(super) fn request(_nest: &Nest, _view: &View, _purse: u32, _requests: &mut Vec<Request>) {}

/// What the industry is doing, a line for each thing.
pub fn explain(_nest: &Nest) -> Vec<String> {
    Vec::new()
}
