//! What the colony keeps in segments, because it cannot be derived again or is slow to.
//!
//! Each section has its own version and fails alone. Its text is `formicary:VERSION:CHECKSUM:` and then its value in
//! postcard and base64. postcard does not describe its fields, so any change to a stored struct is a new version.

use std::hash::BuildHasher;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rustc_hash::FxBuildHasher;
use screeps::RoomName;
use serde::{Serialize, de::DeserializeOwned};

use super::Colony;
use super::trade::TradeV1;
use crate::blueprint::{Plan, Rebuild};
use crate::mission::Missions;

macro_rules! sections {
    ($($name:ident: version $version:literal, $(every $ticks:literal)? $(replaced by $heir:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Section { $($name),* }

        impl Section {
            pub const ALL: [Self; [$($version),*].len()] = [$(Self::$name),*];

            /// The version that this code writes.
            pub fn version(self) -> u32 {
                match self { $(Self::$name => $version),* }
            }

            fn upkeep(self) -> Upkeep {
                match self { $(Self::$name => $(Upkeep::Every($ticks))? $(Upkeep::ReplacedBy(Self::$heir))?),* }
            }
        }
    };
}

// A line's name and place are stored, so add lines only at the end, and remove none. A section that is no longer
// written reads `Old: version 1, replaced by New;`, and is restored only while nothing is stored for `New`.
sections! {
    // It holds the player's leave to rebuild.
    Plans: version 2, every 2;
    Atlas: version 1, every 25;
    Traces: version 1, every 25;
    Aid: version 1, replaced by Missions;
    Trade: version 2, every 25;
    War: version 1, replaced by Missions;
    Frontier: version 1, replaced by Missions;
    // It holds the player's orders, which a reset must not lose.
    Missions: version 1, every 2;
    Made: version 1, every 25;
}

enum Upkeep {
    Every(u32),
    ReplacedBy(Section),
}

impl Section {
    pub fn replaced_by(self) -> Option<Self> {
        if let Upkeep::ReplacedBy(heir) = self.upkeep() { Some(heir) } else { None }
    }

    /// Whether this is a tick on which to save it. Each has its own, to spread the cost.
    pub fn is_due(self, now: u32) -> bool {
        self.ticks_since_due(now) == Some(0)
    }

    pub fn ticks_since_due(self, now: u32) -> Option<u32> {
        let Upkeep::Every(period) = self.upkeep() else { return None };
        Some((now % period + period - (3 * self as u32 + 1) % period) % period)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    /// A later release wrote it, in this version. It must be left as it is.
    Newer(u32),
}

impl Colony {
    /// A number that differs when the section has changed enough to be worth saving.
    pub fn edition(&self, section: Section, now: u32) -> u32 {
        match section {
            Section::Plans => FxBuildHasher
                .hash_one(self.plans().map(|(room, plan)| (room, plan.edition())).collect::<Vec<_>>())
                as u32,
            Section::Atlas => self.atlas.edition() << 16 | (now / 500) & 0xffff,
            Section::Missions => self.missions.edition() << 20 ^ self.atlas.grudges.latest() << 10 ^ (now / 50),
            Section::Traces | Section::Trade => now,
            _ => self.save(section).map_or(now, |text| checksum(&text) as u32),
        }
    }

    /// The section's text, of any length. A replaced section has none.
    pub fn save(&self, section: Section) -> Option<String> {
        let version = section.version();
        match section {
            Section::Plans => {
                encode(version, &self.plans().map(|(room, plan)| (room, plan, &plan.rebuild)).collect::<Vec<_>>())
            }
            Section::Atlas => encode(version, &self.atlas),
            Section::Traces => encode(version, &self.trails.traces),
            Section::Trade => encode(version, &self.trade),
            Section::Missions => encode(version, &(&self.atlas.grudges, self.missions.save())),
            Section::Made => encode(version, &self.made),
            Section::Aid | Section::War | Section::Frontier => None,
        }
    }

    /// Each version that was ever released has an arm. An old one reads its own struct and converts it, as in
    /// `(Section::Trade, 1) => self.trade = read::<TradeV1>(bytes)?.into()`. On failure the colony is unchanged.
    pub fn restore(&mut self, section: Section, text: &str) -> Result<(), Unreadable> {
        let (version, bytes) = &unseal(section.version(), text)?;
        match (section, version) {
            (Section::Plans, 1) => self.stored_plans = read::<Vec<(RoomName, Plan)>>(bytes)?.into_iter().collect(),
            (Section::Plans, 2) => {
                let plans = read::<Vec<(RoomName, Plan, Rebuild)>>(bytes)?.into_iter();
                self.stored_plans = plans.map(|(room, plan, rebuild)| (room, Plan { rebuild, ..plan })).collect();
            }
            (Section::Atlas, 1) => {
                // Grudges are stored with the missions, which may have been found first.
                let before = std::mem::replace(&mut self.atlas, read(bytes)?);
                self.atlas.grudges = before.grudges;
            }
            (Section::Traces, 1) => self.trails.traces = read(bytes)?,
            (Section::Aid, 1) => self.missions.aid = read(bytes)?,
            (Section::Trade, 1) => self.trade = read::<TradeV1>(bytes)?.into(),
            (Section::Trade, 2) => self.trade = read(bytes)?,
            (Section::War, 1) => self.atlas.grudges = self.missions.migrate_war(read(bytes)?),
            (Section::Frontier, 1) => self.missions.migrate_frontier(read(bytes)?),
            (Section::Missions, 1) => {
                let (grudges, saved) = read(bytes)?;
                (self.atlas.grudges, self.missions) = (grudges, Missions::restore(saved));
            }
            (Section::Made, 1) => self.made = read(bytes)?,
            _ => return Err(Unreadable::Damaged),
        }
        Ok(())
    }

    /// Nests take what was stored for them when they are found, so a section that comes late has them found again.
    pub(super) fn find_nests_again(&mut self) {
        let plans: Vec<_> = self.plans().map(|(room, plan)| (room, plan.clone())).collect();
        self.stored_plans.extend(plans);
        self.nests.clear();
    }

    fn plans(&self) -> impl Iterator<Item = (RoomName, &Plan)> {
        self.nests.iter().filter_map(|nest| Some((nest.name, nest.plan()?)))
    }
}

/// FNV-1a, which unlike the standard hashers is the same in every release.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub(super) fn seal(version: u32, bytes: &[u8]) -> String {
    let body = BASE64.encode(bytes);
    format!("formicary:{version}:{:x}:{body}", checksum(&body))
}

/// The version and bytes of a text. Of one later than `latest`, nothing past the version is read.
pub(super) fn unseal(latest: u32, text: &str) -> Result<(u32, Vec<u8>), Unreadable> {
    let parts = text.strip_prefix("formicary:").and_then(|text| text.split_once(':'));
    let (version, rest) =
        parts.and_then(|(version, rest)| Some((version.parse().ok()?, rest))).ok_or(Unreadable::Damaged)?;
    (version <= latest).ok_or(Unreadable::Newer(version))?;
    let sound = rest.split_once(':').filter(|(sum, body)| u64::from_str_radix(sum, 16) == Ok(checksum(body)));
    Ok((version, sound.and_then(|(_, body)| BASE64.decode(body).ok()).ok_or(Unreadable::Damaged)?))
}

pub(super) fn encode(version: u32, value: &impl Serialize) -> Option<String> {
    Some(seal(version, &postcard::to_allocvec(value).ok()?))
}

/// A value that takes up all of `bytes`.
pub(super) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let whole = postcard::take_from_bytes(bytes).ok().and_then(|(value, rest)| rest.is_empty().then_some(value));
    whole.ok_or(Unreadable::Damaged)
}
