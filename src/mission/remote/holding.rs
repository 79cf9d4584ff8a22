//! The ants that hold a nest's remote rooms: reservers, or where there are keepers a slayer, and a collector for the
//! mineral.

use screeps::Position;

use super::prospect::{SLAYER_QUEUE_TICKS, STRONGHOLD_TICKS, most_claim};
use crate::ant::{collector, reserver, slayer};
use crate::atlas::Entry;
use crate::mission::{Context, Home, Requests};
use crate::pheromone::Signal;
use crate::work::{Caste, Mine, urgency};
use crate::world::at;

/// A lapse halves a room's sources at once, so the next reserver comes this early.
const RESERVER_LEAD_TICKS: u32 = 250;
/// A nest that holds this much of a mineral digs no more of it abroad.
const ENOUGH_MINERAL: u32 = 20_000;

pub(super) fn request(home: &Home, context: &Context, requests: &mut Requests) {
    let Some(max_cost) = home.max_cost() else { return };
    for mine in home
        .nest
        .board
        .remote_rooms()
        .filter(|it| it.lasting && context.atlas.rulings().mines(it.source.room_name()) != Some(false))
    {
        let room = mine.source.room_name();
        let is_clear = |it: &&Entry| it.core.is_none() || it.deploys_at > context.now() + STRONGHOLD_TICKS[0];
        match context.atlas.get(room).filter(|it| it.menace_at(context.now()).is_none()).filter(is_clear) {
            Some(entry) if let Some(xy) = entry.controller => {
                reserve(at(room, xy), mine, entry, (home, max_cost), context, requests)
            }
            Some(entry) => slay(mine, entry, (home, max_cost), context, requests),
            None => {}
        }
    }
}

fn reserve(
    post: Position,
    mine: &Mine,
    entry: &Entry,
    (home, max_cost): (&Home, u32),
    context: &Context,
    requests: &mut Requests,
) {
    let (room, now, nest, distance) = (post.room_name(), context.now(), home.nest, mine.controller_distance);
    let crew = context.crew(Caste::Reserver, post);
    let coming = crew.ants.iter().map(|reserver| {
        let walk = if reserver.pos.room_name() == room { reserver.pos.get_range_to(post) } else { distance / 2 };
        reserver.body.claim * reserver.life.saturating_sub(walk) + walk
    });
    let held = entry.reservation_left(now) + coming.sum::<u32>();
    let worked =
        nest.census.of(Caste::Miner).any(|miner| miner.is_posted_in(room)) || entry.rival_reserver(now).is_some();
    let urgency = if held > 0 || nest.economy.is_hauled() { urgency::LAPSE } else { urgency::NEW_MINE };
    let due = worked && mine.can_be_reserved() && held < distance + RESERVER_LEAD_TICKS;
    let body = reserver::body(max_cost, most_claim(&home.view)).filter(|_| due);
    crew.fill(u32::MAX, home, body, (urgency, Signal::Harvest), requests);
}

fn slay(mine: &Mine, entry: &Entry, (home, max_cost): (&Home, u32), context: &Context, requests: &mut Requests) {
    let (room, body) = (mine.source.room_name(), slayer::KEEPER_BODY);
    let lead = body.spawn_ticks() + mine.distance + SLAYER_QUEUE_TICKS;
    if !entry.lairs.is_empty() && !home.nest.census.of(Caste::Slayer).any(|it| it.is_posted_in(room) && it.life > lead)
    {
        // A room that has lost all its ants is new again, and waits for those that are nearer.
        let urgency = match home.nest.census.members.iter().any(|ant| ant.is_posted_in(room)) {
            true if mine.worked => urgency::LAPSE + 1.0,
            _ if mine.worked => urgency::NEW_MINE - (mine.out + mine.back) as f32 * urgency::NEW_MINE_PER_TICK,
            _ => urgency::NEW_MINE,
        };
        context.crew(Caste::Slayer, mine.source).fill(u32::MAX, home, Some(body), (urgency, Signal::Harvest), requests);
    } else if let Some(mineral) = context.world.rooms.get(&room).and_then(|room| room.mineral)
        && mineral.amount > 0
        && !home.view.allowance.is_tight()
        && home.nest.industry.stock.of(mineral.kind) < ENOUGH_MINERAL
    {
        let (body, pull) = (collector::digging_body(max_cost), (urgency::LEISURE, Signal::Harvest));
        context.crew(Caste::Collector, at(room, mineral.xy)).fill(1, home, body, pull, requests);
    }
}
