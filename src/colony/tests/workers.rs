//! How ants share the job board.

use screeps::{Position, ResourceType, StructureType};

use super::stage::{HOME, Stage};
use crate::ant::State;
use crate::colony::Bearings;
use crate::rules::Body;
use crate::work::{Caste, Sink};
use crate::world::staging::{pos, xy};
use crate::world::{Command, Kind, Spill, Target};

fn states(stage: &Stage) -> Vec<State> {
    stage.colony.minds.iter().map(|mind| mind.state).collect()
}

#[test]
fn two_haulers_never_go_for_one_load() {
    let mut stage = Stage::nest(1);
    stage.pile(15, 16, 150);
    for x in [20, 21] {
        stage.ant(Caste::Hauler, Body::worker(0, 3, 3), pos(HOME, x, 20), None);
    }
    stage.settled();
    assert_eq!(states(&stage), [State::Collecting(pos(HOME, 15, 15)), State::Resting]);
}

#[test]
fn the_nearest_laden_hauler_serves_the_queen_and_the_next_feeds_the_upgraders() {
    let mut stage = Stage::nest(1);
    stage.home().structures[0].energy = 200;
    stage.home().structures[0].ready_at = stage.world.time + 200;
    for x in [35, 28] {
        stage.ant(Caste::Hauler, Body::worker(0, 3, 3), pos(HOME, x, 25), None).energy = 150;
    }
    stage.settled();
    std::assert_matches!(states(&stage)[..], [State::Delivering(Sink::Feeder), State::Nursing(_)]);
}

#[test]
fn a_hauler_sets_off_in_the_tick_that_it_loads() {
    let mut stage = Stage::nest(1);
    stage.pile(15, 16, 500);
    stage.ant(Caste::Hauler, Body::worker(0, 3, 3), pos(HOME, 16, 17), None);
    let both = (0..2).any(|_| stage.tick().creeps.iter().any(|orders| orders.take.is_some() && orders.step.is_some()));
    assert!(both);
}

#[test]
fn an_idle_ant_steps_off_a_site() {
    let mut stage = Stage::nest(3);
    let parking = stage.colony.nests[0].board.places.parking;
    stage.ant(Caste::Hauler, Body::worker(0, 1, 1), parking, None);
    assert_eq!(stage.settled().creeps[0].step, None);
    stage.site(StructureType::Tower, parking.x().u8(), parking.y().u8());
    assert!(stage.tick().creeps[0].step.is_some());
}

#[test]
fn a_creep_that_another_bot_named_is_put_to_work_by_its_body() {
    let mut stage = Stage::nest(1);
    stage.ant(Caste::Scout, Body::worker(3, 0, 1), pos(HOME, 16, 16), None).name = "Harvester-7".into();
    stage.settled();
    assert_eq!(states(&stage), [State::Mining]);
}

#[test]
fn a_road_is_laid_only_where_traffic_repays_it() {
    let paved_at = |level| {
        let mut stage = Stage::nest(level);
        let (busy, quiet) = (pos(HOME, 5, 25), pos(HOME, 5, 30));
        stage.colony.trails.traces.lay(busy, 2000);
        stage.colony.trails.traces.lay(quiet, 50);
        let commands: Vec<_> = (0..160).flat_map(|_| stage.tick().commands).collect();
        [busy, quiet].map(|pos| commands.contains(&Command::PlaceSite { pos, kind: StructureType::Road }))
    };
    assert_eq!(paved_at(6), [true, false]);
    assert_eq!(paved_at(3), [false, false], "a young nest's haulers gain nothing by a road on plain ground");
}

#[test]
fn a_nest_builds_its_first_extensions_at_once_whatever_its_level() {
    let mut stage = Stage::nest(5);
    stage.home().structures.retain(|structure| structure.kind == StructureType::Spawn);
    let mut commands = (0..60).flat_map(|_| stage.tick().commands);
    assert!(commands.any(|command| matches!(command, Command::PlaceSite { kind: StructureType::Extension, .. })));
}

#[test]
fn a_brood_worker_keeps_its_errand_as_it_walks_away_from_the_spawn() {
    let mut stage = Stage::nest(1);
    stage.build(StructureType::Extension, 40, 25);
    stage.home().structures.iter_mut().for_each(|unfilled| unfilled.ready_at = 5000);
    for y in [26, 27] {
        stage.ant(Caste::Brood, Body::worker(0, 4, 4), pos(HOME, 25, y), None).energy = 200;
    }
    stage.settled();
    stage.world.creeps[0].pos = pos(HOME, 33, 25);
    stage.tick();
    std::assert_matches!(states(&stage)[..], [State::Nursing(_), State::Resting]);
}

#[test]
fn a_miner_drops_nothing_beside_a_container() {
    let digs = |offset: (i32, i32), held| {
        let mut stage = Stage::nest(1);
        stage.settled();
        let mine = stage.colony.nests[0].board.mines[0].clone();
        let container = stage.build(StructureType::Container, mine.seat.x().u8(), mine.seat.y().u8());
        (container.capacity, container.energy) = (2000, held);
        let place = if offset == (0, 0) { mine.seat } else { mine.source + offset };
        assert!(offset == (0, 0) || place != mine.seat);
        stage.ant(Caste::Miner, Body::worker(5, 0, 1), place, Some(mine.source));
        stage.settled().creeps[0].labour.is_some()
    };
    assert_eq!([digs((0, 0), 0), digs((0, 0), 1980), digs((-1, -1), 0)], [true, false, false]);
}

