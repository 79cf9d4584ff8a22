//! Plain data on both sides of a tick's thinking: the world as sensed, and the orders given.

mod creep;
mod goods;
mod loot;
mod market;
mod operator;
mod orders;
mod room;
mod shots;
#[cfg(test)]
pub mod staging;

use rustc_hash::FxHashMap;
use screeps::{GCL_NOVICE, Position, ResourceType, RoomName, RoomXY};

pub use creep::{Creep, CreepId, Stranger, warlike_among};
pub use goods::Goods;
pub use market::{Offer, OwnOffer, Quote, Receipt, fee_rate};
pub use operator::{Operator, Skill};
pub use orders::{Command, CreepOrders, Kind, Labour, Load, Operation, Orders, Shot, Target};
pub use room::{Controller, Deposit, Holder, Mineral, Nuke, Room, Sign, Site, Source, Spill, Structure};

use crate::geometry::Ground;

/// With more charts than the first, only the second are kept. Each takes 5 KB, with its surface.
const MOST_CHARTS: [usize; 2] = [1600, 1200];

/// Everything that the colony can sense this tick. It is updated in place, so unchanged facts cost nothing.
#[derive(Default)]
pub struct World {
    pub time: u32,
    pub cpu: Cpu,
    /// How many rooms the account may own.
    pub gcl: u32,
    /// Whether it owns that many already, counting those on other shards.
    pub gcl_spent: bool,
    /// Whether it lacks access to this shard, so that claiming, reserving and upgrading are refused.
    pub restricted: bool,
    /// How many levels its operators may have between them, counting one for each operator.
    pub gpl: u32,
    pub operators: Vec<Operator>,
    /// What the last tick asked of the market.
    pub quote: Option<Quote>,
    pub receipts: Option<Vec<Receipt>>,
    pub credits: f64,
    /// The flags that are named as orders, on a tick on which they were read.
    pub flags: Option<Vec<(String, Position)>>,
    /// The protected area that our nests lie in.
    pub area: Option<Area>,
    /// Counts the closed rooms that have opened, whose charts have replaced a `None`.
    pub reopened: usize,
    /// Our construction sites in all rooms, seen or not.
    pub site_count: u32,
    /// Our creeps, in order of [`CreepId`].
    pub creeps: Vec<Creep>,
    /// The rooms in sight.
    pub rooms: FxHashMap<RoomName, Room>,
    /// Maps of the rooms in sight and of those asked for by [`Orders::charts`]. `None` is a room that nothing can enter.
    pub charts: FxHashMap<RoomName, Option<Chart>>,
}

/// Both are walled off, and no nuke is launched from or into them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Area {
    /// It also allows only three rooms.
    Novice,
    Respawn,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu {
    pub limit: f32,
    pub bucket: f32,
}

/// What the map tells of a room without sight of it.
pub struct Chart {
    pub ground: Ground,
    /// North, east, south, west.
    pub exits: [bool; 4],
}

/// Room offsets in the order of [`Chart::exits`].
pub const SIDES: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

impl World {
    pub const RESTRICTED: &str = "The account has no access to this shard, so it cannot claim, reserve or upgrade, and no ants are laid for that";

    pub fn may_claim(&self) -> bool {
        self.bar_to_claiming().is_none()
    }

    /// What another room waits for.
    pub fn bar_to_claiming(&self) -> Option<&'static str> {
        match self.rooms.values().filter(|room| room.our_controller().is_some()).count() as u32 {
            _ if self.restricted => Some("access to this shard"),
            owned if self.gcl_spent || owned >= self.gcl => Some("a higher GCL"),
            GCL_NOVICE.. if self.area == Some(Area::Novice) => {
                Some("the end of the novice area, which allows three rooms")
            }
            _ => None,
        }
    }

    /// What our storages and terminals hold.
    pub fn stock(&self, resource: ResourceType) -> u32 {
        self.rooms.values().flat_map(Room::depots).map(|depot| depot.amount(resource)).sum()
    }

    pub fn chart(&self, room: RoomName) -> Option<&Chart> {
        self.charts.get(&room)?.as_ref()
    }

    /// The rooms that `room` has an exit to.
    pub fn neighbours(&self, room: RoomName) -> impl Iterator<Item = RoomName> + use<> {
        let exits = self.chart(room).map_or([false; 4], |chart| chart.exits);
        SIDES.into_iter().zip(exits).filter(|(_, open)| *open).filter_map(move |(side, _)| room.checked_add(side))
    }

    /// Drops the charts that are farthest from any room in sight, if there are too many.
    pub fn shed_charts(&mut self) {
        if self.charts.len() > MOST_CHARTS[0] {
            let mut charted: Vec<_> = self.charts.keys().copied().collect();
            charted.sort_by_cached_key(|room| self.rooms.keys().map(|seen| rooms_apart(*seen, *room)).min());
            charted[MOST_CHARTS[1]..].iter().for_each(|room| drop(self.charts.remove(room)));
        }
    }

    pub fn operator(&self, id: CreepId) -> Option<&Operator> {
        self.operators.iter().find(|operator| operator.creep == Some(id))
    }

    pub fn creep(&self, id: CreepId) -> Option<&Creep> {
        self.creeps.get(self.creeps.binary_search_by_key(&id, |creep| creep.id).ok()?)
    }
}

impl Chart {
    pub fn new(ground: Ground) -> Self {
        let open =
            |tile: fn(u8) -> (u8, u8)| (1..49).flat_map(|i| RoomXY::try_from(tile(i))).any(|xy| !ground.is_wall(xy));
        let exits = [open(|i| (i, 0)), open(|i| (49, i)), open(|i| (i, 49)), open(|i| (0, i))];
        Self { ground, exits }
    }
}

pub fn at(room: RoomName, xy: RoomXY) -> Position {
    Position::new(xy.x, xy.y, room)
}

/// A position as the console shows it.
pub fn place(pos: Position) -> String {
    format!("{} {},{}", pos.room_name(), pos.x(), pos.y())
}

/// Whether an action of that range reaches. Unlike `Position::in_range_to`, it never reaches across an exit.
pub fn reaches(from: Position, to: Position, range: u8) -> bool {
    from.room_name() == to.room_name() && from.xy().in_range_to(to.xy(), range)
}

/// How many rooms apart two rooms are, counting a diagonal as one.
pub fn rooms_apart(a: RoomName, b: RoomName) -> u32 {
    let (dx, dy) = a - b;
    dx.unsigned_abs().max(dy.unsigned_abs())
}
