//! Carries out orders, and marks what they may change so that it is sensed again.

use js_sys::{Array, JsString, Reflect};
use screeps::{Position, ResourceType, StructureType};
use wasm_bindgen::JsValue;

use super::api::{self, Thing};
use super::sense::Senses;
use crate::world::{Command, CreepId, CreepOrders, Kind, Labour, Load, Orders, Shot, Target};

pub fn act(senses: &mut Senses, orders: Orders) {
    senses.wanted_charts.extend(orders.charts);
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
            orders.shot.map(|shot| self.shoot(&creep, pos, shot)),
            orders.upgrade.then(|| Some(creep.upgrade_controller(&self.controller(pos)?))),
            orders.take.map(|(from, load)| self.take(&creep, from, load)),
            orders
                .give
                .map(|(to, load)| Some(creep.transfer(&self.object(to, load.resource)?, load.resource, load.amount))),
            orders.drop.map(|load| Some(creep.drop_resource(load.resource, load.amount))),
            orders.suicide.then(|| Some(creep.suicide())),
        ];
        if log::log_enabled!(log::Level::Debug) && codes.iter().flatten().any(|code| *code != Some(0)) {
            log::debug!("{} at {pos}: {orders:?} gave {codes:?}", self.world.creeps[index].name);
        }
        let moved = [orders.take.map(|(_, load)| load), orders.give.map(|(_, load)| load), orders.drop];
        let handle = &mut self.creeps[index];
        handle.stepped = orders.step.is_some();
        handle.energy_changed |= orders.labour.is_some() || orders.upgrade || moved.iter().any(Option::is_some);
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

    fn shoot(&mut self, creep: &Thing, pos: Position, shot: Shot) -> Option<i32> {
        Some(match shot {
            Shot::At(target) => creep.ranged_attack(&self.victim(target)?),
            Shot::Volley => {
                self.rooms.get_mut(&pos.room_name())?.blows.push(pos.xy());
                creep.ranged_mass_attack()
            }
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
            Command::PlaceSite { pos, kind } => {
                let room = self.rooms.get_mut(&pos.room_name())?;
                room.rebuilt = true;
                room.object.create_construction_site(pos.x().u8(), pos.y().u8(), kind)
            }
            Command::RemoveSite(pos) => self.thing(Target { pos, kind: Kind::Site })?.remove(),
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
            Command::Unclaim(room) => self.rooms.get(&room)?.controller()?.unclaim(),
            Command::Observe { observer, room } => {
                self.structure(observer, StructureType::Observer)?.observe_room(&room.into())
            }
            Command::LaunchNuke { nuker, at } => self.works(nuker, StructureType::Nuker)?.launch_nuke(&at.into()),
            Command::Boost { lab, creep } => self.works(lab, StructureType::Lab)?.boost_creep(&self.remade(creep)?),
            Command::Renew { spawn, creep } => {
                self.structure(spawn, StructureType::Spawn)?.renew_creep(&self.remade(creep)?)
            }
        })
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

/// The engine gives every new creep an entry in `Memory.creeps`, and never removes it. Ours need none.
fn forget_creep(name: &JsString) {
    if let Ok(creeps) = Reflect::get(&api::memory(), &"creeps".into())
        && creeps.is_object()
    {
        let _ = Reflect::delete_property(wasm_bindgen::JsCast::unchecked_ref::<js_sys::Object>(&creeps), name);
    }
}
