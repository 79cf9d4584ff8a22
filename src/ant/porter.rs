//! Porters: they take energy to a besieged nest, carry goods out of a doomed one, and empty other people's stores.
//! With none of that to do they haul.

use screeps::{Position, StructureType};

use super::{Ant, State, Stimulus, goods, hauler, spoils};
use crate::trail::Goal;
use crate::work::garrison::{Evacuation, Garrison};
use crate::world::Load;

/// The energy that a terminal is given first, to pay for sending the rest.
pub const POSTAGE: u32 = 10_000;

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

/// Empties the nest's stores into the terminal, or else into the haven. Returns whether that has taken its turn.
pub(super) fn move_out(ant: &mut Ant) -> bool {
    let Garrison { haven, ships, .. } = ant.board.garrison;
    let Some(home) = ant.senses.world.rooms.get(&ant.board.home) else { return false };
    let terminal = home.terminal().filter(|terminal| ships && terminal.room_for_energy() > 0);
    let Some(haven) = haven.or(terminal.map(|_| ant.board.places.drop_off)) else { return false };
    let stores = home.stores_to_empty(ships).filter(|store| !store.is_disrupted());
    let energy = stores.clone().find(|it| it.energy > 0).map(|it| (home.target(it), Load::energy(it.energy)));
    let goods = stores.into_iter().find_map(|it| Some((home.target(it), it.goods.dearest(0)?)));
    let wanted = if terminal.is_some_and(|it| it.energy < POSTAGE) { energy.or(goods) } else { goods.or(energy) };
    match (ant.creep.load() > 0, wanted) {
        (_, Some((store, load))) if ant.is_home() && ant.space() > 0 => goods::fetch(ant, store, load),
        (true, _) if terminal.is_some() && ant.is_home() => {
            goods::bring(ant, ant.board.places.drop_off, &[StructureType::Terminal])
        }
        (true, _) => goods::bring(ant, haven, &[StructureType::Storage, StructureType::Terminal]),
        // It does not walk back into a room that the enemy holds.
        (false, Some((store, _))) if ant.board.garrison.shelter.is_none() => drop(ant.go(Goal::beside(store.pos))),
        _ => return false,
    }
    ant.enter(State::Busy("carrying the nest's goods away"), Stimulus::Evacuation);
    true
}
