//! A room in sight.

use std::rc::Rc;

use screeps::{
    LAB_MINERAL_CAPACITY, NUKER_GHODIUM_CAPACITY, POWER_SPAWN_POWER_CAPACITY, ResourceType, RoomName, RoomXY,
    StructureType,
};
use serde::{Deserialize, Serialize};

use super::{Goods, Kind, Stranger, Target, at};
use crate::rules::tower_power;

#[derive(Clone, Debug)]
pub struct Room {
    pub name: RoomName,
    pub controller: Option<Controller>,
    pub sources: Vec<Source>,
    pub mineral: Option<Mineral>,
    pub deposits: Vec<Deposit>,
    /// Sorted by [`Structure::key`]. Hits are fresh near enemies and our own blows and repairs, else up to 100 ticks old.
    pub structures: Vec<Structure>,
    /// Our construction sites.
    pub sites: Vec<Site>,
    /// The last tick on which a structure or site came or went, or the room came into sight.
    pub changed_at: u32,
    pub spills: Vec<Spill>,
    pub strangers: Vec<Stranger>,
    /// The players who struck something of ours on the last tick.
    pub assailants: Vec<Rc<str>>,
    /// Other players' construction sites, which a step would destroy.
    pub foreign_sites: Vec<RoomXY>,
    pub nukes: Vec<Nuke>,
    /// On our controller.
    pub sign: Sign,
    /// Energy in our spawns and extensions.
    pub spawn_energy: u32,
    pub spawn_capacity: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
    /// There is none, or a former owner's.
    Free,
    /// The account wrote it.
    Ours(String),
    /// The game's own, which nobody can replace.
    Fixed,
}

/// Who owns or reserves something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    #[default]
    Nobody,
    Us,
    Other(#[serde(with = "shared_text")] Rc<str>),
}

