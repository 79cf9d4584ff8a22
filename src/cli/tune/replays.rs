//! Compares settings by replaying one recording under each.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use formicary::pheromone::{Divergence, MAX_ROOMS, Problem, Recording, neighbour};
use formicary::settings::{Change, Settings};
use rayon::prelude::*;
use screeps::RoomName;
use serde_json::json;

use super::report::{Chart, Report, Row, View};
use super::trace::{FLAPPING, Timeline, Trace};
use super::variant::Variant;
use crate::cli::terminal::count;

/// The rooms that get curves.
const WATCHED: usize = 12;
/// A signal that is at its ceiling for this share of the time, or for this many ticks in all, is saturated.
const SATURATION: (f32, f32) = (0.25, 5_000.0);
/// So is one that is there for this many ticks more than twice as long as under the present settings.
const MORE_SATURATED: u32 = 50;
/// Telling whether one change matters takes a replay without it. Any more than this are judged only as a whole.
const JUDGED_SINGLY: usize = 8;

pub fn compare(title: &str, recording: &Recording, variants: &[Variant], room: Option<RoomName>) -> Result<Report> {
    let watched = rooms_to_watch(recording, room);
    let (verdict, traces) = rayon::join(
        || recording.verify(),
        || variants.par_iter().map(|it| Trace::of(recording, it, &watched)).collect::<Result<Vec<_>, _>>(),
    );
    let traces = traces?;
    if let Some(room) = room {
        ensure!(traces.iter().any(|trace| trace.tallies.contains_key(&room)), "no scent ever reaches {room} here");
    }
    let timeline = Timeline::of(recording);
    let (ticks, rooms) = (count(traces[0].ticks_played.into()), traces[0].most_rooms);
    let mut notes =
        vec![format!("Ticks {} to {}: {ticks} played, in up to {rooms} rooms.", timeline.start, timeline.end)];
    let mut warnings = Vec::new();
    match verdict {
        Ok(1) => notes.push("Under its own settings the replay is exact at its one check.".to_owned()),
        Ok(checks) => {
            notes.push(format!("Under its own settings the replay is exact at all {} checks.", count(checks as f64)))
        }
        Err(Divergence(tick)) => warnings.push(format!(
            "By tick {tick} the replay differs from the recorded field: lines are missing, or another version wrote it."
        )),
    }
    if let Some(first) = recording.damaged_lines.first() {
        let damaged = recording.damaged_lines.len();
        warnings.push(format!(
            "Damaged lines: {damaged}, the first at line {first}. What follows one on its page is left out."
        ));
    }
    if variants.len() == 1 {
        notes.push("Add --try PATH=VALUE or --sweep PATH=FROM..TO to compare other settings.".to_owned());
    }
    for (variant, trace) in variants.iter().zip(&traces) {
        let found = symptoms(trace, &traces[0]).into_iter().chain(idle_changes(recording, variant, trace, &traces[0])?);
        warnings.extend(found.map(|warning| format!("{}: {warning}", variant.label)));
    }
    let (header, meanings) = Report::columns([
        ("Posture changes", "In all nests together"),
        (
            "Peak defense",
            "The highest in any room. A signal that fades faster also rises faster, so a short raid lifts it higher",
        ),
        ("Rooms alarmed", "The most rooms at once in the posture defensive, war, siege or evacuate"),
        ("Rooms reached", "The most rooms at once with defense, war or siege above 1"),
        ("Ticks to calm", "The longest wait from the last hostile or event until no room is alarmed or in danger"),
    ]);
    Ok(Report {
        title: title.to_owned(),
        notes,
        header,
        meanings,
        advice: Vec::new(),
        rows: variants.iter().zip(&traces).map(|(variant, trace)| row(variant, trace)).collect(),
        ticks: timeline.ticks(),
        views: (0..watched.len()).map(|index| view(&traces, index)).collect(),
        warnings,
    })
}

/// The chosen room or the most troubled nest, then its neighbours, the other nests and other troubled rooms.
fn rooms_to_watch(recording: &Recording, chosen: Option<RoomName>) -> Vec<RoomName> {
    let nests = recording.nests();
    let mut troubles: BTreeMap<_, usize> = nests.iter().map(|&nest| (nest, 0)).collect();
    recording.alarms().for_each(|(_, room)| *troubles.entry(room).or_default() += 1);
    let mut ranked: Vec<_> = troubles.keys().copied().collect();
    ranked.sort_by_key(|room| std::cmp::Reverse((nests.contains(room), troubles[room])));
    let first = chosen.or(ranked.first().copied());
    let around = (0..4).filter_map(|side| neighbour(first?, side));
    let mut rooms = Vec::new();
    for room in first.into_iter().chain(around).chain(ranked) {
        if rooms.len() < WATCHED && !rooms.contains(&room) {
            rooms.push(room);
        }
    }
    rooms
}

