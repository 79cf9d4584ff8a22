//! The numbers that players are promised.

use std::collections::BTreeMap;

use screeps::StructureType;

use super::Signal::*;
use super::*;

const TABLE: [(Signal, &str, f32, f32); 9] = [
    (Expand, "expand", 0.95, 0.3),
    (Harvest, "harvest", 0.90, 0.1),
    (Build, "build", 0.92, 0.15),
    (Upgrade, "upgrade", 0.93, 0.1),
    (Defense, "defense", 0.97, 0.4),
    (War, "war", 0.98, 0.5),
    (Siege, "siege", 0.99, 0.6),
    (Logistics, "logistics", 0.91, 0.2),
    (NukeTarget, "nukeTarget", 0.99, 0.1),
];

fn swarm(levels: &[(Signal, f32)]) -> Swarm {
    let mut swarm = PheromoneManager::default().new_swarm(0);
    levels.iter().for_each(|&(signal, level)| swarm.pheromones[signal] = level);
    swarm
}

/// Both levels after one diffusion between two neighbours.
fn diffused(settings: SwarmSettings, signal: Signal, a: f32, b: f32) -> (f32, f32) {
    let mut rooms = BTreeMap::from([(room("W1N1"), swarm(&[(signal, a)])), (room("W2N1"), swarm(&[(signal, b)]))]);
    PheromoneManager::new(settings).unwrap().apply_diffusion(&mut rooms, |_| [true; 4]);
    (rooms[&room("W1N1")].pheromones[signal], rooms[&room("W2N1")].pheromones[signal])
}

#[test]
fn each_signal_decays_by_its_factor_every_five_ticks() {
    let manager = PheromoneManager::default();
    for (signal, name, factor, _) in TABLE {
        let mut swarm = swarm(&[(signal, 100.0)]);
        assert!(!manager.update_pheromones(&mut swarm, &Needs::default(), 4));
        assert!(manager.update_pheromones(&mut swarm, &Needs::default(), 5));
        assert_near(swarm.pheromones[signal], 100.0 * factor);
        assert_eq!((signal.name(), swarm.next_update_tick), (name, 10));
    }
}

#[test]
fn four_signals_spread_and_the_other_five_do_once_listed() {
    let all = SwarmSettings { diffusible: TABLE.map(|row| row.1.to_owned()).into(), ..Default::default() };
    for (signal, _, _, rate) in TABLE {
        let by_default = if [Defense, War, Expand, Siege].contains(&signal) { 50.0 * rate } else { 0.0 };
        assert_near(diffused(SwarmSettings::default(), signal, 100.0, 0.0).1, by_default);
        assert_near(diffused(all.clone(), signal, 100.0, 0.0).1, 50.0 * rate);
    }
}

#[test]
fn eighty_beside_twenty_gives_thirty_six() {
    assert_eq!(diffused(SwarmSettings::default(), Defense, 80.0, 20.0), (80.0, 36.0));
}

#[test]
fn inflow_stops_at_the_falloff_and_a_falloff_of_one_caps_at_the_source() {
    assert_eq!(diffused(SwarmSettings::default(), Defense, 80.0, 35.0), (80.0, 40.0));
    assert_eq!(diffused(SwarmSettings { falloff: 1.0, ..Default::default() }, Defense, 80.0, 70.0), (80.0, 80.0));
}

#[test]
fn a_level_of_one_does_not_spread() {
    assert_eq!(diffused(SwarmSettings::default(), Siege, 1.0, 0.0).1, 0.0);
    assert_near(diffused(SwarmSettings::default(), Siege, 1.1, 0.0).1, 0.33);
}

#[test]
fn scent_leaves_by_real_exits_only_and_never_diagonally() {
    let mut scene = Scene::new();
    scene.field.set_exits(home(), [true, false, false, true]);
    scene.set(Defense, 80.0).run(5);
    let mut scented: Vec<_> = scene.field.swarms().map(|(name, _)| name.to_string()).collect();
    scented.sort();
    assert_eq!(scented, ["W20N20", "W20N21", "W21N20"]);
    assert_near(scene.field.scent(room("W20N21"))[Defense], 80.0 * 0.97 * 0.2);
}

#[test]
fn the_hooks_add_their_amounts() {
    let hostiles = |danger| Hook::HostileDetected { count: 3, danger };
    let critical = vec![(Defense, 5.0), (Build, 10.0), (Siege, 15.0)];
    for (hook, changes, danger) in [
        (hostiles(1), vec![(Defense, 15.0)], 1),
        (hostiles(2), vec![(Defense, 15.0), (War, 20.0)], 2),
        (hostiles(3), vec![(Defense, 15.0), (War, 30.0), (Siege, 20.0)], 3),
        (Hook::StructureDestroyed(StructureType::Extension), vec![(Defense, 5.0), (Build, 10.0)], 0),
        (Hook::StructureDestroyed(StructureType::Spawn), critical.clone(), 1),
        (Hook::StructureDestroyed(StructureType::Storage), critical.clone(), 1),
        (Hook::StructureDestroyed(StructureType::Tower), critical, 1),
        (Hook::NukeDetected, vec![(Siege, 50.0), (Defense, 30.0)], 3),
        (Hook::RemoteSourceLost, vec![(Expand, -10.0), (Defense, 5.0)], 0),
    ] {
        let mut swarm = swarm(&Signal::ALL.map(|signal| (signal, 20.0)));
        PheromoneManager::default().fire(&mut swarm, hook, 0);
        assert_eq!(Needs::from_fn(|signal| swarm.pheromones[signal] - 20.0), needs(&changes), "{hook}");
        assert_eq!(swarm.danger, danger, "{hook}");
    }
}

