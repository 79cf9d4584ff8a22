//! The sites that the bot placed and the rooms that it claimed. It removes and unclaims no others, and shares
//! out the account's 100 sites.

use screeps::{MAX_CONSTRUCTION_SITES, RoomName, RoomXY, StructureType};
use serde::{Deserialize, Serialize};

use super::signs::Signs;
use crate::atlas::Rulings;
use crate::geometry::SortSmall;
use crate::nest::Nest;
use crate::world::{Command, Labour, Orders, World, at};

const REVIEW_TICKS: u32 = 50;
/// Of the account's 100 sites, this many are kept free.
const HEADROOM: u32 = 15;
const LEFT_BY_ROADS: u32 = 10;

/// Where a site comes in the queue, and how many of the last sites it leaves for buildings.
fn claim(command: &Command) -> Option<(u8, u32)> {
    let Command::PlaceSite { kind, .. } = command else { return None };
    Some(match kind {
        StructureType::Spawn => (0, 0),
        StructureType::Tower => (1, 0),
        StructureType::Wall | StructureType::Rampart | StructureType::Container => (3, 3),
        StructureType::Road => (4, LEFT_BY_ROADS),
        _ => (2, 0),
    })
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Made {
    sites: Vec<(RoomName, RoomXY)>,
    claims: Vec<RoomName>,
    pub signs: Signs,
}

impl Made {
    /// Runs once all of a tick's orders are given.
    pub(super) fn run(&mut self, nests: &[Nest], rulings: &Rulings, world: &World, orders: &mut Orders) {
        if world.time.is_multiple_of(REVIEW_TICKS) {
            self.review(nests, world, orders);
        }
        for (creep, _) in world.creeps.iter().zip(&orders.creeps).filter(|(_, it)| it.labour == Some(Labour::Claim)) {
            note(&mut self.claims, creep.pos.room_name());
        }
        self.ration(world, orders);
        orders.commands.retain(|command| match *command {
            Command::PlaceSite { pos, .. } => {
                note(&mut self.sites, (pos.room_name(), pos.xy()));
                true
            }
            Command::Unclaim(room) => self.claims.contains(&room) || rulings.leaving.contains(&room),
            _ => true,
        });
    }

    /// Near the limit, what matters most is placed first, and a road of the bot's own makes way for a building.
    fn ration(&mut self, world: &World, orders: &mut Orders) {
        let mut free = MAX_CONSTRUCTION_SITES.saturating_sub(world.site_count);
        if orders.commands.iter().filter_map(claim).count() as u32 + LEFT_BY_ROADS <= free {
            return;
        }
        let mut asked: Vec<_> = orders.commands.extract_if(.., |it| claim(it).is_some()).collect();
        asked.sort_small_by_key(claim);
        for command in asked {
            let left_free = claim(&command).map_or(0, |it| it.1);
            if free > left_free {
                free -= 1;
                orders.commands.push(command);
            } else if left_free == 0 {
                orders.commands.extend(self.give_up_a_road(world));
            }
        }
    }

    /// Of those in sight, the one that is least built.
    fn give_up_a_road(&mut self, world: &World) -> Option<Command> {
        let roads = self.sites.iter().enumerate().filter_map(|(index, (room, xy))| {
            Some((world.rooms.get(room)?.site(*xy).filter(|site| site.kind == StructureType::Road)?.left, index))
        });
        let (room, xy) = self.sites.swap_remove(roads.max()?.1);
        Some(Command::RemoveSite(at(room, xy)))
    }

    /// Forgets what is gone. When sites run short, it removes those that it left in rooms which no nest works any more.
    fn review(&mut self, nests: &[Nest], world: &World, orders: &mut Orders) {
        self.claims.retain(|room| nests.iter().any(|nest| nest.name == *room));
        self.sites
            .retain(|(room, xy)| world.rooms.get(room).map_or(world.site_count > 0, |room| room.site(*xy).is_some()));
        if world.site_count + HEADROOM > MAX_CONSTRUCTION_SITES {
            let is_worked = |room| nests.iter().any(|it| it.name == room || it.territory().contains(&room));
            let left = self.sites.extract_if(.., |(room, _)| !is_worked(*room));
            orders.commands.extend(left.map(|(room, xy)| Command::RemoveSite(at(room, xy))));
        }
    }
}

fn note<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
