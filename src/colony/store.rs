//! What the colony keeps in segments, because it cannot be derived again or is slow to.
//!
//! Each section has a segment of its own and fails alone. Its text is `formicary:VERSION:CHECKSUM:` and then its
//! value in postcard and base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use screeps::{MEMORY_SEGMENT_SIZE_LIMIT, RoomName};
use serde::{Serialize, de::DeserializeOwned};

use super::Colony;
use crate::blueprint::Plan;

const VERSION: u32 = 1;
const DAMAGED: &str = "it is damaged";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Plans = 0,
    Atlas = 1,
    Traces = 2,
    Aid = 3,
    Trade = 4,
    War = 5,
    Frontier = 6,
}

impl Section {
    pub const ALL: [Self; 7] =
        [Self::Plans, Self::Atlas, Self::Traces, Self::Aid, Self::Trade, Self::War, Self::Frontier];

    pub fn segment(self) -> u8 {
        self as u8
    }

    /// Whether this is a tick on which to save it. Each has its own, to spread the cost.
    pub fn is_due(self, now: u32) -> bool {
        self.ticks_since_due(now) == 0
    }

    pub fn ticks_since_due(self, now: u32) -> u32 {
        let period = match self {
            // It holds the player's orders, which a reset must not lose.
            Self::War => 2,
            _ => 25,
        };
        (now % period + period - (3 * self as u32 + 1) % period) % period
    }
}

impl Colony {
    /// A number that differs when the section has changed enough to be worth saving.
    pub fn edition(&self, section: Section, now: u32) -> u32 {
        match section {
            Section::Plans => self.plans().fold(0, |sum, (room, plan)| {
                sum ^ (u32::from(room.packed_repr()) << 16 | plan.placements.len() as u32)
            }),
            Section::Atlas => self.atlas.edition() << 16 | (now / 500) & 0xffff,
            Section::War => self.war.edition(now),
            Section::Aid | Section::Frontier => self.save(section).map_or(now, |text| checksum(&text) as u32),
            Section::Traces | Section::Trade => now,
        }
    }

    /// `None` if it would not fit in a segment.
    pub fn save(&self, section: Section) -> Option<String> {
        match section {
            Section::Plans => encode(&self.plans().collect::<Vec<_>>()),
            Section::Atlas => encode(&self.atlas),
            Section::Traces => encode(&self.trails.traces),
            Section::Aid => encode(&self.aid),
            Section::Trade => encode(&self.trade),
            Section::War => encode(&self.war),
            Section::Frontier => encode(&self.frontier),
        }
    }

    /// On failure the section starts afresh, and the error says why.
    pub fn restore(&mut self, section: Section, text: &str) -> Result<(), &'static str> {
        match section {
            Section::Plans => self.stored_plans = decode::<Vec<(RoomName, Plan)>>(text)?.into_iter().collect(),
            Section::Atlas => self.atlas = decode(text)?,
            Section::Traces => self.trails.traces = decode(text)?,
            Section::Aid => self.aid = decode(text)?,
            Section::Trade => self.trade = decode(text)?,
            Section::War => self.war = decode(text)?,
            Section::Frontier => self.frontier = decode(text)?,
        }
        Ok(())
    }

    fn plans(&self) -> impl Iterator<Item = (RoomName, &Plan)> {
        self.provinces.iter().filter_map(|province| Some((province.nest.name, province.nest.plan()?)))
    }
}

/// FNV-1a, which unlike the standard hashers is the same in every release.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub(super) fn seal(bytes: &[u8]) -> String {
    let body = BASE64.encode(bytes);
    format!("formicary:{VERSION}:{:x}:{body}", checksum(&body))
}

pub fn encode(value: &impl Serialize) -> Option<String> {
    Some(seal(&postcard::to_allocvec(value).ok()?)).filter(|text| text.len() <= MEMORY_SEGMENT_SIZE_LIMIT as usize)
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, &'static str> {
    let ["formicary", version, sum, body] = text.splitn(4, ':').collect::<Vec<_>>()[..] else {
        return Err("it was not written by Formicary");
    };
    if version.parse() != Ok(VERSION) {
        return Err("a later release wrote it");
    }
    let bytes = BASE64.decode(body).ok().filter(|_| u64::from_str_radix(sum, 16) == Ok(checksum(body)));
    let bytes = bytes.ok_or(DAMAGED)?;
    postcard::take_from_bytes(&bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value)).ok_or(DAMAGED)
}
