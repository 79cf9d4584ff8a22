//! Small worlds for tests.

use screeps::{Position, RoomName, RoomXY};

pub fn room_name(name: &str) -> RoomName {
    name.parse().unwrap()
}

pub fn xy(x: u8, y: u8) -> RoomXY {
    RoomXY::checked_new(x, y).unwrap()
}

pub fn pos(room: &str, x: u8, y: u8) -> Position {
    super::at(room_name(room), xy(x, y))
}
