//! All that the page can ask for. None of it is code, and on a live server only `Room` and `Order` are granted.

use formicary::pheromone::room_name;
use screeps::RoomName;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The game allows no more, and a console command has little room.
const LONGEST_NAME: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "wish", rename_all = "camelCase")]
pub enum Wish {
    Room(Subject),
    Pace(Pace),
    Tune {
        setting: String,
        value: Setting,
    },
    Reset,
    Order(#[serde(serialize_with = "as_typed")] Order),
    Raid {
        #[serde(deserialize_with = "strict_room")]
        room: RoomName,
    },
    Nuke {
        #[serde(deserialize_with = "strict_room")]
        room: RoomName,
    },
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Order {
    pub order: Verb,
    #[serde(deserialize_with = "strict_room")]
    pub room: RoomName,
    /// The hits of `Walls`, or the number of the order to `Cancel`.
    #[serde(default)]
    pub number: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Claim,
    Abandon,
    Mine,
    NeverMine,
    Avoid,
    Guard,
    Walls,
    Dismantle,
    Loot,
    Cancel,
}

impl Order {
    /// What a player would type. The page has asked before it abandons.
    pub fn expression(self) -> String {
        let Self { order, room, number } = self;
        match order {
            Verb::Abandon => format!(r#"ants.abandon("{room}", "confirm")"#),
            Verb::NeverMine => format!(r#"ants.mine("{room}", false)"#),
            Verb::Walls => format!(r#"ants.walls("{room}", {number})"#),
            Verb::Cancel => format!("ants.cancel({number})"),
            plain => format!(r#"ants.{}("{room}")"#, format!("{plain:?}").to_lowercase()),
        }
    }
}

/// What to look at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Subject {
    #[serde(deserialize_with = "strict_room")]
    pub room: RoomName,
    /// One to follow from that room on.
    #[serde(default, deserialize_with = "creep_name")]
    pub creep: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    pub paused: bool,
    /// With none, as fast as the engine goes.
    pub ticks_per_second: Option<std::num::NonZeroU16>,
}

impl Pace {
    /// Slow enough to follow an ant.
    pub const FIRST: Self = Self { paused: false, ticks_per_second: std::num::NonZeroU16::new(10) };
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Number(f64),
    Names(Vec<String>),
}

fn as_typed<S: Serializer>(order: &Order, output: S) -> Result<S::Ok, S::Error> {
    output.collect_map([("expression", order.expression())])
}

fn strict_room<'de, D: Deserializer<'de>>(input: D) -> Result<RoomName, D::Error> {
    room_name(&String::deserialize(input)?).map_err(Error::custom)
}

fn creep_name<'de, D: Deserializer<'de>>(input: D) -> Result<Option<String>, D::Error> {
    match Option::<String>::deserialize(input)? {
        Some(name) if name.chars().count() > LONGEST_NAME => Err(Error::custom("no creep has so long a name")),
        name => Ok(name),
    }
}
