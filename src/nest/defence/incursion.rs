//! Enemies in a nest's room: who would win, where they strike, and how the nest braces itself.

use screeps::{RoomXY, StructureType, TOWER_CAPACITY, TOWER_POWER_ATTACK};

use super::guard;
use super::safe_mode::vitals;
use crate::geometry::SortSmall;
use crate::geometry::around;
use crate::nest::{Nest, View};
use crate::rules::{Fighter, Skirmish};
use crate::trail::{Shelter, towers_at};
use crate::work::garrison::Garrison;
use crate::work::{Job, Sink, Task, UpgradeRule};
use crate::world::{Room, Stranger, Structure, warlike_among};

/// The odds are weighed again this often, and whenever an enemy comes or goes.
const WEIGH_TICKS: u32 = 5;
/// One that bounces on an exit is still the same incursion.
const LULL_TICKS: u32 = 20;
/// Crossing a room takes less.
const PASSING_TICKS: u32 = 120;
/// With less in its storage, a nest must go on mining whatever stands outside.
const CURFEW_STOCK: u32 = 10_000;

#[derive(Debug, Default)]
pub struct Incursion {
    pub since: u32,
    /// Our soldiers in the room and our towers, against those who mean harm.
    pub fight: Skirmish,
    /// Whether we would lose that fight in the open.
    pub outmatched: bool,
    /// Whether the walls keep every enemy from the spawns.
    pub walled: bool,
    /// Whether the enemy is about to destroy what the nest cannot do without.
    pub(super) overrun: bool,
    /// The ramparts and walls in the enemy's reach, the first to fall first.
    pub(super) struck: Vec<Struck>,
    /// Whether one of them has trodden out a site, or they have stayed too long to be passing.
    pub(super) meddling: bool,
    seen_at: u32,
    weighed: (u32, usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Struck {
    pub kind: StructureType,
    pub xy: RoomXY,
    pub hits: u32,
    /// The most that it has had since the enemy came into reach.
    pub peak: u32,
    /// What they can do to it each tick.
    pub damage: u32,
}

/// The hostiles that matter. In safe mode, one that dies of age before it ends can do nothing.
pub(super) fn foes<'a>(view: &View<'a>) -> impl Iterator<Item = &'a Stranger> + Clone + use<'a> {
    let (now, safe_until) = (view.now(), view.controller.safe_until);
    // A power creep has no limbs, and outlives any safe mode.
    view.room.hostiles().filter(move |foe| safe_until <= now || foe.dies_at > safe_until || foe.limbs.is_empty())
}

/// Tells which of `foes` count in a fight: the warlike, and their healers.
fn fighting_among<'a>(foes: impl Iterator<Item = &'a Stranger>) -> impl Fn(&Stranger) -> bool + Clone {
    let is_warlike = warlike_among(foes);
    move |foe| foe.might.strength() > 0 || is_warlike(foe)
}

/// Those of `ours` and the room's towers, against those of `foes` who mean harm.
pub fn fight_in<'a>(room: &Room, foes: impl Iterator<Item = &'a Stranger> + Clone, ours: Vec<Fighter>) -> Skirmish {
    let (means_harm, fights) = (foes.clone().any(warlike_among(foes.clone())), fighting_among(foes.clone()));
    let theirs = foes.filter(|foe| means_harm && fights(foe));
    let towers = theirs.clone().map(|foe| towers_at(room, TOWER_POWER_ATTACK, foe.pos.xy())).min().unwrap_or(0);
    Skirmish { ours, theirs: theirs.map(Stranger::fighter).collect(), towers }
}

