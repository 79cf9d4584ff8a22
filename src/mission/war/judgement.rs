//! Before anything is laid: the cheapest force that takes a room, or why none would.

use screeps::{CREEP_LIFE_TIME, RoomName};
use serde::{Deserialize, Serialize};

use super::Fort;
use super::battlefield::Battlefield;
use super::breach::Breach;
use super::force::{Force, Formation, Weapon};
use super::ground::Ground;
use crate::atlas::walk_ticks;
use crate::geometry::SortSmall;
use crate::mission::Home;
use crate::rules::boosts;

/// What a shorter march is worth, for all that can go wrong on a long one.
const ENERGY_PER_ROOM: u32 = 1000;
/// And each tick in the room: little in a stronghold, much where a player can answer.
const ENERGY_PER_TICK: [u32; 2] = [15, 120];
/// From the last egg to the first step: the labs, and the wait for one another.
const MUSTER_TICKS: u32 = 120;
/// The share of its time in the room that a force is expected to spend wrecking.
const DILIGENCE: f32 = 0.65;
/// Damage lasts from one wave to the next, in a stronghold and where a player mends it.
const MOST_ROUNDS: [u32; 2] = [7, 2];
/// So many forces are in the field at once, at most.
const MOST_FORCES: u32 = 3;
/// A player needs about this long to lay and boost defenders. Forces that can be through by then strike one spot
/// together, and each tick saved is worth this much more. Once defenders stand, they spread over the sides.
const ANSWER_TICKS: u32 = 85;
const SURPRISE: u32 = 400;
/// What it is worth not to share a side with another force, and to bear the defenders that a player may yet lay.
const OWN_SIDE: u32 = 30_000;
const FORESIGHT: u32 = 20_000;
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
    /// How many of the waves are to be in the field at once.
    #[serde(skip)]
    pub forces: u32,
}

impl Verdict {
    pub fn cost(&self) -> u32 {
        self.force.cost().saturating_mul(self.waves)
    }

    /// Its cost, and a price on the time that it takes.
    fn burden(&self, fort: &Fort) -> u32 {
        let per_tick =
            ENERGY_PER_TICK[usize::from(fort.player().is_some())] + if fort.is_off_guard() { SURPRISE } else { 0 };
        self.cost().saturating_add(self.rooms * ENERGY_PER_ROOM + self.ticks.saturating_mul(per_tick))
    }
}

