//! Clears a nest's remotes of invaders, raiders and invader cores, where the energy saved repays the soldiers.

use screeps::{ATTACK_POWER, INVADER_CORE_HITS, Position, RANGED_ATTACK_POWER, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use super::remote::Discount;
use super::{Books, Context, Home, Mission, Notice, Requests, Status, one_for_each};
use crate::ant::soldier::{self, IN_THE_FIELD};
use crate::atlas::Entry;
use crate::geometry::SortSmall;
use crate::nest::defence;
use crate::pheromone::Signal;
use crate::rules::{Body, Fighter, Skirmish};
use crate::trail::Goal;
use crate::work::garrison::Call;
use crate::work::{Caste, Member, Request, urgency};
use crate::world::{Creep, Holder, at};

const REVIEW_TICKS: u32 = 10;
/// A remote that smells this much of a raid next door has a guard got ready.
const WARNING_DEFENSE: f32 = 15.0;
const MOST_SOLDIERS: usize = 3;
/// A core is to fall within this long.
const CORE_TICKS: u32 = 400;
/// What a room that our trails only cross is taken to be worth each tick.
const CROSSING_RATE: f32 = 10.0;
/// From the egg to the first blow.
const MUSTER_TICKS: u32 = 150;

/// Soldiers set out against a player only if they would beat so many times what is there.
const ANSWERS: usize = 3;
/// The share of a contested room's yield that a fight wins, since the spawn could work another room instead.
const CONTESTED_SHARE: f32 = 0.25;

/// A nest's soldiers answer one remote at a time.
#[derive(Serialize, Deserialize)]
pub struct Guard {
    nest: RoomName,
    /// The one that they answer comes first. The others keep what was seen of their enemies.
    #[serde(skip)]
    troubles: Vec<Trouble>,
}

struct Trouble {
    room: RoomName,
    /// An invader core, or where the enemy was last seen; or our remote, if they are next door to it.
    post: Position,
    /// As last seen.
    foes: Vec<Fighter>,
    /// Whether they are a player's, who will answer a soldier with more.
    is_players: bool,
    core_hits: u32,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Laying,
    Clearing,
    Declined(&'static str),
}

impl Mission for Guard {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let homes = context.homes.iter().filter(|home| troubled(home, context).next().is_some());
        one_for_each(running, homes.map(|home| home.name), |nest| Self { nest, troubles: Vec::new() });
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some(home) = context.home(self.nest) else { return Status::Done };
        if self.troubles.is_empty() || context.every(REVIEW_TICKS) {
            let answered = self.troubles.first().map(|it| it.room);
            let known = |room| self.troubles.iter().find(|it| it.room == room);
            let mut troubles: Vec<_> = troubled(home, context)
                .map(|(room, entry, front)| {
                    let has_set_out = answered == Some(room) && self.troubles[0].stage == Stage::Clearing;
                    Trouble::new(home, context, (room, front), entry, (known(room), has_set_out))
                })
                .collect();
            troubles.sort_small_by_key(|it| {
                (
                    matches!(it.stage, Stage::Declined(_)),
                    it.foes.is_empty(),
                    it.room != it.post.room_name(),
                    answered != Some(it.room),
                    it.post.get_range_to(home.nest.board.places.first_spawn),
                )
            });
            self.troubles = troubles;
            let call = self.troubles.first().map(|it| Call { post: it.post, ready: it.stage == Stage::Clearing });
            requests.notices.push((self.nest, Notice::Call(call)));
        }
        let Some(trouble) = self.troubles.first() else { return Status::Done };
        let body = home.max_cost().and_then(|max_cost| trouble.next_soldier(home, max_cost));
        let request = |body| Request::new(Caste::Soldier, body, urgency::REMOTE_GUARD).funded_by(Signal::Defense);
        requests.ants.extend(body.map(|body| (self.nest, request(body))));
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        self.troubles.first().map_or_default(|Trouble { room, post, foes, stage, .. }| {
            let what = if foes.is_empty() { "an invader core".into() } else { format!("{} enemies", foes.len()) };
            let answer = match stage {
                Stage::Laying => "soldiers are being laid",
                Stage::Clearing if *room != post.room_name() => "soldiers stand ready in the remote that smells them",
                Stage::Clearing => "soldiers are clearing it",
                Stage::Declined(reason) => reason,
            };
            format!("{room} has {what}: {answer}")
        })
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Soldier && ant.home == self.nest && ant.post.is_none()
    }

    fn progress(&self, _: &Context) -> Option<(Position, u32)> {
        let trouble = self
            .troubles
            .first()
            .filter(|it| !matches!(it.stage, Stage::Declined(_)) && it.room == it.post.room_name())?;
        Some((Goal::room(trouble.room).pos, trouble.core_hits + trouble.foes.len() as u32))
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        let concerns =
            self.troubles.first().is_some_and(|it| [self.nest, it.room, it.post.room_name()].contains(&room));
        concerns.then(|| self.stage() + ".").into_iter().collect()
    }
}

/// Each room with enemies, and the room of ours in which they are to be met: that one, or a remote that smells them.
/// Another player's soldiers have a right to be in its own remotes, and in highways and keeper rooms that we only cross.
fn troubled<'a>(home: &Home<'a>, context: &Context<'a>) -> impl Iterator<Item = (RoomName, &'a Entry, RoomName)> {
    let (nest, now) = (home.nest, context.now());
    let warned = nest.remotes.iter().filter(move |_| context.every(REVIEW_TICKS)).filter_map(move |&(remote, _)| {
        let smelt = remote != nest.name && context.field.scent(remote)[Signal::Defense] >= WARNING_DEFENSE;
        let peak = context.field.climb(remote, Signal::Defense.into()).last().filter(|_| smelt)?;
        let entry = context.atlas.get(peak).filter(|it| it.menace_at(now).is_some() && it.owner != Holder::Us)?;
        Some((peak, entry, remote))
    });
    let entries = nest.territory().iter().filter_map(|&room| Some((room, context.atlas.get(room)?)));
    let raided = entries.filter(move |(room, entry)| {
        (entry.menace_at(now).is_some() || lesser_core(entry).is_some())
            && entry.owner == Holder::Nobody
            && entry.rival_player(now).is_none()
            && entry.hostile_towers == 0
            && (entry.controller.is_some() || nest.remotes.iter().any(|(mined, _)| mined == room))
    });
    raided.map(|(room, entry)| (room, entry, room)).chain(warned)
}

