//! How far a nest's scouts roam, and how many it keeps.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::{Context, Home, Mission, Notice, Requests, Status, one_for_each};
use crate::ant::{scout, slayer};
use crate::atlas::{Toll, is_keeper_room, rooms_within};
use crate::nest::QueenState;
use crate::pheromone::Signal;
use crate::work::{Caste, Member, Request, urgency};

/// Each step of `expand` above the first adds one more.
const EXPAND_PER_HOP: f32 = 25.0;
/// What is known of a room is checked again after this long.
const STALE_TICKS: u32 = 6000;
const RANGE_TICKS: u32 = 50;
/// A room that kills its scouts gets one this often.
const RETRY_TICKS: u32 = 500;
/// A busy queen lays no scout until the nest earns this much.
const LEAST_INCOME: f32 = 5.0;

#[derive(Serialize, Deserialize)]
pub struct Scouting {
    nest: RoomName,
    last_sent_at: u32,
    #[serde(skip)]
    stage: Stage,
    #[serde(skip)]
    rooms: Vec<RoomName>,
    /// When the range was found, and from how many charts.
    #[serde(skip)]
    ranged: (u32, usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// So many rooms in range have never been seen.
    Exploring(usize),
    Revisiting,
    #[default]
    Resting,
}

impl Mission for Scouting {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let new = |nest| Self { nest, last_sent_at: 0, stage: Stage::Resting, rooms: Vec::new(), ranged: (0, 0) };
        one_for_each(running, context.homes.iter().map(|home| home.name), new);
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some(home @ Home { nest, view, .. }) = context.home(self.nest) else { return Status::Done };
        let (now, charts) = (context.now(), context.world.charts.len());
        let scouts = nest.census.members.iter().filter(|ant| self.employs(ant)).count();
        let due = now.abs_diff(self.ranged.0) >= RANGE_TICKS || self.ranged.1 != charts || nest.board.range.is_empty();
        if due {
            (self.ranged, self.rooms) = ((now, charts), range(home, context, requests));
        }
        if due || scouts > 0 {
            let wanted = |room| context.atlas.age(room, now).is_none_or(|age| age > STALE_TICKS);
            self.stage = match self.rooms.iter().filter(|room| context.atlas.get(**room).is_none()).count() {
                0 if self.rooms.iter().any(|room| wanted(*room)) => Stage::Revisiting,
                0 => Stage::Resting,
                unknown => Stage::Exploring(unknown),
            };
            requests.notices.push((self.nest, Notice::Range(self.rooms.iter().map(|&it| (it, wanted(it))).collect())));
        }
        self.last_sent_at = if scouts > 0 { now } else { self.last_sent_at };
        let (income, waited) = (nest.economy.income, now.abs_diff(self.last_sent_at));
        let urgency = match self.stage {
            Stage::Exploring(unknown)
                if scouts < unknown.div_ceil(6).min(if unknown > 15 { 3 } else { 2 })
                    && (scouts > 0 || waited > 20) =>
            {
                urgency::FIRST_SCOUTS
            }
            Stage::Revisiting if waited > RETRY_TICKS => urgency::FULL_POOL,
            _ => return Status::Going,
        };
        let fed = nest.queen.state == QueenState::Content && income > 0.0 || income >= LEAST_INCOME;
        if fed && !view.scent.posture.is_alarmed() {
            requests.ants.push((self.nest, Request::new(Caste::Scout, scout::BODY, urgency).funded_by(Signal::Expand)));
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        match self.stage {
            Stage::Exploring(unknown) => format!("exploring {unknown} of {} rooms", self.rooms.len()),
            Stage::Revisiting => "looking again at rooms long unseen".into(),
            Stage::Resting => format!("resting: all {} rooms are known", self.rooms.len()),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Scout && ant.home == self.nest && ant.post.is_none()
    }
}

fn range(home: &Home, context: &Context, requests: &mut Requests) -> Vec<RoomName> {
    let (world, near_hops) = (context.world, home.nest.remote_hops);
    // A wider range is only for finding a new nest.
    let may_found = world.may_claim();
    let further = if may_found { (home.view.scent[Signal::Expand] / EXPAND_PER_HOP) as u32 } else { 0 };
    let free = |room| context.trails.surfaces.toll(room) == Some(Toll::Free);
    let range = rooms_within(world, home.name, near_hops + further, free);
    requests.chart(world, range.iter().flat_map(|(room, _)| world.neighbours(*room)));
    // A keeper room is worth one look by a nest that could work it. The look is from its very edge.
    let curious = slayer::KEEPER_BODY.fits(home.capacity());
    let roamed = |&(room, hops): &(RoomName, u32)| {
        let towered = context.atlas.get(room).is_some_and(|entry| entry.is_fortified());
        // Once the peril of its towers has faded, a room is worth another look, from its edge.
        let faded = towered && context.trails.surfaces.toll(room) != Some(Toll::Barred);
        free(room)
            || faded
            || (curious && hops <= near_hops && is_keeper_room(room) && context.atlas.get(room).is_none())
    };
    range.into_iter().filter(roamed).map(|it| it.0).filter(|room| !context.atlas.rulings().avoids(*room)).collect()
}
