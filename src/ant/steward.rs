//! Stewards: they stand at the hub and move goods among its stores.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
