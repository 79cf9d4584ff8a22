//! A room as it stands in `Memory.rooms[name].swarm`, and the reading of whatever a player has written there.

use serde_json::{Map, Value, json};

use super::{Channel, Edit, Held, MAX_DANGER, PheromoneManager, Pheromones, Pin, Posture, Slow, Swarm, brief, closest};

/// Levels are stored in steps of this share of their range, or the next finer power of ten.
const STEPS: f64 = 1000.0;
/// A slow scent loses about a thousandth in an update, which rounding must not give back at every reset.
const SLOW_STEPS_TO_A_STEP: f64 = 1000.0;
/// A room with only slow scents is written again after this many ticks, or once one has faded by this much.
const SLOW_LAG: (u32, f32) = (100, 1.0);

/// What was last written for a room. Anything else found there is an edit.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    /// Rounded, so that the JSON is short.
    pub levels: Pheromones,
    pub danger: u8,
    pub posture: Posture,
    pub next_update_tick: u32,
    /// Kept only while there is danger, so that it cools even if the bot is reset every few ticks.
    pub cools_at: Option<u32>,
    pub pins: Vec<Pin>,
}

/// What a room's JSON asks for, and what in it could not be used.
#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    pub edits: Vec<Edit>,
    pub faults: Vec<String>,
    /// Keys that are left where they are, and so are met again at every reading.
    pub strays: Vec<String>,
}

impl PheromoneManager {
    pub fn stored(&self, swarm: &Swarm, pins: &[Pin]) -> Stored {
        let mut levels = Pheromones::default();
        for (channel, _) in self.channels() {
            levels[channel] = self.as_stored(channel, swarm.pheromones[channel]) as f32;
        }
        let Swarm { danger, posture, next_update_tick, cools_at, .. } = *swarm;
        Stored {
            levels,
            danger,
            posture,
            next_update_tick,
            cools_at: (danger > 0).then_some(cools_at),
            pins: pins.to_vec(),
        }
    }

    /// A level with as few digits as will do.
    pub fn rounded(&self, level: f32) -> f64 {
        self.round(level, 1.0)
    }

    /// A level as `Memory` holds it.
    pub fn as_stored(&self, channel: Channel, level: f32) -> f64 {
        self.round(level, if channel.slow().is_some() { SLOW_STEPS_TO_A_STEP } else { 1.0 })
    }

    fn round(&self, level: f32, finer: f64) -> f64 {
        let range = f64::from(self.max - self.min);
        let per_unit = [1.0, 10.0, 100.0].into_iter().find(|per_unit| range * per_unit >= STEPS).unwrap_or(STEPS);
        let per_unit = per_unit * finer;
        ((f64::from(level) * per_unit).round() / per_unit).clamp(self.settings.min_value, self.settings.max_value)
    }

    /// Whether the room has a `slow` key.
    pub fn has_slow(&self, stored: &Stored) -> bool {
        Slow::ALL.iter().any(|&slow| stored.levels[slow] > self.min)
    }

    /// Whether `old` may stand for `new`: slow scents are all that the room holds, and they have only faded a little.
    /// A reset makes up for the lag, since it counts decay from the `nextUpdateTick` that it finds.
    pub fn may_lag(&self, old: &Stored, new: &Stored) -> bool {
        let faded = |slow| self.smell(old.levels[slow]) - self.smell(new.levels[slow]);
        self.has_slow(new)
            && new.next_update_tick.wrapping_sub(old.next_update_tick) < SLOW_LAG.0
            && Slow::ALL.into_iter().all(|slow| (0.0..SLOW_LAG.1).contains(&faded(slow)))
            && [old, new].iter().all(|it| {
                (it.danger, it.posture, it.pins.len()) == (0, Posture::Eco, 0)
                    && self.quick_channels().all(|(channel, _)| it.levels[channel] <= self.min)
            })
    }

    /// The `pins` key: `{ defense: { value, until }, posture: { value, until } }`.
    pub fn pins_json(&self, pins: &[Pin]) -> Value {
        let entry = |&Pin { held, until }| match held {
            Held::Signal(channel, level) => {
                (self.name(channel), json!({ "value": self.rounded(level), "until": until }))
            }
            Held::Posture(posture) => ("posture", json!({ "value": posture, "until": until })),
        };
        pins.iter().map(entry).collect()
    }

    /// Compares a room's JSON with what was last written there, if anything was. Any JSON at all may be given.
    pub fn read(&self, json: &Value, written: Option<&Stored>) -> Reading {
        let mut reader = Reader { manager: self, written, reading: Reading::default() };
        match json.as_object() {
            Some(swarm) => reader.read(swarm),
            None => reader.fault("swarm", Some(json), "an object"),
        }
        reader.reading
    }
}

struct Reader<'a> {
    manager: &'a PheromoneManager,
    written: Option<&'a Stored>,
    reading: Reading,
}

