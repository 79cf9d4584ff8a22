//! The console against a small colony, with no game.

mod commands;
mod drawing;
mod frames;
mod properties;
mod watchdog;

use screeps::{RoomName, StructureType, Terrain};
use serde_json::Value;

use super::{Console, Watchdog};
use crate::colony::Colony;
use crate::geometry::Grid;
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::settings::Settings;
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Chart, Controller, Cpu, Creep, CreepId, Goods, Holder, Room, Source, Structure, World};

/// One nest in W1N1 on open ground. No order is carried out, so only the field and the clock move.
struct Game {
    console: Console,
    colony: Colony,
    world: World,
}

fn home() -> RoomName {
    room_name("W1N1")
}

impl Game {
    fn new() -> Self {
        let mut room = Room::new(home(), 0);
        room.controller = Some(Controller { xy: xy(10, 10), owner: Holder::Us, level: 2, ..Controller::default() });
        room.sources.push(Source { disrupted_until: 0, xy: xy(30, 30), energy: 3000, capacity: 3000, refills_at: 0 });
        room.structures.push(Structure { ours: Some(true), ..Structure::new(StructureType::Spawn, xy(20, 20)) });
        room.spawn_capacity = 300;
        // Too little CPU for planning, which these tests have no need to wait for.
        let mut world = World { time: 1000, gcl: 1, cpu: Cpu { limit: 9.0, bucket: 0.0 }, ..World::default() };
        world.rooms.insert(home(), room);
        let mut game = Self { console: Console::default(), colony: Colony::new(Settings::default(), 1), world };
        game.chart(home());
        game.play(10);
        game
    }

    fn chart(&mut self, room: RoomName) {
        self.world.charts.entry(room).or_insert_with(|| Some(Chart::new(Grid::filled(Terrain::Plain))));
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.time += 1;
            for room in self.colony.think(&self.world).charts {
                self.chart(room);
            }
            if Watchdog::is_due(self.world.time) {
                self.console.watchdog.make_round(&self.colony, &self.world);
            }
        }
    }

    fn room(&mut self) -> &mut Room {
        self.world.rooms.get_mut(&home()).unwrap()
    }

    fn hatch(&mut self, name: &str) -> &mut Creep {
        self.world.creeps.push(Creep {
            id: CreepId(self.world.creeps.len() as u32),
            name: name.to_owned(),
            pos: pos("W1N1", 21, 20),
            limbs: Vec::new(),
            body: Body::worker(2, 0, 1),
            hits: 300,
            hits_max: 300,
            fatigue: 0,
            energy: 0,
            goods: Goods::default(),
            capacity: 0,
            dies_at: 100_000,
            spawning: false,
        });
        self.world.creeps.last_mut().unwrap()
    }

    fn ask(&mut self, name: &str, arguments: Value) -> String {
        self.console.run(&mut self.colony, &self.world, name, &arguments.to_string())
    }

    #[track_caller]
    fn answers(&mut self, name: &str, arguments: Value, words: &str) {
        let answer = self.ask(name, arguments);
        assert!(answer.contains(words), "wanted `{words}` in:\n{answer}");
    }

    fn level(&self, signal: Signal) -> f32 {
        self.colony.field.scent(home())[signal]
    }

    /// All that a command can change.
    fn state(&self) -> (u64, String, Settings) {
        (self.colony.field.revision(), self.console.tuning.to_json(), self.colony.settings.clone())
    }
}
