//! Which sources a nest works: its own, then the remote ones that earn most for the spawn time and CPU that they take.

use rustc_hash::FxHashMap;
use screeps::{CREEP_LIFE_TIME, CREEP_SPAWN_TIME, Position, RoomName};

use super::keeper_rooms;
use super::prospect::{Outlay, Prospect, prospect, reserving, working};
use crate::ant::reserver;
use crate::atlas::{Entry, Toll, rooms_within};
use crate::knob;
use crate::nest::{Nest, View};
use crate::pheromone::{Field, Hook, Signal};
use crate::trail::Trails;
use crate::work::{Caste, Mine, Request, urgency};
use crate::world::{Holder, at};

const NEAR_HOPS: u32 = 2;
const REVIEW_TICKS: u32 = 400;
/// A mine already being worked is kept unless another is this much better.
const LOYALTY: f32 = 1.15;
/// A remote is closed while its `defense` scent is above this.
const CLOSING_DEFENSE: f32 = 60.0;
const RESERVED_RATE: f32 = 10.0;
const NEUTRAL_RATE: f32 = 5.0;

/// Which nest works each remote room, and how many exits away it is. Only a nearer nest may take a room over.
pub type Claims = FxHashMap<RoomName, (RoomName, u32)>;

#[derive(Default)]
pub struct Outposts {
    reviewed_at: u32,
    /// Whether the nest has had room for every source nearby.
    reaches_far: bool,
    /// What the choice was made from. It is made again when any of it changes.
    basis: Option<(u32, usize, u32, bool, Position)>,
}

/// How many `CLAIM` parts a reserver gets. Two hold a room for half the intents.
pub(super) fn most_claim(view: &View) -> u32 {
    if view.spawn_count() > 1 {
        5
    } else if view.allowance.is_tight() {
        2
    } else {
        knob("claims", 2.0) as u32
    }
}

fn can_reserve(view: &View) -> bool {
    reserver::body(view.room.spawn_capacity, 1).is_some()
}

impl Outposts {
    /// How many exits away it looks for sources.
    pub fn hops(&self) -> u32 {
        NEAR_HOPS + u32::from(self.reaches_far)
    }

    pub fn review(&mut self, nest: &mut Nest, view: &View, trails: &mut Trails, claims: &mut Claims) {
        let extensions = view.room.spawn_capacity / 250 + u32::from(can_reserve(view));
        let basis = Some((view.atlas.edition(), view.world.charts.len(), extensions, nest.paved, nest.board.feeder));
        let age = view.now().abs_diff(self.reviewed_at);
        let overruled = nest
            .board
            .mines
            .iter()
            .any(|mine| claims.get(&mine.source.room_name()).is_some_and(|(owner, _)| *owner != nest.name));
        if !overruled
            && age < REVIEW_TICKS
            && (self.basis == basis
                || (age < 10
                    && !nest.board.mines.is_empty()
                    && self.reviewed_at > 0
                    && self.basis.is_some_and(|old| Some(old.1) == basis.map(|new| new.1))))
        {
            return;
        }
        (self.reviewed_at, self.basis) = (view.now(), basis);
        let own = view.room.sources.iter().map(|source| at(nest.name, source.xy));
        let mut chosen: Vec<_> = own.filter_map(|source| prospect(nest, view, trails, source, RESERVED_RATE)).collect();
        let range = rooms_within(view.world, nest.name, self.hops(), |room| is_safe(room, view, trails));
        let remotes = remotes(nest, view, trails, claims, &range);
        let rejected = choose(&mut chosen, remotes, nest, view);
        self.reaches_far |= rejected.is_empty() && view.room.spawn_capacity >= 550;
        // A mine that has lost its place is still hauled while its miner lives.
        let manned =
            rejected.into_iter().filter(|prospect| nest.census.at(Caste::Miner, prospect.mine.source).next().is_some());
        chosen.extend(manned.map(|prospect| Prospect { mine: Mine { lasting: false, ..prospect.mine }, ..prospect }));
        chosen.sort_by_key(|prospect| prospect.mine.out + prospect.mine.back);

        claims.retain(|_, (owner, _)| *owner != nest.name);
        let worked = |room: RoomName| chosen.iter().any(|prospect| prospect.mine.source.room_name() == room);
        claims.extend(range.iter().filter(|(room, _)| worked(*room)).map(|&(room, hops)| (room, (nest.name, hops))));
        let mut rooms: Vec<_> =
            chosen.iter().flat_map(|prospect| &prospect.rooms).copied().chain([nest.name]).collect();
        rooms.sort();
        rooms.dedup();
        for &room in &rooms {
            let seats =
                chosen.iter().map(|prospect| prospect.mine.seat).chain(nest.board.seats.iter().map(|seat| seat.pos));
            let posts = seats.filter(|pos| pos.room_name() == room).map(Position::xy).collect();
            if claims.get(&room).is_some_and(|(owner, _)| *owner == nest.name) {
                trails.surfaces.set_posts(room, posts);
            }
        }
        nest.set_territory(rooms);
        for prospect in &mut chosen {
            if let Some(old) = nest.board.mine(prospect.mine.source) {
                (prospect.mine.open, prospect.mine.worked, prospect.mine.dug) = (old.open, old.worked, old.dug);
            }
        }
        nest.board.mines = chosen.into_iter().map(|prospect| prospect.mine).collect();
    }
}

