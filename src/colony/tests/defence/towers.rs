//! Towers, soldiers and safe mode.

use screeps::StructureType::{Rampart, Tower, Wall};

use super::*;
use crate::ant::soldier::{archer, lancer, marksman, sentry};
use crate::pheromone::Signal;
use crate::work::Caste;
use crate::world::staging::xy;
use crate::world::{Command, Labour};

fn shots(commands: &[Command]) -> usize {
    commands.iter().filter(|command| matches!(command, Command::TowerAttack { .. })).count()
}

fn spends_safe_mode(stage: &mut Stage) -> bool {
    stage.commands(3).contains(&Command::SafeMode(stage.home))
}

#[test]
fn one_tower_is_enough_for_a_scout_and_none_fires_on_an_ally() {
    let mut stage = Stage::fortress(8);
    stage.add_foe(Body::worker(0, 0, 1), &[], xy(2, 2));
    assert_eq!(shots(&stage.commands(1)), 1);
    stage.home().strangers[0].ally = true;
    assert_eq!(shots(&stage.commands(5)), 0);
}

#[test]
fn towers_hold_fire_on_a_healed_pair_until_soldiers_tip_the_balance() {
    let mut stage = Stage::fortress(8);
    besiege(&mut stage, SAPPER);
    assert_eq!(shots(&stage.commands(10)), 0);
    let (wall, _) = stage.north_wall();
    let soldier = stage.add_own(Caste::Soldier, sentry(40), wall);
    stage.add_own(Caste::Soldier, sentry(40), wall.saturating_add((1, 0)));
    let orders = stage.tick();
    assert_eq!(shots(&orders.commands), 6);
    assert!(matches!(orders.creeps[soldier].labour, Some(Labour::Attack(_))) && orders.creeps[soldier].step.is_none());
}

#[test]
fn once_sentries_fill_every_rampart_beside_the_enemy_an_archer_is_laid_if_it_tips_the_fight() {
    let next = |sentries: i8, heal: u32| {
        let mut stage = Stage::fortress(8);
        besiege(&mut stage, BRUTE);
        let (wall, outside) = stage.north_wall();
        for dx in [-1, 0, 1] {
            stage.add_foe(Body { heal, ..MEDIC }, &TOP_BOOSTS, outside.saturating_add((dx, -1)));
        }
        for dx in -1..sentries - 1 {
            stage.add_own(Caste::Soldier, sentry(40), wall.saturating_add((dx, 0)));
        }
        stage.hold(Signal::Defense, 100.0);
        stage.laid(Caste::Soldier, 30).first().map(|it| it.1)
    };
    assert_eq!(next(1, 30), Some(sentry(40)));
    let answers: Vec<_> = (8..=28).step_by(2).map(|heal| next(3, heal)).collect();
    assert!(answers.contains(&Some(marksman(40))) && answers.contains(&None), "{answers:?}");
    assert!(!answers.contains(&Some(sentry(40))), "{answers:?}");
}

#[test]
fn a_sortie_is_laid_for_what_the_only_sentry_cannot_kill() {
    let sallies = |defense| {
        let mut stage = Stage::fortress(6);
        let (wall, outside) = stage.north_wall();
        stage.raze(Tower);
        stage.each(Rampart).filter(|it| it.xy != wall).for_each(|it| (it.kind, it.ours) = (Wall, None));
        stage.home().structures.sort_by_key(crate::world::Structure::key);
        stage.add_foe(Body { attack: 5, ..Body::worker(20, 0, 25) }, &[], outside);
        for dx in -1..3 {
            stage.add_foe(Body { heal: 25, moves: 25, ..Body::EMPTY }, &[], outside.saturating_add((dx, -1)));
        }
        stage.add_own(Caste::Soldier, sentry(20), wall);
        stage.hold(Signal::Defense, defense);
        !stage.laid(Caste::Soldier, 30).is_empty()
    };
    assert_eq!([sallies(23.0), sallies(100.0)], [false, true]);
}