pub(super) fn follow(nest: &mut Nest, view: &View) {
    let (room, now) = (view.room, view.now());
    let count = foes(view).count();
    let garrison = &mut nest.board.garrison;
    let Some(chart) = view.world.chart(room.name).filter(|_| count > 0) else {
        (garrison.shelter, garrison.target, garrison.curfew, garrison.sortie) = (None, None, false, false);
        nest.defence.incursion.take_if(|incursion| now.abs_diff(incursion.seen_at) > LULL_TICKS);
        if let Some(incursion) = &mut nest.defence.incursion {
            (incursion.fight.theirs, incursion.outmatched, incursion.overrun) = (Vec::new(), false, false);
            (incursion.struck, incursion.weighed.1) = (Vec::new(), 0);
        }
        return;
    };
    let shelter = garrison.shelter.get_or_insert_with(|| Shelter::new(room, &chart.ground));
    shelter.update(room, &chart.ground);
    let incursion = nest.defence.incursion.get_or_insert_with(|| Incursion { since: now, ..Incursion::default() });
    incursion.seen_at = now;
    // The board still holds a site that was lost on the last tick.
    let tramples = |job: &Job| job.task == Task::Build && foes(view).any(|foe| foe.pos == job.target.pos);
    incursion.meddling |= now.abs_diff(incursion.since) > PASSING_TICKS || nest.board.works.jobs.iter().any(tramples);
    incursion.walled = view.spawn_count() > 0
        && room.ours(StructureType::Spawn).all(|spawn| !shelter.is_exposed(spawn.xy, 1))
        && room.all(StructureType::Rampart).iter().any(Structure::is_cover);
    incursion.struck = struck(room, shelter, &incursion.struck);
    if incursion.weighed.1 != count || now.abs_diff(incursion.weighed.0) >= WEIGH_TICKS {
        incursion.weighed = (now, count);
        let ours =
            guard::soldiers(&nest.census, view.world, |creep| creep.pos.room_name() == room.name && !creep.spawning);
        incursion.fight = fight_in(room, foes(view), ours);
        incursion.outmatched = view.peace_left() == 0 && incursion.fight.won_in(1.0).is_none();
        // Behind walls there is time to wait for better odds, but to turn back at the first wound loses the fight.
        let sure = || view.peace_left() > 0 || incursion.fight.won_in(incursion.margin(view)).is_some();
        garrison.sortie = !incursion.outmatched && (!incursion.walled || garrison.sortie || sure());
    }
    let healers_first = garrison.sortie && incursion.fight.strikes_healers_first();
    garrison.target = target(view, shelter, healers_first).map(|foe| foe.pos);
    let stocked = room.storage().is_some_and(|storage| storage.energy >= CURFEW_STOCK);
    let armed = foes(view).any(|foe| foe.might.is_armed());
    garrison.curfew = incursion.outmatched && incursion.walled && armed && stocked && view.scent.danger >= 2;
}

/// An outlying rampart is left to fall: masons cannot reach it, and the towers are needed at the wall.
fn struck(room: &Room, shelter: &Shelter, before: &[Struck]) -> Vec<Struck> {
    let ramparts = room.all(StructureType::Rampart).iter().filter(|rampart| rampart.is_cover());
    let walls = room.all(StructureType::Wall).iter().filter(|wall| wall.hits > 0 && room.cover(wall.xy).is_none());
    let struck = ramparts.chain(walls).filter_map(|rampart| {
        let (xy, hits) = (rampart.xy, rampart.hits);
        let damage = room.hostiles().map(|foe| foe.might.wrecking(foe.pos.xy().get_range_to(xy).into())).sum();
        let peak = before.iter().find(|known| known.xy == xy).map_or(hits, |known| known.peak.max(hits));
        let matters = || shelter.is_wall(xy) || vitals(room).any(|vital| vital.xy == xy);
        (damage > 0 && matters()).then_some(Struck { kind: rampart.kind, xy, hits, peak, damage })
    });
    let mut struck: Vec<_> = struck.collect();
    struck.sort_small_by_key(|it| (it.hits == it.peak, it.hits / it.damage));
    struck
}

