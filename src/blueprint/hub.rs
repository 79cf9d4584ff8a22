//! The hub: one tile ringed by the storage, terminal, link and whatever else one creep should reach.

use std::cmp::Reverse;

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{
    Role,
    draft::{Draft, FEWEST_DOORS, Tile, Tolls},
    lanes::Pattern,
    pace::Pace,
    site::SAFE_EXIT_RANGE,
};
use crate::geometry::{Flood, Grid, around, tiles, within};

/// What the hub creep serves, most needed first.
pub const RING: [StructureType; 7] = [Storage, Terminal, Link, Spawn, Factory, PowerSpawn, Nuker];
/// Nearer than this, the hub takes tiles that the first extensions want.
const SPAWN_CLEARANCE: u32 = 5;
/// The rest of the base needs about this many free tiles within `BASE_RADIUS` of the hub.
const BASE_TILES: u32 = 120;
const BASE_RADIUS: u8 = 6;
const SHORTLIST: usize = 250;
/// Counts against a plan for each structure of the ring that must go elsewhere.
const OUT_OF_REACH: u32 = 80;
/// Counts against a plan for each free tile that the storage lacks.
const CRAMPED_STORAGE: u32 = 100;

/// Tiles that could be the hub, with what counts against each.
pub struct Choices {
    ranked: Vec<(u32, RoomXY)>,
    /// The steps to the spawn and to the feeder, added.
    detour: Grid<u32>,
}

impl Choices {
    pub async fn new(draft: &Draft<'_>, pace: &mut Pace) -> Self {
        pace.before(5).await;
        let on_roads = Tolls { road: 1, lane: 1, free: 1, swamp: 0 };
        let (costs, inland) = (draft.costs(on_roads), draft.costs_inland(on_roads));
        let steps = |origin, costs| {
            let flood = Flood::new(around(origin).filter(|&xy| draft.is_open(xy)), costs);
            Grid::from_fn(|xy| u32::from(flood.distance[xy].min(200)) + 1)
        };
        let (to_spawn, to_feeder) = (steps(draft.site.spawn, &inland), steps(draft.plan.feeder, &costs));
        let to_sources: Vec<Grid<u32>> =
            draft.plan.source_seats.iter().take(2).map(|&seat| steps(seat, &costs)).collect();
        let hauling = |xy: RoomXY| {
            let crowding = SPAWN_CLEARANCE.saturating_sub(xy.get_range_to(draft.site.spawn).into());
            let exposure = u32::from((SAFE_EXIT_RANGE + 1).saturating_sub(draft.site.exit_range[xy]));
            let sources: u32 = to_sources.iter().map(|steps| steps[xy]).sum();
            let beyond = u32::from(around(xy).any(|next| draft.site.is_beyond_the_wall(next)));
            6 * to_spawn[xy] + 4 * to_feeder[xy] + sources + 16 * crowding + 30 * exposure + 200 * beyond
        };

        pace.before(5).await;
        let stores: Vec<RoomXY> = draft
            .plan
            .all(Storage)
            .chain(draft.plan.all(Terminal))
            .chain(draft.plan.with_role(Role::Hub))
            .map(|store| store.xy)
            .collect();
        let fits = |xy: RoomXY| match stores.first() {
            Some(store) => matches!(draft.tiles[xy], Tile::Free | Tile::Lane) && store.is_near_to(xy),
            None => draft.tiles[xy] == Tile::Free && around(xy).filter(|&next| draft.can_build(next)).count() >= 4,
        };
        let mut ranked: Vec<(u32, RoomXY)> = tiles().filter(|&xy| fits(xy)).map(|xy| (hauling(xy), xy)).collect();
        for (cost, hub) in &mut ranked {
            let serves = |xy: RoomXY| draft.can_build(xy) || stores.contains(&xy);
            *cost += 25 * around(*hub).filter(|&xy| !serves(xy)).count() as u32;
            *cost += 300 * stores.iter().filter(|store| !store.is_near_to(*hub)).count() as u32;
        }
        ranked.sort_unstable();
        ranked.truncate(SHORTLIST);
        for (cost, hub) in &mut ranked {
            let roomy = |&xy: &RoomXY| draft.tiles[xy] == Tile::Free && draft.site.exit_range[xy] >= SAFE_EXIT_RANGE;
            *cost += BASE_TILES.saturating_sub(within(*hub, BASE_RADIUS).filter(roomy).count() as u32);
            for xy in ring_road(*hub) {
                *cost += match draft.tiles[xy] {
                    Tile::Seat => 12,
                    Tile::Blocked => 8,
                    Tile::Free | Tile::Lane => draft.site.is_swamp(xy).into(),
                };
            }
        }
        Self { ranked, detour: Grid::from_fn(|xy| to_spawn[xy] + to_feeder[xy]) }
    }

