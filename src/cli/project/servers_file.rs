//! `.screeps.yaml`, the credentials file that the community's tools share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::credentials::Offer;
use super::{Address, Secret, read_text, variable};

#[derive(Default)]
pub struct Servers {
    pub file: PathBuf,
    pub entries: BTreeMap<String, Entry>,
}

#[derive(Deserialize)]
struct Document {
    #[serde(alias = "Servers")]
    servers: Option<BTreeMap<String, Option<Entry>>>,
}

/// Every value is read as text, so `password: 012345` keeps its zero. Other tools' keys are passed over.
#[derive(Clone, Default, Deserialize)]
pub struct Entry {
    #[serde(alias = "hostname", alias = "url")]
    host: Option<String>,
    port: Option<String>,
    secure: Option<String>,
    protocol: Option<String>,
    path: Option<String>,
    ptr: Option<String>,
    season: Option<String>,
    token: Option<Secret>,
    username: Option<String>,
    email: Option<String>,
    password: Option<Secret>,
    #[serde(rename = "serverPassword", alias = "server_password")]
    server_password: Option<Secret>,
    pub branch: Option<String>,
    pub shard: Option<String>,
    /// YAML's way to share values between entries.
    #[serde(rename = "<<")]
    base: Option<Box<Entry>>,
}

impl Servers {
    /// The first file in the community's search order.
    pub fn find(project: &Path) -> Result<Self> {
        let named = variable("SCREEPS_CONFIG").map(PathBuf::from);
        if let Some(file) = &named {
            ensure!(file.is_file(), "SCREEPS_CONFIG names {}, which is not a file", file.display());
        }
        let under = |root: Option<PathBuf>, path: &str| root.map(|root| root.join(path));
        let places = [
            named,
            Some(project.join(".screeps.yaml")),
            Some(".screeps.yaml".into()),
            under(variable("XDG_CONFIG_HOME").map(PathBuf::from), "screeps/config.yaml"),
            under(dirs::home_dir(), ".config/screeps/config.yaml"),
            under(variable("APPDATA").map(PathBuf::from), "screeps/config.yaml"),
            under(dirs::home_dir(), ".screeps.yaml"),
        ];
        match places.into_iter().flatten().find(|file| file.is_file()) {
            Some(file) => Self::parse(&read_text(&file)?, file),
            None => Ok(Self { file: ".screeps.yaml".into(), ..Self::default() }),
        }
    }

    pub fn parse(text: &str, file: PathBuf) -> Result<Self> {
        // The parser's own message may quote a password.
        let document: Option<Document> = serde_norway::from_str(text).map_err(|error| {
            let line = error.location().map(|at| format!(", line {}", at.line())).unwrap_or_default();
            anyhow!(
                "{}{line}: expected `key: value` lines, each key once, indented with spaces under `servers:` and a \
                 name. Put quotes around a value that has punctuation",
                file.display()
            )
        })?;
        let servers = document.and_then(|document| document.servers).unwrap_or_default();
        let entries = servers.into_iter().filter_map(|(name, entry)| Some((name, entry?.merged()))).collect();
        Ok(Self { file, entries })
    }

    pub fn named(&self, name: &str) -> Option<&str> {
        super::target::find_name(self.entries.keys().map(String::as_str), name)
    }

    /// An entry with no host has the one that its name suggests, if any.
    pub fn address(&self, name: &str) -> Result<Option<Address>> {
        self.entries[name].address(name).with_context(|| format!("{}, server `{name}`", self.file.display()))
    }

    pub fn offer(&self, name: &str) -> Offer {
        let Entry { token, username, email, password, server_password, .. } = self.entries[name].clone();
        let origin = format!("`{name}` in {}", self.file.display());
        Offer { token, username: username.or(email), password, server_password, origin }
    }
}

impl Entry {
    fn merged(mut self) -> Self {
        let Some(base) = self.base.take().map(|base| base.merged()) else { return self };
        macro_rules! inherit {
            ($($key:ident),*) => { Self { $($key: self.$key.or(base.$key),)* base: None } };
        }
        inherit!(
            host,
            port,
            secure,
            protocol,
            path,
            ptr,
            season,
            token,
            username,
            email,
            password,
            server_password,
            branch,
            shard
        )
    }

    fn address(&self, name: &str) -> Result<Option<Address>> {
        let port = self.port.as_ref().map(|port| port.trim().parse()).transpose();
        let port = port.ok().context("`port` must be a number up to 65535")?;
        let by_protocol = self.protocol.as_ref().map(|protocol| protocol.eq_ignore_ascii_case("https"));
        let secure = switch("secure", &self.secure)?.or(by_protocol);
        let usual = Address::by_convention(name);
        let Some(host) = self.host.as_ref().or(usual.as_ref().map(|usual| &usual.host)) else { return Ok(None) };
        let address = Address::parse(host, secure, port)?;
        let path = match (switch("ptr", &self.ptr)?, switch("season", &self.season)?, &self.path) {
            (Some(true), ..) => "ptr".to_owned(),
            (_, Some(true), _) => "season".to_owned(),
            (.., Some(path)) => path.clone(),
            // An official entry called `season` that says no more does not mean the persistent world.
            _ if address.is_official() && address.path.is_empty() => usual.map(|it| it.path).unwrap_or_default(),
            _ => address.path.clone(),
        };
        Ok(Some(address.under(&path)))
    }
}

fn switch(key: &str, value: &Option<String>) -> Result<Option<bool>> {
    match value.as_ref().map(|value| value.trim().to_ascii_lowercase()).as_deref() {
        None => Ok(None),
        Some("true" | "yes" | "on" | "1") => Ok(Some(true)),
        Some("false" | "no" | "off" | "0") => Ok(Some(false)),
        Some(_) => bail!("`{key}` must be true or false"),
    }
}
