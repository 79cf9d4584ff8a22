//! Other people's creeps.

use screeps::StructureType;
use screeps::find::Find;

use super::store;
use crate::game::api::Thing;
use crate::rules::Might;
use crate::world::{Room, Stranger};

/// Returns this tick's objects, in the order of `room.strangers`.
pub fn refresh(room: &mut Room, object: &Thing, now: u32, allies: &[String]) -> Vec<Thing> {
    let power_creeps = room.our_controller().map(|_| object.found(Find::HostilePowerCreeps));
    let objects: Vec<_> = object.found(Find::HostileCreeps).chain(power_creeps.into_iter().flatten()).collect();
    let mut known = std::mem::take(&mut room.strangers);
    for creep in &objects {
        let id = creep.id().as_string().unwrap_or_default();
        let met = known.iter().position(|stranger| *stranger.id == id).map(|index| known.swap_remove(index));
        let mut stranger = met.unwrap_or_else(|| meet(creep, &id));
        // A boost is given where the creep stood on the last tick.
        let labs = room.all(StructureType::Lab);
        let at_lab = labs.iter().any(|lab| lab.ours == Some(false) && lab.xy.is_near_to(stranger.pos.xy()));
        stranger.pos = creep.pos();
        stranger.ally = allies.iter().any(|ally| ally.trim().eq_ignore_ascii_case(&stranger.owner));
        stranger.dies_at = now + creep.ticks_to_live();
        if std::mem::replace(&mut stranger.hits, creep.hits()) != stranger.hits || at_lab {
            stranger.limbs = store::limbs(creep);
            stranger.might = Might::of(&stranger.limbs);
        }
        room.strangers.push(stranger);
    }
    objects
}

fn meet(creep: &Thing, id: &str) -> Stranger {
    Stranger {
        id: id.into(),
        owner: creep.owner().and_then(|owner| owner.username()).unwrap_or_default().into(),
        ally: false,
        pos: creep.pos(),
        limbs: Vec::new(),
        might: Might::default(),
        hits: 0,
        hits_max: creep.hits_max(),
        dies_at: 0,
    }
}
