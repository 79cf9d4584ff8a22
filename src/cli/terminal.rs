//! Text and tables as they reach the player's terminal.

use std::io::{ErrorKind, Write, stdout};

use comfy_table::{CellAlignment, Table, presets};

/// A reader such as `head` may close the pipe when it has had enough.
pub fn print(text: &str) -> anyhow::Result<()> {
    match stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// Other people's text, without the control characters that would let it drive the terminal.
pub fn harmless(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

/// A Markdown table whose first column names things and whose others are figures.
pub fn table(header: impl IntoIterator<Item = impl ToString>, rows: impl IntoIterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(header.into_iter().map(|title| title.to_string()));
    table.add_rows(rows);
    table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}

/// A whole number with its thousands marked.
pub fn count(value: f64) -> String {
    indicatif::HumanCount(value.round() as u64).to_string()
}

/// As [`count`], with `+` or `-`.
pub fn signed(value: f64) -> String {
    format!("{}{}", if value.round() < 0.0 { '-' } else { '+' }, count(value.abs()))
}
