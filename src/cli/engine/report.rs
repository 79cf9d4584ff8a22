//! What the engine says of a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub ticks_per_second: u32,
    /// Formicary first, then its rivals.
    pub players: Vec<Score>,
    /// What the scenario's `result` returned.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub scenario: Value,
    /// In a metered game, each signal's mean and the commonest posture, by room.
    #[serde(default, skip_serializing)]
    pub means: Value,
}

impl Report {
    /// The figure by which the scenario asks to be judged, and what it counts. More is better.
    pub fn figure(&self) -> Option<(f64, &str)> {
        Some((self.scenario["figure"].as_f64()?, self.scenario["unit"].as_str().unwrap_or("the scenario's figure")))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Score {
    pub player: String,
    pub home: String,
    pub ticks: u32,
    /// The tick at which the first room reached each level.
    pub rcl_at: BTreeMap<String, u32>,
    pub rcl: BTreeMap<String, u8>,
    pub control_points: i64,
    /// The engine's own statistics, such as `energyHarvested`.
    pub totals: BTreeMap<String, serde_json::Number>,
    pub cpu: Cpu,
    pub energy_decayed: u64,
    pub mean_creeps: f64,
    pub memory_bytes: u64,
    pub structures: BTreeMap<String, u32>,
    /// Ticks that ended in an error or a crash, by its first line.
    pub errors: BTreeMap<String, u32>,
    pub checkpoints: Vec<Standing>,
    /// Each room's `swarm` in Memory at the end.
    pub swarms: BTreeMap<String, Value>,
    /// Each nest's ledger in `Memory.stats` at the end.
    #[serde(default)]
    pub ledgers: BTreeMap<String, Value>,
    /// Its Memory segments at the end, by number.
    #[serde(default, skip_serializing)]
    pub segments: BTreeMap<String, String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cpu {
    pub mean: f64,
    pub logic: f64,
    pub intents: f64,
    pub p99: f64,
    pub max: f64,
    pub min_bucket: i32,
    pub logic_per_creep: f64,
    pub control_points_per_cpu: f64,
    pub harvested_per_cpu: f64,
}

/// A player part of the way through.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub tick: u32,
    pub rcl: BTreeMap<String, u8>,
    pub control_points: i64,
    pub harvested: u64,
    pub creeps: u32,
    pub cpu: f64,
}

impl Score {
    pub fn total(&self, statistic: &str) -> f64 {
        self.totals.get(statistic).and_then(serde_json::Number::as_f64).unwrap_or(0.0)
    }

    pub fn reached(&self, level: u8) -> Option<u32> {
        self.rcl_at.get(&level.to_string()).copied()
    }
}
