//! Changes made while the bot runs: kept in order on top of the deployed settings, so each can be taken back.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Change, Settings};
use crate::pheromone::{Problem, half_life};

const FORMAT: u32 = 1;
/// Past this many changes, the oldest that a later one has replaced is forgotten.
const UNDO_DEPTH: usize = 50;

/// The deployed settings and the live changes to them.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    deployed: Settings,
    changes: Vec<Change>,
    current: Settings,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    changes: Vec<Change>,
}

/// One setting that two sets of settings disagree on. A side that lacks it holds `null`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub path: String,
    pub old: Value,
    pub new: Value,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |value: &Value| if value.is_null() { "unset".to_owned() } else { value.to_string() };
        write!(f, "{}: {} → {}", self.path, shown(&self.old), shown(&self.new))?;
        match (self.path.starts_with("swarm.decayFactors."), self.old.as_f64(), self.new.as_f64()) {
            (true, Some(old), Some(new)) => {
                write!(f, " (half-life {:.0} → {:.0} ticks)", half_life(old), half_life(new))
            }
            (true, None, Some(new)) => write!(f, " (half-life {:.0} ticks)", half_life(new)),
            _ => Ok(()),
        }
    }
}

impl Settings {
    /// What `new` sets otherwise, in the order of the paths.
    pub fn differences(&self, new: &Self) -> Vec<Difference> {
        let mut sides = BTreeMap::<String, [Value; 2]>::new();
        for (side, settings) in [self, new].into_iter().enumerate() {
            for Change { path, value } in settings.values() {
                sides.entry(path).or_default()[side] = value;
            }
        }
        let differing = sides.into_iter().filter(|(_, [old, new])| old != new);
        differing.map(|(path, [old, new])| Difference { path, old, new }).collect()
    }
}

impl Tuning {
    pub fn new(deployed: Settings) -> Self {
        Self { current: deployed.clone(), deployed, changes: Vec::new() }
    }

    /// Puts what [`Self::to_json`] saved on top of `deployed`. Changes that no longer fit are dropped and reported.
    pub fn restore(deployed: Settings, saved: &str) -> (Self, Vec<Problem>) {
        let mut tuning = Self::new(deployed);
        let problems = match serde_json::from_str(saved) {
            Ok(Saved { format: FORMAT, changes }) => {
                tuning.changes = changes;
                tuning.rebuild()
            }
            _ => vec![Problem::new("", "the live changes to the settings could not be read, and are dropped")],
        };
        (tuning, problems)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Saved { format: FORMAT, changes: self.changes.clone() }).unwrap_or_default()
    }

    /// The settings in force.
    pub fn current(&self) -> &Settings {
        &self.current
    }

    /// Whether there is anything to take back.
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Sets one value, or several from a table, and returns what that changed. A refusal changes nothing.
    /// A table of any settings at all has the empty path.
    pub fn tune(&mut self, path: &str, value: Value) -> Result<Vec<Difference>, Vec<Problem>> {
        let whole = path.is_empty() && value.is_object();
        let path = if whole { String::new() } else { self.current.path_of(path).map_err(|problem| vec![problem])? };
        let change = Change { path, value };
        let tuned = self.current.with(std::slice::from_ref(&change));
        let tuned = tuned.map_err(|refusals| refusals.into_iter().map(|it| it.problem).collect::<Vec<_>>())?;
        let differences = self.current.differences(&tuned);
        if !differences.is_empty() {
            self.current = tuned;
            self.changes.push(change);
            self.forget_the_replaced();
        }
        Ok(differences)
    }

    /// Takes back the last change, if there is one, and returns what that changed.
    pub fn undo(&mut self) -> Option<Vec<Difference>> {
        self.changes.pop()?;
        let before = self.current.clone();
        self.rebuild();
        Some(before.differences(&self.current))
    }

    /// Takes back every change, if there is one, and returns what that changed.
    pub fn undo_all(&mut self) -> Option<Vec<Difference>> {
        self.changes.truncate(1);
        self.undo()
    }

    /// What differs from the deployed settings.
    pub fn differences(&self) -> Vec<Difference> {
        self.deployed.differences(&self.current)
    }

    /// The differences as lines for the top of `deploy.toml`. They head no table and leave out `swarm.`, since TOML
    /// would refuse a table that the file has already.
    pub fn to_toml(&self) -> String {
        let line = |Difference { path, new, .. }| match new {
            Value::Null => format!("# Remove {path}.\n"),
            _ => format!("{} = {new}\n", path.strip_prefix("swarm.").unwrap_or(&path)),
        };
        self.differences().into_iter().map(line).collect()
    }

    fn rebuild(&mut self) -> Vec<Problem> {
        if let Ok(settings) = self.deployed.with(&self.changes) {
            self.current = settings;
            return Vec::new();
        }
        // A change may name a custom signal that a later one removed, so each is tried in its turn.
        let mut problems = Vec::new();
        self.current = self.deployed.clone();
        self.changes.retain(|change| match self.current.with(std::slice::from_ref(change)) {
            Ok(settings) => {
                self.current = settings;
                true
            }
            Err(refusals) => {
                problems.extend(refusals.into_iter().map(|refusal| refusal.problem));
                false
            }
        });
        problems
    }

    fn forget_the_replaced(&mut self) {
        let Some(old) = self.changes.len().checked_sub(UNDO_DEPTH).filter(|&old| old > 0) else { return };
        let (mut set_later, mut oldest_replaced) = (FxHashSet::default(), None);
        for (at, change) in self.changes.iter().enumerate().rev() {
            let known = set_later.len();
            set_later.extend(change.clone().leaves().into_iter().map(|leaf| leaf.path));
            if at < old && set_later.len() == known {
                oldest_replaced = Some(at);
            }
        }
        if let Some(at) = oldest_replaced {
            self.changes.remove(at);
        }
    }
}
