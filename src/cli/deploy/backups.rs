//! Copies of the code and Memory that deploys replaced.
//! They live with the player's data, since a cache may be deleted.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::slot::is_formicary;
use crate::cli::bundle::{fingerprint, is_untouched};
use crate::cli::remote::{Code, Memories};
use crate::cli::setup::lock;

const FORMAT: u32 = 1;
/// Formicary's own builds can be made again, so only the latest stay. Any other code, and Memory, stays for good.
const OWN_BUILDS_KEPT: usize = 20;
const OWN_ENDING: &str = "-formicary.json";

#[derive(Serialize, Deserialize)]
struct Saved<B> {
    format: u32,
    #[serde(flatten)]
    backup: B,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    pub modules: Code,
    /// Empty if Memory was not saved.
    #[serde(default)]
    pub memory: Memories,
    /// The branch that was running another bot, if it was not this one.
    pub ran: Option<String>,
}

/// One branch's backups: a stack that `deploy` pushes and `rollback` pops.
pub struct Backups {
    folder: PathBuf,
    _lock: File,
}

impl Backups {
    /// `identity` tells this branch from those of other servers and accounts.
    pub fn open(branch: &str, identity: &str) -> Result<Self> {
        let root = std::env::var_os("FORMICARY_BACKUPS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let root = root.or_else(|| Some(dirs::data_dir()?.join("formicary/backups")));
        let root = root.context("this account has no data folder: set FORMICARY_BACKUPS")?;
        let name = branch.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let folder = root.join(format!("{name}-{}", fingerprint([identity, "\n", branch])));
        let _lock = lock(&folder).context("cannot keep a backup, so nothing was changed; set FORMICARY_BACKUPS")?;
        Ok(Self { folder, _lock })
    }

    pub fn push(&self, backup: &Backup) -> Result<PathBuf> {
        match files(&self.folder).pop().filter(|top| read(top).is_ok_and(|saved| saved == *backup)) {
            Some(top) => Ok(top),
            None => save(&self.folder, backup),
        }
    }

    /// Keeps what a rollback replaces, off the stack, so that the next rollback goes further back.
    pub fn set_aside(&self, backup: &Backup) -> Result<PathBuf> {
        save(&self.folder.join("undone"), backup)
    }

    pub fn latest(&self, is_wanted: impl Fn(&Backup) -> bool) -> Result<Option<(PathBuf, Backup)>> {
        for file in files(&self.folder).into_iter().rev() {
            let backup = read(&file)?;
            if is_wanted(&backup) {
                return Ok(Some((file, backup)));
            }
        }
        Ok(None)
    }

    /// Gives `memory` to the other bot's backup if that has none, so that a rollback brings it back after a `tidy`.
    pub fn complete(&self, memory: &Memories) -> Result<()> {
        match self.latest(|backup| !is_formicary(&backup.modules))? {
            Some((file, backup)) if backup.memory.is_empty() => {
                Ok(draft(&self.folder, &Backup { memory: memory.clone(), ..backup })?.persist(file).map(drop)?)
            }
            _ => Ok(()),
        }
    }

    /// Takes `restored`, and all above it, off the stack. The files stay, beside what was undone.
    pub fn pop_through(&self, restored: &Path) -> Result<()> {
        let undone = self.folder.join("undone");
        fs::create_dir_all(&undone)?;
        for file in files(&self.folder).iter().filter(|file| file.as_path() >= restored) {
            fs::rename(file, undone.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }
}

pub fn read(file: &Path) -> Result<Backup> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let saved: Saved<Backup> =
        serde_json::from_slice(&bytes).ok().with_context(|| format!("{} is not a backup", file.display()))?;
    ensure!(saved.format == FORMAT, "{} needs a newer formicary", file.display());
    Ok(saved.backup)
}

/// Oldest first.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    files.sort();
    files
}

fn draft(folder: &Path, backup: &Backup) -> Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec(&Saved { format: FORMAT, backup })?)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn save(folder: &Path, backup: &Backup) -> Result<PathBuf> {
    let is_build = serde_json::from_value(backup.modules.clone().into()).is_ok_and(|modules| is_untouched(&modules));
    let is_own = is_build && backup.memory.is_empty() && backup.ran.is_none();
    let millis = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
    let file = folder.join(format!("{millis}{}", if is_own { OWN_ENDING } else { ".json" }));
    let write = || -> Result<()> { Ok(draft(folder, backup)?.persist_noclobber(&file).map(drop)?) };
    write().with_context(|| format!("cannot keep a backup in {}, so nothing was changed", folder.display()))?;
    let own = files(folder).into_iter().rev().filter(|file| file.to_string_lossy().ends_with(OWN_ENDING));
    own.skip(OWN_BUILDS_KEPT).try_for_each(fs::remove_file)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::bundle::{Bundle, Module};
    use crate::cli::deploy::as_code;

    #[test]
    fn old_builds_are_dropped_but_a_players_own_code_never_is() {
        let folder = tempfile::tempdir().unwrap();
        let build = Bundle::seal([("main".into(), Module::Script("loader".into()))].into(), "{}", 1);
        let mut code = Backup { modules: as_code(&build.modules).unwrap(), ..Backup::default() };
        fs::write(folder.path().join("1.json"), "a bot written by hand").unwrap();
        for age in 100..130 {
            fs::write(folder.path().join(format!("{age}{OWN_ENDING}")), "").unwrap();
        }
        let newest = save(folder.path(), &code).unwrap();
        let left = files(folder.path());
        assert_eq!(left.len(), OWN_BUILDS_KEPT + 1);
        assert!(left.contains(&folder.path().join("1.json")) && left.contains(&newest));

        code.modules.insert("main".into(), "loader, edited in the game".into());
        assert!(!save(folder.path(), &code).unwrap().to_string_lossy().ends_with(OWN_ENDING));
    }

    #[test]
    fn a_backup_of_code_alone_opens_and_takes_the_memory_that_tidy_clears() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("1.json");
        fs::write(&file, r#"{"format":1,"modules":{"main":"mine"}}"#).unwrap();
        assert!(read(&file).unwrap().memory.is_empty());
        let backups = Backups { folder: folder.path().into(), _lock: tempfile::tempfile().unwrap() };
        for memory in ["first", "second"] {
            backups.complete(&[(String::new(), memory.into())].into()).unwrap();
        }
        let backup = read(&file).unwrap();
        assert_eq!((backup.modules["main"].as_str(), backup.memory[""].as_str()), (Some("mine"), "first"));
    }
}
