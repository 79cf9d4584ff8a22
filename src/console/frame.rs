//! One tick of the colony as the live page draws it: the whole field, and one room in detail.
//!
//! Frames are made only while `watch` holds a lease, so a page that has gone stops costing CPU by itself.

use screeps::{RoomName, RoomXY, Terrain};
use serde_json::{Value, json};

use super::call::{Answer, Call};
use super::text::{count, join, rounded};
use super::{Console, visuals, why};
use crate::colony::Colony;
use crate::pheromone::{PheromoneManager, Pheromones, room_name};
use crate::world::{Room, World};

pub const FRAME_FORMAT: u32 = 1;
const DEFAULT_LEASE: u32 = 300;
const LONGEST_LEASE: u32 = 1000;
/// Each frame brings the terrain of this many rooms in turn, besides the watched one.
const CHARTS_A_FRAME: usize = 2;

pub struct Lease {
    room: RoomName,
    /// The last tick that gets a frame.
    until: u32,
    frames: usize,
}

pub fn watch(call: &mut Call) -> Answer {
    let room = match call.arguments.first() {
        None | Some(Value::Null) => call.nests().next().ok_or("no room is ours")?,
        Some(_) => room_name(call.word(0)?)?,
    };
    let ticks = call.whole(1, 0..=LONGEST_LEASE, DEFAULT_LEASE)?;
    let frames = call.console.lease.as_ref().map_or(0, |lease| lease.frames);
    call.console.lease = Some(Lease { room, until: call.now().saturating_add(ticks), frames });
    Ok(format!("The live page is fed {room} for {}.", count(ticks as usize, "tick")))
}

impl Console {
    /// This tick's frame as JSON, if a page is watching.
    pub fn frame(&mut self, colony: &Colony, world: &World) -> Option<String> {
        let lease = self.lease.as_mut().filter(|lease| world.time <= lease.until)?;
        lease.frames += 1;
        let (room, field, manager) = (lease.room, &colony.field, colony.field.manager());
        let settings = manager.settings();
        let signals = manager.channels().map(|(channel, name)| {
            let spreads = settings.diffusible.iter().any(|listed| listed == name);
            let threshold = channel.signal().and_then(|signal| manager.threshold(signal));
            json!({
                "name": name,
            "colour": visuals::colour(channel),
                "decay": settings.decay_factor(name),
                "diffusion": settings.diffusion_rate(name),
                "spreads": spreads,
                "enter": threshold.map(|(_, at)| at.enter),
            })
        });
        let rooms = field.swarms().map(|(name, swarm)| {
            let flows = manager.channels().flat_map(|(channel, _)| {
                let sides = field.inflow(name, channel).into_iter().enumerate();
                sides.map(move |(side, amount)| (channel.index(), side, rounded(amount, 1)))
            });
            let room = json!({
                "scents": scents(manager, &swarm.pheromones),
                "danger": swarm.danger,
                "posture": swarm.posture,
                "owned": field.is_owned(name),
                "inflow": flows.filter(|&(.., amount)| amount > 0.0).collect::<Vec<_>>(),
            });
            (name.to_string(), room)
        });
        let history = field.history(room).map(|past| (past.tick, past.posture, scents(manager, &past.pheromones)));
        let frame = json!({
            "format": FRAME_FORMAT,
            "tick": world.time,
            "until": lease.until,
            "cpu": { "used": rounded(self.gauges.mean_cpu, 2), "limit": world.cpu.limit, "bucket": world.cpu.bucket },
            "signals": signals.collect::<Value>(),
            "rooms": rooms.collect::<Value>(),
            "terrain": terrain(world, room, lease.frames),
            "room": room,
            "why": why::of_room(colony, world, &self.watchdog, room),
            "history": history.collect::<Vec<_>>(),
            "sight": world.rooms.get(&room).map(|room| sight(colony, world, room)),
        });
        Some(frame.to_string())
    }
}

fn scents(manager: &PheromoneManager, levels: &Pheromones) -> Vec<f64> {
    manager.channels().map(|(channel, _)| rounded(manager.smell(levels[channel]), 1)).collect()
}

/// Rooms as 2,500 characters, row by row.
fn terrain(world: &World, watched: RoomName, turn: usize) -> Value {
    let others = world.charts.keys().copied().cycle().skip(turn * CHARTS_A_FRAME % world.charts.len().max(1));
    let drawn = |room: RoomName| {
        let ground = &world.chart(room)?.ground;
        let tiles = (0..50).flat_map(|y| (0..50).flat_map(move |x| RoomXY::checked_new(x, y)));
        let letter = |xy| match ground[xy] {
            Terrain::Plain => '.',
            Terrain::Swamp => '~',
            Terrain::Wall => '#',
        };
        Some((room.to_string(), tiles.map(letter).collect::<String>()))
    };
    others.take(CHARTS_A_FRAME).chain([watched]).filter_map(drawn).collect()
}

/// What stands and walks in a room.
fn sight(colony: &Colony, world: &World, room: &Room) -> Value {
    let thing = |kind: &str, xy: RoomXY| json!([kind, xy.x.u8(), xy.y.u8()]);
    let things = (room.structures.iter().map(|structure| thing(&structure.kind.to_string(), structure.xy)))
        .chain(room.sites.iter().map(|site| thing("site", site.xy)))
        .chain(room.sources.iter().map(|source| thing("source", source.xy)))
        .chain(room.mineral.iter().map(|mineral| thing("mineral", mineral.xy)))
        .chain(room.controller.iter().map(|controller| thing("controller", controller.xy)))
        .chain(room.nukes.iter().map(|nuke| thing("nuke", nuke.xy)));
    let ants = world.creeps.iter().zip(&colony.minds).filter(|(creep, _)| creep.pos.room_name() == room.name);
    let ants = ants.map(|(creep, mind)| {
        let (x, y) = creep.pos.coords();
        let why = why::of_ant(creep, mind, world.time);
        json!({ "id": creep.name, "x": x, "y": y, "kind": mind.birth.caste.word(), "laden": creep.load() > 0, "why": why })
    });
    let strangers = room.strangers.iter().map(|stranger| {
        let ((x, y), kind) = (stranger.pos.coords(), if stranger.ally { "ally" } else { "hostile" });
        let facts =
            [format!("A creep of {}", stranger.owner), format!("{} of {} hits.", stranger.hits, stranger.hits_max)];
        json!({ "id": &*stranger.id, "x": x, "y": y, "kind": kind, "laden": false, "why": join(facts, ", with ") })
    });
    let trails = colony.trails.traces.traffic().filter(|(pos, _)| pos.room_name() == room.name);
    json!({
        "level": room.controller.as_ref().map(|controller| controller.level),
        "things": things.collect::<Value>(),
        "ants": ants.chain(strangers).collect::<Value>(),
        "trails": trails.map(|(pos, weight)| (pos.x().u8(), pos.y().u8(), rounded(weight, 2))).collect::<Vec<_>>(),
    })
}
