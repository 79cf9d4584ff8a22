//! Scores rooms as places for a new nest. A point is about one energy each tick.

use screeps::{RoomName, Terrain};

use crate::atlas::{Entry, Toll, rooms_within};
use crate::colony::Colony;
use crate::geometry::{self, reach};
use crate::world::{Holder, World};

/// A young queen lives 600 ticks, and her pioneers should arrive with most of their life ahead.
const FARTHEST_HOPS: u32 = 6;
/// A nest next door would take the same remotes.
const NEAREST_HOPS: u32 = 2;
/// What a source nets from 0, 1 and 2 rooms away. The nest's own count extra, since no enemy can close them.
const SOURCE_WORTH: [f32; 3] = [14.0, 5.0, 2.5];
const NEW_MINERAL: f32 = 4.0;
const RIVAL_NEARBY: f32 = -6.0;
const ALL_SWAMP: f32 = -20.0;
const ALL_WALL: f32 = -15.0;
const EACH_HOP: f32 = -0.5;

/// The best room that `parent` can reach, and its score.
pub(super) fn best(
    colony: &Colony,
    world: &World,
    parent: RoomName,
    allowed: impl Fn(RoomName) -> bool,
) -> Option<(RoomName, f32)> {
    let free = |room| colony.trails.surfaces.toll(room) == Some(Toll::Free);
    let crowded: Vec<_> = colony
        .provinces
        .iter()
        .flat_map(|province| rooms_within(world, province.nest.name, NEAREST_HOPS, |_| true))
        .collect();
    let reachable =
        rooms_within(world, parent, FARTHEST_HOPS, free).into_iter().filter(|(room, _)| free(*room) && allowed(*room));
    let apart = reachable.filter(|(room, _)| crowded.iter().all(|(near, hops)| near != room || *hops >= NEAREST_HOPS));
    let scored =
        apart.filter_map(|(room, hops)| Some((room, score(colony, world, room, &crowded)? + hops as f32 * EACH_HOP)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}

pub(super) fn is_vacant(entry: &Entry, now: u32) -> bool {
    entry.controller.is_some()
        && entry.owner == Holder::Nobody
        && entry.rival_reserver(now).is_none_or(|name| name == screeps::INVADER_USERNAME)
}

fn score(colony: &Colony, world: &World, room: RoomName, crowded: &[(RoomName, u32)]) -> Option<f32> {
    let entry = colony
        .atlas
        .get(room)
        .filter(|entry| is_vacant(entry, world.time) && entry.core.is_none() && !entry.sources.is_empty())?;
    let around = rooms_within(world, room, 2, |room| colony.atlas.get(room).is_none_or(|entry| entry.lairs.is_empty()));
    let neighbourhood = around.into_iter().filter_map(|(other, hops)| {
        let known = colony.atlas.get(other)?;
        let nearer_nest = crowded.iter().any(|(near, theirs)| *near == other && *theirs <= hops);
        Some(match known.owner {
            Holder::Other(_) => RIVAL_NEARBY,
            _ if is_vacant(known, world.time) && !nearer_nest => {
                known.sources.len() as f32 * SOURCE_WORTH[hops as usize]
            }
            _ => 0.0,
        })
    });
    let ground = &world.chart(room)?.ground;
    let joined = reach(entry.controller, |xy| !ground.is_wall(xy) && !xy.is_room_edge());
    let cut_off = entry.sources.iter().filter(|source| !geometry::around(**source).any(|xy| joined[xy])).count();
    let tiles = ground.cells();
    let share = |terrain| tiles.iter().filter(|tile| **tile == terrain).count() as f32 / tiles.len() as f32;
    let mineral = |entry: &Entry| entry.mineral.map(|(_, kind)| kind);
    let held = colony
        .provinces
        .iter()
        .filter_map(|province| colony.atlas.get(province.nest.name))
        .any(|ours| mineral(ours) == mineral(entry));
    Some(
        neighbourhood.sum::<f32>()
            + cut_off as f32 * (SOURCE_WORTH[2] - SOURCE_WORTH[0])
            + share(Terrain::Swamp) * ALL_SWAMP
            + share(Terrain::Wall) * ALL_WALL
            + if held { 0.0 } else { NEW_MINERAL },
    )
}
