//! Programs from conda-forge, for machines that cannot get them another way.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{install_once, is_installed, output_of};
use crate::cli::progress::spinner;

/// The path of `program`, if `folder` is a finished install that has it.
pub fn find(folder: &Path, program: &str) -> Option<PathBuf> {
    let places = std::env::join_paths([folder.join("bin"), folder.join("Library/bin"), folder.to_owned()]).ok()?;
    which::which_in(program, Some(places), folder).ok().filter(|_| is_installed(folder))
}

/// Installs `packages` in `folder` and gives the path of `program`.
pub fn install(folder: &Path, packages: &[&str], program: &str) -> Result<PathBuf> {
    install_once(folder, || {
        let installer = ["micromamba", "mamba", "conda"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
            .context("there is no micromamba, mamba or conda to install it with")?;
        let _progress = spinner(format!("Installing {} from conda-forge", packages.join(" and ")));
        let options = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
        output_of(Command::new(installer).args(options).arg(folder).args(packages)).map(drop)
    })?;
    find(folder, program).with_context(|| format!("{} has no {program}: delete that folder", folder.display()))
}
