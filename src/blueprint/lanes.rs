//! The ways through the base: the pattern that structures sit in, and the trunk roads.

use screeps::{RoomXY, StructureType};

use super::{
    Role,
    draft::{Draft, Tile, Tolls, route_beside},
    hub::ring_road,
    pace::Pace,
};
use crate::geometry::{Flood, Grid, around, exits, tiles, within};

/// New creeps leave the first spawn while haulers queue at it.
const SPAWN_DOORS: usize = 4;
/// Within this range of the first spawn or the hub, a route off the pattern costs building ground.
const BASE_RADIUS: u8 = 7;
/// Trunks follow dry ground, because they are walked long before they are paved.
const TRUNK_TOLLS: Tolls = Tolls { road: 3, lane: 4, free: 4, swamp: 5 };
const OFF_PATTERN_TOLL: u8 = 4;
const MENDING_TOLLS: Tolls = Tolls { road: 2, lane: 2, free: 9, swamp: 2 };

// What each step from the storage counts against a plan. Most of a growing room's energy goes to the controller.
const FEEDER_HAUL: u32 = 55;
const SPAWN_HAUL: u32 = 35;
const SOURCE_HAUL: u32 = 10;
const MINERAL_HAUL: u32 = 1;
/// What each step from the first spawn to a source or the feeder counts, before there are roads.
const OPENING_HAUL: u32 = 40;
const REMOTE_HAUL: u32 = 20;
const LONGEST_DETOUR: u32 = 30;
/// The extra steps that even a hub in the open adds to the walk to its far side.
const ROUND_THE_HUB: u32 = 2;

/// Lanes run diagonally, where a step passes the most structures and a zigzag is as quick as a straight line.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// Crossing lanes round clusters of five. Every cluster can be walked round, so traffic always has a second way.
    Diamonds { centre: RoomXY },
    /// Parallel lanes, for where diamonds do not fit: four tiles in five can be built on.
    Stripes { through: RoomXY, slope: i8 },
}

impl Pattern {
    /// The five ways to have the spawn in a cluster.
    pub fn diamonds(spawn: RoomXY) -> impl Iterator<Item = Self> {
        let centres =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(move |step| spawn.checked_add(step));
        centres.map(|centre| Self::Diamonds { centre })
    }

    pub fn stripes(spawn: RoomXY) -> impl Iterator<Item = Self> {
        let beside = [(1, 0), (-1, 0)].into_iter().filter_map(move |step| spawn.checked_add(step));
        beside.flat_map(|through| [1, -1].map(|slope| Self::Stripes { through, slope }))
    }

    fn is_lane(self, xy: RoomXY) -> bool {
        match self {
            Self::Diamonds { centre } => {
                let (dx, dy) = xy - centre;
                (dx + dy) & 3 == 2 || (dx - dy) & 3 == 2
            }
            Self::Stripes { through, slope } => {
                let (dx, dy) = xy - through;
                (dx + slope * dy) % 5 == 0
            }
        }
    }

    /// Whether a hub here has its ring road on the pattern.
    pub fn is_centre(self, xy: RoomXY) -> bool {
        matches!(self, Self::Diamonds { .. })
            && !self.is_lane(xy)
            && around(xy).filter(|&next| self.is_lane(next)).count() == 4
    }
}

/// Lays every lane. From here on, any free tile beside a lane can be built on without cutting anything off.
pub async fn lay(draft: &mut Draft<'_>, pattern: Pattern, pace: &mut Pace) {
    let site = draft.site;
    tiles().filter(|&xy| pattern.is_lane(xy)).for_each(|xy| draft.keep_clear(xy));
    open_spawn_doors(draft);
    lay_trunks(draft, pace).await;

    // In the opening everything is hauled to the first spawn, from here and from the rooms around.
    pace.before(3).await;
    let from_spawn = Flood::new([site.spawn], &road_costs(draft));
    let goals =
        draft.plan.source_seats.iter().copied().chain([draft.plan.feeder]).chain(exit_mouths(draft, &from_spawn));
    let routes: Vec<RoomXY> = goals.flat_map(|goal| route_beside(&from_spawn, goal)).collect();
    routes.into_iter().for_each(|xy| draft.keep_clear(xy));

    // Walls break the pattern into pieces; join each piece, and each adopted structure, to the hub.
    let from_hub = Flood::new([draft.plan.hub], &draft.costs(MENDING_TOLLS));
    let doorsteps = site.fixed.iter().filter_map(|&(xy, _)| around(xy).min_by_key(|&next| from_hub.distance[next]));
    let ends: Vec<RoomXY> =
        tiles().filter(|&xy| matches!(draft.tiles[xy], Tile::Lane | Tile::Seat)).chain(doorsteps).collect();
    let mut joined = Grid::filled(false);
    for end in ends {
        for xy in from_hub.back_from(end).take_while(|&xy| !std::mem::replace(&mut joined[xy], true)) {
            draft.keep_clear(xy);
        }
    }
}

