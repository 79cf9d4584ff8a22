//! Raiders: they march with a force.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
