//! Moves a base to a fresh plan once the player permits it: one piece comes down, and is built again before the next.

use screeps::{RoomXY, StructureType};

use super::{Nest, View};
use crate::blueprint::{MOVABLE, Placement, Plan, Rebuild};
use crate::trail::Shelter;
use crate::world::Structure;

/// What the storage must hold beyond a piece's price.
const SPARE_ENERGY: u32 = 10_000;

impl Nest {
    /// The player's order to rebuild, or to stop. Returns what to tell them.
    pub fn permit_rebuild(&mut self, permitted: bool) -> Result<String, String> {
        let name = self.name;
        let Some(plan) = self.plan() else {
            return Ok(format!("{name} is still being planned, so nothing will move. Ask again soon."));
        };
        let (rebuild, answer) = match (&plan.rebuild, permitted) {
            (Rebuild::Offered(offer), true) => (
                Rebuild::Permitted,
                format!("{offer}\n{name} will be rebuilt, a piece at a time. To stop: ants.rebuild(\"{name}\", false)"),
            ),
            (Rebuild::Permitted | Rebuild::UnderWay, false) => {
                (Rebuild::None, format!("Nothing more will be taken down in {name}."))
            }
            (Rebuild::None, true) => {
                return Ok(format!("A fresh plan would not improve {name}, so nothing will move."));
            }
            (_, true) => return Err(format!("{name} is being rebuilt already")),
            (_, false) => return Err(format!("{name} is not being rebuilt")),
        };
        self.layout.set_rebuild(rebuild);
        Ok(answer)
    }
}

/// What is still to come down. Nothing does that is in nobody's way and has nowhere to go.
pub(super) fn pieces<'a>(plan: &Plan, view: &View<'a>) -> impl Iterator<Item = &'a Structure> {
    let room = view.room;
    let has_a_place = move |kind| plan.all(kind).any(|it| room.structure(kind, it.xy).is_none());
    let own = room.structures.iter().filter(|it| it.ours != Some(false) && it.hits > 0);
    own.filter(move |it| plan.displaces(it.xy, it.kind) && (plan.is_blocked_by(it.xy, it.kind) || has_a_place(it.kind)))
}

/// The piece to take down now, or what that waits for.
pub(super) fn next_piece<'a>(plan: &Plan, view: &View<'a>) -> Result<&'a Structure, &'static str> {
    let (room, level) = (view.room, view.controller.level);
    (view.scent.danger == 0 && room.strangers.is_empty()).ok_or("peace")?;
    let is_free = |xy: RoomXY| !room.structures.iter().any(|it| it.xy == xy && plan.is_blocked_by(xy, it.kind));
    let is_unbuilt = |it: &&Placement| it.level <= level && room.structure(it.kind, it.xy).is_none();
    let unbuilt: Vec<_> = plan.placements.iter().filter(|it| MOVABLE.contains(&it.kind)).filter(is_unbuilt).collect();
    let is_allowed = |kind: StructureType| (room.all(kind).len() as u32) < kind.controller_structures(level.into());
    let building = unbuilt.iter().any(|it| is_allowed(it.kind) && is_free(it.xy))
        || room.sites.iter().any(|site| MOVABLE.contains(&site.kind));
    (!building).ok_or("the builders")?;

    let shelter = Shelter::new(room, &view.world.chart(room.name).ok_or("the room's map")?.ground);
    let is_needed = |it: &Structure| {
        let is_wall =
            it.blocks() && room.cover(it.xy).is_none() && shelter.is_exposed(it.xy, 1) && shelter.is_wall(it.xy);
        is_wall || (it.kind == StructureType::Tower && room.ours(StructureType::Tower).count() < 2)
    };
    let piece = pieces(plan, view).filter(|it| !is_needed(it)).min_by_key(|piece| {
        let holds_up = unbuilt.iter().any(|it| it.xy == piece.xy && is_allowed(it.kind));
        let can_move = unbuilt.iter().any(|it| it.kind == piece.kind && is_free(it.xy));
        (!plan.is_seat(piece.xy), !holds_up, !can_move, piece.kind != StructureType::Link)
    });
    let piece = piece.ok_or("a new wall or a second tower, without which the rest cannot be spared")?;
    let price = piece.kind.construction_cost().unwrap_or(0);
    room.storage().is_none_or(|storage| storage.energy >= price + SPARE_ENERGY).ok_or("energy in the storage")?;
    Ok(piece)
}
