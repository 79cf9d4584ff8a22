//! A spawn renews a fifth more life in a tick than it hatches, for the same energy. So where one spawn is the limit, an
//! old hauler that is passing is called to it between two eggs.

use screeps::{CARRY_CAPACITY, CREEP_LIFE_TIME, Position, StructureType};

use super::{Nest, QueenState, View, most_carry};
use crate::work::errands::Summons;
use crate::work::{Caste, Member};
use crate::world::{Command, Creep, at, reaches};

/// The spawn time that a pool of haulers takes, as a share of what it would take if none were renewed.
const SPAWN_TIME_SHARE: f32 = 0.87;
/// A younger hauler would gain too little for its walk.
const OLD_TICKS: u32 = 750;
const LONGEST_WALK: u32 = 10;
/// It sets out so as to come this early, since the queen does not wait for it.
const EARLY_TICKS: u32 = 4;
/// One that is smaller, as a share of the hauler that she would lay, is left to make way for that one.
const LEAST_SIZE: f32 = 0.6;
/// Each refill costs an intent, so the spawn is left to run down by this much.
const LEAST_REFILL: u32 = 200;
const LEAST_ENERGY: u32 = 50;

/// It costs an intent a tick, which only spawn time repays.
fn repays(view: &View) -> bool {
    view.spawn_count() == 1 && !view.allowance.is_tight()
}

pub fn hauler_spawn_share(view: &View) -> f32 {
    if repays(view) { SPAWN_TIME_SHARE } else { 1.0 }
}

fn spawn(view: &View) -> Option<(Position, u32)> {
    let spawn = view.room.ours(StructureType::Spawn).next().filter(|it| !it.is_disrupted())?;
    Some((at(view.room.name, spawn.xy), spawn.ready_at.saturating_sub(view.now())))
}

/// Chooses the hauler to be renewed, or keeps to the one that was chosen, and calls it to the spawn.
pub(super) fn call(nest: &mut Nest, view: &View) {
    let called = nest.queen.patient.take();
    let Some((spawn, free_in)) = spawn(view).filter(|_| repays(view) && view.scent.danger == 0) else { return };
    // The hauler may be the one that should feed her.
    let is_hungry = matches!(nest.queen.state, QueenState::Hungry(_) | QueenState::Starved(_))
        || (free_in == 0 && view.room.spawn_energy < LEAST_ENERGY);
    if is_hungry || free_in > LONGEST_WALK + EARLY_TICKS {
        return;
    }
    let walk = |ant: &Member| nest.board.ticks_between(ant.pos, spawn).saturating_sub(1);
    let is_timely = |ant: &&Member| match nest.queen.state {
        QueenState::Content => true,
        _ => (walk(ant)..=walk(ant) + EARLY_TICKS).contains(&free_in),
    };
    let haulers = nest.census.of(Caste::Hauler).filter(|ant| ant.pos.room_name() == nest.name);
    let near = haulers.filter(|ant| walk(ant) <= LONGEST_WALK);
    let patient = near.clone().find(|ant| Some(ant.id) == called).or_else(|| {
        let old = near.filter(|ant| (walk(ant) + EARLY_TICKS..OLD_TICKS).contains(&ant.life)).filter(is_timely);
        old.filter(|ant| is_worth_keeping(nest, view, ant)).min_by_key(|ant| ant.life)
    });
    let Some(&Member { id: creep, .. }) = patient else { return };
    nest.queen.patient = Some(creep);
    nest.board.errands.summonses.push(Summons { creep, to: spawn, range: 1, purpose: "being renewed", chore: None });
    if nest.queen.state == QueenState::Renewing {
        nest.board.unfilled.retain(|(store, lack)| store.pos != spawn || *lack >= LEAST_REFILL);
    }
}

fn is_worth_keeping(nest: &Nest, view: &View, ant: &Member) -> bool {
    let pool = nest.census.parts(Caste::Hauler, 0, |body| body.carry);
    // Renewing strips boosts.
    let is_plain = |it: &Creep| it.hits == it.hits_max && it.limbs.iter().all(|limb| limb.boost.is_none());
    let largest = most_carry(view).min(view.room.spawn_capacity / (2 * CARRY_CAPACITY));
    ((pool - ant.body.carry / 2) as f32) < nest.economy.carry_target(view.scent)
        && ant.body.carry as f32 >= LEAST_SIZE * largest as f32
        && (ant.body.moves < ant.body.carry) == nest.paved
        && view.world.creep(ant.id).is_some_and(is_plain)
}

/// This tick's renewal, if the hauler has come and the spawn is free, and whether it is the last that fits in its life.
pub(super) fn next(nest: &Nest, view: &View) -> Option<(Command, bool)> {
    let creep = view.world.creep(nest.queen.patient?)?;
    let (spawn, _) = spawn(view).filter(|(pos, free_in)| *free_in == 0 && reaches(creep.pos, *pos, 1))?;
    let (ticks, cost) = creep.body.renewal();
    let is_last = creep.life_left(view.now()) + 2 * ticks > CREEP_LIFE_TIME;
    (cost <= view.room.spawn_energy).then_some((Command::Renew { spawn, creep: creep.id, cost }, is_last))
}
