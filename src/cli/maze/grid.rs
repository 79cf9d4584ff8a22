//! A maze's cells, and the graph that they make.

use anyhow::{Result, ensure};
use formicary::explorer::Graph;

pub const MOST_CELLS: u64 = 1_000_000;
/// Up, right, down, left: the order that takes the sequence ant over an empty grid without a wasted move.
const STEPS: [(i32, i32); 8] = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

#[derive(Debug, PartialEq)]
pub struct Maze {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub walls: Vec<bool>,
}

impl Maze {
    pub fn from_fn((width, height): (u32, u32), is_wall: impl FnMut(usize) -> bool) -> Result<Self> {
        let cells = u64::from(width) * u64::from(height);
        ensure!(cells <= MOST_CELLS, "a {width}x{height} grid is too large: the limit is {MOST_CELLS} cells");
        Ok(Self { width, height, walls: (0..cells as usize).map(is_wall).collect() })
    }

    pub fn cell(&self, (x, y): (u32, u32)) -> Option<u32> {
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    pub fn open(&mut self, xy: (u32, u32)) {
        if let Some(cell) = self.cell(xy) {
            self.walls[cell as usize] = false;
        }
    }
}

/// Each cell's open neighbours, worked out once.
pub struct Passages {
    /// Where each cell's run of `ways` begins.
    offsets: Vec<u32>,
    ways: Vec<u32>,
}

impl Passages {
    pub fn new(maze: &Maze, diagonal: bool) -> Self {
        let steps = &STEPS[..if diagonal { 8 } else { 4 }];
        let mut passages = Self { offsets: vec![0], ways: Vec::new() };
        for (x, y) in (0..maze.height).flat_map(|y| (0..maze.width).map(move |x| (x, y))) {
            let cells =
                steps.iter().filter_map(|&(dx, dy)| maze.cell((x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)));
            passages.ways.extend(cells.filter(|&cell| !maze.walls[cell as usize]));
            passages.offsets.push(passages.ways.len() as u32);
        }
        passages
    }

    /// For each cell, how many can be reached from it, itself included. 0 for a wall.
    pub fn area_sizes(&self, maze: &Maze) -> Vec<u32> {
        let (mut sizes, mut seen) = (vec![0; maze.walls.len()], maze.walls.clone());
        for first in 0..seen.len() {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let (mut area, mut done) = (vec![first as u32], 0);
            while let Some(&cell) = area.get(done) {
                area.extend(self.neighbours(cell).filter(|&next| !std::mem::replace(&mut seen[next as usize], true)));
                done += 1;
            }
            area.iter().for_each(|&cell| sizes[cell as usize] = area.len() as u32);
        }
        sizes
    }
}

impl Graph for Passages {
    type Node = u32;

    #[inline]
    fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.ways[self.offsets[cell as usize] as usize..self.offsets[cell as usize + 1] as usize].iter().copied()
    }
}
