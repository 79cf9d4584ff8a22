//! The rules of the field for a single room: decay, deposits and what they add up to.

use enum_map::EnumMap;

use super::signal::{CHANNELS, FAINT, FULL};
use super::{Channel, DECAY_PERIOD, Needs, Pheromones, Problem, Scent, Signal, Slow, Swarm, SwarmSettings, choose};

/// A cluster expands when its mean `expand` is above the first figure and its mean `defense` below the second.
const EXPAND_WHEN: (f32, f32) = (40.0, 20.0);

/// Applies checked [`SwarmSettings`] to rooms. It keeps no state of its own and needs no game.
///
/// ```
/// use std::collections::BTreeMap;
///
/// use formicary::pheromone::{Needs, PheromoneManager, Posture, Signal, SwarmSettings};
/// use screeps::RoomName;
///
/// let mut settings = SwarmSettings::default();
/// settings.decay_factors.insert("defense".into(), 0.9);
/// let manager = PheromoneManager::new(settings)?;
///
/// // Ten raiders arrive on tick 0.
/// let mut swarm = manager.new_swarm(0);
/// manager.on_hostile_detected(&mut swarm, 10, 2, 0);
/// assert_eq!(swarm.pheromones[Signal::Defense], 50.0);
/// assert_eq!(swarm.posture, Posture::Defensive);
///
/// // One update later, with nothing more laid, a tenth has gone.
/// manager.update_pheromones(&mut swarm, &Needs::default(), 5);
/// assert_eq!(swarm.pheromones[Signal::Defense], 45.0);
/// assert_eq!(manager.dominant_pheromone(&swarm.pheromones), Some(Signal::Defense.into()));
///
/// // The room next door smells it.
/// let (home, next_door) = (RoomName::new("W1N1")?, RoomName::new("W2N1")?);
/// let mut rooms = BTreeMap::from([(home, swarm), (next_door, manager.new_swarm(0))]);
/// manager.apply_diffusion(&mut rooms, |_room| [true; 4]);
/// assert_eq!(rooms[&next_door].pheromones[Signal::Defense], 9.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PheromoneManager {
    pub(super) settings: SwarmSettings,
    names: Vec<String>,
    pub(super) min: f32,
    pub(super) max: f32,
    /// The level that smells as [`FAINT`].
    pub(super) faint: f32,
    /// Scent for each unit of level.
    scale: f32,
    /// For each signal, the share that is left after [`DECAY_PERIOD`] ticks and after one tick.
    decay: Vec<(f64, f64)>,
    /// The shares that are left after the usual interval.
    usually_kept: Pheromones,
    /// The diffusible signals, each with the share that a neighbour gains in [`DECAY_PERIOD`] ticks.
    pub(super) spreading: Vec<(Channel, f32)>,
}

impl Default for PheromoneManager {
    fn default() -> Self {
        Self::from_checked(SwarmSettings::default())
    }
}

impl PheromoneManager {
    /// Fails with the first of [`SwarmSettings::problems`].
    pub fn new(settings: SwarmSettings) -> Result<Self, Problem> {
        match settings.problems().into_iter().next() {
            Some(problem) => Err(problem),
            None => Ok(Self::from_checked(settings)),
        }
    }

    fn from_checked(settings: SwarmSettings) -> Self {
        let names: Vec<String> = settings.signal_names().into_iter().map(str::to_owned).collect();
        let (min, max) = (settings.min_value as f32, settings.max_value as f32);
        let decay = names.iter().map(|name| settings.decay_factor(name)).map(|factor| (factor, per_tick(factor)));
        let spreading = (0..).zip(&names).filter(|(_, name)| settings.diffusible.contains(name));
        let mut manager = Self {
            min,
            max,
            faint: min + (max - min) * FAINT / FULL,
            scale: FULL / (max - min),
            decay: decay.collect(),
            usually_kept: Pheromones::default(),
            spreading: spreading.map(|(at, name)| (Channel(at), settings.diffusion_rate(name) as f32 * 0.5)).collect(),
            names,
            settings,
        };
        manager.usually_kept = manager.kept_after(manager.settings.update_interval);
        manager
    }

    pub fn settings(&self) -> &SwarmSettings {
        &self.settings
    }

    /// Every signal with its name: the nine, the slow scents, then the custom ones.
    pub fn channels(&self) -> impl ExactSizeIterator<Item = (Channel, &str)> + Clone {
        self.names.iter().enumerate().map(|(index, name)| (Channel(index as u8), name.as_str()))
    }

    /// The signals that may dominate, which are the keys of `pheromones` in `Memory`: all but the slow scents.
    pub fn quick_channels(&self) -> impl Iterator<Item = (Channel, &str)> + Clone {
        self.channels().filter(|(channel, _)| channel.slow().is_none())
    }

    /// What stands here for a channel of `other`. Custom signals are matched by name.
    pub(super) fn counterpart(&self, channel: Channel, other: &Self) -> Option<Channel> {
        if channel.is_custom() {
            self.channel(other.name(channel)).ok().filter(|it| it.is_custom())
        } else {
            Some(channel)
        }
    }

    /// The signal of this name, in any letter case, or a message with a suggestion.
    pub fn channel(&self, name: &str) -> Result<Channel, String> {
        choose("signal", name, &self.names).map(|index| Channel(index as u8))
    }

