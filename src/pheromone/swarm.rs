//! One room's share of the field, and how it smells to an ant.

use std::ops::{Index, IndexMut};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::posture::Course;
use super::{Objective, Pheromones, Posture, Signal, Slow};

/// The state of one room. Its first four fields are those of `Memory.rooms[name].swarm`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swarm {
    pub pheromones: Pheromones,
    /// From 0, peaceful, to 3, critical.
    pub danger: u8,
    pub posture: Posture,
    pub next_update_tick: u32,
    /// Decay is counted from this tick.
    pub last_update_tick: u32,
    /// The tick from which danger may drop a level.
    pub cools_at: u32,
    pub objective: Option<Objective>,
    pub(super) course: Course,
}

/// What an ant senses of a room. Levels run from 0 to 100, whatever `minValue` and `maxValue` are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scent {
    pub levels: EnumMap<Signal, f32>,
    pub slow: EnumMap<Slow, f32>,
    pub danger: u8,
    pub posture: Posture,
}

impl Index<Signal> for Scent {
    type Output = f32;

    fn index(&self, signal: Signal) -> &f32 {
        &self.levels[signal]
    }
}

impl IndexMut<Signal> for Scent {
    fn index_mut(&mut self, signal: Signal) -> &mut f32 {
        &mut self.levels[signal]
    }
}

impl Index<Slow> for Scent {
    type Output = f32;

    fn index(&self, slow: Slow) -> &f32 {
        &self.slow[slow]
    }
}

impl IndexMut<Slow> for Scent {
    fn index_mut(&mut self, slow: Slow) -> &mut f32 {
        &mut self.slow[slow]
    }
}
