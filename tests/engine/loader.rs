//! The loader keeps the real wasm playing through what a server can do to it.

use serde_json::{Value, json};

use crate::support::{passes, scenario};

fn outcome(name: &str) -> Value {
    scenario(name, &[])["scenario"].take()
}

#[test]
fn an_empty_bucket_delays_the_start_and_cuts_off_no_tick() {
    passes("loader_empty_bucket", &["--cpu", "20"]);
}

#[test]
fn a_reset_with_a_full_bucket_loses_no_tick() {
    passes("loader_reset", &[]);
}

#[test]
fn a_large_colony_spreads_a_reset_over_three_ticks_unless_it_is_attacked() {
    passes("loader_waking", &[]);
}

#[test]
fn a_fresh_instance_plays_the_tick_after_a_cut_off() {
    assert_eq!(outcome("loader_cut_off"), json!({ "timedOut": true, "reported": true, "next": "ticking" }));
}

#[test]
fn a_repeating_crash_is_reported_contained_and_loses_no_console_edit() {
    let report = scenario("loader_crash", &[]);
    let outcome = &report["scenario"];
    assert_eq!((&outcome["afterOne"], &outcome["atEnd"]), (&json!("ticking"), &json!("ticking")), "{outcome}");
    assert_eq!(outcome["edits"], 200, "{outcome}");
    assert!((5..20).contains(&outcome["attempts"].as_u64().unwrap()), "{outcome}");
    assert!((3..8).contains(&outcome["messages"].as_u64().unwrap()), "{outcome}");
    assert_ne!(report["players"][0]["errors"], json!({}), "a caught crash must still count as an error");
}

#[test]
fn a_server_that_cannot_compile_the_wasm_gets_one_clear_message() {
    let log = outcome("loader_old_server");
    assert_eq!(log.as_array().unwrap().len(), 1, "{log}");
    assert!(log[0].as_str().unwrap().contains("this server is too old"), "{log}");
}

#[test]
fn broken_memory_is_mended_with_one_message_and_keeps_that_ticks_edit() {
    passes("loader_memory", &[]);
}

#[test]
fn memory_is_parsed_only_after_an_edit_and_no_edit_is_lost() {
    let report = scenario("loader_kept_memory", &[]);
    assert_eq!(report["scenario"]["passed"], true, "{:#}", report["scenario"]);
}

#[test]
fn text_beyond_ascii_crosses_to_the_wasm_and_back() {
    passes("loader_text", &[]);
}
