//! Creeps that the bot did not lay. Each works where its body and its place suit, or is left to age. None is killed.

use screeps::{CREEP_SPAWN_TIME, RoomXY};

use crate::rules::Body;
use crate::work::{Birth, Caste};
use crate::world::{Creep, World, at};

/// An egg may wait this long for a free tile beside the spawn.
const HATCHING_SLACK: u32 = 20;

/// Another bot's names may look like ours, but only ours end with the tick on which the creep was laid.
pub(super) fn is_adopted(creep: &Creep) -> bool {
    let laid_at = creep.name.rsplit('_').next().and_then(|serial| u32::from_str_radix(serial, 16).ok());
    let Some((birth, laid_at)) = Birth::from_name(&creep.name).zip(laid_at) else { return true };
    let whole = Body::of(creep.limbs.iter().map(|limb| limb.part));
    let hatching = creep.dies_at.checked_sub(laid_at.saturating_add(whole.lifetime()));
    birth.name(laid_at) != creep.name
        || hatching.is_none_or(|ticks| ticks > whole.size() * CREEP_SPAWN_TIME + HATCHING_SLACK)
}

/// What a creep with another bot's name is to do. One that is found at work keeps that work.
pub fn birth(creep: &Creep, world: &World) -> Birth {
    let (body, home) = (creep.body, creep.pos.room_name());
    let room = world.rooms.get(&home);
    let range = |xy: RoomXY| xy.get_range_to(creep.pos.xy());
    let source = room.and_then(|room| room.sources.iter().find(|source| range(source.xy) <= 1));
    let controller = room.and_then(|room| room.controller.as_ref()).map(|controller| controller.xy);
    let at_ours = room.and_then(|room| room.our_controller()).is_some_and(|controller| range(controller.xy) <= 3);
    let (caste, post) = match Caste::suited_to(body) {
        Caste::Builder | Caste::Miner if source.is_some() && body.work > body.carry => {
            (Caste::Miner, source.map(|source| source.xy))
        }
        Caste::Builder if at_ours && body.work > body.carry => (Caste::Upgrader, None),
        // It has one part to mend the road as it goes.
        Caste::Builder if body.carry >= 4 * body.work => (Caste::Hauler, None),
        Caste::Reserver => (Caste::Reserver, controller.filter(|xy| range(*xy) <= 1)),
        // A healer is too dear to be sent scouting.
        Caste::Scout if body.heal > 0 => (Caste::Medic, None),
        caste => (caste, None),
    };
    Birth { caste, home, post: post.map(|xy| at(home, xy)) }
}
