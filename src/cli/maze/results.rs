//! The table at the end of a race.

use formicary::explorer::Policy;

use super::{grid::Maze, race::Race};
use crate::cli::terminal::{count, table};

pub fn describe(race: &Race, maze: &Maze, seed: u64) -> String {
    let mut rows: Vec<_> = Policy::ALL.into_iter().filter_map(|policy| row(race, policy)).collect();
    rows.sort_by_key(|&(rank, _)| rank);
    let table =
        table(["Ant", "Finished", "Fewest moves", "Median", "Most", "Explored"], rows.into_iter().map(|(_, row)| row));
    let open = maze.walls.iter().filter(|&&wall| !wall).count();
    let reachable = race.ants.iter().map(|ant| ant.reachable).max().unwrap_or(0);
    let cut_short = if race.finished() < race.goal { ", the limit set by --max-moves" } else { "" };
    format!(
        "{table}\n\n{} of {} ants finished in {} moves{cut_short}.\nGrid {}x{}: {} open cells, {} within reach. Seed {seed}.\n",
        race.finished(),
        race.ants.len(),
        count(race.turn.into()),
        maze.width,
        maze.height,
        count(open as f64),
        count(reachable.into()),
    )
}

/// One kind's figures, after its rank. An ant still walking is slower than any that finished.
fn row(race: &Race, policy: Policy) -> Option<([u32; 2], Vec<String>)> {
    let ants: Vec<_> = race.ants.iter().filter(|ant| ant.policy() == policy).collect();
    let last = ants.len().checked_sub(1)?;
    let mut finishes: Vec<u32> = ants.iter().filter_map(|ant| ant.finish()).filter(|&turn| turn <= race.turn).collect();
    finishes.sort_unstable();
    let moves = |place: usize| finishes.get(place).map_or("-".to_owned(), |&turn| count(turn.into()));
    let explored: f64 = ants.iter().map(|ant| ant.cells_seen_by(race.turn) as f64 / f64::from(ant.reachable)).sum();
    // Rounded down, so that 100% means every cell.
    let per_mille = (explored * 1000.0 / ants.len() as f64).floor();
    let row = vec![
        format!("{policy} ({})", policy.letter()),
        format!("{}/{}", finishes.len(), ants.len()),
        moves(0),
        moves(last / 2),
        moves(last),
        format!("{:.1}%", per_mille / 10.0),
    ];
    Some(([finishes.get(last / 2).copied().unwrap_or(u32::MAX), 1000 - per_mille as u32], row))
}
