//! A nest against enemies, and against the platform.

use crate::support::{passes, passes_with, scenario_with};

#[test]
fn a_grown_nest_kills_every_wave_of_a_siege_without_safe_mode() {
    passes("siege", &["--cpu", "15"]);
}

#[test]
fn safe_mode_is_kept_for_a_breach_and_then_enemies_are_walked_through() {
    passes("breach", &[]);
}

#[test]
fn a_raided_remote_is_left_cleared_and_mined_again() {
    passes("remote_raid", &[]);
}

#[test]
#[ignore = "slow"]
fn a_young_nest_stands_only_if_its_alarm_diffuses_to_a_neighbour() {
    let outcome = |diffusion| {
        let mut report = scenario_with("neighbours", &[("DIFFUSION", diffusion)], &["--ticks", "5000"]);
        assert_eq!(report["players"][0]["errors"], serde_json::json!({}));
        report["scenario"]["figures"].take()
    };
    let (heard, unheard) = (outcome("on"), outcome("off"));
    assert!(heard["stood"] == true && heard["attackersLeft"] == 0 && heard["helpers"] != 0, "{heard}");
    assert!(unheard["stood"] == false && unheard["helpers"] == 0, "{unheard}");
}

#[test]
fn a_nuke_finds_the_spawn_shielded_and_the_room_empty() {
    passes("nuked", &["--cpu", "10"]);
}

#[test]
fn an_overrun_nest_sends_its_goods_and_ants_to_a_neighbour() {
    passes("evacuation", &["--cpu", "15"]);
}

#[test]
fn four_in_five_ants_escape_from_armed_raiders() {
    passes_with("evacuation", &[("ARMED", "yes")], &["--cpu", "15"]);
}

#[test]
fn the_colony_plays_on_through_each_fault_of_the_platform() {
    passes("faults", &[]);
}

#[test]
#[ignore = "slow"]
fn a_nest_that_loses_every_ant_starts_again_and_wastes_under_a_tenth() {
    passes("wipe", &[]);
}

#[test]
fn a_respawn_in_another_bots_room_clears_it_and_keeps_its_memory() {
    passes("inherited", &[]);
}

#[test]
fn a_played_base_loses_nothing_and_is_rebuilt_only_on_the_players_word() {
    passes("takeover", &["--room", "W8N3"]);
}

#[test]
fn a_razed_nest_is_rebuilt_by_its_neighbour() {
    passes("razed", &["--cpu", "15"]);
}

#[test]
#[ignore = "takes most of an hour"]
fn creeps_memory_and_wasm_memory_stay_bounded_for_100_000_ticks() {
    println!("{:#}", passes("longevity", &["--npc", "--cpu", "20", "--ticks", "110000"])["scenario"]);
}
