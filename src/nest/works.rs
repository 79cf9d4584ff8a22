//! What a nest builds next: the order follows payback. It places the sites and keeps the board's jobs.

use screeps::{MAX_CONSTRUCTION_SITES, Position, RoomName, StructureType};

use super::defence::walls;
use super::economy::EAGER;
use super::unbuilt::{Hold, Unbuilt};
use super::{Nest, View, paving, upkeep};
use crate::blueprint::{Placement, Role};
use crate::geometry::{Grid, SortSmall};
use crate::pheromone::Signal;
use crate::trail::Trails;
use crate::work::{Job, Mine, Task};
use crate::world::{Command, Kind, Room, Site, Target, at};

const REVIEW_TICKS: u32 = 50;
const PAVING_TICKS: u32 = 100;
const SPAWN_WORTH: f32 = 80.0;
/// Few sites at a time, so that each is finished and starts to repay. Roads and ramparts are small and come in runs.
const MOST_LARGE_SITES: usize = 3;
const MOST_SMALL_SITES: usize = 12;
/// Towers and the storage earn nothing in peace, so they wait until this long before safe mode ends.
const ARMING_TICKS: u32 = 4500;

/// The spawn capacity from which containers are built. Abroad one loses half as much to upkeep as a pile to decay, so
/// it waits for haulers so large that piles pass 1,000 and decay twice as fast.
const HOME_CONTAINER_CAPACITY: u32 = 550;
const REMOTE_CONTAINER_CAPACITY: u32 = 1850;
/// A young feeder needs its container once it has so many upgraders that haulers jam on the way to the pile.
const BUSY_FEEDER_WORK: f32 = 22.0;

#[derive(Default)]
pub(super) struct Works {
    reviewed_at: Option<u32>,
    level: u8,
    paved_at: Option<u32>,
    /// The trails that would repay a road, best first, with their worth.
    trails: Vec<(Position, f32)>,
    /// The rooms that its ants work in or walk through.
    pub rooms: Vec<RoomName>,
    unbuilt: Unbuilt,
}

#[derive(Clone, Copy)]
struct Work {
    pos: Position,
    kind: StructureType,
    worth: f32,
}

impl Nest {
    /// Names the rooms that the nest's trails cross, its own included.
    pub fn set_territory(&mut self, rooms: Vec<RoomName>) {
        self.works.rooms = rooms;
    }

    /// Why what is planned does not stand, a line for each kind and cause.
    pub fn unbuilt(&self) -> Vec<String> {
        self.works.unbuilt.explain()
    }

    pub fn territory(&self) -> &[RoomName] {
        &self.works.rooms
    }
}

/// A review is costly, so it takes one of the tick's `turns`, or waits.
pub(super) fn review(nest: &mut Nest, view: &View, trails: &Trails, turns: &mut u32, commands: &mut Vec<Command>) {
    let now = view.now();
    drop_finished(nest, view);
    nest.board.works.digging = digging(nest, view);
    let seen = || nest.works.rooms.iter().filter_map(|room| view.world.rooms.get(room));
    let is_due = nest.works.reviewed_at.is_none_or(|then| {
        now.abs_diff(then) >= if view.scent.danger > 0 { 5 } else { REVIEW_TICKS }
            || seen().any(|room| room.changed_at > then)
    });
    let may = *turns > 0 || view.scent.danger > 0;
    if nest.plan().is_none() || !may || !(is_due || nest.works.level != view.controller.level) {
        return;
    }
    *turns = turns.saturating_sub(1);
    (nest.works.reviewed_at, nest.works.level) = (Some(now), view.controller.level);
    if nest.works.paved_at.is_none_or(|then| now.abs_diff(then) >= PAVING_TICKS) {
        nest.works.paved_at = Some(now);
        (nest.works.trails, nest.paved) = paving::survey(nest, view, trails, &nest.works.rooms);
    }
    nest.works.trails.retain(|(pos, _)| !trails.surfaces.tile(*pos).is_road());
    let mut unbuilt = Unbuilt::default();
    let works = wanted(nest, view, &mut unbuilt);
    place_sites(nest, view, &works, commands);
    note_sites(view, &works, commands, &mut unbuilt);
    nest.works.unbuilt = unbuilt;
    nest.economy.walling = walls::pace(nest, view);
    nest.board.works.jobs = jobs(nest, view, trails, &works);
}

