//! The one table that chooses a room's posture, and the reason that it gives.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{PheromoneManager, Signal, Swarm, Threshold, choose};

/// How far a signal must lead the one behind the present posture to take its place.
const LEAD: f32 = 5.0;

/// A room's overall stance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Posture {
    #[default]
    Eco,
    Expand,
    Defensive,
    War,
    Siege,
    Evacuate,
    NukePrep,
}

impl Posture {
    pub const ALL: [Self; 7] =
        [Self::Eco, Self::Expand, Self::Defensive, Self::War, Self::Siege, Self::Evacuate, Self::NukePrep];

    pub const fn name(self) -> &'static str {
        ["eco", "expand", "defensive", "war", "siege", "evacuate", "nukePrep"][self as usize]
    }

    /// Whether the room is on a war footing or fleeing.
    pub fn is_alarmed(self) -> bool {
        self.gravity() > 0
    }

    /// A graver posture does not wait for the minimum stay.
    fn gravity(self) -> u8 {
        match self {
            Self::Eco | Self::Expand | Self::NukePrep => 0,
            Self::Defensive => 1,
            Self::War => 2,
            Self::Siege => 3,
            Self::Evacuate => 4,
        }
    }
}

impl fmt::Display for Posture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for Posture {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        choose("posture", name, &Self::ALL.map(Self::name)).map(|index| Self::ALL[index])
    }
}

/// What the colony wants of a room. It sets the posture when neither danger nor a signal does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    Expand,
    War,
    Evacuate,
    NukePrep,
}

impl Objective {
    pub fn posture(self) -> Posture {
        match self {
            Self::Expand => Posture::Expand,
            Self::War => Posture::War,
            Self::Evacuate => Posture::Evacuate,
            Self::NukePrep => Posture::NukePrep,
        }
    }
}

/// The row of the table that chose a posture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rule {
    Pinned {
        until: u32,
    },
    Danger(u8),
    /// This signal passed the posture's `enter` threshold and has not fallen below `leave`.
    Signal(Signal),
    Objective(Objective),
    /// The table calls for `next`, but the minimum stay is not over.
    Staying {
        next: Posture,
        until: u32,
    },
    /// Nothing calls for more than `eco`.
    #[default]
    Calm,
}

/// What the table remembers between two decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    pub rule: Rule,
    pub since: Option<u32>,
    /// `siege` after the update before last, and after the last.
    pub siege_was: [f32; 2],
}

impl Swarm {
    /// Why the room has its posture.
    pub fn rule(&self) -> Rule {
        self.course.rule
    }

    /// The tick on which the posture was taken up, if that is known.
    pub fn posture_since(&self) -> Option<u32> {
        self.course.since
    }

    pub(super) fn take_posture(&mut self, posture: Posture, rule: Rule, now: u32) {
        if posture != self.posture {
            (self.posture, self.course.since) = (posture, Some(now));
        }
        self.course.rule = rule;
    }

    pub(super) fn finish_update(&mut self, now: u32, next: u32) {
        (self.last_update_tick, self.next_update_tick) = (now, next);
        self.course.siege_was = [self.course.siege_was[1], self.pheromones[Signal::Siege]];
    }
}

impl PheromoneManager {
    /// Chooses the posture: danger first, then the dominant signal, then the objective.
    pub fn update_posture(&self, swarm: &mut Swarm, now: u32) {
        let (posture, rule) = self.called_for(swarm);
        let until = swarm.course.since.map_or(0, |since| since.saturating_add(self.settings.min_stay));
        let urgent = matches!(rule, Rule::Danger(_)) || posture.gravity() > swarm.posture.gravity();
        if posture == swarm.posture || urgent || now >= until {
            swarm.take_posture(posture, rule, now);
        } else {
            swarm.course.rule = Rule::Staying { next: posture, until };
        }
    }

    /// The posture that a signal calls for, and at what scents. The four chores have none.
    pub fn threshold(&self, signal: Signal) -> Option<(Posture, Threshold)> {
        let table = &self.settings.thresholds;
        match signal {
            Signal::Siege => Some((Posture::Siege, table.siege)),
            Signal::War => Some((Posture::War, table.war)),
            Signal::Defense => Some((Posture::Defensive, table.defensive)),
            Signal::NukeTarget => Some((Posture::NukePrep, table.nuke_prep)),
            Signal::Expand => Some((Posture::Expand, table.expand)),
            Signal::Harvest | Signal::Build | Signal::Upgrade | Signal::Logistics => None,
        }
    }

    fn called_for(&self, swarm: &Swarm) -> (Posture, Rule) {
        match swarm.danger {
            0 | 1 => {}
            2 => return (Posture::Defensive, Rule::Danger(2)),
            danger => return (Posture::Siege, Rule::Danger(danger)),
        }
        // `siege` outlasts the other alarms. Fading, it must not put a room back under a siege that is over.
        let fading = |signal| signal == Signal::Siege && swarm.pheromones[signal] < swarm.course.siege_was[0];
        let leads_all = |signal: Signal| self.dominant_pheromone(&swarm.pheromones) == Some(signal.into());
        // An alarm need only lead the other alarms, or a busy economy would drown a neighbour's warning.
        self.strongest(swarm, &[Signal::Siege, Signal::War, Signal::Defense], |signal| !fading(signal))
            .or_else(|| self.strongest(swarm, &[Signal::NukeTarget, Signal::Expand], leads_all))
            .or_else(|| swarm.objective.map(|objective| (objective.posture(), Rule::Objective(objective))))
            .unwrap_or((Posture::Eco, Rule::Calm))
    }

    fn strongest(
        &self,
        swarm: &Swarm,
        among: &[Signal],
        may_enter: impl Fn(Signal) -> bool,
    ) -> Option<(Posture, Rule)> {
        let mut best = (None, 0.0);
        for &signal in among {
            let Some((posture, Threshold { enter, leave })) = self.threshold(signal) else { continue };
            let scent = self.smell(swarm.pheromones[signal]);
            let weight = match posture == swarm.posture {
                true if scent >= leave as f32 => scent + LEAD,
                false if scent >= enter as f32 && may_enter(signal) => scent,
                _ => continue,
            };
            if weight > best.1 {
                best = (Some((posture, Rule::Signal(signal))), weight);
            }
        }
        best.0
    }
}
