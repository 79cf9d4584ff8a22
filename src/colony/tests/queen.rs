//! What the queen lays, and when.

use screeps::StructureType;

use super::stage::{HOME, SOURCES, Stage};
use crate::nest::QueenState;
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::Caste;
use crate::world::staging::pos;

fn drain(stage: &mut Stage, left: u32) {
    for unfilled in &mut stage.home().structures {
        unfilled.energy = if unfilled.kind == StructureType::Spawn { left } else { 0 };
    }
}

#[test]
fn a_nest_with_no_ants_starts_with_a_miner_that_it_can_afford() {
    let mut stage = Stage::nest(4);
    drain(&mut stage, 300);
    let (birth, body) = stage.egg().unwrap();
    assert_eq!((birth.caste, body), (Caste::Miner, Body::worker(2, 0, 1)));
}

#[test]
fn with_energy_in_store_a_hauler_comes_first() {
    let mut stage = Stage::nest(4);
    drain(&mut stage, 300);
    stage.build(StructureType::Storage, 40, 40).energy = 50_000;
    assert_eq!(stage.caste_laid(), Some(Caste::Hauler));
}

#[test]
fn a_starved_queen_waits_only_for_what_the_spawn_itself_will_regain() {
    let mut stage = Stage::nest(4);
    drain(&mut stage, 0);
    stage.settled();
    std::assert_matches!(stage.colony.nests[0].queen.state, QueenState::Starved(egg) if egg.body.cost() <= 300);
}

#[test]
fn a_hungry_queen_whom_nobody_feeds_settles_for_a_smaller_ant() {
    let mut stage = Stage::nest(4).staffed(30);
    stage.pile(25, 36, 1500);
    drain(&mut stage, 300);
    assert_eq!(stage.egg(), None);
    let mut commands = (0..50).flat_map(|_| stage.tick().commands);
    assert!(commands.any(|command| matches!(command, crate::world::Command::Spawn { body, .. } if body.cost() <= 300)));
}

#[test]
fn a_miner_is_relieved_before_it_dies() {
    let mut stage = Stage::nest(2).staffed(30);
    [Signal::Upgrade, Signal::Build].into_iter().for_each(|signal| stage.hold(signal, 0.0));
    assert_eq!(stage.egg(), None);
    stage.world.creeps[0].dies_at = stage.world.time + 100;
    let post = stage.egg().and_then(|(birth, _)| birth.post);
    assert!(SOURCES.iter().any(|&(x, y)| post == Some(pos(HOME, x, y))));
}

#[test]
fn a_controller_about_to_downgrade_is_rescued_whatever_the_field_says() {
    let mut stage = Stage::nest(2).staffed(30);
    stage.hold(Signal::Upgrade, 0.0);
    stage.home().controller.as_mut().unwrap().downgrades_at = stage.world.time + 1000;
    assert_eq!(stage.caste_laid(), Some(Caste::Upgrader));
}

#[test]
fn with_little_cpu_a_nest_works_fewer_remotes() {
    let mines = |limit| {
        let mut stage = Stage::nest(3);
        stage.world.cpu = crate::world::Cpu { limit, bucket: 3000.0 };
        for room in ["W1N2", "W3N2", "W2N1", "W2N3"] {
            stage.see(room);
        }
        stage.settled();
        stage.colony.nests[0].board.mines.len()
    };
    let [starved, tight, ample] = [1.0, 4.0, 100.0].map(mines);
    assert!(starved == 2 && starved < tight && tight < ample, "{starved}, {tight}, {ample}");
}

#[test]
fn the_queen_lays_a_smaller_hauler_rather_than_wait_unless_cpu_is_short() {
    let egg = |limit| {
        let mut stage = Stage::nest(4).staffed(1);
        stage.world.cpu = crate::world::Cpu { limit, bucket: 3000.0 };
        stage.build(StructureType::Storage, 40, 40).energy = 50_000;
        stage.settled();
        stage.colony.nests[0].board.mines.iter_mut().for_each(|mine| mine.out = 200);
        let extensions = stage.home().structures.iter_mut().filter(|it| it.kind == StructureType::Extension);
        extensions.skip(4).for_each(|extension| extension.energy = 0);
        stage.egg().map(|(birth, body)| (birth.caste, body.cost()))
    };
    assert_eq!([egg(100.0), egg(5.0)], [Some((Caste::Hauler, 500)), None]);
}

#[test]
fn of_miners_who_fall_due_together_the_oldest_is_relieved_early() {
    let first_relieved_at = |others_life| {
        let mut stage = Stage::nest(2).staffed(30);
        [Signal::Upgrade, Signal::Build].into_iter().for_each(|signal| stage.hold(signal, 0.0));
        stage.settled();
        let now = stage.world.time;
        (stage.world.creeps[0].dies_at, stage.world.creeps[1].dies_at) = (now + 300, now + others_life);
        (0..300).find(|_| stage.commands(1).iter().any(|it| matches!(it, crate::world::Command::Spawn { .. }))).unwrap()
    };
    assert!(first_relieved_at(400) + 5 <= first_relieved_at(1000));
}

#[test]
fn a_lapsed_reservation_comes_before_upgraders_once_there_are_haulers_for_its_yield() {
    let first = |haulers| {
        let mut stage = Stage::nest(4);
        stage.see("W3N2");
        stage.settled();
        let mut stage = stage.staffed(0);
        for n in 0..haulers {
            stage.ant(Caste::Hauler, Body::worker(0, 10, 10), pos(HOME, 5 + n, 44), None);
        }
        stage.world.creeps.remove(2);
        stage.hold(Signal::Harvest, 5.0);
        stage.caste_laid()
    };
    assert_eq!([first(2), first(10)], [Some(Caste::Hauler), Some(Caste::Reserver)]);
}

#[test]
fn with_a_heap_at_the_feeder_an_upgrader_comes_before_a_hauler() {
    let first = |heap| {
        let mut stage = Stage::nest(4).staffed(1);
        stage.ant(Caste::Upgrader, Body::worker(2, 1, 1), pos(HOME, 25, 36), None);
        let feeder = stage.colony.nests[0].board.places.feeder;
        stage.pile(feeder.x().u8(), feeder.y().u8(), heap);
        stage.hold(Signal::Build, 0.0);
        stage.hold(Signal::Upgrade, 50.0);
        stage.caste_laid()
    };
    assert_eq!([first(100), first(5000)], [Some(Caste::Hauler), Some(Caste::Upgrader)]);
}
