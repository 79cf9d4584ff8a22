//! Everything that a player can set.

use serde::{Deserialize, Serialize};

use crate::pheromone::{Problem, SwarmSettings};

/// The bot's settings. They travel beside the wasm as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    pub log_level: log::LevelFilter,
    /// Players whose creeps are not hostile.
    pub allies: Vec<String>,
    pub swarm: SwarmSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self { log_level: log::LevelFilter::Info, allies: Vec::new(), swarm: SwarmSettings::default() }
    }
}

impl Settings {
    /// Reads the settings that were deployed. What cannot be used keeps its default and is reported.
    pub fn from_json(json: &str) -> (Self, Vec<Problem>) {
        match serde_json::from_str(json) {
            Ok(settings) => (settings, Vec::new()),
            Err(error) => (Self::default(), vec![Problem::new("", error.to_string())]),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
