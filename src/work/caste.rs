//! Castes, and the names that carry an ant's purpose through any loss of Memory.

use std::fmt;

use screeps::{Position, RoomName, RoomXY};

use crate::rules::Body;
use crate::world::at;

macro_rules! castes {
    ($($(#[$doc:meta])* $caste:ident = $word:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Caste {
            $($(#[$doc])* $caste,)*
        }

        impl Caste {
            pub const ALL: &[Self] = &[$(Self::$caste,)*];

            /// Living ants carry this word in their names, so it never changes.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$caste => $word,)*
                }
            }
        }
    };
}

castes! {
    /// Fills spawns, extensions and towers.
    Brood = "brood",
    Miner = "miner",
    Hauler = "hauler",
    Builder = "builder",
    Upgrader = "upgrader",
    Scout = "scout",
    Reserver = "reserver",
    Soldier = "soldier",
    /// A young queen, who claims a room.
    Claimer = "princess",
    Pioneer = "pioneer",
    Slayer = "slayer",
    Medic = "medic",
    Collector = "gleaner",
    Porter = "porter",
    Steward = "steward",
    Chemist = "chemist",
    MineralMiner = "quarrier",
    /// A power creep.
    Operator = "operator",
    Raider = "raider",
}

impl fmt::Display for Caste {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.word())
    }
}

impl Caste {
    /// The caste that can use a body which some other bot spawned.
    pub fn suited_to(body: Body) -> Self {
        match body {
            Body { attack: 1.., .. } | Body { ranged: 1.., .. } => Self::Soldier,
            Body { claim: 1.., .. } => Self::Reserver,
            Body { work: 1.., carry: 1.., .. } => Self::Builder,
            Body { work: 1.., .. } => Self::Miner,
            Body { carry: 1.., .. } => Self::Hauler,
            _ => Self::Scout,
        }
    }
}

/// What an ant was laid for. Its name is `caste_home[_room-x-y]_serial`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Birth {
    pub caste: Caste,
    pub home: RoomName,
    /// A miner's source, a reserver's controller, the place that a soldier guards.
    pub post: Option<Position>,
}

impl Birth {
    /// `serial` tells apart ants of one purpose.
    pub fn name(self, serial: u32) -> String {
        let post = self.post.map(|pos| format!("_{}-{}-{}", pos.room_name(), pos.x(), pos.y()));
        format!("{}_{}{}_{serial:x}", self.caste, self.home, post.unwrap_or_default())
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let (caste, home, post) = match name.split('_').collect::<Vec<_>>()[..] {
            [caste, home, _] => (caste, home, None),
            [caste, home, post, _] => (caste, home, Some(parse_post(post)?)),
            _ => return None,
        };
        let caste = Caste::ALL.iter().copied().find(|known| known.word() == caste)?;
        Some(Self { caste, home: parse_room(home)?, post })
    }
}

fn parse_post(text: &str) -> Option<Position> {
    let [room, x, y] = text.split('-').collect::<Vec<_>>()[..] else { return None };
    Some(at(parse_room(room)?, RoomXY::checked_new(x.parse().ok()?, y.parse().ok()?).ok()?))
}

/// The game's own parser slices by byte and computes in `i32`, so it gets only short ASCII.
fn parse_room(text: &str) -> Option<RoomName> {
    (text.is_ascii() && text.len() <= 8).then(|| text.parse().ok())?
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::world::staging::{pos, room_name};

    #[test]
    fn a_name_tells_caste_home_and_post() {
        for (&caste, post) in Caste::ALL.iter().zip([None, Some(pos("E127S0", 0, 49))].into_iter().cycle()) {
            let birth = Birth { caste, home: room_name("W8N3"), post };
            assert_eq!(Birth::from_name(&birth.name(4711)), Some(birth));
        }
    }

    proptest! {
        #[test]
        fn other_names_are_not_ours(name in "(miner_|hauler_W1N1_)?\\PC{0,12}(_W1é1-2-3)?") {
            prop_assume!(!name.starts_with("hauler_W1N1_") || name.ends_with("-3"));
            prop_assert_eq!(Birth::from_name(&name), None);
        }
    }
}
