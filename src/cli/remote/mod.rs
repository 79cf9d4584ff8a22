//! A Screeps server's HTTP API and its websocket.

mod account;
mod session;
mod socket;

pub use account::{Branch, Code};
pub use session::{Patience, Session};
pub use socket::Console;
