//! The bodies of a force that can stand under a given fire, and what it then costs and does.

use screeps::{Boost, HEAL_POWER, LAB_BOOST_ENERGY, LAB_BOOST_MINERAL, MAX_CREEP_SIZE, Part, ResourceType};
use serde::{Deserialize, Serialize};

use crate::rules::{Body, Fighter, boosts, withstands};

/// Healing beyond the fire, to make up what was lost while the healers guessed wrong.
const HEAL_MARGIN: f32 = 1.15;
/// What a unit of a compound is reckoned to be worth in energy, for each of its tier.
const ENERGY_PER_TIER: u32 = 2;
/// A medic's spare parts, for whoever stands in the way.
const SIDEARM_PARTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    Alone,
    Duo,
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Bow,
    Blade,
    Pick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub formation: Formation,
    pub weapon: Weapon,
    /// Those who strike come first.
    bodies: Vec<Stored>,
    pub boosts: Vec<ResourceType>,
    /// The damage each tick that it was sized to stand under.
    pub bears: u32,
}

/// `TOUGH`, the weapon, a sidearm, `HEAL` and `MOVE`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Stored([u8; 5]);

impl Formation {
    pub fn size(self) -> u32 {
        [1, 2, 4][self as usize]
    }
}

impl Weapon {
    pub fn range(self) -> u8 {
        if self == Self::Bow { 3 } else { 1 }
    }

    pub fn tiers(self) -> boosts::Tiers {
        [boosts::RANGED, boosts::ATTACK, boosts::DISMANTLE][self as usize]
    }
}

impl Force {
    /// A force whose strikers have `weapons` parts each, if 50 parts a body can bear `harm` with those boosts.
    pub fn sized(formation: Formation, weapon: Weapon, weapons: u32, harm: u32, kit: &[ResourceType]) -> Option<Self> {
        let (mut softness, mut heal_power, mut legs) = (1.0, HEAL_POWER, 1);
        for boost in kit.iter().filter_map(|compound| compound.boost()) {
            match boost {
                Boost::Tough(share) => softness = share,
                Boost::Heal(factor) => heal_power *= factor,
                Boost::Move(factor) => legs = factor,
                _ => {}
            }
        }
        let (size, wound) = (formation.size(), harm as f32 * softness);
        // In company nobody knows who will be struck, so the armour must outlast a first blow that goes unhealed.
        let blows = if size == 1 { 1.0 } else { 2.0 };
        let tough = if softness < 1.0 { (wound * blows / 100.0).ceil() as u32 } else { 0 };
        let heal = (wound * HEAL_MARGIN / heal_power as f32).ceil() as u32;
        // Medics have parts to spare for healing, which lets the strikers trade armour for weapons.
        let spare_healing =
            |tough: u32| size / 2 * (MAX_CREEP_SIZE - MAX_CREEP_SIZE.div_ceil(legs + 1)).saturating_sub(tough);
        let second_blow = |tough: u32| harm as f32 - (100.0 * tough as f32 - wound).max(0.0) * (1.0 / softness - 1.0);
        let healed = |tough: u32| (second_blow(tough) * HEAL_MARGIN / heal_power as f32).ceil() as u32;
        let is_crammed = weapon != Weapon::Bow && size > 1 && (tough + weapons) * (legs + 1) > MAX_CREEP_SIZE * legs;
        let thinnest = (tough / 2 + 1..tough)
            .rev()
            .take_while(|&it| healed(it) <= spare_healing(it))
            .find(|it| (it + weapons) * (legs + 1) <= MAX_CREEP_SIZE * legs);
        let (tough, heal) = thinnest.filter(|_| is_crammed).map_or((tough, heal), |it| (it, healed(it).max(heal)));
        let body = |weapons: u32, sidearm: u32, heal: u32| {
            let parts = tough + weapons + sidearm + heal;
            let counts = [tough, weapons, sidearm, heal, parts.div_ceil(legs)];
            (counts.iter().sum::<u32>() <= MAX_CREEP_SIZE).then(|| Stored(counts.map(|count| count as u8)))
        };
        let bodies = match (weapon, size) {
            (Weapon::Bow, _) => vec![body(weapons, 0, heal.div_ceil(size))?; size as usize],
            // A creep cannot heal in a tick in which it strikes or dismantles.
            (_, 1) => vec![body(weapons, 0, 0).filter(|_| harm == 0)?],
            _ => {
                let heal = heal.div_ceil(size / 2).max(1);
                let medic = (0..=SIDEARM_PARTS).rev().find_map(|sidearm| body(0, sidearm, heal))?;
                [body(weapons, 0, 0)?, medic].iter().flat_map(|it| vec![*it; size as usize / 2]).collect()
            }
        };
        let mut force = Self { formation, weapon, bodies, boosts: kit.to_vec(), bears: harm };
        force.boosts = kit.iter().copied().filter(|compound| force.doses(*compound) > 0).collect();
        withstands(&force.fighters(), harm).then_some(force)
    }

    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> + Clone {
        self.bodies.iter().map(|Stored(counts)| {
            let [tough, weapons, ranged, heal, moves] = counts.map(u32::from);
            let body = Body { tough, ranged, heal, moves, ..Body::EMPTY };
            match self.weapon {
                Weapon::Bow => Body { ranged: weapons, ..body },
                Weapon::Blade => Body { attack: weapons, ..body },
                Weapon::Pick => Body { work: weapons, ..body },
            }
        })
    }

