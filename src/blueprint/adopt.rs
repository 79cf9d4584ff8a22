//! Decides what to make of the structures that already stand.

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{
    KINDS, Plan, Survey,
    pace::Pace,
    search::best_plan,
    site::is_solid,
    site::{Site, choose_first_spawn},
};

/// What to keep of a base that this planner did not lay out, from most to least. The last is never given up.
const KEEPSAKES: [&[StructureType]; 3] = [
    &[Spawn, Storage, Terminal, Tower, Extension, Factory, PowerSpawn, Nuker, Observer, Lab],
    &[Spawn, Storage, Terminal, Tower, Extension, Factory, PowerSpawn, Nuker, Observer],
    &[Spawn, Storage, Terminal],
];

pub async fn plan(survey: &Survey, pace: &mut Pace) -> Plan {
    let mut standing = survey.standing.clone();
    standing.retain(|(_, kind)| KINDS.contains(kind));
    standing.sort_by_key(|&(xy, kind)| (xy, kind as u32));
    standing.dedup();

    let mut spawns = likely_first_spawns(&standing);
    if spawns.is_empty() {
        spawns.push(choose_first_spawn(survey, &standing, pace).await);
    }

    // A base of our own follows from its first spawn alone, so erased memory leads to the same plan again.
    for &spawn in &spawns {
        let plan = best_plan(&Site::new(survey, spawn, &[], &[], pace).await, pace).await;
        let planned = |&(xy, kind): &(RoomXY, StructureType)| plan.all(kind).any(|placement| placement.xy == xy);
        if standing.iter().filter(|(_, kind)| is_solid(*kind)).all(planned) {
            return plan;
        }
    }

    let mut best = best_plan(&Site::new(survey, spawns[0], &standing, KEEPSAKES[0], pace).await, pace).await;
    for kinds in KEEPSAKES.windows(2) {
        let frees_tiles = standing.iter().any(|(_, kind)| kinds[0].contains(kind) && !kinds[1].contains(kind));
        if !best.complete && frees_tiles {
            let plan = best_plan(&Site::new(survey, spawns[0], &standing, kinds[1], pace).await, pace).await;
            best = if plan.complete { plan } else { best };
        }
    }
    best
}

/// The first spawn is the one that the extensions crowd round.
fn likely_first_spawns(standing: &[(RoomXY, StructureType)]) -> Vec<RoomXY> {
    let all = |wanted| standing.iter().filter(move |(_, kind)| *kind == wanted).map(|&(xy, _)| xy);
    let mut spawns: Vec<RoomXY> = all(Spawn).take(Spawn.controller_structures(8) as usize).collect();
    spawns.sort_by_key(|spawn| std::cmp::Reverse(all(Extension).filter(|xy| xy.in_range_to(*spawn, 2)).count()));
    spawns
}
