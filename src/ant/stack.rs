//! The interrupt stack: the stimuli that outweigh any caste's work, the weightiest first.

use screeps::StructureType;

use super::{Ant, State, Stimulus, Stride};
use crate::trail::{Goal, alarm_at};
use crate::work::Caste;

/// Having fled, an ant keeps going for this long, so that it does not dither at the edge of the alarm.
const FLIGHT_TICKS: u32 = 4;

/// Returns whether a stimulus has taken the ant's turn.
pub(super) fn interrupt(ant: &mut Ant) -> bool {
    ant.mind.birth.caste != Caste::Soldier && (alarm(ant) || wounds(ant))
}

fn alarm(ant: &mut Ant) -> bool {
    let here = ant.pos().xy();
    let level = if ant.room.strangers.is_empty() { 0 } else { alarm_at(ant.room, here) };
    if level == 0 {
        let still_running = ant.mind.state == State::Fleeing
            && ant.mind.stimulus == Stimulus::Alarm
            && ant.now() - ant.mind.since < FLIGHT_TICKS;
        if still_running {
            ant.go(Goal::near(ant.board.lounge, 3));
        }
        return still_running;
    }
    let covered = |xy| ant.room.structure(StructureType::Rampart, xy).is_some_and(|rampart| rampart.works());
    if ant.room.is_in_our_safe_mode(ant.now()) || covered(here) {
        return false;
    }
    let exposure = |xy| if covered(xy) { 0 } else { alarm_at(ant.room, xy) };
    let hearth = ant.board.hearth;
    let mut ways: Vec<_> = ant.senses.trails.elbow_room(ant.pos()).filter(|(xy, _)| exposure(*xy) <= level).collect();
    ways.sort_by_key(|(xy, tile)| {
        (tile.is_mire(), exposure(*xy), crate::world::at(ant.room.name, *xy).get_range_to(hearth))
    });
    ant.stride = Stride::Onto(ways.into_iter().map(|(xy, _)| xy).collect());
    ant.enter(if ant.is_home() { State::Sheltering } else { State::Fleeing }, Stimulus::Alarm);
    true
}

/// Towers heal for next to nothing, so an ant that cannot work goes to one.
fn wounds(ant: &mut Ant) -> bool {
    let lamed = ant.creep.hits + 100 <= ant.creep.hits_max;
    let home = ant.senses.world.rooms.get(&ant.board.home);
    if !lamed || ant.is_home() || home.is_none_or(|home| home.ours(StructureType::Tower).next().is_none()) {
        return false;
    }
    ant.enter(State::Recovering, Stimulus::Wounds);
    ant.go(Goal::near(ant.board.lounge, 3));
    true
}

/// Runs after the caste has chosen, and may overrule where it walks.
pub fn restrain(_ant: &mut Ant) {}
