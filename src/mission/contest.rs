//! Takes back a room next door that a player who has struck us reserves, if it yields more than holding it costs. The
//! soldiers go as one band, lie in wait at the controller, and stay as the miners' escort while the enemy keeps coming.

use screeps::{CREEP_LIFE_TIME, ENERGY_REGEN_TIME, Position, RoomName, RoomXY, SOURCE_ENERGY_CAPACITY};
use serde::{Deserialize, Serialize};

use super::remote::Discount;
use super::war::fire::Volley;
use super::{Books, Context, Home, Mission, Requests, Status};
use crate::ant::{reserver, soldier};
use crate::pheromone::{Signal, Slow};
use crate::rules::{Body, Fighter, Skirmish};
use crate::trail::Goal;
use crate::work::{Caste, Duty, March, Member, urgency};
use crate::world::{Creep, Holder, Labour, at, reaches, rooms_apart};

const CHOOSE_TICKS: u32 = 250;
const MOST_SOLDIERS: usize = 3;
const MARGIN: f32 = 1.5;
/// What is left of a source's yield once its miner, haulers and reserver are paid.
const NET_SHARE: f32 = 0.6;
/// So much `peril` doubles the cost of holding a room, in soldiers that must be laid again.
const PERIL_PER_BAND: f32 = 40.0;
/// A queen with more `harvest` than this has spawn time to spare, so the room would not only replace another.
const IDLE_HARVEST: f32 = 20.0;
/// The escort is given up once no enemy has come for this long.
const QUIET_TICKS: u32 = 1500;
const MOST_CLAIM: u32 = 4;

#[derive(Serialize, Deserialize)]
pub struct Contest {
    room: RoomName,
    nest: RoomName,
    enemy: String,
    /// The size of each skirmisher, and how many there are.
    band: (u32, u32),
    /// In energy a tick, when it was decided.
    forecast: (f32, f32),
    enemy_seen_at: u32,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Gathering,
    Holding,
}

impl Mission for Contest {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        for home in context.homes.iter().filter(|it| context.every(CHOOSE_TICKS) && it.can_spare_ants()) {
            let is_free = |room: &RoomName| running.iter().all(|it| it.nest != home.name && it.room != *room);
            let offers =
                context.world.neighbours(home.name).filter(is_free).filter_map(|room| Self::weigh(home, room, context));
            running
                .extend(offers.max_by(|a, b| (a.forecast.0 - a.forecast.1).total_cmp(&(b.forecast.0 - b.forecast.1))));
        }
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let (world, now, entry) = (context.world, context.now(), context.atlas.get(self.room));
        let held =
            entry.filter(|it| it.owner == Holder::Nobody).and_then(|it| Some((it, at(self.room, it.controller?))));
        let may = has_cause(&self.enemy, self.room, context) && now.abs_diff(self.enemy_seen_at) < QUIET_TICKS;
        let (Some(home), Some((entry, controller)), true) = (context.home(self.nest), held, may) else {
            return Status::Done;
        };
        let crew = context.crew(Caste::Raider, self.post(0));
        let band: Vec<_> = crew.ants.iter().filter_map(|ant| world.creep(ant.id)).filter(|it| !it.spawning).collect();
        let enemy = self.enemy.clone();
        let foes =
            world.rooms.get(&self.room).into_iter().flat_map(|room| room.hostiles()).filter(|foe| *foe.owner == enemy);
        let is_reserved = entry.rival_player(now) == Some(&self.enemy);
        if foes.clone().next().is_some() || self.stage == Stage::Gathering && is_reserved {
            self.enemy_seen_at = now;
        }
        let theirs = foes.clone().filter(|foe| foe.might.strength() > 0).map(|foe| foe.fighter()).collect();
        let fight = Skirmish { ours: band.iter().map(|it| it.fighter()).collect(), theirs, towers: 0 };
        match self.stage {
            Stage::Gathering if band.len() as u32 >= self.band.1 => self.stage = Stage::Holding,
            Stage::Gathering => {
                let body = Some(soldier::skirmisher(self.band.0.min(6)));
                crew.fill(self.band.1, home, body, (urgency::REMOTE_GUARD, Signal::Defense), requests);
            }
            Stage::Holding if fight.won_in(1.0).is_none() => {
                return Status::GivenUp("the enemy has brought more than our band can beat".into());
            }
            // The next band is weighed afresh.
            Stage::Holding if band.is_empty() => {
                return self
                    .weigh_against(home, context)
                    .map(|next| *self = next)
                    .map_or(Status::Done, |()| Status::Going);
            }
            Stage::Holding => {}
        }
        let prey = foes.filter(|foe| !foe.pos.is_room_edge());
        let prey =
            prey.min_by_key(|foe| (foe.might.strength() == 0, band.first().map(|it| it.pos.get_range_to(foe.pos))));
        let (goal, words) = match prey {
            _ if self.stage == Stage::Gathering => {
                (Goal::near(home.nest.board.places.parking, 3), "waiting for its band")
            }
            Some(foe) => {
                (Goal::near(foe.pos, if foe.might.melee > 0 { 3 } else { 2 }), "driving the enemy out of a remote")
            }
            None => (Goal::near(controller, 3), "lying in wait in a contested remote"),
        };
        let gap = |it: &Creep| it.pos.get_range_to(goal.pos);
        let last = band.iter().map(|it| gap(it)).max().unwrap_or(0);
        let waits = |it: &Creep| {
            self.stage == Stage::Holding
                && gap(it) + 4 < last
                && !it.pos.is_room_edge()
                && it.pos.room_name() != self.room
        };
        let mut duties: Vec<_> = band
            .iter()
            .map(|it| Duty::new(March::Toward(if waits(it) { Goal::near(it.pos, 1) } else { goal }), words))
            .collect();
        Volley { world, members: &band, enemy: Some(&self.enemy), marks: &[], expected: None }.order(&mut duties);
        requests.duties.extend(band.iter().map(|it| it.id).zip(duties));

