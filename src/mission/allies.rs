//! The simple-allies protocol: each ally publishes its requests as JSON in public segment 90. What allies write is
//! read as a stranger's text: anything may be missing or of the wrong kind, and no request can exceed the budget.

use screeps::{ResourceType, RoomName, TERMINAL_MIN_SEND};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::war::{Campaign, targets};
use super::{Books, Context, Laid, Mission, Requests, Status};
use crate::ant::soldier;
use crate::geometry::SortSmall;
use crate::pheromone::{Signal, room_name};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Caste, Member, urgency};
use crate::world::{Holder, Load, rooms_apart};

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

/// When, to which room, and how much in energy.
pub type Gift = (u32, RoomName, u32);

/// There is one, for as long as there are allies or gifts to remember.
#[derive(Serialize, Deserialize)]
pub struct Alliance {
    /// Any nest, to list it under.
    nest: RoomName,
    given: Vec<Gift>,
    #[serde(skip)]
    heard: Vec<Plea>,
    #[serde(skip)]
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Listening,
    /// A nest is laying a soldier for an ally's room.
    Defending { home: RoomName, room: RoomName, body: Body },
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

    pub(super) fn new(nest: RoomName, given: Vec<Gift>) -> Self {
        Self { nest, given, heard: Vec::new(), stage: Stage::Listening }
    }

    fn spent(&self) -> u32 {
        self.given.iter().fold(0, |sum, (.., energy)| sum.saturating_add(*energy))
    }

    /// Gives one request its due, the most pressing first.
    fn answer(&mut self, context: &Context, requests: &mut Requests) {
        let (now, budget) = (context.now(), context.settings.war.ally_budget.saturating_sub(self.spent()));
        for plea @ Plea { room, .. } in &self.heard {
            let owner = context.atlas.get(*room).map(|entry| &entry.owner);
            let theirs =
                owner.is_none_or(|it| matches!(it, Holder::Other(name) if name.eq_ignore_ascii_case(&plea.ally)));
            let pending = self.given.iter().any(|(at, to, _)| to == room && now.abs_diff(*at) < GIFT_TICKS);
            match plea.wish {
                Wish::Goods(load)
                    if theirs
                        && !pending
                        && let Some(cost) = give(*room, load, budget, context, requests) =>
                {
                    (requests.books.cost, requests.worth_saving) = (cost, true);
                    return self.given.push((now, *room, cost));
                }
                Wish::Defence if theirs && let Some(stage) = defend(*room, budget, context) => {
                    return self.stage = stage;
                }
                // An ally's word can point the colony at a room, which is attacked only if the settings allow it anyway.
                Wish::Attack
                    if context.atlas.get(*room).is_some_and(|entry| entry.hostile_towers > 0 || entry.level > 0)
                        && context.rooms_from_home(*room) <= HELPING_ROOMS
                        && context.home(*room).is_none() =>
                {
                    requests.scents.push((*room, Laid::AtLeast(Signal::War, targets::POINTED_WAR)));
                }
                _ => {}
            }
        }
    }
}

impl Mission for Alliance {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let first = context.homes.first().filter(|_| running.is_empty() && !context.settings.allies.is_empty());
        running.extend(first.map(|home| Self::new(home.name, Vec::new())));
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let now = context.now();
        self.nest = context.homes.first().map_or(self.nest, |home| home.name);
        if let Stage::Defending { home, room, body } = self.stage
            && let Some(home) = context.home(home)
            && let crew = context.crew(Caste::Soldier, Goal::room(room).pos)
            && !crew.fill(1, home, Some(body), (urgency::REMOTE_GUARD, Signal::War), requests)
        {
            self.given.push((now, room, body.cost()));
            (self.stage, requests.worth_saving) = (Stage::Listening, true);
        }
        if context.every(ANSWER_TICKS) {
            self.given.retain(|(at, ..)| now.abs_diff(*at) < BUDGET_TICKS);
            self.heard.retain(|it| now.abs_diff(it.heard_at) < STALE_TICKS && context.settings.is_ally(&it.ally));
            self.stage = Stage::Listening;
            self.answer(context, requests);
        }
        if context.settings.allies.is_empty() && self.given.is_empty() { Status::Done } else { Status::Going }
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        match self.stage {
            Stage::Listening => format!("listening to {} requests", self.heard.len()),
            Stage::Defending { home, room, .. } => format!("{home} is laying a soldier for {room}"),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        let defending = if let Stage::Defending { room, .. } = self.stage { Some(room) } else { None };
        ant.caste == Caste::Soldier
            && self.given.iter().map(|gift| gift.1).chain(defending).any(|it| ant.is_posted_in(it))
    }

