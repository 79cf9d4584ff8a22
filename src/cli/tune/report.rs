//! A comparison as data, which the page draws and `--json` prints, and as text for the terminal.

use std::fmt;

use formicary::pheromone::Posture;
use serde::Serialize;
use serde_json::Value;

use crate::cli::terminal::{count, harmless, table};

const SPARK_WIDTH: usize = 60;
const POSTURES_LISTED: usize = 8;

#[derive(Serialize)]
pub struct Report {
    pub title: String,
    pub notes: Vec<String>,
    pub header: Vec<String>,
    /// What each column after the first means.
    pub meanings: Vec<String>,
    /// One for each set of settings. The curves and postures of a view are in the same order.
    pub rows: Vec<Row>,
    /// The tick of each point of a curve.
    pub ticks: Vec<u32>,
    /// The terminal shows the first.
    pub views: Vec<View>,
    pub warnings: Vec<String>,
    /// What a search found, as lines for `deploy.toml`.
    pub advice: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    pub label: String,
    pub cells: Vec<String>,
    /// The numbers behind the cells.
    pub figures: Value,
}

/// One room.
#[derive(Serialize)]
pub struct View {
    pub name: String,
    /// Each posture with the tick on which it began.
    pub postures: Vec<Vec<(u32, Posture)>>,
    pub charts: Vec<Chart>,
}

#[derive(Serialize)]
pub struct Chart {
    title: String,
    curves: Vec<Vec<Option<f64>>>,
}

impl Chart {
    pub fn new(title: &str, curves: impl IntoIterator<Item = Vec<Option<f64>>>) -> Self {
        Self { title: title.to_owned(), curves: curves.into_iter().collect() }
    }

    pub fn peak(&self) -> f64 {
        self.curves.iter().map(|curve| peak(curve).unwrap_or(0.0)).fold(0.0, f64::max)
    }

    pub fn differs(&self) -> bool {
        self.curves.array_windows().any(|[a, b]| a != b)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}\n", harmless(&self.title), harmless(&self.notes.join("\n")))?;
        let cells = |row: &Row| [harmless(&row.label)].into_iter().chain(row.cells.clone()).collect();
        writeln!(f, "{}", table(&self.header, self.rows.iter().map(cells)))?;
        for (column, meaning) in self.header[1..].iter().zip(&self.meanings) {
            write!(f, "\n{column}: {}.", harmless(meaning))?;
        }
        writeln!(f)?;
        if let Some(view) = self.views.first() {
            self.draw(view, f)?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "\nwarning: {}", harmless(warning)))?;
        if self.advice.is_empty() { Ok(()) } else { writeln!(f, "\n{}", self.advice.join("\n")) }
    }
}

impl Report {
    /// The header and the meanings of these columns.
    pub fn columns<const N: usize>(columns: [(&str, &str); N]) -> (Vec<String>, Vec<String>) {
        let header = ["Settings"].into_iter().chain(columns.map(|it| it.0)).map(Into::into).collect();
        (header, columns.map(|it| it.1.to_owned()).into())
    }

    fn draw(&self, view: &View, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
        let labels = || self.rows.iter().map(|row| format!("  {:width$}  ", harmless(&row.label)));
        if !view.postures.is_empty() {
            writeln!(f, "\n{}: postures, and the ticks on which they began", view.name)?;
        }
        for (label, postures) in labels().zip(&view.postures) {
            let listed = postures.iter().take(POSTURES_LISTED).map(|(tick, posture)| format!("{posture} {tick}"));
            let more = (postures.len() > POSTURES_LISTED).then(|| format!("{} more", postures.len() - POSTURES_LISTED));
            writeln!(f, "{label}{}", listed.chain(more).collect::<Vec<_>>().join(", "))?;
        }
        let (drawn, same): (Vec<_>, Vec<_>) =
            view.charts.iter().partition(|chart| chart.differs() || self.rows.len() == 1);
        for chart in drawn {
            writeln!(f, "\n{}: {}", view.name, chart.title)?;
            for (label, curve) in labels().zip(&chart.curves) {
                writeln!(f, "{label}{}  peak {}", sparkline(curve, chart.peak()), count(peak(curve).unwrap_or(0.0)))?;
            }
        }
        if !same.is_empty() {
            let titles: Vec<_> = same.iter().map(|chart| chart.title.as_str()).collect();
            writeln!(f, "\nThe same under all: {}.", titles.join(", "))?;
        }
        Ok(())
    }
}

fn peak(curve: &[Option<f64>]) -> Option<f64> {
    curve.iter().flatten().copied().reduce(f64::max)
}

fn sparkline(curve: &[Option<f64>], top: f64) -> String {
    let bar = |peak: f64| formicary::console::bar((peak / top) as f32);
    curve.chunks(curve.len().div_ceil(SPARK_WIDTH).max(1)).map(|span| peak(span).map_or(' ', bar)).collect()
}
