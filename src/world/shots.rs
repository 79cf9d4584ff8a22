//! When a mass attack does more than an aimed shot.

use screeps::{Position, StructureType};

use super::{Kind, Room, Shot, Stranger, Target};

/// The tenths of an aimed shot that a mass attack deals at each range.
const MASS_TENTHS: [u32; 4] = [10, 10, 4, 1];

impl Room {
    /// `is_meant` tells the creeps that may be struck, and `wrecks` whether other people's structures may be.
    /// `focused` is whether the target must take a whole shot.
    pub fn shot(
        &self,
        from: Position,
        target: Target,
        (focused, wrecks): (bool, bool),
        is_meant: impl Fn(&Stranger) -> bool,
    ) -> Shot {
        let tenths = |xy| MASS_TENTHS.get(usize::from(from.xy().get_range_to(xy))).copied().unwrap_or(0);
        let creeps = self.strangers.iter().filter(|it| tenths(it.pos.xy()) > 0);
        let mut built = self.structures.iter().filter(|it| it.ours == Some(false) && it.hits > 0 && tenths(it.xy) > 0);
        let is_bare = |xy| self.structure(StructureType::Rampart, xy).is_none();
        // It passes over walls and roads, which have no owner.
        let is_hit = target.kind == Kind::Stranger || built.clone().any(|it| it.xy == target.pos.xy());
        if !is_hit || !creeps.clone().all(is_meant) || (!wrecks && built.next().is_some()) {
            return Shot::At(target);
        }
        let on_creeps: u32 = creeps.map(|it| it.pos.xy()).filter(|xy| is_bare(*xy)).map(tenths).sum();
        let all = on_creeps
            + built
                .filter(|it| it.kind == StructureType::Rampart || is_bare(it.xy))
                .map(|it| tenths(it.xy))
                .sum::<u32>();
        let loses_nothing = tenths(target.pos.xy()) == MASS_TENTHS[1] && all > MASS_TENTHS[1];
        if loses_nothing || (!focused && on_creeps > MASS_TENTHS[1]) { Shot::Mass } else { Shot::At(target) }
    }
}
