//! Where walls split a room, the way from one part to another leads through the next room. An ant that chose again
//! there would turn back, and go to and fro for life.

use super::{Ant, Stride};
use crate::trail::Goal;
use crate::work::{Caste, Habit};

const LONGEST_DETOUR: u32 = 200;

/// Remembers a goal in the ant's own room.
pub(super) fn note(ant: &mut Ant) {
    let is_looter = ant.mind.birth.caste == Caste::Raider && ant.creep.capacity > 0;
    // Those who fight or heal on the way must think on every tick.
    let is_alert = (ant.is(Habit::Fights) || ant.is(Habit::Fearless)) && !is_looter;
    ant.mind.heading = match ant.stride {
        Stride::Toward(goal) if !is_alert && goal.pos.room_name() == ant.room.name => Some((goal, ant.now())),
        _ => None,
    };
}

/// Returns whether the ant is outside the room of that goal, and so walks on toward it.
pub(super) fn follow(ant: &mut Ant) -> bool {
    let outside = |(goal, since): &(Goal, u32)| {
        goal.pos.room_name() != ant.room.name && ant.now().abs_diff(*since) < LONGEST_DETOUR
    };
    ant.mind.heading.filter(outside).map(|(goal, _)| ant.go(goal)).is_some()
}
