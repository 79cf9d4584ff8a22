//! Plans round whatever stands, and weighs that against a fresh plan.

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{
    KINDS, Placement, Plan, Role, Survey,
    enclosure::Enclosure,
    offer::{MOVABLE, Offer, Rebuild},
    pace::Pace,
    plan::outside,
    search::best_plan,
    site::is_solid,
    site::{Site, choose_first_spawn},
};
use crate::geometry::{around, reach, tiles};

/// Even a fresh plan keeps these: they hold stock or a level, or cost too much to move.
const ROOTED: [StructureType; 6] = [Spawn, Storage, Terminal, Factory, PowerSpawn, Nuker];
/// Walls this near to the line are further layers of it.
const LAYERS: u8 = 2;
/// The controller level that allows walls.
const WALL_LEVEL: u8 = 2;

/// A plan that keeps everything.
pub async fn plan(survey: &Survey, pace: &mut Pace) -> Plan {
    let walled = survey.walled();
    let standing = &tidy(&walled);
    let spawns = first_spawns(&walled, standing, pace).await;

    // A base of our own follows from its first spawn alone, so erased memory leads to the same plan again.
    let bare = Survey { standing: Vec::new(), ..survey.clone() };
    for &spawn in &spawns {
        let plan = best_plan(&Site::new(&bare, spawn, &[], &[], pace).await, pace).await;
        let solids = || standing.iter().filter(|(_, kind)| is_solid(*kind));
        let is_ours = |&xy: &RoomXY| plan.holds(xy, Rampart) || solids().any(|(under, _)| *under == xy);
        if solids().all(|&(xy, kind)| plan.holds(xy, kind))
            && !survey.standing.iter().any(|&(xy, kind)| plan.is_blocked_by(xy, kind))
            && Enclosure::round(&walled, standing, spawn).is_none_or(|it| it.ramparts.iter().all(is_ours))
        {
            return plan;
        }
    }

    let kept = [&ROOTED[..], &MOVABLE, &[Container, Road]].concat();
    let mut plan = round(survey, spawns[0], &kept, pace).await;
    let fresh = afresh(survey, &plan, pace).await;
    pace.before(4).await;
    plan.rebuild = Offer::new(survey, &plan, &fresh).map_or(Rebuild::None, Rebuild::Offered);
    plan
}

/// A plan that keeps only what cannot be moved, and the wall of the `present` one.
pub async fn afresh(survey: &Survey, present: &Plan, pace: &mut Pace) -> Plan {
    let mut survey = survey.clone();
    survey.standing.retain(|&(xy, kind)| kind != Wall || present.all(Wall).any(|it| it.xy.in_range_to(xy, LAYERS)));
    let spawn = first_spawns(&survey.walled(), &tidy(&survey), pace).await[0];
    Plan { rebuild: Rebuild::UnderWay, ..round(&survey, spawn, &ROOTED, pace).await }
}

async fn round(survey: &Survey, spawn: RoomXY, kept: &[StructureType], pace: &mut Pace) -> Plan {
    let (walled, standing) = (survey.walled(), tidy(survey));
    let site = Site::new(&walled, spawn, &standing, kept, pace).await;
    let mut plan = best_plan(&site, pace).await;
    pace.before(4).await;
    add_walls(&mut plan, survey, &site);
    plan
}

/// The game's order must not change the plan.
fn tidy(survey: &Survey) -> Vec<(RoomXY, StructureType)> {
    let mut standing = survey.standing.clone();
    standing.retain(|(_, kind)| KINDS.contains(kind));
    standing.sort_by_key(|&(xy, kind)| (xy, kind as u32));
    standing.dedup();
    standing
}

/// At least one, the likeliest first: the first spawn is the one that the extensions crowd round.
async fn first_spawns(survey: &Survey, standing: &[(RoomXY, StructureType)], pace: &mut Pace) -> Vec<RoomXY> {
    let all = |wanted| standing.iter().filter(move |(_, kind)| *kind == wanted).map(|&(xy, _)| xy);
    let mut spawns: Vec<RoomXY> = all(Spawn).take(Spawn.controller_structures(8) as usize).collect();
    spawns.sort_by_key(|spawn| std::cmp::Reverse(all(Extension).filter(|xy| xy.in_range_to(*spawn, 2)).count()));
    if spawns.is_empty() {
        spawns.push(choose_first_spawn(survey, standing, pace).await);
    }
    spawns
}

/// Lists the constructed walls that close the perimeter, and those of an enclosure that the plan has outgrown.
fn add_walls(plan: &mut Plan, survey: &Survey, site: &Site) {
    let ground = &site.survey.ground;
    let is_built = |xy: RoomXY| ground.is_wall(xy) && !survey.ground.is_wall(xy);
    let perimeter: Vec<RoomXY> = plan.with_role(Role::Perimeter).map(|rampart| rampart.xy).collect();
    let enclosure = site.enclosure.as_ref().map(|enclosure| (&enclosure.ramparts, Role::Cover));
    for (ramparts, role) in [(&perimeter, Role::Perimeter)].into_iter().chain(enclosure) {
        let outside = outside(ground, ramparts.iter().copied());
        let joined = reach([site.spawn], |xy| !outside[xy] && !survey.ground.is_wall(xy));
        for xy in tiles().filter(|&xy| is_built(xy) && joined[xy] && around(xy).any(|next| outside[next])) {
            if !plan.holds(xy, Wall) {
                plan.placements.push(Placement { xy, kind: Wall, level: WALL_LEVEL, role });
            }
        }
    }
}
