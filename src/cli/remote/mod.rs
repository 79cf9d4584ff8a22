//! A Screeps server's HTTP API and its websocket.

mod account;
mod memory;
mod session;
mod socket;
mod transport;
mod world;

pub use account::{Branch, Code};
pub use memory::Memories;
pub use session::{Patience, RateLimit, Session};
pub use socket::Console;
pub use world::{Account, Name, Status};
