//! Porters: they take energy to a besieged nest, carry goods out of a doomed one, and empty other people's stores.
//! With none of that to do they haul.

use screeps::{Position, ResourceType, StructureType};

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus, hauler};
use crate::trail::Goal;
use crate::work::garrison::Evacuation;
use crate::world::{Goods, Kind, Load, Structure, Target};

/// The energy that a terminal is given first, to pay for sending the rest.
const POSTAGE: u32 = 10_000;

/// It walks where there are no roads.
pub fn body(energy: u32) -> Option<crate::rules::Body> {
    hauler::body(energy, screeps::MAX_CREEP_SIZE, false)
}

pub(super) fn act(ant: &mut Ant) {
    if let Some(post) = ant.mind.birth.post {
        take_energy_to(ant, post);
    } else if !((ant.board.garrison.evacuation != Evacuation::Nothing && move_out(ant)) || empty_spoils(ant)) {
        hauler::act(ant);
    }
}

/// The nest at `post` adopts it when it arrives.
fn take_energy_to(ant: &mut Ant, post: Position) {
    ant.enter(State::Busy("taking energy to a besieged nest"), Stimulus::Alarm);
    let storage = ant.room.storage().filter(|storage| ant.is_home() && ant.space() > 0 && storage.energy > 0);
    match storage.map(|storage| (ant.room.target(storage), storage.energy)) {
        Some((storage, energy)) if ant.go(Goal::beside(storage.pos)) => drop(ant.take_energy(storage, energy)),
        Some(_) => {}
        None => drop(ant.go(Goal::near(post, 3))),
    }
}

/// What is best taken first from a store: energy is the cheapest thing in it.
pub fn dearest(energy: u32, goods: &Goods) -> Option<Load> {
    let dearest =
        goods.iter().filter(|(_, amount)| *amount > 0).max_by_key(|(it, amount)| (it.boost().is_some(), *amount));
    dearest
        .or((energy > 0).then_some((ResourceType::Energy, energy)))
        .map(|(resource, amount)| Load { resource, amount })
}

pub(super) fn fetch(ant: &mut Ant, from: Target, load: Load) {
    if ant.go(Goal::beside(from.pos)) {
        ant.orders.take = Some((from, Load { amount: load.amount.min(ant.space()), ..load }));
    }
}

fn unload(ant: &mut Ant, into: &Structure, load: Load) {
    let target = ant.room.target(into);
    if ant.go(Goal::beside(target.pos)) {
        ant.orders.give = Some((target, Load { amount: load.amount.min(into.room_for_energy()), ..load }));
    }
}

/// Empties the storage into the terminal, or else into the haven. Returns whether that has taken its turn.
pub(super) fn move_out(ant: &mut Ant) -> bool {
    let Some(haven) = ant.board.garrison.haven else { return false };
    let Some(home) = ant.senses.world.rooms.get(&ant.board.home) else { return false };
    let terminal = home.ours(StructureType::Terminal).find(|terminal| terminal.room_for_energy() > 0);
    let wanted = home.storage().and_then(|storage| match terminal {
        Some(terminal) if terminal.energy < POSTAGE && storage.energy > 0 => Some(Load::energy(storage.energy)),
        _ => dearest(storage.energy, &storage.goods),
    });
    let held = dearest(ant.creep.energy, &ant.creep.goods);
    let room = ant.room;
    match (held, wanted, ant.board.larder) {
        (_, Some(load), Some(pos)) if ant.is_home() && ant.space() > 0 => {
            fetch(ant, Target { pos, kind: Kind::Structure(StructureType::Storage) }, load);
        }
        (Some(load), ..) => match (terminal.filter(|_| ant.is_home()), room.storage()) {
            (Some(terminal), _) => unload(ant, terminal, load),
            _ if room.name != haven.room_name() => drop(ant.go(Goal::near(haven, 2))),
            (_, Some(storage)) if storage.room_for_energy() > 0 => unload(ant, storage, load),
            _ if ant.go(Goal::near(haven, 2)) => ant.orders.drop = Some(load),
            _ => {}
        },
        // It does not walk back into a room that the enemy holds.
        (None, Some(_), Some(pos)) if ant.board.garrison.shelter.is_none() => drop(ant.go(Goal::beside(pos))),
        _ => return false,
    }
    ant.enter(State::Busy("carrying the nest's goods away"), Stimulus::Alarm);
    true
}

/// Takes what the room's last owner left. Goods wait for a storage of ours.
fn empty_spoils(ant: &mut Ant) -> bool {
    if ant.board.garrison.spoils.is_empty() || !ant.is_home() {
        return false;
    }
    if carry::shed_goods(ant) {
        return true;
    }
    if ant.energy > 0 {
        if carry::deliver(ant) == Progress::Done && ant.energy > 0 && carry::start_delivering(ant, |_| true) {
            carry::deliver(ant);
        }
        return true;
    }
    let (room, none) = (ant.room, Goods::default());
    let offer = |target: &Target| {
        let Kind::Structure(kind) = target.kind else { return None };
        let store = room.structure(kind, target.pos.xy())?;
        Some((*target, dearest(store.energy, if room.storage().is_some() { &store.goods } else { &none })?))
    };
    let offers = ant.board.garrison.spoils.iter().filter_map(offer);
    let Some((from, load)) = offers.min_by_key(|(from, _)| from.pos.get_range_to(ant.pos())) else { return false };
    ant.enter(State::Busy("emptying what the last owner left"), Stimulus::Forage);
    fetch(ant, from, load);
    true
}
