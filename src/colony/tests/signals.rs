//! The field decides: changing one signal alone changes the orders.

use screeps::StructureType;

use super::stage::{HOME, Stage};
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::Caste;
use crate::world::Labour;
use crate::world::staging::pos;

/// What `ask` answers with `signal` at 0 and at 100. The other economic signals are held at the levels given.
fn low_and_high<T>(
    stage: impl Fn() -> Stage,
    signal: Signal,
    others: &[(Signal, f32)],
    ask: impl Fn(&mut Stage) -> T,
) -> [T; 2] {
    [0.0, 100.0].map(|level| {
        let mut stage = stage();
        others.iter().chain(&[(signal, level)]).for_each(|(signal, level)| stage.hold(*signal, *level));
        ask(&mut stage)
    })
}

const NO_CONSUMERS: [(Signal, f32); 2] = [(Signal::Upgrade, 0.0), (Signal::Build, 0.0)];

#[test]
fn harvest_opens_the_next_remote() {
    let stage = || {
        let mut stage = Stage::nest(2).staffed(30);
        stage.see("W3N2");
        stage
    };
    assert_eq!(low_and_high(stage, Signal::Harvest, &NO_CONSUMERS, Stage::caste_laid), [None, Some(Caste::Miner)]);
}

#[test]
fn logistics_enlarges_the_hauler_pool() {
    let just_enough = || {
        let mut probe = Stage::nest(2).staffed(1);
        probe.settled();
        Stage::nest(2).staffed(probe.colony.nests[0].economy.carry_needed as u32)
    };
    assert_eq!(
        low_and_high(just_enough, Signal::Logistics, &NO_CONSUMERS, Stage::caste_laid),
        [None, Some(Caste::Hauler)]
    );
}

#[test]
fn upgrade_lays_upgraders() {
    let laid = low_and_high(|| Stage::nest(2).staffed(30), Signal::Upgrade, &[(Signal::Build, 0.0)], Stage::caste_laid);
    assert_eq!(laid, [None, Some(Caste::Upgrader)]);
}

#[test]
fn build_takes_a_worker_from_the_controller_to_a_site() {
    let stage = || {
        let mut stage = Stage::nest(2).staffed(30);
        stage.site(StructureType::Road, 28, 34);
        stage.ant(Caste::Builder, Body::worker(2, 2, 2), pos(HOME, 27, 36), None).energy = 100;
        stage
    };
    let doing = |stage: &mut Stage| stage.settled().creeps.last().map(|orders| (orders.upgrade, orders.labour));
    let building = Some(Labour::Build(pos(HOME, 28, 34)));
    assert_eq!(
        low_and_high(stage, Signal::Build, &[(Signal::Upgrade, 40.0)], doing),
        [Some((true, None)), Some((false, building))]
    );
}

#[test]
fn expand_widens_the_scouts_range() {
    let stage = || {
        let mut stage = Stage::nest(2).staffed(30);
        stage.world.gcl = 2;
        stage
    };
    let range = |stage: &mut Stage| {
        stage.settled();
        stage.colony.nests[0].board.range.len()
    };
    let [near, far] = low_and_high(stage, Signal::Expand, &[], range);
    assert!(near == 13 && far > 3 * near, "{near} rooms, then {far}");
}

#[test]
fn defense_closes_a_remote() {
    let mut stage = Stage::nest(2).staffed(30);
    let remote = stage.see("W3N2").name;
    let open = |stage: &mut Stage| {
        stage.settled();
        stage.colony.nests[0].board.remote_rooms().map(|mine| mine.open).collect::<Vec<_>>()
    };
    assert_eq!(open(&mut stage), [true]);
    stage.colony.field.deposit(remote, Signal::Defense, 100.0, stage.world.time);
    assert_eq!(open(&mut stage), [false]);
}

#[test]
fn a_hoard_takes_spawn_time_from_remotes_as_far_as_upgrade_allows() {
    let mines = |stock, upgrade| {
        let mut stage = Stage::nest(4).staffed(30);
        let plan = stage.colony.nests[0].plan().unwrap();
        let (x, y) = plan.all(StructureType::Storage).map(|it| (it.xy.x.u8(), it.xy.y.u8())).next().unwrap();
        stage.build(StructureType::Storage, x, y).energy = stock;
        for room in ["W3N2", "W1N2", "W2N1", "W2N3", "W1N1", "W3N3"] {
            stage.see(room);
        }
        stage.hold(Signal::Upgrade, upgrade);
        stage.settled();
        stage.settled();
        stage.colony.nests[0].board.mines.len()
    };
    let usual = mines(40_000, 90.0);
    assert!(mines(200_000, 90.0) < usual, "{usual}");
    assert_eq!(mines(200_000, 15.0), usual);
}