#[test]
fn a_disarmed_soldier_gives_up_its_post() {
    let mut stage = besieged_gate();
    let (wall, outside) = stage.north_wall();
    let soldier = stage.add_own(Caste::Soldier, sentry(40), wall);
    assert_eq!(stage.tick().creeps[soldier].step, None);
    stage.world.creeps[soldier].body.attack = 0;
    let step = stage.tick().creeps[soldier].step.unwrap();
    assert_eq!((stage.world.creeps[soldier].pos + step).xy().get_range_to(outside), 2);
}

#[test]
fn archers_that_stand_at_the_wall_are_met_with_sentries() {
    let mut stage = Stage::fortress(8);
    besiege(&mut stage, Body { tough: 10, ranged: 30, moves: 10, ..Body::EMPTY });
    let (_, first) = stage.laid(Caste::Soldier, 30)[0];
    assert_eq!(first, sentry(first.attack));
}

/// A boosted group with an archer, before a lone rampart to which solid walls leave no covered way.
fn besieged_gate() -> Stage {
    let mut stage = Stage::fortress(8);
    let (wall, outside) = stage.north_wall();
    besiege(&mut stage, BRUTE);
    let bowman = Body { tough: 10, ranged: 30, moves: 10, ..Body::EMPTY };
    stage.add_foe(bowman, &[boosts::RANGED[0], boosts::TOUGH[0]], outside.saturating_add((1, 0)));
    let flanks = stage.each(Rampart).filter(|it| it.xy != wall);
    flanks.for_each(|it| (it.kind, it.ours) = (Wall, None));
    stage.home().structures.sort_by_key(crate::world::Structure::key);
    stage
}

/// Where a soldier that starts at `from` has come to rest.
fn post_of(stage: &mut Stage, body: Body, from: screeps::RoomXY) -> screeps::RoomXY {
    let soldier = stage.add_own(Caste::Soldier, body, from);
    for _ in 0..30 {
        let step = stage.tick().creeps[soldier].step;
        let pos = &mut stage.world.creeps[soldier].pos;
        *pos = step.map_or(*pos, |way| *pos + way);
    }
    stage.world.creeps[soldier].pos.xy()
}

#[test]
fn a_sentry_crosses_fire_to_a_rampart_only_while_towers_can_heal_it() {
    let reaches_the_wall = |tower_energy| {
        let mut stage = besieged_gate();
        stage.each(Tower).for_each(|tower| tower.energy = tower_energy);
        let hub = stage.plan().hub;
        post_of(&mut stage, sentry(40), hub) == stage.north_wall().0
    };
    assert!(reaches_the_wall(1000) && !reaches_the_wall(0));
}

#[test]
fn a_soldier_that_nothing_can_heal_does_not_stand_where_it_would_be_worn_down() {
    let stands_beside = |tower_energy| {
        let mut stage = Stage::fortress(8);
        let (wall, outside) = stage.north_wall();
        besiege(&mut stage, SAPPER);
        stage.add_foe(lancer(3), &[], outside.saturating_add((1, 0)));
        stage.each(Rampart).for_each(|it| (it.kind, it.ours) = (Wall, None));
        stage.home().structures.sort_by_key(crate::world::Structure::key);
        stage.each(Tower).for_each(|tower| tower.energy = tower_energy);
        let post = post_of(&mut stage, lancer(20), wall.saturating_add((5, -2)));
        post.in_range_to(outside.saturating_add((1, 0)), 2)
    };
    assert!(stands_beside(1000) && !stands_beside(0));
}

#[test]
fn with_no_post_left_no_soldier_is_laid_and_a_spare_one_leaves_the_masons_room() {
    let mut stage = besieged_gate();
    let (wall, outside) = stage.north_wall();
    stage.add_own(Caste::Soldier, sentry(40), wall);
    stage.hold(Signal::Defense, 100.0);
    assert_eq!(stage.laid(Caste::Soldier, 30), []);
    assert!(post_of(&mut stage, sentry(40), wall.saturating_add((0, 3))).get_range_to(outside) > 5);
}

