//! Raiders: they do what their campaign has written for them, and go home when it has no more use for them.

use screeps::{RoomName, StructureType};

use super::{Ant, State, Stimulus, Stride, goods};
use crate::trail::{Choices, Goal};
use crate::work::{Caste, March};
use crate::world::{Kind, Labour, Load, Target, at};

/// A smaller heap is not worth a step.
const LEAST_LOOT: u32 = 20;

pub(super) fn act(ant: &mut Ant) {
    let duty = ant.senses.duties.iter().find(|(id, _)| *id == ant.creep.id);
    let Some(&(_, duty)) = duty else { return disband(ant) };
    ant.enter(State::Busy(duty.words), Stimulus::Duty);
    (ant.orders.labour, ant.orders.shot) = (duty.labour, duty.shot);
    match duty.march {
        March::Halt => ant.stride = Stride::Onto(Choices::default()),
        March::Onto(xy) => ant.stride = Stride::Onto([xy].into_iter().collect()),
        March::Toward(goal) => drop(ant.go(goal)),
        March::Loot(room) => loot(ant, room),
    }
}

/// Fighters and carriers are of use at home. The rest are not.
fn disband(ant: &mut Ant) {
    let caste = Caste::suited_to(crate::rules::Body::of(ant.creep.limbs.iter().map(|limb| limb.part)));
    if !matches!(caste, Caste::Soldier | Caste::Hauler) {
        return ant.retire(Stimulus::LostPost);
    }
    if ant.creep.body.heal > 0 && (ant.creep.hits < ant.creep.hits_max || ant.room.is_fortified()) {
        ant.orders.labour = Some(Labour::Heal(ant.creep.id));
    }
    ant.enter(State::Busy("going home from a campaign"), Stimulus::LostPost);
    ant.go(Goal::near(ant.board.parking, 3));
    if ant.is_home() {
        (ant.mind.birth.caste, ant.mind.birth.post, ant.mind.state) = (caste, None, State::Resting);
    }
}

fn loot(ant: &mut Ant, room: RoomName) {
    let best = (ant.room.name == room && ant.space() > 0).then(|| best_loot(ant)).flatten();
    if let Some((from, load)) = best {
        goods::fetch(ant, from, load);
    } else if ant.creep.load() == 0 {
        ant.go(Goal::room(room));
    } else {
        goods::bring_home(ant);
    }
}

/// Goods before energy, and the nearest first. Nothing can be taken from under a rampart.
fn best_loot(ant: &Ant) -> Option<(Target, Load)> {
    use StructureType::{Container, Factory, Lab, Rampart, Storage, Terminal};
    let room = ant.room;
    let stores = [Storage, Terminal, Container, Lab, Factory].into_iter().flat_map(|kind| room.all(kind));
    let stored = stores.filter_map(|store| Some((room.target(store), store.goods.dearest(store.energy)?)));
    let spilt = room.spills.iter().map(|it| {
        (Target { pos: at(room.name, it.xy), kind: it.holder }, Load { resource: it.resource, amount: it.amount })
    });
    let is_energy = |load: &Load| load.resource == screeps::ResourceType::Energy;
    let open = stored.chain(spilt).filter(|(from, load)| {
        let tile = ant.senses.trails.surfaces.tile(from.pos);
        let reachable = !tile.is_guarded() && ant.senses.trails.elbow_room(from.pos).next().is_some();
        (load.amount >= LEAST_LOOT || !is_energy(load))
            && (from.kind == Kind::Pile || room.structure(Rampart, from.pos.xy()).is_none())
            && reachable
    });
    open.min_by_key(|(from, load)| (is_energy(load), from.pos.get_range_to(ant.pos())))
}
