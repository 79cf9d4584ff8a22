//! How far a nest's scouts roam, and how many it keeps.

use screeps::RoomName;

use crate::ant::{scout, slayer};
use crate::atlas::{Toll, is_keeper_room, rooms_within};
use crate::nest::{Nest, QueenState, View};
use crate::pheromone::Signal;
use crate::trail::Trails;
use crate::work::{Caste, Request, urgency};

/// Each step of `expand` above the first adds one more.
const EXPAND_PER_HOP: f32 = 25.0;
/// What is known of a room is checked again after this long.
const STALE_TICKS: u32 = 6000;
const RANGE_TICKS: u32 = 50;
/// A room that kills its scouts gets one this often.
const RETRY_TICKS: u32 = 500;
/// A busy queen lays no scout until the nest earns this much.
const LEAST_INCOME: f32 = 5.0;

#[derive(Default)]
pub struct Scouting {
    ranged_at: Option<u32>,
    charts_seen: usize,
    rooms: Vec<screeps::RoomName>,
    unknown_near: usize,
    last_sent_at: u32,
}

impl Scouting {
    /// Posts the rooms that want a visit, and asks for the charts that the range needs.
    pub fn review(
        &mut self,
        nest: &mut Nest,
        view: &View,
        trails: &Trails,
        near_hops: u32,
        charts: &mut Vec<screeps::RoomName>,
    ) {
        let (world, now) = (view.world, view.now());
        if self.ranged_at.is_none_or(|then| now.abs_diff(then) >= RANGE_TICKS) || self.charts_seen != world.charts.len()
        {
            (self.ranged_at, self.charts_seen) = (Some(now), world.charts.len());
            // A wider range is only for finding a new nest.
            let may_found =
                world.rooms.values().filter(|room| room.our_controller().is_some()).count() < world.gcl as usize;
            let further = if may_found { (view.scent[Signal::Expand] / EXPAND_PER_HOP) as u32 } else { 0 };
            let free = |room| trails.surfaces.toll(room) == Some(Toll::Free);
            let range = rooms_within(world, nest.name, near_hops + further, free);
            charts.extend(
                range
                    .iter()
                    .flat_map(|(room, _)| world.neighbours(*room))
                    .filter(|room| !world.charts.contains_key(room)),
            );
            // A keeper room is worth one look by a nest that could work it. The look is from its very edge.
            let curious = view.room.spawn_capacity >= slayer::KEEPER_BODY.cost();
            let roamed = |(room, hops): &(RoomName, u32)| {
                free(*room)
                    || (curious && *hops <= near_hops && is_keeper_room(*room) && view.atlas.get(*room).is_none())
            };
            self.rooms = range.iter().filter(|entry| roamed(entry)).map(|(room, _)| *room).collect();
            self.unknown_near = self.rooms.iter().filter(|room| view.atlas.get(**room).is_none()).count();
        }
        if nest.census.of(Caste::Scout).next().is_some() {
            self.last_sent_at = now;
        } else if !now.is_multiple_of(RANGE_TICKS) && !nest.board.range.is_empty() && self.unknown_near == 0 {
            return;
        }
        let wanted = |room| view.atlas.age(room, now).is_none_or(|age| age > STALE_TICKS);
        nest.board.range.clear();
        nest.board.range.extend(self.rooms.iter().map(|&room| (room, wanted(room))));
    }

    pub fn request(&self, nest: &Nest, view: &View, requests: &mut Vec<Request>) {
        let scouts = nest.census.of(Caste::Scout).count();
        let fed =
            nest.queen.state == QueenState::Content && nest.economy.income > 0.0 || nest.economy.income >= LEAST_INCOME;
        let urgency = if scouts < self.unknown_near.div_ceil(6).min(if self.unknown_near > 15 { 3 } else { 2 })
            && (scouts > 0 || view.now().abs_diff(self.last_sent_at) > 20)
        {
            urgency::FIRST_SCOUTS
        } else if scouts == 0
            && view.now().abs_diff(self.last_sent_at) > RETRY_TICKS
            && nest.board.range.iter().any(|(_, wanted)| *wanted)
        {
            urgency::FULL_POOL
        } else {
            return;
        };
        if fed && !view.scent.posture.is_alarmed() {
            requests.push(Request::new(Caste::Scout, scout::BODY, urgency).funded_by(Signal::Expand));
        }
    }
}
