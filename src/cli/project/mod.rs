//! What the player has configured: `deploy.toml`, `.screeps.yaml` and the environment.

mod address;
mod credentials;
mod servers_file;
mod settings_file;
mod target;
mod targets_file;
mod toml_file;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use formicary::settings::Settings;

pub use address::Address;
pub use credentials::{Credentials, Login, Secret};
pub use target::{Destination, Host, Target};
use targets_file::Written;
use toml_file::TomlFile;

pub const FILE_NAME: &str = "deploy.toml";

pub struct Project {
    file: TomlFile,
    targets: Vec<Written>,
}

impl Project {
    /// Reads the nearest `deploy.toml` in this folder or above. With none, every setting has its default.
    pub fn find() -> Result<Self> {
        let here = env::current_dir()?;
        let Some(file) = here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.exists()) else {
            return Self::parse(FILE_NAME.into(), "");
        };
        Self::read(file.strip_prefix(&here).unwrap_or(&file).to_owned())
    }

    pub fn read(path: PathBuf) -> Result<Self> {
        let text = read_text(&path)?;
        Self::parse(path, &text)
    }

    fn parse(path: PathBuf, text: &str) -> Result<Self> {
        let file = TomlFile::new(path, text);
        Ok(Self { targets: targets_file::read(&file)?, file })
    }

    /// The file that it was read from, if there is one.
    pub fn path(&self) -> Option<&Path> {
        Some(self.file.path.as_path()).filter(|path| path.exists())
    }

    /// The bot's settings, with a target's overrides on top.
    pub fn settings(&self, target: Option<&Target>) -> Result<Settings> {
        settings_file::read(&self.file, target.map(|target| target.name.as_str()))
    }

    pub fn folder(&self) -> &Path {
        self.file.path.parent().unwrap_or(Path::new(""))
    }
}

fn read_text(file: &Path) -> Result<String> {
    let text = fs::read_to_string(file).with_context(|| format!("cannot read {} as UTF-8 text", file.display()))?;
    let text = text.trim_start_matches('\u{feff}');
    ensure!(!text.trim_start().starts_with("```"), "{}: delete the ``` lines that were copied with it", file.display());
    Ok(text.to_owned())
}

/// An environment variable that is set to something.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
