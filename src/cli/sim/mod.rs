//! `formicary sim`: a game on the official engine, on this machine.

mod summary;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use formicary::pheromone::{RECORDING_SEGMENTS, Recording, room_name};
use screeps::RoomName;

use super::bundle::Bundle;
use super::copy::Origin;
use super::engine::{Event, Game, Report, Table};
use super::progress::GameProgress;
use super::project::Project;
use super::watch::{Pace, Page, Source, Wish};

const DEFAULT_TICKS: u32 = 4_000;
const WATCHED_TICKS: u32 = 1_000_000;
const INTERRUPTED_EXIT: i32 = 130;
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Play the bot on the official engine, on this machine
#[derive(clap::Args)]
pub struct Args {
    /// The first room, in a world that runs from W0N0 to W10N10
    #[arg(long, default_value = "W8N3", value_parser = room_name, conflicts_with = "load")]
    room: RoomName,
    #[command(flatten)]
    table: Table,
    /// Seeds the engine's dice
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Play a folder that `build` wrote, instead of building
    #[arg(long, value_name = "FOLDER")]
    bot: Option<PathBuf>,
    #[command(flatten)]
    origin: Origin,
    /// Save the world at the end, or at Ctrl-C; with --from, save the copy before it is played
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the bot's recording of the pheromones, for `formicary tune`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Ticks between checkpoints
    #[arg(long, value_name = "TICKS", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    every: u32,
    /// Show the game on a page in your browser, with controls, for a million ticks unless --ticks says otherwise
    #[arg(long)]
    ui: bool,
    /// The page's port on 127.0.0.1 [default: 21080, or any free one]
    #[arg(long, requires = "ui")]
    port: Option<u16>,
    /// Show the game console
    #[arg(long)]
    log: bool,
    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let game = args.game()?;
    let report = play(&game, args.port)?;
    if let Some(file) = &args.record {
        let segments = &report.players[0].segments;
        let text: String = RECORDING_SEGMENTS
            .filter_map(|id| segments.get(&id.to_string()).filter(|text| Recording::is_page(text)).cloned())
            .collect();
        fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))?;
    }
    if args.json {
        println!("{}", serde_json::to_string(&report)?);
    } else {
        summary::print(&report);
    }
    if INTERRUPTED.load(Ordering::Relaxed) {
        process::exit(INTERRUPTED_EXIT);
    }
    ensure!(report.scenario["passed"] != false, "the scenario did not pass");
    Ok(())
}

/// Plays under a progress bar until the end or Ctrl-C, and serves the page of a live game.
pub fn play(game: &Game, port: Option<u16>) -> Result<Report> {
    let page = game.live.then(|| Page::open(port, Source::Sim(Pace::FIRST))).transpose()?;
    let running = game.start()?;
    if let Some(page) = &page {
        let remote = running.remote.clone();
        remote.wish(&Wish::Pace(Pace::FIRST));
        page.serve(move |wish| remote.wish(&wish));
    }
    let remote = running.remote.clone();
    ctrlc::set_handler(move || match INTERRUPTED.swap(true, Ordering::Relaxed) {
        false => remote.stop(),
        true => process::exit(INTERRUPTED_EXIT),
    })?;
    let progress = GameProgress::new("Playing", game.ticks);
    running.finish(|event| match (event, &page) {
        (Event::Frame { frame }, Some(page)) => page.show(frame),
        (Event::Note { text }, Some(page)) => page.note(text),
        _ => progress.show(event),
    })
}

impl Args {
    fn game(&self) -> Result<Game> {
        let scenario = self.table.scenario()?;
        self.save.iter().chain(&self.record).try_for_each(|file| check_writable(file))?;
        let target = self.origin.target()?;
        let bundle = match &self.bot {
            Some(folder) => Bundle::read(folder)?,
            None => Bundle::build(&Project::find()?.settings(target.as_ref())?, &[])?,
        };
        let Self { seed, every, log, ui: live, .. } = *self;
        let mut game = self.table.game(&bundle, self.room, DEFAULT_TICKS)?;
        let ticks = if live { self.table.ticks.unwrap_or(WATCHED_TICKS) } else { game.ticks };
        game = Game { ticks, seed, every, log, live, save: self.save.clone(), ..game };
        game.copy = target.map(|target| self.origin.fetch(&target, game.save.take())).transpose()?;
        scenario.iter().try_for_each(|scenario| scenario.stage(&mut game))?;
        Ok(game)
    }
}

/// Finds out now, not after an hour's play, that the result cannot be kept.
pub fn check_writable(file: &Path) -> Result<()> {
    ensure!(!file.is_dir(), "{} is a folder: give a file's name", file.display());
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    tempfile::tempfile_in(folder).map(drop).with_context(|| format!("cannot write in {}", folder.display()))
}
