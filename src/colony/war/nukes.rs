//! `nukeTarget` rises on a player's room that raids have not broken. The nests in range then load their nukers, and
//! launch when the player says so.

use screeps::{
    NUKE_LAND_TIME, NUKE_RANGE, NUKER_ENERGY_CAPACITY, NUKER_GHODIUM_CAPACITY, ResourceType, RoomName, StructureType,
};

use super::campaign::Campaign;
use super::targets::protection;
use crate::colony::Colony;
use crate::nest::industry::ARMING_SCENT;
use crate::pheromone::Signal;
use crate::world::{Command, Holder, Orders, Room, Structure, World, at, rooms_apart};

/// The need for `nukeTarget` that each defeat adds, and that a target has which no force can take.
const NEED_PER_DEFEAT: f32 = 35.0;
const UNBREAKABLE_NEED: f32 = 70.0;
/// Without an order, a nuke is launched only above this.
const LAUNCH_SCENT: f32 = 60.0;
/// It is aimed on a look that is no older than this.
const FRESH_TICKS: u32 = 3000;

pub(super) fn nukers(world: &World, target: RoomName) -> impl Iterator<Item = (&Room, &Structure)> {
    let near = world.rooms.values().filter(move |room| rooms_apart(room.name, target) <= NUKE_RANGE);
    near.flat_map(|room| room.ours(StructureType::Nuker).map(move |nuker| (room, nuker)))
}

/// A nuke kills every creep in a room, so none falls where we or an ally live or work.
pub(super) fn forbids(colony: &Colony, target: RoomName) -> Option<String> {
    let reserved = colony.atlas.get(target).is_some_and(|entry| entry.reserver == Holder::Us);
    let worked = reserved || colony.provinces.iter().any(|province| province.nest.territory().contains(&target));
    protection(colony, target, None).or_else(|| worked.then(|| format!("our own ants work in {target}")))
}

pub(super) fn need(campaign: &Campaign) -> f32 {
    let stands = campaign.fort.as_ref().is_some_and(|fort| fort.stands() && fort.player().is_some());
    let flying = campaign.fort.as_ref().is_some_and(|fort| fort.seen_at < campaign.impact);
    let unbroken =
        NEED_PER_DEFEAT * campaign.defeats as f32 + if campaign.declined.is_some() { UNBREAKABLE_NEED } else { 0.0 };
    match campaign.nuke_ordered {
        true => 100.0,
        false if stands && !flying => unbroken.min(100.0),
        false => 0.0,
    }
}

pub(super) fn review(campaign: &mut Campaign, colony: &mut Colony, world: &World, orders: &mut Orders) {
    let (now, target) = (world.time, campaign.target);
    campaign.nuke_stage = (campaign.impact > now).then(|| format!("it lands at tick {}", campaign.impact));
    let scent = if campaign.nuke_ordered { 100.0 } else { colony.field.scent(target)[Signal::NukeTarget] };
    let nearest =
        nukers(world, target).min_by_key(|(room, nuker)| (nuker.ready_at.max(now), !is_loaded(nuker), room.name));
    let Some((room, nuker)) = nearest.filter(|_| scent > 1.0 && (campaign.nuke_ordered || campaign.impact <= now))
    else {
        return;
    };
    // The signal does not diffuse by default, so it is carried to the nest that will answer it.
    colony.top_up(room.name, Signal::NukeTarget, scent, now);
    let aim =
        campaign.fort.as_ref().filter(|fort| now.abs_diff(fort.seen_at) <= FRESH_TICKS).map(|fort| fort.nuke_aim());
    let allowed = campaign.nuke_ordered || (colony.settings.war.nukes && scent >= LAUNCH_SCENT);
    let busy = orders
        .commands
        .iter()
        .any(|it| matches!(it, Command::LaunchNuke { nuker, .. } if nuker.room_name() == room.name));
    campaign.nuke_stage = Some(match (forbids(colony, target), aim) {
        (Some(reason), _) => format!("none is launched, since {reason}"),
        _ if scent < ARMING_SCENT => return,
        _ if !is_loaded(nuker) => {
            let ghodium = nuker.amount(ResourceType::Ghodium);
            format!("{} is loading, and has {} energy and {ghodium} ghodium", room.name, nuker.energy)
        }
        _ if nuker.ready_at > now || busy => format!("the nuker in {} is ready at tick {}", room.name, nuker.ready_at),
        _ if !allowed => format!("{} is loaded, and waits for ants.nuke(\"{target}\")", room.name),
        (_, None) => "waiting for a look at the room".into(),
        (_, Some(None)) => {
            campaign.nuke_ordered = false;
            log::warn!("no nuke is launched at {target}: nothing there is worth one");
            "nothing there is worth one".into()
        }
        (_, Some(Some(xy))) => {
            orders.commands.push(Command::LaunchNuke { nuker: at(room.name, nuker.xy), at: at(target, xy) });
            (campaign.nuke_ordered, campaign.impact) = (false, now + NUKE_LAND_TIME);
            campaign.spent = campaign.spent.saturating_add(NUKER_ENERGY_CAPACITY);
            log::warn!("{} launches a nuke at {target} {},{}", room.name, xy.x, xy.y);
            format!("it lands at tick {}", campaign.impact)
        }
    });
}

fn is_loaded(nuker: &Structure) -> bool {
    nuker.energy >= NUKER_ENERGY_CAPACITY && nuker.amount(ResourceType::Ghodium) >= NUKER_GHODIUM_CAPACITY
}
