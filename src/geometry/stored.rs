//! Reads stored positions without trusting them.

use screeps::Position;
use serde::{Deserialize, Deserializer};

/// The game's own reader panics on a position that is off its room.
pub fn is_on_map(packed: u32) -> bool {
    packed.to_le_bytes()[..2].iter().all(|coordinate| *coordinate < screeps::ROOM_SIZE)
}

/// For `#[serde(deserialize_with)]` on every stored `Position`.
pub fn position<'de, D: Deserializer<'de>>(from: D) -> Result<Position, D::Error> {
    let packed = u32::deserialize(from)?;
    is_on_map(packed)
        .then(|| Position::from_packed(packed))
        .ok_or_else(|| serde::de::Error::custom("a position is off its room"))
}
