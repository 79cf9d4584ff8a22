//! The only module that touches JavaScript: it senses, acts and stores, and exports what the loader calls.

mod act;
mod api;
mod logger;
mod recorder;
mod segments;
mod sense;
mod swarm_memory;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use self::recorder::FlightRecorder;
use self::segments::Segments;
use self::sense::Senses;
use self::swarm_memory::SwarmMemory;
use crate::colony::Colony;
use crate::settings::Settings;

struct Bot {
    colony: Colony,
    senses: Senses,
    segments: Segments,
    swarms: SwarmMemory,
    recorder: FlightRecorder,
}

thread_local! {
    static BOT: RefCell<Option<Bot>> = const { RefCell::new(None) };
}

/// Called once for each fresh instance. `crashes` counts the instances that died just before it.
#[wasm_bindgen]
pub fn start(settings_json: &str, _crashes: u32) {
    let (settings, problems) = Settings::from_json(settings_json);
    logger::install(settings.log_level);
    problems.iter().for_each(|problem| log::error!("settings: {problem}"));
    let colony = Colony::new(settings, screeps::game::time().into());
    BOT.set(Some(Bot {
        colony,
        senses: Senses::default(),
        segments: Segments::default(),
        swarms: SwarmMemory::new(),
        recorder: FlightRecorder::default(),
    }));
}

/// Plays one tick.
#[wasm_bindgen]
pub fn tick() {
    BOT.with_borrow_mut(|bot| bot.as_mut().map(Bot::tick));
}

impl Bot {
    fn tick(&mut self) {
        if !self.segments.load(&mut self.colony) {
            return;
        }
        self.senses.refresh(&self.colony.settings.allies);
        self.swarms.read(&mut self.colony.field, self.senses.world.time);
        let orders = self.colony.think(&self.senses.world);
        act::act(&mut self.senses, orders);
        self.swarms.write(&self.colony.field);
        self.recorder.record(&mut self.colony.field, self.colony.settings.recording);
        self.segments.save(&self.colony, self.senses.world.time);
        self.segments.activate(&[]);
    }
}
