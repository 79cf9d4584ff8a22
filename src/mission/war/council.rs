//! The council of war: which nests could raise a force for a campaign, and whether the one that wins is worth laying.

use screeps::RoomName;

use super::ground::Ground;
use super::judgement::{Barracks, Verdict, judge};
use super::wave::Wave;
use super::{Campaign, Cause, FRESH_TICKS, Fort, LEAD_TICKS, MOST_DEFEATS, Stage, targets};
use crate::atlas::{Toll, route};
use crate::mission::{Context, Requests};
use crate::pheromone::Signal;
use crate::rules::boosts;

/// No nest further from the target takes part.
pub(super) const MOST_ROOMS: u32 = 10;
/// What one wave may cost, in energy for each point of `war`.
const BUDGET_PER_WAR: f32 = 1500.0;
/// What each defeat adds to the fire that the next force must bear.
const CAUTION_PER_DEFEAT: f32 = 0.1;

/// Starts a wave, or notes why none is started. It may first need charts.
pub(super) fn sit(campaign: &mut Campaign, context: &Context, requests: &mut Requests) {
    let (target, record) = (campaign.target, &mut campaign.record);
    let Some(fort) = campaign.aim.fort.as_ref().filter(|_| requests.may_search()) else { return };
    let Some(barracks) = barracks(context, target, &record.shunned, requests) else { return };
    let (now, fort) = (context.now(), &fort.blasted_by(context.now() + LEAD_TICKS));
    let fielded = if let Stage::Fighting(waves) = &campaign.stage { &waves[..] } else { &[] };
    let fielded_none = fielded.is_empty();
    let taken: Vec<_> = fielded.iter().filter(|wave| !wave.is_failing(now)).map(|wave| wave.verdict.staging).collect();
    let ground = Ground { world: context.world, surfaces: &context.trails.surfaces, target, fort };
    // A rush is over before the fire grows.
    let caution =
        if fort.is_off_guard() { 1.0 } else { 1.0 + CAUTION_PER_DEFEAT * record.defeats.min(MOST_DEFEATS) as f32 };
    let budget = (context.field.scent(target)[Signal::War] * BUDGET_PER_WAR) as u32;
    let verdict = judge(ground, &barracks, caution, budget, &taken);
    requests.worth_saving = true;
    match (verdict.and_then(|verdict| approve(verdict, target, campaign.aim.cause, fort, context)), &mut campaign.stage)
    {
        (Ok(verdict), stage) => {
            record.waves = record.waves.saturating_add(1);
            record.forces = verdict.forces;
            record.is_a_rush |= fielded_none && fort.is_off_guard();
            // Its bodies are booked as they are laid.
            requests.books.cost += verdict.force.cost() - verdict.force.body_cost();
            log::info!("{}: laying {} against {target}", verdict.home, verdict.force);
            let wave = Wave::new(verdict, &barracks, fort.total_hits(), now);
            match stage {
                Stage::Fighting(waves) => waves.push(wave),
                _ => *stage = Stage::Fighting(vec![wave]),
            }
        }
        (Err(_), Stage::Fighting(_)) => record.reinforces_at = now + FRESH_TICKS,
        (Err(reason), stage) => {
            // A way that was blocked may be open by the next judgement.
            record.shunned.clear();
            *stage = Stage::Declined { at: now, reason, means: means(context, target) };
        }
    }
}

/// A force that wins must also repay its cost, and leave its nest enough to live on.
fn approve(
    verdict: Verdict,
    target: RoomName,
    cause: Cause,
    fort: &Fort,
    context: &Context,
) -> Result<Verdict, String> {
    let (cost, prize) = (verdict.cost(), targets::prize(context, target, fort));
    if (cause == Cause::Stronghold || !fort.stands() && fort.towers().next().is_none()) && cost > prize {
        return Err(format!("a force that wins costs {cost}, and the prize is worth {prize}"));
    }
    let (energy, home) = (verdict.force.body_cost(), context.home(verdict.home));
    let means =
        home.map_or(0, |it| if cause == Cause::Order { it.stock() + 3 * it.capacity() } else { it.stock() / 3 });
    (energy <= means)
        .ok_or_else(|| format!("a force that wins needs {energy} energy, and {} can spare {means}", verdict.home))?;
    Ok(verdict)
}

/// A coarse sum of all that could turn a judgement: boosts, spawns, energy and the scent.
pub(super) fn means(context: &Context, target: RoomName) -> u32 {
    let effects = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, boosts::RANGED, boosts::ATTACK, boosts::DISMANTLE];
    let nests = context.homes.iter().map(|home| {
        let doses = effects.as_flattened().iter().map(|compound| home.nest.industry.doses(*compound).min(120) / 20);
        doses.sum::<u32>() + home.capacity() / 500 + home.stock().min(60_000) / 20_000
    });
    nests.sum::<u32>() + context.field.scent(target)[Signal::War] as u32 / 15
}

/// The nests that have a way to a room beside the target, the nearest first, once every room on those ways is charted.
fn barracks<'a>(
    context: &Context<'a>,
    target: RoomName,
    shunned: &[RoomName],
    requests: &mut Requests,
) -> Option<Vec<Barracks<'a>>> {
    let world = context.world;
    let toll =
        |room| if room == target { Toll::Barred } else { Toll::of(room, context.atlas, context.field, world.time) };
    let sides = || {
        world
            .neighbours(target)
            .filter(|it| world.chart(*it).is_some() && toll(*it) != Toll::Barred && !shunned.contains(it))
    };
    let mut crossed: Vec<_> = world.neighbours(target).chain([target]).collect();
    let barracks = context.helpers(target, MOST_ROOMS).into_iter().map(|(home, _)| {
        let ways = sides().filter_map(|side| Some((side, route(world, home.name, side, toll)?)));
        let ways = ways.inspect(|(_, way)| crossed.extend(&way.rooms)).map(|(side, way)| (side, way.length));
        Barracks { home, approaches: ways.filter(|(_, rooms)| *rooms <= 2 * MOST_ROOMS).collect() }
    });
    let barracks = barracks.filter(|it| !it.approaches.is_empty()).collect();
    requests.chart(world, crossed).then_some(barracks)
}
