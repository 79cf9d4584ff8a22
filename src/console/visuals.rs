//! The layers that are drawn in the game, as the text that its `import` takes: a line of JSON for each shape.

use std::collections::BTreeMap;
use std::fmt::{Arguments, Write};

use rustc_hash::FxHashMap;
use screeps::{RoomName, StructureType};

use crate::colony::Colony;
use crate::pheromone::{Channel, Field, Slow, Swarm};
use crate::settings::Visuals;
use crate::world::{SIDES, World};

/// The game throws beyond 500 KB in a room and 1,000 KB on the map. Each layer has its share of that.
const ROOM_LAYER_BYTES: usize = 170_000;
const MAP_BYTES: usize = 900_000;
/// The name under which the game keeps the map's shapes.
pub const MAP: &str = "map";
const SLOW_LAYER_TICKS: u32 = 100;
/// The least inflow that gets an arrow.
const LEAST_FLOW: f32 = 0.2;
/// An arrow's line, as tiles out from the room's middle toward the side that the scent comes from, and across.
const ARROW: [(i32, i32); 5] = [(24, 0), (13, 0), (17, 3), (13, 0), (17, -3)];
/// The weight in parts each tick at which a trail is drawn at its widest.
const BUSY_TRAIL: f32 = 1.0;
/// The built-in signals' colours, and that of custom ones.
const COLOURS: [&str; 11] = [
    "#4dd0e1", "#ffd54f", "#c8a48f", "#81c784", "#ff9800", "#f44336", "#e040fb", "#64b5f6", "#c6ff00", "#ff80ab",
    "#9575cd",
];
const CUSTOM_COLOUR: &str = "#ffffff";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Plan,
    Trails,
    Panel,
    Map,
}

impl Layer {
    /// The lowest first.
    pub const ALL: [Self; 4] = [Self::Plan, Self::Trails, Self::Panel, Self::Map];

    pub fn is_on(self, visuals: &Visuals) -> bool {
        [visuals.plan, visuals.trails, visuals.panel, visuals.map][self as usize]
    }

    /// A number that differs when the layer is worth drawing afresh.
    pub fn edition(self, colony: &Colony, now: u32) -> u64 {
        match self {
            Self::Plan | Self::Trails => (now / SLOW_LAYER_TICKS).into(),
            Self::Panel | Self::Map => colony.field.revision(),
        }
    }

    /// The shapes for each room by its name, or for [`MAP`].
    pub fn draw(self, colony: &Colony, world: &World) -> BTreeMap<String, String> {
        let mut sheets =
            Sheets { limit: if self == Self::Map { MAP_BYTES } else { ROOM_LAYER_BYTES }, all: FxHashMap::default() };
        match self {
            Self::Plan => plan(colony, world, &mut sheets),
            Self::Trails => trails(colony, &mut sheets),
            Self::Panel => {
                let seen = colony.field.swarms().filter(|(room, _)| world.rooms.contains_key(room));
                seen.for_each(|(room, swarm)| panel(&colony.field, room, swarm, &mut sheets));
            }
            Self::Map => {
                let chosen = colony.field.manager().channel(&colony.settings.visuals.signal).ok();
                colony.field.swarms().for_each(|(room, swarm)| heat(&colony.field, room, swarm, chosen, &mut sheets));
            }
        }
        let named =
            |(room, sheet): (Option<RoomName>, _)| (room.map_or(MAP.to_owned(), |room| room.to_string()), sheet);
        sheets.all.into_iter().map(named).collect()
    }
}

pub(super) fn colour(channel: Channel) -> &'static str {
    COLOURS.get(channel.index()).unwrap_or(&CUSTOM_COLOUR)
}

struct Sheets {
    limit: usize,
    /// By room, or under `None` for the map.
    all: FxHashMap<Option<RoomName>, String>,
}

impl Sheets {
    /// Takes the members of a shape and of its style. Writing them directly is several times cheaper than building
    /// JSON, and safe, since the only words in them are checked names. A shape that would pass the limit is left out.
    fn add(&mut self, room: Option<RoomName>, shape: Arguments, style: Arguments) {
        let sheet = self.all.entry(room).or_default();
        let before = sheet.len();
        if writeln!(sheet, r#"{{{shape},"s":{{{style}}}}}"#).is_err() || sheet.len() > self.limit {
            sheet.truncate(before);
        }
    }
}

