//! `formicary rollback`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::backups::{self, Backup};
use super::restorer::{Restorer, is_restorer};
use super::slot::{Place, Slot, is_formicary};
use crate::cli::project::Project;
use crate::cli::remote::{Memories, Patience};

/// Put back the code that the last deploy replaced
///
/// Another bot gets its Memory back too, and the segments that Formicary filled are emptied. Each further rollback
/// goes one deploy further back. The code and Memory that it replaces are saved.
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// Use this branch instead of the target's
    #[arg(long)]
    branch: Option<String>,
    /// Restore this backup instead of the latest
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Restore only the code, and leave Memory and segments as they are
    #[arg(long)]
    without_memory: bool,
    /// How long to wait for each shard to take its Memory
    #[arg(long, value_name = "SECONDS", default_value_t = 180)]
    wait: u32,
    #[command(flatten)]
    patience: Patience,
}

pub fn run(args: Args) -> Result<()> {
    let target = Project::find()?.target(args.target.as_deref())?.on_branch(args.branch.as_deref())?;
    let mut slot = Slot::open(&target, args.patience)?;
    let is_active = slot.is_active();
    // A backup that would change nothing was left by an upload that failed.
    let differs = |it: &Backup| Some(&it.modules) != slot.current.as_ref() || (is_active && it.ran.is_some());
    let (file, backup) = match &args.from {
        Some(file) => (file.clone(), backups::read(file)?),
        None => slot.backups.latest(differs)?.with_context(|| {
            format!("there is no earlier code for {target}: no deploy from this machine is left to undo")
        })?,
    };
    // Memory belongs to whichever branch runs.
    let with_memory = is_active && !args.without_memory && !backup.memory.is_empty();
    let memory = match &mut slot.place {
        Place::Server { session, .. } if with_memory => session
            .memories()
            .context("cannot save Memory, so nothing was changed (--without-memory restores only the code)")?,
        _ => Memories::new(),
    };
    let replaced = Backup { modules: slot.current.clone().unwrap_or_default(), memory, ran: None };
    if slot.current.is_some() && !is_restorer(&replaced.modules) {
        let kept =
            if args.from.is_some() { slot.backups.push(&replaced)? } else { slot.backups.set_aside(&replaced)? };
        println!("Saved the code{} being replaced in {}", if with_memory { " and Memory" } else { "" }, kept.display());
    }

    let again = format!("`formicary rollback {} --from {}`", target.name, file.display());
    let mut restored = Ok(());
    match &mut slot.place {
        Place::Server { session, branches } if is_active => {
            let patience = Duration::from_secs(args.wait.into());
            let ran = backup.ran.as_ref().filter(|&ran| branches.iter().any(|it| it.branch == *ran));
            if with_memory {
                let sweep = ran.is_some() || !is_formicary(&backup.modules);
                let restorer = Restorer { saved: &backup.memory, current: &replaced.memory, sweep, patience };
                restored = restorer.run(session, &target.branch);
            }
            // Whatever became of Memory, a bot must run again.
            let deadline = Instant::now() + patience;
            let unfinished = || format!("the rollback is unfinished, and no bot may be running; {again} finishes it");
            if let Some(ran) = ran {
                session.within_limits(deadline, |it| it.activate(ran)).with_context(unfinished)?;
                println!("Made `{}` the active branch again.", session.safe(ran));
            }
            session
                .within_limits(deadline, |it| it.upload(&target.branch, &backup.modules))
                .with_context(unfinished)?;
        }
        _ => slot.replace(&backup.modules)?,
    }
    println!("Restored {} modules to {target}.", backup.modules.len());
    restored.with_context(|| format!("Memory was not restored ({again} tries again while that branch is active)"))?;
    if args.from.is_none() {
        slot.backups.pop_through(&file)?;
    }
    if with_memory {
        println!("Restored Memory.");
    } else if !backup.memory.is_empty() || !is_formicary(&backup.modules) {
        println!("Memory and segments were left as they are.");
    }
    Ok(())
}