#[test]
fn an_enemy_that_dances_on_the_exit_cannot_drain_the_towers() {
    let mut stage = Stage::fortress(8);
    let body = Body { tough: 24, attack: 1, moves: 25, ..Body::EMPTY };
    stage.add_foe(body, &[], xy(25, 1));
    let spent = 10 * shots(&stage.commands(200)) as u32;
    assert!(spent > 0 && spent < body.cost() / 4, "{spent}");
}

#[test]
fn towers_mend_the_struck_rampart_only_when_it_would_soon_fall() {
    let mends = |hits| {
        let mut stage = Stage::fortress(8);
        besiege(&mut stage, SAPPER);
        stage.each(Rampart).for_each(|rampart| rampart.hits = hits);
        stage.tick();
        let (wall, _) = stage.north_wall();
        stage.each(Rampart).filter(|rampart| rampart.xy == wall).for_each(|rampart| rampart.hits -= 6000);
        stage.commands(1).iter().any(|it| matches!(it, Command::TowerRepair { target, .. } if target.pos.xy() == wall))
    };
    assert!(mends(500_000) && !mends(50_000_000));
}

#[test]
fn towers_leave_an_outlying_rampart_to_fall() {
    let mut stage = Stage::fortress(8);
    stage.build(Rampart, 5, 5).hits = 50_000;
    stage.add_foe(SAPPER, &TOP_BOOSTS, xy(5, 4));
    stage.add_foe(MEDIC, &TOP_BOOSTS, xy(5, 3));
    stage.commands(2);
    stage.each(Rampart).filter(|rampart| rampart.xy == xy(5, 5)).for_each(|rampart| rampart.hits -= 6000);
    assert!(!stage.commands(1).iter().any(|it| matches!(it, Command::TowerRepair { .. })));
}

#[test]
fn soldiers_are_sized_to_the_threat_and_none_is_laid_when_towers_suffice() {
    let cost = |level, foe| {
        let mut stage = Stage::fortress(level);
        stage.add_foe(foe, &[], xy(5, 25));
        stage.laid(Caste::Soldier, 30).iter().map(|(_, body)| body.cost()).sum::<u32>()
    };
    assert!(0 < cost(2, lancer(1)) && cost(2, lancer(1)) < cost(2, lancer(3)));
    assert_eq!(cost(8, lancer(10)), 0);
}

#[test]
fn a_small_dismantler_is_taken_for_a_miner_only_if_it_brings_no_healer() {
    let is_answered = |heal| {
        let mut stage = Stage::fortress(4);
        let (_, outside) = stage.north_wall();
        stage.add_foe(Body::worker(10, 0, 10), &[], outside);
        stage.add_foe(Body { heal, moves: 25, ..Body::EMPTY }, &[boosts::HEAL[2]], outside.saturating_add((0, -1)));
        !stage.laid(Caste::Soldier, 30).is_empty()
    };
    assert_eq!([0, 25].map(is_answered), [false, true]);
}

#[test]
fn a_poor_nest_that_cannot_afford_a_defender_keeps_laying_workers() {
    let mut stage = Stage::fortress(1);
    stage.world.creeps.truncate(1);
    stage.add_foe(archer(25), &[], xy(45, 5));
    let laid = stage.commands(20).into_iter().filter_map(|command| match command {
        Command::Spawn { body, .. } => Some(body),
        _ => None,
    });
    let laid: Vec<_> = laid.collect();
    assert!(!laid.is_empty() && laid.iter().all(|body| body.attack + body.ranged == 0), "{laid:?}");
}

