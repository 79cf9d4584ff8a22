//! Mazes as files: rows of 0s and 1s, with or without brackets, or drawn with `#`.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, bail, ensure};
use formicary::explorer::Policy;

use super::grid::{MOST_CELLS, Maze};

/// Leaves room for commas, brackets and indentation round every cell.
const MOST_BYTES: u64 = 16 * MOST_CELLS;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Style {
    /// Bracketed rows of 0s and 1s
    Digits,
    /// Walls drawn with #, in a frame
    Art,
}

/// The walls of one row, and the line of the file on which it begins.
type Row = (usize, Vec<bool>);

pub fn read(path: &Path) -> Result<Maze> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is too large: the limit is {MOST_CELLS} cells");
    parse(str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0')).context("it is not UTF-8 text")?)
}

fn parse(text: &str) -> Result<Maze> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    let holds = |marks: &[char]| lines.iter().any(|(_, line)| uncommented(line).contains(marks));
    let rows = if holds(&['[']) {
        bracketed_rows(&lines)?
    } else if holds(&['0', '1']) {
        bare_rows(&lines)?
    } else {
        drawn_rows(&lines)?
    };
    let (first_line, width) = rows.first().map(|(line, row)| (line, row.len())).context("it holds no grid")?;
    if let Some((line, row)) = rows.iter().find(|(_, row)| row.len() != width) {
        bail!(
            "the grid is ragged: the row on line {line} has {} cells, but the first, on line {first_line}, has {width}",
            row.len()
        );
    }
    ensure!(width > 0, "it holds no grid");
    Maze::from_fn((width as u32, rows.len() as u32), |cell| rows[cell / width].1[cell % width])
}

/// A comment begins with `#` and a space, so that a spreadsheet's `#N/A` is an error and not a lost row.
fn uncommented(line: &str) -> &str {
    line.split("# ").next().unwrap_or(line).trim_end_matches('#')
}

/// Adds a digit to `row`, and passes over what may stand between digits.
fn read_digit(row: &mut Vec<bool>, mark: char, line: usize) -> Result<()> {
    match mark {
        '0' | '1' => row.push(mark == '1'),
        _ => ensure!(
            matches!(mark, ',' | ';' | '"') || mark.is_whitespace(),
            "line {line} has {mark:?} where a 0 or a 1 belongs"
        ),
    }
    Ok(())
}

/// Each innermost pair of brackets is a row. What stands outside all brackets, such as `maze = `, is passed over.
fn bracketed_rows(lines: &[(usize, &str)]) -> Result<Vec<Row>> {
    let (mut rows, mut row, mut depth) = (Vec::new(), None::<Row>, 0_u32);
    for &(line, text) in lines {
        let text = uncommented(text);
        let strays =
            depth == 0 && !text.contains(|mark: char| mark == '[' || mark.is_alphabetic()) && text.contains(['0', '1']);
        ensure!(!strays, "the row on line {line} lacks its opening bracket");
        for mark in text.chars() {
            match (mark, &mut row) {
                ('[', Some((start, cells))) if !cells.is_empty() => {
                    bail!("the row on line {start} lacks its closing bracket")
                }
                ('[', _) => (depth, row) = (depth + 1, Some((line, Vec::new()))),
                (']', _) => {
                    depth = depth
                        .checked_sub(1)
                        .with_context(|| format!("line {line} closes a bracket that is not open"))?;
                    rows.extend(row.take());
                }
                (_, Some((_, cells))) => read_digit(cells, mark, line)?,
                (_, None) => ensure!(
                    depth == 0 || mark == ',' || mark.is_whitespace(),
                    "line {line} has {mark:?} outside any row"
                ),
            }
        }
    }
    ensure!(depth == 0, "it ends before its brackets are closed");
    Ok(rows)
}

fn bare_rows(lines: &[(usize, &str)]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for &(line, text) in lines {
        let mut row = Vec::new();
        uncommented(text).chars().try_for_each(|mark| read_digit(&mut row, mark, line))?;
        rows.extend((!row.is_empty()).then_some((line, row)));
    }
    Ok(rows)
}

fn drawn_rows(lines: &[(usize, &str)]) -> Result<Vec<Row>> {
    let framed = lines.iter().any(|(_, text)| text.trim_start().starts_with('|'));
    let is_rule = |text: &str| text.contains('-') && text.trim().chars().all(|mark| matches!(mark, '+' | '-'));
    let mut lines: Vec<(usize, &str)> = lines.iter().copied().filter(|(_, text)| !is_rule(text)).collect();
    // Where dots are the open cells, spaces round a row are only padding.
    if !framed && lines.iter().any(|(_, text)| text.contains('.')) {
        lines.iter_mut().for_each(|(_, text)| *text = text.trim());
    }
    // Without a frame, a line of spaces is a row, unless it is padding round the drawing.
    let width = lines.iter().find(|(_, text)| !text.trim().is_empty()).map(|(_, text)| text.chars().count());
    let is_row =
        |(_, text): &(usize, &str)| !text.trim().is_empty() || (!framed && Some(text.chars().count()) == width);
    lines.truncate(lines.iter().rposition(is_row).map_or(0, |last| last + 1));
    lines.drain(..lines.iter().position(is_row).unwrap_or(0));

    let row = |(line, text): (usize, &str)| {
        let unframed = || text.trim().strip_circumfix('|', '|');
        let cells =
            if framed { unframed().with_context(|| format!("line {line} lacks a | at each end"))? } else { text };
        let cell = |mark: char| match mark {
            '#' => Ok(true),
            ' ' | '.' | '\u{a0}' => Ok(false),
            _ if Policy::ALL.iter().any(|ant| ant.letter().eq_ignore_ascii_case(&mark)) => Ok(false),
            _ => bail!("line {line} has {mark:?}; a wall is # and an open cell is a space or a dot"),
        };
        Ok((line, cells.chars().map(cell).collect::<Result<_>>()?))
    };
    lines.into_iter().map(row).collect()
}

pub fn write(maze: &Maze, style: Style) -> String {
    let rows = maze.walls.chunks(maze.width as usize);
    match style {
        Style::Digits => {
            let row =
                |walls: &[bool]| walls.iter().map(|&wall| if wall { "1" } else { "0" }).collect::<Vec<_>>().join(",");
            format!("[\n{}\n]\n", rows.map(|walls| format!("  [{}]", row(walls))).collect::<Vec<_>>().join(",\n"))
        }
        Style::Art => framed(
            maze.width as usize,
            rows.map(|walls| walls.iter().map(|&wall| if wall { '#' } else { ' ' }).collect()),
        ),
    }
}

pub fn framed(width: usize, rows: impl Iterator<Item = String>) -> String {
    let rule = format!("+{}+\n", "-".repeat(width));
    format!("{rule}{}{rule}", rows.map(|row| format!("|{row}|\n")).collect::<String>())
}
