//! The events that are worth a mail. Each is told once, and those close in time share a mail.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::Watchdog;
use crate::colony::Colony;
use crate::nest::defence::watch::threat;
use crate::world::World;

const REVIEW_TICKS: u32 = 10;
const REVIEW_PHASE: u32 = 3;
/// The least time between mails: about a quarter of an hour on the official servers.
const MAIL_TICKS: u32 = 250;
/// An event that has been over for this long is news again.
const FORGET_TICKS: u32 = 5000;
/// A stall is told once it has lasted this long.
const STALL_TICKS: u32 = 1500;
/// The game cuts a message off here.
const LONGEST_MAIL: usize = 1000;

/// Its JSON is `Memory.formicary.alerts`, so that a reset repeats no mail.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Alerts {
    nests: Vec<String>,
    /// Each event, and about when it was last seen.
    told: Vec<(String, u32)>,
    waiting: Vec<String>,
    mailed: Option<u32>,
}

impl Alerts {
    pub fn from_json(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    pub fn to_json(&self) -> String {
        super::text::to_json(self)
    }

    pub fn is_due(now: u32) -> bool {
        now % REVIEW_TICKS == REVIEW_PHASE
    }

    /// The mail to send now, if any.
    pub fn review(&mut self, colony: &Colony, world: &World, watchdog: &Watchdog) -> Option<String> {
        let (now, nests) = (world.time, colony.nests.iter().map(|nest| nest.name.to_string()).collect::<Vec<_>>());
        let rulings = colony.atlas.rulings();
        let is_given_up = |name: &String| rulings.leaving.iter().chain(&rulings.forsaken).any(|it| it == name);
        let lost = self.nests.iter().filter(|name| !nests.contains(name) && !is_given_up(name));
        let mut events: Vec<_> =
            lost.map(|name| (format!("{name} lost"), format!("The nest in {name} is lost."))).collect();
        self.nests = nests;
        events.extend(colony.nests.iter().flat_map(|nest| events_in(nest.name, world, watchdog)));
        self.told.retain(|(_, seen)| now.abs_diff(*seen) < FORGET_TICKS);
        for (key, words) in events {
            match self.told.iter_mut().find(|it| it.0 == key) {
                // Coarse, so that Memory is seldom written.
                Some((_, seen)) => *seen = now - now % MAIL_TICKS,
                None => {
                    self.told.push((key, now));
                    self.waiting.push(words);
                }
            }
        }
        if self.waiting.is_empty() || self.mailed.is_some_and(|then| now.abs_diff(then) < MAIL_TICKS) {
            return None;
        }
        self.mailed = Some(now);
        let mut mail = format!("Formicary, tick {now}:");
        let all = std::mem::take(&mut self.waiting);
        for (at, words) in all.iter().enumerate() {
            if mail.len() + words.len() + 40 > LONGEST_MAIL {
                return Some(format!("{mail}\nAnd {} more: see ants.status().", all.len() - at));
            }
            mail = format!("{mail}\n{words}");
        }
        Some(mail)
    }
}

/// Each with a key that stays the same while it lasts. No other player's text is quoted.
fn events_in(name: RoomName, world: &World, watchdog: &Watchdog) -> Vec<(String, String)> {
    let (Some(room), now) = (world.rooms.get(&name), world.time) else { return Vec::new() };
    let mut events = Vec::new();
    let mut tell = |key: String, words: String| events.push((format!("{name} {key}"), words));
    if threat(world, room).breached {
        tell("breach".into(), format!("Enemies are inside the walls of {name}."));
    }
    for nuke in &room.nukes {
        tell(format!("nuke {}", nuke.lands_at), format!("A nuke lands in {name} on tick {}.", nuke.lands_at));
    }
    // The safe mode that comes with a first spawn starts no cooldown, and is no news.
    if let Some(until) =
        room.our_controller().filter(|it| it.safe_until > now && it.safe_mode_ready_at > now).map(|it| it.safe_until)
    {
        tell(format!("safe {until}"), format!("{name} is in safe mode until tick {until}."));
    }
    for (symptom, words) in watchdog.stalls_since(name, now.saturating_sub(STALL_TICKS)) {
        tell(symptom.into(), format!("{name} is stalled: {words}."));
    }
    events
}
