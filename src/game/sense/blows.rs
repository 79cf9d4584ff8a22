//! Who struck us on the last tick, from the room's event log.

use std::rc::Rc;

use serde::Deserialize;

use crate::game::api::{Thing, by_id};
use crate::world::{Holder, Room};

const ATTACK: u8 = 1;
const ATTACK_CONTROLLER: u8 = 3;
/// A melee creep returns a blow whether it means to or not.
const HIT_BACK: u8 = 5;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event<'a> {
    event: u8,
    object_id: Option<&'a str>,
    #[serde(default, borrow)]
    data: Blow<'a>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Blow<'a> {
    target_id: Option<&'a str>,
    attack_type: Option<u8>,
}

/// The log is read only while another player has a creep here that could strike.
pub fn assailants(room: &Room, object: &Thing) -> Vec<Rc<str>> {
    let able = |foe: &&crate::world::Stranger| {
        foe.might.wrecking(1) > 0 || foe.limbs.iter().any(|limb| limb.part == screeps::Part::Claim)
    };
    let suspects = room.hostiles().filter(|foe| !foe.is_invader() && !foe.is_keeper()).filter(able);
    let log = suspects.clone().next().and_then(|_| object.event_log(true)).unwrap_or_default();
    let held = room.controller.as_ref().is_some_and(|it| it.owner == Holder::Us || it.reserver == Holder::Us);
    // Roads and containers have no owner, and belong to whoever holds the room.
    let is_ours = |id: &str| by_id(&id.into()).is_some_and(|target| target.my().unwrap_or(held));
    let events = serde_json::from_str::<Vec<Event>>(&log).unwrap_or_default();
    let struck = |id: &str| {
        events.iter().filter(|it| it.object_id == Some(id)).any(|Event { event, data, .. }| match *event {
            ATTACK => data.attack_type != Some(HIT_BACK) && data.target_id.is_some_and(is_ours),
            kind => kind == ATTACK_CONTROLLER && held,
        })
    };
    suspects.filter(|foe| struck(&foe.id)).map(|foe| foe.owner.clone()).collect()
}
