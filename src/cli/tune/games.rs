//! Compares settings by whole games: each plays the same rooms with the same seeds.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use formicary::pheromone::room_name;
use formicary::settings::Settings;
use screeps::RoomName;
use serde_json::json;

use super::report::{Chart, Report, Row, View};
use super::variant::Variant;
use crate::cli::bundle::Bundle;
use crate::cli::engine::{Batch, Game, Report as Played, Scenario, Score, Standing, stock_rooms};
use crate::cli::spread::Spread;
use crate::cli::terminal::count;

const CHECKPOINTS: u32 = 50;
const DEFAULT_TICKS: u32 = 3_000;

#[derive(clap::Args)]
#[group(id = "games", requires = "sim", multiple = true)]
#[command(next_help_heading = "Whole games")]
pub struct Args {
    /// The rooms to start in
    #[arg(long, value_delimiter = ',', default_value = "W8N3,W7N3,W2N8", value_parser = room_name)]
    rooms: Vec<RoomName>,
    /// Games in each room
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=100))]
    seeds: u32,
    /// The length of a game [default: 3000, or a named game's own]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Let invaders and strongholds appear
    #[arg(long)]
    npc: bool,
    /// A named game, or a script that stages events in each game, as for `sim`
    #[arg(long, value_name = "GAME|FILE")]
    scenario: Option<PathBuf>,
    /// Games at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
}

pub fn compare(args: &Args, variants: &[Variant], present: &Settings) -> Result<Report> {
    let played = play(args, variants, present)?;
    let unit = played[0].figure().map_or("control points", |(_, unit)| unit).to_owned();
    let figure = |game: &Played| game.figure().map_or(game.players[0].control_points as f64, |(figure, _)| figure);
    let figures: Vec<_> = played.iter().map(figure).collect();
    let scores: Vec<_> = played.into_iter().flat_map(|game| game.players.into_iter().next()).collect();
    let by_variant: Vec<_> = scores.chunks(args.rooms.len() * args.seeds as usize).collect();
    let figures: Vec<_> = figures.chunks(by_variant[0].len()).collect();
    let mut warnings = Vec::new();
    for (index, (Variant { label, .. }, games)) in variants.iter().zip(&by_variant).enumerate() {
        if let Some(error) = games.iter().flat_map(|game| game.errors.keys()).next() {
            warnings.push(format!("{label}: the bot failed in a game, so its figures are in doubt: {error}"));
        }
        if index > 0 && games.iter().zip(by_variant[0]).all(|(a, b)| a.totals == b.totals) {
            warnings.push(format!("{label}: has no effect: every game went just as under {}.", variants[0].label));
        }
    }
    let in_room = |games: &'_ [Score]| games.array_windows().all(|[a, b]| a.totals == b.totals);
    if args.seeds > 1 && scores.chunks(args.seeds as usize).all(in_room) {
        warnings.push("The seed changed nothing, so only the rooms give a spread. Add rooms, or --npc.".to_owned());
    }
    let rooms: Vec<_> = args.rooms.iter().map(RoomName::to_string).collect();
    let everywhere = view("All rooms", &by_variant);
    let each_room = rooms.iter().enumerate().map(|(index, room)| {
        view(
            room,
            &by_variant.iter().filter_map(|games| games.chunks(args.seeds as usize).nth(index)).collect::<Vec<_>>(),
        )
    });
    Ok(Report {
        title: format!(
            "Whole games of {} ticks in {}; seeds in each: {}",
            count(scores[0].ticks.into()),
            rooms.join(", "),
            args.seeds
        ),
        notes: vec![
            "Figures are mean ± standard deviation over the games.".to_owned(),
            format!("Gain is in {unit} over the first row, game for game, with its 95% interval."),
        ],
        header: ["Settings", "Control points", "Least to most", "Harvested", "CPU", "Gain", "Verdict"]
            .map(Into::into)
            .into(),
        rows: (0..variants.len()).map(|at| row(&variants[at], by_variant[at], figures[at], figures[0])).collect(),
        ticks: scores[0].checkpoints.iter().map(|standing| standing.tick).collect(),
        views: [everywhere].into_iter().chain(each_room).collect(),
        warnings,
    })
}

