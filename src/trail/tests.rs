use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use screeps::{Position, RoomName, Terrain};

use super::flow::landing;
use super::*;
use crate::atlas::Rulings;
use crate::geometry::{Ground, tiles};
use crate::world::staging::{pos, room_name};
use crate::world::{Chart, Room, Structure};

const ROOMS: [&str; 4] = ["W1N1", "W2N1", "W1N2", "W2N2"];

/// Four rooms of random ground. Exits are walled by place on the map, so that the two sides of each agree.
fn random_world(seed: u64) -> World {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut world = World::default();
    for name in ROOMS.map(room_name) {
        let ground = Ground::from_fn(|xy| match (xy.is_room_edge(), rng.u8(..10)) {
            (true, _) if [xy.x.u8(), xy.y.u8()].iter().any(|along| (20..26).contains(along)) => Terrain::Plain,
            (true, _) | (_, 0..2) => Terrain::Wall,
            (_, 2..4) => Terrain::Swamp,
            _ => Terrain::Plain,
        });
        world.charts.insert(name, Some(Chart::new(ground)));
    }
    world
}

fn world_of(rooms: &[&str], terrain: impl Fn(u8, u8) -> Terrain) -> World {
    let chart = || Some(Chart::new(Ground::from_fn(|xy| terrain(xy.x.u8(), xy.y.u8()))));
    World { charts: rooms.iter().map(|name| (room_name(name), chart())).collect(), ..World::default() }
}

fn trails_over(world: &World, atlas: &Atlas) -> Trails {
    let mut trails = Trails::default();
    trails.update(world, atlas, &Field::default());
    trails
}

fn open_tile(world: &World, room: RoomName, rng: &mut fastrand::Rng) -> Position {
    let ground = &world.chart(room).unwrap().ground;
    let open: Vec<_> = tiles().filter(|xy| !ground.is_wall(*xy) && !xy.is_room_edge()).collect();
    at(room, open[rng.usize(..open.len())])
}

fn walker(pos: Position, wants: Choices) -> Walker {
    Walker {
        pos,
        mobile: true,
        wants,
        tether: None,
        barred: Choices::default(),
        is_striking: false,
        rank: 1,
        held_up: 0,
    }
}

