//! When a nest raises its ramparts, how high, and who mends them under attack.

use screeps::{REPAIR_POWER, RoomXY, StructureType};

use super::incursion::Struck;
use super::safe_mode::vitals;
use crate::blueprint::{Placement, Role};
use crate::geometry::SortSmall;
use crate::nest::unbuilt::Hold;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::{Caste, Job, Request, Task, urgency};
use crate::world::{Command, Target, at};

/// The perimeter is begun this long before safe mode ends, which is enough for one builder in swamp.
const LEAD_TICKS: u32 = 2000;
/// With this long left, its sites come before any others.
const LAST_CALL_TICKS: u32 = 900;
/// Until then it is only thick enough to outlast its decay.
const THIN_HITS: u32 = 4000;
/// What each controller level keeps, in peace.
const HITS_BY_LEVEL: [u32; 9] = [0, 0, 10_000, 20_000, 50_000, 150_000, 400_000, 1_000_000, 3_000_000];
/// Each step of `siege` adds the level's height again.
const SIEGE_PER_HEIGHT: f32 = 25.0;
/// With this much in its storage a nest can spare the energy, safe mode or not.
const RICH_ENERGY: u32 = 50_000;
/// A rampart this weak would soon decay away.
const FRAIL_HITS: u32 = 1200;
/// Ramparts rise together, by courses of at least this much.
const COURSE_HITS: u32 = 20_000;
/// They are raised a tenth over their height, or this much, so that decay does not take them under it.
const MOST_MARGIN_HITS: u32 = 100_000;
/// While a nest grows, its ramparts are funded to rise by their whole height in this long.
const RAISING_TICKS: f32 = 10_000.0;
/// A wall under this fraction of its height counts as its first course, and comes before roads and labs.
const LOW_WALL_SHARE: u32 = 4;

/// Worths, as `build` needs.
const STRUCK_WORTH: f32 = 84.0;
const LAST_CALL_WORTH: f32 = 83.0;
const FRAIL_WORTH: f32 = 66.0;
const SITE_WORTH: f32 = 56.0;
const FIRST_COURSE_WORTH: f32 = 45.0;
const RAISING_WORTH: f32 = 28.0;
/// What a `siege` scent of 100 adds to the worth of raising.
const SIEGE_WORTH: f32 = 35.0;

/// The most `WORK` parts that a nest lays to mend a breach.
const MOST_MASON_WORK: u32 = 72;
/// They are laid only while the storage can feed them.
const MASON_STOCK: u32 = 5000;

/// A rampart that would stand longer under the blows in its reach is mended when the siege is over.
const MENDED_TICKS: u32 = 700;

fn is_failing(struck: &Struck) -> bool {
    struck.hits / struck.damage < MENDED_TICKS
}

fn is_at_ease(view: &View) -> bool {
    view.peace_left() > 0
        && view.atlas.rulings().height(view.room.name).is_none()
        && view.controller.level < 6
        && view.scent[Signal::Siege] < SIEGE_PER_HEIGHT
        && view.room.storage().is_none_or(|storage| storage.energy < RICH_ENERGY)
}

/// The hits that ramparts are raised to, or 0 while none is wanted.
pub(super) fn height(view: &View) -> u32 {
    let by_level = HITS_BY_LEVEL.get(usize::from(view.controller.level)).copied().unwrap_or(0);
    match is_at_ease(view) {
        _ if let Some(ordered) = view.atlas.rulings().height(view.room.name) => ordered,
        true if view.peace_left() > LEAD_TICKS => 0,
        true => by_level.min(THIN_HITS),
        false => by_level * (1 + (view.scent[Signal::Siege] / SIEGE_PER_HEIGHT) as u32),
    }
}

/// The energy each tick that low ramparts get before the controller does, which would otherwise outbid them for ever.
pub fn pace(nest: &Nest, view: &View) -> f32 {
    let ramparts = || view.room.ours(StructureType::Rampart);
    let height = nest.defence.height;
    let is_due = view.controller.level < 8 && ramparts().any(|it| it.hits < height.min(it.hits_max - it.hits_max / 10));
    if is_due { ramparts().count() as f32 * (height / REPAIR_POWER) as f32 / RAISING_TICKS } else { 0.0 }
}

/// The worth of building a planned rampart now, if it is time. A wall with no tower behind it stops nobody.
pub fn worth(nest: &Nest, placement: &Placement, view: &View) -> Result<f32, Hold> {
    let due = match placement.role {
        Role::Perimeter => view.room.ours(StructureType::Tower).next().is_some() || view.controller.level >= 4,
        _ => {
            let sheltered = view.room.structures.iter().any(|it| it.xy == placement.xy && it.works());
            !is_at_ease(view)
                && view.controller.level >= 4
                && (sheltered || placement.xy.is_near_to(view.controller.xy))
        }
    };
    (nest.defence.height > 0).ok_or(Hold::Until("safe mode nears its end"))?;
    due.ok_or(Hold::Until(match placement.role {
        Role::Perimeter => "a tower stands, or level 4",
        _ => "the nest is past level 3 and exposed to attack, and what it covers stands",
    }))?;
    Ok(match placement.role {
        Role::Perimeter if (1..LAST_CALL_TICKS).contains(&view.peace_left()) => LAST_CALL_WORTH,
        Role::Perimeter => SITE_WORTH,
        _ => FIRST_COURSE_WORTH + 5.0,
    })
}

