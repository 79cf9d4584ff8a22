//! Names what is stalling a nest. A symptom becomes a stall once it has lasted longer than a healthy nest would allow.

use std::collections::BTreeMap;

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::symptoms::{Patient, Symptom};
use crate::colony::Colony;
use crate::world::World;

const FORMAT: u32 = 1;
const ROUND_TICKS: u32 = 50;
/// A tick on which no section is saved and the field is not updated.
const ROUND_PHASE: u32 = 23;

/// Its JSON is `Memory.formicary.watchdog`, so that a reset does not start its clocks again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watchdog {
    format: u32,
    rooms: BTreeMap<RoomName, BTreeMap<String, Case>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Case {
    since: u32,
    /// See [`Symptom::mark`].
    mark: u32,
    /// The cause in words, once it is a stall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stall: Option<String>,
}

impl Default for Watchdog {
    fn default() -> Self {
        Self { format: FORMAT, rooms: BTreeMap::new() }
    }
}

impl Watchdog {
    /// What cannot be read costs only the time already waited.
    pub fn from_json(json: &str) -> Self {
        #[derive(Deserialize)]
        struct Saved {
            format: u32,
            rooms: BTreeMap<String, BTreeMap<String, Case>>,
        }
        let Ok(Saved { format: FORMAT, rooms }) = serde_json::from_str(json) else { return Self::default() };
        let named = |(room, cases): (String, _)| Some((crate::pheromone::room_name(&room).ok()?, cases));
        Self { format: FORMAT, rooms: rooms.into_iter().filter_map(named).collect() }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn is_due(now: u32) -> bool {
        now % ROUND_TICKS == ROUND_PHASE
    }

    pub fn stalls(&self, room: RoomName) -> impl Iterator<Item = String> {
        let cases = self.rooms.get(&room).into_iter().flat_map(BTreeMap::values);
        cases.filter_map(|case| Some(format!("{} (since tick {})", case.stall.as_ref()?, case.since)))
    }

    /// The symptom and cause of each stall that began by that tick.
    pub fn stalls_since(&self, room: RoomName, tick: u32) -> impl Iterator<Item = (&str, &str)> {
        let cases = self.rooms.get(&room).into_iter().flatten().filter(move |(_, case)| case.since <= tick);
        cases.filter_map(|(symptom, case)| Some((symptom.as_str(), case.stall.as_deref()?)))
    }

    /// Examines every nest, and logs each stall once as it begins and once as it ends.
    pub fn make_round(&mut self, colony: &Colony, world: &World) {
        let mut earlier = std::mem::take(&mut self.rooms);
        for patient in colony.nests.iter().filter_map(|nest| Patient::new(nest, colony, world)) {
            let (room, now) = (patient.nest.name, world.time);
            let mut old = earlier.remove(&room).unwrap_or_default();
            let cases = self.rooms.entry(room).or_default();
            for Symptom { name, patience, mark, words } in patient.symptoms() {
                let lasting = old.get(name).is_some_and(|case| case.mark == mark && case.since <= now);
                let was = lasting.then(|| old.remove(name)).flatten();
                let since = was.as_ref().map_or(now, |case| case.since);
                let stall = (now - since >= patience).then_some(words);
                if let Some(words) = stall.as_ref().filter(|_| was.is_none_or(|case| case.stall.is_none())) {
                    log::warn!("{room} is stalled: {words}. See ants.why(\"{room}\")");
                }
                cases.insert(name.to_owned(), Case { since, mark, stall });
            }
            for words in old.into_values().filter_map(|case| case.stall) {
                log::info!("{room} is no longer stalled by this: {words}");
            }
        }
    }
}
