//! What a nest's industry asks of its ants.

use screeps::Position;

#[derive(Debug, Default)]
pub struct Errands {
    /// Links keep the upgraders supplied, so haulers need not.
    pub feeder_linked: bool,
    /// Links that take a homing hauler's energy and are emptied into the storage.
    pub gate_links: Vec<Position>,
}
