//! Scores rooms as places for a new nest. A point is about one energy each tick.

use screeps::{RoomName, Terrain};

use crate::atlas::{Entry, Toll, rooms_within};
use crate::geometry::{self, reach};
use crate::mission::Context;
use crate::pheromone::Slow;
use crate::world::Holder;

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
/// A room with more `payoff` has failed too lately to be tried again.
const MOST_PAYOFF: f32 = 25.0;
/// What a point of `peril`, in the room or a remote of it, takes off.
const EACH_PERIL: f32 = -0.15;

/// The best room that `parent` can reach, and its score.
pub(super) fn best(context: &Context, parent: RoomName) -> Option<(RoomName, f32)> {
    let (world, free) = (context.world, |room| context.trails.surfaces.toll(room) == Some(Toll::Free));
    let crowded: Vec<_> =
        context.homes.iter().flat_map(|it| rooms_within(world, it.name, NEAREST_HOPS, |_| true)).collect();
    let reachable = rooms_within(world, parent, FARTHEST_HOPS, free).into_iter().filter(|(room, _)| free(*room));
    let apart = reachable.filter(|(room, _)| crowded.iter().all(|(near, hops)| near != room || *hops >= NEAREST_HOPS));
    let scored =
        apart.filter_map(|(room, hops)| Some((room, score(context, room, &crowded)? + hops as f32 * EACH_HOP)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}

fn score(context: &Context, room: RoomName, crowded: &[(RoomName, u32)]) -> Option<f32> {
    let worth = worth(context, room, crowded)?;
    // Old walls may ring the controller.
    let tiles = context.trails.surfaces.tiles(room)?;
    let walkable = reach(context.atlas.get(room)?.controller, |xy| tiles[xy].is_passable());
    geometry::exits(&context.world.chart(room)?.ground).any(|xy| walkable[xy]).then_some(worth)
}

/// `crowded` holds the rooms near our nests, each with its distance in exits.
pub fn worth(context: &Context, room: RoomName, crowded: &[(RoomName, u32)]) -> Option<f32> {
    let Context { world, atlas, field, .. } = *context;
    let entry = atlas.get(room).filter(|it| it.is_vacant(world.time) && it.core.is_none() && !it.sources.is_empty())?;
    (field.scent(room)[Slow::Payoff] <= MOST_PAYOFF && !atlas.rulings().forsaken.contains(&room)).then_some(())?;
    let around = rooms_within(world, room, 2, |room| atlas.get(room).is_none_or(|entry| entry.lairs.is_empty()));
    let neighbourhood = around.into_iter().filter_map(|(other, hops)| {
        let known = atlas.get(other)?;
        let nearer_nest = crowded.iter().any(|(near, theirs)| *near == other && *theirs <= hops);
        Some(match known.owner {
            Holder::Other(_) => RIVAL_NEARBY,
            _ if known.is_vacant(world.time) && !nearer_nest => {
                let scent = field.scent(other);
                known.sources.len() as f32 * SOURCE_WORTH[hops as usize] * (1.0 - scent[Slow::Payoff] / 100.0)
                    + scent[Slow::Peril] * EACH_PERIL / (1 + hops) as f32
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
    let held = context.homes.iter().filter_map(|it| atlas.get(it.name)).any(|ours| mineral(ours) == mineral(entry));
    Some(
        neighbourhood.sum::<f32>()
            + cut_off as f32 * (SOURCE_WORTH[2] - SOURCE_WORTH[0])
            + share(Terrain::Swamp) * ALL_SWAMP
            + share(Terrain::Wall) * ALL_WALL
            + if held { 0.0 } else { NEW_MINERAL },
    )
}
