//! `formicary maze`, as typed.

use std::{fs, process::Command};

use tempfile::{TempDir, tempdir};

use crate::support::{fail, formicary, succeed};

const MANUAL: &str = include_str!("../../docs/maze.md");

fn shown(language: &str) -> &'static str {
    MANUAL.split(&format!("```{language}\n")).nth(1).and_then(|rest| rest.split("```").next()).unwrap()
}

fn maze(folder: &TempDir, options: &str) -> Command {
    let mut command = formicary();
    command.current_dir(folder).arg("maze").args(options.split_whitespace());
    command
}

fn holding(grid: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("grid"), grid).unwrap();
    folder
}

fn race(options: &str) -> String {
    succeed(&mut maze(&holding(""), options))
}

/// The cells of the table row for `ant`, after its name.
fn row<'a>(printed: &'a str, ant: &str) -> Vec<&'a str> {
    let line = printed.lines().find(|line| line.starts_with(&format!("| {ant} "))).unwrap();
    line.trim_end_matches('|').split('|').skip(2).map(str::trim).collect()
}

#[test]
fn the_manuals_examples_run_as_shown() {
    let (folder, mut printed) = (holding(""), Vec::new());
    for line in MANUAL.lines().filter_map(|line| line.strip_prefix("formicary maze ")) {
        let (options, file) = line.split_once(" > ").unwrap_or((line, "printed"));
        printed.push(succeed(&mut maze(&folder, options)));
        fs::write(folder.path().join(file), printed.last().unwrap()).unwrap();
    }
    assert_eq!(printed[0], shown("text"));
    assert!(printed.iter().all(|text| !text.contains('\x1b')), "a frame was drawn into a pipe");
    assert!(printed.last().unwrap().contains("144 of 240 ants finished"));

    let seen_early = |ant| row(&printed[1], ant)[0].split('%').next().unwrap().parse::<f64>().unwrap();
    let default = formicary::explorer::Policy::default().name();
    assert!(["dumb", "lessDumb", "alan", "andrew"].into_iter().all(|ant| seen_early(ant) < seen_early(default)));
}

#[test]
fn a_grid_is_read_however_it_was_saved() {
    for grid in [
        shown("ruby"),
        shown("art"),
        "require 'shared'\n# 2 [ways] in\nm = new([[0,1,0,0,0],[0,1,0,1,0],[0,0,0,1,0]]) # 1\ngenerate_ants(0, 0)\n",
        "[0, 1, 0, 0, 0]\n[0, 1, 0, 1, 0]\n[0, 0, 0, 1, 0]",
        "\u{feff}01000\r\n01010\r\n00010\r\n\r\n",
        "0 1 0 0 0 \n0\t1\t0\t1\t0\n\"0\";\"0\";\"0\";\"1\";\"0\"\n",
        "\n #   \n # # \n   # \n\n",
        "  .#... \n  .#.#.\n  ...#.  \n",
        "  +-----+\r\n  |D#  S| \r\n  | #J# |\r\n  |   # |\r\n  +-----+",
    ] {
        assert_eq!(succeed(&mut maze(&holding(grid), "grid --print art")), shown("art"), "{grid}");
    }
}

#[test]
fn a_printed_grid_gives_the_same_race_as_its_original() {
    let original = race("--random 14x9 --seed 5");
    for style in ["digits", "art"] {
        let folder = holding(&race(&format!("--random 14x9 --seed 5 --print {style}")));
        assert_eq!(succeed(&mut maze(&folder, "grid --seed 5")), original);
    }
    assert_ne!(race("--random 14x9 --seed 6 --print"), race("--random 14x9 --seed 5 --print"));
}

#[test]
fn one_cell_in_five_is_blocked_unless_told_otherwise() {
    let walls = |options| race(&format!("--random 100x100 --seed 1 --print {options}")).matches('1').count();
    assert!((1850..2150).contains(&walls("")));
    assert!((900..1100).contains(&walls("--one-in 10")));
}

#[test]
fn the_sequence_ant_wastes_no_move_from_a_corner_of_an_empty_grid() {
    for start in ["0,0", "8,0", "0,5", "8,5"] {
        assert_eq!(
            row(&race(&format!("--empty 9x6 --start {start}")), "sequence"),
            ["1/1", "53", "53", "53", "100.0%"]
        );
    }
}

#[test]
fn walled_off_cells_are_not_waited_for() {
    let folder = holding("01000\n10100\n01000\n");
    assert!(succeed(&mut maze(&folder, "grid")).contains("11 open cells, 8 within reach"));
    assert!(succeed(&mut maze(&folder, "grid --start 1,1")).contains("6 of 6 ants finished in 0 moves"));
    assert!(succeed(&mut maze(&folder, "grid --start 1,1 --diagonal")).contains("11 open cells, 11 within reach"));
}

#[test]
fn a_race_stops_on_the_move_that_reaches_the_percentage() {
    let printed = race("--empty 20x20 --ants S,dumb=3 --complete 25% --seed 1");
    assert!(printed.contains("1 of 4 ants finished in 399 moves"), "{printed}");
    assert_eq!(row(&printed, "dumb")[..4], ["0/3", "-", "-", "-"]);
    let printed = race("--empty 20x20 --ants sequence --max-moves 99");
    assert!(printed.contains("--max-moves") && row(&printed, "sequence")[4] == "25.0%", "{printed}");
}

#[test]
fn bad_input_gets_an_error_that_names_the_cause() {
    for (grid, options, cause) in [
        ("010\n01\n", "grid", "ragged: the row on line 2 has 2 cells"),
        ("# #\n#\n", "grid", "ragged"),
        ("[[0,1],\n[0,0]", "grid", "before its brackets are closed"),
        ("0,1\n#N/A,0\n", "grid", "line 2 has '#'"),
        ("012", "grid", "line 1 has '2'"),
        ("", "grid", "no grid"),
        ("11", "grid", "all wall"),
        ("01", "grid --start 1,0", "the start 1,0 is inside a wall"),
        ("01", "grid --ants dumb@0,1", "outside the grid"),
        ("01", "grid --ants smart=2", "not an explorer"),
        ("01", "grid --ants 0", "no ants"),
        ("", "--empty 2000x2000", "too large"),
        ("", "--empty 1000x1000 --ants 40", "too many"),
        ("", "--complete 0", "above 0"),
    ] {
        let printed = fail(&mut maze(&holding(grid), options));
        assert!(printed.contains(cause), "{options}: {printed}");
    }
}
