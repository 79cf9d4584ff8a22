//! Keeps each nest's ledger, from a tick's orders and from what is in sight.

use screeps::{
    BUILD_POWER, CONTROLLER_MAX_UPGRADE_PER_TICK, CREEP_CORPSE_RATE, ENERGY_DECAY, HARVEST_POWER, LINK_LOSS_RATIO,
    REPAIR_POWER, ResourceType, RoomName, SPAWN_ENERGY_CAPACITY, StructureType, TOWER_ENERGY_COST,
};

use super::Colony;
use crate::nest::Nest;
use crate::nest::ledger::{Flow, Holding, Ledger};
use crate::work::{Birth, Caste};
use crate::world::{Command, Creep, CreepId, CreepOrders, Kind, Labour, Load, Orders, Room, Target, World};

/// Stores are counted this often.
const COUNT_TICKS: u32 = 10;

/// An ant that may die before the next tick.
pub(super) struct Mortal {
    id: CreepId,
    home: RoomName,
    room: RoomName,
    load: u32,
    refund: u32,
}

fn is_industry(kind: StructureType) -> bool {
    use StructureType::{Factory, Lab, Nuker, PowerSpawn, Terminal};
    matches!(kind, Terminal | Lab | Factory | PowerSpawn | Nuker)
}

impl Colony {
    /// Call once the tick's orders are final.
    pub(super) fn keep_accounts(&mut self, world: &World, orders: &Orders) {
        for dead in std::mem::take(&mut self.mortals).into_iter().filter(|it| world.creep(it.id).is_none()) {
            self.ledger(dead.home).into_iter().for_each(|ledger| bury(ledger, &dead));
        }
        for nest in &mut self.nests {
            let seen = nest.ledger.rooms.iter().filter_map(|it| world.rooms.get(&it.0)).flat_map(|room| &room.spills);
            let piles = seen.filter(|it| it.holder == Kind::Pile && it.resource == ResourceType::Energy);
            nest.ledger.enter(Flow::Rotted, piles.map(|it| it.amount.div_ceil(ENERGY_DECAY)).sum::<u32>());
            if world.time.is_multiple_of(COUNT_TICKS) {
                count(nest, world);
            }
            let home = world.rooms.get(&nest.name);
            let is_fed = |it: &CreepOrders| {
                it.give.is_some_and(|(to, _)| {
                    to.kind == Kind::Structure(StructureType::Spawn) && to.pos.room_name() == nest.name
                })
            };
            let starved = home
                .filter(|it| it.spawn_energy < SPAWN_ENERGY_CAPACITY && !orders.creeps.iter().any(is_fed))
                .into_iter()
                .flat_map(|it| it.ours(StructureType::Spawn));
            nest.ledger.enter(Flow::Recovered, starved.count() as u32);
            let is_capped = home.and_then(Room::our_controller).is_some_and(|it| it.level == 8);
            let mut allowed = if is_capped { CONTROLLER_MAX_UPGRADE_PER_TICK } else { u32::MAX };
            for member in &nest.census.members {
                let Ok(index) = world.creeps.binary_search_by_key(&member.id, |creep| creep.id) else { continue };
                let (creep, orders) = (&world.creeps[index], &orders.creeps[index]);
                let Some(room) = world.rooms.get(&creep.pos.room_name()) else { continue };
                enter_work(&mut nest.ledger, creep, room, orders, &mut allowed);
                if member.life <= 2 || orders.suicide || !room.strangers.is_empty() {
                    self.mortals.push(Mortal::new(creep, nest.name, member.life, CREEP_CORPSE_RATE));
                }
            }
        }
        // An ant that retires has left its nest's census.
        for ((mind, creep), orders) in self.minds.iter().zip(&world.creeps).zip(&orders.creeps) {
            if (orders.suicide || orders.recycle.is_some()) && self.mortals.iter().all(|it| it.id != creep.id) {
                let (rate, life) = (if orders.suicide { CREEP_CORPSE_RATE } else { 1.0 }, creep.life_left(world.time));
                self.mortals.push(Mortal::new(creep, mind.birth.home, life, rate));
            }
        }
        orders.commands.iter().for_each(|command| self.enter_command(command).unwrap_or(()));
    }

    /// For work that could wait, and was done after all.
    pub fn account_for(&mut self, world: &World, index: usize, orders: &CreepOrders) -> Option<()> {
        let (creep, home) = (world.creeps.get(index)?, self.minds.get(index)?.birth.home);
        enter_work(self.ledger(home)?, creep, world.rooms.get(&creep.pos.room_name())?, orders, &mut 0);
        Some(())
    }

    fn ledger(&mut self, room: RoomName) -> Option<&mut Ledger> {
        self.nests.iter_mut().find(|nest| nest.name == room).map(|nest| &mut nest.ledger)
    }

