//! The nine signals, the two slow scents, and the row of levels that a room keeps for them and for custom ones.

use std::fmt;
use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

pub const MAX_CUSTOM_SIGNALS: usize = 7;
/// A row of levels holds the nine signals, then the slow scents, then the custom signals.
pub(super) const BUILT_IN_CHANNELS: usize = Signal::ALL.len() + Slow::ALL.len();
pub(super) const CHANNELS: usize = BUILT_IN_CHANNELS + MAX_CUSTOM_SIGNALS;

/// The top of the scale of needs, scents and thresholds.
pub(super) const FULL: f32 = 100.0;
/// At or below this scent, a signal neither spreads nor dominates.
pub(super) const FAINT: f32 = 1.0;

/// One of the nine built-in pheromones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Enum, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Signal {
    Expand,
    Harvest,
    Build,
    Upgrade,
    Defense,
    War,
    Siege,
    Logistics,
    NukeTarget,
}

impl Signal {
    pub const ALL: [Self; 9] = {
        use Signal::*;
        [Expand, Harvest, Build, Upgrade, Defense, War, Siege, Logistics, NukeTarget]
    };

    /// The key in `Memory` and in the settings.
    pub const fn name(self) -> &'static str {
        ["expand", "harvest", "build", "upgrade", "defense", "war", "siege", "logistics", "nukeTarget"][self as usize]
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A scent that lasts for thousands of ticks. Only deposits lay it, and it never dominates or sets a posture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Enum, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Slow {
    /// Energy was lost to enemies here.
    Peril,
    /// The room gave less than was forecast.
    Payoff,
}

impl Slow {
    pub const ALL: [Self; 2] = [Self::Peril, Self::Payoff];

    /// The key in `Memory`, and in the settings unless a custom signal has taken it.
    pub const fn name(self) -> &'static str {
        ["peril", "payoff"][self as usize]
    }
}

impl fmt::Display for Slow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How much a room wants each thing, from 0 to 100. A steady need draws its signal to the same height.
pub type Needs = EnumMap<Signal, f32>;

/// A signal or slow scent. [`PheromoneManager::channel`](super::PheromoneManager::channel) finds one by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Channel(pub(super) u8);

impl Channel {
    /// Its place among [`PheromoneManager::channels`](super::PheromoneManager::channels).
    pub fn index(self) -> usize {
        usize::from(self.0) % CHANNELS
    }

    /// Which of the nine it is, if any.
    pub fn signal(self) -> Option<Signal> {
        Signal::ALL.get(self.index()).copied()
    }

    /// Which slow scent it is, if any.
    pub fn slow(self) -> Option<Slow> {
        Slow::ALL.get(self.index().checked_sub(Signal::ALL.len())?).copied()
    }

    pub fn is_custom(self) -> bool {
        self.index() >= BUILT_IN_CHANNELS
    }
}

impl From<Slow> for Channel {
    fn from(slow: Slow) -> Self {
        Self(Signal::ALL.len() as u8 + slow as u8)
    }
}

impl From<Signal> for Channel {
    fn from(signal: Signal) -> Self {
        Self(signal as u8)
    }
}

/// One level for each signal. Index it by [`Signal`], [`Slow`] or [`Channel`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pheromones(pub(super) [f32; CHANNELS]);

impl<C: Into<Channel>> Index<C> for Pheromones {
    type Output = f32;

    fn index(&self, channel: C) -> &f32 {
        &self.0[channel.into().index()]
    }
}

impl<C: Into<Channel>> IndexMut<C> for Pheromones {
    fn index_mut(&mut self, channel: C) -> &mut f32 {
        &mut self.0[channel.into().index()]
    }
}

impl Pheromones {
    /// Adds what changed between `before` and `after`.
    pub(super) fn add_change(&mut self, before: &Self, after: &Self) {
        for lane in 0..CHANNELS {
            self.0[lane] += after.0[lane] - before.0[lane];
        }
    }
}
