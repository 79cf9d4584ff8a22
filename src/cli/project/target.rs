//! Joins what `deploy.toml`, `.screeps.yaml` and the environment say of one target.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::credentials::{Offer, variable_prefix};
use super::servers_file::Servers;
use super::targets_file::{Written, branch_name};
use super::{Address, Credentials, Project, variable};

pub struct Target {
    pub name: String,
    pub branch: String,
    pub features: Vec<String>,
    pub destination: Destination,
}

pub enum Destination {
    Server(Host),
    /// The game client's script folder for one server. Each branch is a folder in it.
    Folder(PathBuf),
}

pub struct Host {
    pub address: Address,
    pub shard: Option<String>,
    /// Or else how to supply them.
    credentials: Result<Credentials, String>,
}

impl Host {
    pub fn credentials(&self) -> Result<&Credentials> {
        self.credentials.as_ref().map_err(|cure| anyhow::anyhow!("{cure}"))
    }
}

impl Target {
    pub fn host(&self) -> Result<&Host> {
        match &self.destination {
            Destination::Server(host) => Ok(host),
            Destination::Folder(_) => bail!("`{}` is a folder, and this needs a server", self.name),
        }
    }

    pub fn on_branch(self, branch: Option<&str>) -> Result<Self> {
        Ok(Self { branch: branch_name(branch.unwrap_or(&self.branch))?, ..self })
    }

    fn is_usable(&self) -> bool {
        self.host().map_or(true, |host| host.credentials.is_ok())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.destination {
            Destination::Server(host) => write!(f, "branch `{}` on {}", self.branch, host.address),
            Destination::Folder(folder) => write!(f, "{}", folder.join(&self.branch).display()),
        }
    }
}

impl Project {
    /// With no name: the target marked `default`, or the only one that has credentials.
    pub fn target(&self, name: Option<&str>) -> Result<Target> {
        let servers = &Servers::find(self.folder())?;
        let target = Sources { project: self, servers, variable: &variable }.choose(name);
        target.map_err(|error| anyhow::anyhow!(servers.with_flaw(format!("{error:#}"))))
    }
}

/// `typed` among `names`: as it is if possible, or else in any letter case.
pub fn find_name<'a>(mut names: impl Iterator<Item = &'a str> + Clone, typed: &str) -> Option<&'a str> {
    names.clone().find(|name| *name == typed).or_else(|| names.find(|name| name.eq_ignore_ascii_case(typed.trim())))
}

struct Sources<'a> {
    project: &'a Project,
    servers: &'a Servers,
    variable: &'a dyn Fn(&str) -> Option<String>,
}

