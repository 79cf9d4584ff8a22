//! Rooms of a server as the planner needs them.

use anyhow::{Context, Result};
use formicary::blueprint::Survey;
use formicary::geometry::Ground;
use screeps::{RoomName, RoomXY, StructureType};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Reader, terrain};

#[derive(Deserialize)]
struct Event {
    objects: std::collections::BTreeMap<String, Object>,
}

#[derive(Deserialize)]
struct Object {
    #[serde(rename = "type")]
    kind: String,
    x: u8,
    y: u8,
    user: Option<String>,
}

/// One for each room, or `None` where it has no controller. Others' structures are left out: a claim would clear them.
pub fn fetch(reader: &mut Reader, rooms: &[RoomName], user: &str) -> Result<Vec<(Ground, Option<Survey>)>> {
    let terrains = terrain::fetch(reader, rooms, rooms.len())?;
    let events = reader.rooms("Reading rooms", rooms, rooms.len())?;
    let read = |(terrain, event): (String, String)| {
        let (IgnoredAny, Event { objects }) =
            serde_json::from_str(&event).context("the server's room cannot be read")?;
        let placed = || objects.values().filter_map(|it| Some((RoomXY::checked_new(it.x, it.y).ok()?, it)));
        let all = |kind: &'static str| placed().filter(move |it| it.1.kind == kind).map(|it| it.0);
        let usable = placed().filter(|(_, it)| it.user.as_ref().is_none_or(|owner| owner == user));
        let standing = usable.filter_map(|(xy, it)| Some((xy, it.kind.parse::<StructureType>().ok()?)));
        let standing = standing.filter(|(_, kind)| kind.construction_cost().is_some()).collect();
        let ground = Ground::from_masks(terrain.as_bytes());
        let survey = all("controller").next().map(|controller| Survey {
            ground: ground.clone(),
            sources: all("source").collect(),
            controller,
            mineral: all("mineral").next(),
            standing,
        });
        Ok((ground, survey))
    };
    terrains.into_iter().zip(events).map(read).collect()
}
