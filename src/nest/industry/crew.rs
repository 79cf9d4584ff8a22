//! The ants of a nest's industry: who tends which shelf, and when the queen is asked for each.

use screeps::{ResourceType, StructureType};

use super::{boosting, extractor, ghodium};
use crate::ant::{chemist, steward};
use crate::nest::larder::BARE_STORAGE;
use crate::nest::queen::{QUEUE_TICKS, is_taking_over};
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::errands::Shelf;
use crate::work::{Caste, Request, urgency};
use crate::world::at;

/// Goods lying about are worth a new chemist from this amount. One that is already there picks up less.
const WORTH_A_CHEMIST: u32 = 500;
const WORTH_A_WALK: u32 = 50;

/// The steward has the shelves that it can serve without a step, and the chemist the rest.
pub(super) fn divide(nest: &mut Nest, view: &View, mut shelves: Vec<Shelf>) {
    let room = view.room;
    let least = if nest.census.of(Caste::Chemist).next().is_some() { WORTH_A_WALK } else { WORTH_A_CHEMIST };
    let containers = room.all(StructureType::Container).iter().filter(|it| Some(it.xy) != extractor::seat(nest));
    let strays =
        containers.flat_map(|it| it.goods.iter().map(|(resource, amount)| (room.target(it), resource, amount)));
    let spills = room.spills.iter().filter(|spill| spill.resource != ResourceType::Energy && !spill.xy.is_room_edge());
    let spills =
        spills.map(|it| (crate::world::Target { pos: at(room.name, it.xy), kind: it.holder }, it.resource, it.amount));
    let litter = strays.chain(spills).filter(|&(_, _, amount)| amount >= least && view.scent.danger == 0);
    shelves.extend(litter.map(|(store, resource, _)| Shelf::emptied(store, resource, 0)));

    let hub = nest.plan().map(|plan| plan.hub).filter(|hub| room.storage().is_some_and(|it| it.xy.is_near_to(*hub)));
    let in_reach = |xy| hub.is_some_and(|hub| hub.is_near_to(xy));
    let terminal_in_reach = room.terminal().is_none_or(|terminal| in_reach(terminal.xy));
    let errands = &mut nest.board.errands;
    (errands.steward_shelves, errands.chemist_shelves) = shelves.into_iter().partition(|shelf| {
        in_reach(shelf.store.pos.xy()) && (terminal_in_reach || shelf.resource == ResourceType::Energy)
    });
}

pub(super) fn assign(nest: &mut Nest, view: &View) {
    let hatched = nest.census.of(Caste::Steward).filter(|it| view.world.creep(it.id).is_some_and(|it| !it.spawning));
    let eldest = hatched.min_by_key(|steward| steward.life);
    nest.board.errands.hub = eldest.and_then(|steward| Some((at(nest.name, nest.plan()?.hub), steward.id)));
    nest.board.errands.spawns_unserved =
        view.room.spawn_energy < view.room.spawn_capacity && nest.census.of(Caste::Brood).next().is_none();
}

pub fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    let Some(storage) = view.room.storage() else { return };
    requests.extend(steward(nest, view, max_cost, storage.energy));
    // A nest that is starting again needs every egg for its income.
    if [Caste::Miner, Caste::Brood].iter().all(|caste| nest.census.of(*caste).next().is_some()) {
        requests.extend(extractor::request(nest, view, max_cost));
        requests.extend(ghodium::request(nest, view, max_cost));
        requests.extend(chemist(nest, view, max_cost));
    } else if boosting::is_urgent(nest) {
        requests.extend(chemist(nest, view, max_cost));
    }
}

fn lacks(nest: &Nest, caste: Caste, spawn_ticks: u32) -> bool {
    nest.census.of(caste).all(|member| member.life <= spawn_ticks + QUEUE_TICKS)
}

fn has_work(shelves: &[Shelf], view: &View) -> bool {
    shelves.iter().any(|shelf| shelf.fetch(view.room, 1).is_some())
}

fn steward(nest: &Nest, view: &View, max_cost: u32, stored: u32) -> Option<Request> {
    let body = steward::body(max_cost, view.controller.level)?;
    if !lacks(nest, Caste::Steward, body.spawn_ticks()) {
        return None;
    }
    let has_work = has_work(&nest.board.errands.steward_shelves, view);
    let holds_the_larder = stored < BARE_STORAGE && view.room.terminal().is_some_and(|it| it.energy >= BARE_STORAGE);
    let links_wait = is_taking_over(nest, view) && nest.board.mines.iter().any(|mine| mine.link.is_some());
    let urgency = match () {
        _ if has_work && holds_the_larder => urgency::SURVIVAL + urgency::FULL_SCENT,
        _ if links_wait => urgency::BROOD + urgency::FULL_SCENT,
        _ => urgency::RELIEF,
    };
    (has_work || nest.industry.links.has_hub())
        .then(|| Request::new(Caste::Steward, body, urgency).funded_by(Signal::Logistics))
}

fn chemist(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let body = chemist::body(max_cost)?;
    let (urgency, signal) = match boosting::is_urgent(nest) {
        true => (urgency::HOME_GUARD, Signal::War),
        // Nobody else empties the links.
        false if nest.industry.links.far => (urgency::BROOD + urgency::FULL_SCENT, Signal::Logistics),
        false => (urgency::NEW_MINE, Signal::Logistics),
    };
    (lacks(nest, Caste::Chemist, 0) && has_work(&nest.board.errands.chemist_shelves, view))
        .then(|| Request::new(Caste::Chemist, body, urgency).funded_by(signal))
}
