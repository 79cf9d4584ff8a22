//! A plan being drawn: what each tile is promised to, and what has been placed.

use screeps::{RoomXY, StructureType};

use super::{
    KINDS, Placement, Plan, Rebuild, Role,
    site::{RAMPART_EXIT_RANGE, Site, is_solid, quota},
};
use crate::geometry::{Flood, Grid, around, reach, tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A wall, a structure, or ground that cannot be reached.
    Blocked,
    Free,
    /// Kept for walking, paved or not.
    Lane,
    /// A creep works here, so routes avoid it.
    Seat,
}

/// What a step costs a route, by the tile stepped on. 0 forbids it.
#[derive(Clone, Copy)]
pub struct Tolls {
    pub road: u8,
    pub lane: u8,
    pub free: u8,
    /// Added on swamp.
    pub swamp: u8,
}

/// A route takes up to this many more steps to keep off a seat.
const SEAT_DETOUR: u8 = 15;
const EXIT_STRIP_DETOUR: u8 = 15;

/// The free tiles that a spawn or the storage needs beside it, lest creeps jam there.
pub const FEWEST_DOORS: usize = 3;

#[derive(Clone)]
pub struct Draft<'a> {
    pub site: &'a Site<'a>,
    pub tiles: Grid<Tile>,
    pub paved: Grid<bool>,
    pub plan: Plan,
    /// What counts against this draft so far, in tenths of a step on a busy route.
    pub cost: u32,
}

impl<'a> Draft<'a> {
    pub fn new(site: &'a Site<'a>) -> Self {
        let survey = site.survey;
        let plan = Plan {
            placements: Vec::new(),
            hub: site.spawn,
            storage: site.spawn,
            source_seats: survey.sources.clone(),
            mineral_seat: None,
            feeder: survey.controller,
            upgrade_seats: Vec::new(),
            complete: false,
            rebuild: Rebuild::None,
        };
        let tiles = Grid::from_fn(|xy| if site.walkable[xy] { Tile::Free } else { Tile::Blocked });
        let mut draft = Self { site, tiles, paved: Grid::filled(false), plan, cost: 0 };
        for &(xy, kind) in &site.fixed {
            draft.place(xy, kind, if kind == StructureType::Lab { Role::Output } else { Role::Core });
        }
        if let Some(&(storage, _)) = site.fixed.iter().find(|(_, kind)| *kind == StructureType::Storage) {
            draft.employ_link(storage, 2, Role::Hub);
        }
        draft
    }

    /// Gives `role` to the nearest standing link that has none, if one is in range. Says whether one was.
    pub fn employ_link(&mut self, near: RoomXY, range: u8, role: Role) -> bool {
        let spare =
            self.plan.placements.iter_mut().filter(|it| it.kind == StructureType::Link && it.role == Role::Core);
        let nearest = spare.filter(|link| link.xy.in_range_to(near, range)).min_by_key(|it| it.xy.get_range_to(near));
        nearest.map(|link| link.role = role).is_some()
    }

    /// Whether a standing link with no role touches the tile.
    pub fn has_spare_link(&self, xy: RoomXY) -> bool {
        self.plan.all(StructureType::Link).any(|link| link.role == Role::Core && link.xy.is_near_to(xy))
    }

    pub fn place(&mut self, xy: RoomXY, kind: StructureType, role: Role) {
        if is_solid(kind) {
            self.tiles[xy] = Tile::Blocked;
        }
        self.plan.placements.push(Placement { xy, kind, level: 0, role });
    }

    pub fn can_build(&self, xy: RoomXY) -> bool {
        self.tiles[xy] == Tile::Free && self.site.exit_range[xy] >= RAMPART_EXIT_RANGE && !self.site.spared[xy]
    }

    pub fn is_open(&self, xy: RoomXY) -> bool {
        self.tiles[xy] != Tile::Blocked
    }

    /// How many tiles beside `xy` are neither blocked nor sat on.
    pub fn doors(&self, xy: RoomXY) -> usize {
        around(xy).filter(|&next| matches!(self.tiles[next], Tile::Free | Tile::Lane)).count()
    }

