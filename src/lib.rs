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

pub mod mission;

pub mod colony;

pub mod console;

#[cfg(target_arch = "wasm32")]
mod game;

#[cfg(test)]
mod layers;
