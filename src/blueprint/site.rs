//! What every candidate plan for a room shares: the ground, the first spawn and the structures that stay.

use screeps::{RoomXY, StructureType, Terrain};

use super::{Survey, enclosure::Enclosure, pace::Pace};
use crate::geometry::{Flood, Grid, around, range_to, reach, tiles, within};

/// A ranged attack reaches this far.
pub const SHOT_RANGE: u8 = 3;
/// The game allows only roads and containers nearer to an exit than this.
pub const RAMPART_EXIT_RANGE: u8 = 2;
/// From here on, a structure is out of shot behind the outermost legal rampart.
pub const SAFE_EXIT_RANGE: u8 = RAMPART_EXIT_RANGE + SHOT_RANGE;

/// How many the game allows at level 8.
pub fn quota(kind: StructureType) -> usize {
    kind.controller_structures(8) as usize
}

/// Whether it takes up a tile of floor.
pub fn is_solid(kind: StructureType) -> bool {
    use StructureType::*;
    !matches!(kind, Road | Container | Rampart | Extractor)
}

pub struct Site<'a> {
    pub survey: &'a Survey,
    pub spawn: RoomXY,
    /// The first spawn, then the other structures that stay.
    pub fixed: Vec<(RoomXY, StructureType)>,
    /// All that stands in an adopted base. What is not fixed is used again where it happens to suit.
    pub standing: &'a [(RoomXY, StructureType)],
    pub enclosure: Option<Enclosure>,
    /// The tiles of the roads and containers that stay, and of the enclosure's ramparts. Nothing is built on them.
    pub spared: Grid<bool>,
    /// The tiles that the first spawn's creeps can walk on without leaving the room.
    pub walkable: Grid<bool>,
    pub exit_range: Grid<u8>,
    /// Walks before there are roads, at 1 a plain tile.
    pub from_spawn: Flood,
}

impl<'a> Site<'a> {
    pub async fn new(
        survey: &'a Survey,
        spawn: RoomXY,
        standing: &'a [(RoomXY, StructureType)],
        kept_kinds: &[StructureType],
        pace: &mut Pace,
    ) -> Self {
        pace.before(4).await;
        let mut fixed = vec![(spawn, StructureType::Spawn)];
        for &kind in kept_kinds.iter().filter(|kind| is_solid(**kind)) {
            let mut kept: Vec<_> = standing.iter().filter(|&&(xy, other)| other == kind && xy != spawn).collect();
            kept.sort_by_key(|(xy, _)| xy.get_range_to(spawn));
            fixed.extend(kept.into_iter().take(quota(kind) - usize::from(kind == StructureType::Spawn)));
        }
        let walkable = main_floor(survey, spawn, &fixed);
        let enclosure = Enclosure::round(survey, standing, spawn).filter(|_| !standing.is_empty());
        let mut spared = Grid::filled(false);
        let kept = standing.iter().filter(|(_, kind)| kept_kinds.contains(kind)).map(|(xy, _)| xy);
        kept.chain(enclosure.iter().flat_map(|it| &it.ramparts)).for_each(|&xy| spared[xy] = true);
        let from_spawn = Flood::new([spawn], &roadless_costs(survey, &walkable));
        Self { survey, spawn, fixed, standing, enclosure, spared, walkable, exit_range: exit_range(survey), from_spawn }
    }

    pub fn is_swamp(&self, xy: RoomXY) -> bool {
        self.survey.ground[xy] == Terrain::Swamp
    }

    /// Whether building there would call for more ramparts than those that stand.
    pub fn is_beyond_the_wall(&self, xy: RoomXY) -> bool {
        self.enclosure.as_ref().is_some_and(|enclosure| !enclosure.inside[xy])
    }

    pub fn has_standing(&self, xy: RoomXY, kind: StructureType) -> bool {
        self.standing.contains(&(xy, kind))
    }
}

fn is_vital(kind: StructureType) -> bool {
    matches!(kind, StructureType::Spawn | StructureType::Storage | StructureType::Terminal)
}

pub fn landmarks(survey: &Survey) -> impl Iterator<Item = RoomXY> {
    survey.sources.iter().copied().chain([survey.controller]).chain(survey.mineral)
}

pub fn exit_range(survey: &Survey) -> Grid<u8> {
    range_to(|xy| xy.is_room_edge() && !survey.ground.is_wall(xy))
}

