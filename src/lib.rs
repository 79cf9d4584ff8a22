//! A Screeps: World bot that plays as an ant colony.
//!
//! A tick is sense, think, act. Everything but `game` is plain Rust that runs with no game,
//! and a module imports only those listed above it.

pub mod geometry;

pub mod pheromone;

pub mod explorer;

pub mod settings;

pub mod blueprint;

#[cfg(target_arch = "wasm32")]
mod game;
