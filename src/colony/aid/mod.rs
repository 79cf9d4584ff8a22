//! How nests help one another. A nest knows of another's trouble only by the scent that has diffused to it: `defense`
//! sends soldiers, and `siege`, which spreads later and lasts longer, sends energy.

pub(super) mod relief;

use screeps::{Position, RoomName};
use serde::{Deserialize, Serialize};

use super::{Colony, sites};
use crate::ant::{State, soldier};
use crate::atlas::{Toll, route};
use crate::campaign::guards;
use crate::geometry::SortSmall;
use crate::nest::{Nest, defence};
use crate::pheromone::Signal;
use crate::rules::{Body, Fighter, Skirmish};
use crate::work::{Caste, Request, urgency};
use crate::world::{Orders, World};

const REVIEW_TICKS: u32 = 10;
/// A fainter `defense` goes unanswered. Each step above it allows one more soldier.
const FAINTEST_ALARM: f32 = 2.0;
const DEFENSE_PER_SOLDIER: f32 = 4.0;
const MOST_SOLDIERS: usize = 6;
/// Help that must cross more rooms comes too late.
const MOST_ROOMS: usize = 8;
/// What has been given is remembered for this long after the last gift.
const REMEMBERED_TICKS: u32 = 3000;

#[derive(Default, Serialize, Deserialize)]
pub struct Aid {
    gifts: Vec<Gift>,
    /// What each nest is asked to lay, until the next review.
    #[serde(skip)]
    levies: Vec<(RoomName, Request)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Gift {
    from: RoomName,
    to: RoomName,
    soldiers: u32,
    energy: u32,
    last_at: u32,
}

impl Aid {
    pub(super) fn note(&mut self, from: RoomName, to: RoomName, soldiers: u32, energy: u32, now: u32) {
        let before = self.gifts.extract_if(.., |gift| (gift.from, gift.to) == (from, to)).last();
        let (soldiers, energy) = before
            .map_or((soldiers, energy), |it| (it.soldiers.saturating_add(soldiers), it.energy.saturating_add(energy)));
        self.gifts.push(Gift { from, to, soldiers, energy, last_at: now });
    }
}

/// Runs each tick, once the boards are open and before the queens lay and the ants act.
pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    let now = world.time;
    let due = now.is_multiple_of(REVIEW_TICKS);
    for province in &mut colony.provinces {
        let nest = &mut province.nest;
        // The last ant out of a room takes the sight of it along, so an enemy there is noted at once.
        let sighted = |name| {
            world
                .rooms
                .get(name)
                .is_some_and(|room| room.hostiles().any(|foe| foe.might.is_armed() && !foe.is_keeper()))
        };
        if due
            || (nest.board.garrison.call.is_none()
                && nest.territory().iter().any(|room| *room != nest.name && sighted(room)))
        {
            guards::review(nest, world, &colony.atlas, colony.field.scent(nest.name));
        }
    }
    if now.is_multiple_of(sites::REVIEW_TICKS) {
        sites::free(colony, world, orders);
    }
    if colony.provinces.len() < 2 {
        return;
    }
    let laid = hand_over(colony, world);
    if due || laid {
        colony.aid.gifts.retain(|gift| now.abs_diff(gift.last_at) < REMEMBERED_TICKS);
        colony.aid.levies.clear();
        for index in 0..colony.provinces.len() {
            send_soldiers(colony, world, index);
            relief::send_energy(colony, world, index);
            relief::take_in(colony, world, index, orders);
        }
    }
    for province in &mut colony.provinces {
        let levies = colony.aid.levies.iter().filter(|(nest, _)| *nest == province.nest.name);
        province.nest.levies.extend(levies.map(|(_, levy)| *levy));
    }
}

/// A soldier or porter that was laid for another nest joins it. Returns whether one has just been laid.
fn hand_over(colony: &mut Colony, world: &World) -> bool {
    let mut laid = false;
    for (mind, creep) in colony.minds.iter_mut().zip(&world.creeps) {
        let birth = &mut mind.birth;
        let Some(to) =
            birth.post.map(Position::room_name).filter(|_| matches!(birth.caste, Caste::Soldier | Caste::Porter))
        else {
            continue;
        };
        // A guard that is posted at a new nest's controller stays with those who founded it.
        let adopts = |nest: &Nest| nest.name == to && birth.post != Some(nest.board.controller);
        if to == birth.home || !colony.provinces.iter().any(|province| adopts(&province.nest)) {
            continue;
        }
        let is_soldier = birth.caste == Caste::Soldier;
        laid |= creep.spawning && mind.since == world.time;
        if creep.pos.room_name() == to {
            if mind.since < world.time {
                colony.aid.note(birth.home, to, is_soldier.into(), creep.energy, world.time);
            }
            (birth.home, birth.post, mind.state) = (to, None, State::Resting);
        }
    }
    laid
}

