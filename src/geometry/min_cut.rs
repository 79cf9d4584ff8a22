//! The cheapest set of tiles that separates two parts of a room, found by Dinic's maximum flow a phase at a time.

use screeps::{ROOM_AREA, ROOM_USIZE, RoomXY, terrain_index_to_xy};

use super::Grid;

/// Each tile is two nodes, an entry and an exit, joined by an arc that holds the tile's price.
const NODES: usize = 2 * ROOM_AREA;
const ROW: isize = ROOM_USIZE as isize;
/// Arcs 0 to 7 lead to neighbours, so arranged that `7 - arc` leads back. Arc 8 joins a tile's own two nodes.
const OFFSETS: [isize; 8] = [-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1];
const THROUGH: usize = 8;
const UNLIMITED: i32 = 1 << 28;
const UNSEEN: u16 = u16::MAX;

pub struct MinCut {
    /// What each arc of each node can still carry.
    spare: Vec<[i32; 9]>,
    /// For each node, a bit for every arc that can carry more.
    open: Vec<u16>,
    sources: Vec<u16>,
    sink: Grid<bool>,
    depth: Vec<u16>,
}

impl MinCut {
    /// `prices` holds what it costs to cut each tile, with 0 for a wall. Neither `kept` nor `lost` tiles are cut, and
    /// the room's edge counts as lost. A kept tile that touches a lost one cannot be saved and is treated as any other.
    pub fn new(prices: &Grid<u8>, kept: &Grid<bool>, lost: &Grid<bool>) -> Self {
        let sink = Grid::from_fn(|xy| prices[xy] != 0 && (lost[xy] || xy.is_room_edge()));
        let (prices, kept, sinks) = (prices.cells(), kept.cells(), sink.cells());
        let inner = |tile: &usize| prices[*tile] != 0 && !sinks[*tile];
        let neighbours = |tile: usize| OFFSETS.map(|offset| tile.wrapping_add_signed(offset));
        let mut safe = vec![false; ROOM_AREA];
        for tile in (0..ROOM_AREA).filter(inner) {
            safe[tile] = kept[tile] && neighbours(tile).iter().all(|&next| !sinks[next]);
        }
        let (mut spare, mut open, mut sources) = (vec![[0; 9]; NODES], vec![0; NODES], Vec::new());
        for tile in (0..ROOM_AREA).filter(inner) {
            for (arc, next) in neighbours(tile).into_iter().enumerate() {
                if prices[next] != 0 && !safe[next] {
                    spare[2 * tile + 1][arc] = UNLIMITED;
                    open[2 * tile + 1] |= 1 << arc;
                }
            }
            if safe[tile] {
                sources.push(2 * tile as u16 + 1);
            } else {
                spare[2 * tile][THROUGH] = prices[tile].into();
                open[2 * tile] = 1 << THROUGH;
            }
        }
        Self { spare, open, sources, sink, depth: vec![UNSEEN; NODES] }
    }

    /// Does one phase. Once no more is needed, returns the cut: of the cheapest, the one closest round the kept tiles.
    pub fn advance(&mut self) -> Option<Vec<RoomXY>> {
        if !self.measure_depths() {
            let cut =
                (0..ROOM_AREA).filter(|tile| self.depth[2 * tile] != UNSEEN && self.depth[2 * tile + 1] == UNSEEN);
            return Some(cut.map(terrain_index_to_xy).collect());
        }
        let mut untried = self.open.clone();
        for index in 0..self.sources.len() {
            while self.augment(self.sources[index].into(), &mut untried) {}
        }
        None
    }

    /// Numbers the nodes by their steps from a source, and says whether a sink is among them.
    fn measure_depths(&mut self) -> bool {
        self.depth.fill(UNSEEN);
        let mut queue = self.sources.clone();
        queue.iter().for_each(|&source| self.depth[usize::from(source)] = 0);
        let (mut done, mut leaks) = (0, false);
        while let Some(node) = queue.get(done).map(|&node| usize::from(node)) {
            done += 1;
            leaks |= self.sink.cells()[node / 2];
            let mut arcs = self.open[node];
            while arcs != 0 {
                let (next, _) = follow(node, arcs.trailing_zeros() as usize);
                arcs &= arcs - 1;
                if self.depth[next] == UNSEEN {
                    self.depth[next] = self.depth[node] + 1;
                    queue.push(next as u16);
                }
            }
        }
        leaks
    }

    /// Fills one ever deeper path from `source` to a sink, if there is one left.
    fn augment(&mut self, source: usize, untried: &mut [u16]) -> bool {
        let (mut path, mut node) = (Vec::new(), source);
        while !self.sink.cells()[node / 2] {
            if untried[node] == 0 {
                let Some((back, _)) = path.pop() else { return false };
                self.depth[node] = UNSEEN;
                node = back;
                continue;
            }
            let arc = untried[node].trailing_zeros() as usize;
            let (next, _) = follow(node, arc);
            if self.depth[next] == self.depth[node] + 1 && self.spare[node][arc] > 0 {
                path.push((node, arc));
                node = next;
            } else {
                untried[node] &= untried[node] - 1;
            }
        }
        let flow = path.iter().map(|&(node, arc)| self.spare[node][arc]).min().unwrap_or(0);
        for (node, arc) in path {
            let (next, back) = follow(node, arc);
            self.spare[node][arc] -= flow;
            self.spare[next][back] += flow;
            self.open[next] |= 1 << back;
            if self.spare[node][arc] == 0 {
                self.open[node] &= !(1 << arc);
            }
        }
        true
    }
}

/// The node that an arc leads to, and that node's arc back.
#[inline]
fn follow(node: usize, arc: usize) -> (usize, usize) {
    match OFFSETS.get(arc) {
        Some(offset) => ((node ^ 1).wrapping_add_signed(2 * offset), 7 - arc),
        None => (node ^ 1, THROUGH),
    }
}
