//! Runs the ants: gives each a mind and a nest, lets each act in turn, and resolves their traffic.

use screeps::Position;

use super::{Colony, Province, governor};
use crate::ant::{Ant, Mind, Senses, State, Stimulus, Stride, adopted};
use crate::geometry::SortSmall;
use crate::trail::{Choices, Gait, Goal, Walker, resolve};
use crate::work::{Birth, Caste, Member, Supply};
use crate::world::{Creep, CreepOrders, Orders, World, at};

impl Colony {
    /// Keeps one mind for each creep, and each nest's census.
    pub(super) fn count_ants(&mut self, world: &World) {
        self.minds.retain(|mind| world.creep(mind.id).is_some());
        for creep in world.creeps.iter().skip(self.minds.len()) {
            let birth = match world.operator(creep.id) {
                Some(_) => Birth { caste: Caste::Operator, home: creep.pos.room_name(), post: None },
                None => Birth::from_name(&creep.name).unwrap_or_else(|| adopted::birth(creep, world)),
            };
            let mut mind = Mind::new(creep.id, birth, world.time);
            if let Some(state) = self.bearings.take(creep) {
                (mind.state, mind.stimulus) = (state, Stimulus::Forage);
            }
            self.minds.push(mind);
        }
        self.provinces.iter_mut().for_each(|province| province.nest.census.members.clear());
        for (mind, creep) in self.minds.iter_mut().zip(&world.creeps) {
            let Some(province) = adopt(&mut self.provinces, mind, creep) else { continue };
            let Birth { caste, post, .. } = mind.birth;
            let member = Member {
                id: creep.id,
                caste,
                post,
                pos: creep.pos,
                body: creep.body,
                life: creep.life_left(world.time),
            };
            province.nest.census.members.push(member);
        }
    }

    pub(super) fn announce(&mut self, world: &World) {
        for (mind, creep) in self.minds.iter().zip(&world.creeps) {
            if let Some(province) = home_of(&mut self.provinces, mind) {
                mind.announce(creep, world, &mut province.nest.board);
            }
        }
        for (mind, creep) in self.minds.iter().zip(&world.creeps) {
            if let Some(province) = home_of(&mut self.provinces, mind) {
                mind.claim(creep, &mut province.nest.board);
            }
        }
    }

    pub(super) fn move_ants(&mut self, world: &World, orders: &mut Orders) {
        orders.creeps = vec![CreepOrders::default(); world.creeps.len()];
        let mut strides = vec![(Stride::Stay(None), 0); world.creeps.len()];
        let turns = self.turns(world);
        let senses = Senses { world, atlas: &self.atlas, trails: &self.trails, explorer: self.settings.explorer };
        for province in &mut self.provinces {
            let scent = self.field.scent(province.nest.name);
            for &index in &turns {
                let (creep, mind) = (&world.creeps[index], &mut self.minds[index]);
                let Some(room) =
                    world.rooms.get(&creep.pos.room_name()).filter(|_| mind.birth.home == province.nest.name)
                else {
                    continue;
                };
                let (board, rng, orders) = (&mut province.nest.board, &mut self.rng, &mut orders.creeps[index]);
                let stride = Stride::Stay(None);
                let mut ant =
                    Ant { senses: &senses, creep, room, mind, board, scent, rng, orders, stride, energy: creep.energy };
                ant.act();
                strides[index] = (ant.stride, ant.energy + creep.goods.total());
            }
        }
        self.walk(world, &strides, orders);
    }

