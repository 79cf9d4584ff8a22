//! What the account held before the bot's first tick. That much of each resource is never sold or given away, whichever
//! nest holds it by then.

use screeps::{LAB_REACTION_AMOUNT, ResourceType, StructureType};
use serde::{Deserialize, Serialize};

use super::Stock;
use crate::nest::Nest;
use crate::world::{Command, Structure, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inherited(Vec<(ResourceType, u32)>);

/// Our stores of stock, in every nest.
fn stores(world: &World) -> impl Iterator<Item = &Structure> {
    use StructureType::{Factory, Lab, Storage, Terminal};
    let nests = world.rooms.values().filter(|room| room.our_controller().is_some());
    let stores = nests.flat_map(|room| [Storage, Terminal, Lab, Factory].into_iter().flat_map(|kind| room.all(kind)));
    stores.filter(|store| store.ours == Some(true))
}

impl Inherited {
    /// Goods count also where they are on their way to a store.
    pub fn count(world: &World) -> Self {
        let nests = world.rooms.values().filter(|room| room.our_controller().is_some());
        let containers = nests.flat_map(|room| room.all(StructureType::Container));
        let goods = stores(world).chain(containers).map(|store| &store.goods);
        let goods = goods.chain(world.creeps.iter().map(|creep| &creep.goods)).flat_map(|goods| goods.iter());
        let stock: Stock = goods.chain(stores(world).map(|store| (ResourceType::Energy, store.energy))).collect();
        Self(stock.iter().filter(|(_, amount)| *amount > 0).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (ResourceType, u32)> {
        self.0.iter().copied()
    }

    fn of(&self, resource: ResourceType) -> u32 {
        self.iter().find(|(it, _)| *it == resource).map_or(0, |(_, amount)| amount)
    }

    fn set(&mut self, resource: ResourceType, amount: u32) {
        self.0.retain(|(it, _)| *it != resource);
        self.0.extend((amount > 0).then_some((resource, amount)));
    }

    /// The most of a resource that may leave the colony.
    pub fn spare(&self, world: &World, resource: ResourceType) -> u32 {
        match self.of(resource) {
            0 => u32::MAX,
            kept => stores(world).map(|store| store.amount(resource)).sum::<u32>().saturating_sub(kept),
        }
    }

    /// What this tick's labs and factories make from the player's goods is the player's too.
    pub fn follow(&mut self, world: &World, nests: &[Nest], commands: &[Command]) {
        for command in commands.iter().take(if self.0.is_empty() { 0 } else { usize::MAX }) {
            match *command {
                Command::React { lab, .. } => {
                    let nest = nests.iter().find(|nest| nest.name == lab.room_name());
                    if let Some((product, reagents)) = nest.and_then(|nest| nest.industry.reaction()) {
                        self.convert(
                            world,
                            reagents.map(|it| (it, LAB_REACTION_AMOUNT)),
                            (product, LAB_REACTION_AMOUNT),
                        );
                    }
                }
                Command::Produce { product, .. } if let Some(recipe) = product.commodity_recipe() => {
                    // Energy is only the fuel of any recipe but a battery's.
                    let is_part = |(part, _): &_| *part != ResourceType::Energy || product == ResourceType::Battery;
                    self.convert(world, recipe.components.into_iter().filter(is_part), (product, recipe.amount));
                }
                _ => {}
            }
        }
    }

    /// The bot's own parts are used up first.
    pub fn convert(
        &mut self,
        world: &World,
        parts: impl IntoIterator<Item = (ResourceType, u32)>,
        (product, made): (ResourceType, u32),
    ) {
        let mut theirs = false;
        for (part, amount) in parts {
            let used = amount.saturating_sub(self.spare(world, part));
            theirs |= used > 0;
            self.set(part, self.of(part).saturating_sub(used));
        }
        if theirs {
            self.set(product, self.of(product).saturating_add(made));
        }
    }
}
