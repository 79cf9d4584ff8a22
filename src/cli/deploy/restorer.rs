//! Puts Memory back, by running `javascript/restorer` in the bot's place for a few ticks.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::leftovers::parse;
use crate::cli::progress::spinner;
use crate::cli::remote::{Code, Memories, Session};

const MAIN: &str = include_str!("../../../javascript/restorer/main.js");
const DATA_MODULE: &str = "restoring";
const ALLIES_SEGMENT: u8 = 90;

pub struct Restorer<'a> {
    pub saved: &'a Memories,
    pub current: &'a Memories,
    /// Whether to empty the segments that Formicary filled.
    pub sweep: bool,
    /// For each shard.
    pub patience: Duration,
}

impl Restorer<'_> {
    /// Leaves the restorer in `branch`, which must be the active one. A shard that fails does not stop the others.
    pub fn run(&self, session: &mut Session, branch: &str) -> Result<()> {
        let changed = self.saved.iter().filter(|&(shard, memory)| self.current.get(shard) != Some(memory));
        let outcomes: Vec<_> = changed.map(|(shard, memory)| self.restore(session, branch, shard, memory)).collect();
        outcomes.into_iter().collect()
    }

    fn restore(&self, session: &mut Session, branch: &str, shard: &str, memory: &str) -> Result<()> {
        ensure!(session.is_in_world()?, "the server runs no code until you place a spawn");
        let place = if shard.is_empty() { "the server".into() } else { session.safe(shard) };
        let _waiting = spinner(format!("Restoring Memory on {place}"));
        let deadline = Instant::now() + self.patience;
        let code = self.code(shard, memory);
        session.within_limits(deadline, |session| session.upload(branch, &code))?;
        loop {
            sleep(session.poll_interval());
            if session.within_limits(deadline, |session| session.whole_memory(shard))?.as_deref() == Some(memory) {
                return Ok(());
            }
            let seconds = self.patience.as_secs();
            ensure!(Instant::now() < deadline, "{place} played too few ticks in {seconds} s; --wait allows longer");
        }
    }

    fn code(&self, shard: &str, memory: &str) -> Code {
        let current = self.current.get(shard).map_or_default(|text| parse(text));
        let data = format!(
            "module.exports = {{ shard: {}, sweep: {}, unmarked: {:?}, memory: {} }};",
            json!((self.saved.len() > 1).then_some(shard)),
            self.sweep,
            unmarked_segments(&current["formicary"]),
            literal(memory)
        );
        Code::from_iter([("main".into(), MAIN.into()), (DATA_MODULE.into(), data.into())])
    }
}

/// Whether a rollback was cut short and left this behind.
pub fn is_restorer(code: &Code) -> bool {
    code.contains_key(DATA_MODULE) && code.get("main").is_some_and(|main| main == MAIN)
}

/// Requests to allies were unsigned in format 1.
fn unmarked_segments(ours: &Value) -> Vec<u8> {
    Vec::from_iter((ours["allies"]["format"] == 1).then_some(ALLIES_SEGMENT))
}

/// In single quotes, since JSON is full of double ones, and an upload escapes each escape again.
fn literal(json: &str) -> String {
    format!("'{}'", json.replace('\\', r"\\").replace('\'', r"\'").replace('\n', r"\n").replace('\r', r"\r"))
}
