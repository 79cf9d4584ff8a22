//! The empire. [`Colony::think`] is the whole of a tick's deciding: a world goes in, and orders come out.

mod accounts;
mod bearings;
mod crowd;
mod dead_ends;
pub mod governor;
mod made;
mod peril;
pub mod segments;
mod signs;
pub mod store;
#[cfg(test)]
mod tests;
pub mod trade;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use screeps::RoomName;

pub use self::bearings::Bearings;
use crate::ant::Mind;
use crate::atlas::Atlas;
use crate::blueprint::Plan;
use crate::geometry::SortSmall;
use crate::mission::{Context, Home, Missions, Row, order};
use crate::nest::{Allowance, Nest, View, defence, industry};
use crate::pheromone::Field;
use crate::settings::Settings;
use crate::trail::Trails;
use crate::world::{Holder, Orders, World};

/// After a reset every nest is due at once.
const WORKS_REVIEWS_PER_TICK: u32 = 2;

pub struct Colony {
    pub settings: Settings,
    pub field: Field,
    pub atlas: Atlas,
    pub trails: Trails,
    /// One for each owned room, in order of name.
    pub nests: Vec<Nest>,
    pub missions: Missions,
    /// One for each of `World::creeps`, in the same order.
    pub minds: Vec<Mind>,
    /// Read from storage, until their ants take them.
    pub bearings: Bearings,
    pub trade: trade::Trade,
    made: made::Made,
    /// Plans read from storage, until their nests take them.
    stored_plans: FxHashMap<RoomName, Plan>,
    losses: peril::Losses,
    mortals: Vec<accounts::Mortal>,
    /// The mean of the nests' appetites for CPU.
    appetite: f32,
    rng: Rng,
}

