//! Runs the ants: gives each a mind and a nest, lets each act in turn, and resolves their traffic.

use screeps::Position;

use super::store::checksum;
use super::{Colony, governor};
use crate::ant::{Ant, Hindrance, Mind, Senses, State, Stimulus, Stride, adopted};
use crate::atlas::Atlas;
use crate::geometry::SortSmall;
use crate::mission::Books;
use crate::nest::Nest;
use crate::pheromone::{Signal, Slow};
use crate::settings::Settings;
use crate::trail::{Choices, Gait, Goal, Walker, resolve};
use crate::work::{Birth, Caste, Doing, Duty, Habit, Member, Obstacle, Supply};
use crate::world::{Command, Creep, CreepId, CreepOrders, Kind, Labour, Orders, Target, World, at, reaches};

/// No ant draws back from less `defense`.
const FAINTEST_ALARM: f32 = 5.0;

impl Colony {
    /// Keeps one mind for each creep, and each nest's census.
    pub(super) fn count_ants(&mut self, world: &World) {
        self.minds.retain(|mind| world.creep(mind.id).is_some());
        // After a reset, every ant is met anew.
        let (known, is_awake) = (self.minds.len(), self.nests.iter().any(|nest| nest.economy.is_measured));
        for creep in world.creeps.iter().skip(known) {
            let birth = match world.operator(creep.id) {
                Some(_) => Birth { caste: Caste::Operator, home: creep.pos.room_name(), post: None },
                None => Birth::from_name(&creep.name).unwrap_or_else(|| adopted::birth(creep, world)),
            };
            let mut mind = Mind::new(
                creep.id,
                birth,
                checksum(&creep.name).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes(),
                world.time,
            );
            if let Some(state) = self.bearings.take(creep) {
                (mind.state, mind.stimulus) = (state, Stimulus::Work);
            }
            self.minds.push(mind);
        }
        self.nests.iter_mut().for_each(|nest| nest.census.members.clear());
        for (index, (mind, creep)) in self.minds.iter_mut().zip(&world.creeps).enumerate() {
            if is_scripted(&self.settings, creep) || mind.state == State::Retiring {
                continue;
            }
            let Some(nest) = adopt(&mut self.nests, mind, creep) else { continue };
            let Birth { caste, home, post } = mind.birth;
            // A lost ant is replaced, unless it is a new nest that is out of reach.
            if mind.progress.is_lost() && !caste.is(Habit::Settles) {
                continue;
            }
            let member = Member {
                id: creep.id,
                caste,
                home,
                post,
                pos: creep.pos,
                body: creep.body,
                life: creep.life_left(world.time),
                is_new: creep.spawning && index >= known && is_awake,
                doing: match mind.state {
                    State::Resting if creep.energy == 0 => Doing::Nothing,
                    State::Upgrading(Some(seat)) if creep.energy == 0 && creep.pos == seat => Doing::Nothing,
                    State::Working(_) => Doing::Building,
                    _ => Doing::Other,
                },
            };
            nest.census.members.push(member);
        }
    }

    pub(super) fn release(&mut self, ants: &[CreepId]) {
        for mind in self.minds.iter_mut().take(if ants.is_empty() { 0 } else { usize::MAX }) {
            mind.birth.post.take_if(|_| ants.contains(&mind.id));
        }
    }

    pub(super) fn announce(&mut self, world: &World) {
        for (mind, creep) in self.minds.iter().zip(&world.creeps) {
            if let Some(nest) = home_of(&mut self.nests, mind) {
                mind.announce(creep, world, &mut nest.board);
            }
        }
        for (mind, creep) in self.minds.iter().zip(&world.creeps) {
            if let Some(nest) = home_of(&mut self.nests, mind) {
                mind.claim(creep, &mut nest.board);
            }
        }
    }

