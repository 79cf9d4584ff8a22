//! The perimeter, the roads and links that serve it, and ramparts over what it cannot shelter.

use screeps::{RoomXY, StructureType::*};

use super::{
    Role,
    draft::{Draft, Tile, Tolls, route_beside},
    lanes::{exit_mouths, road_costs},
    pace::Pace,
    plan::outside,
    site::is_solid,
    site::{RAMPART_EXIT_RANGE, SHOT_RANGE, landmarks},
    slots::{ON_ROADS, Shelter, Slot, Slots},
};
use crate::geometry::{Flood, Grid, MinCut, around, range_to, tiles};

/// A rampart's price in the cut, as far out as the towers hit hard.
const RAMPART_PRICE: u32 = 6;
const STANDING_PRICE: u8 = 1;
const STRONG_FIRE_RANGE: u8 = 6;
/// Added where a defender could not stand.
const NO_FOOTING: u32 = 12;
/// A gate this near to a link needs none of its own.
const LINK_SPACING: u8 = 5;

/// Which of the many closed lines to look for.
#[derive(Clone, Copy)]
pub struct Outline {
    /// How much a rampart's price rises with each four tiles beyond strong fire. Low gives few ramparts, far off.
    pub tightness: u32,
    pub with_upgraders: bool,
    /// Building ground to take in beyond the need, as the defenders' roads may use some up.
    pub spare_slots: usize,
}

/// The cheapest closed line that keeps the base of `draft` out of shot.
pub async fn cut(draft: &Draft<'_>, outline: Outline, pace: &mut Pace) -> Vec<RoomXY> {
    pace.before(6).await;
    let (site, plan) = (draft.site, &draft.plan);
    let ground = &site.survey.ground;
    let mut kept = Grid::filled(false);
    let base = plan.placements.iter().filter(|placement| is_solid(placement.kind));
    let base = base.filter(|placement| !matches!(placement.role, Role::Source | Role::Controller));
    let base: Vec<RoomXY> = base.map(|placement| placement.xy).collect();
    let is_sheltered = |xy: &RoomXY| !site.is_beyond_the_wall(*xy) || site.fixed.iter().any(|(fixed, _)| fixed == xy);
    if let Some(enclosure) = site.enclosure.as_ref().filter(|_| base.iter().all(is_sheltered)) {
        return enclosure.ramparts.clone();
    }
    let mut built = Grid::filled(false);
    site.standing.iter().filter(|(_, kind)| *kind == Rampart).for_each(|&(xy, _)| built[xy] = true);
    let mut ring = base.clone();
    let roads = Flood::new([plan.hub], &draft.costs(Tolls { road: 1, lane: 3, free: 0, swamp: 0 }));
    let mut ways: Vec<RoomXY> = ring.iter().flat_map(|&xy| route_beside(&roads, xy)).collect();
    if outline.with_upgraders {
        ring.extend(plan.with_role(Role::Controller).map(|placement| placement.xy));
        ways.extend(roads.back_from(plan.feeder));
    }
    ring.iter().for_each(|&xy| kept[xy] = true);
    for _ in 1..SHOT_RANGE {
        let next = ring.into_iter().flat_map(around).filter(|&xy| !ground.is_wall(xy) && !built[xy]);
        ring = next.filter(|&xy| !std::mem::replace(&mut kept[xy], true)).collect();
    }
    let enclosed = site.enclosure.iter().flat_map(|it| tiles().filter(|&xy| it.inside[xy] && !built[xy]));
    ways.into_iter().chain(enclosed).for_each(|xy| kept[xy] = true);

    let middle = |axis: fn(&RoomXY) -> u8| {
        (base.iter().map(|xy| usize::from(axis(xy))).sum::<usize>() / base.len().max(1)) as u8
    };
    let centre = RoomXY::checked_new(middle(|xy| xy.x.u8()), middle(|xy| xy.y.u8())).unwrap_or(plan.hub);
    let mut prices = Grid::from_fn(|xy| {
        let beyond = u32::from(xy.get_range_to(centre).saturating_sub(STRONG_FIRE_RANGE));
        let footing = if matches!(draft.tiles[xy], Tile::Free | Tile::Lane) { 0 } else { NO_FOOTING };
        u8::from(!ground.is_wall(xy)) * (RAMPART_PRICE + beyond * outline.tightness / 4 + footing).min(200) as u8
    });
    tiles().filter(|&xy| built[xy] && !ground.is_wall(xy)).for_each(|xy| prices[xy] = STANDING_PRICE);
    landmarks(site.survey).filter(|&xy| !ground.is_wall(xy)).for_each(|xy| prices[xy] = u8::MAX);
    let mut cut = MinCut::new(&prices, &kept, &Grid::from_fn(|xy| site.exit_range[xy] < RAMPART_EXIT_RANGE));
    loop {
        pace.before(1).await;
        if let Some(mut perimeter) = cut.advance() {
            // A structure as near to an exit as a rampart may stand can only be part of the line.
            let on_the_line = |xy: &&RoomXY| site.exit_range[**xy] == RAMPART_EXIT_RANGE && !perimeter.contains(xy);
            perimeter.extend(base.iter().filter(on_the_line).collect::<Vec<_>>());
            return perimeter;
        }
    }
}

