//! A Rust toolchain that can compile to WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{cache, command_beside, conda, output_of};
use crate::cli::progress::spinner;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const CONDA_VERSION: &str = "1.96.0";

pub struct Rust {
    rustc: PathBuf,
}

impl Rust {
    /// The machine's own toolchain if it has the target, or else one installed earlier.
    pub fn find() -> Option<Self> {
        let own = which::which("rustc").ok().filter(|rustc| has_target(rustc));
        own.or_else(|| conda::find(&conda_folder().ok()?, "rustc")).map(|rustc| Self { rustc })
    }

    pub fn find_or_install() -> Result<Self> {
        if let Some(rust) = Self::find().or_else(Self::through_rustup) {
            return Ok(rust);
        }
        let packages = [&format!("rust={CONDA_VERSION}")[..], &format!("rust-std-{WASM_TARGET}={CONDA_VERSION}")];
        let rustc = conda::install(&conda_folder()?, &packages, "rustc").with_context(|| {
            format!("Rust's wasm target is missing: run `rustup target add {WASM_TARGET}`, or install micromamba")
        })?;
        Ok(Self { rustc })
    }

    fn through_rustup() -> Option<Self> {
        let rustup = which::which("rustup").ok()?;
        let _progress = spinner("Asking rustup for Rust's wasm target");
        output_of(Command::new(rustup).args(["target", "add", WASM_TARGET])).ok()?;
        Self::find()
    }

    pub fn version(&self) -> Result<String> {
        output_of(Command::new(&self.rustc).arg("--version"))
    }

    pub fn cargo(&self) -> Command {
        let folder = self.rustc.parent().unwrap_or(Path::new("."));
        let cargo = which::which_in("cargo", Some(folder), folder).unwrap_or_else(|_| "cargo".into());
        let mut command = command_beside(&cargo, folder);
        command.env("RUSTC", &self.rustc);
        command
    }
}

fn conda_folder() -> Result<PathBuf> {
    Ok(cache()?.join(format!("rust-{CONDA_VERSION}")))
}

fn has_target(rustc: &Path) -> bool {
    output_of(Command::new(rustc).args(["--print", "target-libdir", "--target", WASM_TARGET]))
        .is_ok_and(|folder| Path::new(&folder).is_dir())
}