#[test]
fn the_defense_scent_alone_lays_a_guard_and_the_war_scent_alone_makes_it_larger() {
    let guard = |defense, war| {
        let mut stage = Stage::fortress(5);
        stage.hold(Signal::Defense, defense);
        stage.hold(Signal::War, war);
        stage.laid(Caste::Soldier, 30).first().map_or(0, |(_, body)| body.attack)
    };
    assert_eq!(guard(0.0, 0.0), 0);
    assert!(0 < guard(90.0, 0.0) && guard(90.0, 0.0) < guard(90.0, 50.0));
}

#[test]
fn a_nest_in_safe_mode_spends_nothing_on_an_enemy_that_will_not_outlive_it() {
    let mut stage = Stage::fortress(3);
    stage.controller().safe_until = stage.world.time + 10_000;
    stage.add_foe(lancer(3), &[], xy(20, 5));
    let commands = stage.commands(30);
    assert_eq!(shots(&commands), 0);
    assert!(!commands.iter().any(|it| matches!(it, Command::PlaceSite { kind: Rampart, .. })));
    assert!(stage.laid(Caste::Soldier, 30).is_empty());
}

#[test]
fn safe_mode_waits_for_a_breach() {
    let mut stage = Stage::fortress(8);
    besiege(&mut stage, SAPPER);
    assert!(!spends_safe_mode(&mut stage));
    stage.raze(Rampart);
    let (home, beside) = (stage.home, stage.plan().hub);
    stage.home().strangers[0].pos = crate::world::at(home, beside);
    stage.home().strangers[1].pos = crate::world::at(home, beside.saturating_add((1, 0)));
    assert!(spends_safe_mode(&mut stage));
}

#[test]
fn a_small_dismantler_costs_a_safe_mode_only_if_it_brings_a_healer() {
    let spends = |heal| {
        let mut stage = Stage::fortress(4);
        stage.raze(Tower);
        stage.raze(Rampart);
        let hub = stage.plan().hub;
        stage.add_foe(Body::worker(10, 0, 10), &[], hub);
        stage.add_foe(Body { heal, moves: 25, ..Body::EMPTY }, &[boosts::HEAL[2]], hub.saturating_add((1, 0)));
        spends_safe_mode(&mut stage)
    };
    assert_eq!([0, 25].map(spends), [false, true]);
}

#[test]
fn no_safe_mode_is_spent_on_a_scout_a_miner_or_invaders_outside_the_walls() {
    for body in [Body::worker(0, 0, 1), Body::worker(6, 0, 3)] {
        let mut stage = Stage::fortress(2);
        stage.add_foe(body, &[], xy(25, 24));
        assert!(!spends_safe_mode(&mut stage));
    }
    let mut stage = Stage::fortress(4);
    stage.raze(Tower);
    besiege(&mut stage, BRUTE);
    stage.home().strangers.iter_mut().for_each(|foe| foe.owner = screeps::INVADER_USERNAME.into());
    assert!(!spends_safe_mode(&mut stage));
}

#[test]
fn a_worker_runs_from_an_archer_but_not_from_a_lancer_behind_a_wall() {
    let flees = |foe| {
        let mut stage = Stage::fortress(4);
        stage.raze(Tower);
        let (wall, outside) = stage.north_wall();
        let worker = stage.add_own(Caste::Builder, Body::worker(2, 2, 4), wall.saturating_add((0, 1)));
        stage.add_foe(foe, &[], outside);
        stage.tick();
        stage.colony.minds[worker].state == crate::ant::State::Sheltering
    };
    assert!(flees(archer(5)) && !flees(lancer(5)));
}

#[test]
fn invaders_outside_the_walls_are_an_attack_and_never_a_siege() {
    let danger = |owner: &str| {
        let mut stage = Stage::fortress(4);
        (0..4).for_each(|n| stage.add_foe(archer(25), &[], xy(20 + n, 2)).owner = owner.into());
        stage.commands(3);
        stage.colony.field.scent(stage.home).danger
    };
    assert_eq!([screeps::INVADER_USERNAME, "rival"].map(danger), [2, 3]);
}
