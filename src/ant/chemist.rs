//! Chemists: they serve the labs.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
