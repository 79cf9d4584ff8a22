//! The one table of which scents pay for each craft, and of the order in which crafts are shed when CPU is short.
//! Links, boosting and renewing an operator are reflexes, and are never shed.

use std::fmt;

use crate::nest::Allowance;
use crate::pheromone::{Scent, Signal};
use crate::world::Cpu;

/// A craft stops when each of its scents is under this. A calm nest's `logistics` is twice as strong.
const LEAST_SCENT: f32 = 5.0;

/// In the order in which they are shed: those that cost most CPU for what they earn come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Craft {
    Power,
    Labs,
    Extractor,
    Factory,
    Market,
    Operator,
    Sharing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Cpu,
    Unfunded(Craft),
    /// The energy is needed for defence.
    Alarm,
}

struct Terms {
    name: &'static str,
    signals: &'static [Signal],
    least_bucket: f32,
    /// Of the nest's share of the CPU.
    least_cpu: f32,
    peace_only: bool,
}

impl Craft {
    pub const ALL: [Self; 7] =
        [Self::Power, Self::Labs, Self::Extractor, Self::Factory, Self::Market, Self::Operator, Self::Sharing];

    fn terms(self) -> Terms {
        use Signal::*;
        let (name, signals, least_bucket, least_cpu, peace_only): (_, &[Signal], _, _, _) = match self {
            Self::Power => ("power", &[Upgrade], 2400.0, 5.0, true),
            Self::Labs => ("labs", &[Upgrade, War], 2100.0, 4.5, false),
            Self::Extractor => ("mineral", &[Expand, Harvest], 1800.0, 4.0, true),
            Self::Factory => ("factory", &[Logistics], 1500.0, 3.0, false),
            Self::Market => ("market", &[Logistics], 1200.0, 2.0, false),
            Self::Operator => ("operator", &[Logistics, Harvest, Defense], 900.0, 1.5, false),
            Self::Sharing => ("terminal", &[Logistics, Siege], 600.0, 0.0, false),
        };
        Terms { name, signals, least_bucket, least_cpu, peace_only }
    }

    /// What stops it in a nest, if anything does.
    pub fn halt(self, scent: Scent, cpu: Cpu, allowance: Allowance) -> Option<Halt> {
        let terms = self.terms();
        if cpu.bucket < terms.least_bucket || allowance.cpu < terms.least_cpu {
            Some(Halt::Cpu)
        } else if terms.peace_only && scent.danger >= 2 {
            Some(Halt::Alarm)
        } else {
            terms.signals.iter().all(|&signal| scent[signal] < LEAST_SCENT).then_some(Halt::Unfunded(self))
        }
    }

    pub(super) fn funders(self) -> String {
        self.terms().signals.iter().map(|signal| signal.name()).collect::<Vec<_>>().join(" or ")
    }
}

impl fmt::Display for Craft {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.terms().name)
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cpu => formatter.write_str("CPU is short"),
            Self::Unfunded(craft) => write!(formatter, "it needs {} at {LEAST_SCENT} or more", craft.funders()),
            Self::Alarm => formatter.write_str("the nest is in danger"),
        }
    }
}
