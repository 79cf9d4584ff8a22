//! Building and repairing, for every caste that does.

use screeps::{BUILD_POWER, Position};

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Board, Demand, Job, Sink, Supply, Task};
use crate::world::{Creep, Labour, Target, World, reaches};

/// Steps that a job's worth makes up for, for each point.
const STEPS_PER_WORTH: f32 = 4.0;
/// Walls can always be raised, so a repair of less worth counts as this much further off, or no site would be finished.
const ROUTINE_WORTH: f32 = 40.0;
const ROUTINE_STEPS: f32 = 150.0;

/// An upgrader leaves its seat only for a job of this worth, and only if the walk takes no more ticks than this.
const PRESSING_WORTH: f32 = 60.0;
const LONGEST_HELPING_WALK: u32 = 70;
/// Haulers are asked for this many ticks of work beyond what fits.
const FEED_AHEAD_TICKS: u32 = 3;
/// How far it goes for energy at home when no hauler is coming. Abroad none is sent, and it goes to the nearest mine.
const HOME_REACH: u32 = 5;
/// So abroad it is at work for only one tick in so many of those that it would be at home.
pub const FETCHING_FACTOR: u32 = 2;
const PATIENCE_TICKS: u32 = 150;
const ARRIVING_TICKS: u32 = 12;
const SMALL_SITE: u32 = 1500;

/// Repairs and small sites eat too little to be worth a hauler's wait.
pub fn is_mending(job: &Job, board: &Board) -> bool {
    (matches!(job.task, Task::Repair(_)) || job.cost <= SMALL_SITE)
        && job.worth < PRESSING_WORTH
        && board.larder.is_some()
}

/// Whether an upgrader with this body would leave its seat for a job.
pub fn would_help(body: Body, job: &Job, board: &Board) -> bool {
    job.worth >= PRESSING_WORTH
        && body.ticks_per_step() * board.ticks_between(board.places.feeder, job.target.pos) <= LONGEST_HELPING_WALK
}

pub(super) fn announce(creep: &Creep, job: Target, world: &World, board: &mut Board) {
    let space = creep.capacity.saturating_sub(creep.load());
    let at_hand: u32 = world
        .rooms
        .get(&creep.pos.room_name())
        .map_or(0, |room| room.loose_energy(creep.pos.xy(), 1).map(|(_, amount)| amount).sum());
    // A pile at its feet was left for it.
    board.supplies.retain(|supply| supply.spread > 0 || supply.reserve.is_some() || !reaches(supply.pos, creep.pos, 1));
    // Haulers are not sent chasing one that is still on its way.
    let mending = board.works.jobs.iter().any(|it| it.target == job && is_mending(it, board));
    if !mending && creep.pos.room_name() == board.home && board.ticks_between(creep.pos, job.pos) <= ARRIVING_TICKS {
        let burn = creep.body.work * BUILD_POWER;
        let lull = (creep.energy + at_hand) / burn.max(1);
        let want = (space + burn * FEED_AHEAD_TICKS).saturating_sub(at_hand);
        board.post(Demand { burn, lull, ..Demand::new(Sink::Ant(creep.id), creep.pos, want) });
    }
    if space * 2 >= creep.capacity && at_hand == 0 {
        board.hungry.push((creep.id, creep.pos, space));
    }
}

pub(super) fn act(ant: &mut Ant, job: Job) {
    let pace = match job.target.pos.room_name() == ant.board.home {
        _ if is_mending(&job, ant.board) => BUILD_POWER,
        true => 1,
        false => FETCHING_FACTOR,
    };
    ant.board.works.allowance -= ant.creep.body.work as f32 / pace as f32;
    if let State::Collecting(supply) = ant.mind.state
        && carry::collect(ant, supply, false) == Progress::Busy
    {
        return;
    }
    if ant.energy == 0
        && let Some(supply) = supply_to_fetch(ant, job)
    {
        carry::start_collecting(ant, supply, Stimulus::Load);
        if carry::collect(ant, supply, false) == Progress::Busy {
            return;
        }
    }
    work(ant, job);
}

pub(super) fn work(ant: &mut Ant, job: Job) {
    ant.enter(State::Working(job.target), Stimulus::Work);
    ant.go(Goal::near(job.target.pos, 3));
    if !ant.reaches(job.target.pos, 3) {
        return;
    }
    ant.orders.labour = match job.task {
        _ if ant.creep.energy == 0 => None,
        Task::Build => Some(Labour::Build(job.target.pos)),
        Task::Repair(_) => Some(Labour::Repair(job.target)),
    };
    if ant.creep.energy <= ant.creep.body.work * BUILD_POWER {
        carry::take_at_hand(ant);
    }
}

/// The job that it is on, unless a much better one has come up; or else the best for its distance.
pub(super) fn choose(ant: &Ant) -> Option<Job> {
    let appeal = |job: &&Job| {
        let kept = ant.mind.state == State::Working(job.target);
        let routine = matches!(job.task, Task::Repair(_)) && job.worth < ROUTINE_WORTH;
        let steps = job.target.pos.get_range_to(ant.pos()) as f32 + if routine { ROUTINE_STEPS } else { 0.0 };
        job.worth * STEPS_PER_WORTH - steps + if kept { 10.0 } else { 0.0 }
    };
    ant.board.works.jobs.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b))).copied()
}

/// It fetches for itself from a store close by, or when no hauler is coming.
fn supply_to_fetch(ant: &mut Ant, job: Job) -> Option<Position> {
    let promised = ant.board.demand(Sink::Ant(ant.creep.id)).is_some_and(|demand| demand.claimed > 0);
    let reach = match (promised, ant.is_home()) {
        (true, _) => 1,
        _ if is_mending(&job, ant.board) => u32::MAX,
        (false, true) => HOME_REACH,
        (false, false) => u32::MAX,
    };
    // With no hauler at work anywhere, waiting would never end.
    let starved = !promised
        && ant.board.supplies.iter().all(|supply| supply.claimed == 0)
        && ant.now() - ant.mind.since > PATIENCE_TICKS;
    let distance = |supply: &Supply| supply.approach.get_range_to(ant.pos());
    let least = if reach == u32::MAX { ant.space() / 2 } else { ant.space().min(100) };
    let stocked = ant.board.supplies.iter().filter(|supply| supply.stock >= least);
    let nearest = stocked.min_by_key(|supply| distance(supply))?;
    (distance(nearest) <= reach || starved).then_some(nearest.pos)
}
