//! A staged level-8 nest, whose industry is asked for one tick's orders at a time.

mod choices;
mod crafts;
mod shelves;

use screeps::{Part, ResourceType, RoomName, RoomXY, StructureType, StructureType::*};

use crate::atlas::Atlas;
use crate::blueprint::{Placement, Plan, Role};
use crate::nest::{Allowance, Nest, View};
use crate::pheromone::Scent;
use crate::rules::{Body, Limb};
use crate::settings::Settings;
use crate::work::{Caste, Member, Request};
use crate::world::staging::{room_name, xy};
use crate::world::{Command, Controller, Cpu, Creep, CreepId, Holder, Mineral, Room, Structure, World, at};

type Tile = (u8, u8);

const HUB: Tile = (20, 20);
const STORAGE: Tile = (19, 20);
const TERMINAL: Tile = (21, 20);
const FACTORY: Tile = (20, 19);
const POWER_SPAWN: Tile = (19, 19);
const HUB_LINK: Tile = (21, 19);
const FEEDER_LINK: Tile = (30, 20);
const SOURCE_LINK: Tile = (10, 10);
const LABS: [Tile; 5] = [(15, 25), (16, 26), (15, 26), (16, 25), (17, 25)];
const QUARRY: Tile = (40, 40);

fn tile((x, y): Tile) -> RoomXY {
    xy(x, y)
}

pub fn store(kind: StructureType, xy: RoomXY, capacity: u32, held: &[(ResourceType, u32)]) -> Structure {
    let mut store = Structure { ours: Some(true), capacity, ..Structure::new(kind, xy) };
    held.iter().for_each(|&(resource, amount)| set(&mut store, resource, amount));
    store
}

fn set(store: &mut Structure, resource: ResourceType, amount: u32) {
    if resource == ResourceType::Energy {
        store.energy = amount;
    } else {
        store.goods.0.retain(|(held, _)| *held != resource);
        store.goods.0.extend((amount > 0).then_some((resource, amount)));
    }
}

struct Works {
    name: RoomName,
    world: World,
    nest: Nest,
    scent: Scent,
    allowance: Allowance,
}

impl Works {
    fn new() -> Self {
        let name = room_name("W1N1");
        let labs =
            LABS.iter().enumerate().map(|(i, &at)| (Lab, at, if i < 2 { Role::Input } else { Role::Output }, 2000));
        let others = [
            (Storage, STORAGE, Role::Core, 1_000_000),
            (Terminal, TERMINAL, Role::Core, 300_000),
            (Factory, FACTORY, Role::Core, 50_000),
            (PowerSpawn, POWER_SPAWN, Role::Core, 5000),
            (Nuker, (21, 21), Role::Core, 300_000),
            (Link, HUB_LINK, Role::Hub, 800),
            (Link, FEEDER_LINK, Role::Controller, 800),
            (Link, SOURCE_LINK, Role::Source, 800),
            (Container, QUARRY, Role::Mineral, 2000),
            (Extractor, (41, 41), Role::Mineral, 0),
        ];
        let mut room = Room::new(name, 0);
        let mut placements = Vec::new();
        for (kind, at, role, capacity) in labs.chain(others) {
            room.structures.push(store(kind, tile(at), capacity, &[]));
            placements.push(Placement { xy: tile(at), kind, level: 8, role });
        }
        room.structures.sort_by_key(Structure::key);
        room.mineral = Some(Mineral { xy: xy(41, 41), kind: ResourceType::Oxygen, amount: 50_000 });
        let controller = Controller { xy: xy(33, 20), owner: Holder::Us, level: 8, ..Controller::default() };
        let plan = Plan {
            rebuild: crate::blueprint::Rebuild::None,
            placements,
            hub: tile(HUB),
            storage: tile(STORAGE),
            source_seats: Vec::new(),
            mineral_seat: Some(tile(QUARRY)),
            feeder: xy(31, 20),
            upgrade_seats: Vec::new(),
            complete: true,
        };
        let mut nest = Nest::new(&room, &controller, Some(plan));
        nest.board.places.controller = at(name, controller.xy);
        room.controller = Some(controller);
        let mut world = World { cpu: Cpu { limit: 20.0, bucket: 10_000.0 }, ..World::default() };
        world.rooms.insert(name, room);
        let mut scent = Scent::default();
        scent.levels.values_mut().for_each(|level| *level = 20.0);
        let allowance = crate::colony::governor::allowance(world.cpu, 1);
        let mut works = Self { name, world, nest, scent, allowance };
        works.put(STORAGE, ResourceType::Energy, 200_000);
        works
    }

    fn room(&self) -> &Room {
        &self.world.rooms[&self.name]
    }

    fn structure(&mut self, at: RoomXY) -> &mut Structure {
        self.world.rooms.get_mut(&self.name).unwrap().structures.iter_mut().find(|it| it.xy == at).unwrap()
    }

    fn put(&mut self, at: Tile, resource: ResourceType, amount: u32) {
        set(self.structure(tile(at)), resource, amount);
    }

    fn hatch(&mut self, caste: Caste, body: Body, on: Tile) -> CreepId {
        let (id, pos) = (CreepId(self.world.creeps.len() as u32), at(self.name, tile(on)));
        self.world.creeps.push(Creep {
            id,
            name: String::new(),
            pos,
            limbs: body.parts().map(|part: Part| Limb::whole(part)).collect(),
            body,
            hits: 100,
            hits_max: 100,
            fatigue: 0,
            energy: 0,
            goods: Default::default(),
            capacity: body.capacity(),
            dies_at: self.world.time + 1500,
            spawning: false,
        });
        self.nest.census.members.push(Member {
            id,
            caste,
            home: pos.room_name(),
            post: None,
            pos,
            body,
            life: 1500,
            is_new: false,
            doing: crate::work::Doing::Other,
        });
        id
    }

    fn with_view<T>(&mut self, ask: impl FnOnce(&mut Nest, &View) -> T) -> T {
        let (room, atlas, settings) = (&self.world.rooms[&self.name], &Atlas::default(), &Settings::default());
        let (world, controller, scent, allowance) =
            (&self.world, room.our_controller().unwrap(), self.scent, self.allowance);
        ask(&mut self.nest, &View { world, atlas, room, controller, scent, allowance, settings })
    }

    /// The orders of the next tick that has a review.
    fn orders(&mut self) -> Vec<Command> {
        self.world.time += super::REVIEW_TICKS + 1;
        let mut commands = Vec::new();
        self.with_view(|nest, view| super::run(nest, view, &mut commands));
        commands
    }

    fn requests(&mut self) -> Vec<Request> {
        let mut requests = Vec::new();
        self.with_view(|nest, view| super::request(nest, view, 5000, &mut requests));
        requests
    }
}
