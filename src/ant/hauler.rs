//! Haulers: one pool for all of a nest's mines. Each goes where a full load will be waiting when it arrives.

use screeps::Position;

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus, goods, withdrawal};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Caste, Demand, Sink, Supply};

/// It leaves home only if it would wait no longer than this for its load.
const LONGEST_WAIT: f32 = 5.0;
/// A tick of waiting is worse than a tick of walking, since someone must walk to the far mines anyway.
const WAIT_WEIGHT: f32 = 8.0;
/// The ticks of walking that each energy waiting beyond a load makes up for: as a rule, and when it is driven to haul.
const GLUT_WEIGHT: [f32; 2] = [0.05, 0.09];
const GREATEST_GLUT: f32 = 2000.0;
/// A spill is worth this many ticks of walking for a full load, and less for less. Any full load is worth its trip.
const SALVAGE_TICKS: f32 = 150.0;
/// What a tick of a large hauler's time is worth, with the walls that a straight line leaves out.
const ENERGY_PER_DETOUR_TICK: u32 = 10;
/// With less life than this and nothing to fetch, it retires.
const LAST_TICKS: u32 = 50;
/// It draws on a store for a demand that lacks this much, or half its load if that is less.
const LEAST_DRAW: u32 = 200;

/// `paved` haulers have half the legs, which is enough on roads.
pub fn body(energy: u32, most_carry: u32, paved: bool) -> Option<Body> {
    Body::largest(energy, most_carry, |carry| Body::worker(0, carry, if paved { carry.div_ceil(2) } else { carry }))
        .map(|body| if paved && body.carry > 1 { Body::worker(0, body.carry & !1, body.carry / 2) } else { body })
}

pub(super) fn act(ant: &mut Ant) {
    haul(ant, GLUT_WEIGHT[0]);
}

/// A porter with an errand of its own has no time for it.
pub(super) fn clear_piles(ant: &mut Ant) -> bool {
    let garrison = &ant.board.garrison;
    let free = ant.mind.birth.post.is_none() && garrison.haven.is_none() && garrison.spoils.is_empty();
    (free || ant.mind.birth.caste == Caste::Hauler).then(|| haul(ant, GLUT_WEIGHT[1])).is_some()
}

fn haul(ant: &mut Ant, glut_weight: f32) {
    if goods::shed(ant) {
        return;
    }
    // Finishing one errand and starting on the next in the same tick saves two ticks a trip.
    if resume(ant) == Progress::Done {
        ant.enter(State::Resting, Stimulus::Load);
        choose(ant, glut_weight);
    }
    let nursing = matches!(ant.mind.state, State::Delivering(Sink::Spawns) | State::Nursing(_));
    match ant.is_home() {
        _ if ant.energy == 0 || nursing => {}
        true => carry::fill_at_hand(ant),
        false => carry::share(ant, 0, |_| true),
    }
}

fn resume(ant: &mut Ant) -> Progress {
    let state = ant.mind.state;
    let was_nursing = matches!(state, State::Delivering(Sink::Spawns) | State::Nursing(_));
    match state {
        // Another hauler filled the store in the same tick, so the load did not go in.
        State::Collecting(pos) if ant.energy * 2 > ant.creep.capacity && !ant.reaches(pos, 3) && ant.is_home() => {
            Progress::Done
        }
        State::Collecting(pos) if !still_needed(ant, pos) => Progress::Done,
        State::Collecting(pos) => {
            let pos = spill_on_the_way(ant, pos)
                .inspect(|spill| carry::start_collecting(ant, *spill, Stimulus::Work))
                .unwrap_or(pos);
            let back = ant.board.supply(pos).map_or(0, |supply| supply.back);
            carry::collect(ant, pos, ant.life() > back + 10)
        }
        State::Homing if !ant.is_home() && ant.energy * 3 > ant.creep.capacity => {
            ant.go(Goal::near(ant.board.places.drop_off, 2));
            Progress::Busy
        }
        // The spawns are claimed anew each tick, nearest ant first, so that whoever is best placed serves it.
        State::Delivering(Sink::Spawns) | State::Nursing(_) | State::Delivering(Sink::Feeder | Sink::Larder)
            if ant.energy > 0
                && ant.is_home()
                && carry::start_delivering(ant, |sink| {
                    sink == Sink::Spawns || (sink < Sink::Feeder && !was_nursing)
                }) =>
        {
            carry::deliver(ant)
        }
        State::Delivering(Sink::Spawns) | State::Nursing(_) => Progress::Done,
        _ => carry::deliver(ant),
    }
}

fn choose(ant: &mut Ant, glut_weight: f32) {
    let laden = ant.energy * 3 > ant.creep.capacity;
    if laden && !ant.is_home() {
        if let Some(supply) = top_up(ant) {
            carry::start_collecting(ant, supply, Stimulus::Work);
            carry::collect(ant, supply, true);
            return;
        }
        ant.enter(State::Homing, Stimulus::Load);
        ant.go(Goal::near(ant.board.places.drop_off, 2));
        return;
    }
    // A remnant goes out again with it, unless the spawns are starving or there is nothing to fetch.
    let supply = if laden { None } else { best_supply(ant, glut_weight) };
    let serves = |sink| supply.is_none() || sink == Sink::Spawns;
    if ant.energy > 0 && ant.is_home() && carry::start_delivering(ant, serves) {
        carry::deliver(ant);
    } else if let Some(supply) = supply {
        carry::start_collecting(ant, supply, Stimulus::Work);
        carry::collect(ant, supply, true);
    } else if ant.energy == 0
        && ant.board.supplies.iter().all(|supply| supply.reserve.is_some() || !can_return(ant, supply))
        && ant.life() < LAST_TICKS
    {
        ant.retire(Stimulus::Age);
    } else {
        ant.rest();
    }
}

