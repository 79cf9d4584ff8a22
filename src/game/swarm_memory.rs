//! Keeps the field in `Memory.rooms[name].swarm`, and takes in what players write there.
//!
//! A room is only compared with what was last written. One that differs is read in full, by pure code.

use js_sys::{Array, JsString, Object};
use rustc_hash::FxHashMap;
use screeps::RoomName;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use super::node::{Node, is_record, json, memory, ours, record, remove, text};
use crate::pheromone::{Field, PheromoneManager, Posture, Slow, Stored, room_name};

/// Stamped into `Memory.formicary.swarm`, once for all rooms.
const FORMAT: u32 = 1;
/// The faults that one message lists.
const FAULTS_LISTED: usize = 6;

/// Strings are dear to pass into JavaScript, so each is made once.
struct Keys {
    rooms: JsString,
    swarm: JsString,
    pheromones: JsString,
    comma: JsString,
    postures: [JsString; 7],
    slow: [JsString; 2],
    signals: Vec<(String, JsString)>,
}

/// What was last written for a room.
struct Written {
    key: JsString,
    stored: Stored,
    /// The number of keys in `pheromones`, with any that are not signals.
    level_keys: u32,
    /// It has been edited, and is to be written again even if the field did not change.
    stale: bool,
}

pub struct SwarmMemory {
    keys: Keys,
    written: FxHashMap<RoomName, Written>,
    /// The keys of `Memory.rooms`: joined, to notice a change in one comparison, and parsed.
    listing: (JsValue, Vec<Option<RoomName>>),
    /// The revision of the field that `Memory` shows.
    revision: Option<u64>,
    restored: bool,
    /// Each is reported once.
    strays: Vec<String>,
}

impl SwarmMemory {
    pub fn new() -> Self {
        let keys = Keys {
            rooms: "rooms".into(),
            swarm: "swarm".into(),
            pheromones: "pheromones".into(),
            comma: ",".into(),
            postures: Posture::ALL.map(|posture| posture.name().into()),
            slow: Slow::ALL.map(|slow| slow.name().into()),
            signals: Vec::new(),
        };
        let (written, listing) = Default::default();
        Self { keys, written, listing, revision: None, restored: false, strays: Vec::new() }
    }

    /// Call before anything else touches the field after an edit. The first call restores it; later ones take in edits.
    pub fn read(&mut self, field: &mut Field, now: u32) {
        let rooms = self.rooms();
        // The console may have changed the signals since the last tick.
        self.follow_signals(field.manager(), &rooms);
        let entries: Node = self.list(&rooms).unchecked_into();
        let restored = std::mem::replace(&mut self.restored, true);
        let first_ever = !restored && ours().child(&self.keys.swarm).is_none();
        let (mut faults, mut found) = (Vec::new(), 0);
        for (index, name) in (0..).zip(&self.listing.1) {
            let Some(name) = *name else { continue };
            let mut written = self.written.get_mut(&name);
            let Some(swarm) = entries.at(index).and_then(|entry| entry.swarm()) else { continue };
            if first_ever {
                // Other code wrote it, and the field is about to take its place.
                record(&ours(), &"swarmsFound".into()).set_child(&name.into(), &text(&swarm));
            }
            found += usize::from(written.is_some());
            if written.as_ref().is_some_and(|written| self.keys.shows(&swarm, written, field.manager())) {
                continue;
            }
            let reading = field.manager().read(&json(&swarm), written.as_ref().map(|written| &written.stored));
            faults.extend(reading.faults.into_iter().map(|fault| format!("{name} {fault}")));
            for stray in reading.strays.into_iter().map(|stray| format!("{name} {stray}")) {
                if !self.strays.contains(&stray) {
                    faults.push(self.strays.push_mut(stray).clone());
                }
            }
            if restored {
                reading.edits.into_iter().for_each(|edit| field.edit(name, edit, now));
            } else {
                field.restore(name, &reading.edits, now);
            }
            match &mut written {
                Some(written) => written.stale = true,
                // Noted as written, so that it is cleared away if the field does not keep it.
                None => {
                    let stored = field.manager().stored(&field.manager().new_swarm(now), &[]);
                    self.written.insert(name, Written { key: name.into(), stored, level_keys: 0, stale: true });
                    found += 1;
                }
            }
            self.revision = None;
        }
        if found < self.written.len() {
            for (name, written) in &mut self.written {
                if rooms.child(&written.key).and_then(|entry| entry.swarm()).is_none() {
                    faults.push(format!("{name} swarm was missing"));
                    (written.stale, self.revision) = (true, None);
                }
            }
        }
        if !restored || !faults.is_empty() {
            self.stamp();
        }
        report(&faults);
    }

