//! Loads and saves the colony's sections, and is the one place that chooses the active segments.

use screeps::{MEMORY_SEGMENT_ACTIVE_LIMIT, MEMORY_SEGMENT_SIZE_LIMIT, raw_memory};

use crate::colony::{Colony, store::Section, store::Unreadable};

#[derive(Default)]
pub struct Segments {
    /// Whether a tick has passed since the sections were asked for, so that they can be read if they exist.
    asked: bool,
    loaded: bool,
    active: Vec<u8>,
    /// Sections that a later release wrote.
    newer: Vec<Section>,
    saved: [Option<u32>; Section::ALL.len()],
}

impl Segments {
    /// Segments that were not active come a tick after they are asked for. That tick is played without them.
    pub fn load(&mut self, colony: &mut Colony) {
        if self.loaded {
            return;
        }
        let segments = raw_memory::segments_jsstring();
        let texts = Section::ALL.map(|section| segments.get(section as u8));
        if texts.iter().any(Option::is_none) && !std::mem::replace(&mut self.asked, true) {
            return;
        }
        // Nests take their plans and mines when they are found, so they are found again.
        colony.nests.clear();
        let texts = texts.map(|text| text.and_then(|text| text.as_string()).filter(|text| !text.is_empty()));
        for (section, text) in Section::ALL.into_iter().zip(&texts) {
            if section.replaced_by().is_some_and(|heir| texts[heir as usize].is_some()) {
                continue;
            }
            match text.as_ref().map(|text| colony.restore(section, text)) {
                Some(Err(Unreadable::Damaged)) => {
                    log::warn!("segment {} ({section:?}) starts afresh: it is damaged", section as u8);
                }
                Some(Err(Unreadable::Newer(_))) => {
                    log::warn!("{section:?} is not being saved: a later release wrote it, so it is left as it is");
                    self.newer.push(section);
                }
                _ => {}
            }
        }
        colony.trails.traces.ticks_to_make_up =
            Section::Traces.ticks_since_due(screeps::game::time().saturating_sub(1)).unwrap_or(0) + 1;
        self.loaded = true;
    }

    pub fn save(&mut self, colony: &Colony, now: u32) {
        if !self.loaded {
            return;
        }
        for (section, saved) in Section::ALL
            .into_iter()
            .zip(&mut self.saved)
            .filter(|(section, _)| section.is_due(now) && !self.newer.contains(section))
        {
            let edition = Some(colony.edition(section, now));
            if std::mem::replace(saved, edition) != edition {
                match colony.save(section).filter(|text| text.len() <= MEMORY_SEGMENT_SIZE_LIMIT as usize) {
                    Some(text) => raw_memory::segments().set(section as u8, text),
                    None => log::warn!("{section:?} is too large for segment {}, and was not saved", section as u8),
                }
            }
        }
    }

    /// Keeps the sections active, and `others` beside them.
    pub fn activate(&mut self, others: &[u8]) {
        let wanted = Section::ALL.iter().map(|&section| section as u8).chain(others.iter().copied());
        if !wanted.clone().eq(self.active.iter().copied()) {
            self.active = wanted.collect();
            raw_memory::set_active_segments(&self.active);
        }
    }
}

/// Writes a segment, active or not, unless that would void the tick: it is too long, or ten others are in use.
/// Returns whether it did.
pub fn write(segment: u8, text: String) -> bool {
    if text.len() > MEMORY_SEGMENT_SIZE_LIMIT as usize {
        log::warn!("{} characters are too many for segment {segment}", text.len());
        return false;
    }
    let has_room = raw_memory::segments_jsstring().values().count() < MEMORY_SEGMENT_ACTIVE_LIMIT as usize;
    if has_room {
        raw_memory::segments().set(segment, text);
    }
    has_room
}
