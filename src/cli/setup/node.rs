//! A Node that can run the server, and npm packages installed with it.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{cache, command_beside, conda, install_once, output_of, source};
use crate::cli::bundle::fingerprint;
use crate::cli::progress::spinner;

/// The server needs 22.9, and its isolates come prebuilt for no Node after 24.
const VERSIONS: Range<(u32, u32)> = (22, 9)..(25, 0);
const CONDA_MAJOR: u32 = 24;
const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];

pub struct Node {
    pub program: PathBuf,
    major: u32,
}

impl Node {
    /// The machine's own if it suits, or else one installed earlier.
    pub fn find() -> Option<Self> {
        let own = which::which("node").ok().and_then(|program| {
            let (major, _) = version(&program).filter(|version| VERSIONS.contains(version))?;
            Some(Self { program, major })
        });
        own.or_else(|| Some(Self { program: conda::find(&conda_folder().ok()?, "node")?, major: CONDA_MAJOR }))
    }

    pub fn find_or_install() -> Result<Self> {
        if let Some(node) = Self::find() {
            return Ok(node);
        }
        let program = conda::install(&conda_folder()?, &[&format!("nodejs={CONDA_MAJOR}")], "node")
            .context("Node 22.9 to 24 is missing: install it with npm, or install micromamba")?;
        Ok(Self { program, major: CONDA_MAJOR })
    }

    /// Where the packages of `javascript/NAME` go. Native parts are built for one major version of Node.
    pub(super) fn folder_for(&self, name: &str) -> Result<PathBuf> {
        let lock = fs::read(source()?.join("javascript").join(name).join(MANIFESTS[1]))?;
        Ok(cache()?.join(format!("{name}-node{}-{}", self.major, fingerprint([lock]))))
    }

    /// Installs what `javascript/NAME/package-lock.json` lists, once, and gives its `node_modules`.
    pub fn packages(&self, name: &str) -> Result<PathBuf> {
        let folder = self.folder_for(name)?;
        install_once(&folder, || {
            let _progress = spinner(format!("Installing the {name} from npm"));
            fs::create_dir_all(&folder)?;
            for manifest in MANIFESTS {
                fs::copy(source()?.join("javascript").join(name).join(manifest), folder.join(manifest))?;
            }
            output_of(self.npm()?.args(["ci", "--no-audit", "--no-fund"]).current_dir(&folder)).map(drop)
        })?;
        Ok(folder.join("node_modules"))
    }

    fn npm(&self) -> Result<Command> {
        let bin = self.program.parent().unwrap_or(Path::new("."));
        let npm = which::which_in("npm", Some(bin), bin).or_else(|_| which::which("npm")).context("there is no npm")?;
        let mut command = command_beside(&npm, bin);
        // Native parts compile against Node's headers. With these on the machine, nothing is downloaded.
        let real = self.program.canonicalize()?;
        if let Some(prefix) = real.ancestors().nth(2).filter(|prefix| prefix.join("include/node/node.h").exists()) {
            command.env("npm_config_nodedir", prefix);
            // conda-forge keeps libuv's headers beside Node's, where the compiler does not look.
            if prefix.join("conda-meta").exists() {
                command.env("CPLUS_INCLUDE_PATH", prefix.join("include"));
            }
        }
        Ok(command)
    }
}

fn conda_folder() -> Result<PathBuf> {
    Ok(cache()?.join(format!("node-{CONDA_MAJOR}")))
}

fn version(node: &Path) -> Option<(u32, u32)> {
    let text = output_of(Command::new(node).arg("--version")).ok()?;
    let mut numbers = text.trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
