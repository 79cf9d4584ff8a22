//! Medics: each stands behind one slayer at a power bank.

use screeps::StructureType;

use super::{Ant, State, Stimulus};
use crate::rules::Body;
use crate::trail::Goal;
use crate::world::{Creep, Labour, reaches};

pub const BODY: Body = Body { heal: 25, moves: 25, ..Body::EMPTY };

pub(super) fn act(ant: &mut Ant) {
    let Some(post) = ant.mind.birth.post else { return ant.retire(Stimulus::LostPost) };
    if ant.room.name == post.room_name() && ant.room.structure(StructureType::PowerBank, post.xy()).is_none() {
        return ant.retire(Stimulus::LostPost);
    }
    ant.enter(State::Busy("healing at a power bank"), Stimulus::Work);
    let at_bank = ant.senses.world.creeps.iter().filter(|creep| reaches(creep.pos, post, 2));
    let slayers = at_bank.clone().filter(|creep| creep.body.heal == 0 && creep.capacity == 0);
    let medics_by = |slayer: &Creep| {
        at_bank
            .clone()
            .filter(|medic| medic.body.heal > 0 && medic.id != ant.creep.id && medic.pos.is_near_to(slayer.pos))
            .count()
    };
    let charge = slayers.clone().min_by_key(|slayer| (medics_by(slayer), slayer.pos.get_range_to(ant.pos())));
    let patient = slayers
        .filter(|slayer| ant.reaches(slayer.pos, 1) && slayer.hits < slayer.hits_max)
        .min_by_key(|slayer| slayer.hits);
    ant.orders.labour = patient.map(|patient| Labour::Heal(patient.id));
    ant.go(charge.map_or(Goal::near(post, 3), |slayer| Goal::beside(slayer.pos)));
}
