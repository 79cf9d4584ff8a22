//! Ten labs, two of them in reaction range of all the others.

use screeps::{RoomXY, StructureType::*};

use super::{
    Role,
    draft::Draft,
    site::quota,
    slots::{ON_ROADS, Slot, Slots},
};

const REACTION_RANGE: u8 = 2;
/// Counts against a cluster for each lab that does not fit in it.
const MISSING_LAB: u32 = 10_000;

pub fn place(draft: &mut Draft) {
    let slots = Slots::new(draft, draft.plan.storage, ON_ROADS, None);
    let free: Vec<Slot> = slots.free(draft).collect();
    // Where ground is short, towers and spawns matter more.
    let spare = free.len().saturating_sub(draft.lacks(Tower) + draft.lacks(Spawn));
    let free = &free[..spare];
    let adopted: Vec<RoomXY> = draft.plan.all(Lab).map(|lab| lab.xy).collect();
    // Cheapest first, and a lab that stands is free.
    let sites: Vec<(u32, RoomXY)> =
        adopted.iter().map(|&xy| (0, xy)).chain(free.iter().map(|slot| (slot.price, slot.xy))).collect();

    let lacking = draft.lacks(Lab);
    let mut best: Option<(u32, Vec<RoomXY>)> = None;
    let mut near = Vec::new();
    for (index, &(first_price, first)) in sites.iter().enumerate() {
        near.clear();
        near.extend(
            sites.iter().enumerate().filter(|(_, (_, xy))| *xy != first && xy.in_range_to(first, REACTION_RANGE)),
        );
        for &(_, &(second_price, second)) in near.iter().filter(|(other, _)| *other > index) {
            let reacts = |xy: RoomXY| xy.in_range_to(first, REACTION_RANGE) && xy.in_range_to(second, REACTION_RANGE);
            let is_new = |xy: &RoomXY| !adopted.contains(xy);
            let Some(allowed) = lacking.checked_sub([first, second].into_iter().filter(is_new).count()) else {
                continue;
            };
            let outputs = near.iter().map(|(_, site)| **site).filter(|&(_, xy)| xy != second && reacts(xy));
            let standing = adopted.iter().filter(|&&xy| xy != first && xy != second && reacts(xy)).count();
            let outputs = outputs.take(standing + allowed);
            let missing = (quota(Lab) - 2).saturating_sub(outputs.clone().count()) as u32;
            let price = first_price
                + second_price
                + outputs.clone().map(|(price, _)| price).sum::<u32>()
                + MISSING_LAB * missing;
            if best.as_ref().is_none_or(|(least, _)| price < *least) {
                best = Some((price, [first, second].into_iter().chain(outputs.map(|(_, xy)| xy)).collect()));
            }
        }
    }

    let Some((price, labs)) = best else { return };
    draft.cost += price % MISSING_LAB / 10;
    // One that stands out of range stays, to boost with.
    draft.plan.placements.retain(|placement| placement.kind != Lab || !labs.contains(&placement.xy));
    for (index, xy) in labs.into_iter().enumerate() {
        let role = if index < 2 { Role::Input } else { Role::Output };
        match free.iter().find(|slot| slot.xy == xy) {
            Some(&slot) => slots.build(draft, slot, Lab, role),
            None => draft.place(xy, Lab, role),
        }
    }
}
