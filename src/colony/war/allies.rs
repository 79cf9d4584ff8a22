//! The simple-allies protocol: each ally publishes its requests as JSON in public segment 90. What allies write is
//! read as a stranger's text: anything may be missing or of the wrong kind, and no request can exceed the budget.

use screeps::{ResourceType, RoomName, TERMINAL_MIN_SEND};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::campaign::{Campaign, Cause};
use super::council::barracks;
use super::targets::{is_ally, protection};
use crate::ant::soldier;
use crate::colony::Colony;
use crate::geometry::SortSmall;
use crate::pheromone::{Signal, room_name};
use crate::rules::Body;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Holder, Load, Orders, World, rooms_apart};

pub const SEGMENT: u8 = 90;
const ANSWER_TICKS: u32 = 20;
/// The budget holds for any span of this length.
const BUDGET_TICKS: u32 = 10_000;
/// A request that has not been read again for this long is dropped.
const STALE_TICKS: u32 = 1000;
/// Only so many of each list are read.
const MOST_REQUESTS: usize = 20;
/// A nest gives energy only above this stock, and asks for it below a third of it.
const SPARE_ENERGY: u32 = 60_000;
/// It gives a mineral only above this stock. A unit counts as this much energy.
const SPARE_MINERAL: u32 = 5000;
const MINERAL_ENERGY: u32 = 4;
const MOST_AT_ONCE: u32 = 5000;
/// An ally sees a gift, and changes its request, within this long.
const GIFT_TICKS: u32 = 200;
const HELPING_ROOMS: u32 = 5;

#[derive(Default, Serialize, Deserialize)]
pub struct Alliance {
    /// When, to which room, and how much in energy.
    given: Vec<(u32, RoomName, u32)>,
    #[serde(skip)]
    heard: Vec<Plea>,
    /// The soldier that is being laid for an ally, and its nest.
    #[serde(skip)]
    levy: Option<(RoomName, Request)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Plea {
    ally: String,
    heard_at: u32,
    room: RoomName,
    priority: f64,
    wish: Wish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Goods(Load),
    Defence,
    Attack,
}

impl Alliance {
    /// Replaces what is known of an ally's requests.
    pub fn hear(&mut self, ally: &str, text: &str, now: u32) {
        self.heard.retain(|plea| !plea.ally.eq_ignore_ascii_case(ally) && now.abs_diff(plea.heard_at) < STALE_TICKS);
        let Ok(value) = serde_json::from_str::<Value>(text) else { return };
        for list in ["resource", "funnel", "defense", "attack"] {
            let requests = value["requests"][list].as_array().into_iter().flatten().take(MOST_REQUESTS);
            self.heard.extend(requests.filter_map(|request| {
                let amount = |key: &str| request[key].as_f64().map_or(MOST_AT_ONCE, |amount| amount as u32);
                let wish = match list {
                    "resource" if request["terminal"] == false => return None,
                    "resource" => Wish::Goods(Load {
                        resource: request["resourceType"].as_str()?.parse().ok()?,
                        amount: amount("amount"),
                    }),
                    "funnel" => Wish::Goods(Load::energy(amount("maxAmount"))),
                    "defense" => Wish::Defence,
                    _ => Wish::Attack,
                };
                let (room, priority) = (room_name(request["roomName"].as_str()?).ok()?, request["priority"].as_f64());
                Some(Plea {
                    ally: ally.into(),
                    heard_at: now,
                    room,
                    priority: priority.unwrap_or(0.0).clamp(0.0, 1.0),
                    wish,
                })
            }));
        }
        self.heard.sort_small_by(|a, b| b.priority.total_cmp(&a.priority));
    }

    pub(super) fn spent(&self) -> u32 {
        self.given.iter().fold(0, |sum, (.., energy)| sum.saturating_add(*energy))
    }

