//! Plays games on the official engine, through the driver in `javascript/engine`.

mod batch;
mod game;
mod named;
mod report;
mod stock;
mod table;

pub use batch::Batch;
pub use game::{Event, Frozen, Game};
pub use named::Named;
pub use report::{Report, Score, Standing};
pub use stock::{StockRoom, stock_room, stock_rooms, tile};
pub use table::Table;
