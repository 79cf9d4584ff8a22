//! `.screeps.yaml`, the credentials file that the community's tools share.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::credentials::Offer;
use super::{Address, Secret, read_text, variable};

#[derive(Default)]
pub struct Servers {
    pub file: PathBuf,
    pub entries: BTreeMap<String, Entry>,
    /// Why a server that the player wrote down may be missing. It matters only if one is.
    flaw: Option<String>,
}

#[derive(Deserialize)]
struct Document {
    #[serde(alias = "Servers")]
    servers: Option<BTreeMap<String, Option<Entry>>>,
}

/// The keys that are read, as `plain` spells them. Other tools' keys are passed over.
const KEYS: [&str; 16] = [
    "host",
    "hostname",
    "url",
    "port",
    "secure",
    "protocol",
    "path",
    "ptr",
    "season",
    "token",
    "username",
    "email",
    "password",
    "serverpassword",
    "branch",
    "shard",
];

/// One server. Every value is read as text, so `password: 012345` keeps its zero.
#[derive(Default)]
pub struct Entry(BTreeMap<String, String>);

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
        let mut flaw = None;
        for file in places.into_iter().flatten() {
            if file.is_file() {
                let servers = Self::parse(&read_text(&file)?, file)?;
                return Ok(Self { flaw: flaw.or(servers.flaw), ..servers });
            }
            if let Some(misnamed) = near_names(&file).into_iter().find(|near| near.is_file()) {
                flaw.get_or_insert(format!("{} is not read: rename it to {}", misnamed.display(), file.display()));
            }
        }
        Ok(Self { file: ".screeps.yaml".into(), flaw, ..Self::default() })
    }

    pub fn parse(text: &str, file: PathBuf) -> Result<Self> {
        // The parser's own message may quote a password.
        let document: Option<Document> = serde_norway::from_str(text).map_err(|error| {
            let line = error.location().map_or_default(|at| format!(", line {}", at.line()));
            if text.contains('\u{a0}') {
                return anyhow!(
                    "{}{line}: it has no-break spaces, as text copied from a page does: retype them",
                    file.display()
                );
            }
            if text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t')) {
                return anyhow!("{}{line}: it is indented with tabs, and YAML takes only spaces", file.display());
            }
            anyhow!(
                "{}{line}: expected `key: value` lines, each key once, indented with spaces under `servers:` and a \
                 name. Put quotes around a value that has punctuation",
                file.display()
            )
        })?;
        let servers = document.and_then(|document| document.servers).unwrap_or_default();
        let flaw = servers.is_empty().then(|| {
            format!(
                "{} has no `servers:` with entries: indent each server's name under it, and its keys under that",
                file.display()
            )
        });
        let entries = servers.into_iter().filter_map(|(name, entry)| Some((name, entry?))).collect();
        Ok(Self { file, entries, flaw })
    }

    pub fn with_flaw(&self, problem: String) -> String {
        self.flaw.as_ref().map_or(problem.clone(), |flaw| format!("{flaw}. As it is, {problem}"))
    }

    pub fn named(&self, name: &str) -> Option<&str> {
        super::target::find_name(self.entries.keys().map(String::as_str), name)
    }

    /// An entry with no host has the one that its name suggests, if any.
    pub fn address(&self, name: &str) -> Result<Option<Address>> {
        self.entries[name].address(name).with_context(|| format!("{}, server `{name}`", self.file.display()))
    }

    pub fn offer(&self, name: &str) -> Offer {
        let entry = &self.entries[name];
        let secret = |key| entry.get(key).map(Secret::new);
        Offer {
            token: secret("token"),
            username: entry.get("username").or(entry.get("email")).map(str::to_owned),
            password: secret("password"),
            server_password: secret("serverpassword"),
            origin: format!("`{name}` in {}", self.file.display()),
        }
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Keys are taken in any letter case: a `Secure` or `Branch` passed over would send code to the wrong place.
impl<'de> Visitor<'de> for Entry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a server")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let (mut inherited, mut slips) = (BTreeMap::new(), Vec::new());
        while let Some(key) = map.next_key::<String>()?.map(|key| plain(&key)) {
            if key == "<<" {
                inherited.extend(map.next_value::<Self>()?.0);
            } else if !KEYS.contains(&key.as_str()) {
                map.next_value::<IgnoredAny>()?;
                // Only the proper spelling is shown: what stands in a key's place may be a password.
                if let Some(meant) = KEYS.iter().find(|meant| strsim::osa_distance(&key, meant) == 1) {
                    slips.push(*meant);
                }
            } else if let Some(value) = map.next_value::<Option<String>>()?
                && self.0.insert(key, value).is_some()
            {
                return Err(A::Error::custom("a key is given twice"));
            }
        }
        inherited.extend(self.0);
        for meant in slips.into_iter().filter(|&meant| !inherited.contains_key(meant)) {
            eprintln!("warning: a key in your servers' file is one letter off `{meant}`, so it does nothing");
        }
        Ok(Self(inherited))
    }
}

/// What a file may be called by habit, or by an editor that adds an ending.
fn near_names(file: &Path) -> [PathBuf; 4] {
    let undotted = file.with_file_name(file.file_name().unwrap_or_default().to_string_lossy().trim_start_matches('.'));
    [file.with_extension("yml"), file.with_added_extension("txt"), undotted.with_extension("yml"), undotted]
}

fn plain(key: &str) -> String {
    key.trim().to_ascii_lowercase().replace(['_', '-'], "")
}

impl Entry {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    fn switch(&self, key: &str) -> Result<Option<bool>> {
        match self.get(key).map(plain).as_deref() {
            None => Ok(None),
            Some("true" | "yes" | "on" | "1") => Ok(Some(true)),
            Some("false" | "no" | "off" | "0") => Ok(Some(false)),
            Some(_) => bail!("`{key}` must be true or false"),
        }
    }

    fn address(&self, name: &str) -> Result<Option<Address>> {
        let port = self.get("port").map(|port| port.trim().parse()).transpose();
        let port = port.ok().context("`port` must be a number up to 65535")?;
        let secure = self.switch("secure")?.or(self.get("protocol").map(|protocol| plain(protocol) == "https"));
        let host = ["host", "hostname", "url"].into_iter().find_map(|key| self.get(key));
        let usual = Address::by_convention(name);
        let Some(host) = host.or(usual.as_ref().map(|usual| usual.host.as_str())) else { return Ok(None) };
        let address = Address::parse(host, secure, port)?;
        let path = match (self.switch("ptr")?, self.switch("season")?, self.get("path")) {
            (Some(true), ..) => "ptr".to_owned(),
            (_, Some(true), _) => "season".to_owned(),
            (.., Some(path)) => path.to_owned(),
            // An official entry called `season` that says no more does not mean the persistent world.
            _ if address.is_official() && address.path.is_empty() => usual.map_or_default(|it| it.path),
            _ => address.path.clone(),
        };
        Ok(Some(address.under(&path)))
    }
}
