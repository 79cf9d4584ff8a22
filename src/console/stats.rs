//! The figures that Grafana agents poll: nested numbers, and few of them, since `Memory` is paid for on every tick.

use screeps::RoomName;
use serde::Serialize;

use super::call::{Answer, Call};
use super::text::{Pairs, rounded, to_json};
use super::{Console, inspect, why};
use crate::colony::Colony;
use crate::nest::Nest;
use crate::nest::ledger::Balance;
use crate::pheromone::{Field, Posture};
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
    pub gcl_progress: u64,
    pub gcl_progress_total: u64,
    pub wasm_bytes: usize,
    ticks: u32,
}

/// How the player's own module has fared, as the loader measures it.
#[derive(Clone, Debug, Serialize)]
pub struct ScriptReport {
    /// Its recent mean for a tick.
    pub cpu: f32,
    /// Since the last reset.
    pub errors: u32,
    #[serde(skip)]
    pub problem: Option<String>,
}

impl Gauges {
    pub(super) fn cpu(&self, world: &World) -> Cpu {
        let (used, extras) = (rounded(self.mean_cpu, 2), rounded(self.extras_cpu, 3));
        Cpu { used, extras, limit: world.cpu.limit as u32, bucket: world.cpu.bucket as i32 }
    }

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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stats<'a> {
    format: u32,
    tick: u32,
    cpu: Cpu,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<&'a ScriptReport>,
    gcl: Gcl,
    wasm_bytes: usize,
    creeps: usize,
    rooms: Pairs<RoomName, NestFigures>,
    pheromones: Pairs<RoomName, SwarmFigures<'a>>,
}

#[derive(Serialize)]
pub struct Cpu {
    used: f64,
    extras: f64,
    limit: u32,
    bucket: i32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Gcl {
    level: u32,
    progress: u64,
    progress_total: u64,
}

#[derive(Serialize)]
struct NestFigures {
    level: u8,
    progress: u32,
    energy: u32,
    stored: u32,
    mined: f64,
    income: f64,
    hostiles: usize,
    stalls: usize,
    ants: Pairs<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ledger: Option<LedgerFigures>,
}

/// In energy a tick. A flow of nothing is left out.
#[derive(Serialize)]
pub struct LedgerFigures {
    #[serde(flatten)]
    flows: Pairs<&'static str, f64>,
    ants: Pairs<&'static str, f64>,
}

impl From<Balance> for LedgerFigures {
    fn from(Balance { flows, ants, unexplained, .. }: Balance) -> Self {
        let flows = flows.into_iter().map(|(flow, energy)| (flow.name(), energy)).chain([("unexplained", unexplained)]);
        Self {
            flows: Pairs::of(flows.map(|(name, energy)| (name, rounded(energy, 2))).filter(|it| it.1 != 0.0)),
            ants: Pairs::of(ants.into_iter().map(|(caste, energy)| (caste.word(), rounded(energy, 2)))),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SwarmFigures<'a> {
    #[serde(flatten)]
    levels: Pairs<&'a str, f64>,
    danger: u8,
    posture: Posture,
    /// Graphite stores only numbers.
    posture_code: u8,
    dominant: Option<&'a str>,
}

pub fn stats(call: &mut Call) -> Answer {
    Ok(call.console.figures(call.colony, call.world, call.colony.field.swarms().map(|(room, _)| room)))
}

impl Console {
    /// The account and its nests, as JSON.
    pub fn stats(&self, colony: &Colony, world: &World) -> String {
        self.figures(colony, world, colony.nests.iter().map(|nest| nest.name))
    }

    fn figures(&self, colony: &Colony, world: &World, scented: impl Iterator<Item = RoomName>) -> String {
        let (gauges, nests) = (&self.gauges, colony.nests.iter());
        to_json(&Stats {
            format: FORMAT,
            tick: world.time,
            cpu: gauges.cpu(world),
            script: self.script.as_ref(),
            gcl: Gcl { level: world.gcl, progress: gauges.gcl_progress, progress_total: gauges.gcl_progress_total },
            wasm_bytes: gauges.wasm_bytes,
            creeps: world.creeps.len(),
            rooms: Pairs::of(nests.filter_map(|nest| Some((nest.name, self.of_nest(nest, world)?)))),
            pheromones: Pairs::of(scented.filter_map(|room| Some((room, of_swarm(&colony.field, room)?)))),
        })
    }

    fn of_nest(&self, nest: &Nest, world: &World) -> Option<NestFigures> {
        let room = world.rooms.get(&nest.name)?;
        let controller = room.our_controller()?;
        Some(NestFigures {
            level: controller.level,
            progress: controller.progress,
            energy: room.spawn_energy,
            stored: room.storage().map_or(0, |storage| storage.energy),
            mined: rounded(nest.economy.mined, 1),
            income: rounded(nest.economy.income, 1),
            hostiles: room.hostiles().count(),
            stalls: self.watchdog.stalls(nest.name).count(),
            ledger: nest.ledger.balance().map(Into::into),
            ants: Pairs::of(why::castes(nest).map(|(caste, number)| (caste.word(), number))),
        })
    }
}

fn of_swarm(field: &Field, room: RoomName) -> Option<SwarmFigures<'_>> {
    let (manager, swarm) = (field.manager(), field.swarm(room)?);
    Some(SwarmFigures {
        levels: Pairs::of(manager.channels().map(|(channel, name)| (name, manager.rounded(swarm.pheromones[channel])))),
        danger: swarm.danger,
        posture: swarm.posture,
        posture_code: swarm.posture as u8,
        dominant: inspect::dominant(field, room),
    })
}
