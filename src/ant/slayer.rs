//! Slayers: they keep a keeper room clear, or break a power bank with a medic behind them.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus};
use crate::geometry::around;
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Kind, Labour, Target, at};

/// It kills a keeper in about eight ticks, and heals on the way to the next.
pub const KEEPER_BODY: Body = Body { attack: 19, heal: 6, moves: 25, ..Body::EMPTY };
/// A bank strikes back with half of each blow, which is just what one medic heals.
pub const BANK_BODY: Body = Body { attack: 20, moves: 20, ..Body::EMPTY };
/// It picks no fight with less than this share of its hits.
const FIT: f32 = 0.9;
/// The last hits of a bank wait for those who will carry the power, unless it is about to vanish.
const LAST_HITS: u32 = 15_000;
const VANISHING_TICKS: u32 = 60;
/// It leaves this long before a stronghold deploys, behind the workers.
pub const LEAVING_TICKS: u32 = 100;

pub(super) fn act(ant: &mut Ant) {
    let Some(post) = ant.mind.birth.post else { return ant.retire(Stimulus::LostPost) };
    let doomed =
        ant.senses.atlas.get(post.room_name()).is_some_and(|it| it.has_stronghold_by(ant.now() + LEAVING_TICKS));
    if doomed {
        ant.enter(State::Busy("keeping out of a stronghold's room"), Stimulus::LostPost);
        ant.go(Goal::near(ant.board.places.parking, 3));
    } else if let State::Hunting(prey) = ant.mind.state
        && ant.room.name != prey.room_name()
    {
        // Walls split its room, and the way round leads through this one.
        ant.go(Goal::beside(prey));
    } else if ant.room.name != post.room_name() {
        ant.enter(State::Busy("marching to its post"), Stimulus::Work);
        ant.go(Goal::near(post, 6));
    } else if ant.room.all(StructureType::KeeperLair).is_empty() {
        crack(ant, post);
    } else {
        patrol(ant);
    }
    let beside = ant.room.hostiles().find(|it| it.is_keeper() && ant.reaches(it.pos, 1));
    let blow = beside.map(|keeper| Labour::Attack(Target { pos: keeper.pos, kind: Kind::Stranger }));
    ant.orders.labour = ant.orders.labour.or(blow);
    // Its legs take the first blows, so wounded it could not get past the keepers of another room.
    let is_at_exit = around(ant.pos().xy()).any(|xy| xy.is_room_edge()) && !ant.pos().is_room_edge();
    let is_shot_at = ant.room.hostiles().any(|it| ant.reaches(it.pos, 3));
    if !is_fit(ant) && ant.creep.body.heal > 0 && is_at_exit && !is_shot_at && !doomed {
        ant.go(Goal::on(ant.pos()));
    }
    if ant.orders.labour.is_none() && ant.creep.body.heal > 0 && ant.creep.hits < ant.creep.hits_max {
        ant.orders.labour = Some(Labour::Heal(ant.creep.id));
    }
}

fn is_fit(ant: &Ant) -> bool {
    ant.creep.hits as f32 >= ant.creep.hits_max as f32 * FIT
}

fn patrol(ant: &mut Ant) {
    let keepers = ant.room.hostiles().filter(|hostile| hostile.is_keeper());
    let Some(keeper) = keepers.min_by_key(|keeper| keeper.pos.get_range_to(ant.pos())) else {
        let next = ant.room.all(StructureType::KeeperLair).iter().min_by_key(|lair| lair.ready_at);
        if let Some(lair) = next.map(|lair| at(ant.room.name, lair.xy)) {
            ant.enter(State::Hunting(lair), Stimulus::Work);
            ant.go(Goal::beside(lair));
        }
        return;
    };
    if !is_fit(ant) && !ant.reaches(keeper.pos, 4) {
        ant.enter(State::Busy("healing itself"), Stimulus::Wounds);
        ant.go(Goal::near(keeper.pos, 6));
        return;
    }
    ant.enter(State::Hunting(keeper.pos), Stimulus::Work);
    ant.go(Goal::beside(keeper.pos));
}

fn crack(ant: &mut Ant, post: Position) {
    let Some(bank) = ant.room.structure(StructureType::PowerBank, post.xy()) else {
        return ant.retire(Stimulus::LostPost);
    };
    ant.enter(State::Busy("cracking a power bank"), Stimulus::Work);
    let near = ant.senses.world.creeps.iter().filter(|creep| crate::world::reaches(creep.pos, post, 10));
    let room_for_power: u32 = near.map(|creep| creep.capacity).sum();
    let awaited = bank.hits < LAST_HITS && room_for_power * 4 < bank.goods.total() * 3;
    let hurried = bank.decays_at.saturating_sub(ant.now()) < VANISHING_TICKS || ant.life() < VANISHING_TICKS;
    let sound = ant.creep.hits * 4 > ant.creep.hits_max * 3;
    if ant.go(Goal::beside(post)) && sound && (!awaited || hurried) {
        ant.orders.labour = Some(Labour::Attack(ant.room.target(bank)));
    }
}
