//! A nest in ordinary trouble.

use screeps::ResourceType::{self, Energy, Hydrogen};
use screeps::StructureType::{Container, Extension, InvaderCore, KeeperLair, Road, Spawn, Storage, Terminal, Tower};

use super::defence::fortress::stranger;
use super::stage::{HOME, Stage};
use crate::ant::soldier::lancer;
use crate::ant::{State, slayer};
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::{Caste, Sink};
use crate::world::staging::{pos, xy};
use crate::world::{Command, Cpu, Goods, Kind, Labour, Orders, Site, Structure, at};

const NEXT_DOOR: &str = "W3N2";
const SCOUT: Body = Body::worker(0, 0, 1);

/// The spawn is a site, and the storage holds so much. Returns what an upgrader and the miner then do.
fn without_a_spawn(stored: u32) -> [State; 2] {
    let mut stage = Stage::fortress(6);
    stage.raze(Spawn);
    stage.site(Spawn, 25, 25);
    stage.raze(Terminal);
    stage.each(Storage).for_each(|storage| storage.energy = stored);
    let upgrader = stage.add_own(Caste::Upgrader, Body::worker(15, 2, 2), xy(39, 39));
    stage.world.creeps[upgrader].energy = 100;
    stage.world.creeps[0].energy = 50;
    stage.commands(3);
    [upgrader, 0].map(|index| stage.colony.minds[index].state)
}

#[test]
fn every_ant_that_can_build_digs_a_lost_spawn_but_miners_only_once_there_is_the_energy() {
    let digging = State::Working(crate::world::Target { pos: pos(HOME, 25, 25), kind: Kind::Site });
    assert_eq!(without_a_spawn(50_000), [digging, digging]);
    assert_eq!(without_a_spawn(3000), [digging, State::Mining]);
}

#[test]
fn with_no_hauler_and_no_store_a_digger_mines_its_own_load() {
    let mut stage = Stage::fortress(3);
    stage.raze(Spawn);
    stage.site(Spawn, 25, 25);
    stage.world.creeps.clear();
    stage.add_own(Caste::Upgrader, Body::worker(4, 2, 2), xy(11, 11));
    stage.commands(2);
    std::assert_matches!(stage.tick().creeps[0].labour, Some(Labour::Harvest(_)));
}

#[test]
fn the_terminal_feeds_the_spawns_only_once_the_storage_cannot() {
    let drawn = |change: fn(&mut Stage)| {
        let mut stage = Stage::fortress(6);
        stage.each(Extension).for_each(|extension| extension.energy = 0);
        change(&mut stage);
        stage.commands(3);
        let terminal = at(stage.home, stage.home().terminal().unwrap().xy);
        stage.colony.minds.iter().any(|mind| mind.state == State::Collecting(terminal))
    };
    assert!(drawn(|stage| stage.raze(Storage)) && drawn(|stage| stage.each(Storage).for_each(|it| it.energy = 0)));
    assert!(!drawn(|_| ()));
}

fn hoarding(minerals: u32, energy: u32) -> Stage {
    let mut stage = Stage::fortress(6);
    stage.each(Storage).for_each(|it| (it.goods, it.energy) = (Goods(vec![(Hydrogen, minerals)]), energy));
    stage.settled();
    stage
}

#[test]
fn only_a_glut_of_energy_stops_the_mining() {
    let harvest = |minerals, energy| {
        let stage = hoarding(minerals, energy);
        stage.colony.field.scent(stage.home)[Signal::Harvest]
    };
    assert!(harvest(910_000, 0) > 0.0 && harvest(1_000_000, 0) > 0.0);
    assert_eq!([harvest(910_000, 89_000), harvest(0, 950_000)], [0.0; 2]);
}

#[test]
fn goods_that_crowd_the_storage_go_to_the_terminal() {
    let level = |minerals| {
        let stage = hoarding(minerals, 0);
        let errands = &stage.colony.nests[0].board.errands;
        let mut shelves = errands.steward_shelves.iter().chain(&errands.chemist_shelves);
        shelves.find(|it| it.resource == Hydrogen && it.store.kind == Kind::Structure(Terminal)).unwrap().level
    };
    assert_eq!([700_000, 910_000].map(level), [3000, 113_000]);
}

