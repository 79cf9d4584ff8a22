//! The chart library of the tool's pages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::setup::Node;

/// uPlot's script, with its licence, and its style sheet. Installs it on first use.
pub fn uplot() -> Result<(String, String)> {
    read_uplot(&Node::any()?.packages("charts", |modules| read_uplot(modules).map(drop))?)
}

fn read_uplot(modules: &Path) -> Result<(String, String)> {
    let read =
        |name| fs::read_to_string(modules.join("uplot").join(name)).with_context(|| format!("uPlot has no {name}"));
    Ok((format!("/*\n{}*/\n{}", read("LICENSE")?, read("dist/uPlot.iife.min.js")?), read("dist/uPlot.min.css")?))
}