    pub fn fighters(&self) -> Vec<Fighter> {
        self.bodies().map(|body| Fighter::hatched(body, &self.boosts)).collect()
    }

    /// The parts that take a compound.
    pub fn doses(&self, compound: ResourceType) -> u32 {
        self.bodies().map(|body| doses(body, compound)).sum()
    }

    /// What it does to one structure each tick.
    pub fn wrecking(&self) -> u32 {
        let strikers = self.fighters().into_iter().filter(|it| self.weapon == Weapon::Bow || it.might.heal == 0);
        strikers.map(|it| it.might.wrecking(self.weapon.range().into())).sum()
    }

    pub fn body_cost(&self) -> u32 {
        self.bodies().map(Body::cost).sum()
    }

    /// In energy, with its compounds at a nominal price.
    pub fn cost(&self) -> u32 {
        let all = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, self.weapon.tiers()];
        let tier =
            |compound| all.iter().find_map(|tiers| tiers.iter().position(|it| *it == compound)).map_or(1, |at| 3 - at);
        let dose = |compound| LAB_BOOST_ENERGY + LAB_BOOST_MINERAL * ENERGY_PER_TIER * tier(compound) as u32;
        self.body_cost() + self.boosts.iter().map(|it| self.doses(*it) * dose(*it)).sum::<u32>()
    }
}

/// The parts of a body that take a compound.
pub fn doses(body: Body, compound: ResourceType) -> u32 {
    let part: Option<Part> = boosts::part(compound);
    body.parts().filter(|it| Some(*it) == part).count() as u32
}

impl std::fmt::Display for Force {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let boosted = if self.boosts.is_empty() { "an unboosted" } else { "a boosted" };
        let weapon = ["archer", "lancer", "dismantler"][self.weapon as usize];
        write!(formatter, "{boosted} {weapon}{}", ["", " duo", " quad"][self.formation as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP: [ResourceType; 4] = [boosts::TOUGH[0], boosts::HEAL[0], boosts::MOVE[0], boosts::RANGED[0]];

    #[test]
    fn heavier_fire_needs_boosts_and_then_company() {
        let stands = |formation, harm, kit| Force::sized(formation, Weapon::Bow, 5, harm, kit).is_some();
        assert!(stands(Formation::Alone, 150, &[]) && !stands(Formation::Alone, 600, &[]));
        assert!(stands(Formation::Alone, 1800, &TOP) && !stands(Formation::Alone, 4200, &TOP));
        assert!(stands(Formation::Quad, 4200, &TOP) && !stands(Formation::Quad, 9000, &TOP));
    }

    #[test]
    fn every_body_fits_and_keeps_full_speed() {
        let force = Force::sized(Formation::Quad, Weapon::Pick, 12, 2400, &TOP).unwrap();
        assert!(force.bodies().all(|body| body.size() <= 50 && body.weight(0) <= 4 * body.moves));
        assert_eq!((force.bodies().len(), force.wrecking()), (4, 2 * 12 * 50));
    }
}
