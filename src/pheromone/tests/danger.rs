use super::*;

#[test]
fn danger_is_hostile_strength_against_our_own() {
    let breach = Threat { breached: true, ..raid(1, 0.1) };
    assert_eq!(
        [Threat::default(), raid(1, 0.3), raid(1, 1.0), raid(1, 2.0), breach].map(|it| it.danger()),
        [0, 1, 2, 3, 3]
    );
}

#[test]
fn a_scout_never_passes_one_and_is_counted_once_however_often_it_bounces() {
    let mut scene = Scene::new();
    for tick in 0..500 {
        scene.threat = Threat { hostiles: tick % 2, ..Threat::default() };
        let scent = scene.run(1).scent();
        assert!(scent.danger <= 1 && scent[Signal::Defense] <= 5.0 && scent.posture == Posture::Eco, "{scent:?}");
    }
    assert_eq!(scene.scent().danger, 1);
}

#[test]
fn the_hook_fires_again_only_for_newcomers() {
    let mut scene = Scene::new();
    scene.threat = raid(2, 0.2);
    scene.run(20).threat = raid(3, 0.3);
    let events = scene.run(20).field.why(home(), 1040).unwrap().events;
    let expected = [(1001, "2 hostiles detected at danger 1"), (1021, "1 hostile detected at danger 1")];
    assert_eq!(events, expected.map(|(tick, event)| (tick, event.to_owned())));
}

#[test]
fn weak_hostiles_that_stay_become_an_active_attack() {
    let mut scene = Scene::new();
    scene.threat = raid(1, 0.1);
    assert_eq!(scene.run(95).scent().danger, 1);
    assert_eq!(scene.run(20).scent().danger, 2);
    assert!(scene.scent()[Signal::War] > 15.0);
}

#[test]
fn danger_rises_at_once_and_cools_a_level_for_each_quiet_spell() {
    let mut scene = Scene::new();
    scene.threat = raid(4, 3.0);
    assert_eq!(scene.run(1).scent().danger, 3);
    scene.run(299).threat = Threat::default();
    assert_eq!([95, 10, 100, 100].map(|ticks| scene.run(ticks).scent().danger), [3, 2, 1, 0]);
}

#[test]
fn danger_written_into_a_swarm_holds_and_then_fades() {
    let manager = PheromoneManager::default();
    let mut swarm = Swarm { danger: 2, ..manager.new_swarm(1000) };
    let dangers = [1005, 1100, 1105, 1205].map(|now| {
        manager.update_pheromones(&mut swarm, &Needs::default(), now);
        swarm.danger
    });
    assert_eq!(dangers, [2, 2, 1, 0]);
}

#[test]
fn hostiles_in_a_room_that_is_not_ours_stop_at_two_and_fade_out_of_sight() {
    let (mut scene, remote) = (Scene::new(), room("W21N20"));
    scene.field.observe_threat(remote, raid(5, 9.0), 1000);
    assert_eq!(scene.run(50).field.scent(remote).danger, 2);
    assert_eq!(scene.run(200).field.scent(remote).danger, 0);
}

#[test]
fn expand_is_not_laid_in_danger() {
    let mut scene = Scene::new();
    scene.field.set_needs(home(), needs(&[(Signal::Expand, 80.0)]));
    assert_eq!(scene.edit(Edit::Danger(1)).run(95).scent()[Signal::Expand], 0.0);
    assert!(scene.run(100).scent()[Signal::Expand] > 40.0);
}
