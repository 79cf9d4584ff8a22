//! A nest with no safe mode left makes one from ghodium. One ant must bring it all at once.

use screeps::{CARRY_CAPACITY, ResourceType::Ghodium, SAFE_MODE_COST};

use crate::ant::hauler;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::errands::{Chore, Summons};
use crate::work::{Caste, Member, Request, urgency};
use crate::world::{Command, Creep, Load, reaches};

const PURPOSE: &str = "making a safe mode from ghodium";
const LEAST_LIFE: u32 = 150;

pub(super) fn is_wanted(view: &View) -> bool {
    view.controller.safe_modes == 0
        && view.room.storage().is_some()
        && !view.atlas.rulings().leaving.contains(&view.room.name)
}

fn bearers<'a>(nest: &'a Nest, view: &View<'a>) -> impl Iterator<Item = &'a Creep> + use<'a> {
    let (world, is_large) = (view.world, |ant: &&Member| ant.body.capacity() >= SAFE_MODE_COST && ant.post.is_none());
    nest.census.of(Caste::Porter).filter(is_large).filter_map(move |ant| world.creep(ant.id))
}

fn stored(view: &View) -> u32 {
    view.room.depots().map(|depot| depot.amount(Ghodium)).sum()
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    // Its way to the controller may lead out of the walls.
    if !is_wanted(view) || nest.board.garrison.curfew {
        return;
    }
    let held = |it: &Creep| it.goods.amount(Ghodium);
    let is_able = |it: &&Creep| {
        !it.spawning
            && (held(it) > 0 || it.life_left(view.now()) > LEAST_LIFE)
            && it.load() == held(it)
            && held(it) + stored(view) >= SAFE_MODE_COST
    };
    let Some(bearer) = bearers(nest, view).filter(is_able).max_by_key(|it| held(it)) else { return };
    let (controller, lack) = (nest.board.places.controller, SAFE_MODE_COST.saturating_sub(held(bearer)));
    let depot = view.room.depots().max_by_key(|depot| depot.amount(Ghodium)).filter(|_| lack > 0);
    let chore = depot
        .map(|it| Chore::Take(view.room.target(it), Load { resource: Ghodium, amount: lack.min(it.amount(Ghodium)) }));
    commands.extend((lack == 0 && reaches(bearer.pos, controller, 1)).then_some(Command::MakeSafeMode(bearer.id)));
    let summons = Summons {
        creep: bearer.id,
        to: chore.map_or(controller, |it| it.store().pos),
        range: 1,
        purpose: PURPOSE,
        chore,
    };
    nest.board.errands.summonses.push(summons);
}

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let body =
        hauler::body(max_cost, SAFE_MODE_COST / CARRY_CAPACITY, false).filter(|it| it.capacity() >= SAFE_MODE_COST)?;
    let is_lacking = || bearers(nest, view).all(|it| it.life_left(view.now()) <= LEAST_LIFE);
    (is_wanted(view) && stored(view) >= SAFE_MODE_COST && is_lacking())
        .then(|| Request::new(Caste::Porter, body, urgency::RELIEF).funded_by(Signal::Defense))
}
