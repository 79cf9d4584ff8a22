//! A Screeps: World bot that plays as an ant colony.
//!
//! A tick is sense, think, act. Everything but `game` is plain Rust that runs with no game,
//! and a module imports only those listed above it.

pub mod geometry;

pub mod rules;

pub mod world;

pub mod pheromone;

pub mod explorer;

pub mod settings;

pub mod atlas;

pub mod blueprint;

pub mod trail;

pub mod work;

pub mod ant;

pub mod nest;

pub mod campaign;

pub mod colony;

pub mod console;

#[cfg(target_arch = "wasm32")]
mod game;

#[cfg(test)]
mod layers;

/// A number that is still being tuned.
#[cfg(target_arch = "wasm32")]
#[inline(always)]
fn knob(_: &str, default: f32) -> f32 {
    default
}

/// A number that is still being tuned: `K="name=1 other=2"` overrides it.
#[cfg(not(target_arch = "wasm32"))]
fn knob(name: &str, default: f32) -> f32 {
    static SET: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        let text = std::env::var("K").unwrap_or_default();
        text.split_whitespace()
            .filter_map(|pair| pair.split_once('='))
            .map(|(k, v)| (k.into(), v.parse().unwrap()))
            .collect()
    });
    SET.iter().rev().find(|(key, _)| key == name).map_or(default, |(_, value)| *value)
}
