//! A nest's ants, as its queen counts them.

use screeps::{Position, RoomName};

use super::Caste;
use crate::rules::Body;
use crate::world::CreepId;

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub id: CreepId,
    pub caste: Caste,
    pub home: RoomName,
    pub post: Option<Position>,
    pub pos: Position,
    pub body: Body,
    /// Ticks left to live, those still to be spent in the spawn included.
    pub life: u32,
    /// Whether it was laid on the last tick.
    pub is_new: bool,
    pub doing: Doing,
}

/// What came of an ant's last turn, as far as the nest's needs depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    /// It rests, or has no energy to work with.
    Nothing,
    Building,
    Other,
}

impl Member {
    pub fn is_posted_in(&self, room: RoomName) -> bool {
        self.post.is_some_and(|post| post.room_name() == room)
    }
}

#[derive(Debug, Default)]
pub struct Census {
    pub members: Vec<Member>,
}

impl Census {
    pub fn of(&self, caste: Caste) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.caste == caste)
    }

    pub fn at(&self, caste: Caste, post: Position) -> impl Iterator<Item = &Member> + Clone {
        self.of(caste).filter(move |member| member.post == Some(post))
    }

    /// The parts of a caste that will outlive the `lead` ticks which their relief would need.
    pub fn parts(&self, caste: Caste, lead: u32, count: impl Fn(Body) -> u32) -> u32 {
        self.of(caste).filter(|member| member.life > lead).map(|member| count(member.body)).sum()
    }

    /// The energy each tick that it takes to keep this many ants alive.
    pub fn upkeep(&self) -> f32 {
        self.members.iter().map(|member| member.body.cost() as f32 / member.body.lifetime() as f32).sum()
    }
}
