//! The official server package, and a Node that can run it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::{cache, command_beside, conda, install_once, is_installed, output_of, source};
use crate::cli::bundle::fingerprint;
use crate::cli::progress::spinner;

/// The server needs 22.9, and its isolates come prebuilt for no Node after 24.
const NODE_VERSIONS: std::ops::Range<(u32, u32)> = (22, 9)..(25, 0);
const CONDA_NODE: u32 = 24;
const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];

pub struct Server {
    pub node: PathBuf,
    /// Holds `node_modules`.
    folder: PathBuf,
    javascript: PathBuf,
}

impl Server {
    /// The server, if it is ready to run.
    pub fn find() -> Option<Self> {
        Self::for_node(find_node()?).ok().filter(|server| is_installed(&server.folder))
    }

    pub fn find_or_install() -> Result<Self> {
        let node = match find_node() {
            Some(node) => node,
            None => conda::install(&conda_folder()?, &[&format!("nodejs={CONDA_NODE}")], "node")
                .context("the engine needs Node 22.9 to 24, with npm: install that, or install micromamba")?,
        };
        let server = Self::for_node(node)?;
        install_once(&server.folder, || server.install())
            .context("cannot install the Screeps server; it needs the npm registry, a C++ compiler, make and Python")?;
        Ok(server)
    }

    /// Native parts are built for one major version of Node, so each has an install of its own.
    fn for_node(node: PathBuf) -> Result<Self> {
        let javascript = source()?.join("javascript");
        let (major, _) = version(&node).with_context(|| format!("{} does not run", node.display()))?;
        let lock = fs::read(javascript.join("engine").join(MANIFESTS[1]))?;
        let folder = cache()?.join(format!("server-node{major}-{}", fingerprint([lock])));
        Ok(Self { node, folder, javascript })
    }

    fn install(&self) -> Result<()> {
        let _progress = spinner("Installing the Screeps server from npm");
        fs::create_dir_all(&self.folder)?;
        for manifest in MANIFESTS {
            fs::copy(self.javascript.join("engine").join(manifest), self.folder.join(manifest))?;
        }
        let bin = self.node.parent().unwrap_or(Path::new("."));
        let npm = which::which_in("npm", Some(bin), bin).or_else(|_| which::which("npm")).context("there is no npm")?;
        let mut command = command_beside(&npm, bin);
        command.args(["ci", "--no-audit", "--no-fund"]).current_dir(&self.folder);
        // The path finder compiles against Node's headers. With these on the machine, nothing is downloaded.
        let real = self.node.canonicalize()?;
        if let Some(prefix) = real.ancestors().nth(2).filter(|prefix| prefix.join("include/node/node.h").exists()) {
            command.env("npm_config_nodedir", prefix).env("CPLUS_INCLUDE_PATH", include_path(prefix));
        }
        output_of(&mut command).map(drop)
    }

    /// The folder of an installed npm package.
    pub fn package(&self, name: &str) -> PathBuf {
        self.folder.join("node_modules").join(name)
    }

    /// Runs a script of `javascript/engine`.
    pub fn script(&self, name: &str) -> Result<Command> {
        let mut command = Command::new(&self.node);
        command.env("NODE_PATH", env::join_paths([&self.folder.join("node_modules"), &self.javascript])?);
        command.arg("--no-node-snapshot").arg(self.javascript.join("engine").join(name));
        Ok(command)
    }
}

/// conda-forge keeps libuv's headers beside Node's, where the compiler does not look.
fn include_path(prefix: &Path) -> PathBuf {
    if prefix.join("conda-meta").exists() { prefix.join("include") } else { prefix.join("include/node") }
}

fn conda_folder() -> Result<PathBuf> {
    Ok(cache()?.join(format!("node-{CONDA_NODE}")))
}

fn find_node() -> Option<PathBuf> {
    let own = which::which("node").ok().filter(|node| version(node).is_some_and(|own| NODE_VERSIONS.contains(&own)));
    own.or_else(|| conda::find(&conda_folder().ok()?, "node"))
}

fn version(node: &Path) -> Option<(u32, u32)> {
    let text = output_of(Command::new(node).arg("--version")).ok()?;
    let mut numbers = text.trim_start_matches('v').split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
