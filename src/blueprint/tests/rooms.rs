//! Rooms to plan in.

use fastrand::Rng;
use screeps::{RoomXY, StructureType, Terrain};

use crate::blueprint::Survey;
use crate::geometry::{Grid, Ground, around, reach, tiles, within};

pub fn xy(x: u8, y: u8) -> RoomXY {
    RoomXY::checked_new(x, y).unwrap()
}

/// Plain from edge to edge, with the first spawn in the middle.
pub fn open_field() -> Survey {
    Survey {
        ground: Ground::filled(Terrain::Plain),
        sources: vec![xy(10, 12), xy(40, 8)],
        controller: xy(25, 42),
        mineral: Some(xy(6, 40)),
        standing: vec![(xy(25, 22), StructureType::Spawn)],
    }
}

/// Noise smoothed into caves, as the game's own rooms are.
fn blobs(rng: &mut Rng, share: f32) -> Grid<bool> {
    (0..4).fold(Grid::from_fn(|_| rng.f32() < share), |noise, _| {
        Grid::from_fn(|tile| within(tile, 1).filter(|&next| noise[next]).count() >= 5)
    })
}

/// A likely room, with the first spawn on any legal tile of its largest cave.
pub fn caves(seed: u64) -> Survey {
    let mut rng = Rng::with_seed(seed);
    let (wall_share, swamp_share) = (0.38 + rng.f32() * 0.1, 0.25 + rng.f32() * 0.25);
    let (walls, swamps) = (blobs(&mut rng, wall_share), blobs(&mut rng, swamp_share));
    let ground = Ground::from_fn(|tile| match (walls[tile], swamps[tile]) {
        _ if tile.is_room_edge() && (tile.x.u8() + tile.y.u8() + seed as u8 % 30) % 30 > 11 => Terrain::Wall,
        (true, _) => Terrain::Wall,
        (_, true) => Terrain::Swamp,
        _ => Terrain::Plain,
    });
    let floor = |tile: RoomXY| !ground.is_wall(tile) && !tile.is_room_edge();
    let starts = rng.choose_multiple(tiles().filter(|&tile| floor(tile)), 5);
    let caves = starts.into_iter().map(|start| reach([start], floor));
    let cave = caves.max_by_key(|cave| cave.cells().iter().filter(|&&open| open).count()).unwrap();
    let inner = |tile: RoomXY| tile.in_range_to(xy(25, 25), 21);
    let faces = tiles().filter(|&tile| ground.is_wall(tile) && inner(tile) && around(tile).any(|next| cave[next]));
    let mut faces: Vec<RoomXY> = faces.collect();
    rng.shuffle(&mut faces);
    let legal: Vec<RoomXY> = tiles().filter(|&tile| cave[tile] && !is_beside_exit(&ground, tile)).collect();
    Survey {
        sources: faces[2..rng.usize(3..=4)].to_vec(),
        controller: faces[0],
        mineral: Some(faces[1]),
        standing: vec![(rng.choice(legal).unwrap(), StructureType::Spawn)],
        ground,
    }
}

/// Anything at all: solid rock, specks of floor, many sources, and structures wherever they fall.
pub fn nonsense(seed: u64) -> Survey {
    let mut rng = Rng::with_seed(seed);
    let wall_share = [0.0, 0.3, 0.5, 0.6, 0.7, 0.9, 1.0][seed as usize % 7];
    let ground = Ground::from_fn(|_| if rng.f32() < wall_share { Terrain::Wall } else { Terrain::Swamp });
    let (sources, structures) = (rng.usize(..8), [0, 1, 40][seed as usize % 3]);
    let kinds: Vec<_> = (0..structures).map(|index| crate::blueprint::KINDS[index % 15]).collect();
    let mut tile = || xy(rng.u8(..60).min(49), rng.u8(..60).saturating_sub(10));
    Survey {
        ground,
        sources: (0..sources).map(|_| tile()).collect(),
        controller: tile(),
        mineral: seed.is_multiple_of(2).then(&mut tile),
        standing: kinds.into_iter().map(|kind| (tile(), kind)).collect(),
    }
}

pub fn is_beside_exit(ground: &Ground, tile: RoomXY) -> bool {
    within(tile, 1).any(|next| next.is_room_edge() && !ground.is_wall(next))
}
