//! `sim --from`: a copy of the player's world, played on this machine.

mod official;
mod private;

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::Player;
use crate::support::{BUNDLE, CHECKOUT};

fn read_world(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn docs<'a>(world: &'a Value, collection: &str) -> &'a [Value] {
    world["collections"][collection].as_array().unwrap()
}

impl Player {
    /// Plays with the scenario `copied`, expects `words` among the notes, and gives the report.
    fn plays(&self, options: &[&str], words: &[&str]) -> Value {
        let scenario = format!("{CHECKOUT}/tests/engine/scenarios/copied.js");
        let sim = ["sim", "--json", "--bot", BUNDLE.to_str().unwrap(), "--scenario", &scenario];
        let text = self.succeeds(&[&sim, options].concat(), words);
        let report: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        // On a busy machine the tick that compiles the wasm can run out of time, in any world.
        let mut errors = report["players"][0]["errors"].as_object().unwrap().keys();
        assert!(errors.all(|error| error == "Script execution timed out."), "{text}");
        report
    }

    /// The world in `mine.json`, which must hold no credential.
    fn copy(&self) -> Value {
        let world = read_world(&self.folder.path().join("mine.json"));
        let text = world.to_string();
        assert!(!self.secrets.iter().any(|secret| text.contains(secret)), "a credential is in the copy");
        world
    }
}

fn harvest(report: &Value) -> f64 {
    report["players"][0]["totals"]["energyHarvested"].as_f64().unwrap_or_default()
}
