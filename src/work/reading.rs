//! A signal as it stood when a decision held it against a threshold.

use std::fmt;

use screeps::RoomName;

use crate::pheromone::Signal;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub signal: Signal,
    pub room: RoomName,
    pub level: f32,
    pub threshold: f32,
}

/// The rule that lets energy go to a nest's controller, or keeps it back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UpgradeRule {
    Rescue,
    Funded(Reading),
    Faint(Reading),
    Besieged(Reading),
    Blockaded,
}

impl UpgradeRule {
    pub fn allows(self) -> bool {
        matches!(self, Self::Rescue | Self::Funded(_))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { signal, room, level, threshold } = self;
        match level >= threshold {
            true => write!(formatter, "{signal} in {room} is {level:.1} against {threshold:.1}"),
            false => write!(formatter, "{signal} in {room} is only {level:.1}, and {threshold:.1} is needed"),
        }
    }
}

impl fmt::Display for UpgradeRule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rescue => formatter.write_str("the controller's downgrade timer is low"),
            Self::Blockaded => {
                formatter.write_str("an enemy that we cannot beat is outside the walls, which halts upgrading")
            }
            Self::Funded(reading) => write!(formatter, "{reading}, which funds upgrading"),
            Self::Faint(reading) => write!(formatter, "{reading} for upgrading"),
            Self::Besieged(reading) => write!(formatter, "{reading}, which halts upgrading"),
        }
    }
}