fn panel(field: &Field, room: RoomName, swarm: &Swarm, sheets: &mut Sheets) {
    let (manager, mut y) = (field.manager(), 1.0);
    let mut line = |text: Arguments, colour: &str| {
        let style = format_args!(r#""align":"left","color":"{colour}","font":0.5"#);
        sheets.add(Some(room), format_args!(r#""t":"t","text":"{text}","x":1,"y":{y:.1}"#), style);
        y += 0.6;
    };
    let shown =
        |&(channel, _): &(Channel, _)| channel.slow().is_none() || manager.smell(swarm.pheromones[channel]) > 0.0;
    for (channel, name) in manager.channels().filter(shown) {
        let level = swarm.pheromones[channel];
        let colour = match manager.smell(level) {
            scent if scent > 50.0 => "#ff0000",
            scent if scent > 20.0 => "#ffaa00",
            _ => "#00ff00",
        };
        line(format_args!("{name}: {level:.1}"), colour);
    }
    line(format_args!("{}, danger {}", swarm.posture, swarm.danger), "#ffffff");
}

/// Tints a room by the chosen signal, else by its dominant one, else by its stronger slow scent, with an arrow for
/// each side on which that flows in.
fn heat(field: &Field, room: RoomName, swarm: &Swarm, chosen: Option<Channel>, sheets: &mut Sheets) {
    let manager = field.manager();
    let slow = if swarm.pheromones[Slow::Payoff] > swarm.pheromones[Slow::Peril] { Slow::Payoff } else { Slow::Peril };
    let channel = chosen.or_else(|| manager.dominant_pheromone(&swarm.pheromones)).unwrap_or(slow.into());
    let (name, level) = (manager.name(channel), swarm.pheromones[channel]);
    if manager.smell(level) < 1.0 {
        return;
    }
    let (colour, opacity, n) = (colour(channel), 0.1 + 0.5 * manager.smell(level) / 100.0, room.to_array_string());
    let square = format_args!(r#""t":"r","x":0,"y":0,"n":"{n}","w":50,"h":50"#);
    sheets.add(None, square, format_args!(r#""fill":"{colour}","opacity":{opacity:.2}"#));
    let label = format_args!(r#""t":"t","text":"{name} {level:.0}","x":25,"y":25,"n":"{n}""#);
    sheets.add(None, label, format_args!(r#""fontSize":6,"opacity":0.9"#));
    for ((dx, dy), flow) in
        SIDES.into_iter().zip(field.net_inflow(room, channel)).filter(|&(_, flow)| flow >= LEAST_FLOW)
    {
        let points = ARROW.map(|(out, across)| (25 + dx * out + dy * across, 25 + dy * out + dx * across));
        let points = points.map(|(x, y)| format!(r#"{{"x":{x},"y":{y},"n":"{n}"}}"#)).join(",");
        let width = (0.5 + flow / 4.0).min(2.5);
        let style = format_args!(r##""stroke":"#ffffff","strokeWidth":{width:.1},"opacity":0.8"##);
        sheets.add(None, format_args!(r#""t":"p","points":[{points}]"#), style);
    }
}

fn trails(colony: &Colony, sheets: &mut Sheets) {
    for (pos, weight) in colony.trails.traces.traffic() {
        let ((x, y), hundredths) = (pos.coords(), 10 + (35.0 * (weight / BUSY_TRAIL).min(1.0)) as u8);
        let style = format_args!(r##""radius":0.{hundredths},"fill":"#ffd54f""##);
        sheets.add(Some(pos.room_name()), format_args!(r#""t":"c","x":{x},"y":{y}"#), style);
    }
}

/// What is still to be built, each building with its initials and the level that allows it.
fn plan(colony: &Colony, world: &World, sheets: &mut Sheets) {
    for nest in colony.nests.iter() {
        let (Some(plan), Some(room)) = (nest.plan(), world.rooms.get(&nest.name)) else { continue };
        for placement in plan.placements.iter().filter(|it| room.structure(it.kind, it.xy).is_none()) {
            let (place, (x, y), level) = (Some(nest.name), <(u8, u8)>::from(placement.xy), placement.level);
            let dot = format_args!(r#""t":"c","x":{x},"y":{y}"#);
            match placement.kind {
                StructureType::Road => sheets.add(place, dot, format_args!(r##""fill":"#aaaaaa""##)),
                StructureType::Rampart => sheets.add(place, dot, format_args!(r##""radius":0.5,"fill":"#44aa4480""##)),
                kind => {
                    let (initials, colour) = match kind {
                        StructureType::Extension => ("e".to_owned(), "#ffd54f"),
                        _ => (format!("{kind:?}").chars().take(2).collect(), "#ffffff"),
                    };
                    let label = format_args!(r#""t":"t","text":"{initials}{level}","x":{x},"y":{y}.15"#);
                    sheets.add(place, label, format_args!(r#""color":"{colour}","font":0.45"#));
                }
            }
        }
    }
}
