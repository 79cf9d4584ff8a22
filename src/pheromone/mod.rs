//! The scents that each room carries, and the posture that they set.
//!
//! [`PheromoneManager`] holds the rules for one room's [`Swarm`]. [`Field`] applies them to a whole map, tick by tick.

mod danger;
mod diffusion;
mod field;
mod hook;
mod manager;
pub mod metrics;
mod posture;
mod problem;
mod settings;
mod signal;
mod stored;
mod swarm;

pub use danger::{MAX_DANGER, Threat};
pub use diffusion::{Exits, neighbour};
pub use field::{
    Account, Divergence, Edit, Field, Held, Lines, MAX_ROOMS, Pin, RECORDING_SEGMENTS, Raid, Recorder, Recording,
    SAMPLE_TICKS, Sample, Why,
};
pub use hook::Hook;
pub use manager::PheromoneManager;
pub use posture::{Objective, Posture, Rule};
pub use problem::{Problem, brief, choose, closest, room_name};
pub use settings::{DECAY_PERIOD, RoomSettings, SwarmSettings, Threshold, Thresholds, decay_factor, half_life};
pub use signal::{Channel, MAX_CUSTOM_SIGNALS, Needs, Pheromones, Signal, Slow};
pub use stored::{Reading, Stored};
pub use swarm::{Scent, Swarm};

#[cfg(test)]
mod tests;
