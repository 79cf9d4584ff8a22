//! What a former owner left standing between a nest and a remote's sources, its controller or the rooms beyond. It is
//! dismantled if that repays, and only in a room that no other player owns or reserves.

use screeps::{DISMANTLE_POWER, RoomName, RoomXY};

use super::prospect::{Discount, can_reserve};
use crate::ant::dismantler;
use crate::geometry::{Ground, around, exits};
use crate::mission::{Context, Home, Notice, Requests};
use crate::pheromone::Signal;
use crate::trail::{Access, Gait, Goal};
use crate::work::{Caste, urgency};
use crate::world::{Room, Structure, Target, at, rooms_apart};

const REVIEW_TICKS: u32 = 10;
/// A room is surveyed again when a piece comes or goes, and this often for their hits.
const SURVEY_TICKS: u32 = 1500;
/// About what is netted each tick: by a source, by reserving it, and by a way into a further room.
const SOURCE_GAIN: u32 = 6;
const RESERVING_GAIN: u32 = 3;
const ONWARD_GAIN: u32 = 3;
/// The work must be done in this long, and then repay in as long again.
const REPAYING_TICKS: u32 = 3000;
/// The hits that a dismantler takes down in its life, for each energy that it costs.
const HITS_PER_ENERGY: u32 = 430;
/// A dismantler is large enough to finish in this long, if the nest can afford that.
const BRIEF_TICKS: u32 = 100;

#[derive(Default)]
pub(super) struct Obstacles {
    surveys: Vec<Survey>,
    /// How many walls were last in the way in the nest itself.
    at_home: usize,
}

struct Survey {
    room: RoomName,
    made_at: u32,
    pieces: usize,
    hops: u32,
    cuts: Vec<Cut>,
}

/// The way to one place.
struct Cut {
    to: &'static str,
    gain: u32,
    first: Target,
    hits: u32,
    /// Why it is left standing.
    refusal: Option<&'static str>,
}

fn may_fall(structure: &Structure) -> bool {
    structure.blocks()
        && structure.ours != Some(true)
        && structure.hits > 0
        && structure.kind.construction_cost().is_some()
}

impl Obstacles {
    /// `is_taken` tells of a room so many exits away whether another nest works it. Returns whether a way has opened or
    /// closed.
    pub fn step(
        &mut self,
        home: &Home,
        context: &Context,
        is_taken: impl Fn((RoomName, u32)) -> bool,
        requests: &mut Requests,
    ) -> bool {
        let walls = home.nest.walls_in_the_way().len();
        let mut changed = std::mem::replace(&mut self.at_home, walls) > walls;
        if context.every(REVIEW_TICKS) {
            changed |= self.look(home, context, requests);
            for Survey { room, hops, cuts, .. } in &mut self.surveys {
                cuts.iter_mut().for_each(|cut| cut.refusal = cut.judge(home, context, *hops, is_taken((*room, *hops))));
            }
        }
        let cuts = self.surveys.iter().flat_map(|survey| &survey.cuts);
        let next = cuts.filter(|cut| cut.refusal.is_none()).min_by_key(|cut| cut.hits / cut.gain.max(1));
        if home.nest.board.works.obstacle != next.map(|cut| cut.first) {
            requests.notices.push((home.name, Notice::Obstacle(next.map(|cut| cut.first))));
        }
        if let Some((cut, max_cost)) = next.zip(home.max_cost())
            && home.nest.census.of(Caste::Dismantler).next().is_none()
        {
            let body = dismantler::body(max_cost, cut.hits.div_ceil(DISMANTLE_POWER * BRIEF_TICKS));
            let crew = context.crew(Caste::Dismantler, cut.first.pos);
            crew.fill(1, home, body, (urgency::NEW_MINE, Signal::Harvest), requests);
        }
        changed
    }

    fn look(&mut self, home: &Home, context: &Context, requests: &mut Requests) -> bool {
        let (now, mut changed) = (context.now(), false);
        for room in context.world.rooms.values().filter(|it| rooms_apart(it.name, home.name) <= home.nest.remote_hops) {
            let vacant = context.atlas.get(room.name).is_some_and(|entry| entry.is_vacant(now));
            let pieces = if vacant { room.structures.iter().filter(|it| may_fall(it)).count() } else { 0 };
            let known = self.surveys.iter().position(|survey| survey.room == room.name);
            let is_current = |it: &Survey| it.pieces == pieces && now.abs_diff(it.made_at) < SURVEY_TICKS;
            if known.map_or(pieces == 0, |index| is_current(&self.surveys[index])) || !requests.may_search() {
                continue;
            }
            let before = known.map_or(0, |index| self.surveys.swap_remove(index).cuts.len());
            let survey = (pieces > 0).then(|| Survey::new(room, pieces, home, context)).flatten();
            changed |= survey.as_ref().map_or(0, |survey| survey.cuts.len()) != before;
            self.surveys.extend(survey);
        }
        changed
    }

