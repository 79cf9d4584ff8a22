//! `tune --search`: races candidates, then holds the winner against the present settings on seeds that it has not seen.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use formicary::pheromone::half_life;
use formicary::settings::{Change, Settings};

use super::axis::Axis;
use super::games::{Args, Course};
use super::race::{self, Point};
use super::report::Report;
use super::variant::Variant;
use crate::cli::bundle::fingerprint;
use crate::cli::project::FILE_NAME;
use crate::cli::setup::cache;
use crate::cli::terminal::count;

const MOST_AXES: usize = 12;
/// No race reaches this seed.
const FRESH_SEED: u32 = 1_001;

pub fn run(ranges: &[String], candidates: Option<u32>, args: &Args, label: &str, present: &Settings) -> Result<Report> {
    ensure!(ranges.len() <= MOST_AXES, "at most {MOST_AXES} settings can be searched at once");
    let axis = |text: &String| Axis::parse(text, present).with_context(|| format!("--search {text}"));
    let axes = ranges.iter().map(axis).collect::<Result<Vec<_>>>()?;
    let variant = |point: &Point| {
        let changes: Vec<_> = axes.iter().zip(point).map(|(axis, share)| axis.at(*share)).collect();
        let words = changes.iter().map(|it| format!("{}={}", it.path.trim_start_matches("swarm."), it.value));
        Variant { label: words.collect::<Vec<_>>().join(", "), changes }
    };
    let candidates = candidates.unwrap_or(4 + 4 * axes.len() as u32);
    let mut points = race::spread(axes.len(), 8 * candidates);
    // A threshold's `leave` may not pass its `enter`.
    points.retain(|point| variant(point).apply(present).is_ok());
    points.truncate(candidates as usize);
    ensure!(!points.is_empty(), "no values in these ranges go together with the other settings");

    let course = Course::prepare(args, present)?;
    let journal = journal(&course)?;
    let mut notes = Vec::new();
    let best = race::run(points, |points, games| {
        let variants: Vec<_> = points.iter().map(variant).collect();
        let rooms = course.starts.len();
        let deals: Vec<_> = (0..games).map(|game| (game % rooms, game as u32 + 1)).collect();
        let played = course.play(&variants.iter().collect::<Vec<_>>(), &deals, Some(&journal))?;
        let judge = course.judge(&played[0]);
        let sums = played.chunks(games).map(|games| games.iter().map(|game| judge.figure(game)).sum());
        let sums = sums.collect::<Result<Vec<f64>>>()?;
        let leader = variants.iter().zip(&sums).rev().max_by(|a, b| a.1.total_cmp(b.1)).map_or("", |it| &it.0.label);
        let note =
            format!("Round {}: {} candidates, games each: {games}; {leader} leads.", notes.len() + 1, points.len());
        eprintln!("{note}");
        notes.push(note);
        Ok(sums)
    })?;

    let pair = [Variant { label: label.to_owned(), changes: Vec::new() }, variant(&best)];
    let mut report = course.compare(&pair, FRESH_SEED, Some(&journal))?;
    notes
        .push("The table holds the winner against the present settings, on seeds that the search did not play.".into());
    report.notes.splice(..0, notes);
    report.advice = match report.rows[1].figures["verdict"] == "better" {
        true => lines_for_file(&pair[1].changes),
        false => vec!["Nothing beat the present settings.".into()],
    };
    fs::remove_dir_all(journal)?;
    Ok(report)
}

/// Where this search's finished games are kept. The games name their world and scenario, so it adds what is in them.
fn journal(course: &Course) -> Result<PathBuf> {
    let files = course.starts.iter().flat_map(|game| game.load.iter().chain(&game.scenario));
    let mut parts = files.map(fs::read).collect::<Result<Vec<_>, _>>()?;
    parts.push(std::env::args_os().flat_map(|word| word.into_encoded_bytes()).collect());
    let folder = cache()?.join("searches").join(fingerprint(parts));
    match fs::read_dir(&folder).map_or(0, Iterator::count) {
        0 => eprintln!("After Ctrl-C, the same command goes on from the games that had finished."),
        games => eprintln!("Going on from an earlier search. Finished games: {games}."),
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn lines_for_file(changes: &[Change]) -> Vec<String> {
    let line = |Change { path, value }: &Change| {
        let decay = value.as_f64().filter(|_| path.starts_with("swarm.decayFactors."));
        let remark = decay.map_or_default(|it| format!("  # a half-life of {} ticks", count(half_life(it))));
        format!("{} = {value}{remark}", path.trim_start_matches("swarm."))
    };
    let (field, others): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.path.starts_with("swarm."));
    let places =
        [("above the first table", others), ("under [swarm]", field)].into_iter().filter(|it| !it.1.is_empty());
    let lines = |(place, changes): (_, Vec<_>)| {
        [format!("# In {FILE_NAME}, {place}:")].into_iter().chain(changes.into_iter().map(line))
    };
    places.flat_map(lines).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_winner_is_given_as_lines_that_say_where_they_go() {
        let changes = [Change::new("swarm.decayFactors.peril", 0.99885), Change::new("war.allyBudget", 500)];
        let expected = "# In deploy.toml, above the first table:\nwar.allyBudget = 500\n\
            # In deploy.toml, under [swarm]:\ndecayFactors.peril = 0.99885  # a half-life of 3,012 ticks";
        assert_eq!(lines_for_file(&changes).join("\n"), expected);
    }
}
