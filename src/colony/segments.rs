//! Keeps the sections in segments that are empty or already ours.
//!
//! A segment's own text says whose it is, and it is looked at on the tick of each write, so nothing of the player's is
//! lost whatever happens to `Memory`. The directory there only spares a reset the search of all hundred.

use std::collections::BTreeMap;

use screeps::MEMORY_SEGMENT_SIZE_LIMIT;
use serde::{Deserialize, Serialize};

use super::Colony;
use super::store::{Section, Unreadable, unseal};
use crate::pheromone::{RECORDING_SEGMENTS, Recording};

/// The game allows ten. One is left for the console, where an eleventh would void the tick.
pub const MOST_ACTIVE: usize = 9;
const SEGMENTS: u8 = 100;
/// The first sections lie unlabelled, each in the segment of its number, where earlier releases read them.
const UNLABELLED: u8 = 8;
const LABEL: &str = "formicary-part ";
/// It leaves room for the label.
const PART_LENGTH: usize = MEMORY_SEGMENT_SIZE_LIMIT as usize - 100;
/// The parts of a section are written in one tick, so that they always belong together.
const MOST_PARTS: usize = 8;
/// With none free, the player's segments are looked at again this often.
pub const RETRY_TICKS: u32 = 1000;
const FORMAT: u32 = 1;

/// This tick's `RawMemory.segments`. Only those that were asked for on the last tick can be read.
pub trait Active {
    /// Enough of a segment's start to tell whose it is.
    fn head(&self, id: u8) -> Option<String>;
    fn text(&self, id: u8) -> Option<String>;
    fn write(&mut self, id: u8, text: &str);
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Directory {
    format: u32,
    /// The segments below this one have been searched.
    searched: u8,
    sections: BTreeMap<String, Vec<u8>>,
}

/// Which part of how many.
type Place = (usize, usize);

#[derive(Default)]
struct Slot {
    segments: Vec<u8>,
    /// What has been read of it so far.
    parts: Vec<(Place, String)>,
    /// Whether its stored text has been found.
    found: bool,
    newer: bool,
    edition: Option<u32>,
    /// It has changed, and waits for its segments to be active.
    waiting: bool,
    /// Why it is not being saved.
    trouble: Option<&'static str>,
}

pub struct Segments {
    slots: [Slot; Section::ALL.len()],
    /// Those that are still to be read, in order.
    unread: Vec<u8>,
    searched: u8,
    read: u128,
    /// Those that hold something that is not ours.
    foreign: u128,
    changed: bool,
}

impl Segments {
    /// `directory` is the last text that [`Self::directory`] gave, or anything else.
    pub fn new(directory: &str) -> Self {
        let known =
            serde_json::from_str::<Directory>(directory).ok().filter(|it| it.format == FORMAT).unwrap_or_default();
        let listed = |section: Section| known.sections.get(&format!("{section:?}"));
        let slots = Section::ALL.map(|section| Slot {
            segments: listed(section).into_iter().flatten().copied().filter(|id| *id < SEGMENTS).collect(),
            ..Slot::default()
        });
        let searched =
            if Section::ALL.into_iter().all(|it| listed(it).is_some()) { known.searched.min(SEGMENTS) } else { 0 };
        let needed =
            |section: &Section| section.replaced_by().is_none_or(|heir| slots[heir as usize].segments.is_empty());
        let listed =
            Section::ALL.into_iter().filter(needed).flat_map(|section| slots[section as usize].segments.clone());
        let unread = listed.chain(searched..SEGMENTS).collect();
        Self { slots, unread, searched, read: 0, foreign: 0, changed: false }
    }

    /// Where each section is, as JSON, if that has changed.
    pub fn directory(&mut self) -> Option<String> {
        std::mem::take(&mut self.changed).then_some(())?;
        let sections =
            Section::ALL.iter().zip(&self.slots).map(|(it, slot)| (format!("{it:?}"), slot.segments.clone()));
        serde_json::to_string(&Directory { format: FORMAT, searched: self.searched, sections: sections.collect() }).ok()
    }

