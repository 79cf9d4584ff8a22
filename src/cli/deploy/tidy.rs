//! `formicary tidy`.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::backups::Backup;
use super::leftovers::Leftovers;
use super::slot::{Place, Slot, is_formicary};
use crate::cli::project::Project;
use crate::cli::remote::Patience;

/// Save Memory, and clear what another bot left in it
///
/// Leftovers cost CPU on every tick. `formicary rollback --from FILE` puts them back.
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml [default: the only one with credentials]
    target: Option<String>,
    /// Use this branch instead of the target's
    #[arg(long)]
    branch: Option<String>,
    /// How long to wait for each shard to clear it
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    wait: u32,
    #[command(flatten)]
    patience: Patience,
}

pub fn run(args: Args) -> Result<()> {
    let target = Project::find()?.target(args.target.as_deref())?.on_branch(args.branch.as_deref())?;
    let mut slot = Slot::open(&target, args.patience)?;
    let running = slot.current.clone().filter(|code| slot.is_active() && is_formicary(code));
    let Place::Server { session, .. } = &mut slot.place else {
        bail!("`{}` is a folder, and this needs a server", target.name)
    };
    let modules = running.with_context(|| format!("Formicary is not running on {target}, so Memory may be in use"))?;
    let backup = Backup { modules, memory: session.memories().context("cannot save Memory")?, ran: None };
    let shards = Leftovers::by_shard(&backup.memory);
    if shards.is_empty() {
        println!("Memory holds nothing of another bot's.");
        return Ok(());
    }
    let file = slot.backups.set_aside(&backup)?;
    slot.backups.complete(&backup.memory)?;
    println!("Saved Memory; `formicary rollback {} --from {}` puts it back.", target.name, file.display());
    for (shard, leftovers) in shards {
        let deadline = Instant::now() + Duration::from_secs(args.wait.into());
        session.type_on_shard(shard, &Leftovers::clearing())?;
        while !session
            .within_limits(deadline, |it| it.whole_memory(shard))?
            .is_some_and(|it| Leftovers::of(&it).is_empty())
        {
            ensure!(
                Instant::now() < deadline,
                "Memory was not cleared in {} s. `formicary doctor` checks that the bot ticks",
                args.wait
            );
            sleep(session.poll_interval());
        }
        println!("{}", session.safe(format!("Cleared {leftovers}. {shard}").trim_end()));
    }
    Ok(())
}
