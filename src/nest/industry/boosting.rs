//! Boosting, as a service: a lab is set aside for each prescribed compound, and patients are called to it.

use screeps::{
    CONTROLLER_MAX_UPGRADE_PER_TICK, LAB_BOOST_ENERGY, LAB_BOOST_MINERAL, LAB_ENERGY_CAPACITY, LAB_MINERAL_CAPACITY,
    ResourceType, RoomXY, StructureType,
};

use crate::geometry::SortSmall;
use crate::nest::{Nest, View};
use crate::rules::boosts;
use crate::work::errands::{Errands, Patient, Shelf, Summons};
use crate::work::{Caste, Member};
use crate::world::{Command, Creep, CreepId, at, reaches};

/// An ant older than this is not called for its caste's boosts: it is at work, and they would last too short a time.
const YOUTH_TICKS: u32 = 100;
/// A patient that the labs have not served in this long goes to work as it is, unless it is asked for by name.
const PATIENCE_TICKS: u32 = 200;
/// A lab is kept loaded for this many parts, before any patient has come.
const STANDING_DOSES: u32 = 40;
const UPGRADERS: Patient = Patient::Caste(Caste::Upgrader);
const RAIDERS: Patient = Patient::Caste(Caste::Raider);

#[derive(Default)]
pub(super) struct Boosting {
    wards: Vec<Ward>,
    /// When each patient was first called.
    admitted: Vec<(CreepId, u32)>,
    /// How many compounds were prescribed at the last review.
    prescribed: usize,
}

#[derive(Clone, Copy)]
struct Ward {
    compound: ResourceType,
    lab: RoomXY,
    /// The parts that the nest can boost with it, and what the lab holds.
    doses: u32,
    held: u32,
}

impl Boosting {
    pub fn has_news(&self, errands: &Errands) -> bool {
        self.prescribed != compounds(errands).count()
    }

    pub fn holds(&self, lab: RoomXY) -> bool {
        self.wards.iter().any(|ward| ward.lab == lab)
    }

    /// What reactions may not count on.
    pub fn set_aside(&self, compound: ResourceType) -> u32 {
        self.ward(compound).map_or(0, |ward| ward.held)
    }

    fn ward(&self, compound: ResourceType) -> Option<&Ward> {
        self.wards.iter().find(|ward| ward.compound == compound)
    }
}

fn compounds(errands: &Errands) -> impl Iterator<Item = ResourceType> {
    errands.prescriptions.iter().flat_map(|prescription| prescription.compounds.iter().copied())
}

/// Whether boosts are wanted for more than upgrading.
pub(super) fn is_urgent(nest: &Nest) -> bool {
    let others = nest.board.errands.prescriptions.iter().filter(|prescription| prescription.patient != UPGRADERS);
    others.flat_map(|it| &it.compounds).any(|compound| nest.industry.boosting.ward(*compound).is_some())
}

/// The parts of an ant that are still to be boosted with a compound prescribed for it.
fn parts_due(errands: &Errands, member: &Member, creep: &Creep, compound: ResourceType) -> u32 {
    let young = member.life + YOUTH_TICKS > member.body.lifetime();
    let is_for_it = |patient| patient == Patient::Ant(member.id) || (young && patient == Patient::Caste(member.caste));
    if !errands.prescriptions.iter().any(|it| is_for_it(it.patient) && it.compounds.contains(&compound)) {
        return 0;
    }
    let part = boosts::part(compound);
    creep.limbs.iter().filter(|limb| Some(limb.part) == part && limb.boost.is_none()).count() as u32
}

