//! The sites that the bot placed and the rooms that it claimed. It removes and unclaims no others.

use screeps::{MAX_CONSTRUCTION_SITES, RoomName, RoomXY};
use serde::{Deserialize, Serialize};

use crate::nest::Nest;
use crate::world::{Command, Labour, Orders, World, at};

const REVIEW_TICKS: u32 = 50;
/// Of the account's 100 sites, this many are kept free.
const HEADROOM: u32 = 15;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Made {
    sites: Vec<(RoomName, RoomXY)>,
    claims: Vec<RoomName>,
}

impl Made {
    /// Runs once all of a tick's orders are given.
    pub(super) fn run(&mut self, nests: &[Nest], world: &World, orders: &mut Orders) {
        if world.time.is_multiple_of(REVIEW_TICKS) {
            self.review(nests, world, orders);
        }
        for (creep, _) in world.creeps.iter().zip(&orders.creeps).filter(|(_, it)| it.labour == Some(Labour::Claim)) {
            note(&mut self.claims, creep.pos.room_name());
        }
        orders.commands.retain(|command| match *command {
            Command::PlaceSite { pos, .. } => {
                note(&mut self.sites, (pos.room_name(), pos.xy()));
                true
            }
            Command::Unclaim(room) => self.claims.contains(&room),
            _ => true,
        });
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