    /// Restores each section as soon as its segments can be read. Until then the colony plays without it.
    pub fn load(&mut self, colony: &mut Colony, active: &impl Active, now: u32) {
        if self.unread.is_empty() {
            return;
        }
        for id in self.unread.clone() {
            if self.read >> id & 1 == 0
                && let Some(head) = active.head(id)
            {
                self.read |= 1 << id;
                self.take_in(id, &head, active);
            }
        }
        self.unread.retain(|id| self.read >> id & 1 == 0);
        self.restore(colony, now);
        let is_lost = |(section, slot): (&Section, &Slot)| {
            section.replaced_by().is_none() && !slot.found && !slot.segments.is_empty()
        };
        // The directory was out of date.
        if self.unread.is_empty() && Section::ALL.iter().zip(&self.slots).any(is_lost) {
            self.unread.extend((0..SEGMENTS).filter(|id| self.read >> id & 1 == 0));
            (self.searched, self.changed) = (0, true);
            let lost = self.slots.iter_mut().zip(Section::ALL).filter(|(slot, section)| is_lost((section, slot)));
            lost.filter(|(slot, _)| slot.parts.is_empty()).for_each(|(slot, _)| slot.segments.clear());
        }
        let searched = (self.searched..SEGMENTS).find(|id| self.read >> id & 1 == 0).unwrap_or(SEGMENTS);
        self.changed |= std::mem::replace(&mut self.searched, searched) != searched;
        for (section, slot) in Section::ALL.iter().zip(&mut self.slots).filter(|_| self.unread.is_empty()) {
            if !std::mem::take(&mut slot.parts).is_empty() {
                log::warn!("{section:?} starts afresh: a part of it is missing");
            }
        }
    }

    fn take_in(&mut self, id: u8, head: &str, active: &impl Active) {
        let Some((section, place, start)) = identify(id, head) else {
            self.foreign |= u128::from(!is_spare(id, head)) << id;
            // A reset came between its choice and its first write.
            self.changed |= self.holds(id);
            self.slots.iter_mut().for_each(|slot| slot.segments.retain(|held| *held != id || !head.is_empty()));
            return;
        };
        for slot in &mut self.slots {
            slot.segments.retain(|held| *held != id);
        }
        let slot = &mut self.slots[section as usize];
        slot.segments.push(id);
        if !slot.found {
            slot.parts.extend(active.text(id).and_then(|text| Some((place, text.get(start..)?.to_owned()))));
        }
    }

    fn restore(&mut self, colony: &mut Colony, now: u32) {
        let mut whole = Vec::new();
        for (section, slot) in Section::ALL.into_iter().zip(&mut self.slots) {
            let Some(&((_, count), _)) = slot.parts.last() else { continue };
            let part = |index| slot.parts.iter().find(|(place, _)| *place == (index, count)).map(|(_, text)| &**text);
            if let Some(text) = (0..count).map(part).collect::<Option<String>>() {
                (slot.found, slot.parts) = (true, Vec::new());
                whole.push((section, text));
            }
        }
        whole.retain(|(section, _)| section.replaced_by().is_none_or(|heir| !self.slots[heir as usize].found));
        if !whole.is_empty() {
            colony.find_nests_again();
        }
        for (section, text) in whole {
            match colony.restore(section, &text) {
                Err(Unreadable::Damaged) => log::warn!("{section:?} starts afresh: it is damaged"),
                Err(Unreadable::Newer(_)) => {
                    self.slots[section as usize].newer = true;
                    self.report(section, "a later release wrote it, so it is left as it is");
                }
                Ok(()) if section == Section::Traces => {
                    colony.trails.traces.ticks_to_make_up =
                        section.ticks_since_due(now.saturating_sub(1)).unwrap_or(0) + 1;
                }
                Ok(()) => {}
            }
        }
    }

    /// Whether what is stored for a section may yet be found, and replace what the colony holds.
    pub fn is_awaited(&self, section: Section) -> bool {
        !self.slots[section as usize].found && !self.unread.is_empty()
    }

    /// Has the next `save` write a section, due or not.
    pub fn hasten(&mut self, section: Section) {
        self.slots[section as usize].waiting = true;
    }

    pub fn save(&mut self, colony: &Colony, active: &mut impl Active, now: u32) {
        if now.is_multiple_of(RETRY_TICKS) {
            self.foreign = 0;
        }
        for section in Section::ALL {
            let slot = &mut self.slots[section as usize];
            // What is stored may yet be found.
            if slot.newer || !(slot.found || self.unread.is_empty()) {
                continue;
            }
            if section.is_due(now) {
                let edition = Some(colony.edition(section, now));
                slot.waiting |= std::mem::replace(&mut slot.edition, edition) != edition || slot.trouble.is_some();
            }
            if slot.waiting {
                let outcome = self.write(section, colony, active);
                self.slots[section as usize].waiting = outcome == Ok(false);
                outcome.err().into_iter().for_each(|trouble| self.report(section, trouble));
            }
        }
    }

    /// Gives whether it was written, or must wait for segments to be active.
    fn write(&mut self, section: Section, colony: &Colony, active: &mut impl Active) -> Result<bool, &'static str> {
        if !self.hold(section, 1, active)? {
            return Ok(false);
        }
        let text = colony.save(section).ok_or("it cannot be encoded")?;
        let count = text.len().div_ceil(PART_LENGTH);
        (count <= MOST_PARTS).ok_or("it has outgrown eight segments")?;
        if !self.hold(section, count, active)? {
            return Ok(false);
        }
        let slot = &mut self.slots[section as usize];
        for (index, &id) in slot.segments.iter().enumerate() {
            let part = text.get(index * PART_LENGTH..text.len().min((index + 1) * PART_LENGTH));
            match part.filter(|_| index < count) {
                Some(whole) if count == 1 && id == section as u8 && id < UNLABELLED => active.write(id, whole),
                Some(part) => active.write(id, &format!("{LABEL}{section:?} {index} {count}\n{part}")),
                None => active.write(id, ""),
            }
        }
        self.changed |= slot.segments.len() > count;
        slot.segments.truncate(count);
        slot.trouble = None;
        Ok(true)
    }