mod shared_text {
    use std::rc::Rc;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(text: &Rc<str>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rc<str>, D::Error> {
        String::deserialize(from).map(Rc::from)
    }
}

/// Times are game ticks, and 0 when the thing is not under way.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub xy: RoomXY,
    pub owner: Holder,
    pub level: u8,
    pub progress: u32,
    pub downgrades_at: u32,
    pub reserver: Holder,
    pub reserved_until: u32,
    pub safe_until: u32,
    pub safe_modes: u32,
    pub safe_mode_ready_at: u32,
    pub upgrade_blocked_until: u32,
    pub power_enabled: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub xy: RoomXY,
    pub energy: u32,
    pub capacity: u32,
    /// In the past while nobody has dug since it was last filled.
    pub refills_at: u32,
    /// Until when an enemy's power stops it from refilling.
    pub disrupted_until: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Mineral {
    pub xy: RoomXY,
    pub kind: ResourceType,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Deposit {
    pub xy: RoomXY,
    pub resource: ResourceType,
    pub ready_at: u32,
    /// The wait after the last harvest. It grows as the deposit is worked.
    pub last_cooldown: u32,
    pub decays_at: u32,
}

#[derive(Clone, Debug)]
pub struct Structure {
    pub kind: StructureType,
    pub xy: RoomXY,
    /// `None` for roads, containers and the like.
    pub ours: Option<bool>,
    /// False for ours that the controller's level no longer allows.
    pub active: bool,
    /// Of a rampart of ours that anyone may walk through.
    pub public: bool,
    pub hits: u32,
    pub hits_max: u32,
    pub energy: u32,
    /// The room for energy in a spawn, extension, tower, link or lab; the whole store of anything else.
    pub capacity: u32,
    /// A power bank's power is here too.
    pub goods: Goods,
    /// When its cooldown or spawning ends, a lair spawns or an invader core deploys. Now or earlier if nothing is due.
    pub ready_at: u32,
    /// When a power bank or an invader core vanishes; otherwise 0.
    pub decays_at: u32,
    /// Of an invader core or a factory.
    pub level: u8,
    /// The level of an operator's power on a lab or factory, and when it ends.
    pub operated: (u8, u32),
    /// The same for an enemy's power on a spawn, tower or terminal.
    pub disrupted: (u8, u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub kind: StructureType,
    pub xy: RoomXY,
    /// Energy still to be built in.
    pub left: u32,
}

/// A resource lying in a pile, a tombstone or a ruin.
#[derive(Clone, Copy, Debug)]
pub struct Spill {
    pub holder: Kind,
    pub xy: RoomXY,
    pub resource: ResourceType,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nuke {
    pub xy: RoomXY,
    pub lands_at: u32,
}

impl Structure {
    pub fn new(kind: StructureType, xy: RoomXY) -> Self {
        let hits = kind.initial_hits().unwrap_or(0);
        let goods = Goods::default();
        Self {
            kind,
            xy,
            ours: None,
            active: true,
            public: false,
            hits,
            hits_max: hits,
            energy: 0,
            capacity: 0,
            goods,
            ready_at: 0,
            decays_at: 0,
            level: 0,
            operated: (0, 0),
            disrupted: (0, 0),
        }
    }

    pub fn key(&self) -> (u8, RoomXY) {
        (self.kind as u8, self.xy)
    }

    /// Ours, and allowed by the controller.
    pub fn works(&self) -> bool {
        self.ours == Some(true) && self.active
    }

    /// How much more energy it takes.
    pub fn room_for_energy(&self) -> u32 {
        use StructureType::{Container, Factory, Storage, Terminal};
        let shared = matches!(self.kind, Container | Storage | Terminal | Factory);
        self.capacity.saturating_sub(self.energy + if shared { self.goods.total() } else { 0 })
    }

    /// The energy that a storage or container could hold beside its goods.
    pub fn energy_space(&self) -> u32 {
        self.capacity.saturating_sub(self.goods.total())
    }

    /// Whether its goods take over half of it.
    pub fn is_cluttered(&self) -> bool {
        self.energy_space() < self.capacity / 2
    }

    pub fn amount(&self, resource: ResourceType) -> u32 {
        if resource == ResourceType::Energy { self.energy } else { self.goods.amount(resource) }
    }

    /// How much more of a resource it takes.
    pub fn room_for(&self, resource: ResourceType) -> u32 {
        use StructureType::{Container, Factory, Lab, Nuker, PowerSpawn, Storage, Terminal};
        let most = match (self.kind, resource) {
            (Container | Storage | Terminal | Factory, _) | (_, ResourceType::Energy) => return self.room_for_energy(),
            (Lab, _) if self.goods.iter().all(|(held, _)| held == resource) => LAB_MINERAL_CAPACITY,
            (PowerSpawn, ResourceType::Power) => POWER_SPAWN_POWER_CAPACITY,
            (Nuker, ResourceType::Ghodium) => NUKER_GHODIUM_CAPACITY,
            _ => 0,
        };
        most.saturating_sub(self.goods.total())
    }

    /// The level of the power that works on it, or 0.
    pub fn operated_level(&self, now: u32) -> u8 {
        if self.operated.1 > now { self.operated.0 } else { 0 }
    }

    /// It is read on every tick while it lasts.
    pub fn is_disrupted(&self) -> bool {
        self.disrupted.0 > 0
    }

    /// What a tower's `power` comes to at a tile. Each level of a disruption takes a tenth.
    pub fn tower_power(&self, power: u32, xy: RoomXY) -> u32 {
        tower_power(power, self.xy.get_range_to(xy).into()) * 10_u32.saturating_sub(self.disrupted.0.into()) / 10
    }

    /// Whether it is a rampart of ours that keeps enemies out.
    pub fn is_cover(&self) -> bool {
        self.kind == StructureType::Rampart && self.ours == Some(true) && !self.public
    }

    /// Whether our creeps cannot stand on it.
    pub fn blocks(&self) -> bool {
        match self.kind {
            StructureType::Rampart => self.ours != Some(true),
            StructureType::Road | StructureType::Container => false,
            _ => true,
        }
    }
}

impl Room {
    pub fn new(name: RoomName, now: u32) -> Self {
        Self {
            name,
            controller: None,
            sources: Vec::new(),
            mineral: None,
            deposits: Vec::new(),
            structures: Vec::new(),
            sites: Vec::new(),
            changed_at: now,
            spills: Vec::new(),
            strangers: Vec::new(),
            assailants: Vec::new(),
            foreign_sites: Vec::new(),
            nukes: Vec::new(),
            sign: Sign::Fixed,
            spawn_energy: 0,
            spawn_capacity: 0,
        }
    }

    /// The controller, if the room is ours.
    pub fn our_controller(&self) -> Option<&Controller> {
        self.controller.as_ref().filter(|controller| controller.owner == Holder::Us)
    }

    /// Whether that player owns or reserves it.
    pub fn is_held_by(&self, player: &str) -> bool {
        let mut holders = self.controller.iter().flat_map(|it| [&it.owner, &it.reserver]);
        holders.any(|holder| matches!(holder, Holder::Other(name) if **name == *player))
    }

    pub fn is_in_our_safe_mode(&self, now: u32) -> bool {
        self.our_controller().is_some_and(|controller| controller.safe_until > now)
    }

    /// Every structure of a kind, whoever owns it.
    pub fn all(&self, kind: StructureType) -> &[Structure] {
        &self.structures[self.span(kind)]
    }

    /// Where those stand in `structures`.
    pub fn span(&self, kind: StructureType) -> std::ops::Range<usize> {
        let start = self.structures.partition_point(|structure| (structure.kind as u8) < kind as u8);
        start..start + self.structures[start..].partition_point(|structure| structure.kind == kind)
    }

    /// Our working structures of a kind.
    pub fn ours(&self, kind: StructureType) -> impl Iterator<Item = &Structure> + Clone {
        self.all(kind).iter().filter(|structure| structure.works())
    }

    pub fn index_of(&self, kind: StructureType, xy: RoomXY) -> Option<usize> {
        self.structures.binary_search_by_key(&(kind as u8, xy), Structure::key).ok()
    }

    pub fn structure(&self, kind: StructureType, xy: RoomXY) -> Option<&Structure> {
        self.structures.get(self.index_of(kind, xy)?)
    }

    pub fn cover(&self, xy: RoomXY) -> Option<&Structure> {
        self.structure(StructureType::Rampart, xy).filter(|rampart| rampart.is_cover())
    }

    pub fn storage(&self) -> Option<&Structure> {
        self.ours(StructureType::Storage).next()
    }

    pub fn terminal(&self) -> Option<&Structure> {
        self.ours(StructureType::Terminal).next()
    }

    /// Our storage, then our terminal.
    pub fn depots(&self) -> impl DoubleEndedIterator<Item = &Structure> + Clone {
        self.storage().into_iter().chain(self.terminal())
    }

    /// Our stores that an evacuation empties. A terminal that `ships` empties itself.
    pub fn stores_to_empty(&self, ships: bool) -> impl Iterator<Item = &Structure> + Clone {
        use StructureType::{Factory, Lab, PowerSpawn, Storage, Terminal};
        let kinds = [Storage, Lab, Factory, PowerSpawn].into_iter().chain((!ships).then_some(Terminal));
        kinds.flat_map(|kind| self.all(kind)).filter(|store| store.ours == Some(true))
    }

    pub fn site(&self, xy: RoomXY) -> Option<&Site> {
        self.sites.iter().find(|site| site.xy == xy)
    }

    pub fn source(&self, xy: RoomXY) -> Option<&Source> {
        self.sources.iter().find(|source| source.xy == xy)
    }

    pub fn hostiles(&self) -> impl Iterator<Item = &Stranger> + Clone {
        self.strangers.iter().filter(|stranger| !stranger.ally)
    }

    /// Those that can fire: a tower needs its owner's controller, or a stronghold's core.
    pub fn hostile_towers(&self) -> usize {
        let live = match &self.controller {
            Some(Controller { owner: Holder::Other(_), level, .. }) => {
                StructureType::Tower.controller_structures((*level).into()) as usize
            }
            None if !self.all(StructureType::InvaderCore).is_empty() => usize::MAX,
            _ => return 0,
        };
        self.all(StructureType::Tower).iter().filter(|tower| tower.ours == Some(false)).count().min(live)
    }

    pub fn is_fortified(&self) -> bool {
        self.hostile_towers() > 0
    }

    pub fn target(&self, structure: &Structure) -> Target {
        Target { pos: at(self.name, structure.xy), kind: Kind::Structure(structure.kind) }
    }

    /// The piles, tombstones, ruins and containers within `range` of `xy` that hold energy, and how much.
    pub fn loose_energy(&self, xy: RoomXY, range: u8) -> impl Iterator<Item = (Target, u32)> {
        let spills = self.spills.iter().filter(|spill| spill.resource == ResourceType::Energy);
        let containers = self.all(StructureType::Container).iter();
        spills
            .map(|spill| (spill.xy, spill.holder, spill.amount))
            .chain(containers.map(|container| (container.xy, Kind::Structure(container.kind), container.energy)))
            .filter(move |&(spot, _, amount)| amount > 0 && spot.in_range_to(xy, range))
            .map(|(spot, kind, amount)| (Target { pos: at(self.name, spot), kind }, amount))
    }
}
