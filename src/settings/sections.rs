//! The smaller tables of the settings.

use serde::{Deserialize, Serialize};

use crate::pheromone::{Problem, choose};

/// What is drawn in the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Visuals {
    pub panel: bool,
    pub map: bool,
    pub trails: bool,
    pub plan: bool,
    /// The signal that the map shows, or `dominant` for each room's own.
    pub signal: String,
}

impl Visuals {
    const DOMINANT: &str = "dominant";

    pub(super) fn problem(&self, signals: Vec<&str>) -> Option<Problem> {
        let unknown = choose("signal", &self.signal, &[signals, vec![Self::DOMINANT]].concat()).err()?;
        Some(Problem::new("visuals.signal", unknown))
    }
}

impl Default for Visuals {
    fn default() -> Self {
        Self { panel: false, map: false, trails: false, plan: false, signal: Self::DOMINANT.to_owned() }
    }
}

/// Where the figures for Grafana go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "String")]
pub enum Stats {
    #[default]
    Memory,
    Segment,
    Off,
}

impl TryFrom<String> for Stats {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let index = choose("choice", &name, &["memory", "segment", "off"])?;
        Ok([Self::Memory, Self::Segment, Self::Off][index])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Market {
    pub trade: bool,
    /// Whether what the account held before the bot may be sold, or given to allies.
    pub sell_inherited: bool,
    /// Credits that are never spent.
    pub credit_reserve: f64,
    /// The most credits spent in any 20,000 ticks.
    pub spending_cap: f64,
}

impl Default for Market {
    fn default() -> Self {
        Self { trade: true, sell_inherited: false, credit_reserve: 100_000.0, spending_cap: 50_000.0 }
    }
}

/// The player's own JavaScript.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Script {
    /// A file, or a folder with a `main.js`, as seen from `deploy.toml`.
    pub module: String,
    /// Creeps whose names start with this are left to it.
    pub prefix: String,
}

/// Whom the colony may attack. By default, no player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct War {
    pub strongholds: bool,
    pub retaliate: bool,
    pub conquer: bool,
    /// Whether nukes are launched without an order from the console.
    pub nukes: bool,
    /// The most energy given to allies' requests in any 10,000 ticks.
    pub ally_budget: u32,
}

impl Default for War {
    fn default() -> Self {
        Self { strongholds: true, retaliate: false, conquer: false, nukes: false, ally_budget: 20_000 }
    }
}
