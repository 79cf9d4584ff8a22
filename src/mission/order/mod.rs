//! The player's orders. Each is kept until it is done or withdrawn, and says what blocks it.

mod clearing;
mod goods;
mod rooms;
mod wish;

use screeps::{CREEP_LIFE_TIME, Position, RoomName, RoomXY};
use serde::{Deserialize, Serialize};

pub use self::rooms::check;
pub use self::wish::{Commission, Wish};
use super::{Books, Context, Mission, Requests, Status};
use crate::ant::scout;
use crate::atlas::Rulings;
use crate::pheromone::Signal;
use crate::work::{Caste, Member, urgency};
use crate::world::at;

pub const MOST_ORDERS: usize = 200;
const REVIEW_TICKS: u32 = 10;
/// Ants are sent no further. A young queen would die of age.
const MOST_ROOMS: u32 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub id: u32,
    pub room: RoomName,
    pub wish: Wish,
    /// The name and tile of the flag that gave it.
    pub flag: Option<(String, RoomName, RoomXY)>,
    pub stage: Stage,
    /// The units sent or traded, or 1 once an abandoned room is gone.
    done: u32,
    /// The hits to dismantle and the units to loot, as last seen.
    left: Option<(u32, u32)>,
    /// The first tick whose receipts have not been counted. For a sending, 0 while no part is on its way.
    uncounted: u32,
    /// What the market last made of it.
    #[serde(skip)]
    pub news: Option<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Working(String),
    Blocked(String),
    /// On this tick.
    Done(u32),
    Withdrawn(u32),
}

/// What it is doing, or `None` once it is done; or else what blocks it.
type Outcome = Result<Option<String>, String>;

impl Mission for Order {
    fn start(_: &mut Vec<Self>, _: &Context, _: &mut Requests) {}

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let now = context.now();
        // It stays listed for as long as its ants live, since a reset gives them their posts back.
        if let Stage::Done(then) | Stage::Withdrawn(then) = self.stage {
            let crew = context.ants().filter(|ant| context.every(REVIEW_TICKS) && self.employs(ant));
            requests.released.extend(crew.map(|ant| ant.id));
            return if now.abs_diff(then) < CREEP_LIFE_TIME || self.flag.is_some() {
                Status::Going
            } else {
                Status::Done
            };
        }
        let is_standing = matches!(self.wish, Wish::Avoid | Wish::Mine(false) | Wish::Walls(_) | Wish::Keep(..));
        if !is_standing || context.every(REVIEW_TICKS) {
            self.stage = self.work(context, requests);
        }
        if !self.is_open() {
            log::info!("Order {} is done: {}", self.id, self.wish.in_words(self.room));
            requests.worth_saving = true;
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.room
    }

    fn stage(&self) -> String {
        format!("order {}, {}: {}", self.id, self.wish.in_words(self.room), self.progress_in_words())
    }

    fn employs(&self, ant: &Member) -> bool {
        let Some(post) = ant.post.filter(|post| post.room_name() == self.room) else { return false };
        match (self.wish, ant.caste) {
            (_, Caste::Scout | Caste::Raider) => (0..3).any(|part| post == self.post(part)),
            (Wish::Guard(_), Caste::Soldier) => post != crate::trail::Goal::room(self.room).pos,
            (wish, caste) => (wish, caste) == (Wish::Claim, Caste::Claimer),
        }
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        (room == self.room && self.is_open()).then(|| format!("Your {}.", self.stage())).into_iter().collect()
    }
}

