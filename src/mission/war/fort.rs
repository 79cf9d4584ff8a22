//! An enemy's room, as last seen.

use std::rc::Rc;

use screeps::{
    Boost, INVADER_USERNAME, NUKE_DAMAGE_RANGE_0, NUKE_DAMAGE_RANGE_2, REPAIR_POWER, RoomXY, StructureType,
    TOWER_POWER_ATTACK,
};
use serde::{Deserialize, Serialize};

use crate::geometry::within;
use crate::rules::tower_power;
use crate::world::{Holder, Room};

/// What the defenders of a stronghold of each level can bring against one creep, at arm's length and from afar.
const STRONGHOLD_MELEE: [u32; 6] = [0, 0, 450, 1500, 4500, 10_560];
const STRONGHOLD_RANGED: [u32; 6] = [0, 0, 0, 0, 2250, 7040];
/// How many defenders it keeps. It never changes their kinds.
const STRONGHOLD_DEFENDERS: [u32; 6] = [0, 0, 1, 2, 4, 9];
/// The damage of the defenders that a player of each level is expected to lay once attacked.
const PLAYER_GUARD: [u32; 9] = [0, 60, 120, 180, 300, 400, 500, 900, 1500];
const ON_GUARD: u32 = 1000;
/// A store is worth breaking a rampart for if it holds this much, energy counting a tenth.
const WORTH_OPENING: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fort {
    pub seen_at: u32,
    pub owner: Holder,
    /// Of its controller or its core.
    pub level: u8,
    pub controller: Option<RoomXY>,
    /// When its safe mode or its core's invulnerability ends.
    pub shielded_until: u32,
    /// When its core collapses, or its controller can next be attacked.
    pub collapses_at: u32,
    pub blocked_until: u32,
    /// Every structure but the roads.
    pub pieces: Vec<Piece>,
    pub melee: u32,
    pub ranged: u32,
    /// The hits that its creeps can put back each tick.
    pub repair: u32,
    /// What lies in the open, energy counting a tenth.
    pub open_loot: u32,
    /// How many creeps its owner has there.
    #[serde(skip)]
    pub defenders: u32,
    /// When the last of those that are armed dies of age.
    #[serde(skip)]
    pub guarded_until: u32,
    /// Where each nuke in flight lands, and when.
    #[serde(skip)]
    pub nukes: Vec<(RoomXY, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub xy: RoomXY,
    pub kind: StructureType,
    /// 0 if it cannot be destroyed.
    pub hits: u32,
    /// What it holds, energy counting a tenth.
    pub loot: u32,
    pub ours: bool,
}

impl Fort {
    pub fn of(room: &Room, now: u32) -> Self {
        use StructureType::{Container, Extractor, Factory, InvaderCore, Lab, Rampart, Road, Storage, Terminal};
        let core = room.all(InvaderCore).first();
        let controller = room.controller.clone().unwrap_or_default();
        let owner = if core.is_some() { Holder::Other(Rc::from(INVADER_USERNAME)) } else { controller.owner };
        let piece = |it: &crate::world::Structure| {
            let is_store = matches!(it.kind, Storage | Terminal | Container | Lab | Factory);
            let loot = if is_store { it.goods.total() + it.energy / 10 } else { 0 };
            Piece { xy: it.xy, kind: it.kind, hits: it.hits, loot, ours: it.ours == Some(true) }
        };
        let pieces: Vec<_> =
            room.structures.iter().filter(|it| !matches!(it.kind, Road | Extractor)).map(piece).collect();
        let spilt = room
            .spills
            .iter()
            .map(|it| (it.xy, if it.resource == screeps::ResourceType::Energy { it.amount / 10 } else { it.amount }));
        let heaps = pieces.iter().map(|it| (it.xy, it.loot)).chain(spilt);
        let guards = room.hostiles().filter(|foe| matches!(&owner, Holder::Other(name) if *name == foe.owner));
        // Only a boost tells a mason from a miner or an upgrader.
        let masonry = guards.clone().flat_map(|foe| &foe.limbs).filter_map(|limb| match limb.boost?.boost()? {
            Boost::BuildAndRepair(factor) => Some((factor * REPAIR_POWER as f32) as u32),
            _ => None,
        });
        Self {
            seen_at: now,
            level: core.map_or(controller.level, |core| core.level),
            controller: room.controller.as_ref().map(|it| it.xy),
            shielded_until: core.map_or(controller.safe_until, |core| core.ready_at),
            collapses_at: core.map_or(0, |core| core.decays_at),
            blocked_until: controller.upgrade_blocked_until,
            melee: guards.clone().map(|foe| foe.might.melee).sum(),
            guarded_until: guards.clone().filter(|foe| foe.might.is_armed()).map(|foe| foe.dies_at).max().unwrap_or(0),
            defenders: guards.clone().count() as u32,
            nukes: room.nukes.iter().map(|it| (it.xy, it.lands_at)).collect(),
            ranged: guards.map(|foe| foe.might.ranged).sum(),
            repair: masonry.sum(),
            open_loot: heaps.filter(|(xy, _)| room.structure(Rampart, *xy).is_none()).map(|(_, loot)| loot).sum(),
            owner,
            pieces,
        }
    }

    pub fn all(&self, kind: StructureType) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.kind == kind && !piece.ours)
    }

    pub fn is_stronghold(&self) -> bool {
        self.all(StructureType::InvaderCore).next().is_some()
    }

    /// The player whose room it is.
    pub fn player(&self) -> Option<&str> {
        match &self.owner {
            Holder::Other(name) if &**name != INVADER_USERNAME => Some(name),
            _ => None,
        }
    }

    /// Whether it can still lay defenders.
    pub fn stands(&self) -> bool {
        self.is_stronghold() || (self.player().is_some() && self.all(StructureType::Spawn).next().is_some())
    }

    /// The towers that can fire. A stronghold's fall silent with its core.
    pub fn towers(&self) -> impl Iterator<Item = &Piece> + Clone {
        let manned = self.is_stronghold() || self.player().is_some();
        self.all(StructureType::Tower).filter(move |_| manned)
    }

    /// What is to be destroyed next: the core or the spawns, then the towers, then the ramparts over the loot.
    pub fn goals(&self) -> Vec<RoomXY> {
        use StructureType::{InvaderCore, Rampart, Spawn};
        let hearts = self.all(InvaderCore).chain(self.all(Spawn).filter(|_| self.stands()));
        let holds_loot = |xy| self.pieces.iter().any(|it| it.xy == xy && it.loot >= WORTH_OPENING);
        let lids = self.all(Rampart).filter(|lid| holds_loot(lid.xy));
        let ranks: [Vec<_>; 3] = [hearts.collect(), self.towers().collect(), lids.collect()];
        ranks.iter().find(|rank| !rank.is_empty()).map_or_default(|rank| rank.iter().map(|it| it.xy).collect())
    }

    /// The hits of all that blocks a tile.
    pub fn hits_at(&self, xy: RoomXY) -> u32 {
        let here = self.pieces.iter().filter(|it| it.xy == xy && it.kind != StructureType::Container);
        here.fold(0, |sum, piece| sum.saturating_add(piece.hits))
    }

    pub fn total_hits(&self) -> u64 {
        self.pieces.iter().map(|piece| u64::from(piece.hits)).sum()
    }

    pub fn tower_harm(&self, xy: RoomXY) -> u32 {
        self.towers().map(|tower| tower_power(TOWER_POWER_ATTACK, tower.xy.get_range_to(xy).into())).sum()
    }

    /// What its defenders deal at arm's length and from afar: those that were seen, or that it can be expected to lay.
    pub fn guard(&self) -> (u32, u32) {
        let of = |table: &[u32]| table.get(usize::from(self.level)).copied().unwrap_or(0);
        match (self.is_stronghold(), self.stands()) {
            (true, _) if !self.is_mustering() => (self.melee, self.ranged),
            (true, _) => (self.melee.max(of(&STRONGHOLD_MELEE)), self.ranged.max(of(&STRONGHOLD_RANGED))),
            (false, true) => (self.melee, self.ranged.max(of(&PLAYER_GUARD).saturating_sub(self.melee))),
            (false, false) => (self.melee, self.ranged),
        }
    }

    /// Whether it is a stronghold whose defenders have not all been seen.
    pub fn is_mustering(&self) -> bool {
        self.is_stronghold()
            && STRONGHOLD_DEFENDERS.get(usize::from(self.level)).is_some_and(|all| self.defenders < *all)
    }

    /// Whether it is a player's that could lay boosted defenders, and has none yet.
    pub fn is_off_guard(&self) -> bool {
        self.player().is_some() && self.stands() && self.level >= 7 && self.melee + self.ranged < ON_GUARD
    }

    /// The tick on which the next nuke lands.
    pub fn impact(&self, now: u32) -> Option<u32> {
        self.nukes.iter().map(|nuke| nuke.1).filter(|tick| *tick >= now).min()
    }

    /// As the nukes that land by that tick will leave it. A rampart takes the blast first, and no creep survives.
    pub fn blasted_by(&self, tick: u32) -> Self {
        let mut fort = self.clone();
        for &(aim, _) in self.nukes.iter().filter(|nuke| nuke.1 <= tick) {
            let before = fort.pieces.clone();
            for piece in fort.pieces.iter_mut().filter(|it| it.hits > 0 && it.xy.in_range_to(aim, 2)) {
                let covers =
                    |it: &&Piece| it.xy == piece.xy && it.kind == StructureType::Rampart && it.kind != piece.kind;
                let blast = if piece.xy == aim { NUKE_DAMAGE_RANGE_0 } else { NUKE_DAMAGE_RANGE_2 };
                let through = blast.saturating_sub(before.iter().find(covers).map_or(0, |it| it.hits));
                // One hit is left, so that what was to be destroyed stays a goal until it is seen gone.
                piece.hits = piece.hits.saturating_sub(through).max(1);
            }
            (fort.melee, fort.ranged, fort.repair, fort.defenders) = (0, 0, 0, 0);
        }
        fort
    }

    /// The tile on which a nuke does most to spawns and stores. None is within its blast of anything of ours.
    pub fn nuke_aim(&self) -> Option<RoomXY> {
        use StructureType::{Factory, InvaderCore, Lab, Nuker, PowerSpawn, Spawn, Storage, Terminal, Tower};
        let worth = |kind| match kind {
            Spawn | InvaderCore => 100,
            Storage | Terminal => 60,
            Tower => 15,
            Lab | Factory | Nuker | PowerSpawn => 8,
            _ => 0,
        };
        let prizes: Vec<_> = self
            .pieces
            .iter()
            .filter(|it| !it.ours && worth(it.kind) > 0)
            .map(|it| (it, self.hits_at(it.xy)))
            .collect();
        let score = |aim: RoomXY| -> u64 {
            let near = prizes.iter().filter(|(piece, _)| piece.xy.in_range_to(aim, 2));
            let scores = near.map(|(piece, hits)| {
                let blast = u64::from(if piece.xy == aim { NUKE_DAMAGE_RANGE_0 } else { NUKE_DAMAGE_RANGE_2 });
                // What survives counts for half the share of its hits that it loses.
                let percent = if blast >= u64::from(*hits) { 100 } else { 50 * blast / u64::from(*hits) };
                worth(piece.kind) * percent
            });
            scores.sum()
        };
        let aims = prizes.iter().flat_map(|(piece, _)| within(piece.xy, 2));
        let clear = |aim: &RoomXY| !self.pieces.iter().any(|it| it.ours && it.xy.in_range_to(*aim, 2));
        aims.filter(clear).max_by_key(|aim| (score(*aim), prizes.iter().any(|(piece, _)| piece.xy == *aim)))
    }
}
