//! Porters: they carry goods from one nest to another.

use super::Ant;

pub(super) fn act(ant: &mut Ant) {
    ant.rest();
}
