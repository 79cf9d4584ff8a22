//! One value for each of a room's 2,500 tiles.

use std::ops::{Index, IndexMut};

use screeps::{ROOM_AREA, RoomXY, Terrain, terrain_index_to_xy, xy_to_terrain_index};

/// Stored row by row, as the game stores terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T>(Box<[T; ROOM_AREA]>);

/// A room's natural terrain.
pub type Ground = Grid<Terrain>;

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self(Box::new([value; ROOM_AREA]))
    }

    pub fn from_fn(mut value: impl FnMut(RoomXY) -> T) -> Self {
        Self(Box::new(std::array::from_fn(|index| value(terrain_index_to_xy(index)))))
    }

    pub fn cells(&self) -> &[T; ROOM_AREA] {
        &self.0
    }

    pub fn cells_mut(&mut self) -> &mut [T; ROOM_AREA] {
        &mut self.0
    }
}

impl Ground {
    /// Reads the game's terrain masks, as bytes or as the digits that the server stores. Missing tiles are walls.
    pub fn from_masks(masks: &[u8]) -> Self {
        Self(Box::new(std::array::from_fn(|index| match masks.get(index).map_or(1, |mask| mask & 3) {
            0 => Terrain::Plain,
            2 => Terrain::Swamp,
            _ => Terrain::Wall,
        })))
    }

    pub fn is_wall(&self, xy: RoomXY) -> bool {
        self[xy] == Terrain::Wall
    }
}

impl<T> Index<RoomXY> for Grid<T> {
    type Output = T;

    fn index(&self, xy: RoomXY) -> &T {
        &self.0[xy_to_terrain_index(xy)]
    }
}

impl<T> IndexMut<RoomXY> for Grid<T> {
    fn index_mut(&mut self, xy: RoomXY) -> &mut T {
        &mut self.0[xy_to_terrain_index(xy)]
    }
}

/// Every tile of a room, row by row.
pub fn tiles() -> impl Iterator<Item = RoomXY> {
    (0..ROOM_AREA).map(terrain_index_to_xy)
}

/// The tiles that touch `xy`, clockwise from the top.
pub fn around(xy: RoomXY) -> impl Iterator<Item = RoomXY> {
    const STEPS: [(i8, i8); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    STEPS.into_iter().filter_map(move |step| xy.checked_add(step))
}

/// The tiles at most `range` from `xy`, itself included.
pub fn within(xy: RoomXY, range: u8) -> impl Iterator<Item = RoomXY> {
    let range = range.min(49) as i8;
    (-range..=range).flat_map(move |dy| (-range..=range).filter_map(move |dx| xy.checked_add((dx, dy))))
}
