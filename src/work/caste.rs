//! Castes, and the names that carry an ant's purpose through any loss of Memory.

use std::fmt;

use screeps::{Position, RoomName, RoomXY};

use super::Drive;
use crate::rules::Body;
use crate::world::at;

/// Hands the table of castes to another macro. A line gives the word in its ants' names, which never changes; its file
/// in `ant`; its rank, for right of way and for who still acts when CPU is short; its habits; its drives, each with
/// its threshold; and what it posts at rest.
macro_rules! castes {
    ($then:ident) => {
        $then! {
            Brood = "brood" in brood, rank 7, [Servant, Carries, Evacuates], {} + announce;
            Miner = "miner" in miner, rank 6, [], { Withdraw 33 };
            Hauler = "hauler" in hauler, rank 5, [Carries], { Withdraw 26, Haul 45 };
            Builder = "builder" in builder, rank 2, [], { Withdraw 26, Build 10, Upgrade 40, Fill 18 };
            Upgrader = "upgrader" in upgrader, rank 2, [Outdoors], { Upgrade 10, Build 10, Fill 25 } + announce;
            Scout = "scout" in scout, rank 1, [Outdoors], { Withdraw 45 };
            Reserver = "reserver" in reserver, rank 3, [], { Withdraw 26 };
            Soldier = "soldier" in soldier, rank 9, [Fights, Evacuates, Joins], { Patrol 12 };
            Claimer = "princess" in claimer, rank 3, [], { Withdraw 45 };
            Pioneer = "pioneer" in pioneer, rank 3, [Settles], { Withdraw 45 };
            Slayer = "slayer" in slayer, rank 9, [Fearless], {};
            Medic = "medic" in medic, rank 9, [Fearless], {};
            Collector = "gleaner" in collector, rank 3, [Servant], { Withdraw 26 };
            Porter = "porter" in porter, rank 3, [Carries, Evacuates, Joins], { Haul 45 };
            Steward = "steward" in steward, rank 7, [Servant], {};
            Chemist = "chemist" in chemist, rank 1, [Servant], { Fill 60 };
            MineralMiner = "quarrier" in mineral_miner, rank 1, [Servant], {};
            Operator = "operator" in operator, rank 7, [], {};
            Raider = "raider" in raider, rank 9, [Fights], {};
            Dismantler = "dismantler" in dismantler, rank 3, [], { Withdraw 26 };
        }
    };
}
pub(crate) use castes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// It takes spawn time, and brings in no energy.
    Servant,
    /// It moves the nest's energy: its steps lay traces, and it takes goods along in an evacuation.
    Carries,
    /// It flees from no enemy, and thinks on every tick.
    Fights,
    /// Not even a keeper or a nuke turns it from its work.
    Fearless,
    /// It is laid even while the nest is being evacuated.
    Evacuates,
    /// It is not laid while workers are kept behind the walls.
    Outdoors,
    /// Posted at another nest's spawn, it joins that nest on arrival.
    Joins,
    /// It belongs to the nest that it is posted in, from the egg.
    Settles,
}

macro_rules! declare {
    ($($caste:ident = $word:literal in $file:ident, rank $rank:literal, [$($habit:ident),*],
        { $($drive:ident $threshold:literal),* } $(+ $at_rest:ident)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Caste {
            $($caste,)*
        }

        impl Caste {
            pub const ALL: &[Self] = &[$(Self::$caste,)*];

            pub fn word(self) -> &'static str {
                [$($word,)*][self as usize]
            }

            pub fn rank(self) -> u8 {
                [$($rank,)*][self as usize]
            }

            pub fn drives(self) -> &'static [(Drive, f32)] {
                const DRIVES: &[&[(Drive, f32)]] = &[$(&[$((Drive::$drive, $threshold as f32),)*],)*];
                DRIVES[self as usize]
            }

            pub fn is(self, habit: Habit) -> bool {
                const HABITS: &[u8] = &[$(0 $(| 1 << Habit::$habit as u8)*,)*];
                HABITS[self as usize] & 1 << habit as u8 != 0
            }
        }
    };
}
castes!(declare);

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
