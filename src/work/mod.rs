//! What passes between a nest and its ants: the job board, the census, and requests for brood.

mod board;
mod brood;
mod caste;
mod census;
pub mod errands;
pub mod garrison;
mod mine;
pub mod muster;

pub use board::{Board, Demand, Job, Seat, Sink, Supply, Task};
pub use brood::{Request, urgency};
pub use caste::{Birth, Caste};
pub use census::{Census, Member};
pub use mine::Mine;
