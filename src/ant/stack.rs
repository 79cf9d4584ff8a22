//! The interrupt stack: the stimuli that outweigh any caste's work, the weightiest first.

use screeps::{Part, StructureType};

use super::{Ant, Hindrance, State, Stimulus, Stride, goods, porter};
use crate::geometry::SortSmall;
use crate::geometry::{around, within};
use crate::trail::{Goal, alarm_at};
use crate::work::garrison::Evacuation;
use crate::work::{Caste, Habit};
use crate::world::{Holder, SIDES, at};

/// Having fled, an ant keeps going for this long, so that it does not dither at the edge of the alarm.
const FLIGHT_TICKS: u32 = 4;
/// An ant allows for this many steps, and these spare ticks, to be out of a nuke's way.
const ESCAPE_STEPS: u32 = 50;
const ESCAPE_SPARE_TICKS: u32 = 30;
/// No body needs longer.
const LONGEST_ESCAPE: u32 = 600;
/// How near the middle of a room an ant waits, so that it is not pushed onto an exit.
const CLEAR_OF_EXITS: u8 = 21;
/// From this near an exit, an ant minds what is behind it.
const EXIT_NOTICE: i32 = 6;

/// Returns whether a stimulus has taken the ant's turn.
pub(super) fn interrupt(ant: &mut Ant) -> bool {
    let garrison = &ant.board.garrison;
    let at_peace = ant.room.strangers.is_empty()
        && garrison.impact.is_none()
        && garrison.evacuation != Evacuation::Everything
        && ant.creep.hits == ant.creep.hits_max
        && !matches!(ant.mind.state, State::Fleeing | State::Sheltering);
    !at_peace && (nuke(ant) || (!is_fighter(ant) && (escape(ant) || alarm(ant) || evacuation(ant) || wounds(ant))))
}

/// Its nest's industry may call any ant: to the labs before it starts work, or an operator to its next task.
pub(super) fn summons(ant: &mut Ant) -> bool {
    let Some(&summons) = ant.board.errands.summons(ant.creep.id) else { return false };
    ant.enter(State::Busy(summons.purpose), Stimulus::Summons);
    if ant.go(Goal::near(summons.to, summons.range))
        && let Some(chore) = summons.chore
    {
        goods::perform(ant, chore);
    }
    true
}

/// Runs after the caste has chosen, and keeps a worker from walking into the enemy.
pub(super) fn restrain(ant: &mut Ant) {
    if ant.board.garrison.shelter.is_some() {
        keep_behind_walls(ant);
    }
    if ant.board.garrison.call.is_some() {
        keep_out_of_raided_rooms(ant);
    }
}

/// It waits short of the exit to a room where enemies were last seen, if its way leads through there.
fn keep_out_of_raided_rooms(ant: &mut Ant) {
    let Stride::Toward(goal) = ant.stride else { return };
    let (world, atlas, here) = (ant.senses.world, ant.senses.atlas, ant.room.name);
    let raided = |room| atlas.get(room).is_some_and(|it| it.owner != Holder::Us && it.menace_at(world.time).is_some());
    let ahead = |(dx, dy): (i32, i32)| ant.pos().checked_add((dx * EXIT_NOTICE, dy * EXIT_NOTICE)).ok();
    let mut beyond = SIDES.into_iter().filter_map(ahead).map(|pos| pos.room_name()).filter(|room| *room != here);
    let Some(next) = beyond.find(|room| raided(*room)).filter(|_| !raided(here) && !is_fighter(ant)) else { return };
    if ant.senses.trails.route(world, here, goal.pos.room_name()).is_some_and(|way| way.rooms.first() == Some(&next)) {
        wait_in(ant, here);
        ant.mind.hindrance = Some(Hindrance::Raid(next));
    }
}

fn keep_behind_walls(ant: &mut Ant) {
    let garrison = &ant.board.garrison;
    let (Some(shelter), Stride::Toward(goal)) = (&garrison.shelter, ant.stride) else { return };
    let here = ant.pos().xy();
    if !ant.is_home() || !shelter.is_inside(here) || is_fighter(ant) {
        return;
    }
    let in_room = goal.pos.room_name() == ant.room.name;
    let places = within(goal.pos.xy(), goal.range.min(3)).filter(|xy| in_room && shelter.footing(*xy) > 0);
    let (safe, others): (Vec<_>, Vec<_>) = places.partition(|xy| shelter.is_inside(*xy) && shelter.alarm(*xy) == 0);
    let taken = |xy| ant.senses.world.creeps.iter().any(|creep| creep.pos == at(ant.room.name, xy));
    match safe.iter().min_by_key(|xy| (taken(**xy), shelter.is_exposed(**xy, 3), xy.get_range_to(here))) {
        Some(xy) if !others.is_empty() => ant.stride = Stride::Toward(Goal::on(at(ant.room.name, *xy))),
        None if garrison.curfew && !garrison.is_open(goal.pos, ant.board.home) => {
            (ant.stride, ant.mind.hindrance) = (Stride::Onto(shelter.way_in(here)), Some(Hindrance::Curfew))
        }
        _ => {}
    }
}

fn is_fighter(ant: &Ant) -> bool {
    ant.is(Habit::Fights)
        || ant.creep.limbs.iter().any(|limb| matches!(limb.part, Part::Attack | Part::RangedAttack | Part::Heal))
}

fn wait_in(ant: &mut Ant, room: screeps::RoomName) {
    ant.go(Goal::near(Goal::room(room).pos, CLEAR_OF_EXITS));
}