/// The enemy that most soldiers can reach unharmed, or else the one nearest to the walls.
fn target<'a>(view: &View<'a>, shelter: &Shelter, healers_first: bool) -> Option<&'a Stranger> {
    let fights = fighting_among(foes(view));
    foes(view).max_by_key(|foe| {
        let xy = foe.pos.xy();
        let posts = around(xy).filter(|xy| shelter.footing(*xy) > 0 && shelter.is_inside(*xy)).count();
        let nearness = view.room.ours(StructureType::Spawn).map(|spawn| u8::MAX - spawn.xy.get_range_to(xy)).max();
        (fights(foe), healers_first && foe.might.is_bare_healer(), posts, nearness)
    })
}

/// Turns the job board to the fight.
pub(super) fn brace(nest: &mut Nest, view: &View) {
    let board = &mut nest.board;
    let Some(shelter) = board.garrison.shelter.as_ref() else { return };
    if board.garrison.curfew {
        let home = board.home;
        let is_open = |pos| board.garrison.open_ways.contains(&pos);
        board
            .supplies
            .retain(|it| is_open(it.pos) || (it.pos.room_name() == home && !shelter.is_exposed(it.approach.xy(), 0)));
        if board.upgrading.rule != UpgradeRule::Rescue {
            board.upgrading.rule = UpgradeRule::Blockaded;
        }
        board.demands.retain(|demand| demand.sink != Sink::Feeder || !shelter.is_exposed(demand.pos.xy(), 0));
    }
    if nest.defence.incursion.as_ref().is_some_and(|incursion| !incursion.struck.is_empty()) {
        board.works.allowance = f32::INFINITY;
    }
    // While every spawn is busy the extensions can wait, and a tower that is running dry cannot.
    let running_dry = view.room.ours(StructureType::Tower).any(|tower| tower.energy < TOWER_CAPACITY / 3);
    if running_dry && view.room.ours(StructureType::Spawn).all(|spawn| spawn.ready_at > view.now() + WEIGH_TICKS) {
        board.demands.retain(|demand| demand.sink != Sink::Spawns);
    }
}

impl Incursion {
    /// What they can do to the rampart that would fall first.
    pub fn wrecking(&self) -> u32 {
        self.struck.first().map_or(0, |it| it.damage)
    }

    /// The ticks in which the first rampart would fall, if one is losing hits.
    pub(super) fn wall_lasts(&self) -> Option<u32> {
        self.struck.first().filter(|it| it.hits < it.peak).map(|it| it.hits / it.damage)
    }

    /// How much stronger than them a sortie must be. While the wall is being worn down, waiting for better odds is dear.
    pub fn margin(&self, view: &View) -> f32 {
        if self.wall_lasts().is_some() { guard::LEAST_MARGIN } else { guard::margin(view.scent) }
    }

    pub(super) fn explain(&self, garrison: &Garrison) -> Vec<String> {
        let (ours, theirs) = (self.fight.ours.len(), self.fight.theirs.len());
        let odds = match (theirs, self.outmatched, garrison.sortie) {
            (0, ..) if self.meddling => "none of them is armed, but they are not just passing",
            (0, ..) => "none of them can do harm",
            (_, true, _) if self.walled => "they would win in the open, so soldiers hold the ramparts",
            (_, true, _) => "they would win in the open, and no wall keeps them out",
            (_, false, false) => "the odds are too close to leave cover",
            (_, false, true) => "we would win in the open",
        };
        let mut lines = vec![format!("Hostiles since tick {}, {theirs} against {ours} soldiers: {odds}.", self.since)];
        lines.extend(self.struck.first().map(|Struck { kind, xy, hits, damage, .. }| {
            let kind = if *kind == StructureType::Wall { "wall" } else { "rampart" };
            format!("The {kind} at {},{} has {hits} hits, and can lose {damage} a tick.", xy.x, xy.y)
        }));
        lines.extend(garrison.curfew.then(|| {
            format!("Workers are kept behind the walls, but for {} mines whose way is clear.", garrison.open_ways.len())
        }));
        lines
    }
}
