//! The figures that Grafana agents poll: nested numbers, and few of them, since `Memory` is paid for on every tick.

use screeps::RoomName;
use serde_json::{Map, Value, json};

use super::call::{Answer, Call};
use super::text::rounded;
use super::{Console, inspect, why};
use crate::colony::Colony;
use crate::nest::Nest;
use crate::pheromone::Field;
use crate::world::World;

pub const STATS_SEGMENT: u8 = 99;
/// About a minute on the official servers, which is as often as they let `Memory` be read.
pub const STATS_TICKS: u32 = 20;
/// A multiple of every extra's period.
const EXTRAS_TICKS: u32 = 100;
const FORMAT: u32 = 1;

/// What only the game layer can measure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gauges {
    /// Over the last [`STATS_TICKS`] or so.
    pub mean_cpu: f32,
    /// The part of that which play could do without, over the last whole [`EXTRAS_TICKS`].
    extras_cpu: f32,
    extras_sum: f32,
    pub gcl_progress: f64,
    pub gcl_progress_total: f64,
    pub wasm_bytes: usize,
    ticks: u32,
}

impl Gauges {
    /// Takes in what a tick cost. The first of an instance pays for loading it, and is left out.
    pub fn meter(&mut self, cpu: f32, extras: f32) {
        self.mean_cpu += (cpu - self.mean_cpu) / self.ticks.clamp(1, STATS_TICKS) as f32;
        self.ticks = self.ticks.saturating_add(1);
        self.extras_sum += extras;
        if self.ticks.is_multiple_of(EXTRAS_TICKS) {
            self.extras_cpu = std::mem::take(&mut self.extras_sum) / EXTRAS_TICKS as f32;
        }
    }
}

pub fn stats(call: &mut Call) -> Answer {
    let mut stats = call.console.stats(call.colony, call.world);
    let field = &call.colony.field;
    stats["pheromones"] = field.swarms().map(|(room, _)| (room.to_string(), of_swarm(field, room))).collect();
    Ok(stats.to_string())
}

impl Console {
    /// The account and its nests.
    pub fn stats(&self, colony: &Colony, world: &World) -> Value {
        let (gauges, nests) = (&self.gauges, colony.provinces.iter().map(|province| &province.nest));
        let rooms: Value = nests.clone().map(|nest| (nest.name.to_string(), self.of_nest(nest, world))).collect();
        let pheromones: Value = nests.map(|nest| (nest.name.to_string(), of_swarm(&colony.field, nest.name))).collect();
        let mut stats = json!({
            "format": FORMAT,
            "tick": world.time,
            "cpu": {
                "used": rounded(gauges.mean_cpu, 2),
                "extras": rounded(gauges.extras_cpu, 3),
                "limit": world.cpu.limit,
                "bucket": world.cpu.bucket,
            },
            "gcl": { "level": world.gcl, "progress": gauges.gcl_progress, "progressTotal": gauges.gcl_progress_total },
            "wasmBytes": gauges.wasm_bytes,
            "creeps": world.creeps.len(),
        });
        (stats["rooms"], stats["pheromones"]) = (rooms, pheromones);
        stats
    }

    fn of_nest(&self, nest: &Nest, world: &World) -> Value {
        let Some((room, controller)) = world.rooms.get(&nest.name).and_then(|room| Some((room, room.throne()?))) else {
            return Value::Null;
        };
        json!({
            "level": controller.level,
            "progress": controller.progress,
            "energy": room.spawn_energy,
            "stored": room.storage().map_or(0, |storage| storage.energy),
            "mined": rounded(nest.economy.mined, 1),
            "income": rounded(nest.economy.income, 1),
            "hostiles": room.hostiles().count(),
            "stalls": self.watchdog.stalls(nest.name).count(),
            "ants": why::castes(nest).map(|(caste, number)| (caste.word(), number)).collect::<Value>(),
        })
    }
}

fn of_swarm(field: &Field, room: RoomName) -> Value {
    let (manager, Some(swarm)) = (field.manager(), field.swarm(room)) else { return Value::Null };
    let level = |(channel, name): (_, &str)| (name.to_owned(), manager.rounded(swarm.pheromones[channel]).into());
    let others = [
        ("danger", swarm.danger.into()),
        ("posture", swarm.posture.name().into()),
        // Graphite stores only numbers.
        ("postureCode", (swarm.posture as u8).into()),
        ("dominant", inspect::dominant(field, room).into()),
    ];
    manager
        .channels()
        .map(level)
        .chain(others.map(|(key, value)| (key.to_owned(), value)))
        .collect::<Map<_, _>>()
        .into()
}