/// The nests that could help `nest`, nearest first: each is at peace, and has a way there.
fn neighbours<'a>(colony: &'a Colony, world: &World, nest: &Nest) -> Vec<&'a Nest> {
    let toll = |room| Toll::of(room, &colony.atlas, &colony.field, world.time);
    let others = colony
        .provinces
        .iter()
        .map(|province| &province.nest)
        .filter(|other| other.name != nest.name && defence::can_spare_ants(other));
    let mut near: Vec<_> = others
        .filter_map(|other| Some((route(world, other.name, nest.name, toll, &mut Vec::new())?.len(), other)))
        .collect();
    near.sort_small_by_key(|(rooms, _)| *rooms);
    near.into_iter().filter(|(rooms, _)| *rooms <= MOST_ROOMS).map(|(_, other)| other).collect()
}

/// The ants of a caste that are on their way to `nest`, with the nest that laid each.
fn bound_for<'a>(colony: &'a Colony, nest: RoomName, caste: Caste) -> impl Iterator<Item = (RoomName, Body)> + 'a {
    colony.provinces.iter().flat_map(move |province| {
        let sent =
            province.nest.census.of(caste).filter(move |it| it.post.is_some_and(|post| post.room_name() == nest));
        sent.map(|member| (province.nest.name, member.body))
    })
}

fn send_soldiers(colony: &mut Colony, world: &World, index: usize) {
    let nest = &colony.provinces[index].nest;
    let Some(incursion) = nest.defence.incursion.as_ref().filter(|incursion| incursion.outmatched) else { return };
    let mut fight = Skirmish { ours: defence::soldiers(&nest.census, world, |_| true), ..incursion.fight.clone() };
    fight.ours.extend(bound_for(colony, nest.name, Caste::Soldier).map(|(_, body)| Fighter::hatched(body, &[])));
    let margin = defence::margin(colony.field.scent(nest.name));
    let mut levies = Vec::new();
    for helper in neighbours(colony, world, nest) {
        let alarm = colony.field.scent(helper.name)[Signal::Defense];
        let sent = bound_for(colony, nest.name, Caste::Soldier).filter(|(from, _)| *from == helper.name).count();
        let allowed = (1 + ((alarm - FAINTEST_ALARM) / DEFENSE_PER_SOLDIER) as usize).min(MOST_SOLDIERS);
        if alarm < FAINTEST_ALARM || sent >= allowed || fight.won_in(margin).is_some() {
            continue;
        }
        let max_cost = world.rooms.get(&helper.name).map_or(0, |room| room.spawn_capacity);
        let winning =
            fight.reinforcement(&soldier::IN_THE_FIELD, max_cost, MOST_SOLDIERS, margin).map(|(body, _)| body);
        // Behind walls even a force that could not win in the open is of use.
        let holding = || {
            Body::largest(max_cost, u32::MAX, soldier::lancer)
                .filter(|_| incursion.walled && fight.ours.len() < MOST_SOLDIERS)
        };
        if let Some(body) = winning.or_else(holding) {
            let request = Request::new(Caste::Soldier, body, urgency::HOME_GUARD).at(nest.board.first_spawn);
            levies.push((helper.name, request.funded_by(Signal::Defense)));
            fight = fight.joined_by(body, 1);
        }
    }
    colony.aid.levies.extend(levies);
}

/// What concerns `room`, a line for each thing.
pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    let calls = colony.provinces.iter().filter_map(|province| guards::explain(&province.nest, room));
    let levies = colony.aid.levies.iter().filter_map(|(from, levy)| Some((*from, levy.post?.room_name(), levy.caste)));
    let levies = levies.filter(|(from, to, _)| [*from, *to].contains(&room));
    let gifts = colony.aid.gifts.iter().filter(|gift| [gift.from, gift.to].contains(&room));
    calls
        .chain(
            levies.map(|(from, to, caste)| format!("{from} smells the alarm of {to}, and is laying a {caste} for it.")),
        )
        .chain(
            gifts
                .map(|it| format!("{} has sent {} {} soldiers and {} energy.", it.from, it.to, it.soldiers, it.energy)),
        )
        .collect()
}
