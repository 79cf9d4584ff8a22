//! Terrain and status, which the map tells of any room.

use screeps::RoomName;
use screeps::game::map::{self, RoomStatus};

use crate::geometry::Ground;
use crate::world::{Chart, World};

pub fn draw(world: &mut World, wanted: Vec<RoomName>) {
    let missing: Vec<_> = wanted.into_iter().filter(|room| !world.charts.contains_key(room)).collect();
    if missing.is_empty() {
        return;
    }
    world.shed_charts();
    // Novice and respawn areas are walled off from every room of another status.
    let ours = world.rooms.values().find(|room| room.our_controller().is_some()).and_then(|room| status(room.name));
    for room in missing {
        let open = world.rooms.contains_key(&room)
            || status(room)
                .is_some_and(|status| status != RoomStatus::Closed && ours.is_none_or(|ours| ours == status));
        let terrain = open.then(|| map::get_room_terrain(room)).flatten();
        world
            .charts
            .insert(room, terrain.map(|terrain| Chart::new(Ground::from_masks(&terrain.get_raw_buffer().to_vec()))));
    }
}

fn status(room: RoomName) -> Option<RoomStatus> {
    map::get_room_status(room).map(|result| result.status())
}
