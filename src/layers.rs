//! Holds the direction of imports, and keeps JavaScript inside `game`.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The modules in the order that `lib.rs` lists them, each with its files' names and code.
fn layers() -> Vec<(&'static str, Vec<(PathBuf, String)>)> {
    let names = include_str!("lib.rs").lines().filter_map(|line| line.trim_prefix("pub ").strip_circumfix("mod ", ';'));
    let read = |file: PathBuf| {
        let text = fs::read_to_string(&file).unwrap();
        (file, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    let files =
        |name| sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)).into_iter().map(read).collect();
    names.filter(|name| *name != "layers").map(|name| (name, files(name))).collect()
}

#[test]
fn a_module_imports_only_those_above_it() {
    let layers = layers();
    assert!(layers.len() > 10);
    for (index, (_, files)) in layers.iter().enumerate() {
        // A test may drive its module through the whole colony.
        for (file, code) in
            files.iter().filter(|(file, _)| !file.iter().any(|part| part == "tests" || part == "tests.rs"))
        {
            assert!(
                !code.contains("crate::{"),
                "{file:?} groups imports across modules, which hides them from this test"
            );
            for (below, _) in &layers[index + 1..] {
                assert!(!code.contains(&format!("crate::{below}::")), "{file:?} imports {below}");
            }
        }
    }
}

#[test]
fn only_game_touches_javascript() {
    for (file, code) in layers().into_iter().filter(|(name, _)| *name != "game").flat_map(|(_, files)| files) {
        for door in ["wasm_bindgen", "js_sys", "screeps::game", "raw_memory", "screeps::memory"] {
            assert!(!code.contains(door), "{file:?} uses {door}");
        }
    }
}
