//! `formicary tune`: what other settings would do, shown by replaying the field or by playing whole games.

mod axis;
mod games;
mod judge;
mod page;
mod race;
mod replays;
mod report;
mod search;
mod story;
mod trace;
mod variant;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgGroup, ValueEnum, value_parser};
use formicary::pheromone::{RECORDING_SEGMENTS, Recording, closest, room_name};
use formicary::settings::Settings;
use screeps::RoomName;

use self::page::Page;
use self::report::Report;
use self::story::Story;
use super::progress::spinner;
use super::project::{FILE_NAME, Project};
use super::remote::{Patience, Session};
use super::sim::check_writable;
use super::terminal::print;

/// A full ring of segments is 4 MB. Anything far beyond that is some other file.
const MAX_RECORDING_BYTES: u64 = 256 << 20;

const EXAMPLES: &str = "Examples:
  formicary tune raid --try decayFactors.defense=0.9
  formicary tune game.rec --sweep falloff=0.2..0.8 --html report.html
  formicary tune --sim --try decayFactors.build=0.8
  formicary tune --search decayFactors.peril=100..6000 --scenario prowler";

/// Compare settings side by side, on a story, a recording or whole games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("played").multiple(true))]
#[command(mut_group("table", |group| group.requires("played")))]
pub struct Args {
    /// A recording's file, or a story: scout, raid, siege, nuke, lost-remote or empire [default: raid]
    #[arg(conflicts_with = "played")]
    source: Option<String>,
    /// Fetch the recording from the server of this target
    #[arg(long, value_name = "TARGET", conflicts_with_all = ["played", "source"])]
    from: Option<String>,
    /// Settings to compare with the present ones: PATH=VALUE[,PATH=VALUE…] or a .toml file. Give it once for each
    #[arg(long = "try", value_name = "SETTINGS")]
    tries: Vec<String>,
    /// Try one setting at several values: PATH=FROM..TO[:COUNT] or PATH=A,B,C
    #[arg(long, value_name = "PATH=RANGE")]
    sweep: Option<String>,
    /// The room whose curves the terminal shows [default: the most troubled nest]
    #[arg(long, value_parser = room_name, conflicts_with = "played")]
    room: Option<RoomName>,
    /// Also write the comparison as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the story or recording to a file
    #[arg(long, value_name = "FILE", conflicts_with = "played")]
    save: Option<PathBuf>,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    patience: Patience,
    /// Play whole games on the official engine
    #[arg(long, group = "played", help_heading = "Whole games")]
    sim: bool,
    /// Play whole games to find the best values in these ranges. A decay factor's may be given as half-lives in ticks
    #[arg(long, value_name = "PATH=LOW..HIGH", num_args = 1.., group = "played", help_heading = "Whole games")]
    #[arg(conflicts_with_all = ["tries", "sweep"])]
    search: Vec<String>,
    /// The sets of values that a search starts with [default: 4, and 4 more for each setting]
    #[arg(long, requires = "search", value_parser = value_parser!(u32).range(2..=256), help_heading = "Whole games")]
    candidates: Option<u32>,
    #[command(flatten)]
    games: games::Args,
}

pub fn run(args: Args) -> Result<()> {
    // What can go wrong with the output is found out now, and not after an hour of games.
    args.html.iter().chain(&args.save).try_for_each(|file| check_writable(file))?;
    let source = args.source.as_ref().and_then(|source| fs::canonicalize(source).ok());
    let page_file = args.html.as_ref().and_then(|file| file.canonicalize().ok());
    ensure!(source.is_none() || source != page_file, "--html would overwrite the recording");
    let page = args.html.as_ref().map(|_| Page::prepare()).transpose()?;

    let project = Project::find()?;
    let present = project.settings(None)?;
    let label = if project.path().is_some() { FILE_NAME } else { "defaults" };
    let report = if !args.search.is_empty() {
        search::run(&args.search, args.candidates, &args.games, label, &present)?
    } else if args.sim {
        let variants = variant::parse(label, &present, &args.tries, args.sweep.as_deref())?;
        games::Course::prepare(&args.games, &present)?.compare(&variants, 1, None)?
    } else {
        replay(&args, &project, label, present)?
    };
    if let Some((page, file)) = page.zip(args.html) {
        write(&file, &page.showing(&report)?)?;
    }
    print(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.to_string() })
}

fn replay(args: &Args, project: &Project, label: &str, present: Settings) -> Result<Report> {
    let source = args.source.as_deref().unwrap_or("raid");
    let (title, label, text) = match (&args.from, Story::named(source)) {
        (Some(target), _) => (target.as_str(), "recorded", fetch_recording(project, target, args.patience)?),
        (None, Some(story)) if !Path::new(source).is_file() => (story.synopsis(), label, story.record(&present.swarm)),
        (None, _) => (source, "recorded", read_recording(source)?),
    };
    let recording = Recording::parse(&text).map_err(|cause| anyhow!("cannot replay {title}: {cause}"))?;
    if let Some(file) = &args.save {
        write(file, &text)?;
    }
    let present = Settings { swarm: recording.settings().clone(), ..present };
    let variants = variant::parse(label, &present, &args.tries, args.sweep.as_deref())?;
    replays::compare(title, &recording, &variants, args.room)
}

fn fetch_recording(project: &Project, target: &str, patience: Patience) -> Result<String> {
    let mut session = Session::open(project.target(Some(target))?.host()?, patience)?;
    let _progress = spinner(format!("Reading the recording from {}", session.address));
    let mut text = String::new();
    for id in RECORDING_SEGMENTS {
        let page = session.segment(id)?;
        if Recording::is_page(&page) {
            text.extend([&page, "\n"]);
        }
    }
    ensure!(!text.is_empty(), "{target} has no recording yet: the bot must run for 50 ticks with `recording = true`");
    Ok(text)
}

fn write(file: &Path, text: &str) -> Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}

fn read_recording(file: &str) -> Result<String> {
    let size = fs::metadata(file).map(|file| file.len()).map_err(|_| {
        let stories: Vec<_> = Story::value_variants().iter().map(|story| story.name()).collect();
        match closest(file, stories.iter().map(String::as_str)) {
            Some(story) => anyhow!("there is no file or story `{file}`; did you mean `{story}`?"),
            None => anyhow!("there is no file `{file}`, and the stories are {}", stories.join(", ")),
        }
    })?;
    ensure!(size <= MAX_RECORDING_BYTES, "{file} is over {} MiB, the limit for a recording", MAX_RECORDING_BYTES >> 20);
    fs::read_to_string(file).with_context(|| format!("cannot read {file}"))
}
