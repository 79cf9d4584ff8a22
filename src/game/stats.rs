//! Puts the figures for Grafana in `Memory.stats`, beside any that the player keeps there, or in their segment.

use js_sys::{JSON, Object};
use screeps::game::gcl;
use wasm_bindgen::JsCast;

use super::node::{is_record, memory, record, remove};
use super::segments;
use crate::colony::Colony;
use crate::console::{Console, Gauges, STATS_SEGMENT, STATS_TICKS};
use crate::settings::Stats;
use crate::world::World;

const WASM_PAGE_BYTES: usize = 65_536;
/// A tick on which the field is not updated.
const PHASE: u32 = 8;

#[derive(Default)]
pub struct StatsWriter {
    /// Where they last went.
    place: Option<Stats>,
}

impl StatsWriter {
    pub fn write(&mut self, console: &mut Console, colony: &Colony, world: &World) {
        let place = colony.settings.stats;
        let moved = self.place.replace(place) != Some(place);
        if !moved && (place == Stats::Off || world.time % STATS_TICKS != PHASE) {
            return;
        }
        read_gauges(&mut console.gauges);
        let (stats, key) = (console.stats(colony, world), "stats".into());
        let figures = || JSON::parse(&stats).unwrap_or_default().unchecked_into::<Object>();
        match place {
            Stats::Memory => return drop(Object::assign(&record(&memory(), &key), &figures())),
            Stats::Segment => drop(segments::write(STATS_SEGMENT, stats.clone())),
            Stats::Off => {}
        }
        // Figures left in `Memory` would pass for fresh ones.
        if let Some(stale) =
            memory().child(&key).filter(|old| is_record(old) && old.child(&"wasmBytes".into()).is_some())
        {
            Object::keys(&figures()).iter().for_each(|name| remove(&stale, name.unchecked_ref()));
            if Object::keys(&stale).length() == 0 {
                remove(&memory(), &key);
            }
        }
    }
}

pub fn read_gauges(gauges: &mut Gauges) {
    (gauges.gcl_progress, gauges.gcl_progress_total) = (gcl::progress() as u64, gcl::progress_total() as u64);
    gauges.wasm_bytes = std::arch::wasm32::memory_size::<0>() * WASM_PAGE_BYTES;
}
