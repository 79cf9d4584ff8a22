//! The soldiers that clear a nest's remotes of invaders and their cores.

use crate::ant::soldier;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};

pub fn request(nest: &Nest, view: &View, purse: u32, requests: &mut Vec<Request>) {
    for mine in nest.board.remote_rooms() {
        let Some(entry) = view.atlas.get(mine.source.room_name()) else { continue };
        let menace = entry.menace_at(view.now());
        if (menace.is_some() || entry.core.is_some()) && nest.census.at(Caste::Soldier, mine.source).next().is_none() {
            let strength = menace.map_or(300, |menace| 3 * menace.strength);
            let request = |body| {
                Request::new(Caste::Soldier, body, urgency::OUTPOST_GUARD).at(mine.source).funded_by(Signal::Defense)
            };
            requests.extend(soldier::body(purse, strength).map(request));
        }
    }
}
