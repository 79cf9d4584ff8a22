//! Our power creeps. One that is in the world is also among `World::creeps`, with a body of one `MOVE` part.

use screeps::PowerType;

use super::CreepId;

#[derive(Clone, Debug, Default)]
pub struct Operator {
    /// The player's text, if the player made it.
    pub name: String,
    pub level: u8,
    pub skills: Vec<Skill>,
    pub creep: Option<CreepId>,
    /// It is in no world, not waiting out its death, and not being deleted.
    pub can_spawn: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub power: PowerType,
    pub level: u8,
    pub ready_at: u32,
}

impl Operator {
    pub fn skill(&self, power: PowerType) -> Option<Skill> {
        self.skills.iter().copied().find(|skill| skill.power == power && skill.level > 0)
    }
}
