//! Upgraders: workers who sit at the controller by nature, and leave it only for a pressing job nearby.

use screeps::CREEP_LIFE_TIME;

pub(super) use super::worker::act;
use super::{State, upgrading};
use crate::rules::Body;
use crate::work::Board;
use crate::world::Creep;

/// One `CARRY` part feeds this many `WORK` parts for four ticks.
const WORK_PER_CARRY: u32 = 12;
/// The walk to its seat is longer than the range, and it may be shoved once there.
const WALK_WEIGHT: f32 = 1.5;
/// What a seat and a place in the spawn's queue are worth, in parts.
const SEAT_PRICE: f32 = 2.0;

/// It walks once in its life, `distance` steps, so it has few legs: the body that does most work for its size, or
/// with `scarce_seats` the one that does most work.
pub fn body(energy: u32, most_work: u32, distance: u32, scarce_seats: bool) -> Option<Body> {
    let shapes = (1..=8).filter_map(|work_per_move| {
        Body::largest(energy, most_work, |work| {
            Body::worker(work, work.div_ceil(WORK_PER_CARRY), work.div_ceil(work_per_move))
        })
    });
    let merit = |body: &Body| {
        let working_life = CREEP_LIFE_TIME as f32 - (distance * body.ticks_per_step()) as f32 * WALK_WEIGHT;
        let price = if scarce_seats { 1.0 } else { body.size() as f32 + body.cost() as f32 / 100.0 + SEAT_PRICE };
        body.work as f32 * working_life / price
    };
    shapes.max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

/// After a reset it keeps the seat that it is on.
pub(super) fn announce(creep: &Creep, board: &mut Board) {
    upgrading::announce(State::Upgrading(Some(creep.pos)), creep, board);
}
