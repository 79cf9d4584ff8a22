//! The flight recording: the field's inputs as text, in pages that each fit a segment and stand alone.
//!
//! A page is a title line that holds the whole field, then a line of inputs for each flush, ending with the field's
//! fingerprint. A file is any number of pages in any order. Lines are postcard in base64.

mod format_1;
mod replay;

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine};
pub use replay::Divergence;
use serde::{Deserialize, Serialize};

use super::{Entry, Field, Input, Room};
use crate::pheromone::{Channel, PheromoneManager, SwarmSettings};

/// The segments that hold the pages, as a ring.
pub const RECORDING_SEGMENTS: RangeInclusive<u8> = 10..=49;

const TITLE: &str = "formicary-recording";
const FORMAT: u32 = 2;
/// A segment that is any longer voids the whole tick.
const PAGE_LIMIT: usize = 100 * 1024;
/// A page this long is closed, while the next line would still fit.
const PAGE_FULL: usize = 80 * 1024;
/// A line is written after this many ticks or inputs. A reset loses what came after the last.
const FLUSH_TICKS: u32 = 50;
const FLUSH_INPUTS: usize = 400;

/// The whole field at the top of a page.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Keyframe<R> {
    clock: u32,
    settings: String,
    rooms: Vec<R>,
}

/// Turns what happens to a field into lines of text.
#[derive(Debug, Default)]
pub struct Recorder {
    /// The title line of a page that nothing has been written to yet.
    title: Option<String>,
    length: usize,
    flushed_at: u32,
}

/// Text to add to the recording.
#[derive(Debug)]
pub struct Lines {
    pub starts_page: bool,
    pub text: String,
}

impl Recorder {
    /// Call once a tick, after [`Field::advance`]. The first call starts the recording.
    pub fn record(&mut self, field: &mut Field) -> Option<Lines> {
        let Some(journal) = &field.journal else {
            self.open_page(field);
            return None;
        };
        let due = field.clock.abs_diff(self.flushed_at) >= FLUSH_TICKS || journal.len() >= FLUSH_INPUTS;
        if due { self.flush(field) } else { None }
    }

    /// Everything that has not been handed out yet.
    pub fn flush(&mut self, field: &mut Field) -> Option<Lines> {
        field.apply(Input::Check(field.fingerprint()), field.clock);
        let (mut bytes, mut clock) = (Vec::new(), self.flushed_at);
        for Entry { clock: at, now, input } in field.journal.as_mut()?.drain(..) {
            bytes = postcard::to_extend(&(at.wrapping_sub(clock), now.wrapping_sub(at), input), bytes).ok()?;
            clock = at;
        }
        let starts_page = self.title.is_some();
        let text = self.title.take().unwrap_or_default() + &BASE64.encode(bytes) + "\n";
        self.length += text.len();
        self.flushed_at = field.clock;
        let fits = self.length <= PAGE_LIMIT;
        if self.length >= PAGE_FULL {
            self.open_page(field);
        }
        fits.then_some(Lines { starts_page, text })
    }

    /// Stops listening to the field. The next [`Self::record`] starts a new page.
    pub fn stop(&mut self, field: &mut Field) {
        field.journal = None;
    }

    fn open_page(&mut self, field: &mut Field) {
        let settings = serde_json::to_string(field.manager.settings()).unwrap_or_default();
        let keyframe = postcard::to_allocvec(&(field.clock, settings, &field.rooms)).unwrap_or_default();
        *self = Self {
            title: Some(format!("{TITLE} {FORMAT} {}\n", BASE64.encode(keyframe))),
            length: 0,
            flushed_at: field.clock,
        };
        field.journal = Some(Vec::new());
    }
}

#[derive(Clone, Debug)]
struct Page {
    format: u32,
    /// The field at the top of the page.
    field: Field,
    entries: Vec<Entry>,
}

/// A recording that has been read back.
#[derive(Clone, Debug)]
pub struct Recording {
    /// In order of time, and never empty.
    pages: Vec<Page>,
    /// The lines that could not be read. Each costs the rest of its page.
    pub damaged_lines: Vec<usize>,
}

impl Recording {
    /// Whether a segment holds a page, rather than something of the player's.
    pub fn is_page(text: &str) -> bool {
        text.starts_with(TITLE)
    }

