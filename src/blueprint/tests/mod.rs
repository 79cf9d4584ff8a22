//! Plans on seeded random rooms, and on a few that are made to order.

mod rooms;
mod rules;

use screeps::{RoomXY, StructureType, StructureType::*, Terrain};

use self::rooms::{caves, nonsense, open_field, xy};
use self::rules::{assert_complete, assert_legal, open_exits};
use super::{Flaw, Plan, Planner, Role, Survey};
use crate::geometry::{Ground, around, tiles};

/// Set `PLANNER_SEEDS` for a longer hunt.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PLANNER_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn plan(survey: &Survey) -> Plan {
    Planner::new(survey.clone()).finish()
}

fn built(plan: &Plan, level: u8) -> Vec<(RoomXY, StructureType)> {
    plan.placements.iter().rev().filter(|it| it.level <= level).map(|it| (it.xy, it.kind)).collect()
}

#[test]
fn random_caves_get_sound_plans_from_any_spawn_tile() {
    let mut reduced = Vec::new();
    for seed in seeds(24) {
        println!("seed {seed}");
        let survey = caves(seed);
        let (plan, spawn) = (plan(&survey), survey.standing[0].0);
        assert_legal(&plan, &survey);
        assert_eq!(plan.all(Spawn).next().unwrap().xy, spawn);
        assert_eq!(open_exits(&survey, &plan, true), open_exits(&survey, &plan, false));
        let floor = || around(spawn).filter(|&tile| !survey.ground.is_wall(tile));
        let unbuilt =
            |&tile: &RoomXY| plan.placements.iter().all(|it| it.xy != tile || !super::site::is_solid(it.kind));
        assert!(floor().filter(unbuilt).count() >= floor().count().min(3), "the spawn is hemmed in");
        if plan.complete {
            assert_complete(&plan, &survey);
        } else {
            reduced.push((seed, plan.flaws(&survey)[0]));
        }
    }
    println!("{reduced:?}");
    assert!(reduced.len() as u64 * 10 <= seeds(24).end);
}

#[test]
fn no_survey_makes_the_planner_panic() {
    for seed in seeds(21) {
        println!("seed {seed}");
        let survey = nonsense(seed);
        let plan = plan(&survey);
        assert_eq!(plan.source_seats.len(), survey.sources.len());
        assert_eq!(plan.complete, plan.flaws(&survey).is_empty());
    }
}

#[test]
fn the_first_extensions_crowd_round_the_spawn_and_the_storage_lies_towards_the_controller() {
    let survey = open_field();
    let (plan, spawn) = (plan(&survey), survey.standing[0].0);
    assert_complete(&plan, &survey);
    for (count, range) in [(10, 2), (30, 4)] {
        assert!(plan.all(Extension).take(count).all(|it| it.xy.in_range_to(spawn, range)), "the first {count}");
    }
    assert!(plan.storage.get_range_to(survey.controller) < spawn.get_range_to(survey.controller));
    assert_eq!(plan.upgrade_seats.len(), 8);
    assert!(super::hub::RING.iter().all(|&kind| plan.all(kind).any(|it| it.xy.is_near_to(plan.hub))));
    assert!(plan.least_tower_damage().unwrap() >= 2200);
}

#[test]
fn the_first_extensions_keep_out_of_a_swamp() {
    let ground = Ground::from_fn(|tile| if tile.x.u8() > 25 { Terrain::Swamp } else { Terrain::Plain });
    let plan = plan(&Survey { ground, ..open_field() });
    assert!(plan.all(Extension).take(20).all(|it| it.xy.x.u8() <= 26));
}

#[test]
fn a_spawn_in_a_corner_or_beside_an_exit_gets_a_complete_plan() {
    for spawn in [xy(2, 2), xy(47, 25), xy(25, 3), xy(26, 41), xy(11, 13)] {
        let survey = Survey { standing: vec![(spawn, Spawn)], ..open_field() };
        assert_complete(&plan(&survey), &survey);
    }
}

#[test]
fn upgraders_leave_the_only_way_to_a_source_open() {
    let is_wall = |tile: RoomXY| (35..=42).contains(&tile.y.u8()) && !(24..=26).contains(&tile.x.u8());
    let ground = Ground::from_fn(|tile| if is_wall(tile) { Terrain::Wall } else { Terrain::Plain });
    let plan = plan(&Survey { ground, controller: xy(27, 39), sources: vec![xy(25, 46)], ..open_field() });
    assert!((35..=42).all(|y| plan.all(Road).any(|road| road.xy.y.u8() == y)));
    assert!(plan.all(Road).all(|road| !plan.upgrade_seats.contains(&road.xy)));
}

#[test]
fn a_small_cave_gets_a_reduced_plan_that_can_still_grow() {
    for half_width in [1, 4] {
        let is_floor = |tile: RoomXY| tile.y.u8().abs_diff(22) < half_width + 1 && tile.x.u8().abs_diff(25) < 6;
        let ground = Ground::from_fn(|tile| if is_floor(tile) { Terrain::Plain } else { Terrain::Wall });
        let survey = Survey { ground, controller: xy(31, 22), sources: vec![xy(19, 22)], ..open_field() };
        let plan = plan(&survey);
        assert_legal(&plan, &survey);
        assert!(!plan.complete);
        assert!(plan.flaws(&survey).iter().all(|flaw| !matches!(flaw, Flaw::Unreachable(_))));
        assert!(plan.all(Tower).count() >= 1, "{half_width}");
        assert!(half_width == 1 || plan.all(Extension).count() >= 20 && plan.all(Storage).count() == 1);
    }
}

