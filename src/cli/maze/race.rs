//! Ants moving in turns until enough of them have been everywhere that they can reach.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use formicary::explorer::{Explorer, Policy};
use rayon::prelude::*;

use super::Args;
use super::grid::{Maze, Passages};

const MOST_ANTS: u64 = 100_000;
/// Every ant may remember every cell, so this bounds the memory.
const MOST_ANT_CELLS: u64 = 50_000_000;

pub struct Ant {
    explorer: Explorer<u32>,
    rng: Rng,
    pub at: u32,
    /// A bit for each cell.
    seen: Vec<u64>,
    /// The turn on which it first entered each cell that it has seen.
    discoveries: Vec<u32>,
    pub reachable: u32,
}

impl Ant {
    pub fn policy(&self) -> Policy {
        self.explorer.policy()
    }

    pub fn has_seen(&self, cell: u32) -> bool {
        self.seen[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    pub fn cells_seen_by(&self, turn: u32) -> usize {
        self.discoveries.partition_point(|&found| found <= turn)
    }

    /// The turn on which it entered the last cell.
    pub fn finish(&self) -> Option<u32> {
        self.discoveries.get(self.reachable as usize - 1).copied()
    }

    #[inline]
    fn enter(&mut self, cell: u32, turn: u32) {
        self.at = cell;
        if !self.has_seen(cell) {
            self.seen[cell as usize / 64] |= 1 << (cell % 64);
            self.discoveries.push(turn);
        }
    }

    fn walk(&mut self, passages: &Passages, after: u32, until: u32) {
        for turn in after..until {
            if self.finish().is_some() {
                break;
            }
            let next = self.explorer.next(passages, self.at, &mut self.rng);
            self.enter(next.unwrap_or(self.at), turn + 1);
        }
    }
}

pub struct Race {
    passages: Passages,
    pub ants: Vec<Ant>,
    /// How many must finish.
    pub goal: usize,
    pub turn: u32,
    last_turn: u32,
}

impl Race {
    pub fn new(maze: &Maze, args: &Args, rng: &mut Rng) -> Result<Self> {
        let count: u64 = args.ants.iter().flat_map(|party| &party.kinds).map(|&(_, count)| u64::from(count)).sum();
        let most = MOST_ANTS.min(MOST_ANT_CELLS / maze.walls.len() as u64);
        ensure!(count > 0, "there are no ants");
        ensure!(count <= most, "{count} ants are too many: a {}x{} grid takes {most} in all", maze.width, maze.height);

        let passages = Passages::new(maze, args.diagonal);
        let areas = passages.area_sizes(maze);
        let roomiest = (0..areas.len() as u32).rev().max_by_key(|&cell| areas[cell as usize]).unwrap_or(0);
        ensure!(areas[roomiest as usize] > 0, "the grid is all wall");
        let mut ants = Vec::new();
        for party in &args.ants {
            let at = party.start.or(args.start).map_or(Ok(roomiest), |start| start_cell(maze, start))?;
            for &(policy, count) in &party.kinds {
                ants.extend((0..count).map(|_| {
                    let (seen, reachable) = (vec![0; areas.len().div_ceil(64)], areas[at as usize]);
                    let mut ant = Ant {
                        explorer: Explorer::new(policy),
                        rng: rng.fork(),
                        at,
                        seen,
                        discoveries: Vec::new(),
                        reachable,
                    };
                    ant.enter(at, 0);
                    ant
                }));
            }
        }
        let goal = ((count as f64 * args.complete / 100.0).ceil() as usize).clamp(1, ants.len());
        Ok(Self { passages, ants, goal, turn: 0, last_turn: args.max_moves })
    }

    pub fn finished(&self) -> usize {
        self.ants.iter().filter(|ant| ant.finish().is_some_and(|turn| turn <= self.turn)).count()
    }

    pub fn is_over(&self) -> bool {
        self.turn == self.last_turn || self.finished() >= self.goal
    }

    /// Plays up to `turns` turns. Ants do not meet, so each walks them alone; the result is the same in any portions.
    pub fn advance(&mut self, turns: u32) {
        let until = self.turn.saturating_add(turns).min(self.last_turn);
        self.ants.par_iter_mut().with_max_len(8).for_each(|ant| ant.walk(&self.passages, self.turn, until));
        let mut finishes: Vec<u32> = self.ants.iter().filter_map(Ant::finish).collect();
        finishes.sort_unstable();
        self.turn = finishes.get(self.goal - 1).copied().unwrap_or(until);
    }
}

fn start_cell(maze: &Maze, (x, y): (u32, u32)) -> Result<u32> {
    let cell = maze.cell((x, y)).with_context(|| {
        format!("the start {x},{y} is outside the grid, which runs from 0,0 to {},{}", maze.width - 1, maze.height - 1)
    })?;
    ensure!(!maze.walls[cell as usize], "the start {x},{y} is inside a wall");
    Ok(cell)
}
