//! `formicary deploy`, `formicary rollback`, which undoes it, and `formicary tidy`.

mod backups;
mod leftovers;
mod restorer;
pub mod rollback;
mod slot;
pub mod tidy;

use std::time::Duration;

use anyhow::{Context, Result};
use formicary::settings::{Settings, Tuning};

pub use leftovers::Leftovers;
use slot::{Place, Slot};
pub use slot::{as_code, is_formicary};

use super::bundle::Bundle;
use super::progress::spinner;
use super::project::{Destination, Project};
use super::remote::{Branch, Patience, RateLimit, Session};

/// Build the bot, upload it, and see it tick
///
/// The code that it replaces is saved first, with Memory if another bot is running; `formicary rollback` puts them back.
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// Use this branch instead of the target's
    #[arg(long)]
    branch: Option<String>,
    /// Make the branch the one that runs
    #[arg(long)]
    activate: bool,
    /// Build and say what would happen, without contacting the server
    #[arg(long)]
    dry_run: bool,
    /// Do not save another bot's Memory
    #[arg(long)]
    without_memory: bool,
    /// How long to wait for the new code's first tick; 0 does not wait
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    wait: u32,
    #[command(flatten)]
    patience: Patience,
}

pub fn run(args: Args) -> Result<()> {
    let project = Project::find()?;
    let target = project.target(args.target.as_deref())?.on_branch(args.branch.as_deref())?;
    let settings = project.settings(Some(&target))?;
    let login = match &target.destination {
        Destination::Server(host) => format!(", signed in by {}", host.credentials()?.origin),
        Destination::Folder(_) => String::new(),
    };
    let bundle = Bundle::build(&settings, &target.features)?;
    println!("Built {}: {}", bundle.build, bundle.checked_size()?);
    if args.dry_run {
        println!("Would deploy to {target}{login}. Nothing was contacted.");
        return Ok(());
    }

    let code = as_code(&bundle.modules)?;
    let mut slot = Slot::open(&target, args.patience)?;
    if let Some(backup) = slot.backup_before(&code, !args.without_memory)? {
        let file = slot.backups.push(&backup)?;
        match (backup.modules != code, !backup.memory.is_empty()) {
            (true, true) => println!("Saved the old code and Memory in {}", file.display()),
            (true, false) => println!("Saved the old code in {}", file.display()),
            (false, true) => println!("Saved Memory in {}", file.display()),
            (false, false) => {}
        }
    }
    if slot.current.as_ref() == Some(&code) {
        println!("Nothing to upload: {target} already has this build.");
    } else {
        slot.replace(&code)?;
        println!("Deployed to {}{target}.", if slot.current.is_none() { "the new " } else { "" });
    }
    match &mut slot.place {
        Place::Server { session, branches } => {
            if args.see_it_tick(session, branches, &target.branch, &bundle.build)? {
                // The deploy has succeeded, whether or not this can be read.
                live_changes(session, settings).ok().flatten().inspect(|changes| println!("Note: {changes}"));
            }
            Ok(())
        }
        Place::Folder(_) => {
            println!("The game client uploads it while it is open; it runs if `{}` is active there.", target.branch);
            Ok(())
        }
    }
}

/// In words, what was changed in the game's console and now overrides `deployed`.
pub fn live_changes(session: &mut Session, deployed: Settings) -> Result<Option<String>> {
    let (tuning, _) = Tuning::restore(deployed, &session.memory("formicary.tuning")?.to_string());
    let lines: String = tuning.differences().iter().map(|difference| format!("\n  {difference}")).collect();
    let cure = "ants.config() prints them for that file, and ants.undo(\"all\") drops them";
    Ok((!lines.is_empty())
        .then(|| session.safe(&format!("changes from the console override deploy.toml; {cure}{lines}"))))
}

impl Args {
    /// Gives whether a tick was seen. Not seeing one that was expected is an error.
    fn see_it_tick(&self, session: &mut Session, branches: &[Branch], branch: &str, build: &str) -> Result<bool> {
        let active = branches.iter().find(|it| it.is_active()).map(|it| it.branch.as_str());
        if active != Some(branch) {
            if !self.activate {
                let running = active.map_or("none".into(), |name| format!("`{}`", session.safe(name)));
                println!("It is not running: the active branch is {running}. --activate switches to `{branch}`.");
                return Ok(false);
            }
            session.activate(branch)?;
            println!("Made `{branch}` the active branch.");
        }
        if self.wait == 0 {
            return Ok(false);
        }
        match self.await_first_tick(session, build) {
            Err(limit) if limit.is::<RateLimit>() => {
                println!("Could not look for a tick: {limit}, with `formicary doctor`.");
                Ok(false)
            }
            seen => seen.context("the code is deployed but not ticking (`formicary rollback` undoes the deploy)"),
        }
    }

    fn await_first_tick(&self, session: &mut Session, build: &str) -> Result<bool> {
        if !session.is_in_world()? {
            println!(
                "It is not running yet: place your spawn with `formicary start` or in the game, and the colony starts by itself."
            );
            return Ok(false);
        }
        let waiting = spinner("Waiting for a tick");
        let stamp = session.await_tick(Some(build), Duration::from_secs(self.wait.into()))?;
        drop(waiting);
        println!("Ticking: build {build} played tick {}.", stamp.tick);
        Ok(true)
    }
}
