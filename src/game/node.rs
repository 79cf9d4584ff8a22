//! Plain JSON objects in `Memory`, read and written in place with one call into JavaScript each.

use js_sys::{Array, JSON, JsString, Object, Reflect};
use serde_json::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Anything but null or undefined, so reading a key of it cannot throw.
    #[wasm_bindgen(extends = Object)]
    #[derive(Clone)]
    pub type Node;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn at(this: &Node, index: u32) -> Option<Node>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn child(this: &Node, key: &JsString) -> Option<Node>;
    #[wasm_bindgen(method, indexing_setter)]
    pub fn set_at(this: &Node, index: u32, value: &JsValue);
    #[wasm_bindgen(method, indexing_setter)]
    pub fn set_child(this: &Node, key: &JsString, value: &JsValue);
    // Unlike `Option<f64>`, this crosses the boundary without a detour through wasm memory.
    #[wasm_bindgen(method, indexing_getter)]
    pub fn number(this: &Node, key: &JsString) -> Option<f32>;
    #[wasm_bindgen(method, indexing_setter)]
    pub fn set_number(this: &Node, key: &JsString, number: f64);
    #[wasm_bindgen(method)]
    pub fn join(this: &Node, separator: &JsString) -> JsValue;

    #[wasm_bindgen(method, getter = Memory)]
    fn memory(this: &Node) -> Node;
    #[wasm_bindgen(method, getter = RawMemory)]
    pub fn raw_memory(this: &Node) -> Node;
    #[wasm_bindgen(method, getter)]
    pub fn segments(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, getter)]
    pub fn swarm(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, getter)]
    pub fn pheromones(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, getter)]
    pub fn slow(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, setter)]
    pub fn set_slow(this: &Node, slow: &JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn danger(this: &Node) -> Option<f32>;
    #[wasm_bindgen(method, setter)]
    pub fn set_danger(this: &Node, danger: u8);
    #[wasm_bindgen(method, getter)]
    pub fn posture(this: &Node) -> JsValue;
    #[wasm_bindgen(method, setter)]
    pub fn set_posture(this: &Node, posture: &JsString);
    #[wasm_bindgen(method, getter = nextUpdateTick)]
    pub fn next_update_tick(this: &Node) -> f64;
    #[wasm_bindgen(method, setter = nextUpdateTick)]
    pub fn set_next_update_tick(this: &Node, tick: u32);
    #[wasm_bindgen(method, getter = coolsAt)]
    pub fn cools_at(this: &Node) -> Option<u32>;
    #[wasm_bindgen(method, setter = coolsAt)]
    pub fn set_cools_at(this: &Node, tick: Option<u32>);
    #[wasm_bindgen(method, getter)]
    pub fn pins(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, setter)]
    pub fn set_pins(this: &Node, pins: &JsValue);
}

/// This tick's `Memory`. The loader has made sure that it is an object, and saves it if it has been asked for.
pub fn memory() -> Node {
    js_sys::global().unchecked_into::<Node>().memory()
}

/// `Memory.formicary`.
pub fn ours() -> Node {
    record(&memory(), &"formicary".into())
}

pub fn text(value: &JsValue) -> JsValue {
    JSON::stringify(value).map_or_default(JsValue::from)
}

pub fn json(value: &JsValue) -> Value {
    text(value).as_string().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub fn is_record(value: &JsValue) -> bool {
    value.is_object() && !Array::is_array(value)
}

/// The object under `key`, which is made if there is anything else there.
pub fn record(parent: &Node, key: &JsString) -> Node {
    parent.child(key).filter(|child| is_record(child)).unwrap_or_else(|| {
        let child = Object::new();
        parent.set_child(key, &child);
        child.unchecked_into()
    })
}

pub fn remove(parent: &Node, key: &JsString) {
    let _ = Reflect::delete_property(parent, key);
}

/// A key of `Memory.formicary`, as JSON.
pub fn load(key: &str) -> Option<String> {
    let node = ours().child(&key.into())?;
    text(&node).as_string()
}

pub fn store(key: &str, json: Option<String>) {
    match json {
        Some(json) => ours().set_child(&key.into(), &JSON::parse(&json).unwrap_or(JsValue::UNDEFINED)),
        None => remove(&ours(), &key.into()),
    }
}
