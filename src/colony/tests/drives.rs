//! A few points of scent across an ant's own threshold change what it does.

use screeps::StructureType;

use super::stage::{HOME, Stage};
use crate::ant::{State, Urge, soldier};
use crate::pheromone::{Held, Posture, Signal};
use crate::rules::Body;
use crate::work::{Caste, Drive, Sink};
use crate::world::staging::{pos, room_name};

const REMOTE: &str = "W3N2";

fn calm() -> Stage {
    let mut stage = Stage::nest(2).staffed(1);
    stage.see(REMOTE);
    [Signal::Build, Signal::Upgrade, Signal::Logistics, Signal::Defense].into_iter().for_each(|it| stage.hold(it, 0.0));
    stage.colony.field.pin(stage.home, Held::Posture(Posture::Eco), 10_000, stage.world.time);
    stage
}

fn urge(stage: &Stage, ant: usize, drive: Drive) -> Urge {
    stage.colony.minds[ant].choice.unwrap().urges.into_iter().flatten().find(|it| it.drive == drive).unwrap()
}

/// The last ant's states with the drive's signal in `room` two points under its threshold, and two over.
fn across(mut stage: Stage, room: &str, drive: Drive) -> [State; 2] {
    stage.settled();
    let ant = stage.world.creeps.len() - 1;
    let threshold = urge(&stage, ant, drive).threshold;
    [-2.0, 2.0].map(|step| {
        stage.colony.field.pin(
            room_name(room),
            Held::Signal(drive.signal().into(), threshold + step),
            1000,
            stage.world.time,
        );
        stage.commands(12);
        let mind = &stage.colony.minds[ant];
        assert_eq!(mind.choice.unwrap().taken == Some(drive), step > 0.0, "{}", mind.choice.unwrap());
        mind.state
    })
}

fn with_worker(caste: Caste, x: u8, y: u8) -> Stage {
    let mut stage = calm();
    stage.site(StructureType::Road, 28, 34);
    stage.ant(caste, Body::worker(2, 2, 2), pos(HOME, x, y), None).energy = 100;
    stage
}

#[test]
fn build_takes_a_builder_to_a_site() {
    std::assert_matches!(
        across(with_worker(Caste::Builder, 27, 36), HOME, Drive::Build),
        [State::Upgrading(_), State::Working(_)]
    );
}

#[test]
fn upgrade_takes_a_builder_from_a_site_once_it_weighs_more() {
    let mut stage = with_worker(Caste::Builder, 27, 36);
    stage.hold(Signal::Build, 15.0);
    stage.settled();
    let ant = stage.world.creeps.len() - 1;
    let even = urge(&stage, ant, Drive::Build).weight() * urge(&stage, ant, Drive::Upgrade).threshold;
    let states = [-2.0, 2.0].map(|step| {
        stage.hold(Signal::Upgrade, even + step);
        stage.commands(6);
        stage.colony.minds[ant].state
    });
    std::assert_matches!(states, [State::Working(_), State::Upgrading(_)]);
}

#[test]
fn logistics_takes_a_worker_to_an_empty_spawn() {
    let mut stage = with_worker(Caste::Builder, 25, 29);
    stage.each(StructureType::Spawn).for_each(|spawn| spawn.energy = 0);
    std::assert_matches!(
        across(stage, HOME, Drive::Fill),
        [State::Upgrading(_), State::Nursing(_) | State::Delivering(Sink::Spawns)]
    );
}

#[test]
fn logistics_sends_a_hauler_to_the_fuller_mine() {
    let bound_for = |step| {
        let mut stage = calm();
        stage.ant(Caste::Hauler, Body::worker(0, 2, 2), pos(HOME, 12, 16), None);
        stage.settled();
        let ant = stage.world.creeps.len() - 1;
        stage.colony.minds[ant].choice.as_mut().unwrap().taken = None;
        stage.hold(Signal::Logistics, urge(&stage, ant, Drive::Haul).threshold + step);
        stage.pile(15, 16, 200);
        stage.pile(35, 16, 310);
        stage.world.creeps.iter_mut().take(ant).filter(|it| it.body.work == 0).for_each(|it| it.spawning = true);
        stage.colony.minds.iter_mut().for_each(|mind| mind.state = State::Resting);
        stage.tick();
        stage.colony.minds[ant].state
    };
    assert_eq!([-2.0, 2.0].map(bound_for), [pos(HOME, 15, 15), pos(HOME, 35, 15)].map(State::Collecting));
}

#[test]
fn defense_in_the_room_ahead_keeps_a_miner_from_it() {
    let mut stage = calm();
    stage.ant(Caste::Miner, Body::worker(5, 0, 3), pos(HOME, 5, 25), Some(pos(REMOTE, 15, 15)));
    std::assert_matches!(
        across(stage, REMOTE, Drive::Withdraw),
        [State::Mining, State::Busy("drawing back from a raid")]
    );
}

#[test]
fn a_raid_next_door_reaches_a_remotes_ants_only_by_diffusion() {
    let state = |falloff| {
        let mut stage = calm();
        let settings = crate::pheromone::SwarmSettings { falloff, ..stage.colony.settings.swarm.clone() };
        stage.colony.field.set_settings(&settings, stage.world.time).unwrap();
        stage.ant(Caste::Miner, Body::worker(5, 0, 3), pos(REMOTE, 15, 16), Some(pos(REMOTE, 15, 15)));
        stage.colony.field.pin(room_name("W4N2"), Held::Signal(Signal::Defense.into(), 80.0), 1000, stage.world.time);
        stage.settled();
        stage.colony.minds.last().unwrap().state
    };
    assert_eq!([state(0.0), state(0.5)], [State::Mining, State::Busy("drawing back from a raid")]);
}

#[test]
fn an_idle_soldier_climbs_defense() {
    let mut stage = calm();
    stage.colony.field.pin(room_name(REMOTE), Held::Signal(Signal::Defense.into(), 30.0), 1000, stage.world.time);
    stage.ant(Caste::Soldier, soldier::lancer(2), pos(HOME, 20, 25), None);
    assert_eq!(across(stage, HOME, Drive::Patrol), [State::Guarding, State::Busy("climbing toward an alarm")]);
}

#[test]
fn a_rising_signal_recruits_a_few_ants_and_then_more() {
    let mut stage = calm();
    for n in 0..20 {
        stage.ant(
            Caste::Reserver,
            crate::ant::reserver::body(650, 1).unwrap(),
            pos(HOME, 5 + n, 5),
            Some(pos(REMOTE, 25, 38)),
        );
    }
    let recruits = [22.0, 25.0, 27.0, 30.0].map(|level| {
        stage.colony.field.pin(room_name(REMOTE), Held::Signal(Signal::Defense.into(), level), 1000, stage.world.time);
        stage.commands(6);
        stage.colony.minds.iter().filter(|mind| mind.state == State::Busy("drawing back from a raid")).count()
    });
    assert!(recruits[0] == 0 && recruits.is_sorted_by(|a, b| a < b) && recruits[3] == 20, "{recruits:?}");
}

#[test]
fn a_posture_shifts_a_threshold() {
    let [eco, siege] = [Posture::Eco, Posture::Siege].map(|posture| {
        let mut stage = with_worker(Caste::Upgrader, 27, 36);
        stage.colony.field.pin(stage.home, Held::Posture(posture), 1000, stage.world.time);
        stage.tick();
        urge(&stage, stage.world.creeps.len() - 1, Drive::Upgrade).threshold
    });
    assert_eq!(siege, 4.0 * eco);
}
