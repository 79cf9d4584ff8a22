//! Nukes in flight: ramparts over what is worth them, for as far as the energy and the time go.

use screeps::{NUKE_DAMAGE_RANGE_0, NUKE_DAMAGE_RANGE_2, REPAIR_POWER, RoomXY, StructureType, rampart_hits_max};

use crate::blueprint::Role;
use crate::nest::{Nest, View};
use crate::world::Room;

/// An egg must hatch this long before a nuke lands, or its ant could not get away.
pub(super) const LAST_EGG_TICKS: u32 = 100;
/// What a shield has beyond the blast, for decay and for whoever follows the nuke in.
const SPARE_HITS: u32 = 50_000;
/// The share of its income that a nest will put into shields.
const INCOME_SHARE: f32 = 0.5;
/// The most energy each tick that masons can be expected to lay.
const FASTEST_WORK: u32 = 60;
const VITAL_WORTH: f32 = 64.0;
const OTHER_WORTH: f32 = 52.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shield {
    pub xy: RoomXY,
    pub hits: u32,
    pub worth: f32,
}

/// What all the nukes in flight will do to a tile.
pub(super) fn blast(room: &Room, xy: RoomXY) -> u32 {
    let damage = |range| match range {
        0 => NUKE_DAMAGE_RANGE_0,
        1..=2 => NUKE_DAMAGE_RANGE_2,
        _ => 0,
    };
    room.nukes.iter().fold(0, |sum: u32, nuke| sum.saturating_add(damage(nuke.xy.get_range_to(xy))))
}

pub(super) fn cover(room: &Room, xy: RoomXY) -> u32 {
    room.structure(StructureType::Rampart, xy).map_or(0, |rampart| rampart.hits)
}

pub(super) fn review(nest: &mut Nest, view: &View) {
    use StructureType::{Factory, Lab, Nuker, PowerSpawn, Spawn, Storage, Terminal, Tower};
    let room = view.room;
    nest.defence.shields.clear();
    let Some(impact) = room.nukes.iter().map(|nuke| nuke.lands_at).max() else { return };
    let ticks = impact.saturating_sub(view.now());
    let stock = room.storage().map_or(0, |storage| storage.energy);
    let mut budget = (stock + (nest.economy.income * INCOME_SHARE * ticks as f32) as u32).min(FASTEST_WORK * ticks);
    let price = |xy| blast(room, xy).saturating_add(SPARE_HITS).saturating_sub(cover(room, xy)) / REPAIR_POWER;
    let of = |kinds: &'static [StructureType]| kinds.iter().flat_map(|kind| room.ours(*kind));
    let vital = of(&[Spawn, Storage, Terminal]).map(|it| (it.xy, VITAL_WORTH));
    // The rest are shielded only where that costs less than building them again.
    let dear =
        of(&[Nuker, PowerSpawn, Factory, Lab, Tower]).filter(|it| it.kind.construction_cost() > Some(price(it.xy)));
    let perimeter = nest.plan().into_iter().flat_map(|plan| plan.with_role(Role::Perimeter));
    let perimeter = perimeter.filter(|it| it.kind == StructureType::Rampart).map(|it| it.xy);
    let others = dear.map(|it| it.xy).chain(perimeter).map(|xy| (xy, OTHER_WORTH));
    let mut shields = Vec::new();
    for (xy, worth) in vital.chain(others).filter(|(xy, _)| blast(room, *xy) > 0) {
        let hits = blast(room, xy).saturating_add(SPARE_HITS);
        if hits <= rampart_hits_max(view.controller.level.into()) && price(xy) <= budget {
            budget -= price(xy);
            shields.push(Shield { xy, hits, worth });
        }
    }
    let doomed = room.structures.iter().filter(|it| {
        let own_hits = if it.kind == StructureType::Rampart { 0 } else { it.hits };
        it.ours == Some(true)
            && blast(room, it.xy) >= cover(room, it.xy).saturating_add(own_hits).max(1)
            && shields.iter().all(|shield| shield.xy != it.xy)
    });
    let kinds: Vec<_> = doomed.map(|it| it.kind).collect();
    nest.defence.doomed = kinds.chunk_by(PartialEq::eq).map(|same| (same[0], same.len())).collect();
    nest.defence.shields = shields;
}

fn energy_left(nest: &Nest, room: &Room) -> u32 {
    nest.defence.shields.iter().map(|shield| shield.hits.saturating_sub(cover(room, shield.xy)) / REPAIR_POWER).sum()
}

/// The `WORK` parts that finish the shields in half the time that is left.
pub(super) fn work_needed(nest: &Nest, view: &View) -> u32 {
    let ticks = nest.board.garrison.impact.map_or(0, |impact| impact.saturating_sub(view.now()));
    (2 * energy_left(nest, view.room)).div_ceil(ticks.max(1))
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let (garrison, defence) = (&nest.board.garrison, &nest.defence);
    let impact = garrison.impact?;
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let doomed: Vec<_> = defence.doomed.iter().map(|(kind, number)| count(*number, &kind.to_string())).collect();
    let losses = match &doomed[..] {
        [] => "No building will be lost.".to_owned(),
        _ => format!("It will destroy what cannot be shielded: {}.", doomed.join(", ")),
    };
    let shields = match defence.shields.len() {
        0 => String::new(),
        tiles => format!(" Shields are raised on {}.", count(tiles, "tile")),
    };
    let ants = garrison.hideout.map_or_default(|room| format!(" The ants will wait it out in {room}."));
    Some(format!("A nuke lands at tick {impact}.{shields} {losses}{ants}"))
}
