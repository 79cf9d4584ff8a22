//! The raiders that go alone: a spy, a harasser of the enemy's remotes, a claimer against its controller, and looters.

use screeps::{CONTROLLER_ATTACK_BLOCKED_UPGRADE, CREEP_LIFE_TIME, RoomName};

use super::campaign::{Campaign, Cause, LOOTING_TICKS};
use super::council::barracks;
use super::targets::REMOTE_ROOMS;
use crate::ant::{hauler, reserver, scout, soldier};
use crate::campaign::war::{Fort, Volley};
use crate::colony::Colony;
use crate::geometry::SortSmall;
use crate::pheromone::Signal;
use crate::rules::{Body, Fighter, Skirmish};
use crate::trail::Goal;
use crate::work::muster::{Duty, March, Part};
use crate::work::{Caste, Request, urgency};
use crate::world::{Creep, Labour, World, at, reaches, rooms_apart};

/// An observer gets this long to show the room before a spy is laid, and a dead spy is replaced after this long.
const OBSERVER_TICKS: u32 = 20;
const SPY_TICKS: u32 = 300;
/// A harasser has one step of size for each step of `war`.
const WAR_PER_HARASSER_SIZE: f32 = 20.0;
/// It moves on from a room after this long.
const PROWL_TICKS: u32 = 200;
const MOST_CLAIM: u32 = 8;
/// A claimer dies of age before it has crossed more.
const CLAIMER_ROOMS: u32 = 9;
const LOOTER_CARRY: u32 = 25;
const MOST_LOOTERS: u32 = 4;
/// Less is not worth a looter. Energy counts a tenth.
const LEAST_LOOT: u32 = 200;
/// A looter is expected to make this many trips.
const TRIPS: u32 = 3;

#[derive(Default)]
pub(super) struct Followers {
    /// What is to be laid until the next review, and where.
    wanted: Vec<(RoomName, Part, Body, usize)>,
    /// When the last of each part was seen alive, and when it was first seen.
    lives: Vec<(Part, u32, u32)>,
    blind_since: Option<u32>,
    remotes: Vec<RoomName>,
}

impl Followers {
    fn seen(&self, part: Part) -> Option<(u32, u32)> {
        self.lives.iter().find(|(it, ..)| *it == part).map(|(_, last, first)| (*last, *first))
    }

    fn note(&mut self, part: Part, now: u32) -> bool {
        let first = self.seen(part).filter(|(last, _)| *last + 1 >= now).map(|(_, first)| first);
        self.lives.retain(|(it, ..)| *it != part);
        self.lives.push((part, now, first.unwrap_or(now)));
        first.is_none()
    }
}

pub(super) fn run(campaign: &mut Campaign, colony: &mut Colony, world: &World, due: bool) {
    let (now, target) = (world.time, campaign.target);
    if due {
        review(campaign, colony, world);
    }
    for part in [Part::Spy, Part::Harasser, Part::Claimer, Part::Looter] {
        let raiders = colony.raiders(world, target, part);
        if let Some((_, creep)) = raiders.last()
            && campaign.followers.note(part, now)
            && creep.spawning
        {
            campaign.spent = campaign.spent.saturating_add(creep.body.cost());
        }
        for &(home, _, body, _) in campaign.followers.wanted.iter().filter(|it| it.1 == part && raiders.len() < it.3) {
            colony.enlist(home, Request::new(Caste::Raider, body, urgency::REMOTE_GUARD).at(part.post(target)));
        }
        for raider in raiders {
            let duty = match (part, &campaign.fort) {
                (Part::Spy, _) => {
                    campaign.wants_a_look(now).then(|| Duty::new(March::Toward(Goal::room(target)), "spying"))
                }
                (Part::Harasser, Some(fort)) => harass(raider.1, fort, &campaign.followers.remotes, world),
                (Part::Claimer, Some(fort)) => claim(raider.1, fort, target, now),
                (_, Some(fort)) if is_safe(fort, now) && fort.open_loot > 0 => {
                    Some(Duty::new(March::Loot(target), "looting"))
                }
                _ => None,
            };
            duty.into_iter().for_each(|duty| colony.assign(raider, duty));
        }
    }
}

fn is_safe(fort: &Fort, now: u32) -> bool {
    !fort.stands() && fort.towers().next().is_none() && fort.melee + fort.ranged == 0 && fort.shielded_until <= now
}

