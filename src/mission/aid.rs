//! One nest helps another. It knows of the trouble only by the scent that has diffused to it, and finds it by climbing
//! that: `defense` sends soldiers, and `siege`, which spreads later and lasts longer, sends energy.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::{Books, Context, Home, Mission, Requests, Status};
use crate::ant::{porter, soldier};
use crate::nest::defence;
use crate::pheromone::{Posture, Signal};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::{Caste, Duty, March, Member, Request, urgency};

const REVIEW_TICKS: u32 = 10;
/// A fainter alarm goes unanswered. Each step above it allows one more soldier, or one more porter.
const FAINTEST_ALARM: f32 = 2.0;
const DEFENSE_PER_SOLDIER: f32 = 4.0;
const SIEGE_PER_PORTER: f32 = 6.0;
const MOST_SOLDIERS: usize = 6;
/// More of the besieged nest's own would leave the help no room to strike.
const MOST_COMRADES: usize = 5;
/// Help is long on the way, so it is sized to be more than enough the first time.
const AMPLE: f32 = 1.3;
const MOST_PORTERS: u32 = 4;
/// A besieged nest with less than this is short, and a neighbour with more than twice as much can spare some.
const SHORT_ENERGY: u32 = 10_000;
/// What has been given is remembered for this long after the last gift.
const REMEMBERED_TICKS: u32 = 3000;

#[derive(Serialize, Deserialize)]
pub struct Aid {
    from: RoomName,
    to: RoomName,
    soldiers: u32,
    energy: u32,
    last_at: u32,
    #[serde(skip)]
    stage: Stage,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// With the signal that it climbed, and its scent in the nest that helps.
    Laying(Caste, Body, Signal, f32),
    #[default]
    Watching,
}

/// The nest at the top of the slope that `helper` is on, and how strongly `helper` smells it.
fn caller<'a>(helper: &Home, signal: Signal, context: &'a Context) -> Option<(&'a Home<'a>, f32)> {
    let scent = helper.view.scent[signal];
    let peak = context.field.climb(helper.name, signal.into()).last().filter(|_| scent >= FAINTEST_ALARM)?;
    Some((context.home(peak).filter(|_| helper.can_spare_ants())?, scent))
}

impl Mission for Aid {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        for helper in context.homes.iter().filter(|_| context.every(REVIEW_TICKS)) {
            for (home, _) in [Signal::Defense, Signal::Siege].into_iter().filter_map(|it| caller(helper, it, context)) {
                let (from, to) = (helper.name, home.name);
                if running.iter().all(|aid| (aid.from, aid.to) != (from, to)) {
                    running.push(Self { from, to, soldiers: 0, energy: 0, last_at: 0, stage: Stage::Watching });
                }
            }
        }
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some((helper, home)) = context.home(self.from).zip(context.home(self.to)) else { return Status::Done };
        let egg = helper.nest.census.members.iter().find(|ant| ant.is_new && self.employs(ant));
        if let Some(egg) = egg {
            self.soldiers = self.soldiers.saturating_add(u32::from(egg.caste == Caste::Soldier));
            (self.energy, self.last_at) = (self.energy.saturating_add(egg.body.capacity()), context.now());
            requests.books.cost += egg.body.capacity();
        }
        if egg.is_some() || context.every(REVIEW_TICKS) {
            let smelt = |signal| caller(helper, signal, context).filter(|it| it.0.name == self.to).map(|it| it.1);
            let (alarm, siege) = (smelt(Signal::Defense), smelt(Signal::Siege));
            if alarm.or(siege).is_none() && context.now().abs_diff(self.last_at) > REMEMBERED_TICKS {
                return Status::Done;
            }
            let soldier = || {
                Some(Stage::Laying(Caste::Soldier, soldier(helper, home, alarm?, context)?, Signal::Defense, alarm?))
            };
            let porter =
                || Some(Stage::Laying(Caste::Porter, porter(helper, home, siege?, context)?, Signal::Siege, siege?));
            self.stage = soldier().or_else(porter).unwrap_or_default();
        }
        if let Stage::Laying(caste, body, signal, _) = self.stage {
            let urgency = if caste == Caste::Soldier { urgency::HOME_GUARD } else { urgency::RELIEF };
            context.crew(caste, home.nest.board.places.first_spawn).fill(
                u32::MAX,
                helper,
                Some(body),
                (urgency, signal),
                requests,
            );
            requests.ants.extend(comrade(home, body).map(|it| (self.to, it)));
        }
        self.gather(helper, home, context, requests);
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.from
    }

    fn stage(&self) -> String {
        match self.stage {
            Stage::Laying(caste, _, signal, scent) => {
                format!("smells {signal} at {scent:.1}, which leads to {}, and is laying a {caste} for it", self.to)
            }
            Stage::Watching => format!("is laying nothing more for {}", self.to),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        matches!(ant.caste, Caste::Soldier | Caste::Porter) && ant.home == self.from && ant.is_posted_in(self.to)
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        let Self { from, to, soldiers, energy, .. } = *self;
        let laying = matches!(self.stage, Stage::Laying(..)).then(|| format!("{from} {}.", self.stage()));
        let sent = (self.last_at > 0).then(|| format!("{from} has sent {to} {soldiers} soldiers and {energy} energy."));
        laying.into_iter().chain(sent).filter(|_| [from, to].contains(&room)).collect()
    }
}

