//! Gets a nest its plan, a few steps each tick, and puts the plan's fixed places on the board.

use screeps::{RoomXY, StructureType, Terrain};

use super::View;
use crate::blueprint::{Plan, Planner, Role, Survey};
use crate::geometry::{Flood, Grid, Ground, within};
use crate::work::{Board, Seat};
use crate::world::at;

/// Rings of seats round the feeder.
const RINGS: u8 = 3;

pub(super) struct Layout {
    plan: Option<Plan>,
    planner: Option<Planner>,
    /// The `Room::changed_at` at which the board's places were last set.
    placed_at: Option<u32>,
    /// Whether the plan has been held against the room since it was loaded.
    checked: bool,
}

impl Layout {
    pub fn new(plan: Option<Plan>) -> Self {
        Self { plan, planner: None, placed_at: None, checked: false }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    pub fn advance(&mut self, view: &View, board: &mut Board) -> bool {
        let Some(chart) = view.world.chart(view.room.name) else { return false };
        if !std::mem::replace(&mut self.checked, true) {
            self.plan.take_if(|plan| !fits(plan, view));
        }
        if self.plan.is_none() {
            let planner = self.planner.get_or_insert_with(|| Planner::new(survey(view, &chart.ground)));
            self.plan = (0..view.allowance.planner_steps).find_map(|_| planner.step());
            if self.plan.is_some() {
                (self.planner, self.placed_at) = (None, None);
            }
        }
        if self.placed_at.replace(view.room.changed_at) == Some(view.room.changed_at) {
            return false;
        }
        let before = (board.first_spawn, board.drop_off, board.feeder);
        place(board, self.plan.as_ref(), view, &chart.ground);
        before != (board.first_spawn, board.drop_off, board.feeder)
    }
}

/// A stored plan is of no use after a respawn on another tile of the same room.
fn fits(plan: &Plan, view: &View) -> bool {
    let mut spawns = view.room.ours(StructureType::Spawn).peekable();
    plan.source_seats.len() == view.room.sources.len()
        && (spawns.peek().is_none()
            || spawns.any(|spawn| plan.all(StructureType::Spawn).any(|planned| planned.xy == spawn.xy)))
}

fn survey(view: &View, ground: &Ground) -> Survey {
    let usable = view.room.structures.iter().filter(|structure| structure.ours != Some(false));
    Survey {
        ground: ground.clone(),
        sources: view.room.sources.iter().map(|source| source.xy).collect(),
        controller: view.controller.xy,
        mineral: view.room.mineral.map(|mineral| mineral.xy),
        standing: usable.map(|structure| (structure.xy, structure.kind)).collect(),
    }
}

fn place(board: &mut Board, plan: Option<&Plan>, view: &View, ground: &Ground) {
    let room = view.room;
    let here = |xy| at(room.name, xy);
    let planned_spawns = plan.into_iter().flat_map(|plan| plan.all(StructureType::Spawn)).map(|spawn| spawn.xy);
    let standing = |xy: &RoomXY| room.structure(StructureType::Spawn, *xy).is_some_and(|spawn| spawn.works());
    let any_spawn = room.ours(StructureType::Spawn).map(|spawn| spawn.xy);
    let planned: Vec<_> = planned_spawns.collect();
    let first_spawn = planned.iter().copied().filter(standing).chain(any_spawn).chain(planned.first().copied()).next();
    let first_spawn = here(first_spawn.unwrap_or(view.controller.xy));
    if std::mem::replace(&mut board.first_spawn, first_spawn) != first_spawn || board.depth[RoomXY::default()] == 0 {
        let ticks = Grid::from_fn(|xy| match ground[xy] {
            Terrain::Wall => 0,
            Terrain::Swamp => 4,
            Terrain::Plain => 1,
        });
        board.depth = Flood::new([first_spawn.xy()], &ticks).distance;
    }
    board.controller = here(view.controller.xy);
    board.larder = room.storage().map(|storage| here(storage.xy));
    board.drop_off = board.larder.unwrap_or(board.first_spawn);
    board.parking = board.first_spawn;
    let Some(plan) = plan else { return };
    board.feeder = here(plan.feeder);
    board.drop_off = board.larder.unwrap_or(board.feeder);
    board.seats = seats(plan, view, ground).into_iter().map(|xy| Seat { pos: here(xy), holder: None }).collect();
    board.parking = parking(plan, board.first_spawn.xy(), ground).map_or(board.first_spawn, here);
}

/// The feeder and the haulers' way to it are left free. Each further ring of seats is fed by the one inside it.
fn seats(plan: &Plan, view: &View, ground: &Ground) -> Vec<RoomXY> {
    let mut seats = match plan.upgrade_seats.as_slice() {
        [_feeder, inner @ .., _gate] if !inner.is_empty() => inner.to_vec(),
        few => few.to_vec(),
    };
    let blocked = |xy: RoomXY| {
        ground.is_wall(xy)
            || xy == view.controller.xy
            || plan.source_seats.contains(&xy)
            || view.room.structures.iter().any(|structure| structure.xy == xy && structure.blocks())
    };
    seats.retain(|xy| !blocked(*xy));
    let is_way = |xy: RoomXY| xy.is_room_edge() || plan.with_role(Role::Trunk).any(|road| road.xy == xy);
    for ring in 2..=RINGS {
        let fed = |xy: &RoomXY| xy.get_range_to(plan.feeder) == ring && seats.iter().any(|seat| seat.is_near_to(*xy));
        let outer: Vec<_> =
            within(view.controller.xy, 3).filter(fed).filter(|xy| !blocked(*xy) && !is_way(*xy)).collect();
        seats.extend(outer);
    }
    seats
}

/// The nearest spot to the spawn that has plain, unplanned ground all round it.
fn parking(plan: &Plan, first_spawn: RoomXY, ground: &Ground) -> Option<RoomXY> {
    let mut used = Grid::filled(false);
    plan.placements.iter().filter(|placement| placement.level <= 4).for_each(|placement| used[placement.xy] = true);
    plan.upgrade_seats.iter().for_each(|seat| used[*seat] = true);
    let roomy = |xy: &RoomXY| within(*xy, 1).all(|xy| ground[xy] == Terrain::Plain && !used[xy] && !xy.is_room_edge());
    within(first_spawn, 10)
        .filter(|xy| xy.get_range_to(first_spawn) >= 5)
        .filter(roomy)
        .min_by_key(|xy| xy.get_range_to(first_spawn))
}
