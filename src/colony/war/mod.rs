//! Campaigns against strongholds and players. Each lays `war` on its target, spends as that scent allows, and ends
//! when it has faded.

pub mod allies;
mod camp_followers;
mod campaign;
mod council;
mod nukes;
mod report;
mod targets;
#[cfg(test)]
mod tests;
mod wave;

use std::hash::{Hash, Hasher};

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use self::campaign::{Campaign, Cause};
use super::Colony;
use crate::pheromone::{Needs, Objective, Signal};
use crate::work::muster::Part;
use crate::work::{Caste, Request};
use crate::world::{Creep, Orders, World, rooms_apart};

/// More could not be funded, and would only fill the segment.
const MOST_CAMPAIGNS: usize = 8;
/// A room that was given up is not chosen again for this long.
const SPURNED_TICKS: u32 = 20_000;
const SAVE_TICKS: u32 = 50;

#[derive(Default, Serialize, Deserialize)]
pub struct War {
    campaigns: Vec<Campaign>,
    /// Rooms that are not to be chosen as targets, and until when.
    spurned: Vec<(RoomName, u32)>,
    /// Players who have attacked a nest, and when they last did.
    grudges: Vec<(String, u32)>,
    pub alliance: allies::Alliance,
    /// Whether the last tick left duties or objectives to be cleared.
    #[serde(skip)]
    stirred: bool,
}

impl War {
    /// The rooms that campaigns are aimed at.
    pub fn targets(&self) -> impl Iterator<Item = RoomName> {
        self.campaigns.iter().map(|campaign| campaign.target)
    }

    /// A number that differs when an order, a wave or a gift is to be stored, and now and then for the rest.
    pub fn edition(&self, now: u32) -> u32 {
        let stages = self.campaigns.iter().map(|it| {
            (
                it.target,
                it.cause as u8,
                it.raids_wanted,
                it.nuke_ordered,
                it.waves,
                it.wave.as_ref().map(|wave| wave.marching),
            )
        });
        let slow = if self.campaigns.is_empty() && self.grudges.is_empty() { 0 } else { now / SAVE_TICKS };
        let mut hasher = rustc_hash::FxHasher::default();
        stages.for_each(|stage| stage.hash(&mut hasher));
        (slow, self.spurned.len(), self.alliance.spent()).hash(&mut hasher);
        hasher.finish() as u32
    }

    /// Whether the colony may choose the room as a target of its own.
    fn is_fresh(&self, room: RoomName, now: u32) -> bool {
        self.targets().all(|it| it != room) && self.spurned.iter().all(|(it, until)| *it != room || *until <= now)
    }

    fn has_grudge(&self, player: &str) -> bool {
        self.grudges.iter().any(|(name, _)| name == player)
    }

    fn campaign(&mut self, target: RoomName) -> Option<&mut Campaign> {
        self.campaigns.iter_mut().find(|campaign| campaign.target == target)
    }
}

/// The player's orders. Each gives what to print, or why nothing was done.
impl Colony {
    pub fn attack(&mut self, target: RoomName, now: u32) -> Result<String, String> {
        let campaign = self.open_campaign(target, now)?;
        (campaign.raids_wanted, campaign.judged_at, campaign.scented) = (true, None, false);
        Ok(format!("A campaign against {target} has begun. ants.why(\"{target}\") shows its stage, cost and forecast."))
    }

    pub fn nuke(&mut self, target: RoomName, world: &World) -> Result<String, String> {
        if nukes::nukers(world, target).next().is_none() {
            return Err(format!("no nest within {} rooms of {target} has a nuker", screeps::NUKE_RANGE));
        }
        nukes::forbids(self, target).map_or(Ok(()), Err)?;
        self.open_campaign(target, world.time)?.nuke_ordered = true;
        Ok(format!("One nuke will be loaded and launched at {target}. ants.recall(\"{target}\") stops it until then."))
    }

    pub fn recall(&mut self, target: RoomName, now: u32) -> Result<String, String> {
        let Some(campaign) = self.war.campaigns.extract_if(.., |campaign| campaign.target == target).last() else {
            let others: Vec<_> = self.war.targets().map(|room| room.to_string()).collect();
            let hint =
                if others.is_empty() { String::new() } else { format!("; there are against {}", others.join(", ")) };
            return Err(format!("there is no campaign against {target}{hint}"));
        };
        self.end_campaign(&campaign, now);
        let flying = if campaign.impact > now { " A nuke in flight cannot be recalled." } else { "" };
        Ok(format!("The campaign against {target} is over, and its ants are coming home.{flying}"))
    }

