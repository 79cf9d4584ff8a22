//! One game: what to play, and the driver process that plays it.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use screeps::{RoomName, RoomXY};
use serde::{Deserialize, Serialize};

use super::{Report, Standing};
use crate::cli::bundle::{Bundle, Modules};
use crate::cli::copy::Fetched;
use crate::cli::progress::GameProgress;
use crate::cli::setup::Server;
use crate::cli::watch::Wish;

#[derive(Clone, Serialize)]
pub struct Player {
    pub name: String,
    pub modules: Modules,
    /// With none, the free two-source room that is farthest from the other players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomName>,
    /// The first spawn's tile. With none, the most open ground.
    pub at: Option<RoomXY>,
    /// With none, 100, or in a copy the player's own limit.
    pub cpu: Option<u32>,
    pub gcl: u32,
}

#[derive(Clone, Serialize)]
pub struct Game {
    pub players: Vec<Player>,
    pub ticks: u32,
    pub seed: u32,
    /// Ticks between checkpoints.
    pub every: u32,
    /// Whether the server's invaders, strongholds, power banks and deposits appear.
    pub npc: bool,
    /// Whether the players' consoles become events.
    pub log: bool,
    /// Whether the game takes wishes, and gives frames and notes, for the live page.
    pub live: bool,
    /// Gives the first player its buildings, energy and levels up to this one.
    pub grow: Option<u8>,
    /// Whether buckets stay full and a tick may take seconds, so that a busy machine changes little.
    pub unhurried: bool,
    /// Whether the report gives each room's mean of every signal.
    pub metered: bool,
    pub frozen: Option<Frozen>,
    /// An absolute path.
    pub scenario: Option<PathBuf>,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    /// A server's world, to play in place of the stock one.
    pub copy: Option<Fetched>,
}

/// A signal, or the posture, that is held at the `means` of an earlier game's report.
#[derive(Clone, Serialize)]
pub struct Frozen {
    pub name: &'static str,
    pub means: serde_json::Value,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Event {
    Progress(Standing),
    Checkpoint(Standing),
    Log { text: String },
    Frame { frame: String },
    Note { text: String },
    Report { report: Report },
    Failed { message: String },
}

#[derive(Serialize)]
#[serde(tag = "command", rename_all = "camelCase")]
enum Command<'a> {
    Play(&'a Game),
    Stop,
    Wish(&'a Wish),
}

impl Game {
    /// Formicary alone at a fresh spawn, with 100 CPU.
    pub fn new(bundle: &Bundle, room: RoomName, ticks: u32) -> Self {
        let modules = bundle.modules.clone();
        Self::of(Player { name: "player".into(), modules, room: Some(room), at: None, cpu: None, gcl: 1 }, ticks)
    }

    pub fn of(player: Player, ticks: u32) -> Self {
        let (scenario, load, save) = (None, None, None);
        Self {
            players: vec![player],
            ticks,
            seed: 1,
            every: 2500,
            npc: false,
            log: false,
            live: false,
            grow: None,
            unhurried: false,
            metered: false,
            frozen: None,
            scenario,
            load,
            save,
            copy: None,
        }
    }

    /// Adds the bot in `folder`, with the first player's CPU and GCL.
    pub fn add_rival(&mut self, folder: &Path, room: Option<RoomName>, at: Option<RoomXY>) -> Result<()> {
        let modules = Bundle::read(folder)?.modules;
        let Player { cpu, gcl, .. } = self.players[0];
        self.players.push(Player { name: format!("rival{}", self.players.len()), modules, room, at, cpu, gcl });
        Ok(())
    }

    /// Plays to the end under a progress bar. Installs the server on first use.
    pub fn play(&self, title: &str) -> Result<Report> {
        let running = self.start()?;
        let progress = GameProgress::new(title, self.ticks);
        running.finish(|event| progress.show(event))
    }

    pub fn start(&self) -> Result<Running> {
        let mut command = Server::find_or_install()?.script("drive.js")?;
        let mut driver = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot start Node")?;
        let remote = Remote(Arc::new(Mutex::new(driver.stdin.take().context("Node has no input")?)));
        remote.send(&Command::Play(self));
        Ok(Running { driver, remote })
    }
}

/// Sends commands to a running game, from any thread.
#[derive(Clone)]
pub struct Remote(Arc<Mutex<ChildStdin>>);

impl Remote {
    /// Ends the game after this tick, with its report and its save.
    pub fn stop(&self) {
        self.send(&Command::Stop);
    }

    pub fn wish(&self, wish: &Wish) {
        self.send(&Command::Wish(wish));
    }

    /// A driver that no longer listens has ended, which `Running::finish` reports.
    fn send(&self, command: &Command) {
        if let (Ok(mut input), Ok(line)) = (self.0.lock(), serde_json::to_string(command)) {
            let _ = writeln!(input, "{line}");
        }
    }
}

/// The driver ends when this is dropped or, since its input closes, when this process dies.
pub struct Running {
    driver: Child,
    pub remote: Remote,
}

impl Running {
    pub fn finish(mut self, mut watch: impl FnMut(&Event)) -> Result<Report> {
        for line in BufReader::new(self.driver.stdout.take().context("Node has no output")?).lines() {
            let text = line?;
            // Whatever a scenario prints for itself is passed on as it is.
            match serde_json::from_str(&text).unwrap_or(Event::Log { text }) {
                Event::Report { report } => return Ok(report),
                Event::Failed { message } => bail!(message),
                event => watch(&event),
            }
        }
        bail!("the engine ended without a report ({})", self.driver.wait()?)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
