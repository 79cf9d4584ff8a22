//! `nukeTarget` rises on a player's room that raids have not broken. The nests in range then load their nukers, and
//! launch when the player says so.

use screeps::{
    NUKE_LAND_TIME, NUKE_RANGE, NUKER_ENERGY_CAPACITY, NUKER_GHODIUM_CAPACITY, ResourceType, RoomName, StructureType,
};

use super::{Campaign, Cause, targets};
use crate::mission::{Context, Laid, Requests};
use crate::nest::industry::ARMING_SCENT;
use crate::pheromone::Signal;
use crate::world::{Command, Holder, Room, Structure, at, rooms_apart};

/// The need for `nukeTarget` that each defeat adds, and that a target has which no force can take.
const NEED_PER_DEFEAT: f32 = 35.0;
const UNBREAKABLE_NEED: f32 = 70.0;
/// Without an order, a nuke is launched only above this.
const LAUNCH_SCENT: f32 = 60.0;
/// It is aimed on a look that is no older than this.
const FRESH_TICKS: u32 = 3000;

pub(super) fn nukers<'a>(context: &Context<'a>, target: RoomName) -> impl Iterator<Item = (&'a Room, &'a Structure)> {
    let near = context.homes.iter().map(|it| it.view.room).filter(move |it| rooms_apart(it.name, target) <= NUKE_RANGE);
    near.flat_map(|room| room.ours(StructureType::Nuker).map(move |nuker| (room, nuker)))
}

/// A nuke kills every creep in a room, so none falls where we or an ally live or work.
pub(super) fn check(context: &Context, target: RoomName) -> Result<(), String> {
    targets::check(context, target, Cause::Order, None)?;
    context.world.area.is_none().ok_or("no nuke can be launched from a novice or respawn area")?;
    let is_closed = matches!(context.world.charts.get(&target), Some(None));
    (!is_closed).ok_or_else(|| format!("{target} is closed, or lies in a novice or respawn area"))?;
    let reserved = context.atlas.get(target).is_some_and(|entry| entry.reserver == Holder::Us);
    let worked = reserved || context.homes.iter().any(|home| home.nest.territory().contains(&target));
    (!worked).ok_or_else(|| format!("our own ants work in {target}"))
}

pub(super) fn need(campaign: &Campaign) -> f32 {
    let stands = campaign.aim.fort.as_ref().is_some_and(|fort| fort.stands() && fort.player().is_some());
    let flying = campaign.aim.fort.as_ref().is_some_and(|fort| fort.seen_at < campaign.aim.impact);
    let unbroken =
        NEED_PER_DEFEAT * campaign.record.defeats as f32 + if campaign.is_declined() { UNBREAKABLE_NEED } else { 0.0 };
    match campaign.aim.nuke_ordered {
        true => 100.0,
        false if stands && !flying => unbroken.min(100.0),
        false => 0.0,
    }
}

pub(super) fn review(campaign: &mut Campaign, context: &Context, requests: &mut Requests) {
    let (now, target) = (context.now(), campaign.target);
    campaign.nuke_stage = (campaign.aim.impact > now).then(|| format!("it lands at tick {}", campaign.aim.impact));
    let scent = if campaign.aim.nuke_ordered { 100.0 } else { context.field.scent(target)[Signal::NukeTarget] };
    let nearest =
        nukers(context, target).min_by_key(|(room, nuker)| (nuker.ready_at.max(now), !is_loaded(nuker), room.name));
    let Some((room, nuker)) =
        nearest.filter(|_| scent > 1.0 && (campaign.aim.nuke_ordered || campaign.aim.impact <= now))
    else {
        return;
    };
    // The signal does not diffuse by default, so it is carried to the nest that will answer it.
    requests.scents.push((room.name, Laid::AtLeast(Signal::NukeTarget, scent)));
    let aim =
        campaign.aim.fort.as_ref().filter(|fort| now.abs_diff(fort.seen_at) <= FRESH_TICKS).map(|fort| fort.nuke_aim());
    let allowed = campaign.aim.nuke_ordered || (context.settings.war.nukes && scent >= LAUNCH_SCENT);
    let mut commands = requests.orders.commands.iter();
    let busy = commands.any(|it| matches!(it, Command::LaunchNuke { nuker, .. } if nuker.room_name() == room.name));
    campaign.nuke_stage = Some(match (check(context, target), aim) {
        (Err(reason), _) => format!("none is launched, since {reason}"),
        _ if scent < ARMING_SCENT => return,
        _ if !is_loaded(nuker) => {
            let ghodium = nuker.amount(ResourceType::Ghodium);
            format!("{} is loading, and has {} energy and {ghodium} ghodium", room.name, nuker.energy)
        }
        _ if nuker.ready_at > now || busy => format!("the nuker in {} is ready at tick {}", room.name, nuker.ready_at),
        _ if !allowed => format!("{} is loaded, and waits for ants.nuke(\"{target}\")", room.name),
        (_, None) => "waiting for a look at the room".into(),
        (_, Some(None)) => {
            campaign.aim.nuke_ordered = false;
            log::warn!("no nuke is launched at {target}: nothing there is worth one");
            "nothing there is worth one".into()
        }
        (_, Some(Some(xy))) => {
            requests.orders.commands.push(Command::LaunchNuke { nuker: at(room.name, nuker.xy), at: at(target, xy) });
            (campaign.aim.nuke_ordered, campaign.aim.impact) = (false, now + NUKE_LAND_TIME);
            (requests.books.cost, requests.worth_saving) = (NUKER_ENERGY_CAPACITY, true);
            log::warn!("{} launches a nuke at {target} {},{}", room.name, xy.x, xy.y);
            format!("it lands at tick {}", campaign.aim.impact)
        }
    });
}

fn is_loaded(nuker: &Structure) -> bool {
    nuker.energy >= NUKER_ENERGY_CAPACITY && nuker.amount(ResourceType::Ghodium) >= NUKER_GHODIUM_CAPACITY
}
