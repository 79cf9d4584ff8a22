//! Writes the flight recording into a ring of segments, passing over those that hold anything else.

use js_sys::JsString;

use super::node::{ours, record};
use super::segments::{Raw, Segments};
use crate::colony::segments::{Active, RETRY_TICKS, is_spare};
use crate::pheromone::{Field, Lines, RECORDING_SEGMENTS, Recorder};

/// Stamped into `Memory.formicary.recorder`, beside the segment that was last begun.
const FORMAT: u32 = 1;
const SUBJECT: &str = "The recording";

#[derive(Default)]
pub struct FlightRecorder {
    recorder: Recorder,
    /// The open page. It stays a JavaScript string, so only new lines cross the boundary.
    page: Option<JsString>,
    /// Its segment, or the one to try.
    segment: Option<u8>,
    /// Whether the page has lines that are not in the segment.
    unwritten: bool,
    /// Whether the segment holds the page's start.
    begun: bool,
    /// How many segments in a row were taken.
    passed: usize,
}

impl FlightRecorder {
    /// `on` is the `recording` setting.
    pub fn record(&mut self, field: &mut Field, on: bool, segments: &mut Segments, now: u32) {
        if !on {
            segments.page = None;
            segments.report(SUBJECT, None);
            return self.recorder.stop(field);
        }
        let mut segment = self.segment.unwrap_or_else(|| {
            after(record(&ours(), &"recorder".into()).number(&"segment".into()).map_or(0, |last| last as u8))
        });
        if let Some(Lines { starts_page, text }) = self.recorder.record(field) {
            if starts_page {
                self.page = Some(JsString::from(""));
                if std::mem::take(&mut self.begun) {
                    segment = after(segment);
                }
            }
            self.page = self.page.take().map(|page| page.concat(&text.into()));
            self.unwritten = true;
        }
        if now.is_multiple_of(RETRY_TICKS) {
            self.passed = 0;
        }
        let has_hope = self.passed < RECORDING_SEGMENTS.len();
        if self.unwritten
            && has_hope
            && let Some((page, head)) = self.page.as_ref().zip(Raw.head(segment))
        {
            if is_spare(segment, &head) && !segments.sections.holds(segment) {
                Raw::set(segment, page);
                (self.unwritten, self.passed) = (false, 0);
                if !std::mem::replace(&mut self.begun, true) {
                    let state = record(&ours(), &"recorder".into());
                    state.set_number(&"format".into(), FORMAT.into());
                    state.set_number(&"segment".into(), segment.into());
                    segments.report(SUBJECT, None);
                }
            } else {
                (segment, self.begun, self.passed) = (after(segment), false, self.passed + 1);
            }
        } else if !has_hope && !segments.is_troubled(SUBJECT) {
            segments.report(SUBJECT, Some("is not being saved: no segment from 10 to 49 is free".into()));
        }
        self.segment = Some(segment);
        segments.page = has_hope.then_some((segment, self.unwritten));
    }
}

fn after(segment: u8) -> u8 {
    Some(segment.saturating_add(1))
        .filter(|next| RECORDING_SEGMENTS.contains(next))
        .unwrap_or(*RECORDING_SEGMENTS.start())
}
