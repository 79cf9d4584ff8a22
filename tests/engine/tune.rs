//! `formicary tune`, as a player types it.

use std::process::Command;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::field::{project, toml_example};
use crate::support::{fail, formicary, succeed};

const MANUAL: &str = include_str!("../../docs/tuning.md");

fn typed(folder: &TempDir, line: &str) -> Command {
    let mut command = formicary();
    command.current_dir(folder).args(line.split_whitespace());
    command
}

fn report(folder: &TempDir, options: &str) -> Value {
    serde_json::from_str(&succeed(&mut typed(folder, &format!("tune --json {options}")))).unwrap()
}

/// A stand-in for a server's HTTP API, whose segment 10 holds `recording`. Gives its address.
fn serve_segments(recording: String) -> String {
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let url = format!("http://{}", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let data = request.url().contains("memory-segment?segment=10&").then_some(&recording);
            let answer = json!({ "ok": 1, "data": data }).to_string();
            request.respond(tiny_http::Response::from_string(answer)).unwrap();
        }
    });
    url
}

#[test]
fn every_example_in_the_manual_runs() {
    let folder = project("");
    succeed(&mut typed(&folder, "tune nuke --save nuke.rec"));
    let url = serve_segments(fs::read_to_string(folder.path().join("nuke.rec")).unwrap());
    let settings = format!("version = 1\n[targets.private]\nurl = '{url}'\nshard = 'shard0'");
    fs::write(folder.path().join("deploy.toml"), settings).unwrap();
    fs::write(folder.path().join("other.toml"), toml_example(include_str!("../../docs/settings.md"))).unwrap();
    fs::write(folder.path().join("servers.yaml"), "servers: {}").unwrap();

    let commands = MANUAL.lines().filter_map(|line| line.strip_prefix("formicary ")).map(str::to_owned);
    let options = MANUAL.lines().filter_map(|line| line.strip_prefix("| `--")?.split('`').next());
    let mut printed = Vec::new();
    for line in commands.chain(options.map(|option| format!("tune --{option}"))) {
        // Games are cut short: it is the command that is tested here.
        let mut command =
            typed(&folder, &line.replace("--ticks 2000", "--ticks 120").replace("--ticks 3000", "--ticks 50"));
        printed.push(succeed(command.env("SCREEPS_PRIVATE_TOKEN", "secret").env("SCREEPS_CONFIG", "servers.yaml")));
    }
    let shown = MANUAL.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert!(printed[0].starts_with(shown), "{}", printed[0]);
    assert!(printed.iter().any(|text| text.contains("Control points") && text.contains(" ± ")));
    assert!(fs::read_to_string(folder.path().join("report.html")).unwrap().contains("decayFactors.defense=0.99"));
    assert_eq!(report(&folder, "live.rec")["views"], report(&folder, "nuke")["views"]);
}

#[test]
fn the_defaults_pass_every_short_story_without_a_warning() {
    for (story, alarms) in [("scout", false), ("Raid", true), ("siege", true), ("nuke", true), ("lost_remote", true)] {
        let report = report(&project(""), story);
        let figures = &report["rows"][0]["figures"];
        assert_eq!((&report["warnings"], &figures["calmAtEnd"]), (&json!([]), &json!(true)), "{story}");
        assert_eq!(figures["roomsAlarmed"] != 0, alarms, "{story}");
    }
}

#[test]
fn a_longer_memory_calms_later_and_a_higher_falloff_reaches_further() {
    let rising = |options: &str, figure: &str| {
        let report = report(&project(""), options);
        let figures: Vec<_> =
            report["rows"].as_array().unwrap()[1..].iter().map(|row| row["figures"][figure].as_u64()).collect();
        assert!(figures.len() == 3 && figures.is_sorted_by(|a, b| a < b), "{figures:?}");
    };
    rising("raid --sweep decayFactors.defense=0.9..0.98:3", "ticksToCalm");
    rising("raid --sweep falloff=0.2..0.6:3", "roomsReached");
}

#[test]
fn bad_settings_draw_their_warning() {
    let twitchy = "decayFactors.expand=0.1,minStay=0,thresholds.expand.leave=40";
    for (story, settings, warning) in [
        ("nuke", "maxValue=20", "siege is saturated in W5N5"),
        ("siege", "decayFactors.defense=0.999", "an alarm is stuck"),
        ("scout", twitchy, "is flapping"),
        ("raid", "falloff=0.4,diffusionRates.build=0.9", "swarm.diffusionRates.build has no effect: build is not in"),
        ("scout", "decayFactors.war=0.5", "swarm.decayFactors.war has no effect"),
        ("raid", "founding=false", "use --sim"),
    ] {
        let warnings = report(&project(""), &format!("{story} --try {settings}"))["warnings"].to_string();
        assert!(warnings.contains(warning) && !warnings.contains("swarm.falloff has no"), "{settings}: {warnings}");
    }
}

#[test]
fn slips_are_refused_with_their_cause() {
    let folder = project("");
    for (options, cause) in [
        ("seige", "did you mean `siege`?"),
        ("deploy.toml", "no whole page of a recording"),
        ("deploy.toml --html deploy.toml", "would overwrite"),
        ("--try decayFactors.defence=0.9", "did you mean `defense`?"),
        ("--sweep decayFactors.war=0.9..1", "above 0 and below 1"),
        ("--sweep falloff=0..1:0.1", "the number of values"),
        ("--room E9S9", "no scent ever reaches E9S9"),
        ("--html nowhere/report.html", "cannot write"),
        ("--sim --rooms W5N5", "no room W5N5 to start in"),
    ] {
        let said = fail(&mut typed(&folder, &format!("tune {options}")));
        assert!(said.contains(cause), "{options}: {said}");
    }
}

#[test]
fn a_search_over_a_setting_with_no_effect_finds_nothing_better() {
    let line = "tune --search decayFactors.nukeTarget=50..500 --candidates 2 --rooms W8N3 --ticks 60";
    let printed = succeed(&mut typed(&project(""), line));
    assert!(printed.contains("Nothing beat the present settings.") && printed.contains("has no effect"), "{printed}");
}
