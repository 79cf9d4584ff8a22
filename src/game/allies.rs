//! Publishes our requests to allies, and reads theirs. The game shows one public segment at a time.

use rustc_hash::FxHashMap;
use screeps::raw_memory;
use serde::{Deserialize, Serialize};

use super::node::{load, store};
use super::segments::Segments;
use super::sense::our_name;
use crate::colony::Colony;
use crate::mission::allies::{SEGMENT, publication};
use crate::world::{Holder, World};

/// One ally is read in each round of this many ticks.
const ROUND_TICKS: u32 = 10;
/// The key of [`Mark`] in `Memory.formicary`.
const MARK: &str = "allies";
const FORMAT: u32 = 2;
/// How our text starts, which tells it from that of the player's own code.
const SIGNATURE: &str = r#"{"formicary":1,"#;
const SUBJECT: &str = "What allies are asked for";
const LAST_SEGMENT: u8 = 99;
const SPELLINGS: usize = 4;

/// It says that the segment may hold our requests, which a later deploy must know.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Mark {
    /// In format 1 the segment is public already, and its text is unsigned.
    format: u32,
    /// The game can only replace the list of public segments, and does not show it. So each segment up to this one
    /// has been asked for as a stranger would, and `public` are those that came.
    asked: u8,
    public: Vec<u8>,
}

pub struct Allies {
    mark: Option<Mark>,
    published: Option<String>,
    /// The segment of our own that was asked for, and when.
    asking: Option<(u8, u32)>,
    /// How many rounds each ally has been silent, which chooses the spelling to try.
    silences: FxHashMap<String, usize>,
    withdrawn: bool,
}

impl Allies {
    pub fn open() -> Self {
        let mark = load(MARK).map(|json| serde_json::from_str(&json).unwrap_or_default());
        Self { mark, published: None, asking: None, silences: FxHashMap::default(), withdrawn: false }
    }

    pub fn exchange(&mut self, colony: &mut Colony, world: &World, segments: &mut Segments) {
        let (now, allies) = (world.time, &colony.settings.allies);
        let Some(ally) = allies.get((now / ROUND_TICKS) as usize % allies.len().max(1)).cloned() else {
            return self.withdraw(segments);
        };
        self.withdrawn = false;
        match now % ROUND_TICKS {
            0 => {
                let name = spelling(&ally, self.silences.get(&ally).copied().unwrap_or(0), colony, world);
                raw_memory::set_active_foreign_segment(&name.into(), Some(SEGMENT));
            }
            1 => self.hear(ally, colony, now),
            2 => {
                let text = publication(&colony.missions.war, &colony.context(world)).replacen('{', SIGNATURE, 1);
                if self.published.as_ref() != Some(&text) || segments.is_troubled(SUBJECT) {
                    self.post(text.clone(), segments);
                    self.published = Some(text);
                }
            }
            _ if segments.is_troubled(SUBJECT) => {}
            // The segment is made public only once it is known to hold our text.
            4.. if self.published.is_some() => self.make_public(now),
            _ => {}
        }
    }

    fn hear(&mut self, ally: String, colony: &mut Colony, now: u32) {
        let text = shown(&ally, SEGMENT).map(|segment| segment.data().as_string().unwrap_or_default());
        colony.missions.allies.iter_mut().for_each(|it| it.hear(&ally, text.as_deref().unwrap_or_default(), now));
        let silences = self.silences.entry(ally.clone()).or_default();
        *silences += usize::from(text.is_none());
        if text.is_none() && *silences == 2 * SPELLINGS {
            log::info!(
                "{ally} is an ally, but shows no public segment {SEGMENT}; if there is one, check the name's letter case"
            );
        }
    }

    fn post(&mut self, text: String, segments: &mut Segments) {
        let mark = self.mark.get_or_insert_with(|| Mark { format: FORMAT, ..Mark::default() });
        let is_ours: fn(&str) -> bool = match mark.format {
            1 => |head| head.starts_with(SIGNATURE) || head.starts_with(r#"{"requests":"#),
            _ => |head| head.starts_with(SIGNATURE),
        };
        segments.post(SEGMENT, SUBJECT, text, is_ours);
        if mark.format == 1 {
            mark.asked = LAST_SEGMENT;
        }
        mark.format = FORMAT;
        store(MARK, serde_json::to_string(mark).ok());
    }

    /// Adds the segment to those that are public, once they have been found, one a tick.
    fn make_public(&mut self, now: u32) {
        let Some(mark) = self.mark.as_mut().filter(|mark| mark.asked < LAST_SEGMENT) else { return };
        let username = &*our_name();
        if username.is_empty() {
            return;
        }
        if let Some((id, _)) = self.asking.take().filter(|(_, then)| then + 1 == now) {
            mark.asked = id;
            mark.public.extend(shown(username, id).map(|_| id));
            if id == LAST_SEGMENT {
                mark.public.retain(|id| *id != SEGMENT && *id <= LAST_SEGMENT);
                raw_memory::set_public_segments(&[&mark.public[..], &[SEGMENT]].concat());
            }
            store(MARK, serde_json::to_string(mark).ok());
        }
        if mark.asked < LAST_SEGMENT {
            raw_memory::set_active_foreign_segment(&username.into(), Some(mark.asked + 1));
            self.asking = Some((mark.asked + 1, now));
        }
    }

    /// With the last ally gone, our needs are nobody's business. A segment that we never wrote is left alone.
    fn withdraw(&mut self, segments: &mut Segments) {
        if !std::mem::replace(&mut self.withdrawn, true) && self.mark.is_some() {
            self.post(String::new(), segments);
            (self.mark, self.published) = (None, None);
            store(MARK, None);
        }
    }
}

fn shown(player: &str, id: u8) -> Option<raw_memory::ForeignSegment> {
    raw_memory::foreign_segment().filter(|it| it.id() == id && String::from(it.username()).eq_ignore_ascii_case(player))
}

/// The game finds a segment only by its owner's exact name. That is the one on any creep or room of theirs that has
/// been seen; failing that, the usual letter cases are tried in turn.
fn spelling(ally: &str, attempt: usize, colony: &Colony, world: &World) -> String {
    let holders = colony.atlas.iter().flat_map(|(_, entry)| [&entry.owner, &entry.reserver]);
    let holders = holders.filter_map(|holder| if let Holder::Other(name) = holder { Some(&**name) } else { None });
    let owners = world.rooms.values().flat_map(|room| &room.strangers).map(|stranger| &*stranger.owner);
    if let Some(seen) = holders.chain(owners).find(|name| name.eq_ignore_ascii_case(ally)) {
        return seen.into();
    }
    let (first, rest) = ally.split_at_checked(1).unwrap_or(("", ally));
    match attempt % SPELLINGS {
        0 => ally.into(),
        1 => first.to_ascii_uppercase() + &rest.to_ascii_lowercase(),
        2 => ally.to_ascii_lowercase(),
        _ => ally.to_ascii_uppercase(),
    }
}
