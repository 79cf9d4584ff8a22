//! Why a room is as it is: the rule behind its posture, the books of each signal, its past and its likely future.

use std::fmt;

use screeps::RoomName;
use serde::Serialize;

use super::forecast::{self, Next};
use super::{Field, Held, Raid, Room, Sample};
use crate::pheromone::diffusion::opposite;
use crate::pheromone::{Channel, Posture, Rule, Threat, half_life, neighbour};

/// Less than this shows as 0.0.
const SHOWN: f32 = 0.05;

/// The answer to "why is this room in this posture?". `Display` puts it as plain text.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Why {
    pub room: RoomName,
    pub posture: Posture,
    pub since: Option<u32>,
    pub rule: Rule,
    /// The rule in words.
    pub reason: String,
    /// The scent by which the deciding signal is above `leave`; in `eco`, by which the nearest is short of `enter`.
    pub margin: Option<f32>,
    pub danger: u8,
    pub threat: Option<Threat>,
    pub dominant: Option<String>,
    pub signals: Vec<Account>,
    /// The latest hooks with their ticks, oldest first.
    pub events: Vec<(u32, String)>,
    /// The ticks until the posture would change, and to what, if needs and hostiles stay as they are.
    pub next: Next,
    /// The hostiles, here or nearby, without whom `next` would be otherwise.
    pub raid: Option<Raid>,
}

/// What moved one signal since the update before last: `before` plus the parts is `level`.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub name: String,
    pub level: f32,
    pub before: f32,
    pub decay: f32,
    pub deposits: f32,
    pub events: f32,
    /// Edits and pins.
    pub by_hand: f32,
    pub inflow: Vec<(RoomName, f32)>,
    /// The need behind the deposits, from 0 to 100.
    pub need: f32,
    pub half_life: f64,
    pub pinned_until: Option<u32>,
}

impl Field {
    /// Explains a room that the field holds. The forecast makes this too dear to call on every tick.
    pub fn why(&self, name: RoomName, now: u32) -> Option<Why> {
        let room = self.room(name)?;
        let (reason, margin) = self.reason(room, now);
        let dominant = self.manager.dominant_pheromone(&room.swarm.pheromones);
        let (next, raid) = self.forecast(name, now);
        Some(Why {
            room: name,
            posture: room.swarm.posture,
            since: room.swarm.posture_since(),
            rule: room.swarm.rule(),
            reason,
            margin,
            danger: room.swarm.danger,
            threat: room.watch.current(now).copied(),
            dominant: dominant.map(|channel| self.manager.name(channel).to_owned()),
            signals: self.manager.channels().map(|(channel, _)| self.account(room, channel)).collect(),
            events: room.ledger.hooks.iter().map(|&(tick, hook)| (tick, hook.to_string())).collect(),
            next,
            raid,
        })
    }

    /// The rule behind a room's posture, in words.
    pub fn posture_reason(&self, name: RoomName, now: u32) -> Option<String> {
        self.room(name).map(|room| self.reason(room, now).0)
    }

    /// What a room gained of a signal from the north, east, south and west in its last update. Scent passes both ways
    /// through an exit, so each side's gain is less what the room gave there.
    pub fn net_inflow(&self, name: RoomName, channel: Channel) -> [f32; 4] {
        let gain = |room: Option<&Room>, side: usize| room.map_or(0.0, |room| room.ledger.inflow[side][channel]);
        let room = self.room(name);
        std::array::from_fn(|side| match gain(room, side) {
            0.0 => 0.0,
            gained => gained - gain(neighbour(name, side).and_then(|other| self.room(other)), opposite(side)),
        })
    }

    /// A room's recent past, oldest first. It is lost when the bot is reset.
    pub fn history(&self, name: RoomName) -> impl Iterator<Item = &Sample> {
        self.room(name).into_iter().flat_map(|room| &room.ledger.history)
    }

