//! Everything that can happen to the field from outside, as data.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::room::{Ledger, next_update};
use super::{Field, Held, Pin, Room};
use crate::pheromone::signal::CHANNELS;
use crate::pheromone::{
    Channel, Exits, Hook, MAX_DANGER, Objective, PheromoneManager, Pheromones, Posture, Rule, Signal, Threat,
};

/// How long a faint slow scent waits for the next deposit: an ant's life. A reset forgets how much of that was left.
const GATHERING_TICKS: u32 = screeps::CREEP_LIFE_TIME;
const GATHERING_TICKS_AFTER_RESET: u32 = 100;

/// One thing that a player changed in a room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Level(Channel, f32),
    /// Holds for a quiet spell, then cools.
    Danger(u8),
    /// Holds for the minimum stay, unless a graver posture is called for.
    Posture(Posture),
    NextUpdate(u32),
    CoolsAt(u32),
    Pin(Pin),
}

/// Recordings hold these by their place in the list: a change needs a new recording version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Needs(RoomName, [u8; 9]),
    Threat(RoomName, Threat),
    Fire(RoomName, Hook),
    Deposit(RoomName, Channel, f32),
    Objective(RoomName, Option<Objective>),
    Edit(RoomName, Edit),
    Exits(RoomName, Exits),
    Owned(Vec<RoomName>),
    /// The settings as JSON.
    Settings(String),
    /// The field was not advanced again until the entry's tick.
    Gap,
    /// The field's fingerprint, for a replay to check itself against.
    Check(u64),
}

