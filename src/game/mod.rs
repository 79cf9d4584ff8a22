//! The only module that touches JavaScript: the exports that the loader calls.

use wasm_bindgen::prelude::*;

/// Called once for each fresh instance. `crashes` counts the instances that died just before it.
#[wasm_bindgen]
pub fn start(settings_json: &str, crashes: u32) {
    web_log(&format!("started with {} bytes of settings after {crashes} crashes", settings_json.len()));
}

/// Plays one tick.
#[wasm_bindgen]
pub fn tick() {
    screeps::game::time();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn web_log(text: &str);
}
