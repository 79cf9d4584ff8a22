//! The perimeter, the roads and links that serve it, and ramparts over what it cannot shelter.

use screeps::{RoomXY, StructureType::*};

use super::{
    Role,
    draft::{Draft, Tile, Tolls, is_solid, route_beside},
    lanes::exit_mouths,
    plan::outside,
    planner::Pace,
    site::{RAMPART_EXIT_RANGE, SHOT_RANGE, landmarks},
    slots::{ON_ROADS, Shelter, Slots},
};
use crate::geometry::{Flood, Grid, MinCut, around, range_to, tiles};

/// A rampart's price in the cut. It rises by one for every few tiles from the hub, as towers weaken and walks grow.
const RAMPART_PRICE: u8 = 6;
const TILES_PER_PRICE: u8 = 5;
/// Added where a defender could not stand.
const NO_FOOTING: u8 = 12;
const ACCESS_TOLLS: Tolls = Tolls { road: 2, lane: 4, free: 6, swamp: 1 };
const ALONG_PERIMETER_TOLL: u8 = 2;

/// The cheapest closed line that keeps the base of `draft` out of shot, with the upgraders too if asked.
pub async fn cut(draft: &Draft<'_>, with_upgraders: bool, pace: &mut Pace) -> Vec<RoomXY> {
    pace.before(6).await;
    let (site, plan) = (draft.site, &draft.plan);
    let ground = &site.survey.ground;
    let mut kept = Grid::filled(false);
    let base = plan.placements.iter().filter(|placement| is_solid(placement.kind));
    let base = base.filter(|placement| !matches!(placement.role, Role::Source | Role::Controller));
    let mut ring: Vec<RoomXY> = base.map(|placement| placement.xy).collect();
    let roads = Flood::new([plan.hub], &draft.costs(Tolls { road: 1, lane: 3, free: 0, swamp: 0 }));
    let mut ways: Vec<RoomXY> = ring.iter().flat_map(|&xy| route_beside(&roads, xy)).collect();
    if with_upgraders {
        ring.extend(plan.with_role(Role::Controller).map(|placement| placement.xy));
        ways.extend(roads.back_from(plan.feeder));
    }
    ring.iter().for_each(|&xy| kept[xy] = true);
    for _ in 1..SHOT_RANGE {
        let next = ring.into_iter().flat_map(around).filter(|&xy| !ground.is_wall(xy));
        ring = next.filter(|&xy| !std::mem::replace(&mut kept[xy], true)).collect();
    }
    ways.into_iter().for_each(|xy| kept[xy] = true);

    let mut prices = Grid::from_fn(|xy| {
        let footing = if matches!(draft.tiles[xy], Tile::Free | Tile::Lane) { 0 } else { NO_FOOTING };
        u8::from(!ground.is_wall(xy)) * (RAMPART_PRICE + xy.get_range_to(plan.hub) / TILES_PER_PRICE + footing)
    });
    landmarks(site.survey).filter(|&xy| !ground.is_wall(xy)).for_each(|xy| prices[xy] = u8::MAX);
    let mut cut = MinCut::new(&prices, &kept, &Grid::from_fn(|xy| site.exit_range[xy] < RAMPART_EXIT_RANGE));
    loop {
        pace.before(1).await;
        if let Some(perimeter) = cut.advance() {
            return perimeter;
        }
    }
}

/// Raises `perimeter` and paves the defenders' way to every tile of it.
pub fn raise(draft: &mut Draft, perimeter: &[RoomXY]) -> Shelter {
    let outside = outside(&draft.site.survey.ground, perimeter.iter().copied());
    let mut behind = Grid::from_fn(|xy| !outside[xy]);
    let mut costs = draft.costs(ACCESS_TOLLS);
    tiles().filter(|&xy| outside[xy]).for_each(|xy| costs[xy] = 0);
    for &xy in perimeter {
        draft.place(xy, Rampart, Role::Perimeter);
        behind[xy] = false;
        costs[xy] = costs[xy].min(ALONG_PERIMETER_TOLL);
    }
    let flood = Flood::new([draft.plan.hub], &costs);
    for &xy in perimeter {
        let route: Vec<RoomXY> = flood.back_from(xy).collect();
        draft.pave(route.into_iter().rev(), Role::Access);
    }
    let range = range_to(|xy| outside[xy]);
    Shelter { behind, exposed: Grid::from_fn(|xy| range[xy] <= SHOT_RANGE) }
}

/// Puts the spare links where the ways to the exits cross the perimeter, as far from other links as can be.
pub async fn place_gate_links(draft: &mut Draft<'_>, shelter: &Shelter, pace: &mut Pace) {
    pace.before(2).await;
    let flood = Flood::new([draft.plan.storage], &draft.costs(Tolls { road: 2, lane: 3, free: 4, swamp: 2 }));
    let last_inside = |exit| route_beside(&flood, exit).into_iter().take_while(|&xy| shelter.behind[xy]).last();
    let gates: Vec<RoomXY> = exit_mouths(draft, &flood).into_iter().filter_map(last_inside).collect();
    for _ in 0..draft.lacks(Link) {
        pace.before(1).await;
        let inner_links = || draft.plan.all(Link).filter(|link| matches!(link.role, Role::Hub | Role::Gate));
        let loneliness = |gate: &&RoomXY| inner_links().map(|link| link.xy.get_range_to(**gate)).min();
        let gate = gates.iter().max_by_key(loneliness).copied().unwrap_or(draft.plan.storage);
        let slots = Slots::new(draft, draft.plan.storage, ON_ROADS, Some(shelter));
        let nearest =
            slots.free(draft).min_by_key(|slot| slot.xy.get_range_to(gate) + 4 * u8::from(shelter.exposed[slot.xy]));
        if let Some(slot) = nearest {
            slots.build(draft, slot, Link, Role::Gate);
        }
    }
}

/// Covers each structure that can be shot, and the tiles from which the controller can be attacked.
pub fn cover(draft: &mut Draft, shelter: &Shelter) {
    let site = draft.site;
    let mut exposed: Vec<_> =
        draft.plan.placements.iter().filter(|it| is_solid(it.kind) && shelter.exposed[it.xy]).collect();
    exposed.sort_by_key(|placement| matches!(placement.kind, Extension | Link | Observer));
    let (precious, cheap) =
        exposed.split_at(exposed.partition_point(|it| !matches!(it.kind, Extension | Link | Observer)));
    let by_controller = around(site.survey.controller).filter(|&xy| {
        !site.survey.ground.is_wall(xy) && !shelter.behind[xy] && landmarks(site.survey).all(|it| it != xy)
    });
    let covers: Vec<RoomXY> =
        precious.iter().map(|it| it.xy).chain(by_controller).chain(cheap.iter().map(|it| it.xy)).collect();
    for xy in covers {
        if site.exit_range[xy] >= RAMPART_EXIT_RANGE && draft.plan.all(Rampart).all(|rampart| rampart.xy != xy) {
            draft.place(xy, Rampart, Role::Cover);
        }
    }
}
