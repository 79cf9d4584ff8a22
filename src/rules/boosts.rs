//! Which compound does what to which body part.

use screeps::{Boost, Part, ResourceType, ResourceType::*};

/// The three compounds with one effect, the strongest first.
pub type Tiers = [ResourceType; 3];

pub const ATTACK: Tiers = [CatalyzedUtriumAcid, UtriumAcid, UtriumHydride];
pub const RANGED: Tiers = [CatalyzedKeaniumAlkalide, KeaniumAlkalide, KeaniumOxide];
pub const HEAL: Tiers = [CatalyzedLemergiumAlkalide, LemergiumAlkalide, LemergiumOxide];
pub const TOUGH: Tiers = [CatalyzedGhodiumAlkalide, GhodiumAlkalide, GhodiumOxide];
pub const MOVE: Tiers = [CatalyzedZynthiumAlkalide, ZynthiumAlkalide, ZynthiumOxide];
pub const DISMANTLE: Tiers = [CatalyzedZynthiumAcid, ZynthiumAcid, ZynthiumHydride];
pub const UPGRADE: Tiers = [CatalyzedGhodiumAcid, GhodiumAcid, GhodiumHydride];

/// The strongest of `tiers` of which there are `doses` for so many parts.
pub fn best(tiers: Tiers, parts: u32, doses: impl Fn(ResourceType) -> u32) -> Option<ResourceType> {
    tiers.into_iter().find(|&compound| doses(compound) >= parts.max(1))
}

/// The body part that a compound boosts.
pub fn part(compound: ResourceType) -> Option<Part> {
    Some(match compound.boost()? {
        Boost::Harvest(_) | Boost::BuildAndRepair(_) | Boost::Dismantle(_) | Boost::UpgradeController(_) => Part::Work,
        Boost::Attack(_) => Part::Attack,
        Boost::RangedAttack(_) => Part::RangedAttack,
        Boost::Heal(_) => Part::Heal,
        Boost::Carry(_) => Part::Carry,
        Boost::Move(_) => Part::Move,
        Boost::Tough(_) => Part::Tough,
    })
}
