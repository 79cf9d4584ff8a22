//! Power banks and deposits: observers find them, and a rich nest whose `expand` is high sends for them.

use screeps::{ATTACK_POWER, CREEP_LIFE_TIME, Position, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use crate::ant::{collector, medic, slayer};
use crate::colony::{Colony, governor};
use crate::geometry::around;
use crate::nest::economy::reserve;
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Orders, Room, World, at, rooms_apart};

/// How many rooms away a nest looks.
const REACH: i32 = 5;
/// An observer looks at one room this often. A bank lasts 5,000 ticks, so none is missed.
const OBSERVING_TICKS: u32 = 10;
/// The `expand` scent, and the share of the CPU, that a nest needs to start on a find.
const LEAST_EXPAND: f32 = 30.0;
const LEAST_CPU: f32 = 12.0;
/// The slayers and medics for one bank cost about 30,000 energy.
const LEAST_POWER: u32 = 1500;
/// A deposit that rests longer than this between harvests does not fill a collector.
const LONGEST_COOLDOWN: u32 = 40;
const MOST_PAIRS: u32 = 3;
const MOST_COLLECTORS: u32 = 2;
/// Ticks for the queen to lay a crew, busy as she is.
const MUSTER_TICKS: u32 = 400;
const BLOW: u32 = slayer::BANK_BODY.attack * ATTACK_POWER;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Highways {
    finds: Vec<Find>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Find {
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    pos: Position,
    prize: Prize,
    /// How many tiles touch it.
    spots: u32,
    decays_at: u32,
    /// The nest that has taken it on.
    nest: Option<RoomName>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Prize {
    Bank { power: u32, hits: u32 },
    Deposit { cooldown: u32 },
}

fn is_highway(room: RoomName) -> bool {
    [room.x_coord(), room.y_coord()]
        .into_iter()
        .any(|coordinate| (if coordinate < 0 { -coordinate - 1 } else { coordinate }) % 10 == 0)
}

pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    // What an observer asked for on one tick is in sight on the next.
    match world.time % OBSERVING_TICKS {
        0 => observe(colony, world, orders),
        1 => {
            world
                .rooms
                .values()
                .filter(|room| is_highway(room.name))
                .for_each(|room| colony.frontier.highways.note(world, room));
            colony.frontier.highways.finds.retain(|find| find.decays_at > world.time);
            assign(colony, world);
        }
        _ => {}
    }
    for index in 0..colony.frontier.highways.finds.len() {
        crew(colony, world, colony.frontier.highways.finds[index]);
    }
}

fn observe(colony: &Colony, world: &World, orders: &mut Orders) {
    for room in colony.provinces.iter().filter_map(|province| world.rooms.get(&province.nest.name)) {
        let Some(observer) = room.ours(StructureType::Observer).next().map(|observer| at(room.name, observer.xy))
        else {
            continue;
        };
        let taken = orders
            .commands
            .iter()
            .any(|command| matches!(command, Command::Observe { observer: busy, .. } if *busy == observer));
        let offsets = (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dy| (dx, dy)));
        let highways = offsets.filter_map(|offset| room.name.checked_add(offset)).filter(|room| is_highway(*room));
        let (charted, uncharted): (Vec<_>, Vec<_>) = highways.partition(|room| world.charts.contains_key(room));
        orders.charts.extend(uncharted.first());
        let open: Vec<_> = charted.into_iter().filter(|room| world.chart(*room).is_some()).collect();
        if !taken && !open.is_empty() && can_afford(colony, world, room.name) {
            let room = open[(world.time / OBSERVING_TICKS) as usize % open.len()];
            orders.commands.push(Command::Observe { observer, room });
        }
    }
}

impl Highways {
    fn note(&mut self, world: &World, room: &Room) {
        let banks = room.all(StructureType::PowerBank).iter();
        let banks =
            banks.map(|bank| (bank.xy, Prize::Bank { power: bank.goods.total(), hits: bank.hits }, bank.decays_at));
        let deposits = room
            .deposits
            .iter()
            .map(|deposit| (deposit.xy, Prize::Deposit { cooldown: deposit.last_cooldown }, deposit.decays_at));
        let known: Vec<_> = self.finds.extract_if(.., |find| find.pos.room_name() == room.name).collect();
        let Some(chart) = world.chart(room.name) else { return };
        for (xy, prize, decays_at) in banks.chain(deposits) {
            let pos = at(room.name, xy);
            // One that another player is working is theirs.
            let contested = room.strangers.iter().any(|stranger| stranger.pos.xy().in_range_to(xy, 3));
            let nest = known.iter().find(|find| find.pos == pos).and_then(|find| find.nest);
            let spots = around(xy).filter(|spot| !chart.ground.is_wall(*spot) && !spot.is_room_edge()).count() as u32;
            self.finds.extend((nest.is_some() || !contested).then_some(Find { pos, prize, spots, decays_at, nest }));
        }
    }
}

fn can_afford(colony: &Colony, world: &World, nest: RoomName) -> bool {
    let (scent, room) = (colony.field.scent(nest), world.rooms.get(&nest));
    let rich = room.and_then(|room| Some(room.storage()?.energy > reserve(room.our_controller()?.level))) == Some(true);
    rich && scent[Signal::Expand] >= LEAST_EXPAND
        && !scent.posture.is_alarmed()
        && governor::allowance(world.cpu, colony.provinces.len()).cpu >= LEAST_CPU
}

