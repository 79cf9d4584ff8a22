//! Carries out orders, and marks what they may change so that it is sensed again.

use js_sys::{Array, JSON, JsString, Object};
use screeps::find::Find;
use screeps::{Position, ResourceType, RoomName, StructureType};
use serde_json::json;
use wasm_bindgen::JsValue;

use super::api::{self, Thing};
use super::node;
use super::sense::Senses;
use crate::colony::Colony;
use crate::rules::INTENT_CPU;
use crate::world::{Command, CreepId, CreepOrders, Kind, Labour, Load, Operation, Orders, Shot, Target, at};

/// What a tick still costs once the bot has had its last look at the clock, and what an order costs beyond its intent.
const CLOSING_CPU: f64 = 0.08;
const CALL_CPU: f64 = 0.02;

pub fn act(senses: &mut Senses, orders: &Orders) {
    senses.wanted_charts.extend(&orders.charts);
    for (index, orders) in orders.creeps.iter().enumerate() {
        if *orders != CreepOrders::default() {
            senses.order_creep(index, orders);
        }
    }
    for command in &orders.commands {
        let code = senses.command(command);
        if code != Some(0) {
            log::debug!("{command:?} failed: {code:?}");
        }
    }
}

/// The game rounds a tick's CPU up to a whole number, so work that can wait is done in the fraction that is paid for
/// anyway. Call it last.
pub fn fill_the_tick(senses: &mut Senses, orders: &Orders, colony: &mut Colony) {
    let mut spare: Vec<_> =
        orders.creeps.iter().enumerate().filter_map(|(index, orders)| Some((index, orders.spare_labour?))).collect();
    let Some(first) = (senses.world.time as usize).checked_rem(spare.len()) else { return };
    spare.rotate_left(first);
    let used = screeps::game::cpu::get_used() + CLOSING_CPU;
    spare.truncate(((used.ceil() - used) / (f64::from(INTENT_CPU) + CALL_CPU)) as usize);
    for (index, labour) in spare {
        let orders = CreepOrders { labour: Some(labour), ..CreepOrders::default() };
        senses.order_creep(index, &orders);
        colony.account_for(&senses.world, index, &orders);
    }
}

impl Senses {
    fn order_creep(&mut self, index: usize, orders: &CreepOrders) {
        let Some((creep, pos)) = self
            .creeps
            .get(index)
            .zip(self.world.creeps.get(index))
            .map(|(handle, creep)| (handle.object.clone(), creep.pos))
        else {
            return;
        };
        let codes = [
            orders.step.map(|direction| Some(creep.step(direction as u8))),
            orders.labour.map(|labour| self.labour(&creep, pos, labour)),
            orders.shot.map(|shot| self.shoot(&creep, shot)),
            orders.upgrade.then(|| Some(creep.upgrade_controller(&self.controller(pos)?))),
            orders.take.map(|(from, load)| self.take(&creep, from, load)),
            orders
                .give
                .map(|(to, load)| Some(creep.transfer(&self.object(to, load.resource)?, load.resource, load.amount))),
            orders.drop.map(|load| Some(creep.drop_resource(load.resource, load.amount))),
            orders.suicide.then(|| Some(creep.suicide())),
            orders.recycle.map(|spawn| Some(self.structure(spawn, StructureType::Spawn)?.recycle_creep(&creep))),
        ];
        if log::log_enabled!(log::Level::Debug) && codes.iter().flatten().any(|code| *code != Some(0)) {
            log::debug!("{} at {pos}: {orders:?} gave {codes:?}", self.world.creeps[index].name);
        }
        if let Some(room) = orders.drop.and_then(|_| self.rooms.get_mut(&pos.room_name())) {
            room.spilled = true;
        }
        let moved = [orders.take.map(|(_, load)| load), orders.give.map(|(_, load)| load), orders.drop];
        let handle = &mut self.creeps[index];
        handle.stepped |= orders.step.is_some();
        let is_full = self.world.creeps[index].load() >= self.world.creeps[index].capacity;
        let spills_over = is_full && matches!(orders.labour, Some(Labour::Harvest(_)));
        handle.energy_changed |=
            (orders.labour.is_some() && !spills_over) || orders.upgrade || moved.iter().any(Option::is_some);
        handle.goods_changed |= moved.iter().flatten().any(|load| load.resource != ResourceType::Energy)
            || matches!(orders.labour, Some(Labour::Harvest(target)) if target.kind != Kind::Source);
    }

    fn labour(&mut self, creep: &Thing, pos: Position, labour: Labour) -> Option<i32> {
        Some(match labour {
            Labour::Harvest(target) => creep.harvest(&self.thing(target)?),
            Labour::Build(pos) => creep.build(&self.thing(Target { pos, kind: Kind::Site })?),
            Labour::Repair(target) => creep.repair(&self.thing(target)?),
            Labour::Dismantle(target) => creep.dismantle(&self.victim(target)?),
            Labour::Attack(target) => creep.attack(&self.victim(target)?),
            Labour::Heal(patient) => creep.heal(&self.creep(patient, ResourceType::Energy)?),
            Labour::Reserve => creep.reserve_controller(&self.controller(pos)?),
            Labour::Claim => creep.claim_controller(&self.controller(pos)?),
            Labour::AttackController => creep.attack_controller(&self.controller(pos)?),
        })
    }