/// Closes the remotes that enemies hold, and opens them again afterwards.
pub fn open_and_close(nest: &mut Nest, view: &View, field: &mut Field) {
    let now = view.now();
    for index in 0..nest.board.mines.len() {
        let mine = &nest.board.mines[index];
        let room = mine.source.room_name();
        let Some(entry) = view.atlas.get(room).filter(|_| room != nest.name) else { continue };
        let taken = entry.menace_at(now).is_some() || entry.rival_reserver(now).is_some();
        let haunted = !entry.lairs.is_empty() && !keeper_rooms::is_held(nest, mine);
        let open = !taken && !haunted && field.scent(room)[Signal::Defense] <= CLOSING_DEFENSE;
        if std::mem::replace(&mut nest.board.mines[index].open, open) && taken {
            field.fire(nest.name, Hook::RemoteSourceLost, now);
        }
    }
}

fn is_free(entry: &Entry, now: u32) -> bool {
    let rival = entry.rival_reserver(now).is_some_and(|name| name != screeps::INVADER_USERNAME);
    entry.controller.is_some() && entry.owner == Holder::Nobody && !rival
}

/// Whether haulers can cross a room. One with keepers can be crossed only by those who work it.
fn is_safe(room: RoomName, view: &View, trails: &Trails) -> bool {
    trails.surfaces.toll(room) != Some(Toll::Barred)
        && view.atlas.get(room).is_some_and(|entry| entry.lairs.is_empty() && !matches!(entry.owner, Holder::Other(_)))
}

fn remotes(nest: &Nest, view: &View, trails: &mut Trails, claims: &Claims, range: &[(RoomName, u32)]) -> Vec<Prospect> {
    let mut prospects = Vec::new();
    for &(room, hops) in range.iter().filter(|_| view.spawn_count() > 0) {
        let unclaimed = claims.get(&room).is_none_or(|(owner, theirs)| *owner == nest.name || hops < *theirs);
        let Some(entry) = view.atlas.get(room).filter(|_| unclaimed) else { continue };
        let rate = match is_free(entry, view.now()) {
            true if can_reserve(view) => RESERVED_RATE,
            true => NEUTRAL_RATE,
            false if keeper_rooms::is_workable(entry, view) => keeper_rooms::RATE,
            false => continue,
        };
        prospects.extend(entry.sources.iter().filter_map(|xy| prospect(nest, view, trails, at(room, *xy), rate)));
    }
    prospects.retain(|prospect| {
        prospect.rooms.iter().all(|room| *room == prospect.mine.source.room_name() || is_safe(*room, view, trails))
    });
    prospects
}

