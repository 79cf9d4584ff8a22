//! Terrain and status, which the map tells of any room.

use screeps::RoomName;
use screeps::game::map::{self, RoomStatus};

use crate::geometry::Ground;
use crate::world::{Area, Chart, World};

pub fn draw(world: &mut World, wanted: Vec<RoomName>) {
    let missing: Vec<_> = wanted.into_iter().filter(|room| !world.charts.contains_key(room)).collect();
    if !missing.is_empty() {
        world.shed_charts();
    }
    for room in missing {
        world.charts.insert(room, chart(world, room));
    }
}

/// When an area ends, ours or one beside it, its walls go and the rooms behind them open.
pub fn review_areas(world: &mut World) {
    let nests = world.rooms.values().filter(|room| room.our_controller().is_some());
    world.area = nests.filter_map(|room| status(room.name)).find_map(area);
    let closed: Vec<_> = world.charts.iter().filter(|(_, chart)| chart.is_none()).map(|(room, _)| *room).collect();
    for room in closed {
        let chart = chart(world, room);
        world.reopened += usize::from(chart.is_some());
        world.charts.insert(room, chart);
    }
}

/// Novice and respawn areas are walled off from every room of another status.
fn chart(world: &World, room: RoomName) -> Option<Chart> {
    let is_open = |status| status != RoomStatus::Closed && area(status) == world.area;
    (world.rooms.contains_key(&room) || status(room).is_some_and(is_open)).then_some(())?;
    Some(Chart::new(Ground::from_masks(&map::get_room_terrain(room)?.get_raw_buffer().to_vec())))
}

fn area(status: RoomStatus) -> Option<Area> {
    match status {
        RoomStatus::Novice => Some(Area::Novice),
        RoomStatus::Respawn => Some(Area::Respawn),
        _ => None,
    }
}

fn status(room: RoomName) -> Option<RoomStatus> {
    map::get_room_status(room).map(|result| result.status())
}
