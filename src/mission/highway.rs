//! Power banks and deposits: observers find them, and a rich nest whose `expand` is high sends for them.

use std::mem::discriminant;

use screeps::{ATTACK_POWER, CREEP_LIFE_TIME, Position, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use super::{Books, Context, Home, Mission, Requests, Status};
use crate::ant::{collector, medic, slayer};
use crate::atlas::{Route, is_highway};
use crate::geometry::around;
use crate::nest::economy::reserve;
use crate::pheromone::Signal;
use crate::trail::{Gait, Goal};
use crate::work::{Caste, Member, urgency};
use crate::world::{Holder, Room, World, at};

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
/// The way to a find is walked through again this often.
const WAY_TICKS: u32 = 1000;
const BLOW: u32 = slayer::BANK_BODY.attack * ATTACK_POWER;

#[derive(Serialize, Deserialize)]
pub struct Find {
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    pos: Position,
    prize: Prize,
    /// How many tiles touch it.
    spots: u32,
    decays_at: u32,
    stage: Stage,
    /// For each nest whose way was checked: when, and whether a crew could take it.
    #[serde(skip)]
    ways: Vec<(RoomName, u32, bool)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Prize {
    Bank { power: u32, hits: u32 },
    Deposit { cooldown: u32 },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Spotted,
    Worked(RoomName),
}

impl Mission for Find {
    /// What an observer asked for on one tick is in sight on the next.
    fn start(finds: &mut Vec<Self>, context: &Context, requests: &mut Requests) {
        let (world, phase) = (context.world, context.now() % OBSERVING_TICKS);
        for home in context.homes.iter().filter(|_| phase == 0) {
            if home.view.room.ours(StructureType::Observer).next().is_some() && can_afford(home) {
                let offsets = (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dy| (dx, dy)));
                let highways = offsets.filter_map(|offset| home.name.checked_add(offset)).filter(|it| is_highway(*it));
                requests.chart(world, highways.clone().find(|room| !world.charts.contains_key(room)));
                let open: Vec<_> = highways.filter(|room| world.chart(*room).is_some()).collect();
                requests.looks.extend(open.get((world.time / OBSERVING_TICKS) as usize % open.len().max(1)));
            }
        }
        if phase == 1 {
            world.rooms.values().filter(|room| is_highway(room.name)).for_each(|room| note(finds, world, room));
            for index in 0..finds.len() {
                finds[index].stage = finds[index].assign(finds, context);
            }
        }
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        self.ways.retain(|(_, then, _)| context.now().abs_diff(*then) < WAY_TICKS);
        if let Stage::Worked(nest) = self.stage
            && let Some(home) = context.home(nest)
            && let Some(route) = context.trails.route(context.world, nest, self.room())
            && self.has_way(home, &route, context, requests)
            && home.max_cost().is_some()
        {
            self.staff(home, route.laden_ticks(), context, requests);
        }
        if self.decays_at > context.now() { Status::Going } else { Status::Done }
    }

    fn room(&self) -> RoomName {
        self.pos.room_name()
    }

    fn stage(&self) -> String {
        let prize = match self.prize {
            Prize::Bank { power, hits } => format!("a bank of {power} power with {hits} hits"),
            Prize::Deposit { cooldown } => format!("a deposit that rests {cooldown} ticks"),
        };
        match self.stage {
            Stage::Spotted if let Some((nest, ..)) = self.ways.iter().find(|way| !way.2) => {
                format!("{prize} in {}; {nest} has no safe way there and back", self.room())
            }
            Stage::Spotted => format!("{prize} in {}; no nest finds it worth the trip", self.room()),
            Stage::Worked(nest) => format!("{prize} in {}; {nest} is working it", self.room()),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.post.is_some_and(|post| crate::world::reaches(post, self.pos, 2))
    }

    fn progress(&self, _: &Context) -> Option<(Position, u32)> {
        let (Prize::Bank { hits: mark, .. } | Prize::Deposit { cooldown: mark }) = self.prize;
        (self.stage != Stage::Spotted).then_some((self.pos, mark))
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        let concerns = self.stage == Stage::Worked(room) || self.room() == room;
        concerns.then(|| format!("highways: {}", self.stage())).into_iter().collect()
    }
}

fn note(finds: &mut Vec<Find>, world: &World, room: &Room) {
    let Some(chart) = world.chart(room.name) else { return };
    let banks = room.all(StructureType::PowerBank).iter();
    let banks = banks.map(|it| (it.xy, Prize::Bank { power: it.goods.total(), hits: it.hits }, it.decays_at));
    let deposits = room.deposits.iter().map(|it| (it.xy, Prize::Deposit { cooldown: it.last_cooldown }, it.decays_at));
    // What is not seen again below is gone.
    finds.iter_mut().filter(|find| find.room() == room.name).for_each(|find| find.decays_at = 0);
    for (xy, prize, decays_at) in banks.chain(deposits) {
        let pos = at(room.name, xy);
        let known = finds.extract_if(.., |find| find.pos == pos).last();
        let (stage, ways) = known.map_or((Stage::Spotted, Vec::new()), |find| (find.stage, find.ways));
        // One that another player is working is theirs.
        let contested = stage == Stage::Spotted && room.strangers.iter().any(|it| it.pos.xy().in_range_to(xy, 3));
        let spots = around(xy).filter(|spot| !chart.ground.is_wall(*spot) && !spot.is_room_edge()).count() as u32;
        finds.extend((!contested).then_some(Find { pos, prize, spots, decays_at, stage, ways }));
    }
}

fn can_afford(home @ Home { view, .. }: &Home) -> bool {
    view.room.storage().is_some_and(|storage| storage.energy > reserve(view.controller.level))
        && view.scent[Signal::Expand] >= LEAST_EXPAND
        && !view.scent.posture.is_alarmed()
        && view.allowance.cpu >= LEAST_CPU
        && home.capacity() > 0
}

impl Find {
    /// A find that is worth it goes to the nearest nest that is free. A nest takes on one bank and one deposit.
    fn assign(&self, finds: &[Self], context: &Context) -> Stage {
        let spent = matches!(self.prize, Prize::Deposit { cooldown } if cooldown > LONGEST_COOLDOWN);
        let is_routed = |nest| context.home(nest).and(context.trails.route(context.world, nest, self.room())).is_some();
        if matches!(self.stage, Stage::Worked(nest) if !spent && is_routed(nest)) {
            return self.stage;
        }
        let alike = finds.iter().filter(|other| discriminant(&other.prize) == discriminant(&self.prize));
        let taker = context.helpers(self.room(), REACH as u32).into_iter().find(|(home, route)| {
            alike.clone().all(|other| other.stage != Stage::Worked(home.name))
                && can_afford(home)
                && self.way(home) != Some(false)
                && self.is_worth_it(home, route.laden_ticks())
        });
        taker.map_or(Stage::Spotted, |(home, _)| Stage::Worked(home.name))
    }

    fn way(&self, home: &Home) -> Option<bool> {
        self.ways.iter().find(|way| way.0 == home.name).map(|way| way.2)
    }

    /// Whether a crew may set out. The observer first looks into each room on the way that was never seen, and the way
    /// is then walked through tile by tile. A nest that has none gives the find up to another.
    fn has_way(&mut self, home: &Home, route: &Route, context: &Context, requests: &mut Requests) -> bool {
        let Context { world, atlas, trails, .. } = *context;
        let mut known = route.rooms.iter().filter_map(|room| atlas.get(*room));
        if known.clone().any(|entry| entry.menace_at(world.time).is_some()) {
            return false;
        }
        if let Some(open) = self.way(home) {
            return open;
        }
        let can_look = home.view.room.ours(StructureType::Observer).next().is_some();
        let unseen = route.rooms.iter().copied().find(|room| can_look && atlas.get(*room).is_none());
        requests.looks.extend(unseen);
        if !requests.chart(world, route.rooms.iter().copied()) || unseen.is_some() || !requests.may_search() {
            return false;
        }
        let is_safe = |way: &Vec<Position>| {
            2 * trails.ticks_along(way, Gait::Even) < CREEP_LIFE_TIME
                && way.iter().all(|pos| !trails.surfaces.tile(*pos).is_guarded())
        };
        let journey = || trails.journey(world, home.nest.board.places.parking, Goal::beside(self.pos), Gait::Even);
        let open = !known.any(|entry| matches!(entry.owner, Holder::Other(_))) && journey().filter(is_safe).is_some();
        self.ways.push((home.name, world.time, open));
        self.stage = if open { self.stage } else { Stage::Spotted };
        open
    }

    fn is_worth_it(&self, home: &Home, walk: u32) -> bool {
        let left = self.decays_at.saturating_sub(home.view.now());
        match self.prize {
            Prize::Bank { power, hits } => {
                let cracking = hits / (BLOW * self.spots.clamp(1, MOST_PAIRS));
                let timely = MUSTER_TICKS + walk + cracking * 5 / 4 < left;
                power >= LEAST_POWER && medic::BODY.fits(home.capacity()) && self.spots > 0 && timely
            }
            Prize::Deposit { cooldown } => {
                cooldown <= LONGEST_COOLDOWN && 3 * walk < CREEP_LIFE_TIME && 2 * walk < left && home.capacity() >= 2000
            }
        }
    }

    fn staff(&self, home: &Home, walk: u32, context: &Context, requests: &mut Requests) {
        let lasting = |caste| context.crew(caste, self.pos).outliving(walk + medic::BODY.spawn_ticks());
        let Prize::Bank { power, hits } = self.prize else {
            let (body, pull) = (collector::digging_body(home.capacity()), (urgency::FULL_POOL, Signal::Expand));
            lasting(Caste::Collector).fill(self.spots.min(MOST_COLLECTORS), home, body, pull, requests);
            return;
        };
        let (slayers, bearers) = (context.crew(Caste::Slayer, self.pos), context.crew(Caste::Collector, self.pos));
        let working_life = |ant: &&Member| ant.life.saturating_sub(ant.pos.get_range_to(self.pos) * 5 / 4 + 100);
        let covered = slayers.ants.iter().map(working_life).sum::<u32>() * BLOW >= hits;
        let unborne = power.saturating_sub(bearers.ants.iter().map(|ant| ant.body.capacity()).sum());
        let cracking = hits / (BLOW * slayers.size().clamp(1, self.spots.max(1)));
        let due = covered && cracking < walk + MUSTER_TICKS;
        let ranks = [
            (lasting(Caste::Medic), lasting(Caste::Slayer).size(), Some(medic::BODY)),
            (lasting(Caste::Slayer), if covered { 0 } else { self.spots.min(MOST_PAIRS) }, Some(slayer::BANK_BODY)),
            (bearers, u32::MAX, collector::bearing_body(home.capacity(), unborne).filter(|_| due)),
        ];
        let pull = (urgency::FOUNDING, Signal::Expand);
        ranks.into_iter().any(|(crew, size, body)| crew.fill(size, home, body, pull, requests));
    }
}