#[test]
fn a_nest_does_without_a_choked_storage_until_there_is_room_again() {
    let mut stage = hoarding(1_000_000, 0);
    let board = &mut stage.colony.nests[0].board;
    assert_eq!((board.places.drop_off, board.demand(Sink::Feeder).unwrap().want), (board.places.feeder, u32::MAX));
    stage.each(Storage).for_each(|storage| storage.goods = Goods(vec![(Hydrogen, 900_000)]));
    stage.tick();
    assert!(stage.colony.nests[0].board.larder.is_some());
}

#[test]
fn a_miner_digs_on_over_a_container_full_of_minerals() {
    let digs = |resource: ResourceType| {
        let mut stage = Stage::fortress(3);
        let (x, y) = stage.plan().source_seats[0].into();
        let container = stage.build(Container, x, y);
        (container.capacity, container.ours) = (2000, None);
        match resource {
            Energy => container.energy = 2000,
            _ => container.goods = Goods(vec![(resource, 2000)]),
        }
        stage.world.creeps[0].energy = 50;
        stage.commands(2);
        stage.tick().creeps[0].labour.is_some()
    };
    assert_eq!([Hydrogen, Energy].map(digs), [true, false]);
}

#[test]
fn a_scout_is_hunted_once_it_treads_on_a_site_or_stays_but_not_where_a_tower_will_do() {
    let hunted = |level, treads: bool, ticks| {
        let mut stage = Stage::fortress(level);
        stage.site(Road, 5, 5);
        stage.commands(3);
        stage.home().sites.clear();
        stage.add_foe(SCOUT, &[], xy(5, if treads { 5 } else { 7 }));
        stage.laid(Caste::Soldier, ticks).iter().map(|(_, body)| body.ranged).collect::<Vec<_>>()
    };
    assert_eq!([hunted(2, true, 30), hunted(2, false, 150)], [[1], [1]]);
    assert!(hunted(2, false, 60).is_empty() && hunted(3, true, 30).is_empty());
}

#[test]
fn a_tower_is_feared_only_while_it_can_fire() {
    let mut stage = Stage::fortress(4);
    let room = stage.see(NEXT_DOOR);
    let foreign = |kind, x| Structure { ours: Some(false), ..Structure::new(kind, xy(x, 25)) };
    room.structures = vec![foreign(Tower, 20), foreign(InvaderCore, 30)];
    room.structures.sort_by_key(Structure::key);
    assert!(!room.is_fortified() && crate::world::Room { controller: None, ..room.clone() }.is_fortified());
    stage.settled();
    assert!(!stage.laid(Caste::Soldier, 30).is_empty());
    let soldier = stage.add_own(Caste::Soldier, lancer(5), xy(5, 5));
    stage.world.creeps[soldier].pos = pos(NEXT_DOOR, 31, 25);
    std::assert_matches!(stage.tick().creeps[soldier].labour, Some(Labour::Attack(_)));
}

#[test]
fn safe_mode_is_not_spent_on_an_attacker_that_dies_first_or_cannot_come() {
    let spent = |body, life, away: i8| {
        let mut stage = Stage::fortress(2);
        let now = stage.world.time;
        stage.add_foe(body, &[], xy(25, 25).saturating_add((0, away))).dies_at = now + life;
        stage.commands(2).contains(&Command::SafeMode(stage.home))
    };
    let legless = Body { moves: 0, ..lancer(10) };
    assert!(spent(lancer(10), 30, 1) && spent(lancer(10), 500, 3) && spent(legless, 500, 1));
    assert!(!spent(lancer(10), 4, 1) && !spent(lancer(10), 15, 1) && !spent(legless, 500, 3));
}

