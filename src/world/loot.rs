//! What could be carried off from a room.

use screeps::{ResourceType, StructureType};

use super::{Goods, Holder, Kind, Load, Room, Target, at};

/// A smaller heap of energy is not worth a step.
const LEAST_ENERGY: u32 = 20;

impl Room {
    /// The next load from each heap and each store that is not ours. Nothing can be taken from under another's rampart,
    /// and what our own ants have put down is no loot.
    pub fn loot(&self, with_goods: bool) -> impl Iterator<Item = (Target, Load)> {
        use StructureType::{Container, Factory, Lab, Rampart, Storage, Terminal};
        let stores = [Storage, Terminal, Container, Lab, Factory].into_iter().flat_map(|kind| self.all(kind));
        let stored = stores.filter(|store| store.ours != Some(true)).filter_map(move |store| {
            let load =
                if with_goods { store.goods.dearest(store.energy) } else { Goods::default().dearest(store.energy) };
            Some((self.target(store), load?))
        });
        let spilt = self.spills.iter().map(|it| {
            (Target { pos: at(self.name, it.xy), kind: it.holder }, Load { resource: it.resource, amount: it.amount })
        });
        let is_remote = self.controller.as_ref().is_some_and(|controller| controller.reserver == Holder::Us);
        stored.chain(spilt).filter(move |(from, load)| {
            let (xy, is_energy) = (from.pos.xy(), load.resource == ResourceType::Energy);
            let is_mined = is_remote && self.sources.iter().any(|source| source.xy.is_near_to(xy));
            let is_ours = matches!(from.kind, Kind::Pile | Kind::Structure(Container))
                && (is_mined || self.our_controller().is_some());
            let is_shut = from.kind != Kind::Pile && self.structure(Rampart, xy).is_some_and(|it| it.blocks());
            !is_ours && !is_shut && if is_energy { load.amount >= LEAST_ENERGY } else { with_goods }
        })
    }
}