    pub fn explain(&self, nest: RoomName, room: RoomName) -> impl Iterator<Item = String> {
        let cuts = self.surveys.iter().filter(move |survey| survey.room == room).flat_map(|survey| &survey.cuts);
        cuts.map(move |Cut { to, first, hits, refusal, .. }| {
            let verdict = refusal.map_or("it has them dismantled".into(), |cause| format!("they stay, since {cause}"));
            let (x, y) = first.pos.coords();
            format!("Structures of {hits} hits, the first at {x},{y}, keep {nest} from {to}: {verdict}.")
        })
    }
}

/// The exit tiles of `room` that lead to `next`.
fn exits_to(room: RoomName, ground: &Ground, next: RoomName) -> Vec<RoomXY> {
    exits(ground).filter(|xy| at(room, *xy).checked_add(next - room).is_ok_and(|it| it.room_name() == next)).collect()
}

impl Survey {
    /// `None` until the way there is charted.
    fn new(room: &Room, pieces: usize, home: &Home, context: &Context) -> Option<Self> {
        let (&Context { world, trails, atlas, .. }, name) = (context, room.name);
        let (ground, route) = (&world.chart(name)?.ground, trails.route(world, home.name, name)?);
        route.rooms.iter().all(|room| world.chart(*room).is_some()).then_some(())?;
        let (hops, before) = (route.rooms.len() as u32, *route.rooms.iter().rev().nth(1).unwrap_or(&home.name));
        let is_passable = |xy: &RoomXY| trails.surfaces.tile(at(name, *xy)).is_passable();
        let access =
            Access::new(room, ground, exits_to(name, ground, before).into_iter().filter(is_passable), may_fall);

        let beside = |xy| around(xy).collect::<Vec<_>>();
        let sources = room.sources.iter().map(|source| ("a source", SOURCE_GAIN, beside(source.xy)));
        let reserving = RESERVING_GAIN * room.sources.len() as u32;
        let controller = room.controller.as_ref().map(|it| ("the controller", reserving, beside(it.xy)));
        let may_yield = |next| atlas.get(next).is_none_or(|it| it.is_vacant(world.time) && !it.sources.is_empty());
        let onward =
            world.neighbours(name).filter(|it| *it != before && hops < home.nest.remote_hops && may_yield(*it));
        let onward = onward.map(|next| ("the next room", ONWARD_GAIN, exits_to(name, ground, next)));

        // There may be a way round, by another room.
        let to_spawn =
            |xy: RoomXY| trails.cost(at(name, xy), Goal::beside(home.nest.board.places.first_spawn), Gait::Even);
        let is_reached = |place: &[RoomXY]| place.iter().copied().filter(is_passable).any(|xy| to_spawn(xy) < u16::MAX);
        let cuts = sources.chain(controller).chain(onward).filter_map(|(to, gain, place)| {
            let cut = access.cut(&place);
            let on = |xy: RoomXY| room.structures.iter().filter(move |it| it.xy == xy && it.blocks());
            let first = on(*cut.first()?).next().filter(|it| is_reached(&beside(it.xy)) && !is_reached(&place))?;
            let hits = cut.iter().flat_map(|xy| on(*xy)).map(|it| it.hits).fold(0, u32::saturating_add);
            Some(Cut { to, gain, first: room.target(first), hits, refusal: None })
        });
        Some(Self { room: name, made_at: world.time, pieces, hops, cuts: cuts.collect() })
    }
}

impl Cut {
    fn judge(&self, home: &Home, context: &Context, hops: u32, is_taken: bool) -> Option<&'static str> {
        let (room, now) = (self.first.pos.room_name(), context.now());
        let entry = context.atlas.get(room).filter(|entry| entry.is_vacant(now));
        let farthest = home.nest.remotes.iter().map(|it| it.1).fold(1, u32::max);
        let work = dismantler::body(home.capacity(), u32::MAX).map_or(0, |body| body.work);
        let gain = (self.gain * REPAYING_TICKS) as f32 * Discount::of(context.field.scent(room)).kept();
        Some(match entry {
            None => "another player holds the room",
            Some(entry) if entry.menace_at(now).is_some() => "enemies may be there",
            _ if is_taken || hops > farthest => "the nest would not work the room",
            _ if !can_reserve(&home.view) => "the nest is too small",
            _ if self.hits > work * DISMANTLE_POWER * REPAYING_TICKS => "dismantling would take too long",
            _ if (self.hits / HITS_PER_ENERGY) as f32 >= gain => "dismantling would not repay",
            _ => return None,
        })
    }
}
