//! Clears a nest's remotes of invaders, raiders and invader cores, where the energy saved repays the soldiers.

use screeps::{ATTACK_POWER, INVADER_CORE_HITS, INVADER_USERNAME, RANGED_ATTACK_POWER, RoomName, StructureType};

use crate::ant::soldier::{self, IN_THE_FIELD};
use crate::atlas::{Atlas, Entry};
use crate::nest::{Nest, View, defence};
use crate::pheromone::{Scent, Signal};
use crate::rules::{Body, Fighter, Skirmish};
use crate::trail::Goal;
use crate::work::garrison::Call;
use crate::work::{Caste, Request, urgency};
use crate::world::{Holder, World, at};

const MOST_SOLDIERS: usize = 3;
/// A core is to fall within this long.
const CORE_TICKS: u32 = 400;
/// What a room that our trails only cross is taken to be worth each tick.
const CROSSING_RATE: f32 = 10.0;
/// From the egg to the first blow.
const MUSTER_TICKS: u32 = 150;

/// Chooses the remote that the nest's soldiers should go to, and whether they are enough.
pub fn review(nest: &mut Nest, world: &World, atlas: &Atlas, scent: Scent) {
    let now = world.time;
    let troubled = nest.territory().iter().filter(|room| **room != nest.name).filter_map(|&room| {
        let entry = atlas.get(room).filter(|entry| is_ours_to_clear(nest, room, entry, now))?;
        (entry.menace_at(now).is_some() || lesser_core(entry).is_some()).then_some((room, entry))
    });
    let calls = troubled.map(|(room, entry)| call(nest, world, room, entry, scent));
    let current = nest.board.garrison.call.as_ref().map(|call| call.post.room_name());
    let rank = |call: &Call| {
        let room = call.post.room_name();
        (
            call.declined.is_some(),
            call.foes.is_empty(),
            Some(room) != current,
            call.post.get_range_to(nest.board.first_spawn),
        )
    };
    nest.board.garrison.call = calls.min_by_key(rank);
}

/// Another player's soldiers have a right to be in its own remotes, and in highways and keeper rooms that we only cross.
fn is_ours_to_clear(nest: &Nest, room: RoomName, entry: &Entry, now: u32) -> bool {
    let unheld = entry.owner == Holder::Nobody && entry.rival_reserver(now).is_none_or(|name| name == INVADER_USERNAME);
    let mined = nest.board.mines.iter().any(|mine| mine.source.room_name() == room);
    unheld && entry.hostile_towers == 0 && (mined || entry.controller.is_some())
}

/// A core in a room with no controller is a stronghold, even before its towers have risen.
fn lesser_core(entry: &Entry) -> Option<screeps::RoomXY> {
    entry.core.filter(|_| entry.controller.is_some())
}

fn call(nest: &Nest, world: &World, name: RoomName, entry: &Entry, scent: Scent) -> Call {
    let now = world.time;
    let known = nest.board.garrison.call.as_ref().filter(|call| call.post.room_name() == name);
    let menace = entry.menace_at(now);
    let (mut post, mut core_hits) = match lesser_core(entry) {
        Some(xy) => {
            (at(name, xy), known.map(|call| call.core_hits).filter(|hits| *hits > 0).unwrap_or(INVADER_CORE_HITS))
        }
        None => (known.map_or(Goal::room(name).pos, |call| call.post), 0),
    };
    let foes = match (world.rooms.get(&name), menace) {
        (Some(room), _) => {
            let foes = room.hostiles().filter(|foe| menace.is_some() && !foe.is_keeper() && foe.might.strength() > 0);
            post = foes.clone().next().filter(|_| entry.core.is_none()).map_or(post, |foe| foe.pos);
            core_hits =
                room.all(StructureType::InvaderCore).first().filter(|_| core_hits > 0).map_or(0, |core| core.hits);
            foes.map(|foe| Fighter::new(&foe.limbs, foe.hits, foe.hits_max)).collect()
        }
        (None, None) => Vec::new(),
        // A reset has left only their strength, so they are taken for archers, which have most hits for it.
        (None, Some(menace)) => {
            known.map(|call| call.foes.clone()).filter(|foes| !foes.is_empty()).unwrap_or_else(|| {
                vec![Fighter::hatched(soldier::archer(menace.strength.div_ceil(RANGED_ATTACK_POWER).min(100)), &[])]
            })
        }
    };
    let mut call = Call { post, foes, core_hits, ready: false, declined: None };
    let fight = skirmish(nest, world, &call, |creep| !creep.spawning);
    // Soldiers that have set out do not turn back while they can still win at all.
    let margin = if known.is_some_and(|call| call.ready) { 1.0 } else { defence::margin(scent) };
    call.ready = !fight.ours.is_empty() && fight.won_in(margin).is_some();
    if let Some(menace) = menace.filter(|_| !call.ready) {
        let capacity = world.rooms.get(&nest.name).map_or(0, |home| home.spawn_capacity);
        let force = force(nest, world, &call, capacity, scent);
        let rates = nest.board.mines.iter().filter(|mine| mine.source.room_name() == name).map(|mine| mine.rate);
        let saved = rates.sum::<f32>().max(CROSSING_RATE) * menace.until.saturating_sub(now + MUSTER_TICKS) as f32;
        call.declined = match force {
            Ok(None) => None,
            Ok(Some((body, count))) if (body.cost() as usize * count) as f32 <= saved => None,
            Ok(Some(_)) => Some("soldiers would cost more than the room yields before the enemy dies of age"),
            Err(()) => Some("the nest cannot lay a force that would win"),
        };
    }
    call
}

