//! The colony's decisions on staged worlds.

pub(super) mod defence;
mod frontier;
mod queen;
mod signals;
pub(super) mod stage;
mod war;
mod workers;
