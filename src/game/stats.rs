//! Puts the figures for Grafana in `Memory.stats`, beside any that the player keeps there, or in their segment.

use js_sys::{JSON, Object};
use screeps::game::gcl;
use wasm_bindgen::{JsCast, JsValue};

use super::node::{Node, is_record, memory, record, remove};
use super::segments::Segments;
use crate::colony::Colony;
use crate::console::{Console, Gauges, STATS_SEGMENT, STATS_TICKS};
use crate::settings::Stats;
use crate::world::World;

const WASM_PAGE_BYTES: usize = 65_536;
/// A tick on which the field is not updated.
const PHASE: u32 = 8;
/// A key that tells our figures from those of the player's own code.
const OWN_KEY: &str = "wasmBytes";
/// Where they go in a `Memory.stats` that has keys of the same names.
const ASIDE: &str = "formicary";
const SUBJECT: &str = "Formicary's stats report";

#[derive(Default)]
pub struct StatsWriter {
    /// Where they last went.
    place: Option<Stats>,
}

impl StatsWriter {
    pub fn write(&mut self, console: &mut Console, colony: &Colony, world: &World, segments: &mut Segments) {
        let place = colony.settings.stats;
        let moved = self.place.replace(place) != Some(place);
        if !moved && (place == Stats::Off || world.time % STATS_TICKS != PHASE) {
            return;
        }
        read_gauges(&mut console.gauges);
        let (stats, key) = (console.stats(colony, world), "stats".into());
        let figures = || JSON::parse(&stats).unwrap_or_default().unchecked_into::<Object>();
        if moved {
            segments.report(SUBJECT, None);
        }
        let found = memory().child(&key);
        match place {
            Stats::Memory if found.as_ref().is_some_and(|found| !is_record(found)) => {
                return segments
                    .report(SUBJECT, Some("is not being saved: Memory.stats holds something of yours".into()));
            }
            Stats::Memory => {
                let (shared, figures) = (record(&memory(), &key), figures());
                let taken = |name: JsValue| shared.child(name.unchecked_ref()).is_some();
                let clashes = !is_ours(&shared) && Object::keys(&figures).iter().any(taken);
                let aside = || format!("is in Memory.stats.{ASIDE}, since Memory.stats has figures of yours");
                segments.report(SUBJECT, clashes.then(aside));
                if clashes {
                    return shared.set_child(&ASIDE.into(), &figures);
                }
                remove_aside(&shared);
                return drop(Object::assign(&shared, &figures));
            }
            Stats::Segment => segments.post(STATS_SEGMENT, SUBJECT, stats.clone(), |head| head.contains(OWN_KEY)),
            Stats::Off => {}
        }
        // Figures left in `Memory` would pass for fresh ones.
        let Some(stale) = found.filter(|found| is_record(found)) else { return };
        remove_aside(&stale);
        if is_ours(&stale) {
            Object::keys(&figures()).iter().for_each(|name| remove(&stale, name.unchecked_ref()));
            if Object::keys(&stale).length() == 0 {
                remove(&memory(), &key);
            }
        }
    }
}

fn is_ours(figures: &Node) -> bool {
    figures.child(&OWN_KEY.into()).is_some()
}

fn remove_aside(shared: &Node) {
    if shared.child(&ASIDE.into()).is_some_and(|aside| is_ours(&aside)) {
        remove(shared, &ASIDE.into());
    }
}

pub fn read_gauges(gauges: &mut Gauges) {
    (gauges.gcl_progress, gauges.gcl_progress_total) = (gcl::progress() as u64, gcl::progress_total() as u64);
    gauges.wasm_bytes = std::arch::wasm32::memory_size::<0>() * WASM_PAGE_BYTES;
}