    pub(super) fn move_ants(&mut self, world: &World, duties: &[(CreepId, Duty)], orders: &mut Orders) {
        orders.creeps = vec![CreepOrders::default(); world.creeps.len()];
        let mut strides = vec![(Stride::Stay(None), 0); world.creeps.len()];
        let turns = self.turns(world);
        // An ant that gets its turn wipes this.
        for (mind, creep) in self.minds.iter_mut().zip(&world.creeps) {
            let is_operator = mind.birth.caste == Caste::Operator;
            let unbidden = (is_operator && !self.settings.uses_power_creeps()) || is_scripted(&self.settings, creep);
            if !creep.spawning && !unbidden && !mind.is_hushed && meets_enemies(mind.birth, &self.atlas) {
                mind.is_hushed = true;
                orders.commands.push(Command::Hush(creep.id));
            }
            mind.hindrance = Some(if unbidden { Hindrance::PlayersOwn } else { Hindrance::Cpu });
        }
        let abroad = self
            .field
            .swarms()
            .filter(|(room, swarm)| swarm.pheromones[Signal::Defense] > 0.0 && !self.field.is_owned(*room));
        let smelt =
            abroad.map(|(room, _)| (room, self.field.scent(room))).filter(|it| it.1[Signal::Defense] >= FAINTEST_ALARM);
        let smelt = smelt.filter(|it| !self.atlas.is_all_clear(it.0, &self.field, world.time));
        // Where ants have died before, a faint alarm is enough.
        let alarms: Vec<_> =
            smelt.map(|(room, it)| (room, it[Signal::Defense] * (1.0 + it[Slow::Peril] / 100.0))).collect();
        let senses = Senses {
            world,
            atlas: &self.atlas,
            trails: &self.trails,
            field: &self.field,
            alarms: &alarms,
            explorer: self.settings.explorer,
            duties,
        };
        for nest in &mut self.nests {
            let scent = self.field.scent(nest.name);
            for &index in &turns {
                let (creep, mind) = (&world.creeps[index], &mut self.minds[index]);
                let Some(room) = world.rooms.get(&creep.pos.room_name()).filter(|_| mind.birth.home == nest.name)
                else {
                    continue;
                };
                let (board, rng, orders) = (&mut nest.board, &mut self.rng, &mut orders.creeps[index]);
                let stride = Stride::Stay(None);
                let mut ant =
                    Ant { senses: &senses, creep, room, mind, board, scent, rng, orders, stride, energy: creep.energy };
                ant.act();
                strides[index] = (ant.stride, ant.energy + creep.goods.total());
            }
        }
        self.walk(world, &strides, orders);
        self.book_takings(world, orders);
    }

    /// What an ant takes up outside its nest, or digs there and keeps, is the return of the mission that works that room.
    fn book_takings(&mut self, world: &World, orders: &Orders) {
        for ant in self.nests.iter().flat_map(|nest| &nest.census.members).filter(|it| it.pos.room_name() != it.home) {
            let Some(index) = world.creeps.binary_search_by_key(&ant.id, |creep| creep.id).ok() else { continue };
            let (from, gain) = match orders.creeps[index] {
                CreepOrders { take: Some((from, load)), .. } if ant.caste != Caste::Miner => (from, load.amount),
                CreepOrders { labour: Some(Labour::Harvest(from)), .. } if ant.caste == Caste::Collector => {
                    (from, ant.body.work)
                }
                _ => continue,
            };
            self.missions.book(&Member { post: Some(from.pos), ..*ant }, Books { cost: 0, gain });
        }
    }

    /// The ants that act this tick, in order. Laden carriers choose nearest first, so the nearest serves the queen.
    /// Empty ones that are drawing on a store come next, and the rest farthest first, so that after a reset each takes
    /// the mine that it had nearly reached.
    fn turns(&self, world: &World) -> Vec<usize> {
        let mut turns: Vec<_> = (0..world.creeps.len()).filter(|&index| !world.creeps[index].spawning).collect();
        turns.retain(|&index| self.may_command(world, &world.creeps[index]));
        let ration = governor::ration(world.cpu);
        if turns.len() > ration {
            turns.sort_by_cached_key(|&index| {
                let mind = &self.minds[index];
                let precedence = governor::precedence(rank(mind), mind, self.nest(mind.birth.home));
                (std::cmp::Reverse(precedence), world.creeps[index].pos.room_name() != mind.birth.home)
            });
            turns.truncate(ration);
        }
        turns.sort_by_cached_key(|&index| {
            let (creep, mind) = (&world.creeps[index], &self.minds[index]);
            let board = self.nest(mind.birth.home).map(|nest| &nest.board);
            let draws = |supply: &Supply| supply.reserve.is_some() && mind.state == State::Collecting(supply.pos);
            let busy = match mind.birth.caste.is(Habit::Carries) {
                true => creep.energy > 0,
                false => matches!(mind.state, State::Working(_)),
            };
            let depth = board.map_or(0, |board| board.ticks_between(creep.pos, board.places.first_spawn));
            let place = match (mind.birth.caste, mind.state) {
                // On its way to a far extension it must not lose the errand to one that waits by the spawn.
                (Caste::Brood, State::Nursing(_)) => 0,
                (Caste::Hauler, _) if !busy && board.is_some_and(|board| board.supplies.iter().any(draws)) => 0,
                (Caste::Hauler, _) if !busy => u32::MAX - depth,
                _ => depth.saturating_add(1),
            };
            (!busy, mind.birth.caste, place)
        });
        turns
    }

