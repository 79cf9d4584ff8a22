//! Raiders: they do what their campaign or order has written for them, and go home when it has no more use for them.

use screeps::ResourceType;

use super::{Ant, State, Stimulus, Stride, goods};
use crate::trail::{Choices, Goal};
use crate::work::{Caste, March};
use crate::world::{Labour, Load, Target};

pub(super) fn act(ant: &mut Ant) {
    if !obey(ant) {
        disband(ant);
    }
}

/// Returns whether a mission has written its turn.
pub(super) fn obey(ant: &mut Ant) -> bool {
    let duty = ant.senses.duties.iter().find(|(id, _)| *id == ant.creep.id);
    let Some(&(_, duty)) = duty else { return false };
    ant.enter(State::Busy(duty.words), Stimulus::Duty);
    (ant.orders.labour, ant.orders.shot) = (duty.labour, duty.shot);
    match duty.march {
        March::Halt => ant.stride = Stride::Onto(Choices::default()),
        March::Onto(xy) => ant.stride = Stride::Onto([xy].into_iter().collect()),
        March::Toward(goal) => drop(ant.go(goal)),
        March::Loot(place) => loot(ant, place),
    }
    true
}

/// Fighters and carriers are of use at home. The rest are not.
fn disband(ant: &mut Ant) {
    let caste = Caste::suited_to(crate::rules::Body::of(ant.creep.limbs.iter().map(|limb| limb.part)));
    if goods::shed(ant) {
        return;
    }
    if !matches!(caste, Caste::Soldier | Caste::Hauler) {
        return ant.retire(Stimulus::LostPost);
    }
    if ant.creep.body.heal > 0 && (ant.creep.hits < ant.creep.hits_max || ant.room.is_fortified()) {
        ant.orders.labour = Some(Labour::Heal(ant.creep.id));
    }
    ant.enter(State::Busy("going home from a mission"), Stimulus::LostPost);
    ant.go(Goal::near(ant.board.places.parking, 3));
    if ant.is_home() {
        (ant.mind.birth.caste, ant.mind.birth.post, ant.mind.state) = (caste, None, State::Resting);
    }
}

fn loot(ant: &mut Ant, place: Goal) {
    let best = (ant.room.name == place.pos.room_name() && ant.space() > 0).then(|| best_loot(ant, place)).flatten();
    if let Some((from, load)) = best {
        goods::fetch(ant, from, load);
    } else if ant.creep.load() == 0 {
        ant.go(Goal::near(place.pos, place.range.max(1)));
    } else {
        goods::bring_home(ant);
    }
}

/// Goods before energy, and the nearest first.
fn best_loot(ant: &Ant, place: Goal) -> Option<(Target, Load)> {
    let trails = ant.senses.trails;
    let open = ant.room.loot(ant.board.larder.is_some()).filter(|(from, _)| {
        place.holds(from.pos)
            && !trails.surfaces.tile(from.pos).is_guarded()
            && trails.elbow_room(from.pos).next().is_some()
    });
    open.min_by_key(|(from, load)| (load.resource == ResourceType::Energy, from.pos.get_range_to(ant.pos())))
}
