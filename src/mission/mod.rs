//! Everything that leaves a nest is a mission. It reads a [`Context`], owns its state, and asks for all else through
//! [`Requests`].

mod context;
mod crew;
mod format_1;
mod reach;
mod requests;
mod roll;
mod stalls;

use screeps::{Position, RoomName};
use serde::{Deserialize, Serialize};

pub use self::context::{Context, Home};
pub use self::requests::{Laid, Notice, Requests};
pub use self::roll::{Row, Saved};
use crate::work::Member;

/// Declares each module, and gives [`Missions`] a list of that name. The name is stored, so it never changes.
macro_rules! missions {
    ($($module:ident::$mission:ident,)*) => {
        $(pub mod $module;)*

        #[derive(Default)]
        pub struct Missions {
            $(pub $module: Vec<$module::$mission>,)*
            roll: roll::Roll,
        }

        impl Missions {
            fn kinds(&self) -> Vec<(&'static str, &dyn roll::Kind)> {
                vec![$((stringify!($module), &self.$module),)*]
            }

            fn kinds_mut(&mut self) -> (Vec<(&'static str, &mut dyn roll::Kind)>, &mut roll::Roll) {
                (vec![$((stringify!($module), &mut self.$module),)*], &mut self.roll)
            }
        }
    };
}

// In the order in which they are granted a terminal, an observer or a lab.
missions! {
    haven::Haven,
    order::Order,
    sally::Sally,
    aid::Aid,
    war::Campaign,
    allies::Alliance,
    found::Founding,
    raise::Raising,
    highway::Find,
    remote::Remotes,
    guard::Guard,
    contest::Contest,
    scout::Scouting,
}

pub trait Mission {
    /// Adds the missions of this kind that are called for. It runs on every tick, before they step.
    fn start(running: &mut Vec<Self>, context: &Context, requests: &mut Requests)
    where
        Self: Sized;

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status;

    fn room(&self) -> RoomName;

    fn stage(&self) -> String;

    /// Whether an ant is of its crew. An ant that takes a load abroad counts as posted there.
    fn employs(&self, ant: &Member) -> bool;

    /// The place that its crew is working on, and a figure that changes as they get on. If that stands still for long,
    /// the mission is given no more ants for a time. One that keeps its own deadlines, or has no end, needs none.
    fn progress(&self, _context: &Context) -> Option<(Position, u32)> {
        None
    }

    /// Its lines in `ants.why(room)`, for any room.
    fn explain(&self, _context: &Context, _room: RoomName, _books: Books) -> Vec<String> {
        Vec::new()
    }

    /// Raise it with any change to what the mission stores, and read the older lists in `migrate`.
    fn version() -> u32
    where
        Self: Sized,
    {
        1
    }

    fn migrate(_version: u32, _postcard: &[u8]) -> Option<Vec<Self>>
    where
        Self: Sized,
    {
        None
    }
}

#[derive(Debug, PartialEq)]
pub enum Status {
    Going,
    Done,
    /// It lays `payoff` on the mission's room, which keeps others away until that fades.
    GivenUp(String),
}

/// What a mission has cost in energy, and the resources that it has brought in.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Books {
    pub cost: u32,
    pub gain: u32,
}

/// Starts a mission for each of `rooms` that has none.
fn one_for_each<T: Mission>(running: &mut Vec<T>, rooms: impl Iterator<Item = RoomName>, new: impl Fn(RoomName) -> T) {
    for room in rooms {
        if running.iter().all(|mission| mission.room() != room) {
            running.push(new(room));
        }
    }
}
