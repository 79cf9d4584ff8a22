//! The alarm gradient: how near a tile is to being hit.

use screeps::RoomXY;

use crate::world::Room;

/// Ants keep this many tiles between themselves and an enemy's reach.
const MARGIN: u8 = 3;

/// 0 on a safe tile, and higher the deeper it lies within the reach of armed hostiles.
pub fn alarm_at(room: &Room, xy: RoomXY) -> u32 {
    let armed = room.hostiles().filter(|hostile| hostile.might.is_armed());
    let depths = armed.map(|hostile| {
        let reach = if hostile.might.ranged > 0 { 3 } else { 1 };
        // A keeper gives no chase.
        let margin = if hostile.is_keeper() { 0 } else { MARGIN };
        u32::from((reach + margin + 1).saturating_sub(hostile.pos.xy().get_range_to(xy)))
    });
    depths.sum()
}