/// The games by variant, then room, then seed.
fn play(args: &Args, variants: &[Variant], present: &Settings) -> Result<Vec<Played>> {
    let scenario = args.scenario.as_deref().map(Scenario::find).transpose()?;
    let world = stock_rooms()?;
    for &room in &args.rooms {
        ensure!(
            world.iter().any(|it| it.name == room && it.spawn.is_some()),
            "the world has no room {room} to start in"
        );
    }
    let bundles = variants.iter().map(|it| Bundle::build(&it.apply(present)?, &[])).collect::<Result<Vec<_>>>()?;
    let ticks = args.ticks.or(scenario.as_ref().and_then(Scenario::ticks)).unwrap_or(DEFAULT_TICKS);
    // Every variant starts from the world that the present settings built.
    let start = |&room| {
        let mut game =
            Game { every: (ticks / CHECKPOINTS).max(1), npc: args.npc, ..Game::new(&bundles[0], room, ticks) };
        scenario.iter().try_for_each(|scenario| scenario.stage(&mut game)).map(|()| game)
    };
    let starts = args.rooms.iter().map(start).collect::<Result<Vec<_>>>()?;
    let seeded = || starts.iter().flat_map(|start| (1..=args.seeds).map(move |seed| (start, seed)));
    let plans: Vec<_> = bundles.iter().flat_map(|bundle| seeded().map(move |start| (bundle, start))).collect();
    Batch::new(plans.len(), plans.len() as u64 * u64::from(ticks), args.jobs)?.play(
        &plans,
        |&(bundle, (start, seed))| {
            let mut game = Game { seed, ..start.clone() };
            game.players[0].modules = bundle.modules.clone();
            game
        },
    )
}

/// `judged` and `present` hold each game's figure, under this variant and under the first.
fn row(variant: &Variant, games: &[Score], judged: &[f64], present: &[f64]) -> Row {
    let spread = |figure: fn(&Score) -> f64| Spread::of(&games.iter().map(figure).collect::<Vec<_>>());
    let points = spread(|game| game.control_points as f64);
    let (harvested, cpu) = (spread(|game| game.total("energyHarvested")), spread(|game| game.cpu.mean));
    let mut pairs: Vec<_> = games.iter().map(|game| &game.home).zip(judged.iter().zip(present)).collect();
    // A seed that changed nothing repeats a game, and is no more evidence.
    pairs.dedup();
    let gain = Spread::of(&pairs.iter().map(|&(_, (ours, theirs))| ours - theirs).collect::<Vec<_>>());
    let compared = !variant.changes.is_empty();
    let cells = vec![
        format!("{} ± {}", count(points.mean), count(points.deviation)),
        format!("{} to {}", count(points.least), count(points.most)),
        format!("{} ± {}", count(harvested.mean), count(harvested.deviation)),
        format!("{:.2} ± {:.2}", cpu.mean, cpu.deviation),
        if compared { gain.to_string() } else { String::new() },
        if compared { gain.verdict().to_owned() } else { String::new() },
    ];
    let game = |(game, figure): (&Score, _)| json!({ "room": game.home, "controlPoints": game.control_points, "figure": figure, "rclAt": game.rcl_at });
    let games: Vec<_> = games.iter().zip(judged).map(game).collect();
    let figures = json!({ "controlPoints": points, "harvested": harvested, "cpu": cpu, "gain": gain, "games": games });
    Row { label: variant.label.clone(), cells, figures }
}

fn view(name: &str, by_variant: &[&[Score]]) -> View {
    let chart = |title: &str, figure: fn(&Standing) -> f64| {
        let mean = |games: &[Score], at: usize| {
            let values: Option<Vec<_>> = games.iter().map(|game| game.checkpoints.get(at).map(figure)).collect();
            values.map(|values| Spread::of(&values).mean)
        };
        let points = by_variant[0][0].checkpoints.len();
        Chart::new(title, by_variant.iter().map(|games| (0..points).map(|at| mean(games, at)).collect()))
    };
    let charts = vec![
        chart("control points", |at| at.control_points as f64),
        chart("harvested", |at| at.harvested as f64),
        chart("creeps", |at| at.creeps.into()),
        chart("CPU", |at| at.cpu),
    ];
    View { name: name.to_owned(), postures: Vec::new(), charts }
}
