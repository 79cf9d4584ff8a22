//! The bot's source: the checkout that the player stands in, or else the copy inside this program.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};

use super::{cache, install_once};
use crate::cli::bundle::fingerprint;

static FOLDERS: [(&str, Dir); 2] =
    [("src", include_dir!("$CARGO_MANIFEST_DIR/src")), ("javascript", include_dir!("$CARGO_MANIFEST_DIR/javascript"))];
static FILES: [(&str, &[u8]); 2] =
    [("Cargo.toml", include_bytes!("../../../Cargo.toml")), ("Cargo.lock", include_bytes!("../../../Cargo.lock"))];

/// The folder that holds `Cargo.toml`, `src` and `javascript`.
pub fn source() -> Result<PathBuf> {
    match env::current_dir()?.ancestors().find(|folder| is_checkout(folder)) {
        Some(checkout) => Ok(checkout.to_owned()),
        None => unpack(),
    }
}

fn is_checkout(folder: &Path) -> bool {
    ["Cargo.toml", "src/pheromone", "javascript/loader/main.js"].iter().all(|part| folder.join(part).exists())
}

fn unpack() -> Result<PathBuf> {
    let mut files: Vec<_> = FILES.iter().map(|&(name, bytes)| (PathBuf::from(name), bytes)).collect();
    for (name, folder) in &FOLDERS {
        collect(Path::new(name), folder, &mut files);
    }
    files.sort();
    let root = cache()?.join(format!("source-{}", fingerprint(files.iter().map(|(_, bytes)| bytes))));
    let write = || {
        for (path, bytes) in &files {
            let path = root.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&root))?;
            fs::write(path, bytes)?;
        }
        // The cache may lie inside someone's Cargo workspace, which this package is no member of.
        Ok(fs::write(root.join("Cargo.toml"), [FILES[0].1, b"\n[workspace]\n"].concat())?)
    };
    install_once(&root, write, || Ok(()))?;
    Ok(root)
}

fn collect(prefix: &Path, folder: &Dir<'static>, files: &mut Vec<(PathBuf, &'static [u8])>) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(prefix, inner, files),
            DirEntry::File(file) => files.push((prefix.join(file.path()), file.contents())),
        }
    }
}
