//! The tactics of an attack: what is known of an enemy's room, the force and the way that would take it, and how that
//! force moves and fights. `colony::war` decides whom to attack, and when.

mod battlefield;
mod breach;
mod fire;
mod fort;
mod judgement;
mod points;
mod squad;

use self::battlefield::Battlefield;
pub use self::fire::Volley;
pub use self::fort::Fort;
pub use self::judgement::{Barracks, Ground, Verdict, judge};
pub use self::squad::Squad;
