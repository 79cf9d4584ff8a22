use serde_json::json;

use super::stored::{read_after, reset};
use super::*;

fn remote() -> RoomName {
    room("W21N20")
}

#[test]
fn peril_halves_in_3000_ticks_and_payoff_in_1500_and_neither_spreads_or_rules() {
    let mut scene = Scene::new();
    Slow::ALL.into_iter().for_each(|slow| scene.field.deposit(remote(), slow, 80.0, 1000));
    let scent = scene.run(3000).field.scent(remote());
    assert_near(scent[Slow::Peril], 40.0);
    assert_near(scent[Slow::Payoff], 20.0);
    assert_eq!((scene.field.swarms().len(), scene.scent(), scent.posture), (2, Scent::default(), Posture::Eco));
    assert_eq!(scene.field.why(remote(), scene.now).unwrap().dominant, None);
    assert!(scene.run(15_900).field.swarm(remote()).is_some() && scene.run(100).field.swarm(remote()).is_none());
}

#[test]
fn a_slow_scent_does_not_keep_expand_from_leading() {
    let mut scene = Scene::new();
    scene.field.deposit(home(), Slow::Peril, 100.0, 1000);
    assert_eq!(scene.set(Signal::Expand, 50.0).scent().posture, Posture::Expand);
}

#[test]
fn small_deposits_add_up_in_a_room_that_held_nothing() {
    let mut scene = Scene::new();
    for _ in 0..100 {
        scene.field.deposit(remote(), Slow::Peril, 0.05, scene.now);
        scene.run(10);
    }
    assert!((4.4..5.0).contains(&scene.field.scent(remote())[Slow::Peril]));
    scene.field.deposit(room("W19N20"), Slow::Payoff, 0.5, scene.now);
    assert_eq!(scene.run(1505).field.swarms().len(), 2);
}

#[test]
fn a_reset_every_few_ticks_does_not_stop_their_decay() {
    for level in [2.0, 90.0] {
        let mut scene = Scene::new();
        scene.field.deposit(home(), Slow::Peril, level, 1000);
        (0..1000).for_each(|_| reset(scene.run(3)));
        assert!((scene.scent()[Slow::Peril] / level - 0.5).abs() < 0.005, "{:?}", scene.scent());
    }
}

#[test]
fn a_player_may_write_them_in_either_place() {
    let (scene, edits) = (Scene::new(), vec![Edit::Level(Slow::Peril.into(), 50.0)]);
    let expected = Reading { edits, ..Reading::default() };
    assert_eq!(read_after(&scene, |swarm| swarm["slow"] = json!({ "peril": 50 })), expected);
    assert_eq!(read_after(&scene, |swarm| swarm["pheromones"]["peril"] = 50.into()), expected);
    let faults = read_after(&scene, |swarm| swarm["slow"] = json!({ "peril": "lots", "pay": 1 })).faults;
    assert_eq!(faults, ["slow.peril was \"lots\", not a number", "a key of slow was \"pay\", not peril or payoff"]);
}

#[test]
fn a_room_with_only_slow_scents_is_seldom_written_and_a_reset_makes_up_the_lag() {
    let mut scene = Scene::new();
    scene.field.deposit(remote(), Slow::Peril, 30.0, 1000);
    let manager = scene.field.manager().clone();
    let stored = |scene: &Scene| manager.stored(scene.field.swarm(remote()).unwrap(), &[]);
    let old = stored(&scene);
    assert!(manager.may_lag(&old, &stored(scene.run(95))));
    for (channel, amount) in [(Slow::Peril.into(), 1.0), (Slow::Peril.into(), -1.0), (Channel::from(Signal::War), 1.0)]
    {
        let mut scene = scene.clone();
        scene.field.deposit(remote(), channel, amount, scene.now);
        assert!(!manager.may_lag(&old, &stored(&scene)));
    }
    assert!(!manager.may_lag(&old, &stored(scene.run(5))));

    let mut restored = Field::default();
    let memory = json!({ "slow": { "peril": 30 }, "nextUpdateTick": old.next_update_tick });
    restored.restore(remote(), &manager.read(&memory, None).edits, scene.now);
    restored.advance(scene.now);
    assert_near(restored.scent(remote())[Slow::Peril], scene.field.scent(remote())[Slow::Peril]);
}

#[test]
fn a_custom_signal_of_the_same_name_stays_the_players_own() {
    let custom_signals = ["peril", "a", "b", "c", "d", "e", "f"].map(str::to_owned).into();
    let mut scene = Scene::with(SwarmSettings { custom_signals, ..Default::default() });
    for edit in read_after(&scene, |swarm| swarm["pheromones"]["peril"] = 100.into()).edits {
        scene.edit(edit);
    }
    scene.field.deposit(home(), Slow::Peril, 10.0, 1000);
    let why = scene.run(5).field.why(home(), 1005).unwrap();
    let level = |name: &str| why.signals.iter().find(|it| it.name == name).unwrap().level;
    assert_near(level("peril"), 95.0);
    assert_near(level("slow-peril"), 9.99);
    assert_eq!(why.dominant.as_deref(), Some("peril"));
    scene.field.set_settings(&SwarmSettings::default(), 1005).unwrap();
    assert_near(scene.scent()[Slow::Peril], 9.99);
}