fn review(campaign: &mut Campaign, colony: &Colony, world: &World) {
    let (now, target) = (world.time, campaign.target);
    let blind = campaign.wants_a_look(now);
    let followers = &mut campaign.followers;
    followers.blind_since = followers.blind_since.or(Some(now)).filter(|_| blind);
    followers.wanted.clear();
    let player = campaign.fort.as_ref().and_then(Fort::player).filter(|_| campaign.raids_wanted);
    let theirs = colony.atlas.iter().filter(|(room, entry)| {
        let reserver = entry.rival_reserver(entry.seen_at);
        player.is_some() && reserver == player && rooms_apart(*room, target) <= REMOTE_ROOMS
    });
    followers.remotes = theirs.map(|(room, _)| room).collect();
    followers.remotes.sort_small_by(Ord::cmp);
    let rested = |part, ticks| followers.seen(part).is_none_or(|(last, first)| last + 1 >= now || now - first > ticks);
    let spying = followers.blind_since.is_some_and(|then| now - then >= OBSERVER_TICKS) && rested(Part::Spy, SPY_TICKS);
    let harassing =
        !followers.remotes.is_empty() && campaign.fell_at.is_none() && rested(Part::Harasser, CREEP_LIFE_TIME);
    let fallen = campaign.fort.as_ref().filter(|fort| campaign.raids_wanted && is_safe(fort, now));
    if !spying && !harassing && fallen.is_none() {
        return;
    }
    let nests = barracks(colony, world, target, &mut Vec::new());
    let Some(nest) = nests.iter().find(|nest| nest.max_cost >= 1300).or(nests.first()) else { return };
    let rooms = nest.approaches.iter().map(|(_, rooms)| *rooms + 1).min().unwrap_or(0);
    let size = (colony.field.scent(target)[Signal::War] / WAR_PER_HARASSER_SIZE) as u32;
    let claiming = fallen.is_some_and(|fort| {
        let timely = fort.blocked_until <= now + 50 * rooms && rested(Part::Claimer, CONTROLLER_ATTACK_BLOCKED_UPGRADE);
        fort.player().is_some() && campaign.cause != Cause::Retaliation && rooms <= CLAIMER_ROOMS && timely
    });
    let early = campaign.fell_at.is_some_and(|then| now.abs_diff(then) + CREEP_LIFE_TIME < LOOTING_TICKS);
    let loot = fallen.map_or(0, |fort| fort.open_loot)
        * u32::from(early && colony.province(nest.name).is_some_and(|it| it.nest.board.larder.is_some()));
    let carry = loot.div_ceil(screeps::CARRY_CAPACITY).clamp(4, LOOTER_CARRY);
    let looters =
        if loot < LEAST_LOOT { 0 } else { loot.div_ceil(TRIPS * carry * screeps::CARRY_CAPACITY).min(MOST_LOOTERS) };
    let wishes = [
        (Part::Spy, Some(scout::BODY), usize::from(spying)),
        (Part::Harasser, Body::largest(nest.max_cost, size, soldier::skirmisher), usize::from(harassing)),
        (Part::Claimer, reserver::body(nest.max_cost, MOST_CLAIM), usize::from(claiming)),
        (Part::Looter, hauler::body(nest.max_cost, carry, false), looters as usize),
    ];
    followers.wanted.extend(wishes.into_iter().filter_map(|(part, body, count)| Some((nest.name, part, body?, count))));
}

/// It hunts the enemy's creeps from one remote to the next, and leaves a room whose guards it cannot beat.
fn harass(creep: &Creep, fort: &Fort, remotes: &[RoomName], world: &World) -> Option<Duty> {
    let here = creep.pos.room_name();
    let beat = *remotes.get((world.time / PROWL_TICKS) as usize % remotes.len().max(1))?;
    let theirs = world.rooms.get(&here)?.hostiles().filter(|foe| Some(&*foe.owner) == fort.player());
    let guards =
        theirs.clone().filter(|foe| foe.might.strength() > 0).map(|it| Fighter::new(&it.limbs, it.hits, it.hits_max));
    let ours = vec![Fighter::new(&creep.limbs, creep.hits, creep.hits_max)];
    let wins = Skirmish { ours, theirs: guards.collect(), towers: 0 }.won_in(1.0).is_some();
    let prey = theirs
        .filter(|foe| remotes.contains(&here) && !foe.pos.is_room_edge())
        .min_by_key(|foe| foe.pos.get_range_to(creep.pos));
    let goal = match prey {
        _ if !wins => return None,
        Some(prey) => Goal::near(prey.pos, 2),
        None => Goal::near(Goal::room(beat).pos, 12),
    };
    let mut duty = [Duty::new(March::Toward(goal), "harassing the enemy's remotes")];
    Volley { world, members: &[creep], enemy: fort.player(), marks: &[], expected: None }.order(&mut duty);
    Some(duty[0])
}

/// One blow blocks upgrading and safe mode for 1,000 ticks, and after it the claimer is of no more use.
fn claim(creep: &Creep, fort: &Fort, target: RoomName, now: u32) -> Option<Duty> {
    let controller =
        at(target, fort.controller.filter(|_| fort.player().is_some() && fort.blocked_until < creep.dies_at)?);
    let strikes = reaches(creep.pos, controller, 1) && fort.blocked_until <= now;
    let duty = Duty::new(March::Toward(Goal::beside(controller)), "attacking the enemy's controller");
    Some(Duty { labour: strikes.then_some(Labour::AttackController), ..duty })
}
