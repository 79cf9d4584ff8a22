//! Runs the real `formicary` program, and through it the real engine.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// The bot with the checkout's settings, built once for the whole run.
pub static BUNDLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bundle");
    succeed(formicary().args(["build", "--out"]).arg(&folder));
    folder
});

/// The program, standing in the checkout, and blind to the credentials of whoever runs the tests.
pub fn formicary() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_formicary"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SCREEPS_")) {
        command.env_remove(name);
    }
    // `.ci/run` sets this to 0, and so tests the build that players get.
    if std::env::var_os("FORMICARY_QUICK").is_none() {
        command.env("FORMICARY_QUICK", "1");
    }
    command.current_dir(CHECKOUT).env("RUST_BACKTRACE", "0").env("FORMICARY_STEADY_CPU", "1");
    command
}

/// Everything that a command printed, on either stream.
pub fn printed(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}

/// Runs a command that must succeed, and gives its standard output.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed:\n{}", printed(&output));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command that must fail without a panic, and gives all that it printed.
pub fn fail(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{command:?} did not fail cleanly:\n{}", printed(&output));
    printed(&output)
}

/// `formicary sim` on the built bot.
pub fn sim(options: &[&str]) -> Command {
    let mut command = formicary();
    command.args(["sim", "--bot"]).arg(&*BUNDLE).args(options);
    command
}

/// Plays a game with `sim`'s options and gives its report.
pub fn play(options: &[&str]) -> Value {
    serde_json::from_str(&succeed(sim(options).arg("--json"))).unwrap()
}

/// Plays `tests/engine/scenarios/NAME.js` until it returns 'stop', or for `--ticks`, and gives the report.
/// What its `result` returns is the report's `scenario`; `passed: false` there fails the test.
pub fn scenario(name: &str, options: &[&str]) -> Value {
    scenario_with(name, &[], options)
}

pub fn scenario_with(name: &str, variables: &[(&str, &str)], options: &[&str]) -> Value {
    let file = format!("{CHECKOUT}/tests/engine/scenarios/{name}.js");
    let until_stopped: &[&str] = if options.contains(&"--ticks") { &[] } else { &["--ticks", "50000"] };
    let mut command = sim(&[&["--scenario", &file, "--json"], until_stopped, options].concat());
    serde_json::from_str(&succeed(command.envs(variables.iter().copied()))).unwrap()
}

/// A scenario that judges itself must say `passed: true`, with no script error or crash on the way.
pub fn passes(name: &str, options: &[&str]) -> Value {
    passes_with(name, &[], options)
}

pub fn passes_with(name: &str, variables: &[(&str, &str)], options: &[&str]) -> Value {
    let report = scenario_with(name, variables, options);
    assert_eq!(report["scenario"]["passed"], true, "{:#}", report["scenario"]);
    assert_eq!(report["players"][0]["errors"], serde_json::json!({}));
    report
}
