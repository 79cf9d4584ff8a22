//! `formicary maze`: the scouts' six explorers, racing to visit every cell of a grid.

mod animation;
mod grid;
mod race;
mod results;
mod scouts;
mod text;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use fastrand::Rng;
use formicary::pheromone::room_name;
use screeps::RoomName;

use self::{grid::Maze, race::Race, text::Style, words::Party};
use super::engine::stock_room;
use super::terminal::print;

const DEFAULT_SIZE: (u32, u32) = (30, 15);

/// Race the scouts' six explorers through a maze
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("grid").args(["file", "empty", "random", "room", "scouts"])))]
pub struct Args {
    /// A grid of 0s and 1s, or drawn with #; - reads standard input [default: a random 30x15]
    file: Option<PathBuf>,
    /// A grid with no walls
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = words::size)]
    empty: Option<(u32, u32)>,
    /// A grid with random walls
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = words::size)]
    random: Option<(u32, u32)>,
    /// Block one cell in N of a random grid
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(2..))]
    #[arg(conflicts_with_all = ["file", "empty", "room"])]
    one_in: u32,
    /// The terrain of a room in the simulator's world
    #[arg(long, value_parser = room_name)]
    room: Option<RoomName>,
    /// Print the grid as a file instead of exploring it
    #[arg(long, value_name = "STYLE", num_args = 0..=1, default_missing_value = "digits", ignore_case = true)]
    print: Option<Style>,
    /// So many of each kind, or a mix such as clever=3,dumb; add @X,Y to start them elsewhere; may be repeated
    #[arg(long, value_name = "ANTS", default_value = "1", value_parser = words::party)]
    ants: Vec<Party>,
    /// Where the ants start, counted from 0,0 at the top left [default: the first cell of the largest open area]
    #[arg(long, value_name = "X,Y", value_parser = words::cell)]
    start: Option<(u32, u32)>,
    /// Let ants step diagonally, as creeps do
    #[arg(long)]
    diagonal: bool,
    /// Seconds between moves on a terminal
    #[arg(long, value_name = "SECONDS", default_value = "0.05", value_parser = words::delay)]
    delay: Duration,
    /// Stop when this share of the ants has finished
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = words::percentage)]
    complete: f64,
    /// Stop after this many moves at the latest
    #[arg(long, value_name = "MOVES", default_value_t = 1_000_000_000, value_parser = value_parser!(u32).range(1..))]
    max_moves: u32,
    /// Repeats an earlier run [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Compare the explorers as scouts, on the rooms of the simulator's world
    #[arg(long, conflicts_with_all = ["one_in", "print", "ants", "start", "diagonal", "delay", "complete", "max_moves"])]
    scouts: bool,
}

pub fn run(args: Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut rng = Rng::with_seed(seed);
    // The grid has dice of its own, so that a printed grid gives the same race as the grid that it came from.
    let mut grid_rng = rng.fork();
    let report = if args.scouts {
        scouts::compare(&mut rng)? + &format!("\nSeed {seed}.\n")
    } else if let Some(style) = args.print {
        text::write(&maze(&args, &mut grid_rng)?, style)
    } else {
        let maze = maze(&args, &mut grid_rng)?;
        let mut race = Race::new(&maze, &args, &mut rng)?;
        animation::play(&mut race, &maze, args.delay)?;
        results::describe(&race, &maze, seed)
    };
    print(&report)
}

/// Short enough to type again.
fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}

fn maze(args: &Args, rng: &mut Rng) -> Result<Maze> {
    if let Some(path) = &args.file {
        text::read(path).with_context(|| format!("cannot use {} as a maze", path.display()))
    } else if let Some(name) = args.room {
        let ground = formicary::geometry::Ground::from_masks(stock_room(name)?.terrain.as_bytes());
        let side = screeps::ROOM_SIZE.into();
        Maze::from_fn((side, side), |cell| ground.cells()[cell] == screeps::Terrain::Wall)
    } else if let Some(size) = args.empty {
        Maze::from_fn(size, |_| false)
    } else {
        let mut maze = Maze::from_fn(args.random.unwrap_or(DEFAULT_SIZE), |_| rng.u32(..args.one_in) == 0)?;
        // Nobody can know in advance where the walls will fall.
        args.ants.iter().filter_map(|party| party.start).chain(args.start).for_each(|start| maze.open(start));
        if !maze.walls.contains(&false) {
            maze.open((0, 0));
        }
        Ok(maze)
    }
}