impl Sources<'_> {
    fn choose(&self, name: Option<&str>) -> Result<Target> {
        let written = &self.project.targets;
        let mut known: BTreeSet<_> = written.iter().map(|it| it.name.as_str()).collect();
        for name in self.servers.entries.keys().map(String::as_str).chain(["main", "ptr", "season", "private"]) {
            if find_name(known.iter().copied(), name).is_none() {
                known.insert(name);
            }
        }
        let list = Vec::from_iter(known.iter().copied()).join(", ");
        if let Some(typed) = name.or(written.iter().find(|it| it.default).map(|it| it.name.as_str())) {
            let name = find_name(known.iter().copied().chain(self.servers.entries.keys().map(String::as_str)), typed);
            return self.resolve(name.with_context(|| format!("unknown target `{typed}`; the known ones are {list}"))?);
        }
        // The official worlds share a token, so of those only the ones that a server's entry names are candidates.
        let is_implied = |name: &str| ["ptr", "season"].contains(&name) && self.servers.named(name).is_none();
        let mut usable = Vec::new();
        for name in known.iter().filter(|name| !is_implied(name)) {
            let target = self.resolve(name)?;
            if target.is_usable() && usable.iter().all(|other: &Target| !is_alias(&target, other, self.servers)) {
                usable.retain(|other| !is_alias(other, &target, self.servers));
                usable.push(target);
            }
        }
        match usable.len() {
            1 => Ok(usable.remove(0)),
            0 => bail!("no target has credentials yet; name one to see what it needs: {list}"),
            _ => bail!("name a target, or give one `default = true` in deploy.toml: {list}"),
        }
    }

    fn resolve(&self, name: &str) -> Result<Target> {
        let table = find_name(self.project.targets.iter().map(|it| it.name.as_str()), name);
        let written = self.project.targets.iter().find(|it| Some(it.name.as_str()) == table).cloned();
        let written = written.unwrap_or_else(|| Written { name: name.to_owned(), ..Written::default() });
        let entry_name = self.servers.named(written.server.as_deref().unwrap_or(name));
        let entry = entry_name.map(|name| &self.servers.entries[name]);
        let branch = written.branch.as_deref().or(entry.and_then(|entry| entry.get("branch")));
        let branch = branch_name(branch.unwrap_or("default"))?;

        let (destination, is_official) = match &written.folder {
            Some(folder) => {
                let home = folder.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
                let folder = home.unwrap_or_else(|| self.project.folder().join(folder));
                let is_official = folder.file_name().is_some_and(|server| server == "screeps.com");
                (Destination::Folder(folder), is_official)
            }
            None => {
                let address = self.address(&written, entry_name)?;
                let shard = written.shard.clone().or(entry.and_then(|entry| entry.get("shard")).map(str::to_owned));
                let credentials = self.credentials(&written.name, entry_name, &address);
                let is_official = address.is_official();
                (Destination::Server(Host { address, shard, credentials }), is_official)
            }
        };
        let features = written.features.unwrap_or_else(|| if is_official { vec!["mmo".into()] } else { Vec::new() });
        Ok(Target { name: written.name, branch, features, destination })
    }

    fn address(&self, written: &Written, entry: Option<&str>) -> Result<Address> {
        let (name, file) = (&written.name, self.servers.file.display());
        if let (Some(server), None) = (&written.server, entry) {
            bail!("target `{name}` names the server `{server}`, which {file} does not have");
        }
        let listed = entry.map(|entry| self.servers.address(entry)).transpose()?.flatten();
        if let (Some(url), Some(listed)) = (&written.url, &listed) {
            let cure = "credentials go only to their own server, so correct one or rename the target";
            ensure!(url.same_server(listed), "`{name}` is {url} in deploy.toml but {listed} in {file}; {cure}");
        }
        let address = written.url.clone().or(listed).or_else(|| Address::by_convention(name));
        address.with_context(|| format!("target `{name}` has no address: give it a `url`, or a `host` in {file}"))
    }

    /// The most specific place comes first.
    fn credentials(&self, name: &str, entry: Option<&str>, address: &Address) -> Result<Credentials, String> {
        let mut offers = vec![Offer::for_target(name, self.variable)];
        offers.extend(entry.map(|entry| self.servers.offer(entry)));
        offers.push(Offer::for_any(address, self.variable));
        let is_here =
            |name: &&String| self.servers.address(name).ok().flatten().is_some_and(|it| it.same_server(address));
        // Two entries for one server may be two accounts, and then neither is a safe guess.
        if let ([only], None) = (&self.servers.entries.keys().filter(is_here).collect::<Vec<_>>()[..], entry) {
            offers.push(self.servers.offer(only));
        }
        Credentials::first_of(&offers, address).ok_or_else(|| {
            let (file, prefix, entry) = (self.servers.file.display(), variable_prefix(name), entry.unwrap_or(name));
            let cure = match address.is_official() {
                true => format!(
                    "make a token under Account, Auth tokens; then set SCREEPS_TOKEN, or `token` under \
                     `servers: {entry}:` in {file}"
                ),
                false => format!(
                    "set {prefix}_USERNAME and {prefix}_PASSWORD, or `username` and `password` under \
                     `servers: {entry}:` in {file}"
                ),
            };
            self.servers.with_flaw(format!("no credentials for `{name}` ({address}): {cure}"))
        })
    }
}

/// Whether `target` is only a conventional name for the place that `listed`, a server's entry, also leads to.
fn is_alias(target: &Target, listed: &Target, servers: &Servers) -> bool {
    let is_conventional = servers.named(&target.name).is_none() && Address::by_convention(&target.name).is_some();
    is_conventional && target.to_string() == listed.to_string()
}

#[cfg(test)]
#[path = "target_tests.rs"]
mod tests;
