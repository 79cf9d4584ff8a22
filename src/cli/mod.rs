//! The command line.

mod build;
mod bundle;
mod engine;
mod maze;
mod plan;
mod progress;
mod setup;
mod sim;
mod terminal;
mod tune;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    Sim(sim::Args),
    Build(build::Args),
    Plan(plan::Args),
    Tune(tune::Args),
    Maze(maze::Args),
}

pub fn run() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Sim(args) => sim::run(args),
        Command::Build(args) => build::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Maze(args) => maze::run(args),
    }
}
