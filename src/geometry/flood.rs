//! Distances across a room: by walking, and as the crow flies.

use std::{cmp::Reverse, collections::BinaryHeap};

use screeps::{ROOM_AREA, ROOM_USIZE, RoomXY, terrain_index_to_xy, xy_to_terrain_index};

use super::{Grid, Ground, tiles};

/// The distance to a tile that no walk reaches.
pub const UNREACHED: u16 = u16::MAX;

/// The cheapest walk to every tile from the nearest of some origins.
#[derive(Clone, Debug)]
pub struct Flood {
    pub distance: Grid<u16>,
    previous: Grid<u16>,
}

impl Flood {
    /// `costs` holds the price of stepping onto each tile, with 0 for none. An origin may be such a tile.
    pub fn new(origins: impl IntoIterator<Item = RoomXY>, costs: &Grid<u8>) -> Self {
        let mut flood = Self { distance: Grid::filled(UNREACHED), previous: Grid::filled(UNREACHED) };
        let (distance, previous, costs) = (flood.distance.cells_mut(), flood.previous.cells_mut(), costs.cells());
        let mut open = BinaryHeap::with_capacity(256);
        for origin in origins.into_iter().map(xy_to_terrain_index) {
            distance[origin] = 0;
            open.push(Reverse(origin as u32));
        }
        while let Some(Reverse(entry)) = open.pop() {
            let tile = (entry & 0xffff) as usize;
            for_each_neighbour(tile, |next| {
                // A tile costs the same from every side, so the first walk to reach it is the cheapest.
                if distance[next] == UNREACHED && costs[next] != 0 {
                    distance[next] = distance[tile].saturating_add(costs[next].into()).min(UNREACHED - 1);
                    previous[next] = tile as u16;
                    open.push(Reverse(u32::from(distance[next]) << 16 | next as u32));
                }
            });
        }
        flood
    }

    pub fn reaches(&self, xy: RoomXY) -> bool {
        self.distance[xy] != UNREACHED
    }

    /// The walk from `xy` back to its origin, both included. Empty if `xy` was not reached.
    pub fn back_from(&self, xy: RoomXY) -> impl Iterator<Item = RoomXY> {
        std::iter::successors(self.reaches(xy).then_some(xy), |&tile| {
            (self.previous[tile] != UNREACHED).then(|| terrain_index_to_xy(self.previous[tile].into()))
        })
    }
}

/// The origins, and every tile joined to one by `open` tiles.
pub fn reach(origins: impl IntoIterator<Item = RoomXY>, open: impl Fn(RoomXY) -> bool) -> Grid<bool> {
    let mut reached = Grid::filled(false);
    let mut unseen = Grid::from_fn(open);
    let mut stack: Vec<usize> = origins.into_iter().map(xy_to_terrain_index).collect();
    while let Some(tile) = stack.pop() {
        reached.cells_mut()[tile] = true;
        for_each_neighbour(tile, |next| {
            if std::mem::take(&mut unseen.cells_mut()[next]) {
                stack.push(next);
            }
        });
    }
    reached
}

/// The game's range, through walls, from each tile to the nearest marked one; 255 if none is marked.
pub fn range_to(marked: impl Fn(RoomXY) -> bool) -> Grid<u8> {
    let mut ranges = Grid::from_fn(|xy| if marked(xy) { 0 } else { u8::MAX });
    let cells = ranges.cells_mut();
    for tile in (0..ROOM_AREA).chain((0..ROOM_AREA).rev()) {
        let mut nearest = u8::MAX;
        for_each_neighbour(tile, |next| nearest = nearest.min(cells[next]));
        cells[tile] = cells[tile].min(nearest.saturating_add(1));
    }
    ranges
}

/// The tiles by which creeps enter and leave a room.
pub fn exits(ground: &Ground) -> impl Iterator<Item = RoomXY> {
    tiles().filter(|&xy| xy.is_room_edge() && !ground.is_wall(xy))
}

#[inline(always)]
pub(super) fn for_each_neighbour(tile: usize, mut visit: impl FnMut(usize)) {
    const ROW: usize = ROOM_USIZE;
    let (x, y) = (tile % ROW, tile / ROW);
    if (1..ROW - 1).contains(&x) && (1..ROW - 1).contains(&y) {
        let (up, down) = (tile - ROW, tile + ROW);
        [up, tile - 1, tile + 1, down, up - 1, up + 1, down - 1, down + 1].into_iter().for_each(visit);
    } else {
        super::around(terrain_index_to_xy(tile)).for_each(|next| visit(xy_to_terrain_index(next)));
    }
}
