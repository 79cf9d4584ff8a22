//! Miners: they sit at one source for life, and build and mend the container under them.

use screeps::{BUILD_POWER, CREEP_LIFE_TIME, ENERGY_REGEN_TIME, HARVEST_POWER, Position, REPAIR_POWER, StructureType};

use super::{Ant, Hindrance, State, Stimulus, carry};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Kind, Labour, Target};

/// Digging stops at a full container, or at a pile of this much: in a nest with no storage, and in one with. A pile of
/// over 1,000 decays twice as fast, which a young nest accepts so that no hauler ever finds too little.
const LARGEST_PILE: [u32; 2] = [2000, 1000];
/// A container is read only every few ticks, so it may be fuller than it looks by this many digs.
const UNSEEN_DIGS: u32 = 3;
const MOST_WORK: u32 = 20;
/// A miner that paces itself means to finish this long before the source is refilled.
const SPARE_TICKS: u32 = 12;
/// Walking counts for more than its ticks: a slow miner clogs the trail and answers a vacancy late.
const WALK_WEIGHT: f32 = 1.6;

/// A body with up to `work` parts and the legs that make its working life cheapest.
pub fn body(energy: u32, work: u32, distance: u32, carry: u32) -> Option<Body> {
    let smallest = Body::largest(energy, work.min(MOST_WORK), |work| Body::worker(work, carry, 1))?;
    let cost_per_tick = |body: &Body| {
        let walk = (distance * body.ticks_per_step()) as f32 * WALK_WEIGHT;
        (body.size() + 2) as f32 / (CREEP_LIFE_TIME as f32 - walk).max(1.0)
    };
    let bodies = (1..=smallest.work).map(|moves| Body { moves, ..smallest }).filter(|body| body.fits(energy));
    bodies.min_by(|a, b| cost_per_tick(a).total_cmp(&cost_per_tick(b)))
}

pub(super) fn act(ant: &mut Ant) {
    if ant.mind.birth.post.is_none() {
        let nearest = ant.board.mines.iter().min_by_key(|mine| mine.source.get_range_to(ant.creep.pos));
        ant.mind.birth.post = nearest.map(|mine| mine.source);
    }
    let Some(post) = ant.mind.birth.post else { return ant.rest() };
    let (seat, seated, spots, link, is_whole) = match ant.board.mine(post) {
        Some(mine) if mine.open => {
            let sitter = mine.seated.and_then(|id| ant.senses.world.creep(id)).unwrap_or(ant.creep);
            let is_whole = mine.is_emptied_by(sitter.body);
            if is_whole && !mine.is_emptied_by(ant.creep.body) {
                return ant.retire(Stimulus::LostPost);
            }
            (mine.seat, mine.seated, mine.spots, mine.link, is_whole)
        }
        Some(_) => return ant.rest_for(Stimulus::Closed(post.room_name())),
        None => return ant.rest_for(Stimulus::LostPost),
    };
    ant.enter(State::Mining, Stimulus::Work);
    let footing = ant.senses.trails.surfaces.tile(seat);
    let goal = match seated {
        // A stranger stands on it.
        _ if footing.is_passable() && !footing.is_open() && spots > 1 => Goal::beside(post),
        Some(other) if other != ant.creep.id && ant.reaches(seat, 5) => {
            if spots > 1 {
                Goal::beside(post)
            } else {
                Goal::near(seat, 2)
            }
        }
        _ => Goal::on(seat),
    };
    ant.go(goal);
    if !ant.reaches(post, 1) {
        return;
    }
    let ore = ant.room.source(post.xy()).map_or(0, |source| source.energy);
    let yield_ = ant.creep.body.work * HARVEST_POWER;
    let link = link.and_then(|xy| ant.room.structure(StructureType::Link, xy));
    if let Some(link) = link.filter(|link| ant.space() < yield_ && link.xy.is_near_to(ant.pos().xy())) {
        ant.give_energy(ant.room.target(link), link.room_for_energy());
    }
    // What is dug anywhere but on the seat falls on the ground, and a whole miner has time to spare.
    let container = ant.room.structure(StructureType::Container, seat.xy()).filter(|it| !it.is_cluttered());
    let errands = &ant.board.errands;
    let drained = link.is_some_and(|link| errands.feeder_link.is_none_or(|feeder| feeder.xy() != link.xy))
        && errands.hub.is_some()
        // One that is full and could send is clogged, and haulers take over.
        && link.is_some_and(|link| link.room_for_energy() > 0 || link.ready_at > ant.now())
        && ant.creep.capacity >= yield_;
    let misplaced = ant.pos() != seat && ant.mind.held_up == 0 && footing.is_open();
    let room_left = match container {
        _ if (drained || container.is_some()) && misplaced && is_whole => 0,
        _ if drained => ant.space(),
        Some(container) => container.room_for_energy().saturating_sub(UNSEEN_DIGS * yield_) + ant.space(),
        None => {
            let pile: u32 = ant.room.loose_energy(ant.pos().xy(), 0).map(|(_, amount)| amount).sum();
            LARGEST_PILE[usize::from(ant.board.larder.is_some())].max(ant.board.largest_load).saturating_sub(pile)
        }
    };
    let digs = ore > 0 && yield_ <= room_left;
    ant.mind.hindrance = (ore > 0 && !digs && !misplaced).then_some(Hindrance::NoRoomForOre);
    if drained && ore == 0 && ant.space() * 2 > ant.creep.capacity {
        carry::take_at_hand(ant);
    }
    let dig = digs.then_some(Labour::Harvest(Target { pos: post, kind: Kind::Source }));
    let can_wait = ant.board.thrifty && is_ahead(ant, post);
    ant.orders.labour = upkeep(ant, seat, digs && !can_wait).or(dig.filter(|_| !can_wait));
    ant.orders.spare_labour = dig.filter(|_| ant.orders.labour.is_none());
}

/// Whether digging at the source's own rate would still empty it in time. Among keepers, time may be cut short.
fn is_ahead(ant: &Ant, post: Position) -> bool {
    ant.room.controller.is_some()
        && ant.room.source(post.xy()).is_some_and(|source| {
            let ticks = source.refills_at.saturating_sub(ant.now() + SPARE_TICKS);
            source.energy < ticks * source.capacity / ENERGY_REGEN_TIME
        })
}

/// Work on the container. Repairs wait for a pause in the digging unless it is falling apart.
fn upkeep(ant: &mut Ant, seat: Position, digs: bool) -> Option<Labour> {
    let work = ant.creep.body.work;
    let (labour, cost) = if ant.room.site(seat.xy()).is_some() {
        (Labour::Build(seat), work * BUILD_POWER)
    } else {
        let container = ant.room.structure(StructureType::Container, seat.xy())?;
        let damage = container.hits_max.saturating_sub(container.hits);
        let due = if digs { container.hits_max / 2 } else { work * REPAIR_POWER };
        (damage >= due).then(|| (Labour::Repair(ant.room.target(container)), work))?
    };
    let cost = cost.min(ant.creep.capacity);
    if ant.creep.energy < 2 * cost {
        carry::take_at_hand(ant);
    }
    (ant.creep.energy >= cost.max(1)).then_some(labour)
}
