//! Keeper rooms as remotes: a slayer takes the place of the reserver, and collectors take the mineral.

use screeps::{CREEP_LIFE_TIME, ENERGY_REGEN_TIME, SOURCE_ENERGY_KEEPER_CAPACITY};

use super::prospect::Outlay;
use crate::ant::{collector, slayer};
use crate::atlas::Entry;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::rules::INTENT_CPU;
use crate::work::{Caste, Mine, Request, urgency};
use crate::world::at;

pub(super) const RATE: f32 = SOURCE_ENERGY_KEEPER_CAPACITY as f32 / ENERGY_REGEN_TIME as f32;
/// A nest that holds this much of a mineral digs no more of it abroad.
const ENOUGH_MINERAL: u32 = 20_000;
/// The relief for a slayer is asked for this long before it must start spawning.
const QUEUE_TICKS: u32 = 100;

/// A stronghold's towers cover the whole room.
pub(super) fn is_workable(entry: &Entry, view: &View) -> bool {
    entry.controller.is_none() && entry.core.is_none() && slayer::KEEPER_BODY.fits(view.room.spawn_capacity)
}

/// What keeping a room clear takes.
pub(super) fn slaying(distance: u32) -> Outlay {
    let body = slayer::KEEPER_BODY;
    let slayers = CREEP_LIFE_TIME as f32 / CREEP_LIFE_TIME.saturating_sub(distance + QUEUE_TICKS).max(100) as f32;
    Outlay {
        net: -slayers * body.cost() as f32 / CREEP_LIFE_TIME as f32,
        parts: slayers * body.size() as f32,
        // Keepers are sensed each tick, too.
        cpu: slayers * INTENT_CPU + 0.1,
    }
}

/// Whether a slayer is there or on its way, so that workers may follow.
pub(super) fn is_held(nest: &Nest, mine: &Mine) -> bool {
    nest.census
        .of(Caste::Slayer)
        .any(|slayer| slayer.post.is_some_and(|post| post.room_name() == mine.source.room_name()))
}

pub(super) fn request(
    nest: &Nest,
    view: &View,
    entry: &Entry,
    mine: &Mine,
    max_cost: u32,
    requests: &mut Vec<Request>,
) {
    let room = mine.source.room_name();
    let lead = slayer::KEEPER_BODY.spawn_ticks() + mine.distance + QUEUE_TICKS;
    let mut slayers =
        nest.census.of(Caste::Slayer).filter(|slayer| slayer.post.is_some_and(|post| post.room_name() == room));
    if !entry.lairs.is_empty() && !slayers.any(|slayer| slayer.life > lead) {
        let urgency = if mine.worked { urgency::RELIEF + 5.0 } else { urgency::NEW_MINE };
        let request =
            Request::new(Caste::Slayer, slayer::KEEPER_BODY, urgency).at(mine.source).funded_by(Signal::Harvest);
        requests.extend(slayer::KEEPER_BODY.fits(max_cost).then_some(request));
        return;
    }
    let mineral = view.world.rooms.get(&room).and_then(|room| room.mineral).filter(|mineral| mineral.amount > 0);
    if let Some(mineral) =
        mineral.filter(|mineral| !view.allowance.is_tight() && nest.industry.stock.of(mineral.kind) < ENOUGH_MINERAL)
    {
        let post = at(room, mineral.xy);
        let request = |body| Request::new(Caste::Collector, body, urgency::LEISURE).at(post).funded_by(Signal::Harvest);
        requests.extend(
            collector::digging_body(max_cost)
                .filter(|_| nest.census.at(Caste::Collector, post).next().is_none())
                .map(request),
        );
    }
}
