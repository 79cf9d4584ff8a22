//! The machine's Rust, made able to compile to WebAssembly.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::output_of;
use crate::cli::progress::spinner;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Has rustup add the wasm target if the toolchain lacks it.
pub fn ensure_wasm_target() -> Result<()> {
    let library = output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", WASM_TARGET]));
    if library.is_ok_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    let _progress = spinner("Asking rustup for Rust's wasm target");
    output_of(Command::new("rustup").args(["target", "add", WASM_TARGET])).map(drop).with_context(|| {
        format!("Rust's wasm target is missing: install rustup, then run `rustup target add {WASM_TARGET}`")
    })
}
