//! The update cycle over the whole map: decay and deposits, then diffusion, then postures.

use screeps::RoomName;

use super::room::{Links, next_update};
use super::{Field, Input};
use crate::geometry::SortSmall;
use crate::pheromone::diffusion::{neighbour, opposite};

/// Scent spreads to no new room once the field holds this many, which bounds `Memory` under any settings.
pub const MAX_ROOMS: usize = 500;

impl Field {
    /// Whether [`Self::advance`] has any room to update on this tick.
    fn is_awake(&self, now: u32) -> bool {
        now >= self.wake_at
    }

    /// Updates the rooms that are due. Call it once a tick.
    pub fn advance(&mut self, now: u32) {
        if now != self.clock.wrapping_add(1) {
            self.apply(Input::Gap, now);
        }
        self.clock = now;
        if !self.is_awake(now) {
            return;
        }
        self.link();
        self.decay_and_deposit(now);
        self.reach_new_rooms(now);
        self.link();
        self.diffuse_and_settle(now);
        self.link();
        self.wake_at = self.rooms.iter().map(|room| room.wake_at()).min().unwrap_or(u32::MAX);
        self.revision += 1;
    }

    fn link(&mut self) {
        if std::mem::replace(&mut self.linked, true) {
            return;
        }
        let settings = self.manager.settings();
        for at in 0..self.rooms.len() {
            let (name, exits) = (self.rooms[at].name, self.rooms[at].exits.unwrap_or_default());
            let mut links = Links { interval: settings.interval_of(name), ..Links::default() };
            for side in (0..4).filter(|_| settings.diffuses_in(name)) {
                let Some(other) = neighbour(name, side).filter(|&other| settings.diffuses_in(other)) else { continue };
                match self.index.get(&other) {
                    Some(&other) => {
                        let open = self.rooms[other].exits.is_some_and(|exits| exits[opposite(side)]);
                        links.sources[side] = open.then_some(other);
                    }
                    None => links.frontier |= exits[side],
                }
            }
            self.rooms[at].links = links;
        }
    }

    fn decay_and_deposit(&mut self, now: u32) {
        let manager = &self.manager;
        for room in self.rooms.iter_mut().filter(|room| now >= room.swarm.next_update_tick) {
            let (needs, ticks) = (room.felt_needs(now), now.saturating_sub(room.swarm.last_update_tick));
            let ledger = &mut room.ledger;
            ledger.earlier = std::mem::take(&mut ledger.since);
            ledger.opening = room.swarm.pheromones;
            ledger.deposits = manager.decay_and_deposit(&mut room.swarm.pheromones, &needs, ticks);
            (ledger.decayed, ledger.needs) = (room.swarm.pheromones, needs);
            ledger.inflow = Default::default();
            room.hold_pins(manager, now);
            let danger = room.watch.danger(room.owned, now);
            manager.raise_danger(&mut room.swarm, danger, now);
            manager.cool(&mut room.swarm, now);
            room.newborn |= !room.owned;
            room.watch.resumed &= room.swarm.danger > 0;
        }
    }

    fn reach_new_rooms(&mut self, now: u32) {
        let settings = self.manager.settings();
        let mut reached = Vec::new();
        for room in self.rooms.iter().filter(|room| room.links.frontier && now >= room.swarm.next_update_tick) {
            if self.manager.carries_over(&room.swarm.pheromones) {
                let open = (0..4).filter(|&side| room.exits.is_some_and(|exits| exits[side]));
                let beyond = open.filter_map(|side| neighbour(room.name, side));
                reached.extend(beyond.filter(|other| !self.index.contains_key(other) && settings.diffuses_in(*other)));
            }
        }
        // Sorted, so that even at the limit the outcome does not depend on the order of rooms.
        reached.sort_small_by(RoomName::cmp);
        reached.dedup();
        reached.truncate(MAX_ROOMS.saturating_sub(self.rooms.len()));
        for name in reached {
            // It has been there all along, unscented, and is updated as if it had been held.
            let last_update = now.saturating_sub(1);
            self.enter(name, last_update - last_update % self.manager.settings().interval_of(name));
        }
    }

    fn diffuse_and_settle(&mut self, now: u32) {
        let (manager, old) = (&self.manager, &mut self.before_diffusion);
        old.clear();
        old.extend(self.rooms.iter().map(|room| room.swarm.pheromones));
        let mut spent = Vec::new();
        for (at, room) in self.rooms.iter_mut().enumerate() {
            if now < room.swarm.next_update_tick {
                if now >= room.wake_at() {
                    room.settle(manager, now);
                }
                continue;
            }
            let around = room.links.sources.map(|source| source.map(|at| &old[at]));
            let ticks = now.saturating_sub(room.swarm.last_update_tick);
            manager.draw_in(&mut room.swarm.pheromones, around, ticks, &mut room.ledger.inflow);
            room.swarm.finish_update(now, next_update(now, room.links.interval));
            room.settle(manager, now);
            room.ledger.sample(&room.swarm, now);
            if room.is_spent(manager, now) && !around.into_iter().flatten().any(|levels| manager.carries_over(levels)) {
                spent.push(at);
            }
        }
        for at in spent.into_iter().rev() {
            self.index.remove(&self.rooms.swap_remove(at).name);
            if let Some(moved) = self.rooms.get(at) {
                self.index.insert(moved.name, at);
            }
            self.linked = false;
        }
    }
}
