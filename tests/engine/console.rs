//! The game console, visuals and stats.

use crate::support::passes;

#[test]
fn every_example_in_the_console_manual_prints_what_it_shows() {
    passes("manual_console", &["--room", "W1N1"]);
}

#[test]
fn every_example_in_troubleshooting_prints_what_it_shows() {
    passes("manual_troubleshooting", &["--room", "W1N1"]);
}

#[test]
fn commands_settings_visuals_stats_and_the_watchdog_hold_up_in_the_game() {
    passes("commands", &[]);
}

#[test]
fn every_example_in_the_manual_of_orders_prints_what_it_shows() {
    passes("manual_orders", &["--room", "W1N1"]);
}
