//! Plays many games at once, under one progress bar.

use std::num::NonZero;
use std::path::PathBuf;
use std::{fs, thread};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::game::{Event, Game};
use super::report::Report;
use crate::cli::bundle::fingerprint;

pub struct Batch {
    bar: ProgressBar,
    pool: rayon::ThreadPool,
    /// A folder that keeps each finished game, so that it is not played again.
    pub journal: Option<PathBuf>,
}

impl Batch {
    /// For `games` of `ticks` in all. With no `jobs`, one game is played on each core.
    pub fn new(games: usize, ticks: u64, jobs: Option<NonZero<usize>>) -> Result<Self> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% ({eta} left)")?;
        let bar = ProgressBar::new(ticks).with_style(style).with_message(format!("Playing {games} games"));
        if bar.is_hidden() {
            eprintln!("{}", bar.message());
        }
        let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        Ok(Self { bar: bar.with_finish(ProgressFinish::AndClear), pool, journal: None })
    }

    /// The report of each plan's game, in order. A game holds a whole bot, so each is made only as it starts.
    pub fn play<P: Sync>(&self, plans: &[P], game: impl Fn(&P) -> Game + Sync) -> Result<Vec<Report>> {
        self.pool.install(|| plans.par_iter().with_max_len(1).map(|plan| self.play_one(&game(plan))).collect())
    }

    fn play_one(&self, game: &Game) -> Result<Report> {
        let name = |folder: &PathBuf| serde_json::to_vec(game).map(|game| folder.join(fingerprint([game])));
        let (file, mut shown) = (self.journal.as_ref().map(name).transpose()?, 0);
        // One that was cut off as it was written does not parse, and is played again.
        let kept = file.as_ref().and_then(|file| serde_json::from_slice(&fs::read(file).ok()?).ok());
        let report = match kept {
            Some(report) => report,
            None => game.start()?.finish(|event| {
                if let Event::Progress(standing) = event {
                    self.bar.inc((standing.tick - std::mem::replace(&mut shown, standing.tick)).into());
                }
            })?,
        };
        self.bar.inc(game.ticks.saturating_sub(shown).into());
        file.map(|file| fs::write(file, serde_json::to_vec(&report)?)).transpose()?;
        Ok(report)
    }
}