    /// Call after the last change to the field in a tick. It does nothing unless the field has changed.
    pub fn write(&mut self, field: &Field) {
        if self.revision.replace(field.revision()) == Some(field.revision()) {
            return;
        }
        let (rooms, manager) = (self.rooms(), field.manager());
        self.follow_signals(manager, &rooms);
        let keys = &self.keys;
        for (name, swarm) in field.swarms() {
            let stored = manager.stored(swarm, field.pins(name));
            let new = || Written { key: name.into(), stored: stored.clone(), level_keys: 0, stale: true };
            let written = self.written.entry(name).or_insert_with(new);
            let may_lag = || manager.may_lag(&written.stored, &stored) && !field.is_owned(name);
            if written.stale || written.stored != stored && !may_lag() {
                keys.store(&rooms, written, stored, manager);
            }
        }
        if self.written.len() > field.swarms().len() {
            for (_, Written { key, .. }) in self.written.extract_if(|&name, _| field.swarm(name).is_none()) {
                let Some(entry) = rooms.child(&key).filter(|entry| is_record(entry)) else { continue };
                remove(&entry, &keys.swarm);
                if Object::keys(&entry).length() == 0 {
                    remove(&rooms, &key);
                }
            }
        }
    }

    fn rooms(&self) -> Node {
        record(&memory(), &self.keys.rooms)
    }

    fn stamp(&self) {
        record(&ours(), &self.keys.swarm).set_number(&"format".into(), FORMAT.into());
    }

    /// The values of `Memory.rooms`, in the order of the listing.
    fn list(&mut self, rooms: &Node) -> Array {
        let names = Object::keys(rooms);
        let joined: JsValue = names.unchecked_ref::<Node>().join(&self.keys.comma);
        if joined != self.listing.0 || names.length() as usize != self.listing.1.len() {
            let parse = |key: String| room_name(&key).ok().filter(|name| name.to_array_string().as_str() == key);
            self.listing = (joined, names.iter().map(|key| key.as_string().and_then(parse)).collect());
        }
        Object::values(rooms)
    }

    /// Keeps up with the custom signals: one that is gone leaves every room, and one that is new enters it.
    fn follow_signals(&mut self, manager: &PheromoneManager, rooms: &Node) {
        let names = manager.quick_channels().map(|(_, name)| name);
        if names.clone().eq(self.keys.signals.iter().map(|(name, _)| name)) {
            return;
        }
        let old = std::mem::replace(&mut self.keys.signals, names.map(|name| (name.to_owned(), name.into())).collect());
        for written in self.written.values_mut() {
            let Some(levels) = rooms.child(&written.key).and_then(|entry| entry.swarm()?.pheromones()) else {
                continue;
            };
            if !is_record(&levels) {
                continue;
            }
            for (_, key) in old.iter().filter(|&(name, _)| manager.quick_channels().all(|(_, kept)| kept != name)) {
                remove(&levels, key);
            }
            for ((channel, _), (name, key)) in manager.quick_channels().zip(&self.keys.signals) {
                if old.iter().all(|(known, _)| known != name) {
                    levels.set_number(key, manager.settings().min_value);
                }
                if channel.is_custom() {
                    written.stored.levels[channel] = levels.number(key).unwrap_or_default();
                }
            }
            written.stale = true;
        }
    }
}

