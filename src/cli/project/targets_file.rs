//! The tool's own part of `deploy.toml`: its format version and its targets.

use anyhow::{Context, Result, bail, ensure};
use formicary::pheromone::choose;
use toml::de::DeValue;

use super::Address;
use super::settings_file::is_setting;
use super::toml_file::TomlFile;

const FORMAT: &str = "1";
const KEYS: [&str; 8] = ["url", "server", "folder", "branch", "shard", "features", "default", "swarm"];
const SECRET_KEYS: [&str; 5] = ["token", "password", "serverPassword", "username", "email"];
const LONGEST_BRANCH: usize = 30;

/// A `[targets.NAME]` table.
#[derive(Clone, Default)]
pub struct Written {
    pub name: String,
    pub url: Option<Address>,
    pub server: Option<String>,
    pub folder: Option<String>,
    pub branch: Option<String>,
    pub shard: Option<String>,
    pub features: Option<Vec<String>>,
    pub default: bool,
}

/// No error quotes a line, since a player may have put a password on it.
pub fn read(file: &TomlFile) -> Result<Vec<Written>> {
    let (document, place) = (file.parse()?, |offset| file.place(offset));
    let mut targets = Vec::new();
    for (key, value) in &document {
        let here = || place(key.span().start);
        match (choose("key", key.get_ref(), &["version", "targets"]), value.get_ref()) {
            (Ok(0), _) => ensure!(
                file.text[value.span()].trim_matches(['"', '\'']) == FORMAT,
                "{}: this formicary reads `version = {FORMAT}`; a later version needs a newer formicary",
                here()
            ),
            (Ok(_), DeValue::Table(tables)) => {
                for (name, table) in tables {
                    let example =
                        || format!("{}: a target is a table, such as [targets.main]", place(name.span().start));
                    let mut target = Written { name: name.get_ref().to_string(), ..Written::default() };
                    for (key, value) in table.get_ref().as_table().with_context(example)? {
                        target.set(key.get_ref(), value.get_ref()).with_context(|| place(key.span().start))?;
                    }
                    target.check(&targets).with_context(|| place(name.span().start))?;
                    targets.push(target);
                }
            }
            (Ok(_), _) => bail!("{}: a target is a table, such as [targets.main]", here()),
            (Err(_), _) => refuse_secret(key.get_ref()).with_context(here)?,
        }
    }
    Ok(targets)
}

impl Written {
    fn set(&mut self, key: &str, value: &DeValue) -> Result<()> {
        refuse_secret(key)?;
        let key = match choose("target key", key, &KEYS) {
            Ok(index) => KEYS[index],
            Err(_) if is_setting(key) => return Ok(()),
            Err(message) => bail!(message),
        };
        let text = |value: &DeValue| {
            let text = value.as_str().map(str::trim).filter(|text| !text.is_empty());
            text.map(str::to_owned).with_context(|| format!("`{key}` takes text in quotes"))
        };
        match key {
            "url" => self.url = Some(Address::parse(&text(value)?, None, None)?),
            "server" => self.server = Some(text(value)?),
            "folder" => self.folder = Some(text(value)?),
            "branch" => self.branch = Some(branch_name(&text(value)?)?),
            "shard" => self.shard = Some(text(value)?),
            "default" => self.default = value.as_bool().context("`default` is true or false")?,
            "features" => {
                let list = value.as_array().context("`features` is a list, such as [\"mmo\"]")?;
                self.features = Some(list.iter().map(|item| text(item.get_ref())).collect::<Result<_>>()?);
            }
            _ => {}
        }
        Ok(())
    }

    fn check(&self, earlier: &[Self]) -> Result<()> {
        let has_server = self.url.is_some() || self.server.is_some();
        ensure!(!(has_server && self.folder.is_some()), "a target has a `folder` or a server, not both");
        if let Some(other) = earlier.iter().find(|other| other.default && self.default) {
            bail!("`{}` and `{}` cannot both be the default", other.name, self.name);
        }
        Ok(())
    }
}

fn refuse_secret(key: &str) -> Result<()> {
    ensure!(
        choose("key", key, &SECRET_KEYS).is_err(),
        "`{key}` does not belong in a file that gets committed: move it to .screeps.yaml or the environment"
    );
    Ok(())
}

/// A server takes a leading `$` to mean the active branch, and the client makes a folder of each name.
pub fn branch_name(text: &str) -> Result<String> {
    let name = text.trim();
    let fits = (1..=LONGEST_BRANCH).contains(&name.chars().count());
    let is_plain = !name.starts_with(['$', '.']) && !name.contains(|it: char| it.is_control() || "/\\:".contains(it));
    ensure!(
        fits && is_plain,
        "a branch's name has 1 to {LONGEST_BRANCH} characters, no / \\ or :, and no leading $ or ."
    );
    Ok(name.to_owned())
}
