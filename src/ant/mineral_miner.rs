//! Mineral miners: they dig the nest's mineral into the container under them.

use screeps::{CREEP_LIFE_TIME, EXTRACTOR_COOLDOWN, StructureType};

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Kind, Labour, Target, at};

const MOST_WORK: u32 = 36;
const WORK_PER_MOVE: u32 = 4;

/// No larger than it takes to dig what is `left` in one life.
pub fn body(energy: u32, left: u32) -> Option<Body> {
    let digs = CREEP_LIFE_TIME * 9 / 10 / (EXTRACTOR_COOLDOWN + 1);
    let most = left.div_ceil(digs).clamp(WORK_PER_MOVE, MOST_WORK);
    Body::largest(energy, most, |work| Body::worker(work, 0, work.div_ceil(WORK_PER_MOVE)))
}

pub(super) fn act(ant: &mut Ant) {
    let Some(home) = ant.senses.world.rooms.get(&ant.board.home) else { return };
    let Some(mineral) = home.mineral.filter(|mineral| mineral.amount > 0) else {
        return ant.retire(Stimulus::LostPost);
    };
    let Some(seat) = ant.board.errands.extractor else { return ant.enter(State::Resting, Stimulus::LostPost) };
    ant.enter(State::Busy("digging the mineral"), Stimulus::Work);
    let ready = home.structure(StructureType::Extractor, mineral.xy).is_some_and(|it| it.ready_at <= ant.now());
    let space = home.structure(StructureType::Container, seat.xy()).map_or(0, |it| it.room_for(mineral.kind));
    if ant.go(Goal::on(seat)) && ready && space >= ant.creep.body.work {
        ant.orders.labour = Some(Labour::Harvest(Target { pos: at(home.name, mineral.xy), kind: Kind::Mineral }));
    }
}