#[test]
fn the_dominant_signal_is_the_highest_above_one() {
    let dominant = |levels| PheromoneManager::default().dominant_pheromone(&swarm(levels).pheromones);
    assert_eq!(dominant(&[(Build, 30.0), (Defense, 31.0)]), Some(Defense.into()));
    assert_eq!(dominant(&[(Build, 1.1)]), Some(Build.into()));
    assert_eq!(dominant(&[(Build, 1.0)]), None);
}

#[test]
fn a_cluster_expands_above_forty_expand_and_below_twenty_defense() {
    let expands = |expand, defense| {
        PheromoneManager::default().should_expand_cluster(&[swarm(&[(Expand, expand), (Defense, defense)]), swarm(&[])])
    };
    assert_eq!([expands(81.0, 39.0), expands(80.0, 0.0), expands(100.0, 40.0)], [true, false, false]);
}

#[test]
fn a_cluster_average_skips_rooms_with_no_swarm() {
    let mut scene = Scene::new();
    scene.set(Defense, 60.0).field.deposit(room("E5S5"), Defense, 20.0, 1000);
    assert_eq!(scene.field.cluster_average(&[home(), room("E5S5"), room("E9S9")], Defense), 40.0);
    assert_eq!(scene.field.cluster_average(&[room("E9S9")], Defense), 0.0);
}

#[test]
fn a_steady_need_sets_the_level_whatever_the_decay() {
    let mut scene = Scene::new();
    scene.field.set_needs(home(), needs(&[(Harvest, 60.0), (NukeTarget, 30.0)]));
    assert_near(scene.run(5).scent()[Harvest], 6.0);
    let scent = scene.run(5000).scent();
    assert_near(scent[Harvest], 60.0);
    assert_near(scent[NukeTarget], 30.0);
}

#[test]
fn a_new_nest_starts_at_its_first_needs() {
    let mut field = Field::default();
    field.set_owned(&[home()], 7);
    assert!(field.is_due(home(), 7));
    field.set_needs(home(), needs(&[(Harvest, 70.0)]));
    assert_eq!(field.scent(home())[Harvest], 70.0);
}

#[test]
fn missed_updates_are_made_up_for() {
    let mut scene = Scene::new();
    scene.set(Harvest, 100.0).field.advance(1050);
    assert_near(scene.scent()[Harvest], 100.0 * 0.9_f32.powi(10));
}

#[test]
fn a_room_can_be_updated_less_often_and_kept_apart() {
    let rooms = [(home(), RoomSettings { update_interval: Some(20), diffusion: false })].into();
    let mut scene = Scene::with(SwarmSettings { rooms, ..Default::default() });
    scene.field.deposit(room("W21N20"), War, 90.0, 1000);
    assert_eq!(scene.set(Defense, 80.0).run(19).scent()[Defense], 80.0);
    assert_near(scene.run(1).scent()[Defense], 80.0 * 0.97_f32.powi(4));
    assert_eq!((scene.scent()[War], scene.field.scent(room("W21N20"))[Defense]), (0.0, 0.0));
}

#[test]
fn a_custom_signal_decays_spreads_and_dominates_like_the_rest() {
    let mut settings = SwarmSettings { custom_signals: vec!["myCustomPheromone".into()], ..Default::default() };
    settings.diffusible.push("myCustomPheromone".into());
    let mut scene = Scene::with(settings.clone());
    let custom = scene.field.manager().channel("mycustompheromone").unwrap();
    scene.field.deposit(home(), custom, 100.0, 1000);
    scene.run(5);
    let levels = |scene: &Scene, name| scene.field.swarm(name).unwrap().pheromones;
    assert_near(levels(&scene, home())[custom], 95.0);
    assert_near(levels(&scene, room("W21N20"))[custom], 4.75);
    assert_eq!(scene.field.manager().dominant_pheromone(&levels(&scene, home())), Some(custom));

    settings.custom_signals.insert(0, "other".into());
    scene.field.set_settings(&settings, 1005).unwrap();
    assert_near(levels(&scene, home())[scene.field.manager().channel("myCustomPheromone").unwrap()], 95.0);
    assert_eq!(levels(&scene, home())[custom], 0.0);
}

#[test]
fn levels_keep_between_min_and_max_while_scents_keep_their_scale() {
    let mut scene = Scene::with(SwarmSettings { min_value: 10.0, max_value: 50.0, ..Default::default() });
    scene.field.set_needs(home(), needs(&[(Build, 50.0)]));
    scene.run(1000).field.fire(home(), Hook::NukeDetected, 2000);
    let levels = scene.field.swarm(home()).unwrap().pheromones;
    assert_eq!((levels[Siege], levels[War], levels[Build].round()), (50.0, 10.0, 30.0));
    assert_eq!((scene.scent()[Siege], scene.scent()[War], scene.scent()[Build].round()), (100.0, 0.0, 50.0));
    assert_eq!(scene.run(4000).field.swarms().len(), 1);
}

#[test]
fn rooms_are_dropped_once_faint_but_nests_never() {
    let mut scene = Scene::new();
    assert!(scene.set(Defense, 100.0).run(50).field.swarms().len() > 20);
    assert_eq!(scene.run(1000).field.swarms().len(), 1);
    scene.field.set_owned(&[], 2050);
    assert_eq!(scene.run(5).field.swarms().len(), 0);
}

#[test]
fn a_flood_stops_at_the_room_limit() {
    let mut scene = Scene::with(SwarmSettings { falloff: 1.0, ..Default::default() });
    scene.field.pin(home(), Held::Signal(Siege.into(), 100.0), 1000, 1000);
    assert_eq!(scene.run(300).field.swarms().len(), MAX_ROOMS);
}
