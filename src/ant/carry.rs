//! Fetching and delivering energy, for every caste that does.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus};
use crate::trail::Goal;
use crate::work::{Board, Demand, STORES, Sink, Supply, UpgradeRule};
use crate::world::{Kind, Load, Target};

/// From this near, an ant makes for the energy itself rather than for the supply's approach.
const SIGHT: u8 = 8;

/// A link is used when it saves this long a walk.
const SHORTCUT_TICKS: u32 = 4;
/// A demand must want this much for each tick of the walk to it.
const ENERGY_PER_TICK_WALKED: u32 = 3;
/// A load that a worker would take longer to use is left at its feet.
const LONGEST_FEEDING_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// It has used its turn.
    Busy,
    /// It may choose something else and start toward it at once.
    Done,
}

pub(super) fn claim_supply(board: &mut Board, pos: Position, amount: u32) {
    if let Some(supply) = board.supply(pos) {
        supply.claimed += amount;
    }
}

pub(super) fn claim_demand(board: &mut Board, sink: Sink, amount: u32) {
    if let Some(demand) = board.demand(sink) {
        demand.claimed += amount;
    }
}

/// The store or spill that a supply is best taken from, and what it holds. Piles come first, because they decay.
pub(super) fn holder(ant: &Ant, supply: &Supply) -> Option<(Target, u32)> {
    if supply.reserve == Some(Sink::Larder) {
        let store = STORES.into_iter().find_map(|kind| ant.room.structure(kind, supply.pos.xy()));
        return store.map(|store| (ant.room.target(store), store.energy));
    }
    let worth = |(target, amount): &(Target, u32)| {
        let perishes = !matches!(target.kind, Kind::Structure(_));
        (*amount).min(ant.space()) * if perishes { 20 } else { 1 } + u32::from(ant.reaches(target.pos, 1))
    };
    ant.room.loose_energy(supply.pos.xy(), supply.spread).max_by_key(worth)
}

/// Takes from a pile or container in reach, without a step.
pub(super) fn take_at_hand(ant: &mut Ant) {
    let nearest = ant.room.loose_energy(ant.pos().xy(), 1).next();
    nearest.map(|(holder, amount)| ant.take_energy(holder, amount));
}

pub(super) fn start_collecting(ant: &mut Ant, supply: Position, stimulus: Stimulus) {
    let space = ant.space();
    claim_supply(ant.board, supply, space);
    ant.enter(State::Collecting(supply), stimulus);
}

/// `patient` ants wait at a mine for a full load.
pub(super) fn collect(ant: &mut Ant, pos: Position, patient: bool) -> Progress {
    let Some(supply) = ant.board.supply(pos).copied().filter(|_| ant.space() > 0) else { return Progress::Done };
    if !ant.reaches(supply.approach, SIGHT) || ant.pos().is_room_edge() {
        ant.go(Goal::near(supply.approach, 1));
        return Progress::Busy;
    }
    let waits = patient && supply.inflow > 0.0;
    let Some((holder, amount)) = holder(ant, &supply) else {
        ant.go(Goal::near(supply.approach, 1));
        return if waits { Progress::Busy } else { Progress::Done };
    };
    if !ant.go(Goal::beside(holder.pos)) || ant.orders.take.is_some() {
        return Progress::Busy;
    }
    // Each sip costs an intent, so it takes its load in one.
    if waits && supply.stock + ant.creep.capacity / 20 < ant.space() && amount * 2 > supply.stock {
        return Progress::Busy;
    }
    let taken = ant.take_energy(holder, amount.min(supply.stock));
    if let Some(supply) = ant.board.supply(pos) {
        supply.stock -= taken;
        supply.claimed = supply.claimed.saturating_sub(taken);
    }
    ant.board.mine(pos).into_iter().for_each(|mine| mine.owed -= taken as f32);
    let nearly_full = ant.space() * 10 <= ant.creep.capacity;
    if nearly_full || (!waits && taken >= supply.stock) { Progress::Done } else { Progress::Busy }
}

/// Claims the most pressing demand that `serves` allows and nobody else covers.
pub(super) fn start_delivering(ant: &mut Ant, serves: impl Fn(Sink) -> bool) -> bool {
    let board = &mut *ant.board;
    let ticks = |demand: &Demand| board.ticks_between(ant.creep.pos, demand.pos);
    let least = |demand: &Demand| (ticks(demand) * ENERGY_PER_TICK_WALKED).min(ant.energy / 2);
    let is_open = |demand: &&Demand| serves(demand.sink) && demand.lack_in(ticks(demand)) > least(demand);
    let mut open = board.demands.iter().filter(is_open);
    // A nest that lays all it can would never get round to a controller that is about to lose a level.
    let starved = board.upgrading.rule == UpgradeRule::Rescue
        && board.supplies.iter().any(|it| it.reserve == Some(Sink::Feeder) && it.stock == 0);
    let rescue = open.clone().find(|it| starved && it.sink == Sink::Feeder && it.claimed == 0);
    let Some(first) = rescue.or_else(|| open.next()) else { return false };
    let shortcut = open
        .filter(|gate| first.sink == Sink::Larder && ticks(gate) + SHORTCUT_TICKS < ticks(first))
        .min_by_key(|gate| ticks(gate));
    let Some(demand) = board.demand(shortcut.unwrap_or(first).sink) else { return false };
    demand.claimed += ant.energy;
    let sink = demand.sink;
    if !(sink == Sink::Spawns && matches!(ant.mind.state, State::Nursing(_))) {
        ant.enter(State::Delivering(sink), Stimulus::Work);
    }
    true
}

