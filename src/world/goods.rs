//! The contents of a store, but for energy, which is read far more often and kept beside it.

use screeps::ResourceType;

use super::Load;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goods(pub Vec<(ResourceType, u32)>);

impl Goods {
    pub fn amount(&self, resource: ResourceType) -> u32 {
        self.iter().find(|(held, _)| *held == resource).map_or(0, |(_, amount)| amount)
    }

    pub fn total(&self) -> u32 {
        self.iter().map(|(_, amount)| amount).sum()
    }

    /// What is best taken first from a store that also holds `energy`, the cheapest thing in it.
    pub fn dearest(&self, energy: u32) -> Option<Load> {
        let dearest = self.iter().filter(|it| it.1 > 0).max_by_key(|(it, amount)| (it.boost().is_some(), *amount));
        dearest.map(|(resource, amount)| Load { resource, amount }).or((energy > 0).then(|| Load::energy(energy)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ResourceType, u32)> {
        self.0.iter().copied()
    }
}
