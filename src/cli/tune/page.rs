//! A comparison as one HTML file that needs no network.

use std::fs;

use anyhow::{Context, Result};

use super::report::Report;
use crate::cli::setup::Node;

const TEMPLATE: &str = include_str!("../../../javascript/report/page.html");
const SCRIPT: &str = include_str!("../../../javascript/report/report.js");

/// The page with its chart library, and no report in it yet.
pub struct Page(String);

impl Page {
    /// Installs the chart library on first use.
    pub fn prepare() -> Result<Self> {
        let library = Node::find_or_install()?.packages("charts")?.join("uplot");
        let read = |name: &str| fs::read_to_string(library.join(name)).with_context(|| format!("uPlot has no {name}"));
        let script = format!("/*\n{}*/\n{}", read("LICENSE")?, read("dist/uPlot.iife.min.js")?);
        let page = TEMPLATE.replace("/* uPlot.css */", &read("dist/uPlot.min.css")?).replace("/* report.js */", SCRIPT);
        Ok(Self(page.replace("/* uPlot.js */", &script)))
    }

    pub fn showing(&self, report: &Report) -> Result<String> {
        // With no `<` in it, no label can close the script element.
        Ok(self.0.replace("/* report.json */", &serde_json::to_string(report)?.replace('<', "\\u003c")))
    }
}
