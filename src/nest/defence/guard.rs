//! The soldiers that a nest asks its queen for.

use crate::ant::soldier;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::{Caste, Request, urgency};

/// One soldier is kept for each step of `defense` above the first.
const DEFENSE_PER_SOLDIER: f32 = 35.0;

pub(super) fn request(nest: &Nest, view: &View, purse: u32, requests: &mut Vec<Request>) {
    let wanted = (view.scent[Signal::Defense] / DEFENSE_PER_SOLDIER) as usize;
    if nest.census.of(Caste::Soldier).filter(|soldier| soldier.post.is_none()).count() < wanted {
        let strength = view.room.hostiles().map(|hostile| hostile.might.strength()).sum::<u32>().max(60);
        let request = |body| Request::new(Caste::Soldier, body, urgency::HOME_GUARD).funded_by(Signal::Defense);
        requests.extend(soldier::body(purse, 2 * strength).map(request));
    }
}
