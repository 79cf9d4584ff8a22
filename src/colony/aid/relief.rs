//! Goods between nests in trouble: energy for one under siege, and a haven for one that must be emptied.

use screeps::{RoomName, TERMINAL_MIN_SEND};

use super::{bound_for, neighbours};
use crate::ant::porter;
use crate::colony::Colony;
use crate::nest::Nest;
use crate::pheromone::Signal;
use crate::work::garrison::Evacuation;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Load, Orders, World};

/// A fainter `siege` goes unanswered. Each step above it keeps one more porter on the road.
const FAINTEST_SIEGE: f32 = 2.0;
const SIEGE_PER_PORTER: f32 = 6.0;
const MOST_PORTERS: usize = 4;
/// A besieged nest with less than this is short, and a neighbour with more than twice as much can spare some.
const SHORT_ENERGY: u32 = 10_000;

/// The energy in a nest's storage and terminal.
pub fn stock(world: &World, nest: RoomName) -> u32 {
    world.rooms.get(&nest).map_or(0, |room| room.depots().map(|depot| depot.energy).sum())
}

fn has_terminal(world: &World, nest: &Nest) -> bool {
    world.rooms.get(&nest.name).is_some_and(|room| room.terminal().is_some())
}

/// Porters go where terminals, which follow the `siege` scent by themselves, cannot.
pub(super) fn send_energy(colony: &mut Colony, world: &World, index: usize) {
    let nest = &colony.provinces[index].nest;
    let besieged = nest.defence.incursion.is_some() || nest.board.garrison.impact.is_some();
    if !besieged || nest.board.garrison.evacuation != Evacuation::Nothing || stock(world, nest.name) >= SHORT_ENERGY {
        return;
    }
    let levy = |helper: &Nest| {
        let siege = colony.field.scent(helper.name)[Signal::Siege];
        let allowed = (1 + ((siege - FAINTEST_SIEGE) / SIEGE_PER_PORTER) as usize).min(MOST_PORTERS);
        let sent = bound_for(colony, nest.name, Caste::Porter).filter(|(from, _)| *from == helper.name).count();
        let by_terminal = has_terminal(world, helper) && has_terminal(world, nest);
        let able =
            siege >= FAINTEST_SIEGE && sent < allowed && stock(world, helper.name) > 2 * SHORT_ENERGY && !by_terminal;
        let body = porter::body(world.rooms.get(&helper.name)?.spawn_capacity).filter(|_| able)?;
        let request = Request::new(Caste::Porter, body, urgency::RELIEF).at(nest.board.first_spawn);
        Some((helper.name, request.funded_by(Signal::Siege)))
    };
    let levies: Vec<_> = neighbours(colony, world, nest).into_iter().filter_map(levy).collect();
    colony.aid.levies.extend(levies);
}

/// Finds a haven for a nest that is being emptied, and sends it the terminal's goods.
pub(super) fn take_in(colony: &mut Colony, world: &World, index: usize, orders: &mut Orders) {
    let nest = &colony.provinces[index].nest;
    if nest.board.garrison.evacuation == Evacuation::Nothing {
        colony.provinces[index].nest.board.garrison.haven = None;
        return;
    }
    let near = neighbours(colony, world, nest);
    let haven = near.iter().find(|other| other.board.larder.is_some()).or(near.first()).map(|it| it.board.drop_off);
    // Any terminal will do, however far. The cost of a sending is always less than what is sent.
    let others = near.into_iter().chain(colony.provinces.iter().map(|province| &province.nest));
    let spaces = others
        .filter(|other| other.board.garrison.evacuation == Evacuation::Nothing)
        .filter_map(|other| Some((other.name, world.rooms.get(&other.name)?.terminal()?.room_for_energy())));
    let terminal = world.rooms.get(&nest.name).and_then(|room| room.terminal()).filter(|it| it.ready_at <= world.time);
    if let Some(terminal) = terminal
        && let Some((to, space)) = spaces.into_iter().find(|(_, space)| *space >= TERMINAL_MIN_SEND)
        && let Some(load) = porter::dearest(terminal.energy / 2, &terminal.goods)
        && terminal.energy >= TERMINAL_MIN_SEND
    {
        let load = Load { amount: load.amount.min(terminal.energy).min(space), ..load };
        orders.commands.push(Command::Send { from: nest.name, to, load });
    }
    colony.provinces[index].nest.board.garrison.haven = haven;
}