impl Order {
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Working(_) | Stage::Blocked(_))
    }

    pub fn progress_in_words(&self) -> String {
        match &self.stage {
            Stage::Working(words) => words.clone(),
            Stage::Blocked(cause) => format!("blocked, since {cause}"),
            Stage::Done(tick) => format!("done on tick {tick}"),
            Stage::Withdrawn(tick) => format!("withdrawn on tick {tick}"),
        }
    }

    /// What is still to be bought or sold.
    pub fn commission(&self) -> Option<Commission> {
        let Wish::Trade(commission) = self.wish else { return None };
        self.is_open().then(|| Commission { amount: commission.amount.saturating_sub(self.done), ..commission })
    }

    fn work(&mut self, context: &Context, requests: &mut Requests) -> Stage {
        let outcome = match self.wish {
            Wish::Claim => self.claim(context, requests),
            Wish::Abandon => self.abandon(context, requests),
            Wish::Mine(true) => self.mine(context, requests),
            Wish::Mine(false) | Wish::Avoid => self.keep_out(context, requests),
            Wish::Guard(soldiers) => self.guard(soldiers, context, requests),
            Wish::Walls(hits) => self.walls(hits, context, requests),
            Wish::Dismantle(_) | Wish::Loot => self.clear(context, requests),
            Wish::Send(resource, amount) => self.send(resource, amount, context, requests),
            Wish::Trade(commission) => self.trade(commission, context, requests),
            Wish::Keep(resource, _) => Ok(Some(format!("the colony holds {}", context.world.stock(resource)))),
        };
        outcome.map_or_else(Stage::Blocked, |words| words.map_or(Stage::Done(context.now()), Stage::Working))
    }

    /// A post for one part of its crew, which no other mission or order near it in number uses.
    fn post(&self, part: u8) -> Position {
        let tile = RoomXY::checked_new(20 + part + 3 * (self.id / 11 % 3) as u8, 14 + (self.id % 11) as u8);
        at(self.room, tile.unwrap_or_default())
    }

    /// Has an observer or a scout look at the room, unless it `is_known`. Gives what the order is then doing.
    fn look(&self, is_known: bool, context: &Context, requests: &mut Requests) -> Outcome {
        let crew = context.crew(Caste::Scout, self.post(0));
        if is_known {
            crew.release(requests);
            return Ok(None);
        }
        requests.chart(context.world, [self.room]);
        requests.looks.extend(context.every(REVIEW_TICKS).then_some(self.room));
        let (home, _) = self.home(scout::BODY.cost(), context)?;
        crew.fill(1, &home, Some(scout::BODY), (urgency::FIRST_SCOUTS, Signal::Expand), requests);
        Ok(Some(format!("{} sends a scout to look", home.name)))
    }

    /// The nest that lays its ants, and how long they walk.
    fn home<'a>(&self, cost: u32, context: &Context<'a>) -> Result<(super::Home<'a>, u32), String> {
        let is_closed = matches!(context.world.charts.get(&self.room), Some(None));
        (!is_closed).ok_or("the room is closed, or behind the wall of a novice or respawn area")?;
        let none = || format!("no nest at peace that can lay an ant of {cost} energy has a way there");
        context.nearest(self.room, MOST_ROOMS, cost).ok_or_else(none)
    }
}

pub fn rulings(orders: &[Order]) -> Rulings {
    let mut rulings = Rulings::default();
    orders.iter().filter(|it| it.is_open()).for_each(|it| it.wish.rule(it.room, it.done > 0, &mut rulings));
    rulings
}

/// Adds an order, unless it can never be carried out. Gives it, and the numbers of those that it has replaced.
pub fn give<'a>(
    orders: &'a mut Vec<Order>,
    (room, wish): (RoomName, Wish),
    context: &Context,
) -> Result<(&'a mut Order, Vec<u32>), String> {
    let now = context.now();
    let is_beside = |it: &Order| it.is_open() && (it.room == room || !wish.is_local());
    if let Some(same) = orders.iter().find(|it| is_beside(it) && it.wish == wish) {
        return Err(format!("that is order {} already: {}", same.id, same.progress_in_words()));
    }
    let is_replaced = |it: &Order| is_beside(it) && it.wish.excludes(wish);
    let standing = orders.iter().filter(|it| it.is_open() && !is_replaced(it)).count();
    (standing < MOST_ORDERS).ok_or_else(|| format!("{MOST_ORDERS} orders stand already: cancel one first"))?;
    check(room, wish, context)?;
    let id = orders.iter().map(|it| it.id).max().unwrap_or(0).saturating_add(1);
    let uncounted = if matches!(wish, Wish::Trade(_)) { now + 1 } else { 0 };
    let mut order =
        Order { id, room, wish, flag: None, stage: Stage::Done(now), done: 0, left: None, uncounted, news: None };
    order.stage = order.clone().work(context, &mut Requests::default());
    order.is_open().ok_or_else(|| format!("there is nothing to do for `{}`", wish.in_words(room)))?;
    let replaced = orders.iter_mut().filter(|it| is_replaced(it)).map(|it| {
        it.stage = Stage::Withdrawn(now);
        it.id
    });
    let replaced = replaced.collect();
    // A script may replace an order on every tick.
    let ended = orders.iter().position(|it| !it.is_open() && it.flag.is_none());
    ended.filter(|_| orders.len() >= 2 * MOST_ORDERS).map(|oldest| orders.remove(oldest));
    Ok((orders.push_mut(order), replaced))
}
