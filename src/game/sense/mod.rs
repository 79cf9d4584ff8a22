//! Keeps the [`World`] up to date. Reading costs CPU, so each fact is read again only when it may have changed:
//! after our own action on it, near strangers, or on a timer.

mod account;
mod blows;
mod charts;
mod creeps;
mod market;
mod operators;
mod room;
mod store;
mod strangers;
mod structures;

use js_sys::Object;
use rustc_hash::FxHashMap;
use screeps::{Position, ResourceType, RoomName, game};

pub use self::creeps::CreepHandle;
pub use self::room::{RoomHandles, our_name};
use super::api::{self, Table};
use crate::console::names_an_order;
use crate::world::{Cpu, Room, World};

/// A room out of sight is kept this long, since haulers pass in and out of it.
const KEPT_TICKS: u32 = 200;
const FLAG_TICKS: u32 = 5;
/// Novice and respawn areas last for days.
const AREA_TICKS: u32 = 500;

#[derive(Default)]
pub struct Senses {
    pub world: World,
    /// One for each of `world.creeps`, in the same order.
    pub creeps: Vec<CreepHandle>,
    /// For the rooms in sight, and those lately in sight.
    pub rooms: FxHashMap<RoomName, RoomHandles>,
    /// The charts that the last tick asked for.
    pub wanted_charts: Vec<RoomName>,
    pub wanted_quote: Option<ResourceType>,
    pub wanted_receipts: Option<u32>,
    pub operators_changed: bool,
    unseen: FxHashMap<RoomName, Room>,
    next_id: u32,
    username: Option<String>,
}

impl Senses {
    pub fn refresh(&mut self, allies: &[String]) {
        let world = &mut self.world;
        let now = game::time();
        // Changes are followed from one tick to the next, so a skipped tick voids what is known.
        let skipped = now != world.time + 1;
        world.time = now;
        world.cpu = Cpu { limit: game::cpu::limit() as f32, bucket: game::cpu::bucket() as f32 };
        if skipped || now.is_multiple_of(20) {
            (world.gcl, world.credits) = (game::gcl::level(), game::market::credits());
            self.unseen
                .retain(|name, _| self.rooms.get(name).is_some_and(|room| now.abs_diff(room.seen_at) < KEPT_TICKS));
            self.rooms.retain(|name, _| world.rooms.contains_key(name) || self.unseen.contains_key(name));
        }
        let [creeps, rooms, sites] = api::tables();
        world.site_count = Object::keys(&sites).length();
        self.find_rooms(&rooms);
        for room in self.world.rooms.values_mut() {
            if let Some(handles) = self.rooms.get_mut(&room.name) {
                handles.refresh(room, now, &mut self.username, allies);
            }
        }
        self.refresh_creeps(&creeps, skipped);
        if skipped || now.is_multiple_of(10) {
            account::refresh(&mut self.world, &self.creeps);
        }
        self.world.quote = self.wanted_quote.take().map(market::quote);
        self.world.receipts = self.wanted_receipts.take().map(market::receipts);
        self.world.flags = (now % FLAG_TICKS == 1).then(flags);
        if skipped || now.is_multiple_of(AREA_TICKS) {
            charts::review_areas(&mut self.world);
        }
        charts::draw(&mut self.world, std::mem::take(&mut self.wanted_charts));
    }

    fn find_rooms(&mut self, table: &Table) {
        let now = self.world.time;
        let lost = self
            .world
            .rooms
            .extract_if(|name, _| self.rooms.get_mut(name).is_none_or(|handles| !handles.look_up(table)));
        self.unseen.extend(lost);
        let names = Object::keys(table);
        if names.length() as usize == self.world.rooms.len() {
            return;
        }
        for key in names.iter() {
            // The simulator's one room has no place on the map.
            let Some(name) = key.as_string().and_then(|name| name.parse::<RoomName>().ok()) else { continue };
            if !self.world.rooms.contains_key(&name) {
                let known = self.unseen.remove(&name);
                if known.is_none() {
                    self.rooms.insert(name, RoomHandles::new(key));
                }
                if self.rooms.get_mut(&name).is_some_and(|handles| handles.look_up(table)) {
                    self.world.rooms.insert(name, known.unwrap_or_else(|| Room::new(name, now)));
                    self.wanted_charts.push(name);
                }
            }
        }
    }
}

fn flags() -> Vec<(String, Position)> {
    let table = api::flags();
    let read = |key| {
        let name = wasm_bindgen::JsValue::as_string(&key).filter(|name| names_an_order(name))?;
        Some((name, table.get(&key)?.pos()))
    };
    Object::keys(&table).iter().filter_map(read).collect()
}