/// A nuke kills every creep in the room, wherever it stands.
fn nuke(ant: &mut Ant) -> bool {
    let (Some(impact), Some(hideout)) = (ant.board.garrison.impact, ant.board.garrison.hideout) else { return false };
    let body = ant.creep.body;
    let pace = body.weight(ant.creep.capacity).div_ceil(body.moves.max(1)).max(1);
    let left = impact.saturating_sub(ant.now());
    let works_here = ant.mind.birth.post.is_some_and(|post| post.room_name() == ant.room.name);
    if left > (ESCAPE_STEPS * pace + ESCAPE_SPARE_TICKS).min(LONGEST_ESCAPE) || (works_here && !ant.is_home()) {
        return false;
    }
    ant.enter(State::Busy("keeping out of a nuke's way"), Stimulus::Nuke(impact));
    wait_in(ant, if ant.is_home() { hideout } else { ant.room.name });
    true
}

/// From a nest that is lost, it makes for the exit that keeps it furthest from the enemy.
fn escape(ant: &mut Ant) -> bool {
    let shelter = ant.board.garrison.shelter.as_ref().filter(|_| ant.is_home());
    let Some(steps) = shelter.and_then(|shelter| shelter.way_out(ant.pos().xy())) else { return false };
    ant.stride = Stride::Onto(steps);
    ant.enter(State::Busy("leaving a nest that cannot be held"), Stimulus::Evacuation);
    true
}

fn alarm(ant: &mut Ant) -> bool {
    if ant.room.is_in_our_safe_mode(ant.now()) {
        return false;
    }
    let here = ant.pos().xy();
    let shelter = ant.board.garrison.shelter.as_ref().filter(|_| ant.is_home());
    let covered = |xy| ant.room.cover(xy).is_some();
    let exposure = |xy| match shelter {
        Some(shelter) => shelter.alarm(xy).into(),
        None if covered(xy) => 0,
        None => alarm_at(ant.room, xy),
    };
    let level = exposure(here);
    let fleeing = ant.mind.stimulus == Stimulus::Alarm && matches!(ant.mind.state, State::Fleeing | State::Sheltering);
    let state = if ant.is_home() { State::Sheltering } else { State::Fleeing };
    if level == 0 {
        if !fleeing || ant.now() - ant.mind.since >= FLIGHT_TICKS || shelter.is_some_and(|it| it.is_inside(here)) {
            return false;
        }
        ant.stride = match shelter {
            Some(shelter) => Stride::Onto(shelter.way_in(here)),
            None => Stride::Toward(Goal::near(ant.board.places.parking, 3)),
        };
        return true;
    }
    let inward = shelter.map(|shelter| shelter.way_in(here)).filter(|steps| steps.first().is_some());
    ant.stride = Stride::Onto(inward.unwrap_or_else(|| {
        let tile = |xy| ant.senses.trails.surfaces.tile(at(ant.room.name, xy));
        // An exit ends the chase, but one that it has just come through leads straight back.
        let ways = around(here).filter(|xy| tile(*xy).is_open() && !(xy.is_room_edge() && here.is_room_edge()));
        let after = |xy: screeps::RoomXY| if xy.is_room_edge() { 0 } else { exposure(xy) };
        let mut ways: Vec<_> = ways.filter(|xy| after(*xy) <= level && !here.is_room_edge()).collect();
        ways.sort_small_by_key(|xy| {
            (tile(*xy).is_bare_swamp(), after(*xy), at(ant.room.name, *xy).get_range_to(ant.board.places.first_spawn))
        });
        ways.into_iter().collect()
    }));
    ant.enter(state, Stimulus::Alarm);
    ant.mind.since = ant.now();
    true
}

/// Carriers take what they can with them. Brood workers stay for as long as there is a queen to feed.
fn evacuation(ant: &mut Ant) -> bool {
    let garrison = &ant.board.garrison;
    let caste = ant.mind.birth.caste;
    let nursing = caste == Caste::Brood && ant.room.ours(StructureType::Spawn).next().is_some();
    if garrison.evacuation != Evacuation::Everything || nursing {
        return false;
    }
    let (haven, hideout) = (garrison.haven, garrison.hideout);
    if ant.is(Habit::Carries) && porter::move_out(ant) {
        return true;
    }
    ant.enter(State::Busy("leaving a nest that cannot be held"), Stimulus::Evacuation);
    match (haven, hideout) {
        (Some(haven), _) if haven.room_name() == ant.room.name => {
            (ant.mind.birth.home, ant.mind.birth.post) = (haven.room_name(), None);
            ant.go(Goal::near(haven, 3));
        }
        (Some(haven), _) => drop(ant.go(Goal::near(haven, 3))),
        (None, Some(hideout)) => wait_in(ant, if ant.is_home() { hideout } else { ant.room.name }),
        (None, None) => return false,
    }
    true
}

/// Towers heal for next to nothing, so an ant that has lost parts goes to one.
pub(super) fn wounds(ant: &mut Ant) -> bool {
    let lamed = ant.creep.hits + 100 <= ant.creep.hits_max;
    let home = ant.senses.world.rooms.get(&ant.board.home);
    if !lamed || ant.is_home() || home.is_none_or(|home| home.ours(StructureType::Tower).next().is_none()) {
        return false;
    }
    ant.enter(State::Recovering, Stimulus::Wounds);
    ant.go(Goal::near(ant.board.places.parking, 3));
    true
}
