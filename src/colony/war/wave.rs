//! One force, from its eggs to its end.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use crate::campaign::war::{Barracks, Fort, Ground, Squad, Verdict};
use crate::colony::Colony;
use crate::rules::Fighter;
use crate::rules::assault::{doses, withstands};
use crate::trail::Goal;
use crate::work::errands::Patient;
use crate::work::muster::{Duty, March, Part, WAVES};
use crate::work::{Caste, Request, urgency};
use crate::world::{Creep, World};

/// A second nest helps only if it is at most this many rooms further from the rally point.
const DETOUR_ROOMS: u32 = 3;
/// A force that is not whole and boosted by then is given up.
const LONGEST_MUSTER: u32 = 1600;
const LONGEST_LOADING: u32 = 400;
const LONGEST_BOOSTING: u32 = 250;
const LONGEST_STANDSTILL: u32 = 120;
/// A force that has been driven back so often is beaten.
const MOST_REPULSES: u32 = 8;
/// A force leaves a room this long before our nuke lands in it.
const NUKE_NOTICE: u32 = 200;

#[derive(Serialize, Deserialize)]
pub(super) struct Wave {
    pub verdict: Verdict,
    /// The nest that lays each member.
    pub homes: Vec<RoomName>,
    began_at: u32,
    /// What the fort had when the wave was judged.
    fort_hits: u64,
    pub marching: bool,
    #[serde(skip)]
    hatched_at: Option<u32>,
    /// When the first of them dies of age.
    #[serde(skip)]
    spent_at: u32,
    /// Where its members are, and since when.
    #[serde(skip)]
    stood: (Vec<screeps::Position>, u32),
    #[serde(skip)]
    squad: Squad,
    #[serde(skip)]
    stage: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// It has done all that it could.
    Spent,
    Defeated,
    Unboosted,
    /// It found no way to its rally point.
    Lost,
}

impl Wave {
    /// Members that would have to queue for a spawn are laid by other nests, if any can.
    pub fn new(verdict: Verdict, barracks: &[Barracks], fort: &Fort, now: u32) -> Self {
        let force = &verdict.force;
        let distance =
            |nest: &Barracks| nest.approaches.iter().find(|(room, _)| *room == verdict.staging).map(|it| it.1);
        let furthest =
            barracks.iter().find(|it| it.name == verdict.home).and_then(distance).unwrap_or(0) + DETOUR_ROOMS;
        let mut homes = Vec::new();
        for body in force.bodies() {
            let load = |nest: &Barracks| homes.iter().filter(|home| **home == nest.name).count() as u32;
            let able = barracks.iter().filter(|nest| {
                let stocked = force.boosts.iter().all(|it| (nest.doses)(*it) >= doses(body, *it) * (load(nest) + 1));
                nest.name == verdict.home
                    || (body.fits(nest.max_cost) && stocked && distance(nest).is_some_and(|it| it <= furthest))
            });
            let soonest = able.min_by_key(|nest| (load(nest) / nest.spawns.max(1), nest.name != verdict.home));
            homes.push(soonest.map_or(verdict.home, |nest| nest.name));
        }
        let (fort_hits, squad) = (fort.total_hits(), Squad::default());
        Self {
            verdict,
            homes,
            began_at: now,
            fort_hits,
            marching: false,
            hatched_at: None,
            spent_at: 0,
            stood: Default::default(),
            squad,
            stage: "",
        }
    }

