//! The chart library of the tool's pages.

use std::fs;

use anyhow::{Context, Result};

use super::setup::Node;

/// uPlot's script, with its licence, and its style sheet. Installs it on first use.
pub fn uplot() -> Result<(String, String)> {
    let library = Node::find_or_install()?.packages("charts")?.join("uplot");
    let read = |name: &str| fs::read_to_string(library.join(name)).with_context(|| format!("uPlot has no {name}"));
    Ok((format!("/*\n{}*/\n{}", read("LICENSE")?, read("dist/uPlot.iife.min.js")?), read("dist/uPlot.min.css")?))
}
