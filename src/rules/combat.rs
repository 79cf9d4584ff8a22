//! What a body or a tower can do in a fight, and what a body can take.

use screeps::{
    ATTACK_POWER, Boost, DISMANTLE_POWER, HEAL_POWER, Part, RANGED_ATTACK_POWER, RANGED_HEAL_POWER, ResourceType,
    TOWER_FALLOFF, TOWER_FALLOFF_RANGE, TOWER_OPTIMAL_RANGE,
};

use super::Body;

const PART_HITS: u32 = 100;
/// A creep that is not whole again after this long under fire never will be.
const RECOVERY_TICKS: usize = 40;
/// No miner dismantles as hard as this, so a body that does was made for it.
const SAPPER_DISMANTLE: u32 = 16 * DISMANTLE_POWER;

/// One body part as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limb {
    pub part: Part,
    pub boost: Option<ResourceType>,
    pub hits: u32,
}

impl Limb {
    pub fn whole(part: Part) -> Self {
        Self { part, boost: None, hits: PART_HITS }
    }

    /// The share of a blow that it takes.
    fn softness(self) -> f64 {
        match self.boost.and_then(ResourceType::boost) {
            // The game's factors are hundredths, which an `f32` only comes near.
            Some(Boost::Tough(share)) => (f64::from(share) * 100.0).round() / 100.0,
            _ => 1.0,
        }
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

    /// Whether it only heals, and so is the one to strike when its friends would strike back.
    pub fn is_bare_healer(self) -> bool {
        self.heal > 0 && !self.is_armed()
    }

    /// Whether it was made to hurt creeps or buildings. A scout or a miner was not.
    pub fn is_warlike(self) -> bool {
        self.is_armed() || self.dismantle >= SAPPER_DISMANTLE
    }

    /// One number to weigh sides by.
    pub fn strength(self) -> u32 {
        let sapping = if self.dismantle >= SAPPER_DISMANTLE { self.dismantle / 2 } else { 0 };
        self.melee.max(sapping) + self.ranged + self.heal
    }

    /// What it does each tick to a creep at `range`.
    pub fn harm(self, range: u32) -> u32 {
        u32::from(range <= 1) * self.melee + u32::from(range <= 3) * self.ranged
    }

    /// What it does each tick to a structure at `range`. It cannot both strike and dismantle.
    pub fn wrecking(self, range: u32) -> u32 {
        Self { melee: self.melee.max(self.dismantle), ..self }.harm(range)
    }

    /// What it heals each tick at `range`.
    pub fn healing(self, range: u32) -> u32 {
        match range {
            ..=1 => self.heal,
            2..=3 => self.heal / (HEAL_POWER / RANGED_HEAL_POWER),
            _ => 0,
        }
    }
}

/// A creep in a fight that is only imagined.
#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    limbs: Vec<Limb>,
    pub hits: u32,
    pub hits_max: u32,
    pub might: Might,
}

impl Fighter {
    /// A power creep has hits and no limbs.
    pub fn new(limbs: &[Limb], hits: u32, hits_max: u32) -> Self {
        Self { limbs: limbs.to_vec(), hits, hits_max, might: Might::of(limbs) }
    }

    /// A new creep, with each of `boosts` on every part that it suits.
    pub fn hatched(body: Body, boosts: &[ResourceType]) -> Self {
        let boost = |part| boosts.iter().copied().find(|boost| super::boosts::part(*boost) == Some(part));
        let limbs: Vec<_> = body.parts().map(|part| Limb { boost: boost(part), ..Limb::whole(part) }).collect();
        Self::new(&limbs, body.size() * PART_HITS, body.size() * PART_HITS)
    }

    /// Takes away its weapons, as ramparts do.
    pub fn disarm(&mut self) {
        let weapons = self.limbs.iter_mut().filter(|limb| matches!(limb.part, Part::Attack | Part::RangedAttack));
        weapons.for_each(|limb| *limb = Limb { part: Part::Carry, boost: None, ..*limb });
        self.might = Might::of(&self.limbs);
    }

    /// The parts that it drags, and how many of them its sound legs can move one step over plain ground in a tick.
    pub fn weight_and_pull(&self) -> (u32, u32) {
        self.limbs.iter().fold((0, 0), |(weight, pull), limb| {
            match (limb.part, limb.boost.and_then(ResourceType::boost)) {
                (Part::Carry, _) => (weight, pull),
                (Part::Move, _) if limb.hits == 0 => (weight, pull),
                (Part::Move, Some(Boost::Move(factor))) => (weight, pull + factor),
                (Part::Move, _) => (weight, pull + 1),
                _ => (weight + 1, pull),
            }
        })
    }

