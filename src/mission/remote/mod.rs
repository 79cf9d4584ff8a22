//! Which sources a nest works, and when its remotes are open.

mod blockade;
mod holding;
mod knapsack;
mod obstacles;
mod prospect;
mod verdict;
mod watch;

use screeps::{Position, RoomName};
use serde::{Deserialize, Serialize};

pub use self::prospect::Discount;
use self::prospect::{Prospect, STRONGHOLD_TICKS, can_reserve, prospect, rate};
use self::verdict::{Rule, Verdict};
use super::{Books, Context, Home, Laid, Mission, Notice, Requests, Status, one_for_each};
use crate::atlas::{Toll, is_keeper_room, rooms_within};
use crate::geometry::SortSmall;
use crate::pheromone::{Hook, Signal};
use crate::work::{Caste, Member, Mine};
use crate::world::{Holder, at, rooms_apart};

const NEAR_HOPS: u32 = 2;
pub const MOST_HOPS: u32 = NEAR_HOPS + 1;
/// The choice is made again this often, and when the facts change, but no more often than the second.
const REVIEW_TICKS: u32 = 600;
const LEAST_REVIEW_TICKS: u32 = 20;
/// It is also made again when the slow scents change a room's price by this share.
const MARK_STEP: f32 = 0.12;
/// Or when a hoard calls for this many more body parts.
const HOARD_STEP: f32 = 40.0;
/// A source that keeps less of its forecast is refused for that, and not for want of spawn time.
const SPOILT: f32 = 0.5;
/// A remote is closed while its `defense` scent is above this.
const CLOSING_DEFENSE: f32 = 60.0;

/// A nest's choice of mines. It is stored, because making it again takes flow fields over every room in reach.
#[derive(Serialize, Deserialize)]
pub struct Remotes {
    nest: RoomName,
    choice: Choice,
    /// On every room that was in reach when it last chose.
    verdicts: Vec<Verdict>,
    #[serde(skip)]
    stage: Stage,
    /// The edition of the atlas that the choice's basis was last held against.
    #[serde(skip)]
    atlas_edition: Option<u32>,
    /// The rooms in reach that the slow scents had marked down when it last chose, and by how many steps.
    #[serde(skip)]
    marked: Vec<(RoomName, u8)>,
    /// The body parts that a hoard took when it last chose.
    #[serde(skip)]
    hoard_parts: f32,
    #[serde(skip)]
    obstacles: obstacles::Obstacles,
}

/// Version 1 kept no verdicts.
#[derive(Deserialize)]
pub struct Format1(RoomName, Choice);

