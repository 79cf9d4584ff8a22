//! All that a mission may read.

use screeps::RoomName;

use crate::atlas::Atlas;
use crate::nest::industry::Inherited;
use crate::nest::{Allowance, Nest, View, defence};
use crate::pheromone::Field;
use crate::settings::Settings;
use crate::trail::Trails;
use crate::work::Member;
use crate::world::World;

pub struct Context<'a> {
    pub world: &'a World,
    pub atlas: &'a Atlas,
    pub field: &'a Field,
    pub settings: &'a Settings,
    pub trails: &'a Trails,
    pub homes: Vec<Home<'a>>,
    /// What a nest would have of the CPU if there were one more.
    pub next_allowance: Allowance,
    /// The player's goods, which may not be given away.
    pub kept: Option<&'a Inherited>,
}

/// A nest, as it sees the world.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub name: RoomName,
    pub nest: &'a Nest,
    pub view: View<'a>,
}

impl<'a> Context<'a> {
    pub fn now(&self) -> u32 {
        self.world.time
    }

    pub fn every(&self, ticks: u32) -> bool {
        self.now().is_multiple_of(ticks)
    }

    pub fn home(&self, name: RoomName) -> Option<&Home<'a>> {
        self.homes.iter().find(|home| home.name == name)
    }

    pub fn ants(&self) -> impl Iterator<Item = &'a Member> + Clone {
        self.homes.iter().flat_map(|home| &home.nest.census.members)
    }
}

impl Home<'_> {
    /// The most that an ant may cost, on a tick on which the queen is choosing one. On others no request is heard.
    pub fn max_cost(&self) -> Option<u32> {
        self.nest.max_cost
    }

    /// The dearest body that it could lay. Extensions lay nothing without a spawn.
    pub fn capacity(&self) -> u32 {
        if self.view.spawn_count() > 0 { self.view.room.spawn_capacity } else { 0 }
    }

    /// The energy in its storage and terminal.
    pub fn stock(&self) -> u32 {
        self.view.room.depots().map(|depot| depot.energy).sum()
    }

    pub fn can_spare_ants(&self) -> bool {
        self.capacity() > 0 && defence::can_spare_ants(self.nest)
    }
}
