//! `RawMemory.segments`, and the one place that chooses which are active. None is written without a look at it first.

use js_sys::JsString;
use screeps::{MEMORY_SEGMENT_SIZE_LIMIT, raw_memory};
use wasm_bindgen::JsCast;

use super::node::{Node, load, store};
use crate::colony::Colony;
use crate::colony::segments::{Active, Segments as Sections};

/// A key of `Memory.formicary`.
const DIRECTORY: &str = "segments";
const HEAD_LENGTH: u32 = 256;

pub struct Raw;

impl Raw {
    fn table() -> Option<Node> {
        js_sys::global().unchecked_into::<Node>().raw_memory().segments()
    }

    fn get(id: u8) -> Option<JsString> {
        Self::table()?.at(id.into())?.dyn_into().ok()
    }

    pub fn set(id: u8, text: &JsString) {
        Self::table().iter().for_each(|table| table.set_at(id.into(), text));
    }
}

impl Active for Raw {
    fn head(&self, id: u8) -> Option<String> {
        Self::get(id)?.slice(0, HEAD_LENGTH).as_string()
    }

    fn text(&self, id: u8) -> Option<String> {
        Self::get(id)?.as_string()
    }

    fn write(&mut self, id: u8, text: &str) {
        Self::set(id, &text.into());
    }
}

/// Text for a segment whose number others rely on, and the test of whether what it holds is ours.
struct Letter {
    id: u8,
    subject: &'static str,
    text: String,
    is_ours: fn(&str) -> bool,
}

pub struct Segments {
    pub sections: Sections,
    /// They wait for their segments to be active.
    letters: Vec<Letter>,
    /// What else is not where it should be, and the words for it.
    troubles: Vec<(&'static str, String)>,
    /// The recording's segment, and whether it waits for it.
    pub page: Option<(u8, bool)>,
    active: Vec<u8>,
}

impl Segments {
    pub fn open() -> Self {
        let sections = Sections::new(&load(DIRECTORY).unwrap_or_default());
        Self { sections, letters: Vec::new(), troubles: Vec::new(), page: None, active: Vec::new() }
    }

    /// Writes a segment on this tick or the next, unless it holds something of the player's.
    pub fn post(&mut self, id: u8, subject: &'static str, text: String, is_ours: fn(&str) -> bool) {
        self.letters.retain(|letter| letter.id != id);
        self.letters.push(Letter { id, subject, text, is_ours });
    }

    /// Notes what is wrong with the saving of `subject`, if anything, and logs it once.
    pub fn report(&mut self, subject: &'static str, trouble: Option<String>) {
        let known = self.troubles.extract_if(.., |(about, _)| *about == subject).last().map(|(_, line)| line);
        let Some(line) = trouble.map(|trouble| format!("{subject} {trouble}")) else { return };
        if known.as_ref() != Some(&line) {
            log::warn!("{line}");
        }
        self.troubles.push((subject, line));
    }

    pub fn is_troubled(&self, subject: &str) -> bool {
        self.troubles.iter().any(|(about, _)| *about == subject)
    }

    pub fn troubles(&self) -> Vec<String> {
        self.sections.troubles().chain(self.troubles.iter().map(|(_, line)| line.clone())).collect()
    }

    pub fn save(&mut self, colony: &Colony, now: u32) {
        self.sections.save(colony, &mut Raw, now);
        if let Some(directory) = self.sections.directory() {
            store(DIRECTORY, Some(directory));
        }
    }

    /// Delivers what can be, and asks for the next tick's segments. Call it on every tick.
    pub fn close(&mut self, now: u32) {
        for letter in std::mem::take(&mut self.letters) {
            let Some(head) = Raw.head(letter.id) else {
                self.letters.push(letter);
                continue;
            };
            let Letter { id, subject, text, is_ours } = letter;
            let trouble = if !head.is_empty() && !is_ours(&head) {
                Some(format!("is not being saved: segment {id} holds something of yours"))
            } else if text.len() > MEMORY_SEGMENT_SIZE_LIMIT as usize {
                Some(format!("is not being saved: it is too long for segment {id}"))
            } else {
                Raw.write(id, &text);
                None
            };
            self.report(subject, trouble.filter(|_| !text.is_empty()));
        }
        let page = self.page.filter(|(_, waits)| *waits).map(|(id, _)| id);
        let urgent: Vec<_> = self.letters.iter().map(|letter| letter.id).chain(page).collect();
        let wanted = self.sections.wanted(now, &urgent, self.page.map(|(id, _)| id));
        // The console may have chosen others since.
        if wanted != self.active || wanted.iter().any(|id| Raw::get(*id).is_none()) {
            raw_memory::set_active_segments(&wanted);
            self.active = wanted;
        }
    }
}
