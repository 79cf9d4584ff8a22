//! A flow field: every tile's cost to one goal. It is a Dijkstra search outward from the goal that stops as soon as
//! it has reached the ant that asks, and goes on from there for the next.

use screeps::{Position, RoomName, RoomXY, terrain_index_to_xy, xy_to_terrain_index};

use super::Goal;
use super::surface::{Costs, Gait, MOST_COST, Surfaces};
use super::traffic::Choices;
use crate::atlas::Toll;
use crate::geometry::SortSmall;
use crate::geometry::{Grid, around, within};
use crate::world::{at, rooms_apart};

const UNREACHED: u16 = u16::MAX;
/// A flow spreads no further from its goal's room than this.
const REACH_ROOMS: u32 = 3;
/// An ant takes a step that costs this much more than the best one rather than wait or shove.
const SIDESTEP_COST: u16 = 9;
const NEIGHBOURS: [isize; 8] = [-51, -50, -49, -1, 1, 49, 50, 51];

/// One room of a flow.
struct Sheet {
    room: RoomName,
    surface: usize,
    costs: Costs,
    to_goal: Grid<u16>,
}

pub struct Flow {
    goal: Goal,
    gait: Gait,
    sheets: Vec<Sheet>,
    frontier: Frontier,
    /// The edition of the surfaces that it was made from.
    edition: u32,
    pub made_at: u32,
    pub used_at: u32,
}

/// Where a creep that steps onto `pos` stands at the start of the next tick: an exit tile leads to the next room.
pub fn landing(pos: Position) -> Option<Position> {
    let across = match pos.coords() {
        (0, _) => (-1, 0),
        (49, _) => (1, 0),
        (_, 0) => (0, -1),
        (_, 49) => (0, 1),
        _ => return Some(pos),
    };
    pos.checked_add(across).ok()
}

impl Flow {
    pub fn new(goal: Goal, gait: Gait, surfaces: &Surfaces, now: u32) -> Self {
        let mut flow = Self {
            goal,
            gait,
            sheets: Vec::new(),
            frontier: Frontier::new(),
            edition: surfaces.edition,
            made_at: now,
            used_at: now,
        };
        if let Some(sheet) = flow.sheet(goal.pos.room_name(), surfaces) {
            let tiles = &surfaces.list[flow.sheets[sheet].surface].tiles;
            for xy in within(goal.pos.xy(), goal.range).filter(|xy| tiles[*xy].is_open() && !xy.is_room_edge()) {
                flow.sheets[sheet].to_goal[xy] = 0;
                flow.frontier.push(0, sheet, xy_to_terrain_index(xy));
            }
        }
        flow
    }

    pub fn is_outdated(&self, surfaces: &Surfaces) -> bool {
        self.sheets.iter().any(|sheet| surfaces.list[sheet.surface].edition > self.edition)
    }

    pub fn covers(&self, room: RoomName) -> bool {
        self.sheets.iter().any(|sheet| sheet.room == room)
    }

    pub fn is_exhausted(&self) -> bool {
        self.frontier.waiting == 0
    }

    pub fn has_reached(&self, pos: Position) -> bool {
        self.cost_from(pos) != UNREACHED
    }

    /// The open tiles around `from` that lead downhill, best first. An exit tile that leads back is itself a step.
    /// There are none if the search has not come this far when `budget`, in tiles settled, runs out.
    pub fn steps(&mut self, from: Position, surfaces: &Surfaces, budget: &mut u32) -> Choices {
        let mut choices = Choices::default();
        let Some(index) = self.sheet(from.room_name(), surfaces) else { return choices };
        let tiles = &surfaces.list[self.sheets[index].surface].tiles;
        // An ant can stand where none can step, on a site placed under it, so the search may have to reach a neighbour.
        let foothold = Some(from.xy()).filter(|xy| tiles[*xy].is_open());
        let Some(probe) = foothold.or_else(|| around(from.xy()).find(|xy| tiles[*xy].is_open())) else {
            return choices;
        };
        while self.sheets[index].to_goal[probe] > self.frontier.cost && !self.is_exhausted() {
            let Some(left) = budget.checked_sub(1) else { return choices };
            *budget = left;
            self.expand(surfaces);
        }

        let sheet = &self.sheets[index];
        let here = foothold.map_or(UNREACHED, |xy| sheet.to_goal[xy]);
        let on_exit = from.is_room_edge();
        let mut ranked = [(UNREACHED, from.xy()); 9];
        let steps = around(from.xy()).filter(|xy| !(on_exit && xy.is_room_edge())).chain(on_exit.then_some(from.xy()));
        for (slot, xy) in ranked.iter_mut().zip(steps.filter(|xy| tiles[*xy].is_open())) {
            let beyond = match xy.is_room_edge() {
                true => landing(at(sheet.room, xy))
                    .filter(|pos| !self.shuns(pos.room_name(), surfaces))
                    .map_or(UNREACHED, |pos| self.cost_from(pos)),
                false => sheet.to_goal[xy],
            };
            if beyond < here {
                *slot = (beyond.saturating_add(sheet.costs.of(tiles[xy])), xy);
            }
        }
        ranked.sort_small_by_key(|(cost, _)| *cost);
        let worst = ranked[0].0.saturating_add(SIDESTEP_COST).min(UNREACHED - 1);
        ranked.iter().take_while(|(cost, _)| *cost <= worst).for_each(|(_, xy)| choices.push(*xy));
        choices
    }