    fn shoot(&mut self, creep: &Thing, shot: Shot) -> Option<i32> {
        Some(match shot {
            Shot::At(target) => creep.ranged_attack(&self.victim(target)?),
            Shot::Mass => creep.ranged_mass_attack(),
            Shot::Heal(patient) => creep.ranged_heal(&self.creep(patient, ResourceType::Energy)?),
        })
    }

    fn take(&mut self, creep: &Thing, from: Target, load: Load) -> Option<i32> {
        let holder = self.object(from, load.resource)?;
        Some(if from.kind == Kind::Pile {
            creep.pickup(&holder)
        } else {
            creep.withdraw(&holder, load.resource, load.amount)
        })
    }

    fn command(&mut self, command: &Command) -> Option<i32> {
        Some(match *command {
            Command::Spawn { spawn, ref name, body } => {
                let name = JsString::from(name.as_str());
                let parts: Array = body.parts().map(JsValue::from).collect();
                let code = self.structure(spawn, StructureType::Spawn)?.spawn_creep(&parts, &name);
                forget_creep(&name);
                code
            }
            Command::Renew { spawn, creep, .. } => {
                self.structure(spawn, StructureType::Spawn)?.renew_creep(&self.remade(creep)?)
            }
            Command::PlaceSite { pos, kind } => {
                let room = self.rooms.get_mut(&pos.room_name())?;
                room.rebuilt = true;
                room.object.create_construction_site(pos.x().u8(), pos.y().u8(), kind)
            }
            Command::RemoveSite(pos) => {
                self.rooms.get_mut(&pos.room_name()).into_iter().for_each(|room| room.rebuilt = true);
                let [_, _, sites] = api::tables();
                api::things(Object::values(&sites)).find(|site| site.pos() == pos)?.remove()
            }
            Command::ClearForeignSites(room) => {
                remove_all(self.rooms.get(&room)?.object.found(Find::HostileConstructionSites))
            }
            Command::Destroy(target) => self.victim(target)?.destroy(),
            Command::TowerAttack { tower, enemy } => self
                .structure(tower, StructureType::Tower)?
                .attack(&self.thing(Target { pos: enemy, kind: Kind::Stranger })?),
            Command::TowerHeal { tower, creep } => {
                self.structure(tower, StructureType::Tower)?.heal(&self.creep(creep, ResourceType::Energy)?)
            }
            Command::TowerRepair { tower, target } => {
                self.structure(tower, StructureType::Tower)?.repair(&self.thing(target)?)
            }
            Command::SafeMode(room) => self.rooms.get(&room)?.controller()?.activate_safe_mode(),
            Command::LinkSend { from, to, amount } => self
                .structure(from, StructureType::Link)?
                .transfer_energy(&self.structure(to, StructureType::Link)?, amount),
            Command::React { lab, inputs } => {
                let [lab, first, second] =
                    [lab, inputs[0], inputs[1]].map(|pos| self.structure(pos, StructureType::Lab));
                lab?.run_reaction(&first?, &second?)
            }
            Command::Produce { factory, product } => self.works(factory, StructureType::Factory)?.produce(product),
            Command::ProcessPower(pos) => self.structure(pos, StructureType::PowerSpawn)?.process_power(),
            Command::Send { from, to, load } => {
                // If the receiver is ours, it is marked to be read again.
                self.terminal(to);
                self.terminal(from)?.send(load.resource, load.amount, &to.into())
            }
            Command::Quote(resource) => {
                // Others' deals on our orders change a terminal with no act of ours.
                let nests: Vec<_> = self.world.rooms.keys().copied().collect();
                nests.into_iter().for_each(|room| drop(self.terminal(room)));
                self.wanted_quote = Some(resource);
                0
            }
            Command::Deal { ref offer, room, amount } => {
                self.terminal(room).map(|_| api::deal(offer, amount, &room.into()))?
            }
            Command::Post { room, buys, load: Load { resource, amount }, price } => {
                let side = if buys { "buy" } else { "sell" };
                let terms = json!({ "type": side, "resourceType": resource, "price": price, "totalAmount": amount, "roomName": room });
                api::create_order(&JSON::parse(&terms.to_string()).ok()?)
            }
            Command::Reprice(ref order, price) => api::change_order_price(order, price),
            Command::Withdraw(ref order) => api::cancel_order(order),
            Command::Receipts(since) => {
                self.wanted_receipts = Some(self.wanted_receipts.map_or(since, |other| other.min(since)));
                0
            }
            Command::RemoveFlag(ref name) => api::flags().get(&name.into())?.remove(),
            Command::Sign(ant, ref text) => {
                let room = self.rooms.get_mut(&self.world.creep(ant)?.pos.room_name())?;
                room.signed = true;
                let controller = room.controller()?;
                self.creep(ant, ResourceType::Energy)?.sign_controller(&controller, text)
            }
            Command::MakeSafeMode(ant) => {
                let controller = self.controller(self.world.creep(ant)?.pos)?;
                self.creep(ant, ResourceType::Ghodium)?.generate_safe_mode(&controller)
            }
            Command::Hush(ant) => self.creep(ant, ResourceType::Energy)?.notify_when_attacked(false),
            Command::Operate { ref name, task } => self.operate(name, task)?,
            #[cfg(feature = "mmo")]
            Command::GeneratePixel => api::generate_pixel().ok()?,
            #[cfg(not(feature = "mmo"))]
            Command::GeneratePixel => return None,
            Command::Unclaim(room) => self.rooms.get(&room)?.controller()?.unclaim(),
            Command::Observe { observer, room } => {
                self.structure(observer, StructureType::Observer)?.observe_room(&room.into())
            }
            Command::LaunchNuke { nuker, at } => self.works(nuker, StructureType::Nuker)?.launch_nuke(&at.into()),
            Command::Boost { lab, creep } => self.works(lab, StructureType::Lab)?.boost_creep(&self.remade(creep)?),
        })
    }