/// Counts against the draft the walks that its hub and first extensions lengthen.
pub fn charge_detours(draft: &mut Draft) {
    let site = draft.site;
    let flood = Flood::new([site.spawn], &draft.costs(Tolls { road: 1, lane: 1, free: 1, swamp: 2 }));
    let detour = |xy: RoomXY| {
        let nearest = |flood: &Flood| around(xy).map(|next| u32::from(flood.distance[next])).min().unwrap_or(0);
        nearest(&flood).saturating_sub(nearest(&site.from_spawn)).min(LONGEST_DETOUR)
    };
    let seats = draft.plan.source_seats.iter().chain([&draft.plan.feeder]);
    let exits = exit_mouths(draft, &site.from_spawn);
    // A hub that plugs a passage leaves its own far side a long way round.
    let far_side = ring_road(draft.plan.hub).filter(|&xy| draft.tiles[xy] == Tile::Lane).map(detour).max();
    draft.cost += OPENING_HAUL * seats.map(|&seat| detour(seat)).sum::<u32>()
        + REMOTE_HAUL * exits.into_iter().map(detour).sum::<u32>()
        + OPENING_HAUL * far_side.unwrap_or(0).saturating_sub(ROUND_THE_HUB);
}

fn open_spawn_doors(draft: &mut Draft) {
    let site = draft.site;
    let spawns = site.fixed.iter().filter(|(_, kind)| *kind == StructureType::Spawn);
    for &(spawn, _) in spawns {
        let mut doors: Vec<RoomXY> =
            around(spawn).filter(|&xy| matches!(draft.tiles[xy], Tile::Free | Tile::Lane)).collect();
        doors.sort_by_key(|&xy| (draft.can_build(xy), site.is_swamp(xy), xy.get_range_to(draft.plan.storage)));
        doors.into_iter().take(SPAWN_DOORS).for_each(|xy| draft.keep_clear(xy));
    }
}

/// Costs for a new road, which shares old ones and keeps to the pattern inside the base.
pub fn road_costs(draft: &Draft) -> Grid<u8> {
    let mut costs = draft.costs(TRUNK_TOLLS);
    for xy in within(draft.site.spawn, BASE_RADIUS).chain(within(draft.plan.hub, BASE_RADIUS)) {
        if draft.tiles[xy] == Tile::Free && costs[xy] <= TRUNK_TOLLS.free + TRUNK_TOLLS.swamp {
            costs[xy] += OFF_PATTERN_TOLL;
        }
    }
    costs
}

async fn lay_trunks(draft: &mut Draft<'_>, pace: &mut Pace) {
    let (site, plan) = (draft.site, &draft.plan);
    let mut seats = plan.source_seats.clone();
    seats.sort_by_key(|&xy| (site.from_spawn.distance[xy], xy));

    let goals: Vec<(RoomXY, Role, u32)> =
        [(site.spawn, Role::Trunk, SPAWN_HAUL), (plan.feeder, Role::Trunk, FEEDER_HAUL)]
            .into_iter()
            .chain(seats.into_iter().map(|seat| (seat, Role::Trunk, SOURCE_HAUL)))
            .chain(plan.mineral_seat.map(|seat| (seat, Role::Mineral, MINERAL_HAUL)))
            .collect();
    for (goal, role, weight) in goals {
        pace.before(1).await;
        let route = route_beside(&Flood::new([draft.plan.storage], &road_costs(draft)), goal);
        draft.cost += weight * route.len() as u32;
        if goal == draft.plan.feeder
            && let Some(mouth) = draft.plan.upgrade_seats.iter().skip(1).position(|seat| Some(seat) == route.last())
        {
            draft.plan.upgrade_seats[mouth + 1..].rotate_left(1);
        }
        if goal != draft.plan.feeder {
            unseat_upgraders(draft, &route);
        }
        draft.pave(route, role);
    }
}

/// Where the only way leads through the upgraders, it gets a lane of its own.
fn unseat_upgraders(draft: &mut Draft, route: &[RoomXY]) {
    let feeder = draft.plan.feeder;
    for seat in draft.plan.upgrade_seats.extract_if(.., |seat| *seat != feeder && route.contains(seat)) {
        draft.tiles[seat] = Tile::Lane;
    }
}

/// The nearest tile of each unbroken stretch of exit.
pub fn exit_mouths(draft: &Draft, flood: &Flood) -> Vec<RoomXY> {
    let mut exits: Vec<RoomXY> = exits(&draft.site.survey.ground).collect();
    exits.sort_by_key(|xy| if xy.y.is_room_edge() { (0, xy.y, xy.x) } else { (1, xy.x, xy.y) });
    let nearness = |exit: &&RoomXY| around(**exit).map(|xy| flood.distance[xy]).min();
    exits.chunk_by(|a, b| a.is_near_to(*b)).filter_map(|stretch| stretch.iter().min_by_key(nearness).copied()).collect()
}

/// Paves the hub's ring and the lanes that close a loop among the structures, so that fillers need not turn back.
pub fn pave_loops(draft: &mut Draft) {
    let mut served = Grid::filled(0_u8);
    draft.solids().flat_map(around).for_each(|xy| served[xy] += 1);
    let mut loops: Vec<RoomXY> = ring_road(draft.plan.hub).chain(tiles().filter(|&xy| served[xy] >= 3)).collect();
    loops.retain(|&xy| draft.tiles[xy] == Tile::Lane);
    loops.sort_by_key(|&xy| draft.site.from_spawn.distance[xy]);
    for xy in loops {
        if around(xy).any(|next| draft.paved[next]) {
            draft.pave([xy], Role::Filling);
        }
    }
}
