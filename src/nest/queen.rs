//! The queen: the spawn state machine. With no nest she digs one; alarmed, she lays soldiers; fed, she lays; hungry,
//! she waits for the foragers; starved, she lays whatever the energy at hand will buy, so she is never stuck.

use std::fmt;

use screeps::{SPAWN_ENERGY_CAPACITY, StructureType};

use super::bids::Bids;
use super::economy::Economy;
use super::{Nest, View};
use crate::work::{Birth, Caste, Census, Request};
use crate::world::{Command, CreepId, at};

/// A relief is asked for this long before it must start spawning, since the queen may be busy.
pub(super) const QUEUE_TICKS: u32 = 30;
/// She is starved once her energy has not grown for this long.
const FAMINE_TICKS: u32 = 100;
/// With nothing to lay, she looks again this often.
const IDLE_TICKS: u32 = 5;
/// Or when she has been given this much.
const EXTENSION_ENERGY: u32 = 50;
/// One ant may cost this many ticks of income.
const INCOME_TICKS: f32 = 40.0;
/// What she saves for when starved: a miner that can feed the rest.
const STARVED_COST: u32 = 250;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum QueenState {
    /// The nest has no spawn.
    Digging,
    /// Laying a defender.
    Alarmed(Request),
    Laying(Request),
    /// Giving an old hauler new life.
    Renewing,
    /// Waiting for energy to lay this.
    Hungry(Request),
    /// Nothing feeds her but the spawn's own trickle.
    Starved(Request),
    Content,
    /// Every spawn has been busy since the last reset.
    #[default]
    Brooding,
}

#[derive(Debug, Default)]
pub struct Queen {
    pub state: QueenState,
    pub since: u32,
    pub bids: Bids,
    /// The hauler that she has called to be renewed.
    pub(super) patient: Option<CreepId>,
    /// The most energy that she has held since she last laid, and when.
    best_fed: (u32, u32),
    starved: bool,
    /// When she last looked for something to lay, and the energy that she had.
    looked: (u32, u32),
}

impl Queen {
    /// The most that one ant may cost, or `None` if there is nothing to decide this tick.
    pub(super) fn max_cost(&mut self, view: &View, census: &Census, economy: &Economy) -> Option<u32> {
        let (room, now) = (view.room, view.now());
        if view.spawn_count() == 0 {
            self.enter(QueenState::Digging, now);
        }
        if room.spawn_energy > self.best_fed.0 || room.spawn_energy >= room.spawn_capacity || self.best_fed.1 == 0 {
            self.best_fed = (room.spawn_energy, now);
        }
        room.ours(StructureType::Spawn).find(|spawn| spawn.ready_at <= now)?;
        let worth_a_look = match self.state {
            QueenState::Hungry(request) | QueenState::Starved(request) => {
                request.body.fits(room.spawn_energy) || room.spawn_energy >= self.looked.1 + EXTENSION_ENERGY
            }
            QueenState::Content => false,
            QueenState::Renewing => self.patient.is_none(),
            _ => true,
        };
        if !worth_a_look && now.abs_diff(self.looked.0) < IDLE_TICKS {
            return None;
        }
        self.looked = (now, room.spawn_energy);
        let carriers = census.of(Caste::Hauler).chain(census.of(Caste::Brood)).next().is_some();
        let foragers = census.of(Caste::Miner).next().is_some() || economy.spare > 0.0;
        self.starved = !(carriers && foragers) || now.abs_diff(self.best_fed.1) > FAMINE_TICKS;
        // A poor nest grows faster on small ants now than on large ones later.
        let affordable = match self.starved {
            true => 0,
            false => (economy.income * INCOME_TICKS + economy.spare.max(0.0)) as u32,
        };
        let least = if self.starved { STARVED_COST } else { SPAWN_ENERGY_CAPACITY };
        Some(affordable.max(room.spawn_energy).max(least).min(room.spawn_capacity))
    }

    pub(super) fn lay(&mut self, view: &View, best: Option<Request>, commands: &mut Vec<Command>) {
        let (room, now) = (view.room, view.now());
        // An egg in a disrupted spawn does not grow.
        let idle = room.ours(StructureType::Spawn).filter(|it| it.ready_at <= now).min_by_key(|it| it.is_disrupted());
        let state = match (best, idle) {
            (Some(request), Some(spawn)) if request.body.fits(room.spawn_energy) => {
                let name = Birth { caste: request.caste, home: room.name, post: request.post }.name(now);
                commands.push(Command::Spawn { spawn: at(room.name, spawn.xy), name, body: request.body });
                (self.best_fed, self.patient) = ((0, now), None);
                if view.scent.posture.is_alarmed() && request.caste == Caste::Soldier {
                    QueenState::Alarmed(request)
                } else {
                    QueenState::Laying(request)
                }
            }
            (Some(request), _) if self.starved => QueenState::Starved(request),
            (Some(request), _) => QueenState::Hungry(request),
            (None, _) => QueenState::Content,
        };
        self.enter(state, now);
    }

    pub(super) fn renew(&mut self, (renewal, is_last): (Command, bool), now: u32, commands: &mut Vec<Command>) {
        commands.push(renewal);
        (self.best_fed, self.patient) = ((0, now), self.patient.filter(|_| !is_last));
        self.enter(QueenState::Renewing, now);
    }

    fn enter(&mut self, state: QueenState, now: u32) {
        if std::mem::discriminant(&self.state) != std::mem::discriminant(&state) {
            self.since = now;
        }
        self.state = state;
    }
}

/// Whether a stocked nest is starting without its crew, as on a first deploy. Its large brood workers and upgraders would
/// hold the spawn for hundreds of ticks, so its own sources are mined and hauled first.
pub(super) fn is_taking_over(nest: &Nest, view: &View) -> bool {
    view.scent.danger == 0
        && nest.census.of(Caste::Brood).next().is_none()
        && view.room.storage().is_some_and(|storage| storage.energy >= view.room.spawn_capacity)
}

impl fmt::Display for QueenState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (doing, request) = match self {
            Self::Digging => return formatter.write_str("digging: the nest has no spawn"),
            Self::Content => return formatter.write_str("content: the nest has every ant that it wants"),
            Self::Renewing => return formatter.write_str("renewing an old hauler, which is quicker than laying one"),
            Self::Brooding => return formatter.write_str("brooding: she waits for a free spawn"),
            Self::Alarmed(request) => ("alarmed: laying", request),
            Self::Laying(request) => ("laying", request),
            Self::Hungry(request) => ("hungry: waiting to lay", request),
            Self::Starved(request) => ("starved: saving the spawn's trickle to lay", request),
        };
        write!(formatter, "{doing} one {} for {} energy", request.caste, request.body.cost())?;
        match request.signal {
            Some(signal) => write!(formatter, ", funded by {}", signal.name()),
            None => Ok(()),
        }
    }
}
