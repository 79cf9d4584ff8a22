//! Operators: power creeps. Their nest's industry summons them to each task.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
