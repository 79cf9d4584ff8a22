//! Floods and cuts, checked against the `pathfinding` crate on random rooms.

use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra_all, edmonds_karp_sparse};
use screeps::RoomXY;

use super::*;

fn xy(x: u8, y: u8) -> RoomXY {
    RoomXY::checked_new(x, y).unwrap()
}

/// Prices from 1 to 9, among more or fewer walls.
fn random_prices(rng: &mut Rng) -> Grid<u8> {
    let wall_share = rng.f32() * 0.6;
    Grid::from_fn(|_| if rng.f32() < wall_share { 0 } else { rng.u8(1..=9) })
}

#[test]
fn a_flood_finds_the_cheapest_walk_to_every_tile() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (costs, origin) = (random_prices(&mut rng), xy(rng.u8(..50), rng.u8(..50)));
        let steps = |tile: &RoomXY| around(*tile).map(|next| (next, u16::from(costs[next]))).filter(|step| step.1 > 0);
        let (flood, cheapest) = (Flood::new([origin], &costs), dijkstra_all(&origin, steps));
        for tile in tiles().filter(|&tile| tile != origin) {
            assert_eq!(flood.distance[tile], cheapest.get(&tile).map_or(UNREACHED, |walk| walk.1), "seed {seed}");
            let walk: Vec<RoomXY> = flood.back_from(tile).collect();
            assert!(walk.array_windows().all(|[from, to]| from.is_near_to(*to)));
            assert_eq!(walk.last(), flood.reaches(tile).then_some(&origin));
            let paid: u16 = walk.iter().rev().skip(1).map(|&step| u16::from(costs[step])).sum();
            assert_eq!(paid, cheapest.get(&tile).map_or(0, |walk| walk.1));
        }
    }
}

#[test]
fn reach_finds_exactly_the_joined_tiles() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (costs, origin) = (random_prices(&mut rng), xy(rng.u8(..50), rng.u8(..50)));
        let mut joined = Grid::filled(false);
        bfs_reach(origin, |tile| around(*tile).filter(|&next| costs[next] > 0)).for_each(|tile| joined[tile] = true);
        assert_eq!(reach([origin], |tile| costs[tile] > 0), joined, "seed {seed}");
    }
}

#[test]
fn range_is_the_games_range_to_the_nearest_mark() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let marks: Vec<RoomXY> = (0..seed % 7).map(|_| xy(rng.u8(..50), rng.u8(..50))).collect();
        let nearest = Grid::from_fn(|tile| marks.iter().map(|mark| mark.get_range_to(tile)).min().unwrap_or(u8::MAX));
        assert_eq!(range_to(|tile| marks.contains(&tile)), nearest, "seed {seed}");
    }
}

fn cut(prices: &Grid<u8>, kept: &Grid<bool>, lost: &Grid<bool>) -> Vec<RoomXY> {
    let mut cut = MinCut::new(prices, kept, lost);
    std::iter::repeat_with(|| cut.advance()).flatten().next().unwrap()
}

#[test]
fn a_cut_separates_and_costs_no_more_than_the_maximum_flow() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Node {
        Source,
        Entry(RoomXY),
        Exit(RoomXY),
        Sink,
    }
    use Node::*;
    const UNLIMITED: i32 = 1_000_000;

    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (prices, centre) = (random_prices(&mut rng), xy(rng.u8(12..38), rng.u8(12..38)));
        let kept = Grid::from_fn(|tile| tile.in_range_to(centre, 4) && rng.u8(..4) == 0 && prices[tile] > 0);
        let lost = Grid::from_fn(|tile| !tile.in_range_to(centre, 10));
        let (mut nodes, mut arcs) = (vec![Source, Sink], Vec::new());
        for tile in within(centre, 11).filter(|&tile| prices[tile] > 0) {
            nodes.extend([Entry(tile), Exit(tile)]);
            if lost[tile] {
                arcs.push(((Entry(tile), Sink), UNLIMITED));
                continue;
            }
            arcs.push(((Entry(tile), Exit(tile)), prices[tile].into()));
            arcs.extend(kept[tile].then_some(((Source, Exit(tile)), UNLIMITED)));
            arcs.extend(
                around(tile).filter(|&next| prices[next] > 0).map(|next| ((Exit(tile), Entry(next)), UNLIMITED)),
            );
        }
        let (_, flow, _) = edmonds_karp_sparse(&nodes, &Source, &Sink, arcs);

        let cut = cut(&prices, &kept, &lost);
        assert_eq!(cut.iter().map(|&tile| i32::from(prices[tile])).sum::<i32>(), flow, "seed {seed}");
        let within_cut = reach(tiles().filter(|&tile| kept[tile]), |tile| prices[tile] > 0 && !cut.contains(&tile));
        assert!(tiles().all(|tile| !(within_cut[tile] && lost[tile])), "seed {seed}");
        assert!(cut.iter().all(|&tile| !kept[tile] && !lost[tile]), "seed {seed}");
    }
}

#[test]
fn a_kept_tile_that_touches_a_lost_one_is_cut_itself() {
    let corridor = Grid::from_fn(|tile| u8::from(tile.y.u8() == 10 && tile.x.u8() < 9));
    let kept = Grid::from_fn(|tile| tile.x.u8() > 0);
    assert_eq!(cut(&corridor, &kept, &Grid::filled(false)), [xy(1, 10)]);
}
