//! What a room's posture will do next, found by running a copy of its neighbourhood forward.

use screeps::RoomName;
use serde::Serialize;

use super::{Field, Room};
use crate::pheromone::{Posture, Threat};

/// How far ahead a forecast looks, and over how many rooms around.
const TICKS: u32 = 2_000;
const RANGE: i32 = 3;

/// The ticks until the posture changes, and to what.
pub type Next = Option<(u32, Posture)>;

/// The nearest of the hostiles on whom a forecast hangs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Raid {
    pub room: RoomName,
    pub hostiles: u32,
    /// The tick on which they were last reported, if their room has gone out of sight.
    pub unseen_since: Option<u32>,
    /// The forecast if all hostiles left now, or are not seen again.
    pub without: Next,
}

impl Field {
    /// What comes if needs and hostiles stay as they were last seen, and the raid if it makes a difference.
    pub(super) fn forecast(&self, name: RoomName, now: u32) -> (Next, Option<Raid>) {
        let distance = |room: &Room| {
            let (dx, dy) = room.name - name;
            dx.abs() + dy.abs()
        };
        let near = || self.rooms.iter().filter(|room| distance(room) <= RANGE);
        let run = |hostiles_stay: bool| {
            let mut future = Self::of_rooms(self.manager.clone(), near().cloned().collect(), now);
            for room in future.rooms.iter_mut().filter(|room| room.watch.is_raided(now)) {
                if hostiles_stay {
                    room.watch.seen_at = u32::MAX;
                } else if room.watch.unseen_since(now).is_none() {
                    room.watch.threat = Threat::default();
                }
            }
            future.run_until_change(name, now)
        };
        let next = run(true);
        let raided = near().filter(|room| room.watch.is_raided(now));
        let nearest = raided.min_by_key(|room| (!room.watch.threat.armed, distance(room), room.name));
        let raid = nearest.map(|Room { name, watch, .. }| Raid {
            room: *name,
            hostiles: watch.threat.hostiles,
            unseen_since: watch.unseen_since(now),
            without: run(false),
        });
        (next, raid.filter(|raid| raid.without != next))
    }

    fn run_until_change(mut self, name: RoomName, now: u32) -> Next {
        let (posture, mut tick) = (self.scent(name).posture, now);
        while tick < now.saturating_add(TICKS) {
            tick = self.wake_at.max(tick + 1);
            self.advance(tick);
            let then = self.scent(name).posture;
            if then != posture {
                return Some((tick - now, then));
            }
        }
        None
    }
}

pub fn in_words(next: Next, raid: Option<Raid>) -> String {
    let course = |next: Next| match next {
        Some((ticks, posture)) => format!("it turns {posture} in {ticks} ticks"),
        None => format!("it stays so for {TICKS} ticks at least"),
    };
    let Some(Raid { room, hostiles: number, unseen_since, without }) = raid else {
        return format!("As things stand, {}.", course(next));
    };
    let (who, with, without) = (hostiles(number), course(next), course(without));
    match unseen_since {
        None => format!("With {who} staying in {room}, {with}. If all hostiles leave now, {without}."),
        Some(tick) => format!(
            "{room} held {who} at tick {tick}, and is out of sight. If they are seen to stay, {with}. \
             If none is seen again, {without}."
        ),
    }
}

pub fn hostiles(number: u32) -> String {
    format!("{number} hostile{}", if number == 1 { "" } else { "s" })
}