    fn explain(&self, context: &Context, room: RoomName, _: Books) -> Vec<String> {
        let (asked, spent) = (self.heard.len(), self.spent());
        let line =
            format!("Allies have {asked} requests, and were given {spent} energy in the last {BUDGET_TICKS} ticks.");
        ((asked > 0 || spent > 0) && context.home(room).is_some()).then_some(line).into_iter().collect()
    }
}

/// Our own requests, as the text of the segment.
pub fn publication(campaigns: &[Campaign], context: &Context) -> String {
    let share = |room, signal| (f64::from(context.field.scent(room)[signal]) / 10.0).round() / 10.0;
    let short = context.homes.iter().filter(|it| it.view.room.terminal().is_some() && it.stock() < SPARE_ENERGY / 3);
    let resource = short.map(|home| {
        let (amount, priority) = (SPARE_ENERGY / 3 - home.stock() / 1000 * 1000, share(home.name, Signal::Siege).max(0.1));
        json!({ "roomName": home.name, "resourceType": "energy", "amount": amount, "priority": priority, "terminal": true })
    });
    let losing = context.homes.iter().filter(|it| it.nest.defence.incursion.as_ref().is_some_and(|it| it.outmatched));
    let defense = losing.map(|home| json!({ "roomName": home.name, "priority": share(home.name, Signal::Defense) }));
    // The segment is public, so a player's room is never named in it as a target.
    let strongholds = campaigns.iter().filter(|it| it.is_against_stronghold());
    let attack = strongholds.map(|it| json!({ "roomName": it.target, "priority": share(it.target, Signal::War) }));
    let [resource, defense, attack]: [Vec<_>; 3] = [resource.collect(), defense.collect(), attack.collect()];
    json!({ "requests": { "resource": resource, "defense": defense, "attack": attack } }).to_string()
}

/// The cost of a sending is always less than what is sent, so as much again is counted. Returns that count.
fn give(to: RoomName, load: Load, budget: u32, context: &Context, requests: &mut Requests) -> Option<u32> {
    let (kept, price) = match load.resource {
        ResourceType::Energy => (SPARE_ENERGY, 1),
        mineral if crate::nest::industry::BASE_MINERALS.contains(&mineral) => (SPARE_MINERAL, MINERAL_ENERGY),
        _ => return None,
    };
    let offers = context.homes.iter().filter(|home| !home.view.scent.posture.is_alarmed()).filter_map(|home| {
        let (terminal, spare) =
            (home.view.room.terminal()?, home.nest.industry.stock.of(load.resource).saturating_sub(kept));
        let limits = [
            load.amount,
            MOST_AT_ONCE,
            budget / (price + 1),
            spare,
            context.atlas.rulings().spare(context.world, load.resource),
            context.kept.map_or(u32::MAX, |kept| kept.spare(context.world, load.resource)),
            terminal.amount(load.resource),
            terminal.energy / 2,
        ];
        Some((home.name, limits.into_iter().min().filter(|amount| *amount >= TERMINAL_MIN_SEND)?))
    });
    let mut offers: Vec<_> = offers.collect();
    offers.sort_small_by_key(|(from, _)| rooms_apart(*from, to));
    let sent =
        offers.into_iter().find(|&(from, amount)| requests.send(context.world, from, to, Load { amount, ..load }));
    sent.map(|(_, amount)| amount * (price + 1))
}

fn defend(room: RoomName, budget: u32, context: &Context) -> Option<Stage> {
    let (home, _) = *context.helpers(room, HELPING_ROOMS).first()?;
    let body = Body::largest(home.capacity().min(budget), u32::MAX, soldier::skirmisher)?;
    context.crew(Caste::Soldier, Goal::room(room).pos).ants.is_empty().then_some(Stage::Defending {
        home: home.name,
        room,
        body,
    })
}
