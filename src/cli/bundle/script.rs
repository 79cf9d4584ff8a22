//! The player's own module, under names that cannot meet ours. `javascript/loader/script.js` runs it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Module, Modules, read_modules};

pub fn modules(path: &Path) -> Result<Modules> {
    let own = match path.is_dir() {
        true => read_modules(path)?,
        false => {
            let text =
                fs::read_to_string(path).with_context(|| format!("script.module: cannot read {}", path.display()))?;
            let is_script =
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("js") || it.eq_ignore_ascii_case("cjs"));
            ensure!(is_script, "script.module: {} must be a .js file, or a folder of them", path.display());
            [("main".into(), Module::Script(text))].into()
        }
    };
    ensure!(own.contains_key("main"), "script.module: {} holds no main.js", path.display());
    let names = json!(own.keys().collect::<Vec<_>>());
    // The wrapper starts on the first line, so that errors keep their line numbers.
    let wrapped = |module| match module {
        Module::Script(text) => Module::Script(format!(
            "(function (require) {{{text}\n}}).call(this, require('script').requirer({names}));\n"
        )),
        binary => binary,
    };
    Ok(own.into_iter().map(|(name, module)| (format!("own_{name}"), wrapped(module))).collect())
}
