//! What the drives of builders and upgraders have them do. Each returns whether it had work to offer.

use super::{Ant, building, carry, goods, upgrading, withdrawal};
use crate::work::{Caste, Job, Sink};

/// A worker goes no further to fill the spawns.
const LONGEST_FILLING_WALK: u32 = 12;

/// With no drive roused, it waits at the controller, and upgrades if the nest allows that.
pub(super) fn act(ant: &mut Ant) {
    if !goods::shed(ant) && !upgrade(ant) {
        ant.rest();
    }
}

pub(super) fn build(ant: &mut Ant) -> bool {
    let suits = |job: &Job| {
        let needed = ant.board.works.allowance * 2.0 >= ant.creep.body.work as f32;
        ant.mind.birth.caste == Caste::Builder
            || (needed && ant.reaches(job.target.pos, 49) && building::would_help(ant.creep.body, job, ant.board))
    };
    let able = ant.board.works.allowance > 0.0 && ant.creep.goods.is_empty();
    let job = able.then(|| building::choose(ant)).flatten();
    let job = job.filter(|job| suits(job) && !withdrawal::shuns(ant, job.target.pos.room_name()));
    job.map(|job| building::act(ant, job)).is_some()
}

pub(super) fn upgrade(ant: &mut Ant) -> bool {
    // At level 8 the upgraders already give the controller all that it takes.
    let spare = ant.mind.birth.caste == Caste::Builder && ant.room.our_controller().is_some_and(|it| it.level == 8);
    (!spare && ant.creep.goods.is_empty()).then(|| upgrading::act(ant)).is_some()
}

/// Carriers have had their turn, so what the spawns still lack is what nobody is bringing.
pub(super) fn fill(ant: &mut Ant) -> bool {
    let board = &*ant.board;
    let walk = ant.creep.body.ticks_per_step() * board.ticks_between(ant.pos(), board.places.first_spawn);
    let is_wanted =
        board.demands.first().is_some_and(|it| it.sink == Sink::Spawns && it.lack_in(0) >= ant.energy.min(200));
    let able = ant.energy * 2 >= ant.creep.capacity.max(1) && ant.is_home() && walk <= LONGEST_FILLING_WALK;
    (is_wanted && able && carry::start_delivering(ant, |sink| sink == Sink::Spawns))
        .then(|| carry::deliver(ant))
        .is_some()
}