/// Walks ants to their goals by the rules of the colony's own loop, and gives the ticks taken.
fn ticks_to_arrive(world: &World, mut ants: Vec<(Position, Goal)>, most: u32) -> Option<u32> {
    let mut trails = trails_over(world, &Atlas::default());
    let mut held_up = vec![0; ants.len()];
    let mut arrived = vec![false; ants.len()];
    (0..most).find(|_| {
        let walkers: Vec<_> = (ants.iter().zip(&held_up).zip(&mut arrived))
            .map(|((&(pos, goal), &held_up), arrived)| {
                *arrived |= goal.holds(pos);
                let wants =
                    if goal.holds(pos) { Choices::default() } else { trails.steps(world, pos, goal, Gait::Light) };
                Walker { tether: goal.holds(pos).then_some(goal), held_up, ..walker(pos, wants) }
            })
            .collect();
        for (index, next) in resolve(&walkers, &trails).into_iter().enumerate() {
            let pos = &mut ants[index].0;
            held_up[index] =
                if next == pos.xy() && walkers[index].wants.first().is_some() { held_up[index] + 1 } else { 0 };
            *pos = landing(at(pos.room_name(), next)).unwrap();
        }
        arrived.iter().all(|arrived| *arrived)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn a_flow_is_as_short_as_an_independent_search(seed: u64) {
        let (world, mut rng) = (random_world(seed), fastrand::Rng::with_seed(!seed));
        let trails = trails_over(&world, &Atlas::default());
        let goal = Goal::beside(open_tile(&world, room_name(ROOMS[0]), &mut rng));
        for (room, gait) in ROOMS.into_iter().zip([Gait::Even, Gait::Heavy, Gait::Even, Gait::Light]) {
            let from = open_tile(&world, room_name(room), &mut rng);
            let steps = |here: &Position| -> Vec<(Position, u32)> {
                let around = around(here.xy()).filter(|xy| !(here.is_room_edge() && xy.is_room_edge()));
                let tiles = around.chain(here.is_room_edge().then(|| here.xy())).map(|xy| at(here.room_name(), xy));
                let open = tiles.map(|pos| (pos, trails.surfaces.tile(pos))).filter(|(_, tile)| tile.is_open());
                open.filter_map(|(pos, tile)| Some((landing(pos)?, gait.ticks(tile).into()))).collect()
            };
            let shortest = dijkstra(&from, steps, |here| goal.holds(*here)).map(|(_, ticks)| ticks);
            let found = trails.path(from, goal, gait).map(|path| trails.ticks_along(&path, gait));
            prop_assert_eq!(found, shortest);
        }
    }

    #[test]
    fn traffic_never_stacks_ants_moves_the_tired_or_shoves_onto_barred_tiles(seed: u64) {
        let (world, mut rng) = (random_world(seed), fastrand::Rng::with_seed(seed));
        let trails = trails_over(&world, &Atlas::default());
        let crowd = crate::geometry::within(pos("W1N1", 25, 25).xy(), 4).map(|xy| at(room_name("W1N1"), xy));
        let mut walkers = Vec::new();
        for pos in crowd.filter(|pos| trails.surfaces.tile(*pos).is_open()) {
            let wants: Choices = trails.elbow_room(pos).map(|(xy, _)| xy).filter(|_| rng.u8(..6) == 0).collect();
            let tether = rng.bool().then_some(Goal::near(pos, rng.u8(..2)));
            let barred = around(pos.xy()).filter(|xy| rng.bool() && wants.iter().all(|it| it != *xy)).collect();
            walkers.push(Walker { mobile: rng.u8(..8) > 0, tether, barred, rank: rng.u8(..9), held_up: rng.u8(..4), ..walker(pos, wants) });
        }
        let mut next = resolve(&walkers, &trails);
        for (walker, next) in walkers.iter().zip(&next) {
            prop_assert!(walker.pos.xy().get_range_to(*next) <= u8::from(walker.mobile));
            prop_assert!(walker.barred.iter().all(|xy| xy != *next));
            prop_assert!(trails.surfaces.tile(at(walker.pos.room_name(), *next)).is_open());
        }
        next.sort();
        next.dedup();
        prop_assert_eq!(next.len(), walkers.len());
    }
}

#[test]
fn two_files_pass_in_a_corridor_and_through_its_exit() {
    let world = world_of(&["W1N1", "W2N1"], |_, y| if y == 25 { Terrain::Plain } else { Terrain::Wall });
    let east = (0..5).map(|n| (pos("W2N1", 40 + n, 25), Goal::near(pos("W1N1", 30, 25), 8)));
    let west = (0..5).map(|n| (pos("W1N1", 5 + n, 25), Goal::near(pos("W2N1", 18, 25), 8)));
    // Alone, the last would take 32 ticks. Each file must open up to let the other through, then shuffle into its goal.
    assert!(ticks_to_arrive(&world, east.chain(west).collect(), 32 + 16).is_some());
}

#[test]
fn an_ant_at_work_in_a_corridor_is_moved_only_after_a_wait() {
    let world = world_of(&["W1N1"], |_, y| if y == 25 { Terrain::Plain } else { Terrain::Wall });
    let miner = (pos("W1N1", 11, 25), Goal::on(pos("W1N1", 11, 25)));
    let passer = (pos("W1N1", 10, 25), Goal::on(pos("W1N1", 14, 25)));
    assert_eq!(ticks_to_arrive(&world, vec![miner, passer], 20), Some(7));
}

#[test]
fn a_worker_never_moves_a_soldier_that_is_striking() {
    let trails = trails_over(&world_of(&["W1N1"], |_, _| Terrain::Plain), &Atlas::default());
    let (post, behind) = (pos("W1N1", 11, 25), pos("W1N1", 10, 25));
    let keeps_post = |is_striking| {
        let soldier = Walker { tether: Some(Goal::on(post)), is_striking, rank: 9, ..walker(post, Choices::default()) };
        let miner = Walker { held_up: 20, ..walker(behind, [post.xy()].into_iter().collect()) };
        resolve(&[soldier, miner], &trails)[0] == post.xy()
    };
    assert!(keeps_post(true) && !keeps_post(false));
}

#[test]
fn two_ants_that_keep_swapping_make_way_for_one_that_has_waited_long() {
    let world = world_of(&["W1N1"], |x, y| if y == 25 || x > 11 { Terrain::Plain } else { Terrain::Wall });
    let trails = trails_over(&world, &Atlas::default());
    let tile = |x| pos("W1N1", x, 25);
    let step = |from, to| walker(tile(from), [tile(to).xy()].into_iter().collect());
    let next = |held_up| resolve(&[Walker { held_up, ..step(10, 11) }, step(11, 12), step(12, 11)], &trails)[0];
    assert_eq!([next(0), next(20)], [tile(10).xy(), tile(11).xy()]);
}

#[test]
fn an_ant_gets_through_a_crowd_round_a_spawn() {
    let world = world_of(&["W1N1"], |_, _| Terrain::Plain);
    let spawn = pos("W1N1", 25, 25);
    let crowd = crate::geometry::within(spawn.xy(), 2).map(|xy| (at(spawn.room_name(), xy), Goal::near(spawn, 2)));
    let ants = crowd.chain([(pos("W1N1", 20, 25), Goal::on(spawn))]).collect();
    assert!(ticks_to_arrive(&world, ants, 20).is_some());
}

#[test]
fn a_route_goes_round_hostile_towers_and_never_through() {
    let mut world = world_of(&["W1N1", "W2N1", "W3N1", "W1N2", "W2N2", "W3N2"], |_, _| Terrain::Plain);
    let mut fort = Room::new(room_name("W2N1"), 0);
    fort.controller = Some(crate::world::Controller {
        level: 5,
        owner: crate::world::Holder::Other("rival".into()),
        ..Default::default()
    });
    fort.structures
        .push(Structure { ours: Some(false), ..Structure::new(screeps::StructureType::Tower, pos("W2N1", 5, 5).xy()) });
    world.rooms.insert(fort.name, fort);
    let mut atlas = Atlas::default();
    atlas.observe(&world);
    let path =
        trails_over(&world, &atlas).path(pos("W1N1", 25, 25), Goal::on(pos("W3N1", 25, 25)), Gait::Even).unwrap();
    assert!(path.iter().all(|step| step.room_name() != room_name("W2N1")));
    assert!(path.iter().any(|step| step.room_name() == room_name("W2N2")));
}

#[test]
fn a_route_shuns_keepers_closed_rooms_and_a_strong_defense_scent() {
    let (atlas, mut field) = (Atlas::default(), Field::default());
    let mut world = World::default();
    let crosses = |world: &World, field: &Field, from, through, to| {
        let toll = |room| Toll::of(room, &atlas, field, 0);
        route(world, room_name(from), room_name(to), toll).unwrap().rooms.contains(&room_name(through))
    };
    assert!(!crosses(&world, &field, "W3N4", "W4N4", "W7N4"));
    assert!(crosses(&world, &field, "W1N1", "W2N1", "W3N1"));
    field.deposit(room_name("W2N1"), crate::pheromone::Signal::Defense, 80.0, 0);
    assert!(!crosses(&world, &field, "W1N1", "W2N1", "W3N1"));
    world.charts.insert(room_name("W2N8"), None);
    assert!(!crosses(&world, &field, "W1N8", "W2N8", "W3N8"));
}

#[test]
fn a_near_goal_is_reached_by_a_long_way_round() {
    let column = |x| (1..=6).map(move |y| format!("W{x}N{y}"));
    let open: Vec<_> = column(1).chain(column(3)).chain(["W2N6".into()]).collect();
    let mut world = world_of(&open.iter().map(String::as_str).collect::<Vec<_>>(), |_, _| Terrain::Plain);
    for room in (0..5).flat_map(|x| (0..8).map(move |y| room_name(&format!("W{x}N{y}")))) {
        world.charts.entry(room).or_insert(None);
    }
    let mut trails = trails_over(&world, &Atlas::default());
    let (mut here, goal) = (pos("W1N1", 25, 25), Goal::on(pos("W3N1", 25, 25)));
    for _ in 0..600 {
        trails.budget = TILES_PER_TICK;
        if let Some(step) = trails.steps(&world, here, goal, Gait::Light).first() {
            here = landing(at(here.room_name(), step)).unwrap();
        }
    }
    assert!(goal.holds(here), "{here}");
}

#[test]
fn an_ant_steps_round_a_foreign_site_that_its_flow_did_not_know() {
    let (mut world, atlas) = (world_of(&["W1N1"], |_, _| Terrain::Plain), Atlas::default());
    let mut trails = trails_over(&world, &atlas);
    let (mut here, goal) = (pos("W1N1", 10, 25), Goal::on(pos("W1N1", 40, 25)));
    trails.steps(&world, here, goal, Gait::Even);
    let sites: Vec<_> = (5..45).map(|y| pos("W1N1", 25, y).xy()).collect();
    world.rooms.insert(here.room_name(), Room { foreign_sites: sites.clone(), ..Room::new(here.room_name(), 1) });
    for _ in 0..90 {
        trails.update(&world, &atlas, &Field::default());
        here = trails.steps(&world, here, goal, Gait::Even).first().map_or(here, |xy| at(here.room_name(), xy));
        assert!(!sites.contains(&here.xy()));
    }
    assert!(goal.holds(here), "{here}");
}

#[test]
fn a_toll_drops_only_the_flows_that_cover_its_room() {
    let (mut world, atlas) = (world_of(&["W1N1", "W8N8"], |_, _| Terrain::Plain), Atlas::default());
    let (mut trails, mut field) = (trails_over(&world, &atlas), Field::default());
    for room in ["W1N1", "W8N8"] {
        trails.path(pos(room, 10, 10), Goal::on(pos(room, 20, 20)), Gait::Even).unwrap();
    }
    field.deposit(room_name("W8N8"), crate::pheromone::Signal::Defense, 90.0, 0);
    world.time = 20;
    trails.update(&world, &atlas, &field);
    assert_eq!(Vec::from_iter(trails.flows.borrow().keys().map(|it| it.0.pos)), [pos("W1N1", 20, 20)]);
}

#[test]
fn charts_and_surfaces_far_from_any_room_in_sight_are_shed() {
    let names: Vec<_> = (0..1700).map(|n| format!("W{}N{}", n / 42, n % 42)).collect();
    let mut world = world_of(&names.iter().map(String::as_str).collect::<Vec<_>>(), |_, _| Terrain::Plain);
    world.rooms.insert(room_name("W1N1"), Room::new(room_name("W1N1"), 0));
    let mut trails = trails_over(&world, &Atlas::default());
    world.shed_charts();
    trails.update(&world, &Atlas::default(), &Field::default());
    assert_eq!((world.charts.len(), trails.surfaces.list.len()), (1200, 1200));
    assert!(trails.surfaces.tiles(room_name("W39N41")).is_none());
    assert!(trails.path(pos("W1N1", 10, 10), Goal::on(pos("W2N1", 20, 20)), Gait::Even).is_some());
}

#[test]
fn an_ant_at_the_edge_of_a_barred_room_does_not_cut_through_it() {
    let world = world_of(&["W1N1", "W2N1", "W3N1", "W1N2", "W2N2", "W3N2"], |_, _| Terrain::Plain);
    let mut atlas = Atlas::default();
    atlas.obey(Rulings { avoided: vec![room_name("W2N1")], ..Default::default() });
    let (trails, goal) = (trails_over(&world, &atlas), Goal::on(pos("W1N1", 25, 25)));
    let walk = |from| trails.path(from, goal, Gait::Light).unwrap();
    for x in [48, 49] {
        assert!(walk(pos("W3N1", x, 25)).iter().all(|it| it.room_name() != room_name("W2N1")));
    }
    assert!(walk(pos("W2N1", 40, 25)).len() < 40, "one that is inside leaves by the shortest way");
}