impl Input {
    /// The signal that it names.
    pub fn channel_mut(&mut self) -> Option<&mut Channel> {
        match self {
            Self::Deposit(_, channel, _)
            | Self::Edit(_, Edit::Level(channel, _) | Edit::Pin(Pin { held: Held::Signal(channel, _), .. })) => {
                Some(channel)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The field had been advanced to this tick.
    pub clock: u32,
    pub now: u32,
    pub input: Input,
}

impl Field {
    pub(super) fn apply(&mut self, input: Input, now: u32) {
        match input {
            Input::Needs(name, needs) => self.change(name, now, |room, manager| take_needs(room, manager, needs, now)),
            Input::Threat(name, threat) => self.change(name, now, |room, manager| see(room, manager, threat, now)),
            Input::Fire(name, hook) => self.change(name, now, |room, manager| room.fire(manager, hook, now)),
            Input::Deposit(name, channel, amount) => self.change(name, now, |room, manager| {
                room.event(|swarm| manager.deposit(swarm, channel, amount));
                if channel.slow().is_some() && amount > 0.0 {
                    room.kept_until = now.saturating_add(GATHERING_TICKS);
                }
            }),
            Input::Objective(name, objective) => self.change(name, now, |room, _| room.swarm.objective = objective),
            Input::Edit(name, edit) => self.change(name, now, |room, manager| take_edit(room, manager, edit, now)),
            Input::Exits(name, exits) => {
                if let Some(&at) = self.index.get(&name) {
                    (self.rooms[at].exits, self.linked) = (Some(exits), false);
                }
            }
            Input::Owned(ref owned) => self.take_owned(owned, now),
            Input::Settings(ref json) => {
                if let Some(manager) = serde_json::from_str(json).ok().and_then(|it| PheromoneManager::new(it).ok()) {
                    self.take_manager(manager, now);
                }
            }
            Input::Gap | Input::Check(_) => {}
        }
        if let Some(journal) = &mut self.journal {
            journal.push(Entry { clock: self.clock, now, input });
        }
    }

    fn change(&mut self, name: RoomName, now: u32, change: impl FnOnce(&mut Room, &PheromoneManager)) {
        let at = self.enter(name, now);
        let room = &mut self.rooms[at];
        change(room, &self.manager);
        room.settle(&self.manager, now);
        self.wake_at = self.wake_at.min(room.wake_at());
        self.revision += 1;
    }

    fn take_owned(&mut self, owned: &[RoomName], now: u32) {
        for room in self.rooms.iter_mut().filter(|room| room.owned && !owned.contains(&room.name)) {
            (room.owned, room.newborn, room.needs, room.swarm.objective) = (false, true, None, None);
        }
        for &name in owned {
            self.change(name, now, |room, _| room.owned = true);
        }
    }

    fn take_manager(&mut self, manager: PheromoneManager, now: u32) {
        let old = std::mem::replace(&mut self.manager, manager);
        let manager = &self.manager;
        let moved = |channel| manager.counterpart(channel, &old);
        let same_signals = old.settings().custom_signals == manager.settings().custom_signals;
        for room in &mut self.rooms {
            let was = std::mem::replace(&mut room.swarm.pheromones, Pheromones([manager.min; CHANNELS]));
            for (from, to) in old.channels().filter_map(|(channel, _)| Some((channel, moved(channel)?))) {
                room.swarm.pheromones[to] = manager.clamp(was[from]);
            }
            room.pins.retain_mut(|pin| match &mut pin.held {
                Held::Signal(channel, _) => moved(*channel).map(|to| *channel = to).is_some(),
                Held::Posture(_) => true,
            });
            if same_signals {
                room.ledger.since.by_hand.add_change(&was, &room.swarm.pheromones);
            } else {
                room.ledger = Ledger::opened_at(room.swarm.pheromones);
            }
            let (swarm, settings) = (&mut room.swarm, manager.settings());
            swarm.next_update_tick = swarm.next_update_tick.min(next_update(now, settings.interval_of(room.name)));
            swarm.cools_at = swarm.cools_at.min(now.saturating_add(settings.quiet_ticks));
            room.settle(manager, now);
        }
        (self.linked, self.wake_at) = (false, 0);
        self.revision += 1;
    }
}

impl Room {
    pub(super) fn restore(&mut self, manager: &PheromoneManager, edits: &[Edit], now: u32) {
        for &edit in edits {
            take_edit(self, manager, edit, now);
        }
        self.kept_until = now.saturating_add(GATHERING_TICKS_AFTER_RESET);
        let swarm = &mut self.swarm;
        let interval = manager.settings().interval_of(self.name);
        swarm.last_update_tick = swarm.next_update_tick.saturating_sub(interval).min(now);
        swarm.course.since = None;
        swarm.course.siege_was = [manager.max; 2];
        (self.newborn, self.watch.resumed) = (false, swarm.danger > 0);
        self.ledger = Ledger::opened_at(swarm.pheromones);
        // An objective is not saved. Its posture is left until the next update, by when it will have been set again.
        let posture = swarm.posture;
        self.settle(manager, now);
        if self.swarm.rule() == Rule::Calm {
            (self.swarm.posture, self.swarm.course.since) = (posture, None);
        }
    }
}

fn take_needs(room: &mut Room, manager: &PheromoneManager, needs: [u8; 9], now: u32) {
    room.needs = Some(needs);
    if room.owned && std::mem::take(&mut room.newborn) {
        room.ledger.needs = room.felt_needs(now);
        for (signal, need) in room.ledger.needs {
            let lacking = manager.level_for(need) - room.swarm.pheromones[signal];
            let lacking = lacking.max(0.0);
            room.swarm.pheromones[signal] = manager.clamp(room.swarm.pheromones[signal] + lacking);
            room.ledger.deposits[signal] += lacking;
            room.ledger.decayed[signal] += lacking;
        }
    }
}

fn see(room: &mut Room, manager: &PheromoneManager, threat: Threat, now: u32) {
    let count = room.watch.see(threat, manager.settings().quiet_ticks, now);
    let danger = room.watch.danger(room.owned, now);
    if count > 0 || danger > room.swarm.danger {
        room.fire(manager, Hook::HostileDetected { count, danger }, now);
    }
    manager.raise_danger(&mut room.swarm, danger, now);
}

fn take_edit(room: &mut Room, manager: &PheromoneManager, edit: Edit, now: u32) {
    let settings = manager.settings();
    match edit {
        Edit::Level(channel, level) => {
            room.set_by_hand(channel, manager.clamp(level));
            if channel == Signal::Siege.into() {
                room.swarm.course.siege_was = [0.0; 2];
            }
        }
        Edit::Danger(danger) => {
            (room.swarm.danger, room.swarm.cools_at) = (0, 0);
            manager.raise_danger(&mut room.swarm, danger.min(MAX_DANGER), now);
        }
        Edit::Posture(posture) => room.swarm.take_posture(posture, room.swarm.rule(), now),
        Edit::NextUpdate(tick) => {
            room.swarm.next_update_tick = tick.min(now.saturating_add(settings.interval_of(room.name)));
        }
        Edit::CoolsAt(tick) => room.swarm.cools_at = tick.clamp(1, now.saturating_add(settings.quiet_ticks)),
        Edit::Pin(pin) => {
            room.pins.retain(|other| other.held.channel() != pin.held.channel());
            room.pins.push(pin);
        }
    }
}
