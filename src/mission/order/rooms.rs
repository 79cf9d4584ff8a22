//! Orders about a room: to claim, abandon, mine, avoid or guard it, and the height of its walls.

use screeps::{RoomName, StructureType, rampart_hits_max};

use super::{MOST_ROOMS, Order, Outcome, REVIEW_TICKS, Wish};
use crate::ant::{claimer, soldier};
use crate::atlas::rooms_within;
use crate::mission::remote::MOST_HOPS;
use crate::mission::{Context, Laid, Requests};
use crate::nest::defence::{self, LEFT_ENERGY};
use crate::pheromone::Signal;
use crate::rules::{Body, Skirmish};
use crate::work::{Caste, Habit, urgency};
use crate::world::{Command, Holder, at};

const CLAIMER_COST: u32 = 650;
/// A guard that meets nobody has this many steps of size.
const GUARD_SIZE: u32 = 3;
const MOST_GUARDS: usize = 4;
/// What an order lays on the nest that serves it, for as long as it waits for ants.
const ORDERED_EXPAND: f32 = 50.0;
const ORDERED_HARVEST: f32 = 15.0;
const ORDERED_BUILD: f32 = 45.0;

/// Refuses what no waiting would make possible.
pub fn check(room: RoomName, wish: Wish, context: &Context) -> Result<(), String> {
    let (entry, is_nest, away) = (context.atlas.get(room), context.home(room).is_some(), context.rooms_from_home(room));
    let holders = entry.into_iter().flat_map(|it| [&it.owner, &it.reserver]);
    let is_allied = holders.into_iter().any(|it| matches!(it, Holder::Other(name) if context.settings.is_ally(name)));
    let fault = match wish {
        Wish::Send(..) | Wish::Trade(_) | Wish::Keep(..) => return Ok(()),
        Wish::Abandon | Wish::Walls(_) if !is_nest => "is not one of our nests".into(),
        Wish::Abandon if context.homes.len() == 1 => "is our last nest".into(),
        Wish::Claim | Wish::Mine(_) | Wish::Avoid | Wish::Dismantle(None) if is_nest => "is one of our nests".into(),
        Wish::Avoid | Wish::Mine(false) => return Ok(()),
        Wish::Mine(_) if away > MOST_HOPS => format!("is more than {MOST_HOPS} rooms from every nest"),
        _ if away > MOST_ROOMS => format!("is more than {MOST_ROOMS} rooms from every nest"),
        Wish::Claim if entry.is_some_and(|it| it.controller.is_none()) => "has no controller".into(),
        Wish::Mine(_) if entry.is_some_and(|it| it.sources.is_empty()) => "has no source".into(),
        Wish::Dismantle(_) | Wish::Loot if is_allied => "belongs to an ally".into(),
        _ => return Ok(()),
    };
    Err(format!("{room} {fault}"))
}

impl Order {
    pub(super) fn claim(&mut self, context: &Context, requests: &mut Requests) -> Outcome {
        let (room, now, entry) = (self.room, context.now(), context.atlas.get(self.room));
        if context.home(room).is_some() {
            return Ok(None);
        }
        context.world.bar_to_claiming().map_or(Ok(()), |wanted| Err(format!("it needs {wanted}")))?;
        let first = context.atlas.rulings().claims.first().filter(|first| **first != room);
        first.map_or(Ok(()), |first| Err(format!("{first} is to be claimed first")))?;
        // A room that another player holds is watched, so that its freedom is seen.
        let is_vacant = entry.is_some_and(|it| it.is_vacant(now));
        let is_known = is_vacant || entry.is_some_and(|it| now.abs_diff(it.seen_at) < screeps::CREEP_LIFE_TIME);
        let looking = self.look(is_known, context, requests)?;
        let Some(entry) = entry else { return Ok(looking) };
        let controller = entry.controller.ok_or("the room has no controller")?;
        is_vacant.ok_or("another player owns or reserves it")?;
        let (home, _) = self.home(CLAIMER_COST, context)?;
        let crew = context.crew(Caste::Claimer, at(room, controller));
        crew.fill(1, &home, claimer::body(home.capacity()), (urgency::RELIEF, Signal::Expand), requests);
        self.lay(home.name, Signal::Expand, ORDERED_EXPAND, context, requests);
        Ok(Some(match crew.ants.first() {
            Some(ant) => format!("a young queen is in {}", ant.pos.room_name()),
            None => format!("{} is laying a young queen", home.name),
        }))
    }