    fn reason(&self, room: &Room, now: u32) -> (String, Option<f32>) {
        let scent = self.manager.scent(&room.swarm);
        let left = |until: u32| until.saturating_sub(now);
        let words = match room.swarm.rule() {
            Rule::Pinned { until } => format!("pinned for {} more ticks", left(until)),
            Rule::Danger(danger) => {
                match room.watch.current(now).filter(|_| room.watch.danger(room.owned, now) >= danger) {
                    Some(threat) => format!("danger is {danger}: {}", odds(threat, room, now)),
                    None => {
                        format!("danger is {danger}, and cools a level in {} quiet ticks", left(room.swarm.cools_at))
                    }
                }
            }
            Rule::Signal(signal) => {
                let Some((_, at)) = self.manager.threshold(signal) else { return (signal.to_string(), None) };
                let (level, margin) = (scent[signal], scent[signal] - at.leave as f32);
                let words = format!("{signal} is {level:.1}, {margin:.1} above the {} at which it lets go", at.leave);
                return (words, Some(margin));
            }
            Rule::Objective(objective) => format!("the colony's objective here is {}", objective.posture()),
            Rule::Staying { next, until } => {
                format!("{next} is called for, once the minimum stay ends in {} ticks", left(until))
            }
            Rule::Calm => {
                let gaps = scent.levels.iter().filter(|&(_, &level)| level > 0.0).filter_map(|(signal, level)| {
                    self.manager.threshold(signal).map(|(posture, at)| (at.enter as f32 - level, signal, posture))
                });
                return match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((gap, signal, posture)) if gap > 0.0 => {
                        (format!("nothing calls for more; {signal} is {gap:.1} short of {posture}"), Some(gap))
                    }
                    Some((_, signal, posture)) => {
                        (format!("{signal} is high enough for {posture}, but is fading or not dominant"), Some(0.0))
                    }
                    None => ("nothing calls for more".to_owned(), None),
                };
            }
        };
        (words, None)
    }

    fn account(&self, room: &Room, channel: Channel) -> Account {
        let (ledger, name) = (&room.ledger, self.manager.name(channel));
        let inflow = (0..4).filter_map(|side| Some((neighbour(room.name, side)?, ledger.inflow[side][channel])));
        let pin = room.pins.iter().find(|pin| matches!(pin.held, Held::Signal(held, _) if held == channel));
        Account {
            name: name.to_owned(),
            level: room.swarm.pheromones[channel],
            before: ledger.opening[channel] - ledger.earlier.events[channel] - ledger.earlier.by_hand[channel],
            decay: ledger.decayed[channel] - ledger.deposits[channel] - ledger.opening[channel],
            deposits: ledger.deposits[channel],
            events: ledger.earlier.events[channel] + ledger.since.events[channel],
            by_hand: ledger.earlier.by_hand[channel] + ledger.since.by_hand[channel],
            inflow: inflow.filter(|&(_, amount)| amount > 0.0).collect(),
            need: channel.signal().map_or(0.0, |signal| ledger.needs[signal]),
            half_life: half_life(self.manager.settings().decay_factor(name)),
            pinned_until: pin.map(|pin| pin.until),
        }
    }
}

/// The strengths as they were measured, and whatever else set the danger.
fn odds(threat: &Threat, room: &Room, now: u32) -> String {
    let Threat { hostile_strength, own_strength, .. } = threat;
    let cause = match room.watch.sustained_for(now) {
        _ if threat.breached => ", at a spawn, tower or store that no wall shields".to_owned(),
        Some(ticks) if threat.danger() < 2 => format!(", armed and there for {ticks} ticks"),
        _ if room.owned && (Threat { invaders: false, ..*threat }).danger() > threat.danger() => {
            ", but invaders lay no siege".to_owned()
        }
        _ => String::new(),
    };
    format!(
        "{} of strength {hostile_strength:.0} against {own_strength:.0}{cause}",
        forecast::hostiles(threat.hostiles)
    )
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let since = self.since.map_or_default(|tick| format!(" since tick {tick}"));
        writeln!(f, "{} is {}{since}: {}.", self.room, self.posture, self.reason)?;
        f.write_str(&forecast::in_words(self.next, self.raid))?;
        for account in self.signals.iter().filter(|it| it.level.max(it.before) >= SHOWN || it.pinned_until.is_some()) {
            write!(f, "\n{account}")?;
        }
        self.events.iter().try_for_each(|(tick, event)| write!(f, "\ntick {tick}: {event}"))
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<10} {:5.1} = ", self.name, self.level)?;
        // A pin undoes all else, so the parts would only cancel out.
        if let Some(tick) = self.pinned_until {
            return write!(f, "its pin, until tick {tick} (need {:.0})", self.need);
        }
        write!(f, "{:.1}", self.before.max(0.0))?;
        let own = [
            ("decay".to_owned(), self.decay),
            (format!("laid (need {:.0})", self.need), self.deposits),
            ("events".to_owned(), self.events),
            ("by hand".to_owned(), self.by_hand),
        ];
        let inflow = self.inflow.iter().map(|&(room, amount)| (format!("from {room}"), amount));
        for (cause, amount) in own.into_iter().chain(inflow).filter(|(_, amount)| amount.abs() >= SHOWN) {
            write!(f, " {} {:.1} {cause}", if amount < 0.0 { '-' } else { '+' }, amount.abs())?;
        }
        Ok(())
    }
}
