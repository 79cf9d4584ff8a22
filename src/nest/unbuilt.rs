//! The record of why each thing in a nest's plan does not yet stand.

use std::fmt;
use std::mem::discriminant;

use screeps::StructureType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    /// The lowest level that any of them waits for.
    Level(u8),
    Limit,
    Taken,
    /// Until no more than so many ticks of safe mode are left.
    Peace(u32),
    Until(&'static str),
    Miners,
    SiteLimit,
    Queued,
    Sited,
}

/// How many of a kind are held back by each thing, at the last review of construction.
#[derive(Default)]
pub(super) struct Unbuilt(Vec<(StructureType, Hold, u32)>);

impl Unbuilt {
    pub fn note(&mut self, kind: StructureType, hold: Hold) {
        let alike = |other: Hold| match hold {
            Hold::Level(_) => discriminant(&other) == discriminant(&hold),
            _ => other == hold,
        };
        match self.0.iter_mut().find(|it| it.0 == kind && alike(it.1)) {
            Some((_, old, count)) => {
                *count += 1;
                if let (Hold::Level(old), Hold::Level(new)) = (old, hold) {
                    *old = new.min(*old);
                }
            }
            None => self.0.push((kind, hold, 1)),
        }
    }

    pub fn explain(&self) -> Vec<String> {
        let held = self.0.iter().filter(|it| !matches!(it.1, Hold::Level(_)));
        let lines = held.map(|(kind, hold, count)| format!("Not built: {kind} ×{count}, {hold}."));
        let later = self.0.iter().filter(|it| matches!(it.1, Hold::Level(_)));
        let later: Vec<_> = later.map(|(kind, hold, count)| format!("{kind} ×{count} {hold}")).collect();
        lines.chain((!later.is_empty()).then(|| format!("Not built until later: {}.", later.join(", ")))).collect()
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Level(level) => return write!(formatter, "from level {level}"),
            Self::Peace(ticks) => return write!(formatter, "put off until level 6 or safe mode's last {ticks} ticks"),
            Self::Until(words) => return write!(formatter, "put off until {words}"),
            Self::Limit => "since the room has as many as its level allows",
            Self::Taken => "since something else stands on the tile",
            Self::Miners => "left to the miner, who builds it once it would repay",
            Self::SiteLimit => "due, but the account has all its 100 construction sites",
            Self::Queued => "due, and waiting its turn for a site",
            Self::Sited => "placed, and waiting for builders to finish",
        })
    }
}
