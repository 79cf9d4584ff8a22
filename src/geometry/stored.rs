//! Reads stored positions without trusting them.

use rustc_hash::FxHashMap;
use screeps::Position;
use serde::{Deserialize, Deserializer, de::Error};

/// The game's own reader panics on a position that is off its room.
fn unpack<E: Error>(packed: u32) -> Result<Position, E> {
    let is_on_map = packed.to_le_bytes()[..2].iter().all(|coordinate| *coordinate < screeps::ROOM_SIZE);
    is_on_map.then(|| Position::from_packed(packed)).ok_or_else(|| E::custom("a position is off its room"))
}

/// For `#[serde(deserialize_with)]` on every stored `Position`.
pub fn position<'de, D: Deserializer<'de>>(from: D) -> Result<Position, D::Error> {
    unpack(u32::deserialize(from)?)
}

/// The same for a map whose keys are positions.
pub fn by_position<'de, D: Deserializer<'de>>(from: D) -> Result<FxHashMap<Position, f32>, D::Error> {
    let packed = FxHashMap::<u32, f32>::deserialize(from)?;
    packed.into_iter().map(|(packed, value)| Ok((unpack(packed)?, value))).collect()
}
