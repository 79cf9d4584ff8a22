//! `formicary sim`: a game on the official engine, on this machine.

mod summary;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use formicary::pheromone::{RECORDING_SEGMENTS, Recording, room_name};
use screeps::{RoomName, RoomXY};

use super::bundle::Bundle;
use super::copy::Origin;
use super::engine::{Event, Game, Scenario, tile};
use super::progress::GameProgress;
use super::project::Project;
use super::watch::{Pace, Page, Source, Wish};

const DEFAULT_TICKS: u32 = 4_000;
const INTERRUPTED_EXIT: i32 = 130;
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Play the bot on the official engine, on this machine
#[derive(clap::Args)]
pub struct Args {
    /// The first room, in a world that runs from W0N0 to W10N10
    #[arg(long, default_value = "W8N3", value_parser = room_name, conflicts_with = "load")]
    room: RoomName,
    /// The first spawn's tile [default: the most open ground]
    #[arg(long, value_name = "X,Y", value_parser = tile, conflicts_with = "load")]
    spawn: Option<RoomXY>,
    /// How long to play [default: 4000, a named game's own length, or a million with --ui]
    #[arg(long, default_value_if("ui", "true", "1000000"))]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Each player's CPU limit [default: 100, or in a copy your own]
    #[arg(long, value_parser = value_parser!(u32).range(1..=500))]
    cpu: Option<u32>,
    /// Each new player's Global Control Level: how many rooms it may own
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=100), conflicts_with = "load")]
    gcl: u32,
    /// Seeds the engine's dice
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Let invaders, strongholds, power banks and deposits appear
    #[arg(long)]
    npc: bool,
    /// Skip to the late game: free buildings and energy, and a level each 250 ticks up to LEVEL
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=8))]
    grow: Option<u8>,
    /// Another bot's folder of modules, as FOLDER, FOLDER@ROOM or FOLDER@ROOM:X,Y; may be repeated
    #[arg(long, value_name = "FOLDER", value_parser = Rival::parse)]
    rival: Vec<Rival>,
    /// Play a folder that `build` wrote, instead of building
    #[arg(long, value_name = "FOLDER")]
    bot: Option<PathBuf>,
    /// A named game, such as prowler, raids, siege or choked, or a JavaScript module that stages and judges the game
    #[arg(long, value_name = "GAME|FILE")]
    scenario: Option<PathBuf>,
    /// Continue a saved world
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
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
    /// Show the game on a page in your browser, with controls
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

#[derive(Clone)]
struct Rival {
    folder: PathBuf,
    room: Option<RoomName>,
    spawn: Option<RoomXY>,
}

impl Rival {
    fn parse(text: &str) -> Result<Self, String> {
        // Folders of npm packages have an @ of their own.
        let Some((folder, place)) = text.rsplit_once('@').filter(|_| !Path::new(text).exists()) else {
            return Ok(Self { folder: text.into(), room: None, spawn: None });
        };
        let (room, spawn) = place.split_once(':').map_or((place, None), |(room, spawn)| (room, Some(spawn)));
        Ok(Self { folder: folder.into(), room: Some(room_name(room)?), spawn: spawn.map(tile).transpose()? })
    }
}

pub fn run(args: Args) -> Result<()> {
    let game = args.game()?;
    let page = args.ui.then(|| Page::open(args.port, Source::Sim(Pace::FIRST))).transpose()?;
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
    let report = running.finish(|event| match (event, &page) {
        (Event::Frame { frame }, Some(page)) => page.show(frame),
        (Event::Note { text }, Some(page)) => page.note(text),
        _ => progress.show(event),
    })?;
    drop(progress);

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

impl Args {
    fn game(&self) -> Result<Game> {
        let (scenario, load) = (self.scenario.as_deref().map(Scenario::find).transpose()?, existing(&self.load)?);
        self.save.iter().chain(&self.record).try_for_each(|file| check_writable(file))?;
        let target = self.origin.target()?;
        let bundle = match &self.bot {
            Some(folder) => Bundle::read(folder)?,
            None => Bundle::build(&Project::find()?.settings(target.as_ref())?, &[])?,
        };
        let Self { seed, every, npc, log, grow, .. } = *self;
        let ticks = self.ticks.or(scenario.as_ref().and_then(Scenario::ticks)).unwrap_or(DEFAULT_TICKS);
        let fresh = Game::new(&bundle, self.room, ticks);
        let mut game = Game { seed, every, npc, log, grow, load, save: self.save.clone(), ..fresh };
        game.live = self.ui;
        let player = &mut game.players[0];
        (player.at, player.cpu, player.gcl) = (self.spawn, self.cpu, self.gcl);
        for rival in &self.rival {
            game.add_rival(&rival.folder, rival.room, rival.spawn)?;
        }
        game.copy = target.map(|target| self.origin.fetch(&target, game.save.take())).transpose()?;
        scenario.iter().try_for_each(|scenario| scenario.stage(&mut game))?;
        Ok(game)
    }
}

fn existing(file: &Option<PathBuf>) -> Result<Option<PathBuf>> {
    let Some(file) = file else { return Ok(None) };
    ensure!(file.is_file(), "there is no file {}", file.display());
    Ok(Some(std::path::absolute(file)?))
}

/// Finds out now, not after an hour's play, that the result cannot be kept.
pub fn check_writable(file: &Path) -> Result<()> {
    ensure!(!file.is_dir(), "{} is a folder: give a file's name", file.display());
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    tempfile::tempfile_in(folder).map(drop).with_context(|| format!("cannot write in {}", folder.display()))
}