/// `caution` multiplies the fire that a force must bear, and `budget` caps the cost of one wave. `taken` are the
/// rooms that other forces attack from.
pub fn judge(
    ground: Ground,
    barracks: &[Barracks],
    caution: f32,
    budget: u32,
    taken: &[RoomName],
) -> Result<Verdict, String> {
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
            let Some(battlefield) = Battlefield::new(ground, staging, (formations[0], weapon), NOMINAL_WRECKING, None)
            else {
                continue;
            };
            let breach = Breach::of(&battlefield, ground.fort, weapon);
            let breach = Breach { harm: (breach.harm as f32 * caution) as u32, ..breach };
            breaches.push(breach);
            for (nest, &formation) in barracks.iter().flat_map(|nest| formations.iter().map(move |it| (nest, it))) {
                let judge = |breach| cheapest(nest, staging, (formation, weapon), breach, ground.fort);
                let is_astray = !taken.is_empty() && taken.contains(&staging) != ground.fort.is_off_guard();
                let crowding = if is_astray { OWN_SIDE } else { 0 };
                verdicts.extend(judge(breach).map(|it| (crowding, it)));
                // A force that is too light for defenders can still be through before they come, and steps back if it is not.
                let hasty = (breach.feared > 0)
                    .then(|| judge(Breach { harm: breach.harm.saturating_sub(breach.feared), ..breach }))
                    .flatten();
                verdicts.extend(hasty.map(|it| (crowding + FORESIGHT, it)));
            }
        }
    }
    let mildest = breaches.iter().min_by_key(|breach| (breach.harm, breach.hits)).ok_or("no way leads in")?;
    verdicts.sort_small_by_key(|(risk, verdict)| verdict.burden(ground.fort).saturating_add(*risk));
    let verdicts: Vec<_> = verdicts.into_iter().map(|it| it.1).collect();
    let cheapest = verdicts.iter().map(|verdict| verdict.force.cost()).min().ok_or_else(|| {
        let Breach { harm, hits, .. } = mildest;
        let mended = Some(ground.fort.repair).filter(|it| *it > 0);
        let mended = mended.map_or_default(|it| format!(", of which masons mend {it} a tick"));
        format!("no force that a nest can lay and boost would bear {harm} damage a tick and break {hits} hits{mended}")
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
    let formation = shape.0;
    let rooms = nest.approaches.iter().find(|(room, _)| *room == staging)?.1;
    let verdict = |force: Force| {
        let spawning = force.bodies().map(|body| body.spawn_ticks()).max()?;
        let wait = (formation.size().div_ceil(nest.home.view.spawn_count().max(1)) - 1) * spawning + MUSTER_TICKS;
        let stay = CREEP_LIFE_TIME.checked_sub(wait + walk_ticks(rooms) + breach.steps)?;
        let most = MOST_ROUNDS[usize::from(fort.player().is_some())];
        let plans = (1..=MOST_FORCES).filter_map(|forces| {
            // Only one quad fits before a gap.
            (forces == 1 || formation != Formation::Quad || !fort.is_off_guard()).then_some(())?;
            // A stronghold has room for few at its wall, so forces there would only stand in each other's way.
            (forces == 1 || !fort.is_stronghold()).then_some(())?;
            let net = (forces * force.wrecking()).checked_sub(fort.repair).filter(|net| *net > 0)?;
            let ticks = breach.hits.div_ceil(net);
            let rounds = ticks.div_ceil(((stay as f32 * DILIGENCE) as u32).max(1)).max(1);
            let wanted = if fort.is_off_guard() { MOST_FORCES } else { 2 };
            let is_answered = forces < wanted && fort.player().is_some() && fort.level >= 7 && ticks > ANSWER_TICKS;
            (rounds <= most).then_some((is_answered, rounds, forces, ticks))
        });
        let (_, rounds, forces, ticks) = plans.min()?;
        Some(Verdict {
            force,
            home: nest.home.name,
            staging,
            rooms,
            waves: rounds * forces,
            ticks,
            hits: breach.hits,
            forces,
        })
    };
    forces(&nest.home, shape, breach.harm)
        .into_iter()
        .filter_map(verdict)
        .min_by_key(|verdict| (verdict.waves.div_ceil(verdict.forces), verdict.burden(fort)))
}

/// Every force of that shape which a nest can lay and boost, and which bears `harm`.
pub fn forces(home: &Home, (formation, weapon): (Formation, Weapon), harm: u32) -> Vec<Force> {
    let doses = |compound| home.nest.industry.doses(compound);
    // Each kit has the best compounds in stock up to one tier, and the last has none.
    let kits = (0..=3).map(|skipped| {
        let effects = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, weapon.tiers()];
        let best = |tiers: boosts::Tiers| tiers.into_iter().skip(skipped).find(|it| doses(*it) >= FEWEST_DOSES);
        effects.into_iter().filter_map(best).collect::<Vec<_>>()
    });
    let mut kits: Vec<_> = kits.collect();
    kits.dedup();
    let forces = kits.iter().flat_map(|kit| {
        // Under heavy fire archers have few parts to spare, and each one counts.
        let step = if weapon == Weapon::Bow { 1 } else { 2 };
        let sized = (2..).step_by(step).map_while(|weapons| Force::sized(formation, weapon, weapons, harm, kit));
        sized.take_while(|force| {
            force.bodies().all(|body| body.fits(home.capacity()))
                && force.boosts.iter().all(|it| force.doses(*it) <= doses(*it))
        })
    });
    forces.collect()
}
