//! What passes between a nest and its ants: the job board, the census, and requests for brood.

mod board;
mod brood;
mod caste;
mod census;
mod dead_end;
mod duty;
pub mod errands;
pub mod garrison;
mod mine;
mod reading;
mod stance;

pub use board::{Board, Demand, Job, STORES, Seat, Sink, Supply, Task};
pub use brood::{Request, urgency};
pub(crate) use caste::castes;
pub use caste::{Birth, Caste, Habit};
pub use census::{Census, Doing, Member};
pub use dead_end::{DeadEnd, Obstacle};
pub use duty::{Duty, March};
pub use mine::Mine;
pub use reading::{Reading, UpgradeRule};
pub use stance::{Drive, Stance};
