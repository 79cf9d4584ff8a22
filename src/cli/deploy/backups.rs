//! Copies of the code that deploys replaced. They live with the player's data, since a cache may be deleted.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::cli::bundle::{fingerprint, is_untouched};
use crate::cli::remote::Code;
use crate::cli::setup::lock;

const FORMAT: u32 = 1;
/// Formicary's own builds can be made again, so only the latest stay. Any other code stays for good.
const OWN_BUILDS_KEPT: usize = 20;
const OWN_ENDING: &str = "-formicary.json";

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u32,
    modules: Code,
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

    pub fn push(&self, code: &Code) -> Result<PathBuf> {
        match files(&self.folder).pop().filter(|top| read(top).is_ok_and(|saved| saved == *code)) {
            Some(top) => Ok(top),
            None => save(&self.folder, code),
        }
    }

    /// Keeps code that a rollback replaces, off the stack, so that the next rollback goes further back.
    pub fn set_aside(&self, code: &Code) -> Result<PathBuf> {
        save(&self.folder.join("undone"), code)
    }

    /// The latest backup that differs from `current`. One that is the same was left by an upload that failed.
    pub fn latest_other_than(&self, current: Option<&Code>) -> Result<Option<(PathBuf, Code)>> {
        for file in files(&self.folder).into_iter().rev() {
            let code = read(&file)?;
            if Some(&code) != current {
                return Ok(Some((file, code)));
            }
        }
        Ok(None)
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

pub fn read(file: &Path) -> Result<Code> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let saved: Saved =
        serde_json::from_slice(&bytes).ok().with_context(|| format!("{} is not a backup", file.display()))?;
    ensure!(saved.format == FORMAT, "{} needs a newer formicary", file.display());
    Ok(saved.modules)
}

/// Oldest first.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    files.sort();
    files
}

fn save(folder: &Path, code: &Code) -> Result<PathBuf> {
    let is_own = serde_json::from_value(code.clone().into()).is_ok_and(|modules| is_untouched(&modules));
    let millis = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
    let file = folder.join(format!("{millis}{}", if is_own { OWN_ENDING } else { ".json" }));
    let write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&serde_json::to_vec(&Saved { format: FORMAT, modules: code.clone() })?)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist_noclobber(&file).map(drop)?)
    };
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
        let mut code = as_code(&build.modules).unwrap();
        fs::write(folder.path().join("1.json"), "a bot written by hand").unwrap();
        for age in 100..130 {
            fs::write(folder.path().join(format!("{age}{OWN_ENDING}")), "").unwrap();
        }
        let newest = save(folder.path(), &code).unwrap();
        let left = files(folder.path());
        assert_eq!(left.len(), OWN_BUILDS_KEPT + 1);
        assert!(left.contains(&folder.path().join("1.json")) && left.contains(&newest));

        code.insert("main".into(), "loader, edited in the game".into());
        assert!(!save(folder.path(), &code).unwrap().to_string_lossy().ends_with(OWN_ENDING));
    }
}