    /// How many more of `kind` the game allows.
    pub fn lacks(&self, kind: StructureType) -> usize {
        quota(kind).saturating_sub(self.plan.all(kind).count())
    }

    pub fn keep_clear(&mut self, xy: RoomXY) {
        if self.tiles[xy] == Tile::Free {
            self.tiles[xy] = Tile::Lane;
        }
    }

    /// Lays road along `route`, except under a seat.
    pub fn pave(&mut self, route: impl IntoIterator<Item = RoomXY>, role: Role) {
        for xy in route {
            self.keep_clear(xy);
            if self.tiles[xy] == Tile::Lane && !std::mem::replace(&mut self.paved[xy], true) {
                self.place(xy, StructureType::Road, role);
            }
        }
    }

    pub fn costs(&self, tolls: Tolls) -> Grid<u8> {
        let mut costs = Grid::filled(0);
        let cells = self.tiles.cells().iter().zip(self.paved.cells()).zip(self.site.survey.ground.cells());
        for (cost, ((tile, &paved), &terrain)) in costs.cells_mut().iter_mut().zip(cells) {
            let toll = match tile {
                Tile::Blocked => 0,
                Tile::Free => tolls.free,
                Tile::Lane if paved => tolls.road,
                Tile::Lane => tolls.lane,
                Tile::Seat => tolls.lane * SEAT_DETOUR,
            };
            *cost = toll + if toll != 0 && terrain == screeps::Terrain::Swamp { tolls.swamp } else { 0 };
        }
        costs
    }

    /// As `costs`, for siting the base: what lies beyond the strip along an exit cannot share its perimeter.
    pub fn costs_inland(&self, tolls: Tolls) -> Grid<u8> {
        let mut costs = self.costs(tolls);
        for (cost, &range) in costs.cells_mut().iter_mut().zip(self.site.exit_range.cells()) {
            *cost = cost.saturating_mul(if range < RAMPART_EXIT_RANGE { EXIT_STRIP_DETOUR } else { 1 });
        }
        costs
    }

    /// Gives up the ground that is now cut off from the hub. Says whether every seat and structure is still in reach.
    pub fn give_up_islands(&mut self) -> bool {
        let joined = reach([self.plan.hub], |xy| self.is_open(xy));
        let seats_joined = tiles().all(|xy| joined[xy] || self.tiles[xy] != Tile::Seat);
        let stranded =
            |xy: RoomXY| around(xy).any(|next| self.site.walkable[next]) && !around(xy).any(|next| joined[next]);
        let none_stranded = !self.solids().any(stranded);
        tiles().filter(|&xy| !joined[xy]).for_each(|xy| self.tiles[xy] = Tile::Blocked);
        seats_joined && none_stranded
    }

    pub fn solids(&self) -> impl Iterator<Item = RoomXY> {
        self.plan.placements.iter().filter(|placement| is_solid(placement.kind)).map(|placement| placement.xy)
    }

    pub fn into_plan(mut self) -> Plan {
        let placements = &mut self.plan.placements;
        placements.sort_by_cached_key(|placement| KINDS.iter().position(|&kind| kind == placement.kind));
        for same_kind in placements.chunk_by_mut(|a, b| a.kind == b.kind) {
            for (placement, before) in same_kind.iter_mut().zip(0..) {
                let allowed = |level: &u8| placement.kind.controller_structures((*level).into()) > before;
                placement.level = (1..8).find(allowed).unwrap_or(8);
            }
        }
        self.plan
    }
}

/// The walk from the flood's origin to the nearest tile that touches `target`.
pub fn route_beside(flood: &Flood, target: RoomXY) -> Vec<RoomXY> {
    let end = around(target).min_by_key(|&xy| flood.distance[xy]);
    let mut route: Vec<RoomXY> = end.into_iter().flat_map(|xy| flood.back_from(xy)).collect();
    route.reverse();
    route
}
