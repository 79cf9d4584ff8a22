//! The layers that are drawn in the game, as the text that its `import` takes: a line of JSON for each shape.

use std::collections::BTreeMap;

use screeps::{RoomName, StructureType};
use serde_json::{Value, json};

use super::text::rounded;
use crate::colony::Colony;
use crate::pheromone::{Channel, Field, Swarm};
use crate::settings::Visuals;
use crate::world::{SIDES, World};

/// The game throws beyond 500 KB in a room and 1,000 KB on the map. Each layer has its share of that.
const ROOM_LAYER_BYTES: usize = 150_000;
const MAP_BYTES: usize = 900_000;
/// The name under which the game keeps the map's shapes.
pub const MAP: &str = "map";
/// The least inflow that gets an arrow.
const LEAST_FLOW: f32 = 0.2;
/// The weight in parts each tick at which a trail is drawn at its widest.
const BUSY_TRAIL: f32 = 1.0;
/// The built-in signals' colours, and that of custom ones.
const COLOURS: [&str; 9] =
    ["#4dd0e1", "#ffd54f", "#c8a48f", "#81c784", "#ff9800", "#f44336", "#e040fb", "#64b5f6", "#c6ff00"];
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
            Self::Plan | Self::Trails => (now / 50).into(),
            Self::Panel | Self::Map => colony.field.revision(),
        }
    }

    /// The shapes for each room by its name, or for [`MAP`].
    pub fn draw(self, colony: &Colony, world: &World) -> BTreeMap<String, String> {
        let mut sheets =
            Sheets { limit: if self == Self::Map { MAP_BYTES } else { ROOM_LAYER_BYTES }, all: BTreeMap::new() };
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
        sheets.all
    }
}

pub(super) fn colour(channel: Channel) -> &'static str {
    COLOURS.get(channel.index()).unwrap_or(&CUSTOM_COLOUR)
}

struct Sheets {
    limit: usize,
    all: BTreeMap<String, String>,
}

impl Sheets {
    /// A shape that would pass the limit is left out.
    fn add(&mut self, place: impl ToString, shape: Value) {
        let (sheet, line) = (self.all.entry(place.to_string()).or_default(), shape.to_string() + "\n");
        if sheet.len() + line.len() <= self.limit {
            *sheet += &line;
        }
    }
}

fn panel(field: &Field, room: RoomName, swarm: &Swarm, sheets: &mut Sheets) {
    let manager = field.manager();
    let levels = manager.channels().map(|(channel, name)| {
        let level = swarm.pheromones[channel];
        let colour = match manager.smell(level) {
            scent if scent > 50.0 => "#ff0000",
            scent if scent > 20.0 => "#ffaa00",
            _ => "#00ff00",
        };
        (format!("{name}: {level:.1}"), colour)
    });
    let stance = (format!("{}, danger {}", swarm.posture, swarm.danger), "#ffffff");
    for (row, (text, color)) in levels.chain([stance]).enumerate() {
        let (y, style) = (rounded(1.0 + 0.6 * row as f32, 1), json!({ "align": "left", "color": color, "font": 0.5 }));
        sheets.add(room, json!({ "t": "t", "text": text, "x": 1, "y": y, "s": style }));
    }
}

/// Tints a room by the chosen signal, or by its dominant one, with an arrow for each side on which that flows in.
fn heat(field: &Field, room: RoomName, swarm: &Swarm, chosen: Option<Channel>, sheets: &mut Sheets) {
    let manager = field.manager();
    let Some(channel) = chosen.or_else(|| manager.dominant_pheromone(&swarm.pheromones)) else { return };
    let (level, scent) = (swarm.pheromones[channel], manager.smell(swarm.pheromones[channel]));
    if scent < 1.0 {
        return;
    }
    let colour = colour(channel);
    let fill = json!({ "fill": colour, "opacity": rounded(0.1 + 0.5 * scent / 100.0, 2) });
    sheets.add(MAP, json!({ "t": "r", "x": 0, "y": 0, "n": room, "w": 50, "h": 50, "s": fill }));
    let (text, style) = (format!("{} {level:.0}", manager.name(channel)), json!({ "fontSize": 6, "opacity": 0.9 }));
    sheets.add(MAP, json!({ "t": "t", "text": text, "x": 25, "y": 25, "n": room, "s": style }));
    for ((dx, dy), flow) in SIDES.into_iter().zip(field.inflow(room, channel)).filter(|&(_, flow)| flow >= LEAST_FLOW) {
        // `out` runs from the room's middle toward the side that the scent comes from.
        let point = |out: i32, across: i32| json!({ "x": 25 + dx * out + dy * across, "y": 25 + dy * out + dx * across, "n": room });
        let points = [point(24, 0), point(13, 0), point(17, 3), point(13, 0), point(17, -3)];
        let style =
            json!({ "stroke": "#ffffff", "strokeWidth": rounded((0.5 + flow / 4.0).min(2.5), 1), "opacity": 0.8 });
        sheets.add(MAP, json!({ "t": "p", "points": points, "s": style }));
    }
}

fn trails(colony: &Colony, sheets: &mut Sheets) {
    let mut traffic: Vec<_> = colony.trails.traces.traffic().collect();
    // If a room has too many, the faintest are left out.
    traffic.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (pos, weight) in traffic {
        let style = json!({ "radius": rounded(0.1 + 0.35 * (weight / BUSY_TRAIL).min(1.0), 2), "fill": "#ffd54f" });
        sheets.add(pos.room_name(), json!({ "t": "c", "x": pos.x().u8(), "y": pos.y().u8(), "s": style }));
    }
}

/// What is still to be built, each building with its letter and the level that allows it.
fn plan(colony: &Colony, world: &World, sheets: &mut Sheets) {
    for nest in colony.provinces.iter().map(|province| &province.nest) {
        let (Some(plan), Some(room)) = (nest.plan(), world.rooms.get(&nest.name)) else { continue };
        for placement in plan.placements.iter().filter(|it| room.structure(it.kind, it.xy).is_none()) {
            let (x, y) = (f32::from(placement.xy.x.u8()), f32::from(placement.xy.y.u8()));
            let shape = match placement.kind {
                StructureType::Road => json!({ "t": "c", "x": x, "y": y, "s": { "fill": "#aaaaaa" } }),
                StructureType::Rampart => {
                    let style = json!({ "fill": "#44aa44", "opacity": 0.25 });
                    json!({ "t": "r", "x": x - 0.5, "y": y - 0.5, "w": 1, "h": 1, "s": style })
                }
                kind => {
                    let (letters, color) = match kind {
                        StructureType::Extension => ("e".to_owned(), "#ffd54f"),
                        _ => (format!("{kind:?}").chars().take(2).collect(), "#ffffff"),
                    };
                    let text = format!("{letters}{}", placement.level);
                    json!({ "t": "t", "text": text, "x": x, "y": y + 0.125, "s": { "color": color, "font": 0.45 } })
                }
            };
            sheets.add(nest.name, shape);
        }
    }
}
