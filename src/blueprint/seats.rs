//! Where miners and upgraders sit, with their containers and links.

use std::cmp::Reverse;

use screeps::{RoomXY, StructureType};

use super::{
    Role,
    draft::{Draft, Tile, Tolls},
    lanes::exit_mouths,
    pace::Pace,
};
use crate::geometry::{Flood, around, reach, tiles, within};

const UPGRADE_RANGE: u8 = 3;
/// Steps of hauling that one more upgrader's seat is worth.
const SEAT_WORTH: i32 = 3;
/// Steps of hauling that a standing container, or a place for a link, is worth.
const FITTING_WORTH: i32 = 6;
/// What it costs a passing hauler to push through one upgrader.
const JOSTLE: u8 = 12;
const FEEDER_SHORTLIST: usize = 12;

pub async fn place(draft: &mut Draft<'_>, pace: &mut Pace) {
    pace.before(1).await;
    let survey = draft.site.survey;
    // The survey's order is the game's, which must not change the plan.
    let mut sources: Vec<(RoomXY, usize)> = survey.sources.iter().copied().zip(0..).collect();
    sources.sort_by_key(|&(xy, _)| (around(xy).map(|next| draft.site.from_spawn.distance[next]).min(), xy));
    for &(source, index) in &sources {
        if let Some(seat) = choose_seat(draft, source) {
            place_container(draft, seat, Role::Source);
            draft.plan.source_seats[index] = seat;
        }
    }
    let mineral_seat = survey.mineral.and_then(|mineral| Some((mineral, choose_seat(draft, mineral)?)));
    if let Some((_, seat)) = mineral_seat {
        draft.tiles[seat] = Tile::Seat;
    }
    if let Some(feeder) = choose_feeder(draft, pace).await {
        pace.before(3).await;
        seat_upgraders(draft, feeder);
    }
    if let Some((mineral, seat)) = mineral_seat {
        draft.plan.mineral_seat = Some(seat);
        place_container(draft, seat, Role::Mineral);
        draft.place(mineral, StructureType::Extractor, Role::Mineral);
    }
    // The longest haul gains most from a link. One is left for the hub.
    for &(source, index) in sources.iter().rev() {
        let seat = draft.plan.source_seats[index];
        let left_for_hub = usize::from(draft.plan.with_role(Role::Hub).next().is_none());
        if seat != source
            && !draft.employ_link(seat, 1, Role::Source)
            && draft.lacks(StructureType::Link) > left_for_hub
        {
            place_link(draft, seat, Role::Source, |draft, xy| {
                // Until there is a full-sized miner, small ones need every tile beside the source.
                i32::from(xy.is_near_to(source)) * 4 - distance(draft, xy).min(distance(draft, seat) + 1)
            });
        }
    }
    let workplaces = survey
        .sources
        .iter()
        .chain([&survey.controller])
        .chain(&draft.plan.source_seats)
        .chain(draft.plan.upgrade_seats.last());
    let elbow_room: Vec<RoomXY> = workplaces.flat_map(|&xy| around(xy)).collect();
    let site = draft.site;
    elbow_room.into_iter().chain(tiles().filter(|&xy| site.spared[xy])).for_each(|xy| draft.keep_clear(xy));
}

fn distance(draft: &Draft, xy: RoomXY) -> i32 {
    draft.site.from_spawn.distance[xy].into()
}

/// A link that stands outweighs any ground for a new one, since the game may allow no more.
fn standing_fittings(draft: &Draft, xy: RoomXY) -> i32 {
    i32::from(draft.site.has_standing(xy, StructureType::Container)) + 6 * i32::from(draft.has_spare_link(xy))
}

fn place_container(draft: &mut Draft, xy: RoomXY, role: Role) {
    draft.tiles[xy] = Tile::Seat;
    if draft.lacks(StructureType::Container) > 0 {
        draft.place(xy, StructureType::Container, role);
    }
}

fn choose_seat(draft: &Draft, deposit: RoomXY) -> Option<RoomXY> {
    around(deposit).filter(|&xy| draft.tiles[xy] == Tile::Free).min_by_key(|&xy| {
        let room = around(xy).filter(|&next| draft.can_build(next)).count() as i32;
        let fittings = i32::from(room >= 2) + standing_fittings(draft, xy);
        let in_the_way = i32::from(xy.is_near_to(draft.site.spawn)) * 2 + i32::from(is_passage(draft, xy)) * 4;
        (distance(draft, xy) + in_the_way - FITTING_WORTH * fittings, Reverse(room))
    })
}

fn suits_upgrader(draft: &Draft, xy: RoomXY) -> bool {
    let site = draft.site;
    draft.tiles[xy] == Tile::Free && xy.in_range_to(site.survey.controller, UPGRADE_RANGE) && !xy.is_near_to(site.spawn)
}

