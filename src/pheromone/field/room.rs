//! One room of the field: its swarm, what is acting on it, and the notes that explain it.

use std::collections::VecDeque;

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use crate::pheromone::danger::Watch;
use crate::pheromone::{
    Channel, Exits, Hook, Needs, Objective, PheromoneManager, Pheromones, Posture, Rule, Signal, Slow, Swarm,
};

/// The hooks that a room remembers.
const HOOKS_KEPT: usize = 8;
/// A room's history has a sample for each span of this many ticks in which it was updated.
pub const SAMPLE_TICKS: u32 = 25;
const SAMPLES_KEPT: usize = 60;

/// A moment in a room's history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub tick: u32,
    pub pheromones: Pheromones,
    pub danger: u8,
    pub posture: Posture,
}

/// What a pin holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Held {
    Signal(Channel, f32),
    Posture(Posture),
}

impl Held {
    /// The signal, or `None` for the posture.
    pub fn channel(self) -> Option<Channel> {
        match self {
            Self::Signal(channel, _) => Some(channel),
            Self::Posture(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub held: Held,
    /// The first tick on which it no longer holds.
    pub until: u32,
}

/// What moved a room's levels between two updates.
#[derive(Clone, Debug, Default)]
pub struct Jolts {
    pub events: Pheromones,
    pub by_hand: Pheromones,
}

/// What moved a room's levels from the end of the update before last until now.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// The levels at the start of the last update, and once it had decayed them and laid its deposits.
    pub opening: Pheromones,
    pub decayed: Pheromones,
    pub deposits: Pheromones,
    /// The needs that laid those deposits.
    pub needs: Needs,
    pub inflow: [Pheromones; 4],
    pub earlier: Jolts,
    pub since: Jolts,
    pub hooks: VecDeque<(u32, Hook)>,
    pub history: VecDeque<Sample>,
}

impl Ledger {
    pub fn opened_at(levels: Pheromones) -> Self {
        Self { opening: levels, decayed: levels, ..Self::default() }
    }

    pub fn sample(&mut self, swarm: &Swarm, now: u32) {
        if self.history.back().is_some_and(|last| last.tick / SAMPLE_TICKS == now / SAMPLE_TICKS) {
            return;
        }
        if self.history.len() == SAMPLES_KEPT {
            self.history.pop_front();
        }
        let Swarm { pheromones, danger, posture, .. } = *swarm;
        self.history.push_back(Sample { tick: now, pheromones, danger, posture });
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Room {
    pub name: RoomName,
    pub swarm: Swarm,
    pub owned: bool,
    pub exits: Option<Exits>,
    pub needs: Option<[u8; 9]>,
    /// Whether the room will start at its first needs as a nest, and not climb to them.
    pub newborn: bool,
    pub watch: Watch,
    pub pins: Vec<Pin>,
    /// Until this tick even a faint slow scent keeps the room in the field, so that small deposits can add up.
    pub kept_until: u32,
    #[serde(skip)]
    pub links: Links,
    #[serde(skip)]
    pub ledger: Ledger,
}

/// What follows from the settings and the other rooms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Links {
    pub interval: u32,
    /// The place in the field of each neighbour whose scent reaches this room.
    pub sources: [Option<usize>; 4],
    /// Whether scent could pass from this room to one that the field does not hold.
    pub frontier: bool,
}

/// Rooms with the same interval are updated on the same ticks, so scent crosses one room for each update.
pub fn next_update(now: u32, interval: u32) -> u32 {
    (now - now % interval).saturating_add(interval)
}

impl Room {
    pub fn new(name: RoomName, manager: &PheromoneManager, now: u32) -> Self {
        let next_update_tick = next_update(now, manager.settings().interval_of(name));
        Self {
            name,
            swarm: Swarm { next_update_tick, ..manager.new_swarm(now) },
            owned: false,
            exits: None,
            needs: None,
            newborn: true,
            watch: Watch::default(),
            pins: Vec::new(),
            kept_until: 0,
            links: Links::default(),
            ledger: Ledger::opened_at(manager.new_swarm(now).pheromones),
        }
    }

    /// The measured needs, with those that danger adds and takes away.
    pub fn felt_needs(&self, now: u32) -> Needs {
        let mut needs = Needs::from_array(self.needs.unwrap_or_default().map(f32::from));
        if self.swarm.danger > 0 {
            self.watch.add_needs(&mut needs, self.swarm.danger, now);
        }
        if self.swarm.danger > 0 || self.swarm.objective.is_some_and(|objective| objective != Objective::Expand) {
            needs[Signal::Expand] = 0.0;
        }
        needs
    }

    pub fn fire(&mut self, manager: &PheromoneManager, hook: Hook, now: u32) {
        self.event(|swarm| manager.spike(swarm, hook, now));
        if self.ledger.hooks.len() == HOOKS_KEPT {
            self.ledger.hooks.pop_front();
        }
        self.ledger.hooks.push_back((now, hook));
    }

    /// Makes a change, and books it as an event.
    pub fn event(&mut self, change: impl FnOnce(&mut Swarm)) {
        let before = self.swarm.pheromones;
        change(&mut self.swarm);
        self.ledger.since.events.add_change(&before, &self.swarm.pheromones);
    }

    pub fn set_by_hand(&mut self, channel: Channel, level: f32) {
        self.ledger.since.by_hand[channel] += level - self.swarm.pheromones[channel];
        self.swarm.pheromones[channel] = level;
    }

    /// Lets pins that are over go, and puts back the levels that the others hold.
    pub fn hold_pins(&mut self, manager: &PheromoneManager, now: u32) {
        if self.pins.is_empty() {
            return;
        }
        self.pins.retain(|pin| now < pin.until);
        for at in 0..self.pins.len() {
            if let Held::Signal(channel, level) = self.pins[at].held {
                self.set_by_hand(channel, manager.clamp(level));
            }
        }
    }

    /// Has the last word after any change: pins, then the posture.
    pub fn settle(&mut self, manager: &PheromoneManager, now: u32) {
        self.hold_pins(manager, now);
        for &Pin { held, until } in &self.pins {
            if let Held::Posture(posture) = held {
                return self.swarm.take_posture(posture, Rule::Pinned { until }, now);
            }
        }
        if matches!(self.swarm.rule(), Rule::Pinned { .. }) {
            // A pin lasts as long as it was asked to, and no minimum stay longer.
            self.swarm.course.since = None;
        }
        manager.update_posture(&mut self.swarm, now);
    }

    /// The next tick on which the room has something to do.
    pub fn wake_at(&self) -> u32 {
        self.pins.iter().fold(self.swarm.next_update_tick, |tick, pin| tick.min(pin.until))
    }

    /// Whether the room has no cause of its own to stay in the field.
    pub fn is_spent(&self, manager: &PheromoneManager, now: u32) -> bool {
        !self.owned
            && self.swarm.danger == 0
            && self.swarm.posture == Posture::Eco
            && self.swarm.objective.is_none()
            && self.pins.is_empty()
            && self.needs.is_none_or(|needs| needs == [0; 9])
            && self.swarm.pheromones.0.iter().all(|&level| level <= manager.faint)
            && (now >= self.kept_until || Slow::ALL.iter().all(|&slow| self.swarm.pheromones[slow] <= manager.min))
    }
}
