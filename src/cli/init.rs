//! `formicary init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::project::FILE_NAME;

/// Write a commented deploy.toml
#[derive(clap::Args)]
pub struct Args {
    /// Where to write it
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let file = args.folder.join(FILE_NAME);
    ensure!(!file.exists(), "{} already exists, and was left as it is", file.display());
    fs::create_dir_all(&args.folder)
        .and_then(|()| File::create_new(&file)?.write_all(include_bytes!("../../deploy.toml")))
        .with_context(|| format!("cannot write {}", file.display()))?;
    println!("Wrote {}. `formicary sim` plays with its settings, and `formicary deploy` uploads.", file.display());
    Ok(())
}
