//! Shows on standard error that slow work is going on.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