    pub(super) fn explain(&self) -> Option<String> {
        let (asked, spent) = (self.heard.len(), self.spent());
        (asked > 0 || spent > 0).then(|| {
            format!("Allies have {asked} requests, and were given {spent} energy in the last {BUDGET_TICKS} ticks.")
        })
    }
}

/// Our own requests, as the text of the segment.
pub fn publication(colony: &Colony, world: &World) -> String {
    let nests = || colony.provinces.iter().filter_map(|it| Some((&it.nest, world.rooms.get(&it.nest.name)?)));
    let share = |room, signal| (f64::from(colony.field.scent(room)[signal]) / 10.0).round() / 10.0;
    let short =
        nests().filter(|(nest, room)| room.terminal().is_some() && nest.industry.stock.energy() < SPARE_ENERGY / 3);
    let resource = short.map(|(nest, _)| {
        let (amount, priority) = (SPARE_ENERGY / 3 - nest.industry.stock.energy() / 1000 * 1000, share(nest.name, Signal::Siege).max(0.1));
        json!({ "roomName": nest.name, "resourceType": "energy", "amount": amount, "priority": priority, "terminal": true })
    });
    let losing =
        nests().filter(|(nest, _)| nest.defence.incursion.as_ref().is_some_and(|incursion| incursion.outmatched));
    let defense =
        losing.map(|(nest, _)| json!({ "roomName": nest.name, "priority": share(nest.name, Signal::Defense) }));
    // The segment is public, so a player's room is never named in it as a target.
    let strongholds =
        colony.war.campaigns.iter().filter(|it| it.fort.as_ref().is_some_and(|fort| fort.is_stronghold()));
    let attack = strongholds.map(|it| json!({ "roomName": it.target, "priority": share(it.target, Signal::War) }));
    let [resource, defense, attack]: [Vec<_>; 3] = [resource.collect(), defense.collect(), attack.collect()];
    json!({ "requests": { "resource": resource, "defense": defense, "attack": attack } }).to_string()
}

pub(super) fn answer(colony: &mut Colony, world: &World, orders: &mut Orders) {
    let now = world.time;
    if let Some((home, request)) = colony.war.alliance.levy {
        match request.post.filter(|post| colony.minds.iter().any(|mind| mind.birth.post == Some(*post))) {
            Some(post) => {
                colony.war.alliance.given.push((now, post.room_name(), request.body.cost()));
                colony.war.alliance.levy = None;
            }
            None => colony.enlist(home, request),
        }
    }
    if !now.is_multiple_of(ANSWER_TICKS) {
        return;
    }
    let alliance = &mut colony.war.alliance;
    alliance.levy = None;
    alliance.given.retain(|(at, ..)| now.abs_diff(*at) < BUDGET_TICKS);
    alliance.heard.retain(|plea| now.abs_diff(plea.heard_at) < STALE_TICKS && is_ally(&colony.settings, &plea.ally));
    let budget = colony.settings.war.ally_budget.saturating_sub(alliance.spent());
    for plea in colony.war.alliance.heard.clone() {
        let owner = colony.atlas.get(plea.room).map(|entry| &entry.owner);
        let theirs =
            owner.is_none_or(|owner| matches!(owner, Holder::Other(name) if name.eq_ignore_ascii_case(&plea.ally)));
        let pending =
            colony.war.alliance.given.iter().any(|(at, room, _)| *room == plea.room && now.abs_diff(*at) < GIFT_TICKS);
        let answered = match plea.wish {
            Wish::Goods(load) if theirs && !pending => give(colony, world, plea.room, load, budget, orders),
            Wish::Defence if theirs => defend(colony, world, plea.room, budget, orders),
            Wish::Attack => join(colony, world, plea.room),
            _ => None,
        };
        if answered.is_some() {
            return;
        }
    }
}

/// The cost of a sending is always less than what is sent, so as much again is counted against the budget.
fn give(colony: &mut Colony, world: &World, to: RoomName, load: Load, budget: u32, orders: &mut Orders) -> Option<()> {
    use ResourceType::{Catalyst, Energy, Hydrogen, Keanium, Lemergium, Oxygen, Utrium, Zynthium};
    let (kept, price) = match load.resource {
        Energy => (SPARE_ENERGY, 1),
        Hydrogen | Oxygen | Utrium | Lemergium | Keanium | Zynthium | Catalyst => (SPARE_MINERAL, MINERAL_ENERGY),
        _ => return None,
    };
    let offers = colony.provinces.iter().map(|province| &province.nest).filter_map(|nest| {
        let terminal = world.rooms.get(&nest.name)?.terminal().filter(|terminal| terminal.ready_at <= world.time)?;
        let busy = orders.commands.iter().any(|it| matches!(it, Command::Send { from, .. } if *from == nest.name));
        let stock =
            if load.resource == Energy { nest.industry.stock.energy() } else { nest.industry.stock.of(load.resource) };
        let limits = [load.amount, MOST_AT_ONCE, budget / (price + 1), stock.saturating_sub(kept)];
        let amount = limits.into_iter().chain([terminal.amount(load.resource), terminal.energy / 2]).min()?;
        (!busy && amount >= TERMINAL_MIN_SEND && !colony.field.scent(nest.name).posture.is_alarmed())
            .then_some((nest.name, amount))
    });
    let (from, amount) = offers.min_by_key(|(from, _)| rooms_apart(*from, to))?;
    orders.commands.push(Command::Send { from, to, load: Load { amount, ..load } });
    colony.war.alliance.given.push((world.time, to, amount * (price + 1)));
    Some(())
}

fn defend(colony: &mut Colony, world: &World, room: RoomName, budget: u32, orders: &mut Orders) -> Option<()> {
    let post = crate::trail::Goal::room(room).pos;
    let near = colony.provinces.iter().any(|province| rooms_apart(province.nest.name, room) <= HELPING_ROOMS);
    if !near || colony.minds.iter().any(|mind| mind.birth.post == Some(post)) {
        return None;
    }
    let (home, max_cost) =
        barracks(colony, world, room, &mut orders.charts).first().map(|nest| (nest.name, nest.max_cost))?;
    let body = Body::largest(max_cost.min(budget), u32::MAX, soldier::skirmisher)?;
    colony.war.alliance.levy = Some((home, Request::new(Caste::Soldier, body, urgency::REMOTE_GUARD).at(post)));
    Some(())
}

/// An ally's word can point the colony at a room, but only at one that the settings would let it attack anyway.
fn join(colony: &mut Colony, world: &World, room: RoomName) -> Option<()> {
    let (entry, war) = (colony.atlas.get(room)?, &colony.war);
    let cause = if entry.core.is_some() { Cause::Stronghold } else { Cause::Conquest };
    let allowed = if entry.core.is_some() {
        colony.settings.war.strongholds
    } else {
        colony.settings.war.conquer && entry.level > 0
    };
    let near = colony.provinces.iter().any(|province| rooms_apart(province.nest.name, room) <= HELPING_ROOMS);
    let idle = war.campaigns.iter().all(|it| it.cause == Cause::Order);
    (allowed && near && idle && war.is_fresh(room, world.time) && protection(colony, room, None).is_none())
        .then(|| colony.war.campaigns.push(Campaign::new(room, cause, world.time)))
}
