//! Compares settings by whole games: each plays the same rooms with the same seeds.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::value_parser;
use formicary::pheromone::room_name;
use formicary::settings::Settings;
use screeps::RoomName;
use serde_json::json;

use super::judge::{Judge, numbers};
use super::report::{Chart, Report, Row, View};
use super::variant::Variant;
use crate::cli::bundle::Bundle;
use crate::cli::engine::{Batch, Game, Report as Played, Score, Standing, Table, stock_rooms};
use crate::cli::spread::Spread;
use crate::cli::terminal::{count, signed};

const CHECKPOINTS: u32 = 50;
const DEFAULT_TICKS: u32 = 3_000;
/// The interval from two games is about nine times as wide as from six, and could confirm nothing.
const LEAST_GAMES: u32 = 6;

#[derive(clap::Args)]
#[group(id = "games", requires = "played", multiple = true, args = ["rooms", "seeds", "judge", "jobs"])]
#[command(next_help_heading = "Whole games")]
pub struct Args {
    /// The rooms to start in
    #[arg(long, value_delimiter = ',', default_value = "W8N3,W7N3,W2N8", value_parser = room_name)]
    #[arg(conflicts_with = "load")]
    rooms: Vec<RoomName>,
    /// Games in each room [default: enough for 6 in all, and at least 2]
    #[arg(long, value_parser = value_parser!(u32).range(1..=100))]
    seeds: Option<u32>,
    /// The figure to compare: points, harvest, lost (body parts), cpu, or a key of the scenario's result, after a - if
    /// less is better [default: the scenario's `figure`, or points]
    #[arg(long, value_name = "FIGURE", value_parser = Judge::parse, allow_hyphen_values = true)]
    judge: Option<Judge>,
    /// Games at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    table: Table,
}

/// The games that every set of settings plays.
pub struct Course<'a> {
    args: &'a Args,
    present: &'a Settings,
    /// One for each room, from the world that the present settings built.
    pub starts: Vec<Game>,
}

/// One of the starts, and a seed.
pub type Deal = (usize, u32);

impl<'a> Course<'a> {
    pub fn prepare(args: &'a Args, present: &'a Settings) -> Result<Self> {
        let (scenario, world) = (args.table.scenario()?, stock_rooms()?);
        let rooms = if args.table.load.is_some() { &args.rooms[..1] } else { &args.rooms };
        for &room in rooms {
            let is_fit = world.iter().any(|it| it.name == room && it.spawn.is_some());
            ensure!(is_fit, "the world has no room {room} to start in");
        }
        let bundle = Bundle::build(present, &[])?;
        let start = |&room| {
            let mut game = args.table.game(&bundle, room, DEFAULT_TICKS)?;
            // Unless CPU is what is being tried, a busy machine must not decide a game.
            game.unhurried = args.table.cpu.is_none() && args.table.load.is_none();
            game.every = (game.ticks / CHECKPOINTS).max(1);
            scenario.iter().try_for_each(|scenario| scenario.stage(&mut game)).map(|()| game)
        };
        Ok(Self { args, present, starts: rooms.iter().map(start).collect::<Result<_>>()? })
    }

    fn seeds(&self) -> u32 {
        self.args.seeds.unwrap_or(LEAST_GAMES.div_ceil(self.starts.len() as u32).max(2))
    }

    /// Each of `variants` on each of `deals`, in that order.
    pub fn play(&self, variants: &[&Variant], deals: &[Deal], journal: Option<&Path>) -> Result<Vec<Played>> {
        let bundle = |it: &&Variant| Bundle::build(&it.apply(self.present)?, &[]);
        let bundles = variants.iter().map(bundle).collect::<Result<Vec<_>>>()?;
        let plans: Vec<_> = bundles.iter().flat_map(|bundle| deals.iter().map(move |deal| (bundle, deal))).collect();
        let mut batch = Batch::new(plans.len(), plans.len() as u64 * u64::from(self.starts[0].ticks), self.args.jobs)?;
        batch.journal = journal.map(Into::into);
        batch.play(&plans, |&(bundle, &(start, seed))| {
            let mut game = Game { seed, ..self.starts[start].clone() };
            game.players[0].modules = bundle.modules.clone();
            game
        })
    }

    pub fn judge(&self, game: &Played) -> Judge {
        self.args.judge.clone().unwrap_or_else(|| Judge::usual(game))
    }

