//! Porters: they take energy to a besieged nest, carry goods out of a doomed one, and empty other people's stores.
//! With none of that to do they haul.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus, goods, hauler, spoils};
use crate::trail::Goal;
use crate::work::garrison::Evacuation;
use crate::world::{Kind, Load, Target};

/// The energy that a terminal is given first, to pay for sending the rest.
const POSTAGE: u32 = 10_000;

/// It walks where there are no roads.
pub fn body(energy: u32) -> Option<crate::rules::Body> {
    hauler::body(energy, screeps::MAX_CREEP_SIZE, false)
}

pub(super) fn act(ant: &mut Ant) {
    if let Some(post) = ant.mind.birth.post {
        take_energy_to(ant, post);
    } else if !((ant.board.garrison.evacuation != Evacuation::Nothing && move_out(ant)) || spoils::empty(ant)) {
        hauler::act(ant);
    }
}

/// The nest at `post` adopts it when it arrives.
fn take_energy_to(ant: &mut Ant, post: Position) {
    ant.enter(State::Busy("taking energy to a besieged nest"), Stimulus::Post);
    match ant.room.storage().filter(|storage| ant.is_home() && ant.space() > 0 && storage.energy > 0) {
        Some(storage) => goods::fetch(ant, ant.room.target(storage), Load::energy(storage.energy)),
        None => drop(ant.go(Goal::near(post, 3))),
    }
}

/// Empties the storage into the terminal, or else into the haven. Returns whether that has taken its turn.
pub(super) fn move_out(ant: &mut Ant) -> bool {
    let Some(haven) = ant.board.garrison.haven else { return false };
    let Some(home) = ant.senses.world.rooms.get(&ant.board.home) else { return false };
    let terminal = home.ours(StructureType::Terminal).find(|terminal| terminal.room_for_energy() > 0);
    let wanted = home.storage().and_then(|storage| match terminal {
        Some(terminal) if terminal.energy < POSTAGE && storage.energy > 0 => Some(Load::energy(storage.energy)),
        _ => storage.goods.dearest(storage.energy),
    });
    match (ant.creep.load() > 0, wanted, home.storage().map(|storage| home.target(storage).pos)) {
        (_, Some(load), Some(pos)) if ant.is_home() && ant.space() > 0 => {
            goods::fetch(ant, Target { pos, kind: Kind::Structure(StructureType::Storage) }, load);
        }
        (true, ..) if terminal.is_some() && ant.is_home() => {
            goods::bring(ant, ant.board.drop_off, &[StructureType::Terminal])
        }
        (true, ..) => goods::bring(ant, haven, &[StructureType::Storage]),
        // It does not walk back into a room that the enemy holds.
        (false, Some(_), Some(pos)) if ant.board.garrison.shelter.is_none() => drop(ant.go(Goal::beside(pos))),
        _ => return false,
    }
    ant.enter(State::Busy("carrying the nest's goods away"), Stimulus::Evacuation);
    true
}
