//! Collectors: they fetch goods from far away in one trip or a few: a deposit's, a keeper room's mineral, a bank's power.

use screeps::{Position, ResourceType, StructureType};

use super::{Ant, State, Stimulus, goods, slayer};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Kind, Labour, Load, Target, at};

const RETURNING: State = State::Busy("carrying goods home");

pub fn digging_body(energy: u32) -> Option<Body> {
    Body::largest(energy, 5, |n| Body::worker(3 * n, 2 * n, 5 * n))
}

pub fn bearing_body(energy: u32, load: u32) -> Option<Body> {
    Body::largest(energy, load.div_ceil(screeps::CARRY_CAPACITY), |n| Body::worker(0, n, n))
}

pub(super) fn act(ant: &mut Ant) {
    let Some(post) = ant.mind.birth.post else { return ant.retire(Stimulus::LostPost) };
    let route = ant.senses.trails.route(ant.senses.world, ant.board.home, post.room_name());
    let walk = route.map_or(0, |route| route.laden_ticks());
    let laden = !ant.creep.goods.is_empty();
    if laden && (ant.mind.state == RETURNING || ant.space() == 0 || ant.life() <= walk || !ant.reaches(post, 49)) {
        ant.enter(RETURNING, if ant.space() > 0 && ant.life() <= walk { Stimulus::Age } else { Stimulus::Load });
        goods::bring_home(ant);
    } else if !laden
        && ant.is_home()
        && (ant.life() < 2 * walk || (ant.mind.state == RETURNING && ant.creep.body.work == 0))
    {
        ant.retire(if ant.life() < 2 * walk { Stimulus::Age } else { Stimulus::LostPost });
    } else if ant.room.name != post.room_name() {
        ant.enter(State::Busy("walking out to collect"), Stimulus::Work);
        // A looser goal could lie in a pocket that walls cut off from the post.
        ant.go(Goal::beside(post));
    } else if !collect(ant, post) {
        if laden { ant.enter(RETURNING, Stimulus::LostPost) } else { ant.retire(Stimulus::LostPost) }
    }
}

/// Returns whether there is, or will be, anything to take.
fn collect(ant: &mut Ant, post: Position) -> bool {
    ant.enter(State::Busy("collecting"), Stimulus::Work);
    let room = ant.room;
    if ant.senses.atlas.get(room.name).is_some_and(|it| it.has_stronghold_by(ant.now() + 2 * slayer::LEAVING_TICKS)) {
        return false;
    }
    if let Some(spill) =
        room.spills.iter().find(|spill| spill.resource != ResourceType::Energy && spill.xy.in_range_to(post.xy(), 2))
    {
        let load = Load { resource: spill.resource, amount: spill.amount };
        goods::fetch(ant, Target { pos: at(room.name, spill.xy), kind: spill.holder }, load);
        return true;
    }
    let deposit =
        room.deposits.iter().find(|deposit| deposit.xy == post.xy()).map(|deposit| (Kind::Deposit, deposit.ready_at));
    let mineral = room.mineral.filter(|mineral| mineral.xy == post.xy() && mineral.amount > 0);
    let extractor = mineral
        .and(room.structure(StructureType::Extractor, post.xy()))
        .map(|extractor| (Kind::Mineral, extractor.ready_at));
    let Some((kind, ready_at)) = deposit.or(extractor) else {
        // A broken bank's ruin can take a few ticks to be noticed.
        ant.go(Goal::near(post, 4));
        if room.structure(StructureType::PowerBank, post.xy()).is_some() {
            ant.mind.since = ant.now();
        }
        return ant.now() - ant.mind.since < 20;
    };
    // An extractor rests five ticks after each use, and is not read again in between.
    let ready =
        ready_at <= ant.now() && (kind == Kind::Deposit || ant.now().is_multiple_of(screeps::EXTRACTOR_COOLDOWN + 1));
    if ant.go(Goal::beside(post)) && ready {
        ant.orders.labour = Some(Labour::Harvest(Target { pos: post, kind }));
    }
    true
}
