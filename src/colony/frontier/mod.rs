//! What the colony undertakes outside its nests: remotes, new nests, and the riches of the highways.

mod choice;
mod founding;
mod highways;

use rustc_hash::FxHashMap;
use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::Colony;
use crate::campaign::outposts::Outposts;
use crate::world::{Orders, World};

#[derive(Default, Serialize, Deserialize)]
pub struct Frontier {
    /// Each nest's last choice of mines.
    pub(super) outposts: FxHashMap<RoomName, Outposts>,
    founding: founding::Founding,
    highways: highways::Highways,
}

/// Runs each tick, once the boards are open and before the queens lay and the ants act.
pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    founding::run(colony, world, orders);
    highways::run(colony, world, orders);
}

/// What concerns `room`, a line for each thing.
pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    founding::explain(colony, room).into_iter().chain(highways::explain(colony, room)).collect()
}
