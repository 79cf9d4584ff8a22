//! Whether an ant is getting anywhere. One that is not gives its goal up, and keeps out of its nest's dead ends.

use screeps::Position;

use super::{Ant, State, Stimulus, Stride};
use crate::trail::Goal;
use crate::work::{Habit, Obstacle};
use crate::world::reaches;

/// The ticks after which it is said to be stuck, and after which it gives up: with no way, and with a way that is
/// blocked. A search that found nothing is made again every 50 ticks, and traffic sorts itself out.
const WITH_NO_WAY: [u32; 2] = [5, 100];
const WITH_A_WAY: [u32; 2] = [20, 250];
/// It goes in circles if it comes back to one tile this often, after so many steps with no arrival and no work.
const MOST_LAPS: u8 = 3;
const LEAST_CIRCLING_TICKS: u32 = 200;
/// It leaves a goal that only it could not reach alone for this long.
const PAUSE_TICKS: u32 = 50;

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    journey: Option<Journey>,
    pub given_up: Option<Failure>,
}

/// Since it last arrived anywhere or did any work. Ticks of fatigue are not counted.
#[derive(Clone, Copy, Debug)]
struct Journey {
    goal: Goal,
    ticks: u32,
    last: Position,
    /// For how long it has not moved, and what would keep it from the next step.
    still: u32,
    obstacle: Obstacle,
    /// Moved each time `ticks` doubles, which finds a circle of any length (Brent's method).
    anchor: Position,
    laps: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub goal: Goal,
    pub obstacle: Obstacle,
    pub at: u32,
}

impl Journey {
    fn failure(&self, stage: usize) -> Option<Obstacle> {
        let patience = if has_no_way(self.obstacle) { WITH_NO_WAY } else { WITH_A_WAY };
        let circles = self.laps >= MOST_LAPS && self.ticks >= LEAST_CIRCLING_TICKS;
        (self.still >= patience[stage]).then_some(self.obstacle).or(circles.then_some(Obstacle::Circles))
    }
}

fn has_no_way(obstacle: Obstacle) -> bool {
    matches!(obstacle, Obstacle::NoWay | Obstacle::Lame)
}

impl Progress {
    /// It has arrived, worked, or been turned aside.
    pub fn settle(&mut self) {
        self.journey = None;
        self.given_up = self.given_up.filter(|_| !self.is_lost());
    }

    /// Counts a tick on the way to `goal`. Returns the obstacle once it is time to give up.
    pub fn walk(&mut self, pos: Position, goal: Goal, obstacle: Obstacle) -> Option<Obstacle> {
        if self.is_lost() {
            self.given_up = self.given_up.filter(|_| has_no_way(obstacle));
            return None;
        }
        let new = Journey { goal, ticks: 0, last: pos, still: 0, obstacle, anchor: pos, laps: 0 };
        let journey = self.journey.get_or_insert(new);
        let moved = journey.last != pos;
        journey.still = if moved && !has_no_way(obstacle) { 0 } else { journey.still + 1 };
        journey.laps = journey.laps.saturating_add(u8::from(moved && pos == journey.anchor));
        (journey.goal, journey.ticks, journey.last, journey.obstacle) = (goal, journey.ticks + 1, pos, obstacle);
        if journey.ticks.is_power_of_two() {
            (journey.anchor, journey.laps) = (pos, 0);
        }
        journey.failure(1)
    }

    pub fn give_up(&mut self, failure: Failure) {
        *self = Self { journey: None, given_up: Some(failure) };
    }

    /// The goal that it is still trying for, and failing to reach.
    pub fn stuck(&self) -> Option<(Goal, Obstacle)> {
        self.journey.and_then(|journey| Some((journey.goal, journey.failure(0)?)))
    }

    /// Whether it can get nowhere at all, and so is of no more use than a dead ant.
    pub fn is_lost(&self) -> bool {
        self.given_up.is_some_and(|it| matches!(it.obstacle, Obstacle::ShutIn | Obstacle::Lame))
    }
}

fn is_at_bay(ant: &Ant) -> bool {
    (ant.is(Habit::Fights) || ant.is(Habit::Fearless)) && ant.room.hostiles().next().is_some()
}

/// A lost ant claims no work, and waits for a way home. Returns whether that has taken its turn.
pub(super) fn wait_for_a_way(ant: &mut Ant) -> bool {
    let progress = &ant.mind.progress;
    let Some(failure) = progress.given_up.filter(|_| progress.is_lost() && !is_at_bay(ant)) else { return false };
    ant.rest_for(Stimulus::GaveUp(failure));
    true
}

/// Runs after the caste has chosen, and turns it back from a goal that has been given up.
pub(super) fn keep_out_of_dead_ends(ant: &mut Ant) {
    if ant.board.dead_ends.is_empty() && ant.mind.progress.given_up.is_none() {
        return;
    }
    let Stride::Toward(goal) = ant.stride else { return };
    let Some(failure) = given_up(ant, goal) else { return };
    // Any other tile beside its source will do for a miner whose seat is lost.
    let beside = ant.mind.birth.post.filter(|post| goal.range == 0 && reaches(goal.pos, *post, 1)).map(Goal::beside);
    if let Some(beside) = beside.filter(|it| given_up(ant, *it).is_none()) {
        ant.go(beside);
    } else if !is_at_bay(ant) {
        ant.rest_for(Stimulus::GaveUp(failure));
        if let Stride::Toward(home) = ant.stride
            && given_up(ant, home).is_some()
        {
            ant.stride = Stride::Stay(None);
        }
    }
}

fn given_up(ant: &mut Ant, goal: Goal) -> Option<Failure> {
    let now = ant.now();
    let own = ant.mind.progress.given_up.filter(|it| it.goal == goal && now.abs_diff(it.at) < PAUSE_TICKS);
    let marked =
        ant.board.dead_ends.iter_mut().find(|it| it.covers(goal) && !matches!(ant.mind.state, State::Scouting(_)));
    marked.map_or(own, |dead| {
        dead.wanted_at = now;
        Some(Failure { goal, obstacle: dead.obstacle, at: dead.since })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::staging::pos;

    /// The first obstacle in a life of these steps.
    fn verdict(x_at: impl Fn(u32) -> u32) -> Option<Obstacle> {
        let (mut progress, goal) = (Progress::default(), Goal::on(pos("W1N1", 1, 1)));
        let place = |tick| pos("W99N1", 0, 25).checked_add((x_at(tick) as i32, 0)).unwrap();
        (0..1500).find_map(|tick| progress.walk(place(tick), goal, Obstacle::Crowd))
    }

    #[test]
    fn a_long_or_slow_walk_is_progress_and_a_circle_is_not() {
        assert_eq!([verdict(|tick| tick), verdict(|tick| tick / 200)], [None, None]);
        assert_eq!(verdict(|tick| tick.min(300)), Some(Obstacle::Crowd));
        for period in [2, 7, 60, 120] {
            assert_eq!(verdict(|tick| tick.min(40) + tick % period), Some(Obstacle::Circles), "{period}");
        }
    }
}
