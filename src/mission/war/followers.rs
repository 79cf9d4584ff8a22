//! The raiders that go alone: a spy, harassers of the enemy's remotes, a drainer of its towers, a claimer against its
//! controller, and looters.

use screeps::{CONTROLLER_ATTACK_BLOCKED_UPGRADE, CREEP_LIFE_TIME, RoomName};

use super::drain::Drain;
use super::fire::Volley;
use super::part::Part;
use super::targets::REMOTE_ROOMS;
use super::{Campaign, Cause, Fort, LOOTING_TICKS, Stage, council, targets};
use crate::ant::{hauler, reserver, scout, soldier};
use crate::geometry::SortSmall;
use crate::mission::{Context, Requests};
use crate::pheromone::Signal;
use crate::rules::{Body, Skirmish};
use crate::trail::Goal;
use crate::work::{Duty, March, urgency};
use crate::world::{Creep, Labour, World, at, reaches, rooms_apart};

/// An observer gets this long to show the room before a spy is laid, and a dead spy is replaced after this long.
const OBSERVER_TICKS: u32 = 20;
const SPY_TICKS: u32 = 300;
/// A harasser has one step of size for each step of `war`.
const WAR_PER_HARASSER_SIZE: f32 = 20.0;
/// It moves on from a room after this long.
const PROWL_TICKS: u32 = 200;
const MOST_HARASSERS: u32 = 3;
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
    /// For each part, the nest that is to lay it until the next review, with what body, and how many.
    wanted: [Option<(RoomName, Body, u32)>; 5],
    /// When each part's last was laid.
    laid_at: [Option<u32>; 5],
    blind_since: Option<u32>,
    remotes: Vec<RoomName>,
    pub drain: Drain,
}

pub(super) fn run(campaign: &mut Campaign, due: bool, context: &Context, requests: &mut Requests) {
    let (world, now, target) = (context.world, context.now(), campaign.target);
    if due {
        review(campaign, context);
    }
    for (index, part) in Part::FOLLOWERS.into_iter().enumerate() {
        let crew = part.crew(target, context);
        if crew.ants.iter().any(|ant| ant.is_new) {
            (campaign.followers.laid_at[index], campaign.followers.wanted[index]) = (Some(now), None);
        }
        if let Some((home, body, size)) = campaign.followers.wanted[index]
            && let Some(home) = context.home(home)
        {
            crew.fill(size, home, Some(body), (urgency::REMOTE_GUARD, Signal::War), requests);
        }
        for creep in crew.ants.iter().filter_map(|ant| world.creep(ant.id)) {
            let duty = match (part, &campaign.aim.fort) {
                (Part::Spy, _) => {
                    campaign.wants_a_look(now).then(|| Duty::new(March::Toward(Goal::room(target)), "spying"))
                }
                (Part::Harasser, Some(fort)) => harass(creep, fort, &campaign.followers.remotes, world),
                (Part::Drainer, _) => campaign.followers.drain.duty(creep, target, world),
                (Part::Claimer, Some(fort)) => claim(creep, fort, target, now),
                (_, Some(fort)) if is_safe(fort, now) && fort.open_loot > 0 => {
                    Some(Duty::new(March::Loot(Goal::room(target)), "looting"))
                }
                _ => None,
            };
            requests.duties.extend(duty.map(|duty| (creep.id, duty)));
        }
    }
}

fn is_safe(fort: &Fort, now: u32) -> bool {
    !fort.stands() && fort.towers().next().is_none() && fort.melee + fort.ranged == 0 && fort.shielded_until <= now
}

