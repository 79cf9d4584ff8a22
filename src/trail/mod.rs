//! Movement: shared flow fields across rooms, traffic, the alarm gradient, and the traces that become roads.

mod alarm;
mod flow;
mod surface;
#[cfg(test)]
mod tests;
mod trace;
mod traffic;

use rustc_hash::FxHashMap;
use screeps::{Position, RoomName, RoomXY};

pub use alarm::{Shelter, alarm_at, towers_at};
pub use surface::{Gait, Surfaces, Tile};
pub use trace::Traces;
pub use traffic::{Choices, Walker, resolve};

use self::flow::Flow;
use crate::atlas::{Atlas, Toll, route};
use crate::geometry::around;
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

#[derive(Default)]
pub struct Trails {
    pub surfaces: Surfaces,
    pub traces: Traces,
    flows: FxHashMap<(Goal, Gait), Flow>,
    /// The room to make for, from one room on the way to another.
    waypoints: FxHashMap<(RoomName, RoomName), Option<RoomName>>,
    uncharted: Vec<RoomName>,
    /// The tiles that walking ants may still have searched this tick.
    budget: u32,
    now: u32,
}

impl Trails {
    pub fn update(&mut self, world: &World, atlas: &Atlas, field: &Field) {
        (self.now, self.budget) = (world.time, TILES_PER_TICK);
        let rooms = self.surfaces.list.len();
        let rerouted = self.surfaces.update(world, atlas, field);
        if self.surfaces.list.len() != rooms {
            self.flows.retain(|_, flow| !flow.is_exhausted());
        }
        if rerouted {
            self.flows.clear();
            self.waypoints.clear();
        }
        if self.now.is_multiple_of(50) {
            let (now, surfaces) = (self.now, &self.surfaces);
            self.flows.retain(|_, flow| {
                now.abs_diff(flow.used_at) < UNUSED_TICKS
                    && (now.abs_diff(flow.made_at) < SETTLED_TICKS || !flow.is_outdated(surfaces))
            });
        }
        if self.now.is_multiple_of(SETTLED_TICKS) {
            self.waypoints.clear();
        }
        self.traces.fade(self.now);
    }

    /// Rooms whose charts a route is waiting for.
    pub fn take_uncharted(&mut self) -> Vec<RoomName> {
        std::mem::take(&mut self.uncharted)
    }

    /// The cheapest walk from `from` to `goal`, without its first tile. The two may be at most two rooms apart.
    pub fn path(&mut self, from: Position, goal: Goal, gait: Gait) -> Option<Vec<Position>> {
        self.survey(from, goal, gait);
        let mut path = Vec::new();
        let mut here = from;
        while !goal.holds(here) {
            let step = self.descend(here, goal, gait).first()?;
            here = flow::landing(at(here.room_name(), step))?;
            path.push(here);
        }
        Some(path)
    }

    pub fn ticks_along(&self, path: &[Position], gait: Gait) -> u32 {
        path.iter().map(|pos| u32::from(gait.ticks(self.surfaces.tile(*pos)))).sum()
    }

    /// A number that orders tiles by how long the walk to `goal` takes.
    pub fn cost(&mut self, from: Position, goal: Goal, gait: Gait) -> u16 {
        self.survey(from, goal, gait);
        self.flows.get(&(goal, gait)).map_or(u16::MAX, |flow| flow.cost_from(from))
    }

    /// The tiles that bring an ant at `from` nearer to `goal`, best first. There are none if there is no way.
    pub fn steps(&mut self, world: &World, from: Position, goal: Goal, gait: Gait) -> Choices {
        let Some(goal) = self.stage(world, from.room_name(), goal) else { return Choices::default() };
        let steps = self.descend(from, goal, gait);
        if steps.first().is_some() || self.budget == 0 {
            return steps;
        }
        let Some(flow) = self.flows.get(&(goal, gait)) else { return steps };
        let patience = if flow.is_exhausted() && !flow.has_reached(from) { FRUITLESS_TICKS } else { RETRY_TICKS };
        if self.now.abs_diff(flow.made_at) < patience {
            return steps;
        }
        self.flows.remove(&(goal, gait));
        self.descend(from, goal, gait)
    }

    /// The walkable tiles around `pos`, exits left out.
    pub fn elbow_room(&self, pos: Position) -> impl Iterator<Item = (RoomXY, Tile)> {
        let tiles = self.surfaces.tiles(pos.room_name());
        around(pos.xy())
            .filter_map(move |xy| Some((xy, tiles?[xy])))
            .filter(|(xy, tile)| tile.is_open() && !xy.is_room_edge())
    }

    /// Brings a flow up to date and out as far as `from`, whatever that takes.
    fn survey(&mut self, from: Position, goal: Goal, gait: Gait) {
        if self.flows.get(&(goal, gait)).is_some_and(|flow| flow.is_outdated(&self.surfaces)) {
            self.flows.remove(&(goal, gait));
        }
        let budget = std::mem::replace(&mut self.budget, u32::MAX);
        self.descend(from, goal, gait);
        self.budget = budget;
    }

    fn descend(&mut self, from: Position, goal: Goal, gait: Gait) -> Choices {
        let (now, surfaces) = (self.now, &self.surfaces);
        let flow = self.flows.entry((goal, gait)).or_insert_with(|| Flow::new(goal, gait, surfaces, now));
        flow.used_at = now;
        flow.steps(from, surfaces, &mut self.budget)
    }

    /// `goal` itself if it is near, or else a room on the way to it.
    fn stage(&mut self, world: &World, from: RoomName, goal: Goal) -> Option<Goal> {
        let to = goal.pos.room_name();
        if from == to {
            return Some(goal);
        }
        let via = |waypoint: Option<RoomName>| waypoint.map(|room| if room == to { goal } else { Goal::room(room) });
        if let Some(waypoint) = self.waypoints.get(&(from, to)) {
            return via(*waypoint);
        }
        let waiting = self.uncharted.len();
        let toll = |room| {
            self.surfaces.toll(room).unwrap_or(if crate::atlas::is_keeper_room(room) { Toll::Wary } else { Toll::Free })
        };
        let rooms = route(world, from, to, toll, &mut self.uncharted);
        if self.uncharted.len() > waiting {
            return (rooms_apart(from, to) <= DIRECT_ROOMS && world.chart(to).is_some()).then_some(goal);
        }
        // Two rooms ahead, so that a room which walls split is entered on the side that leads on.
        let is_direct =
            |rooms: &[RoomName]| rooms.iter().chain([&from]).all(|room| rooms_apart(*room, to) <= DIRECT_ROOMS);
        let waypoint = rooms.and_then(|rooms| if is_direct(&rooms) { Some(to) } else { rooms.get(1).copied() });
        self.waypoints.insert((from, to), waypoint);
        via(waypoint)
    }
}