    pub fn stage(&self) -> &'static str {
        if self.stage.is_empty() { "laying a force" } else { self.stage }
    }

    fn part(&self, slot: usize) -> Part {
        Part::Squad { wave: (self.began_at / 10 % u32::from(WAVES)) as u8, slot: slot as u8 }
    }

    pub fn run(
        &mut self,
        colony: &mut Colony,
        world: &World,
        target: RoomName,
        fort: &Fort,
        impact: u32,
    ) -> Option<Ending> {
        let now = world.time;
        let slots = (0..self.verdict.force.formation.size() as usize)
            .map(|slot| colony.raiders(world, target, self.part(slot)).pop());
        let slots: Vec<_> = slots.collect();
        let orphaned = !self.marching && self.homes.iter().any(|home| colony.province(*home).is_none());
        // Masons may have been laid since the judgement.
        let futile = fort.repair > 0 && fort.repair >= self.verdict.force.wrecking();
        if fort.goals().is_empty() || orphaned || futile {
            return Some(Ending::Spent);
        }
        if !self.marching {
            return self.muster(colony, world, target, &slots);
        }
        let Some(raiders) = slots.into_iter().collect::<Option<Vec<_>>>() else {
            // What it broke stays broken, so a force that dies of age has not failed.
            let progress = self.fort_hits.saturating_sub(fort.total_hits()) * 8 * u64::from(self.verdict.waves);
            let aged = now + 2 >= self.spent_at && progress >= u64::from(self.verdict.hits);
            return Some(if aged || !fort.stands() { Ending::Spent } else { Ending::Defeated });
        };
        let members: Vec<_> = raiders.iter().map(|(_, creep)| *creep).collect();
        self.spent_at = members.iter().map(|creep| creep.dies_at).min().unwrap_or(0);
        if fort.shielded_until >= self.spent_at {
            return Some(Ending::Spent);
        }
        let withdraw = fort.shielded_until > now || (now..now + NUKE_NOTICE).contains(&impact);
        let ground = Ground { world, surfaces: &colony.trails.surfaces, target, fort };
        if world.chart(target).and(world.chart(self.verdict.staging)).is_none() {
            raiders.into_iter().for_each(|raider| colony.assign(raider, Duty::new(March::Halt, "waiting for a map")));
            return None;
        }
        let duties = self.squad.lead(ground, &self.verdict, &members, withdraw);
        let Some(duties) = duties.filter(|_| self.squad.repulses <= MOST_REPULSES) else {
            return Some(Ending::Defeated);
        };
        let places: Vec<_> = members.iter().map(|creep| creep.pos).collect();
        let rallying = duties.iter().any(|duty| matches!(duty.march, March::Toward(_)));
        if !rallying || places != self.stood.0 {
            self.stood = (places, now);
        } else if now - self.stood.1 > LONGEST_STANDSTILL {
            return Some(Ending::Lost);
        }
        self.stage = duties.first().map_or("", |duty| duty.words.trim_end_matches(" with its squad"));
        raiders.into_iter().zip(duties).for_each(|(raider, duty)| colony.assign(raider, duty));
        None
    }

    /// Lays and boosts the members. They wait at home until all are ready, so that none stands alone at the rally point.
    fn muster(
        &mut self,
        colony: &mut Colony,
        world: &World,
        target: RoomName,
        slots: &[Option<(RoomName, &Creep)>],
    ) -> Option<Ending> {
        let (now, force) = (world.time, &self.verdict.force);
        let begun = slots.iter().any(Option::is_some);
        // Labs take longer to load than an egg to hatch, so they are loaded first, and nobody ages in the queue.
        let mut loaded = true;
        for &home in &self.homes {
            colony.nest_mut(home)?.board.errands.prescribe(Patient::Caste(Caste::Raider), &force.boosts, now);
            let labs = world.rooms.get(&home)?.ours(screeps::StructureType::Lab);
            let held = force.boosts.iter().filter(|it| labs.clone().any(|lab| lab.amount(**it) > 0)).count();
            loaded &= held >= force.boosts.len().min(labs.count());
        }
        if !begun && !loaded && now.abs_diff(self.began_at) < LONGEST_LOADING {
            self.stage = "loading the labs";
            return None;
        }
        let mut ready = true;
        for (slot, ((raider, body), &home)) in slots.iter().zip(force.bodies()).zip(&self.homes).enumerate() {
            let Some((home, creep)) = *raider else {
                // Those that have hatched are ageing, so the rest come before nearly everything.
                let urgency = if begun { urgency::BROOD } else { urgency::RELIEF };
                colony.enlist(home, Request::new(Caste::Raider, body, urgency).at(self.part(slot).post(target)));
                ready = false;
                continue;
            };
            let lacks = |it: &&_| {
                creep
                    .limbs
                    .iter()
                    .any(|limb| limb.boost.is_none() && Some(limb.part) == crate::rules::boosts::part(**it))
            };
            let lacking: Vec<_> = force.boosts.iter().filter(lacks).copied().collect();
            ready &= !creep.spawning && lacking.is_empty();
            let nest = colony.nest_mut(home)?;
            if !lacking.is_empty() {
                nest.board.errands.prescribe(Patient::Ant(creep.id), &force.boosts, now);
            }
            let parking = Goal::near(nest.board.parking, 3);
            colony.assign((home, creep), Duty::new(March::Toward(parking), "waiting for its squad"));
        }
        let hatched: Option<Vec<_>> =
            slots.iter().map(|it| it.map(|(_, creep)| creep).filter(|creep| !creep.spawning)).collect();
        self.hatched_at = hatched.as_ref().and(self.hatched_at.or(Some(now)));
        self.stage = if hatched.is_some() { "boosting a force" } else { "" };
        if !ready && self.hatched_at.is_some_and(|then| now - then > LONGEST_BOOSTING) {
            let fighters: Vec<_> = hatched?.iter().map(|it| Fighter::new(&it.limbs, it.hits, it.hits_max)).collect();
            let mobile = fighters.len() == slots.len()
                && force.boosts.iter().all(|it| crate::rules::boosts::part(*it) != Some(screeps::Part::Move));
            ready = mobile && withstands(&fighters, force.bears);
            if !ready {
                return Some(Ending::Unboosted);
            }
        }
        self.marching = ready;
        (!ready && now.abs_diff(self.began_at) > LONGEST_MUSTER).then_some(Ending::Spent)
    }
}
