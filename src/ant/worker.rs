//! Builders and upgraders: they build and repair as far as the `build` scent allows, and upgrade otherwise.

use super::{Ant, building, goods, upgrading};
use crate::work::{Caste, Job};

pub(super) fn act(ant: &mut Ant) {
    if goods::shed(ant) {
        return;
    }
    let suits = |job: &Job| {
        let needed = ant.board.build_allowance * 2.0 >= ant.creep.body.work as f32;
        ant.mind.birth.caste == Caste::Builder
            || (needed && ant.reaches(job.target.pos, 49) && building::would_help(ant.creep.body, job, ant.board))
    };
    let Some(job) = building::choose(ant).filter(|job| ant.board.build_allowance > 0.0 && suits(job)) else {
        // At level 8 the upgraders already give the controller all that it takes.
        let spare = ant.mind.birth.caste == Caste::Builder && ant.room.our_controller().is_some_and(|it| it.level == 8);
        return if spare { ant.rest() } else { upgrading::act(ant) };
    };
    building::act(ant, job);
}
