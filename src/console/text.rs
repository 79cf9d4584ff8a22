//! Shapes for the console, whose font has one width, and short JSON.

use serde::{Serialize, Serializer};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// One character of a sparkline, for a share from 0 to 1.
pub fn bar(share: f32) -> char {
    let highest = BARS.len() - 1;
    BARS[((share * highest as f32).round() as usize).min(highest)]
}

/// One bar for each value, from 0 to `top`.
pub fn sparkline(values: impl IntoIterator<Item = f32>, top: f32) -> String {
    values.into_iter().map(|value| bar(value / top)).collect()
}

/// A bar of `width` characters, filled to a share from 0 to 1.
pub fn gauge(share: f32, width: usize) -> String {
    let filled = ((share * width as f32).round() as usize).min(width);
    "█".repeat(filled) + &"·".repeat(width - filled)
}

/// Lines up the cells of each column: figures to the right, words to the left.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let columns: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(|at| {
            let cells = || rows.iter().filter_map(|row| row.get(at));
            let width = cells().map(|cell| cell.chars().count()).max().unwrap_or(0);
            (width, cells().any(|cell| cell.parse::<f32>().is_ok()))
        })
        .collect();
    let padded = |(cell, &(width, figures)): (&String, &(usize, bool))| match figures {
        true => format!("{cell:>width$}"),
        false => format!("{cell:<width$}"),
    };
    let line = |row: &Vec<String>| row.iter().zip(&columns).map(padded).collect::<Vec<_>>().join("  ");
    join(rows.iter().map(|row| line(row).trim_end().to_owned()), "\n")
}

pub fn cells(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

pub fn join(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// "1 ant", "2 ants".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A figure with no more decimals than are worth sending.
pub fn rounded(figure: f32, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (f64::from(figure) * scale).round() / scale
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Written as an object, for much less CPU than a map takes to build.
pub struct Pairs<K, V>(Vec<(K, V)>);

impl<K, V> Pairs<K, V> {
    pub fn of(pairs: impl Iterator<Item = (K, V)>) -> Self {
        Self(pairs.collect())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
