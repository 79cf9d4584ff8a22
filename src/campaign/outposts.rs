//! Which sources a nest works, and when its remotes are open.

use rustc_hash::FxHashMap;
use screeps::{Position, RoomName};
use serde::{Deserialize, Serialize};

use super::holding::can_reserve;
use super::prospect::{Prospect, prospect};
use super::{keeper_rooms, knapsack};
use crate::atlas::{Entry, Toll, is_keeper_room, rooms_within};
use crate::geometry::SortSmall;
use crate::nest::{Nest, View};
use crate::pheromone::{Field, Hook, Signal};
use crate::trail::Trails;
use crate::work::{Caste, Mine};
use crate::world::{Holder, at};

const NEAR_HOPS: u32 = 2;
/// The choice is made again this often, and when the facts change, but no more often than the second.
const REVIEW_TICKS: u32 = 600;
const LEAST_REVIEW_TICKS: u32 = 20;
/// A remote is closed while its `defense` scent is above this.
const CLOSING_DEFENSE: f32 = 60.0;
const RESERVED_RATE: f32 = 10.0;
const NEUTRAL_RATE: f32 = 5.0;

/// Which nest works each remote room, and how many exits away it is. Only a nearer nest may take a room over.
pub type Claims = FxHashMap<RoomName, (RoomName, u32)>;

/// A nest's choice of mines. It is stored, because making it again takes flow fields over every room in reach.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outposts {
    mines: Vec<Mine>,
    /// The rooms that it mines, each with its distance in exits, and those that its haulers cross.
    claimed: Vec<(RoomName, u32)>,
    territory: Vec<RoomName>,
    paved: bool,
    /// Whether the nest has had room for every source nearby.
    reaches_far: bool,
    reviewed_at: u32,
    /// What the choice was made from. It is made again when any of it changes.
    basis: Option<Basis>,
    /// The edition of the atlas that `basis` was last held against.
    #[serde(skip)]
    atlas_edition: Option<u32>,
    #[serde(skip)]
    installed: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Basis {
    neighbourhood: u32,
    size: u32,
    paved: bool,
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    drop_off: Position,
}

impl Outposts {
    /// How many exits away it looks for sources.
    pub fn hops(&self) -> u32 {
        NEAR_HOPS + u32::from(self.reaches_far)
    }

    /// Chooses again if it is time and `may` allows. Returns whether it did.
    pub fn review(
        &mut self,
        nest: &mut Nest,
        view: &View,
        trails: &mut Trails,
        claims: &mut Claims,
        may: bool,
    ) -> bool {
        if !std::mem::replace(&mut self.installed, true) {
            nest.paved = self.paved;
            self.install(nest, trails, claims);
        }
        let unchanged =
            self.basis.filter(|_| self.atlas_edition.replace(view.atlas.edition()) == Some(view.atlas.edition()));
        let neighbourhood =
            unchanged.map_or_else(|| view.atlas.fingerprint(nest.name, NEAR_HOPS + 1), |basis| basis.neighbourhood);
        let size = view.room.spawn_capacity / 250 + u32::from(can_reserve(view));
        let basis = Basis { neighbourhood, size, paved: nest.paved, drop_off: nest.board.drop_off };
        let overruled =
            self.claimed.iter().any(|(room, _)| claims.get(room).is_some_and(|(owner, _)| *owner != nest.name));
        let age = view.now().abs_diff(self.reviewed_at);
        if self.basis == Some(basis) && !overruled && age < REVIEW_TICKS {
            return false;
        }
        self.atlas_edition = None;
        if !may || (age < LEAST_REVIEW_TICKS && !overruled && !self.mines.is_empty()) {
            return false;
        }
        let range = rooms_within(view.world, nest.name, self.hops(), |room| is_safe(room, view, trails));
        // After a reset the charts come back a ring at a time, and a choice made meanwhile would lose mines.
        let inner =
            range.iter().filter(|(room, hops)| *hops < self.hops() && (*hops == 0 || is_safe(*room, view, trails)));
        let charted =
            inner.flat_map(|(room, _)| view.world.neighbours(*room)).all(|room| view.world.charts.contains_key(&room));
        if !charted && !self.mines.is_empty() && age < 2 * REVIEW_TICKS {
            return false;
        }
        (self.reviewed_at, self.basis, self.paved) = (view.now(), charted.then_some(basis), nest.paved);
        self.choose(nest, view, trails, claims, &range);
        self.install(nest, trails, claims);
        true
    }

    /// The rooms whose charts its mines need.
    pub fn territory(&self) -> &[RoomName] {
        &self.territory
    }

    fn choose(&mut self, nest: &Nest, view: &View, trails: &mut Trails, claims: &Claims, range: &[(RoomName, u32)]) {
        let own = view.room.sources.iter().map(|source| at(nest.name, source.xy));
        let mut chosen: Vec<_> = own.filter_map(|source| prospect(nest, view, trails, source, RESERVED_RATE)).collect();
        let remotes = remotes(nest, view, trails, claims, range);
        let rejected = knapsack::fill(&mut chosen, remotes, nest, view);
        let scouted =
            range.len() > 1 && range.iter().all(|(room, _)| view.atlas.get(*room).is_some() || is_keeper_room(*room));
        self.reaches_far |= rejected.is_empty() && scouted && view.spawn_count() > 0;
        // A mine that has lost its place is still hauled while its miner lives.
        let manned =
            rejected.into_iter().filter(|prospect| nest.census.at(Caste::Miner, prospect.mine.source).next().is_some());
        chosen.extend(manned.map(|prospect| Prospect { mine: Mine { lasting: false, ..prospect.mine }, ..prospect }));
        chosen.sort_small_by_key(|prospect| prospect.mine.out + prospect.mine.back);

        let worked = |room: RoomName| chosen.iter().any(|prospect| prospect.mine.source.room_name() == room);
        self.claimed = range.iter().copied().filter(|(room, _)| worked(*room)).collect();
        self.territory = vec![nest.name];
        for room in chosen.iter().flat_map(|prospect| &prospect.rooms) {
            if !self.territory.contains(room) {
                self.territory.push(*room);
            }
        }
        self.mines = chosen.into_iter().map(|prospect| prospect.mine).collect();
        for mine in &mut self.mines {
            if let Some(old) = nest.board.mines.iter().find(|old| old.source == mine.source) {
                (mine.open, mine.worked) = (old.open, old.worked);
            }
        }
    }

    fn install(&self, nest: &mut Nest, trails: &mut Trails, claims: &mut Claims) {
        claims.retain(|_, (owner, _)| *owner != nest.name);
        for &(room, hops) in &self.claimed {
            claims.insert(room, (nest.name, hops));
            let seats = self.mines.iter().map(|mine| mine.seat).chain(nest.board.seats.iter().map(|seat| seat.pos));
            trails.surfaces.set_posts(room, seats.filter(|pos| pos.room_name() == room).map(Position::xy).collect());
        }
        nest.set_territory(self.territory.clone());
        nest.board.mines.clone_from(&self.mines);
    }
}

/// Closes the remotes that enemies hold, and opens them again afterwards.
pub fn open_and_close(nest: &mut Nest, view: &View, field: &mut Field) {
    let now = view.now();
    for index in 0..nest.board.mines.len() {
        let mine = &nest.board.mines[index];
        let room = mine.source.room_name();
        let Some(entry) = view.atlas.get(room).filter(|_| room != nest.name) else {
            nest.board.mines[index].open = true;
            continue;
        };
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
