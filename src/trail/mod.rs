//! Movement: shared flow fields across rooms, traffic, the alarm gradient, and the traces that become roads.

mod alarm;
mod flow;
mod obstacles;
mod surface;
#[cfg(test)]
mod tests;
mod trace;
mod traffic;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use screeps::{CREEP_LIFE_TIME, Position, ROOM_SIZE, RoomName, RoomXY};

pub use alarm::{Shelter, alarm_at, towers_at};
pub use obstacles::Access;
pub use surface::{Gait, Surfaces, Tile};
pub use trace::Traces;
pub use traffic::{Choices, Walker, resolve};

use self::flow::Flow;
use crate::atlas::{Atlas, Route, Toll, is_keeper_room, route};
use crate::geometry::{around, within};
use crate::pheromone::Field;
use crate::world::{World, at, reaches, rooms_apart};

/// A flow that nobody has followed for this long is dropped.
const UNUSED_TICKS: u32 = 300;
/// A flow ignores new roads and opened ways until it is this old. A new obstacle remakes it when an ant meets it.
const SETTLED_TICKS: u32 = 200;
/// A flow that has led an ant nowhere is remade at most this often.
const RETRY_TICKS: u32 = 4;
/// And one that found no way at all, having flooded every room in reach, this often.
const FRUITLESS_TICKS: u32 = 50;
/// About 15 CPU of searching in a fresh instance. It bites only after a reset, when every flow is made again: some ants then wait a tick.
const TILES_PER_TICK: u32 = 80_000;
/// A goal whose route strays further from it than this is approached by way of rooms along a route.
const DIRECT_ROOMS: u32 = 3;

/// Anywhere within `range` of `pos`, in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    pub pos: Position,
    pub range: u8,
}

impl Goal {
    pub fn on(pos: Position) -> Self {
        Self { pos, range: 0 }
    }

    pub fn beside(pos: Position) -> Self {
        Self { pos, range: 1 }
    }

    pub fn near(pos: Position, range: u8) -> Self {
        Self { pos, range }
    }

    pub fn room(room: RoomName) -> Self {
        Self { pos: at(room, RoomXY::default().saturating_add((25, 25))), range: 24 }
    }

    /// An exit tile never counts: a creep that rests on one is sent to the next room.
    pub fn holds(self, pos: Position) -> bool {
        reaches(pos, self.pos, self.range) && !pos.is_room_edge()
    }
}

/// Flows and routes are caches, which a search fills through a shared reference.
#[derive(Default)]
pub struct Trails {
    pub surfaces: Surfaces,
    pub traces: Traces,
    flows: RefCell<FxHashMap<(Goal, Gait), Flow>>,
    routes: RefCell<FxHashMap<[RoomName; 2], Option<Rc<Route>>>>,
    uncharted: RefCell<Vec<RoomName>>,
    /// The tiles that walking ants may still have searched this tick.
    budget: u32,
    now: u32,
}

impl Trails {
    pub fn update(&mut self, world: &World, atlas: &Atlas, field: &Field) {
        (self.now, self.budget) = (world.time, TILES_PER_TICK);
        let (flows, routes, now) = (self.flows.get_mut(), self.routes.get_mut(), self.now);
        if self.surfaces.shed(world) {
            flows.clear();
        }
        let rooms = self.surfaces.list.len();
        for room in self.surfaces.update(world, atlas, field) {
            flows.retain(|_, flow| !flow.covers(room));
            routes.retain(|_, route| route.as_ref().is_some_and(|route| !route.rooms.contains(&room)));
        }
        if self.surfaces.list.len() != rooms {
            flows.retain(|_, flow| !flow.is_exhausted());
        }
        if now.is_multiple_of(50) {
            flows.retain(|_, flow| {
                now.abs_diff(flow.used_at) < UNUSED_TICKS
                    && (now.abs_diff(flow.made_at) < SETTLED_TICKS || !flow.is_outdated(&self.surfaces))
            });
        }
        if now.is_multiple_of(SETTLED_TICKS) {
            routes.clear();
        }
        self.traces.fade(now);
    }

    /// Rooms whose charts a route is waiting for.
    pub fn take_uncharted(&mut self) -> Vec<RoomName> {
        self.uncharted.take()
    }

    /// The way from room to room. One that crosses uncharted rooms is a guess, and asks for their charts.
    pub fn route(&self, world: &World, from: RoomName, to: RoomName) -> Option<Rc<Route>> {
        if let Some(known) = self.routes.borrow().get(&[from, to]) {
            return known.clone();
        }
        let toll =
            |room| self.surfaces.toll(room).unwrap_or(if is_keeper_room(room) { Toll::Wary } else { Toll::Free });
        let found = route(world, from, to, toll).map(Rc::new);
        let mut uncharted =
            found.iter().flat_map(|it| &it.rooms).filter(|it| !world.charts.contains_key(it)).peekable();
        match uncharted.peek() {
            Some(_) => self.uncharted.borrow_mut().extend(uncharted),
            None => drop(self.routes.borrow_mut().insert([from, to], found.clone())),
        }
        found
    }

