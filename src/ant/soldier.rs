//! Soldiers: one pool for a nest. At home they fight from the ramparts unless they would win in the open. With the
//! nest at peace they answer the call of a remote. One that has a post guards that room instead.

use screeps::{HEAL_POWER, RoomXY, StructureType, TOWER_POWER_HEAL};

use super::{Ant, State, Stimulus, Stride, raider, stack};
use crate::geometry::SortSmall;
use crate::geometry::{Flood, Grid, around, within};
use crate::rules::{Body, Might};
use crate::trail::{Goal, Shelter, towers_at};
use crate::work::{Caste, Drive};
use crate::world::{Creep, Kind, Labour, Stranger, Target, at};

/// It keeps off tiles where one tick could cost more than this share of its hits.
const BEARABLE_SHARE: u32 = 20;
/// On the way to a rampart it crosses fire that the towers can heal, if one tick costs no more than this share.
const DASH_SHARE: u32 = 3;
/// What such a tile adds to the cost of a walk.
const DASH_COST: u8 = 10;
/// How far round the enemy it looks for a tile to fight from.
const POST_RANGE: u8 = 6;
/// One that cannot strike leaves the ground this near the enemy to the masons.
const MASONS_RANGE: u8 = 5;
/// The cost of the walk that it would make to be one tile nearer the enemy.
const WALK_PER_TILE: u32 = 60;

/// Bodies that keep pace off the road.
pub const IN_THE_FIELD: [fn(u32) -> Body; 4] = [lancer, knight, archer, skirmisher];

/// A lancer of about that `strength`, or the strongest that `energy` buys.
pub fn body(energy: u32, strength: u32) -> Option<Body> {
    Body::largest(energy, strength.div_ceil(screeps::ATTACK_POWER).max(1), lancer)
}

pub fn lancer(size: u32) -> Body {
    Body { attack: size, moves: size, ..Body::EMPTY }
}

/// Weapons are the first parts to be lost, unless armour lies before them.
pub fn knight(size: u32) -> Body {
    Body { tough: size, attack: size, moves: 2 * size, ..Body::EMPTY }
}

pub fn archer(size: u32) -> Body {
    Body { ranged: size, moves: size, ..Body::EMPTY }
}

pub fn skirmisher(size: u32) -> Body {
    Body { ranged: 3 * size, moves: 4 * size, heal: size, ..Body::EMPTY }
}

/// It only walks the roads to a rampart, so it has few legs. The largest have fewest: three at most reach one enemy.
pub fn sentry(size: u32) -> Body {
    let moves = if size > 32 { 10 } else { size.div_ceil(2) };
    Body { attack: size, moves, ..Body::EMPTY }
}

/// A sentry that shoots, for a rampart from which no blow reaches the enemy.
pub fn marksman(size: u32) -> Body {
    Body { attack: 0, ranged: size, ..sentry(size) }
}

pub(super) fn act(ant: &mut Ant) {
    if ant.room.hostiles().next().is_none() && raider::obey(ant) {
        return;
    }
    strike(ant);
    let garrison = &ant.board.garrison;
    let besieged = garrison.target.filter(|_| ant.mind.birth.post.is_none());
    let called = garrison.call.as_ref().filter(|call| call.ready).map(|call| call.post);
    let disarmed = ant.creep.body.attack + ant.creep.body.ranged + ant.creep.body.heal == 0;
    if (disarmed || (ant.creep.body.heal == 0 && prey(ant).is_none() && called.is_none())) && stack::wounds(ant) {
        return;
    }
    let cause = match (besieged, ant.mind.birth.post, ant.board.garrison.call) {
        (Some(target), ..) => Stimulus::Enemy(target.room_name()),
        (_, Some(_), _) => Stimulus::Post,
        (.., Some(call)) if call.ready => Stimulus::Call(call.post.room_name()),
        (.., Some(call)) => Stimulus::Outmatched(call.post.room_name()),
        _ => Stimulus::Peace,
    };
    match (besieged, ant.mind.birth.post.or(called)) {
        // It would only keep a post from one who can strike.
        (Some(_), _) if disarmed => stand(ant, Goal::near(ant.board.places.parking, 3), Stimulus::Wounds),
        (Some(target), _) if ant.is_home() => defend(ant, target.xy()),
        (None, Some(post)) if post.room_name() == ant.room.name => match prey(ant) {
            Some(prey) => close_with(ant, prey),
            None => stand(ant, ant.senses.trails.near(post, 3), cause),
        },
        (None, Some(post)) => stand(ant, ant.senses.trails.near(post, 3), cause),
        _ => stand(ant, Goal::near(ant.board.places.parking, 3), cause),
    }
}

