//! What the account may not do here. The game shows neither its rooms on other shards nor, on every server, its access
//! to this one. But it checks both before it looks at an action's target, so a call with none asks for free.

use screeps::{
    Part, action_error_codes::ClaimControllerErrorCode as Claim,
    action_error_codes::UpgradeControllerErrorCode as Upgrade,
};

use super::CreepHandle;
use crate::world::World;

pub fn refresh(world: &mut World, handles: &[CreepHandle]) {
    let mut hatched = world.creeps.iter().zip(handles).filter(|(creep, _)| !creep.spawning);
    if let Some((_, handle)) = hatched.clone().next() {
        world.gcl_spent = handle.object.claim_nothing().ok().flatten() == Some(Claim::GclNotEnough as i32);
    }
    let worker = hatched.find(|(creep, _)| creep.limbs.iter().any(|limb| limb.part == Part::Work && limb.hits > 0));
    let Some((_, handle)) = worker else { return };
    // Where a server has no number for `ERR_ACCESS_DENIED`, the call gives nothing.
    let code = handle.object.upgrade_nothing();
    let restricted = code.is_none_or(|code| code < Upgrade::NoBodypart as i32);
    if restricted && !world.restricted {
        log::warn!("{}", World::RESTRICTED);
    }
    world.restricted = restricted;
}
