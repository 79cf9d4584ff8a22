//! The soldiers that a nest asks its queen for. The enemy sets their size, `defense` their number, `war` their edge.

use screeps::{RANGED_ATTACK_POWER, StructureType, TOWER_ENERGY_COST};

use super::Incursion;
use crate::ant::soldier::{self, IN_THE_FIELD};
use crate::geometry::within;
use crate::nest::{Nest, View};
use crate::pheromone::{Scent, Signal};
use crate::rules::{Body, Fighter, Skirmish, boosts};
use crate::work::errands::Patient;
use crate::work::{Caste, Census, Request, urgency};
use crate::world::{Creep, World};

/// With no enemy in sight, one soldier stands guard above each of these. A neighbour's alarm stops short of the first.
const STANDING_DEFENSE: [f32; 2] = [60.0, 95.0];
/// A standing guard has this many weapons, and one more for each step of `war`.
const GUARD_PARTS: u32 = 2;
const WAR_PER_PART: f32 = 5.0;
/// Against an enemy, a nest may keep two soldiers, and one more for each step of `defense`.
const DEFENSE_PER_SOLDIER: f32 = 25.0;
/// No more than this reach one enemy from a straight wall, so masons come before the rest.
const FRONT_RANK: usize = 3;
/// What an enemy in the room adds to the urgency of the front rank.
const UNDER_ATTACK: f32 = 25.0;
/// A soldier with less life left is already being replaced.
const LAST_TICKS: u32 = 60;

/// An unarmed meddler is to be shot dead in this long.
const MEDDLER_TICKS: u32 = 20;
/// No soldier could be laid and brought to an enemy with less life.
const DYING_TICKS: u32 = 20;

pub(super) const LEAST_MARGIN: f32 = 1.2;
/// Boosts are spent above this `war` scent.
const BOOSTING_WAR: f32 = 30.0;

/// How much stronger than the enemy a force must be.
pub fn margin(scent: Scent) -> f32 {
    LEAST_MARGIN + 0.4 * scent[Signal::War] / 100.0
}

/// A nest's own pool of soldiers, as far as they `count`.
pub fn soldiers(census: &Census, world: &World, count: impl Fn(&Creep) -> bool) -> Vec<Fighter> {
    let pool = census.of(Caste::Soldier).filter(|soldier| soldier.post.is_none());
    let creeps =
        pool.filter_map(|soldier| world.creep(soldier.id)).filter(|creep| creep.body.is_armed() && count(creep));
    creeps.map(Creep::fighter).collect()
}

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let standing = STANDING_DEFENSE.iter().filter(|step| view.scent[Signal::Defense] > **step).count();
    let now = view.now();
    let present = nest.defence.incursion.as_ref();
    let present = present.filter(|_| view.room.hostiles().any(|foe| foe.dies_at > now + DYING_TICKS));
    let incursion = present.filter(|incursion| !incursion.fight.theirs.is_empty());
    let meddling = present.is_some_and(|incursion| incursion.meddling);
    if standing == 0 && incursion.is_none() && !meddling {
        return None;
    }
    let ours =
        soldiers(&nest.census, view.world, |it| it.pos.room_name() == nest.name && it.life_left(now) > LAST_TICKS);
    let (body, urgency) = match incursion {
        Some(incursion) => {
            let urgency = urgency::HOME_GUARD + if ours.len() < FRONT_RANK { UNDER_ATTACK } else { 0.0 };
            (answer(Skirmish { ours, ..incursion.fight.clone() }, incursion, nest, view, max_cost)?, urgency)
        }
        None if meddling
            && ours.is_empty()
            && let Some(body) = chaser(view, max_cost) =>
        {
            (body, urgency::HOME_GUARD)
        }
        None if nest.census.of(Caste::Soldier).count() < standing => {
            let parts = GUARD_PARTS + (view.scent[Signal::War] / WAR_PER_PART) as u32;
            (Body::largest(max_cost, parts, soldier::lancer)?, urgency::HOME_GUARD)
        }
        None => return None,
    };
    Some(Request::new(Caste::Soldier, body, urgency).funded_by(Signal::Defense))
}

/// An archer, since what has only legs can outrun a blow. Safe mode or a tower does as well.
fn chaser(view: &View, max_cost: u32) -> Option<Body> {
    let towered = view.room.ours(StructureType::Tower).any(|tower| tower.energy >= TOWER_ENERGY_COST);
    let hits = view.room.hostiles().map(|foe| foe.hits).max().filter(|_| !towered && view.peace_left() == 0)?;
    Body::largest(max_cost, hits.div_ceil(RANGED_ATTACK_POWER * MEDDLER_TICKS), soldier::archer)
}

