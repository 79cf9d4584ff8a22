//! What a body or a tower can do in a fight.

use screeps::{
    ATTACK_POWER, Boost, DISMANTLE_POWER, HEAL_POWER, Part, RANGED_ATTACK_POWER, ResourceType, TOWER_FALLOFF,
    TOWER_FALLOFF_RANGE, TOWER_OPTIMAL_RANGE,
};

/// One body part as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limb {
    pub part: Part,
    pub boost: Option<ResourceType>,
    pub hits: u32,
}

impl Limb {
    pub fn whole(part: Part) -> Self {
        Self { part, boost: None, hits: 100 }
    }
}

/// A body's power each tick, boosts included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Might {
    pub melee: u32,
    pub ranged: u32,
    pub heal: u32,
    pub dismantle: u32,
}

impl Might {
    pub fn of(limbs: &[Limb]) -> Self {
        let mut might = Self::default();
        for limb in limbs.iter().filter(|limb| limb.hits > 0) {
            let factor = match limb.boost.and_then(ResourceType::boost) {
                Some(Boost::Attack(n) | Boost::RangedAttack(n) | Boost::Heal(n) | Boost::Dismantle(n)) => n,
                _ => 1,
            };
            match limb.part {
                Part::Attack => might.melee += ATTACK_POWER * factor,
                Part::RangedAttack => might.ranged += RANGED_ATTACK_POWER * factor,
                Part::Heal => might.heal += HEAL_POWER * factor,
                Part::Work => might.dismantle += DISMANTLE_POWER * factor,
                _ => {}
            }
        }
        might
    }

    /// Whether it can hurt a creep.
    pub fn is_armed(self) -> bool {
        self.melee + self.ranged > 0
    }

    /// One number to weigh sides by.
    pub fn strength(self) -> u32 {
        self.melee + self.ranged + self.heal
    }
}

/// What is left of a tower's `power` at `range`.
pub fn tower_power(power: u32, range: u32) -> u32 {
    let (near, far) = (u32::from(TOWER_OPTIMAL_RANGE), u32::from(TOWER_FALLOFF_RANGE));
    let faded = f64::from(range.clamp(near, far) - near) / f64::from(far - near);
    (f64::from(power) * (1.0 - TOWER_FALLOFF * faded)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn towers_fade_from_range_5_to_20() {
        assert_eq!([1, 5, 10, 20, 49].map(|range| tower_power(600, range)), [600, 600, 450, 150, 150]);
    }

    #[test]
    fn boosts_multiply_and_dead_parts_do_nothing() {
        let boosted = Limb { boost: Some(ResourceType::CatalyzedUtriumAcid), ..Limb::whole(Part::Attack) };
        let dead = Limb { hits: 0, ..Limb::whole(Part::Heal) };
        assert_eq!(Might::of(&[boosted, dead]), Might { melee: 120, ..Might::default() });
    }
}
