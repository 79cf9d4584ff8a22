//! What the player has configured: `deploy.toml`, `.screeps.yaml` and the environment.

mod address;
mod credentials;
mod servers_file;
mod target;
mod targets_file;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use formicary::settings::Settings;

pub use address::Address;
pub use credentials::{Credentials, Login, Secret};
pub use target::{Destination, Host, Target};
use targets_file::Written;

use super::settings_file;

pub const FILE_NAME: &str = "deploy.toml";

pub struct Project {
    /// Where `deploy.toml` is, or would be.
    pub file: PathBuf,
    text: String,
    targets: Vec<Written>,
}

impl Project {
    /// Reads the nearest `deploy.toml` in this folder or above. With none, every setting has its default.
    pub fn find() -> Result<Self> {
        let here = env::current_dir()?;
        let Some(file) = here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.exists()) else {
            return Self::parse(FILE_NAME.into(), "");
        };
        let text = read_text(&file)?;
        Self::parse(file.strip_prefix(&here).unwrap_or(&file).to_owned(), &text)
    }

    fn parse(file: PathBuf, text: &str) -> Result<Self> {
        let targets = targets_file::read(text, &file)?;
        Ok(Self { file, text: text.to_owned(), targets })
    }

    /// The bot's settings, with a target's overrides on top.
    pub fn settings(&self, target: Option<&Target>) -> Result<Settings> {
        settings_file::read(&self.text, &self.file, target.map(|target| target.name.as_str()))
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }
}

fn read_text(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {} as UTF-8 text", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// An environment variable that is set to something.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
