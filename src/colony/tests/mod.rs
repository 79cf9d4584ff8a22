//! The colony's decisions on staged worlds.

pub(super) mod defence;
mod drives;
mod fixtures;
mod frontier;
mod obstacles;
mod queen;
mod recovery;
mod renewal;
mod segments;
mod signals;
mod slow;
pub(super) mod stage;
mod stuck;
mod truth;
mod war;
mod workers;