/// A level 8 nest beside a keeper room, whose stronghold deploys in so many ticks if it has one.
fn beside_keepers(deploys_in: Option<u32>) -> Stage {
    let mut stage = Stage::fortress(8);
    let now = stage.world.time;
    let room = stage.see(NEXT_DOOR);
    room.controller = None;
    room.structures.push(Structure::new(KeeperLair, xy(17, 17)));
    let core =
        |ticks| Structure { ours: Some(false), ready_at: now + ticks, ..Structure::new(InvaderCore, xy(25, 25)) };
    room.structures.extend(deploys_in.map(core));
    room.structures.sort_by_key(Structure::key);
    stage.settled();
    stage
}

fn mines_abroad(stage: &Stage) -> usize {
    stage.colony.nests[0].board.mines.iter().filter(|it| it.lasting && it.source.room_name() != stage.home).count()
}

#[test]
fn after_a_wipe_a_home_source_gets_a_plain_miner_before_any_keeper_room() {
    let mut stage = beside_keepers(None);
    stage.colony.nests[0].board.mines.iter_mut().for_each(|mine| mine.worked = true);
    let remote = pos(NEXT_DOOR, 15, 15);
    stage.world.creeps.remove(0);
    stage.ant(Caste::Miner, Body::worker(5, 0, 1), remote, Some(remote));
    stage.each(Extension).skip(2).for_each(|extension| extension.energy = 0);
    stage.hold(Signal::Logistics, 0.0);
    stage.hold(Signal::Harvest, 70.0);
    let (birth, body) = stage.egg().unwrap();
    assert!(mines_abroad(&stage) > 0 && body.work >= 5);
    assert_eq!((birth.caste, birth.post), (Caste::Miner, Some(pos(HOME, 10, 10))));
}

#[test]
fn a_keeper_room_is_worked_until_shortly_before_its_stronghold_deploys() {
    assert_eq!([4000, 800, 0].map(|ticks| mines_abroad(&beside_keepers(Some(ticks))) > 0), [true, false, false]);
    let mut stage = beside_keepers(Some(4000));
    assert!(!stage.laid(Caste::Slayer, 100).is_empty());
    let post = pos(NEXT_DOOR, 15, 15);
    let id = stage.ant(Caste::Slayer, slayer::KEEPER_BODY, pos(NEXT_DOOR, 18, 18), Some(post)).id;
    stage.world.time = 4950;
    stage.commands(3);
    assert!(stage.colony.nests[0].board.mines.iter().all(|it| !it.open || it.source.room_name() == stage.home));
    std::assert_matches!(stage.colony.minds.iter().find(|it| it.id == id).unwrap().state, State::Busy(_));
}

/// A nest that has lost its tower, among so many sites, of which 20 are roads that it can see.
fn among_roads(site_count: u32, its_own: bool) -> Stage {
    let mut stage = Stage::fortress(3);
    stage.raze(Tower);
    let roads = (0..20).map(|n| Site { kind: Road, xy: xy(2 + n, 2), left: 281 + u32::from(n) });
    stage.home().sites = roads.collect();
    let home = stage.home;
    let place = |site: &Site| Command::PlaceSite { pos: at(home, site.xy), kind: Road };
    let mut orders =
        Orders { commands: stage.home().sites.iter().filter(|_| its_own).map(place).collect(), ..Orders::default() };
    stage.world.time += 1;
    stage.colony.made.run(&[], &Default::default(), &stage.world, &mut orders);
    stage.world.site_count = site_count;
    stage
}

#[test]
fn at_the_limit_of_sites_a_tower_comes_before_roads() {
    let sites = |stage: &mut Stage| {
        let mut commands = stage.commands(2);
        commands.retain(|it| matches!(it, Command::PlaceSite { .. } | Command::RemoveSite(_)));
        commands
    };
    std::assert_matches!(sites(&mut among_roads(99, false))[..], [Command::PlaceSite { kind: Tower, .. }]);
    assert_eq!(sites(&mut among_roads(100, true))[0], Command::RemoveSite(pos(HOME, 21, 2)));
    // The player's roads stay, and the one that is nearest to done is finished first.
    let mut stage = among_roads(100, false);
    assert_eq!(sites(&mut stage), []);
    let first = stage.colony.nests[0].board.works.jobs[0];
    assert!(first.target.pos == pos(HOME, 2, 2) && first.worth > 70.0);
}