fn skirmish(nest: &Nest, world: &World, call: &Call, count: impl Fn(&crate::world::Creep) -> bool) -> Skirmish {
    let lasts = |creep: &crate::world::Creep| creep.life_left(world.time) > creep.pos.get_range_to(call.post);
    let ours = defence::soldiers(&nest.census, world, |creep| lasts(creep) && count(creep));
    Skirmish { ours, theirs: call.foes.clone(), towers: 0 }
}

/// The soldiers still to be laid against the enemy's creeps: none if there are enough, an error if none would do.
fn force(nest: &Nest, world: &World, call: &Call, max_cost: u32, scent: Scent) -> Result<Option<(Body, usize)>, ()> {
    let (fight, margin) = (skirmish(nest, world, call, |_| true), defence::margin(scent));
    if fight.won_in(margin).is_some() {
        return Ok(None);
    }
    fight
        .reinforcement(&IN_THE_FIELD, max_cost, MOST_SOLDIERS.saturating_sub(fight.ours.len()), margin)
        .map(Some)
        .ok_or(())
}

pub fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    let Some(call) = nest.board.garrison.call.as_ref().filter(|call| call.declined.is_none()) else { return };
    let against_core = || {
        let ours = skirmish(nest, view.world, call, |_| true).ours;
        let damage: u32 = ours.iter().map(|soldier| soldier.might.harm(1)).sum();
        // Those already at work are let finish, unless they would take twice as long.
        let lack = (call.core_hits / CORE_TICKS / if ours.is_empty() { 1 } else { 2 }).saturating_sub(damage);
        let parts = lack.div_ceil(ATTACK_POWER).max(u32::from(ours.is_empty() && call.core_hits > 0));
        Body::largest(max_cost, parts, soldier::lancer).filter(|_| ours.len() < MOST_SOLDIERS)
    };
    let body = match force(nest, view.world, call, max_cost, view.scent) {
        _ if call.ready => against_core(),
        Ok(Some((body, _))) => Some(body),
        Ok(None) => against_core(),
        Err(()) => None,
    };
    requests
        .extend(body.map(|body| Request::new(Caste::Soldier, body, urgency::REMOTE_GUARD).funded_by(Signal::Defense)));
}

/// What is being done about the trouble in `room`, if it is the nest or the remote that calls.
pub fn explain(nest: &Nest, room: RoomName) -> Option<String> {
    let call = nest.board.garrison.call.as_ref().filter(|call| [nest.name, call.post.room_name()].contains(&room))?;
    let trouble = if call.foes.is_empty() { "an invader core".into() } else { format!("{} enemies", call.foes.len()) };
    let answer = match call.declined {
        _ if call.ready => "soldiers are clearing it",
        Some(reason) => reason,
        None => "soldiers are being laid",
    };
    Some(format!("{} has {trouble}: {answer}.", call.post.room_name()))
}
