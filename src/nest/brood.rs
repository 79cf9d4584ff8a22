//! The workers that a nest asks its queen for. Facts size each body; the field sizes each pool.

use screeps::{BUILD_POWER, SPAWN_ENERGY_CAPACITY};

use super::bids::Pool;
use super::economy::{EAGER, FAINT, is_downgrading};
use super::queen::{QUEUE_TICKS, is_taking_over};
use super::{Nest, View, miners};
use crate::ant::{brood, builder, hauler, upgrader};
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::{Caste, Request, Task, urgency};

/// The spawn capacity for each `CARRY` part of a hauler, and of a brood worker.
const CAPACITY_PER_CARRY: f32 = 130.0;
const CAPACITY_PER_BROOD_CARRY: f32 = 200.0;
/// A hauler with less life than this will not finish another trip.
const HAULER_LEAD_TICKS: u32 = 60;
/// A pool gets another ant when it lacks this share of one.
const HAULER_ROUNDING: f32 = 0.3;
const UPGRADER_ROUNDING: f32 = 0.4;
/// What a full heap adds to an upgrader's urgency, and takes from a hauler's.
const HEAP_URGENCY: f32 = 25.0;
const GREATEST_HEAP: f32 = 4000.0;
/// A hoard that is spent so fast adds as much.
const GREATEST_HOARD_SPEND: f32 = 40.0;
/// The least that a hauler laid in haste may cost, as a share of the one that was wanted.
const LEAST_COST_SHARE: f32 = 0.4;
/// A new nest's first haulers repay so fast that no energy should wait for more.
const FOUNDING_HAULERS: usize = 5;
/// A nest with less spawn capacity is served well enough by its haulers.
const BROOD_CAPACITY: f32 = 550.0;
/// No more builders are laid than would finish every job in this time.
const SHORTEST_BUILDING_TICKS: f32 = 150.0;
const MOST_BUILDER_WORK: u32 = 8;
const LEAST_MENDER_WORK: f32 = 4.0;
const MOST_MENDER_WORK: u32 = 16;
/// Two of the smaller menders that a nest with one spawn can lay.
const MOST_URGENT_MENDER_WORK: u32 = 22;
/// A mender spends part of its time fetching.
const MENDER_WORK_PER_ENERGY: f32 = 1.4;
/// The ticks of its life that a mender spends at work.
const MENDING_TICKS: f32 = 600.0;
/// Repairs wait until they add up to this much energy, unless one is worth this much.
const LEAST_MENDING: f32 = 1500.0;
const URGENT_WORTH: f32 = 45.0;

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    miners::request(nest, view, max_cost, requests);
    requests.extend(haulers(nest, view, max_cost));
    requests.extend(brood_workers(nest, view, max_cost));
    let settled = view.peace_left() == 0 || view.spawn_count() > 1;
    match nest.board.works.jobs.first().is_some_and(|job| settled && builder::is_mending(job, &nest.board)) {
        true => requests.extend(menders(nest, view, max_cost)),
        false => requests.extend(builders(nest, view, max_cost)),
    }
    requests.extend(upgraders(nest, view, max_cost));
}

/// A smaller ant in place of one that the queen would have to wait for. A pool does as much with small ants as with
/// large, so while one spawn is the limit, and not CPU, the spawn should never idle.
pub(super) fn smaller_ant(nest: &Nest, view: &View, wanted: Request) -> Option<Request> {
    let energy = view.room.spawn_energy;
    let founding = nest.census.of(Caste::Hauler).count() < FOUNDING_HAULERS;
    let ample = !view.allowance.is_tight() && view.spawn_count() == 1;
    let enough = energy >= SPAWN_ENERGY_CAPACITY.max((wanted.body.cost() as f32 * LEAST_COST_SHARE) as u32);
    let seats_to_spare = nest.census.of(Caste::Upgrader).count() + 3 < nest.board.upgrading.seats.len();
    match wanted.caste {
        _ if wanted.body.fits(energy) => None,
        Caste::Hauler if (ample && enough) || (founding && view.room.spawn_capacity <= SPAWN_ENERGY_CAPACITY) => {
            haulers(nest, view, energy)
        }
        Caste::Upgrader if ample && enough && seats_to_spare && energy * 3 >= wanted.body.cost() * 2 => {
            upgraders(nest, view, energy)
        }
        _ => None,
    }
}

/// From 0 to 1. With no storage, what is spare lies on the ground, and rots there after all that it cost to bring.
pub(super) fn heap(nest: &Nest) -> f32 {
    if nest.board.larder.is_none() { (nest.economy.spare / GREATEST_HEAP).clamp(0.0, 1.0) } else { 0.0 }
}