/// The tile with the most seats round it for the shortest haul, whose crowd is in nobody's way.
async fn choose_feeder(draft: &Draft<'_>, pace: &mut Pace) -> Option<RoomXY> {
    let site = draft.site;
    let seats = |feeder| around(feeder).filter(|&xy| suits_upgrader(draft, xy));
    let cost = |xy: RoomXY| {
        let linkable = around(xy).filter(|&next| draft.can_build(next)).count() >= 2;
        let fittings = i32::from(linkable) * 3 + standing_fittings(draft, xy);
        distance(draft, xy) - SEAT_WORTH * seats(xy).count() as i32 - FITTING_WORTH * fittings
    };
    let in_range = within(site.survey.controller, UPGRADE_RANGE).filter(|&xy| draft.tiles[xy] == Tile::Free);
    let mut choices: Vec<(i32, RoomXY)> = in_range.map(|xy| (cost(xy), xy)).collect();
    choices.sort_unstable();

    pace.before(2).await;
    let open = draft.costs(Tolls { road: 1, lane: 1, free: 1, swamp: 2 });
    let exits = exit_mouths(draft, &site.from_spawn);
    let traffic = |costs| {
        let flood = Flood::new([site.spawn], &costs);
        let walk = |&goal: &RoomXY| around(goal).map(|xy| i32::from(flood.distance[xy])).min().unwrap_or(0);
        draft.plan.source_seats.iter().map(walk).sum::<i32>() + exits.iter().map(walk).sum::<i32>() / 2
    };
    let unhindered = traffic(open.clone());
    let mut best: Option<(i32, RoomXY)> = None;
    for (cost, feeder) in choices.into_iter().take(FEEDER_SHORTLIST) {
        if best.is_some_and(|(least, _)| least <= cost) {
            break;
        }
        pace.before(1).await;
        let mut crowded = open.clone();
        seats(feeder).chain([feeder]).for_each(|xy| crowded[xy] += JOSTLE);
        best = best.into_iter().chain([(cost + traffic(crowded) - unhindered, feeder)]).min();
    }
    best.map(|(_, feeder)| feeder)
}

fn seat_upgraders(draft: &mut Draft, feeder: RoomXY) {
    // Walks tie often, and then the straight line says which side faces the base.
    let remoteness = |draft: &Draft, xy: RoomXY| {
        let (dx, dy) = xy - draft.site.spawn;
        (distance(draft, xy), dx.unsigned_abs() + dy.unsigned_abs())
    };
    draft.plan.feeder = feeder;
    place_container(draft, feeder, Role::Controller);
    if !draft.employ_link(feeder, 1, Role::Controller) && draft.lacks(StructureType::Link) > 0 {
        place_link(draft, feeder, Role::Controller, |draft, xy| {
            let served =
                around(xy).filter(|&next| next.is_near_to(feeder) && suits_upgrader(draft, next)).count() as i32;
            let faces_haulers = remoteness(draft, xy) < remoteness(draft, feeder);
            i32::from(suits_upgrader(draft, xy)) * 3 + i32::from(faces_haulers) * 4 - served * 2
        });
    }
    let mut seats: Vec<RoomXY> = around(feeder).filter(|&xy| suits_upgrader(draft, xy)).collect();
    seats.sort_by_key(|&xy| Reverse(remoteness(draft, xy)));
    seats.iter().for_each(|&xy| draft.tiles[xy] = Tile::Seat);
    seats.insert(0, feeder);
    draft.plan.upgrade_seats = seats;
}

/// Puts a link beside `seat`, on the least disliked tile that cuts nothing off.
fn place_link(draft: &mut Draft, seat: RoomXY, role: Role, dislike: impl Fn(&Draft, RoomXY) -> i32) {
    let spawn = draft.site.spawn;
    let mut choices: Vec<RoomXY> = around(seat).filter(|&xy| draft.can_build(xy)).collect();
    choices.sort_by_cached_key(|&xy| {
        let is_new = !draft.site.has_standing(xy, StructureType::Link);
        (is_new, xy.is_near_to(spawn), is_passage(draft, xy), dislike(draft, xy))
    });
    let cuts_nothing = |&link: &RoomXY| {
        let joined = reach([seat], |xy| xy != link && draft.is_open(xy));
        let served = |xy: RoomXY| around(xy).any(|next| joined[next]) || !around(xy).any(|next| draft.is_open(next));
        around(link).all(|xy| joined[xy] || !draft.is_open(xy)) && draft.solids().all(served)
    };
    if let Some(link) = choices.into_iter().find(cuts_nothing) {
        draft.place(link, StructureType::Link, role);
    }
}

/// Whether the free tiles round `xy` need it to get from one to another without a detour.
fn is_passage(draft: &Draft, xy: RoomXY) -> bool {
    let walked = |&next: &RoomXY| draft.is_open(next) && (draft.tiles[next] != Tile::Seat || next == draft.plan.feeder);
    let mut apart: Vec<RoomXY> = around(xy).filter(walked).collect();
    let mut joined: Vec<RoomXY> = apart.pop().into_iter().collect();
    while let Some(tile) = joined.pop() {
        joined.extend(apart.extract_if(.., |other| other.is_near_to(tile)));
    }
    !apart.is_empty()
}
