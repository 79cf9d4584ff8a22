//! A game's report, for reading.

use std::collections::BTreeSet;

use enum_map::EnumMap;
use formicary::nest::ledger::Flow;
use formicary::work::Caste;
use serde_json::Value;

use crate::cli::engine::{Report, Score};
use crate::cli::terminal::{count, harmless, table};

/// Owned rooms, then the most strongly scented others, as far as a terminal is wide.
const ROOMS_SHOWN: usize = 6;

pub fn print(report: &Report) {
    let ours = &report.players[0];
    println!("Ticks: {}, at {} a second\n", count(ours.ticks.into()), report.ticks_per_second);
    print_scores(&report.players);
    print_ledgers(ours);
    print_pheromones(ours);
    for score in &report.players {
        for (error, ticks) in &score.errors {
            println!("\nError of {} (ticks: {ticks}): {}", score.player, harmless(error));
        }
    }
    if !report.scenario.is_null() {
        println!("\nScenario: {:#}", report.scenario);
    }
}

fn print_scores(scores: &[Score]) {
    let row = |title: &str, figure: &dyn Fn(&Score) -> String| -> Vec<String> {
        [title.to_owned()].into_iter().chain(scores.iter().map(figure)).collect()
    };
    let levels = (2..=8).filter(|&level| scores.iter().any(|score| score.reached(level).is_some()));
    let mut rows: Vec<_> = levels
        .map(|level| {
            row(&format!("RCL{level} at tick"), &|score| score.reached(level).map_or("-".into(), |at| count(at.into())))
        })
        .collect();
    rows.extend([
        row("Rooms", &|score| score.rcl.len().to_string()),
        row("Control points", &|score| count(score.control_points as f64)),
        row("Energy harvested", &|score| count(score.total("energyHarvested"))),
        row("Creeps, mean", &|score| format!("{:.1}", score.mean_creeps)),
        row("CPU a tick", &|score| format!("{:.2}", score.cpu.mean)),
        row("  of it logic", &|score| format!("{:.2}", score.cpu.logic)),
        row("  of it intents", &|score| format!("{:.2}", score.cpu.intents)),
        row("CPU, worst tick", &|score| format!("{:.1}", score.cpu.max)),
        row("Lowest bucket", &|score| score.cpu.min_bucket.to_string()),
        row("Ticks with errors", &|score| score.errors.values().sum::<u32>().to_string()),
    ]);
    println!("{}", table(row("", &|score| format!("{} in {}", score.player, score.home)), rows));
}

fn print_ledgers(score: &Score) {
    let ledgers = || score.ledgers.iter().take(ROOMS_SHOWN);
    let flows = EnumMap::<Flow, ()>::default().into_iter().map(|(flow, ())| (flow.name(), format!("/{}", flow.name())));
    let castes = Caste::ALL.iter().map(|caste| (caste.word(), format!("/ants/{caste}")));
    let rows = flows.chain(castes).chain([("unexplained", "/unexplained".into())]).filter_map(|(title, pointer)| {
        let figures: Vec<_> = ledgers().map(|(_, ledger)| ledger.pointer(&pointer).and_then(Value::as_f64)).collect();
        let cells = figures.iter().map(|figure| figure.map_or("-".into(), |it| format!("{it:.1}")));
        figures.iter().any(Option::is_some).then(|| [title.to_owned()].into_iter().chain(cells).collect())
    });
    if !score.ledgers.is_empty() {
        let header = ["Energy a tick, lately".to_owned()].into_iter().chain(ledgers().map(|(name, _)| harmless(name)));
        println!("\n{}", table(header, rows));
    }
}

fn print_pheromones(score: &Score) {
    let strength = |swarm: &Value| levels(swarm).filter_map(|(_, level)| level.as_f64()).sum::<f64>() as u64;
    let mut rooms: Vec<_> = score.swarms.iter().collect();
    rooms.sort_by_key(|(name, swarm)| std::cmp::Reverse((score.rcl.contains_key(*name), strength(swarm))));
    rooms.truncate(ROOMS_SHOWN);
    if rooms.is_empty() {
        return;
    }
    let cell = |value: &Value| match value {
        Value::String(text) => harmless(text),
        other => other.as_f64().map_or("-".into(), |number| format!("{number:.0}")),
    };
    let row = |title: &str, pointer: &str| -> Vec<String> {
        let cells = rooms.iter().map(|(_, swarm)| cell(swarm.pointer(pointer).unwrap_or(&Value::Null)));
        [harmless(title)].into_iter().chain(cells).collect()
    };
    let signals: BTreeSet<_> = rooms.iter().flat_map(|(_, swarm)| levels(swarm).map(|(signal, _)| signal)).collect();
    let mut rows = vec![row("posture", "/posture"), row("danger", "/danger")];
    rows.extend(signals.iter().map(|signal| row(signal, &format!("/pheromones/{signal}"))));
    let header = ["Pheromones".to_owned()].into_iter().chain(rooms.iter().map(|(name, _)| harmless(name)));
    println!("\n{}", table(header, rows));
    if score.swarms.len() > rooms.len() {
        println!("Fainter rooms: {}. --json has them all.", score.swarms.len() - rooms.len());
    }
}

fn levels(swarm: &Value) -> impl Iterator<Item = (&String, &Value)> {
    swarm["pheromones"].as_object().into_iter().flatten()
}
