//! What a nest's defence asks of its ants.

use screeps::{Position, RoomName};

use crate::pheromone::Posture;
use crate::trail::Shelter;
use crate::world::Target;

#[derive(Debug, Default)]
pub struct Garrison {
    /// Only while enemies are in the nest's room.
    pub shelter: Option<Shelter>,
    /// The enemy that soldiers close on, and that they strike if it is in reach.
    pub target: Option<Position>,
    /// Whether the soldiers would win in the open, and so may leave the ramparts.
    pub sortie: bool,
    /// Whether workers must stay behind the walls.
    pub curfew: bool,
    /// The sources that are worked in spite of it, since their way keeps clear of the enemy.
    pub open_ways: Vec<Position>,
    /// The remote room that wants soldiers.
    pub call: Option<Call>,
    /// The tick on which the next nuke lands.
    pub impact: Option<u32>,
    /// The next room, where ants wait out a nuke, or an enemy when there is no haven.
    pub hideout: Option<RoomName>,
    /// The drop-off of the nest that takes in this one's goods and ants.
    pub haven: Option<Position>,
    /// Whether the terminal can send them to another nest.
    pub ships: bool,
    pub evacuation: Evacuation,
    /// The player's pin that keeps a nest which cannot be held from being evacuated, and the tick on which it ends.
    pub kept_by: Option<(Posture, u32)>,
    /// Stores that are to come down, still to be emptied.
    pub spoils: Vec<Target>,
}

impl Garrison {
    /// Whether an open way leads to that place: a source, or any place in the room of one abroad.
    pub fn is_open(&self, place: Position, home: RoomName) -> bool {
        let room = place.room_name();
        self.open_ways.iter().any(|it| it.room_name() == room && (room != home || it.in_range_to(place, 2)))
    }

    pub fn blocked_evacuation(&self) -> Option<String> {
        let (posture, until) = self.kept_by?;
        Some(format!("it cannot be held, but your pin of {posture} blocks its evacuation until tick {until}"))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// An invader core, or where the enemy was last seen.
    pub post: Position,
    /// Whether the nest's soldiers would win there.
    pub ready: bool,
}

/// What is leaving the nest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evacuation {
    #[default]
    Nothing,
    Goods,
    Everything,
}
