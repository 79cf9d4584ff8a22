use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn refusal(path: &str, value: Value) -> String {
    let mut tuning = Tuning::default();
    let problems = tuning.tune(path, value).unwrap_err();
    assert_eq!(tuning.current(), &Settings::default());
    problems[0].to_string()
}

#[test]
fn settings_survive_the_trip_to_the_wasm() {
    let changes = json!({ "customSignals": ["lure"], "decayFactors.lure": 0.001, "rooms.e1s1.diffusion": false });
    let settings = Settings::default().with(&[Change::new("", changes)]).unwrap();
    assert_eq!(settings.swarm.decay_factor("lure"), 0.001);
    assert_eq!(Settings::from_json(&settings.to_json()), (settings, vec![]));
}

#[test]
fn a_bad_deployed_value_costs_only_itself() {
    let (settings, problems) = Settings::from_json(r#"{"swarm": {"falloff": 7, "minStay": 9}, "nonsense": 1}"#);
    assert_eq!((settings.swarm.falloff, settings.swarm.min_stay, problems.len()), (0.5, 9, 2));
    for junk in ["", "null", "[1]", "7", r#"{"swarm": 1}"#] {
        let (settings, problems) = Settings::from_json(junk);
        assert_eq!((settings, problems.len()), (Settings::default(), 1), "{junk}");
    }
}

#[test]
fn slips_are_refused_with_their_cause() {
    for (path, value, cause) in [
        ("decayFactor.defense", json!(0.9), "did you mean `decayFactors`?"),
        ("decayFactors.defence", json!(0.9), "did you mean `defense`?"),
        ("defense", json!(0.9), "did you mean `decayFactors.defense`?"),
        ("decayFactors.defense", json!(1), "above 0 and below 1"),
        ("decayFactors.defense", json!(0), "above 0 and below 1"),
        ("decayFactors", json!(0.9), "must be a table"),
        ("falloff.defense", json!(0.9), "takes one value"),
        ("updateInterval", json!(2.5), "whole number"),
        ("updateInterval", json!(0), "from 1 to 1000"),
        ("maxValue", json!("high"), "must be a number"),
        ("minValue", json!(100), "below maxValue"),
        ("thresholds.war.leave", json!(70), "must not be above `enter`"),
        ("rooms.W-5N1.diffusion", json!(false), "not a room name"),
        ("diffusible", json!(["seige"]), "did you mean `siege`?"),
        ("customSignals", json!(["War"]), "already a signal"),
        ("customSignals", json!(["a.b"]), "must be a letter"),
        ("market.spendingCap", json!(-1), "0 or more"),
        ("recording", json!(-1), "must be true or false"),
        ("minStay", json!(1e12), "swarm.minStay: invalid value"),
        ("stats", json!("segments"), "did you mean `segment`?"),
        ("logLevel", json!("warning"), "did you mean `warn`?"),
    ] {
        assert!(refusal(path, value.clone()).contains(cause), "{}", refusal(path, value));
    }
}

#[test]
fn a_decay_factor_is_shown_as_a_half_life() {
    let changed = Tuning::default().tune("DecayFactors.Defense", json!(0.9)).unwrap();
    assert_eq!(changed[0].to_string(), "swarm.decayFactors.defense: 0.97 → 0.9 (half-life 114 → 33 ticks)");
}

#[test]
fn live_changes_outlast_a_deploy_and_are_undone_in_turn() {
    let mut tuning = Tuning::default();
    tuning.tune("falloff", json!(0.6)).unwrap();
    tuning.tune("falloff", json!(0.7)).unwrap();
    let deployed = Settings::default().with(&[Change::new("minStay", 9)]).unwrap();
    let (mut tuning, problems) = Tuning::restore(deployed.clone(), &tuning.to_json());
    assert_eq!((tuning.to_toml().as_str(), problems), ("falloff = 0.7\n", vec![]));
    assert_eq!(tuning.undo().unwrap()[0].to_string(), "swarm.falloff: 0.7 → 0.6");
    tuning.undo().unwrap();
    assert_eq!((tuning.undo(), tuning.current()), (None, &deployed));
}

#[test]
fn a_live_change_that_a_deploy_made_wrong_is_dropped_alone() {
    let mut tuning = Tuning::new(Settings::default().with(&[Change::new("customSignals", "lure")]).unwrap());
    tuning.tune("decayFactors.lure", json!(0.5)).unwrap();
    tuning.tune("falloff", json!(0.6)).unwrap();
    let (tuning, problems) = Tuning::restore(Settings::default(), &tuning.to_json());
    assert_eq!((tuning.differences().len(), problems.len()), (1, 1));
}

#[test]
fn a_dragged_slider_neither_fills_memory_nor_loses_other_changes() {
    let mut tuning = Tuning::default();
    tuning.tune("falloff", json!(0.6)).unwrap();
    (1..200).for_each(|ticks| drop(tuning.tune("minStay", json!(ticks))));
    assert!(tuning.to_json().len() < 2500);
    assert_eq!(Tuning::restore(Settings::default(), &tuning.to_json()).0.current(), tuning.current());
}

#[test]
fn the_reference_lists_every_setting_with_its_default_and_no_other() {
    let rows = include_str!("../../docs/settings.md").lines().filter_map(|line| line.strip_prefix("| `"));
    // One room is given an interval, since a room with no setting of its own is not listed.
    let own_interval = Change::new("swarm.rooms.W1N1.updateInterval", "5");
    let defaults = Settings::default().with(std::slice::from_ref(&own_interval)).unwrap();
    let documented = rows.map(|row| {
        let cells: Vec<_> = row.split('`').collect();
        let path = cells[0].replace("ROOM", "W1N1");
        if path == own_interval.path { own_interval.clone() } else { Change::new(path, cells[2]) }
    });
    let documented: Vec<_> = documented.collect();
    let paths =
        |changes: &[Change]| changes.iter().map(|it| it.path.clone()).collect::<std::collections::BTreeSet<_>>();
    assert_eq!(paths(&documented), paths(&defaults.values()));
    assert_eq!(defaults.differences(&Settings::default().with(&documented).unwrap()), []);
}

#[test]
fn a_wrong_word_and_a_wrong_number_are_both_reported() {
    let changes = [Change::new("stats", "disk"), Change::new("minStay", 9), Change::new("falloff", 2)];
    let refusals = Settings::default().with(&changes).unwrap_err();
    let blamed: Vec<_> = refusals.iter().map(|it| (it.change, it.problem.path.as_str())).collect();
    assert_eq!(blamed, [(0, "stats"), (2, "swarm.falloff")]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_typed_the_settings_stay_sound(
        path in "((swarm|rooms|W1N1|falloff|decayFactors|war|thresholds|enter|allies|customSignals|maxValue|.?)\\.?){0,4}",
        value in prop_oneof![
            any::<f64>().prop_map(Value::from), ".{0,6}".prop_map(Value::from),
            Just(json!({})), Just(json!([1])), Just(json!(null)), Just(json!({ "war": 0.5 })),
        ],
    ) {
        let mut tuning = Tuning::default();
        let _ = tuning.tune(&path, value);
        prop_assert_eq!(tuning.current().problems(), []);
    }
}

#[test]
fn several_allies_in_one_entry_are_each_an_ally() {
    let settings = Settings::default().with(&[Change::new("allies", json!(["Bob, Carol", " dave ", ""]))]).unwrap();
    assert_eq!(settings.allies, ["Bob", "Carol", "dave"]);
}
