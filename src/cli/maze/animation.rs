//! Plays a race to its end, on show if there is a terminal to show it on.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use console::{Color, Term, style};
use formicary::explorer::Policy;

use super::{grid::Maze, race::Race, text::framed};

/// Moves that fall between frames are not drawn.
const FRAME: Duration = Duration::from_millis(33);
/// The moves, by all ants together, between looks at the clock and at who has finished.
const MOVES_PER_PORTION: usize = 1 << 20;
/// The frame's two rules, the status line and the cursor's line.
const SPARE_ROWS: u16 = 4;

pub fn play(race: &mut Race, maze: &Maze, delay: Duration) -> Result<()> {
    let portion = (MOVES_PER_PORTION / race.ants.len()).max(1) as u32;
    let mut terminal = Term::stdout();
    if !terminal.is_term() {
        while !race.is_over() {
            race.advance(portion);
        }
        return Ok(());
    }

    let (start, mut lines_drawn) = (Instant::now(), 0);
    loop {
        let frame = frame(race, maze, terminal.size());
        terminal.move_cursor_up(lines_drawn)?;
        terminal.write_all(frame.as_bytes())?;
        terminal.clear_to_end_of_screen()?;
        lines_drawn = frame.lines().count();
        if race.is_over() {
            return Ok(());
        }
        let next_frame = Instant::now() + FRAME;
        while !race.is_over() && Instant::now() < next_frame {
            std::thread::sleep((delay * (race.turn + 1)).saturating_sub(start.elapsed()));
            let due = start.elapsed().as_nanos().checked_div(delay.as_nanos()).unwrap_or(u128::MAX);
            race.advance(due.saturating_sub(race.turn.into()).clamp(1, portion.into()) as u32);
            if delay >= FRAME {
                break;
            }
        }
    }
}

/// As much of the maze as fits, from its top left. A dot is a cell that no ant has entered yet.
fn frame(race: &Race, maze: &Maze, (rows, columns): (u16, u16)) -> String {
    let width = maze.width.min(columns.saturating_sub(2).into());
    let height = maze.height.min(rows.saturating_sub(SPARE_ROWS).into());
    let mut ants = vec![None; maze.walls.len()];
    race.ants.iter().for_each(|ant| ants[ant.at as usize] = Some(ant.policy()));
    let draw = |cell: u32| match ants[cell as usize] {
        Some(policy) => style(policy.letter()).fg(colour(policy)).bold().to_string(),
        None if maze.walls[cell as usize] => "#".to_owned(),
        None if race.ants.iter().rev().any(|ant| ant.has_seen(cell)) => " ".to_owned(),
        None => ".".to_owned(),
    };
    let grid = framed(width as usize, (0..height).map(|y| (0..width).map(|x| draw(y * maze.width + x)).collect()));
    let cropped = if (width, height) == (maze.width, maze.height) { "" } else { " (cropped)" };
    let status = format!("Move {}: {} of {} finished{cropped}", race.turn, race.finished(), race.ants.len());
    format!("{grid}{}\n", console::truncate_str(&status, columns.into(), ""))
}

fn colour(policy: Policy) -> Color {
    match policy {
        Policy::Dumb => Color::Red,
        Policy::LessDumb => Color::Yellow,
        Policy::Alan => Color::Magenta,
        Policy::Andrew => Color::Blue,
        Policy::Clever => Color::Green,
        Policy::Sequence => Color::Cyan,
    }
}