    fn operate(&mut self, name: &str, task: Operation) -> Option<i32> {
        self.operators_changed = true;
        let spawned = self.world.operators.iter().find(|operator| operator.name == name).and_then(|it| it.creep);
        if let Some(id) = spawned {
            self.remade(id);
            self.creep(id, ResourceType::Ops);
        }
        let operator = api::power_creeps().get(&name.into());
        Some(match task {
            Operation::Create => api::create_power_creep(name, "operator"),
            Operation::Learn(power) => operator?.learn(power as u32),
            Operation::Spawn(pos) => operator?.spawn_at(&self.structure(pos, StructureType::PowerSpawn)?),
            Operation::Renew(pos) => operator?.renew_at(&self.structure(pos, StructureType::PowerSpawn)?),
            Operation::EnableRoom(room) => operator?.enable_room(&self.rooms.get(&room)?.controller()?),
            Operation::Use(power, target) => operator?.use_power(power as u32, target.and_then(|it| self.thing(it))),
        })
    }

    fn terminal(&mut self, room: RoomName) -> Option<Thing> {
        let xy = self.world.rooms.get(&room)?.terminal()?.xy;
        self.works(at(room, xy), StructureType::Terminal)
    }

    fn controller(&self, pos: Position) -> Option<Thing> {
        self.rooms.get(&pos.room_name())?.controller()
    }

    fn structure(&mut self, pos: Position, kind: StructureType) -> Option<Thing> {
        self.thing(Target { pos, kind: Kind::Structure(kind) })
    }

    /// A structure whose goods the order may change.
    fn works(&mut self, pos: Position, kind: StructureType) -> Option<Thing> {
        self.object(Target { pos, kind: Kind::Structure(kind) }, ResourceType::Power)
    }

    fn thing(&mut self, target: Target) -> Option<Thing> {
        self.object(target, ResourceType::Energy)
    }

    /// Something that the order may destroy.
    fn victim(&mut self, target: Target) -> Option<Thing> {
        self.rooms.get_mut(&target.pos.room_name())?.blows.push(target.pos.xy());
        self.thing(target)
    }

    fn object(&mut self, target: Target, resource: ResourceType) -> Option<Thing> {
        let room = target.pos.room_name();
        match target.kind {
            Kind::Creep(id) => self.creep(id, resource),
            _ => self.rooms.get_mut(&room)?.resolve(self.world.rooms.get(&room)?, target, resource),
        }
    }

    /// A creep whose body or life the order may change.
    fn remade(&mut self, id: CreepId) -> Option<Thing> {
        let handle = self.creeps.get_mut(self.world.creeps.binary_search_by_key(&id, |creep| creep.id).ok()?)?;
        handle.body_changed = true;
        Some(handle.object.clone())
    }

    fn creep(&mut self, id: CreepId, resource: ResourceType) -> Option<Thing> {
        let handle = self.creeps.get_mut(self.world.creeps.binary_search_by_key(&id, |creep| creep.id).ok()?)?;
        handle.energy_changed = true;
        handle.goods_changed |= resource != ResourceType::Energy;
        Some(handle.object.clone())
    }
}

/// Returns the worst of the engine's codes.
fn remove_all(sites: impl Iterator<Item = Thing>) -> i32 {
    sites.map(|site| site.remove()).min().unwrap_or(0)
}

/// The engine gives every new creep an entry in `Memory.creeps`, and never removes it. Ours need none.
fn forget_creep(name: &JsString) {
    if let Some(creeps) = node::memory().child(&"creeps".into()).filter(|creeps| node::is_record(creeps)) {
        node::remove(&creeps, name);
    }
}
