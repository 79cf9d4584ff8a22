//! What a nest owns of each resource.

use rustc_hash::FxHashMap;
use screeps::{ResourceType, StructureType};

use crate::work::{Caste, Census};
use crate::world::{Goods, Room, World};

/// The contents of its storage, terminal, labs and factory, and of its carriers' hands. Energy counts only in the
/// storage and terminal.
#[derive(Clone, Debug, Default)]
pub struct Stock(FxHashMap<ResourceType, u32>);

impl Stock {
    pub fn count(room: &Room, census: &Census, world: &World) -> Self {
        let works = room.ours(StructureType::Lab).chain(room.ours(StructureType::Factory));
        let stores = room.depots().chain(works).map(|store| &store.goods);
        let carriers = census.of(Caste::Steward).chain(census.of(Caste::Chemist));
        let hands = carriers.filter_map(|member| Some(&world.creep(member.id)?.goods));
        let energy = room.depots().map(|depot| (ResourceType::Energy, depot.energy));
        stores.chain(hands).flat_map(Goods::iter).chain(energy).collect()
    }

    pub fn of(&self, resource: ResourceType) -> u32 {
        self.0.get(&resource).copied().unwrap_or(0)
    }

    /// Makes it at least `amount`.
    pub(super) fn raise(&mut self, resource: ResourceType, amount: u32) {
        let held = self.0.entry(resource).or_default();
        *held = amount.max(*held);
    }

    pub fn energy(&self) -> u32 {
        self.of(ResourceType::Energy)
    }

    pub fn iter(&self) -> impl Iterator<Item = (ResourceType, u32)> {
        self.0.iter().map(|(resource, amount)| (*resource, *amount))
    }
}

impl FromIterator<(ResourceType, u32)> for Stock {
    fn from_iter<I: IntoIterator<Item = (ResourceType, u32)>>(amounts: I) -> Self {
        let mut stock = Self::default();
        for (resource, amount) in amounts {
            *stock.0.entry(resource).or_default() += amount;
        }
        stock
    }
}
