//! `formicary bench field`: what each part of the field is worth, shown by freezing it in a game.

use std::num::NonZero;

use anyhow::{Context, Result};
use clap::value_parser;
use formicary::pheromone::{choose, room_name};
use formicary::settings::Settings;
use screeps::RoomName;
use serde::Serialize;

use crate::cli::bundle::Bundle;
use crate::cli::engine::{Batch, Frozen, Game, Named, Report};
use crate::cli::spread::Spread;
use crate::cli::terminal::{count, harmless, signed, table};

/// Each part with the game that judges it. One game for each, or luck would win some row.
const ROWS: [(&str, &str); 13] = [
    ("expand", "founding"),
    ("harvest", "choked"),
    ("build", "wreck"),
    ("upgrade", "bequest"),
    ("defense", "healers"),
    ("war", "breach"),
    ("siege", "relief"),
    ("logistics", "spoils"),
    ("nukeTarget", "assault"),
    ("peril", "prowler"),
    ("payoff", "thief"),
    (DIFFUSION, "relief"),
    ("posture", "overrun"),
];
const DIFFUSION: &str = "diffusion";
/// So much that the bot never rations it, which would make a game depend on the machine.
const CPU: u32 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// What to freeze: any of the nine signals, peril, payoff, diffusion or posture [default: each in turn]
    #[arg(value_delimiter = ',', value_parser = row)]
    rows: Vec<usize>,
    /// Judge the rows by this game, in place of each one's own
    #[arg(long, value_parser = Named::parse)]
    game: Option<Named>,
    /// Pairs of games for each row
    #[arg(long, default_value_t = 6, value_parser = value_parser!(u32).range(1..=100))]
    seeds: u32,
    /// The first nest's room
    #[arg(long, default_value = "W7N3", value_parser = room_name)]
    room: RoomName,
    /// The length of every game [default: each game's own]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Games at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
    /// Print the rows as JSON, with every game's figure
    #[arg(long)]
    json: bool,
}

fn row(typed: &str) -> Result<usize, String> {
    choose("row", typed, &ROWS.map(|(name, _)| name))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    name: &'static str,
    game: &'static str,
    unit: String,
    /// The figure of each seed.
    living: Vec<f64>,
    frozen: Vec<f64>,
    /// Living less frozen, seed for seed.
    gain: Spread,
    verdict: &'static str,
    /// The first error of the bot in any of the games.
    error: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let chosen = ROWS.iter().enumerate().filter(|(at, _)| args.rows.is_empty() || args.rows.contains(at));
    let rows = chosen.map(|(_, &(name, game))| Ok((name, args.game.map_or_else(|| Named::parse(game), Ok)?)));
    let rows = play(args, &rows.collect::<Result<Vec<_>, String>>().map_err(anyhow::Error::msg)?)?;
    if args.json {
        println!("{}", serde_json::to_string(&rows)?);
        return Ok(());
    }
    let cells = |row: &Row| {
        let [living, frozen] = [&row.living, &row.frozen].map(|figures| signed(Spread::of(figures).mean));
        let figures = [living, frozen].map(|figure| figure.trim_start_matches('+').to_owned());
        let words = [row.name, row.game, &row.unit].map(str::to_owned);
        words.into_iter().chain(figures).chain([row.gain.to_string(), row.verdict.to_owned()]).collect()
    };
    let header = ["Frozen", "Game", "Figure", "Living", "Frozen", "Gain", "The living field is"];
    println!("{}\n", table(header, rows.iter().map(cells)));
    println!(
        "Seeds: {}, in {}. Figures are means. Gain is living less frozen, seed for seed, with its 95% interval.",
        count(args.seeds.into()),
        args.room
    );
    for (name, error) in rows.iter().filter_map(|row| Some((row.name, row.error.as_ref()?))) {
        println!("warning: {name}: the bot failed in a game, so its figures are in doubt: {}", harmless(error));
    }
    Ok(())
}

/// The living games come first, since they give the means. Rows that have one game share them.
fn play(args: &Args, rows: &[(&'static str, Named)]) -> Result<Vec<Row>> {
    let mut settings = Settings::default();
    let bundle = Bundle::build(&settings, &[])?;
    settings.swarm.falloff = 0.0;
    let undiffused = Bundle::build(&settings, &[])?;

    let (mut games, mut places) = (Vec::<(Named, Game)>::new(), Vec::new());
    for &(_, named) in rows {
        let known = games.iter().position(|(it, _)| *it == named);
        places.push(known.unwrap_or(games.len()));
        if known.is_none() {
            let mut game = Game::new(&bundle, args.room, args.ticks.unwrap_or(named.ticks));
            (game.players[0].cpu, game.unhurried) = (Some(CPU), true);
            named.stage(&mut game)?;
            games.push((named, game));
        }
    }
    let seeds = args.seeds as usize;
    let by_seed = |count| (0..count).flat_map(|at| (1..=args.seeds).map(move |seed| (at, seed))).collect::<Vec<_>>();
    let ticks: u64 = (0..games.len()).chain(places.iter().copied()).map(|at| u64::from(games[at].1.ticks)).sum();
    let batch = Batch::new((games.len() + rows.len()) * seeds, ticks * seeds as u64, args.jobs)?;

    let living =
        batch.play(&by_seed(games.len()), |&(at, seed)| Game { seed, metered: true, ..games[at].1.clone() })?;
    let living: Vec<_> = living.chunks(seeds).collect();
    let frozen = batch.play(&by_seed(rows.len()), |&(at, seed)| {
        let mut game = Game { seed, ..games[places[at]].1.clone() };
        match rows[at].0 {
            DIFFUSION => game.players[0].modules = undiffused.modules.clone(),
            name => game.frozen = Some(Frozen { name, means: living[places[at]][seed as usize - 1].means.clone() }),
        }
        game
    })?;
    let pairs = places.iter().map(|&at| living[at]).zip(frozen.chunks(seeds));
    rows.iter().zip(pairs).map(|(&(name, game), (living, frozen))| Row::of(name, game, living, frozen)).collect()
}

impl Row {
    fn of(name: &'static str, game: Named, living: &[Report], frozen: &[Report]) -> Result<Self> {
        let figures = |games: &[Report]| games.iter().map(|it| Some(it.figure()?.0)).collect::<Option<Vec<_>>>();
        let error = living.iter().chain(frozen).flat_map(|game| game.players[0].errors.keys()).next().cloned();
        let unit = living[0].figure().map_or_default(|(_, unit)| unit.to_owned());
        let (living, frozen) = figures(living).zip(figures(frozen)).context("a game gave no figure")?;
        let gain = Spread::of(&living.iter().zip(&frozen).map(|(living, frozen)| living - frozen).collect::<Vec<_>>());
        let verdict = if living == frozen { "no different" } else { gain.verdict() };
        Ok(Self { name, game: game.name, unit, living, frozen, gain, verdict, error })
    }
}

#[cfg(test)]
mod tests {
    use formicary::pheromone::SwarmSettings;

    use super::*;

    #[test]
    fn every_signal_has_a_row_and_every_row_a_game() {
        assert!(SwarmSettings::default().signal_names().into_iter().all(|name| row(name).is_ok()));
        assert!(ROWS.iter().all(|(_, game)| Named::parse(game).is_ok()));
    }
}
