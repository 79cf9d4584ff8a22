//! The official server package, and the scripts that drive it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Node, is_installed, output_of, source};

const PACKAGE: &str = "engine";

pub struct Server {
    node: Node,
    modules: PathBuf,
}

impl Server {
    /// The Node that runs the server, if both are ready.
    pub fn installed_on() -> Option<Node> {
        Node::find().ok()?.filter(|node| node.folder_for(PACKAGE).is_ok_and(|folder| is_installed(&folder)))
    }

    pub fn find_or_install() -> Result<Self> {
        let node = Node::find_or_install()?;
        let needs = "cannot install the Screeps server; it needs the npm registry, a C++ compiler, make and Python";
        let loads = |modules: &Path| output_of(&mut script(&node, modules, "loads.js")?).map(drop);
        Ok(Self { modules: node.packages(PACKAGE, loads).context(needs)?, node })
    }

    /// The folder of an installed npm package.
    pub fn package(&self, name: &str) -> PathBuf {
        self.modules.join(name)
    }

    /// Runs a script of `javascript/engine`.
    pub fn script(&self, name: &str) -> Result<Command> {
        script(&self.node, &self.modules, name)
    }
}

fn script(node: &Node, modules: &Path, name: &str) -> Result<Command> {
    let javascript = source()?.join("javascript");
    let mut command = Command::new(&node.program);
    command.env("NODE_PATH", env::join_paths([modules, &javascript])?);
    command.arg("--no-node-snapshot").arg(javascript.join(PACKAGE).join(name));
    Ok(command)
}
