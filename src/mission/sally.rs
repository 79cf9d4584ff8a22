//! A nest that is blockaded lays a boosted force, with its neighbours if they are near. The force gathers behind the
//! walls, and goes out only when it is whole and would win.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::war::fire::Volley;
use super::war::force::{Force, Formation, Weapon};
use super::war::judgement::{Barracks, Verdict, forces};
use super::war::wave::{self, MUSTER_TICKS, Wave};
use crate::mission::{Books, Context, Home, Mission, Requests, Status, one_for_each};
use crate::nest::defence::{fight_in, margin};
use crate::trail::Goal;
use crate::work::{Caste, Duty, March, Member};
use crate::world::{Creep, Stranger};

const REVIEW_TICKS: u32 = 50;
/// An enemy that has stayed this long is not just passing.
const BLOCKADE_TICKS: u32 = 100;
/// Neighbours this near lay a part of the force.
const HELPER_ROOMS: u32 = 2;
/// A force may cost this many times what the blockade is forecast to, since it also costs the enemy its own.
const WORTH_OF_A_KILL: f32 = 1.5;
/// It is kept this long for an enemy that has left.
const WATCH_TICKS: u32 = 600;
/// A striker that has lost this share of its hits draws back to its medic and the towers.
const MAULED: f32 = 0.25;

#[derive(Serialize, Deserialize)]
pub struct Sally {
    nest: RoomName,
    enemy_seen_at: u32,
    stage: Stage,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Declined(String),
    Raised(Box<Wave>),
}

fn besiegers<'a>(home: &Home<'a>) -> impl Iterator<Item = &'a Stranger> + Clone + use<'a> {
    home.view.room.hostiles().filter(|foe| foe.might.strength() > 0 && !foe.is_invader())
}

fn is_blockaded(home: &Home) -> bool {
    let has_stayed = |since: u32| home.view.now().abs_diff(since) >= BLOCKADE_TICKS;
    home.nest.board.garrison.curfew
        && home.nest.defence.incursion.as_ref().is_some_and(|it| has_stayed(it.since))
        && besiegers(home).next().is_some()
}

impl Mission for Sally {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let new = |nest| Self { nest, enemy_seen_at: 0, stage: Stage::Declined("it is yet to be weighed".into()) };
        one_for_each(running, context.homes.iter().filter(|home| is_blockaded(home)).map(|home| home.name), new);
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let (Some(home), now) = (context.home(self.nest), context.now()) else { return Status::Done };
        if besiegers(home).next().is_some() {
            self.enemy_seen_at = now;
        }
        let Stage::Raised(wave) = &mut self.stage else {
            if is_blockaded(home) && context.every(REVIEW_TICKS) {
                self.stage = raise(home, context).map_or_else(Stage::Declined, |wave| Stage::Raised(Box::new(wave)));
                requests.worth_saving |= matches!(self.stage, Stage::Raised(_));
            }
            return if now.abs_diff(self.enemy_seen_at) < BLOCKADE_TICKS { Status::Going } else { Status::Done };
        };
        let slots = wave.slots(self.nest, context);
        let is_over = match slots.iter().copied().collect::<Option<Vec<_>>>() {
            _ if wave.stage != wave::Stage::Marching => {
                let is_needless =
                    slots.iter().all(Option::is_none) && now.abs_diff(self.enemy_seen_at) > BLOCKADE_TICKS;
                is_needless || wave.muster(self.nest, &slots, context, requests).is_some()
            }
            Some(members) => {
                requests.duties.extend(members.iter().map(|it| it.id).zip(lead(&members, home, context)));
                now.abs_diff(self.enemy_seen_at) > WATCH_TICKS
            }
            None => true,
        };
        if is_over { Status::Done } else { Status::Going }
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        match &self.stage {
            Stage::Declined(reason) => format!("no force is laid, since {reason}"),
            Stage::Raised(wave) if wave.stage == wave::Stage::Marching => format!("{} is ready", wave.verdict.force),
            Stage::Raised(wave) => format!("{}: {}", wave.stage(), wave.verdict.force),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Raider && ant.post.is_some_and(|post| post.room_name() == self.nest && post.x().u8() < 4)
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        (room == self.nest).then(|| format!("Sally: {}.", self.stage())).into_iter().collect()
    }
}

