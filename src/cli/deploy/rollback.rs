//! `formicary rollback`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::backups;
use super::slot::Slot;
use crate::cli::project::Project;
use crate::cli::remote::Patience;

/// Put back the code that the last deploy replaced
///
/// Each further rollback goes one deploy further back. The code that it replaces is saved too.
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
    #[command(flatten)]
    patience: Patience,
}

pub fn run(args: Args) -> Result<()> {
    let target = Project::find()?.target(args.target.as_deref())?.on_branch(args.branch.as_deref())?;
    let mut slot = Slot::open(&target, args.patience)?;
    let (file, code) = match &args.from {
        Some(file) => (file.clone(), backups::read(file)?),
        None => slot.backups.latest_other_than(slot.current.as_ref())?.with_context(|| {
            format!("there is no earlier code for {target}: no deploy from this machine is left to undo")
        })?,
    };
    if let Some(current) = &slot.current {
        let kept = if args.from.is_some() { slot.backups.push(current)? } else { slot.backups.set_aside(current)? };
        println!("Saved the code being replaced in {}", kept.display());
    }
    slot.replace(&code)?;
    if args.from.is_none() {
        slot.backups.pop_through(&file)?;
    }
    println!("Restored {} modules to {target}.", code.len());
    Ok(())
}
