//! Compares settings by whole games: each plays the same rooms with the same seeds.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use formicary::pheromone::room_name;
use formicary::settings::Settings;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use screeps::RoomName;
use serde_json::json;

use super::report::{Chart, Report, Row, View};
use super::variant::Variant;
use crate::cli::bundle::Bundle;
use crate::cli::engine::{Event, Game, Score, Standing, stock_rooms};
use crate::cli::terminal::count;

const CHECKPOINTS: u32 = 50;
/// Student's t at 95% for 1 to 10 degrees of freedom. The last serves for more, which errs on the side of doubt.
const T_95: [f64; 10] = [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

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
    /// The length of a game
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u32).range(1..))]
    ticks: u32,
    /// Let invaders and strongholds appear
    #[arg(long)]
    npc: bool,
    /// A script that stages events in each game, as for `sim`
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Games at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
}

pub fn compare(args: &Args, variants: &[Variant], present: &Settings) -> Result<Report> {
    let scores = play(args, variants, present)?;
    let by_variant: Vec<_> = scores.chunks(args.rooms.len() * args.seeds as usize).collect();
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
            count(args.ticks.into()),
            rooms.join(", "),
            args.seeds
        ),
        notes: vec![
            "Figures are mean ± standard deviation over the games.".to_owned(),
            "Gain is in control points over the first row, game for game, with its 95% interval.".to_owned(),
        ],
        header: ["Settings", "Control points", "Least to most", "Harvested", "CPU", "Gain", "Verdict"]
            .map(Into::into)
            .into(),
        rows: variants.iter().zip(&by_variant).map(|(variant, games)| row(variant, games, by_variant[0])).collect(),
        ticks: scores[0].checkpoints.iter().map(|standing| standing.tick).collect(),
        views: [everywhere].into_iter().chain(each_room).collect(),
        warnings,
    })
}

/// The scores by variant, then room, then seed.
fn play(args: &Args, variants: &[Variant], present: &Settings) -> Result<Vec<Score>> {
    let scenario = args
        .scenario
        .as_ref()
        .map(|file| file.canonicalize().with_context(|| format!("there is no file {}", file.display())));
    let scenario = scenario.transpose()?;
    let world = stock_rooms()?;
    for &room in &args.rooms {
        ensure!(
            world.iter().any(|it| it.name == room && it.spawn.is_some()),
            "the world has no room {room} to start in"
        );
    }
    let bundles = variants.iter().map(|it| Bundle::build(&it.apply(present)?, &[])).collect::<Result<Vec<_>>>()?;
    let starts = || args.rooms.iter().flat_map(|&room| (1..=args.seeds).map(move |seed| (room, seed)));
    let plans: Vec<_> = bundles.iter().flat_map(|bundle| starts().map(move |start| (bundle, start))).collect();

    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)")?;
    let bar = ProgressBar::new(plans.len() as u64 * u64::from(args.ticks)).with_style(style);
    bar.set_message(format!("Playing {} games", plans.len()));
    if bar.is_hidden() {
        eprintln!("{}", bar.message());
    }
    let play_one = |&(bundle, (room, seed)): &(&Bundle, (RoomName, u32))| {
        let every = (args.ticks / CHECKPOINTS).max(1);
        let game =
            Game { seed, every, npc: args.npc, scenario: scenario.clone(), ..Game::new(bundle, room, args.ticks) };
        let watch = |event: &Event| bar.inc(if matches!(event, Event::Checkpoint(_)) { every.into() } else { 0 });
        game.start()?.finish(watch)?.players.into_iter().next().context("the game had no player")
    };
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let scores = pool.install(|| plans.par_iter().with_max_len(1).map(play_one).collect());
    bar.finish_and_clear();
    scores
}

fn row(variant: &Variant, games: &[Score], present: &[Score]) -> Row {
    let spread = |figure: fn(&Score) -> f64| Spread::of(&games.iter().map(figure).collect::<Vec<_>>());
    let points = spread(|game| game.control_points as f64);
    let (harvested, cpu) = (spread(|game| game.total("energyHarvested")), spread(|game| game.cpu.mean));
    let mut pairs: Vec<_> =
        games.iter().zip(present).map(|(a, b)| (&a.home, a.control_points, b.control_points)).collect();
    // A seed that changed nothing repeats a game, and is no more evidence.
    pairs.dedup();
    let gain = Spread::of(&pairs.iter().map(|(_, ours, theirs)| (ours - theirs) as f64).collect::<Vec<_>>());
    let compared = !variant.changes.is_empty();
    let doubt = gain.interval.map_or_default(|interval| format!(" ± {}", count(interval)));
    let cells = vec![
        format!("{} ± {}", count(points.mean), count(points.deviation)),
        format!("{} to {}", count(points.least), count(points.most)),
        format!("{} ± {}", count(harvested.mean), count(harvested.deviation)),
        format!("{:.2} ± {:.2}", cpu.mean, cpu.deviation),
        if compared {
            format!("{}{}{doubt}", if gain.mean < 0.0 { '-' } else { '+' }, count(gain.mean.abs()))
        } else {
            String::new()
        },
        if compared { gain.verdict().to_owned() } else { String::new() },
    ];
    let game = |game: &Score| json!({ "room": game.home, "controlPoints": game.control_points, "rclAt": game.rcl_at });
    let games: Vec<_> = games.iter().map(game).collect();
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

#[derive(serde::Serialize)]
struct Spread {
    mean: f64,
    deviation: f64,
    least: f64,
    most: f64,
    /// Half the width of the mean's 95% interval. One value gives none.
    interval: Option<f64>,
}

impl Spread {
    fn of(values: &[f64]) -> Self {
        let size = values.len() as f64;
        let mean = values.iter().sum::<f64>() / size;
        let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0).max(1.0)).sqrt();
        let t = values.len().checked_sub(2).map(|index| T_95[index.min(T_95.len() - 1)]);
        let extreme = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(0.0);
        Self {
            mean,
            deviation,
            least: extreme(f64::min),
            most: extreme(f64::max),
            interval: t.map(|t| t * deviation / size.sqrt()),
        }
    }

    fn verdict(&self) -> &'static str {
        match self.interval {
            None => "too few games",
            Some(interval) if self.mean > interval => "better",
            Some(interval) if self.mean < -interval => "worse",
            Some(_) => "within the spread",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_counts_only_when_it_is_clear_of_the_spread() {
        let verdicts = [&[9.0, 10.0, 11.0][..], &[-9.0, -10.0, -11.0], &[-5.0, 10.0, 25.0], &[10.0]];
        assert_eq!(
            verdicts.map(|gains| Spread::of(gains).verdict()),
            ["better", "worse", "within the spread", "too few games"]
        );
        assert_eq!(Spread::of(&[9.0, 10.0, 11.0]).deviation, 1.0);
    }
}
