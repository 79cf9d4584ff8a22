//! Reads the three sections in which format 1 kept what are now missions. postcard names no fields, so tuples do.

use screeps::RoomName;

use super::found::{Flight, Founding};
use super::{Books, Missions, allies, highway, remote, war};
use crate::atlas::Grudges;

pub type Frontier = (Vec<remote::Format1>, Option<Flight>, Vec<(RoomName, u32)>, Option<u32>, Vec<highway::Find>);
pub type War = (Vec<war::Format1>, Vec<(RoomName, u32)>, Vec<(String, u32)>, Vec<allies::Gift>);

impl Missions {
    pub fn migrate_frontier(&mut self, (remotes, flight, failures, _, finds): Frontier) {
        (self.remote, self.highway, self.found) = (
            remotes.into_iter().map(Into::into).collect(),
            finds,
            flight.map(Founding::Claiming).into_iter().collect(),
        );
        for (room, tick) in failures {
            self.roll.fail(room, format!("The found mission here was given up on tick {tick}."));
        }
    }

    /// Gives back the grudges, which are the atlas's now.
    pub fn migrate_war(&mut self, (campaigns, spurned, grudges, given): War) -> Grudges {
        self.war.clear();
        for (campaign, cost) in campaigns.into_iter().map(war::Campaign::from_format_1) {
            self.roll.book("war", campaign.target, Books { cost, gain: 0 });
            self.war.push(campaign);
        }
        let spared = spurned.into_iter().filter(|(room, _)| self.war.iter().all(|it| it.target != *room));
        self.war.extend(spared.map(|(room, until)| war::Campaign::recalled(room, until)).collect::<Vec<_>>());
        self.allies = given.first().map(|gift| allies::Alliance::new(gift.1, given.clone())).into_iter().collect();
        let mut kept = Grudges::default();
        grudges.iter().rev().for_each(|(player, at)| kept.note(player, true, *at));
        kept
    }
}
