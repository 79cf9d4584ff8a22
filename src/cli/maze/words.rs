//! The maze's options as people type them.

use std::time::Duration;

use formicary::explorer::Policy;

const LONGEST_DELAY: f64 = 60.0;

/// Ants that start together.
#[derive(Clone, Debug, PartialEq)]
pub struct Party {
    pub kinds: Vec<(Policy, u32)>,
    pub start: Option<(u32, u32)>,
}

pub fn party(text: &str) -> Result<Party, String> {
    let (mix, start) = text.split_once('@').map_or((text, None), |(mix, start)| (mix, Some(start)));
    let mut kinds = Vec::new();
    for entry in mix.split(',').map(str::trim) {
        let count = |text: &str| text.trim().parse::<u32>().map_err(|_| format!("{text:?} is not a number of ants"));
        match entry.split_once(['=', ':']) {
            Some((kind, number)) => kinds.push((kind.parse()?, count(number)?)),
            None if entry.starts_with(char::is_alphabetic) => kinds.push((entry.parse()?, 1)),
            None => kinds.extend(Policy::ALL.into_iter().zip([count(entry)?; 6])),
        }
    }
    Ok(Party { kinds, start: start.map(cell).transpose()? })
}

fn pair(text: &str, separators: &[char]) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let size = pair(text, &['x', 'X', '×', ',']).filter(|&(width, height)| width > 0 && height > 0);
    size.ok_or_else(|| "a size is written like 20x10, and is at least 1x1".to_owned())
}

pub fn cell(text: &str) -> Result<(u32, u32), String> {
    pair(text, &[',']).ok_or_else(|| "a cell is X,Y, counted from 0,0 at the top left".to_owned())
}

pub fn delay(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=LONGEST_DELAY).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("a delay is from 0 to {LONGEST_DELAY} seconds, like 0.2"))
}

pub fn percentage(text: &str) -> Result<f64, String> {
    let percent = text.trim().trim_end_matches('%').trim().parse().ok();
    percent
        .filter(|&percent| percent > 0.0 && percent <= 100.0)
        .ok_or_else(|| "a percentage is above 0 and at most 100".to_owned())
}
