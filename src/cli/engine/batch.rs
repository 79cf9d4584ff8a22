//! Plays many games at once, under one progress bar.

use std::num::NonZero;
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::{Event, Game, Report};

pub struct Batch {
    bar: ProgressBar,
    pool: rayon::ThreadPool,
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
        Ok(Self { bar: bar.with_finish(ProgressFinish::AndClear), pool })
    }

    /// The report of each plan's game, in order. A game holds a whole bot, so each is made only as it starts.
    pub fn play<P: Sync>(&self, plans: &[P], game: impl Fn(&P) -> Game + Sync) -> Result<Vec<Report>> {
        let play_one = |plan: &P| {
            let mut shown = 0;
            game(plan).start()?.finish(|event| {
                if let Event::Progress(standing) = event {
                    self.bar.inc((standing.tick - std::mem::replace(&mut shown, standing.tick)).into());
                }
            })
        };
        self.pool.install(|| plans.par_iter().with_max_len(1).map(play_one).collect())
    }
}
