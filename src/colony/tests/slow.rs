//! `peril` and `payoff`: what lays them, and what they decide.

use screeps::StructureType;

use super::defence::fortress::stranger;
use super::stage::Stage;
use crate::ant::soldier::archer;
use crate::atlas::Toll;
use crate::pheromone::{Held, Signal, Slow};
use crate::rules::Body;
use crate::work::Caste;
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Holder, Structure};

const REMOTE: &str = "W3N2";

fn with_a_remote() -> Stage {
    let mut stage = Stage::nest(3).staffed(30);
    stage.see(REMOTE);
    stage.settled();
    stage
}

fn level(stage: &Stage, slow: Slow) -> f32 {
    stage.colony.field.scent(room_name(REMOTE))[slow]
}

fn is_worked(stage: &Stage) -> bool {
    stage.colony.nests[0].board.remote_rooms().any(|mine| mine.lasting)
}

fn wait(stage: &mut Stage, ticks: u32) {
    stage.world.time += ticks;
    stage.world.creeps.iter_mut().for_each(|creep| creep.dies_at += ticks);
    stage.settled();
}

/// An archer of that owner comes, kills a laden hauler, and goes.
fn raid(stage: &mut Stage, owner: &str) {
    let mut foe = stranger(archer(5), &[], pos(REMOTE, 20, 20), stage.world.time);
    foe.owner = owner.into();
    stage.ant(Caste::Hauler, Body::worker(0, 8, 8), pos(REMOTE, 21, 20), None).energy = 400;
    stage.see(REMOTE).strangers.push(foe);
    stage.commands(2);
    stage.world.creeps.pop();
    stage.see(REMOTE).strangers.clear();
    wait(stage, 300);
}

#[test]
fn a_room_that_a_player_keeps_raiding_is_dropped_watched_and_tried_again() {
    let mut stage = with_a_remote();
    raid(&mut stage, "rival");
    assert!(is_worked(&stage) && (8.0..11.0).contains(&level(&stage, Slow::Peril)));
    (0..3).for_each(|_| raid(&mut stage, "rival"));
    assert!(!is_worked(&stage));
    assert!(stage.colony.explain(&stage.world, room_name(REMOTE)).concat().contains("lays no miner for it"));
    assert!(
        stage.laid(Caste::Scout, 30).iter().any(|(birth, _)| birth.post.is_some_and(|it| it.room_name() == REMOTE))
    );
    wait(&mut stage, 6000);
    assert!(is_worked(&stage));
}

#[test]
fn a_room_whose_peril_has_faded_wins_its_place_back_from_one_that_is_no_better() {
    let is_back = |left| {
        let mut stage = Stage::nest(3);
        stage.world.cpu = crate::world::Cpu { limit: 3.0, bucket: 3000.0 };
        ["W3N2", "W1N2"].into_iter().for_each(|room| _ = stage.see(room));
        let chosen = |stage: &mut Stage| {
            stage.settled();
            let mut mines = stage.colony.nests[0].board.remote_rooms().filter(|mine| mine.lasting);
            mines.next().unwrap().source.room_name()
        };
        let first = chosen(&mut stage);
        let mut with_peril = |level| {
            stage.colony.field.pin(first, Held::Signal(Slow::Peril.into(), level), 1000, stage.world.time);
            let room = chosen(&mut stage);
            for mine in stage.colony.nests[0].board.mines.clone() {
                stage.ant(Caste::Miner, Body::worker(5, 0, 1), mine.seat, Some(mine.source));
            }
            room
        };
        assert_ne!(with_peril(40.0), first);
        with_peril(left) == first
    };
    assert_eq!([is_back(8.0), is_back(4.0)], [true, false]);
}

#[test]
fn a_remote_opens_at_once_after_a_raid_only_if_soldiers_have_beaten_it() {
    let is_open = |soldiers| {
        let mut stage = with_a_remote();
        let foe = stranger(archer(5), &[], pos(REMOTE, 20, 20), stage.world.time);
        stage.see(REMOTE).strangers.push(foe);
        stage.colony.field.pin(room_name(REMOTE), Held::Signal(Signal::Defense.into(), 63.0), 1000, stage.world.time);
        stage.commands(5);
        for _ in 0..soldiers {
            stage.ant(Caste::Soldier, archer(6), pos(REMOTE, 22, 20), None);
        }
        stage.see(REMOTE).strangers.clear();
        stage.commands(5);
        let is_open = |stage: &Stage| stage.colony.nests[0].board.remote_rooms().any(|mine| mine.open);
        let at_once = is_open(&stage);
        wait(&mut stage, 400);
        [at_once, is_open(&stage)]
    };
    assert_eq!([is_open(1), is_open(0)], [[true, false], [false, false]]);
}

#[test]
fn invaders_have_no_habits_to_be_learnt() {
    let mut stage = with_a_remote();
    (0..4).for_each(|_| raid(&mut stage, screeps::INVADER_USERNAME));
    assert!(is_worked(&stage) && level(&stage, Slow::Peril) > 5.0);
}

#[test]
fn a_room_that_delivers_nothing_is_dropped_whatever_the_cause_and_tried_again() {
    let mut stage = with_a_remote();
    for source in [pos(REMOTE, 15, 15), pos(REMOTE, 35, 15)] {
        stage.ant(Caste::Miner, Body::worker(5, 0, 5), pos(REMOTE, 3, 3), Some(source)).dies_at -= 200;
    }
    stage.commands(1100);
    assert!(!is_worked(&stage), "payoff {}", level(&stage, Slow::Payoff));
    stage.world.creeps.retain(|creep| creep.pos.room_name() != REMOTE);
    wait(&mut stage, 4000);
    assert!(is_worked(&stage));
}

#[test]
fn a_room_that_no_miner_has_been_laid_for_is_not_blamed() {
    let mut stage = with_a_remote();
    stage.commands(300);
    assert_eq!(level(&stage, Slow::Payoff), 0.0);
}

#[test]
fn towers_bar_a_room_until_their_peril_fades_and_scouts_then_look_again() {
    let mut stage = with_a_remote();
    let room = stage.see(REMOTE);
    room.structures.push(Structure { ours: Some(false), ..Structure::new(StructureType::Tower, xy(20, 20)) });
    room.controller.iter_mut().for_each(|it| (it.owner, it.level) = (Holder::Other("rival".into()), 3));
    stage.settled();
    stage.world.rooms.remove(&room_name(REMOTE));
    let mut after = |ticks| {
        wait(&mut stage, ticks);
        let wanted = stage.colony.nests[0].board.range.iter().any(|it| it.0 == REMOTE);
        (stage.colony.trails.surfaces.toll(room_name(REMOTE)).unwrap(), wanted)
    };
    assert_eq!([after(8000), after(3000)], [(Toll::Barred, false), (Toll::Wary, true)]);
}