/// A load from a store at home is claimed anew each tick for the demand that it is to serve. Others always are needed.
fn still_needed(ant: &mut Ant, supply: Position) -> bool {
    let space = ant.space();
    let Some(rank) = ant.board.supply(supply).and_then(|supply| supply.reserve) else { return true };
    let demand = ant.board.demands.iter_mut().find(|demand| demand.sink < rank && demand.lack_in(0) > 0);
    demand.map(|demand| demand.claimed += space).is_some()
}

/// An unclaimed spill in the room of the mine that it is bound for, if it repays the detour.
fn spill_on_the_way(ant: &Ant, mine: Position) -> Option<Position> {
    let is_mine = ant.board.mines.iter().any(|it| it.source == mine);
    if !is_mine || ant.is_home() || ant.room.name != mine.room_name() || ant.energy > 0 {
        return None;
    }
    let spills = ant.board.supplies.iter().filter(|it| it.spread == 0 && it.claimed == 0 && ant.reaches(it.pos, 49));
    let gain = |spill: &Supply| {
        let detour = ant.pos().get_range_to(spill.pos) + spill.pos.get_range_to(mine) - ant.pos().get_range_to(mine);
        spill
            .stock
            .min(ant.space())
            .checked_sub((detour + 2) * ENERGY_PER_DETOUR_TICK)
            .filter(|_| can_return(ant, spill))
    };
    spills.filter_map(|spill| Some((gain(spill)?, spill.pos))).max_by_key(|(gain, _)| *gain).map(|(_, pos)| pos)
}

/// The nearest place in this room where a part load can be made up, if that repays the walk.
fn top_up(ant: &Ant) -> Option<Position> {
    let walk = |supply: &Supply| ant.pos().get_range_to(supply.approach);
    let repays = |supply: &&Supply| {
        let gain = supply.stock.saturating_sub(supply.claimed).min(ant.space());
        gain > ant.creep.capacity / 4 && gain > walk(supply) * ENERGY_PER_DETOUR_TICK && can_return(ant, supply)
    };
    let here = ant.board.supplies.iter().filter(|supply| ant.reaches(supply.pos, 49));
    here.filter(repays).min_by_key(|supply| walk(supply)).map(|supply| supply.pos)
}

fn ticks_to(ant: &Ant, supply: &Supply) -> u32 {
    let straight = ant.board.ticks_between(ant.pos(), supply.approach);
    if ant.is_home() && supply.pos.room_name() != ant.board.home { supply.out } else { straight }
}

fn can_return(ant: &Ant, supply: &Supply) -> bool {
    ticks_to(ant, supply) + supply.back < ant.life()
}

fn best_supply(ant: &mut Ant, glut_weight: f32) -> Option<Position> {
    if let Some(reserve) = needed_reserve(ant) {
        return Some(reserve);
    }
    let space = ant.space() as f32;
    let cost = |supply: &Supply| {
        let there = ticks_to(ant, supply) as f32;
        // Abroad, the way home is much the same from any mine.
        let trip = there + if ant.is_home() { supply.back as f32 } else { 2.0 * there };
        let expected = supply.stock as f32 + supply.inflow * there - supply.claimed as f32;
        if supply.inflow == 0.0 {
            // Nothing more will come, so a part load is all that the trip earns.
            let share = (expected / space).min(1.0);
            return (share * SALVAGE_TICKS > trip.min(SALVAGE_TICKS - 10.0)).then(|| trip / share);
        }
        let wait = ((space - expected) / supply.inflow).max(0.0);
        let glut = (expected - space).clamp(0.0, GREATEST_GLUT);
        (wait <= LONGEST_WAIT || !ant.is_home()).then_some(trip + wait * WAIT_WEIGHT - glut * glut_weight)
    };
    let feasible = ant.board.supplies.iter().filter(|supply| supply.reserve.is_none() && can_return(ant, supply));
    let costed = feasible
        .filter(|supply| !withdrawal::shuns(ant, supply.pos.room_name()))
        .filter_map(|supply| Some((cost(supply)?, supply.pos)));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pos)| pos)
}

/// The store at home to draw on for a demand that no laden ant covers. The demand is claimed at once.
fn needed_reserve(ant: &mut Ant) -> Option<Position> {
    let space = ant.space();
    let board = &*ant.board;
    let demand = board
        .demands
        .iter()
        .position(|demand| demand.lack_in(0) >= LEAST_DRAW.min(space / 2))
        .filter(|_| ant.is_home())?;
    let Demand { sink, pos, .. } = board.demands[demand];
    let stocked = |supply: &&Supply| {
        supply.reserve.is_some_and(|rank| sink < rank) && supply.stock >= supply.claimed + space.min(LEAST_DRAW)
    };
    let walk = |supply: &Supply| board.ticks_between(ant.pos(), supply.pos) + board.ticks_between(supply.pos, pos);
    let reserve = board.supplies.iter().filter(stocked).min_by_key(|supply| walk(supply))?.pos;
    ant.board.demands[demand].claimed += space;
    Some(reserve)
}
