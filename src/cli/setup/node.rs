//! Node, from the machine or from conda-forge, and npm packages installed with it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use anyhow::{Context, Result, ensure};

use super::{cache, install_once, is_installed, output_of, source};
use crate::cli::bundle::fingerprint;
use crate::cli::progress::spinner;

const MAJOR: u32 = 26;
/// Names one major version to run the server on, such as that of the live servers.
const MAJOR_VARIABLE: &str = "FORMICARY_NODE_MAJOR";
const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];

pub struct Node {
    pub program: PathBuf,
    major: u32,
}

impl Node {
    /// One that can run the server: the machine's own if it suits, or else one installed earlier.
    pub fn find() -> Result<Option<Self>> {
        let chosen = chosen_major()?;
        let own = Self::own().filter(|node| chosen.map_or(node.major >= MAJOR, |major| node.major == major));
        Ok(own.or_else(|| Self::from_conda(chosen.unwrap_or(MAJOR))))
    }

    pub fn find_or_install() -> Result<Self> {
        if let Some(node) = Self::find()? {
            return Ok(node);
        }
        let major = chosen_major()?.unwrap_or(MAJOR);
        let found = Self::own().map_or_default(|node| format!(" (this machine has {})", node.major));
        install_from_conda(major)
            .with_context(|| format!("Node {major} is missing{found}: install it with npm, or install micromamba"))
    }

    /// For packages that are only downloaded, which any version can do.
    pub fn any() -> Result<Self> {
        Self::own().map_or_else(Self::find_or_install, Ok)
    }

    fn own() -> Option<Self> {
        let program = which::which("node").ok()?;
        let version = output_of(Command::new(&program).arg("--version")).ok()?;
        Some(Self { major: version.trim_start_matches('v').split('.').next()?.parse().ok()?, program })
    }

    fn from_conda(major: u32) -> Option<Self> {
        let folder = conda_folder(major).ok().filter(|folder| is_installed(folder))?;
        let places = env::join_paths([&folder.join("bin"), &folder]).ok()?;
        Some(Self { program: which::which_in("node", Some(places), &folder).ok()?, major })
    }

    /// Where the packages of `javascript/NAME` go. Native parts are built for one major version of Node.
    pub(super) fn folder_for(&self, name: &str) -> Result<PathBuf> {
        let manifests = MANIFESTS.map(|file| Ok(fs::read(source()?.join("javascript").join(name).join(file))?));
        let key = fingerprint(manifests.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(cache()?.join(format!("{name}-node{}-{key}", self.major)))
    }

    /// Gives the `node_modules` of `javascript/NAME`, installing them unless they are there and pass `check`.
    pub fn packages(&self, name: &str, check: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.folder_for(name)?;
        let modules = folder.join("node_modules");
        let install = || {
            let _progress = spinner(format!("Installing the {name} from npm"));
            fs::create_dir_all(&folder)?;
            for manifest in MANIFESTS {
                fs::copy(source()?.join("javascript").join(name).join(manifest), folder.join(manifest))?;
            }
            let options = ["ci", "--no-audit", "--no-fund", "--ignore-scripts=false"];
            output_of(self.npm()?.args(options).current_dir(&folder)).map(drop)
        };
        install_once(&folder, install, || check(&modules))?;
        Ok(modules)
    }

    /// Gives the folder of any package, as `NAME` or `NAME@VERSION`. None of its scripts is run.
    pub fn fetch(&self, package: &str) -> Result<PathBuf> {
        let name = package.rsplit_once('@').filter(|it| !it.0.is_empty()).map_or(package, |it| it.0);
        ensure!(!name.starts_with(['-', '.', '/']), "that is no package's name");
        let folder = cache()?.join("bots").join(fingerprint([package]));
        let install = || {
            let _progress = spinner(format!("Fetching {package} from npm"));
            fs::create_dir_all(&folder)?;
            let options = ["install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", ".", package];
            output_of(self.npm()?.args(options).current_dir(&folder)).map(drop)
        };
        install_once(&folder, install, || Ok(()))?;
        Ok(folder.join("node_modules").join(name))
    }

    fn npm(&self) -> Result<Command> {
        let bin = self.program.parent().unwrap_or(Path::new("."));
        let npm = which::which_in("npm", Some(bin), bin).or_else(|_| which::which("npm")).context("there is no npm")?;
        let mut command = Command::new(npm);
        // npm and the install scripts take the first `node` on the path.
        let path = env::var_os("PATH").unwrap_or_default();
        command.env("PATH", env::join_paths(iter::once(bin.to_owned()).chain(env::split_paths(&path)))?);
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

fn chosen_major() -> Result<Option<u32>> {
    let text = env::var(MAJOR_VARIABLE).ok().filter(|text| !text.trim().is_empty());
    text.map(|text| {
        text.trim().parse().with_context(|| format!("{MAJOR_VARIABLE} is `{text}`: give a number such as 24"))
    })
    .transpose()
}

fn conda_folder(major: u32) -> Result<PathBuf> {
    Ok(cache()?.join(format!("node-{major}")))
}

fn install_from_conda(major: u32) -> Result<Node> {
    let installer = ["micromamba", "mamba", "conda"]
        .into_iter()
        .find_map(|name| which::which(name).ok())
        .context("there is no micromamba, mamba or conda")?;
    let folder = conda_folder(major)?;
    let install = || {
        let _progress = spinner(format!("Installing Node {major} from conda-forge"));
        let options = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
        output_of(Command::new(installer).args(options).arg(&folder).arg(format!("nodejs={major}"))).map(drop)
    };
    install_once(&folder, install, || Ok(()))?;
    Node::from_conda(major).with_context(|| format!("{} has no node: delete that folder", folder.display()))
}
