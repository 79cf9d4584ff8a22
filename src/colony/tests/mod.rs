//! The colony's decisions on staged worlds.

mod frontier;
mod queen;
mod signals;
pub(super) mod stage;
mod workers;