/// The most `CARRY` parts in one hauler. While one spawn is the limit, a hauler that empties the extensions idles it.
pub fn most_carry(view: &View) -> u32 {
    if view.allowance.is_tight() || view.spawn_count() > 1 {
        32
    } else {
        ((view.room.spawn_capacity as f32 / CAPACITY_PER_CARRY) as u32).max(8)
    }
}

/// A pool of one or two cannot be in enough places.
fn hauler_body(nest: &Nest, view: &View, want: f32, max_cost: u32) -> Option<Body> {
    hauler::body(max_cost, ((want / 3.0).ceil() as u32).clamp(3, most_carry(view)), nest.paved)
}

fn haulers(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let stocked = nest.board.supplies.iter().any(|supply| supply.stock >= 500);
    let want = nest.economy.carry_target(view.scent).max(if stocked { 2.0 } else { 0.0 });
    let have = nest.census.parts(Caste::Hauler, HAULER_LEAD_TICKS, |body| body.carry) as f32;
    nest.queen.bids.note(Caste::Hauler, Pool::Parts(have, want));
    let body = hauler_body(nest, view, want, max_cost)?;
    if want - have <= if have == 0.0 { 0.0 } else { body.carry as f32 * HAULER_ROUNDING } {
        return None;
    }
    let urgency = match nest.census.of(Caste::Hauler).chain(nest.census.of(Caste::Brood)).next() {
        None if stocked => urgency::SURVIVAL + urgency::FULL_SCENT,
        None => urgency::SURVIVAL,
        Some(_) if is_taking_over(nest, view) && have * 2.0 < want => urgency::BROOD + urgency::FULL_SCENT,
        Some(_) => urgency::pool(urgency::HAULERS, have, want) - heap(nest) * HEAP_URGENCY,
    };
    Some(Request::new(Caste::Hauler, body, urgency).funded_by(Signal::Logistics))
}

fn brood_workers(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let capacity = view.room.spawn_capacity;
    let small = (capacity as f32) < BROOD_CAPACITY || nest.economy.income + nest.economy.spare.max(0.0) < 15.0;
    if nest.queen.bids.bars(Caste::Brood, small, "haulers serve so small or poor a nest well enough") {
        return None;
    }
    // The plan may call for a steward first.
    if nest.queen.bids.bars(Caste::Brood, nest.plan().is_none() && is_taking_over(nest, view), "it waits for the plan")
    {
        return None;
    }
    let wanted = if view.spawn_count() > 1 || view.scent.danger >= 2 { 2 } else { 1 };
    let most = ((capacity as f32 / CAPACITY_PER_BROOD_CARRY) as u32).clamp(4, 24);
    let body = brood::body(max_cost, most, nest.paved)?;
    let lasting = nest.census.of(Caste::Brood).filter(|worker| worker.life > body.spawn_ticks() + QUEUE_TICKS).count();
    nest.queen.bids.note(Caste::Brood, Pool::Ants(lasting, wanted));
    (lasting < wanted).then(|| Request::new(Caste::Brood, body, urgency::BROOD).funded_by(Signal::Logistics))
}

fn builders(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let economy = &nest.economy;
    let want =
        economy.build_work(view.scent).min((economy.work_left / (BUILD_POWER as f32 * SHORTEST_BUILDING_TICKS)).ceil());
    let is_abroad = nest.board.works.jobs.first().is_some_and(|job| job.target.pos.room_name() != nest.name);
    let want = want * if is_abroad { builder::FETCHING_FACTOR as f32 } else { 1.0 };
    let nimble = |body: Body| {
        if view.scent[Signal::Build] > view.scent[Signal::Upgrade]
            && nest.board.works.jobs.first().is_some_and(|job| builder::would_help(body, job, &nest.board))
        {
            body.work
        } else {
            0
        }
    };
    let have = (nest.census.parts(Caste::Builder, 50, |body| body.work)
        + nest.census.parts(Caste::Upgrader, 50, nimble)) as f32;
    let body = match view.spawn_count() {
        ..2 if is_abroad => builder::paver_body(max_cost, (want.ceil() as u32).clamp(2, MOST_BUILDER_WORK))?,
        ..2 => builder::body(max_cost, (want.ceil() as u32).clamp(2, MOST_BUILDER_WORK))?,
        _ => builder::mender_body(max_cost, (want.ceil() as u32).clamp(MOST_BUILDER_WORK, MOST_MENDER_WORK))?,
    };
    let affordable = economy.spendable() > 1.0 || view.scent[Signal::Build] > EAGER;
    note_builders(nest, view, (have, want), affordable);
    (affordable && want - have > if have == 0.0 { 0.0 } else { body.work as f32 * 0.5 }).then(|| {
        Request::new(Caste::Builder, body, urgency::pool(urgency::CONSUMERS, have, want)).funded_by(Signal::Build)
    })
}

