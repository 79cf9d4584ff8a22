//! The miners that a nest asks its queen for: one whole miner at each mine, and its relief before it dies.

use screeps::{HARVEST_POWER, StructureType};

use super::bids::Pool;
use super::economy::FAINT;
use super::queen::{QUEUE_TICKS, is_taking_over};
use super::{Nest, View};
use crate::ant::miner;
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::{Caste, Mine, Request, urgency};

/// With less `harvest` scent than this, even a remote that is being worked gets no new miner.
const SPENT: f32 = 2.0;
/// Each load that a miner puts into its link costs an intent.
const LINK_MINER_CARRY: u32 = 6;
/// A shortfall this small is not worth another miner and another pile.
const WORK_NOT_WORTH_A_MINER: f32 = 0.5;
/// Each small miner's pile rots. With this long to live, they lose more than a whole miner in their place costs.
const SCATTERED_TICKS: u32 = 300;
/// Miners who are this near in age share the queen's queue.
const COHORT_TICKS: u32 = 200;

/// The `WORK` parts that empty a source in time. With more spawns or little CPU, intents are dearer than parts, so a
/// miner is two or four times the size and rests most of the time.
pub fn miner_work(rate: f32, view: &View, mends: bool) -> u32 {
    let needed = (rate / HARVEST_POWER as f32).ceil() as u32;
    match view.spawn_count() {
        ..2 if view.allowance.is_scant() => 2 * needed,
        ..2 => needed + u32::from(mends),
        2 => 2 * needed,
        _ => 4 * needed,
    }
}

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    let mut opening = true;
    let bids = &nest.queen.bids;
    bids.bars(Caste::Miner, nest.board.mines.is_empty(), "the nest has no mine");
    for mine in nest.board.mines.iter().filter(|mine| mine.lasting) {
        let barred = nest.board.barred_post(Caste::Miner, mine.source).is_some();
        let source = view.world.rooms.get(&mine.source.room_name()).and_then(|room| room.source(mine.source.xy()));
        let is_stopped = source.is_some_and(|it| it.energy == 0 && it.disrupted_until > view.now());
        if bids.bars(Caste::Miner, !mine.open, "a mine is closed")
            || bids.bars(Caste::Miner, is_stopped, "an enemy's power keeps a source empty")
            || bids.bars(Caste::Miner, barred, "no way leads to a mine")
        {
            continue;
        }
        let Some(request) = miner(nest, view, mine, max_cost) else { continue };
        // Only the nearest empty mine is asked for, so that each is hauled before the next is opened.
        if request.urgency >= urgency::RELIEF || std::mem::take(&mut opening) {
            requests.push(request);
        }
    }
}

/// Miners that were laid together fall due together, so the oldest of them is relieved early.
fn queue_ticks(nest: &Nest, view: &View, mine: &Mine) -> u32 {
    let life = nest.census.at(Caste::Miner, mine.source).map(|miner| miner.life).max().unwrap_or(0);
    let younger = nest.census.of(Caste::Miner).filter(|other| (life + 1..life + COHORT_TICKS).contains(&other.life));
    QUEUE_TICKS + younger.map(|other| other.body.spawn_ticks()).sum::<u32>() / (2 * view.spawn_count().max(1))
}

fn miner(nest: &Nest, view: &View, mine: &Mine, max_cost: u32) -> Option<Request> {
    let at_home = mine.source.room_name() == nest.name;
    let room = view.world.rooms.get(&mine.seat.room_name());
    let contained = room.is_some_and(|room| {
        room.site(mine.seat.xy()).is_some() || room.structure(StructureType::Container, mine.seat.xy()).is_some()
    });
    let mends = contained || super::works::wants_container(view, mine);
    let needed = (mine.rate / HARVEST_POWER as f32).ceil() as u32;
    let crew = nest.census.at(Caste::Miner, mine.source);
    let stocked = view.room.storage().is_some();
    let lapsed = at_home && crew.clone().map(|miner| miner.body.work).sum::<u32>() * 2 <= needed;
    // An idle source does not wait while the extensions are filled for a miner that would only save CPU.
    let plain = Body::worker(needed, if mine.link.is_some() { LINK_MINER_CARRY } else { 1 }, needed.div_ceil(2));
    let max_cost = if lapsed && stocked { max_cost.min(view.room.spawn_energy.max(plain.cost())) } else { max_cost };
    // One whole miner is worth more than a container's upkeep.
    let carry = if mine.link.is_some() { LINK_MINER_CARRY } else { u32::from(mends) };
    let carry = (0..=carry).rfind(|carry| Body::worker(needed, *carry, 1).fits(max_cost)).unwrap_or(0);
    let body = miner::body(max_cost, miner_work(mine.rate, view, carry > 0 && !at_home), mine.distance, carry)?;
    let lead = body.spawn_ticks() + mine.distance * body.ticks_per_step() + queue_ticks(nest, view, mine);
    let lasting = crew.clone().filter(|miner| miner.life > lead);
    let work: u32 = lasting.clone().map(|miner| miner.body.work).sum();
    let crowded = lasting.clone().count() as u32 >= mine.spots;
    let outclassed = mine.is_emptied_by(body) && work * 2 <= needed;
    let enough = work as f32 + WORK_NOT_WORTH_A_MINER >= mine.rate / HARVEST_POWER as f32;
    let scattered = stocked
        && mine.is_emptied_by(body)
        && !lasting.clone().any(|miner| mine.is_emptied_by(miner.body))
        && lasting.filter(|miner| miner.life > lead + SCATTERED_TICKS).count() > 1;
    if !scattered && (enough || (crowded && !outclassed)) {
        nest.queen.bids.note(Caste::Miner, Pool::Barred("a mine that has its miners needs no more"));
        return None;
    }
    let body = match needed.saturating_sub(work) {
        lack if work > 0 && !mine.is_emptied_by(body) => miner::body(max_cost, lack.max(1), mine.distance, 0)?,
        _ => body,
    };
    let relieves =
        (mine.worked && work == 0 && nest.economy.is_hauled()) || crew.clone().any(|miner| miner.life <= lead);
    let is_fainter = |least: f32| {
        let harvest = view.reading(Signal::Harvest, least);
        (harvest.level < least).then(|| nest.queen.bids.note(Caste::Miner, Pool::Faint(harvest))).is_some()
    };
    let urgency = match at_home {
        true if nest.census.of(Caste::Miner).next().is_none() => urgency::SURVIVAL,
        true if work == 0 && is_taking_over(nest, view) => urgency::RESCUE,
        true if lapsed && (stocked || (relieves && crew.clone().next().is_none())) => urgency::HOME_MINE,
        false if is_fainter(SPENT) => return None,
        _ if relieves => urgency::LAPSE,
        false if is_fainter(FAINT) => return None,
        _ => urgency::NEW_MINE - (mine.out + mine.back) as f32 * urgency::NEW_MINE_PER_TICK,
    };
    Some(Request::new(Caste::Miner, body, urgency).at(mine.source).funded_by(Signal::Harvest))
}