/// One with nothing else to do climbs `defense` through its nest's rooms, and stops short of the enemy.
pub(super) fn patrol(ant: &mut Ant) -> bool {
    let (garrison, senses, here) = (&ant.board.garrison, ant.senses, ant.room.name);
    let called = garrison.target.is_some() || garrison.call.is_some_and(|call| call.ready);
    if called
        || ant.mind.birth.post.is_some()
        || ant.creep.hits < ant.creep.hits_max
        || ant.room.hostiles().next().is_some()
    {
        return false;
    }
    // At the peak it stays, or the same scent would draw it back as soon as it had left.
    let peak = (!ant.is_home()).then_some(here);
    let Some(uphill) = senses.field.climb(here, Drive::Patrol.signal().into()).next().or(peak) else { return false };
    let is_quiet = senses.atlas.get(uphill).is_some_and(|entry| entry.menace_at(ant.now()).is_none());
    let is_ours = uphill == ant.board.home || ant.board.mines.iter().any(|mine| mine.source.room_name() == uphill);
    ant.enter(State::Busy("climbing toward an alarm"), Stimulus::Work);
    ant.go(senses.trails.near(Goal::room(if is_quiet && is_ours { uphill } else { here }).pos, 15));
    true
}

fn stand(ant: &mut Ant, goal: Goal, cause: Stimulus) {
    ant.enter(State::Guarding, cause);
    ant.go(goal);
}

/// Abroad it fights only players who have struck us, in the room that it was sent to guard, unless they hold it.
fn foes<'a>(ant: &Ant<'a>) -> impl Iterator<Item = &'a Stranger> + Clone + use<'a> {
    let (room, now) = (ant.room, ant.now());
    let (owned, controller) = (room.our_controller().is_some(), room.controller.as_ref());
    let post = ant.mind.birth.post.or(ant.board.garrison.call.as_ref().map(|call| call.post));
    let guarded = post.is_some_and(|post| post.room_name() == room.name);
    let shielded = controller.is_some_and(|it| it.safe_until > now);
    let atlas = ant.senses.atlas;
    let raids = move |foe: &Stranger| guarded && atlas.is_fair_game(foe) && !room.is_held_by(&foe.owner);
    room.hostiles().filter(move |foe| !foe.is_keeper() && (owned || (!shielded && (foe.is_invader() || raids(foe)))))
}

fn core(ant: &Ant) -> Option<Target> {
    let core = ant.room.all(StructureType::InvaderCore).first().filter(|_| !ant.room.is_fortified());
    core.map(|core| ant.room.target(core))
}

fn prey(ant: &Ant) -> Option<Target> {
    let nearest = foes(ant).min_by_key(|foe| (foe.pos.get_range_to(ant.pos()), foe.hits));
    nearest.map(|foe| Target { pos: foe.pos, kind: Kind::Stranger }).or_else(|| core(ant))
}

/// Uses every weapon that has something in reach, and heals with what is left of its turn.
fn strike(ant: &mut Ant) {
    let body = ant.creep.body;
    let in_reach = |range| {
        let near = foes(ant).filter(|foe| ant.reaches(foe.pos, range));
        let best = near.min_by_key(|foe| (Some(foe.pos) != ant.board.garrison.target, foe.hits));
        let creep = best.map(|foe| Target { pos: foe.pos, kind: Kind::Stranger });
        creep.or_else(|| core(ant).filter(|core| ant.reaches(core.pos, range)))
    };
    let (blow, shot) = (in_reach(1).filter(|_| body.attack > 0), in_reach(3).filter(|_| body.ranged > 0));
    let is_foe = |it: &Stranger| foes(ant).any(|foe| foe.id == it.id);
    let aimed = shot.map(|target| ant.room.shot(ant.pos(), target, (true, false), is_foe));
    (ant.orders.labour, ant.orders.shot) = (blow.map(Labour::Attack), aimed);
    if body.heal > 0 && blow.is_none() {
        let near = ant.senses.world.creeps.iter().filter(|it| it.hits < it.hits_max && ant.reaches(it.pos, 1));
        let patient = near.max_by_key(|it| it.hits_max - it.hits).map(|it| it.id);
        let under_fire = shot.is_some_and(|target| target.kind == Kind::Stranger);
        ant.orders.labour = patient.or(under_fire.then_some(ant.creep.id)).map(Labour::Heal);
    }
}