#[test]
fn a_hauler_abroad_picks_up_a_spill_on_its_way_only_if_that_repays_the_detour() {
    let bound_for = |amount| {
        let mut stage = Stage::nest(3);
        stage.see("W2N3");
        stage.settled();
        let source = pos("W2N3", 15, 15);
        stage.ant(Caste::Miner, Body::worker(5, 0, 1), source + (1, 1), Some(source));
        stage.ant(Caste::Hauler, Body::worker(0, 16, 16), pos("W2N3", 25, 45), None);
        stage.tick();
        let spill = Spill { holder: Kind::Pile, xy: xy(35, 30), resource: ResourceType::Energy, amount };
        stage.see("W2N3").spills.push(spill);
        stage.tick();
        states(&stage)[1]
    };
    assert_eq!([40, 600].map(bound_for), [pos("W2N3", 15, 15), pos("W2N3", 35, 30)].map(State::Collecting));
}

/// A nest out of safe mode, with a storage and one weak rampart beside its builder.
fn walled(hits: u32) -> Stage {
    let mut stage = Stage::nest(4).staffed(30);
    stage.home().controller.as_mut().unwrap().safe_until = 0;
    stage.build(StructureType::Storage, 28, 30).energy = 5000;
    let rampart = stage.build(StructureType::Rampart, 6, 10);
    (rampart.hits, rampart.hits_max) = (hits, 3_000_000);
    stage
}

#[test]
fn a_site_across_the_room_comes_before_raising_the_wall_at_hand_unless_that_is_low() {
    let chosen = |hits| {
        let mut stage = walled(hits);
        stage.site(StructureType::Road, 44, 44);
        stage.ant(Caste::Builder, Body::worker(4, 4, 4), pos(HOME, 7, 10), None).energy = 200;
        stage.settled();
        states(&stage).pop()
    };
    let road = Target { pos: pos(HOME, 44, 44), kind: Kind::Site };
    let wall = Target { pos: pos(HOME, 6, 10), kind: Kind::Structure(StructureType::Rampart) };
    assert_eq!([25_000, 5000].map(chosen), [road, wall].map(|job| Some(State::Working(job))));
}

#[test]
fn unfinished_roads_do_not_hold_up_the_ramparts() {
    let mut stage = walled(25_000);
    (5..25).for_each(|x| stage.site(StructureType::Road, x, 46));
    let mut commands = (0..60).flat_map(|_| stage.tick().commands);
    let is_wall = |pos: Position| pos.get_range_to(crate::world::staging::pos(HOME, 25, 25)) > 8;
    assert!(commands.any(|it| matches!(it, Command::PlaceSite { pos, kind: StructureType::Rampart } if is_wall(pos))));
}

#[test]
fn a_pioneer_whose_way_leads_through_the_next_room_does_not_change_its_mind_there() {
    let mut stage = Stage::nest(1);
    stage.see("W2N3");
    stage.ant(Caste::Pioneer, Body::worker(1, 1, 2), pos(HOME, 25, 2), Some(pos(HOME, 25, 38)));
    stage.settled();
    let foraging = states(&stage);
    stage.world.creeps[0].pos = pos("W2N3", 25, 48);
    assert!(stage.tick().creeps[0].step.is_some());
    assert_eq!(states(&stage), foraging);
}

#[test]
fn a_hauler_bound_elsewhere_fills_an_extension_that_it_passes() {
    let mut stage = Stage::nest(1);
    stage.build(StructureType::Extension, 10, 30);
    for (x, y) in [(11, 30), (26, 25)] {
        stage.ant(Caste::Hauler, Body::worker(0, 20, 20), pos(HOME, x, y), None).energy = 1000;
    }
    let orders = stage.settled();
    std::assert_matches!(states(&stage)[..], [State::Delivering(Sink::Feeder), State::Nursing(_)]);
    assert_eq!(orders.creeps[0].give.map(|(to, load)| (to.pos, load.amount)), Some((pos(HOME, 10, 30), 50)));
}

#[test]
fn with_little_cpu_a_miner_that_is_ahead_of_its_source_digs_only_if_that_is_free() {
    let digs = |limit, ticks_left| {
        let mut stage = Stage::nest(4).staffed(10);
        stage.world.cpu = crate::world::Cpu { limit, bucket: 3000.0 };
        stage.settled();
        let refills_at = stage.world.time + ticks_left;
        stage.home().sources.iter_mut().for_each(|source| (source.energy, source.refills_at) = (1000, refills_at));
        let orders = stage.tick().creeps[0];
        (orders.labour.is_some(), orders.spare_labour.is_some())
    };
    assert_eq!([digs(5.0, 200), digs(5.0, 100), digs(100.0, 200)], [(false, true), (true, false), (true, false)]);
}

#[test]
fn a_hauler_keeps_its_errand_through_a_reset() {
    let errand_after = |keeps_bearings: bool| {
        let mut stage = Stage::nest(1);
        stage.pile(35, 16, 500);
        stage.ant(Caste::Hauler, Body::worker(0, 3, 3), pos(HOME, 16, 20), None);
        stage.settled();
        let text = (0..5).find_map(|_| {
            stage.tick();
            stage.colony.save_bearings(&stage.world)
        });
        stage.pile(15, 16, 500);
        stage.colony.minds.clear();
        stage.colony.bearings = Bearings::from_text(&text.filter(|_| keeps_bearings).unwrap_or_default());
        stage.tick();
        states(&stage)[0]
    };
    assert_eq!([true, false].map(errand_after), [35, 15].map(|x| State::Collecting(pos(HOME, x, 15))));
}
