//! The defence, as the orders of the whole colony.

pub mod fortress;
mod inheritance;
mod neighbours;
mod peace;
mod platform;
mod towers;
mod walls;

use proptest::test_runner::Config;
use screeps::ResourceType;

use crate::colony::tests::stage::Stage;
use crate::rules::{Body, boosts};

const TOP_BOOSTS: [ResourceType; 5] =
    [boosts::TOUGH[0], boosts::HEAL[0], boosts::DISMANTLE[0], boosts::ATTACK[0], boosts::MOVE[0]];
const MEDIC: Body = Body { tough: 10, heal: 30, moves: 10, ..Body::EMPTY };
const SAPPER: Body = Body { tough: 10, work: 30, moves: 10, ..Body::EMPTY };
const BRUTE: Body = Body { tough: 10, attack: 30, moves: 10, ..Body::EMPTY };

/// A fully boosted pair at the north wall, which no towers can kill.
fn besiege(stage: &mut Stage, leader: Body) {
    let (_, outside) = stage.north_wall();
    stage.add_foe(leader, &TOP_BOOSTS, outside);
    stage.add_foe(MEDIC, &TOP_BOOSTS, outside.saturating_add((0, -1)));
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: proptest::test_runner::RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
