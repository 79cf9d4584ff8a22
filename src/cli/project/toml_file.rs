//! The text of a `deploy.toml`, and places in it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use toml::de::DeTable;

pub struct TomlFile {
    /// Where it is, or would be.
    pub path: PathBuf,
    pub text: String,
}

impl TomlFile {
    /// Text that is copied from a page, the game's console included, may have spaces that only look like spaces.
    pub fn new(path: PathBuf, text: &str) -> Self {
        Self { path, text: without_swarm_at_the_top(&text.trim_start_matches('\u{feff}').replace('\u{a0}', " ")) }
    }

    /// No error quotes a line, since a player may have put a password on it.
    pub fn parse(&self) -> Result<DeTable<'_>> {
        let document = DeTable::parse(&self.text).map_err(|error| {
            let cure = match error.message().contains("duplicate key") {
                true => ". A setting or a [table] may stand only once: move this to the earlier one",
                false => "",
            };
            anyhow!("{}: {}{cure}", self.place(error.span().unwrap_or_default().start), error.message())
        });
        Ok(document?.into_inner())
    }

    pub fn line(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn place(&self, offset: usize) -> String {
        format!("{}, line {}", self.path.display(), self.line(offset))
    }
}

/// The console and the manual name a setting as `swarm.falloff`. Above the first table that makes a table, and TOML
/// would refuse the `[swarm]` further down. It means the same there without the prefix.
fn without_swarm_at_the_top(text: &str) -> String {
    let mut at_the_top = true;
    let lines = text.split_inclusive('\n').map(|line| {
        at_the_top &= !line.trim_start().starts_with('[');
        line.trim_start().strip_prefix("swarm.").filter(|_| at_the_top).unwrap_or(line)
    });
    lines.collect()
}
