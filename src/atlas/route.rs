//! Room-to-room routes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use screeps::RoomName;

use super::Toll;
use crate::world::World;

/// A search gives up after this many rooms: a creep dies of age before it has crossed 30.
const MOST_ROOMS_SEARCHED: usize = 900;
const TICKS_PER_ROOM: u32 = 50;

pub struct Route {
    /// Those after the first.
    pub rooms: Vec<RoomName>,
    /// In rooms. One with a toll counts as two, for the way round what lurks in it.
    pub length: u32,
}

impl Route {
    pub fn ticks(&self) -> u32 {
        walk_ticks(self.length)
    }

    /// With a load, or a body that swamp slows.
    pub fn laden_ticks(&self) -> u32 {
        self.ticks() * 3 / 2
    }
}

/// About how long it takes to reach a place so many rooms away.
pub fn walk_ticks(rooms: u32) -> u32 {
    (rooms + 1) * TICKS_PER_ROOM
}

/// The cheapest way. A room with no chart yet is taken to be open on every side.
pub fn route(world: &World, from: RoomName, to: RoomName, toll: impl Fn(RoomName) -> Toll) -> Option<Route> {
    let estimate = |room: RoomName| {
        let (dx, dy) = room - to;
        dx.unsigned_abs() + dy.unsigned_abs()
    };
    let mut best = FxHashMap::from_iter([(from, (0, from))]);
    let mut open = BinaryHeap::from([Reverse((estimate(from), 0, from))]);
    while let Some(Reverse((_, spent, room))) = open.pop().filter(|_| best.len() < MOST_ROOMS_SEARCHED) {
        if room == to {
            let back = std::iter::successors(Some(to), |room| best.get(room).map(|(_, before)| *before));
            let mut rooms: Vec<_> = back.take_while(|room| *room != from).collect();
            rooms.reverse();
            let length = rooms.iter().map(|&it| if it == to { 1 } else { u32::from(toll(it).factor().min(2)) }).sum();
            return Some(Route { rooms, length });
        }
        let exits = world.chart(room).map_or([true; 4], |chart| chart.exits);
        let sides = crate::world::SIDES.into_iter().zip(exits).filter(|(_, open)| *open);
        for next in sides.filter_map(|(side, _)| room.checked_add(side)) {
            let toll = toll(next);
            let closed = matches!(world.charts.get(&next), Some(None)) || (toll == Toll::Barred && next != to);
            let spent = spent + u32::from(toll.factor());
            if !closed && best.get(&next).is_none_or(|(known, _)| spent < *known) {
                best.insert(next, (spent, room));
                open.push(Reverse((spent + estimate(next), spent, next)));
            }
        }
    }
    None
}

/// The charted rooms at most `hops` exits from `origin`, nearest first, going only through rooms that `passable` allows.
pub fn rooms_within(
    world: &World,
    origin: RoomName,
    hops: u32,
    passable: impl Fn(RoomName) -> bool,
) -> Vec<(RoomName, u32)> {
    let mut found = vec![(origin, 0)];
    let mut next = 0;
    while let Some(&(room, distance)) = found.get(next).filter(|(_, distance)| *distance < hops) {
        next += 1;
        if room != origin && !passable(room) {
            continue;
        }
        for neighbour in world.neighbours(room).filter(|neighbour| world.chart(*neighbour).is_some()) {
            if found.iter().all(|(known, _)| *known != neighbour) {
                found.push((neighbour, distance + 1));
            }
        }
    }
    found
}
