//! The six named explorers, each a setting of three switches.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Policy {
    /// Takes any way.
    Dumb,
    /// Turns back only at a dead end.
    LessDumb,
    /// As `LessDumb`, and never enters a known dead end again.
    Alan,
    /// Takes the way that it has taken least.
    Andrew,
    /// Takes a new way, or else retraces its steps to the last fork that has one.
    #[default]
    Clever,
    /// As `Clever`, but always tries the ways in the same order.
    Sequence,
}

/// When an explorer may step back to the node that it just left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reversing {
    Freely,
    WhenStuck,
}

/// What an explorer remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Nothing,
    DeadEnds,
    /// How often it has been to each node.
    Visits,
    /// Where it has been, and the way back.
    Trail,
}

/// How an explorer picks among ways that are equally good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Random,
    InOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    pub reversing: Reversing,
    pub memory: Memory,
    pub choice: Choice,
}

impl Policy {
    pub const ALL: [Self; 6] = [Self::Dumb, Self::LessDumb, Self::Alan, Self::Andrew, Self::Clever, Self::Sequence];

    pub fn switches(self) -> Switches {
        let (reversing, memory, choice) = match self {
            Self::Dumb => (Reversing::Freely, Memory::Nothing, Choice::Random),
            Self::LessDumb => (Reversing::WhenStuck, Memory::Nothing, Choice::Random),
            Self::Alan => (Reversing::WhenStuck, Memory::DeadEnds, Choice::Random),
            Self::Andrew => (Reversing::WhenStuck, Memory::Visits, Choice::Random),
            Self::Clever => (Reversing::WhenStuck, Memory::Trail, Choice::Random),
            Self::Sequence => (Reversing::WhenStuck, Memory::Trail, Choice::InOrder),
        };
        Switches { reversing, memory, choice }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dumb => "dumb",
            Self::LessDumb => "lessDumb",
            Self::Alan => "alan",
            Self::Andrew => "andrew",
            Self::Clever => "clever",
            Self::Sequence => "sequence",
        }
    }

    /// What stands for it in a drawn maze.
    pub fn letter(self) -> char {
        match self {
            Self::Dumb => 'D',
            Self::LessDumb => 'L',
            Self::Alan => 'A',
            Self::Andrew => 'J',
            Self::Clever => 'C',
            Self::Sequence => 'S',
        }
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Policy {
    type Err = String;

    /// Takes `lessDumb`, `less-dumb`, `LessDumbAnt` and `L` alike.
    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.replace([' ', '-', '_'], "").to_lowercase();
        let word = word.strip_suffix("ant").unwrap_or(&word);
        Self::ALL
            .into_iter()
            .find(|policy| {
                word.eq_ignore_ascii_case(policy.name()) || word.eq_ignore_ascii_case(&policy.letter().to_string())
            })
            .ok_or_else(|| format!("{text:?} is not an explorer; choose from {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl TryFrom<String> for Policy {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Policy> for String {
    fn from(policy: Policy) -> Self {
        policy.name().into()
    }
}