impl Colony {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            field: Field::new(settings.swarm.clone()),
            settings,
            atlas: Atlas::default(),
            trails: Trails::default(),
            nests: Vec::new(),
            missions: Missions::default(),
            minds: Vec::new(),
            bearings: Bearings::default(),
            trade: trade::Trade::default(),
            made: made::Made::default(),
            stored_plans: FxHashMap::default(),
            losses: peril::Losses::default(),
            mortals: Vec::new(),
            appetite: 1.0,
            rng: Rng::with_seed(seed),
        }
    }

    pub fn nest(&self, room: RoomName) -> Option<&Nest> {
        self.nests.iter().find(|nest| nest.name == room)
    }

    /// What the colony is doing in or about a room, beyond its field and its queen: a line for each thing.
    pub fn explain(&self, world: &World, room: RoomName) -> Vec<String> {
        let own = self.nest(room).into_iter().flat_map(|nest| [defence::explain(nest), industry::explain(nest)]);
        let trade = self.trade.explain(room, self.nest(room).and(Some(self.settings.market)));
        own.chain([self.missions.explain(&self.context(world), room), trade]).flatten().collect()
    }

    pub fn mission_rows(&self, world: &World) -> Vec<Row> {
        self.missions.rows(&self.context(world))
    }

    pub fn context<'a>(&'a self, world: &'a World) -> Context<'a> {
        let Self { atlas, field, settings, trails, nests, .. } = self;
        let home = |nest: &'a Nest| {
            Some(Home {
                name: nest.name,
                nest,
                view: view(world, atlas, field, settings, nest.name, (nests.len(), self.appetite))?,
            })
        };
        let next_allowance = governor::allowance(world.cpu, nests.len() + 1);
        Context {
            world,
            atlas,
            field,
            settings,
            trails,
            homes: nests.iter().filter_map(home).collect(),
            next_allowance,
            kept: self.trade.kept(settings.market),
        }
    }

    /// Lets `change` at the missions, with all that they may read.
    pub fn with_missions<T>(&mut self, world: &World, change: impl FnOnce(&mut Missions, &Context) -> T) -> T {
        let mut missions = std::mem::take(&mut self.missions);
        let outcome = change(&mut missions, &self.context(world));
        self.missions = missions;
        outcome
    }

    pub fn think(&mut self, world: &World) -> Orders {
        self.losses.count(world, &self.atlas, &self.minds, &mut self.field);
        self.atlas.observe(world);
        self.atlas.obey(order::rulings(&self.missions.order));
        self.trails.update(world, &self.atlas, &self.field);
        self.find_nests(world);
        self.count_ants(world);
        self.report_threats(world);
        let appetites = self.nests.iter().map(|nest| governor::appetite(self.field.scent(nest.name)));
        self.appetite = appetites.sum::<f32>().max(1.0) / self.nests.len().max(1) as f32;

        self.each_nest(world, |nest, view, _, _| nest.settle(view));
        let mut requests = self.with_missions(world, Missions::step);
        requests.grant(world, &mut self.nests, &mut self.field, &mut self.trails.surfaces);
        self.release(&requests.released);
        let mut orders = requests.orders;
        self.allot_safe_mode(world);
        self.each_nest(world, |nest, view, field, _| nest.open_board(view, field, &mut orders.commands));
        let mandate = trade::Mandate {
            terms: self.settings.market,
            rulings: self.atlas.rulings(),
            orders: &mut self.missions.order,
        };
        self.trade.run(&self.nests, &self.field, &self.settings, mandate, world, &mut orders);
        self.made.signs.run(&mut self.nests, &self.settings.sign, world, &mut orders);
        self.announce(world);
        let mut turns = WORKS_REVIEWS_PER_TICK;
        self.each_nest(world, |nest, view, field, trails| {
            nest.build(view, trails, &mut turns, &mut orders.commands);
            nest.lay(view, field, &mut orders.commands);
        });
        self.field.advance(world.time);
        self.review_dead_ends(world);
        self.move_ants(world, &requests.duties, &mut orders);
        self.made.run(&self.nests, self.atlas.rulings(), world, &mut orders);
        self.keep_accounts(world, &orders);
        self.chart(world, &mut orders);
        orders
    }

    fn each_nest(&mut self, world: &World, mut turn: impl FnMut(&mut Nest, &View, &mut Field, &Trails)) {
        let (count, Self { atlas, field, settings, trails, nests, .. }) = ((self.nests.len(), self.appetite), self);
        for nest in nests {
            if let Some(view) = view(world, atlas, field, settings, nest.name, count) {
                turn(nest, &view, field, trails);
            }
        }
    }

    /// Only one room can be in safe mode, so it is kept for the nest in danger that has most to lose.
    fn allot_safe_mode(&mut self, world: &World) {
        let mut claims = Vec::new();
        if self.nests.iter().any(|nest| nest.defence.incursion.is_some()) {
            self.each_nest(world, |nest, view, _, _| {
                claims.extend(defence::claim_on_safe_mode(nest, view).map(|it| (it, nest.name)))
            });
        }
        let first = claims.into_iter().max();
        for nest in &mut self.nests {
            let level = || world.rooms.get(&nest.name).and_then(|it| it.our_controller()).map_or(0, |it| it.level);
            nest.defence.yields_to =
                first.filter(|&((theirs, _), name)| name != nest.name && theirs >= level()).map(|it| it.1);
        }
    }

    fn find_nests(&mut self, world: &World) {
        let owned = world.rooms.values().filter_map(|room| Some((room, room.our_controller()?)));
        let unchanged =
            owned.clone().count() == self.nests.len() && owned.clone().all(|(room, _)| self.nest(room.name).is_some());
        if unchanged && !self.nests.is_empty() {
            return;
        }
        self.nests.retain(|nest| owned.clone().any(|(room, _)| room.name == nest.name));
        for (room, controller) in owned {
            if self.nest(room.name).is_none() {
                self.nests.push(Nest::new(room, controller, self.stored_plans.remove(&room.name)));
            }
        }
        self.nests.sort_small_by_key(|nest| nest.name);
        self.field.set_owned(&self.nests.iter().map(|nest| nest.name).collect::<Vec<_>>(), world.time);
    }

    /// Hostiles count in the rooms that we own or work. Elsewhere they are only part of the landscape.
    fn report_threats(&mut self, world: &World) {
        for room in world.rooms.values() {
            let ours = room.controller.as_ref().is_some_and(|controller| controller.owner == Holder::Us)
                || self.nests.iter().any(|nest| nest.territory().contains(&room.name));
            if ours {
                self.field.observe_threat(room.name, defence::watch::threat(world, room), world.time);
            }
        }
    }

    fn chart(&mut self, world: &World, orders: &mut Orders) {
        orders.charts.extend(self.trails.take_uncharted());
        for room in self.field.rooms_lacking_exits() {
            match world.charts.get(&room) {
                Some(chart) => self.field.set_exits(room, chart.as_ref().map_or([false; 4], |chart| chart.exits)),
                None => orders.charts.push(room),
            }
        }
    }
}

fn view<'a>(
    world: &'a World,
    atlas: &'a Atlas,
    field: &Field,
    settings: &'a Settings,
    nest: RoomName,
    (nests, appetite): (usize, f32),
) -> Option<View<'a>> {
    let (room, scent, even) = (world.rooms.get(&nest)?, field.scent(nest), governor::allowance(world.cpu, nests));
    let allowance = Allowance { cpu: even.cpu * governor::appetite(scent) / appetite, ..even };
    Some(View { world, atlas, room, controller: room.our_controller()?, scent, allowance, settings })
}
