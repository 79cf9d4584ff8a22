//! Places that a nest's ants have found no way to. Like the mark that real ants leave at one, it keeps the rest away.

use std::fmt;

use screeps::Position;

use super::{Board, Caste, Sink};
use crate::trail::Goal;
use crate::world::{CreepId, place, reaches};

/// No ant has this id, so a seat that it holds is offered to none.
const NOBODY: CreepId = CreepId(u32::MAX);

/// What keeps an ant from its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The search found none. Why is worked out when the ant gives up, as one of the next four.
    NoWay,
    NoRoute,
    Walls,
    Strangers,
    ShutIn,
    Lame,
    Crowd,
    Unmoved,
    Circles,
}

#[derive(Clone, Copy, Debug)]
pub struct DeadEnd {
    pub goal: Goal,
    /// Where the ant that gave it up stood, and its caste.
    pub from: Position,
    pub caste: Caste,
    /// Whether the ant was laid for that very place.
    pub is_post: bool,
    pub obstacle: Obstacle,
    pub since: u32,
    /// When it last kept an ant or a job away.
    pub wanted_at: u32,
}

impl DeadEnd {
    /// Whether every tile of `goal` lies within it.
    pub fn covers(&self, goal: Goal) -> bool {
        self.goal.range.checked_sub(goal.range).is_some_and(|slack| reaches(goal.pos, self.goal.pos, slack))
    }
}

impl Board {
    /// The dead end that an ant laid for this post would run into.
    pub fn barred_post(&self, caste: Caste, post: Position) -> Option<&DeadEnd> {
        self.dead_ends.iter().find(|it| it.is_post && it.caste == caste && it.goal.pos == post)
    }

    /// Takes down whatever lies in a dead end, so that ants choose other work.
    pub fn withdraw_dead_ends(&mut self, now: u32) {
        for dead in &mut self.dead_ends {
            let (mut is_wanted, mark) = (false, *dead);
            let mut lost = |goal| {
                is_wanted |= mark.covers(goal);
                mark.covers(goal)
            };
            self.supplies.retain(|it| {
                let holder = if reaches(mark.goal.pos, it.pos, it.spread) { mark.goal.pos } else { it.approach };
                !lost(Goal::beside(holder))
            });
            self.works.jobs.retain(|job| !lost(Goal::near(job.target.pos, 3)));
            self.upgrading
                .seats
                .iter_mut()
                .filter(|seat| lost(Goal::on(seat.pos)))
                .for_each(|seat| seat.holder = Some(NOBODY));
            let unfilled: u32 = self.unfilled.extract_if(.., |it| lost(Goal::beside(it.0.pos))).map(|it| it.1).sum();
            self.demands.retain_mut(|demand| match demand.sink {
                // With no spawn or extension to fill, a carrier would wait by the queen for ever.
                Sink::Spawns if unfilled > 0 => {
                    demand.want = demand.want.saturating_sub(unfilled);
                    !self.unfilled.is_empty()
                }
                Sink::Spawns => true,
                _ => !lost(Goal::beside(demand.pos)),
            });
            dead.wanted_at = if is_wanted { now } else { dead.wanted_at };
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::NoWay => "no way leads there",
            Self::NoRoute => "closed rooms or hostile towers bar every route",
            Self::Walls => "walls or buildings shut it off",
            Self::Strangers => "other players' creeps block the way",
            Self::ShutIn => "the ant is cut off from its nest",
            Self::Lame => "the ant has no working MOVE part",
            Self::Crowd => "our own ants block the way",
            Self::Unmoved => "the game does not carry out the ant's steps",
            Self::Circles => "the ant keeps coming back to where it was",
        })
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "no {} can reach {}, because {}", self.caste, place(self.goal.pos), self.obstacle)
    }
}