    fn walk(&mut self, world: &World, strides: &[(Stride, u32)], orders: &mut Orders) {
        let hatched = || (0..world.creeps.len()).filter(|&index| !world.creeps[index].spawning);
        let walkers: Vec<_> = hatched()
            .map(|index| {
                let (creep, mind, (stride, load)) = (&world.creeps[index], &self.minds[index], strides[index]);
                let mobile = creep.fatigue == 0 && creep.body.moves > 0 && self.may_command(world, creep);
                let (wants, tether) = match stride {
                    Stride::Stay(_) if creep.pos.is_room_edge() => (Choices::default(), None),
                    Stride::Stay(tether) => (self.off_sites(creep.pos, tether), tether),
                    Stride::Onto(choices) => (choices, None),
                    Stride::Toward(goal) if mobile => {
                        (self.trails.steps(world, creep.pos, goal, Gait::of(creep.body, load)), None)
                    }
                    Stride::Toward(_) => (Choices::default(), None),
                };
                // One that stood on an exit would be sent back and forth through it.
                let is_adrift =
                    mobile && creep.pos.is_room_edge() && wants.first().is_none() && !matches!(stride, Stride::Onto(_));
                let wants =
                    if is_adrift { self.trails.elbow_room(creep.pos).map(|(xy, _)| xy).collect() } else { wants };
                let shelter = self.nest(creep.pos.room_name()).and_then(|nest| nest.board.garrison.shelter.as_ref());
                let barred = shelter.map_or_default(|shelter| shelter.gaps(creep.pos.xy()));
                let is_striking =
                    matches!(orders.creeps[index].labour, Some(Labour::Attack(Target { kind: Kind::Stranger, .. })));
                Walker {
                    pos: creep.pos,
                    mobile,
                    wants,
                    tether,
                    barred,
                    is_striking,
                    rank: rank(mind),
                    held_up: mind.held_up,
                }
            })
            .collect();
        for ((index, walker), next) in hatched().zip(&walkers).zip(resolve(&walkers, &self.trails)) {
            let (creep, mind) = (&world.creeps[index], &mut self.minds[index]);
            let step = creep.pos.xy().get_direction_to(next);
            let blocked = step.is_none() && walker.wants.first().is_some_and(|wanted| wanted != next);
            if walker.mobile {
                mind.held_up = if blocked { mind.held_up.saturating_add(1) } else { 0 };
            }
            orders.creeps[index].step = step;
            if step.is_some() && mind.birth.caste.is(Habit::Carries) && strides[index].1 > 0 {
                self.trails.traces.lay(at(creep.pos.room_name(), next), creep.body.weight(strides[index].1));
            }
            let obstacle = match walker.wants.first() {
                _ if creep.body.moves == 0 => Obstacle::Lame,
                None => Obstacle::NoWay,
                Some(_) if blocked => Obstacle::Crowd,
                Some(_) => Obstacle::Unmoved,
            };
            if let Some((goal, obstacle)) =
                follow_progress(mind, creep, strides[index].0, &orders.creeps[index], obstacle)
            {
                self.give_up(world, index, goal, obstacle);
            }
        }
    }

    /// The player's power creeps and scripted creeps are not even shoved aside.
    fn may_command(&self, world: &World, creep: &Creep) -> bool {
        (self.settings.uses_power_creeps() || world.operator(creep.id).is_none()) && !is_scripted(&self.settings, creep)
    }

