//! The drives of ants, and the one table of what each posture changes in them and in the queen.

use std::fmt;

use crate::pheromone::{Posture, Signal};

/// What a scent can move an ant to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    Build,
    Upgrade,
    /// Filling spawns and extensions that no carrier is coming for.
    Fill,
    /// Fetching from the fullest mine rather than the nearest.
    Haul,
    /// Leaving, or keeping out of, a room that smells of a raid.
    Withdraw,
    /// Climbing toward a raid.
    Patrol,
}

impl Drive {
    pub fn signal(self) -> Signal {
        match self {
            Self::Build => Signal::Build,
            Self::Upgrade => Signal::Upgrade,
            Self::Fill | Self::Haul => Signal::Logistics,
            Self::Withdraw | Self::Patrol => Signal::Defense,
        }
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["build", "upgrade", "fill", "haul", "withdraw", "patrol"][*self as usize])
    }
}

pub struct Stance {
    /// What the queen adds to the urgency of a request that this signal funds.
    pub queen: &'static [(Signal, f32)],
    /// What each ant's threshold for this drive is multiplied by.
    pub ants: &'static [(Drive, f32)],
}

impl Stance {
    pub fn of(posture: Posture) -> Self {
        use Drive::{Fill, Haul, Patrol, Withdraw};
        use Signal::{Defense, Expand, Harvest, Logistics, Siege, War};
        let (queen, ants): (&[_], &[_]) = match posture {
            Posture::Eco => (&[(Expand, -3.0)], &[(Haul, 0.9)]),
            Posture::Expand => (&[(Expand, 8.0)], &[(Drive::Build, 0.8), (Withdraw, 1.2)]),
            Posture::Defensive => (&[(Defense, 15.0), (Expand, -25.0)], &[(Fill, 0.6), (Withdraw, 0.9), (Patrol, 0.7)]),
            Posture::War => (
                &[(War, 20.0), (Defense, 15.0), (Expand, -25.0), (Signal::Upgrade, -10.0)],
                &[(Drive::Upgrade, 1.5), (Fill, 0.6), (Patrol, 0.7)],
            ),
            Posture::Siege => (
                &[(Defense, 25.0), (Signal::Build, 10.0), (Harvest, -10.0), (Expand, -50.0), (Signal::Upgrade, -30.0)],
                &[(Drive::Build, 0.5), (Drive::Upgrade, 4.0), (Fill, 0.5), (Withdraw, 0.8)],
            ),
            Posture::Evacuate => {
                (&[(Siege, 40.0), (Defense, -20.0)], &[(Drive::Build, 4.0), (Drive::Upgrade, 4.0), (Withdraw, 0.5)])
            }
            Posture::NukePrep => {
                (&[(Logistics, 10.0), (Harvest, 10.0), (Signal::Upgrade, -20.0)], &[(Drive::Upgrade, 2.0), (Haul, 0.6)])
            }
        };
        Self { queen, ants }
    }

    pub fn bias(&self, signal: Signal) -> f32 {
        self.queen.iter().find(|it| it.0 == signal).map_or(0.0, |it| it.1)
    }

    pub fn shift(&self, drive: Drive) -> f32 {
        self.ants.iter().find(|it| it.0 == drive).map_or(1.0, |it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::Caste;

    fn listed<T: fmt::Display>(pairs: &[(T, f32)], cell: fn(&T, f32) -> String) -> String {
        pairs.iter().map(|(what, number)| cell(what, *number)).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn the_manual_prints_the_tables_of_postures_and_drives() {
        let postures = Posture::ALL.map(|posture| {
            let Stance { queen, ants } = Stance::of(posture);
            assert!(!queen.is_empty() && !ants.is_empty(), "{posture}");
            let (queen, ants) =
                (listed(queen, |it, n| format!("`{it}` {n:+}")), listed(ants, |it, n| format!("{it} ×{n}")));
            format!("| `{posture}` | {queen} | {ants} |")
        });
        let castes = Caste::ALL.iter().filter(|caste| !caste.drives().is_empty());
        let castes =
            castes.map(|caste| format!("| `{caste}` | {} |", listed(caste.drives(), |it, n| format!("{it} {n}"))));
        for table in [postures.join("\n"), castes.collect::<Vec<_>>().join("\n")] {
            assert!(include_str!("../../docs/ants.md").contains(&table), "docs/ants.md lacks\n{table}");
        }
    }
}
