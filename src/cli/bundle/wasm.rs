//! Compiles the library to WebAssembly and generates its JavaScript glue.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use super::fingerprint;
use crate::cli::setup::{WASM_TARGET, ensure_wasm_target, lock};

#[derive(Clone)]
pub struct Compiled {
    pub wasm: Vec<u8>,
    pub glue: String,
}

/// Once for each run, so that all the games of a long search play the same code.
pub fn compile(source: &Path, features: &[String]) -> Result<Compiled> {
    static FIRST: OnceLock<(Vec<String>, Compiled)> = OnceLock::new();
    if let Some((_, compiled)) = FIRST.get().filter(|it| it.0 == features) {
        return Ok(compiled.clone());
    }
    let compiled = build(source, features)?;
    FIRST.get_or_init(|| (features.to_vec(), compiled.clone()));
    Ok(compiled)
}

/// Does no work beyond Cargo's own check when nothing has changed.
fn build(source: &Path, features: &[String]) -> Result<Compiled> {
    ensure_wasm_target()?;
    let target = source.join("target/wasm");
    let profile = if std::env::var_os("FORMICARY_QUICK").is_some_and(|it| it == "1") { "quick" } else { "bot" };
    // Builds with other features write the same file, so Cargo's lock does not last long enough.
    let _lock = lock(&target)?;
    let raw = fs::read(run_cargo(source, &target, profile, features)?)?;

    let bound = target.join([format!("bound-{profile}")].iter().chain(features).cloned().collect::<Vec<_>>().join("-"));
    let [key_file, wasm_file, glue_file] = ["key", "bot.wasm", "glue.js"].map(|name| bound.join(name));
    let key = fingerprint([&raw[..], include_bytes!("wasm.rs")]);
    if !fs::read_to_string(&key_file).is_ok_and(|stored| stored == key) {
        let Compiled { wasm, glue } = bind(raw, profile == "quick")?;
        fs::create_dir_all(&bound)?;
        fs::write(&key_file, "")?;
        fs::write(&wasm_file, wasm)?;
        fs::write(&glue_file, glue)?;
        fs::write(&key_file, key)?;
    }
    Ok(Compiled { wasm: fs::read(wasm_file)?, glue: fs::read_to_string(glue_file)? })
}

fn run_cargo(source: &Path, target: &Path, profile: &str, features: &[String]) -> Result<PathBuf> {
    // This replaces flags meant for the host, and keeps the player's home folder out of panic messages.
    let flags = dirs::home_dir().map_or_default(|home| format!("--remap-path-prefix={}=~", home.display()));
    let status = Command::new("cargo")
        .current_dir(source)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--profile", profile, "--target", WASM_TARGET])
        .args(["--features", &features.join(","), "--target-dir"])
        .arg(target)
        .stdin(Stdio::null())
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the bot in {} did not compile", source.display());
    Ok(target.join(WASM_TARGET).join(profile).join("formicary.wasm"))
}

/// Without link-time optimisation, the names of the functions would take a bundle over the size limit.
fn bind(raw: Vec<u8>, nameless: bool) -> Result<Compiled> {
    let mut output = Bindgen::new()
        .input_bytes("bot", raw)
        .no_modules(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(nameless)
        .remove_producers_section(true)
        .generate_output()
        .context(
            "cannot generate the wasm's glue: build this tool again, with --locked, so that both have one wasm-bindgen",
        )?;
    for function in output.wasm_mut().funcs.iter_mut() {
        function.name = function.name.as_deref().map(shortened);
    }
    // The glue keeps its instance in variables of its own, so each fresh instance needs a fresh copy.
    let glue =
        format!("module.exports = (TextDecoder, TextEncoder) => {{\n{}\nreturn wasm_bindgen;\n}};\n", output.js());
    Ok(Compiled { wasm: output.wasm_mut().emit_wasm(), glue })
}

/// A function's name without its crates' hashes and its type arguments. Those would be a sixth of the wasm, and each
/// global reset pays for every byte.
fn shortened(name: &str) -> String {
    let (mut angles, mut squares) = (0_u32, 0_u32);
    let is_kept = |letter: &char| {
        angles += u32::from(*letter == '<');
        squares += u32::from(*letter == '[');
        let is_kept = angles < 2 && squares == 0;
        angles = angles.saturating_sub(u32::from(*letter == '>'));
        squares = squares.saturating_sub(u32::from(*letter == ']'));
        is_kept
    };
    name.split("::<").next().unwrap_or(name).chars().filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn a_short_name_still_says_where_a_crash_was() {
        let names = [
            "<formicary[72]::game::Bot>::tick",
            "<alloc[e5]::vec::Vec<formicary[72]::Aid<u8>> as formicary[72]::Kind>::run::{closure#0}",
            "formicary[72]::atlas::route::<core[6a]::Range<u32>>",
        ];
        let short = [
            "<formicary::game::Bot>::tick",
            "<alloc::vec::Vec as formicary::Kind>::run::{closure#0}",
            "formicary::atlas::route",
        ];
        assert_eq!(names.map(shortened), short);
    }
}
