//! Room-sized grids and the algorithms over them.

mod flood;
mod grid;
mod min_cut;
#[cfg(test)]
mod tests;

pub use flood::{Flood, UNREACHED, exits, range_to, reach};
pub use grid::{Grid, Ground, around, tiles, within};
pub use min_cut::MinCut;
mod sort;
pub mod stored;
pub use sort::SortSmall;
