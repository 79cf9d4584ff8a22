//! An ant or a mission that gets nowhere gives up, lays `payoff`, and is reported with the cause.

use screeps::{RoomXY, StructureType};

use super::defence::fortress::stranger;
use super::stage::{HOME, Stage};
use crate::ant::{State, claimer, pioneer, scout};
use crate::console::Watchdog;
use crate::geometry::within;
use crate::pheromone::{Held, Signal, Slow};
use crate::rules::Body;
use crate::work::Caste;
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Structure, at};

const REMOTE: &str = "W3N2";

fn ring(centre: RoomXY, radius: u8) -> impl Iterator<Item = RoomXY> {
    within(centre, radius).filter(move |tile| tile.get_range_to(centre) == radius)
}

fn set_walls(stage: &mut Stage, room: &str, walls: impl Iterator<Item = RoomXY>) {
    let now = stage.world.time;
    let room = stage.see(room);
    room.structures.retain(|it| it.kind != StructureType::Wall);
    room.structures.extend(walls.map(|tile| Structure::new(StructureType::Wall, tile)));
    room.structures.sort_by_key(Structure::key);
    room.changed_at = now + 1;
}

fn stalls(stage: &Stage, room: &str) -> String {
    let mut watchdog = Watchdog::default();
    watchdog.make_round(&stage.colony, &stage.world);
    watchdog.stalls(room_name(room)).collect()
}

#[test]
fn a_post_that_is_shut_off_is_given_up_with_the_true_cause_until_a_way_opens() {
    for (by_strangers, cause) in [(false, "walls or buildings shut it off"), (true, "other players' creeps block")] {
        let (mut stage, post) = (Stage::nest(2).staffed(1), pos(REMOTE, 25, 38));
        // So many strangers would raise an alarm, and the ant would draw back before it had tried.
        stage.colony.field.pin(post.room_name(), Held::Signal(Signal::Defense.into(), 0.0), 10_000, stage.world.time);
        let creeps = ring(post.xy(), 2).map(|tile| stranger(scout::BODY, &[], at(post.room_name(), tile), 1000));
        stage.see(REMOTE).strangers.extend(creeps.filter(|_| by_strangers));
        set_walls(&mut stage, REMOTE, ring(post.xy(), 2).filter(|_| !by_strangers));
        let name = stage.ant(Caste::Claimer, claimer::body(650).unwrap(), pos(HOME, 5, 25), Some(post)).name.clone();
        stage.settled();
        stage.says(&name, "cannot reach W3N2 25,38");
        assert_eq!(stalls(&stage, HOME), "");

        stage.settled();
        stage.says(&name, cause);
        stage.says(REMOTE, cause);
        assert!(stalls(&stage, HOME).contains(&format!("no princess can reach W3N2 25,38, because {cause}")));
        assert!((28.0..31.0).contains(&stage.colony.field.scent(post.room_name())[Slow::Payoff]));
        assert!(stage.colony.nests[0].board.barred_post(Caste::Claimer, post).is_some());

        stage.see(REMOTE).strangers.clear();
        set_walls(&mut stage, REMOTE, std::iter::empty());
        // The stage carries out no step, so the ant is seen on the tick on which it sets out.
        let mut sets_out = || {
            stage.tick().creeps.last().is_some_and(|orders| orders.step.is_some())
                && stage.colony.nests[0].board.dead_ends.is_empty()
        };
        assert!((0..100).any(|_| sets_out()));
        stage.commands(1);
        stage.says(&name, "flying to found a nest");
        stage.commands(50);
        assert_eq!(stalls(&stage, HOME), "");
    }
}

#[test]
fn a_builder_leaves_a_site_that_is_walled_in_for_another() {
    let mut stage = Stage::nest(2).staffed(1);
    stage.hold(Signal::Build, 60.0);
    stage.hold(Signal::Upgrade, 0.0);
    stage.site(StructureType::Road, 44, 44);
    stage.site(StructureType::Road, 28, 34);
    set_walls(&mut stage, HOME, ring(xy(44, 44), 4));
    stage.ant(Caste::Builder, Body::worker(2, 2, 2), pos(HOME, 39, 44), None).energy = 100;
    let sites = [0, 1].map(|_| {
        stage.settled();
        let State::Working(job) = stage.colony.minds.last().unwrap().state else { return None };
        Some(job.pos.xy())
    });
    assert_eq!(sites, [Some(xy(44, 44)), Some(xy(28, 34))]);
}

#[test]
fn an_ant_that_is_shut_in_or_lame_marks_no_place_and_is_replaced() {
    for (lame, cause) in [(false, "cut off from its nest"), (true, "no working MOVE part")] {
        let mut stage = Stage::nest(2).staffed(1);
        let hauler = stage.world.creeps.iter_mut().find(|it| it.name.starts_with("hauler")).unwrap();
        hauler.body.moves = u32::from(!lame);
        set_walls(&mut stage, HOME, ring(xy(5, 44), 1).filter(|_| !lame));
        stage.commands(110);
        assert!(stalls(&stage, HOME).contains(cause), "{}", stalls(&stage, HOME));
        assert!(stage.colony.nests[0].board.dead_ends.is_empty());
        assert_eq!(stage.caste_laid(), Some(Caste::Hauler));
    }
}

#[test]
fn a_mission_that_makes_no_progress_gets_no_more_ants_until_it_does() {
    let (mut stage, young) = (Stage::fortress(4), room_name("W4N2"));
    stage.add_nest(young, 1);
    let post = at(young, xy(40, 40));
    stage.ant(Caste::Pioneer, pioneer::body(500).unwrap(), pos("W4N2", 39, 39), Some(post));
    let asks = |stage: &mut Stage| {
        (0..10).any(|_| {
            stage.tick();
            stage.colony.nest(stage.home).unwrap().requests.iter().any(|it| it.caste == Caste::Pioneer)
        })
    };
    stage.commands(1400);
    assert!(asks(&mut stage));
    stage.commands(150);
    assert!(!asks(&mut stage) && stage.colony.field.scent(young)[Slow::Payoff] > 90.0);
    assert!(stalls(&stage, "W4N2").contains("the raise mission in W4N2 is given up: it made no progress"));
    stage.world.rooms.get_mut(&young).unwrap().controller.as_mut().unwrap().progress += 1;
    stage.commands(50);
    assert!(asks(&mut stage));
}
