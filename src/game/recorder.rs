//! Writes the flight recording into a ring of segments. It never reads one, so it needs none to be active.

use js_sys::{JsString, Object, Reflect};
use wasm_bindgen::JsCast;

use super::node::{Node, ours, record};
use crate::pheromone::{Field, Lines, RECORDING_SEGMENTS, Recorder};

/// Stamped into `Memory.formicary.recorder`, beside the segment that was last begun.
const FORMAT: u32 = 1;
/// Any more segments than this in `RawMemory.segments` void the tick.
const SEGMENTS_A_TICK: u32 = 10;

#[derive(Default)]
pub struct FlightRecorder {
    recorder: Recorder,
    /// The open page and its segment. It stays a JavaScript string, so only new lines cross the boundary.
    page: Option<(u8, JsString)>,
}

impl FlightRecorder {
    /// Call last in each tick, after other segments have been written. `on` is the `recording` setting.
    pub fn record(&mut self, field: &mut Field, on: bool) {
        if !on {
            return self.recorder.stop(field);
        }
        let Some(Lines { starts_page, text }) = self.recorder.record(field) else { return };
        if starts_page {
            self.page = Some((next_segment(), JsString::from("")));
        }
        let Some((segment, page)) = &mut self.page else { return };
        *page = page.concat(&text.into());
        let raw_memory = js_sys::global().unchecked_into::<Node>().child(&"RawMemory".into());
        let Some(segments) = raw_memory.and_then(|raw| raw.child(&"segments".into())) else { return };
        // If there is no room now, the next write carries these lines too.
        if Object::keys(&segments).length() < SEGMENTS_A_TICK {
            let _ = Reflect::set_u32(&segments, (*segment).into(), page);
        }
    }
}

fn next_segment() -> u8 {
    let state = record(&ours(), &"recorder".into());
    let after_last = state.number(&"segment".into()).map(|last| (last as u8).saturating_add(1));
    let segment = after_last.filter(|next| RECORDING_SEGMENTS.contains(next)).unwrap_or(*RECORDING_SEGMENTS.start());
    state.set_number(&"format".into(), FORMAT.into());
    state.set_number(&"segment".into(), segment.into());
    segment
}
