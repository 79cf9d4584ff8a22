//! Upgraders: they sit round the feeder, and those on the inner seats pass energy to the outer ones.

use screeps::StructureType;

use super::{Ant, State, Stimulus, carry};
use crate::knob;
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::Board;
use crate::world::{Creep, Kind, Labour, Target, reaches};

/// An upgrader looks for a seat nearer the feeder this often.
const RESEAT_TICKS: u32 = 16;

/// It walks once in its life, `distance` steps, so it has few legs.
pub fn body(energy: u32, most_work: u32, distance: u32) -> Option<Body> {
    let work_per_move = if distance as f32 > knob("upfar", 20.0) { 3 } else { knob("upmove", 4.0) as u32 };
    let lean = Body::largest(energy, most_work, |work| {
        Body::worker(work, work.div_ceil(knob("upcarry", 8.0) as u32), work.div_ceil(work_per_move))
    })?;
    Some(lean)
}

pub(super) fn announce(state: State, creep: &Creep, board: &mut Board) {
    if let Some(seat) = board.seats.iter_mut().find(|seat| state == State::Upgrading(Some(seat.pos))) {
        seat.taken = true;
    }
    let outer = !reaches(creep.pos, board.feeder, 1) && reaches(creep.pos, board.controller, 3);
    if outer && creep.energy <= 3 * creep.body.work {
        board.begging.push((creep.id, creep.pos, creep.capacity.saturating_sub(creep.load())));
    }
}

pub(super) fn act(ant: &mut Ant) {
    let seat = choose_seat(ant);
    ant.enter(State::Upgrading(seat), Stimulus::Upgrade);
    let in_range = Goal::near(ant.board.controller, 3);
    if ant.go(seat.map_or(in_range, Goal::on)) {
        ant.stride = super::Stride::Stay(Some(in_range));
    }
    if !ant.is_home() {
        return;
    }
    let (work, feeder) = (ant.creep.body.work, ant.board.feeder);
    let own_site = ant.room.site(feeder.xy()).filter(|site| site.kind == StructureType::Container);
    if ant.creep.energy > 0 && own_site.is_some() && ant.reaches(feeder, 3) && ant.board.build_allowance > 0.0 {
        ant.board.build_allowance -= work as f32;
        ant.orders.labour = Some(Labour::Build(feeder));
        ant.energy = ant.energy.saturating_sub(work * screeps::BUILD_POWER);
    } else if ant.board.upgrading && ant.reaches(ant.board.controller, 3) && ant.creep.energy > 0 {
        ant.orders.upgrade = true;
        ant.energy = ant.energy.saturating_sub(work);
    }
    let Some((holder, amount)) = food(ant) else { return };
    if ant.reaches(feeder, 1) {
        carry::share(ant, work);
    }
    if ant.energy < work {
        ant.take_energy(holder, amount);
    }
}

/// The energy in reach that is best eaten first: a pile, then a link, then a container.
fn food(ant: &Ant) -> Option<(Target, u32)> {
    let here = ant.pos().xy();
    let links = ant.room.ours(StructureType::Link).filter(|link| link.energy > 0 && link.xy.is_near_to(here));
    let stores = ant.room.loose_energy(here, 1).chain(links.map(|link| (ant.room.target(link), link.energy)));
    stores.min_by_key(|(holder, _)| match holder.kind {
        Kind::Structure(StructureType::Container) => 2,
        Kind::Structure(_) => 1,
        _ => 0,
    })
}

fn choose_seat(ant: &mut Ant) -> Option<screeps::Position> {
    let (feeder, here) = (ant.board.feeder, ant.pos());
    let held = match ant.mind.state {
        State::Upgrading(Some(seat)) if ant.board.seats.iter().any(|known| known.pos == seat) => Some(seat),
        _ => None,
    };
    let restless = (ant.now() + ant.creep.id.0).is_multiple_of(RESEAT_TICKS);
    if held.is_some_and(|seat| seat.is_near_to(feeder) || !restless) {
        return held;
    }
    let rank = |pos: screeps::Position| (pos.get_range_to(feeder), pos.get_range_to(here));
    let best = ant.board.seats.iter_mut().filter(|seat| !seat.taken).min_by_key(|seat| rank(seat.pos));
    match best.filter(|best| held.is_none_or(|seat| rank(best.pos).0 < rank(seat).0)) {
        Some(best) => {
            best.taken = true;
            Some(best.pos)
        }
        None => held,
    }
}