    /// Gives the section at least `count` segments. Returns whether all of them are active, and seen to be free for it.
    fn hold(&mut self, section: Section, count: usize, active: &impl Active) -> Result<bool, &'static str> {
        let is_free = |id, head: &str| match identify(id, head) {
            Some((owner, _, start)) => {
                owner == section && !matches!(unseal(section.version(), &head[start..]), Err(Unreadable::Newer(_)))
            }
            None => is_spare(id, head),
        };
        loop {
            let mut ready = true;
            let held = &mut self.slots[section as usize].segments;
            held.retain(|&id| {
                let free = active.head(id).map(|head| is_free(id, &head));
                ready &= free.is_some();
                self.foreign |= u128::from(free == Some(false)) << id;
                self.changed |= free == Some(false);
                free != Some(false)
            });
            if held.len() >= count && held.len() <= MOST_PARTS {
                return Ok(ready);
            } else if held.len() > MOST_PARTS {
                held.truncate(MOST_PARTS);
                continue;
            }
            // Segments 90 and 99 are kept for allies and stats. The recording gives way last, from its far end.
            let mut choices = [section as u8]
                .into_iter()
                .chain(50..90)
                .chain(91..99)
                .chain((0..10).rev())
                .chain(RECORDING_SEGMENTS.rev());
            let id = choices.find(|id| self.foreign >> id & 1 == 0 && !self.holds(*id)).ok_or("no segment is free")?;
            self.slots[section as usize].segments.push(id);
            self.changed = true;
        }
    }

    pub fn holds(&self, id: u8) -> bool {
        self.slots.iter().any(|slot| slot.segments.contains(&id))
    }

    /// The segments to have active on the next tick. `urgent` are those that others wait to write. Room that is left
    /// goes to the sections, so that a reset finds them at once, and then to `wished`.
    pub fn wanted(&self, now: u32, urgent: &[u8], wished: Option<u8>) -> Vec<u8> {
        let of = |chosen: fn(Section, &Slot, u32) -> bool| {
            let slots =
                Section::ALL.into_iter().zip(&self.slots).filter(move |(section, slot)| chosen(*section, slot, now));
            slots.flat_map(|(_, slot)| &slot.segments)
        };
        let all = of(|_, slot, _| slot.waiting)
            .chain(of(|section, slot, now| slot.found && section.is_due(now + 1)))
            .chain(urgent)
            .chain(&self.unread)
            .chain(of(|section, _, _| section.replaced_by().is_none()))
            .chain(&wished);
        let mut wanted = Vec::new();
        for &id in all {
            if wanted.len() < MOST_ACTIVE && !wanted.contains(&id) {
                wanted.push(id);
            }
        }
        wanted.sort_unstable();
        wanted
    }

    fn report(&mut self, section: Section, trouble: &'static str) {
        if self.slots[section as usize].trouble.replace(trouble) != Some(trouble) {
            log::warn!("{section:?} is not being saved: {trouble}");
        }
    }

    /// What is not being saved, a line for each.
    pub fn troubles(&self) -> impl Iterator<Item = String> {
        let troubles =
            Section::ALL.iter().zip(&self.slots).filter_map(|(section, slot)| Some((section, slot.trouble?)));
        troubles.map(|(section, trouble)| format!("{section:?} is not being saved: {trouble}"))
    }
}

/// The section that a segment holds a part of, which part, and where its text starts.
fn identify(id: u8, head: &str) -> Option<(Section, Place, usize)> {
    if id < UNLABELLED && head.starts_with("formicary:") {
        return Some((Section::ALL[usize::from(id)], (0, 1), 0));
    }
    let (label, _) = head.split_once('\n')?;
    let [name, index, count] = label.strip_prefix(LABEL)?.split(' ').collect::<Vec<_>>()[..] else { return None };
    let section = Section::ALL.into_iter().find(|section| format!("{section:?}") == name)?;
    Some((section, (index.parse().ok()?, count.parse().ok().filter(|count| *count > 0)?), label.len() + 1))
}

/// Whether a segment is empty, or holds only a page of the recording.
pub fn is_spare(id: u8, head: &str) -> bool {
    head.is_empty() || (RECORDING_SEGMENTS.contains(&id) && Recording::is_page(head))
}
