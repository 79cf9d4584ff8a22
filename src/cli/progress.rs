//! Shows on standard error that slow work is going on.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::engine::{Event, Standing};
use super::terminal::harmless;

/// Spins until dropped. Where there is no terminal, the message is printed once.
pub fn spinner(message: impl Into<String>) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style).with_message(message.into());
    if bar.is_hidden() {
        eprintln!("{}", bar.message());
    }
    bar.enable_steady_tick(Duration::from_millis(120));
    bar.with_finish(ProgressFinish::AndClear)
}

/// A bar over a number of steps, until dropped. Where there is no terminal, the title is printed once.
pub fn steps(title: &str, count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:20} {pos}/{len}, {eta} left").expect("it is valid");
    let bar = ProgressBar::new(count as u64).with_style(style).with_prefix(title.to_owned());
    if bar.is_hidden() {
        eprintln!("{title}");
    }
    bar.with_finish(ProgressFinish::AndClear)
}

/// A bar over a game's ticks. Where there is no terminal, each checkpoint is a line.
pub struct GameProgress(ProgressBar);

impl GameProgress {
    pub fn new(title: &str, ticks: u32) -> Self {
        let template = "{prefix} {bar:20} {human_pos}/{human_len} ticks, {eta} left  {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::new(ticks.into()).with_style(style).with_prefix(title.to_owned());
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, event: &Event) {
        match event {
            Event::Progress(standing) => {
                self.0.set_position(standing.tick.into());
                self.0.set_message(describe(standing));
            }
            Event::Checkpoint(standing) if self.0.is_hidden() => {
                eprintln!("{} tick {}: {}", self.0.prefix(), standing.tick, describe(standing));
            }
            Event::Log { text } => self.0.suspend(|| eprintln!("{}", harmless(text))),
            _ => {}
        }
    }
}

fn describe(standing: &Standing) -> String {
    let levels: Vec<_> = standing.rcl.values().map(u8::to_string).collect();
    format!(
        "RCL {}, {} points, {} harvested, {} creeps, {:.1} CPU",
        if levels.is_empty() { "none".to_owned() } else { levels.join("+") },
        HumanCount(standing.control_points.max(0) as u64),
        HumanCount(standing.harvested),
        standing.creeps,
        standing.cpu
    )
}