/// With no spawn: the site of one, or else the site whose end will make room for it.
fn digging(nest: &Nest, view: &View) -> Option<Job> {
    view.room.ours(StructureType::Spawn).next().is_none().then_some(())?;
    let spawns = view.room.sites.iter().filter(|site| site.kind == StructureType::Spawn);
    let best = spawns.min_by_key(|site| (site.left, site.xy.get_range_to(nest.board.places.drop_off.xy()), site.xy));
    let job = |site: &Site| {
        let target = Target { pos: at(nest.name, site.xy), kind: Kind::Site };
        Job { target, task: Task::Build, cost: site.left, worth: SPAWN_WORTH }
    };
    best.map(job).or(nest
        .board
        .works
        .jobs
        .first()
        .copied()
        .filter(|it| it.task == Task::Build && it.worth >= SPAWN_WORTH))
}

/// Records which of the works that are due have got a site.
fn note_sites(view: &View, works: &[Work], commands: &[Command], unbuilt: &mut Unbuilt) {
    let placed =
        commands.iter().filter_map(|it| if let Command::PlaceSite { pos, .. } = it { Some(*pos) } else { None });
    let placed: Vec<_> = placed.collect();
    let capped = view.world.site_count + placed.len() as u32 >= MAX_CONSTRUCTION_SITES;
    for Work { pos, kind, .. } in works {
        let site = view.world.rooms.get(&pos.room_name()).and_then(|room| room.site(pos.xy()));
        let hold = match site.map_or(placed.contains(pos), |site| site.kind == *kind) {
            true => Hold::Sited,
            false if capped => Hold::SiteLimit,
            false => Hold::Queued,
        };
        unbuilt.note(*kind, hold);
    }
}

fn drop_finished(nest: &mut Nest, view: &View) {
    nest.board.works.jobs.retain(|job| {
        let Some(room) = view.world.rooms.get(&job.target.pos.room_name()) else { return true };
        match (job.task, job.target.kind) {
            (Task::Repair(hits), Kind::Structure(kind)) => room
                .structure(kind, job.target.pos.xy())
                .is_some_and(|structure| structure.hits < hits.min(structure.hits_max)),
            (_, Kind::Structure(kind)) => room.structure(kind, job.target.pos.xy()).is_some(),
            _ => room.site(job.target.pos.xy()).is_some(),
        }
    });
}

/// Whether a container under this mine's miner would repay by now. It saves the one energy a tick that a pile loses.
pub(super) fn wants_container(view: &View, mine: &Mine) -> bool {
    let at_home = mine.source.room_name() == view.room.name;
    let least = if at_home { HOME_CONTAINER_CAPACITY } else { REMOTE_CONTAINER_CAPACITY };
    (view.room.spawn_capacity >= least && mine.rate >= 10.0 && mine.link.is_none()) || view.scent[Signal::Build] > EAGER
}

/// Everything that is due and not yet built, best first.
fn wanted(nest: &Nest, view: &View, unbuilt: &mut Unbuilt) -> Vec<Work> {
    let placements = nest.plan().into_iter().flat_map(|plan| &plan.placements);
    // What is in the way is soon moved, or planned round.
    let mut taken = Grid::filled(false);
    view.room.structures.iter().filter(|it| it.blocks()).for_each(|it| taken[it.xy] = true);
    let is_taken = |it: &Placement| match it.kind {
        StructureType::Rampart => false,
        kind => taken[it.xy] || (kind.is_obstacle() && view.room.structure(StructureType::Container, it.xy).is_some()),
    };
    let missing = placements.filter(|placement| view.room.structure(placement.kind, placement.xy).is_none());
    let eager = (view.scent[Signal::Build] > EAGER).then_some(20.0);
    let due = |placement: &Placement| {
        let allowed = placement.kind.controller_structures(view.controller.level.into());
        (placement.level <= view.controller.level).ok_or(Hold::Level(placement.level))?;
        ((view.room.all(placement.kind).len() as u32) < allowed).ok_or(Hold::Limit)?;
        (!is_taken(placement)).ok_or(Hold::Taken)?;
        let eager = eager.filter(|_| placement.kind != StructureType::Rampart);
        worth(nest, placement, view).or_else(|hold| eager.ok_or(hold))
    };
    let planned = missing.filter_map(|placement| {
        let worth = due(placement).map_err(|hold| unbuilt.note(placement.kind, hold)).ok()?;
        Some(Work { pos: at(nest.name, placement.xy), kind: placement.kind, worth })
    });
    let roads = nest.works.trails.iter().map(|&(pos, worth)| Work { pos, kind: StructureType::Road, worth });
    let mut works: Vec<_> = planned.chain(roads).collect();
    works.sort_small_by(|a, b| b.worth.total_cmp(&a.worth));
    works
}

