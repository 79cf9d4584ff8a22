//! The walls that shut a nest's ants off from their work. Walls may be the player's, so only the fewest will do.

use screeps::{RoomXY, StructureType};

use super::View;
use crate::blueprint::Plan;
use crate::geometry::{Ground, around, exits, within};
use crate::trail::Access;

/// A nest can live without one extension or tower, so it gives up no more wall for it.
const MOST_HITS_FOR_A_PIECE: u32 = 1_000_000;

pub(super) fn walls_in_the_way(view: &View, ground: &Ground, plan: Option<&Plan>) -> Vec<RoomXY> {
    use StructureType::{Extension, Spawn, Terminal, Tower, Wall};
    let (room, mut walls) = (view.room, Vec::new());
    if room.all(Wall).is_empty() {
        return walls;
    }
    let exits: Vec<_> = exits(ground).collect();
    let origins = room.ours(Spawn).next().map_or_else(|| exits.clone(), |spawn| vec![spawn.xy]);
    let mut access = Access::new(room, ground, origins, |it| it.kind == Wall && it.hits > 0);
    let mut open = |access: &mut Access, place: &[RoomXY], most_hits: u32| {
        let cut = access.cut(place);
        let hits = cut.iter().filter_map(|xy| room.structure(Wall, *xy)).map(|it| it.hits).fold(0, u32::saturating_add);
        if !cut.is_empty() && hits <= most_hits {
            access.clear(&cut);
            walls.extend(cut);
        }
    };
    let seat = |index: usize| plan.and_then(|plan| plan.source_seats.get(index).copied());
    let sources = room.sources.iter().enumerate().map(|(index, source)| (source.xy, 1, seat(index)));
    let storage = room.storage().map(|storage| (storage.xy, 1, plan.map(|plan| plan.hub)));
    for (xy, range, seat) in sources.chain([(view.controller.xy, 3, plan.map(|plan| plan.feeder))]).chain(storage) {
        let place: Vec<_> = within(xy, range).collect();
        // A wall on the seat alone is planned round.
        let seat = seat.filter(|seat| access.is_free(*seat) || !access.reaches(&place));
        open(&mut access, seat.as_slice(), u32::MAX);
        open(&mut access, &place, u32::MAX);
    }
    // One way out is enough: the player may have shut the others on purpose.
    open(&mut access, &exits, u32::MAX);
    for piece in [Spawn, Tower, Terminal, Extension].into_iter().flat_map(|kind| room.ours(kind)) {
        open(&mut access, &around(piece.xy).collect::<Vec<_>>(), MOST_HITS_FOR_A_PIECE);
    }
    walls
}