/// The tiles on which a creep can stay, given some solid structures.
pub fn floor(survey: &Survey, solids: impl Iterator<Item = RoomXY>) -> Grid<bool> {
    let mut floor = Grid::from_fn(|xy| !xy.is_room_edge() && !survey.ground.is_wall(xy));
    solids.chain(landmarks(survey)).for_each(|xy| floor[xy] = false);
    floor
}

/// A spawn in a passage splits the room. This is the side with the most to work on.
fn main_floor(survey: &Survey, spawn: RoomXY, fixed: &[(RoomXY, StructureType)]) -> Grid<bool> {
    let floor = floor(survey, fixed.iter().map(|&(xy, _)| xy));
    let mut sides: Vec<Grid<bool>> = Vec::new();
    for start in around(spawn).filter(|&xy| floor[xy]) {
        if !sides.iter().any(|side| side[start]) {
            sides.push(reach([start], |xy| floor[xy]));
        }
    }
    let worth = |side: &Grid<bool>| {
        let touched = landmarks(survey).filter(|&landmark| around(landmark).any(|xy| side[xy])).count();
        (touched, side.cells().iter().filter(|&&open| open).count())
    };
    sides.into_iter().max_by_key(worth).unwrap_or_else(|| Grid::filled(false))
}

fn roadless_costs(survey: &Survey, floor: &Grid<bool>) -> Grid<u8> {
    // A swamp is five times slower when laden, but costs nothing extra on the empty way back.
    Grid::from_fn(|xy| u8::from(floor[xy]) * if survey.ground[xy] == Terrain::Swamp { 3 } else { 1 })
}

/// For a room with no spawn: open, dry ground near the sources and the controller, or near a storage that stands.
pub async fn choose_first_spawn(survey: &Survey, standing: &[(RoomXY, StructureType)], pace: &mut Pace) -> RoomXY {
    const BASE_RADIUS: u8 = 6;
    let solids = || standing.iter().filter(|(_, kind)| is_solid(*kind));
    let floor = floor(survey, solids().map(|&(xy, _)| xy));
    let costs = roadless_costs(survey, &floor);
    let stores = solids().filter(|(_, kind)| is_vital(*kind)).map(|&(xy, _)| (xy, 6));
    let goals = survey.sources.iter().map(|&xy| (xy, 2)).chain([(survey.controller, 3)]).chain(stores);
    let mut walks = Grid::filled(0_u32);
    for (goal, weight) in goals {
        pace.before(1).await;
        let flood = Flood::new([goal], &costs);
        tiles().for_each(|xy| walks[xy] += weight * u32::from(flood.distance[xy]));
    }

    pace.before(8).await;
    let exit_range = exit_range(survey);
    let landmark_range = {
        let mut marked = Grid::filled(false);
        landmarks(survey).for_each(|xy| marked[xy] = true);
        range_to(|xy| marked[xy])
    };
    let roomy = |xy: RoomXY| floor[xy] && exit_range[xy] >= SAFE_EXIT_RANGE && landmark_range[xy] > 1;
    let lost = Grid::from_fn(|xy| if roomy(xy) { u32::from(survey.ground[xy] == Terrain::Swamp) } else { 4 });
    let lost_within = |xy, range: u8| {
        let beyond_room = (2 * u32::from(range) + 1).pow(2) * 4;
        within(xy, range).fold(beyond_room, |sum, tile| sum - 4 + lost[tile])
    };
    let mut choices: Vec<RoomXY> = tiles().filter(|&xy| floor[xy] && exit_range[xy] >= RAMPART_EXIT_RANGE).collect();
    choices.retain(|&xy| !standing.contains(&(xy, StructureType::Container)));
    choices.sort_by_key(|&xy| walks[xy]);
    let mut best = (u32::MAX, survey.controller);
    for batch in choices.chunks(150) {
        pace.before(1).await;
        for &xy in batch {
            if walks[xy] < best.0 {
                let crowds_upgraders = if xy.in_range_to(survey.controller, 5) { 60 } else { 0 };
                let cramped = lost_within(xy, BASE_RADIUS) / 2 + lost_within(xy, 2) * 2 + lost[xy] * 20;
                best = best.min((walks[xy] + cramped + crowds_upgraders, xy));
            }
        }
    }
    best.1
}
