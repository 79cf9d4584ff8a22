//! What an attack is planned on, and what the defenders in sight can do there to a tile and to the wall.

use screeps::{Boost, Part, REPAIR_POWER, RoomName, RoomXY, StructureType};

use super::Fort;
use crate::geometry::around;
use crate::trail::Surfaces;
use crate::world::{Stranger, World};

/// A force stands under this much more than it was sized for, since its healing has a margin.
const STRETCH: f32 = 1.1;

/// The steps that a defender gains on a force which must wade away.
pub const SWAMP_LEAD: u8 = 3;

#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub world: &'a World,
    pub surfaces: &'a Surfaces,
    pub target: RoomName,
    pub fort: &'a Fort,
}

impl Ground<'_> {
    fn defenders(&self) -> impl Iterator<Item = &Stranger> {
        self.world.rooms.get(&self.target).into_iter().flat_map(|room| room.hostiles()).filter(|it| !it.is_keeper())
    }

    pub fn is_defended_near(&self, xy: RoomXY, range: u8) -> bool {
        self.defenders().any(|it| (it.might.is_armed() || mending(it) > 0) && it.pos.xy().in_range_to(xy, range))
    }

    /// Whether one step of the defenders could bring more on the tile than a force `bears`.
    pub fn is_deadly(&self, xy: RoomXY, bears: u32) -> bool {
        let covered = |xy| {
            self.world.rooms.get(&self.target).is_some_and(|it| it.structure(StructureType::Rampart, xy).is_some())
        };
        let is_mired = self.surfaces.tiles(self.target).is_some_and(|tiles| tiles[xy].is_bare_swamp());
        let harm = |foe: &Stranger| {
            let (from, range) = (foe.pos.xy(), foe.pos.xy().get_range_to(xy));
            if is_mired && range > 2 {
                return foe.might.harm(range.saturating_sub(1 + SWAMP_LEAD).into());
            }
            // One on a rampart keeps to the ramparts.
            let closes = || around(from).any(|next| next.is_near_to(xy) && (covered(next) || !covered(from)));
            foe.might.harm(if range == 2 && !closes() { 2 } else { range.saturating_sub(1).into() })
        };
        let blows: u32 = self.defenders().map(harm).sum();
        blows > 0 && (blows + self.fort.tower_harm(xy)) as f32 > STRETCH * bears as f32
    }

    /// The hits that masons within reach of the tile can put back each tick.
    pub fn mending_at(&self, xy: RoomXY) -> u32 {
        self.defenders().filter(|it| it.pos.xy().in_range_to(xy, 4)).map(mending).sum()
    }
}

fn mending(foe: &Stranger) -> u32 {
    let power = |boost| if let Some(Boost::BuildAndRepair(factor)) = boost { factor } else { 1.0 };
    let work = foe.limbs.iter().filter(|limb| limb.part == Part::Work && limb.hits > 0);
    let all: f32 = work.map(|limb| power(limb.boost.and_then(|it| it.boost())) * REPAIR_POWER as f32).sum();
    if foe.limbs.iter().any(|limb| limb.part == Part::Carry) { all as u32 } else { 0 }
}
