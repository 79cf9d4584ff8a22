//! Clears what another bot left in a room: stores are emptied first, then whatever is in the plan's way comes down.

use screeps::StructureType;

use crate::ant::hauler;
use crate::blueprint::Plan;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Structure};

/// Less than this is not worth keeping a building for.
const LEAST_SPOILS: u32 = 100;
/// One porter is laid for each so much.
const SPOILS_PER_PORTER: u32 = 20_000;
const MOST_PORTERS: u32 = 3;
const PORTER_CARRY: u32 = 16;
/// Each is an intent.
const MOST_AT_ONCE: usize = 20;

pub(super) fn review(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let room = view.room;
    let (mut spoils, mut doomed) = (Vec::new(), Vec::new());
    for structure in &room.structures {
        let unwanted =
            structure.ours == Some(false) || nest.plan().is_some_and(|plan| is_in_the_way(structure, plan, view));
        if !unwanted {
            continue;
        }
        // Goods need a storage of ours, which cannot be built while this one stands.
        let blocks_storage = structure.kind == StructureType::Storage && view.controller.level >= 4;
        let goods = if blocks_storage { 0 } else { structure.goods.total() };
        let can_be_emptied = structure.kind != StructureType::Nuker;
        match can_be_emptied && structure.energy + goods >= LEAST_SPOILS {
            true => spoils.push(room.target(structure)),
            false => doomed.push(room.target(structure)),
        }
    }
    nest.board.garrison.spoils = spoils;
    let misplaced = room.sites.iter().filter(|site| site.kind.is_obstacle()).filter(|site| {
        let mut here = nest.plan().into_iter().flat_map(|plan| &plan.placements).filter(|it| it.xy == site.xy);
        let unbuilt = Structure { ours: Some(true), hits: 1, ..Structure::new(site.kind, site.xy) };
        here.any(|planned| planned.kind != site.kind)
            && nest.plan().is_some_and(|plan| is_in_the_way(&unbuilt, plan, view))
    });
    commands.extend(misplaced.map(|site| Command::RemoveSite(crate::world::at(room.name, site.xy))));
    // The game destroys nothing while an enemy is in the room.
    if room.strangers.is_empty() {
        doomed.truncate(MOST_AT_ONCE);
        doomed.iter().for_each(|target| nest.defence.watch.forget(*target));
        commands.extend(doomed.into_iter().map(Command::Destroy));
    }
}

/// Whether it stands where the plan now wants something else. Spawns and stores of ours are never given up.
fn is_in_the_way(structure: &Structure, plan: &Plan, view: &View) -> bool {
    use StructureType::{Container, Extractor, Link, Rampart, Road, Spawn, Storage, Terminal, Wall};
    let (kind, level) = (structure.kind, view.controller.level);
    let removable = (structure.ours == Some(true) || matches!(kind, Wall | Container)) && structure.hits > 0;
    if !removable || matches!(kind, Spawn | Storage | Terminal | Rampart | Extractor) {
        return false;
    }
    if plan.all(kind).any(|planned| planned.xy == structure.xy) {
        return false;
    }
    let mut here = plan.placements.iter().filter(|planned| planned.xy == structure.xy);
    let blocks = match kind {
        // A wall on the perimeter does a rampart's work, but ants must be able to pass.
        Wall => here.any(|planned| planned.kind != Rampart),
        Container => here.any(|planned| planned.level <= level && !matches!(planned.kind, Road | Rampart)),
        _ => here.any(|planned| planned.level <= level && planned.kind != Rampart),
    };
    let seat = plan.source_seats.contains(&structure.xy) || plan.feeder == structure.xy || plan.hub == structure.xy;
    // A link is of use only where the plan has it, and takes the place of one that would be.
    let crowds = kind == Link && view.room.all(Link).len() as u32 >= Link.controller_structures(level.into());
    blocks || crowds || (seat && structure.blocks())
}

pub(super) fn porters(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let garrison = &nest.board.garrison;
    if garrison.spoils.is_empty() {
        return None;
    }
    let stores = view.room.structures.iter().filter(|store| garrison.spoils.contains(&view.room.target(store)));
    let stored = view.room.storage().is_some();
    let amount: u32 = stores.map(|store| store.energy + if stored { store.goods.total() } else { 0 }).sum();
    let wanted = amount.div_ceil(SPOILS_PER_PORTER).min(MOST_PORTERS);
    let body = hauler::body(max_cost, PORTER_CARRY, false)
        .filter(|_| (nest.census.of(Caste::Porter).count() as u32) < wanted)?;
    Some(Request::new(Caste::Porter, body, urgency::RELIEF).funded_by(Signal::Logistics))
}