    /// Plays every room with the seeds from `first_seed` up.
    pub fn compare(&self, variants: &[Variant], first_seed: u32, journal: Option<&Path>) -> Result<Report> {
        let seeds = self.seeds() as usize;
        let deals = (0..self.starts.len()).flat_map(|start| (first_seed..).take(seeds).map(move |seed| (start, seed)));
        let deals: Vec<_> = deals.collect();
        let played = self.play(&variants.iter().collect::<Vec<_>>(), &deals, journal)?;
        let judge = self.judge(&played[0]);
        let figures = played.iter().map(|game| judge.figure(game)).collect::<Result<Vec<_>>>()?;
        let figures: Vec<_> = figures.chunks(deals.len()).collect();
        let scores: Vec<_> = played.iter().map(|game| &game.players[0]).collect();
        let by_variant: Vec<_> = scores.chunks(deals.len()).collect();
        let rooms: Vec<_> = by_variant[0].iter().step_by(seeds).map(|game| game.home.as_str()).collect();
        let each_room = rooms.iter().enumerate().map(|(index, room)| {
            view(room, &by_variant.iter().filter_map(|games| games.chunks(seeds).nth(index)).collect::<Vec<_>>())
        });
        let gain = format!("In {}, over the first row, game for game, with its 95% interval", judge.unit(&played[0]));
        let (header, meanings) = Report::columns([
            ("Control points", "Mean ± standard deviation over the games"),
            ("Least to most", "Control points in the worst game and the best"),
            ("Harvested", "Energy, likewise"),
            ("Parts lost", "Body parts of the creeps that were killed, likewise"),
            ("CPU", "For each tick, likewise"),
            ("Gain", &gain),
            ("Verdict", "Better or worse only if that interval leaves out zero"),
        ]);
        let games = variants.iter().zip(played.chunks(deals.len()));
        let ticks = count(scores[0].ticks.into());
        Ok(Report {
            title: format!("Whole games of {ticks} ticks in {}; seeds in each: {seeds}", rooms.join(", ")),
            notes: games.clone().filter_map(|(variant, games)| scenario_means(variant, games)).collect(),
            header,
            meanings,
            rows: games.zip(&figures).map(|((it, games), judged)| row(it, games, judged, figures[0])).collect(),
            ticks: scores[0].checkpoints.iter().map(|standing| standing.tick).collect(),
            views: [view("All rooms", &by_variant)].into_iter().chain(each_room).collect(),
            warnings: warnings(variants, &by_variant, seeds),
            advice: Vec::new(),
        })
    }
}

fn warnings(variants: &[Variant], by_variant: &[&[&Score]], seeds: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, (Variant { label, .. }, games)) in variants.iter().zip(by_variant).enumerate() {
        if let Some(error) = games.iter().flat_map(|game| game.errors.keys()).next() {
            warnings.push(format!("{label}: the bot failed in a game, so its figures are in doubt: {error}"));
        }
        if index > 0 && games.iter().zip(by_variant[0]).all(|(a, b)| a.totals == b.totals) {
            warnings.push(format!("{label}: has no effect: every game went just as under {}.", variants[0].label));
        }
    }
    let is_same = |games: &[&Score]| games.array_windows().all(|[a, b]| a.totals == b.totals);
    if seeds > 1 && by_variant.iter().flat_map(|games| games.chunks(seeds)).all(is_same) {
        warnings.push("The seed changed nothing, so only the rooms give a spread. Add rooms, or --npc.".to_owned());
    }
    warnings
}

fn scenario_means(variant: &Variant, games: &[Played]) -> Option<String> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    games.iter().flat_map(numbers).for_each(|(key, value)| values.entry(key).or_default().push(value));
    let words = |(key, values): (&&String, &Vec<f64>)| match Spread::of(values).mean {
        mean if mean.abs() < 10.0 => format!("{key} {mean:.2}"),
        mean => format!("{key} {}", signed(mean).trim_start_matches('+')),
    };
    let means: Vec<_> = values.iter().map(words).collect();
    (!means.is_empty()).then(|| format!("The scenario's mean result under {}: {}.", variant.label, means.join(", ")))
}

/// `judged` and `present` hold each game's figure, under this variant and under the first.
fn row(variant: &Variant, games: &[Played], judged: &[f64], present: &[f64]) -> Row {
    let scores = || games.iter().map(|game| &game.players[0]);
    let spread = |figure: fn(&Score) -> f64| Spread::of(&scores().map(figure).collect::<Vec<_>>());
    let (points, cpu) = (spread(|game| game.control_points as f64), spread(|game| game.cpu.mean));
    let (harvested, lost) = (spread(|game| game.total("energyHarvested")), spread(|game| game.total("creepsLost")));
    let mut pairs: Vec<_> = scores().map(|game| &game.home).zip(judged.iter().zip(present)).collect();
    // A seed that changed nothing repeats a game, and is no more evidence.
    pairs.dedup();
    let gain = Spread::of(&pairs.iter().map(|&(_, (ours, theirs))| ours - theirs).collect::<Vec<_>>());
    let compared = !variant.changes.is_empty();
    let whole = |it: &Spread| format!("{} ± {}", count(it.mean), count(it.deviation));
    let cells = vec![
        whole(&points),
        format!("{} to {}", count(points.least), count(points.most)),
        whole(&harvested),
        whole(&lost),
        format!("{:.2} ± {:.2}", cpu.mean, cpu.deviation),
        if compared { gain.to_string() } else { String::new() },
        if compared { gain.verdict().to_owned() } else { String::new() },
    ];
    let game = |(Played { players, scenario, .. }, figure): (&Played, _)| {
        let Score { home, control_points, rcl_at, .. } = &players[0];
        json!({ "room": home, "controlPoints": control_points, "figure": figure, "rclAt": rcl_at, "scenario": scenario })
    };
    let games: Vec<_> = games.iter().zip(judged).map(game).collect();
    let figures = json!({
        "controlPoints": points, "harvested": harvested, "lost": lost, "cpu": cpu,
        "gain": gain, "verdict": gain.verdict(), "games": games,
    });
    Row { label: variant.label.clone(), cells, figures }
}

fn view(name: &str, by_variant: &[&[&Score]]) -> View {
    let chart = |title: &str, figure: fn(&Standing) -> f64| {
        let mean = |games: &[&Score], at: usize| {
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
