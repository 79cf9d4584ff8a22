//! Ant trails: each laden step leaves a trace that fades, so a tile's trace measures its traffic.

use rustc_hash::FxHashMap;
use screeps::Position;
use serde::{Deserialize, Serialize};

const FADE_TICKS: u32 = 100;
/// The share of a trace that is lost at each fading: it remembers about 1,000 ticks.
const FADE: f32 = 0.1;
/// A fainter trace is forgotten.
const FAINTEST: f32 = 8.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Traces(FxHashMap<Position, f32>);

impl Traces {
    /// Notes a step by a creep that has `weight` parts to carry.
    pub fn lay(&mut self, pos: Position, weight: u32) {
        *self.0.entry(pos).or_default() += weight as f32;
    }

    /// Each traced tile, and the weight in parts that crosses it each tick.
    pub fn traffic(&self) -> impl Iterator<Item = (Position, f32)> {
        self.0.iter().map(|(pos, trace)| (*pos, trace * FADE / FADE_TICKS as f32))
    }

    pub fn is_trodden(&self, pos: Position) -> bool {
        self.0.contains_key(&pos)
    }

    pub(super) fn fade(&mut self, now: u32) {
        if now.is_multiple_of(FADE_TICKS) {
            self.0.retain(|_, trace| {
                *trace *= 1.0 - FADE;
                *trace >= FAINTEST
            });
        }
    }
}
