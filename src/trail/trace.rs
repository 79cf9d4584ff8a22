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
pub struct Traces {
    #[serde(deserialize_with = "crate::geometry::stored::by_position")]
    tiles: FxHashMap<Position, f32>,
    /// It is stored, since a reset may lose the last fading.
    fadings: u32,
    /// Steps count double for this many more ticks, in place of those that a reset lost.
    #[serde(skip)]
    pub ticks_to_make_up: u32,
}

impl Traces {
    /// Notes a step by a creep that has `weight` parts to carry.
    pub fn lay(&mut self, pos: Position, weight: u32) {
        *self.tiles.entry(pos).or_default() += (weight << u32::from(self.ticks_to_make_up > 0)) as f32;
    }

    /// Each traced tile, and the weight in parts that crosses it each tick.
    pub fn traffic(&self) -> impl Iterator<Item = (Position, f32)> {
        self.tiles.iter().map(|(pos, trace)| (*pos, trace * FADE / FADE_TICKS as f32))
    }

    pub fn is_trodden(&self, pos: Position) -> bool {
        self.tiles.contains_key(&pos)
    }

    /// Call once a tick, before any step.
    pub(super) fn fade(&mut self, now: u32) {
        self.ticks_to_make_up = self.ticks_to_make_up.saturating_sub(1);
        if std::mem::replace(&mut self.fadings, now / FADE_TICKS) != now / FADE_TICKS {
            self.tiles.retain(|_, trace| {
                *trace *= 1.0 - FADE;
                *trace >= FAINTEST
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::staging::pos;

    #[test]
    fn a_fading_that_a_reset_lost_is_made_up() {
        let mut traces = Traces::default();
        traces.lay(pos("W1N1", 5, 5), 1000);
        [82, 101, 102].into_iter().for_each(|now| traces.fade(now));
        assert_eq!(traces.tiles[&pos("W1N1", 5, 5)], 900.0);
    }

    #[test]
    fn steps_that_a_reset_lost_are_made_up() {
        // Saved four ticks ago, so three ticks of steps were lost.
        let mut traces = Traces { ticks_to_make_up: 4, ..Traces::default() };
        for now in 1..=10 {
            traces.fade(now);
            traces.lay(pos("W1N1", 5, 5), 1);
        }
        assert_eq!(traces.tiles[&pos("W1N1", 5, 5)], 13.0);
    }
}
