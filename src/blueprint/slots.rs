//! Finds the free tile beside a lane that is quickest to fill.

use screeps::{RoomXY, StructureType};

use super::{
    Role,
    draft::{Draft, FEWEST_DOORS, Tile, Tolls},
    site::{RAMPART_EXIT_RANGE, SAFE_EXIT_RANGE},
};
use crate::geometry::{Flood, Grid, around, tiles};

/// Prices are in tenths of a step.
pub const STEP: u32 = 10;
pub const BEFORE_ROADS: Tolls = Tolls { road: 10, lane: 10, free: 0, swamp: 45 };
pub const ON_ROADS: Tolls = Tolls { road: 10, lane: 10, free: 0, swamp: 3 };
/// Against each tile of new road, so that structures share the lanes that a filler already walks.
const NEW_ROAD: u32 = 7;
/// Against a structure that will need a rampart of its own.
const EXPOSED: u32 = 50;
/// Against a tile outside the wall that stands.
const BEYOND_THE_WALL: u32 = 300;
/// More than this many are never needed, and every one is priced again for each choice.
const SHORTLIST: usize = 170;

/// What is known of the perimeter.
pub struct Shelter {
    /// Behind the ramparts, not on them.
    pub behind: Grid<bool>,
    /// In range of an attacker outside.
    pub exposed: Grid<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub price: u32,
    pub xy: RoomXY,
    /// The lane tile from which it is filled.
    doorstep: RoomXY,
}

pub struct Slots {
    pub flood: Flood,
    /// Cheapest first, at prices that leave out new road.
    shortlist: Vec<Slot>,
}

impl Slots {
    /// The slots nearest to `origin` along the lanes.
    pub fn new(draft: &Draft, origin: RoomXY, tolls: Tolls, shelter: Option<&Shelter>) -> Self {
        let mut costs = draft.costs_inland(tolls);
        if let Some(shelter) = shelter {
            tiles().filter(|&xy| !shelter.behind[xy] && xy != origin).for_each(|xy| costs[xy] = 0);
        }
        let flood = Flood::new([origin], &costs);
        let exit_range = &draft.site.exit_range;
        let slot = |xy: RoomXY| {
            let doorsteps = around(xy).filter(|&next| draft.tiles[next] == Tile::Lane && flood.reaches(next));
            let doorstep = doorsteps.min_by_key(|&next| (flood.distance[next], !draft.paved[next]))?;
            let exposed = shelter.map_or(exit_range[xy] < SAFE_EXIT_RANGE, |shelter| shelter.exposed[xy]);
            // Of equal walks, the rounder base has the shorter perimeter.
            let (dx, dy) = xy - origin;
            let spread = u32::from(dx.unsigned_abs() + dy.unsigned_abs()) * 2;
            let risk = EXPOSED * u32::from(exposed) + BEYOND_THE_WALL * u32::from(draft.site.is_beyond_the_wall(xy));
            Some(Slot { price: u32::from(flood.distance[doorstep]) + spread + risk, xy, doorstep })
        };
        let allowed = |&xy: &RoomXY| {
            draft.tiles[xy] == Tile::Free
                && exit_range[xy] > RAMPART_EXIT_RANGE
                && shelter.is_none_or(|shelter| shelter.behind[xy])
        };
        let mut shortlist: Vec<Slot> = tiles().filter(allowed).filter_map(slot).collect();
        if shortlist.len() > SHORTLIST {
            shortlist.select_nth_unstable(SHORTLIST);
            shortlist.truncate(SHORTLIST);
        }
        shortlist.sort_unstable();
        Self { flood, shortlist }
    }

    /// The slots that are still free, cheapest first.
    pub fn free(&self, draft: &Draft) -> impl Iterator<Item = Slot> {
        self.shortlist.iter().copied().filter(|slot| draft.tiles[slot.xy] == Tile::Free)
    }

    /// Builds on `slot` and paves the way to it.
    pub fn build(&self, draft: &mut Draft, slot: Slot, kind: StructureType, role: Role) {
        draft.place(slot.xy, kind, role);
        let mut route: Vec<RoomXY> = self.flood.back_from(slot.doorstep).collect();
        route.reverse();
        draft.pave(route, Role::Filling);
    }

    /// Builds on the best slot, if any is left, and returns its price.
    pub fn build_best(&self, draft: &mut Draft, kind: StructureType, role: Role) -> Option<u32> {
        let lanes = |xy| around(xy).filter(|&next| draft.tiles[next] == Tile::Lane).count();
        let mut best: Option<Slot> = None;
        for slot in self.free(draft).filter(|slot| kind != StructureType::Spawn || lanes(slot.xy) >= FEWEST_DOORS) {
            if best.is_some_and(|best| best.price <= slot.price) {
                break;
            }
            let walk = u32::from(self.flood.distance[slot.doorstep]);
            for doorstep in around(slot.xy).filter(|&xy| draft.tiles[xy] == Tile::Lane && self.flood.reaches(xy)) {
                let unpaved = |&xy: &RoomXY| draft.tiles[xy] == Tile::Lane && !draft.paved[xy];
                let new_road = self.flood.back_from(doorstep).take_while(unpaved).count() as u32;
                let price = slot.price - walk + u32::from(self.flood.distance[doorstep]) + NEW_ROAD * new_road;
                if best.is_none_or(|best| price < best.price) {
                    best = Some(Slot { price, xy: slot.xy, doorstep });
                }
            }
        }
        self.build(draft, best?, kind, role);
        best.map(|slot| slot.price)
    }
}
