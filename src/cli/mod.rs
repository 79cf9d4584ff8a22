//! The command line.

/// The standard one panics once a reader such as `head` has gone, which would stop a deploy halfway.
macro_rules! println {
    ($($words:tt)*) => {
        crate::cli::terminal::print(&(format!($($words)*) + "\n")).expect("cannot write to standard output")
    };
}

mod arena;
mod bench;
mod build;
mod bundle;
mod charts;
mod console;
mod copy;
mod deploy;
mod doctor;
mod engine;
mod init;
mod maze;
mod plan;
mod progress;
mod project;
mod remote;
mod setup;
mod sim;
mod spread;
mod start;
mod terminal;
mod tune;
mod watch;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  formicary sim --ui                 Watch a colony grow on this machine
  formicary deploy private           Upload to a server in .screeps.yaml, and see it tick
  formicary console main Game.time   Ask the running game

`formicary help COMMAND` says more.";

/// A Screeps: World bot that plays as an ant colony, steered by pheromones
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
enum Command {
    Sim(sim::Args),
    Build(build::Args),
    Deploy(deploy::Args),
    Start(start::Args),
    Rollback(deploy::rollback::Args),
    Doctor(doctor::Args),
    Tidy(deploy::tidy::Args),
    Console(console::Args),
    Watch(watch::Args),
    Init(init::Args),
    Tune(tune::Args),
    Arena(arena::Args),
    Plan(plan::Args),
    Maze(maze::Args),
    Bench(bench::Args),
    /// Print a script that completes these commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

pub fn run() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Sim(args) => sim::run(args),
        Command::Build(args) => build::run(args),
        Command::Deploy(args) => deploy::run(args),
        Command::Rollback(args) => deploy::rollback::run(args),
        Command::Start(args) => start::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Tidy(args) => deploy::tidy::run(args),
        Command::Console(args) => console::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Init(args) => init::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Plan(args) => plan::run(args),
        Command::Maze(args) => maze::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions { shell } => {
            use clap_complete::Generator;
            let mut command = Command::command().bin_name("formicary");
            command.build();
            Ok(shell.try_generate(&command, &mut std::io::stdout())?)
        }
    }
}
