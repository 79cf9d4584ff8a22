//! Finds or installs what the tool needs: its own source, a Rust that targets wasm, Node and the server.

mod node;
mod rust;
mod server;
mod source;

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

pub use node::Node;
pub use rust::{WASM_TARGET, ensure_wasm_target};
pub use server::Server;
pub use source::source;

/// Lines of a failed program's output that an error quotes.
const QUOTED_LINES: usize = 15;

/// Holds only what can be installed or built again.
pub fn cache() -> Result<PathBuf> {
    let folder = match env::var_os("FORMICARY_CACHE").filter(|folder| !folder.is_empty()) {
        Some(folder) => std::path::absolute(folder)?,
        None => dirs::cache_dir().context("this account has no cache folder: set FORMICARY_CACHE")?.join("formicary"),
    };
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}: set FORMICARY_CACHE", folder.display()))?;
    Ok(folder)
}

/// Keeps other runs of the tool out of `folder` until the result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let path = folder.with_added_extension("lock");
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    if file.try_lock().is_err() {
        let _waiting = super::progress::spinner(format!("Waiting for another run to finish with {}", folder.display()));
        file.lock()?;
    }
    Ok(file)
}

fn is_installed(folder: &Path) -> bool {
    folder.join(".installed").exists()
}

/// Runs `install` unless it has once succeeded for `folder` and the result still passes `check`.
/// An interrupted or broken install starts afresh.
fn install_once(folder: &Path, install: impl FnOnce() -> Result<()>, check: impl Fn() -> Result<()>) -> Result<()> {
    let is_sound = || is_installed(folder) && check().is_ok();
    if is_sound() {
        return Ok(());
    }
    let _lock = lock(folder)?;
    if !is_sound() {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        install()?;
        check()?;
        fs::write(folder.join(".installed"), "")?;
    }
    Ok(())
}

/// What `command` prints, or an error that quotes the end of its complaints.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {program}"))?;
    if !output.status.success() {
        let complaints = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<_> = complaints.lines().collect();
        bail!("{program} failed:\n{}", lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n"));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