    pub fn cost_from(&self, pos: Position) -> u16 {
        let sheet = self.sheets.iter().find(|sheet| sheet.room == pos.room_name());
        sheet.map_or(UNREACHED, |sheet| sheet.to_goal[pos.xy()])
    }

    /// A barred room has costs only so that those inside can leave.
    fn shuns(&self, room: RoomName, surfaces: &Surfaces) -> bool {
        room != self.goal.pos.room_name() && surfaces.toll(room) == Some(Toll::Barred)
    }

    fn sheet(&mut self, room: RoomName, surfaces: &Surfaces) -> Option<usize> {
        if let Some(index) = self.sheets.iter().position(|sheet| sheet.room == room) {
            return Some(index);
        }
        let surface = surfaces.index(room).filter(|_| rooms_apart(room, self.goal.pos.room_name()) <= REACH_ROOMS)?;
        let costs = self.gait.costs(surfaces.list[surface].toll);
        self.sheets.push(Sheet { room, surface, costs, to_goal: Grid::filled(UNREACHED) });
        Some(self.sheets.len() - 1)
    }

    /// Settles the nearest waiting tile.
    fn expand(&mut self, surfaces: &Surfaces) {
        let Some((index, cell)) = self.frontier.pop() else { return };
        let cost = self.frontier.cost;
        let sheet = &mut self.sheets[index];
        if sheet.to_goal.cells()[cell] != cost {
            return;
        }
        let xy = terrain_index_to_xy(cell);
        if xy.is_room_edge() {
            return self.cross_exit(index, xy, surfaces);
        }
        let tiles = surfaces.list[sheet.surface].tiles.cells();
        let cost = cost.saturating_add(sheet.costs.of(tiles[cell]));
        let to_goal = sheet.to_goal.cells_mut();
        for offset in NEIGHBOURS {
            let next = cell.wrapping_add_signed(offset);
            if cost < to_goal[next] && tiles[next].is_open() {
                to_goal[next] = cost;
                self.frontier.push(cost, index, next);
            }
        }
    }

    /// An exit tile is reached by stepping onto its twin in the next room, or by resting there.
    fn cross_exit(&mut self, index: usize, xy: RoomXY, surfaces: &Surfaces) {
        let room = self.sheets[index].room;
        if self.shuns(room, surfaces) {
            return;
        }
        let Some(twin) = landing(at(room, xy)) else { return };
        let Some(index) = self.sheet(twin.room_name(), surfaces) else { return };
        let sheet = &mut self.sheets[index];
        let tiles = &surfaces.list[sheet.surface].tiles;
        if !tiles[twin.xy()].is_open() {
            return;
        }
        let cost = self.frontier.cost.saturating_add(sheet.costs.of(tiles[twin.xy()]));
        for next in around(twin.xy()).filter(|xy| !xy.is_room_edge()).chain([twin.xy()]) {
            if cost < sheet.to_goal[next] && tiles[next].is_open() {
                sheet.to_goal[next] = cost;
                self.frontier.push(cost, index, xy_to_terrain_index(next));
            }
        }
    }
}

const BUCKETS: usize = MOST_COST as usize + 1;
const END: u32 = u32::MAX;

/// Dial's queue: a ring of buckets, one for each cost that a step can add, as linked lists in one allocation.
struct Frontier {
    /// The cost of the tiles being settled.
    cost: u16,
    waiting: usize,
    heads: Box<[u32; BUCKETS]>,
    /// Sheet, cell and the next node.
    nodes: Vec<(u16, u16, u32)>,
    spare: u32,
}

impl Frontier {
    fn new() -> Self {
        Self { cost: 0, waiting: 0, heads: Box::new([END; BUCKETS]), nodes: Vec::new(), spare: END }
    }

    fn push(&mut self, cost: u16, sheet: usize, cell: usize) {
        let head = &mut self.heads[usize::from(cost) % BUCKETS];
        let node = (sheet as u16, cell as u16, *head);
        if let Some(slot) = self.nodes.get_mut(self.spare as usize) {
            *head = std::mem::replace(&mut self.spare, slot.2);
            *slot = node;
        } else {
            *head = self.nodes.len() as u32;
            self.nodes.push(node);
        }
        self.waiting += 1;
    }

    fn pop(&mut self) -> Option<(usize, usize)> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let head = &mut self.heads[usize::from(self.cost) % BUCKETS];
            if let Some((sheet, cell, next)) = self.nodes.get_mut(*head as usize) {
                let taken = std::mem::replace(head, *next);
                *next = std::mem::replace(&mut self.spare, taken);
                return Some((usize::from(*sheet), usize::from(*cell)));
            }
            self.cost += 1;
        }
    }
}