/// Has the soldiers boosted against an enemy that would beat them as they are.
pub(super) fn prescribe(nest: &mut Nest, view: &View) {
    let outmatched = nest.defence.incursion.as_ref().is_some_and(|incursion| incursion.outmatched);
    if outmatched && view.scent[Signal::War] >= BOOSTING_WAR {
        let best = |tiers| boosts::best(tiers, screeps::MAX_CREEP_SIZE / 2, |it| nest.industry.doses(it));
        let compounds: Vec<_> = [boosts::ATTACK, boosts::RANGED].into_iter().filter_map(best).collect();
        if !compounds.is_empty() {
            nest.board.errands.prescribe(Patient::Caste(Caste::Soldier), &compounds, view.now());
        }
    }
}

/// The next soldier for a fight, unless it is won already or another would only be lost.
fn answer(mut fight: Skirmish, incursion: &Incursion, nest: &Nest, view: &View, max_cost: u32) -> Option<Body> {
    if view.peace_left() > 0 {
        // They can neither strike nor heal, so anything with a weapon will do.
        let unarmed = fight.ours.is_empty() && fight.towers == 0;
        return Body::largest(max_cost, 2 * GUARD_PARTS, soldier::lancer).filter(|_| unarmed);
    }
    let (walled, margin) = (incursion.walled, incursion.margin(view));
    let towers_suffice = Skirmish { ours: Vec::new(), ..fight.clone() }.won_in(1.0).is_some();
    if towers_suffice || fight.won_in(margin).is_some() {
        return None;
    }
    let most = (2 + (view.scent[Signal::Defense] / DEFENSE_PER_SOLDIER) as usize).checked_sub(fight.ours.len())?;
    let winning = |fight: &Skirmish| fight.reinforcement(&IN_THE_FIELD, max_cost, most, margin).map(|(body, _)| body);
    let beside = posts(nest, view, 1);
    // Archers need not come so close, but those that have can be struck like any other.
    let at_the_wall = beside > 0 || fight.theirs.iter().any(|foe| foe.might.wrecking(1) > foe.might.wrecking(2));
    if walled && at_the_wall {
        // On a rampart it cannot be hurt, so all that counts is how hard it strikes.
        let largest = Body::largest(max_cost, u32::MAX, soldier::sentry)?;
        // A small guard from before the attack gives up its place to a sentry.
        let sentries = fight.ours.iter().filter(|it| 2 * it.might.melee > largest.attack * screeps::ATTACK_POWER);
        let (sentries, marksmen) = (sentries.count(), fight.ours.iter().filter(|it| it.might.ranged > 0).count());
        // An enemy that is not yet at the wall has no post beside it.
        let front_rank = if beside > 0 { beside } else { FRONT_RANK };
        if sentries >= front_rank {
            let has_post = front_rank + marksmen < posts(nest, view, 3);
            // Shots that the enemy's healers make good are paid for in vain.
            let healing: u32 = fight.theirs.iter().map(|foe| foe.might.heal).sum();
            let marksman = Body::largest(max_cost, u32::MAX, soldier::marksman).filter(|_| most > 0)?;
            let boost = if boosts::best(boosts::RANGED, marksman.ranged, |it| nest.industry.doses(it)).is_some() {
                4
            } else {
                1
            };
            let blow = |it: &Fighter| it.might.harm(if beside > 0 { 1 } else { 3 });
            let blows: u32 = fight.ours.iter().map(blow).sum();
            let kills = |more: u32| fight.theirs.iter().any(|foe| foe.wound(fight.towers + blows + more) > healing);
            let tells = has_post && kills(boost * marksman.ranged * RANGED_ATTACK_POWER);
            // What cannot be killed from the ramparts may yet be beaten by a sortie.
            return (!kills(0)).then(|| tells.then_some(marksman).or_else(|| winning(&fight)))?;
        }
        fight.theirs.iter_mut().for_each(Fighter::disarm);
        let enough = fight
            .reinforcement(&[soldier::sentry], max_cost, 1, margin)
            .map(|(body, _)| body)
            .filter(|_| fight.ours.is_empty());
        return enough.or(Some(largest)).filter(|_| most > 0);
    }
    // One that could not outshoot their healers would only be shot.
    let healing: u32 = fight.theirs.iter().map(|foe| foe.might.heal).sum();
    let tells = |body: &Body| fight.towers + most as u32 * body.ranged * RANGED_ATTACK_POWER > healing;
    winning(&fight)
        .or_else(|| Body::largest(max_cost, u32::MAX, soldier::archer).filter(|it| walled && most > 0 && tells(it)))
}

/// The tiles within `range` of the target on which a soldier cannot be hurt.
fn posts(nest: &Nest, view: &View, range: u8) -> usize {
    let garrison = &nest.board.garrison;
    let Some((shelter, target)) = garrison.shelter.as_ref().zip(garrison.target) else { return 0 };
    within(target.xy(), range).filter(|xy| shelter.footing(*xy) > 0 && shelter.harm(view.room, *xy) == 0).count()
}
