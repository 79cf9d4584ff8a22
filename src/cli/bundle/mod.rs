//! The bot as the game takes it: a flat set of JavaScript and binary modules.

mod script;
mod wasm;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use formicary::settings::Settings;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::project::Project;
use super::setup;

/// The most that a server accepts, counted on the modules as JSON.
pub const SIZE_LIMIT: usize = 5 * 1024 * 1024;

const EXPORTS: &str = "module.exports = ";

/// A module in the form that the server's API uses.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Module {
    Script(String),
    Binary { binary: String },
}

pub type Modules = BTreeMap<String, Module>;

pub struct Bundle {
    /// Names this code with these settings. The loader stamps it into Memory.
    pub build: String,
    pub modules: Modules,
}

impl Bundle {
    /// Compiles the bot if it has changed. `settings` travel beside the wasm, so they never cause a compile.
    pub fn build(settings: &Settings, features: &[String]) -> Result<Self> {
        let mut modules = match settings.script.module.trim() {
            "" => Modules::new(),
            path => script::modules(&Project::find()?.folder().join(path))?,
        };
        let source = setup::source()?;
        let compiled = wasm::compile(&source, features)?;
        modules.extend(read_modules(&source.join("javascript/loader"))?);
        modules.insert("glue".into(), Module::Script(compiled.glue));
        modules.insert("bot".into(), Module::Binary { binary: BASE64_STANDARD.encode(&compiled.wasm) });
        Ok(Self::seal(modules, &serde_json::to_string(settings)?, compiled.wasm.len()))
    }

    /// Adds the `settings` module, which names the build.
    pub fn seal(mut modules: Modules, settings: &str, wasm_bytes: usize) -> Self {
        let build = fingerprint(modules.values().map(Module::text).chain([settings]));
        let exports = json!({ "build": build, "wasmBytes": wasm_bytes, "settings": settings });
        modules.insert("settings".into(), Module::Script(format!("{EXPORTS}{exports:#};\n")));
        Self { build, modules }
    }

    /// Any bot's folder of modules.
    pub fn read(folder: &Path) -> Result<Self> {
        let modules = read_modules(folder)?;
        ensure!(modules.contains_key("main"), "{} holds no main.js", folder.display());
        Ok(Self { build: fingerprint(modules.values().map(Module::text)), modules })
    }

    pub fn size(&self) -> usize {
        serde_json::to_string(&self.modules).map_or(0, |json| json.len())
    }

    /// The size against the limit, in words, or an error if it is over.
    pub fn checked_size(&self) -> Result<String> {
        let size = self.size();
        let words = format!("{:.2} MiB, {}% of the 5 MiB limit", size as f64 / 1_048_576.0, size * 100 / SIZE_LIMIT);
        ensure!(size <= SIZE_LIMIT, "the bundle is too large: {words}. Remove code or dependencies from the bot");
        Ok(words)
    }
}

impl Module {
    fn text(&self) -> &str {
        let (Self::Script(text) | Self::Binary { binary: text }) = self;
        text
    }
}

/// The `.js` and `.wasm` files at the top of `folder`.
pub fn read_modules(folder: &Path) -> Result<Modules> {
    let mut modules = Modules::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        let unreadable = || format!("cannot read {}", path.display());
        let module = match path.extension().and_then(|extension| extension.to_str()) {
            Some("js") => Module::Script(fs::read_to_string(&path).with_context(unreadable)?),
            Some("wasm") => {
                Module::Binary { binary: BASE64_STANDARD.encode(fs::read(&path).with_context(unreadable)?) }
            }
            _ => continue,
        };
        modules.insert(path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), module);
    }
    Ok(modules)
}

pub fn write_modules(modules: &Modules, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, module) in modules {
        let (path, bytes) = match module {
            Module::Script(text) => (folder.join(format!("{name}.js")), text.clone().into_bytes()),
            Module::Binary { binary } => (folder.join(format!("{name}.wasm")), BASE64_STANDARD.decode(binary)?),
        };
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

/// What a `settings` module exports, if `Bundle::seal` wrote it.
pub fn read_seal(settings: &str) -> Option<serde_json::Value> {
    let exports: serde_json::Value = serde_json::from_str(settings.trim_end().strip_circumfix(EXPORTS, ';')?).ok()?;
    exports["wasmBytes"].is_u64().then_some(exports)
}

/// Whether these are a build's modules, with nothing added or edited since.
pub fn is_untouched(modules: &Modules) -> bool {
    let Some(seal) = modules.get("settings").and_then(|module| read_seal(module.text())) else { return false };
    let others = modules.iter().filter(|(name, _)| *name != "settings").map(|(_, module)| module.text());
    seal["build"] == fingerprint(others.chain(seal["settings"].as_str()))
}

/// A short name for some content.
pub fn fingerprint(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = parts.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    digest[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bundle_over_the_servers_limit_is_refused() {
        let of_length = |length| Bundle::seal([("main".into(), Module::Script("x".repeat(length)))].into(), "{}", 0);
        let room = SIZE_LIMIT - of_length(0).size();
        assert_eq!(of_length(room).checked_size().unwrap(), "5.00 MiB, 100% of the 5 MiB limit");
        assert!(of_length(room + 1).checked_size().unwrap_err().to_string().contains("too large"));
    }
}