    /// The ants that act this tick, in order. Laden carriers choose nearest first, so the nearest serves the queen.
    /// Empty ones that are drawing on a store come next, and the rest farthest first, so that after a reset each takes
    /// the mine that it had nearly reached.
    fn turns(&self, world: &World) -> Vec<usize> {
        let mut turns: Vec<_> = (0..world.creeps.len()).filter(|&index| !world.creeps[index].spawning).collect();
        turns.retain(|&index| self.may_command(world, &world.creeps[index]));
        let ration = governor::ration(world.cpu);
        if turns.len() > ration {
            turns.sort_small_by_key(|&index| {
                (
                    std::cmp::Reverse(rank(&self.minds[index])),
                    world.creeps[index].pos.room_name() != self.minds[index].birth.home,
                )
            });
            turns.truncate(ration);
        }
        turns.sort_by_cached_key(|&index| {
            let (creep, mind) = (&world.creeps[index], &self.minds[index]);
            let board = self.province(mind.birth.home).map(|province| &province.nest.board);
            let draws = |supply: &Supply| supply.reserve.is_some() && mind.state == State::Collecting(supply.pos);
            let busy = match mind.birth.caste {
                Caste::Brood | Caste::Hauler => creep.energy > 0,
                _ => matches!(mind.state, State::Working(_)),
            };
            let depth = board.map_or(0, |board| board.ticks_between(creep.pos, board.first_spawn));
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
                    Stride::Stay(_) if creep.pos.is_room_edge() => {
                        (self.trails.elbow_room(creep.pos).map(|(xy, _)| xy).collect(), None)
                    }
                    Stride::Stay(tether) => (self.off_sites(creep.pos, tether), tether),
                    Stride::Onto(choices) => (choices, None),
                    Stride::Toward(goal) if mobile => {
                        (self.trails.steps(world, creep.pos, goal, Gait::of(creep.body, load)), None)
                    }
                    Stride::Toward(_) => (Choices::default(), None),
                };
                Walker { pos: creep.pos, mobile, wants, tether, rank: rank(mind), held_up: mind.held_up }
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
            if step.is_some() && matches!(mind.birth.caste, Caste::Hauler | Caste::Brood) && strides[index].1 > 0 {
                self.trails.traces.lay(at(creep.pos.room_name(), next), creep.body.weight(strides[index].1));
            }
        }
    }

    /// The player's power creeps are not even shoved aside, unless the settings allow it.
    fn may_command(&self, world: &World, creep: &Creep) -> bool {
        self.settings.uses_power_creeps() || world.operator(creep.id).is_none()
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

fn home_of<'a>(provinces: &'a mut [Province], mind: &Mind) -> Option<&'a mut Province> {
    provinces.iter_mut().find(|province| province.nest.name == mind.birth.home)
}

/// An ant whose nest is lost joins the nearest, and a pioneer joins the nest that it was sent to.
fn adopt<'a>(provinces: &'a mut [Province], mind: &mut Mind, creep: &Creep) -> Option<&'a mut Province> {
    let sent_to = mind.birth.post.map(Position::room_name).filter(|_| mind.birth.caste == Caste::Pioneer);
    if let Some(room) = sent_to.filter(|room| provinces.iter().any(|province| province.nest.name == *room)) {
        mind.birth.home = room;
    }
    if home_of(provinces, mind).is_none() {
        let nearest =
            provinces.iter().min_by_key(|province| province.nest.board.first_spawn.get_range_to(creep.pos))?;
        mind.birth = Birth { home: nearest.nest.name, post: None, ..mind.birth };
        mind.state = State::Resting;
    }
    home_of(provinces, mind)
}

/// Who has the right of way, and who still acts when CPU is short.
fn rank(mind: &Mind) -> u8 {
    match (mind.birth.caste, mind.state) {
        (Caste::Soldier | Caste::Raider | Caste::Slayer | Caste::Medic, _)
        | (_, State::Sheltering | State::Fleeing) => 9,
        (Caste::Brood | Caste::Steward | Caste::Operator, _) => 7,
        (Caste::Miner, _) => 6,
        (Caste::Hauler, State::Collecting(_) | State::Resting) => 4,
        (Caste::Hauler, _) => 5,
        (Caste::Reserver | Caste::Porter | Caste::Claimer | Caste::Pioneer | Caste::Collector, _) => 3,
        (Caste::Upgrader | Caste::Builder, _) => 2,
        (Caste::Scout | Caste::Chemist | Caste::MineralMiner, _) => 1,
    }
}
