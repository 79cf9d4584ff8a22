//! The colony's growth: its opening, new nests, keeper rooms and highways.

use crate::support::{passes, play};

#[test]
fn a_fresh_spawn_reaches_level_3_on_remote_mines_with_no_error() {
    let report = play(&["--room", "W7N3", "--ticks", "3200"]);
    let player = &report["players"][0];
    assert!(player["rclAt"]["3"].is_number(), "{}", player["rclAt"]);
    // The nest's own two sources yield 20 a tick.
    assert!(player["totals"]["energyHarvested"].as_u64() > Some(2 * 20 * 3200), "{}", player["totals"]);
    assert_eq!(player["errors"], serde_json::json!({}));
}

#[test]
fn a_young_queen_and_her_pioneers_found_a_second_nest() {
    passes("founding", &["--gcl", "2", "--cpu", "12", "--ticks", "2000"]);
}

#[test]
fn a_keeper_room_is_mined_at_a_gain() {
    passes("keeper_room", &["--room", "W7N5", "--ticks", "1600"]);
}

#[test]
#[ignore = "slow"]
fn a_bank_is_cracked_a_deposit_is_mined_and_both_are_brought_home() {
    passes("highway", &["--room", "W9N5", "--ticks", "2100"]);
}

/// `MISHAPS`, `LEVEL`, `ROOM` and `SEED` change the game.
#[test]
#[ignore = "takes many minutes"]
fn each_of_100_random_mishaps_is_recovered_from_or_named() {
    let [room, seed] =
        [("ROOM", "W8N3"), ("SEED", "1")].map(|(name, usual)| std::env::var(name).unwrap_or(usual.into()));
    println!("{:#}", passes("shake", &["--room", &room, "--seed", &seed, "--ticks", "1000000"])["scenario"]);
}

#[test]
fn the_ledger_agrees_with_the_engine_and_sums_to_within_a_hundredth() {
    crate::support::passes_with("ledger", &[("TICKS", "1482")], &[]);
}
