//! One grid for every room, on which a formation keeps its shape across an exit.
//!
//! Rooms are laid 49 tiles apart, so the two sides of an exit are one tile: the seam. A creep on the seam changes
//! room every tick, and can step off it only on the side where it is.

use screeps::{Position, RoomName, RoomXY};

pub type Point = (i32, i32);

pub const PITCH: i32 = 49;

pub fn point(pos: Position) -> Point {
    let (corner, (x, y)) = (corner(pos.room_name()), pos.coords());
    (corner.0 + i32::from(x), corner.1 + i32::from(y))
}

pub fn corner(room: RoomName) -> Point {
    (room.x_coord() * PITCH, room.y_coord() * PITCH)
}

/// The tile of `room` at a point, if it has one.
pub fn tile_in(room: RoomName, point: Point) -> Option<RoomXY> {
    let (x, y) = (point.0 - corner(room).0, point.1 - corner(room).1);
    RoomXY::checked_new(x.try_into().ok()?, y.try_into().ok()?).ok()
}

pub fn range(a: Point, b: Point) -> i32 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

pub fn plus(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

/// The points within `reach` of `centre`, itself included.
pub fn square(centre: Point, reach: i32) -> impl Iterator<Item = Point> {
    (-reach..=reach).flat_map(move |dx| (-reach..=reach).map(move |dy| plus(centre, (dx, dy))))
}
