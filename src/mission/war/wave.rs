//! One force, from its eggs to its end.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::Fort;
use super::force::doses;
use super::ground::Ground;
use super::judgement::{Barracks, Verdict};
use super::part::Part;
use super::squad::Squad;
use crate::atlas::walk_ticks;
use crate::mission::{Context, Laid, Requests};
use crate::pheromone::{Objective, Signal};
use crate::rules::{boosts, withstands};
use crate::trail::Goal;
use crate::work::errands::Patient;
use crate::work::{Caste, Duty, March, urgency};
use crate::world::Creep;

/// A second nest helps only if it is at most this many rooms further from the rally point.
const DETOUR_ROOMS: u32 = 3;
/// A force that is not whole and boosted by then is given up.
const LONGEST_MUSTER: u32 = 1600;
const LONGEST_LOADING: u32 = 400;
const LONGEST_BOOSTING: u32 = 400;
const LONGEST_STANDSTILL: u32 = 120;
const LONGEST_STALEMATE: u32 = 300;
/// A force that has been driven back so often is beaten.
const MOST_REPULSES: u32 = 8;
/// A force waits at its camp for the others only while it has this long to live.
const WAITING_LIFE: u32 = 700;
/// From the judgement to the first step, for a quad.
pub const MUSTER_TICKS: u32 = 400;
/// A force leaves a room this long before a nuke lands in it.
const NUKE_NOTICE: u32 = 200;

#[derive(Serialize, Deserialize)]
pub struct Wave {
    pub verdict: Verdict,
    /// The nest that lays each member.
    homes: Vec<RoomName>,
    began_at: u32,
    /// What the fort had when the wave was judged.
    fort_hits: u64,
    pub stage: Stage,
    /// When the first of them dies of age.
    #[serde(skip)]
    spent_at: u32,
    /// The fewest hits that the fort has had, and since when this wave has failed to lower them.
    #[serde(skip)]
    ebb: (u64, u32),
    /// Where its members are, and since when.
    #[serde(skip)]
    stood: (Vec<screeps::Position>, u32),
    #[serde(skip)]
    squad: Squad,
    /// What the squad is doing on its march.
    #[serde(skip)]
    words: &'static str,
    /// Whether every member has been laid, and whether they have come to the camp.
    #[serde(skip)]
    pub(super) progress: (bool, bool),
}

/// What one wave knows of the whole campaign.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub impact: Option<u32>,
    /// How many forces are to strike together, and whether some are still to come before the first blow.
    pub forces: u32,
    pub is_gathering: bool,
}

/// The first two are stored as the `false` and `true` of format 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Laying,
    Marching,
    Loading,
    /// All have hatched, since this tick.
    Boosting(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It has done all that it could.
    Spent,
    Defeated,
    Unboosted,
    /// It found no way to its rally point.
    Lost,
}

impl Wave {
    /// Members that would have to queue for a spawn are laid by other nests, if any can.
    pub fn new(verdict: Verdict, barracks: &[Barracks], fort_hits: u64, now: u32) -> Self {
        let force = &verdict.force;
        let distance =
            |nest: &Barracks| nest.approaches.iter().find(|(room, _)| *room == verdict.staging).map(|it| it.1);
        let furthest =
            barracks.iter().find(|it| it.home.name == verdict.home).and_then(distance).unwrap_or(0) + DETOUR_ROOMS;
        let mut homes = Vec::new();
        for body in force.bodies() {
            let load = |nest: &Barracks| homes.iter().filter(|home| **home == nest.home.name).count() as u32;
            let able = barracks.iter().filter(|nest| {
                let stocked = force
                    .boosts
                    .iter()
                    .all(|it| nest.home.nest.industry.doses(*it) >= doses(body, *it) * (load(nest) + 1));
                nest.home.name == verdict.home
                    || (body.fits(nest.home.capacity()) && stocked && distance(nest).is_some_and(|it| it <= furthest))
            });
            let soonest = able
                .min_by_key(|nest| (load(nest) / nest.home.view.spawn_count().max(1), nest.home.name != verdict.home));
            homes.push(soonest.map_or(verdict.home, |nest| nest.home.name));
        }
        let (squad, stood) = Default::default();
        Self {
            verdict,
            homes,
            began_at: now,
            fort_hits,
            stage: Stage::Loading,
            spent_at: 0,
            ebb: (0, 0),
            stood,
            squad,
            words: "",
            progress: (false, false),
        }
    }

