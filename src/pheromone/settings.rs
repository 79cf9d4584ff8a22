//! What a player can set about the field, with its defaults and limits.

use std::collections::BTreeMap;

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::problem::plain;
use super::signal::BUILT_IN_CHANNELS;
use super::{MAX_CUSTOM_SIGNALS, Problem, Signal, Slow, choose};

/// Decay factors and diffusion rates are stated for this many ticks, so an update interval changes no half-life.
pub const DECAY_PERIOD: u32 = 5;

/// Decay factor and diffusion rate, in the order of [`Signal::ALL`] and then of [`Slow::ALL`].
const BUILT_IN: [(f64, f64); BUILT_IN_CHANNELS] = [
    (0.95, 0.3),
    (0.90, 0.1),
    (0.92, 0.15),
    (0.93, 0.1),
    (0.97, 0.4),
    (0.98, 0.5),
    (0.99, 0.6),
    (0.91, 0.2),
    (0.99, 0.1),
    // Half-lives of 3,000 and 1,500 ticks.
    (0.9988454, 0.1),
    (0.997692, 0.1),
];
/// What a slow scent is called while a custom signal has its name. No custom signal can be called so.
const SECOND_NAMES: [&str; 2] = ["slow-peril", "slow-payoff"];
const CUSTOM: (f64, f64) = (0.95, 0.1);

const MAX_INTERVAL: u32 = 1_000;
const MAX_TICKS: u32 = 100_000;
const MAX_LEVEL: f64 = 100_000.0;
const MAX_NAME_LENGTH: usize = 32;

/// The ticks in which a signal with this decay factor falls by half.
pub fn half_life(decay_factor: f64) -> f64 {
    f64::from(DECAY_PERIOD) * 0.5_f64.ln() / decay_factor.ln()
}

/// The decay factor with this half-life in ticks.
pub fn decay_factor(half_life: f64) -> f64 {
    0.5_f64.powf(f64::from(DECAY_PERIOD) / half_life)
}

/// The `[swarm]` table of `deploy.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct SwarmSettings {
    /// Ticks between two updates of a room.
    pub update_interval: u32,
    pub max_value: f64,
    pub min_value: f64,
    /// The most that inflow lifts a room to, as a share of its strongest neighbour.
    pub falloff: f64,
    /// The signals that spread.
    pub diffusible: Vec<String>,
    pub custom_signals: Vec<String>,
    /// Ticks in which danger cools by one level.
    pub quiet_ticks: u32,
    /// Ticks for which a posture is kept unless a graver one is called for.
    pub min_stay: u32,
    /// The share of a signal that is left after [`DECAY_PERIOD`] ticks. A signal that is left out keeps its default.
    pub decay_factors: BTreeMap<String, f64>,
    /// Twice the share of a signal that each neighbour gains in [`DECAY_PERIOD`] ticks.
    pub diffusion_rates: BTreeMap<String, f64>,
    pub thresholds: Thresholds,
    pub rooms: BTreeMap<RoomName, RoomSettings>,
}

/// The scents, from 0 to 100, at which each posture is taken up and given up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Thresholds {
    pub expand: Threshold,
    pub defensive: Threshold,
    pub war: Threshold,
    pub siege: Threshold,
    pub nuke_prep: Threshold,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Threshold {
    pub enter: f64,
    pub leave: f64,
}

/// What one room does differently.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct RoomSettings {
    pub update_interval: Option<u32>,
    /// Whether scent passes into and out of the room.
    pub diffusion: bool,
}

impl Default for RoomSettings {
    fn default() -> Self {
        Self { update_interval: None, diffusion: true }
    }
}

impl Default for Thresholds {
    fn default() -> Self {
        let at = |enter, leave| Threshold { enter, leave };
        // Inflow stops at 50 by default: next door to any alarm a room may turn defensive, but never war or siege.
        Self {
            expand: at(40.0, 25.0),
            defensive: at(30.0, 15.0),
            war: at(60.0, 40.0),
            siege: at(60.0, 40.0),
            nuke_prep: at(50.0, 30.0),
        }
    }
}

impl Default for SwarmSettings {
    fn default() -> Self {
        // The slow scents are left out, or a custom signal of the same name would take their figures.
        let built_in = || Signal::ALL.iter().map(Signal::to_string).zip(BUILT_IN);
        Self {
            update_interval: DECAY_PERIOD,
            max_value: 100.0,
            min_value: 0.0,
            falloff: 0.5,
            diffusible: [Signal::Defense, Signal::War, Signal::Expand, Signal::Siege].map(|s| s.to_string()).into(),
            custom_signals: Vec::new(),
            quiet_ticks: 100,
            min_stay: 50,
            decay_factors: built_in().map(|(name, (decay, _))| (name, decay)).collect(),
            diffusion_rates: built_in().map(|(name, (_, rate))| (name, rate)).collect(),
            thresholds: Thresholds::default(),
            rooms: BTreeMap::new(),
        }
    }
}

impl SwarmSettings {
    /// The nine signals, the slow scents, then the custom signals.
    pub fn signal_names(&self) -> Vec<&str> {
        let slow = Slow::ALL.map(|slow| {
            let taken = self.custom_signals.iter().any(|name| plain(name) == slow.name());
            if taken { SECOND_NAMES[slow as usize] } else { slow.name() }
        });
        let custom = self.custom_signals.iter().map(String::as_str);
        Signal::ALL.map(Signal::name).into_iter().chain(slow).chain(custom).collect()
    }