    pub(super) fn abandon(&mut self, context: &Context, requests: &mut Requests) -> Outcome {
        let Some(home) = context.home(self.room) else {
            requests.worth_saving |= std::mem::replace(&mut self.done, 1) == 0;
            return Ok(Some("it is given up, and is not claimed again while this order stands".into()));
        };
        // The player has claimed it again.
        if self.done > 0 {
            return Ok(None);
        }
        let (room, garrison) = (home.view.room, &home.nest.board.garrison);
        let stores = room.stores_to_empty(false);
        let (energy, goods) = stores.fold((0, 0), |sum, it| (sum.0 + it.energy, sum.1 + it.goods.total()));
        let mut carriers = home.nest.census.members.iter().filter(|ant| ant.pos.room_name() == self.room);
        let is_laden = carriers.any(|ant| context.world.creep(ant.id).is_some_and(|it| !it.goods.is_empty()));
        (context.homes.len() > 1).ok_or("it is now our last nest")?;
        if goods == 0 && energy <= LEFT_ENERGY && !is_laden {
            requests.orders.commands.push(Command::Unclaim(self.room));
            return Ok(Some("it is empty, and is being given up".into()));
        }
        let near = context.helpers(self.room, crate::mission::haven::MOST_ROOMS);
        let mut terminals = context.homes.iter().filter(|it| it.view.room.terminal().is_some());
        let has_heir = near.iter().any(|it| it.0.nest.board.larder.is_some() || goods == 0)
            || (room.terminal().is_some() && terminals.nth(1).is_some());
        has_heir.ok_or("no other nest in reach has a storage or a terminal for its goods")?;
        garrison.blocked_evacuation().map_or(Ok(()), |_| Err("you have pinned its posture"))?;
        Ok(Some(format!("{energy} energy and {goods} goods are still to be moved out")))
    }

    pub(super) fn mine(&mut self, context: &Context, requests: &mut Requests) -> Outcome {
        let (room, now, entry) = (self.room, context.now(), context.atlas.get(self.room));
        if context.home(room).is_some() {
            return Ok(None);
        }
        let holder = context.homes.iter().find(|home| home.nest.remotes.iter().any(|it| it.0 == room));
        let is_known = holder.is_some() || entry.is_some_and(|it| now.abs_diff(it.seen_at) < screeps::CREEP_LIFE_TIME);
        let looking = self.look(is_known, context, requests)?;
        let Some(entry) = entry else { return Ok(looking) };
        (entry.controller.is_none() || entry.is_vacant(now)).ok_or("another player owns or reserves it")?;
        let Some(home) = holder else {
            let fits = |it: &crate::mission::Home| crate::ant::slayer::KEEPER_BODY.fits(it.capacity());
            (entry.lairs.is_empty() || context.homes.iter().any(fits))
                .ok_or("no nest can lay a slayer for its keepers")?;
            let near = |it: &crate::mission::Home| rooms_within(context.world, it.name, MOST_HOPS, |_| true);
            (context.homes.iter().flat_map(near).any(|it| it.0 == room))
                .ok_or("the way there from every nest leads through too many rooms")?;
            return Ok(Some(format!("no nest has taken it yet; ants.why(\"{room}\") gives each one's reason")));
        };
        let mines = home.nest.board.mines.iter().filter(|mine| mine.source.room_name() == room);
        let (all, worked) = (mines.clone().count(), mines.clone().filter(|mine| mine.seated.is_some()).count());
        mines.into_iter().any(|mine| mine.open).ok_or("it is closed for now; ants.why gives the cause")?;
        if worked < all {
            self.lay(home.name, Signal::Harvest, ORDERED_HARVEST, context, requests);
        }
        Ok(Some(format!("{} mines it, with a miner at {worked} of {all} sources", home.name)))
    }

