//! The council of war: which nests could raise a force for a campaign, and whether the one that wins is worth laying.

use screeps::{RoomName, StructureType};

use super::campaign::{Campaign, Cause, MOST_DEFEATS};
use super::targets;
use super::wave::Wave;
use crate::atlas::{Toll, route};
use crate::campaign::war::{Barracks, Fort, Ground, Verdict, judge};
use crate::colony::Colony;
use crate::colony::aid::relief;
use crate::geometry::SortSmall;
use crate::nest::defence;
use crate::pheromone::Signal;
use crate::rules::boosts;
use crate::world::{World, rooms_apart};

/// No nest further from the target takes part.
pub(super) const MOST_ROOMS: u32 = 10;
/// What one wave may cost, in energy for each point of `war`.
const BUDGET_PER_WAR: f32 = 1500.0;
/// What each defeat adds to the fire that the next force must bear.
const CAUTION_PER_DEFEAT: f32 = 0.25;

/// Starts a wave, or notes why none is started. It may first need the maps that it adds to `charts`.
pub(super) fn sit(campaign: &mut Campaign, colony: &Colony, world: &World, charts: &mut Vec<RoomName>) {
    let Some(fort) = &campaign.fort else { return };
    let known = charts.len();
    let mut barracks = barracks(colony, world, campaign.target, charts);
    if charts.len() > known {
        campaign.charting = true;
        return;
    }
    barracks.iter_mut().for_each(|nest| nest.approaches.retain(|(room, _)| !campaign.shunned.contains(room)));
    let ground = Ground { world, surfaces: &colony.trails.surfaces, target: campaign.target, fort };
    let caution = 1.0 + CAUTION_PER_DEFEAT * campaign.defeats.min(MOST_DEFEATS) as f32;
    let budget = (colony.field.scent(campaign.target)[Signal::War] * BUDGET_PER_WAR) as u32;
    let verdict =
        judge(ground, &barracks, caution, budget).and_then(|verdict| approve(campaign, verdict, fort, colony, world));
    campaign.means = means(colony, world, campaign.target);
    (campaign.judged_at, campaign.declined) = (Some(world.time), verdict.as_ref().err().cloned());
    // A way that was blocked may be open by the next judgement.
    let Ok(verdict) = verdict else { return campaign.shunned.clear() };
    campaign.waves = campaign.waves.saturating_add(1);
    campaign.spent = campaign.spent.saturating_add(verdict.force.cost());
    log::info!("{}: laying {} against {}", verdict.home, verdict.force, campaign.target);
    campaign.wave = Some(Wave::new(verdict, &barracks, fort, world.time));
}

/// A force that wins must also repay its cost, and leave its nest enough to live on.
fn approve(
    campaign: &Campaign,
    verdict: Verdict,
    fort: &Fort,
    colony: &Colony,
    world: &World,
) -> Result<Verdict, String> {
    let (cost, prize) = (verdict.cost(), targets::prize(colony, campaign.target, fort));
    if (campaign.cause == Cause::Stronghold || !fort.stands() && fort.towers().next().is_none()) && cost > prize {
        return Err(format!("a force that wins costs {cost}, and the prize is worth {prize}"));
    }
    let energy: u32 = verdict.force.bodies().map(|body| body.cost()).sum();
    let (home, stock) = (world.rooms.get(&verdict.home), relief::stock(world, verdict.home));
    let means =
        if campaign.cause == Cause::Order { stock + 3 * home.map_or(0, |room| room.spawn_capacity) } else { stock / 3 };
    if energy > means {
        return Err(format!("a force that wins needs {energy} energy, and {} can spare {means}", verdict.home));
    }
    Ok(verdict)
}

/// A coarse sum of all that could turn a judgement: boosts, spawns, energy and the scent.
pub(super) fn means(colony: &Colony, world: &World, target: RoomName) -> u32 {
    let effects = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, boosts::RANGED, boosts::ATTACK, boosts::DISMANTLE];
    let nests = colony.provinces.iter().map(|province| &province.nest).map(|nest| {
        let doses = effects.as_flattened().iter().map(|compound| nest.industry.doses(*compound).min(120) / 20);
        let max_cost = world.rooms.get(&nest.name).map_or(0, |room| room.spawn_capacity / 500);
        doses.sum::<u32>() + max_cost + nest.industry.stock.energy().min(60_000) / 20_000
    });
    nests.sum::<u32>() + colony.field.scent(target)[Signal::War] as u32 / 15
}

/// The nests that are at peace and have a way to a room beside the target, the nearest first. The ways are
/// only guesses if any room is added to `uncharted`.
pub(super) fn barracks<'a>(
    colony: &'a Colony,
    world: &World,
    target: RoomName,
    uncharted: &mut Vec<RoomName>,
) -> Vec<Barracks<'a>> {
    uncharted.extend(world.neighbours(target).chain([target]).filter(|room| !world.charts.contains_key(room)));
    let toll =
        |room| if room == target { Toll::Barred } else { Toll::of(room, &colony.atlas, &colony.field, world.time) };
    let sides: Vec<_> =
        world.neighbours(target).filter(|room| world.chart(*room).is_some() && toll(*room) != Toll::Barred).collect();
    let nests = colony
        .provinces
        .iter()
        .map(|province| &province.nest)
        .filter(|nest| defence::can_spare_ants(nest) && rooms_apart(nest.name, target) <= MOST_ROOMS);
    let barracks = nests.filter_map(|nest| {
        let room = world.rooms.get(&nest.name)?;
        let ways = sides.iter().filter_map(|&side| {
            let rooms = route(world, nest.name, side, toll, uncharted)?;
            Some((side, rooms.iter().map(|room| u32::from(toll(*room).factor()).min(2)).sum::<u32>()))
        });
        let approaches: Vec<_> = ways.filter(|(_, rooms)| *rooms <= 2 * MOST_ROOMS).collect();
        let spawns = room.ours(StructureType::Spawn).count() as u32;
        let doses = Box::new(|compound| nest.industry.doses(compound));
        (spawns > 0 && !approaches.is_empty()).then_some(Barracks {
            name: nest.name,
            max_cost: room.spawn_capacity,
            spawns,
            doses,
            approaches,
        })
    });
    let mut barracks: Vec<_> = barracks.collect();
    barracks.sort_small_by_key(|it| it.approaches.iter().map(|(_, rooms)| *rooms).min());
    barracks
}
