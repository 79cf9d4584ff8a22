//! The branch that a target names, on a server or in the game client's folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::backups::{Backup, Backups};
use super::restorer::is_restorer;
use crate::cli::bundle::{Modules, read_modules, read_seal, write_modules};
use crate::cli::project::{Destination, Target};
use crate::cli::remote::{Branch, Code, Patience, Session};

pub struct Slot {
    pub place: Place,
    branch: String,
    pub backups: Backups,
    /// What the branch holds, if it exists.
    pub current: Option<Code>,
}

pub enum Place {
    Server { session: Box<Session>, branches: Vec<Branch> },
    Folder(PathBuf),
}

impl Slot {
    pub fn open(target: &Target, patience: Patience) -> Result<Self> {
        let branch = target.branch.clone();
        match &target.destination {
            Destination::Server(host) => {
                let mut session = Box::new(Session::open(host, patience)?);
                let backups = Backups::open(&branch, &format!("{} {}", host.address, session.user()?.id))?;
                let branches = session.branches()?;
                let exists = branches.iter().any(|it| it.branch == branch);
                let current = exists.then(|| session.code(&branch)).transpose()?;
                Ok(Self { place: Place::Server { session, branches }, branch, backups, current })
            }
            Destination::Folder(scripts) => {
                let cure = "In the game client, Script, Open local folder shows it";
                ensure!(scripts.is_dir(), "there is no folder {}. {cure}", scripts.display());
                let backups = Backups::open(&branch, &scripts.canonicalize()?.to_string_lossy())?;
                let folder = scripts.join(&branch);
                let current = folder.exists().then(|| as_code(&read_modules(&folder)?)).transpose()?;
                Ok(Self { place: Place::Folder(folder), branch, backups, current })
            }
        }
    }

    /// The branch that runs. A folder does not tell.
    pub fn active(&self) -> Option<&str> {
        let Place::Server { branches, .. } = &self.place else { return None };
        branches.iter().find(|it| it.is_active()).map(|it| it.branch.as_str())
    }

    pub fn is_active(&self) -> bool {
        self.active() == Some(&self.branch)
    }

    /// What a deploy of `code` must keep: the code that it replaces and, while another bot runs, that bot's Memory.
    pub fn backup_before(&mut self, code: &Code, with_memory: bool) -> Result<Option<Backup>> {
        let old = self.current.clone().filter(|old| !is_restorer(old));
        let mut backup = Backup { modules: old.unwrap_or_else(|| code.clone()), ..Backup::default() };
        if let (Some(active), Place::Server { session, .. }) = (self.active().map(str::to_owned), &mut self.place) {
            let elsewhere = (active != self.branch).then(|| session.code(&active)).transpose()?;
            if !is_formicary(elsewhere.as_ref().unwrap_or(&backup.modules)) {
                backup.ran = elsewhere.map(|_| active);
                if with_memory {
                    let failed = "cannot save Memory, so nothing was changed (--without-memory deploys all the same)";
                    backup.memory = session.memories().context(failed)?;
                }
            }
        }
        Ok((backup.modules != *code || backup.ran.is_some()).then_some(backup))
    }

    /// Makes `code` the whole of the branch, which is created if need be.
    pub fn replace(&mut self, code: &Code) -> Result<()> {
        match &mut self.place {
            Place::Server { session, .. } => {
                if self.current.is_none() {
                    session.create_branch(&self.branch)?;
                }
                session.upload(&self.branch, code)
            }
            Place::Folder(folder) => {
                let modules: Modules = serde_json::from_value(code.clone().into()).context("this code is not files")?;
                write_modules(&modules, folder)?;
                // The client uploads every module that it finds.
                for (name, old) in self.current.iter().flatten() {
                    if code.get(name).is_none_or(|new| new.is_string() != old.is_string()) {
                        fs::remove_file(
                            folder.join(format!("{name}.{}", if old.is_string() { "js" } else { "wasm" })),
                        )?;
                    }
                }
                Ok(())
            }
        }
    }
}

/// Any build, edited or not.
pub fn is_formicary(code: &Code) -> bool {
    code.get("settings").and_then(|module| read_seal(module.as_str()?)).is_some()
}

pub fn as_code(modules: &Modules) -> Result<Code> {
    Ok(serde_json::from_value(serde_json::to_value(modules)?)?)
}