    pub fn stage(&self) -> &'static str {
        match self.stage {
            Stage::Loading => "loading the labs",
            Stage::Laying => "laying a force",
            Stage::Boosting(_) => "boosting a force",
            Stage::Marching if self.words.is_empty() => "marching",
            Stage::Marching => self.words.trim_suffix(" with its squad"),
        }
    }

    pub(super) fn forecast(&self) -> String {
        let Verdict { force, staging, waves, ticks, hits, .. } = &self.verdict;
        let feat = format!("bears {} damage a tick and breaks {hits} hits in {ticks} ticks", force.bears);
        format!("Campaign forecast: {force} from {staging} {feat}, in {} of {} energy.", count(*waves), force.cost())
    }

    /// Whether a relief that is ordered now would come no sooner than it is needed.
    pub(super) fn is_failing(&self, now: u32) -> bool {
        self.spent_at > 0 && self.spent_at < now + MUSTER_TICKS + walk_ticks(self.verdict.rooms)
    }

    /// Whether its members would be laid under the same names as those of a wave begun now.
    pub(super) fn clashes(&self, now: u32) -> bool {
        self.began_at / 10 % 50 == now / 10 % 50
    }

    pub fn slots<'a>(&self, target: RoomName, context: &Context<'a>) -> Vec<Option<&'a Creep>> {
        let member = |slot| context.world.creep(self.part(slot).crew(target, context).ants.last()?.id);
        (0..self.verdict.force.formation.size() as usize).map(member).collect()
    }

    fn part(&self, slot: usize) -> Part {
        Part::Squad { wave: self.began_at / 10, slot: slot as u8 }
    }

    pub(super) fn run(
        &mut self,
        target: RoomName,
        fort: &Fort,
        front: Front,
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Ending> {
        let (world, now, marching) = (context.world, context.now(), self.stage == Stage::Marching);
        let slots = self.slots(target, context);
        self.progress.0 = marching || slots.iter().all(Option::is_some);
        // Masons may have been laid since the judgement.
        let futile = fort.repair > 0 && fort.repair >= front.forces * self.verdict.force.wrecking();
        if fort.goals().is_empty() || futile {
            return Some(Ending::Spent);
        }
        requests.scents.extend(
            self.homes.iter().filter_map(|it| Some((context.home(*it)?.name, Laid::Objective(Objective::War)))),
        );
        if !marching {
            return self.muster(target, &slots, context, requests);
        }
        let Some(members) = slots.into_iter().collect::<Option<Vec<_>>>() else {
            // What it broke stays broken, so a force that dies of age has not failed.
            let progress = self.fort_hits.saturating_sub(fort.total_hits()) * 8 * u64::from(self.verdict.waves);
            let aged = now + 2 >= self.spent_at && progress >= u64::from(self.verdict.hits);
            return Some(if aged || !fort.stands() { Ending::Spent } else { Ending::Defeated });
        };
        self.spent_at = members.iter().map(|creep| creep.dies_at).min().unwrap_or(0);
        if fort.shielded_until >= self.spent_at {
            return Some(Ending::Spent);
        }
        self.progress.1 |= members.iter().any(|it| it.pos.room_name() == target) || self.squad.is_encamped(&members);
        let waits = front.is_gathering && self.spent_at > now + WAITING_LIFE;
        let withdraw = waits || fort.shielded_until > now || front.impact.is_some_and(|it| it < now + NUKE_NOTICE);
        let hits = fort.total_hits();
        if withdraw || !self.progress.1 || self.ebb.1 == 0 || hits < self.ebb.0 {
            self.ebb = (hits, now);
        } else if now - self.ebb.1 > LONGEST_STALEMATE {
            return Some(Ending::Defeated);
        }
        let ground = Ground { world, surfaces: &context.trails.surfaces, target, fort };
        let duties = match world.chart(target).and(world.chart(self.verdict.staging)) {
            Some(_) => self.squad.lead(ground, &self.verdict, &members, withdraw, front.forces),
            None => Some(vec![Duty::new(March::Halt, "waiting for a map"); members.len()]),
        };
        let Some(mut duties) = duties.filter(|_| self.squad.repulses <= MOST_REPULSES) else {
            return Some(Ending::Defeated);
        };
        let places: Vec<_> = members.iter().map(|creep| creep.pos).collect();
        let rallying = duties.iter().any(|duty| matches!(duty.march, March::Toward(_)));
        if !rallying || places != self.stood.0 {
            self.stood = (places, now);
        } else if now - self.stood.1 > LONGEST_STANDSTILL {
            return Some(Ending::Lost);
        }
        duties
            .iter_mut()
            .filter(|_| waits && self.progress.1)
            .for_each(|duty| duty.words = "waiting for the other forces");
        self.words = duties.first().map_or("", |duty| duty.words);
        requests.duties.extend(members.iter().map(|creep| creep.id).zip(duties));
        None
    }

    /// Lays and boosts the members. They wait at home until all are ready, so that none stands alone at the rally point.
    pub fn muster(
        &mut self,
        target: RoomName,
        slots: &[Option<&Creep>],
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Ending> {
        let (now, force, begun) = (context.now(), &self.verdict.force, slots.iter().any(Option::is_some));
        if self.homes.iter().any(|home| context.home(*home).is_none()) {
            return Some(Ending::Spent);
        }
        let homes = self.homes.iter().filter_map(|home| context.home(*home));
        // Labs take longer to load than an egg to hatch, so they are loaded first, and nobody ages in the queue.
        requests
            .boosts
            .extend(homes.clone().map(|home| (home.name, Patient::Caste(Caste::Raider), force.boosts.clone())));
        let loaded = homes.clone().map(|home| home.view.room.ours(screeps::StructureType::Lab)).all(|labs| {
            let held = force.boosts.iter().filter(|it| labs.clone().any(|lab| lab.amount(**it) > 0)).count();
            held >= force.boosts.len().min(labs.count())
        });
        if self.stage == Stage::Loading && !begun && !loaded && now.abs_diff(self.began_at) < LONGEST_LOADING {
            return None;
        }
        let mut ready = true;
        for (slot, ((raider, body), home)) in slots.iter().zip(force.bodies()).zip(homes).enumerate() {
            let Some(creep) = raider else {
                // Those that have hatched are ageing, so the rest come before nearly everything.
                let urgency = if begun { urgency::BROOD } else { urgency::RELIEF };
                self.part(slot).crew(target, context).fill(1, home, Some(body), (urgency, Signal::War), requests);
                ready = false;
                continue;
            };
            let bare = creep.limbs.iter().filter(|limb| limb.boost.is_none());
            let lacking = force.boosts.iter().any(|it| bare.clone().any(|limb| Some(limb.part) == boosts::part(*it)));
            ready &= !creep.spawning && !lacking;
            requests.boosts.extend(lacking.then(|| (home.name, Patient::Ant(creep.id), force.boosts.clone())));
            let parking = Goal::near(home.nest.board.places.parking, 3);
            requests.duties.push((creep.id, Duty::new(March::Toward(parking), "waiting for its squad")));
        }
        let hatched: Option<Vec<_>> = slots.iter().map(|it| it.filter(|it| !it.spawning).map(Creep::fighter)).collect();
        self.stage = match (self.stage, hatched) {
            _ if ready => Stage::Marching,
            (Stage::Boosting(since), Some(fighters)) if now.abs_diff(since) > LONGEST_BOOSTING => {
                let mobile = force.boosts.iter().all(|it| boosts::part(*it) != Some(screeps::Part::Move));
                if mobile && withstands(&fighters, force.bears) {
                    Stage::Marching
                } else {
                    return Some(Ending::Unboosted);
                }
            }
            _ if now.abs_diff(self.began_at) > LONGEST_MUSTER => return Some(Ending::Spent),
            (boosting @ Stage::Boosting(_), Some(_)) => boosting,
            (_, Some(_)) => Stage::Boosting(now),
            (_, None) => Stage::Laying,
        };
        requests.worth_saving |= self.stage == Stage::Marching;
        None
    }
}

pub(super) fn count(waves: u32) -> String {
    format!("{waves} wave{}", if waves == 1 { "" } else { "s" })
}
