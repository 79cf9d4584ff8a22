//! Plays games on the official engine, through the driver in `javascript/engine`.

mod game;
mod report;
mod stock;

pub use game::{Event, Game};
pub use report::{Report, Score, Standing};
pub use stock::{StockRoom, stock_room, stock_rooms, tile};