    /// The hits that it loses to `damage` in one tick. Boosted `TOUGH` parts soften what falls on them.
    pub fn wound(&self, damage: u32) -> u32 {
        let (mut left, mut spared) = (f64::from(damage), 0.0);
        let armour = self.limbs.iter().rposition(|limb| limb.part == Part::Tough && limb.boost.is_some());
        for limb in &self.limbs[..armour.map_or(0, |last| last + 1)] {
            let taken = left.min(f64::from(limb.hits) / limb.softness());
            spared += taken * (1.0 - limb.softness());
            left -= taken;
        }
        damage.saturating_sub(spared.round() as u32)
    }

    /// One tick's damage and healing. The game sums both before it asks whether the creep has died.
    pub fn endure(&mut self, damage: u32, healing: u32) {
        let hits = (self.hits + healing).saturating_sub(self.wound(damage)).min(self.hits_max);
        if std::mem::replace(&mut self.hits, hits) == hits {
            return;
        }
        let (mut left, mut changed) = (hits, false);
        for limb in self.limbs.iter_mut().rev() {
            changed |= (limb.hits == 0) != (left == 0);
            limb.hits = left.min(PART_HITS);
            left -= limb.hits;
        }
        if changed {
            self.might = Might::of(&self.limbs);
        }
    }

    /// Its hits after each tick of `damage`, while it heals itself and others add `healing`, until it dies.
    fn under_fire(mut self, damage: u32, healing: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            (self.hits > 0).then(|| self.endure(damage, healing + self.might.heal))?;
            Some(self.hits)
        })
    }

    /// Ticks until that fire kills it.
    pub fn ticks_to_die(&self, damage: u32, healing: u32, limit: u32) -> Option<u32> {
        let mut before = self.hits;
        let falling =
            self.clone().under_fire(damage, healing).take_while(|&hits| std::mem::replace(&mut before, hits) > hits);
        (1..=limit).zip(falling).find(|(_, hits)| *hits == 0).map(|(tick, _)| tick)
    }
}

/// Whether each of them recovers if `harm` falls on it every tick, and in company goes unhealed at first.
pub fn withstands(fighters: &[Fighter], harm: u32) -> bool {
    let healing: u32 = fighters.iter().map(|fighter| fighter.might.heal).sum();
    fighters.iter().all(|fighter| {
        let mut victim = fighter.clone();
        victim.endure(harm, if fighters.len() == 1 { healing } else { 0 });
        victim.under_fire(harm, healing - fighter.might.heal).take(RECOVERY_TICKS).any(|hits| hits == fighter.hits_max)
    })
}

/// What is left of a tower's `power` at `range`.
pub fn tower_power(power: u32, range: u32) -> u32 {
    let (near, far) = (u32::from(TOWER_OPTIMAL_RANGE), u32::from(TOWER_FALLOFF_RANGE));
    let faded = f64::from(range.clamp(near, far) - near) / f64::from(far - near);
    (f64::from(power) - f64::from(power) * TOWER_FALLOFF * faded) as u32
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

    #[test]
    fn boosted_toughness_softens_only_what_it_can_hold() {
        let body = Body { tough: 10, moves: 40, ..Body::EMPTY };
        let armoured = Fighter::hatched(body, &[ResourceType::CatalyzedGhodiumAlkalide]);
        assert_eq!([1000, 3333, 4000].map(|damage| armoured.wound(damage)), [300, 1000, 1667]);
        assert_eq!(Fighter::hatched(body, &[]).wound(1000), 1000);
    }

    #[test]
    fn a_creep_dies_only_to_damage_that_outruns_its_healing() {
        let healer = Fighter::hatched(Body { moves: 5, heal: 5, ..Body::EMPTY }, &[]);
        assert_eq!(healer.ticks_to_die(60, 0, 500), None);
        assert_eq!(healer.ticks_to_die(160, 100, 500), None);
        assert_eq!(healer.ticks_to_die(600, 0, 500), Some(2));
    }

    #[test]
    fn a_miner_is_not_warlike_and_a_dismantler_is() {
        let might = |work, boosts| Fighter::hatched(Body::worker(work, 0, 1), boosts).might;
        assert!(!might(12, &[]).is_warlike());
        assert!(might(25, &[]).is_warlike() && might(5, &[ResourceType::CatalyzedZynthiumAcid]).is_warlike());
    }
}
