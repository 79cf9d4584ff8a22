//! Gets a nest its plan, a few steps each tick, and puts the plan's fixed places on the board.

use screeps::{RoomXY, StructureType, Terrain};

use super::{View, access, rebuild};
use crate::blueprint::{Plan, Planner, Rebuild, Role, Survey};
use crate::geometry::{Flood, Grid, Ground, within};
use crate::work::{Board, Seat};
use crate::world::{Structure, at};

/// Rings of seats round the feeder.
const RINGS: u8 = 3;
/// A storage whose goods leave less room for energy is done without, until they leave twice as much.
const LEAST_LARDER: u32 = 5000;

pub(super) struct Layout {
    plan: Option<Plan>,
    planner: Option<Planner>,
    /// The `Room::changed_at` at which the board's places were last set.
    placed_at: Option<u32>,
    /// Whether the plan has been held against the room since it was loaded.
    checked: bool,
    /// What stood in the way when planning last began, which is no reason to begin again.
    obstacles: Vec<RoomXY>,
    /// Whether the player has changed what the plan may move.
    outdated: bool,
    /// The walls that are to come down, and so are not planned round.
    pub in_the_way: Vec<RoomXY>,
}

impl Layout {
    pub fn new(plan: Option<Plan>) -> Self {
        Self {
            plan,
            planner: None,
            placed_at: None,
            checked: false,
            obstacles: Vec::new(),
            outdated: false,
            in_the_way: Vec::new(),
        }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Gives or withdraws the player's leave to rebuild.
    pub fn set_rebuild(&mut self, rebuild: Rebuild) {
        if let Some(plan) = &mut self.plan {
            (plan.rebuild, self.planner, self.outdated) = (rebuild, None, true);
        }
    }

    /// Begins to plan if there is no plan, or something new stands in its way. The old one serves meanwhile.
    fn review(&mut self, view: &View, ground: &Ground) {
        let Some(plan) = &mut self.plan else {
            self.planner = Some(Planner::new(survey(view, ground, &self.in_the_way)));
            return;
        };
        if plan.rebuild == Rebuild::UnderWay && rebuild::pieces(plan, view).next().is_none() {
            log::info!("{} is rebuilt: nothing more will be taken down", view.room.name);
            plan.rebuild = Rebuild::None;
        }
        let rebuilding = matches!(plan.rebuild, Rebuild::Permitted | Rebuild::UnderWay);
        let stays = |&(xy, kind): &_| plan.is_blocked_by(xy, kind) && !(rebuilding && plan.displaces(xy, kind));
        let obstacles: Vec<_> = standing(view, &self.in_the_way).filter(stays).map(|(xy, _)| xy).collect();
        let blocked = obstacles.iter().any(|xy| !self.obstacles.contains(xy));
        if std::mem::take(&mut self.outdated) || blocked || plan.rebuild == Rebuild::Permitted {
            let survey = survey(view, ground, &self.in_the_way);
            self.planner = Some(if rebuilding { Planner::afresh(survey, plan.clone()) } else { Planner::new(survey) });
            self.obstacles = obstacles;
        }
    }

    pub fn advance(&mut self, view: &View, board: &mut Board) -> bool {
        let Some(chart) = view.world.chart(view.room.name) else { return false };
        if !std::mem::replace(&mut self.checked, true) {
            self.plan.take_if(|plan| !fits(plan, view));
        }
        if self.placed_at != Some(view.room.changed_at) {
            self.in_the_way = access::walls_in_the_way(view, &chart.ground, self.plan.as_ref());
            // Where a planned wall comes down, a rampart makes a gate.
            let planned = self.plan.iter_mut().flat_map(|plan| &mut plan.placements);
            let gates = planned.filter(|it| it.kind == StructureType::Wall && self.in_the_way.contains(&it.xy));
            gates.for_each(|it| it.kind = StructureType::Rampart);
        }
        if self.planner.is_none() && (self.outdated || self.placed_at != Some(view.room.changed_at)) {
            self.review(view, &chart.ground);
        }
        if let Some(planner) = &mut self.planner
            && let Some(plan) = (0..view.allowance.planner_steps).find_map(|_| planner.step())
        {
            (self.plan, self.planner, self.placed_at) = (Some(plan), None, None);
        }
        let is_placed = self.placed_at.replace(view.room.changed_at) == Some(view.room.changed_at);
        if is_placed && larder(board, view).is_some() == board.larder.is_some() {
            return false;
        }
        let before = (board.places.first_spawn, board.places.drop_off, board.places.feeder);
        place(board, self.plan.as_ref(), view, &chart.ground);
        before != (board.places.first_spawn, board.places.drop_off, board.places.feeder)
    }
}

fn larder<'a>(board: &Board, view: &View<'a>) -> Option<&'a Structure> {
    let least = if board.larder.is_some() { LEAST_LARDER } else { 2 * LEAST_LARDER };
    view.room.storage().filter(|storage| storage.energy_space() >= least.min(storage.capacity))
}