    pub fn name(&self, channel: Channel) -> &str {
        self.names.get(channel.index()).map_or("", String::as_str)
    }

    /// A calm room, founded on tick `now`.
    pub fn new_swarm(&self, now: u32) -> Swarm {
        Swarm {
            pheromones: Pheromones([self.min; CHANNELS]),
            last_update_tick: now,
            next_update_tick: now.saturating_add(self.settings.update_interval),
            ..Swarm::default()
        }
    }

    /// If the room is due: decays it by the ticks that have passed, deposits its needs, cools its danger and
    /// chooses its posture. Returns whether it was due.
    pub fn update_pheromones(&self, swarm: &mut Swarm, needs: &Needs, now: u32) -> bool {
        if now < swarm.next_update_tick {
            return false;
        }
        self.decay_and_deposit(&mut swarm.pheromones, needs, now.saturating_sub(swarm.last_update_tick));
        self.cool(swarm, now);
        swarm.finish_update(now, now.saturating_add(self.settings.update_interval));
        self.update_posture(swarm, now);
        true
    }

    /// Adds to any signal or slow scent. A negative amount takes away.
    pub fn deposit(&self, swarm: &mut Swarm, signal: impl Into<Channel>, amount: f32) {
        let level = &mut swarm.pheromones[signal.into()];
        if !amount.is_nan() {
            *level = self.clamp(*level + amount);
        }
    }

    /// The highest signal, if any is above 1. The first in order wins a tie, and slow scents take no part.
    pub fn dominant_pheromone(&self, pheromones: &Pheromones) -> Option<Channel> {
        let mut best = (None, self.faint);
        for (channel, _) in self.quick_channels() {
            if pheromones[channel] > best.1 {
                best = (Some(channel), pheromones[channel]);
            }
        }
        best.0
    }

    pub fn scent(&self, swarm: &Swarm) -> Scent {
        let levels = EnumMap::from_fn(|signal: Signal| self.smell(swarm.pheromones[signal]));
        let slow = EnumMap::from_fn(|slow: Slow| self.smell(swarm.pheromones[slow]));
        Scent { levels, slow, danger: swarm.danger, posture: swarm.posture }
    }

    /// The mean level of a signal over some rooms, or 0 for none.
    pub fn cluster_average<'a>(&self, rooms: impl IntoIterator<Item = &'a Swarm>, signal: impl Into<Channel>) -> f32 {
        let channel = signal.into();
        let (sum, count) =
            rooms.into_iter().fold((0.0, 0.0), |(sum, n), room| (sum + room.pheromones[channel], n + 1.0));
        if count > 0.0 { sum / count } else { 0.0 }
    }

    /// Whether a cluster is both eager and at peace: mean `expand` above 40, mean `defense` below 20.
    pub fn should_expand_cluster<'a>(&self, rooms: impl IntoIterator<Item = &'a Swarm> + Clone) -> bool {
        let mean = |signal| self.smell(self.cluster_average(rooms.clone(), signal));
        mean(Signal::Expand) > EXPAND_WHEN.0 && mean(Signal::Defense) < EXPAND_WHEN.1
    }

    /// A level on the scale of 0 to 100.
    pub fn smell(&self, level: f32) -> f32 {
        ((self.clamp(level) - self.min) * self.scale).min(FULL)
    }

    /// The level that a steady need leads to.
    pub fn level_for(&self, need: f32) -> f32 {
        self.clamp(self.min + need / self.scale)
    }

    /// The nearest level that is allowed. `NaN` becomes the lowest.
    pub(super) fn clamp(&self, level: f32) -> f32 {
        let level = if level > self.min { level } else { self.min };
        if level < self.max { level } else { self.max }
    }

    /// Returns what was deposited.
    pub(super) fn decay_and_deposit(&self, levels: &mut Pheromones, needs: &Needs, ticks: u32) -> Pheromones {
        let kept = if ticks == self.settings.update_interval { self.usually_kept } else { self.kept_after(ticks) };
        let mut laid = Pheromones::default();
        for (signal, &need) in needs.iter().filter(|&(_, &need)| need > 0.0) {
            laid[signal] = self.level_for(need) * (1.0 - kept[signal]);
        }
        for lane in 0..CHANNELS {
            // Rounding off the last trace keeps levels out of the subnormal floats, which are slow.
            let level = levels.0[lane] * kept.0[lane] + laid.0[lane];
            levels.0[lane] = self.clamp(if level < f32::EPSILON { 0.0 } else { level });
        }
        laid
    }

    fn kept_after(&self, ticks: u32) -> Pheromones {
        let mut kept = Pheromones::default();
        for (share, &(period, tick)) in kept.0.iter_mut().zip(&self.decay) {
            *share = (power(period, ticks / DECAY_PERIOD) * power(tick, ticks % DECAY_PERIOD)) as f32;
        }
        kept
    }
}

// `powf` and `powi` may round differently in wasm and natively. These two do not, so a replay is exact.

fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}

fn per_tick(factor: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = (low + high) / 2.0;
        if power(middle, DECAY_PERIOD) < factor { low = middle } else { high = middle }
    }
    high
}
