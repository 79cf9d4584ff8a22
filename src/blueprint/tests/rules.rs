//! What must hold of a plan, worked out afresh from the game's rules and with another crate's search.

use std::collections::HashSet;

use pathfinding::prelude::bfs_reach;
use screeps::{RoomXY, StructureType, StructureType::*};

use super::rooms::is_beside_exit;
use crate::blueprint::{Placement, Plan, Role, Survey};
use crate::geometry::{around, tiles, within};

fn is_obstacle(placement: &&Placement) -> bool {
    ![Road, Container, Rampart, Extractor].contains(&placement.kind)
}

fn landmarks(survey: &Survey) -> Vec<RoomXY> {
    survey.sources.iter().copied().chain([survey.controller]).chain(survey.mineral).collect()
}

fn joined(starts: Vec<RoomXY>, open: impl Fn(RoomXY) -> bool) -> HashSet<RoomXY> {
    let next = |tile: &Option<RoomXY>| -> Vec<_> {
        tile.map_or(starts.clone(), |tile| around(tile).collect())
            .into_iter()
            .filter(|&xy| open(xy))
            .map(Some)
            .collect()
    };
    bfs_reach(None, next).flatten().collect()
}

/// Holds for reduced plans too: the game would accept every site.
pub fn assert_legal(plan: &Plan, survey: &Survey) {
    let mut taken = HashSet::new();
    for (index, &Placement { xy, kind, level, .. }) in plan.placements.iter().enumerate() {
        let before = plan.placements[..index].iter().filter(|other| other.kind == kind).count() as u32;
        assert!(kind.controller_structures(level.into()) > before, "{kind:?} {xy} is not allowed at {level}");
        assert!(level == 1 || kind.controller_structures(u32::from(level) - 1) <= before, "{kind:?} {xy} comes late");
        assert!(taken.insert((xy, kind == Rampart)), "{kind:?} {xy} shares its tile");
        if kind == Extractor {
            assert_eq!(Some(xy), survey.mineral);
            continue;
        }
        assert!(!survey.ground.is_wall(xy) && !xy.is_room_edge(), "{kind:?} {xy} is in a wall or exit");
        assert!(!landmarks(survey).contains(&xy), "{kind:?} {xy} is on a landmark");
        assert!(
            [Road, Container].contains(&kind) || !is_beside_exit(&survey.ground, xy),
            "{kind:?} {xy} is by an exit"
        );
    }
}

pub fn assert_complete(plan: &Plan, survey: &Survey) {
    assert_legal(plan, survey);
    let singles = [Storage, Terminal, Factory, PowerSpawn, Nuker, Observer].map(|kind| (kind, 1));
    for (kind, count) in [(Spawn, 3), (Extension, 60), (Tower, 6), (Link, 6), (Lab, 10)].into_iter().chain(singles) {
        assert_eq!(plan.all(kind).count(), count, "{kind:?}");
    }
    let inputs: Vec<_> = plan.with_role(Role::Input).collect();
    assert_eq!(inputs.len(), 2);
    assert!(plan.all(Lab).all(|lab| inputs.iter().all(|input| input.xy.in_range_to(lab.xy, 2))));
    assert_served(plan, survey);
    assert_reachable_and_sealed(plan, survey);
}

fn assert_served(plan: &Plan, survey: &Survey) {
    let touches =
        |kind: StructureType, role, xy: RoomXY| plan.all(kind).any(|it| it.role == role && it.xy.is_near_to(xy));
    assert!(touches(Storage, Role::Core, plan.hub) && touches(Link, Role::Hub, plan.hub));
    assert!(touches(Link, Role::Controller, plan.feeder));
    assert_eq!(plan.all(Storage).next().unwrap().xy, plan.storage);
    assert_eq!(plan.upgrade_seats[0], plan.feeder);
    assert!(
        plan.upgrade_seats.iter().all(|seat| seat.is_near_to(plan.feeder) && seat.in_range_to(survey.controller, 3))
    );
    assert!(plan.source_seats.iter().zip(&survey.sources).all(|(seat, source)| seat.get_range_to(*source) == 1));
    for seat in plan.source_seats.iter().chain([&plan.feeder]).chain(&plan.mineral_seat) {
        assert!(plan.all(Container).any(|container| container.xy == *seat), "no container at {seat}");
    }
}

fn assert_reachable_and_sealed(plan: &Plan, survey: &Survey) {
    let obstacles: Vec<&Placement> = plan.placements.iter().filter(is_obstacle).collect();
    let blocked: HashSet<RoomXY> = obstacles.iter().map(|it| it.xy).chain(landmarks(survey)).collect();
    let floor = |xy: RoomXY| !survey.ground.is_wall(xy) && !xy.is_room_edge() && !blocked.contains(&xy);
    let walked = joined(vec![plan.hub], floor);
    for seat in plan.source_seats.iter().chain(&plan.upgrade_seats).chain(&plan.mineral_seat) {
        assert!(walked.contains(seat), "the seat {seat} is cut off");
    }
    assert!(plan.all(Road).all(|road| walked.contains(&road.xy)));

    let perimeter: HashSet<RoomXY> = plan.with_role(Role::Perimeter).map(|it| it.xy).collect();
    let edge = tiles().filter(|xy| xy.is_room_edge()).collect();
    let outside = joined(edge, |xy| !survey.ground.is_wall(xy) && !perimeter.contains(&xy));
    let inside = plan.inside(&survey.ground);
    assert!(tiles().all(|xy| inside[xy] != (outside.contains(&xy) || survey.ground.is_wall(xy))));
    let covered = |xy: RoomXY| plan.all(Rampart).any(|rampart| rampart.xy == xy);
    for &&Placement { xy, kind, role, .. } in &obstacles {
        assert!(around(xy).any(|next| walked.contains(&next)), "{kind:?} {xy} is walled in");
        assert!(inside[xy] || [Role::Source, Role::Controller].contains(&role), "{kind:?} {xy} is outside");
        assert!(covered(xy) || within(xy, 3).all(|near| !outside.contains(&near)), "{kind:?} {xy} can be shot");
    }
    for xy in around(survey.controller).filter(|&xy| outside.contains(&xy) && !is_beside_exit(&survey.ground, xy)) {
        assert!(covered(xy) || landmarks(survey).contains(&xy), "the controller is open at {xy}");
    }
    let patrolled = joined(vec![plan.hub], |xy| floor(xy) && inside[xy]);
    assert!(perimeter.iter().all(|&xy| patrolled.contains(&xy) || !floor(xy)));
}

/// The exits that the first spawn's creeps can walk to, with or without the plan's structures.
pub fn open_exits(survey: &Survey, plan: &Plan, built: bool) -> usize {
    let spawn = plan.all(Spawn).next().unwrap().xy;
    let obstacles = plan.placements.iter().filter(is_obstacle).filter(|it| built || it.xy == spawn);
    let blocked: HashSet<RoomXY> = obstacles.map(|it| it.xy).chain(landmarks(survey)).collect();
    let walked = joined(vec![plan.hub], |xy| !survey.ground.is_wall(xy) && !blocked.contains(&xy));
    walked.iter().filter(|xy| xy.is_room_edge()).count()
}
