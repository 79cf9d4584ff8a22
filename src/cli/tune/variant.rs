//! The sets of settings to compare, as the command line names them.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use formicary::pheromone::Problem;
use formicary::settings::{Change, Difference, Settings};

use crate::cli::project::Project;

/// More than this cannot be told apart in a chart.
const MAX_VARIANTS: usize = 24;
const SWEEP_COUNT: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub label: String,
    /// What it changes in the present settings, one value each.
    pub changes: Vec<Change>,
}

impl Variant {
    pub fn apply(&self, settings: &Settings) -> Result<Settings, Problem> {
        settings.with(&self.changes).map_err(|mut refusals| refusals.swap_remove(0).problem)
    }

    fn checked(label: String, changes: Vec<Change>, present: &Settings) -> Result<Self> {
        let settings = Self { label: label.clone(), changes: changes.clone() }.apply(present)?;
        let changes = changes.into_iter().map(|change| Ok(Change { path: settings.path_of(&change.path)?, ..change }));
        Ok(Self { label, changes: changes.collect::<Result<_>>()? })
    }
}

/// The present settings under `label`, then each try, then each step of the sweep.
pub fn parse(label: &str, present: &Settings, tries: &[String], sweep: Option<&str>) -> Result<Vec<Variant>> {
    let mut variants = vec![Variant { label: label.to_owned(), changes: Vec::new() }];
    for text in tries {
        variants.push(parse_try(text, present).with_context(|| format!("--try {text}"))?);
    }
    if let Some(text) = sweep {
        variants.extend(parse_sweep(text, present).with_context(|| format!("--sweep {text}"))?);
    }
    ensure!(variants.len() <= MAX_VARIANTS, "at most {MAX_VARIANTS} sets of settings can be compared at once");
    Ok(variants)
}

fn parse_try(text: &str, present: &Settings) -> Result<Variant> {
    if !text.contains('=') {
        ensure!(Path::new(text).is_file(), "this is neither a file nor PATH=VALUE, as in falloff=0.3");
        let differences = present.differences(&Project::read(text.into())?.settings(None)?);
        let changes = differences.into_iter().filter_map(|Difference { path, new, .. }| match path.split('.').nth(1) {
            // A room that the file does not name has nothing of its own.
            Some("rooms") if new.is_null() && path.ends_with("diffusion") => Some(Change::new(path, true)),
            Some("rooms") => Some(Change::new(path, new)),
            _ => (!new.is_null()).then(|| Change::new(path, new)),
        });
        return Variant::checked(text.to_owned(), changes.collect(), present);
    }
    // A comma also parts the names in a list, so only a piece with `=` starts a new change.
    let mut pairs = Vec::<(&str, String)>::new();
    for piece in text.split([',', ';']).map(str::trim).filter(|piece| !piece.is_empty()) {
        match (piece.split_once('='), pairs.last_mut()) {
            (Some((path, value)), _) => pairs.push((path.trim(), value.trim().to_owned())),
            (None, Some((_, value))) => *value += &format!(",{piece}"),
            (None, None) => bail!("`{piece}` has no value: write PATH=VALUE"),
        }
    }
    let label = pairs.iter().map(|(path, value)| format!("{path}={value}")).collect::<Vec<_>>().join(", ");
    let changes = pairs.iter().map(|(path, value)| Change::new(*path, value.trim_matches(['"', '\''])));
    Variant::checked(label, changes.collect(), present)
}

fn parse_sweep(text: &str, present: &Settings) -> Result<Vec<Variant>> {
    let (path, range) = text.split_once('=').context("write PATH=FROM..TO, as in falloff=0.2..0.8")?;
    let path = path.trim();
    let whole = is_whole(&present.path_of(path)?, present);
    let values = match range.split_once("..") {
        Some((from, to)) => steps(from, to, whole)?,
        None => range.split(',').map(|value| value.trim().to_owned()).collect(),
    };
    let variant = |value: String| Variant::checked(format!("{path}={value}"), vec![Change::new(path, value)], present);
    values.into_iter().map(variant).collect()
}

pub fn is_whole(path: &str, present: &Settings) -> bool {
    path.ends_with("Interval") || present.values().iter().any(|it| it.path == path && it.value.is_u64())
}

/// Evenly spaced values, both ends included.
fn steps(from: &str, to: &str, whole: bool) -> Result<Vec<String>> {
    let (to, count) = match to.split_once(':') {
        Some((to, count)) => (to, count.trim().parse().unwrap_or(0)),
        None => (to, SWEEP_COUNT),
    };
    ensure!((2..MAX_VARIANTS).contains(&count), "after `:` comes the number of values, from 2 to {}", MAX_VARIANTS - 1);
    let number = |text: &str| text.trim().parse::<f64>().map_err(|_| anyhow!("`{text}` is not a number"));
    let (from, to) = (number(from)?, number(to.trim_start_matches('='))?);
    let per_unit = if whole { 1.0 } else { 1e6 };
    let at = |step: usize| ((from + (to - from) * step as f64 / (count - 1) as f64) * per_unit).round() / per_unit;
    let mut values: Vec<_> = (0..count).map(|step| at(step).to_string()).collect();
    values.dedup();
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swept(text: &str) -> Vec<String> {
        parse_sweep(text, &Settings::default()).unwrap().into_iter().map(|variant| variant.label).collect()
    }

    #[test]
    fn a_sweep_includes_both_ends_and_keeps_whole_numbers_whole() {
        assert_eq!(swept("falloff=0.1..0.3:3"), ["falloff=0.1", "falloff=0.2", "falloff=0.3"]);
        assert_eq!(swept("minStay = 1..3"), ["minStay=1", "minStay=2", "minStay=3"]);
        assert_eq!(swept("falloff=0.3, 0.9"), ["falloff=0.3", "falloff=0.9"]);
    }

    #[test]
    fn commas_part_changes_and_also_the_names_of_a_list() {
        let variant = parse_try("diffusible = war,Build, FALLOFF=.3", &Settings::default()).unwrap();
        let swarm = variant.apply(&Settings::default()).unwrap().swarm;
        assert_eq!((swarm.diffusible, swarm.falloff), (vec!["war".to_owned(), "build".to_owned()], 0.3));
    }

    #[test]
    fn a_decimal_comma_is_refused_and_not_read_as_two_values() {
        let error = parse_try("falloff=0,3", &Settings::default()).unwrap_err();
        assert_eq!(error.to_string(), "swarm.falloff: must be a number, not \"0,3\"");
    }
}
