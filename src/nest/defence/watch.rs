//! Turns what happens in a room into the field's threats and hooks.

use screeps::{RAMPART_DECAY_AMOUNT, RoomXY, StructureType, TOWER_ENERGY_COST, TOWER_POWER_ATTACK};

use super::safe_mode::vitals;
use crate::pheromone::{Field, Hook, Threat};
use crate::rules::Might;
use crate::trail::Shelter;
use crate::world::{Kind, Room, Target, World, warlike_among};

/// An enemy this near a spawn, tower or store may be through the walls.
const INTRUDER_RANGE: u8 = 3;

/// What a nest last saw of its own room.
#[derive(Default)]
pub struct Watch {
    standing: Vec<(StructureType, RoomXY)>,
    seen_at: u32,
    /// When each nuke lands. `None` until the room has first been seen.
    nukes: Option<Vec<u32>>,
}

impl Watch {
    /// What we pull down ourselves is no alarm.
    pub fn forget(&mut self, doomed: Target) {
        self.standing.retain(|(kind, xy)| (Kind::Structure(*kind), *xy) != (doomed.kind, doomed.pos.xy()));
    }

    /// Returns whether a nuke has appeared or landed.
    pub fn observe(&mut self, room: &Room, field: &mut Field, now: u32) -> bool {
        if self.seen_at != room.changed_at {
            self.seen_at = room.changed_at;
            let lost = self.standing.iter().filter(|(kind, xy)| room.structure(*kind, *xy).is_none());
            lost.for_each(|(kind, _)| field.fire(room.name, Hook::StructureDestroyed(*kind), now));
            // A rampart that decays before it was ever mended is no alarm.
            let ours = room.structures.iter().filter(|it| it.ours == Some(true) && it.hits > RAMPART_DECAY_AMOUNT);
            self.standing = ours.map(|structure| (structure.kind, structure.xy)).collect();
        } else if !room.strangers.is_empty() && now.is_multiple_of(super::CHORE_TICKS) {
            self.seen_at = 0;
        }
        let known = self.nukes.as_deref().unwrap_or_default();
        let landings = room.nukes.iter().map(|nuke| nuke.lands_at);
        if self.nukes.is_some() && landings.clone().eq(known.iter().copied()) {
            return false;
        }
        // After a reset, only a nuke that has just been launched is news.
        let fresh = |lands_at: u32| lands_at.saturating_sub(now) + super::CHORE_TICKS > screeps::NUKE_LAND_TIME;
        let news = landings.clone().filter(|&at| if self.nukes.is_some() { !known.contains(&at) } else { fresh(at) });
        (0..news.count()).for_each(|_| field.fire(room.name, Hook::NukeDetected, now));
        self.nukes = Some(landings.collect());
        true
    }
}

/// The hostiles in a room against what we have there.
pub fn threat(world: &World, room: &Room) -> Threat {
    let hostiles = room.hostiles().filter(|hostile| !hostile.is_keeper());
    if hostiles.clone().next().is_none() {
        return Threat::default();
    }
    let here = world.creeps.iter().filter(|creep| creep.pos.room_name() == room.name && !creep.spawning);
    let soldiers: u32 = here.map(|creep| Might { dismantle: 0, ..Might::of(&creep.limbs) }.strength()).sum();
    let towers = room.ours(StructureType::Tower).filter(|tower| tower.energy >= TOWER_ENERGY_COST).count() as u32;
    let own_strength = (soldiers + towers * TOWER_POWER_ATTACK / 2) as f32;
    let hostile_strength = hostiles.clone().map(|hostile| hostile.might.strength()).sum::<u32>() as f32;
    let is_warlike = warlike_among(hostiles.clone());
    let warlike = hostiles.clone().filter(|hostile| is_warlike(hostile));
    let armed = warlike.clone().next().is_some() && !room.is_in_our_safe_mode(world.time);
    let reached = |xy: RoomXY| warlike.clone().any(|hostile| hostile.pos.xy().in_range_to(xy, INTRUDER_RANGE));
    let breached = armed
        && hostile_strength * 2.0 > own_strength
        && vitals(room).any(|vital| reached(vital.xy))
        && world.chart(room.name).is_some_and(|chart| {
            let shelter = Shelter::new(room, &chart.ground);
            vitals(room).any(|vital| reached(vital.xy) && shelter.is_exposed(vital.xy, 1))
        });
    let invaders = hostiles.clone().all(|hostile| hostile.is_invader());
    Threat { hostiles: hostiles.count() as u32, armed, hostile_strength, own_strength, breached, invaders }
}
