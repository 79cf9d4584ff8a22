//! Which haulers the queen renews, and when she lays instead.

use super::stage::{HOME, Stage};
use crate::rules::Body;
use crate::work::Caste;
use crate::world::Command;
use crate::world::staging::pos;

/// A nest with a hauler beside the spawn that has 300 ticks to live.
fn staged() -> Stage {
    let mut stage = Stage::nest(2).staffed(4);
    stage.ant(Caste::Hauler, Body::worker(0, 4, 4), pos(HOME, 40, 44), None);
    stage.ant(Caste::Upgrader, Body::worker(15, 1, 1), pos(HOME, 25, 36), None);
    stage.settled();
    let dies_at = stage.world.time + 300;
    stage.world.creeps.iter_mut().find(|it| it.pos == pos(HOME, 40, 44)).unwrap().pos = pos(HOME, 26, 25);
    hauler(&mut stage).dies_at = dies_at;
    stage
}

fn is_renewed(change: fn(&mut Stage)) -> bool {
    let mut stage = staged();
    change(&mut stage);
    stage.commands(20).iter().any(|it| matches!(it, Command::Renew { cost: 20, .. }))
}

fn hauler(stage: &mut Stage) -> &mut crate::world::Creep {
    stage.world.creeps.iter_mut().find(|it| it.pos == pos(HOME, 26, 25)).unwrap()
}

#[test]
fn an_old_hauler_is_renewed_only_where_that_repays() {
    assert!(is_renewed(|_| ()));
    let hindrances: [fn(&mut Stage); 5] = [
        |stage| hauler(stage).dies_at += 1000,
        |stage| hauler(stage).limbs[0].boost = Some(screeps::ResourceType::KeaniumHydride),
        |stage| stage.world.cpu.limit = 5.0,
        |stage| stage.build(screeps::StructureType::Spawn, 30, 30).energy = 300,
        // A miner's relief comes first.
        |stage| stage.world.creeps[0].dies_at = stage.world.time + 50,
    ];
    for (at, hindrance) in hindrances.into_iter().enumerate() {
        assert!(!is_renewed(hindrance), "{at}");
    }
}

#[test]
fn a_renewal_gives_600_ticks_of_one_part() {
    assert_eq!(Body::worker(0, 10, 10).renewal(), (30, 20));
    assert_eq!(Body::worker(5, 1, 1).renewal(), (85, 35));
}

#[test]
fn a_hauler_feeds_a_hungry_queen_and_does_not_wait_on_her() {
    let mut stage = staged();
    stage.home().structures.iter_mut().for_each(|it| it.energy = 0);
    hauler(&mut stage).energy = 200;
    assert!((0..3).any(|_| stage.tick().creeps.iter().any(|it| it.give.is_some())));
}
