//! What an ant is doing, and why, in words that a player can read.

use std::fmt;

use screeps::{Position, RoomName};

use super::Failure;
use crate::work::{Drive, Reading, Sink, UpgradeRule};
use crate::world::{Target, place};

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

/// The cause that was found in the branch that set the state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stimulus {
    Birth,
    /// The alarm gradient has reached its tile.
    Alarm,
    /// An enemy that it is to fight is in this room.
    Enemy(RoomName),
    Core,
    Keeper,
    Nuke(u32),
    Evacuation,
    /// Its nest's soldiers are wanted in this room, and go if they would win.
    Call(RoomName),
    Outmatched(RoomName),
    Peace,
    Post,
    Wounds,
    /// Too little life is left for the trip ahead.
    Age,
    Closed(RoomName),
    LostPost,
    NoSpawn,
    /// It is full, or empty.
    Load,
    /// No scent decides, so it does what its caste does.
    Work,
    /// With the threshold below which it lets go.
    Drive(Drive, Reading),
    Upgrade(UpgradeRule),
    Summons,
    Duty,
    Idleness,
    GaveUp(Failure),
}

/// What kept an ant from acting on its state, on the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    Cpu,
    PlayersOwn,
    Raid(RoomName),
    Curfew,
    Keeper,
    NoRoomForOre,
}

impl Stimulus {
    /// Whether it keeps an upgrader at its seat with nothing to do.
    pub fn halts(self) -> bool {
        matches!(self, Self::Upgrade(rule) if !rule.allows())
    }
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
            Self::Alarm => "an enemy came near it",
            Self::Enemy(room) => return write!(formatter, "an enemy is in {room}"),
            Self::Core => "an invader core is in the room",
            Self::Keeper => "a keeper is near, or about to be born",
            Self::Nuke(tick) => return write!(formatter, "a nuke keeps ants out of its nest until tick {tick}"),
            Self::Evacuation => "its nest is being emptied",
            Self::Call(room) => return write!(formatter, "its nest calls soldiers to {room}"),
            Self::Outmatched(room) => return write!(formatter, "its nest is not ready to send soldiers to {room}"),
            Self::Peace => "its nest has no enemy for it to fight",
            Self::Post => "it was laid for this post",
            Self::Wounds => "it is wounded",
            Self::Age => "it has too little life left for another trip",
            Self::Closed(room) => return write!(formatter, "its post in {room} is closed"),
            Self::LostPost => "nothing is left for it to do at its post",
            Self::Load => "it has taken on a load, or run out",
            Self::NoSpawn => "its nest has no spawn",
            Self::Work => "its caste's plain work",
            Self::Drive(drive, reading) => return write!(formatter, "{reading}, which rouses its drive to {drive}"),
            Self::Upgrade(rule) => return write!(formatter, "{rule}"),
            Self::Summons => "its nest's industry has called it",
            Self::Duty => "its mission's orders",
            Self::Idleness => "the job board has nothing that it can take on",
            Self::GaveUp(Failure { goal, obstacle, at }) => {
                return write!(
                    formatter,
                    "the way to {} was given up on tick {at}, because {obstacle}",
                    place(goal.pos)
                );
            }
        })
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Cpu => "the bucket is too low for it to act",
            Self::PlayersOwn => "the setting usePowerCreeps or script.prefix leaves it to you",
            Self::Raid(room) => return write!(formatter, "its way leads through {room}, where enemies were last seen"),
            Self::Curfew => "enemies keep it behind the walls",
            Self::Keeper => "it keeps clear of a keeper",
            Self::NoRoomForOre => "what it has dug is not fetched, and there is no room for more",
        })
    }
}
