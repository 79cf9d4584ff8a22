//! The player's standing word, drawn from the orders. It outranks the field.

use screeps::{ResourceType, RoomName};

use crate::world::World;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rulings {
    pub avoided: Vec<RoomName>,
    /// Rooms that are always or never remotes.
    pub mined: Vec<(RoomName, bool)>,
    pub walls: Vec<(RoomName, u32)>,
    pub claims: Vec<RoomName>,
    /// Nests that are being emptied, and rooms that were given up and are not to be claimed again.
    pub leaving: Vec<RoomName>,
    pub forsaken: Vec<RoomName>,
    pub kept: Vec<(ResourceType, u32)>,
    /// Whether an order needs energy in the terminals.
    pub ships: bool,
}

impl Rulings {
    pub fn avoids(&self, room: RoomName) -> bool {
        self.avoided.contains(&room)
    }

    pub fn mines(&self, room: RoomName) -> Option<bool> {
        let said = self.mined.iter().find(|it| it.0 == room).map(|it| it.1);
        if self.avoids(room) { Some(false) } else { said }
    }

    pub fn height(&self, room: RoomName) -> Option<u32> {
        self.walls.iter().find(|it| it.0 == room).map(|it| it.1)
    }

    /// The most of a resource that may be sold or given away.
    pub fn spare(&self, world: &World, resource: ResourceType) -> u32 {
        let kept = self.kept.iter().find(|it| it.0 == resource);
        kept.map_or(u32::MAX, |(_, amount)| world.stock(resource).saturating_sub(*amount))
    }
}
