//! A nest on open ground that a test can furnish, and then ask for a tick's orders.

use std::sync::OnceLock;

use screeps::{Position, RoomName, StructureType, Terrain};

use crate::blueprint::{Plan, Planner, Survey};
use crate::colony::Colony;
use crate::geometry::Ground;
use crate::pheromone::{Channel, Held, Signal};
use crate::rules::{Body, Limb};
use crate::settings::Settings;
use crate::work::{Birth, Caste};
use crate::world::staging::{pos, room_name, xy};
use crate::world::*;

pub const HOME: &str = "W2N2";
pub const SOURCES: [(u8, u8); 2] = [(15, 15), (35, 15)];

pub struct Stage {
    pub world: World,
    pub colony: Colony,
    pub home: RoomName,
}

/// Open ground with a gap in the middle of each side.
fn ground(landmarks: &[(u8, u8)]) -> Ground {
    Ground::from_fn(|tile| {
        let gap = [tile.x.u8(), tile.y.u8()].iter().any(|along| (22..28).contains(along));
        if (tile.is_room_edge() && !gap) || landmarks.contains(&tile.into()) { Terrain::Wall } else { Terrain::Plain }
    })
}

impl Stage {
    /// A world with no room in sight.
    pub fn empty(home: &str) -> Self {
        let world = World { time: 1000, gcl: 1, cpu: Cpu { limit: 100.0, bucket: 10_000.0 }, ..World::default() };
        Self { world, colony: Colony::new(Settings::default(), 1), home: room_name(home) }
    }

    /// A nest in safe mode, with its plan, a full spawn and that level's extensions.
    pub fn nest(level: u8) -> Self {
        let mut stage = Self::empty(HOME);
        stage.claim(HOME, level);
        stage.build(StructureType::Spawn, 25, 25).energy = 300;
        // Planning is the slow part, and the ground is always the same.
        static PLAN: OnceLock<Plan> = OnceLock::new();
        let plan = PLAN.get_or_init(|| {
            let ground = stage.world.chart(room_name(HOME)).unwrap().ground.clone();
            let standing = vec![(xy(25, 25), StructureType::Spawn)];
            Planner::new(Survey {
                ground,
                sources: SOURCES.map(|(x, y)| xy(x, y)).into(),
                controller: xy(25, 38),
                mineral: None,
                standing,
            })
            .finish()
        });
        stage.colony.stored_plans.insert(room_name(HOME), plan.clone());
        stage.tick();
        for extension in plan.all(StructureType::Extension).filter(|extension| extension.level <= level) {
            stage.build(StructureType::Extension, extension.xy.x.u8(), extension.xy.y.u8()).energy = 50;
        }
        stage
    }

    /// Brings a room with two sources and a free controller into sight.
    pub fn see(&mut self, name: &str) -> &mut Room {
        let mut room = Room::new(room_name(name), self.world.time);
        room.sources = SOURCES
            .map(|(x, y)| Source { xy: xy(x, y), energy: 3000, capacity: 3000, refills_at: 0, disrupted_until: 0 })
            .into();
        room.controller = Some(Controller { xy: xy(25, 38), ..Controller::default() });
        self.chart(room.name);
        self.world.rooms.entry(room.name).or_insert(room)
    }

    pub fn claim(&mut self, name: &str, level: u8) {
        let later = self.world.time + 20_000;
        let controller = self.see(name).controller.as_mut().unwrap();
        (controller.owner, controller.level, controller.safe_until, controller.downgrades_at) =
            (Holder::Us, level, later, later + 200_000);
    }

    fn chart(&mut self, room: RoomName) {
        let landmarks = [SOURCES[0], SOURCES[1], (25, 38)];
        self.world.charts.entry(room).or_insert_with(|| Some(Chart::new(ground(&landmarks))));
    }

    pub fn home(&mut self) -> &mut Room {
        self.world.rooms.get_mut(&self.home).unwrap()
    }