fn review(campaign: &mut Campaign, context: &Context) {
    let (now, target, blind) = (context.now(), campaign.target, campaign.wants_a_look(context.now()));
    let (followers, aim) = (&mut campaign.followers, &campaign.aim);
    (followers.blind_since, followers.wanted) = (followers.blind_since.or(Some(now)).filter(|_| blind), [None; 5]);
    let player = aim.fort.as_ref().and_then(Fort::player).filter(|_| aim.raids_wanted);
    let theirs = context.atlas.iter().filter(|(room, entry)| {
        player.is_some() && entry.rival_reserver(entry.seen_at) == player && rooms_apart(*room, target) <= REMOTE_ROOMS
    });
    followers.remotes = theirs.map(|(room, _)| room).collect();
    followers.remotes.sort_small_by(Ord::cmp);
    let rested = |index: usize, ticks| followers.laid_at[index].is_none_or(|then| now.abs_diff(then) > ticks);
    let spying = followers.blind_since.is_some_and(|then| now - then >= OBSERVER_TICKS) && rested(0, SPY_TICKS);
    let harassing = !followers.remotes.is_empty()
        && aim.fell_at.is_none()
        && (rested(1, CREEP_LIFE_TIME) || now.abs_diff(aim.began_at) < SPY_TICKS + OBSERVER_TICKS);
    let fallen = aim.fort.as_ref().filter(|fort| aim.raids_wanted && is_safe(fort, now));
    let helpers = context.helpers(target, council::MOST_ROOMS);
    let Some((home, route)) = helpers.iter().find(|it| it.0.capacity() >= 1300).or(helpers.first()) else { return };
    let claiming = fallen.is_some_and(|fort| {
        let timely = fort.blocked_until <= now + route.ticks() && rested(2, CONTROLLER_ATTACK_BLOCKED_UPGRADE);
        fort.player().is_some() && aim.cause != Cause::Retaliation && route.length <= CLAIMER_ROOMS && timely
    });
    let early = aim.fell_at.is_some_and(|then| now.abs_diff(then) + CREEP_LIFE_TIME < LOOTING_TICKS);
    let loot = fallen.filter(|_| early && home.nest.board.larder.is_some()).map_or(0, |fort| fort.open_loot);
    let carry = loot.div_ceil(screeps::CARRY_CAPACITY).clamp(4, LOOTER_CARRY);
    let looters =
        if loot < LEAST_LOOT { 0 } else { loot.div_ceil(TRIPS * carry * screeps::CARRY_CAPACITY).min(MOST_LOOTERS) };
    let size = (context.field.scent(target)[Signal::War] / WAR_PER_HARASSER_SIZE) as u32;
    let harassers = (followers.remotes.len() as u32).div_ceil(2).min(MOST_HARASSERS);
    let standing = aim.fort.as_ref().filter(|fort| player.is_some() && fort.stands() && fort.shielded_until <= now);
    let is_long = matches!(campaign.stage, Stage::Declined { .. }) || campaign.record.defeats > 0;
    let drainer = standing
        // One that was killed would be killed again.
        .filter(|_| is_long && home.stock() >= targets::WAR_CHEST && rested(4, CREEP_LIFE_TIME))
        .zip(context.world.chart(target))
        .and_then(|fort| followers.drain.body(fort, home.capacity(), route.ticks()));
    let wishes = [
        (Some(scout::BODY), u32::from(spying)),
        (Body::largest(home.capacity(), size, soldier::skirmisher), u32::from(harassing) * harassers),
        (reserver::body(home.capacity(), MOST_CLAIM), u32::from(claiming)),
        (hauler::body(home.capacity(), carry, false), looters),
        (drainer, 1),
    ];
    followers.wanted = wishes.map(|(body, count)| Some((home.name, body?, count)));
}

/// It hunts the enemy's creeps from one remote to the next, and leaves a room whose guards it cannot beat.
fn harass(creep: &Creep, fort: &Fort, remotes: &[RoomName], world: &World) -> Option<Duty> {
    let here = creep.pos.room_name();
    let beat = *remotes.get((world.time / PROWL_TICKS + creep.id.0) as usize % remotes.len().max(1))?;
    let theirs = world.rooms.get(&here)?.hostiles().filter(|foe| Some(&*foe.owner) == fort.player());
    let guards = theirs.clone().filter(|foe| foe.might.strength() > 0).map(|it| it.fighter());
    let ours = vec![creep.fighter()];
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