/// The cheapest force that wins, if the blockade would cost more.
fn raise(home: &Home, context: &Context) -> Result<Wave, String> {
    let (now, foes) = (context.now(), besiegers(home));
    let harm = foes.clone().map(|foe| foe.might.harm(1)).sum();
    let wins = |force: &Force| fight_in(home.view.room, foes.clone(), force.fighters()).won_in(margin(home.view.scent));
    let shapes = [Formation::Duo, Formation::Quad].into_iter().flat_map(|it| forces(home, (it, Weapon::Blade), harm));
    let (force, ticks) = (shapes.filter_map(|force| wins(&force).map(|ticks| (force, ticks))))
        .min_by_key(|(force, ticks)| force.cost() + 200 * ticks)
        .ok_or_else(|| format!("none that the nest can boost would bear {harm} damage a tick and win"))?;
    let lasts = foes.map(|foe| foe.dies_at).max().unwrap_or(0).saturating_sub(now + MUSTER_TICKS);
    let mending = home.nest.defence.incursion.as_ref().map_or(0, |it| it.wrecking() / screeps::REPAIR_POWER);
    let (cost, saved) = (force.cost(), (home.nest.economy.potential + mending as f32) * lasts as f32);
    (cost as f32 <= WORTH_OF_A_KILL * saved && 3 * force.body_cost() <= home.stock()).ok_or_else(|| {
        format!("one that wins costs {cost}, the blockade {saved:.0}, and {} is in store", home.stock())
    })?;
    let near = context.helpers(home.name, HELPER_ROOMS).into_iter().map(|(helper, route)| (helper, route.length));
    let barracks: Vec<_> = [(*home, 0)]
        .into_iter()
        .chain(near)
        .map(|(it, rooms)| Barracks { home: it, approaches: vec![(home.name, rooms)] })
        .collect();
    let verdict = Verdict { force, home: home.name, staging: home.name, rooms: 0, waves: 1, ticks, hits: 0, forces: 1 };
    Ok(Wave::new(verdict, &barracks, 0, now))
}

/// Each striker goes with a medic at its back, and none runs ahead of the others or leaves the room.
fn lead(members: &[&Creep], home: &Home, context: &Context) -> Vec<Duty> {
    let (strikers, medics) = members.split_at(members.len() / 2);
    let (first, foes) = (members[0].pos, besiegers(home));
    let is_whole = members
        .iter()
        .all(|it| it.pos.room_name() == home.name && it.hits as f32 > (1.0 - MAULED) * it.hits_max as f32);
    let wins = is_whole
        && fight_in(home.view.room, foes.clone(), members.iter().map(|it| it.fighter()).collect())
            .won_in(1.0)
            .is_some();
    let prey = foes
        .clone()
        .filter(|foe| wins && !foe.pos.is_room_edge())
        .min_by_key(|foe| (foe.pos.get_range_to(first), foe.hits));
    let gap = |it: &Creep| prey.map_or(0, |foe| foe.pos.get_range_to(it.pos));
    let last = strikers.iter().map(|it| gap(it)).max().unwrap_or(0);
    let strike = |(striker, medic): (&&Creep, &&Creep)| match prey {
        Some(_)
            if !medic.pos.is_near_to(striker.pos)
                || medic.fatigue > 0
                || (gap(striker) + 2 < last && gap(striker) > 3) =>
        {
            Duty::new(March::Halt, "waiting for its squad")
        }
        Some(foe) => Duty::new(March::Toward(Goal::beside(foe.pos)), "sallying with its squad"),
        None => Duty::new(March::Toward(Goal::near(home.nest.board.places.parking, 3)), "waiting behind the walls"),
    };
    let mut duties: Vec<_> = strikers.iter().zip(medics).map(strike).collect();
    for (at, (striker, medic)) in strikers.iter().zip(medics).enumerate() {
        let advances =
            matches!(duties[at].march, March::Toward(goal) if !goal.holds(striker.pos)) && striker.fatigue == 0;
        let march = match medic.pos.is_near_to(striker.pos) && !striker.pos.is_room_edge() {
            _ if prey.is_none() => duties[at].march,
            true if advances => March::Onto(striker.pos.xy()),
            _ => March::Toward(Goal::beside(striker.pos)),
        };
        duties.push(Duty::new(march, "following its striker"));
    }
    let harm = |it: &Creep| foes.clone().map(|foe| foe.might.harm(foe.pos.get_range_to(it.pos))).sum::<u32>();
    let victim = members.iter().filter(|it| harm(it) > 0).max_by_key(|it| (it.hits_max - it.hits, harm(it)));
    let expected = victim.map(|it| (it.id, it.fighter().wound(harm(it))));
    let enemy = prey.or(foes.clone().next()).map(|foe| &*foe.owner);
    Volley { world: context.world, members, enemy, marks: &[], expected }.order(&mut duties);
    duties
}
