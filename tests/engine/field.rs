//! The field inside the game: Memory, real events, and a recording made by the wasm and replayed natively.

use std::fs;

use formicary::pheromone::Recording;
use serde_json::{Value, json};

use crate::support::{CHECKOUT, formicary, passes, succeed};

/// The first TOML example of a page.
pub fn toml_example(page: &str) -> &str {
    page.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap()
}

/// A folder inside the checkout, so that the bot is not compiled anew, with its own `deploy.toml`.
pub fn project(settings: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(folder.path().join("deploy.toml"), format!("version = 1\n{settings}")).unwrap();
    folder
}

fn exact_checks(file: &std::path::Path) -> usize {
    let recording = Recording::parse(&fs::read_to_string(file).unwrap()).unwrap();
    assert!(recording.damaged_lines.is_empty());
    recording.verify().unwrap()
}

#[test]
fn console_edits_are_honoured_or_mended_and_replay_exactly() {
    let folder = project(toml_example(include_str!("../../docs/pheromones.md")));
    let scenario = format!("{CHECKOUT}/tests/engine/scenarios/field_edits.js");
    let options = ["sim", "--json", "--record", "game.rec", "--scenario", &scenario];
    let report: Value = serde_json::from_str(&succeed(formicary().current_dir(&folder).args(options))).unwrap();
    assert_eq!(report["scenario"]["passed"], true, "{:#}", report["scenario"]);
    assert_eq!(report["players"][0]["errors"], json!({}));
    assert!(exact_checks(&folder.path().join("game.rec")) >= 4);
}

#[test]
fn game_events_fire_the_hooks_and_replay_exactly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    passes("field_events", &["--record", file.path().to_str().unwrap()]);
    assert!(exact_checks(file.path()) >= 12);
}