/// A core in a room with no controller is a stronghold, even before its towers have risen.
fn lesser_core(entry: &Entry) -> Option<screeps::RoomXY> {
    entry.core.filter(|_| entry.controller.is_some())
}

impl Trouble {
    fn new(
        home: &Home,
        context: &Context,
        (name, front): (RoomName, RoomName),
        entry: &Entry,
        (known, has_set_out): (Option<&Self>, bool),
    ) -> Self {
        let (view, menace) = (home.view, entry.menace_at(home.view.now()));
        let (mut post, mut core_hits) = match lesser_core(entry) {
            Some(xy) => (at(name, xy), known.map(|it| it.core_hits).filter(|it| *it > 0).unwrap_or(INVADER_CORE_HITS)),
            None => (known.map(|it| it.post).filter(|it| it.room_name() == name).unwrap_or(Goal::room(name).pos), 0),
        };
        let mut is_players = known.is_some_and(|it| it.is_players);
        let mut peaceful = known.is_some_and(|it| it.stage == PEACEFUL);
        let foes = match (view.world.rooms.get(&name), menace) {
            (Some(room), _) => {
                let armed = room.hostiles().filter(|it| menace.is_some() && !it.is_keeper() && it.might.strength() > 0);
                is_players = armed.clone().any(|foe| !foe.is_invader()) || (is_players && menace.is_some());
                peaceful = menace.is_some() && !armed.clone().any(|foe| view.atlas.is_fair_game(foe));
                post = armed.clone().next().filter(|_| entry.core.is_none()).map_or(post, |foe| foe.pos);
                core_hits =
                    room.all(StructureType::InvaderCore).first().filter(|_| core_hits > 0).map_or(0, |it| it.hits);
                armed.map(|foe| foe.fighter()).collect()
            }
            (None, None) => Vec::new(),
            // A reset has left only their strength, so they are taken for archers, which have most hits for it.
            (None, Some(menace)) => known.map(|it| it.foes.clone()).filter(|it| !it.is_empty()).unwrap_or_else(|| {
                vec![Fighter::hatched(soldier::archer(menace.strength.div_ceil(RANGED_ATTACK_POWER).min(100)), &[])]
            }),
        };
        if front != name {
            (post, core_hits) = (Goal::room(front).pos, 0);
        }
        let trouble = Self { room: name, post, foes, is_players, core_hits, stage: Stage::Laying };
        let mut fight = trouble.skirmish(home, |creep| !creep.spawning);
        fight.theirs.truncate(if has_set_out { trouble.foes.len() } else { usize::MAX });
        // Soldiers that have set out do not turn back while they can still win at all.
        let margin = if has_set_out { 1.0 } else { defence::margin(view.scent) };
        let stage = match menace {
            Some(_) if peaceful => PEACEFUL,
            _ if !fight.ours.is_empty() && fight.won_in(margin).is_some() => Stage::Clearing,
            None => Stage::Laying,
            Some(menace) => {
                // The mines that smell the raid are at stake as far as they do.
                let stake = |room| if room == name { 1.0 } else { context.field.scent(room)[Signal::Defense] / 100.0 };
                let mines = home.nest.board.mines.iter().filter(|mine| mine.source.room_name() != home.name);
                let rate = mines.map(|mine| mine.rate * stake(mine.source.room_name())).sum::<f32>().max(CROSSING_RATE);
                let scent = context.field.scent(name);
                // A player comes again, and most of all where the room already smells of it.
                let kept = if is_players { CONTESTED_SHARE * Discount::of(scent).kept() } else { 1.0 };
                let saved = kept * rate * menace.until.saturating_sub(view.now() + MUSTER_TICKS) as f32;
                match trouble.force(home, home.capacity()) {
                    None => Stage::Declined("the nest cannot lay a force that would win"),
                    Some((body, count)) if (body.cost() as usize * count) as f32 <= saved => Stage::Laying,
                    _ => Stage::Declined("soldiers would cost more than the room yields before the enemy dies of age"),
                }
            }
        };
        Self { stage, ..trouble }
    }

