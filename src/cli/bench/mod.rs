//! `formicary bench`: the published games, with default settings, beside the TooAngel bot.

mod field;

use std::collections::BTreeMap;

use anyhow::Result;
use clap::ValueEnum;
use formicary::settings::Settings;
use screeps::RoomName;

use super::bundle::Bundle;
use super::engine::{Game, Report, Score};
use super::setup::{Server, source};
use super::terminal::{count, table};

const OPENING_TICKS: u32 = 20_000;
const PEER_TICKS: u32 = 10_000;
const GROWING_TICKS: u32 = 6_000;
const EMPIRE_TICKS: u32 = 3_000;

/// Reproduce the published figures, beside the TooAngel bot
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    proof: Option<Proof>,
    /// The games to play [default: all, which takes about half an hour]
    #[arg(value_enum, ignore_case = true)]
    games: Vec<Trial>,
    /// Cut each game short, for a quick look
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Print each game's whole report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Proof {
    /// Freeze each signal, diffusion and posture in turn, and see whether a game gets worse
    Field(field::Args),
}

#[derive(Clone, Copy, ValueEnum)]
enum Trial {
    /// 20,000 ticks from a fresh spawn in W8N3
    Opening,
    /// The same in W7N3
    Sprint,
    /// The opening on 5 CPU
    Lean,
    /// The opening with the pheromones held at constants
    Frozen,
    /// 10,000 ticks in one world with TooAngel, so that both meet the same load on the machine
    Peer,
    /// 3,000 ticks of three RCL8 nests, grown by short cuts
    Empire,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(Proof::Field(args)) = &args.proof {
        return field::run(args);
    }
    let bundle = Bundle::build(&Settings::default(), &[])?;
    let mut reports = Vec::new();
    for &trial in if args.games.is_empty() { Trial::value_variants() } else { &args.games } {
        reports.push((trial.name(), trial.play(&bundle, args.ticks.unwrap_or(u32::MAX))?));
    }
    if args.json {
        println!("{}", serde_json::to_string(&BTreeMap::from_iter(reports))?);
    } else {
        print(&reports);
    }
    Ok(())
}

impl Trial {
    fn name(self) -> String {
        self.to_possible_value().map_or_default(|value| value.get_name().to_owned())
    }

    fn play(self, bundle: &Bundle, most_ticks: u32) -> Result<Report> {
        let mut game = Game::new(bundle, RoomName::new("W8N3")?, OPENING_TICKS);
        let scratch = tempfile::tempdir()?;
        match self {
            Self::Opening => {}
            Self::Sprint => game.players[0].room = Some(RoomName::new("W7N3")?),
            Self::Lean => game.players[0].cpu = Some(5),
            Self::Frozen => game.scenario = Some(source()?.join("javascript/engine/frozen.js")),
            Self::Peer => {
                let peer = Server::find_or_install()?.package("screeps-bot-tooangel/src");
                game.add_rival(&peer, Some(RoomName::new("W2N8")?), None)?;
                game.players[1].name = "TooAngel".into();
                game.ticks = PEER_TICKS;
            }
            Self::Empire => {
                (game.players[0].cpu, game.players[0].gcl) = (Some(300), 3);
                let (ticks, world) = (GROWING_TICKS.min(most_ticks), Some(scratch.path().join("empire.json")));
                Game { ticks, grow: Some(8), save: world.clone(), ..game.clone() }.play("growing")?;
                (game.ticks, game.load) = (EMPIRE_TICKS, world);
            }
        }
        game.ticks = game.ticks.min(most_ticks);
        game.play(&self.name())
    }
}

fn print(reports: &[(String, Report)]) {
    let header =
        ["Game", "Ticks", "RCL3", "RCL4", "RCL5", "Points", "Harvest/tick", "CPU", "Logic", "Harvest/CPU", "Errors"];
    let rows = reports.iter().flat_map(|(name, report)| report.players.iter().map(move |score| row(name, score)));
    println!("{}", table(header, rows));
    for (_, report) in reports {
        if let [ours, peer] = &report.players[..] {
            println!("\nLogic CPU over {}'s, in one world: {:.2}", peer.player, ours.cpu.logic / peer.cpu.logic);
        }
    }
}

fn row(game: &str, score: &Score) -> Vec<String> {
    // A level that was held from the first tick was not reached in this game.
    let reached = |level| score.reached(level).filter(|&tick| tick > 1).map_or("-".into(), |tick| count(tick.into()));
    let who = if score.player == "player" { game } else { &score.player };
    vec![
        format!("{who}, {}", score.home),
        count(score.ticks.into()),
        reached(3),
        reached(4),
        reached(5),
        count(score.control_points as f64),
        format!("{:.1}", score.total("energyHarvested") / f64::from(score.ticks)),
        format!("{:.2}", score.cpu.mean),
        format!("{:.2}", score.cpu.logic),
        format!("{:.1}", score.cpu.harvested_per_cpu),
        score.errors.values().sum::<u32>().to_string(),
    ]
}