    /// The best hubs for a pattern of lanes, no two alike.
    pub fn best(&self, pattern: Pattern, count: usize) -> Vec<RoomXY> {
        let mut ranked = self.ranked.clone();
        ranked.sort_by_key(|&(cost, xy)| (cost + if pattern.is_centre(xy) { 0 } else { 12 }, xy));
        let spacing = if ranked.len() > 8 { 3 } else { 0 };
        let mut hubs: Vec<RoomXY> = Vec::new();
        for (_, xy) in ranked {
            if hubs.len() < count && hubs.iter().all(|hub| hub.get_range_to(xy) > spacing) {
                hubs.push(xy);
            }
        }
        hubs
    }

    /// Builds the ring round `hub`, leaving one way in. Says whether the room still works.
    pub fn place(&self, draft: &mut Draft, hub: RoomXY) -> bool {
        draft.plan.hub = hub;
        draft.tiles[hub] = Tile::Seat;
        let frontage = |draft: &Draft, xy: RoomXY| {
            let outer = around(xy).filter(|next| !next.is_near_to(hub));
            outer.filter(|&next| matches!(draft.tiles[next], Tile::Free | Tile::Lane)).count() as u32
        };
        // Haulers crowd the storage, so it faces them with its widest side.
        let front_first = |draft: &Draft, xy| (self.detour[xy] + 10).saturating_sub(2 * frontage(draft, xy));
        if draft.lacks(Storage) > 0 {
            let Some(xy) = around(hub).filter(|&xy| may_take(draft, xy)).min_by_key(|&xy| front_first(draft, xy))
            else {
                return false;
            };
            draft.place(xy, Storage, Role::Core);
        }
        let storage = draft.plan.all(Storage).next().map_or(hub, |storage| storage.xy);
        draft.plan.storage = storage;
        let door = around(hub).filter(|&xy| draft.is_open(xy)).min_by_key(|&xy| {
            let wanted = draft.site.has_standing(xy, Link);
            (frontage(draft, xy) == 0, wanted, draft.can_build(xy), !xy.is_near_to(storage), self.detour[xy])
        });
        door.into_iter().for_each(|xy| draft.keep_clear(xy));

        let linked = draft.plan.with_role(Role::Hub).any(|link| link.xy.is_near_to(hub)) || {
            draft.plan.placements.iter_mut().filter(|it| it.role == Role::Hub).for_each(|it| it.role = Role::Core);
            draft.employ_link(hub, 1, Role::Hub)
        };
        for kind in RING {
            if draft.lacks(kind) == 0 || (kind == Link && linked) {
                continue;
            }
            let free = around(hub).filter(|&xy| may_take(draft, xy));
            let reused = |xy| draft.site.has_standing(xy, Link) == (kind == Link);
            let choice = match kind {
                Spawn => {
                    free.filter(|&xy| frontage(draft, xy) >= FEWEST_DOORS as u32).min_by_key(|&xy| self.detour[xy])
                }
                Terminal => free.min_by_key(|&xy| (!reused(xy), front_first(draft, xy))),
                _ => free.min_by_key(|&xy| (!reused(xy), frontage(draft, xy), Reverse(self.detour[xy]))),
            };
            if let Some(xy) = choice {
                draft.place(xy, kind, if kind == Link { Role::Hub } else { Role::Core });
            } else {
                draft.cost += OUT_OF_REACH;
            }
        }
        let served = [Storage, Spawn].into_iter().flat_map(|kind| draft.plan.all(kind)).map(|placement| placement.xy);
        let aprons: Vec<RoomXY> = served.filter(|xy| xy.is_near_to(hub)).flat_map(around).collect();
        let rim = |xy: &RoomXY| ring_road(hub).any(|road| road == *xy) || xy.is_near_to(storage);
        ring_road(hub).chain(aprons.into_iter().filter(rim)).for_each(|xy| draft.keep_clear(xy));
        draft.cost += CRAMPED_STORAGE * (FEWEST_DOORS + 1).saturating_sub(draft.doors(storage)) as u32;
        draft.give_up_islands()
    }
}

fn may_take(draft: &Draft, xy: RoomXY) -> bool {
    let spawn = draft.site.spawn;
    draft.can_build(xy) && (!xy.is_near_to(spawn) || draft.doors(spawn) > FEWEST_DOORS)
}

/// The twelve tiles of the way round a hub's structures.
pub fn ring_road(hub: RoomXY) -> impl Iterator<Item = RoomXY> {
    (-1..=1)
        .flat_map(|along| [(along, -2), (along, 2), (-2, along), (2, along)])
        .filter_map(move |step| hub.checked_add(step))
}
