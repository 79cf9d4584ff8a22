//! Reads recordings of format 1, which had no slow scents and did not tell invaders from other hostiles.

use screeps::RoomName;
use serde::Deserialize;

use super::Keyframe;
use crate::pheromone::danger::Watch;
use crate::pheromone::field::{Held, Input, Pin, Room};
use crate::pheromone::posture::Course;
use crate::pheromone::signal::CHANNELS;
use crate::pheromone::{Channel, Exits, Objective, Pheromones, Posture, Signal, Slow, Swarm, SwarmSettings, Threat};

/// The place of [`Input::Threat`] in its list. No other input has changed its form.
const THREAT: u8 = 1;

#[derive(Deserialize)]
struct OldThreat(u32, bool, f32, f32, bool);

#[derive(Deserialize)]
struct OldWatch(OldThreat, u32, Option<u32>, u32, u32, bool);

#[derive(Deserialize)]
struct OldSwarm([f32; 16], u8, Posture, u32, u32, u32, Option<Objective>, Course);

#[derive(Deserialize)]
struct OldRoom(RoomName, OldSwarm, bool, Option<Exits>, Option<[u8; 9]>, bool, OldWatch, Vec<Pin>);

pub fn keyframe(bytes: &[u8]) -> Option<Keyframe<Room>> {
    let Keyframe { clock, settings, rooms } = postcard::from_bytes(bytes).ok()?;
    let least = serde_json::from_str::<SwarmSettings>(&settings).ok()?.min_value as f32;
    Some(Keyframe { clock, settings, rooms: rooms.into_iter().map(|old| room(old, least)).collect() })
}

/// The first input, and the bytes after it.
pub fn input(bytes: &[u8]) -> Option<(Input, &[u8])> {
    if let Some(bytes) = bytes.strip_prefix(&[THREAT]) {
        let ((room, old), rest) = postcard::take_from_bytes(bytes).ok()?;
        return Some((Input::Threat(room, threat(old)), rest));
    }
    let (mut input, rest): (Input, _) = postcard::take_from_bytes(bytes).ok()?;
    if let Some(old) = input.channel_mut() {
        *old = channel(*old);
    }
    Some((input, rest))
}

/// Custom signals came straight after the nine.
fn channel(Channel(old): Channel) -> Channel {
    Channel(if usize::from(old) < Signal::ALL.len() { old } else { old.saturating_add(Slow::ALL.len() as u8) })
}

fn threat(OldThreat(hostiles, armed, hostile_strength, own_strength, breached): OldThreat) -> Threat {
    Threat { hostiles, armed, hostile_strength, own_strength, breached, invaders: false }
}

fn room(OldRoom(name, swarm, owned, exits, needs, newborn, watch, mut pins): OldRoom, least: f32) -> Room {
    let OldSwarm(levels, danger, posture, next_update_tick, last_update_tick, cools_at, objective, course) = swarm;
    let mut pheromones = Pheromones([least; CHANNELS]);
    levels.into_iter().zip(0..).for_each(|(level, lane)| pheromones[channel(Channel(lane))] = level);
    let swarm = Swarm { pheromones, danger, posture, next_update_tick, last_update_tick, cools_at, objective, course };
    let OldWatch(old, seen_at, armed_since, peak, hostile_at, resumed) = watch;
    let watch = Watch { threat: threat(old), seen_at, armed_since, peak, hostile_at, resumed };
    for pin in &mut pins {
        if let Held::Signal(old, _) = &mut pin.held {
            *old = channel(*old);
        }
    }
    let (links, ledger) = Default::default();
    Room { name, swarm, owned, exits, needs, newborn, watch, pins, kept_until: 0, links, ledger }
}