    /// The rulings keep new ants away. This calls back those that were posted there before.
    pub(super) fn keep_out(&mut self, context: &Context, requests: &mut Requests) -> Outcome {
        let is_meant = |caste: Caste| match self.wish {
            Wish::Avoid => !caste.is(Habit::Settles),
            _ => matches!(caste, Caste::Miner | Caste::Reserver | Caste::Slayer),
        };
        let is_nest = context.home(self.room).is_some();
        let posted = context.ants().filter(|ant| !is_nest && ant.is_posted_in(self.room) && is_meant(ant.caste));
        // A miner with no post would crowd another's mine. It leaves by itself once its own has closed.
        requests.released.extend(posted.filter(|ant| ant.caste != Caste::Miner).map(|ant| ant.id));
        let inside = context.ants().filter(|ant| ant.pos.room_name() == self.room).count();
        Ok((!is_nest).then(|| {
            if inside > 0 && self.wish == Wish::Avoid {
                format!("ants still there: {inside}")
            } else {
                "in force".into()
            }
        }))
    }

    pub(super) fn guard(&mut self, least: u32, context: &Context, requests: &mut Requests) -> Outcome {
        let (room, entry) = (self.room, context.atlas.get(self.room));
        let looking = self.look(entry.is_some(), context, requests)?;
        let Some(entry) = entry else { return Ok(looking) };
        (!entry.is_fortified()).ok_or("hostile towers cover the room")?;
        let (home, walk) = self.home(soldier::archer(1).cost(), context)?;
        let post = entry.controller.map_or(self.post(0), |xy| at(room, xy));
        let shapes = [soldier::skirmisher, soldier::archer];
        let mut body = shapes.into_iter().find_map(|shape| Body::largest(home.capacity(), GUARD_SIZE, shape));
        let crew = context.crew(Caste::Soldier, post);
        let there = crew.ants.iter().filter(|ant| ant.pos.room_name() == room).count();
        let (all, crew) = (crew.size(), crew.outliving(walk + body.map_or(0, Body::spawn_ticks)));
        let mut size = least;
        if let Some(seen) =
            context.world.rooms.get(&room).filter(|_| home.max_cost().is_some() && entry.menace.is_some())
        {
            let foes = seen.hostiles().filter(|foe| !foe.is_keeper() && context.atlas.is_fair_game(foe));
            let ours = crew.ants.iter().filter_map(|ant| Some(context.world.creep(ant.id)?.fighter())).collect();
            let (fight, margin): (Skirmish, _) =
                (defence::fight_in(seen, foes, ours), defence::margin(home.view.scent));
            let most = MOST_GUARDS.saturating_sub(crew.ants.len());
            let more = || fight.reinforcement(&soldier::IN_THE_FIELD, home.capacity(), most, margin);
            if let Some((stronger, _)) = fight.won_in(margin).is_none().then(more).flatten() {
                (body, size) = (Some(stronger), u32::MAX);
            }
        }
        crew.fill(size, &home, body, (urgency::RELIEF, Signal::Defense), requests);
        Ok(Some(format!("{} has laid {all} for it, of whom {there} are there", home.name)))
    }

    pub(super) fn walls(&mut self, hits: u32, context: &Context, requests: &mut Requests) -> Outcome {
        let home = context.home(self.room).ok_or("the room is no longer ours")?;
        let (level, ramparts) = (home.view.controller.level, home.view.room.ours(StructureType::Rampart));
        let (most, lowest) = (rampart_hits_max(level.into()), ramparts.map(|rampart| rampart.hits).min());
        if lowest.is_some_and(|lowest| lowest < hits.min(most) / 10 * 8) {
            self.lay(self.room, Signal::Build, ORDERED_BUILD, context, requests);
        }
        let lowest = lowest.map_or("no rampart stands yet".into(), |lowest| format!("the weakest has {lowest}"));
        (hits <= most).ok_or_else(|| format!("level {level} allows {most} hits; {lowest}"))?;
        Ok(Some(lowest))
    }

    fn lay(&self, room: RoomName, signal: Signal, scent: f32, context: &Context, requests: &mut Requests) {
        requests.scents.extend(context.every(REVIEW_TICKS).then_some((room, Laid::AtLeast(signal, scent))));
    }
}
