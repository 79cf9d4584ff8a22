//! The game's arithmetic: bodies, damage and boosts.

mod body;
pub mod boosts;
mod combat;

pub use body::Body;
pub use combat::{Limb, Might, tower_power};

/// What the game charges for one intent.
pub const INTENT_CPU: f32 = 0.2;
