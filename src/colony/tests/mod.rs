//! The colony's decisions on staged worlds.

mod frontier;
mod queen;
mod signals;
mod stage;
mod workers;