    /// An ant that stands on a site would keep it from being built.
    fn off_sites(&self, pos: Position, tether: Option<Goal>) -> Choices {
        if self.trails.surfaces.tile(pos).is_passable() {
            return Choices::default();
        }
        let mut ways: Vec<_> = self.trails.elbow_room(pos).map(|(xy, _)| xy).collect();
        ways.sort_small_by_key(|xy| tether.is_some_and(|tether| !tether.holds(at(pos.room_name(), *xy))));
        ways.into_iter().collect()
    }
}

/// Whether it is left to the player's own module.
fn is_scripted(settings: &Settings, creep: &Creep) -> bool {
    let prefix = &settings.script.prefix;
    !prefix.is_empty() && creep.name.starts_with(prefix) && Birth::from_name(&creep.name).is_none()
}

/// Whether an attack on it is part of its work, and no news.
fn meets_enemies(Birth { caste, post, .. }: Birth, atlas: &Atlas) -> bool {
    let is_guarded = || post.and_then(|post| atlas.get(post.room_name())).is_some_and(|entry| !entry.lairs.is_empty());
    caste.is(Habit::Fights) || caste.is(Habit::Fearless) || caste == Caste::Scout || is_guarded()
}

/// The goal that an ant is to give up, and why. `obstacle` is what would be to blame if it did not move this tick.
fn follow_progress(
    mind: &mut Mind,
    creep: &Creep,
    stride: Stride,
    orders: &CreepOrders,
    obstacle: Obstacle,
) -> Option<(Goal, Obstacle)> {
    let works = orders.labour.is_some() || orders.upgrade || orders.take.is_some() || orders.give.is_some();
    let at_post = || mind.birth.caste == Caste::Miner && mind.birth.post.is_some_and(|it| reaches(creep.pos, it, 1));
    let goal = match stride {
        Stride::Toward(goal) if !works && mind.hindrance.is_none() && !at_post() => goal,
        _ => {
            mind.progress.settle();
            return None;
        }
    };
    let tired = creep.fatigue > 0 && obstacle != Obstacle::Lame;
    let obstacle = (!tired).then(|| mind.progress.walk(creep.pos, goal, obstacle))??;
    // A scout soon tries another room by itself, and a campaign judges its own waves.
    (mind.birth.caste != Caste::Raider && !matches!(mind.state, State::Scouting(_))).then_some((goal, obstacle))
}

fn home_of<'a>(nests: &'a mut [Nest], mind: &Mind) -> Option<&'a mut Nest> {
    nests.iter_mut().find(|nest| nest.name == mind.birth.home)
}

/// An ant joins the nest that it was sent to, and one whose nest is lost joins the nearest.
fn adopt<'a>(nests: &'a mut [Nest], mind: &mut Mind, creep: &Creep) -> Option<&'a mut Nest> {
    let Birth { caste, home, post } = mind.birth;
    match nests.iter().find(|nest| nest.name != home && post.is_some_and(|post| post.room_name() == nest.name)) {
        Some(nest) if caste.is(Habit::Settles) => mind.birth.home = nest.name,
        // A guard that is posted at a new nest's controller stays with those who founded it.
        Some(nest)
            if caste.is(Habit::Joins)
                && creep.pos.room_name() == nest.name
                && post != Some(nest.board.places.controller) =>
        {
            (mind.birth, mind.state) = (Birth { caste, home: nest.name, post: None }, State::Resting);
        }
        _ => {}
    }
    if home_of(nests, mind).is_none() {
        let nearest = nests.iter().min_by_key(|nest| nest.board.places.first_spawn.get_range_to(creep.pos))?;
        (mind.birth, mind.state) = (Birth { caste, home: nearest.name, post: None }, State::Resting);
    }
    home_of(nests, mind)
}

/// Who has the right of way, and who still acts when CPU is short.
fn rank(mind: &Mind) -> u8 {
    match (mind.birth.caste, mind.state) {
        (_, State::Sheltering | State::Fleeing) => Caste::Soldier.rank(),
        (Caste::Hauler, State::Collecting(_) | State::Resting) => Caste::Hauler.rank() - 1,
        (caste, _) => caste.rank(),
    }
}
