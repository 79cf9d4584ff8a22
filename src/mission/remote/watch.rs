//! What `peril` posts in a remote: a standing guard while it is still worked, and a lookout once it is not. The
//! lookout renews the scent for as long as the enemy keeps coming, at the price of one leg.

use screeps::RoomName;

use crate::ant::{scout, soldier};
use crate::mission::{Context, Home, Requests};
use crate::pheromone::{Signal, Slow};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Caste, urgency};

const LEAST_PERIL: f32 = 22.0;
/// A guard has one step of size for each of these.
const PERIL_PER_SIZE: f32 = 7.0;

pub(super) fn request(home: &Home, rooms: impl Iterator<Item = RoomName>, context: &Context, requests: &mut Requests) {
    for room in rooms.filter(|room| home.max_cost().is_some() && context.atlas.rulings().mines(*room) != Some(false)) {
        let (peril, now) = (context.field.scent(room)[Slow::Peril], context.now());
        let is_quiet = context.atlas.get(room).is_some_and(|it| it.is_vacant(now) && it.menace_at(now).is_none());
        let worked = home.nest.board.mines.iter().any(|mine| mine.lasting && mine.source.room_name() == room);
        let size = (peril / PERIL_PER_SIZE) as u32;
        // A guard too small for the peril would only add to it.
        let guard = Some(soldier::skirmisher(size)).filter(|body: &Body| body.fits(home.capacity()));
        let (caste, body) = if worked { (Caste::Soldier, guard) } else { (Caste::Scout, Some(scout::BODY)) };
        let crew = context.crew(caste, Goal::room(room).pos);
        crew.fill(
            u32::from(is_quiet && peril >= LEAST_PERIL),
            home,
            body,
            (urgency::REMOTE_GUARD, Signal::Defense),
            requests,
        );
    }
}
