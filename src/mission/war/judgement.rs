//! Before anything is laid: the cheapest force that takes a room, or why none would.

use screeps::{CREEP_LIFE_TIME, RoomName};
use serde::{Deserialize, Serialize};

use super::Fort;
use super::battlefield::{Battlefield, Ground};
use super::breach::Breach;
use super::force::{Force, Formation, Weapon};
use crate::atlas::walk_ticks;
use crate::geometry::SortSmall;
use crate::mission::Home;
use crate::rules::boosts;

/// What a shorter march is worth, for all that can go wrong on a long one.
const ENERGY_PER_ROOM: u32 = 1000;
/// And each tick in the room: little in a stronghold, much where a player can answer.
const ENERGY_PER_TICK: [u32; 2] = [5, 40];
/// From the last egg to the first step: the labs, and the wait for one another.
const MUSTER_TICKS: u32 = 120;
/// The share of its time in the room that a force is expected to spend wrecking.
const DILIGENCE: f32 = 0.65;
/// Damage lasts from one wave to the next, but not for ever.
const MOST_WAVES: u32 = 4;
/// A force's damage to structures while it is not yet sized, which only has to rank walls against walks.
const NOMINAL_WRECKING: u32 = 1500;
/// A compound is considered once there are doses for so many parts.
const FEWEST_DOSES: u32 = 10;

/// A nest that could raise a force.
pub struct Barracks<'a> {
    pub home: Home<'a>,
    /// The rooms beside the target that it can reach, and how many rooms away each is.
    pub approaches: Vec<(RoomName, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub force: Force,
    pub home: RoomName,
    pub staging: RoomName,
    /// From the home to the staging room.
    pub rooms: u32,
    pub waves: u32,
    /// In the enemy's room, for all the waves.
    pub ticks: u32,
    pub hits: u32,
}

impl Verdict {
    pub fn cost(&self) -> u32 {
        self.force.cost().saturating_mul(self.waves)
    }

    /// Its cost, and a price on the time that it takes.
    fn burden(&self, fort: &Fort) -> u32 {
        let per_tick = ENERGY_PER_TICK[usize::from(fort.player().is_some())];
        self.cost().saturating_add(self.rooms * ENERGY_PER_ROOM + self.ticks * per_tick)
    }
}

/// `caution` multiplies the fire that a force must bear, and `budget` caps the cost of one wave.
pub fn judge(ground: Ground, barracks: &[Barracks], caution: f32, budget: u32) -> Result<Verdict, String> {
    let mut stagings: Vec<_> = barracks.iter().flat_map(|it| &it.approaches).map(|(room, _)| *room).collect();
    stagings.sort_small_by(Ord::cmp);
    stagings.dedup();
    if stagings.is_empty() {
        return Err("no nest at peace has a way there".into());
    }
    // A core cannot be dismantled.
    let tool = if ground.fort.is_stronghold() { Weapon::Blade } else { Weapon::Pick };
    let (mut verdicts, mut breaches) = (Vec::new(), Vec::new());
    for (&staging, weapon) in stagings.iter().flat_map(|room| [(room, Weapon::Bow), (room, tool)]) {
        // Alone and in a duo, a force takes the same way.
        for formations in [&[Formation::Alone, Formation::Duo][..], &[Formation::Quad]] {
            let Some(battlefield) = Battlefield::new(ground, staging, (formations[0], weapon), NOMINAL_WRECKING) else {
                continue;
            };
            let breach = Breach::of(&battlefield, ground.fort);
            let breach = Breach { harm: (breach.harm as f32 * caution) as u32, ..breach };
            breaches.push(breach);
            for (nest, &formation) in barracks.iter().flat_map(|nest| formations.iter().map(move |it| (nest, it))) {
                verdicts.extend(cheapest(nest, staging, (formation, weapon), breach, ground.fort));
            }
        }
    }
    let mildest = breaches.iter().min_by_key(|breach| (breach.harm, breach.hits)).ok_or("no way leads in")?;
    verdicts.sort_small_by_key(|verdict| verdict.burden(ground.fort));
    let cheapest = verdicts.iter().map(|verdict| verdict.force.cost()).min().ok_or_else(|| {
        let Breach { harm, hits, .. } = mildest;
        format!("no force that a nest can lay and boost would bear {harm} damage a tick and break {hits} hits")
    })?;
    let affordable = verdicts.into_iter().find(|verdict| verdict.force.cost() <= budget);
    affordable.ok_or_else(|| format!("a force that wins costs {cheapest}, and the war scent allows {budget}"))
}

fn cheapest(
    nest: &Barracks,
    staging: RoomName,
    shape: (Formation, Weapon),
    breach: Breach,
    fort: &Fort,
) -> Option<Verdict> {
    let ((formation, weapon), doses) = (shape, |compound| nest.home.nest.industry.doses(compound));
    let rooms = nest.approaches.iter().find(|(room, _)| *room == staging)?.1;
    let verdict = |force: Force| {
        let spawning = force.bodies().map(|body| body.spawn_ticks()).max()?;
        let wait = (formation.size().div_ceil(nest.home.view.spawn_count().max(1)) - 1) * spawning + MUSTER_TICKS;
        let stay = CREEP_LIFE_TIME.checked_sub(wait + walk_ticks(rooms) + breach.steps)?;
        let ticks = breach.hits.div_ceil(force.wrecking().checked_sub(fort.repair).filter(|net| *net > 0)?);
        let waves = ticks.div_ceil(((stay as f32 * DILIGENCE) as u32).max(1)).max(1);
        // A player mends between waves, and so does a stronghold's mason.
        let most = if fort.repair > 0 {
            1
        } else if fort.is_stronghold() {
            MOST_WAVES
        } else {
            MOST_WAVES / 2
        };
        (waves <= most).then_some(Verdict {
            force,
            home: nest.home.name,
            staging,
            rooms,
            waves,
            ticks,
            hits: breach.hits,
        })
    };
    // Each kit has the best compounds in stock up to one tier, and the last has none.
    let kits = (0..=3).map(|skipped| {
        let effects = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, weapon.tiers()];
        let best = |tiers: boosts::Tiers| tiers.into_iter().skip(skipped).find(|it| doses(*it) >= FEWEST_DOSES);
        effects.into_iter().filter_map(best).collect::<Vec<_>>()
    });
    let mut kits: Vec<_> = kits.collect();
    kits.dedup();
    let forces = kits.iter().flat_map(|kit| {
        let sized = (2..).step_by(2).map_while(|weapons| Force::sized(formation, weapon, weapons, breach.harm, kit));
        sized.take_while(|force| {
            force.bodies().all(|body| body.fits(nest.home.capacity()))
                && force.boosts.iter().all(|it| force.doses(*it) <= doses(*it))
        })
    });
    forces.filter_map(verdict).min_by_key(|verdict| (verdict.waves, verdict.burden(fort)))
}