/// A stored plan is of no use after a respawn on another tile of the same room.
fn fits(plan: &Plan, view: &View) -> bool {
    let mut spawns = view.room.ours(StructureType::Spawn).peekable();
    plan.source_seats.len() == view.room.sources.len()
        && (spawns.peek().is_none()
            || spawns.any(|spawn| plan.all(StructureType::Spawn).any(|planned| planned.xy == spawn.xy)))
}

/// Walls have no owner, and none can be built at level 1. Those in a room that we have only just taken are not the player's.
pub(super) fn is_just_taken(view: &View) -> bool {
    view.controller.level <= 1
        && view.room.structures.iter().all(|it| it.ours != Some(true) || it.kind == StructureType::Spawn)
}

/// What is the player's or ours, built or begun.
fn standing(view: &View, doomed: &[RoomXY]) -> impl Iterator<Item = (RoomXY, StructureType)> {
    let taken = is_just_taken(view);
    let built = view.room.structures.iter().filter(|it| it.ours != Some(false)).map(|it| (it.xy, it.kind));
    let sites = view.room.sites.iter().filter(|site| site.kind != StructureType::Rampart);
    let stays = move |(xy, kind): &_| *kind != StructureType::Wall || !(taken || doomed.contains(xy));
    built.chain(sites.map(|site| (site.xy, site.kind))).filter(stays)
}

fn survey(view: &View, ground: &Ground, doomed: &[RoomXY]) -> Survey {
    Survey {
        ground: ground.clone(),
        sources: view.room.sources.iter().map(|source| source.xy).collect(),
        controller: view.controller.xy,
        mineral: view.room.mineral.map(|mineral| mineral.xy),
        standing: standing(view, doomed).collect(),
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
    if std::mem::replace(&mut board.places.first_spawn, first_spawn) != first_spawn
        || board.places.depth[RoomXY::default()] == 0
    {
        let ticks = Grid::from_fn(|xy| match ground[xy] {
            Terrain::Wall => 0,
            Terrain::Swamp => 4,
            Terrain::Plain => 1,
        });
        board.places.depth = Flood::new([first_spawn.xy()], &ticks).distance;
    }
    board.places.controller = here(view.controller.xy);
    board.larder = larder(board, view).map(|storage| here(storage.xy));
    board.places.drop_off = board.larder.unwrap_or(board.places.first_spawn);
    board.places.parking = board.places.first_spawn;
    let Some(plan) = plan else { return };
    board.places.feeder = here(plan.feeder);
    board.places.drop_off = board.larder.unwrap_or(board.places.feeder);
    board.upgrading.seats =
        seats(plan, view, ground).into_iter().map(|xy| Seat { pos: here(xy), holder: None }).collect();
    board.places.parking = parking(plan, board.places.first_spawn.xy(), ground).map_or(board.places.first_spawn, here);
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