    /// The cheapest walk from `from` to `goal`, without its first tile. The two may be at most two rooms apart.
    pub fn path(&self, from: Position, goal: Goal, gait: Gait) -> Option<Vec<Position>> {
        self.forget_outdated(goal, gait);
        let (mut path, mut here) = (Vec::new(), from);
        while !goal.holds(here) {
            let step = self.descend(here, goal, gait, &mut { u32::MAX }).first()?;
            here = flow::landing(at(here.room_name(), step))?;
            path.push(here);
        }
        Some(path)
    }

    /// The walk that an ant would take to a goal at any distance, choosing its way anew in each room.
    pub fn journey(&self, world: &World, from: Position, goal: Goal, gait: Gait) -> Option<Vec<Position>> {
        let (mut journey, mut here) = (Vec::new(), from);
        while !goal.holds(here) {
            let leg = self.path(here, self.stage(world, here.room_name(), goal)?, gait)?;
            let leg = leg.split_inclusive(|pos| pos.room_name() != here.room_name()).next()?;
            journey.extend_from_slice(leg);
            here = *leg.last().filter(|_| journey.len() < CREEP_LIFE_TIME as usize)?;
        }
        Some(journey)
    }

    pub fn ticks_along(&self, path: &[Position], gait: Gait) -> u32 {
        path.iter().map(|pos| u32::from(gait.ticks(self.surfaces.tile(*pos)))).sum()
    }

    /// A number that orders tiles by how long the walk to `goal` takes.
    pub fn cost(&self, from: Position, goal: Goal, gait: Gait) -> u16 {
        self.forget_outdated(goal, gait);
        self.descend(from, goal, gait, &mut { u32::MAX });
        self.flows.borrow().get(&(goal, gait)).map_or(u16::MAX, |flow| flow.cost_from(from))
    }

    /// The tiles that bring an ant at `from` nearer to `goal`, best first. There are none if there is no way.
    pub fn steps(&mut self, world: &World, from: Position, goal: Goal, gait: Gait) -> Choices {
        let Some(goal) = self.stage(world, from.room_name(), goal) else { return Choices::default() };
        let mut budget = self.budget;
        let mut steps = self.descend(from, goal, gait, &mut budget);
        let is_stale = |flow: &Flow| match steps.first() {
            // It was made before another player's site was seen.
            Some(xy) => self.surfaces.tile(at(from.room_name(), xy)).is_guarded() && flow.is_outdated(&self.surfaces),
            None if flow.is_exhausted() && !flow.has_reached(from) => {
                self.now.abs_diff(flow.made_at) >= FRUITLESS_TICKS
            }
            None => self.now.abs_diff(flow.made_at) >= RETRY_TICKS,
        };
        if budget > 0 && self.flows.borrow().get(&(goal, gait)).is_some_and(is_stale) {
            self.flows.get_mut().remove(&(goal, gait));
            steps = self.descend(from, goal, gait, &mut budget);
        }
        self.budget = budget;
        steps
    }

    /// Within `range` of `pos`, or as near as there is open ground: the middle of a room may be solid rock.
    pub fn near(&self, pos: Position, range: u8) -> Goal {
        let tiles = self.surfaces.tiles(pos.room_name());
        let has_ground = |range: &u8| {
            tiles.is_none_or(|tiles| within(pos.xy(), *range).any(|xy| tiles[xy].is_open() && !xy.is_room_edge()))
        };
        Goal::near(pos, (range..ROOM_SIZE).find(has_ground).unwrap_or(range))
    }

    /// The walkable tiles around `pos`, exits left out.
    pub fn elbow_room(&self, pos: Position) -> impl Iterator<Item = (RoomXY, Tile)> {
        let tiles = self.surfaces.tiles(pos.room_name());
        around(pos.xy())
            .filter_map(move |xy| Some((xy, tiles?[xy])))
            .filter(|(xy, tile)| tile.is_open() && !xy.is_room_edge())
    }

    fn forget_outdated(&self, goal: Goal, gait: Gait) {
        let mut flows = self.flows.borrow_mut();
        if flows.get(&(goal, gait)).is_some_and(|flow| flow.is_outdated(&self.surfaces)) {
            flows.remove(&(goal, gait));
        }
    }

    fn descend(&self, from: Position, goal: Goal, gait: Gait, budget: &mut u32) -> Choices {
        let mut flows = self.flows.borrow_mut();
        let flow = flows.entry((goal, gait)).or_insert_with(|| Flow::new(goal, gait, &self.surfaces, self.now));
        flow.used_at = self.now;
        flow.steps(from, &self.surfaces, budget)
    }

    /// `goal` itself if it is near, or else a room on the way to it.
    fn stage(&self, world: &World, from: RoomName, goal: Goal) -> Option<Goal> {
        let to = goal.pos.room_name();
        if from == to {
            return Some(goal);
        }
        let (route, is_near) = (self.route(world, from, to)?, |room| rooms_apart(room, to) <= DIRECT_ROOMS);
        if route.rooms.iter().any(|room| !world.charts.contains_key(room)) {
            return (is_near(from) && world.chart(to).is_some()).then_some(goal);
        }
        // Two rooms ahead, so that a room which walls split is entered on the side that leads on.
        let is_direct = is_near(from) && route.rooms.iter().copied().all(is_near);
        if is_direct { Some(goal) } else { route.rooms.get(1).map(|room| Goal::room(*room)) }
    }
}
