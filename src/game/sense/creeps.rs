//! Our creeps.

use js_sys::Object;
use screeps::Part;
use wasm_bindgen::{JsCast, JsValue};

use super::{Senses, store};
use crate::game::api::{self, Table, Thing};
use crate::rules::Body;
use crate::world::{Creep, CreepId, Goods};

/// Everything about a creep is read again this often, whatever it has done.
const CHECK_TICKS: u32 = 32;

pub struct CreepHandle {
    pub(super) name: JsValue,
    pub(super) is_operator: bool,
    /// This tick's object.
    pub object: Thing,
    /// What the last tick's orders may have changed.
    pub stepped: bool,
    pub energy_changed: bool,
    pub goods_changed: bool,
    pub body_changed: bool,
}

impl Senses {
    pub(super) fn refresh_creeps(&mut self, table: &Table, skipped: bool) {
        let mut alive = self.creeps.iter_mut().map(|handle| {
            let object = match handle.is_operator {
                // An operator outlives its body.
                true => api::power_creeps().get(&handle.name).filter(|operator| operator.ticks_to_live() > 0),
                false => table.get(&handle.name),
            };
            object.map(|object| handle.object = object).is_some()
        });
        let mut kept = Vec::with_capacity(self.world.creeps.len());
        self.world.creeps.retain(|_| {
            kept.push(alive.next() == Some(true));
            kept.last() == Some(&true)
        });
        let mut kept = kept.into_iter();
        self.creeps.retain(|_| kept.next() == Some(true));

        let names = Object::keys(table);
        let known = self.creeps.len();
        let ants = self.creeps.iter().filter(|handle| !handle.is_operator).count();
        if names.length() as usize != ants {
            // The newest are last, so the search ends early.
            let missing = (names.length() as usize).saturating_sub(ants);
            let is_new =
                |name: &JsValue| self.creeps.iter().rev().all(|handle| handle.is_operator || handle.name != *name);
            let new: Vec<_> = names.iter().rev().filter(is_new).take(missing).collect();
            for name in new {
                if let Some(object) = table.get(&name) {
                    self.meet(name, object, false);
                }
            }
        }
        self.refresh_operators(skipped);
        let now = self.world.time;
        for (index, (creep, handle)) in self.world.creeps.iter_mut().zip(&mut self.creeps).enumerate() {
            creep.pos = handle.object.pos();
            let room = self.world.rooms.get(&creep.pos.room_name());
            let whole = skipped || index >= known || (now + creep.id.0).is_multiple_of(CHECK_TICKS);
            let exposed = room.is_some_and(|room| !room.strangers.is_empty() || room.is_fortified());
            refresh(creep, handle, now, whole, exposed);
        }
    }

    pub(super) fn meet(&mut self, name: JsValue, object: Thing, is_operator: bool) {
        self.next_id += 1;
        self.world.creeps.push(Creep {
            id: CreepId(self.next_id),
            name: name.as_string().unwrap_or_default(),
            pos: object.pos(),
            limbs: Vec::new(),
            body: Body::EMPTY,
            hits: 0,
            hits_max: object.hits_max(),
            fatigue: 0,
            energy: 0,
            goods: Goods::default(),
            capacity: 0,
            dies_at: 0,
            spawning: true,
        });
        self.creeps.push(CreepHandle {
            name,
            is_operator,
            object,
            stepped: false,
            energy_changed: false,
            goods_changed: true,
            body_changed: true,
        });
    }
}

fn refresh(creep: &mut Creep, handle: &mut CreepHandle, now: u32, whole: bool, exposed: bool) {
    let object = &handle.object;
    let typed = object.unchecked_ref::<screeps::Creep>();
    let mut body_changed = std::mem::take(&mut handle.body_changed);
    if whole || exposed || creep.hits < creep.hits_max {
        body_changed |= std::mem::replace(&mut creep.hits, object.hits()) != creep.hits;
    }
    if body_changed {
        creep.limbs = store::limbs(object);
        creep.body = Body::of(creep.limbs.iter().filter(|limb| limb.hits > 0).map(|limb| limb.part));
        creep.body.moves += u32::from(handle.is_operator);
        (creep.capacity, creep.hits_max) = (store::capacity(object), object.hits_max());
    }
    if creep.spawning || whole || body_changed {
        creep.spawning = typed.spawning();
        let lifetime =
            Body::of(creep.limbs.iter().map(|limb| limb.part).filter(|part| *part == Part::Claim)).lifetime();
        creep.dies_at = now + if creep.spawning { lifetime } else { object.ticks_to_live() };
    }
    if std::mem::take(&mut handle.stepped) || creep.fatigue > 0 || whole {
        creep.fatigue = typed.fatigue();
    }
    if (std::mem::take(&mut handle.energy_changed) || whole || body_changed) && creep.capacity + creep.energy > 0 {
        creep.energy = object.carry().map_or(0, |store| store.energy());
    }
    if std::mem::take(&mut handle.goods_changed) || (!creep.goods.is_empty() && (whole || body_changed)) {
        creep.goods = store::goods(object);
    }
}