    pub fn build(&mut self, kind: StructureType, x: u8, y: u8) -> &mut Structure {
        let capacity = match kind {
            StructureType::Spawn => 300,
            StructureType::Extension => 50,
            _ => 1_000_000,
        };
        let now = self.world.time;
        let home = self.home();
        home.structures.push(Structure { ours: Some(true), capacity, ..Structure::new(kind, xy(x, y)) });
        home.structures.sort_by_key(Structure::key);
        home.changed_at = now + 1;
        let index = home.index_of(kind, xy(x, y)).unwrap();
        &mut home.structures[index]
    }

    pub fn site(&mut self, kind: StructureType, x: u8, y: u8) {
        self.home().changed_at = self.world.time + 1;
        self.home().sites.push(Site { kind, xy: xy(x, y), left: kind.construction_cost().unwrap() });
    }

    pub fn pile(&mut self, x: u8, y: u8, amount: u32) {
        self.home().spills.push(Spill {
            holder: Kind::Pile,
            xy: xy(x, y),
            resource: screeps::ResourceType::Energy,
            amount,
        });
    }

    pub fn ant(&mut self, caste: Caste, body: Body, place: Position, post: Option<Position>) -> &mut Creep {
        let id = CreepId(self.world.creeps.last().map_or(0, |last| last.id.0 + 1));
        self.world.creeps.push(Creep {
            id,
            name: Birth { caste, home: self.home, post }.name(id.0),
            pos: place,
            limbs: body.parts().map(Limb::whole).collect(),
            body,
            hits: 100 * body.size(),
            hits_max: 100 * body.size(),
            fatigue: 0,
            energy: 0,
            goods: Goods::default(),
            capacity: body.capacity(),
            dies_at: self.world.time + 1400,
            spawning: false,
        });
        self.world.creeps.last_mut().unwrap()
    }

    /// Full miners at the nest's sources, `carry` parts of haulers, and a brood worker and scouts so that none is asked for.
    pub fn staffed(mut self, carry: u32) -> Self {
        self.tick();
        for mine in self.colony.nests[0].board.mines.clone() {
            self.ant(Caste::Miner, Body::worker(5, 0, 1), mine.seat, Some(mine.source));
        }
        for n in 0..carry as u8 {
            self.ant(Caste::Hauler, Body::worker(0, 1, 1), pos(HOME, 5 + n, 44), None);
        }
        self.ant(Caste::Brood, Body::worker(0, 4, 4), pos(HOME, 5, 40), None);
        for n in 0..3 {
            self.ant(Caste::Scout, Body::worker(0, 0, 1), pos(HOME, 8 + n, 40), None);
        }
        self
    }

    pub fn hold(&mut self, signal: Signal, level: f32) {
        self.colony.field.pin(self.home, Held::Signal(Channel::from(signal), level), 10_000, self.world.time);
    }

    /// Thinks one tick. Nothing is carried out but the drawing of charts.
    pub fn tick(&mut self) -> Orders {
        self.world.time += 1;
        for room in self.world.rooms.values_mut() {
            let unfilled = || room.ours(StructureType::Spawn).chain(room.ours(StructureType::Extension));
            (room.spawn_energy, room.spawn_capacity) =
                (unfilled().map(|c| c.energy).sum(), unfilled().map(|c| c.capacity).sum());
        }
        let orders = self.colony.think(&self.world);
        orders.charts.iter().for_each(|room| self.chart(*room));
        orders
    }

    /// The orders once the colony has had time to take everything in.
    pub fn settled(&mut self) -> Orders {
        (0..60).map(|_| self.tick()).last().unwrap()
    }

    /// What the queen would lay now, and with what body.
    pub fn egg(&mut self) -> Option<(Birth, Body)> {
        self.settled();
        (0..5).flat_map(|_| self.tick().commands).find_map(|command| match command {
            Command::Spawn { name, body, .. } => Some((Birth::from_name(&name)?, body)),
            _ => None,
        })
    }

    pub fn caste_laid(&mut self) -> Option<Caste> {
        self.egg().map(|(birth, _)| birth.caste)
    }
}
