//! The empire. [`Colony::think`] is the whole of a tick's deciding: a world goes in, and orders come out.

pub mod aid;
mod bearings;
mod crowd;
mod frontier;
pub mod governor;
mod province;
mod sites;
pub mod store;
#[cfg(test)]
mod tests;
pub mod trade;
pub mod war;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use screeps::{Position, RoomName};

pub use self::bearings::Bearings;
pub use self::province::Province;
use crate::ant::Mind;
use crate::atlas::Atlas;
use crate::blueprint::Plan;
use crate::campaign::outposts::Claims;
use crate::geometry::SortSmall;
use crate::nest::{Allowance, View, defence, industry};
use crate::pheromone::Field;
use crate::settings::Settings;
use crate::trail::Trails;
use crate::work::{Caste, Request};
use crate::world::{Holder, Orders, World};

/// After a reset every nest is due at once.
const WORKS_REVIEWS_PER_TICK: u32 = 2;

pub struct Colony {
    pub settings: Settings,
    pub field: Field,
    pub atlas: Atlas,
    pub trails: Trails,
    /// One for each owned room, in order of name.
    pub provinces: Vec<Province>,
    /// One for each of `World::creeps`, in the same order.
    pub minds: Vec<Mind>,
    /// Read from storage, until their ants take them.
    pub bearings: Bearings,
    pub aid: aid::Aid,
    frontier: frontier::Frontier,
    pub trade: trade::Trade,
    pub war: war::War,
    claims: Claims,
    /// Plans read from storage, until their nests take them.
    stored_plans: FxHashMap<RoomName, Plan>,
    rng: Rng,
}

impl Colony {
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            field: Field::new(settings.swarm.clone()),
            settings,
            atlas: Atlas::default(),
            trails: Trails::default(),
            provinces: Vec::new(),
            minds: Vec::new(),
            bearings: Bearings::default(),
            aid: aid::Aid::default(),
            frontier: frontier::Frontier::default(),
            trade: trade::Trade::default(),
            war: war::War::default(),
            claims: Claims::default(),
            stored_plans: FxHashMap::default(),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn province(&self, room: RoomName) -> Option<&Province> {
        self.provinces.iter().find(|province| province.nest.name == room)
    }

    /// What the colony is doing in or about a room, beyond its field and its queen: a line for each thing.
    pub fn explain(&self, room: RoomName) -> Vec<String> {
        let nest = self.province(room).map(|province| &province.nest);
        let own = nest.into_iter().flat_map(|nest| [defence::explain(nest), industry::explain(nest)]);
        own.chain([
            frontier::explain(self, room),
            aid::explain(self, room),
            trade::explain(self, room),
            war::explain(self, room),
        ])
        .flatten()
        .collect()
    }

    /// How many ants of a caste are bound for a post, whichever nest they belong to.
    fn count(&self, caste: Caste, post: Position) -> usize {
        self.minds.iter().filter(|mind| mind.birth.caste == caste && mind.birth.post == Some(post)).count()
    }

    /// Asks a nest's queen for an ant, this tick.
    fn levy(&mut self, nest: RoomName, request: Request) {
        let province = self.provinces.iter_mut().find(|province| province.nest.name == nest);
        province.into_iter().for_each(|province| province.nest.levies.push(request));
    }

    pub fn think(&mut self, world: &World) -> Orders {
        let mut orders = Orders::default();
        self.atlas.observe(world);
        self.trails.update(world, &self.atlas, &self.field);
        self.find_nests(world);
        self.count_ants(world);
        self.report_threats(world);

        let allowance = governor::allowance(world.cpu, self.provinces.len());
        let Self { atlas, field, trails, claims, provinces, settings, frontier, .. } = self;
        let mut may_review = true;
        for province in provinces.iter_mut() {
            if let Some(view) = view(world, atlas, field, settings, province.nest.name, allowance)
                && province.prepare(&view, field, trails, claims, &mut orders, may_review)
            {
                may_review = false;
                frontier.outposts.insert(province.nest.name, province.outposts.clone());
            }
        }
        aid::run(self, world, &mut orders);
        trade::run(self, world, &mut orders);
        war::run(self, world, &mut orders);
        frontier::run(self, world, &mut orders);
        self.announce(world);
        let Self { atlas, field, trails, provinces, settings, .. } = self;
        let mut turns = WORKS_REVIEWS_PER_TICK;
        for province in provinces.iter_mut() {
            if let Some(view) = view(world, atlas, field, settings, province.nest.name, allowance) {
                province.nest.build(&view, trails, &mut turns, &mut orders.commands);
                province.decide(&view, field, &mut orders);
            }
        }
        self.field.advance(world.time);
        self.move_ants(world, &mut orders);
        self.chart(world, &mut orders);
        orders
    }

    fn find_nests(&mut self, world: &World) {
        let owned = world.rooms.values().filter_map(|room| Some((room, room.our_controller()?)));
        let unchanged = owned.clone().count() == self.provinces.len()
            && owned.clone().all(|(room, _)| self.province(room.name).is_some());
        if unchanged && !self.provinces.is_empty() {
            return;
        }
        self.provinces.retain(|province| owned.clone().any(|(room, _)| room.name == province.nest.name));
        for (room, controller) in owned {
            if self.province(room.name).is_none() {
                let plan = self.stored_plans.remove(&room.name);
                let outposts =
                    self.frontier.outposts.get(&room.name).filter(|_| plan.is_some()).cloned().unwrap_or_default();
                self.provinces.push(Province::new(room, controller, plan, outposts));
            }
        }
        self.provinces.sort_small_by_key(|province| province.nest.name);
        let names: Vec<_> = self.provinces.iter().map(|province| province.nest.name).collect();
        self.claims.retain(|_, (nest, _)| names.contains(nest));
        self.frontier.outposts.retain(|nest, _| names.contains(nest));
        self.field.set_owned(&names, world.time);
    }

    /// Hostiles count in the rooms that we own or work. Elsewhere they are only part of the landscape.
    fn report_threats(&mut self, world: &World) {
        for room in world.rooms.values() {
            let ours = room.controller.as_ref().is_some_and(|controller| controller.owner == Holder::Us)
                || self.provinces.iter().any(|province| province.nest.territory().contains(&room.name));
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
    allowance: Allowance,
) -> Option<View<'a>> {
    let room = world.rooms.get(&nest)?;
    Some(View { world, atlas, room, controller: room.our_controller()?, scent: field.scent(nest), allowance, settings })
}
