//! Creeps as sensed: ours, and everyone else's.

use std::rc::Rc;

use screeps::Position;

use super::Goods;
use crate::rules::{Body, Fighter, Limb, Might};

/// Counts up as creeps are first sensed. It lasts until the next global reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CreepId(pub u32);

#[derive(Clone, Debug)]
pub struct Creep {
    pub id: CreepId,
    pub name: String,
    pub pos: Position,
    pub limbs: Vec<Limb>,
    /// The parts that still work.
    pub body: Body,
    pub hits: u32,
    pub hits_max: u32,
    pub fatigue: u32,
    pub energy: u32,
    pub goods: Goods,
    pub capacity: u32,
    /// An estimate while it is spawning.
    pub dies_at: u32,
    pub spawning: bool,
}

impl Creep {
    pub fn load(&self) -> u32 {
        self.energy + self.goods.total()
    }

    pub fn life_left(&self, now: u32) -> u32 {
        self.dies_at.saturating_sub(now)
    }

    pub fn fighter(&self) -> Fighter {
        Fighter::new(&self.limbs, self.hits, self.hits_max)
    }
}

/// Another player's creep or power creep, or an NPC's.
#[derive(Clone, Debug)]
pub struct Stranger {
    /// The game's id, to follow it from tick to tick.
    pub id: Rc<str>,
    /// Other people's text: never markup.
    pub owner: Rc<str>,
    pub ally: bool,
    pub pos: Position,
    pub limbs: Vec<Limb>,
    pub might: Might,
    pub hits: u32,
    pub hits_max: u32,
    pub dies_at: u32,
}

impl Stranger {
    pub fn fighter(&self) -> Fighter {
        Fighter::new(&self.limbs, self.hits, self.hits_max)
    }

    pub fn is_keeper(&self) -> bool {
        &*self.owner == screeps::SOURCE_KEEPER_USERNAME
    }

    pub fn is_invader(&self) -> bool {
        &*self.owner == screeps::INVADER_USERNAME
    }
}

/// Tells which of `foes` have come to do harm. No miner brings a healer, so with one, any `WORK` is for dismantling.
pub fn warlike_among<'a>(mut foes: impl Iterator<Item = &'a Stranger>) -> impl Fn(&Stranger) -> bool + Clone {
    let is_healed = foes.any(|foe| foe.might.heal > 0);
    move |foe| foe.might.is_warlike() || (is_healed && foe.might.dismantle > 0)
}
