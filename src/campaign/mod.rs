//! What a nest undertakes outside its room.

pub mod guards;
mod keeper_rooms;
pub mod outposts;
mod prospect;
pub mod scouting;