/// Gives each find that is worth it to the nearest nest that is free. A nest takes on one bank and one deposit.
fn assign(colony: &mut Colony, world: &World) {
    for index in 0..colony.frontier.highways.finds.len() {
        let finds = &colony.frontier.highways.finds;
        let find = finds[index];
        if find.nest.is_some_and(|nest| colony.province(nest).is_some())
            && !matches!(find.prize, Prize::Deposit { cooldown } if cooldown > LONGEST_COOLDOWN)
        {
            continue;
        }
        let is_free = |nest| {
            finds.iter().all(|other| {
                other.nest != Some(nest) || std::mem::discriminant(&other.prize) != std::mem::discriminant(&find.prize)
            })
        };
        let able = colony.provinces.iter().map(|province| &province.nest).filter(|nest| {
            rooms_apart(nest.name, find.pos.room_name()) <= REACH as u32
                && is_free(nest.name)
                && can_afford(colony, world, nest.name)
                && is_worth_it(find, world, nest.board.drop_off)
        });
        let nest = able.min_by_key(|nest| collector::trip(nest.board.drop_off, find.pos)).map(|nest| nest.name);
        colony.frontier.highways.finds[index].nest = nest;
    }
}

fn is_worth_it(find: Find, world: &World, drop_off: Position) -> bool {
    let capacity = world.rooms.get(&drop_off.room_name()).map_or(0, |room| room.spawn_capacity);
    let (walk, left) = (collector::trip(drop_off, find.pos), find.decays_at.saturating_sub(world.time));
    match find.prize {
        Prize::Bank { power, hits } => {
            let cracking = hits / (BLOW * find.spots.clamp(1, MOST_PAIRS));
            power >= LEAST_POWER
                && medic::BODY.fits(capacity)
                && find.spots > 0
                && MUSTER_TICKS + walk + cracking * 5 / 4 < left
        }
        Prize::Deposit { cooldown } => {
            cooldown <= LONGEST_COOLDOWN && 3 * walk < CREEP_LIFE_TIME && 2 * walk < left && capacity >= 2000
        }
    }
}

fn crew(colony: &mut Colony, world: &World, find: Find) {
    let Some((province, room)) = find.nest.and_then(|nest| Some((colony.province(nest)?, world.rooms.get(&nest)?)))
    else {
        return;
    };
    if colony.atlas.get(find.pos.room_name()).is_some_and(|entry| entry.menace_at(world.time).is_some()) {
        return;
    }
    let (census, walk) = (&province.nest.census, collector::trip(province.nest.board.drop_off, find.pos));
    let lasting =
        |caste| census.at(caste, find.pos).filter(|ant| ant.life > walk + medic::BODY.spawn_ticks()).count() as u32;
    let wanted = match find.prize {
        Prize::Deposit { .. } => collector::digging_body(room.spawn_capacity)
            .filter(|_| lasting(Caste::Collector) < find.spots.min(MOST_COLLECTORS))
            .map(|body| (Caste::Collector, body)),
        Prize::Bank { power, hits } => {
            let slayers = census.at(Caste::Slayer, find.pos);
            let working_life =
                |ant: &crate::work::Member| ant.life.saturating_sub(ant.pos.get_range_to(find.pos) * 5 / 4 + 100);
            let covered = slayers.clone().map(working_life).sum::<u32>() * BLOW >= hits;
            let bearing: u32 = census.at(Caste::Collector, find.pos).map(|ant| ant.body.capacity()).sum();
            let cracking = hits / (BLOW * (slayers.count() as u32).clamp(1, find.spots.max(1)));
            if lasting(Caste::Medic) < lasting(Caste::Slayer) {
                Some((Caste::Medic, medic::BODY))
            } else if !covered && lasting(Caste::Slayer) < find.spots.min(MOST_PAIRS) {
                Some((Caste::Slayer, slayer::BANK_BODY))
            } else if covered && bearing < power && cracking < walk + MUSTER_TICKS {
                collector::bearing_body(room.spawn_capacity, power - bearing).map(|body| (Caste::Collector, body))
            } else {
                None
            }
        }
    };
    if let Some((caste, body)) = wanted {
        let urgency = if matches!(find.prize, Prize::Bank { .. }) { urgency::FOUNDING } else { urgency::FULL_POOL };
        colony.levy(room.name, Request::new(caste, body, urgency).at(find.pos).funded_by(Signal::Expand));
    }
}

pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    let finds =
        colony.frontier.highways.finds.iter().filter(|find| find.nest == Some(room) || find.pos.room_name() == room);
    let describe = |find: &Find| {
        let prize = match find.prize {
            Prize::Bank { power, hits } => format!("a bank of {power} power with {hits} hits"),
            Prize::Deposit { cooldown } => format!("a deposit that rests {cooldown} ticks"),
        };
        let taker = find.nest.map_or("no nest finds it worth the trip".into(), |nest| format!("{nest} is working it"));
        format!("highways: {prize} in {}; {taker}", find.pos.room_name())
    };
    finds.map(describe).collect()
}
