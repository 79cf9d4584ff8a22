use proptest::prelude::*;
use serde_json::{Value, json};

use super::properties::seeded;
use super::*;

pub fn in_memory(field: &Field) -> Value {
    let (manager, stored) = (field.manager(), stored_home(field));
    let levels: Value =
        manager.quick_channels().map(|(channel, name)| (name, manager.rounded(stored.levels[channel]))).collect();
    let mut swarm = json!({
        "pheromones": levels, "danger": stored.danger, "posture": stored.posture,
        "nextUpdateTick": stored.next_update_tick, "pins": manager.pins_json(&stored.pins),
    });
    if manager.has_slow(&stored) {
        swarm["slow"] =
            Slow::ALL.map(|it| (it.name(), manager.as_stored(it.into(), stored.levels[it]))).into_iter().collect();
    }
    if let Some(tick) = stored.cools_at {
        swarm["coolsAt"] = tick.into();
    }
    swarm
}

pub fn read_after(scene: &Scene, edit: impl FnOnce(&mut Value)) -> Reading {
    let mut swarm = in_memory(&scene.field);
    edit(&mut swarm);
    scene.field.manager().read(&swarm, Some(&stored_home(&scene.field)))
}

pub fn reset(scene: &mut Scene) {
    let reading = scene.field.manager().read(&in_memory(&scene.field), None);
    scene.field = Field::default();
    scene.field.restore(home(), &reading.edits, scene.now + 1);
    scene.field.set_owned(&[home()], scene.now + 1);
}

fn any_json() -> impl Strategy<Value = Value> {
    let words = [
        "pheromones",
        "defense",
        "danger",
        "posture",
        "pins",
        "value",
        "until",
        "coolsAt",
        "nextUpdateTick",
        "war",
        "slow",
        "peril",
    ];
    let word = move || proptest::sample::select(words.to_vec());
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        (0..2000).prop_map(Value::from),
        word().prop_map(Value::from),
        ".*".prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 60, 8, move |inner| {
        prop_oneof![
            1 => proptest::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            5 => proptest::collection::vec((word(), inner), 0..8).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, ..seeded() })]

    #[test]
    fn anything_at_all_is_mended_in_one_go(junk in any_json(), after_reset: bool) {
        let mut scene = Scene::new();
        if after_reset {
            let reading = scene.field.manager().read(&junk, None);
            scene.field.restore(home(), &reading.edits, 1000);
        } else {
            for edit in read_after(&scene, |swarm| *swarm = junk).edits {
                scene.edit(edit);
            }
        }
        prop_assert_eq!(read_after(&scene, |_| ()), Reading::default());
        prop_assert_eq!(read_after(scene.run(10), |_| ()), Reading::default());
    }
}

#[test]
fn only_what_was_changed_is_an_edit() {
    let mut scene = Scene::new();
    let reading = read_after(scene.set(Signal::Build, 33.333), |swarm| {
        swarm["pheromones"]["defense"] = "80".into();
        swarm["danger"] = 2.into();
        swarm["posture"] = "NUKEPREP".into();
        swarm["notes"] = "mine".into();
    });
    let edits = vec![Edit::Level(Signal::Defense.into(), 80.0), Edit::Danger(2), Edit::Posture(Posture::NukePrep)];
    assert_eq!(reading, Reading { edits, ..Reading::default() });
}

#[test]
fn a_number_is_brought_into_range_and_anything_else_keeps_the_old_value() {
    let reading = read_after(&Scene::new(), |swarm| {
        for (key, value) in
            [("war", json!("lots")), ("siege", Value::Null), ("build", json!(1000)), ("defence", json!(8))]
        {
            swarm["pheromones"][key] = value;
        }
    });
    assert_eq!(reading.edits, [Edit::Level(Signal::Build.into(), 100.0)]);
    let expected = ["build was 1000, and is now 100", "war was \"lots\", not a number", "siege was null, not a number"];
    assert_eq!(reading.faults, expected);
    assert_eq!(reading.strays, ["\"defence\" is not a signal and does nothing (did you mean defense?)"]);
}

#[test]
fn a_reset_every_few_ticks_changes_next_to_nothing() {
    let mut steady = Scene::new();
    steady.threat = raid(3, 1.0);
    steady.set(Signal::Build, 90.0).field.pin(home(), Held::Signal(Signal::Harvest.into(), 44.0), 150, 1000);
    let mut troubled = steady.clone();
    for round in 0..60 {
        if round == 10 {
            (steady.threat, troubled.threat) = Default::default();
        }
        reset(troubled.run(7));
        let (ours, theirs) = (troubled.scent(), steady.run(7).scent());
        assert!(Signal::ALL.iter().all(|&signal| (ours[signal] - theirs[signal]).abs() < 3.0), "{ours:?} {theirs:?}");
    }
    assert_eq!((troubled.scent().danger, troubled.scent().posture), (0, steady.scent().posture));
}

#[test]
fn a_restored_nest_keeps_its_levels_and_does_not_jump_to_its_needs() {
    let mut scene = Scene::new();
    reset(scene.set(Signal::Build, 10.0));
    scene.field.set_needs(home(), needs(&[(Signal::Build, 70.0)]));
    assert_eq!(scene.scent()[Signal::Build], 10.0);
}

#[test]
fn deleting_a_pin_lifts_it() {
    let mut scene = Scene::new();
    scene.field.pin(home(), Held::Posture(Posture::War), 500, 1000);
    for edit in read_after(&scene, |swarm| swarm["pins"] = json!({})).edits {
        scene.edit(edit);
    }
    assert_eq!(scene.scent().posture, Posture::Eco);
}

fn stored_home(field: &Field) -> Stored {
    field.manager().stored(field.swarm(home()).unwrap(), field.pins(home()))
}