    fn open_campaign(&mut self, target: RoomName, now: u32) -> Result<&mut Campaign, String> {
        let reach = council::MOST_ROOMS;
        targets::protection(self, target, None).map_or(Ok(()), Err)?;
        if self.provinces.iter().all(|province| rooms_apart(province.nest.name, target) > reach) {
            return Err(format!("{target} is more than {reach} rooms from every nest"));
        }
        if self.war.campaign(target).is_none() {
            if self.war.campaigns.len() >= MOST_CAMPAIGNS {
                return Err(format!("{MOST_CAMPAIGNS} campaigns are under way already: recall one first"));
            }
            self.war.campaigns.push(Campaign { raids_wanted: false, ..Campaign::new(target, Cause::Order, now) });
        }
        let campaign = self.war.campaign(target).ok_or("the campaign was lost")?;
        campaign.cause = Cause::Order;
        Ok(campaign)
    }

    fn end_campaign(&mut self, campaign: &Campaign, now: u32) {
        self.field.set_needs(campaign.target, Needs::default());
        self.war.spurned.retain(|(room, until)| *until > now && *room != campaign.target);
        self.war.spurned.push((campaign.target, now + SPURNED_TICKS));
    }

    /// The raiders that were laid for a part in a campaign, with the nest of each.
    fn raiders<'a>(&self, world: &'a World, target: RoomName, part: Part) -> Vec<(RoomName, &'a Creep)> {
        let post = Some(part.post(target));
        let ants = self.minds.iter().zip(&world.creeps);
        ants.filter(|(mind, _)| mind.birth.caste == Caste::Raider && mind.birth.post == post)
            .map(|(mind, creep)| (mind.birth.home, creep))
            .collect()
    }

    fn nest_mut(&mut self, name: RoomName) -> Option<&mut crate::nest::Nest> {
        self.provinces.iter_mut().map(|province| &mut province.nest).find(|nest| nest.name == name)
    }

    fn assign(&mut self, (home, creep): (RoomName, &Creep), duty: crate::work::muster::Duty) {
        if let Some(nest) = self.nest_mut(home) {
            nest.board.muster.duties.push((creep.id, duty));
        }
    }

    /// Raises a room's scent to `level` at once.
    fn top_up(&mut self, room: RoomName, signal: Signal, level: f32, now: u32) {
        let (manager, scent) = (self.field.manager(), self.field.scent(room)[signal]);
        if level > scent + 1.0 {
            self.field.deposit(room, signal, manager.level_for(level) - manager.level_for(scent), now);
        }
    }

    fn enlist(&mut self, home: RoomName, request: Request) {
        self.levy(home, request.funded_by(Signal::War));
    }
}

/// Runs each tick, once the boards are open and before the queens lay and the ants act.
pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    targets::choose(colony, world);
    allies::answer(colony, world, orders);
    let active = !colony.war.campaigns.is_empty();
    if !(std::mem::replace(&mut colony.war.stirred, active) || active) {
        return;
    }
    colony.provinces.iter_mut().for_each(|province| province.nest.board.muster.duties.clear());
    let mut campaigns = std::mem::take(&mut colony.war.campaigns);
    campaigns.retain_mut(|campaign| {
        let Err(ending) = campaign.run(colony, world, orders) else { return true };
        log::info!("the campaign against {} is over: {ending}", campaign.target);
        colony.end_campaign(campaign, world.time);
        false
    });
    for name in colony.provinces.iter().map(|province| province.nest.name) {
        let raising = campaigns.iter().filter_map(|it| it.wave.as_ref()).any(|wave| wave.homes.contains(&name));
        let current = colony.field.swarm(name).and_then(|swarm| swarm.objective);
        if matches!(current, None | Some(Objective::War)) {
            colony.field.set_objective(name, raising.then_some(Objective::War));
        }
    }
    colony.war.campaigns = campaigns;
}

/// What concerns `room`, a line for each thing.
pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    let concerns = |campaign: &&Campaign| campaign.target == room || colony.province(room).is_some();
    let campaigns = colony.war.campaigns.iter().filter(concerns).flat_map(report::explain);
    campaigns.chain(colony.war.alliance.explain().filter(|_| colony.province(room).is_some())).collect()
}
