//! What the colony remembers of the rooms that it has seen, and how it gets from one to another.

mod entry;
mod grudges;
mod route;
mod rulings;
mod toll;

use rustc_hash::FxHashMap;
use screeps::RoomName;
use serde::{Deserialize, Serialize};

pub use entry::{Entry, Menace};
pub use grudges::Grudges;
pub use route::{Route, rooms_within, route, walk_ticks};
pub use rulings::Rulings;
pub use toll::{Toll, is_highway, is_keeper_room};

use crate::pheromone::{Field, Signal};
use crate::world::{Stranger, World, rooms_apart};

/// A room in sight is read again this often even if nothing in it has changed.
const REREAD_TICKS: u32 = 20;
/// By then the scent of a raid has faded, and any that is left has another cause.
const ALL_CLEAR_TICKS: u32 = 400;
/// More would not fit in a segment.
const MOST_ROOMS: usize = 1200;

#[derive(Default, Serialize, Deserialize)]
pub struct Atlas {
    entries: FxHashMap<RoomName, Entry>,
    /// Counts the changes that matter to choosing remotes and routes.
    #[serde(skip)]
    edition: u32,
    /// They are stored with the missions, which are saved at once.
    #[serde(skip)]
    pub grudges: Grudges,
    #[serde(skip)]
    rulings: Rulings,
}

impl Atlas {
    pub fn get(&self, room: RoomName) -> Option<&Entry> {
        self.entries.get(&room)
    }

    pub fn iter(&self) -> impl Iterator<Item = (RoomName, &Entry)> {
        self.entries.iter().map(|(room, entry)| (*room, entry))
    }

    /// For a room that is known without sight of it.
    pub fn insert(&mut self, room: RoomName, entry: Entry) {
        self.entries.insert(room, entry);
        self.edition += 1;
    }

    pub fn rulings(&self) -> &Rulings {
        &self.rulings
    }

    pub fn obey(&mut self, rulings: Rulings) {
        self.edition += u32::from(rulings != self.rulings);
        self.rulings = rulings;
    }

    pub fn edition(&self) -> u32 {
        self.edition
    }

    /// A number that changes when a room near `centre` is first seen, changes hands or is ruled on, and not with a reset.
    pub fn fingerprint(&self, centre: RoomName, rooms: u32) -> u32 {
        let near = self.iter().filter(|(room, _)| rooms_apart(*room, centre) <= rooms);
        near.fold(0, |sum: u32, (room, entry)| {
            let ruling = self.rulings.mines(room).map_or(0, |mined| 64 << u32::from(mined));
            sum.wrapping_add(u32::from(room.packed_repr()).wrapping_mul(entry.tenure() + ruling))
        })
    }

    /// Ticks since `room` was last seen.
    pub fn age(&self, room: RoomName, now: u32) -> Option<u32> {
        self.get(room).map(|entry| now.saturating_sub(entry.seen_at))
    }

    /// Whether our soldiers may strike it outside a nest.
    pub fn is_fair_game(&self, foe: &Stranger) -> bool {
        foe.is_invader() || self.grudges.struck_us(&foe.owner)
    }

    /// Whether the `defense` in a room is only what is left of a raid that our soldiers have beaten.
    pub fn is_all_clear(&self, room: RoomName, field: &Field, now: u32) -> bool {
        let slope = || [room].into_iter().chain(field.climb(room, Signal::Defense.into())).map(|room| self.get(room));
        slope()
            .last()
            .flatten()
            .and_then(|peak| peak.cleared_at)
            .is_some_and(|then| now.abs_diff(then) < ALL_CLEAR_TICKS)
            && slope().flatten().all(|entry| entry.menace_at(now).is_none())
    }

    pub fn observe(&mut self, world: &World) {
        self.grudges.fade(world.time);
        for room in world.rooms.values() {
            // A player may drive us out of a room of their own.
            for player in room.assailants.iter().filter(|player| !room.is_held_by(player)) {
                self.grudges.note(player, room.our_controller().is_some(), world.time);
            }
            let known = self.entries.get(&room.name);
            let is_current = known.is_some_and(|entry| {
                entry.seen_at >= room.changed_at
                    && world.time.abs_diff(entry.seen_at) < REREAD_TICKS
                    && entry.menace.is_none()
                    && room.strangers.is_empty()
            });
            if !is_current {
                let mut entry = Entry::of(room, world.time);
                let is_held = || world.creeps.iter().any(|it| it.pos.room_name() == room.name && it.body.is_armed());
                entry.cleared_at = known.filter(|_| entry.menace.is_none()).and_then(|known| match known.menace {
                    Some(_) => is_held().then_some(world.time),
                    None => known.cleared_at,
                });
                self.edition += u32::from(known.is_none_or(|known| {
                    known.tenure() != entry.tenure() || known.menace.is_some() != entry.menace.is_some()
                }));
                self.entries.insert(room.name, entry);
            }
        }
        if self.entries.len() > MOST_ROOMS {
            let oldest = self.iter().min_by_key(|(_, entry)| entry.seen_at).map(|(room, _)| room);
            self.entries.retain(|room, _| Some(*room) != oldest);
        }
    }
}
