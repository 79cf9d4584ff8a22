//! `formicary build`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::bundle::{Bundle, Module, read_seal, write_modules};
use super::project::Project;
use super::setup;

/// Build the bot into a folder of modules
#[derive(clap::Args)]
pub struct Args {
    /// Where the modules go
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    /// Build with this target's settings and features
    #[arg(long)]
    target: Option<String>,
    /// Make an npm package that a private server can run as an NPC player
    #[arg(long)]
    npc: bool,
}

pub fn run(args: Args) -> Result<()> {
    let project = Project::find()?;
    let target = args.target.as_deref().map(|name| project.target(Some(name))).transpose()?;
    let settings = project.settings(target.as_ref())?;
    let mut bundle = Bundle::build(&settings, target.as_ref().map_or(&[], |target| &target.features))?;
    let size = bundle.checked_size()?;
    check_free(&args.out, &bundle)?;
    if args.npc {
        embed_wasm(&mut bundle)?;
    }
    write_modules(&bundle.modules, &args.out)?;
    if args.npc {
        write_manifest(&args.out)?;
    }
    // A build of the other kind left this, under the same module name.
    let stale = args.out.join(if args.npc { "bot.wasm" } else { "bot.js" });
    if stale.exists() {
        fs::remove_file(stale)?;
    }
    println!("Built {} in {}: {size}", bundle.build, args.out.display());
    Ok(())
}

/// Only an earlier build may be written over.
fn check_free(folder: &Path, bundle: &Bundle) -> Result<()> {
    let is_a_build = fs::read_to_string(folder.join("settings.js")).is_ok_and(|text| read_seal(&text).is_some());
    let names = bundle.modules.keys().flat_map(|name| [format!("{name}.js"), format!("{name}.wasm")]);
    match names.chain(["package.json".into()]).find(|name| !is_a_build && folder.join(name).exists()) {
        Some(name) => bail!("{} has a {name} that formicary did not write: choose another --out", folder.display()),
        None => Ok(()),
    }
}

fn embed_wasm(bundle: &mut Bundle) -> Result<()> {
    let template = fs::read_to_string(setup::source()?.join("javascript/npc/bot.js"))?;
    for module in bundle.modules.values_mut() {
        if let Module::Binary { binary } = module {
            *module = Module::Script(template.replace("@WASM@", binary));
        }
    }
    Ok(())
}

/// One that is there already may have been edited for publishing, and stays.
fn write_manifest(folder: &Path) -> Result<()> {
    let manifest = json!({
        "name": "screeps-bot-formicary",
        "version": env!("CARGO_PKG_VERSION"),
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "license": env!("CARGO_PKG_LICENSE"),
        "main": "main.js",
        "screeps_bot": true,
    });
    let file = folder.join("package.json");
    if !file.exists() {
        fs::write(file, format!("{manifest:#}\n"))?;
    }
    Ok(())
}
