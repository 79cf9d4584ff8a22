//! What missions ask for, and the one arbiter of spawns, terminals, labs and observers.

use screeps::{OBSERVER_RANGE, Position, ResourceType, RoomName, StructureType};

use super::Books;
use crate::nest::Nest;
use crate::pheromone::{Channel, Field, Hook, Needs, Objective, Signal};
use crate::trail::Surfaces;
use crate::work::errands::Patient;
use crate::work::garrison::Call;
use crate::work::{Duty, Mine, Request};
use crate::world::{Command, CreepId, Load, Orders, Target, World, at, rooms_apart};

/// Those with a room are for that nest, or of that room's field.
#[derive(Default)]
pub struct Requests {
    /// The queen ranks them with her own.
    pub ants: Vec<(RoomName, Request)>,
    /// Of two for one patient, the first is served.
    pub boosts: Vec<(RoomName, Patient, Vec<ResourceType>)>,
    /// Each gets the nearest observer that is still free.
    pub looks: Vec<RoomName>,
    pub duties: Vec<(CreepId, Duty)>,
    pub released: Vec<CreepId>,
    pub notices: Vec<(RoomName, Notice)>,
    pub scents: Vec<(RoomName, Laid)>,
    /// Charts, and commands that nothing competes for.
    pub orders: Orders,
    /// What the mission that is stepping spends and gains, beyond its ants and their loads.
    pub books: Books,
    /// Whether something has changed that a reset must not lose.
    pub worth_saving: bool,
    searched: bool,
}

/// A change to a nest's job board.
pub enum Notice {
    /// With the rooms that it mines, each at its distance in exits, and all that its haulers cross.
    Mines {
        mines: Vec<Mine>,
        remotes: Vec<(RoomName, u32)>,
        territory: Vec<RoomName>,
        paved: bool,
        hops: u32,
    },
    Open(Position, bool),
    Range(Vec<(RoomName, bool)>),
    Call(Option<Call>),
    OpenWays(Vec<Position>),
    /// With whether its terminal can send to another nest.
    Haven(Option<Position>, bool),
    Obstacle(Option<Target>),
}

/// A change to a room's field. Amounts are scents, from 0 to 100.
pub enum Laid {
    Add(Channel, f32),
    AtLeast(Signal, f32),
    Needs(Needs),
    Hook(Hook),
    Objective(Objective),
}

impl Requests {
    /// Grants the tick's CPU for a long search to the first that asks.
    pub fn may_search(&mut self) -> bool {
        !std::mem::replace(&mut self.searched, true)
    }

    /// Asks for those of these charts that are missing. Returns whether none is.
    pub fn chart(&mut self, world: &World, rooms: impl IntoIterator<Item = RoomName>) -> bool {
        let before = self.orders.charts.len();
        self.orders.charts.extend(rooms.into_iter().filter(|room| !world.charts.contains_key(room)));
        self.orders.charts.len() == before
    }

    /// Grants a terminal to the first that asks. Returns whether the load is sent.
    pub fn send(&mut self, world: &World, from: RoomName, to: RoomName, load: Load) -> bool {
        let granted = self.orders.is_terminal_free(world, from, world.time);
        self.orders.commands.extend(granted.then_some(Command::Send { from, to, load }));
        granted
    }

    /// Hands each request to whoever serves it, and leaves the duties and the orders.
    pub fn grant(&mut self, world: &World, nests: &mut [Nest], field: &mut Field, surfaces: &mut Surfaces) {
        for nest in nests.iter_mut() {
            let name = nest.name;
            nest.requests = self.ants.extract_if(.., |it| it.0 == name).map(|it| it.1).collect();
            for (_, patient, compounds) in self.boosts.iter().rev().filter(|it| it.0 == name) {
                nest.board.errands.prescribe(*patient, compounds, world.time);
            }
            self.notices.extract_if(.., |it| it.0 == name).for_each(|(_, notice)| post(notice, nest, surfaces));
            if self.scents.iter().all(|it| it.0 != name || !matches!(it.1, Laid::Objective(_))) {
                field.set_objective(name, None);
            }
        }
        self.scents.drain(..).for_each(|(room, laid)| lay(laid, room, field, world.time));
        let rooms = world.rooms.values().filter(|_| !self.looks.is_empty());
        let mut observers: Vec<_> =
            rooms.flat_map(|room| room.ours(StructureType::Observer).map(|it| at(room.name, it.xy))).collect();
        for room in self.looks.drain(..) {
            let distance = |index: &usize| rooms_apart(observers[*index].room_name(), room);
            let nearest = (0..observers.len()).min_by_key(distance).filter(|index| distance(index) <= OBSERVER_RANGE);
            self.orders
                .commands
                .extend(nearest.map(|it| Command::Observe { observer: observers.swap_remove(it), room }));
        }
    }
}

fn post(notice: Notice, nest: &mut Nest, surfaces: &mut Surfaces) {
    let board = &mut nest.board;
    match notice {
        Notice::Mines { mut mines, remotes, territory, paved, hops } => {
            for &(room, _) in &remotes {
                let seats = mines.iter().map(|mine| mine.seat).chain(board.upgrading.seats.iter().map(|seat| seat.pos));
                surfaces.set_posts(room, seats.filter(|pos| pos.room_name() == room).map(Position::xy).collect());
            }
            mines.iter_mut().for_each(|mine| mine.owed = board.mine(mine.source).map_or(0.0, |old| old.owed));
            (board.mines, nest.remotes, nest.paved, nest.remote_hops) = (mines, remotes, paved, hops);
            nest.set_territory(territory);
        }
        Notice::Open(source, open) => board.mine(source).into_iter().for_each(|mine| mine.open = open),
        Notice::Range(range) => board.range = range,
        Notice::OpenWays(sources) => board.garrison.open_ways = sources,
        Notice::Call(call) => board.garrison.call = call,
        Notice::Haven(haven, ships) => (board.garrison.haven, board.garrison.ships) = (haven, ships),
        Notice::Obstacle(obstacle) => board.works.obstacle = obstacle,
    }
}

fn lay(laid: Laid, room: RoomName, field: &mut Field, now: u32) {
    match laid {
        Laid::Add(channel, scent) => field.add_scent(room, channel, scent, now),
        Laid::AtLeast(signal, scent) => field.raise_scent(room, signal, scent, now),
        Laid::Needs(needs) => field.set_needs(room, needs),
        Laid::Hook(hook) => field.fire(room, hook, now),
        Laid::Objective(objective) => field.set_objective(room, Some(objective)),
    }
}
