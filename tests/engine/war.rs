//! Campaigns, and the model of combat that judges them.

use formicary::ant::soldier::IN_THE_FIELD;
use formicary::rules::{Body, Fighter, Skirmish, boosts, tower_power};
use screeps::ResourceType;
use serde_json::{Value, json};

use crate::support::{fail, formicary, passes, passes_with, succeed};

/// With little CPU a nest works few remotes, so the engine has few creeps to move.
const FRUGAL: &[&str] = &["--cpu", "8"];

fn play(name: &str, variables: &[(&str, &str)], options: &[&str]) -> Value {
    passes_with(name, variables, options)["scenario"]["figures"].take()
}

fn parts(body: Body, compounds: &[ResourceType]) -> Vec<String> {
    let word = |value: Value| value.as_str().unwrap().to_owned();
    let named = body.parts().map(|part| match compounds.iter().find(|it| boosts::part(**it) == Some(part)) {
        Some(compound) => format!("{}:{}", word(json!(part)), word(json!(compound))),
        None => word(json!(part)),
    });
    named.collect()
}

#[test]
fn the_model_gives_the_engines_hits_on_every_tick_under_tower_fire() {
    const TICKS: usize = 8;
    let mut dice = fastrand::Rng::with_seed(8);
    let (mut fights, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..25 {
        let body = Body { tough: dice.u32(0..15), heal: dice.u32(0..20), moves: dice.u32(1..15), ..Body::EMPTY };
        let kit: Vec<_> =
            [boosts::TOUGH, boosts::HEAL].iter().filter_map(|it| it.get(dice.usize(0..4)).copied()).collect();
        let nearest = dice.u32(2..20);
        let towers: Vec<_> = (nearest..nearest + dice.u32(1..7)).collect();
        let damage = towers.iter().map(|range| tower_power(screeps::TOWER_POWER_ATTACK, *range)).sum();
        let mut victim = Fighter::hatched(body, &kit);
        let course = std::iter::from_fn(|| {
            (victim.hits > 0).then(|| {
                victim.endure(damage, victim.might.heal);
                victim.hits
            })
        });
        expected.push(course.take(TICKS).collect::<Vec<_>>());
        fights.push(json!({ "ours": [], "theirs": parts(body, &kit), "towers": towers, "ticks": TICKS }));
    }
    assert_eq!(play("combat", &[("FIGHTS", &json!(fights).to_string())], &[])["hits"], json!(expected));
}

#[test]
fn the_model_names_the_winner_of_a_duel_and_the_tick() {
    let mut dice = fastrand::Rng::with_seed(3);
    let mut body =
        |armed: fn(u32) -> Body| Body { tough: dice.u32(0..6), moves: dice.u32(2..10), ..armed(dice.u32(4..16)) };
    let lancer: fn(u32) -> Body = |attack| Body { attack, ..Body::EMPTY };
    let archer: fn(u32) -> Body = |size| Body { ranged: size, heal: size / 4, ..Body::EMPTY };
    let duels: Vec<_> = [lancer, archer].into_iter().cycle().take(12).map(|kind| (body(kind), body(kind))).collect();
    let fight = |(ours, theirs): &(Body, Body)| json!({ "ours": parts(*ours, &[]), "theirs": parts(*theirs, &[]), "towers": [], "ticks": 50 });
    let fights: Vec<_> = duels.iter().map(fight).collect();
    let courses = play("combat", &[("FIGHTS", &json!(fights).to_string())], &[]);
    let mut wins = 0;
    for ((ours, theirs), course) in duels.into_iter().zip(courses["hits"].as_array().unwrap()) {
        let course = course.as_array().unwrap();
        let engine = (course.last() == Some(&json!(0))).then_some(course.len() as u32);
        let skirmish =
            Skirmish { theirs: vec![Fighter::hatched(theirs, &[])], ..Skirmish::default() }.joined_by(ours, 1);
        assert_eq!(skirmish.won_in(1.0).filter(|ticks| *ticks <= 50), engine, "{ours:?} against {theirs:?}");
        wins += usize::from(engine.is_some());
    }
    assert!((1..12).contains(&wins));
}

#[test]
#[ignore = "slow"]
fn a_stronghold_falls_as_forecast_through_a_reset_and_its_loot_comes_home() {
    passes("stronghold", FRUGAL);
}

#[test]
fn a_quad_keeps_formation_falls_back_and_razes_a_players_room() {
    passes("quad", FRUGAL);
}

#[test]
fn a_nuke_is_loaded_launched_and_lands_where_it_was_aimed() {
    passes("nuke_launch", FRUGAL);
}

#[test]
fn an_ally_is_helped_within_the_budget() {
    passes("allies", FRUGAL);
}

fn against_tooangel(variables: &[(&str, &str)], seed: &str) {
    println!("seed {seed}: {:#}", play("rival_war", variables, &["--cpu", "20", "--seed", seed]));
}

#[test]
#[ignore = "takes minutes"]
fn an_ordered_attack_destroys_every_spawn_of_tooangel() {
    ["1", "2", "3"].into_iter().for_each(|seed| against_tooangel(&[], seed));
}

#[test]
#[ignore = "takes minutes"]
fn on_its_defaults_the_colony_never_strikes_inside_tooangels_rooms() {
    against_tooangel(&[("ORDER", "no")], "1");
}

#[test]
#[ignore = "slow"]
fn the_arena_plays_both_sides_against_a_folder_and_a_package() {
    let idle = tempfile::tempdir().unwrap();
    std::fs::write(idle.path().join("main.js"), "exports.loop = () => {};").unwrap();
    let against = |bot: &str, ticks| {
        let output =
            succeed(formicary().args(["arena", bot, "--ticks", ticks, "--seeds", "1", "--jobs", "1", "--json"]));
        serde_json::from_str::<Value>(&output).unwrap()[0].take()
    };
    // A game is won by levels, and the second comes after about 900 ticks.
    let row = against(idle.path().to_str().unwrap(), "1300");
    assert_eq!((&row["games"], &row["controlPoints"][1]["mean"]), (&json!([2, 0, 0]), &json!(0.0)), "{row}");
    assert!(row["lead"]["interval"].is_number(), "{row}");
    let row = against("npm:screeps-bot-tooangel@1.4.3", "60");
    assert!(row["games"] == json!([0, 2, 0]) && row["cpu"][1]["mean"].as_f64() > Some(0.5), "{row}");
    assert!(fail(formicary().args(["arena", "nowhere"])).contains("npm:nowhere"));
}

#[test]
#[ignore = "not met yet: see the limits in docs/war.md"]
fn the_model_names_the_winner_of_nine_in_ten_skirmishes() {
    let mut dice = fastrand::Rng::with_seed(20);
    let mut side = || -> Vec<Body> {
        (0..dice.u32(1..=3))
            .map(|_| IN_THE_FIELD[dice.usize(..4)])
            .collect::<Vec<_>>()
            .into_iter()
            .map(|shape| Body::largest(dice.u32(1000..3000), 25, shape).unwrap())
            .collect()
    };
    let fights: Vec<_> = (0..100).map(|_| [side(), side()]).collect();
    let staged: Vec<_> = fights
        .iter()
        .map(|fight| fight.each_ref().map(|side| side.iter().map(|it| parts(*it, &[])).collect::<Vec<_>>()))
        .collect();
    let winners = play("skirmishes", &[("FIGHTS", &json!(staged).to_string())], &[])["winners"].take();
    let wins = |ours: &[Body], theirs: &[Body]| {
        let hatched = |side: &[Body]| side.iter().map(|it| Fighter::hatched(*it, &[])).collect();
        Skirmish { ours: hatched(ours), theirs: hatched(theirs), towers: 0 }.won_in(1.0).is_some()
    };
    let wrong = fights
        .iter()
        .zip(winners.as_array().unwrap())
        .filter(|([ours, theirs], winner)| wins(ours, theirs) != (**winner == 0));
    let wrong: Vec<_> = wrong.collect();
    println!("{} of {} are wrong", wrong.len(), fights.len());
    assert!(wrong.len() * 10 <= fights.len(), "{wrong:?}");
}

#[test]
fn a_remote_is_retaken_from_a_player_only_with_cause() {
    passes("contest", &[]);
}
