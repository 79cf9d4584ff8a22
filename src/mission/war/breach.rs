//! What the cheapest way into a fort comes to: its length, its walls and the worst fire on it.

use super::Fort;
use super::battlefield::Battlefield;
use super::force::Weapon;
use super::points::{Point, square, tile_in};
use crate::geometry::SortSmall;

const KEEPER_HARM: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breach {
    pub steps: u32,
    pub hits: u32,
    /// The most damage that one creep can be dealt in a tick.
    pub harm: u32,
    /// The part of that which is from defenders that a player is only expected to lay.
    pub feared: u32,
}

impl Breach {
    /// Walks the cheapest way in from the camp.
    pub fn of(battlefield: &Battlefield, fort: &Fort, weapon: Weapon) -> Self {
        let way: Vec<_> =
            std::iter::successors(Some(battlefield.camp), |&at| battlefield.forward(at).filter(|next| *next != at))
                .collect();
        let mut broken: Vec<_> = way
            .iter()
            .flat_map(|anchor| battlefield.blockers(*anchor))
            .chain(battlefield.goals.iter().copied())
            .collect();
        broken.sort_small_by(Ord::cmp);
        broken.dedup();
        let (melee, ranged) = fort.guard();
        let harm = |tile: Point| {
            let near = |reach| square(tile, reach).any(|near| battlefield.cell(near).perch);
            let guards = match fort.is_stronghold() {
                true => u32::from(!battlefield.aloof && near(1)) * melee + u32::from(near(3)) * ranged,
                // Archers keep out of arm's reach.
                false => ranged + if weapon == Weapon::Bow { 0 } else { melee },
            };
            let keeper = u32::from(battlefield.cell(tile).guarded) * KEEPER_HARM;
            tile_in(battlefield.target, tile).map_or(0, |xy| fort.tower_harm(xy).saturating_add(guards) + keeper)
        };
        Self {
            feared: if fort.is_stronghold() { 0 } else { ranged - fort.ranged },
            steps: way
                .iter()
                .filter_map(|anchor| battlefield.tiles(*anchor).map(|tile| battlefield.cell(tile).ticks.min(5)).max())
                .sum(),
            hits: broken.iter().fold(0, |sum: u32, tile| sum.saturating_add(battlefield.cell(*tile).barrier)),
            harm: way.iter().flat_map(|anchor| battlefield.tiles(*anchor)).map(harm).max().unwrap_or(0),
        }
    }
}