impl Aid {
    /// Archers would shoot soldiers who came one by one, so those wait in their own nest for the last.
    fn gather(&self, helper: &Home, home: &Home, context: &Context, requests: &mut Requests) {
        let crew = helper.nest.census.at(Caste::Soldier, home.nest.board.places.first_spawn);
        let is_short = matches!(self.stage, Stage::Laying(Caste::Soldier, ..))
            || crew.clone().any(|ant| context.world.creep(ant.id).is_some_and(|it| it.spawning));
        if is_short && home.view.room.hostiles().any(|foe| foe.might.ranged > 0) {
            let wait =
                Duty::new(March::Toward(Goal::near(helper.nest.board.places.parking, 3)), "waiting for its band");
            requests.duties.extend(crew.filter(|ant| ant.pos.room_name() == helper.name).map(|ant| (ant.id, wait)));
        }
    }
}

fn sent(helper: &Home, home: &Home, caste: Caste) -> u32 {
    helper.nest.census.at(caste, home.nest.board.places.first_spawn).count() as u32
}

/// The scent says how many may go. What is seen at its peak says how large each must be.
fn soldier(helper: &Home, home: &Home, alarm: f32, context: &Context) -> Option<Body> {
    let allowed = 1 + ((alarm - FAINTEST_ALARM) / DEFENSE_PER_SOLDIER) as u32;
    let (room, margin) = (home.view.room, home.nest.defence.incursion.as_ref()?.margin(&home.view));
    let there = context.world.creeps.iter().filter(|it| it.pos.room_name() == room.name && it.body.is_armed());
    let mut fight = defence::fight_in(room, room.hostiles(), there.map(|it| it.fighter()).collect());
    // Soldiers leave the walls only with a margin, which towers do not need.
    let is_won = fight.won_in(if fight.ours.is_empty() { 1.0 } else { margin }).is_some();
    if sent(helper, home, Caste::Soldier) >= allowed || home.view.peace_left() > 0 || is_won {
        return None;
    }
    let coming = context.crew(Caste::Soldier, home.nest.board.places.first_spawn).ants;
    fight = coming.iter().fold(fight, |fight, ant| fight.joined_by(ant.body, 1));
    let most = MOST_SOLDIERS.checked_sub(coming.len() + 1).filter(|_| fight.won_in(margin).is_none())? + 1;
    // Behind walls even a force that could not win in the open is of use.
    let walled = fight.ours.len() < MOST_SOLDIERS && !room.all(screeps::StructureType::Rampart).is_empty();
    let winning = |margin| fight.reinforcement(&soldier::IN_THE_FIELD, helper.capacity(), most, margin).map(|it| it.0);
    winning(AMPLE * margin)
        .or_else(|| winning(margin))
        .or_else(|| Body::largest(helper.capacity(), u32::MAX, soldier::lancer).filter(|_| walled && !fight.is_kited()))
}

/// A nest that could not win alone lays nothing for a sortie. With `help` on the way, its own small lancers count.
fn comrade(home: &Home, help: Body) -> Option<Request> {
    let own = defence::soldiers(&home.nest.census, home.view.world, |_| true).len();
    let max_cost = home.max_cost().filter(|_| help.attack > 0 && own < MOST_COMRADES)?;
    let body = Body::largest(max_cost, help.attack, soldier::lancer).filter(|it| 4 * it.attack >= help.attack)?;
    Some(Request::new(Caste::Soldier, body, urgency::HOME_GUARD).funded_by(Signal::Defense))
}

/// Porters go where terminals, which follow the `siege` scent by themselves, cannot.
fn porter(helper: &Home, home: &Home, siege: f32, context: &Context) -> Option<Body> {
    let allowed = (1 + ((siege - FAINTEST_ALARM) / SIEGE_PER_PORTER) as u32).min(MOST_PORTERS);
    let room = home.view.room;
    let besieged = room.hostiles().next().is_some() || !room.nukes.is_empty();
    let needy = besieged && context.field.scent(home.name).posture != Posture::Evacuate && home.stock() < SHORT_ENERGY;
    let by_terminal = helper.view.room.terminal().and(room.terminal()).is_some();
    let able = helper.stock() > 2 * SHORT_ENERGY && sent(helper, home, Caste::Porter) < allowed && !by_terminal;
    porter::body(helper.capacity()).filter(|_| needy && able)
}
