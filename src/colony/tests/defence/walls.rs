//! Ramparts, nukes and evacuation.

use screeps::StructureType::{Rampart, Spawn};

use super::*;
use crate::pheromone::{Held, Posture, Signal};
use crate::work::{Caste, Task};
use crate::world::staging::room_name;
use crate::world::{Command, Kind, Nuke, at};

fn heights(stage: &Stage) -> Vec<(screeps::RoomXY, u32)> {
    let jobs = stage.colony.nests[0].board.works.jobs.iter();
    let raised = jobs.filter(|job| job.target.kind == Kind::Structure(Rampart)).filter_map(|job| match job.task {
        Task::Repair(hits) => Some((job.target.pos.xy(), hits)),
        _ => None,
    });
    raised.collect()
}

#[test]
fn ramparts_wait_for_the_end_of_safe_mode_and_are_thin_until_then() {
    let begun = |peace| {
        let mut stage = Stage::fortress(4);
        stage.raze(Rampart);
        stage.controller().safe_until = stage.world.time + peace;
        stage.commands(3).iter().any(|it| matches!(it, Command::PlaceSite { kind: Rampart, .. }))
    };
    assert_eq!([5000, 1000, 0].map(begun), [false, true, true]);

    let mut stage = Stage::fortress(4);
    stage.controller().safe_until = stage.world.time + 1000;
    stage.each(Rampart).for_each(|rampart| rampart.hits = 2000);
    stage.commands(3);
    let heights = heights(&stage);
    assert!(!heights.is_empty() && heights.iter().all(|(_, hits)| *hits <= 5000));
}

#[test]
fn the_next_course_is_begun_though_the_last_has_decayed() {
    let mut stage = Stage::fortress(5);
    stage.each(Rampart).for_each(|rampart| rampart.hits = 19_400);
    stage.commands(60);
    assert_eq!(heights(&stage).into_iter().map(|it| it.1).min(), Some(40_000));
}

#[test]
fn the_siege_scent_alone_sends_a_builder_to_raise_the_ramparts() {
    let repairs = |siege| {
        let mut stage = Stage::fortress(4);
        stage.each(Rampart).for_each(|rampart| rampart.hits = 60_000);
        stage.hold(Signal::Siege, siege);
        stage.hold(Signal::Build, 50.0);
        let builder = stage.add_own(Caste::Builder, Body::worker(2, 2, 4), stage.north_wall().0);
        stage.world.creeps[builder].energy = 100;
        stage.commands(10);
        matches!(stage.tick().creeps[builder].labour, Some(crate::world::Labour::Repair(it)) if it.kind == Kind::Structure(Rampart))
    };
    assert!(!repairs(0.0) && repairs(50.0));
}

#[test]
fn a_nuke_gets_a_shield_over_the_spawn_and_the_ants_leave_in_time() {
    let mut stage = Stage::fortress(8);
    stage.each(screeps::StructureType::Storage).for_each(|storage| storage.energy = 500_000);
    stage.tick();
    let (spawn, lands_at) = (stage.plan().all(Spawn).next().unwrap().xy, stage.world.time + 40_000);
    stage.home().nukes = vec![Nuke { xy: spawn, lands_at }];
    let site = Command::PlaceSite { pos: at(stage.home, spawn), kind: Rampart };
    assert!(stage.commands(1).contains(&site));
    assert_eq!(stage.colony.field.scent(stage.home).posture, Posture::Siege);

    let rampart = stage.build(Rampart, spawn.x.u8(), spawn.y.u8());
    (rampart.hits, rampart.hits_max) = (5000, 300_000_000);
    stage.commands(2);
    assert!(heights(&stage).iter().any(|(xy, hits)| *xy == spawn && *hits > 10_000_000));

    stage.home().nukes[0].lands_at = stage.world.time + 60;
    assert!(!stage.commands(6).iter().any(|it| matches!(it, Command::Spawn { .. })));
    assert!(stage.colony.minds.iter().all(|mind| mind.state.to_string().contains("nuke")));
}

#[test]
fn a_nest_that_cannot_be_held_sends_its_goods_away_unless_safe_mode_can_save_it() {
    let sends = |safe_modes| {
        let mut stage = Stage::fortress(8);
        let haven = room_name("W4N2");
        stage.add_nest(haven, 6);
        stage.controller().safe_modes = safe_modes;
        stage.raze(Rampart);
        stage.each(screeps::StructureType::Terminal).for_each(|it| it.goods.0 = vec![(boosts::HEAL[0], 3000)]);
        let hub = stage.plan().hub;
        stage.add_foe(SAPPER, &TOP_BOOSTS, hub);
        stage.add_foe(MEDIC, &TOP_BOOSTS, hub.saturating_add((1, 0)));
        stage.add_foe(MEDIC, &TOP_BOOSTS, hub.saturating_add((0, 1)));
        let commands = stage.commands(25);
        let evacuating = stage.colony.field.scent(stage.home).posture == Posture::Evacuate;
        let whole = |it: &Command| matches!(it, Command::Send { to, load, .. } if *to == haven && load.amount == 3000);
        evacuating && commands.iter().any(whole)
    };
    assert!(sends(0) && !sends(1));
}

#[test]
fn no_porter_is_laid_among_enemies() {
    let porters = |enemies| {
        let mut stage = Stage::fortress(8);
        stage.add_nest(room_name("W4N2"), 6);
        stage.controller().safe_modes = 0;
        stage.raze(Rampart);
        stage.colony.field.pin(stage.home, Held::Posture(Posture::Evacuate), 1000, stage.world.time);
        for (body, dx) in [BRUTE, MEDIC].into_iter().cycle().zip(-3..).take(enemies) {
            stage.add_foe(body, &TOP_BOOSTS, stage.plan().hub.saturating_add((dx, 0)));
        }
        stage.commands(20);
        !stage.laid(Caste::Porter, 30).is_empty()
    };
    assert_eq!([porters(0), porters(6)], [true, false]);
}

#[test]
fn a_pin_that_blocks_an_evacuation_is_told_when_it_is_made_and_when_it_does() {
    let (mut stage, mut console) = (Stage::fortress(8), crate::console::Console::default());
    stage.controller().safe_modes = 0;
    stage.raze(Rampart);
    stage.tick();
    let mut pin =
        |stage: &mut Stage| console.run(&mut stage.colony, &stage.world, "pin", r#"["W2N2", "eco", true, 30]"#);
    assert!(pin(&mut stage).contains("the nest is not evacuated, even if it cannot be held"));
    let hub = stage.plan().hub;
    for (body, offset) in [(SAPPER, (0, 0)), (MEDIC, (1, 0)), (MEDIC, (0, 1))] {
        stage.add_foe(body, &TOP_BOOSTS, hub.saturating_add(offset));
    }
    stage.commands(25);
    stage.says("W2N2", "it cannot be held, but your pin of eco blocks its evacuation until tick 1032");
    stage.commands(25);
    stage.says("W2N2", "The nest is being evacuated");
    assert!(pin(&mut stage).contains("This stops the evacuation that is under way"));
}
