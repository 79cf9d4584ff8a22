//! The CPU governor. The bucket is its only gauge: a full one buys growth, and a low one is refilled.

use crate::ant::Mind;
use crate::nest::{Allowance, Nest};
use crate::pheromone::{Scent, Signal};
use crate::rules::INTENT_CPU;
use crate::work::Caste;
use crate::world::Cpu;

/// The level that the bucket is steered toward.
const STEADY_BUCKET: f32 = 3000.0;
/// A shortfall from that level is made up over this many ticks: long enough for a generation of ants to change.
const SAVING_TICKS: f32 = 2000.0;
/// A surplus is spent over several generations, or the ants that it bought would outlive it and drain the bucket.
const SPENDING_TICKS: f32 = 3300.0;
/// What is never spent on ants, so that a global reset can always be paid for.
const FLOOR_BUCKET: f32 = 500.0;
/// What the bucket holds above the floor may be spent in this many ticks.
const RATION_TICKS: f32 = 200.0;
/// More nests than this share the planner's steps, since on an account that is taken over they all plan at once.
const MOST_PLANNERS: u32 = 3;
/// So many points of scent double an appetite.
const SCENT_PER_SHARE: f32 = 250.0;
/// The cost of a tick with no ants.
const BASE_CPU: f32 = 0.4;
/// What a working ant costs: an intent or so, and the thought behind it.
const CPU_PER_ANT: f32 = 1.4 * INTENT_CPU;

/// A nest's share is its appetite over the mean. It is larger where there is more to mine, to build and to defend.
pub fn appetite(scent: Scent) -> f32 {
    1.0 + (scent[Signal::Harvest] + scent[Signal::Build] + scent[Signal::Defense]) / SCENT_PER_SHARE
}

/// An even share.
pub fn allowance(cpu: Cpu, nests: usize) -> Allowance {
    let surplus = cpu.bucket - STEADY_BUCKET;
    let total = cpu.limit - BASE_CPU + surplus / if surplus > 0.0 { SPENDING_TICKS } else { SAVING_TICKS };
    let planner_steps = match cpu.bucket {
        ..FLOOR_BUCKET => u32::from(cpu.limit >= 10.0),
        ..STEADY_BUCKET => 2,
        _ => 8,
    };
    let planner_steps = (planner_steps * MOST_PLANNERS).div_ceil(MOST_PLANNERS.max(nests as u32));
    Allowance { cpu: total.max(1.0) / nests.max(1) as f32, planner_steps }
}

/// How many ants may act this tick. It bites only when the bucket is nearly dry.
pub fn ration(cpu: Cpu) -> usize {
    let spendable = 0.9 * cpu.limit - BASE_CPU + (cpu.bucket - FLOOR_BUCKET).max(0.0) / RATION_TICKS;
    (spendable / CPU_PER_ANT).max(1.0) as usize
}

/// An ant's claim on that ration, given its `rank`. A nest's own sources and one upgrader come before any remote, whose
/// miners are of no use without haulers.
pub fn precedence(rank: u8, mind: &Mind, nest: Option<&Nest>) -> u8 {
    let is_first = || nest.and_then(|nest| nest.census.of(Caste::Upgrader).next()).is_some_and(|it| it.id == mind.id);
    let is_remote = mind.birth.post.is_some_and(|post| post.room_name() != mind.birth.home);
    match mind.birth.caste {
        Caste::Upgrader if is_first() => rank.max(Caste::Miner.rank()),
        Caste::Miner if is_remote && rank == Caste::Miner.rank() => Caste::Hauler.rank() - 1,
        _ => rank,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_buys_more_than_the_limit_and_an_empty_one_less() {
        let share = |bucket| allowance(Cpu { limit: 5.0, bucket }, 1).cpu;
        assert!(share(10_000.0) > 5.0 && share(0.0) < 4.0);
    }

    #[test]
    fn many_nests_plan_no_faster_together_than_a_few_and_none_stands_still() {
        let steps = |nests| allowance(Cpu { limit: 300.0, bucket: 10_000.0 }, nests).planner_steps;
        assert_eq!([1, 3, 6, 24, 50].map(steps), [8, 8, 4, 1, 1]);
    }

    #[test]
    fn with_an_empty_bucket_the_ants_that_act_cost_less_than_the_limit() {
        for limit in [2.0, 5.0, 20.0, 300.0] {
            assert!(ration(Cpu { limit, bucket: 0.0 }) as f32 * CPU_PER_ANT + BASE_CPU < limit);
        }
    }
}
