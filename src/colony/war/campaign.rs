//! One campaign: it looks at its target, judges it, sends a wave, and starts again until nothing is left to do.

use screeps::{OBSERVER_RANGE, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use super::wave::{Ending, Wave};
use super::{camp_followers, council, nukes, targets};
use crate::campaign::war::Fort;
use crate::colony::Colony;
use crate::pheromone::{Needs, Signal};
use crate::world::{Command, Orders, World, at, rooms_apart};

const REVIEW_TICKS: u32 = 10;
/// A force is laid only on a look at the target that is no older than this.
const FRESH_TICKS: u32 = 300;
/// A campaign that was declined is judged again after this long.
const REJUDGE_TICKS: u32 = 1500;
/// Or sooner if the colony has grown stronger, which is looked at this often.
const MEANS_TICKS: u32 = 50;
/// Judging searches two rooms many times over, so it waits for this much in the bucket.
const JUDGING_BUCKET: f32 = 500.0;

/// The `war` that an order lays on its target, that a campaign of the colony's own lays, and that each defeat adds.
const ORDERED_WAR: f32 = 60.0;
const CHOSEN_WAR: f32 = 40.0;
const WAR_PER_DEFEAT: f32 = 15.0;
/// What an order that cannot yet be carried out lays on the nearest labs, which turns them to combat boosts.
const ARMING_WAR: f32 = 35.0;
/// Below this a campaign is over.
const FADED_WAR: f32 = 3.0;
/// After so many, the colony gives up a campaign of its own, and one that was ordered grows no more.
pub(super) const MOST_DEFEATS: u32 = 3;
/// Loot is carried off for this long.
pub(super) const LOOTING_TICKS: u32 = 4500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Cause {
    Order,
    Stronghold,
    Retaliation,
    Conquest,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Campaign {
    pub target: RoomName,
    pub cause: Cause,
    pub began_at: u32,
    /// False if only a nuke was ordered.
    pub raids_wanted: bool,
    pub nuke_ordered: bool,
    /// When our last nuke lands.
    pub impact: u32,
    pub fort: Option<Fort>,
    pub fell_at: Option<u32>,
    pub wave: Option<Wave>,
    pub waves: u32,
    pub defeats: u32,
    /// In energy, with compounds at a nominal price.
    pub spent: u32,
    /// Rooms beside the target that a force found no way to.
    pub shunned: Vec<RoomName>,
    /// Whether a judgement is waiting for maps.
    #[serde(skip)]
    pub charting: bool,
    pub judged_at: Option<u32>,
    /// Why the last judgement found no force.
    pub declined: Option<String>,
    #[serde(skip)]
    pub followers: camp_followers::Followers,
    /// What the colony had to fight with when it last judged.
    #[serde(skip)]
    pub means: u32,
    #[serde(skip)]
    pub scented: bool,
    #[serde(skip)]
    pub nuke_stage: Option<String>,
}

impl Campaign {
    pub fn new(target: RoomName, cause: Cause, now: u32) -> Self {
        Self {
            target,
            cause,
            began_at: now,
            raids_wanted: true,
            nuke_ordered: false,
            impact: 0,
            fort: None,
            fell_at: None,
            wave: None,
            waves: 0,
            defeats: 0,
            spent: 0,
            shunned: Vec::new(),
            charting: false,
            judged_at: None,
            declined: None,
            followers: camp_followers::Followers::default(),
            means: 0,
            scented: false,
            nuke_stage: None,
        }
    }

    /// The error is why the campaign is over.
    pub fn run(&mut self, colony: &mut Colony, world: &World, orders: &mut Orders) -> Result<(), String> {
        let now = world.time;
        let due = std::mem::take(&mut self.charting) || now.is_multiple_of(REVIEW_TICKS) || !self.scented;
        let first_look = self.look(world, due);
        if due || first_look {
            let rooms = world.neighbours(self.target).chain([self.target]);
            orders.charts.extend(rooms.filter(|room| !world.charts.contains_key(room)));
            self.review(colony, world)?;
            if self.declined.is_some()
                && now.is_multiple_of(MEANS_TICKS)
                && council::means(colony, world, self.target) > self.means
            {
                self.judged_at = None;
            }
            nukes::review(self, colony, world, orders);
            if self.wants_a_look(now) {
                let observers =
                    world.rooms.values().filter(|room| rooms_apart(room.name, self.target) <= OBSERVER_RANGE);
                let mut observers =
                    observers.flat_map(|room| room.ours(StructureType::Observer).map(|it| at(room.name, it.xy)));
                orders
                    .commands
                    .extend(observers.next().map(|observer| Command::Observe { observer, room: self.target }));
            } else if self.is_to_be_judged(now) && world.cpu.bucket >= JUDGING_BUCKET {
                council::sit(self, colony, world, &mut orders.charts);
            }
        }
        if let Some((wave, fort)) = self.wave.as_mut().zip(self.fort.as_ref())
            && let Some(ending) = wave.run(colony, world, self.target, fort, self.impact)
        {
            self.defeats += u32::from(ending == Ending::Defeated);
            self.shunned.extend((ending == Ending::Lost).then_some(wave.verdict.staging));
            (self.wave, self.judged_at) = (None, None);
            if ending == Ending::Unboosted {
                (self.judged_at, self.declined) = (Some(now), Some("the labs did not boost the last force".into()));
                self.means = u32::MAX;
            }
        }
        camp_followers::run(self, colony, world, due);
        Ok(())
    }

    /// Returns whether the target has just come into sight.
    fn look(&mut self, world: &World, due: bool) -> bool {
        let Some(room) = world.rooms.get(&self.target) else { return false };
        let seen_at = self.fort.as_ref().map(|fort| fort.seen_at);
        let returned = seen_at.is_none_or(|then| world.time.abs_diff(then) > REVIEW_TICKS);
        if returned || due || seen_at.is_some_and(|then| room.changed_at > then) {
            let fort = Fort::of(room, world.time);
            self.fell_at = if fort.stands() { None } else { self.fell_at.or(Some(world.time)) };
            self.fort = Some(fort);
        }
        returned
    }

    /// Lays the campaign's scent, and ends it if that has faded or there is no more to do.
    fn review(&mut self, colony: &mut Colony, world: &World) -> Result<(), String> {
        let (now, target) = (world.time, self.target);
        if matches!(world.charts.get(&target), Some(None)) {
            return Err("the room is closed or off the map".into());
        }
        targets::protection(colony, target, self.fort.as_ref()).map_or(Ok(()), Err)?;
        targets::still_allowed(self.cause, self.fort.as_ref(), colony)?;
        let raiding = self.raids_wanted && self.fort.as_ref().is_none_or(|fort| self.has_work(fort, now));
        if !raiding && !self.nuke_ordered {
            return Err(
                if self.raids_wanted { "nothing there is left to attack" } else { "its nuke is in flight" }.into()
            );
        }
        let escalation = WAR_PER_DEFEAT * self.defeats.min(MOST_DEFEATS) as f32;
        let spent_force = self.defeats >= MOST_DEFEATS || (self.cause == Cause::Retaliation && self.waves >= 2);
        let stalled = self.wave.is_none()
            && (spent_force
                || self.declined.is_some()
                || self.fort.is_none() && now.abs_diff(self.began_at) > REJUDGE_TICKS);
        let awaits_nuke =
            colony.settings.war.nukes && nukes::need(self) > 0.0 && nukes::nukers(world, target).next().is_some();
        let mut needs = Needs::default();
        needs[Signal::NukeTarget] = nukes::need(self);
        needs[Signal::War] = match self.cause {
            Cause::Order => ORDERED_WAR + escalation,
            _ if stalled && !awaits_nuke => 0.0,
            _ => CHOSEN_WAR + escalation,
        };
        if !std::mem::replace(&mut self.scented, true) {
            colony.top_up(target, Signal::War, needs[Signal::War], now);
        } else if colony.field.scent(target)[Signal::War] < FADED_WAR {
            return Err("its war scent has faded".into());
        }
        colony.field.set_needs(target, needs);
        if self.cause == Cause::Order && self.declined.is_some() {
            let nests = colony.provinces.iter().map(|province| province.nest.name);
            let with_labs = nests
                .filter(|name| world.rooms.get(name).is_some_and(|it| it.ours(StructureType::Lab).next().is_some()));
            if let Some(nest) = with_labs.min_by_key(|name| rooms_apart(*name, target)) {
                colony.top_up(nest, Signal::War, ARMING_WAR.min(colony.field.scent(target)[Signal::War]), now);
            }
        }
        Ok(())
    }

    fn has_work(&self, fort: &Fort, now: u32) -> bool {
        let looting = self.fell_at.is_some_and(|then| now.abs_diff(then) < LOOTING_TICKS);
        let collapsed = fort.collapses_at > 0 && fort.collapses_at < now;
        let downgrading = fort.player().is_some() && matches!(self.cause, Cause::Order | Cause::Conquest);
        (fort.stands() && !collapsed) || downgrading || (looting && (fort.open_loot > 0 || !fort.goals().is_empty()))
    }

    fn is_to_be_judged(&self, now: u32) -> bool {
        let open = |fort: &Fort| {
            !fort.goals().is_empty() && fort.shielded_until <= now + FRESH_TICKS && self.has_work(fort, now)
        };
        let given_up = self.cause != Cause::Order && self.defeats >= MOST_DEFEATS;
        self.raids_wanted
            && self.wave.is_none()
            && !given_up
            && self.judged_at.is_none_or(|then| now.abs_diff(then) >= REJUDGE_TICKS)
            && self.fort.as_ref().is_none_or(open)
    }

    pub fn wants_a_look(&self, now: u32) -> bool {
        let age = self.fort.as_ref().map_or(u32::MAX, |fort| now.abs_diff(fort.seen_at));
        age > FRESH_TICKS
            && (self.is_to_be_judged(now) || age > 2 * REJUDGE_TICKS || (self.nuke_ordered && age > REJUDGE_TICKS))
    }
}