/// An archer keeps its distance from anything that strikes.
fn close_with(ant: &mut Ant, prey: Target) {
    ant.enter(
        State::Fighting,
        if prey.kind == Kind::Stranger { Stimulus::Enemy(ant.room.name) } else { Stimulus::Core },
    );
    let gap = |xy: RoomXY| {
        let lancers = foes(ant).filter(|foe| foe.might.melee > 0);
        lancers.map(|foe| foe.pos.xy().get_range_to(xy)).min().unwrap_or(u8::MAX).min(4)
    };
    let here = ant.pos().xy();
    if ant.creep.body.attack == 0 && gap(here) < 3 {
        let mut ways: Vec<_> =
            ant.senses.trails.elbow_room(ant.pos()).filter(|(xy, _)| gap(*xy) >= gap(here)).collect();
        ways.sort_small_by_key(|(xy, tile)| (tile.is_bare_swamp(), std::cmp::Reverse(gap(*xy))));
        ant.stride = Stride::Onto(ways.into_iter().map(|(xy, _)| xy).collect());
    } else {
        let range = if ant.creep.body.attack > 0 { 1 } else { 2 + u8::from(gap(here) < 4) };
        ant.go(Goal::near(prey.pos, range));
    }
}

fn defend(ant: &mut Ant, target: RoomXY) {
    let garrison = &ant.board.garrison;
    let Some(shelter) = garrison.shelter.as_ref().filter(|_| !garrison.sortie) else {
        return close_with(ant, Target { pos: at(ant.room.name, target), kind: Kind::Stranger });
    };
    let here = ant.pos().xy();
    let stride = match next_step(ant, shelter, target) {
        Some(step) if step != here => Stride::Onto([step].into_iter().collect()),
        Some(_) => Stride::Stay(Some(Goal::on(ant.pos()))),
        None => Stride::Onto(shelter.way_in(here)),
    };
    ant.stride = stride;
    ant.enter(State::Busy("holding the ramparts"), Stimulus::Enemy(ant.room.name));
}

/// Toward the bearable tile that is nearest to striking `target`.
fn next_step(ant: &Ant, shelter: &Shelter, target: RoomXY) -> Option<RoomXY> {
    let here = ant.pos().xy();
    let reach = if ant.creep.body.attack > 0 { 1 } else { 3 };
    // Wounds that nothing heals would disarm it long before they killed it.
    let bears = |xy, share| match shelter.harm(ant.room, xy) {
        0 => true,
        harm => {
            let healing = towers_at(ant.room, TOWER_POWER_HEAL, xy) + ant.creep.body.heal * HEAL_POWER;
            harm * share <= ant.creep.hits && harm <= healing
        }
    };
    let bearable = |xy| bears(xy, BEARABLE_SHARE);
    if bearable(here) && here.in_range_to(target, reach) && !here.is_room_edge() {
        return Some(here);
    }
    let dashes = |xy| shelter.is_inside(xy) && bears(xy, DASH_SHARE);
    let mut costs = Grid::from_fn(|xy| match shelter.footing(xy) {
        footing if footing == 0 || bearable(xy) => footing,
        footing if dashes(xy) => footing + DASH_COST,
        _ => 0,
    });
    // A much weaker comrade is made to give up its place.
    let punch = |creep: &Creep| Might::of(&creep.limbs).harm(1);
    let comrades = ant.senses.world.creeps.iter().filter(|creep| {
        creep.pos.room_name() == ant.room.name
            && Caste::suited_to(creep.body) == Caste::Soldier
            && creep.id != ant.creep.id
            && 4 * punch(creep) >= 3 * punch(ant.creep)
    });
    let taken: Vec<_> = comrades.map(|creep| creep.pos.xy()).collect();
    let posted = taken.iter().copied().filter(|xy| xy.in_range_to(target, 1));
    posted.chain(ant.room.strangers.iter().map(|stranger| stranger.pos.xy())).for_each(|xy| costs[xy] = 0);
    let flood = Flood::new([here], &costs);
    let effort = |xy: &RoomXY| {
        let short = u32::from(xy.get_range_to(target).saturating_sub(reach)) + 2 * u32::from(!shelter.is_inside(*xy));
        let in_reach = xy.in_range_to(target, reach);
        u32::from(flood.distance[*xy]) + if in_reach { 0 } else { WALK_PER_TILE * short }
    };
    let in_the_way = |xy: RoomXY| {
        (reach + 1..=MASONS_RANGE).contains(&xy.get_range_to(target))
            && shelter.is_inside(xy)
            && ant.room.cover(xy).is_none()
    };
    let open =
        |xy: &RoomXY| costs[*xy] > 0 && bearable(*xy) && flood.reaches(*xy) && !taken.contains(xy) && !in_the_way(*xy);
    // An enemy that is still far off is met on the side of the walls that faces it.
    let facing = || crate::geometry::tiles().filter(open).filter(|xy| shelter.is_inside(*xy)).min_by_key(effort);
    let near =
        within(target, POST_RANGE).filter(open).filter(|xy| shelter.is_inside(*xy) || xy.in_range_to(target, reach));
    let post =
        near.min_by_key(effort).or_else(facing).or_else(|| around(here).find(|xy| !bearable(here) && open(xy)))?;
    Some(flood.back_from(post).take_while(|xy| *xy != here).last().unwrap_or(here))
}
