//! The only module that touches JavaScript: it senses, acts and stores, and exports what the loader calls.

mod act;
mod allies;
mod api;
mod desk;
mod logger;
mod node;
mod painter;
mod recorder;
mod segments;
mod sense;
mod stats;
mod swarm_memory;
mod waking;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use self::desk::Desk;
use self::painter::Painter;
use self::recorder::FlightRecorder;
use self::segments::{Raw, Segments};
use self::sense::Senses;
use self::stats::StatsWriter;
use self::swarm_memory::SwarmMemory;
use crate::colony::store::Section;
use crate::colony::{Bearings, Colony};
use crate::console::ScriptReport;
use crate::settings::Settings;

/// After this many crashes in a row, the bot only plays for a while, in case an extra was the cause.
const CRASHES_BEFORE_SHEDDING: u32 = 2;
const SHEDDING_TICKS: u32 = 1000;
/// A key of `Memory.formicary`.
const BEARINGS: &str = "bearings";

struct Bot {
    colony: Colony,
    allies: allies::Allies,
    desk: Desk,
    senses: Senses,
    segments: Segments,
    swarms: SwarmMemory,
    recorder: FlightRecorder,
    stats: StatsWriter,
    painter: Painter,
    /// The first tick with extras: the recording, the watchdog, stats, visuals and the live page.
    extras_from: u32,
    started_at: u32,
    played_at: Option<u32>,
}

thread_local! {
    static BOT: RefCell<Option<Bot>> = const { RefCell::new(None) };
}

/// Called once for each fresh instance. `crashes` counts the instances that died just before it.
#[wasm_bindgen]
pub fn start(settings_json: &str, crashes: u32) {
    let (settings, problems) = Settings::from_json(settings_json);
    logger::install(settings.log_level);
    problems.iter().for_each(|problem| log::error!("settings: {problem}"));
    let (desk, now) = (Desk::open(settings), screeps::game::time());
    let settings = desk.console.tuning.current().clone();
    log::set_max_level(settings.log_level);
    if crashes == CRASHES_BEFORE_SHEDDING {
        log::warn!(
            "after {crashes} crashes, visuals, stats, the recording and the watchdog rest for {SHEDDING_TICKS} ticks"
        );
    }
    let mut colony = Colony::new(settings, now.into());
    let bearings = node::ours().child(&BEARINGS.into()).and_then(|text| text.as_string());
    colony.bearings = Bearings::from_text(&bearings.unwrap_or_default());
    BOT.set(Some(Bot {
        colony,
        allies: allies::Allies::open(),
        desk,
        senses: Senses::default(),
        segments: Segments::open(),
        swarms: SwarmMemory::new(),
        recorder: FlightRecorder::default(),
        stats: StatsWriter::default(),
        painter: Painter::default(),
        extras_from: if crashes < CRASHES_BEFORE_SHEDDING { 0 } else { now + SHEDDING_TICKS },
        started_at: now,
        played_at: None,
    }));
}

/// Plays one tick. `Memory` costs CPU on any tick that uses it, so it is read only if someone else has had it.
#[wasm_bindgen]
pub fn tick(memory_edited: bool) {
    BOT.with_borrow_mut(|bot| bot.as_mut().map(|bot| bot.tick(memory_edited)));
}

/// How the player's own module has fared, for `ants.status()` and the stats.
#[wasm_bindgen]
pub fn report_script(cpu: f32, errors: u32, problem: Option<String>) {
    let report = Some(ScriptReport { cpu, errors, problem });
    BOT.with_borrow_mut(|bot| bot.as_mut().map(|bot| bot.desk.console.script = report));
}

/// Runs a console command, whose arguments are a JSON list. It gives nothing unless this tick has been played.
#[wasm_bindgen]
pub fn command(name: &str, arguments_json: &str) -> Option<String> {
    BOT.with_borrow_mut(|bot| {
        let bot = bot.as_mut().filter(|bot| bot.played_at == Some(screeps::game::time()))?;
        Some(bot.command(name, arguments_json))
    })
}

impl Bot {
    fn tick(&mut self, memory_edited: bool) {
        let (now, is_unread) = (screeps::game::time(), self.senses.world.time == 0);
        if now == self.started_at && waking::waits_to_read() {
            return self.segments.close(now);
        }
        self.segments.sections.load(&mut self.colony, &Raw, now);
        self.senses.refresh(&self.colony.settings.allies);
        if is_unread && waking::waits_to_play(&self.senses.world) {
            return self.segments.close(now);
        }
        if self.played_at.replace(now).is_none() || memory_edited {
            self.swarms.read(&mut self.colony.field, now);
            self.desk.read_tuning(&mut self.colony, now);
        }
        self.desk.console.is_loading = self.segments.sections.is_awaited(Section::Missions);
        let spent_flags = self.desk.console.obey_flags(&mut self.colony, &self.senses.world);
        let mut orders = self.colony.think(&self.senses.world);
        orders.commands.extend(spent_flags);
        act::act(&mut self.senses, &orders);
        self.swarms.write(&self.colony.field);
        if let Some(text) = self.colony.save_bearings(&self.senses.world) {
            node::ours().set_child(&BEARINGS.into(), &text.into());
        }
        self.segments.save(&self.colony, now);
        if now >= self.extras_from {
            self.extras();
        }
        self.segments.close(now);
        act::fill_the_tick(&mut self.senses, &orders, &mut self.colony);
    }

    fn extras(&mut self) {
        let Self { colony, desk, segments, senses: Senses { world, .. }, .. } = self;
        let played = screeps::game::cpu::get_used();
        self.recorder.record(&mut colony.field, colony.settings.recording, segments, world.time);
        self.allies.exchange(colony, world, segments);
        desk.watch_over(colony, world);
        self.stats.write(&mut desk.console, colony, world, segments);
        self.painter.paint(colony, world);
        desk.feed_page(colony, world);
        let used = screeps::game::cpu::get_used();
        desk.console.gauges.meter(used as f32, (used - played) as f32);
    }

    /// `Memory` is read before and written after, since the same line may edit it, and a reset may follow.
    fn command(&mut self, name: &str, arguments_json: &str) -> String {
        let Self { colony, desk, swarms, senses: Senses { world, .. }, .. } = self;
        swarms.read(&mut colony.field, world.time);
        desk.read_tuning(colony, world.time);
        stats::read_gauges(&mut desk.console.gauges);
        desk.console.unsaved = self.segments.troubles();
        let edition = colony.missions.edition();
        let answer = desk.console.run(colony, world, name, arguments_json);
        if colony.missions.edition() != edition {
            self.segments.sections.hasten(Section::Missions);
            self.segments.save(colony, world.time);
        }
        desk.write_tuning();
        swarms.write(&colony.field);
        if world.time >= self.extras_from {
            desk.feed_page(colony, world);
        }
        answer
    }
}
