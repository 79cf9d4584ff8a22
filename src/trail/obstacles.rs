//! Which structures stand between those who enter a room and a place in it.

use std::cell::OnceCell;

use screeps::{RoomXY, StructureType};

use crate::geometry::{Flood, Grid, Ground, reach, tiles};
use crate::world::{Room, Structure};

const OPEN: u8 = 1;
/// A way through is the better for each piece fewer, and for each so many hits fewer.
const PIECE_COST: u32 = 10;
const HITS_PER_COST: u32 = 20_000;

pub struct Access {
    costs: Grid<u8>,
    reached: Grid<bool>,
    /// Only a place that is cut off needs it.
    flood: OnceCell<Flood>,
}

impl Access {
    pub fn new(
        room: &Room,
        ground: &Ground,
        origins: impl IntoIterator<Item = RoomXY>,
        may_fall: impl Fn(&Structure) -> bool,
    ) -> Self {
        let mut costs = Grid::from_fn(|xy| if ground.is_wall(xy) { 0 } else { OPEN });
        room.all(StructureType::Road).iter().for_each(|road| costs[road.xy] = OPEN);
        let fixtures = room.sources.iter().map(|it| it.xy).chain(room.controller.as_ref().map(|it| it.xy));
        fixtures.for_each(|xy| costs[xy] = 0);
        for it in room.structures.iter().filter(|it| it.blocks()) {
            let cost = (u32::from(costs[it.xy]) + PIECE_COST + it.hits / HITS_PER_COST).min(u8::MAX.into()) as u8;
            costs[it.xy] = if costs[it.xy] > 0 && may_fall(it) { cost } else { 0 };
        }
        Self { reached: reach(origins, |xy| costs[xy] == OPEN), costs, flood: OnceCell::new() }
    }

    pub fn is_free(&self, xy: RoomXY) -> bool {
        self.costs[xy] == OPEN
    }

    pub fn reaches(&self, place: &[RoomXY]) -> bool {
        place.iter().any(|xy| self.reached[*xy])
    }

    /// The tiles to clear on the cheapest way to any tile of `place`, the outermost first. There are none if it is in
    /// reach, or if no clearing would help.
    pub fn cut(&self, place: &[RoomXY]) -> Vec<RoomXY> {
        if self.reaches(place) {
            return Vec::new();
        }
        let flood = self.flood.get_or_init(|| Flood::new(tiles().filter(|xy| self.reached[*xy]), &self.costs));
        let way = place.iter().min_by_key(|xy| flood.distance[**xy]).into_iter().flat_map(|xy| flood.back_from(*xy));
        let mut cut: Vec<_> = way.filter(|xy| self.costs[*xy] > OPEN).collect();
        cut.reverse();
        cut
    }

    /// Takes those tiles to be cleared.
    pub fn clear(&mut self, cut: &[RoomXY]) {
        cut.iter().for_each(|xy| self.costs[*xy] = OPEN);
        self.reached = reach(tiles().filter(|xy| self.reached[*xy]), |xy| self.is_free(xy));
        self.flood.take();
    }
}
