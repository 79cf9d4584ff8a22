//! `formicary plan` on the stock world.

use std::{fs, io::Cursor, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{fail, formicary, succeed};

fn typed(folder: &Path, line: &str) -> Command {
    let mut command = formicary();
    command.current_dir(folder).args(line.split_whitespace());
    command
}

fn pixels(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_manuals_examples_run_and_every_stock_room_gets_a_complete_plan() {
    let folder = tempdir().unwrap();
    let examples = include_str!("../../docs/planner.md").lines().filter_map(|line| line.strip_prefix("formicary "));
    let printed: Vec<String> = examples.map(|line| succeed(&mut typed(folder.path(), line))).collect();
    assert_eq!(printed[0], "W7N3: a complete plan, drawn in W7N3.png\n");
    assert_ne!(pixels(&folder.path().join("W7N3.png")), pixels(&folder.path().join("opening.png")));
    assert!(printed[3].ends_with("72 of 72 plans are complete.\n"), "{}", printed[3]);
}

#[test]
fn the_plan_starts_from_the_spawn_that_was_asked_for() {
    let plan: Value =
        serde_json::from_str(&succeed(&mut typed(Path::new("."), "plan w8n3 --spawn 47,10 --json"))).unwrap();
    assert_eq!(
        plan["placements"][0],
        json!({ "xy": { "x": 47, "y": 10 }, "kind": "spawn", "level": 1, "role": "Core" })
    );
    assert_eq!(plan["complete"], true);
}

#[test]
fn a_reduced_plan_says_what_is_wrong() {
    let printed = succeed(&mut typed(tempdir().unwrap().path(), "plan W9N4 --spawn 3,9"));
    assert!(printed.contains("a reduced plan") && printed.contains("cannot be reached from inside"), "{printed}");
}

#[test]
fn what_the_game_would_refuse_gets_a_clear_error_and_no_picture() {
    let folder = tempdir().unwrap();
    for (line, cause) in [
        ("plan W5N5", "no controller"),
        ("plan E9S9", "no room E9S9"),
        ("plan W8N3 --spawn 1,1", "a wall"),
        ("plan W8N3 --spawn 48,10", "beside an exit"),
        ("plan W8N3 --spawn 23,42", "controller is there"),
        ("plan W8N3 --out deploy.toml", "must end in .png"),
    ] {
        let printed = fail(&mut typed(folder.path(), line));
        assert!(printed.contains(cause), "{line}: {printed}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
