//! Reservers: they hold a remote room's controller, which doubles what its sources yield.

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Holder, Labour};

pub fn body(energy: u32, most_claim: u32) -> Option<Body> {
    Body::largest(energy, most_claim, |claim| Body { claim, moves: claim, ..Body::EMPTY })
}

pub(super) fn act(ant: &mut Ant) {
    let Some(post) = ant.mind.birth.post else { return ant.retire(Stimulus::LostPost) };
    let entry = ant.senses.atlas.get(post.room_name());
    if entry.is_some_and(|entry| entry.owner != Holder::Nobody) {
        return ant.retire(Stimulus::LostPost);
    }
    if entry.is_some_and(|entry| entry.menace_at(ant.now()).is_some()) {
        return ant.rest_for(Stimulus::Closed(post.room_name()));
    }
    ant.enter(State::Reserving, Stimulus::Work);
    if ant.go(Goal::beside(post)) {
        ant.orders.labour = match ant.room.controller.as_ref().map(|controller| &controller.reserver) {
            // Breaking a player's reservation is an attack, which is never ours to start.
            Some(Holder::Other(name)) => (&**name == screeps::INVADER_USERNAME).then_some(Labour::AttackController),
            _ => Some(Labour::Reserve),
        };
    }
}
