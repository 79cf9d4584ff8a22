//! New nests. When a cluster's `expand` is high and its `defense` low, a young queen flies; pioneers and a guard raise
//! any nest that has no spawn, new or razed; a flight that fails is given up and remembered.

use screeps::{Position, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use super::choice;
use crate::ant::{claimer, pioneer, soldier};
use crate::colony::{Colony, Province, governor};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Orders, World, at, rooms_apart};

const REVIEW_TICKS: u32 = 50;
/// Nests this many rooms apart are one cluster.
const CLUSTER_ROOMS: u32 = 4;
/// Pioneers are sent no further than this.
const HELPING_ROOMS: u32 = 8;
/// A parent must be able to lay a young queen and pioneers worth the walk.
const LEAST_CAPACITY: u32 = 800;
/// Each nest, the new one included, must have this much CPU.
const LEAST_CPU: f32 = 5.0;
/// The choice waits this long for scouts to see the rest of their range.
const SCOUTING_TICKS: u32 = 600;
/// A flight fails if the room is not claimed, or has no spawn, after this long.
const CLAIMING_TICKS: u32 = 2500;
const RAISING_TICKS: u32 = 15_000;
const FAILURE_REMEMBERED_TICKS: u32 = 100_000;
/// Pioneers for a nest with no spawn, and for one that still lays only the smallest ants.
const PIONEERS: [usize; 2] = [4, 2];
const GUARD_STRENGTH: u32 = 300;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Founding {
    flight: Option<Flight>,
    /// Rooms where a flight failed, and when.
    failures: Vec<(RoomName, u32)>,
    /// Since when everything but the scouting has been ready.
    eager_since: Option<u32>,
    #[serde(skip)]
    waiting_for: &'static str,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Flight {
    parent: RoomName,
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    controller: Position,
    since: u32,
}

pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    if world.time.is_multiple_of(REVIEW_TICKS) {
        match colony.frontier.founding.flight {
            Some(flight) => follow(colony, world, flight, orders),
            None => colony.frontier.founding.waiting_for = launch(colony, world).err().unwrap_or_default(),
        }
    }
    if let Some(flight) =
        colony.frontier.founding.flight.filter(|flight| colony.province(flight.controller.room_name()).is_none())
    {
        levy(colony, world, flight.parent, flight.controller, Caste::Claimer, 1);
    }
    for index in 0..colony.provinces.len() {
        raise(colony, world, index);
    }
}

fn launch(colony: &mut Colony, world: &World) -> Result<(), &'static str> {
    let nests = colony.provinces.len();
    let eager_since = colony.frontier.founding.eager_since.take();
    colony.settings.founding.ok_or("the setting `founding`")?;
    (nests < world.gcl as usize).ok_or("a higher GCL")?;
    (governor::allowance(world.cpu, nests + 1).cpu >= LEAST_CPU).ok_or("more CPU")?;
    let able = colony
        .provinces
        .iter()
        .map(|province| province.nest.name)
        .filter(|nest| capacity(world, *nest) >= LEAST_CAPACITY);
    let parents: Vec<_> = able.filter(|nest| colony.field.should_expand(&cluster(colony, world, *nest))).collect();
    (!parents.is_empty()).ok_or("a cluster whose expand is high and whose defense is low")?;

    let since = *colony.frontier.founding.eager_since.insert(eager_since.unwrap_or(world.time));
    let mut ranges =
        parents.iter().filter_map(|parent| colony.province(*parent)).flat_map(|province| &province.nest.board.range);
    let scouted = ranges.all(|(room, _)| colony.atlas.get(*room).is_some());
    (scouted || world.time.abs_diff(since) >= SCOUTING_TICKS).ok_or("its scouts")?;

    colony.frontier.founding.failures.retain(|(_, when)| world.time.abs_diff(*when) < FAILURE_REMEMBERED_TICKS);
    let untried = |room| colony.frontier.founding.failures.iter().all(|(failed, _)| *failed != room);
    let offers = parents.iter().filter_map(|&parent| Some((parent, choice::best(colony, world, parent, untried)?)));
    let (parent, (room, score)) = offers.max_by(|a, b| a.1.1.total_cmp(&b.1.1)).ok_or("a vacant room in reach")?;
    let controller = colony.atlas.get(room).and_then(|entry| entry.controller).ok_or("a vacant room in reach")?;
    log::info!("{parent} sends a young queen to {room}, which scores {score:.0}");
    colony.frontier.founding.flight = Some(Flight { parent, controller: at(room, controller), since: world.time });
    Ok(())
}

