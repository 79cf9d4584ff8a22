//! Takes down what a former owner left, walls that shut the ants out, and what the player has agreed to have moved. A
//! store is emptied first.

use screeps::StructureType;

use crate::ant::{hauler, spoils};
use crate::blueprint::Rebuild;
use crate::nest::{Nest, View, layout, rebuild};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};
use crate::world::{Command, Structure, at};

/// Less energy than this is not worth keeping a building for.
const LEAST_ENERGY: u32 = 100;
/// One porter is laid for each so much.
const SPOILS_PER_PORTER: u32 = 20_000;
const MOST_PORTERS: u32 = 3;
const PORTER_CARRY: u32 = 16;
/// Each is an intent.
const MOST_AT_ONCE: usize = 20;

/// What the last review decided, for `explain`.
#[derive(Default)]
pub(super) struct Clearing {
    rebuilding: Option<String>,
    /// Whether goods wait for somewhere to put them.
    stranded: bool,
}

pub(super) fn review(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let room = view.room;
    let taken = nest.plan().filter(|_| layout::is_just_taken(view));
    let is_leftover = |it: &&Structure| {
        let in_the_way = || {
            nest.walls_in_the_way().contains(&it.xy)
                || (it.hits > 0 && taken.is_some_and(|plan| plan.is_blocked_by(it.xy, it.kind)))
        };
        it.ours == Some(false) || (it.kind == StructureType::Wall && in_the_way())
    };
    let mut unwanted: Vec<_> = room.structures.iter().filter(is_leftover).collect();
    let rebuilding = nest.plan().filter(|plan| plan.rebuild == Rebuild::UnderWay).map(|plan| {
        let unbegun = room.sites.iter().filter(|site| site.kind.construction_cost() == Some(site.left));
        let misplaced = unbegun.filter(|site| plan.displaces(site.xy, site.kind));
        commands.extend(misplaced.map(|site| Command::RemoveSite(at(room.name, site.xy))));
        let piece = rebuild::next_piece(plan, view);
        unwanted.extend(piece);
        let next = match piece {
            Ok(it) => format!("The one at {},{} is next", it.xy.x, it.xy.y),
            Err(cause) => format!("The next waits for {cause}"),
        };
        format!("Rebuilding: {} pieces are still to move. {next}.", rebuild::pieces(plan, view).count())
    });
    let (full, mut doomed): (Vec<_>, Vec<_>) = unwanted.into_iter().partition(|it| holds_spoils(it));
    let stranded = full.iter().any(|it| !it.goods.is_empty() && !spoils::can_stow(view.world, room, it));
    nest.defence.clearing = Clearing { rebuilding, stranded };
    nest.board.garrison.spoils = full.into_iter().map(|it| room.target(it)).collect();
    // The game destroys nothing while an enemy is in the room.
    if room.strangers.is_empty() {
        doomed.truncate(MOST_AT_ONCE);
        for target in doomed.into_iter().map(|it| room.target(it)) {
            nest.defence.watch.forget(target);
            commands.push(Command::Destroy(target));
        }
    }
}

/// Nothing can be taken from a nuker, and our own working structures would only be filled again with energy.
fn holds_spoils(structure: &Structure) -> bool {
    structure.kind != StructureType::Nuker
        && (structure.goods.total() > 0 || (structure.energy >= LEAST_ENERGY && structure.ours != Some(true)))
}

pub(super) fn explain(nest: &Nest) -> Vec<String> {
    let (clearing, stores) = (&nest.defence.clearing, nest.board.garrison.spoils.len());
    let rebuild = nest.plan().and_then(|plan| match &plan.rebuild {
        Rebuild::None => None,
        Rebuild::Offered(offer) => Some(format!("{offer} To permit that: ants.rebuild(\"{}\")", nest.name)),
        Rebuild::Permitted => Some("Rebuilding: the fresh plan is being drawn.".into()),
        Rebuild::UnderWay => clearing.rebuilding.clone(),
    });
    let emptying = (stores > 0).then(|| format!("{stores} stores are to be emptied before they come down."));
    let stranded = "Their goods wait for a store of ours with room. To give them up, destroy the old store yourself.";
    let walls = nest.walls_in_the_way().iter().map(|xy| {
        format!(
            "The wall at {},{} shuts ants off from their work, and comes down once no stranger is here.",
            xy.x, xy.y
        )
    });
    rebuild.into_iter().chain(walls).chain(emptying).chain(clearing.stranded.then(|| stranded.into())).collect()
}

pub(super) fn porters(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let garrison = &nest.board.garrison;
    if garrison.spoils.is_empty() {
        return None;
    }
    let stores = view.room.structures.iter().filter(|store| garrison.spoils.contains(&view.room.target(store)));
    let goods =
        |store: &Structure| if spoils::can_stow(view.world, view.room, store) { store.goods.total() } else { 0 };
    let amount: u32 = stores.map(|store| store.energy + goods(store)).sum();
    let wanted = amount.div_ceil(SPOILS_PER_PORTER).min(MOST_PORTERS);
    let body = hauler::body(max_cost, PORTER_CARRY, false)
        .filter(|_| (nest.census.of(Caste::Porter).count() as u32) < wanted)?;
    Some(Request::new(Caste::Porter, body, urgency::RELIEF).funded_by(Signal::Logistics))
}
