//! How far a nest's scouts roam, and how many it keeps.

use crate::ant::scout;
use crate::atlas::{Toll, rooms_within};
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
            let may_found = world.rooms.values().filter(|room| room.throne().is_some()).count() < world.gcl as usize;
            let further = if may_found { (view.scent[Signal::Expand] / EXPAND_PER_HOP) as u32 } else { 0 };
            let free = |room| trails.surfaces.toll(room) == Some(Toll::Free);
            let range = rooms_within(world, nest.name, near_hops + further, free);
            charts.extend(
                range
                    .iter()
                    .flat_map(|(room, _)| world.neighbours(*room))
                    .filter(|room| !world.charts.contains_key(room)),
            );
            let near = range.iter().filter(|(room, hops)| *hops <= near_hops && free(*room));
            self.unknown_near = near.filter(|(room, _)| view.atlas.get(*room).is_none()).count();
            self.rooms = range.into_iter().map(|(room, _)| room).filter(|room| free(*room)).collect();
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
        let fed = nest.queen.state == QueenState::Content && nest.economy.income > 0.0
            || nest.economy.income >= crate::knob("scoutincome", 5.0);
        let urgency = if scouts < self.unknown_near.div_ceil(4).min(2)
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
