//! A comparison as one HTML file that needs no network.

use anyhow::Result;

use super::report::Report;
use crate::cli::charts::uplot;

const TEMPLATE: &str = include_str!("../../../javascript/report/page.html");
const SCRIPT: &str = include_str!("../../../javascript/report/report.js");

/// The page with its chart library, and no report in it yet.
pub struct Page(String);

impl Page {
    pub fn prepare() -> Result<Self> {
        let (script, style) = uplot()?;
        let page = TEMPLATE.replace("/* uPlot.css */", &style).replace("/* report.js */", SCRIPT);
        Ok(Self(page.replace("/* uPlot.js */", &script)))
    }

    pub fn showing(&self, report: &Report) -> Result<String> {
        // With no `<` in it, no label can close the script element.
        Ok(self.0.replace("/* report.json */", &serde_json::to_string(report)?.replace('<', "\\u003c")))
    }
}
