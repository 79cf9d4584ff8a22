//! The game's arithmetic: bodies, damage and boosts.

mod body;
pub mod boosts;
mod combat;
mod skirmish;

pub use body::Body;
pub use combat::{Fighter, Limb, Might, tower_power, withstands};
pub use skirmish::Skirmish;

/// What the game charges for one intent.
pub const INTENT_CPU: f32 = 0.2;