pub(super) fn deliver(ant: &mut Ant) -> Progress {
    let sink = match ant.mind.state {
        State::Delivering(Sink::Spawns) | State::Nursing(_) => return nurse(ant),
        State::Delivering(sink) => sink,
        _ => return Progress::Done,
    };
    let Some(demand) = ant.board.demand(sink).copied().filter(|_| ant.energy > 0) else { return Progress::Done };
    if !ant.go(Goal::beside(demand.pos)) || ant.orders.give.is_some() {
        return Progress::Busy;
    }
    let kind = match sink {
        Sink::Ant(id) => return feed(ant, id),
        Sink::Tower(_) => StructureType::Tower,
        Sink::Larder => StructureType::Storage,
        Sink::Gate(_) => StructureType::Link,
        Sink::Spawns | Sink::Feeder => StructureType::Container,
    };
    let store = ant.room.structure(kind, demand.pos.xy());
    let space = store.map_or(0, |store| store.room_for_energy());
    let cramped = ant.board.larder.is_none() || store.is_some_and(|store| store.is_cluttered());
    let overflows = sink == Sink::Feeder && cramped && space < ant.energy;
    if overflows || (sink == Sink::Feeder && store.is_none()) {
        // An overflow is left where it stands, since stepping in among the upgraders jams the way.
        if (store.is_none() && !ant.go(Goal::on(demand.pos))) || ant.creep.energy == 0 {
            return Progress::Busy;
        }
        ant.orders.drop = Some(Load::energy(ant.creep.energy));
        ant.energy -= ant.creep.energy.min(ant.energy);
        return Progress::Done;
    }
    if ant.creep.energy == 0 {
        return Progress::Busy;
    }
    ant.give_energy(Target { pos: demand.pos, kind: Kind::Structure(kind) }, space);
    ant.board.demands.retain(|other| other.sink != sink || ant.energy == 0);
    Progress::Done
}

/// Stays by a worker, topping it up in few large gifts.
fn feed(ant: &mut Ant, id: crate::world::CreepId) -> Progress {
    let Some(worker) = ant.senses.world.creep(id) else { return Progress::Done };
    let space = worker.capacity.saturating_sub(worker.load());
    if space * 2 >= worker.capacity || space >= ant.energy {
        ant.give_energy(Target { pos: worker.pos, kind: Kind::Creep(id) }, space);
        ant.board.hungry.retain(|(neighbour, ..)| *neighbour != id);
    }
    let burn = worker.body.work * screeps::BUILD_POWER;
    if burn > 0
        && ant.orders.give.is_none()
        && ant.energy > space + burn * LONGEST_FEEDING_TICKS
        && ant.energy == ant.creep.energy
        && worker.fatigue == 0
        && worker.energy > 0
    {
        ant.orders.drop = Some(Load::energy(std::mem::take(&mut ant.energy)));
    }
    let sated = worker.body.work == 0 && space * 2 < worker.capacity;
    if ant.energy == 0 || sated { Progress::Done } else { Progress::Busy }
}

/// Fills a spawn or extension in reach, without breaking step.
pub(super) fn fill_at_hand(ant: &mut Ant) {
    let beside = ant.board.unfilled.iter().position(|(unfilled, _)| ant.reaches(unfilled.pos, 1));
    if let Some(index) = beside {
        let (unfilled, lack) = ant.board.unfilled[index];
        if ant.give_energy(unfilled, lack) == lack {
            ant.board.unfilled.swap_remove(index);
        }
    }
}

/// Fills one spawn or extension, while already walking to the next.
fn nurse(ant: &mut Ant) -> Progress {
    fill_at_hand(ant);
    let kept = |unfilled: &Target| ant.mind.state == State::Nursing(*unfilled);
    let nearness =
        |unfilled: &Target| (!ant.reaches(unfilled.pos, 1), !kept(unfilled), unfilled.pos.get_range_to(ant.pos()));
    let next = ant.board.unfilled.iter().map(|(unfilled, _)| *unfilled).min_by_key(nearness);
    match next {
        _ if ant.energy == 0 => return Progress::Done,
        Some(unfilled) => {
            ant.mind.state = State::Nursing(unfilled);
            ant.go(Goal::beside(unfilled.pos));
        }
        // The demand is for the egg that the queen is about to lay.
        None if ant.board.demand(Sink::Spawns).is_some() && ant.orders.give.is_none() => {
            ant.go(Goal::beside(ant.board.places.first_spawn));
        }
        None => return Progress::Done,
    }
    Progress::Busy
}

/// Hands energy to a hungry worker in reach, without breaking step. It keeps `kept` for itself.
pub(super) fn share(ant: &mut Ant, kept: u32, deserves: impl Fn(Position) -> bool) {
    let Some(index) =
        ant.board.hungry.iter().position(|(id, pos, _)| *id != ant.creep.id && ant.reaches(*pos, 1) && deserves(*pos))
    else {
        return;
    };
    let (id, pos, wanted) = ant.board.hungry[index];
    if ant.give_energy(Target { pos, kind: Kind::Creep(id) }, wanted.min(ant.creep.energy.saturating_sub(kept))) > 0 {
        ant.board.hungry.swap_remove(index);
    }
}