/// At level 8 the controller takes 15 energy a tick, and only a boost makes more of it.
fn prescribe_for_upgraders(nest: &mut Nest, view: &View) {
    if view.controller.level == 8 && nest.board.upgrading.rule.allows() && nest.industry.labs.any() {
        let parts = CONTROLLER_MAX_UPGRADE_PER_TICK;
        nest.industry.wants.raise(boosts::UPGRADE[0], 2 * parts * LAB_BOOST_MINERAL);
        // A weaker compound that is being made, or made into a stronger one, is left to the reactions.
        let is_free = |it| it == boosts::UPGRADE[0] || !nest.industry.labs.uses(it);
        let best = boosts::best(boosts::UPGRADE, parts, |it| if is_free(it) { nest.industry.doses(it) } else { 0 });
        nest.board.errands.prescribe(UPGRADERS, best.as_slice(), view.now());
    }
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    nest.board.errands.prescriptions.retain(|prescription| prescription.until > view.now());
    prescribe_for_upgraders(nest, view);
    nest.board.errands.prescriptions.sort_small_by_key(|prescription| prescription.patient == UPGRADERS);
    let (industry, errands) = (&mut nest.industry, &nest.board.errands);
    let old = std::mem::take(&mut industry.boosting.wards);
    industry.boosting.prescribed = compounds(errands).count();
    industry.boosting.admitted.retain(|(id, _)| view.world.creep(*id).is_some());
    let labs = || industry.labs.all.iter().rev().filter_map(|xy| view.room.structure(StructureType::Lab, *xy));

    for compound in compounds(errands).filter(|compound| boosts::part(*compound).is_some()) {
        let was_ward = |xy| old.iter().find(|ward| ward.lab == xy).map(|ward| ward.compound);
        let is_input = |xy| industry.labs.all.iter().take(2).any(|input| *input == xy);
        let best = labs().filter(|lab| !industry.boosting.holds(lab.xy)).min_by_key(|lab| {
            let kept = was_ward(lab.xy);
            (
                kept != Some(compound),
                kept.is_some(),
                is_input(lab.xy),
                lab.goods.amount(compound) == 0,
                lab.goods.total(),
            )
        });
        let Some(lab) = best.filter(|_| industry.boosting.ward(compound).is_none()) else { continue };
        let reacting = labs().filter(|other| other.xy != lab.xy && industry.labs.uses(compound));
        let tied_up: u32 = reacting.map(|other| other.goods.amount(compound)).sum();
        let doses = industry.stock.of(compound).saturating_sub(tied_up) / LAB_BOOST_MINERAL;
        if doses == 0 {
            continue;
        }
        let due = |member| Some(parts_due(errands, member, view.world.creep(member.id)?, compound));
        let due: u32 = nest.census.members.iter().filter_map(due).sum();
        // A squad comes all at once, and ages while it waits.
        let for_squad =
            errands.prescriptions.iter().any(|it| it.patient == RAIDERS && it.compounds.contains(&compound));
        let standing = if for_squad { LAB_MINERAL_CAPACITY / LAB_BOOST_MINERAL } else { STANDING_DOSES };
        let [least, level] = [due.max(standing / 2), due.max(standing)];
        let store = view.room.target(lab);
        let wrong = lab.goods.iter().filter(|(held, _)| *held != compound);
        shelves.extend(wrong.map(|(held, _)| Shelf::emptied(store, held, 0)));
        let level = (level * LAB_BOOST_MINERAL).min(LAB_MINERAL_CAPACITY);
        shelves.push(Shelf::filled(store, compound, least * LAB_BOOST_MINERAL, level));
        shelves.push(Shelf::filled(store, ResourceType::Energy, LAB_ENERGY_CAPACITY / 2, LAB_ENERGY_CAPACITY));
        industry.boosting.wards.push(Ward { compound, lab: lab.xy, doses, held: lab.goods.amount(compound) });
    }
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let (boosting, errands, now) = (&mut nest.industry.boosting, &mut nest.board.errands, view.now());
    if boosting.wards.is_empty() {
        return;
    }
    let mut busy_labs = Vec::new();
    for member in nest.census.members.iter().filter(|member| member.pos.room_name() == nest.name) {
        let by_name = errands.prescriptions.iter().any(|it| it.patient == Patient::Ant(member.id));
        let Some(creep) = view.world.creep(member.id) else { continue };
        let visits = boosting.wards.iter().filter_map(|ward| {
            let parts =
                Some(parts_due(errands, member, creep, ward.compound).min(ward.doses)).filter(|due| *due > 0)?;
            let lab = view.room.structure(StructureType::Lab, ward.lab)?;
            let ready =
                lab.goods.amount(ward.compound) >= parts * LAB_BOOST_MINERAL && lab.energy >= parts * LAB_BOOST_ENERGY;
            // Only an ant that was asked for by name waits for a lab to be loaded.
            (ready || by_name).then_some((ready, lab))
        });
        let next = visits.min_by_key(|(ready, lab)| (!ready, lab.xy.get_range_to(member.pos.xy())));
        let Some((ready, lab)) = next else { continue };
        match boosting.admitted.iter().find(|(id, _)| *id == member.id) {
            Some((_, since)) if !by_name && now.abs_diff(*since) > PATIENCE_TICKS => continue,
            None if !creep.spawning => boosting.admitted.push((member.id, now)),
            _ => {}
        }
        let (creep_id, to) = (member.id, at(nest.name, lab.xy));
        // While it waits, it leaves the chemist room.
        let (range, purpose) = if ready { (1, "going to be boosted") } else { (3, "waiting for a boost") };
        errands.summonses.push(Summons { creep: creep_id, to, range, purpose, chore: None });
        if ready && !creep.spawning && reaches(member.pos, to, 1) && !busy_labs.contains(&to) {
            busy_labs.push(to);
            commands.push(Command::Boost { lab: to, creep: creep_id });
        }
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let wards = nest.industry.boosting.wards.iter();
    let wards: Vec<_> = wards.map(|ward| format!("{} for {} parts", ward.compound, ward.doses)).collect();
    (!wards.is_empty()).then(|| format!("boosting: labs are set aside for {}", wards.join(", ")))
}
