//! What the colony wants done this tick. Things are named by place and kind, which need no ids and outlive a reset.

use std::rc::Rc;

use screeps::{Direction, Position, PowerType, ResourceType, RoomName, StructureType};

use super::{CreepId, World};
use crate::rules::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub pos: Position,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Structure(StructureType),
    Site,
    Source,
    Mineral,
    Deposit,
    Pile,
    Tombstone,
    Ruin,
    Creep(CreepId),
    Stranger,
}

#[derive(Debug, Default)]
pub struct Orders {
    /// One for each of `World::creeps`, in the same order.
    pub creeps: Vec<CreepOrders>,
    pub commands: Vec<Command>,
    /// Rooms whose charts should be in the next tick's world.
    pub charts: Vec<RoomName>,
}

impl Orders {
    /// Whether a nest's terminal will be ready by that tick, and has no order yet. It takes one a tick.
    pub fn is_terminal_free(&self, world: &World, room: RoomName, by: u32) -> bool {
        let uses = |command: &Command| matches!(command, Command::Send { from: it, .. } | Command::Deal { room: it, .. } if *it == room);
        world.rooms.get(&room).and_then(|it| it.terminal()).is_some_and(|it| it.ready_at <= by && !it.is_disrupted())
            && !self.commands.iter().any(uses)
    }
}

/// One slot for each of the game's action pipelines, so that no intent can cancel another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CreepOrders {
    pub step: Option<Direction>,
    pub labour: Option<Labour>,
    /// In place of `labour`: work that can wait, and is done only if it costs no CPU.
    pub spare_labour: Option<Labour>,
    pub shot: Option<Shot>,
    pub upgrade: bool,
    pub take: Option<(Target, Load)>,
    pub give: Option<(Target, Load)>,
    pub drop: Option<Load>,
    pub suicide: bool,
    /// At this spawn.
    pub recycle: Option<Position>,
}

/// The actions that exclude one another. Those on a controller mean the one in the creep's room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labour {
    Harvest(Target),
    Build(Position),
    Repair(Target),
    Dismantle(Target),
    Attack(Target),
    Heal(CreepId),
    Reserve,
    Claim,
    AttackController,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    At(Target),
    /// At every enemy creep and structure within range.
    Mass,
    Heal(CreepId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub resource: ResourceType,
    pub amount: u32,
}

impl Load {
    pub fn energy(amount: u32) -> Self {
        Self { resource: ResourceType::Energy, amount }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Create,
    Learn(PowerType),
    /// At this power spawn.
    Spawn(Position),
    Renew(Position),
    EnableRoom(RoomName),
    Use(PowerType, Option<Target>),
}

/// An order to anything but a creep.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Spawn {
        spawn: Position,
        name: String,
        body: Body,
    },
    Renew {
        spawn: Position,
        creep: CreepId,
        cost: u32,
    },
    PlaceSite {
        pos: Position,
        kind: StructureType,
    },
    /// Its room need not be in sight.
    RemoveSite(Position),
    /// Removes other players' sites from a room that we own.
    ClearForeignSites(RoomName),
    Destroy(Target),
    TowerAttack {
        tower: Position,
        enemy: Position,
    },
    TowerHeal {
        tower: Position,
        creep: CreepId,
    },
    TowerRepair {
        tower: Position,
        target: Target,
    },
    SafeMode(RoomName),
    /// The room is in sight on the next tick.
    Observe {
        observer: Position,
        room: RoomName,
    },
    LaunchNuke {
        nuker: Position,
        at: Position,
    },
    Unclaim(RoomName),
    LinkSend {
        from: Position,
        to: Position,
        amount: u32,
    },
    React {
        lab: Position,
        inputs: [Position; 2],
    },
    Produce {
        factory: Position,
        product: ResourceType,
    },
    ProcessPower(Position),
    /// From our terminal in one room to anyone's in another.
    Send {
        from: RoomName,
        to: RoomName,
        load: Load,
    },
    /// The answer is in the next tick's `World::quote`.
    Quote(ResourceType),
    Deal {
        offer: Rc<str>,
        room: RoomName,
        amount: u32,
    },
    Post {
        room: RoomName,
        buys: bool,
        load: Load,
        price: f64,
    },
    Reprice(Rc<str>, f64),
    Withdraw(Rc<str>),
    /// Those from this tick on are in the next tick's `World::receipts`.
    Receipts(u32),
    RemoveFlag(String),
    /// Both are done by an ant beside its room's controller.
    Sign(CreepId, String),
    MakeSafeMode(CreepId),
    /// The game is to send no mail when this ant is attacked.
    Hush(CreepId),
    /// To the operator of that name.
    Operate {
        name: String,
        task: Operation,
    },
    /// Does nothing but on the official servers.
    GeneratePixel,
    Boost {
        lab: Position,
        creep: CreepId,
    },
}
