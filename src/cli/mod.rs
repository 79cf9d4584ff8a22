//! The command line.

mod maze;
mod plan;
mod tune;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    Plan(plan::Args),
    Tune(tune::Args),
    Maze(maze::Args),
}

pub fn run() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Plan(args) => plan::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Maze(args) => maze::run(args),
    }
}
