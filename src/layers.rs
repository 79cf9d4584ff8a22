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

fn is_test(file: &Path) -> bool {
    file.iter().any(|part| part == "tests" || part == "tests.rs")
}

#[test]
fn a_module_imports_only_those_above_it() {
    let layers = layers();
    assert!(layers.len() > 10);
    for (index, (_, files)) in layers.iter().enumerate() {
        // A test may drive its module through the whole colony.
        for (file, code) in files.iter().filter(|(file, _)| !is_test(file)) {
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

/// A module's files share what its `mod.rs` declares, so only imports between them count.
#[test]
fn no_files_of_a_module_import_one_another_in_a_circle() {
    let mut imports = Vec::new();
    for (file, code) in layers().into_iter().flat_map(|(_, files)| files).filter(|(file, _)| !is_test(file)) {
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let words = code.split("super::").skip(1).flat_map(|rest| {
            let path = if rest.starts_with('{') { rest.split('}').next() } else { rest.split([':', ';', '(']).next() };
            path.unwrap().split(['{', ',', ' ', '\n']).map(|word| word.split(':').next().unwrap())
        });
        let siblings = words.map(|word| file.with_file_name(word).with_extension("rs")).filter(|it| it.is_file());
        imports.extend(siblings.map(|sibling| (file.clone(), sibling)).filter(|_| !file.ends_with("mod.rs")));
    }
    assert!(imports.len() > 100);
    // What imports nothing that is left cannot be part of a circle.
    while let Some(leaf) = imports.iter().position(|(_, to)| imports.iter().all(|(from, _)| from != to)) {
        imports.swap_remove(leaf);
    }
    assert_eq!(imports, []);
}
