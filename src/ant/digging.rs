//! A nest with no spawn dies with its last ant, so every ant that can build digs a new one, whatever its caste.

use super::carry::Progress;
use super::{Ant, State, Stimulus, building, pioneer};
use crate::work::{Caste, Job};

/// Returns whether that has taken the ant's turn.
pub(super) fn act(ant: &mut Ant) -> bool {
    let Some(job) = ant.board.works.digging else { return false };
    let stock = ant.board.supplies.iter().map(|supply| supply.stock).sum();
    if !can_help(ant, job, stock) {
        return false;
    }
    let is_fed = ant.board.largest_load > 0 && (stock > 0 || ant.board.supplies.iter().any(|it| it.inflow > 0.0));
    if is_fed || !ant.is_home() {
        building::act(ant, job);
    } else if pioneer::forage(ant) == Progress::Done {
        building::work(ant, job);
    }
    (ant.mind.stimulus, ant.mind.choice) = (Stimulus::NoSpawn, None);
    true
}

/// A miner stays at its source until the nest has the energy. Pioneers know their work.
fn can_help(ant: &Ant, job: Job, stock: u32) -> bool {
    let (body, birth) = (ant.creep.body, ant.mind.birth);
    let mining = ant.board.mines.iter().any(|mine| mine.open && Some(mine.source) == birth.post);
    // Once it has left, some of that energy is in hand.
    let needed =
        if matches!(ant.mind.state, State::Working(_) | State::Collecting(_)) { job.cost / 2 } else { job.cost };
    body.work > 0
        && body.carry > 0
        && ant.creep.goods.is_empty()
        && birth.caste != Caste::Pioneer
        && !(mining && stock < needed)
}