#[test]
fn a_base_of_our_own_leads_to_the_same_plan_again() {
    for seed in seeds(4) {
        let mut survey = caves(seed);
        // Every other room is a new colony.
        survey.standing.truncate(seed as usize % 2);
        let first = plan(&survey);
        for level in [3, 8] {
            assert_eq!(plan(&Survey { standing: built(&first, level), ..survey.clone() }), first, "seed {seed}");
        }
    }
}

#[test]
fn the_order_of_the_sources_only_orders_their_seats() {
    let mut survey = open_field();
    let mut first = plan(&survey);
    survey.sources.reverse();
    first.source_seats.reverse();
    assert_eq!(plan(&survey), first);
}

#[test]
fn another_bots_base_is_adopted() {
    let mut standing = vec![(xy(25, 22), Spawn), (xy(29, 22), Spawn), (xy(24, 27), Storage), (xy(26, 27), Terminal)];
    standing.extend([(xy(21, 25), Tower), (xy(29, 25), Tower)]);
    let checkerboard = |tile: &RoomXY| tile.in_range_to(xy(25, 16), 3) && (tile.x.u8() + tile.y.u8()).is_multiple_of(2);
    standing.extend(tiles().filter(checkerboard).map(|tile| (tile, Extension)));
    standing.extend([(xy(18, 20), Lab), (xy(18, 21), Lab), (xy(19, 21), Lab)]);
    let survey = Survey { standing, ..open_field() };
    let plan = plan(&survey);
    assert_complete(&plan, &survey);
    assert!(survey.standing.iter().all(|structure| built(&plan, 8).contains(structure)));
    assert_eq!(plan.hub.x.u8(), 25);
}

#[test]
fn a_walled_base_keeps_its_wall_links_and_scattered_labs() {
    let (field, centre) = (open_field(), xy(25, 22));
    let mut standing = vec![(centre, Spawn), (xy(24, 25), Storage), (xy(26, 25), Link), (xy(25, 19), Container)];
    standing.extend([xy(19, 17), xy(31, 27), xy(30, 27), xy(30, 28)].map(|tile| (tile, Lab)));
    standing.extend([field.sources[0], field.controller].map(|tile| (tile.saturating_add((2, 0)), Link)));
    let line: Vec<_> = tiles().filter(|tile| tile.get_range_to(centre) == 9).collect();
    standing
        .extend(line.iter().map(|&tile| (tile, if tile.x == centre.x || tile.y == centre.y { Rampart } else { Wall })));
    let survey = Survey { standing, ..field };
    let plan = plan(&survey);
    assert!(survey.standing.iter().all(|&(tile, kind)| !plan.is_blocked_by(tile, kind) && !plan.displaces(tile, kind)));
    let mut perimeter: Vec<_> = plan.with_role(Role::Perimeter).map(|it| it.xy).collect();
    perimeter.retain(|tile| line.contains(tile));
    assert_eq!((perimeter.len(), plan.with_role(Role::Perimeter).count()), (line.len(), line.len()));
    let roles: Vec<_> =
        plan.all(Link).filter(|it| survey.standing.contains(&(it.xy, Link))).map(|it| it.role).collect();
    assert!([Role::Hub, Role::Source, Role::Controller].iter().all(|role| roles.contains(role)), "{roles:?}");
    assert_eq!(plan.with_role(Role::Input).count(), 2);
    let bytes = postcard::to_allocvec(&plan).unwrap();
    assert_eq!(postcard::from_bytes::<Plan>(&bytes).unwrap().placements, plan.placements);
}

#[test]
fn a_base_that_lost_its_first_spawn_keeps_the_rest() {
    for seed in seeds(3) {
        println!("seed {seed}");
        let survey = caves(seed);
        let (first, lost) = (plan(&survey), survey.standing[0]);
        let mut standing = built(&first, 8);
        standing.retain(|&structure| structure != lost);
        let survey = Survey { standing, ..survey };
        let second = plan(&survey);
        assert_legal(&second, &survey);
        let costly = [Spawn, Storage, Terminal, Tower, Extension, Lab, Nuker];
        for structure in survey.standing.iter().filter(|(_, kind)| costly.contains(kind)) {
            assert!(built(&second, 8).contains(structure), "{structure:?} is given up");
        }
    }
}

#[test]
fn the_audit_finds_a_gap_and_a_blocked_door() {
    let survey = open_field();
    let sound = plan(&survey);
    let mut breached = sound.clone();
    breached.placements.remove(sound.placements.iter().position(|it| it.role == Role::Perimeter).unwrap());
    assert!(breached.flaws(&survey).contains(&Flaw::Unsealed(sound.storage)));

    let mut blocked = sound.clone();
    let door = blocked.placements.iter_mut().find(|it| it.kind == Road && it.xy.is_near_to(sound.hub)).unwrap();
    door.kind = Extension;
    assert!(blocked.flaws(&survey).contains(&Flaw::Unreachable(sound.feeder)));
}

#[test]
fn a_plan_comes_within_a_hundred_steps_and_packs_small() {
    let mut planner = Planner::new(open_field());
    assert_eq!(planner.step(), None);
    let plan = (1..100).find_map(|_| planner.step()).unwrap();
    assert_eq!(planner.step().as_ref(), Some(&plan));
    let bytes = postcard::to_allocvec(&plan).unwrap();
    assert!(bytes.len() < 2500, "{} bytes", bytes.len());
    assert_eq!(postcard::from_bytes(&bytes), Ok(plan));
}
