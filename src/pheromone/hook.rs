//! Events that spike a room's signals at once.

use std::fmt;

use screeps::StructureType;
use serde::{Deserialize, Serialize};

use super::Signal::{Build, Defense, Expand, Siege, War};
use super::{MAX_DANGER, PheromoneManager, Swarm};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hook {
    HostileDetected { count: u32, danger: u8 },
    StructureDestroyed(StructureType),
    NukeDetected,
    RemoteSourceLost,
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::HostileDetected { count: 0, danger } => write!(f, "the hostiles now make danger {danger}"),
            Self::HostileDetected { count: 1, danger } => write!(f, "1 hostile detected at danger {danger}"),
            Self::HostileDetected { count, danger } => write!(f, "{count} hostiles detected at danger {danger}"),
            Self::StructureDestroyed(kind) => write!(f, "{} destroyed", format!("{kind:?}").to_lowercase()),
            Self::NukeDetected => f.write_str("nuke detected"),
            Self::RemoteSourceLost => f.write_str("remote source lost"),
        }
    }
}

impl PheromoneManager {
    /// Adds 5 `defense` for each hostile; from danger 2, 10 `war` for each level; at danger 3, 20 `siege`.
    pub fn on_hostile_detected(&self, swarm: &mut Swarm, count: u32, danger: u8, now: u32) {
        self.fire(swarm, Hook::HostileDetected { count, danger }, now);
    }

    /// Adds 5 `defense` and 10 `build`; for a spawn, storage or tower, also 15 `siege` and a level of danger.
    pub fn on_structure_destroyed(&self, swarm: &mut Swarm, structure: StructureType, now: u32) {
        self.fire(swarm, Hook::StructureDestroyed(structure), now);
    }

    /// Adds 50 `siege` and 30 `defense`, and sets danger to 3.
    pub fn on_nuke_detected(&self, swarm: &mut Swarm, now: u32) {
        self.fire(swarm, Hook::NukeDetected, now);
    }

    /// Takes 10 from `expand` and adds 5 `defense`.
    pub fn on_remote_source_lost(&self, swarm: &mut Swarm, now: u32) {
        self.fire(swarm, Hook::RemoteSourceLost, now);
    }

    /// Applies any of the four hooks, and chooses the posture afresh.
    pub fn fire(&self, swarm: &mut Swarm, hook: Hook, now: u32) {
        self.spike(swarm, hook, now);
        self.update_posture(swarm, now);
    }

    pub(super) fn spike(&self, swarm: &mut Swarm, hook: Hook, now: u32) {
        match hook {
            Hook::HostileDetected { count, danger } => {
                let danger = danger.min(MAX_DANGER);
                self.raise_danger(swarm, danger, now);
                self.deposit(swarm, Defense, count as f32 * 5.0);
                if danger >= 2 {
                    self.deposit(swarm, War, f32::from(danger) * 10.0);
                }
                if danger >= 3 {
                    self.deposit(swarm, Siege, 20.0);
                }
            }
            Hook::StructureDestroyed(kind) => {
                self.deposit(swarm, Defense, 5.0);
                self.deposit(swarm, Build, 10.0);
                if matches!(kind, StructureType::Spawn | StructureType::Storage | StructureType::Tower) {
                    self.raise_danger(swarm, swarm.danger.saturating_add(1), now);
                    self.deposit(swarm, Siege, 15.0);
                }
            }
            Hook::NukeDetected => {
                self.raise_danger(swarm, MAX_DANGER, now);
                self.deposit(swarm, Siege, 50.0);
                self.deposit(swarm, Defense, 30.0);
            }
            Hook::RemoteSourceLost => {
                self.deposit(swarm, Expand, -10.0);
                self.deposit(swarm, Defense, 5.0);
            }
        }
    }
}
