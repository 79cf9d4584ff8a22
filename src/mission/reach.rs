//! Which nest serves a room, by what route, and in how many ticks.

use std::rc::Rc;

use screeps::RoomName;

use super::{Context, Home};
use crate::atlas::Route;
use crate::geometry::SortSmall;
use crate::world::rooms_apart;

impl<'a> Context<'a> {
    /// The other nests that can spare ants and have a way to `room` of at most so many rooms, the nearest first.
    pub fn helpers(&self, room: RoomName, most_rooms: u32) -> Vec<(Home<'a>, Rc<Route>)> {
        let near = self.homes.iter().filter(|home| home.name != room && rooms_apart(home.name, room) <= most_rooms);
        let able = near.filter(|home| home.can_spare_ants());
        let routes = able.filter_map(|home| Some((*home, self.trails.route(self.world, home.name, room)?)));
        let mut helpers: Vec<_> = routes.filter(|(_, route)| route.rooms.len() as u32 <= 2 * most_rooms).collect();
        helpers.sort_small_by_key(|(_, route)| route.length);
        helpers
    }

    /// The nest itself, or else the nearest helper, that can lay an ant of this cost; and the ticks that it would walk.
    pub fn nearest(&self, room: RoomName, most_rooms: u32, cost: u32) -> Option<(Home<'a>, u32)> {
        let own = self.home(room).map(|home| (*home, 0));
        let others = || self.helpers(room, most_rooms).into_iter().map(|(home, route)| (home, route.ticks()));
        let is_able = |(home, _): &(Home, u32)| home.capacity() >= cost;
        own.filter(is_able).or_else(|| others().find(is_able))
    }

    /// How many rooms from `room` the nearest nest is, by any way or none.
    pub fn rooms_from_home(&self, room: RoomName) -> u32 {
        self.homes.iter().map(|home| rooms_apart(home.name, room)).min().unwrap_or(u32::MAX)
    }
}
