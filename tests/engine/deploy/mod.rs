//! Deploying, as a player does it: from a folder of their own, with their own credentials file.

mod copy;
mod folders;
mod gateway;
mod official;
mod private;
pub mod server;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{formicary, printed};

pub struct Player {
    pub folder: TempDir,
    secrets: Vec<String>,
}

impl Player {
    /// The folder lies inside the checkout, so that the bot need not be compiled again.
    pub fn new(deploy_toml: &str, screeps_yaml: &str, secrets: &[&str]) -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::write(folder.path().join("deploy.toml"), deploy_toml).unwrap();
        fs::write(folder.path().join(".screeps.yaml"), screeps_yaml).unwrap();
        Self { folder, secrets: secrets.iter().map(|&secret| secret.into()).collect() }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = formicary();
        command.args(args).current_dir(&self.folder).env("FORMICARY_BACKUPS", self.folder.path().join("backups"));
        command.env("RUST_BACKTRACE", "full").env("RUST_LOG", "trace");
        command
    }

    /// Every run is also a check that no credential is printed.
    pub fn expect(&self, code: i32, command: &mut Command, words: &[&str]) -> String {
        let output = command.output().unwrap();
        let text = printed(&output);
        assert_eq!(output.status.code(), Some(code), "{text}");
        assert!(words.iter().all(|words| text.contains(words)), "expected {words:?} in:\n{text}");
        assert!(!self.secrets.iter().any(|secret| text.contains(secret)), "a credential shows in:\n{text}");
        text
    }

    pub fn succeeds(&self, args: &[&str], words: &[&str]) -> String {
        self.expect(0, &mut self.command(args), words)
    }

    pub fn fails(&self, args: &[&str], words: &[&str]) -> String {
        self.expect(1, &mut self.command(args), words)
    }
}
