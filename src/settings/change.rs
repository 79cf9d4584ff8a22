//! Changes settings by dotted path. The settings' own JSON is the schema, so a new field needs no code here.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Settings;
use crate::geometry::SortSmall;
use crate::pheromone::{Problem, RoomSettings, SwarmSettings, choose, room_name};

const CUSTOM_SIGNALS: &str = "swarm.customSignals";
const BY_SIGNAL: [&str; 2] = ["decayFactors", "diffusionRates"];

/// A new value for a setting. The path may be in any letter case, and may leave out `swarm.`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub value: Value,
}

/// Why a change was not made.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The place, in the list that was given, of the change to blame.
    pub change: usize,
    pub problem: Problem,
}

impl Change {
    pub fn new(path: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { path: path.into(), value: value.into() }
    }

    /// One change for each value in a table, however deep.
    pub fn leaves(self) -> Vec<Self> {
        match self.value {
            Value::Object(table) if !table.is_empty() || self.path.is_empty() => {
                table.into_iter().flat_map(|(key, value)| Self::new(join(&self.path, &key), value).leaves()).collect()
            }
            value => vec![Self { path: self.path, value }],
        }
    }
}

impl Settings {
    /// These settings with all of `changes` made, or every reason why not. Of two changes to a path, the later wins.
    pub fn with(&self, changes: &[Change]) -> Result<Self, Vec<Refusal>> {
        let mut leaves = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            leaves.extend(change.clone().leaves().into_iter().map(|leaf| (index, leaf)));
        }
        // Custom signals go first, since the other changes may name them.
        let mut schema = Schema::of(self);
        let (custom, others): (Vec<_>, Vec<_>) = leaves
            .into_iter()
            .partition(|(_, leaf)| schema.find(&leaf.path).is_ok_and(|(path, _)| path == CUSTOM_SIGNALS));

        let (mut tree, mut made, mut refusals) = (self.tree(), Vec::new(), Vec::new());
        for (change, leaf) in custom.into_iter().chain(others) {
            match schema.check(leaf) {
                Ok(Change { value: Value::Object(_), .. }) => {}
                Ok(leaf) => {
                    if leaf.path == CUSTOM_SIGNALS {
                        schema.declare(&leaf.value, &mut tree);
                    }
                    made.push((change, leaf));
                }
                Err(problem) => refusals.push(Refusal { change, problem }),
            }
        }
        // Only the types know which words they take. Asking them change by change is dear, so it waits for a refusal.
        let settings = read_with(&tree, &made).or_else(|_| {
            made.retain(|one| {
                let Err(error) = read_with(&schema.defaults, std::slice::from_ref(one)) else { return true };
                refusals.push(Refusal { change: one.0, problem: Problem::new(&one.1.path, error.to_string()) });
                false
            });
            read_with(&tree, &made)
        });
        let problems = settings.as_ref().map_or_else(|error| vec![Problem::new("", error.to_string())], Self::problems);
        refusals.extend(problems.into_iter().map(|problem| Refusal { change: blame(&made, &problem.path), problem }));
        refusals.sort_small_by_key(|refusal| refusal.change);
        settings.ok().filter(|_| refusals.is_empty()).ok_or(refusals)
    }

    /// Makes the changes that can be made. The others are reported and taken out of `changes`.
    pub fn with_what_fits(&self, changes: &mut Vec<Change>) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        while !changes.is_empty() {
            let mut refusals = match self.with(changes) {
                Ok(settings) => return (settings, problems),
                Err(refusals) => refusals,
            };
            refusals.dedup_by_key(|refusal| refusal.change);
            for refusal in refusals.iter().rev() {
                changes.remove(refusal.change);
            }
            problems.extend(refusals.into_iter().map(|refusal| refusal.problem));
        }
        (self.clone(), problems)
    }

    /// The full, proper spelling of a path as it was typed.
    pub fn path_of(&self, typed: &str) -> Result<String, Problem> {
        Schema::of(self).find(typed).map(|(path, _)| path)
    }
}

fn read_with(tree: &Value, made: &[(usize, Change)]) -> serde_json::Result<Settings> {
    let mut tree = tree.clone();
    for (_, Change { path, value }) in made {
        // Indexing makes the tables on the way, and `Schema::find` has shown that each step is one.
        *path.split('.').fold(&mut tree, |table, key| &mut table[key]) = value.clone();
    }
    Settings::deserialize(tree)
}

/// The last change to the path at fault, or else to the nearest path beside it.
fn blame(made: &[(usize, Change)], path: &str) -> usize {
    let is_bound = |path: &str| path.ends_with("Value");
    let kinship = |other: &str| {
        let shared = other.split('.').zip(path.split('.')).take_while(|(a, b)| a == b).count();
        (shared, is_bound(other) && is_bound(path), other == CUSTOM_SIGNALS)
    };
    made.iter().max_by_key(|(change, other)| (kinship(&other.path), *change)).map_or(0, |&(change, _)| change)
}

/// What may be set, each with a value of the right kind.
struct Schema {
    defaults: Value,
    signals: Vec<String>,
    room: Value,
}

impl Schema {
    fn of(settings: &Settings) -> Self {
        Self {
            defaults: Settings::default().tree(),
            signals: settings.swarm.signal_names().into_iter().map(str::to_owned).collect(),
            room: json!(RoomSettings { update_interval: Some(1), ..RoomSettings::default() }),
        }
    }

    /// Takes in a new list of custom signals, and forgets the figures of those that have gone.
    fn declare(&mut self, custom: &Value, tree: &mut Value) {
        let swarm =
            SwarmSettings { custom_signals: Vec::deserialize(custom).unwrap_or_default(), ..Default::default() };
        self.signals = swarm.signal_names().into_iter().map(str::to_owned).collect();
        for table in BY_SIGNAL {
            if let Some(Value::Object(table)) = tree.pointer_mut(&format!("/swarm/{table}")) {
                table.retain(|name, _| self.signals.contains(name));
            }
        }
    }