/// How much building a planned structure is worth now, as a `build` need, or why it would not yet repay.
fn worth(nest: &Nest, placement: &Placement, view: &View) -> Result<f32, Hold> {
    use StructureType::{Container, Extension, Link, Rampart, Road, Spawn, Storage, Tower, Wall};
    let level = view.controller.level;
    let grown = level >= 6;
    // What earns nothing in peace is put off, but not so long that it would not be ready.
    let late = view.peace_left() < ARMING_TICKS / 2 && view.peace_left() > 0;
    let arming = |ticks: u32, worth: f32| {
        (view.peace_left() < ticks || grown)
            .then_some(if late { worth + 22.0 } else { worth })
            .ok_or(Hold::Peace(ticks))
    };
    match (placement.kind, placement.role) {
        (Spawn, _) => Ok(SPAWN_WORTH),
        // The first costs no more now than later, and a safe mode can be ended by choice or by a downgrade.
        (Tower, _) if level >= 4 && view.peace_left() > ARMING_TICKS && view.room.all(Tower).is_empty() => Ok(50.0),
        (Tower, _) => arming(ARMING_TICKS * 2 / 3, 56.0).map(|worth| if view.peace_left() == 0 { 78.0 } else { worth }),
        (Extension, _) if placement.level <= 3 || view.allowance.is_tight() => Ok(70.0),
        // Beyond level 4, larger bodies save only CPU.
        (Extension, _) => arming(if placement.level == 4 { u32::MAX } else { ARMING_TICKS }, 55.0),
        (Storage, _) => arming(ARMING_TICKS, 54.0),
        (Container, Role::Controller) => {
            let busy = level >= 3 || nest.economy.upgrade_work >= BUSY_FEEDER_WORK;
            (busy && view.room.spawn_capacity >= HOME_CONTAINER_CAPACITY)
                .then_some(45.0)
                .ok_or(Hold::Until("the nest has 5 extensions, and level 3 or many upgraders"))
        }
        (Container, Role::Mineral) => grown.then_some(52.0).ok_or(Hold::Level(6)),
        // Miners build their own.
        (Container, Role::Source) => Err(Hold::Miners),
        (Rampart | Wall, _) => walls::worth(nest, placement, view),
        (Road, Role::Mineral | Role::Access) => {
            (level >= 7).then_some(20.0).ok_or(Hold::Until("level 7, or traffic that repays it"))
        }
        (Road, _) => grown.then_some(30.0).ok_or(Hold::Until("level 6, or traffic that repays it")),
        (Link, _) => {
            (grown || view.peace_left() == 0).then_some(48.0).ok_or(Hold::Until("level 6, or the end of safe mode"))
        }
        _ => grown.then_some(40.0).ok_or(Hold::Level(6)),
    }
}

fn is_small(kind: StructureType) -> bool {
    matches!(kind, StructureType::Road | StructureType::Rampart | StructureType::Wall)
}

