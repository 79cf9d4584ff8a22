//! Stores and bodies.

use screeps::{BodyPart, ResourceType, Store};
use wasm_bindgen::JsCast;

use crate::game::api::{Thing, things};
use crate::rules::Limb;
use crate::world::Goods;

pub fn energy(thing: &Thing) -> u32 {
    thing.store().map_or(0, |store| store.energy())
}

/// Resources that the typed API does not know are left out.
pub fn goods(thing: &Thing) -> Goods {
    let Some(store) = thing.store().map(Thing::unchecked_into::<Store>) else { return Goods::default() };
    let held = store.store_types().into_iter().filter(|resource| *resource != ResourceType::Energy);
    Goods(held.map(|resource| (resource, store.get(resource).unwrap_or(0))).filter(|(_, amount)| *amount > 0).collect())
}

/// The room for energy, which in a general store is all of it.
pub fn capacity(thing: &Thing) -> u32 {
    thing.store().map_or(0, |store| store.unchecked_ref::<Store>().get_capacity(Some(ResourceType::Energy)))
}

/// A power creep has none.
pub fn limbs(creep: &Thing) -> Vec<Limb> {
    let parts = creep.body().into_iter().flat_map(things).map(|part| part.unchecked_into::<BodyPart>());
    parts.map(|part| Limb { part: part.part(), boost: part.boost(), hits: part.hits() }).collect()
}
