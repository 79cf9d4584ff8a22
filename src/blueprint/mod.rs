//! The base planner: from terrain and a first spawn to every structure of controller level 8.
//!
//! Lanes are laid first and structures go only beside them, so nothing is ever walled in. `search` tries several
//! lane patterns and hubs on a `draft` each, and keeps the best.

mod adopt;
mod audit;
mod draft;
mod enclosure;
mod hub;
mod labs;
mod lanes;
mod offer;
mod pace;
mod plan;
mod planner;
mod ramparts;
mod search;
mod seats;
mod site;
mod slots;
#[cfg(test)]
mod tests;
mod towers;

pub use audit::Flaw;
pub use offer::{MOVABLE, Offer, Rebuild};
pub use plan::{KINDS, Placement, Plan, Role, Survey};
pub use planner::Planner;
