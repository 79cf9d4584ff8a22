//! Requests to the queen, and the one table that ranks them.

use screeps::Position;

use super::Caste;
use crate::pheromone::Signal;
use crate::rules::Body;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub caste: Caste,
    pub post: Option<Position>,
    pub body: Body,
    /// From [`urgency`].
    pub urgency: f32,
    /// The scent that pays for it: its level adds to the urgency. Reflexes have none.
    pub signal: Option<Signal>,
}

/// How pressing a request is before the field has its say.
pub mod urgency {
    /// A nest with no income. Nothing that a scent adds outranks it.
    pub const SURVIVAL: f32 = 200.0;
    /// The controller is about to downgrade.
    pub const RESCUE: f32 = 150.0;
    pub const HOME_GUARD: f32 = 85.0;
    pub const BROOD: f32 = 90.0;
    /// A source in the nest itself that has lost its miner.
    pub const HOME_MINE: f32 = 85.0;
    /// A miner or reserver whose post would otherwise fall empty. No ant repays its spawn time as fast.
    pub const LAPSE: f32 = 84.0;
    /// Any other ant whose work cannot wait.
    pub const RELIEF: f32 = 75.0;
    /// A mine that enemies have closed loses as much as one that has lapsed.
    pub const REMOTE_GUARD: f32 = LAPSE;
    pub const FIRST_SCOUTS: f32 = 62.0;
    /// A pool with nobody in it, and one that is nearly full.
    pub const HAULERS: [f32; 2] = [95.0, 40.0];
    /// Energy keeps for a while and unmined ore does not, so builders and upgraders come later.
    pub const CONSUMERS: [f32; 2] = [67.0, 32.0];
    /// Work that takes its turn with the pools.
    pub const FULL_POOL: f32 = 45.0;
    /// Less for each tick of its haulers' round trip, so that the nearest is opened first.
    pub const NEW_MINE_PER_TICK: f32 = 0.12;
    pub const NEW_MINE: f32 = 60.0;
    /// A young queen, her pioneers, or the crew for a power bank.
    pub const FOUNDING: f32 = 58.0;
    /// Whatever can wait for an idle spawn.
    pub const LEISURE: f32 = 20.0;
    /// What a scent at 100 adds.
    pub const FULL_SCENT: f32 = 30.0;

    /// For a pool of ants that has `have` of the `want` parts that it needs.
    pub fn pool([empty, full]: [f32; 2], have: f32, want: f32) -> f32 {
        full + (empty - full) * (1.0 - have / want.max(1.0)).clamp(0.0, 1.0)
    }
}

impl Request {
    pub fn new(caste: Caste, body: Body, urgency: f32) -> Self {
        Self { caste, post: None, body, urgency, signal: None }
    }

    pub fn at(self, post: Position) -> Self {
        Self { post: Some(post), ..self }
    }

    pub fn funded_by(self, signal: Signal) -> Self {
        Self { signal: Some(signal), ..self }
    }
}
