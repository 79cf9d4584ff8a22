//! The ants that hold a nest's remote rooms: reservers, or slayers where there are keepers.

use screeps::RoomName;

use super::keeper_rooms;
use crate::ant::reserver;
use crate::atlas::Entry;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};
use crate::world::at;

/// A lapse halves a room's sources at once, so the next reserver comes this early.
const RESERVER_LEAD_TICKS: u32 = 80;

/// How many `CLAIM` parts a reserver gets. Two hold a room for half the intents, and more than eight would overfill it.
pub(super) fn most_claim(view: &View) -> u32 {
    match view.spawn_count() {
        ..2 => 2,
        2 => 5,
        _ => 8,
    }
}

pub(super) fn can_reserve(view: &View) -> bool {
    reserver::body(view.room.spawn_capacity, 1).is_some()
}

pub fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    for mine in nest.board.remote_rooms().filter(|mine| mine.lasting) {
        let room = mine.source.room_name();
        let Some(entry) =
            view.atlas.get(room).filter(|entry| entry.menace_at(view.now()).is_none() && entry.core.is_none())
        else {
            continue;
        };
        if entry.controller.is_none() {
            keeper_rooms::request(nest, view, entry, mine, max_cost, requests);
            continue;
        }
        let worked = nest.census.of(Caste::Miner).any(|miner| miner.post.is_some_and(|post| post.room_name() == room));
        if worked || entry.rival_reserver(view.now()).is_some() {
            requests.extend(reserver_for(nest, view, entry, room, mine.controller_distance, max_cost));
        }
    }
}

fn reserver_for(
    nest: &Nest,
    view: &View,
    entry: &Entry,
    room: RoomName,
    distance: u32,
    max_cost: u32,
) -> Option<Request> {
    let controller = at(room, entry.controller?);
    let body = reserver::body(max_cost, most_claim(view))?;
    let coming = nest.census.at(Caste::Reserver, controller).map(|reserver| {
        let walk = if reserver.pos.room_name() == room { reserver.pos.get_range_to(controller) } else { distance / 2 };
        reserver.body.claim * reserver.life.saturating_sub(walk) + walk
    });
    let held = entry.reservation_left(view.now()) + coming.sum::<u32>();
    let urgency =
        if held > 0 || nest.economy.mined > 0.9 * nest.economy.potential { urgency::RELIEF } else { urgency::NEW_MINE };
    (held < distance + RESERVER_LEAD_TICKS)
        .then(|| Request::new(Caste::Reserver, body, urgency).at(controller).funded_by(Signal::Harvest))
}
