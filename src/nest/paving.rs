//! Ant trails become roads where the measured traffic repays them.

use rustc_hash::FxHashMap;
use screeps::{CARRY_CAPACITY, CONSTRUCTION_COST_ROAD_SWAMP_RATIO, Position, RoomName, StructureType};

use super::{Nest, View};
use crate::geometry::Grid;
use crate::geometry::SortSmall;
use crate::pheromone::Signal;
use crate::trail::{Gait, Goal, Trails};

/// What one body part costs each tick: its energy, and the income that its spawn time could have bought.
const PART_RENT: f32 = 0.11;
const YOUNG_HORIZON: f32 = 5000.0;
const GROWN_HORIZON: f32 = 30_000.0;
const ROAD_COST: f32 = 300.0;
/// Haulers with half the legs are cheaper once a third of the traffic is on roads. The gap keeps the choice steady.
const PAVED_FROM: f32 = 0.45;
const PAVED_UNTIL: f32 = 0.35;
/// The share of its time from which a spawn counts as the limit.
const BUSY_SPAWN: f32 = 0.8;
/// The `build` need of a road that only just repays.
const ROAD_WORTH: f32 = 30.0;
/// And of one on a best way: those repay only together.
const WAY_WORTH: f32 = 46.0;

/// The unpaved tiles that would repay a road, each with its worth, and whether the nest now counts as paved.
pub(super) fn survey(nest: &Nest, view: &View, trails: &Trails, rooms: &[RoomName]) -> (Vec<(Position, f32)>, bool) {
    let mut reserved = Grid::filled(false);
    let obstacles =
        nest.plan().into_iter().flat_map(|plan| &plan.placements).filter(|placement| placement.kind.is_obstacle());
    obstacles.for_each(|placement| reserved[placement.xy] = true);
    let horizon = horizon(view);
    let trodden = || trails.traces.traffic().filter(|(pos, _)| rooms.contains(&pos.room_name()));
    let all: f32 = trodden().map(|it| it.1).sum();
    let on_roads: f32 = trodden().filter(|it| trails.surfaces.tile(it.0).is_road()).map(|it| it.1).sum();
    let ways = if horizon > 0.0 && is_spawn_bound(nest, view) { ways(nest, trails) } else { FxHashMap::default() };
    let strays = trodden().filter(|(pos, _)| !ways.contains_key(pos)).map(|(pos, traffic)| (pos, traffic, ROAD_WORTH));
    let on_ways = ways.iter().map(|(&pos, &traffic)| (pos, traffic, WAY_WORTH));
    let mut repaying = Vec::new();
    for (pos, traffic, worth) in on_ways.chain(strays).filter(|it| !trails.surfaces.tile(it.0).is_road()) {
        let tile = trails.surfaces.tile(pos);
        // The hauler parts that a road would free, for each part of weight that crosses in a tick.
        let (freed, cost) = match (tile.is_bare_swamp(), nest.paved) {
            (true, true) => (13.5, ROAD_COST * CONSTRUCTION_COST_ROAD_SWAMP_RATIO as f32),
            (true, false) => (9.0, ROAD_COST * CONSTRUCTION_COST_ROAD_SWAMP_RATIO as f32),
            // A hauler with all its legs gains nothing on plain ground, and a few stray roads do not let it shed any.
            (false, false) if horizon <= YOUNG_HORIZON && !ways.contains_key(&pos) => continue,
            (false, _) => (1.5, ROAD_COST),
        };
        let payback = cost / (traffic * freed * PART_RENT);
        let free = !(pos.is_room_edge() || tile.is_post() || (pos.room_name() == nest.name && reserved[pos.xy()]));
        if payback < horizon && free && tile.is_open() {
            repaying.push((pos, worth + 10.0 * (1.0 - payback / horizon)));
        }
    }
    repaying.sort_small_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    (repaying, on_roads > all * if nest.paved { PAVED_UNTIL } else { PAVED_FROM })
}

/// Whether one spawn is the limit, so that only cheaper haulers bring more home. A nest that has begun goes on.
fn is_spawn_bound(nest: &Nest, view: &View) -> bool {
    let busy = nest.census.members.iter().map(|ant| ant.body.spawn_ticks() as f32 / ant.body.lifetime() as f32);
    view.spawn_count() == 1 && (nest.paved || busy.sum::<f32>() >= BUSY_SPAWN)
}

/// The traffic that each tile would bear if every hauler kept to the best way. On open ground they spread over many
/// that are as good, and leave no one trail strong enough to pave.
fn ways(nest: &Nest, trails: &Trails) -> FxHashMap<Position, f32> {
    let mut ways = FxHashMap::default();
    let hauled = nest.board.mines.iter().filter(|it| it.open && it.lasting && it.worked && it.link.is_none());
    for mine in hauled {
        let way = trails.path(mine.seat, Goal::near(nest.board.places.drop_off, 2), Gait::Heavy);
        way.into_iter().flatten().for_each(|pos| *ways.entry(pos).or_default() += mine.rate / CARRY_CAPACITY as f32);
    }
    ways
}

/// The longest payback that is accepted, in ticks. A young nest has better uses for its energy.
fn horizon(view: &View) -> f32 {
    let extensions = view.room.ours(StructureType::Extension).count();
    let by_age = match extensions {
        ..10 => 0.0,
        10..40 => YOUNG_HORIZON,
        _ => GROWN_HORIZON,
    };
    if view.scent[Signal::Build] > super::economy::EAGER { GROWN_HORIZON } else { by_age }
}