#[test]
fn with_the_bucket_dry_each_nest_still_upgrades() {
    let mut stage = Stage::fortress(8);
    stage.world.cpu = Cpu { limit: 3.3, bucket: 400.0 };
    for n in 0..20 {
        stage.ant(Caste::Miner, Body::worker(5, 0, 1), pos(HOME, 5 + n, 45), Some(pos(NEXT_DOOR, 15, 15)));
        stage.add_own(Caste::Hauler, Body::worker(0, 1, 1), xy(5 + n, 47));
    }
    let upgrader = stage.add_own(Caste::Upgrader, Body::worker(15, 7, 2), xy(39, 39));
    stage.world.creeps[upgrader].energy = 300;
    stage.hold(Signal::Upgrade, 30.0);
    stage.hold(Signal::Build, 0.0);
    assert!(stage.settled().creeps[upgrader].upgrade);
}

#[test]
fn a_controller_is_rescued_before_safe_mode_is_lost_but_not_for_being_newly_levelled() {
    for (level, half) in [(4, 20_000), (6, 60_000), (8, 100_000)] {
        let rescued = |left| {
            let mut stage = Stage::fortress(level);
            stage.hold(Signal::Upgrade, 0.0);
            stage.controller().downgrades_at = stage.world.time + left;
            !stage.laid(Caste::Upgrader, 10).is_empty()
        };
        assert_eq!([half, half - 2500].map(rescued), [false, true], "level {level}");
    }
}

#[test]
fn a_slayer_heals_and_strikes_on_its_way_round_through_another_room() {
    let mut stage = Stage::nest(2).staffed(30);
    let (post, index) = (pos(NEXT_DOOR, 15, 15), stage.world.creeps.len());
    stage.ant(Caste::Slayer, slayer::KEEPER_BODY, pos(HOME, 45, 25), Some(post)).hits = 3000;
    stage.tick();
    stage.colony.minds[index].state = State::Hunting(post);
    std::assert_matches!(stage.tick().creeps[index].labour, Some(Labour::Heal(_)));
    stage.add_foe(crate::ant::soldier::lancer(5), &[], xy(46, 25)).owner = screeps::SOURCE_KEEPER_USERNAME.into();
    std::assert_matches!(stage.tick().creeps[index].labour, Some(Labour::Attack(_)));
    assert_eq!(stage.colony.minds[index].state, State::Hunting(post));
}

#[test]
fn a_slow_miner_leaves_early_and_stays_away_while_a_keeper_walks_to_its_source() {
    let leaves = |moves, born_in: Option<u32>, keeper: bool| {
        let mut stage = beside_keepers(None);
        let source = pos(NEXT_DOOR, 35, 15);
        stage.see(NEXT_DOOR).structures[0].xy = xy(37, 17);
        stage.ant(Caste::Slayer, slayer::KEEPER_BODY, pos(NEXT_DOOR, 40, 40), Some(source));
        stage.ant(Caste::Miner, Body::worker(12, 0, moves), pos(NEXT_DOOR, 34, 14), Some(source));
        stage.settled();
        assert_eq!(stage.colony.minds.last().unwrap().state, State::Mining);
        let now = stage.world.time;
        let room = stage.see(NEXT_DOOR);
        room.structures[0].ready_at = born_in.map_or(0, |ticks| now + ticks);
        let mut foe = stranger(lancer(10), &[], pos(NEXT_DOOR, 40, 20), now);
        foe.owner = screeps::SOURCE_KEEPER_USERNAME.into();
        room.strangers.extend(keeper.then_some(foe));
        stage.tick();
        stage.colony.minds.last().unwrap().stimulus == crate::ant::Stimulus::Keeper
    };
    assert_eq!([leaves(4, Some(28), false), leaves(12, Some(28), false)], [true, false]);
    assert_eq!([leaves(4, None, true), leaves(4, None, false)], [true, false]);
}