/// A greedy knapsack. The sources of one room share a reserver, or a slayer, so each room offers its nearest few together.
/// Returns the offers that were not taken.
fn choose(chosen: &mut Vec<Prospect>, mut offers: Vec<Prospect>, nest: &Nest, view: &View) -> Vec<Prospect> {
    let spawn_parts = (view.spawn_count() * CREEP_LIFE_TIME / CREEP_SPAWN_TIME) as f32;
    let limit =
        Outlay { net: 0.0, parts: spawn_parts * knob("parts", 0.92), cpu: view.allowance.cpu * knob("cpushare", 0.9) };
    let mut spent = chosen.iter().fold(Outlay::default(), |sum, prospect| sum + working(&prospect.mine, nest, view));
    offers.sort_by_key(|prospect| prospect.mine.out + prospect.mine.back);
    let room_of = |prospect: &Prospect| prospect.mine.source.room_name();
    loop {
        let bundles = offers.iter().enumerate().map(|(last, offer)| {
            let room = room_of(offer);
            let bundle = offers[..=last].iter().filter(|other| room_of(other) == room);
            let opens = can_reserve(view) && chosen.iter().all(|other| room_of(other) != room);
            let fixed = match view.atlas.get(room).filter(|_| opens) {
                Some(entry) if entry.controller.is_some() => reserving(offer.mine.controller_distance, view),
                Some(entry) if !entry.lairs.is_empty() => keeper_rooms::slaying(offer.mine.distance),
                _ => Outlay::default(),
            };
            let outlay = bundle.clone().fold(fixed, |sum, offer| sum + working(&offer.mine, nest, view));
            let was_chosen =
                |offer: &Prospect| nest.board.mines.iter().all(|old| old.source != offer.mine.source || old.lasting);
            let worked = bundle
                .clone()
                .any(|offer| was_chosen(offer) && nest.census.at(Caste::Miner, offer.mine.source).next().is_some());
            (last, outlay, if worked { LOYALTY } else { 1.0 })
        });
        // The last one may overrun by half: its haulers are then the ones that go short.
        let fitting = bundles.filter(|(_, outlay, loyalty)| {
            let part = 0.5 / loyalty.powi(4);
            outlay.net > 1.0
                && spent.parts + outlay.parts * part <= limit.parts
                && spent.cpu + outlay.cpu * part <= limit.cpu
        });
        let merit = |(_, outlay, loyalty): &(usize, Outlay, f32)| {
            loyalty * outlay.net / (outlay.parts / limit.parts + outlay.cpu / limit.cpu)
        };
        let Some((last, outlay, _)) = fitting.max_by(|a, b| merit(a).total_cmp(&merit(b))) else { return offers };
        spent = spent + outlay;
        let room = room_of(&offers[last]);
        chosen.extend(offers.extract_if(..=last, |offer| room_of(offer) == room));
    }
}

/// Asks for the reservers of a nest's remotes.
pub fn request(nest: &Nest, view: &View, purse: u32, requests: &mut Vec<Request>) {
    for mine in nest.board.remote_rooms().filter(|mine| mine.lasting) {
        let room = mine.source.room_name();
        let Some(entry) =
            view.atlas.get(room).filter(|entry| entry.menace_at(view.now()).is_none() && entry.core.is_none())
        else {
            continue;
        };
        if entry.controller.is_none() {
            keeper_rooms::request(nest, view, entry, mine, purse, requests);
            continue;
        }
        let worked = nest.census.of(Caste::Miner).any(|miner| miner.post.is_some_and(|post| post.room_name() == room));
        if worked || entry.rival_reserver(view.now()).is_some() {
            requests.extend(reserver_for(nest, view, entry, room, mine.controller_distance, purse));
        }
    }
}

fn reserver_for(nest: &Nest, view: &View, entry: &Entry, room: RoomName, distance: u32, purse: u32) -> Option<Request> {
    let controller = at(room, entry.controller?);
    let body = reserver::body(purse, most_claim(view))?;
    let coming = nest.census.at(Caste::Reserver, controller).map(|reserver| {
        let walk = if reserver.pos.room_name() == room { reserver.pos.get_range_to(controller) } else { distance / 2 };
        reserver.body.claim * reserver.life.saturating_sub(walk) + walk
    });
    let held = entry.reservation_left(view.now()) + coming.sum::<u32>();
    let urgency = if held > 0 || nest.economy.mined > 0.9 * nest.economy.potential {
        knob("urelres", urgency::RELIEF)
    } else {
        knob("ures", urgency::NEW_MINE)
    };
    (held < distance + knob("rlead", 80.0) as u32)
        .then(|| Request::new(Caste::Reserver, body, urgency).at(controller).funded_by(Signal::Harvest))
}
