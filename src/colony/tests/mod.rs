//! The colony's decisions on staged worlds.

pub(super) mod defence;
mod fixtures;
mod frontier;
mod queen;
mod segments;
mod signals;
pub(super) mod stage;
mod war;
mod workers;