impl Reader<'_> {
    fn read(&mut self, swarm: &Map<String, Value>) {
        let was = self.written;
        match swarm.get("slow").filter(|slow| !slow.is_null()) {
            Some(Value::Object(levels)) => self.read_slow(levels),
            None => self.read_slow(&Map::new()),
            other => self.fault("slow", other, "an object"),
        }
        match swarm.get("pheromones") {
            Some(Value::Object(levels)) => self.read_levels(levels),
            other => self.fault("pheromones", other, "an object"),
        }
        let danger = self.number("danger", swarm.get("danger"), 0.0, MAX_DANGER.into()).map(|it| it.round() as u8);
        let danger = danger.filter(|&danger| was.is_none_or(|was| was.danger != danger));
        self.reading.edits.extend(danger.map(Edit::Danger));

        // New danger starts a quiet spell of its own, whatever was left of the last.
        let cools_at = swarm.get("coolsAt").filter(|_| was.is_none() || danger.is_none());
        let cools_at = cools_at.and_then(|tick| self.tick("coolsAt", Some(tick)));
        self.reading
            .edits
            .extend(cools_at.filter(|&tick| was.is_none_or(|was| was.cools_at != Some(tick))).map(Edit::CoolsAt));

        let next = self.tick("nextUpdateTick", swarm.get("nextUpdateTick"));
        self.reading
            .edits
            .extend(next.filter(|&tick| was.is_none_or(|was| was.next_update_tick != tick)).map(Edit::NextUpdate));

        let posture = self.posture("posture", swarm.get("posture"));
        self.reading.edits.extend(posture.filter(|&it| was.is_none_or(|was| was.posture != it)).map(Edit::Posture));
        self.read_pins(swarm.get("pins"));
    }

    fn read_levels(&mut self, levels: &Map<String, Value>) {
        // A slow scent that is written here is taken in too, and the next write moves it to `slow`.
        for (channel, name) in self.manager.channels() {
            if channel.slow().is_none() || levels.contains_key(name) {
                self.read_level(channel, name, levels.get(name));
            }
        }
        let names = || self.manager.channels().map(|(_, name)| name);
        for key in levels.keys().filter(|key| names().all(|name| name != *key)) {
            let advice = closest(key, names())
                .map_or("add it to swarm.customSignals".into(), |it| format!("did you mean {it}?"));
            self.reading
                .strays
                .push(format!("{} is not a signal and does nothing ({advice})", brief(&Value::from(key.as_str()))));
        }
    }

    fn read_slow(&mut self, levels: &Map<String, Value>) {
        for slow in Slow::ALL {
            let level = levels.get(slow.name());
            if level.is_some() || self.written.is_some_and(|was| was.levels[slow] > self.manager.min) {
                self.read_level(slow.into(), &format!("slow.{slow}"), level);
            }
        }
        for key in levels.keys().filter(|key| Slow::ALL.iter().all(|slow| slow.name() != *key)) {
            self.fault("a key of slow", Some(&key.as_str().into()), "peril or payoff");
        }
    }

    fn read_level(&mut self, channel: Channel, key: &str, value: Option<&Value>) {
        let settings = self.manager.settings();
        let level = self.number(key, value, settings.min_value, settings.max_value).map(|it| it as f32);
        let level = level.filter(|&level| self.written.is_none_or(|was| was.levels[channel] != level));
        self.reading.edits.extend(level.map(|level| Edit::Level(channel, level)));
    }

    fn read_pins(&mut self, pins: Option<&Value>) {
        let mut found = Vec::new();
        match pins {
            Some(Value::Object(pins)) => found.extend(pins.iter().filter_map(|(name, pin)| self.pin(name, pin))),
            Some(other) => self.fault("pins", Some(other), "an object"),
            None => {}
        }
        let was = self.written.map_or(&[][..], |was| &was.pins);
        let lifted = was.iter().filter(|pin| found.iter().all(|kept| kept.held.channel() != pin.held.channel()));
        self.reading.edits.extend(lifted.map(|&pin| Edit::Pin(Pin { until: 0, ..pin })));
        let shown = |pin: &Pin| self.manager.pins_json(&[*pin]);
        found.retain(|pin| was.iter().all(|old| shown(old) != shown(pin)));
        self.reading.edits.extend(found.into_iter().map(Edit::Pin));
    }

    fn pin(&mut self, name: &str, pin: &Value) -> Option<Pin> {
        let held = if name == "posture" {
            self.posture("a pin's value", Some(&pin["value"])).map(Held::Posture)
        } else {
            let Ok(channel) = self.manager.channel(name) else {
                self.fault("a pin", Some(&name.into()), "a signal or posture");
                return None;
            };
            let settings = self.manager.settings();
            let level = self.number("a pin's value", Some(&pin["value"]), settings.min_value, settings.max_value);
            level.map(|level| Held::Signal(channel, level as f32))
        };
        Some(Pin { held: held?, until: self.tick("a pin's until", Some(&pin["until"]))? })
    }

    fn posture(&mut self, key: &str, value: Option<&Value>) -> Option<Posture> {
        let posture = value.and_then(Value::as_str).and_then(|name| name.parse().ok());
        if posture.is_none() {
            let meant = value.and_then(Value::as_str).and_then(|it| closest(it, Posture::ALL.map(Posture::name)));
            self.fault(
                key,
                value,
                &meant.map_or("a posture".into(), |name| format!("a posture (did you mean {name}?)")),
            );
        }
        posture
    }

    fn tick(&mut self, key: &str, value: Option<&Value>) -> Option<u32> {
        self.number(key, value, 0.0, u32::MAX.into()).map(|tick| tick as u32)
    }

    /// A number, also in quotes. One that is out of range is brought into it.
    fn number(&mut self, key: &str, value: Option<&Value>, low: f64, high: f64) -> Option<f64> {
        let number = value.and_then(|value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()));
        let Some(number) = number.filter(|number| !number.is_nan()) else {
            self.fault(key, value, "a number");
            return None;
        };
        let allowed = number.clamp(low, high);
        if allowed != number {
            self.reading.faults.push(format!("{key} was {}, and is now {allowed}", value.map_or_default(brief)));
        }
        Some(allowed)
    }

    /// A key may be left out of a room that is new, but not taken from one that the bot wrote.
    fn fault(&mut self, key: &str, value: Option<&Value>, wanted: &str) {
        match value {
            Some(value) => self.reading.faults.push(format!("{key} was {}, not {wanted}", brief(value))),
            None if self.written.is_some() => self.reading.faults.push(format!("{key} was missing")),
            None => {}
        }
    }
}