        let breakers = context.crew(Caste::Raider, self.post(1));
        let is_safe = is_reserved && band.iter().any(|it| it.pos.room_name() == self.room);
        breakers.fill(
            u32::from(is_safe),
            home,
            reserver::body(home.capacity(), MOST_CLAIM),
            (urgency::NEW_MINE, Signal::Harvest),
            requests,
        );
        for ant in breakers.ants.iter().filter(|_| is_reserved) {
            let labour = reaches(ant.pos, controller, 1).then_some(Labour::AttackController);
            requests.duties.push((
                ant.id,
                Duty {
                    labour,
                    ..Duty::new(March::Toward(Goal::beside(controller)), "breaking the enemy's reservation")
                },
            ));
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.room
    }

    fn stage(&self) -> String {
        let doing = if self.stage == Stage::Gathering { "gathers" } else { "holds it with" };
        format!("{} {doing} {} soldiers", self.nest, self.band.1)
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Raider && [0, 1].map(|part| Some(self.post(part))).contains(&ant.post)
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        let (yields, costs) = self.forecast;
        let words = || {
            format!(
                "{} is contested: {}. It yields {yields:.1} a tick, and costs {costs:.1} to hold.",
                self.room,
                self.stage()
            )
        };
        [self.room, self.nest].contains(&room).then(words).into_iter().collect()
    }
}

fn has_cause(enemy: &str, room: RoomName, context: &Context) -> bool {
    (context.atlas.grudges.struck_us(enemy) || context.settings.war.retaliate)
        && !context.settings.is_ally(enemy)
        && context.atlas.rulings().mines(room) != Some(false)
}

impl Contest {
    fn weigh(home: &Home, room: RoomName, context: &Context) -> Option<Self> {
        let enemy = context.atlas.get(room)?.rival_player(context.now()).filter(|it| has_cause(it, room, context))?;
        let is_wanted =
            home.view.scent[Signal::Harvest] >= IDLE_HARVEST || context.atlas.rulings().mines(room) == Some(true);
        let (band, forecast, stage) = ((0, 0), (0.0, 0.0), Stage::Gathering);
        let blank =
            Self { room, nest: home.name, enemy: enemy.into(), band, forecast, enemy_seen_at: context.now(), stage };
        is_wanted.then(|| blank.weigh_against(home, context))?
    }

    /// The enemy is expected to answer with the largest soldier of its nearest nest, or with what was last seen.
    fn weigh_against(&self, home: &Home, context: &Context) -> Option<Self> {
        let (entry, scent) = (context.atlas.get(self.room)?, context.field.scent(self.room));
        let nests = context.atlas.iter().filter(|(room, it)| {
            rooms_apart(*room, self.room) <= 2 && matches!(&it.owner, Holder::Other(name) if **name == self.enemy)
        });
        let level = nests.map(|(_, it)| it.level).max().unwrap_or(home.view.controller.level);
        let capacity = [300, 300, 550, 800, 1300, 1800, 2300, 5600, 12_900][usize::from(level.min(8))];
        let seen = entry.menace.map_or(0, |it| it.strength.div_ceil(screeps::RANGED_ATTACK_POWER).min(100));
        let answer = soldier::archer(Body::largest(capacity, u32::MAX, soldier::archer)?.ranged.max(seen));
        let fight = Skirmish { theirs: vec![Fighter::hatched(answer, &[])], ..Skirmish::default() };
        let (body, count) = fight.reinforcement(&[soldier::skirmisher], home.capacity(), MOST_SOLDIERS, MARGIN)?;
        let gross = (entry.sources.len() as u32 * SOURCE_ENERGY_CAPACITY / ENERGY_REGEN_TIME) as f32;
        let yields = gross * NET_SHARE * (1.0 - Discount::of(scent).payoff);
        let costs =
            (body.cost() * count as u32) as f32 / CREEP_LIFE_TIME as f32 * (1.0 + scent[Slow::Peril] / PERIL_PER_BAND);
        let (band, enemy) = ((body.heal, count as u32), self.enemy.clone());
        (yields > costs).then_some(Self { band, forecast: (yields, costs), stage: Stage::Gathering, enemy, ..*self })
    }

    /// On a row that no campaign or order uses.
    fn post(&self, part: u8) -> Position {
        at(self.room, RoomXY::checked_new(10 + part, 1).unwrap_or_default())
    }
}
