//! A drainer shows itself on the enemy's exit and heals outside. It is laid while that costs the enemy's towers more
//! than it costs us, and never again once they are seen to hold their fire.

use screeps::{CREEP_LIFE_TIME, HEAL_POWER, RoomName, StructureType, TOWER_ENERGY_COST};

use super::Fort;
use crate::geometry::exits;
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Duty, March};
use crate::world::{Chart, Creep, Labour, World};

/// After so many visits, what the towers really spend replaces the forecast.
const TRIAL_VISITS: u32 = 20;

#[derive(Default)]
pub(super) struct Drain {
    visits: u32,
    /// The visits on which it was struck.
    volleys: u32,
    was_inside: bool,
}

impl Drain {
    /// The body that drains most for its price, if it repays that in the life that is left after a `walk`.
    pub fn body(&self, (fort, chart): (&Fort, &Chart), capacity: u32, walk: u32) -> Option<Body> {
        // Its way may lead to any exit.
        let harm = exits(&chart.ground).map(|xy| fort.tower_harm(xy)).max()?;
        // Its armour takes a whole volley, so that it keeps its legs.
        let tough = harm.div_ceil(100);
        let body = Body::largest(capacity, u32::MAX, |heal| Body { tough, heal, moves: tough + heal, ..Body::EMPTY })?;
        let round = harm.div_ceil(body.heal * HEAL_POWER) + 2;
        let drawn = CREEP_LIFE_TIME.saturating_sub(walk) / round
            * fort.all(StructureType::Tower).count() as u32
            * TOWER_ENERGY_COST;
        let share = if self.visits < TRIAL_VISITS { 1.0 } else { self.volleys as f32 / self.visits as f32 };
        (drawn as f32 * share > body.cost() as f32).then_some(body)
    }

    pub fn duty(&mut self, creep: &Creep, target: RoomName, world: &World) -> Option<Duty> {
        let (here, is_hurt) = (creep.pos.room_name(), creep.hits < creep.hits_max);
        if std::mem::replace(&mut self.was_inside, here == target) {
            (self.visits, self.volleys) = (self.visits + 1, self.volleys + u32::from(is_hurt));
        }
        (self.visits < TRIAL_VISITS || self.volleys > 0).then_some(())?;
        let march = match here == target {
            // The exit itself takes it out again.
            true if creep.pos.is_room_edge() => March::Halt,
            true => March::Toward(Goal::room(world.neighbours(target).next()?)),
            false => March::Toward(Goal::room(if is_hurt { here } else { target })),
        };
        let labour = (is_hurt || here == target).then_some(Labour::Heal(creep.id));
        Some(Duty { labour, ..Duty::new(march, "draining the enemy's towers") })
    }

    pub fn explain(&self) -> Option<String> {
        let Self { visits, volleys, .. } = self;
        (*visits > 0).then(|| format!("Campaign drain: the towers have fired on {volleys} of {visits} visits."))
    }
}