    pub fn decay_factor(&self, signal: &str) -> f64 {
        self.decay_factors.get(signal).copied().unwrap_or_else(|| self.defaults_of(signal).0)
    }

    pub fn diffusion_rate(&self, signal: &str) -> f64 {
        self.diffusion_rates.get(signal).copied().unwrap_or_else(|| self.defaults_of(signal).1)
    }

    pub fn interval_of(&self, room: RoomName) -> u32 {
        self.rooms.get(&room).and_then(|room| room.update_interval).unwrap_or(self.update_interval)
    }

    pub fn diffuses_in(&self, room: RoomName) -> bool {
        self.rooms.get(&room).is_none_or(|room| room.diffusion)
    }

    /// Everything that is out of range or at odds with another setting.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = self.naming_problems();
        let mut within = |path: &str, value: f64, low: f64, high: f64| {
            if !(low..=high).contains(&value) {
                problems.push(Problem::new(path, format!("must be from {low} to {high}, not {value}")));
            }
        };
        within("updateInterval", self.update_interval.into(), 1.0, MAX_INTERVAL.into());
        within("quietTicks", self.quiet_ticks.into(), 1.0, MAX_TICKS.into());
        within("minStay", self.min_stay.into(), 0.0, MAX_TICKS.into());
        within("falloff", self.falloff, 0.0, 1.0);
        within("minValue", self.min_value, 0.0, MAX_LEVEL);
        within("maxValue", self.max_value, 1.0, MAX_LEVEL);
        for (name, &rate) in &self.diffusion_rates {
            within(&format!("diffusionRates.{name}"), rate, 0.0, 1.0);
        }
        for (room, interval) in self.rooms.iter().filter_map(|(room, own)| Some((room, own.update_interval?))) {
            within(&format!("rooms.{room}.updateInterval"), interval.into(), 1.0, MAX_INTERVAL.into());
        }
        let Thresholds { expand, defensive, war, siege, nuke_prep } = self.thresholds;
        let pairs =
            [("expand", expand), ("defensive", defensive), ("war", war), ("siege", siege), ("nukePrep", nuke_prep)];
        for (posture, Threshold { enter, leave }) in pairs {
            within(&format!("thresholds.{posture}.enter"), enter, 1.0, 100.0);
            within(&format!("thresholds.{posture}.leave"), leave, 1.0, 100.0);
        }
        for (posture, Threshold { enter, leave }) in pairs.into_iter().filter(|(_, pair)| pair.leave > pair.enter) {
            let message = format!("`leave` ({leave}) must not be above `enter` ({enter})");
            problems.push(Problem::new(format!("thresholds.{posture}"), message));
        }
        if self.max_value >= 1.0 && self.max_value < self.min_value + 1.0 {
            let message = format!("must be at least 1 below maxValue ({}), not {}", self.max_value, self.min_value);
            problems.push(Problem::new("minValue", message));
        }
        for (name, factor) in self.decay_factors.iter().filter(|&(_, &factor)| !(factor > 0.0 && factor < 1.0)) {
            let percent = *factor > 1.0 && *factor < 100.0;
            let hint = if percent { format!("; for {factor}%, write {}", factor / 100.0) } else { String::new() };
            let message = format!("must be above 0 and below 1, not {factor}{hint}");
            problems.push(Problem::new(format!("decayFactors.{name}"), message));
        }
        problems
    }

    fn naming_problems(&self) -> Vec<Problem> {
        let names = self.signal_names();
        let mut problems = Vec::new();
        let mut refuse = |message: String| problems.push(Problem::new("customSignals", message));
        if self.custom_signals.len() > MAX_CUSTOM_SIGNALS {
            refuse(format!("holds at most {MAX_CUSTOM_SIGNALS} names, not {}", self.custom_signals.len()));
            return problems;
        }
        for (index, name) in names.iter().enumerate().skip(BUILT_IN_CHANNELS) {
            let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_word || name.len() > MAX_NAME_LENGTH {
                refuse(format!("`{name}` must be a letter, then letters, digits or _, {MAX_NAME_LENGTH} at most"));
            } else if *name == "posture" {
                refuse("`posture` cannot be the name of a signal".to_owned());
            } else if choose("signal", name, &names[..index]).is_ok() {
                refuse(format!("there is already a signal called `{name}`"));
            }
        }
        let listed = self.diffusible.iter().map(|name| ("diffusible".to_owned(), name));
        let decaying = self.decay_factors.keys().map(|name| (format!("decayFactors.{name}"), name));
        let spreading = self.diffusion_rates.keys().map(|name| (format!("diffusionRates.{name}"), name));
        for (path, name) in listed.chain(decaying).chain(spreading).filter(|(_, name)| !names.contains(&name.as_str()))
        {
            let message = match choose("signal", name, &names) {
                Ok(index) => format!("write `{name}` as `{}`", names[index]),
                Err(unknown) => format!("{unknown} (a signal of your own goes in customSignals first)"),
            };
            problems.push(Problem::new(path, message));
        }
        problems
    }

    fn defaults_of(&self, signal: &str) -> (f64, f64) {
        let mut built_in = self.signal_names().into_iter().zip(BUILT_IN);
        built_in.find(|&(name, _)| name == signal).map_or(CUSTOM, |(_, figures)| figures)
    }
}