/// The nests near `nest`. One that is still being raised has no surplus by nature, and does not count.
fn cluster(colony: &Colony, world: &World, nest: RoomName) -> Vec<RoomName> {
    let names = colony.provinces.iter().map(|province| province.nest.name);
    names
        .filter(|other| rooms_apart(nest, *other) <= CLUSTER_ROOMS && capacity(world, *other) >= LEAST_CAPACITY)
        .collect()
}

/// Extensions lay nothing without a spawn.
fn capacity(world: &World, nest: RoomName) -> u32 {
    let room = world.rooms.get(&nest).filter(|room| room.ours(StructureType::Spawn).next().is_some());
    room.map_or(0, |room| room.spawn_capacity)
}

fn follow(colony: &mut Colony, world: &World, flight: Flight, orders: &mut Orders) {
    let (room, age) = (flight.controller.room_name(), world.time.abs_diff(flight.since));
    let failure = match colony.province(room) {
        Some(_) if capacity(world, room) > 0 => None,
        Some(_) if age < RAISING_TICKS => return,
        Some(_) => {
            orders.commands.push(Command::Unclaim(room));
            Some("no spawn could be raised")
        }
        None if colony.atlas.get(room).is_some_and(|entry| !choice::is_vacant(entry, world.time)) => {
            Some("another player took it")
        }
        None if age >= CLAIMING_TICKS || colony.province(flight.parent).is_none() => Some("no young queen reached it"),
        None => return,
    };
    let founding = &mut colony.frontier.founding;
    (founding.flight, founding.eager_since) = (None, None);
    match failure {
        None => log::info!("{room} has its spawn"),
        Some(cause) => {
            log::warn!("the flight to {room} is given up: {cause}");
            founding.failures.push((room, world.time));
        }
    }
}

/// Sends help to a nest that cannot yet look after itself.
fn raise(colony: &mut Colony, world: &World, index: usize) {
    let (name, controller) = (colony.provinces[index].nest.name, colony.provinces[index].nest.board.controller);
    let Some(room) = world.rooms.get(&name).filter(|_| capacity(world, name) < LEAST_CAPACITY) else { return };
    let able = |province: &&Province| {
        capacity(world, province.nest.name) >= LEAST_CAPACITY
            && !colony.field.scent(province.nest.name).posture.is_alarmed()
    };
    let nearest = colony
        .provinces
        .iter()
        .filter(able)
        .map(|province| province.nest.name)
        .min_by_key(|parent| rooms_apart(*parent, name));
    let Some(parent) = nearest.filter(|parent| rooms_apart(*parent, name) <= HELPING_ROOMS) else { return };
    // Pioneers would only be killed while an enemy holds the room.
    if colony.field.scent(name).danger < 2 || room.is_in_our_safe_mode(world.time) {
        levy(colony, world, parent, controller, Caste::Pioneer, PIONEERS[usize::from(capacity(world, name) > 0)]);
    }
    if room.ours(StructureType::Tower).next().is_none() && !room.is_in_our_safe_mode(world.time) {
        levy(colony, world, parent, controller, Caste::Soldier, 1);
    }
}

/// Asks `parent` for one more ant of a caste, if fewer than `wanted` are bound for `post`.
fn levy(colony: &mut Colony, world: &World, parent: RoomName, post: Position, caste: Caste, wanted: usize) {
    let energy = capacity(world, parent);
    let body = match caste {
        Caste::Claimer => claimer::body(energy),
        Caste::Pioneer => pioneer::body(energy),
        _ => soldier::body(energy, GUARD_STRENGTH),
    };
    if let Some(body) = body.filter(|_| colony.count(caste, post) < wanted) {
        let urgency = if caste == Caste::Soldier { urgency::FULL_POOL } else { urgency::FOUNDING };
        colony.levy(parent, Request::new(caste, body, urgency).at(post).funded_by(Signal::Expand));
    }
}

pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    let founding = &colony.frontier.founding;
    let mut lines = Vec::new();
    match founding.flight {
        Some(Flight { parent, controller, since }) if [parent, controller.room_name()].contains(&room) => {
            let pioneers = colony.count(Caste::Pioneer, controller);
            lines.push(format!(
                "founding: {parent} has been raising {} since tick {since}, with {pioneers} pioneers",
                controller.room_name()
            ));
        }
        None if colony.province(room).is_some() && !founding.waiting_for.is_empty() => {
            lines.push(format!("founding: waiting for {}", founding.waiting_for));
        }
        _ => {}
    }
    let failures = founding.failures.iter().filter(|(failed, _)| *failed == room);
    lines.extend(failures.map(|(_, when)| format!("founding: a flight here was given up on tick {when}")));
    lines
}
