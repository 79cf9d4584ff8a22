//! What a nest undertakes outside its room.

pub mod guards;
pub mod holding;
mod keeper_rooms;
mod knapsack;
pub mod outposts;
mod prospect;
pub mod scouting;
pub mod war;
