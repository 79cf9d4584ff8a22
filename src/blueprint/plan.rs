//! What the planner is given and what it hands back.

use screeps::{RoomXY, StructureType, Terrain};
use serde::{Deserialize, Serialize};

use super::Rebuild;
use crate::geometry::{Grid, Ground, exits, reach};

/// All that the planner needs to know of a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    pub ground: Ground,
    pub sources: Vec<RoomXY>,
    pub controller: RoomXY,
    pub mineral: Option<RoomXY>,
    /// What is already built and ours to use, in any order.
    pub standing: Vec<(RoomXY, StructureType)>,
}

impl Survey {
    /// With its constructed walls as terrain. Those on an exit belong to a novice area, and will go.
    pub(super) fn walled(&self) -> Self {
        let mut walled = self.clone();
        let mut built = Grid::filled(false);
        walled.standing.extract_if(.., |it| it.1 == StructureType::Wall).for_each(|(xy, _)| built[xy] = true);
        walled.ground =
            Ground::from_fn(|xy| if built[xy] && !xy.is_room_edge() { Terrain::Wall } else { self.ground[xy] });
        walled
    }
}

/// What a structure is for, where its type does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// Anything else. A link in this role is a spare, with no gate to serve.
    Core,
    /// A road among the extensions, labs and towers.
    Filling,
    /// A road from the storage to the first spawn, a source or the controller.
    Trunk,
    /// A road to the perimeter or along it.
    Access,
    /// A container or link.
    Source,
    /// A container or link.
    Controller,
    /// The link beside the storage.
    Hub,
    /// The extractor, its container, and the road that leads only there.
    Mineral,
    /// A link where haulers from other rooms enter the base.
    Gate,
    /// A lab in range of all the others.
    Input,
    Output,
    /// A rampart or wall of the closed line.
    Perimeter,
    /// A rampart over a structure that can be shot from outside, or beside the controller. Or a wall of an inner line.
    Cover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub xy: RoomXY,
    #[serde(with = "packed_kind")]
    pub kind: StructureType,
    /// The controller level at which the game first allows this one.
    pub level: u8,
    pub role: Role,
}

/// A room at controller level 8.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Each kind is ordered best first. What is already standing is listed too.
    pub placements: Vec<Placement>,
    /// Where one creep reaches the storage, the terminal and the hub link.
    pub hub: RoomXY,
    pub storage: RoomXY,
    /// The container tile of each source, in the survey's order. A source that no creep can reach has its own tile.
    pub source_seats: Vec<RoomXY>,
    pub mineral_seat: Option<RoomXY>,
    /// The controller's container.
    pub feeder: RoomXY,
    /// The feeder, then the tiles that touch it within range of the controller. Haulers come in by the last.
    pub upgrade_seats: Vec<RoomXY>,
    /// Whether everything fits, can be reached and is sealed in.
    pub complete: bool,
    /// Stored beside the plan.
    #[serde(skip)]
    pub rebuild: Rebuild,
}

impl Plan {
    /// The placements of one kind, best first.
    pub fn all(&self, kind: StructureType) -> impl Iterator<Item = &Placement> {
        self.placements.iter().filter(move |placement| placement.kind == kind)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Placement> {
        self.placements.iter().filter(move |placement| placement.role == role)
    }

    /// Differs between any two plans that a room is likely to have in turn.
    pub fn edition(&self) -> impl std::hash::Hash + use<> {
        let tiles = self
            .placements
            .iter()
            .fold(0_u32, |sum, it| sum.rotate_left(5) ^ u32::from(it.xy.x.u8()) << 8 ^ u32::from(it.xy.y.u8()));
        (tiles, std::mem::discriminant(&self.rebuild))
    }

    pub fn holds(&self, xy: RoomXY, kind: StructureType) -> bool {
        self.placements.iter().any(|placement| placement.xy == xy && placement.kind == kind)
    }

    /// Whether a structure on that tile takes ground that the plan needs for something else.
    pub fn is_blocked_by(&self, xy: RoomXY, kind: StructureType) -> bool {
        use StructureType::{Container, Rampart};
        let mut here = self.placements.iter().filter(|placement| placement.xy == xy);
        match kind {
            Container => here.any(|placement| placement.kind.is_obstacle()),
            _ if !kind.is_obstacle() || self.holds(xy, kind) => false,
            _ => here.any(|placement| placement.kind != Rampart) || self.is_seat(xy),
        }
    }

    /// Whether the nest cannot work unless an ant can stand there.
    pub fn is_seat(&self, xy: RoomXY) -> bool {
        self.source_seats.contains(&xy) || self.feeder == xy || self.hub == xy
    }

    /// The tiles that no enemy can walk to once the perimeter stands, its own tiles included. Walls are not inside.
    pub fn inside(&self, ground: &Ground) -> Grid<bool> {
        let outside = outside(ground, self.with_role(Role::Perimeter).map(|rampart| rampart.xy));
        Grid::from_fn(|xy| !outside[xy] && !ground.is_wall(xy))
    }
}

/// The tiles that an enemy can walk to without breaking `perimeter`.
pub(super) fn outside(ground: &Ground, perimeter: impl Iterator<Item = RoomXY>) -> Grid<bool> {
    let mut barred = Grid::filled(false);
    perimeter.for_each(|xy| barred[xy] = true);
    reach(exits(ground), |xy| !barred[xy] && !ground.is_wall(xy))
}

/// Every kind that the planner places. Stored plans refer to these by position, so the list never changes.
pub const KINDS: [StructureType; 15] = {
    use StructureType::*;
    [
        Spawn, Extension, Tower, Storage, Link, Terminal, Lab, Factory, PowerSpawn, Nuker, Observer, Extractor,
        Container, Road, Rampart,
    ]
};

/// One byte in a binary format, where the game's own form is a word.
mod packed_kind {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;

    fn stored() -> impl Iterator<Item = StructureType> {
        KINDS.into_iter().chain([StructureType::Wall])
    }

    pub fn serialize<S: Serializer>(kind: &StructureType, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return kind.serialize(serializer);
        }
        serializer.serialize_u8(stored().position(|known| known == *kind).map_or(u8::MAX, |index| index as u8))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StructureType, D::Error> {
        if deserializer.is_human_readable() {
            return StructureType::deserialize(deserializer);
        }
        let index = usize::from(u8::deserialize(deserializer)?);
        stored().nth(index).ok_or_else(|| D::Error::custom("no plan holds this kind of structure"))
    }
}
