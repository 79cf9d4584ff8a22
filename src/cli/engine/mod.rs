//! Plays games on the official engine, through the driver in `javascript/engine`.

mod batch;
mod game;
mod named;
mod report;
mod stock;

pub use batch::Batch;
pub use game::{Event, Frozen, Game};
pub use named::{Named, Scenario};
pub use report::{Report, Score, Standing};
pub use stock::{StockRoom, stock_room, stock_rooms, tile};