    fn enter_command(&mut self, command: &Command) -> Option<()> {
        let (at, flow, energy) = match *command {
            Command::Spawn { spawn, ref name, body } => {
                self.ledger(spawn.room_name())?.enter_ant(Birth::from_name(name)?.caste, body.cost());
                return Some(());
            }
            Command::Renew { spawn, cost, .. } => {
                return self.ledger(spawn.room_name()).map(|ledger| ledger.enter_ant(Caste::Hauler, cost));
            }
            Command::TowerAttack { tower, .. }
            | Command::TowerHeal { tower, .. }
            | Command::TowerRepair { tower, .. } => (tower, Flow::Towers, TOWER_ENERGY_COST),
            Command::LinkSend { from, amount, .. } => {
                (from, Flow::Links, (amount as f32 * LINK_LOSS_RATIO).ceil() as u32)
            }
            _ => return None,
        };
        self.ledger(at.room_name()).map(|ledger| ledger.enter(flow, energy))
    }
}

impl Mortal {
    fn new(creep: &Creep, home: RoomName, life: u32, rate: f32) -> Self {
        let body = crate::rules::Body::of(creep.limbs.iter().map(|limb| limb.part));
        let refund = (body.cost() as f32 * rate * life as f32 / body.lifetime() as f32) as u32;
        Self { id: creep.id, home, room: creep.pos.room_name(), load: creep.energy, refund }
    }
}

/// What it leaves lies in its room, unless the nest has nothing to do with that room.
fn bury(ledger: &mut Ledger, dead: &Mortal) {
    ledger.enter(Flow::Recovered, dead.refund);
    match ledger.rooms.iter_mut().find(|it| it.0 == dead.room) {
        Some((_, holding)) => holding.energy += dead.load + dead.refund,
        None => ledger.enter(Flow::Rotted, dead.load + dead.refund),
    }
}

/// `allowed` is what the controller still takes this tick.
fn enter_work(ledger: &mut Ledger, creep: &Creep, room: &Room, orders: &CreepOrders, allowed: &mut u32) {
    let (work, held) = (creep.body.work, creep.energy);
    match orders.labour {
        Some(Labour::Harvest(Target { pos, kind: Kind::Source })) => {
            ledger.enter(Flow::Harvested, room.source(pos.xy()).map_or(0, |it| it.energy.min(work * HARVEST_POWER)));
        }
        Some(Labour::Build(pos)) if let Some(site) = room.site(pos.xy()) => {
            let is_wall = matches!(site.kind, StructureType::Rampart | StructureType::Wall);
            ledger.enter(
                if is_wall { Flow::Walls } else { Flow::Building },
                (work * BUILD_POWER).min(held).min(site.left),
            );
        }
        Some(Labour::Repair(Target { pos, kind: Kind::Structure(kind) }))
            if let Some(it) = room.structure(kind, pos.xy()) =>
        {
            let flow =
                if matches!(kind, StructureType::Rampart | StructureType::Wall) { Flow::Walls } else { Flow::Repair };
            ledger.enter(flow, work.min(held).min(it.hits_max.saturating_sub(it.hits).div_ceil(REPAIR_POWER)));
        }
        _ => {}
    }
    if orders.upgrade {
        let energy = work.min(held).min(*allowed);
        *allowed -= energy;
        ledger.enter(Flow::Upgrading, energy);
    }
    for (sign, moved) in [(1, orders.give), (-1, orders.take)] {
        if let Some((Target { kind: Kind::Structure(kind), .. }, Load { resource: ResourceType::Energy, amount })) =
            moved
            && is_industry(kind)
        {
            ledger.enter(Flow::Industry, sign * i64::from(amount));
        }
    }
}

/// What has gone from a room while it was out of sight has rotted, or has been lost to the enemies that were there.
fn count(nest: &mut Nest, world: &World) {
    let mut rooms = std::mem::take(&mut nest.ledger.rooms);
    let territory = nest.territory().to_vec();
    let is_worked = |room: &RoomName| *room == nest.name || territory.contains(room);
    for room in territory.iter().chain([&nest.name]) {
        if rooms.iter().all(|it| it.0 != *room) {
            rooms.push((*room, Holding::default()));
        }
    }
    let ledger = &mut nest.ledger;
    rooms.retain_mut(|(name, holding)| {
        let loss = if holding.was_raided { Flow::Enemies } else { Flow::Rotted };
        if !is_worked(name) {
            ledger.enter(loss, holding.energy);
            return false;
        }
        let Some(room) = world.rooms.get(name) else {
            holding.was_seen = false;
            return true;
        };
        let spills = room.spills.iter().filter(|it| it.resource == ResourceType::Energy);
        let stores = room.structures.iter().filter(|it| it.ours != Some(false) && !is_industry(it.kind));
        let energy = spills.map(|it| it.amount).sum::<u32>() + stores.map(|it| it.energy).sum::<u32>();
        match i64::from(holding.energy) - i64::from(energy) {
            _ if holding.was_seen => {}
            gone @ 0.. => ledger.enter(loss, gone),
            found => ledger.enter(Flow::Recovered, -found),
        }
        *holding = Holding {
            energy,
            was_seen: true,
            was_raided: room.hostiles().any(|foe| foe.might.is_armed() && !foe.is_keeper()),
        };
        true
    });
    let carried: u32 = nest.census.members.iter().filter_map(|ant| world.creep(ant.id)).map(|it| it.energy).sum();
    ledger.count(carried + rooms.iter().map(|it| it.1.energy).sum::<u32>(), world.time);
    ledger.rooms = rooms;
}
