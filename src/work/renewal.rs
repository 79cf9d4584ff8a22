//! A spawn's offer to renew haulers. Renewing gives a fifth more life for the spawn's time than laying does.

use screeps::{CREEP_LIFE_TIME, CREEP_SPAWN_TIME, Position, SPAWN_RENEW_RATIO};

use crate::rules::Body;
use crate::world::CreepId;

#[derive(Clone, Copy, Debug)]
pub struct Renewal {
    pub spawn: Position,
    /// The body that a new hauler would have. One much unlike it is left to die.
    pub model: Body,
    /// Ticks until the spawn has served its egg and every hauler that is booked.
    pub free_in: u32,
    /// Whether the queen has nothing else to do.
    pub idle: bool,
    /// The booked hauler nearest the spawn, and how near.
    pub next: Option<(u32, CreepId)>,
}

impl Renewal {
    /// The spawn ticks that would bring a body back to a full life.
    pub fn ticks_for(body: Body, life: u32) -> u32 {
        let gain = (SPAWN_RENEW_RATIO as f32 * (CREEP_LIFE_TIME / CREEP_SPAWN_TIME) as f32) as u32 / body.size().max(1);
        CREEP_LIFE_TIME.saturating_sub(life) / gain.max(1)
    }

    pub fn suits(&self, body: Body) -> bool {
        let has_full_legs = |body: Body| body.moves >= body.carry;
        body.carry * 4 >= self.model.carry * 3 && has_full_legs(body) == has_full_legs(self.model)
    }
}
