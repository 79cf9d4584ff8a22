//! Campaigns against strongholds and players.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::Colony;
use crate::world::{Orders, World};

#[derive(Default, Serialize, Deserialize)]
pub struct War {}

/// Runs each tick, once the boards are open and before the queens lay and the ants act.
pub(super) fn run(_colony: &mut Colony, _world: &World, _orders: &mut Orders) {}

/// What concerns `room`, a line for each thing.
pub(super) fn explain(_colony: &Colony, _room: RoomName) -> Vec<String> {
    Vec::new()
}
