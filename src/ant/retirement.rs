//! An ant with no use left would only cost CPU and stand in the way. A spawn gives back what is left of its price.

use screeps::{CREEP_LIFE_TIME, CREEP_PART_MAX_ENERGY, StructureType};

use super::{Ant, State, Stimulus, adopted};
use crate::trail::Goal;
use crate::world::at;

/// What the CPU of a step is worth in energy, and the least that is worth a hauler's trip to the remains.
const ENERGY_PER_STEP: u32 = 2;
const LEAST_REFUND: u32 = 50;

impl Ant<'_> {
    pub(super) fn retire(&mut self, stimulus: Stimulus) {
        if adopted::is_adopted(self.creep) {
            return self.rest_for(stimulus);
        }
        self.enter(State::Retiring, stimulus);
        let home = self.senses.world.rooms.get(&self.board.home);
        let spawns = home.into_iter().flat_map(|home| home.ours(StructureType::Spawn).map(|it| at(home.name, it.xy)));
        let nearest = spawns.min_by_key(|spawn| spawn.get_range_to(self.pos()));
        match nearest.filter(|spawn| self.repays_walk(self.board.ticks_between(self.pos(), *spawn))) {
            Some(spawn) => self.orders.recycle = self.go(Goal::beside(spawn)).then_some(spawn),
            None => self.orders.suicide = true,
        }
    }

    fn repays_walk(&self, steps: u32) -> bool {
        let life = self.life().saturating_sub(steps * self.creep.body.ticks_per_step());
        let parts =
            self.creep.limbs.iter().map(|limb| (limb.part.cost() * life / CREEP_LIFE_TIME).min(CREEP_PART_MAX_ENERGY));
        life > 0 && parts.sum::<u32>() + self.creep.load() >= LEAST_REFUND + ENERGY_PER_STEP * steps
    }
}