    /// The change with its path and value in their proper form.
    fn check(&self, change: Change) -> Result<Change, Problem> {
        let (path, model) = self.find(&change.path)?;
        let refuse = |message| Problem::new(&path, message);
        if change.value.is_null() && path.starts_with("swarm.rooms.") && path.ends_with(".updateInterval") {
            return Ok(Change::new(path, Value::Null));
        }
        let mut value = fit(change.value, model).map_err(refuse)?;
        if path == "swarm.diffusible" {
            for name in value.as_array_mut().into_iter().flatten() {
                *name = self.signal(name.as_str().unwrap_or_default()).map_err(refuse)?.into();
            }
        }
        Ok(Change { path, value })
    }

    fn find(&self, typed: &str) -> Result<(String, &Value), Problem> {
        let keys: Vec<_> = typed.split('.').map(str::trim).collect();
        let first = keys.first().copied().unwrap_or_default();
        let swarm = &self.defaults["swarm"];
        let in_swarm = child(&self.defaults, first).is_err() && child(swarm, first).is_ok();
        let (mut path, mut model) =
            if in_swarm { ("swarm".to_owned(), swarm) } else { (String::new(), &self.defaults) };
        for key in keys {
            let step = match path.strip_prefix("swarm.") {
                Some("rooms") => room_name(key).map(|room| (room.to_string(), &self.room)),
                Some(table) if BY_SIGNAL.contains(&table) => self.signal(key).map(|name| (name, &swarm["falloff"])),
                _ => child(model, key).map_err(|unknown| self.elsewhere(&path, key).unwrap_or(unknown)),
            };
            let (key, inner) = step.map_err(|message| Problem::new(&path, message))?;
            (path, model) = (join(&path, &key), inner);
        }
        Ok((path, model))
    }

    fn signal(&self, typed: &str) -> Result<String, String> {
        let index = choose("signal", typed, &self.signals);
        let index = index.map_err(|unknown| format!("{unknown} (a signal of your own goes in swarm.customSignals)"))?;
        Ok(self.signals[index].clone())
    }

    /// Advice for a key that is unknown in `table` but is, or is like, a key of another table.
    fn elsewhere(&self, table: &str, key: &str) -> Option<String> {
        let swarm = &self.defaults["swarm"];
        if table.is_empty() {
            let names: Vec<_> = keys_of(&self.defaults).chain(keys_of(swarm)).collect();
            let signal =
                self.signal(key).map(|name| format!("`{key}` is a signal; did you mean `decayFactors.{name}`?"));
            return signal.ok().or_else(|| choose("setting", key, &names).err());
        }
        let above = child(&self.defaults, key).map(|(key, _)| format!("`{key}` belongs at the top, above any [table]"));
        above.or_else(|_| child(swarm, key).map(|(key, _)| format!("`{key}` belongs directly in [swarm]"))).ok()
    }
}

fn keys_of(table: &Value) -> impl Iterator<Item = &str> {
    table.as_object().into_iter().flat_map(Map::keys).map(String::as_str)
}

fn child<'a>(table: &'a Value, key: &str) -> Result<(String, &'a Value), String> {
    let keys: Vec<_> = keys_of(table).collect();
    if keys.is_empty() {
        return Err(format!("takes one value, not a table with `{key}`"));
    }
    choose("setting", key, &keys).map(|index| (keys[index].to_owned(), &table[keys[index]]))
}

/// `value` as the same kind as `model`. Text stands for a number, a switch or a list, as on a command line.
fn fit(value: Value, model: &Value) -> Result<Value, String> {
    let spelled = value.as_str().filter(|_| !model.is_string()).map(str::trim);
    let read = spelled.and_then(|text| serde_json::from_str::<Value>(text).ok());
    let number =
        spelled.and_then(|text| text.parse().ok()).or(value.as_f64()).filter(|number: &f64| number.is_finite());
    let (fitted, kind) = match model {
        Value::Number(model) if model.is_f64() => (number.map(Value::from), "a number".to_owned()),
        Value::Number(_) => {
            let whole = number.filter(|number| number.fract() == 0.0 && *number >= 0.0);
            (whole.map(|whole| Value::from(whole as u64)), "a whole number, 0 or more".to_owned())
        }
        Value::Bool(_) => (switch(&value).map(Value::Bool), "true or false".to_owned()),
        Value::Array(_) => {
            let words = |text: &str| text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty()).collect();
            let list = read.filter(Value::is_array).or(spelled.map(words)).unwrap_or_else(|| value.clone());
            let is_names = list.as_array().is_some_and(|list| list.iter().all(Value::is_string));
            (is_names.then_some(list), "a list of names in quotes".to_owned())
        }
        Value::Object(_) => {
            let example = keys_of(model).next().map_or_default(|key| format!(", with keys such as `{key}`"));
            (value.is_object().then(|| value.clone()), format!("a table{example}"))
        }
        Value::String(_) => (value.is_string().then(|| value.clone()), "a word in quotes".to_owned()),
        Value::Null => return Ok(value),
    };
    fitted.ok_or_else(|| format!("must be {kind}, not {value}"))
}

/// True or false, in any of the ways that people say it.
pub fn switch(value: &Value) -> Option<bool> {
    const WORDS: [&str; 8] = ["false", "true", "off", "on", "no", "yes", "0", "1"];
    let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    choose("switch", &word, &WORDS).ok().filter(|_| !word.starts_with('-')).map(|at| at % 2 == 1)
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}
