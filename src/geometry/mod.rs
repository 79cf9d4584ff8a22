//! Room-sized grids and the algorithms over them.

mod grid;

pub use grid::{Grid, Ground, around, tiles, within};
