use super::Posture::*;
use super::*;

#[test]
fn each_of_the_seven_postures_has_its_cause() {
    assert_eq!(Scene::new().set(Signal::Harvest, 90.0).scent().posture, Eco);
    for (signal, posture) in [
        (Signal::Expand, Expand),
        (Signal::Defense, Defensive),
        (Signal::War, War),
        (Signal::Siege, Siege),
        (Signal::NukeTarget, NukePrep),
    ] {
        assert_eq!(Scene::new().set(signal, 70.0).scent().posture, posture);
    }
    for objective in [Objective::Expand, Objective::War, Objective::Evacuate, Objective::NukePrep] {
        let mut scene = Scene::new();
        scene.field.set_objective(home(), Some(objective));
        assert_eq!(scene.scent().posture, objective.posture());
    }
}

#[test]
fn danger_comes_first_then_the_signal_then_the_objective() {
    let mut scene = Scene::new();
    scene.field.set_objective(home(), Some(Objective::NukePrep));
    assert_eq!(scene.set(Signal::War, 90.0).scent().posture, War);
    assert_eq!(scene.edit(Edit::Danger(2)).scent().posture, Defensive);
    assert_eq!(scene.edit(Edit::Danger(3)).scent().posture, Siege);
    assert_eq!(scene.run(2000).scent().posture, NukePrep);
}

#[test]
fn expand_must_dominate_but_an_alarm_need_not() {
    assert_eq!(Scene::new().set(Signal::Build, 70.0).set(Signal::Expand, 50.0).scent().posture, Eco);
    assert_eq!(Scene::new().set(Signal::Build, 70.0).set(Signal::Defense, 35.0).scent().posture, Defensive);
}

#[test]
fn a_posture_is_kept_down_to_its_leave_threshold() {
    let mut scene = Scene::new();
    assert_eq!(scene.set(Signal::Defense, 29.0).scent().posture, Eco);
    assert_eq!(scene.set(Signal::Defense, 30.0).run(60).set(Signal::Defense, 15.0).scent().posture, Defensive);
    assert_eq!(scene.set(Signal::Defense, 14.9).scent().posture, Eco);
}

#[test]
fn a_posture_is_kept_for_the_minimum_stay_unless_a_graver_one_is_called_for() {
    let mut scene = Scene::new();
    scene.set(Signal::Defense, 50.0).set(Signal::Defense, 0.0).run(45);
    assert_eq!(scene.field.swarm(home()).unwrap().rule(), Rule::Staying { next: Eco, until: 1050 });
    assert_eq!(scene.clone().set(Signal::War, 80.0).scent().posture, War);
    assert_eq!(scene.run(5).scent().posture, Eco);
}

#[test]
fn a_siege_winds_down_and_never_comes_back() {
    for ticks in [1, 50, 300, 2000] {
        let mut scene = Scene::new();
        scene.threat = raid(4, 3.0);
        scene.run(ticks).threat = Threat::default();
        assert_eq!(scene.postures(3000), [Siege, Defensive, Eco], "after {ticks} ticks");
    }
}

#[test]
fn a_siege_next_door_makes_a_nest_defensive_and_no_more() {
    let mut scene = Scene::new();
    scene.field.set_needs(home(), needs(&[(Signal::Harvest, 75.0)]));
    for signal in [Signal::Defense, Signal::War, Signal::Siege] {
        scene.field.pin(room("W21N20"), Held::Signal(signal.into(), 100.0), 1000, 1000);
    }
    assert_eq!(scene.postures(3000), [Eco, Defensive, Eco]);
}

#[test]
fn a_restless_economy_does_not_make_the_posture_flap() {
    let (mut scene, mut dice, mut postures) = (Scene::new(), fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..2000 {
        let mut needs = Needs::from_fn(|signal| if signal <= Signal::Upgrade { dice.f32() * 75.0 } else { 0.0 });
        needs[Signal::Expand] = 20.0 + dice.f32() * 40.0;
        scene.field.set_needs(home(), needs);
        postures.push(scene.run(5).scent().posture);
    }
    postures.dedup();
    assert_eq!(postures, [Eco, Expand]);
}

#[test]
fn pins_hold_against_everything_and_end_on_their_tick() {
    let mut scene = Scene::new();
    scene.field.pin(home(), Held::Posture(Evacuate), 13, 1000);
    scene.field.pin(home(), Held::Signal(Signal::Defense.into(), 7.0), 13, 1000);
    scene.field.fire(home(), Hook::NukeDetected, 1000);
    assert_eq!((scene.run(12).scent().posture, scene.scent()[Signal::Defense]), (Evacuate, 7.0));
    assert_eq!(scene.run(1).scent().posture, Siege);
    assert!(scene.run(2).scent()[Signal::Defense] > 7.0 && scene.field.pins(home()).is_empty());
}
