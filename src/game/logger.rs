//! Sends `log` and panics to the game's console.

use js_sys::Reflect;
use log::{LevelFilter, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn console_log(text: &str);
}

struct Console;

impl Log for Console {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        say(&format!("{}: {}", record.level().as_str().to_lowercase(), record.args()));
    }

    fn flush(&self) {}
}

/// Servers without `logUnsafe` show the log as HTML, and a line may quote another player's text.
fn say(text: &str) {
    let escapes = Reflect::get(&js_sys::global(), &"console".into())
        .and_then(|console| Reflect::has(&console, &"logUnsafe".into()));
    console_log(&if escapes == Ok(true) { text.into() } else { text.replace('&', "&amp;").replace('<', "&lt;") });
}

pub fn install(level: LevelFilter) {
    // It fails only if it is already installed.
    let _ = log::set_logger(&Console);
    log::set_max_level(level);
    std::panic::set_hook(Box::new(|panic| say(&format!("error: {panic}"))));
}