impl From<Format1> for Remotes {
    fn from(Format1(nest, choice): Format1) -> Self {
        Self {
            nest,
            choice,
            verdicts: Vec::new(),
            stage: Stage::Choosing,
            atlas_edition: None,
            marked: Vec::new(),
            hoard_parts: 0.0,
            obstacles: Default::default(),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Choice {
    mines: Vec<Mine>,
    /// The rooms that it mines, each with its distance in exits, and those that its haulers cross.
    remotes: Vec<(RoomName, u32)>,
    territory: Vec<RoomName>,
    paved: bool,
    /// Whether the nest has had room for every source nearby.
    reaches_far: bool,
    reviewed_at: u32,
    /// What the choice was made from. It is made again when any of it changes.
    basis: Option<Basis>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Basis {
    neighbourhood: u32,
    size: u32,
    paved: bool,
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    drop_off: Position,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// The facts have changed, and it waits for its turn or for charts.
    #[default]
    Choosing,
    Working,
}

/// Why a remote is closed.
#[derive(Clone, Copy)]
enum Closure {
    Forbidden,
    Enemies,
    Reserved,
    Keepers,
    Stronghold,
    Alarm(f32),
}

impl Mission for Remotes {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let new = |nest| Format1(nest, Choice::default()).into();
        one_for_each(running, context.homes.iter().map(|home| home.name), new);
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some(home) = context.home(self.nest) else { return Status::Done };
        if self.obstacles.step(home, context, |room| is_anothers(home, room, context), requests)
            || (context.every(LEAST_REVIEW_TICKS) && home.nest.board.mines.iter().any(|it| is_unseated(it, context)))
        {
            self.choice.basis = None;
        }
        // After a reset the board is blank until the stored choice is posted.
        let blank = home.nest.territory().is_empty() && !self.choice.territory.is_empty();
        if blank || self.review(home, context, requests) {
            let Choice { mut mines, remotes, territory, paved, .. } = self.choice.clone();
            mines.iter_mut().for_each(|mine| mine.open = closure(home, mine, context).is_none());
            requests.notices.push((self.nest, Notice::Mines { mines, remotes, territory, paved, hops: self.hops() }));
        }
        requests.chart(context.world, self.choice.territory.iter().copied());
        for mine in &home.nest.board.mines {
            let closure = closure(home, mine, context);
            if mine.open != closure.is_none() {
                requests.notices.push((self.nest, Notice::Open(mine.source, closure.is_none())));
                let lost = matches!(closure, Some(Closure::Enemies | Closure::Reserved));
                requests.scents.extend(lost.then_some((self.nest, Laid::Hook(Hook::RemoteSourceLost))));
            }
        }
        blockade::review(home, context, requests);
        holding::request(home, context, requests);
        watch::request(home, self.marked.iter().map(|it| it.0), context, requests);
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        let doing = if self.stage == Stage::Choosing { "choosing again, with" } else { "working" };
        format!("{doing} {} sources in {} rooms", self.choice.mines.len(), self.choice.remotes.len())
    }

    fn employs(&self, ant: &Member) -> bool {
        let mut rooms = self.choice.remotes.iter().map(|it| it.0).chain(self.marked.iter().map(|it| it.0));
        ant.home == self.nest && ant.caste != Caste::Raider && rooms.any(|it| it != self.nest && ant.is_posted_in(it))
    }

    fn explain(&self, context: &Context, room: RoomName, _: Books) -> Vec<String> {
        let Some(home) = context.home(self.nest).filter(|_| room != self.nest) else { return Vec::new() };
        let mines: Vec<_> = home.nest.board.mines.iter().filter(|mine| mine.source.room_name() == room).collect();
        let (worked, Discount { peril, payoff }) =
            (mines.iter().any(|it| it.lasting), Discount::of(context.field.scent(room)));
        let price = self.marked.iter().any(|it| it.0 == room).then(|| {
            let verdict = if worked { "still works it" } else { "lays no miner for it" };
            format!(
                "{} marks this room down by {:.0}% for peril and {:.0}% for payoff, and {verdict}.",
                self.nest,
                100.0 * peril,
                100.0 * payoff
            )
        });
        let price =
            self.verdicts_on(room, context).into_iter().chain(price).chain(self.obstacles.explain(self.nest, room));
        let Some(mine) = mines.first() else { return price.collect() };
        let state = match closure(home, mine, context) {
            None => "open".into(),
            Some(Closure::Forbidden) => "closed by your order".into(),
            Some(Closure::Enemies) => "closed while enemies may be there".into(),
            Some(Closure::Reserved) => "closed while someone else reserves it".into(),
            Some(Closure::Stronghold) => "closed, since a stronghold is about to deploy or has".into(),
            Some(Closure::Keepers) => "closed until it has a slayer".into(),
            Some(Closure::Alarm(scent)) => format!("closed until defense falls from {scent:.1} to {CLOSING_DEFENSE}"),
        };
        let plural = if mines.len() == 1 { "" } else { "s" };
        [format!("{} mines {} source{plural} here: {state}.", self.nest, mines.len())]
            .into_iter()
            .chain(price)
            .collect()
    }

    fn version() -> u32 {
        2
    }

    fn migrate(_: u32, postcard: &[u8]) -> Option<Vec<Self>> {
        Some(postcard::from_bytes::<Vec<Format1>>(postcard).ok()?.into_iter().map(Self::from).collect())
    }
}

fn closure(home: &Home, mine: &Mine, context: &Context) -> Option<Closure> {
    let (room, now) = (mine.source.room_name(), context.now());
    let entry = context.atlas.get(room).filter(|_| room != home.name)?;
    match context.field.scent(room)[Signal::Defense] {
        _ if context.atlas.rulings().mines(room) == Some(false) => Some(Closure::Forbidden),
        _ if entry.menace_at(now).is_some() => Some(Closure::Enemies),
        _ if entry.has_stronghold_by(now + STRONGHOLD_TICKS[1]) => Some(Closure::Stronghold),
        _ if entry.rival_reserver(now).is_some() => Some(Closure::Reserved),
        _ if !entry.lairs.is_empty() && !home.nest.census.of(Caste::Slayer).any(|it| it.is_posted_in(room)) => {
            Some(Closure::Keepers)
        }
        scent => (scent > CLOSING_DEFENSE && !context.atlas.is_all_clear(room, context.field, now))
            .then_some(Closure::Alarm(scent)),
    }
}

/// Whether something has been built on its seat.
fn is_unseated(mine: &Mine, context: &Context) -> bool {
    context.trails.surfaces.tiles(mine.seat.room_name()).is_some_and(|tiles| !tiles[mine.seat.xy()].is_passable())
}

/// Only a nearer nest may take a room over.
fn is_anothers(home: &Home, (room, hops): (RoomName, u32), context: &Context) -> bool {
    let is_ours = home.nest.remotes.iter().any(|it| it.0 == room);
    let others = context.homes.iter().filter(|other| other.name != home.name);
    others.flat_map(|it| &it.nest.remotes).any(|&(mined, theirs)| mined == room && theirs + u32::from(is_ours) <= hops)
}

/// Whether haulers can cross a room. One with keepers can be crossed only by those who work it.
fn is_safe(room: RoomName, context: &Context) -> bool {
    context.trails.surfaces.toll(room) != Some(Toll::Barred)
        && context.atlas.get(room).is_some_and(|entry| {
            entry.lairs.is_empty() && !entry.is_fortified() && !matches!(entry.owner, Holder::Other(_))
        })
}

/// The mines that a room offers a nest, or the rule that refuses it before it is priced.
fn offers(home: &Home, (room, hops): (RoomName, u32), context: &Context) -> Result<Vec<Prospect>, Rule> {
    (room == home.name || context.atlas.rulings().mines(room) != Some(false)).ok_or(Rule::Forbidden)?;
    let entry = context.atlas.get(room).ok_or(Rule::Unseen)?;
    (!entry.sources.is_empty()).ok_or(Rule::Barren)?;
    (room == home.name || home.view.spawn_count() > 0).ok_or(Rule::NoSpawn)?;
    (room == home.name || !is_anothers(home, (room, hops), context)).ok_or(Rule::Anothers)?;
    rate(room, entry, home).ok_or(match (entry.controller, entry.core) {
        (Some(_), _) => Rule::Held,
        (_, Some(_)) => Rule::Stronghold,
        _ => Rule::Keepers,
    })?;
    let (mut found, mut rule) = (Vec::new(), Rule::NoWay);
    for offer in entry.sources.iter().filter_map(|xy| prospect(home, context, at(room, *xy), entry)) {
        match offer.rooms.iter().find(|it| room != home.name && **it != room && !is_safe(**it, context)) {
            Some(crossed) => rule = Rule::Crossing(*crossed),
            None => found.push(offer),
        }
    }
    (!found.is_empty()).then_some(found).ok_or(rule)
}

impl Remotes {
    fn verdicts_on(&self, room: RoomName, context: &Context) -> Vec<String> {
        let (nest, tick, hops) = (self.nest, self.choice.reviewed_at, self.hops());
        if context.home(room).is_some() || self.verdicts.is_empty() || rooms_apart(room, nest) > hops {
            return Vec::new();
        }
        let lines: Vec<_> =
            self.verdicts.iter().filter(|it| it.room == room).map(|it| it.in_words(nest, tick)).collect();
        let far =
            || format!("{nest} did not weigh this room on tick {tick}: it knew no safe way here within {hops} exits.");
        if lines.is_empty() { vec![far()] } else { lines }
    }

    /// How many exits away it looks for sources.
    fn hops(&self) -> u32 {
        NEAR_HOPS + u32::from(self.choice.reaches_far)
    }

    fn marks(&self, context: &Context) -> Vec<(RoomName, u8)> {
        let near =
            context.field.swarms().map(|it| it.0).filter(|it| (1..=self.hops()).contains(&rooms_apart(*it, self.nest)));
        let marks = near.map(|room| (room, ((1.0 - Discount::of(context.field.scent(room)).kept()) / MARK_STEP) as u8));
        let mut marks: Vec<_> = marks.filter(|it| it.1 > 0).collect();
        marks.sort_small_by(Ord::cmp);
        marks
    }

    /// Chooses again if it is time. Returns whether it did.
    fn review(&mut self, home @ Home { nest, view, .. }: &Home, context: &Context, requests: &mut Requests) -> bool {
        let (world, atlas, old) = (context.world, context.atlas, &self.choice);
        let unchanged = old.basis.filter(|_| self.atlas_edition.replace(atlas.edition()) == Some(atlas.edition()));
        let neighbourhood = unchanged.map_or_else(|| atlas.fingerprint(nest.name, MOST_HOPS), |it| it.neighbourhood);
        let size = view.room.spawn_capacity / 250 + u32::from(can_reserve(view));
        let basis = Basis { neighbourhood, size, paved: nest.paved, drop_off: nest.board.places.drop_off };
        let age = view.now().abs_diff(old.reviewed_at);
        let overruled =
            || context.every(LEAST_REVIEW_TICKS) && old.remotes.iter().any(|it| is_anothers(home, *it, context));
        let repriced = || {
            (self.stage == Stage::Choosing || context.every(LEAST_REVIEW_TICKS))
                && (self.marks(context) != self.marked || nest.economy.hoard_parts() > self.hoard_parts + HOARD_STEP)
        };
        // A plan that came later may seat a miner beside a link.
        let reseated = || {
            let seats = nest.plan().into_iter().flat_map(|plan| &plan.source_seats).map(|xy| at(nest.name, *xy));
            let mut free = seats.filter(|seat| context.trails.surfaces.tile(*seat).is_passable());
            let is_planned =
                |seat: screeps::Position| nest.plan().is_some_and(|plan| plan.source_seats.contains(&seat.xy()));
            let is_wanted = |seat| old.mines.iter().any(|mine| mine.source.is_near_to(seat) && !is_planned(mine.seat));
            context.every(LEAST_REVIEW_TICKS) && free.any(is_wanted)
        };
        if old.basis == Some(basis) && age < REVIEW_TICKS && !overruled() && !repriced() && !reseated() {
            self.stage = Stage::Working;
            return false;
        }
        (self.stage, self.atlas_edition) = (Stage::Choosing, None);
        let is_ordered = |room| atlas.rulings().mines(room) == Some(true);
        let has_orders = atlas.rulings().mined.iter().any(|it| it.1 && rooms_apart(it.0, nest.name) <= MOST_HOPS);
        let hops = if has_orders { MOST_HOPS } else { self.hops() };
        let mut range = rooms_within(world, nest.name, hops, |room| is_safe(room, context));
        // After a reset the charts come back a ring at a time, and a choice made meanwhile would lose mines.
        let inner = range.iter().filter(|(room, away)| *away < hops && (*away == 0 || is_safe(*room, context)));
        let charted = requests.chart(world, inner.flat_map(|(room, _)| world.neighbours(*room)));
        let waits = !old.mines.is_empty() && age < if charted { LEAST_REVIEW_TICKS } else { 2 * REVIEW_TICKS };
        if waits || !requests.may_search() {
            return false;
        }
        range.retain(|&(room, away)| away <= self.hops() || is_ordered(room));
        (self.marked, self.hoard_parts) = (self.marks(context), nest.economy.hoard_parts());
        let mut verdicts = Vec::new();
        let choice = self.choose(home, context, &range, &mut verdicts);
        (self.choice, self.verdicts) = (Choice { basis: charted.then_some(basis), ..choice }, verdicts);
        true
    }

    fn choose(
        &self,
        home @ Home { nest, view, .. }: &Home,
        context: &Context,
        range: &[(RoomName, u32)],
        verdicts: &mut Vec<Verdict>,
    ) -> Choice {
        let (mut chosen, mut abroad) = (Vec::new(), Vec::new());
        for &(room, hops) in range {
            match offers(home, (room, hops), context) {
                Ok(found) if room == nest.name => chosen = found,
                Ok(found) if context.atlas.rulings().mines(room) == Some(true) => {
                    verdicts.push(Verdict { room, forecast: None, rule: Rule::Ordered });
                    chosen.extend(found);
                }
                Ok(found) => abroad.extend(found),
                Err(rule) => verdicts.push(Verdict { room, forecast: None, rule }),
            }
        }
        let doomed: Vec<_> = abroad.extract_if(.., |it| !it.mine.lasting).collect();
        verdicts.extend(doomed.iter().map(|it| Verdict {
            room: it.mine.source.room_name(),
            forecast: None,
            rule: Rule::Stronghold,
        }));
        verdicts.dedup_by_key(|it| it.room);
        let rejected = knapsack::fill(&mut chosen, abroad, (nest, view, context.field), verdicts);
        let scouted =
            range.len() > 1 && range.iter().all(|it| context.atlas.get(it.0).is_some() || is_keeper_room(it.0));
        let reaches_far = self.choice.reaches_far
            || (rejected.iter().all(|it| it.discount.kept() < SPOILT) && scouted && view.spawn_count() > 0);
        // A mine that has lost its place is still hauled while its miner lives.
        let manned = rejected
            .into_iter()
            .chain(doomed)
            .filter(|it| nest.census.at(Caste::Miner, it.mine.source).next().is_some());
        chosen.extend(manned.map(|prospect| Prospect { mine: Mine { lasting: false, ..prospect.mine }, ..prospect }));
        chosen.sort_small_by_key(|prospect| prospect.mine.out + prospect.mine.back);

        let worked = |room: RoomName| chosen.iter().any(|prospect| prospect.mine.source.room_name() == room);
        let remotes = range.iter().copied().filter(|(room, _)| worked(*room)).collect();
        let mut territory = vec![nest.name];
        for room in chosen.iter().flat_map(|prospect| &prospect.rooms) {
            territory.extend((!territory.contains(room)).then_some(*room));
        }
        let mines = chosen.into_iter().map(|prospect| prospect.mine).collect();
        Choice { mines, remotes, territory, paved: nest.paved, reaches_far, reviewed_at: view.now(), basis: None }
    }
}
