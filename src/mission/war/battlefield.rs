//! The enemy's room and the one that it is attacked from, as one map on which a formation finds its cheapest breach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use screeps::{Position, RoomName, StructureType};

use super::force::{Formation, Weapon};
use super::ground::{Ground, SWAMP_LEAD};
use super::points::{PITCH, Point, corner, plus, point, range, square, tile_in};
use crate::world::{Creep, at};

const NEVER: u32 = u32::MAX;
const STEPS: [Point; 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
/// The tiles of a quad, clockwise.
const BLOCK: [Point; 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
/// Costs are in quarters of a tick, so that a straight step can be preferred to a slanting one.
const TICK: u32 = 4;
/// The ticks that a formation would rather walk than take one step within a keeper's reach, or wait for a creep.
const DETOUR_TICKS: u32 = 15;
/// And than take one within the defenders' reach, or work there.
const DEADLY_TICKS: [u32; 2] = [30, 1000];
/// How far from the seam a squad forms up and recovers.
const CAMP_DEPTH: std::ops::RangeInclusive<i32> = 2..=5;

#[derive(Clone, Copy, Default)]
pub struct Cell {
    /// For a step onto it, with 0 for none.
    pub ticks: u32,
    pub barrier: u32,
    seam: bool,
    /// A stronghold's rampart on which a defender can stand.
    pub perch: bool,
    pub guarded: bool,
    deadly: bool,
}

pub struct Battlefield {
    pub target: RoomName,
    staging: RoomName,
    origin: Point,
    size: Point,
    cells: Vec<Cell>,
    footprint: &'static [Point],
    /// Whether it stays out of arm's reach of every perch.
    pub aloof: bool,
    /// Whether it can break a wall from further off than it would step.
    shoots: bool,
    /// For each anchor, the top left of a formation: the cost from there, and the next anchor or itself.
    advance: Vec<(u32, usize)>,
    retreat: Vec<(u32, usize)>,
    pub goals: Vec<Point>,
    pub camp: Point,
}

impl Battlefield {
    /// `wrecking` is what the formation does to a structure each tick. `None` if it has no way to any goal.
    /// A force in the field also gives the fire that it bears, how many forces strike, and its members, and heeds the creeps that are in sight.
    pub fn new(
        ground: Ground,
        staging: RoomName,
        (formation, weapon): (Formation, Weapon),
        wrecking: u32,
        fielded: Option<(u32, u32, &[&Creep])>,
    ) -> Option<Self> {
        let (target, fort) = (ground.target, ground.fort);
        let (a, b) = (corner(target), corner(staging));
        let size = ((a.0 - b.0).abs() + PITCH + 1, (a.1 - b.1).abs() + PITCH + 1);
        if size.0 + size.1 != 3 * PITCH + 2 {
            return None;
        }
        let mut battlefield = Self {
            target,
            staging,
            origin: (a.0.min(b.0), a.1.min(b.1)),
            size,
            cells: vec![Cell::default(); (size.0 * size.1) as usize],
            footprint: if formation == Formation::Quad { &BLOCK } else { &BLOCK[..1] },
            aloof: weapon == Weapon::Bow && fort.is_stronghold() && fort.guard().0 > 0,
            shoots: weapon == Weapon::Bow,
            advance: Vec::new(),
            retreat: Vec::new(),
            goals: fort.goals().into_iter().map(|xy| point(at(target, xy))).collect(),
            camp: b,
        };
        battlefield.draw(ground)?;
        fielded.inspect(|&(bears, forces, members)| {
            battlefield.heed(ground, wrecking.saturating_mul(forces), bears, members);
            battlefield.share_a_mark(ground, forces);
        });
        let time = |hits: u32| (u64::from(hits) * u64::from(TICK) / u64::from(wrecking.max(1))).min(1 << 24) as u32;
        let strikers = if formation == Formation::Quad { [4, 2, 2][weapon as usize] } else { 1 };
        let finishes = battlefield.goals.iter().flat_map(|&goal| {
            let reach = i32::from(weapon.range());
            let near =
                (-reach - 1..=reach).flat_map(move |dx| (-reach - 1..=reach).map(move |dy| plus(goal, (dx, dy))));
            let (battlefield, hits) = (&battlefield, battlefield.cell(goal).barrier);
            near.filter(move |anchor| !battlefield.is_on_seam(*anchor)).filter_map(move |anchor| {
                let in_reach = battlefield.tiles(anchor).filter(|tile| range(*tile, goal) <= reach).count() as u32;
                (in_reach > 0).then(|| (anchor, time(hits) * strikers / in_reach.min(strikers)))
            })
        });
        let advance = battlefield.flood(finishes.collect(), |anchor| {
            battlefield.blockers(anchor).map(|it| time(battlefield.cell(it).barrier)).sum()
        });
        let camps = (0..battlefield.cells.len()).filter(|&index| {
            let anchor = battlefield.point_of(index);
            advance[index].0 != NEVER
                && battlefield.tiles(anchor).all(|tile| CAMP_DEPTH.contains(&battlefield.depth(tile)))
        });
        let ease =
            |index| battlefield.step_cost(battlefield.point_of(index)).unwrap_or(0) * CAMP_DEPTH.end().unsigned_abs();
        battlefield.camp = battlefield.point_of(camps.min_by_key(|&index| advance[index].0 + ease(index))?);
        battlefield.advance = advance;
        Some(battlefield)
    }

    fn draw(&mut self, ground: Ground) -> Option<()> {
        for room in [self.staging, self.target] {
            let (terrain, tiles) = (&ground.world.chart(room)?.ground, ground.surfaces.tiles(room)?);
            let other = if room == self.target { self.staging } else { self.target };
            for xy in crate::geometry::tiles() {
                let place = point(at(room, xy));
                let seam = tile_in(other, place).is_some();
                let open = !terrain.is_wall(xy)
                    && (room == self.target || tiles[xy].is_passable())
                    && xy.is_room_edge() == seam;
                let ticks = u32::from(open) * if tiles[xy].is_bare_swamp() { 5 } else { 1 };
                *self.cell_mut(place)? = Cell { ticks, seam, guarded: tiles[xy].is_guarded(), ..Cell::default() };
            }
        }
        let fort = ground.fort;
        for piece in fort
            .pieces
            .iter()
            .filter(|it| it.kind != StructureType::Container && !(it.ours && it.kind == StructureType::Rampart))
        {
            let cell = self.cell_mut(point(at(self.target, piece.xy)))?;
            cell.perch = cell.barrier == 0 && piece.kind == StructureType::Rampart;
            cell.barrier = cell.barrier.saturating_add(piece.hits);
            cell.ticks *= u32::from(piece.hits > 0 && !piece.ours);
        }
        let rooms = [self.staging, self.target].into_iter().filter_map(|room| ground.world.rooms.get(&room));
        for stranger in rooms.flat_map(|room| &room.strangers) {
            let cell = self.cell_mut(point(stranger.pos))?;
            cell.ticks += if cell.ticks > 0 { DETOUR_TICKS } else { 0 };
        }
        Some(())
    }

    /// Marks where defenders can kill, where masons make a wall dearer, and where another force of ours stands.
    fn heed(&mut self, ground: Ground, wrecking: u32, bears: u32, members: &[&Creep]) {
        let target = self.target;
        for xy in crate::geometry::tiles().filter(|xy| ground.is_defended_near(*xy, 4 + SWAMP_LEAD)) {
            if let Some(cell) = self.cell_mut(point(at(target, xy))) {
                let net = wrecking.saturating_sub(ground.mending_at(xy)).max(wrecking / 8).max(1);
                cell.barrier =
                    (u64::from(cell.barrier) * u64::from(wrecking.max(1)) / u64::from(net)).min(1 << 30) as u32;
                cell.deadly = ground.is_deadly(xy, bears);
            }
        }
        let others = ground.world.creeps.iter().filter(|it| it.pos.room_name() == target && !it.pos.is_room_edge());
        for other in others.filter(|it| it.body.size() > 1 && members.iter().all(|member| member.id != it.id)) {
            // One that is still on its way will have moved on, and the same way leads all to the same wall.
            let is_at_work = square(point(other.pos), 2).any(|near| self.cell(near).perch);
            self.cell_mut(point(other.pos)).into_iter().for_each(|cell| cell.deadly |= is_at_work);
        }
    }

    /// The weakest rampart that any of our strikers stands beside falls as many times sooner as there are forces.
    fn share_a_mark(&mut self, ground: Ground, forces: u32) {
        let inside = ground.world.creeps.iter().filter(|it| it.pos.room_name() == self.target);
        let strikers = inside.filter(|it| it.body.tough > 0 && it.body.work + it.body.attack > 0);
        let beside = strikers.flat_map(|it| square(point(it.pos), 1)).filter(|it| self.cell(*it).perch);
        if let Some(cell) = beside.min_by_key(|it| (self.cell(*it).barrier, *it)).and_then(|it| self.cell_mut(it)) {
            cell.barrier = cell.barrier.div_ceil(forces.max(1));
        }
    }

    /// Dijkstra's search outward from the places where a march ends. `breaking` is what entering an anchor adds.
    fn flood(&self, ends: Vec<(Point, u32)>, breaking: impl Fn(Point) -> u32) -> Vec<(u32, usize)> {
        let mut best = vec![(NEVER, 0); self.cells.len()];
        let mut open = BinaryHeap::new();
        for (anchor, cost) in ends.into_iter().filter(|(anchor, _)| self.step_cost(*anchor).is_some()) {
            if let Some(index) = self.index(anchor).filter(|index| cost < best[*index].0) {
                best[index] = (cost, index);
                open.push(Reverse((cost, index)));
            }
        }
        while let Some(Reverse((cost, index))) = open.pop() {
            let next = self.point_of(index);
            let Some(step) = self.step_cost(next).filter(|_| cost == best[index].0) else { continue };
            let (breaking, lands_on_seam) = (breaking(next), self.is_on_seam(next));
            for (rank, way) in STEPS.into_iter().enumerate() {
                let (from, cost) =
                    (plus(next, way), cost.saturating_add(step + u32::from(rank >= 4)).saturating_add(breaking));
                let is_exposed = breaking > 0 && !self.shoots && self.tiles(from).any(|tile| self.cell(tile).deadly);
                let cost = cost.saturating_add(u32::from(is_exposed) * TICK * DEADLY_TICKS[1]);
                let Some(before) = self.index(from).filter(|before| cost < best[*before].0) else { continue };
                // Nobody can walk along the seam, nor stand on it to work.
                let slides = lands_on_seam
                    && self.tiles(from).zip(self.tiles(next)).any(|(a, b)| self.cell(a).seam && self.cell(b).seam);
                let works_there = breaking > 0 && self.is_on_seam(from);
                if !slides && !works_there && self.step_cost(from).is_some() {
                    best[before] = (cost, index);
                    open.push(Reverse((cost, before)));
                }
            }
        }
        best
    }

    /// The slowest tile sets the pace.
    fn step_cost(&self, anchor: Point) -> Option<u32> {
        self.tiles(anchor).map(|tile| self.cell(tile)).try_fold(0, |slowest, cell| {
            let detour = u32::from(cell.guarded) * DETOUR_TICKS + u32::from(cell.deadly) * DEADLY_TICKS[0];
            (cell.ticks > 0).then(|| slowest.max(TICK * (cell.ticks + detour)))
        })
    }

    /// What must fall before the formation can stand at an anchor.
    pub fn blockers(&self, anchor: Point) -> impl Iterator<Item = Point> {
        let (side, margin) = (self.footprint.len().isqrt() as i32, i32::from(self.aloof));
        let span = move || -margin..side + margin;
        let around = span()
            .flat_map(move |dx| span().map(move |dy| ((dx, dy), (0..side).contains(&dx) && (0..side).contains(&dy))));
        around.map(move |(offset, under)| (plus(anchor, offset), under)).filter_map(|(tile, under)| {
            let cell = self.cell(tile);
            (cell.barrier > 0 && (under || cell.perch)).then_some(tile)
        })
    }

    pub fn tiles(&self, anchor: Point) -> impl Iterator<Item = Point> + use<> {
        self.footprint.iter().map(move |offset| plus(anchor, *offset))
    }

    pub fn is_on_seam(&self, anchor: Point) -> bool {
        self.tiles(anchor).any(|tile| self.cell(tile).seam)
    }

    /// Whether the formation can stand there as things are.
    pub fn is_clear(&self, anchor: Point) -> bool {
        self.step_cost(anchor).is_some() && self.blockers(anchor).next().is_none()
    }

    /// The next anchor toward a goal, or the same if a goal is in reach.
    pub fn forward(&self, anchor: Point) -> Option<Point> {
        self.follow(&self.advance, anchor)
    }

    /// The next anchor toward the camp, by the way that is open.
    pub fn back(&mut self, anchor: Point) -> Option<Point> {
        if self.retreat.is_empty() {
            let walled = |anchor| self.tiles(anchor).any(|tile| self.cell(tile).barrier > 0);
            self.retreat = self.flood(vec![(self.camp, 0)], |anchor| if walled(anchor) { NEVER } else { 0 });
        }
        self.follow(&self.retreat, anchor)
    }

    fn follow(&self, field: &[(u32, usize)], anchor: Point) -> Option<Point> {
        let (cost, next) = *field.get(self.index(anchor)?)?;
        (cost != NEVER).then(|| self.point_of(next))
    }

    pub fn nearest_goal(&self, anchor: Point) -> Option<Point> {
        self.goals.iter().copied().min_by_key(|goal| self.tiles(anchor).map(|tile| range(tile, *goal)).sum::<i32>())
    }

    /// The place of a point that is not on the seam.
    pub fn position(&self, point: Point) -> Option<Position> {
        [self.target, self.staging].into_iter().find_map(|room| Some(at(room, tile_in(room, point)?)))
    }

    /// How far a point lies inside the staging room.
    fn depth(&self, (x, y): Point) -> i32 {
        let (left, top) = corner(self.target);
        (left - x).max(x - left - PITCH).max(top - y).max(y - top - PITCH)
    }

    fn index(&self, point: Point) -> Option<usize> {
        let (x, y) = (point.0 - self.origin.0, point.1 - self.origin.1);
        ((0..self.size.0).contains(&x) && (0..self.size.1).contains(&y)).then(|| (y * self.size.0 + x) as usize)
    }

    fn point_of(&self, index: usize) -> Point {
        plus(self.origin, (index as i32 % self.size.0, index as i32 / self.size.0))
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.index(point).map_or_default(|index| self.cells[index])
    }

    fn cell_mut(&mut self, point: Point) -> Option<&mut Cell> {
        self.index(point).map(|index| &mut self.cells[index])
    }
}
