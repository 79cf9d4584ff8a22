//! Any ant may be summoned by its nest's industry: to the labs before it starts work, or, an operator, to its next task.

use super::{Ant, State, Stimulus};
use crate::trail::Goal;
use crate::work::errands::Chore;

/// Returns whether that has taken its turn.
pub(super) fn interrupt(ant: &mut Ant) -> bool {
    let Some(&summons) = ant.board.errands.summons(ant.creep.id) else { return false };
    ant.enter(State::Busy(summons.purpose), Stimulus::Summons);
    if ant.go(Goal::near(summons.to, summons.range))
        && let Some(chore) = summons.chore
    {
        perform(ant, chore);
    }
    true
}

pub(super) fn perform(ant: &mut Ant, chore: Chore) {
    match chore {
        Chore::Take(from, load) => ant.orders.take = Some((from, load)),
        Chore::Give(to, load) => ant.orders.give = Some((to, load)),
    }
}