/// Raises `perimeter`, and paves it and one way to each stretch of it.
pub async fn raise(draft: &mut Draft<'_>, perimeter: &[RoomXY], pace: &mut Pace) -> Shelter {
    pace.before(2).await;
    let outside = outside(&draft.site.survey.ground, perimeter.iter().copied());
    let range = range_to(|xy| outside[xy]);
    let mut shelter =
        Shelter { behind: Grid::from_fn(|xy| !outside[xy]), exposed: Grid::from_fn(|xy| range[xy] <= SHOT_RANGE) };
    for &xy in perimeter {
        draft.place(xy, Rampart, Role::Perimeter);
        shelter.behind[xy] = false;
    }
    let mut unserved: Vec<RoomXY> = perimeter.iter().copied().filter(|&xy| draft.is_open(xy)).collect();
    while !unserved.is_empty() {
        pace.before(1).await;
        let mut costs = road_costs(draft);
        costs.cells_mut().iter_mut().zip(outside.cells()).for_each(|(cost, &outside)| *cost *= u8::from(!outside));
        let flood = Flood::new([draft.plan.hub], &costs);
        unserved.sort_by_key(|&xy| flood.distance[xy]);
        let mut stretch = vec![unserved.remove(0)];
        let mut done = 0;
        while let Some(&tile) = stretch.get(done) {
            stretch.extend(unserved.extract_if(.., |xy| xy.is_near_to(tile)));
            done += 1;
        }
        let route: Vec<RoomXY> = flood.back_from(stretch[0]).collect();
        draft.pave(route.into_iter().rev().chain(stretch), Role::Access);
    }
    shelter
}

/// Puts spare links where the ways to the exits cross the perimeter, farthest from the storage first.
pub async fn place_gate_links(draft: &mut Draft<'_>, shelter: &Shelter, pace: &mut Pace) {
    pace.before(2).await;
    let (site, storage) = (draft.site, draft.plan.storage);
    let standing = draft.plan.placements.iter_mut().filter(|it| it.kind == Link && it.role == Role::Core);
    let standing = standing.filter(|link| site.fixed.contains(&(link.xy, Link)));
    standing.filter(|link| !link.xy.in_range_to(storage, LINK_SPACING)).for_each(|link| link.role = Role::Gate);
    let flood = Flood::new([storage], &road_costs(draft));
    let way_out = |exit| route_beside(&flood, exit).into_iter().take_while(|&xy| shelter.behind[xy]).collect();
    let mut ways: Vec<Vec<RoomXY>> = exit_mouths(draft, &flood).into_iter().map(way_out).collect();
    ways.sort_by_key(|way| std::cmp::Reverse(way.len()));
    for way in ways {
        let Some(&gate) = way.last().filter(|&&gate| draft.lacks(Link) > 0 && !has_link(draft, gate)) else { continue };
        pace.before(2).await;
        way.iter().for_each(|&xy| draft.keep_clear(xy));
        let slots = Slots::new(draft, gate, ON_ROADS, Some(shelter));
        let beside_the_way = |slot: &Slot| way.iter().any(|xy| xy.is_near_to(slot.xy)) && !has_link(draft, slot.xy);
        let slot = slots.free(draft).filter(beside_the_way).find(|slot| slot.xy.in_range_to(gate, LINK_SPACING));
        if let Some(slot) = slot {
            draft.place(slot.xy, Link, Role::Gate);
        }
    }
}

fn has_link(draft: &Draft, xy: RoomXY) -> bool {
    let mut links = draft.plan.all(Link).filter(|link| matches!(link.role, Role::Hub | Role::Gate));
    links.any(|link| link.xy.in_range_to(xy, LINK_SPACING))
}

/// Covers each structure that can be shot, and the tiles from which the controller can be attacked.
pub fn cover(draft: &mut Draft, shelter: &Shelter) {
    let survey = draft.site.survey;
    let exposed = |cheap: bool| {
        let solids = draft.plan.placements.iter().filter(|it| is_solid(it.kind) && shelter.exposed[it.xy]);
        solids.filter(move |it| matches!(it.kind, Extension | Link | Observer) == cheap).map(|it| it.xy)
    };
    let by_controller = around(survey.controller)
        .filter(|&xy| !survey.ground.is_wall(xy) && !shelter.behind[xy] && landmarks(survey).all(|it| it != xy));
    let covers: Vec<RoomXY> = exposed(false).chain(by_controller).chain(exposed(true)).collect();
    for xy in covers {
        if draft.site.exit_range[xy] >= RAMPART_EXIT_RANGE && draft.plan.all(Rampart).all(|rampart| rampart.xy != xy) {
            draft.place(xy, Rampart, Role::Cover);
        }
    }
}
