//! The walls and ramparts that already stand round a base.

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{Survey, plan::outside};
use crate::geometry::{Grid, around, reach, tiles};

/// With less floor inside, it is only a few ramparts over the spawn and its neighbours.
const LEAST_FLOOR: usize = 8;

pub struct Enclosure {
    /// Its ramparts' tiles included.
    pub inside: Grid<bool>,
    /// Those that face the outside.
    pub ramparts: Vec<RoomXY>,
}

impl Enclosure {
    /// The closed line round `spawn` and most of the base, if there is one. `walled` has its walls as terrain.
    pub fn round(walled: &Survey, standing: &[(RoomXY, StructureType)], spawn: RoomXY) -> Option<Self> {
        let ramparts = standing.iter().filter(|(_, kind)| *kind == Rampart).map(|&(xy, _)| xy);
        let outside = Some(outside(&walled.ground, ramparts.clone())).filter(|outside| !outside[spawn])?;
        let inside = reach([spawn], |xy| !outside[xy] && !walled.ground.is_wall(xy));
        let solids = standing.iter().filter(|(_, kind)| kind.is_obstacle());
        let held = solids.clone().filter(|(xy, _)| inside[*xy]).count();
        let roomy = tiles().filter(|&xy| inside[xy]).count() >= held + LEAST_FLOOR;
        let ramparts = ramparts.filter(|&xy| inside[xy] && around(xy).any(|next| outside[next])).collect();
        (roomy && 2 * held >= solids.count()).then_some(Self { inside, ramparts })
    }
}