impl Keys {
    /// Whether `swarm` still holds just what was written.
    fn shows(&self, swarm: &Node, written: &Written, manager: &PheromoneManager) -> bool {
        let (stored, Some(levels)) = (&written.stored, swarm.pheromones()) else { return false };
        manager
            .quick_channels()
            .zip(&self.signals)
            .all(|((channel, _), (_, key))| levels.number(key) == Some(stored.levels[channel]))
            && Object::keys(&levels).length() == written.level_keys
            && swarm.danger() == Some(stored.danger.into())
            && swarm.posture() == **self.postures[stored.posture as usize]
            && swarm.next_update_tick() == f64::from(stored.next_update_tick)
            && stored.cools_at.is_none_or(|tick| swarm.cools_at() == Some(tick))
            && match swarm.slow() {
                Some(levels) => {
                    let shows = |(slow, key)| levels.number(key) == Some(stored.levels[slow]);
                    Slow::ALL.into_iter().zip(&self.slow).all(shows) && Object::keys(&levels).length() == 2
                }
                None => !manager.has_slow(stored),
            }
            && match swarm.pins() {
                Some(pins) => !stored.pins.is_empty() && text(&pins) == text(&pins_of(stored, manager)),
                None => stored.pins.is_empty(),
            }
    }

    fn store(&self, rooms: &Node, written: &mut Written, stored: Stored, manager: &PheromoneManager) {
        let swarm = record(&record(rooms, &written.key), &self.swarm);
        let levels = record(&swarm, &self.pheromones);
        for ((channel, _), (_, key)) in manager.quick_channels().zip(&self.signals) {
            levels.set_number(key, manager.rounded(stored.levels[channel]));
        }
        swarm.set_danger(stored.danger);
        swarm.set_posture(&self.postures[stored.posture as usize]);
        swarm.set_next_update_tick(stored.next_update_tick);
        // A key that is set to undefined is not saved.
        if written.stale || stored.cools_at != written.stored.cools_at {
            swarm.set_cools_at(stored.cools_at);
        }
        if written.stale || stored.pins != written.stored.pins {
            swarm.set_pins(&pins_of(&stored, manager));
        }
        if written.stale || Slow::ALL.iter().any(|&slow| stored.levels[slow] != written.stored.levels[slow]) {
            swarm.set_slow(&self.slow_of(&stored, manager));
        }
        if written.stale {
            Slow::ALL.iter().for_each(|&slow| remove(&levels, &manager.name(slow.into()).into()));
            written.level_keys = Object::keys(&levels).length();
        }
        (written.stored, written.stale) = (stored, false);
    }

    fn slow_of(&self, stored: &Stored, manager: &PheromoneManager) -> JsValue {
        if !manager.has_slow(stored) {
            return JsValue::UNDEFINED;
        }
        let levels: Node = Object::new().unchecked_into();
        for (slow, key) in Slow::ALL.into_iter().zip(&self.slow) {
            levels.set_number(key, manager.as_stored(slow.into(), stored.levels[slow]));
        }
        levels.into()
    }
}

fn pins_of(stored: &Stored, manager: &PheromoneManager) -> JsValue {
    if stored.pins.is_empty() {
        return JsValue::UNDEFINED;
    }
    manager.pins_json(&stored.pins).serialize(&Serializer::json_compatible()).unwrap_or_default()
}

fn report(faults: &[String]) {
    if faults.is_empty() {
        return;
    }
    let (listed, rest) = faults.split_at(faults.len().min(FAULTS_LISTED));
    let more = if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
    log::warn!("Mended Memory.rooms: {}{more}", listed.join("; "));
}
