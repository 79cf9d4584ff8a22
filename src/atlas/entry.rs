//! The facts kept of one room.

use screeps::{ResourceType, RoomXY, StructureType};
use serde::{Deserialize, Serialize};

use crate::world::{Holder, Room};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Everything below was true on this tick.
    pub seen_at: u32,
    pub sources: Vec<RoomXY>,
    pub mineral: Option<(RoomXY, ResourceType)>,
    pub controller: Option<RoomXY>,
    pub owner: Holder,
    pub level: u8,
    pub reserver: Holder,
    pub reserved_until: u32,
    pub hostile_towers: u8,
    pub lairs: Vec<RoomXY>,
    pub core: Option<RoomXY>,
    pub menace: Option<Menace>,
    /// When a stronghold's core will raise its towers. After a reset it is taken to have, until it is seen again.
    #[serde(skip)]
    pub deploys_at: u32,
    /// When our soldiers saw the last of its armed hostiles go.
    #[serde(skip)]
    pub cleared_at: Option<u32>,
}

/// Armed hostiles other than keepers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menace {
    pub strength: u32,
    /// When the last of them dies of age.
    pub until: u32,
}

impl Entry {
    pub fn of(room: &Room, now: u32) -> Self {
        let controller = room.controller.clone().unwrap_or_default();
        let foes = room.hostiles().filter(|hostile| !hostile.is_keeper());
        let last_death = foes.clone().filter(|foe| foe.might.is_armed()).map(|foe| foe.dies_at).max();
        let core = room.all(StructureType::InvaderCore).first();
        Self {
            seen_at: now,
            sources: room.sources.iter().map(|source| source.xy).collect(),
            mineral: room.mineral.map(|mineral| (mineral.xy, mineral.kind)),
            controller: room.controller.as_ref().map(|controller| controller.xy),
            owner: controller.owner,
            level: controller.level,
            reserver: controller.reserver,
            reserved_until: controller.reserved_until,
            hostile_towers: room.hostile_towers() as u8,
            lairs: room.all(StructureType::KeeperLair).iter().map(|lair| lair.xy).collect(),
            core: core.map(|core| core.xy),
            deploys_at: core.filter(|it| room.controller.is_none() && it.ready_at > now).map_or(0, |it| it.ready_at),
            cleared_at: None,
            menace: last_death.map(|until| Menace { strength: foes.map(|foe| foe.might.strength()).sum(), until }),
        }
    }

    /// The armed hostiles that may still be there.
    pub fn menace_at(&self, now: u32) -> Option<Menace> {
        self.menace.filter(|menace| menace.until > now)
    }

    /// Ticks left of our reservation.
    pub fn reservation_left(&self, now: u32) -> u32 {
        if self.reserver == Holder::Us { self.reserved_until.saturating_sub(now) } else { 0 }
    }

    /// Who else reserves it, if anyone still does.
    pub fn rival_reserver(&self, now: u32) -> Option<&str> {
        match &self.reserver {
            Holder::Other(name) if self.reserved_until > now => Some(name),
            _ => None,
        }
    }

    /// Whether it has hostile towers that can fire.
    pub fn is_fortified(&self) -> bool {
        self.hostile_towers > 0 && (self.level > 0 || self.core.is_some())
    }

    /// Whether a stronghold will have deployed in it by that tick.
    pub fn has_stronghold_by(&self, tick: u32) -> bool {
        self.core.is_some() && self.controller.is_none() && self.deploys_at <= tick
    }

    /// The player who reserves it. An invader core's reservation is ours to break.
    pub fn rival_player(&self, now: u32) -> Option<&str> {
        self.rival_reserver(now).filter(|name| *name != screeps::INVADER_USERNAME)
    }

    /// Whether it has a controller that no player but us owns or reserves.
    pub fn is_vacant(&self, now: u32) -> bool {
        self.controller.is_some() && self.owner == Holder::Nobody && self.rival_player(now).is_none()
    }

    /// Who holds the room and how, as a number that is never 0.
    pub(super) fn tenure(&self) -> u32 {
        let is_other = |holder: &Holder| matches!(holder, Holder::Other(_));
        let facts = [
            self.owner == Holder::Us,
            is_other(&self.owner),
            is_other(&self.reserver),
            self.hostile_towers > 0,
            self.core.is_some(),
        ];
        facts.into_iter().fold(1, |bits, fact| bits << 1 | u32::from(fact))
    }
}
