//! What an ant is doing, and why, in words that a player can read.

use std::fmt;

use screeps::{Position, RoomName};

use crate::work::{Drive, Sink};
use crate::world::Target;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Resting,
    /// Running down the alarm gradient in its nest.
    Sheltering,
    /// Running from an enemy outside its nest, or going home because its post is lost.
    Fleeing,
    /// Going home to be healed.
    Recovering,
    Retiring,
    Mining,
    /// From the supply at this place.
    Collecting(Position),
    /// Laden, and not yet near enough to choose where to.
    Homing,
    Delivering(Sink),
    /// Filling spawns and extensions, this one next.
    Nursing(Target),
    /// Building or repairing.
    Working(Target),
    /// From this seat, if it has one.
    Upgrading(Option<Position>),
    Reserving,
    Scouting(RoomName),
    Guarding,
    Fighting,
    /// Making for a keeper, or the lair where the next will be born.
    Hunting(Position),
    /// A step of work that its nest or campaign keeps track of, in words.
    Busy(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stimulus {
    Birth,
    Alarm,
    Wounds,
    /// Too little life is left for the trip ahead.
    Age,
    LostPost,
    NoSpawn,
    /// It is full, or empty.
    Load,
    /// No drive is roused, so it does what its caste does.
    Work,
    Drive(Drive),
    Summons,
    Duty,
    Idleness,
}

fn place(pos: Position) -> String {
    format!("{} {},{}", pos.room_name(), pos.x(), pos.y())
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let words = match *self {
            Self::Resting => "resting".into(),
            Self::Sheltering => "taking shelter".into(),
            Self::Fleeing => "fleeing".into(),
            Self::Recovering => "going home to be healed".into(),
            Self::Retiring => "retiring".into(),
            Self::Mining => "mining".into(),
            Self::Collecting(pos) => format!("collecting at {}", place(pos)),
            Self::Homing => "carrying energy home".into(),
            Self::Delivering(Sink::Spawns) | Self::Nursing(_) => "filling spawns and extensions".into(),
            Self::Delivering(Sink::Tower(xy)) => format!("filling the tower at {},{}", xy.x, xy.y),
            Self::Delivering(Sink::Ant(_)) => "feeding a worker".into(),
            Self::Delivering(Sink::Feeder) => "feeding the upgraders".into(),
            Self::Delivering(Sink::Gate(_)) => "unloading into a link".into(),
            Self::Delivering(Sink::Larder) => "filling the storage".into(),
            Self::Working(target) => format!("working at {}", place(target.pos)),
            Self::Upgrading(_) => "upgrading".into(),
            Self::Reserving => "reserving".into(),
            Self::Scouting(room) => format!("scouting {room}"),
            Self::Guarding => "standing guard".into(),
            Self::Busy(words) => words.into(),
            Self::Hunting(pos) => format!("hunting keepers at {}", place(pos)),
            Self::Fighting => "fighting".into(),
        };
        formatter.pad(&words)
    }
}

impl fmt::Display for Stimulus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Birth => "it has just hatched, or the code was reset",
            Self::Alarm => "it senses an enemy",
            Self::Wounds => "it has lost body parts",
            Self::Age => "it has too little life left for another trip",
            Self::LostPost => "its post is closed or given up",
            Self::NoSpawn => "its nest has no spawn",
            Self::Load => "its load changed",
            Self::Work => "its caste's plain work",
            Self::Drive(drive) => return write!(formatter, "the {} scent, by its drive to {drive}", drive.signal()),
            Self::Summons => "its nest's industry has called it",
            Self::Duty => "its campaign's orders",
            Self::Idleness => "the job board has nothing for it",
        })
    }
}
