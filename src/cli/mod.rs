//! The command line.

mod build;
mod bundle;
mod maze;
mod plan;
mod progress;
mod setup;
mod tune;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    Build(build::Args),
    Plan(plan::Args),
    Tune(tune::Args),
    Maze(maze::Args),
}

pub fn run() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Build(args) => build::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Maze(args) => maze::run(args),
    }
}