    fn skirmish(&self, home: &Home, count: impl Fn(&Creep) -> bool) -> Skirmish {
        let lasts = |creep: &Creep| creep.life_left(home.view.now()) > creep.pos.get_range_to(self.post);
        let ours = defence::soldiers(&home.nest.census, home.view.world, |creep| lasts(creep) && count(creep));
        let times = if self.is_players { ANSWERS } else { 1 };
        Skirmish { ours, theirs: self.foes.iter().cycle().take(times * self.foes.len()).cloned().collect(), towers: 0 }
    }

    /// The soldiers still to be laid against the enemy's creeps, if any number would do.
    fn force(&self, home: &Home, max_cost: u32) -> Option<(Body, usize)> {
        let (fight, margin) = (self.skirmish(home, |_| true), defence::margin(home.view.scent));
        let most = MOST_SOLDIERS.saturating_sub(fight.ours.len());
        fight
            .won_in(margin)
            .map(|_| (Body::EMPTY, 0))
            .or_else(|| fight.reinforcement(&IN_THE_FIELD, max_cost, most, margin))
    }

    fn next_soldier(&self, home: &Home, max_cost: u32) -> Option<Body> {
        match self.stage {
            Stage::Declined(_) => return None,
            Stage::Laying if let (body, 1..) = self.force(home, max_cost)? => return Some(body),
            _ => {}
        }
        let ours = self.skirmish(home, |_| true).ours;
        let damage: u32 = ours.iter().map(|soldier| soldier.might.harm(1)).sum();
        // Those already at work on a core are let finish, unless they would take twice as long.
        let lack = (self.core_hits / CORE_TICKS / if ours.is_empty() { 1 } else { 2 }).saturating_sub(damage);
        let parts = lack.div_ceil(ATTACK_POWER).max(u32::from(ours.is_empty() && self.core_hits > 0));
        Body::largest(max_cost, parts, soldier::lancer).filter(|_| ours.len() < MOST_SOLDIERS)
    }
}

const PEACEFUL: Stage = Stage::Declined("they have struck nobody, so they are left alone");
