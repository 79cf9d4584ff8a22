//! What a nest's industry asks of its ants, and what others may ask of it.

mod shelf;

use screeps::{Position, ResourceType};

pub use self::shelf::{Chore, Shelf, next_chore};
use super::Caste;
use crate::world::{CreepId, Target};

/// A prescription lapses this long after it was last given.
const PRESCRIPTION_TICKS: u32 = 100;

#[derive(Debug, Default)]
pub struct Errands {
    /// Links keep the upgraders supplied, so haulers need not.
    pub feeder_linked: bool,
    /// The link that upgraders eat from. A seat beside it is the best.
    pub feeder_link: Option<Position>,
    /// Links that take a homing hauler's energy and are emptied into the storage.
    pub gate_links: Vec<Position>,
    /// The tile beside the storage, and the steward whose place it is.
    pub hub: Option<(Position, CreepId)>,
    /// What the hub's link should hold this tick.
    pub hub_link: Option<Shelf>,
    /// What the steward and the chemist keep stocked, the most pressing first.
    pub steward_shelves: Vec<Shelf>,
    pub chemist_shelves: Vec<Shelf>,
    /// Nobody is filling the spawns, so the chemist does.
    pub spawns_unserved: bool,
    /// The tile that a mineral miner digs from, while it should dig.
    pub extractor: Option<Position>,
    pub prescriptions: Vec<Prescription>,
    pub summonses: Vec<Summons>,
}

/// Who is to be boosted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patient {
    /// Each ant of this caste, as it hatches.
    Caste(Caste),
    Ant(CreepId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prescription {
    pub patient: Patient,
    pub compounds: Vec<ResourceType>,
    pub until: u32,
}

/// Calls one ant away from its work for this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summons {
    pub creep: CreepId,
    pub to: Position,
    pub range: u8,
    pub purpose: &'static str,
    /// What it does on arrival.
    pub chore: Option<Chore>,
}

impl Errands {
    /// Has labs loaded with `compounds`, and the patient boosted with those of them that are in stock
    /// and suit its body. It replaces that patient's last prescription, and lapses unless given again.
    pub fn prescribe(&mut self, patient: Patient, compounds: &[ResourceType], now: u32) {
        let new = Prescription { patient, compounds: compounds.to_vec(), until: now + PRESCRIPTION_TICKS };
        match self.prescriptions.iter_mut().find(|old| old.patient == patient) {
            Some(old) => *old = new,
            None => self.prescriptions.push(new),
        }
    }

    /// While it has one, an ant does not do its caste's work.
    pub fn summons(&self, creep: CreepId) -> Option<&Summons> {
        self.summonses.iter().find(|summons| summons.creep == creep)
    }
}

impl Summons {
    pub fn beside(creep: CreepId, target: Target, purpose: &'static str) -> Self {
        Self { creep, to: target.pos, range: 1, purpose, chore: None }
    }
}
