//! Quarriers: they mine the mineral.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
