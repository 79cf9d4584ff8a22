//! Turns what happens in a room into the field's threats and hooks.

use screeps::{RoomXY, StructureType, TOWER_POWER_ATTACK};

use crate::pheromone::{Field, Hook, Threat};
use crate::rules::Might;
use crate::world::{Nuke, Room, World};

/// What a nest last saw of its own room.
#[derive(Default)]
pub struct Watch {
    standing: Vec<(StructureType, RoomXY)>,
    seen_at: u32,
    nukes: Vec<Nuke>,
}

impl Watch {
    pub fn observe(&mut self, room: &Room, field: &mut Field, now: u32) {
        if self.seen_at != room.changed_at {
            self.seen_at = room.changed_at;
            for &(kind, xy) in &self.standing {
                if room.structure(kind, xy).is_none() {
                    field.fire(room.name, Hook::StructureDestroyed(kind), now);
                }
            }
            let ours = room.structures.iter().filter(|structure| structure.ours == Some(true));
            self.standing = ours.map(|structure| (structure.kind, structure.xy)).collect();
        }
        if self.nukes != room.nukes {
            for _ in room.nukes.iter().filter(|nuke| !self.nukes.contains(nuke)) {
                field.fire(room.name, Hook::NukeDetected, now);
            }
            self.nukes.clone_from(&room.nukes);
        }
    }
}

/// The hostiles in a room against what we have there.
pub fn threat(world: &World, room: &Room) -> Threat {
    let hostiles = room.hostiles().filter(|hostile| !hostile.is_keeper());
    if hostiles.clone().next().is_none() {
        return Threat::default();
    }
    let here = world.creeps.iter().filter(|creep| creep.pos.room_name() == room.name);
    let soldiers: u32 = here.map(|creep| Might::of(&creep.limbs).strength()).sum();
    let towers =
        room.ours(StructureType::Tower).filter(|tower| tower.energy > 0).count() as u32 * TOWER_POWER_ATTACK / 2;
    Threat {
        hostiles: hostiles.clone().count() as u32,
        armed: hostiles.clone().any(|hostile| hostile.might.is_armed()) && !room.is_in_our_safe_mode(world.time),
        hostile_strength: hostiles.map(|hostile| hostile.might.strength()).sum::<u32>() as f32,
        own_strength: (soldiers + towers) as f32,
        breached: false,
    }
}