/// Builders for walls and roads. Each tick of work costs an intent, so they are few and large, and laid only once
/// there is enough to do.
fn menders(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let economy = &nest.economy;
    let urgent = nest.board.works.jobs.first().is_some_and(|job| job.worth >= URGENT_WORTH || job.task == Task::Build);
    let most = if urgent && view.spawn_count() < 2 { MOST_URGENT_MENDER_WORK } else { MOST_MENDER_WORK };
    let most = most.max((economy.walling * MENDER_WORK_PER_ENERGY) as u32);
    // A part that mends spends a fifth of what one that builds does.
    let funded = economy.build_work(view.scent) * BUILD_POWER as f32;
    let want = funded.min((economy.work_left / MENDING_TICKS).max(LEAST_MENDER_WORK)).min(most as f32);
    let have = nest.census.parts(Caste::Builder, 50, |body| body.work) as f32;
    let body = builder::mender_body(max_cost, want.ceil() as u32)?;
    let due = (urgent || economy.work_left >= LEAST_MENDING) && economy.spendable() > 1.0;
    note_builders(nest, view, (have, want), economy.spendable() > 1.0);
    nest.queen.bids.bars(Caste::Builder, !urgent && economy.work_left < LEAST_MENDING, "too little needs mending");
    (due && want - have > body.work as f32 * 0.5).then(|| {
        Request::new(Caste::Builder, body, urgency::pool(urgency::CONSUMERS, have, want)).funded_by(Signal::Build)
    })
}

fn note_builders(nest: &Nest, view: &View, (have, want): (f32, f32), affordable: bool) {
    let build = view.reading(Signal::Build, FAINT);
    let pool = match nest.board.works.jobs.is_empty() {
        true => Pool::Barred("there is nothing to build or mend"),
        false if build.level < FAINT => Pool::Faint(build),
        false if !affordable => Pool::Barred("no energy is left over for building"),
        false => Pool::Parts(have, want),
    };
    nest.queen.bids.note(Caste::Builder, pool);
}

fn upgraders(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let distance = nest.board.ticks_between(nest.board.places.first_spawn, nest.board.places.feeder);
    let rescue = is_downgrading(view);
    let want = nest.economy.upgrade_target(view).max(if rescue { 1.0 } else { 0.0 });
    let most = (want.ceil() as u32).max(2);
    let lean = upgrader::body(max_cost, most, distance, false)?;
    let scarce_seats = (lean.work as f32 * nest.board.upgrading.seats.len() as f32) < want || view.allowance.is_tight();
    let body = upgrader::body(max_cost, most, distance, scarce_seats)?;
    // Each refill costs an intent, and with several spawns parts are cheaper than CPU.
    let roomy = Body { carry: body.work / 2, ..body };
    let body = if view.spawn_count() > 1 && roomy.carry > 0 && roomy.fits(max_cost) { roomy } else { body };
    // At the cap, a tick without an upgrader can never be made up.
    let capped = view.controller.level == 8;
    let lead = body.spawn_ticks() + distance * body.ticks_per_step() + if capped { QUEUE_TICKS } else { 0 };
    let idle_builders =
        if nest.board.works.jobs.is_empty() { nest.census.parts(Caste::Builder, lead, |body| body.work) } else { 0 };
    let have =
        (nest.census.parts(Caste::Upgrader, lead, |body| body.work) + if capped { 0 } else { idle_builders }) as f32;
    let seated = nest.census.of(Caste::Upgrader).filter(|upgrader| upgrader.life > lead).count();
    let rule = nest.board.upgrading.rule;
    nest.queen.bids.note(Caste::Upgrader, if rule.allows() { Pool::Parts(have, want) } else { Pool::Halted(rule) });
    if nest.queen.bids.bars(
        Caste::Upgrader,
        seated >= nest.board.upgrading.seats.len(),
        "the controller has no free seat",
    ) || want - have <= if have == 0.0 { 0.5 } else { body.work as f32 * UPGRADER_ROUNDING }
    {
        return None;
    }
    let hoard = (nest.economy.hoard_spend / GREATEST_HOARD_SPEND).min(1.0);
    let urgency = match rescue && have == 0.0 {
        true => urgency::RESCUE,
        false => urgency::pool(urgency::CONSUMERS, have, want) + heap(nest).max(hoard) * HEAP_URGENCY,
    };
    Some(Request::new(Caste::Upgrader, body, urgency).funded_by(Signal::Upgrade))
}
