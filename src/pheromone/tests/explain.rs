use super::*;

#[test]
fn why_gives_the_rule_the_margin_the_books_and_the_outlook() {
    let mut scene = Scene::new();
    scene.field.pin(room("W21N20"), Held::Signal(Signal::Defense.into(), 90.0), 12, 1000);
    scene.run(5).field.fire(home(), Hook::RemoteSourceLost, 1005);
    let expected = "\
W20N20 is defensive since tick 1010: defense is 40.3, 25.3 above the 15 at which it lets go.
As things stand, it turns eco in 185 ticks.
defense     40.3 = 18.0 - 0.7 decay + 5.0 events + 18.0 from W21N20
tick 1005: remote source lost";
    assert_eq!(scene.run(5).field.why(home(), 1010).unwrap().to_string(), expected);
}

#[test]
fn the_books_name_the_need_that_made_the_deposit() {
    let mut scene = Scene::new();
    scene.field.set_needs(home(), needs(&[(Signal::Build, 60.0)]));
    scene.run(5).field.set_needs(home(), needs(&[]));
    let why = scene.field.why(home(), 1005).unwrap().to_string();
    assert!(why.contains("+ 4.8 laid (need 60)"), "{why}");
}

#[test]
fn the_forecast_comes_true_to_the_tick() {
    let mut scenes = [Scene::new(), Scene::new(), Scene::new(), Scene::new()];
    scenes[0].set(Signal::War, 90.0).run(7);
    scenes[1].edit(Edit::Danger(3)).run(33);
    scenes[2].field.set_needs(home(), needs(&[(Signal::Expand, 60.0)]));
    scenes[3].field.pin(home(), Held::Posture(Posture::War), 77, 1000);
    for mut scene in scenes {
        let (ticks, next) = scene.field.why(home(), scene.now).unwrap().next.unwrap();
        assert_eq!(scene.postures(ticks - 1).len(), 1);
        assert_eq!(scene.run(1).scent().posture, next);
    }
}

#[test]
fn the_forecast_assumes_that_hostiles_stay() {
    let mut scene = Scene::new();
    scene.threat = raid(4, 3.0);
    let why = scene.run(10).field.why(home(), 1010).unwrap();
    assert_eq!((why.rule, why.next), (Rule::Danger(3), None));
    assert!(why.to_string().contains("With 4 hostiles staying in W20N20, it stays so for 2000 ticks at least. If all"));
    let (ticks, next) = why.raid.unwrap().without.unwrap();
    scene.threat = Threat::default();
    assert_eq!((scene.postures(ticks - 1).len(), scene.run(1).scent().posture), (1, next));
}

#[test]
fn raiders_in_a_room_out_of_sight_are_not_taken_to_have_left() {
    let (mut scene, remote) = (Scene::new(), room("W21N20"));
    scene.field.observe_threat(remote, raid(16, 3.0), 1000);
    for room in [remote, home()] {
        let why = scene.run(30).field.why(room, 1000 + if room == remote { 30 } else { 60 }).unwrap();
        assert_eq!((why.posture, why.next), (Posture::Defensive, None));
        assert!(why.to_string().contains("W21N20 held 16 hostiles at tick 1000, and is out of sight."), "{why}");
    }
    scene.field.observe_threat(remote, Threat::default(), 1060);
    assert_eq!(scene.field.why(remote, 1060).unwrap().raid, None);
}

#[test]
fn the_reason_gives_the_strengths_as_measured_and_what_else_set_the_danger() {
    for (threat, reason) in [
        (
            Threat { invaders: true, ..raid(2, 3.0) },
            "2: 2 hostiles of strength 300 against 100, but invaders lay no siege",
        ),
        (raid(1, 0.2), "2: 1 hostile of strength 20 against 100, armed and there for 119 ticks"),
        (
            Threat { breached: true, ..raid(1, 1.0) },
            "3: 1 hostile of strength 100 against 100, at a spawn, tower or store that no wall shields",
        ),
    ] {
        let mut scene = Scene { threat, ..Scene::new() };
        assert_eq!(scene.run(120).field.posture_reason(home(), 1120).unwrap(), format!("danger is {reason}"));
    }
}

#[test]
fn history_is_bounded_and_in_order() {
    let mut scene = Scene::new();
    let ticks: Vec<_> = scene.run(5000).field.history(home()).map(|sample| sample.tick).collect();
    assert_eq!(ticks, (4525..=6000).step_by(SAMPLE_TICKS as usize).collect::<Vec<_>>());
}
