//! Everything that a player can set. The file, the wasm and live tuning all change it through [`Settings::with`].
//!
//! A new setting is a field here, its default, and a row in `docs/settings.md`.

mod change;
mod sections;
mod tuning;

pub use change::{Change, Refusal, switch};
use log::LevelFilter;
pub use sections::{Market, Script, Stats, Visuals, War};
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use tuning::{Difference, Tuning};

use crate::explorer::Policy;
use crate::pheromone::{Problem, SwarmSettings};

const LONGEST_SIGN: usize = 100;

/// The bot's settings. They travel beside the wasm as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    #[serde(with = "level_name")]
    pub log_level: LevelFilter,
    /// How scouts choose the next room.
    pub explorer: Policy,
    /// Players whose creeps are not hostile.
    #[serde(deserialize_with = "player_names")]
    pub allies: Vec<String>,
    /// Whether the field's inputs are kept in segments for `formicary tune`.
    pub recording: bool,
    pub stats: Stats,
    /// Whether new nests are founded when GCL and CPU allow.
    pub founding: bool,
    /// Whether operators are spawned and put to work, which enables power in their nests for good.
    pub use_power_creeps: bool,
    /// Whether operators are created and upgraded.
    pub create_power_creeps: bool,
    /// Whether a full bucket is turned into a pixel.
    pub pixels: bool,
    /// Whether grave events are mailed.
    pub notify: bool,
    /// What our controllers are signed with.
    pub sign: String,
    pub script: Script,
    pub visuals: Visuals,
    pub market: Market,
    pub war: War,
    pub swarm: SwarmSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            log_level: LevelFilter::Info,
            explorer: Policy::default(),
            allies: Vec::new(),
            recording: true,
            stats: Stats::default(),
            founding: true,
            use_power_creeps: false,
            create_power_creeps: false,
            pixels: false,
            notify: true,
            sign: "An ant colony. Mind where you step.".into(),
            script: Script::default(),
            visuals: Visuals::default(),
            market: Market::default(),
            war: War::default(),
            swarm: SwarmSettings::default(),
        }
    }
}

impl Settings {
    /// A player who has the bot create operators wants them used.
    pub fn uses_power_creeps(&self) -> bool {
        self.use_power_creeps || self.create_power_creeps
    }

    pub fn is_ally(&self, player: &str) -> bool {
        self.allies.iter().any(|ally| ally.trim().eq_ignore_ascii_case(player))
    }

    /// Reads the settings that were deployed. What cannot be used keeps its default and is reported.
    pub fn from_json(json: &str) -> (Self, Vec<Problem>) {
        match serde_json::from_str::<Value>(json) {
            Ok(value) => match Self::deserialize(&value) {
                // What a build wrote is whole and sound, and every reset reads it, so it is spared the long way.
                Ok(settings) if settings.tree() == value && settings.problems().is_empty() => (settings, Vec::new()),
                _ => Self::default().with_what_fits(&mut Change::new("", value).leaves()),
            },
            Err(error) => (Self::default(), vec![Problem::new("", format!("the settings are not JSON: {error}"))]),
        }
    }

    pub fn to_json(&self) -> String {
        self.tree().to_string()
    }

    /// Everything that is out of range or at odds with another setting.
    pub fn problems(&self) -> Vec<Problem> {
        let in_swarm = |problem: Problem| Problem::new(format!("swarm.{}", problem.path), problem.message);
        let credits =
            [("market.creditReserve", self.market.credit_reserve), ("market.spendingCap", self.market.spending_cap)];
        let negative = credits.into_iter().filter(|(_, credits)| !(0.0..).contains(credits));
        let negative = negative.map(|(path, credits)| Problem::new(path, format!("must be 0 or more, not {credits}")));
        let long = (self.sign.encode_utf16().count() > LONGEST_SIGN)
            .then(|| Problem::new("sign", format!("the game allows {LONGEST_SIGN} characters")));
        let unknown = self.visuals.problem(self.swarm.signal_names());
        self.swarm.problems().into_iter().map(in_swarm).chain(negative).chain(unknown).chain(long).collect()
    }

    /// Every setting with its value, by its full dotted path.
    pub fn values(&self) -> Vec<Change> {
        let mut whole = self.clone();
        for name in self.swarm.signal_names() {
            whole.swarm.decay_factors.insert(name.to_owned(), self.swarm.decay_factor(name));
            whole.swarm.diffusion_rates.insert(name.to_owned(), self.swarm.diffusion_rate(name));
        }
        let mut leaves = Change::new("", whole.tree()).leaves();
        leaves.retain(|leaf| !leaf.value.is_object() && !leaf.value.is_null());
        leaves
    }

    fn tree(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

/// A player's name holds no comma or space, so `"Bob, Carol"` is two players.
fn player_names<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let entries = Vec::<String>::deserialize(input)?;
    let names = entries.iter().flat_map(|entry| entry.split(|it: char| it.is_whitespace() || ",;".contains(it)));
    Ok(names.filter(|name| !name.is_empty()).map(Into::into).collect())
}

mod level_name {
    use log::LevelFilter;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::pheromone::choose;

    const NAMES: [&str; 6] = ["off", "error", "warn", "info", "debug", "trace"];

    pub fn serialize<S: Serializer>(level: &LevelFilter, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(NAMES[*level as usize])
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<LevelFilter, D::Error> {
        let index = choose("level", &String::deserialize(input)?, &NAMES).map_err(Error::custom)?;
        NAMES[index].parse().map_err(Error::custom)
    }
}

#[cfg(test)]
mod tests;