    /// Reads the text of the recording's segments, joined in any order.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut pages, mut damaged_lines, mut page_is_open) = (Vec::<Page>::new(), Vec::new(), false);
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.is_empty()) {
            if let Some(title) = line.strip_prefix(TITLE) {
                let (format, keyframe) = title.trim_start().split_once(' ').unwrap_or_default();
                if format.parse().is_ok_and(|format: u32| !(1..=FORMAT).contains(&format)) {
                    return Err(format!(
                        "line {number} is in recording format {format}, and this version reads 1 to {FORMAT}"
                    ));
                }
                let page = format.parse().ok().and_then(|format| Page::open(format, keyframe));
                page_is_open = page.is_some();
                pages.extend(page);
            } else if let Some(page) = pages.last_mut().filter(|_| page_is_open) {
                page_is_open = page.add_line(line).is_some();
            } else if !damaged_lines.is_empty() {
                continue;
            }
            if !page_is_open {
                damaged_lines.push(number);
            }
        }
        pages.retain(|page| !page.entries.is_empty());
        pages.sort_by_key(|page| page.field.clock);
        pages.dedup_by(|later, earlier| later.field.clock < earlier.end());
        if pages.is_empty() {
            return Err(format!("it holds no whole page of a recording, which begins with `{TITLE}`"));
        }
        Ok(Self { pages, damaged_lines })
    }

    /// The first and last tick.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        self.pages[0].field.clock..=self.pages[self.pages.len() - 1].end()
    }

    /// The settings that it began under.
    pub fn settings(&self) -> &SwarmSettings {
        self.pages[0].field.manager.settings()
    }
}

impl Page {
    fn open(format: u32, line: &str) -> Option<Self> {
        let bytes = BASE64.decode(line.trim()).ok()?;
        let Keyframe { clock, settings, rooms } =
            if format == 1 { format_1::keyframe(&bytes)? } else { postcard::from_bytes(&bytes).ok()? };
        let manager = PheromoneManager::new(serde_json::from_str(&settings).ok()?).ok()?;
        Some(Self { format, field: Field::of_rooms(manager, rooms, clock), entries: Vec::new() })
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        let bytes = BASE64.decode(line).ok()?;
        let (mut rest, mut clock, mut entries) = (bytes.as_slice(), self.end(), Vec::<Entry>::new());
        while !rest.is_empty() {
            let ((waited, ahead), after): ((u32, u32), _) = postcard::take_from_bytes(rest).ok()?;
            let (input, after) =
                if self.format == 1 { format_1::input(after)? } else { postcard::take_from_bytes(after).ok()? };
            let from = entries.last().filter(|last| last.input == Input::Gap).map_or(clock, |gap| gap.now);
            clock = clock.wrapping_add(waited);
            if clock.wrapping_sub(from) > FLUSH_TICKS * 2 {
                return None;
            }
            entries.push(Entry { clock, now: clock.wrapping_add(ahead), input });
            rest = after;
        }
        matches!(entries.last()?.input, Input::Check(_)).then(|| self.entries.append(&mut entries))
    }

    /// A field's fingerprint as this page's format took it.
    fn fingerprint(&self, field: &Field) -> u64 {
        field.fingerprint_of(|channel| self.format > 1 || channel.slow().is_none())
    }

    fn end(&self) -> u32 {
        self.entries.last().map_or(self.field.clock, |entry| entry.clock)
    }
}

impl Field {
    /// A number that two fields share only if their rooms agree to the last bit, in whatever order they are held.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint_of(|_| true)
    }

    fn fingerprint_of(&self, counts: impl Fn(Channel) -> bool) -> u64 {
        // FNV-1a over whole words: the same on every platform, as the standard hashers are not.
        let mix = |hash: u64, word: u32| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        let of_room = |Room { name, swarm, .. }: &Room| {
            let state = [name.packed_repr().into(), swarm.danger.into(), swarm.posture as u32, swarm.next_update_tick];
            let levels = swarm.pheromones.0.into_iter().zip(0..).filter(|&(_, lane)| counts(Channel(lane)));
            levels.map(|(level, _)| level.to_bits()).chain(state).fold(0xcbf2_9ce4_8422_2325, mix)
        };
        self.rooms.iter().map(of_room).fold(0, u64::wrapping_add)
    }
}
