//! Our power creeps.

use js_sys::Object;
use screeps::{PowerType, game};
use wasm_bindgen::{JsCast, JsValue};

use super::Senses;
use crate::game::api::{self, Table, Thing};
use crate::world::{Operator, Skill};

/// The roster is read this often, and after any order to an operator.
const ROSTER_TICKS: u32 = 50;

impl Senses {
    pub(super) fn refresh_operators(&mut self, skipped: bool) {
        let now = self.world.time;
        if !(std::mem::take(&mut self.operators_changed) || skipped || now.is_multiple_of(ROSTER_TICKS)) {
            return;
        }
        self.world.gpl = game::gpl::level();
        self.world.operators.clear();
        let table = api::power_creeps();
        for key in Object::keys(&table).iter() {
            let Some((object, name)) = table.get(&key).zip(key.as_string()) else { continue };
            let known = self.creeps.iter().position(|handle| handle.is_operator && handle.name == key);
            let index = known.or_else(|| {
                let here = object.ticks_to_live() > 0;
                here.then(|| self.meet(key, object.clone(), true)).map(|()| self.creeps.len() - 1)
            });
            let barred = [object.shard(), object.spawn_cooldown_time(), object.delete_time()];
            self.world.operators.push(Operator {
                name,
                level: object.level(),
                skills: skills(&object.powers(), now),
                creep: index.map(|index| self.world.creeps[index].id),
                can_spawn: index.is_none() && barred.iter().all(JsValue::is_falsy),
            });
        }
    }
}

fn skills(powers: &Table, now: u32) -> Vec<Skill> {
    let read = |key: JsValue| {
        let power: PowerType = serde_json::from_str(&key.as_string()?).ok()?;
        let skill: Thing = powers.get(&key)?.unchecked_into();
        Some(Skill { power, level: skill.level(), ready_at: now + skill.cooldown() })
    };
    Object::keys(powers).iter().filter_map(read).collect()
}
