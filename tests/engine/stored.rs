//! What a release stored opens whole in every later one. The fixtures are never made again: a new format adds a folder.

use std::fs::{self, File};

use flate2::read::GzDecoder;
use formicary::pheromone::Recording;

use crate::support::{CHECKOUT, formicary, passes, scenario, succeed};

fn fixture(name: &str) -> String {
    format!("{CHECKOUT}/tests/fixtures/{name}")
}

fn plays_on(world: &str, scenario: &str, cpu: &str) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::copy(&mut GzDecoder::new(File::open(fixture(world)).unwrap()), &mut file).unwrap();
    passes(scenario, &["--cpu", cpu, "--load", file.path().to_str().unwrap()]);
}

#[test]
fn the_first_world_plays_on_with_its_memory_and_segments() {
    plays_on("format-1/world.json.gz", "stored", "20");
}

#[test]
fn a_world_with_every_section_in_use_plays_on() {
    plays_on("format-1/busy.json.gz", "stored_busy", "60");
}

#[test]
fn a_world_with_orders_and_slow_scents_plays_on() {
    plays_on("format-2/world.json.gz", "stored_orders", "60");
}

#[test]
fn a_played_account_keeps_its_segments_and_memory() {
    passes("played_account", &[]);
}

#[test]
fn the_platforms_refusals_are_said_and_a_reset_stops_no_tower() {
    let report = scenario("platform", &["--ticks", "1000"]);
    assert_eq!(report["scenario"]["passed"], true, "{:#}", report["scenario"]);
    // The one error is the simulation's refusal.
    assert_eq!(report["players"][0]["errors"].as_object().unwrap().len(), 1, "{}", report["players"][0]["errors"]);
}

#[test]
fn the_recording_of_each_format_replays_exactly() {
    for name in ["format-1/game.rec", "format-2/game.rec"] {
        let recording = Recording::parse(&fs::read_to_string(fixture(name)).unwrap()).unwrap();
        assert!(recording.damaged_lines.is_empty() && recording.ticks().contains(&300), "{name}");
        assert!(recording.verify().unwrap() > 0, "{name}");
    }
}

#[test]
fn the_first_settings_file_builds_the_same_settings() {
    let out = tempfile::tempdir().unwrap();
    succeed(
        formicary().current_dir(fixture("format-1")).args(["build", "--target", "friends", "--out"]).arg(out.path()),
    );
    let settings = fs::read_to_string(out.path().join("settings.js")).unwrap().replace('\\', "");
    for kept in
        [r#""logLevel":"warn""#, r#"["Ally"]"#, r#""defense":0.9,"#, r#""war":0.85"#, r#""updateInterval":10"#, ":0.25"]
    {
        assert!(settings.contains(kept), "{kept} is not in {settings}");
    }
}