/// Ramparts that the plan does not hold: over what is vital, and over what a nuke would destroy.
pub(super) fn place_caps(nest: &Nest, view: &View, commands: &mut Vec<Command>) {
    let room = view.room;
    let capped = vitals(room).filter(|_| nest.defence.height > 0 && !is_at_ease(view)).map(|vital| vital.xy);
    let mut bare: Vec<_> = nest.defence.shields.iter().map(|shield| shield.xy).chain(capped).collect();
    bare.retain(|xy| room.structure(StructureType::Rampart, *xy).is_none() && room.site(*xy).is_none());
    bare.sort_small_by(Ord::cmp);
    bare.dedup();
    commands
        .extend(bare.into_iter().map(|xy| Command::PlaceSite { pos: at(room.name, xy), kind: StructureType::Rampart }));
}

pub(super) fn open_gates(nest: &Nest, view: &View) -> Vec<RoomXY> {
    let public = view.room.all(StructureType::Rampart).iter().filter(|rampart| rampart.public).map(|it| it.xy);
    public.filter(|xy| nest.plan().is_some_and(|plan| plan.with_role(Role::Perimeter).any(|it| it.xy == *xy))).collect()
}

fn repair(target: Target, from: u32, to: u32, worth: f32) -> Job {
    Job { target, task: Task::Repair(to), cost: to.saturating_sub(from).div_ceil(REPAIR_POWER), worth }
}

/// Mends our ramparts, and the constructed walls that are part of the line.
pub fn jobs(nest: &Nest, view: &View, jobs: &mut Vec<Job>) {
    let (room, defence) = (view.room, &nest.defence);
    let planned = nest.plan().into_iter().flat_map(|plan| plan.all(StructureType::Wall));
    let walls: Vec<_> = planned.filter_map(|it| room.structure(it.kind, it.xy)).filter(|wall| wall.hits > 0).collect();
    let ramparts = room.all(StructureType::Rampart).iter().filter(|rampart| rampart.ours == Some(true)).chain(walls);
    // One that stands already is kept from decaying, whether or not it is time for more.
    let height = defence.height.max(THIN_HITS);
    let lowest = ramparts.clone().map(|rampart| rampart.hits).min().unwrap_or(0);
    let margin = if height > THIN_HITS { (height / 10).min(MOST_MARGIN_HITS) } else { 0 };
    let (least, top) = if margin > 0 { (height + margin / 3, height + margin) } else { (height / 10 * 8, height) };
    // The first of a course has decayed by the time that the last is laid.
    let laid = (lowest + COURSE_HITS / 4) / COURSE_HITS;
    let course = top.min((laid + 1 + laid / 4) * COURSE_HITS);
    let struck = defence.incursion.as_ref().map_or(&[][..], |incursion| &incursion.struck);
    for rampart in ramparts {
        let (xy, hits) = (rampart.xy, rampart.hits);
        let job = |to: u32, worth| repair(room.target(rampart), hits, to.min(rampart.hits_max), worth);
        let begun = nest.board.works.jobs.iter().any(|job| job.target == room.target(rampart));
        let shield = defence.shields.iter().find(|shield| shield.xy == xy && hits < shield.hits);
        let shield = shield.filter(|_| rampart.kind == StructureType::Rampart);
        if let Some(rank) = struck.iter().position(|it| it.xy == xy && it.hits < it.peak.max(height) && is_failing(it))
        {
            jobs.push(job(struck[rank].peak.max(height), STRUCK_WORTH - 3.0 * rank.min(4) as f32));
        } else if hits < FRAIL_HITS {
            jobs.push(job(THIN_HITS, FRAIL_WORTH));
        } else if let Some(shield) = shield {
            jobs.push(job(shield.hits, shield.worth));
        } else if !nest.board.garrison.curfew
            && hits < course.min(rampart.hits_max)
            && (begun || hits < least.min(rampart.hits_max - rampart.hits_max / 10))
        {
            let is_low = course <= COURSE_HITS.max(height / LOW_WALL_SHARE);
            let is_ordered = view.atlas.rulings().height(room.name).is_some();
            let worth = if is_low || is_ordered { FIRST_COURSE_WORTH } else { RAISING_WORTH };
            let worth = worth + SIEGE_WORTH * view.scent[Signal::Siege] / 100.0;
            jobs.push(Job { cost: job(top, worth).cost, ..job(course, worth) });
        }
    }
    for job in jobs.iter_mut().filter(|job| job.task == Task::Build && job.target.pos.room_name() == nest.name) {
        let xy = job.target.pos.xy();
        if let Some(shield) = defence.shields.iter().find(|shield| shield.xy == xy) {
            job.worth = job.worth.max(shield.worth + 1.0);
        } else if vitals(room).any(|vital| vital.xy == xy) {
            job.worth = job.worth.max(SITE_WORTH);
        }
    }
}

/// Builders beyond the economy's own, to match an enemy at the wall or to finish the shields before a nuke lands.
pub(super) fn masons(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let incursion = nest.defence.incursion.as_ref().filter(|incursion| incursion.outmatched);
    let breach = incursion.and_then(|it| it.struck.first()).filter(|it| it.hits < it.peak && is_failing(it));
    let breach_work = breach.map_or(0, |it| it.damage.div_ceil(REPAIR_POWER));
    let want = breach_work.max(super::nukes::work_needed(nest, view)).min(MOST_MASON_WORK);
    let stocked = view.room.storage().is_some_and(|storage| storage.energy >= MASON_STOCK);
    if want == 0 || !stocked {
        return None;
    }
    let lack = want.saturating_sub(nest.census.parts(Caste::Builder, 100, |body| body.work));
    let body =
        Body::largest(max_cost, lack.div_ceil(2), |pairs| Body::worker(2 * pairs, pairs, (3 * pairs).div_ceil(2)))?;
    let urgency = if breach.is_some() { urgency::BROOD } else { urgency::RELIEF };
    Some(Request::new(Caste::Builder, body, urgency).funded_by(Signal::Siege))
}
