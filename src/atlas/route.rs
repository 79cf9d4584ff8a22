//! Room-to-room routes, and what it costs to cross a room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use screeps::RoomName;

use super::Atlas;
use crate::pheromone::{Field, Signal};
use crate::world::{Holder, World};

/// Routes go round a room whose `defense` scent is above this.
const WARY_DEFENSE: f32 = 40.0;
/// A search gives up after this many rooms: a creep dies of age before it has crossed 30.
const MOST_ROOMS_SEARCHED: usize = 900;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Toll {
    #[default]
    Free,
    /// Crossed only if the way round is long.
    Wary,
    /// Left by those inside, and entered only by those whose goal is there.
    Barred,
}

impl Toll {
    pub fn of(room: RoomName, atlas: &Atlas, field: &Field, now: u32) -> Self {
        let entry = atlas.get(room);
        if entry.is_some_and(|entry| entry.owner == Holder::Us) {
            Self::Free
        } else if entry.is_some_and(|entry| entry.hostile_towers > 0 && (entry.level > 0 || entry.core.is_some())) {
            Self::Barred
        } else if entry.map_or(is_keeper_room(room), |entry| !entry.lairs.is_empty() || entry.menace_at(now).is_some())
            || field.scent(room)[Signal::Defense] > WARY_DEFENSE
        {
            Self::Wary
        } else {
            Self::Free
        }
    }

    /// How many free rooms crossing one of these is worth.
    pub fn factor(self) -> u8 {
        match self {
            Self::Free => 1,
            Self::Wary | Self::Barred => 4,
        }
    }
}

/// Whether a room lies in the ring where sectors keep their keepers. Sight of the room overrules this guess.
pub fn is_keeper_room(room: RoomName) -> bool {
    let in_sector = |coordinate: i32| (if coordinate < 0 { -coordinate - 1 } else { coordinate }) % 10;
    let (x, y) = (in_sector(room.x_coord()), in_sector(room.y_coord()));
    (4..=6).contains(&x) && (4..=6).contains(&y) && (x, y) != (5, 5)
}

/// The rooms after `from` on the cheapest way to `to`. A room with no chart yet is taken to be open on every
/// side, and is added to `uncharted` if the route crosses it.
pub fn route(
    world: &World,
    from: RoomName,
    to: RoomName,
    toll: impl Fn(RoomName) -> Toll,
    uncharted: &mut Vec<RoomName>,
) -> Option<Vec<RoomName>> {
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
            uncharted.extend(rooms.iter().filter(|room| !world.charts.contains_key(room)));
            return Some(rooms);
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