fn row(variant: &Variant, trace: &Trace) -> Row {
    let calm = match (trace.longest_to_calm, trace.never_calm) {
        (longest, Some(so_far)) if longest.is_none_or(|longest| so_far >= longest) => {
            format!("over {}", count(so_far.into()))
        }
        (Some(ticks), _) => count(ticks.into()),
        (None, _) => "-".to_owned(),
    };
    let counts = [trace.nest_changes, trace.peak_defense.round() as usize, trace.most_alert, trace.most_warned]
        .map(|figure| count(figure as f64));
    let figures = json!({
        "postureChanges": trace.nest_changes, "peakDefense": trace.peak_defense,
        "roomsAlarmed": trace.most_alert, "roomsReached": trace.most_warned,
        "ticksToCalm": trace.longest_to_calm, "calmAtEnd": trace.never_calm.is_none(),
    });
    Row { label: variant.label.clone(), cells: counts.into_iter().chain([calm]).collect(), figures }
}

fn view(traces: &[Trace], index: usize) -> View {
    let mut names = Vec::new();
    for (_, name) in traces.iter().flat_map(|trace| &trace.signals) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let curve = |trace: &Trace, name: &String| {
        let channel = trace.signals.iter().find(|(_, own)| own == name).map(|&(channel, _)| channel);
        let rounded = |level: f32| (f64::from(level) * 100.0).round() / 100.0;
        trace.watched[index].levels.iter().map(|&peaks| Some(rounded(peaks?[channel?]))).collect()
    };
    let signals = names.into_iter().map(|name| Chart::new(name, traces.iter().map(|trace| curve(trace, name))));
    let alert = traces.iter().map(|trace| trace.alert.iter().map(|rooms| rooms.map(|rooms| rooms as f64)).collect());
    let mut charts: Vec<_> =
        signals.chain([Chart::new("rooms alarmed", alert)]).filter(|chart| chart.peak() > 0.0).collect();
    // What the settings changed is what the player came to see.
    charts.sort_by_key(|chart| !chart.differs());
    View {
        name: traces[0].watched[index].name.to_string(),
        postures: traces.iter().map(|trace| trace.watched[index].postures.clone()).collect(),
        charts,
    }
}

/// Saturation, alarms that stick, and flapping.
fn symptoms(trace: &Trace, present: &Trace) -> Vec<String> {
    let mut found = Vec::new();
    let too_long = (trace.ticks_played as f32 * SATURATION.0).clamp(1.0, SATURATION.1) as u32;
    for (channel, signal) in &trace.signals {
        let longest =
            |of: &Trace| of.tallies.iter().map(|(&room, tally)| (tally.saturated[*channel] as u32, room)).max();
        let limit = too_long.min(longest(present).map_or(0, |(ticks, _)| 2 * ticks) + MORE_SATURATED);
        if let Some((ticks, room)) = longest(trace).filter(|&(ticks, _)| ticks >= limit) {
            found.push(format!(
                "{signal} is saturated in {room} for {} ticks, and cannot show that things got worse. \
                 Lower decayFactors.{signal} or falloff, or raise maxValue.",
                count(ticks.into())
            ));
        }
    }
    if let Some(ticks) = trace.never_calm.filter(|_| present.never_calm.is_none()) {
        found.push(format!(
            "an alarm is stuck: the colony is not calm {} ticks after the last trouble.",
            count(ticks.into())
        ));
    }
    if trace.most_rooms >= MAX_ROOMS {
        found.push(format!("the field is saturated: scent fills its limit of {MAX_ROOMS} rooms. Lower falloff."));
    }
    if let Some((tick, room)) = trace.tallies.iter().filter_map(|(room, tally)| Some((tally.flapped_at?, room))).min() {
        found.push(format!(
            "the posture of {room} is flapping: {} changes within {} ticks, by tick {tick}. \
             Raise minStay, or move a threshold's enter and leave apart.",
            FLAPPING.0, FLAPPING.1
        ));
    }
    found
}

/// The changes without which the replay is just the same.
fn idle_changes(
    recording: &Recording,
    variant: &Variant,
    trace: &Trace,
    present: &Trace,
) -> Result<Vec<String>, Problem> {
    let before = Settings { swarm: recording.settings().clone(), ..Settings::default() };
    let after = variant.apply(&before)?;
    let changed: BTreeSet<_> = before.differences(&after).into_iter().map(|difference| difference.path).collect();
    let is_idle = |change: &Change| {
        if variant.changes.len() == 1 || variant.changes.len() > JUDGED_SINGLY {
            return trace.digest == present.digest;
        }
        let rest = variant.changes.iter().filter(|other| *other != change).cloned().collect();
        // If the rest is refused without it, it is needed.
        Trace::of(recording, &Variant { label: String::new(), changes: rest }, &[])
            .is_ok_and(|it| it.digest == trace.digest)
    };
    let warn = |change @ Change { path, .. }: &Change| {
        let unlisted = path
            .strip_prefix("swarm.diffusionRates.")
            .filter(|name| !after.swarm.diffusible.iter().any(|it| it == name));
        let cause = match unlisted {
            Some(signal) => format!("{signal} is not in diffusible"),
            None if !path.starts_with("swarm.") => "a replay holds only the field, so use --sim".to_owned(),
            None if is_idle(change) => "nothing here depends on it".to_owned(),
            None => return None,
        };
        Some(format!("{path} has no effect: {cause}."))
    };
    Ok(variant.changes.par_iter().filter(|change| changed.contains(&change.path)).filter_map(warn).collect())
}
