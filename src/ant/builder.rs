//! Builders: workers who build and repair by nature, and upgrade when they do not.

pub use super::building::{FETCHING_FACTOR, is_mending, would_help};
pub(super) use super::worker::act;
use crate::rules::Body;

pub fn body(energy: u32, most_work: u32) -> Option<Body> {
    Body::largest(energy, most_work, |work| Body::worker(work, work.div_ceil(2), work.div_ceil(2)))
}

/// For roads abroad: it fetches for itself from a mine, along the road that it has built.
pub fn paver_body(energy: u32, most_work: u32) -> Option<Body> {
    Body::largest(energy, most_work, |work| Body::worker(work, 2 * work, (3 * work).div_ceil(2)))
}

/// For repairs in a nest with a storage: it fetches for itself, and walks the roads at full speed.
pub fn mender_body(energy: u32, most_work: u32) -> Option<Body> {
    Body::largest(energy, most_work, |work| Body::worker(work, work, work))
}
