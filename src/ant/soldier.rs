//! Soldiers: they guard one room, and close with whatever threatens it.

use screeps::{ATTACK_POWER, StructureType};

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Kind, Labour, Shot, Target};

/// A body of about that `strength`, or the strongest that `energy` buys.
pub fn body(energy: u32, strength: u32) -> Option<Body> {
    Body::largest(energy, strength.div_ceil(ATTACK_POWER).max(1), |n| Body { attack: n, moves: n, ..Body::EMPTY })
}

pub(super) fn act(ant: &mut Ant) {
    let post = ant.mind.birth.post.unwrap_or(ant.board.lounge);
    let Some(enemy) = enemy(ant).filter(|_| ant.is_home() || ant.room.name == post.room_name()) else {
        ant.enter(State::Guarding, Stimulus::Alarm);
        ant.go(Goal::near(post, 4));
        return;
    };
    ant.enter(State::Fighting, Stimulus::Alarm);
    ant.go(Goal::beside(enemy.pos));
    if ant.creep.body.attack > 0 && ant.reaches(enemy.pos, 1) {
        ant.orders.labour = Some(Labour::Attack(enemy));
    }
    if ant.creep.body.ranged > 0 && ant.reaches(enemy.pos, 3) {
        ant.orders.shot = Some(Shot::At(enemy));
    }
}

fn enemy(ant: &Ant) -> Option<Target> {
    let foes = ant.room.hostiles().filter(|foe| !foe.is_keeper() && (ant.is_home() || foe.might.is_armed()));
    let nearest = foes.min_by_key(|foe| foe.pos.get_range_to(ant.pos()));
    let core = || ant.room.all(StructureType::InvaderCore).first().map(|core| ant.room.target(core));
    nearest.map(|foe| Target { pos: foe.pos, kind: Kind::Stranger }).or_else(core)
}