/// The colony holds them to the account's limit.
fn place_sites(nest: &Nest, view: &View, works: &[Work], commands: &mut Vec<Command>) {
    let mut place = |pos: Position, kind| {
        let room = view.world.rooms.get(&pos.room_name());
        if room.is_some_and(|room| room.site(pos.xy()).is_none() && room.hostiles().all(|foe| foe.pos != pos)) {
            commands.push(Command::PlaceSite { pos, kind });
        }
    };
    let large = works.iter().filter(|work| !is_small(work.kind)).take(MOST_LARGE_SITES);
    let abroad = nest
        .board
        .works
        .jobs
        .iter()
        .filter(|job| job.task == Task::Build && job.target.pos.room_name() != nest.name)
        .count();
    let unplaced = |work: &&Work| {
        view.world.rooms.get(&work.pos.room_name()).is_some_and(|room| room.site(work.pos.xy()).is_none())
    };
    // Each kind has a run of its own, so that unfinished roads never hold up the wall.
    let run = |kind: StructureType, open_abroad: usize| {
        let open = open_abroad + view.room.sites.iter().filter(|site| site.kind == kind).count();
        works.iter().filter(move |work| work.kind == kind).filter(unplaced).take(MOST_SMALL_SITES.saturating_sub(open))
    };
    let small =
        run(StructureType::Rampart, 0).chain(run(StructureType::Wall, 0)).chain(run(StructureType::Road, abroad));
    large.chain(small).for_each(|work| place(work.pos, work.kind));

    // Few containers at a time: while a miner builds, its mine sends nothing home.
    let bare = nest
        .board
        .mines
        .iter()
        .filter(|mine| mine.open && mine.lasting && mine.seated.is_some() && wants_container(view, mine))
        .filter(|mine| {
            let room = view.world.rooms.get(&mine.seat.room_name());
            let can_build = mine.seated.and_then(|id| view.world.creep(id)).is_some_and(|miner| miner.body.carry > 0);
            let has_room = |room: &Room| {
                (room.all(StructureType::Container).len() as u32) < StructureType::Container.controller_structures(0)
            };
            can_build
                && room.is_some_and(|room| {
                    has_room(room) && room.structure(StructureType::Container, mine.seat.xy()).is_none()
                })
        });
    let under_way = bare
        .clone()
        .filter(|mine| {
            view.world.rooms.get(&mine.seat.room_name()).is_some_and(|room| room.site(mine.seat.xy()).is_some())
        })
        .count();
    bare.take((2 * view.spawn_count() as usize).saturating_sub(1 + under_way))
        .for_each(|mine| place(mine.seat, StructureType::Container));
}

fn jobs(nest: &Nest, view: &View, trails: &Trails, works: &[Work]) -> Vec<Job> {
    let is_seen = |job: &Job| view.world.rooms.contains_key(&job.target.pos.room_name());
    let is_ours = |job: &Job| nest.works.rooms.contains(&job.target.pos.room_name());
    let mut jobs: Vec<_> = nest.board.works.jobs.iter().filter(|job| !is_seen(job) && is_ours(job)).copied().collect();
    for room in nest.works.rooms.iter().filter_map(|room| view.world.rooms.get(room)) {
        if room.name != nest.name && view.atlas.get(room.name).is_some_and(|entry| entry.menace.is_some()) {
            continue;
        }
        for site in &room.sites {
            let pos = at(room.name, site.xy);
            if site.kind == StructureType::Container
                && room.sources.iter().any(|source| source.xy.is_near_to(site.xy))
                && pos != nest.board.places.feeder
            {
                continue;
            }
            // A site that the plan does not call for is the player's, and is built too.
            let rank = works.iter().position(|work| work.pos == pos && work.kind == site.kind);
            let worth = rank.map_or(if is_small(site.kind) { 25.0 } else { 40.0 }, |rank| works[rank].worth);
            let begun = site.kind.construction_cost().is_some_and(|cost| site.left < cost);
            let worth = worth + if begun { 1.0 } else { 0.0 };
            jobs.push(Job { target: Target { pos, kind: Kind::Site }, task: Task::Build, cost: site.left, worth });
        }
        upkeep::jobs(nest, room, &trails.traces, &mut jobs);
    }
    walls::jobs(nest, view, &mut jobs);
    // At the account's limit, finishing the cheapest site is worth as much as what waits for its place.
    if view.world.site_count >= MAX_CONSTRUCTION_SITES
        && let Some(waiting) = works.first().filter(|work| jobs.iter().all(|job| job.target.pos != work.pos))
        && let Some(cheapest) = jobs.iter_mut().filter(|job| job.task == Task::Build).min_by_key(|job| job.cost)
    {
        cheapest.worth = cheapest.worth.max(waiting.worth);
    }
    jobs.sort_small_by(|a, b| b.worth.total_cmp(&a.worth));
    // What is due but has no site yet still counts toward the size of the crew.
    let unplaced = works.iter().filter(|work| jobs.iter().all(|job| job.target.pos != work.pos));
    let queued: u32 = unplaced.filter_map(|work| work.kind.construction_cost()).sum();
    if let Some(last) = jobs.last_mut() {
        last.cost += queued;
    }
    jobs
}
