//! Upgrading: workers sit round the feeder, and those on the inner seats pass energy to the outer ones.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus, carry};
use crate::trail::Goal;
use crate::work::Board;
use crate::world::{Creep, Kind, Labour, Target, reaches};

/// An upgrader looks for a seat nearer the feeder this often.
const RESEAT_TICKS: u32 = 16;

/// What upgraders eat from: the controller's link once it stands, and the feeder until then.
fn food_store(board: &Board) -> Position {
    board.errands.feeder_link.unwrap_or(board.places.feeder)
}

pub(super) fn announce(state: State, creep: &Creep, board: &mut Board) {
    if let Some(seat) = board.upgrading.seats.iter_mut().find(|seat| state == State::Upgrading(Some(seat.pos))) {
        seat.holder = seat.holder.filter(|_| creep.pos != seat.pos).or(Some(creep.id));
    }
    let outer = !reaches(creep.pos, food_store(board), 1) && reaches(creep.pos, board.places.controller, 3);
    if outer && creep.energy * 2 <= creep.capacity.max(6 * creep.body.work) {
        board.hungry.push((creep.id, creep.pos, creep.capacity.saturating_sub(creep.load())));
    }
}

pub(super) fn act(ant: &mut Ant) {
    let seat = choose_seat(ant);
    ant.enter(State::Upgrading(seat), Stimulus::Upgrade(ant.board.upgrading.rule));
    let in_range = Goal::near(ant.board.places.controller, 3);
    if ant.go(seat.map_or(in_range, Goal::on)) {
        ant.stride = super::Stride::Stay(Some(in_range));
    }
    if !ant.is_home() {
        return;
    }
    let (work, feeder) = (ant.creep.body.work, ant.board.places.feeder);
    let own_site = ant.room.site(feeder.xy()).filter(|site| site.kind == StructureType::Container);
    if ant.creep.energy > 0 && own_site.is_some() && ant.reaches(feeder, 3) && ant.board.works.allowance > 0.0 {
        ant.board.works.allowance -= work as f32;
        ant.orders.labour = Some(Labour::Build(feeder));
        ant.energy = ant.energy.saturating_sub(work * screeps::BUILD_POWER);
    } else if ant.board.upgrading.rule.allows() && ant.reaches(ant.board.places.controller, 3) && ant.creep.energy > 0 {
        ant.orders.upgrade = true;
        ant.energy = ant.energy.saturating_sub(work);
    }
    let food_store = food_store(ant.board);
    let ring = ant.pos().get_range_to(food_store);
    carry::share(ant, work, |neighbour| neighbour.get_range_to(food_store) > ring);
    if ant.energy < work
        && let Some((holder, amount)) = food(ant)
    {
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

/// It stays wherever it finds itself seated, for a heavy body is slow to move, but now and then looks for a better seat.
fn choose_seat(ant: &mut Ant) -> Option<Position> {
    let (feeder, here, id) = (food_store(ant.board), ant.pos(), ant.creep.id);
    let rank = |pos: Position| (pos.get_range_to(feeder), pos.get_range_to(here));
    let held = ant.board.upgrading.seats.iter().find(|seat| seat.holder == Some(id)).map(|seat| seat.pos);
    let restless = (ant.now() + id.0).is_multiple_of(RESEAT_TICKS);
    if held == Some(here) && (here.is_near_to(feeder) || !restless) {
        return held;
    }
    let free = ant
        .board
        .upgrading
        .seats
        .iter()
        .filter(|seat| seat.holder.is_none_or(|holder| holder == id))
        .map(|seat| seat.pos);
    // From afar any seat is as near as another, and changing its mind would only cost a new flow field.
    let best = held.filter(|_| !ant.reaches(feeder, 4)).or_else(|| free.min_by_key(|pos| rank(*pos)))?;
    ant.board.upgrading.seats.iter_mut().filter(|seat| seat.pos == best).for_each(|seat| seat.holder = Some(id));
    Some(best)
}
