//! A nest's job board. Claims are wiped and posted afresh each tick by the ants that hold them, so none can leak.

use screeps::{Position, RoomName, RoomXY, StructureType};

use super::errands::Errands;
use super::garrison::Garrison;
use super::{DeadEnd, Mine, UpgradeRule};
use crate::geometry::Grid;
use crate::world::{CreepId, Target};

#[derive(Debug)]
pub struct Board {
    pub home: RoomName,
    pub places: Places,
    /// What the largest hauler carries.
    pub largest_load: u32,
    /// The storage, unless goods have left it no room for energy.
    pub larder: Option<Position>,
    /// Nearest first.
    pub mines: Vec<Mine>,
    pub supplies: Vec<Supply>,
    /// The most pressing first.
    pub demands: Vec<Demand>,
    /// The spawns and extensions that lack energy, and how much.
    pub unfilled: Vec<(Target, u32)>,
    pub works: Works,
    pub upgrading: Upgrading,
    /// Workers who cannot reach a store and would take energy from a neighbour: where, and how much.
    pub hungry: Vec<(CreepId, Position, u32)>,
    /// Whether CPU is so short that work which can wait should.
    pub thrifty: bool,
    /// The rooms that scouts may roam, and whether each wants a visit that no scout is already making.
    pub range: Vec<(RoomName, bool)>,
    pub dead_ends: Vec<DeadEnd>,
    pub garrison: Garrison,
    pub errands: Errands,
}

#[derive(Debug)]
pub struct Places {
    /// The first spawn, or where it will stand.
    pub first_spawn: Position,
    /// Where laden haulers head until they are home and can see who needs what.
    pub drop_off: Position,
    /// Where idle ants wait, out of the traffic.
    pub parking: Position,
    pub controller: Position,
    /// The tile that upgraders feed from: a container, or a pile.
    pub feeder: Position,
    /// Ticks from each tile of the nest to the first spawn, laden.
    pub depth: Grid<u16>,
}

/// What is to be built, mended or taken down.
#[derive(Debug, Default)]
pub struct Works {
    /// The most pressing first.
    pub jobs: Vec<Job>,
    /// While the nest has no spawn, the site that every ant which can build works on.
    pub digging: Option<Job>,
    /// What is to be dismantled next, abroad.
    pub obstacle: Option<Target>,
    /// The `WORK` parts that may still go building this tick. The rest upgrade.
    pub allowance: f32,
}

#[derive(Debug)]
pub struct Upgrading {
    /// Those that touch the feeder first.
    pub seats: Vec<Seat>,
    /// Whether energy may go to the controller.
    pub rule: UpgradeRule,
}

/// The structures that a supply may lie in: the storage, then those of last resort. The first three are made for keeping.
pub const STORES: [StructureType; 6] = {
    use StructureType::{Factory, Lab, Link, PowerSpawn, Storage, Terminal};
    [Storage, Terminal, Factory, Link, Lab, PowerSpawn]
};

/// Energy to be fetched.
#[derive(Clone, Copy, Debug)]
pub struct Supply {
    /// A source, a store or a spill. Its energy lies within `spread` of here.
    pub pos: Position,
    pub spread: u8,
    /// The tile to make for from afar.
    pub approach: Position,
    pub stock: u32,
    pub inflow: f32,
    /// Ticks from the nest, and back laden.
    pub out: u32,
    pub back: u32,
    /// Energy that is already home. It is moved again only for a demand of a higher rank than this.
    pub reserve: Option<Sink>,
    pub claimed: u32,
}

/// Where energy goes, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sink {
    /// The spawns and extensions.
    Spawns,
    Tower(RoomXY),
    Ant(CreepId),
    Feeder,
    Larder,
    /// A link on the way in, which saves the walk to the storage.
    Gate(RoomXY),
}

#[derive(Clone, Copy, Debug)]
pub struct Demand {
    pub sink: Sink,
    pub pos: Position,
    pub want: u32,
    /// It also uses this much each tick, starting in `lull` ticks.
    pub burn: u32,
    pub lull: u32,
    pub claimed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Build,
    /// Up to this many hits.
    Repair(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    pub target: Target,
    pub task: Task,
    /// The energy that it will take.
    pub cost: u32,
    /// How soon it repays, as a `build` need from 0 to 100.
    pub worth: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub pos: Position,
    /// The ant that stands on it, or else one that is coming.
    pub holder: Option<CreepId>,
}

impl Demand {
    pub fn new(sink: Sink, pos: Position, want: u32) -> Self {
        Self { sink, pos, want, burn: 0, lull: 0, claimed: 0 }
    }

    /// What it will still lack when an ant `ticks` away arrives.
    pub fn lack_in(&self, ticks: u32) -> u32 {
        self.want.saturating_add(self.burn * ticks.saturating_sub(self.lull)).saturating_sub(self.claimed)
    }
}

impl Board {
    /// An empty board on which every place is the first spawn.
    pub fn new(first_spawn: Position) -> Self {
        Self {
            home: first_spawn.room_name(),
            places: Places {
                first_spawn,
                drop_off: first_spawn,
                parking: first_spawn,
                controller: first_spawn,
                feeder: first_spawn,
                depth: Grid::filled(0),
            },
            larder: None,
            largest_load: 0,
            mines: Vec::new(),
            supplies: Vec::new(),
            demands: Vec::new(),
            unfilled: Vec::new(),
            works: Works::default(),
            upgrading: Upgrading { seats: Vec::new(), rule: UpgradeRule::Rescue },
            hungry: Vec::new(),
            thrifty: false,
            range: Vec::new(),
            dead_ends: Vec::new(),
            garrison: Garrison::default(),
            errands: Errands::default(),
        }
    }

    /// The fewest ticks that a walk could take. In the nest, the depth of each end tells of walls between them.
    pub fn ticks_between(&self, from: Position, to: Position) -> u32 {
        let at_home = from.room_name() == self.home && to.room_name() == self.home;
        let depth = &self.places.depth;
        let round_walls = if at_home { depth[from.xy()].abs_diff(depth[to.xy()]) } else { 0 };
        from.get_range_to(to).max(u32::from(round_walls).min(200))
    }

    /// The nearest mine of each remote room.
    pub fn remote_rooms(&self) -> impl Iterator<Item = &Mine> {
        let room = |mine: &Mine| mine.source.room_name();
        let firsts = self
            .mines
            .iter()
            .enumerate()
            .filter(move |(index, mine)| self.mines[..*index].iter().all(|other| room(other) != room(mine)));
        firsts.map(|(_, mine)| mine).filter(move |mine| room(mine) != self.home)
    }

    pub fn mine(&mut self, source: Position) -> Option<&mut Mine> {
        self.mines.iter_mut().find(|mine| mine.source == source)
    }

    pub fn supply(&mut self, pos: Position) -> Option<&mut Supply> {
        self.supplies.iter_mut().find(|supply| supply.pos == pos)
    }

    pub fn demand(&mut self, sink: Sink) -> Option<&mut Demand> {
        self.demands.iter_mut().find(|demand| demand.sink == sink)
    }

    /// Adds a demand in its rank.
    pub fn post(&mut self, demand: Demand) {
        let place = self.demands.partition_point(|posted| posted.sink < demand.sink);
        self.demands.insert(place, demand);
    }
}
