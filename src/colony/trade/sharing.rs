//! A nest that lacks something is sent it by the nearest nest that has it over.

use screeps::{ResourceType, RoomName};

use super::Port;
use crate::geometry::SortSmall;
use crate::pheromone::Posture;
use crate::world::{Load, fee_rate, rooms_apart};

/// Less energy is not worth an intent.
const LEAST_ENERGY: u32 = 5000;

impl Port<'_> {
    /// What it would take. Goods are asked for only once half are gone, so that they come in few loads.
    fn lack(&self, resource: ResourceType) -> u32 {
        let wanted = self.industry.wants.of(resource);
        let lack = wanted.saturating_sub(self.industry.stock.of(resource));
        let asks = if resource == ResourceType::Energy { lack >= LEAST_ENERGY } else { lack * 2 > wanted };
        if asks && self.posture != Posture::Evacuate { lack.min(self.terminal.room_for(resource)) } else { 0 }
    }

    /// What it has beyond its own wants. Energy needs a margin, or it would be passed back and forth.
    fn spare(&self, resource: ResourceType) -> u32 {
        let wanted = self.industry.wants.of(resource);
        let kept = if resource == ResourceType::Energy { wanted * 3 / 2 } else { wanted };
        if self.free && !self.is_halted && self.posture != Posture::Siege {
            self.industry.stock.of(resource).saturating_sub(kept)
        } else {
            0
        }
    }
}

/// From where, to where and what. Energy goes first, to the poorest nest first.
pub(super) fn gifts(ports: &mut [Port]) -> Vec<(RoomName, RoomName, Load)> {
    let mut needs: Vec<_> = (ports.iter())
        .flat_map(|port| port.industry.wants.iter().map(move |(resource, _)| (*port, resource, port.lack(resource))))
        .filter(|(_, _, lack)| *lack > 0)
        .collect();
    needs.sort_small_by_key(|(port, resource, _)| {
        (*resource != ResourceType::Energy, port.industry.stock.of(*resource))
    });
    let mut gifts = Vec::new();
    for (needy, resource, lack) in needs {
        let least = if resource == ResourceType::Energy { LEAST_ENERGY } else { lack.div_ceil(4) };
        let offers = ports.iter_mut().filter(|port| port.room != needy.room).filter_map(|port| {
            let spare = Some(port.spare(resource)).filter(|spare| *spare >= least)?;
            let rate = fee_rate(rooms_apart(port.room, needy.room));
            let amount = lack.min(spare).min(port.terminal.most_sendable(resource, rate));
            (amount >= least).then_some((port, amount))
        });
        if let Some((giver, amount)) = offers.min_by_key(|(port, _)| rooms_apart(port.room, needy.room)) {
            giver.free = false;
            gifts.push((giver.room, needy.room, Load { resource, amount }));
        }
    }
    gifts
}
