//! A nest's defence: what it sees of enemies, its towers, ramparts and soldiers.

mod guard;
mod towers;
pub(super) mod walls;
pub mod watch;

use super::{Nest, View};
use crate::pheromone::Field;
use crate::trail::Trails;
use crate::work::Request;
use crate::world::Command;

#[derive(Default)]
pub struct Defence {
    watch: watch::Watch,
}

/// Runs each tick, once the board is open and before the ants act.
pub fn run(nest: &mut Nest, view: &View, field: &mut Field, _trails: &mut Trails, commands: &mut Vec<Command>) {
    nest.defence.watch.observe(view.room, field, view.now());
    towers::fire(view, commands);
}

pub(super) fn request(nest: &Nest, view: &View, purse: u32, requests: &mut Vec<Request>) {
    guard::request(nest, view, purse, requests);
}

/// What the defence is doing, a line for each thing.
pub fn explain(_nest: &Nest) -> Vec<String> {
    Vec::new()
}

/// Strikes out the requests that the nest's peril makes pointless.
pub fn veto(_nest: &Nest, _view: &View, _requests: &mut Vec<Request>) {}
