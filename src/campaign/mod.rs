//! What a nest undertakes outside its room.

pub mod guards;
pub mod outposts;
mod prospect;
pub mod scouting;
