//! What the colony undertakes beyond its nests' remotes: new nests, and the riches of the highways.

mod choice;
mod founding;
mod highways;

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::Colony;
use crate::world::{Orders, World};

#[derive(Default, Serialize, Deserialize)]
pub struct Frontier {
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
