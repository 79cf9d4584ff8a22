//! `formicary arena`: the bot against others, over rooms and seeds, with sides swapped.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use formicary::pheromone::room_name;
use screeps::RoomName;
use serde::Serialize;

use super::bundle::Bundle;
use super::engine::{Batch, Game, Report, stock_room};
use super::project::Project;
use super::setup::{Node, source};
use super::spread::Spread;
use super::terminal::{count, harmless, table};

/// Play against other bots, and compare
///
/// Each pair of rooms is played from both sides, with the settings in deploy.toml.
#[derive(clap::Args)]
pub struct Args {
    /// A folder of modules with a main.js, or npm:PACKAGE[@VERSION]
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// The pairs of rooms to start in
    #[arg(long, value_name = "A:B", value_delimiter = ',', default_value = "W8N3:W6N3", value_parser = pair)]
    rooms: Vec<[RoomName; 2]>,
    /// Games from each side of each pair
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=100))]
    seeds: u32,
    /// A game ends sooner once a side has no spawn
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    ticks: u32,
    /// Each player's CPU limit
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=500))]
    cpu: u32,
    /// Let invaders, strongholds, power banks and deposits appear
    #[arg(long)]
    npc: bool,
    /// Games at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
    /// Show one game, against the first bot, on a page in your browser
    #[arg(long, conflicts_with_all = ["seeds", "jobs"])]
    ui: bool,
    /// The page's port on 127.0.0.1 [default: 21080, or any free one]
    #[arg(long, requires = "ui")]
    port: Option<u16>,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

fn pair(text: &str) -> Result<[RoomName; 2], String> {
    let (a, b) = text.split_once(':').ok_or("a pair is two rooms, as in W8N3:W6N3")?;
    Some([room_name(a)?, room_name(b)?]).filter(|[a, b]| a != b).ok_or_else(|| "the two rooms must differ".into())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    bot: &'a str,
    /// By the levels of the rooms that have a spawn: won, drawn and lost.
    games: [usize; 3],
    /// Ours, and the other bot's.
    control_points: [Spread; 2],
    parts_lost: [Spread; 2],
    cpu: [Spread; 2],
    /// In control points, game for game.
    lead: Spread,
    errors: [Option<&'a String>; 2],
}

pub fn run(args: Args) -> Result<()> {
    let folders = args.bots.iter().map(|bot| folder(bot)).collect::<Result<Vec<_>>>()?;
    for &room in args.rooms.as_flattened() {
        ensure!(stock_room(room)?.spawn.is_some(), "{room} has no controller, so nobody can start there");
    }
    let bundle = Bundle::build(&Project::find()?.settings(None)?, &[])?;
    let mut starts = Vec::new();
    for folder in &folders {
        for [ours, theirs] in args.rooms.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let scenario = Some(source()?.join("javascript/engine/games/duel.js"));
            let mut game = Game { npc: args.npc, scenario, ..Game::new(&bundle, ours, args.ticks) };
            game.players[0].cpu = Some(args.cpu);
            game.add_rival(folder, Some(theirs), None)?;
            starts.push(game);
        }
    }
    let plans: Vec<_> = starts.iter().flat_map(|game| (1..=args.seeds).map(move |seed| (game, seed))).collect();
    let (reports, each) = match args.ui {
        true => (vec![super::sim::play(&Game { live: true, ..starts[0].clone() }, args.port)?], 1),
        false => {
            let batch = Batch::new(plans.len(), plans.len() as u64 * u64::from(args.ticks), args.jobs)?;
            (batch.play(&plans, |&(game, seed)| Game { seed, ..game.clone() })?, plans.len() / folders.len())
        }
    };
    let rows: Vec<_> = args.bots.iter().zip(reports.chunks(each)).map(|(bot, games)| Row::of(bot, games)).collect();
    if args.json {
        println!("{}", serde_json::to_string(&rows)?);
    } else {
        print(&rows);
    }
    Ok(())
}

/// A package names its entry point, whose folder holds the bot.
fn folder(bot: &str) -> Result<PathBuf> {
    let Some(package) = bot.strip_prefix("npm:") else {
        ensure!(
            Path::new(bot).join("main.js").is_file(),
            "{bot} is no folder with a main.js. For a package, write npm:{bot}"
        );
        return Ok(bot.into());
    };
    let root = Node::find_or_install()?.fetch(package).with_context(|| format!("cannot fetch {package} from npm"))?;
    let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(root.join("package.json"))?)?;
    let main = root.join(manifest["main"].as_str().unwrap_or("main.js"));
    Ok(main.parent().unwrap_or(&root).into())
}

impl<'a> Row<'a> {
    fn of(bot: &'a str, games: &'a [Report]) -> Self {
        let spread = |figure: &dyn Fn(&Report) -> f64| Spread::of(&games.iter().map(figure).collect::<Vec<_>>());
        let points = |game: &Report, side: usize| game.players[side].control_points as f64;
        let outcome =
            |game: &Report| game.scenario["scores"][1].as_u64().cmp(&game.scenario["scores"][0].as_u64()) as i8;
        Self {
            bot,
            games: [-1, 0, 1].map(|wanted| games.iter().filter(|game| outcome(game) == wanted).count()),
            control_points: [0, 1].map(|side| spread(&|game| points(game, side))),
            parts_lost: [0, 1].map(|side| spread(&|game| game.players[side].total("creepsLost"))),
            cpu: [0, 1].map(|side| spread(&|game| game.players[side].cpu.mean)),
            lead: spread(&|game| points(game, 0) - points(game, 1)),
            errors: [0, 1].map(|side| games.iter().flat_map(|game| game.players[side].errors.keys()).next()),
        }
    }
}

fn print(rows: &[Row]) {
    let whole = |it: &Spread| count(it.mean) + &it.interval.map_or_default(|it| format!(" ± {}", count(it)));
    let cells = |row: &Row| {
        let [won, drawn, lost] = row.games;
        let mut cells = vec![harmless(row.bot), format!("{won}-{drawn}-{lost}")];
        cells.extend(
            row.control_points.iter().map(whole).chain([row.lead.to_string()]).chain(row.parts_lost.iter().map(whole)),
        );
        cells.push(format!("{:.1} : {:.1}", row.cpu[0].mean, row.cpu[1].mean));
        cells
    };
    let header =
        ["Against", "Won-drawn-lost", "Our points", "Theirs", "Lead", "Parts that we lost", "They lost", "CPU"];
    println!("{}\n", table(header, rows.iter().map(cells)));
    println!(
        "A game is won by the levels of the rooms that have a spawn. Figures are means, with their 95% intervals."
    );
    for row in rows {
        for (who, error) in ["Formicary", row.bot].into_iter().zip(row.errors).filter_map(|(who, it)| Some((who, it?)))
        {
            println!("warning: {} failed in a game: {}", harmless(who), harmless(error));
        }
    }
}
