//! Against the full official server with screepsmod-auth.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use super::server::{Server, eventually};
use super::{Player, gateway};
use crate::support::printed;

const PASSWORD: &str = "012345678987";

/// More than the API takes at once, with keys out of order and text that is hard to quote.
const OWN_MEMORY: &str = r#"JSON.stringify({ rooms: { W8N3: { plan: [1.5] } }, paths: 'é"\'\\\n\u2028\ud800'.repeat(5e4), intel: 'x'.repeat(8e5), flags: {} })"#;

fn has_pheromones(memory: &Value, room: &str) -> bool {
    memory["rooms"][room]["swarm"]["pheromones"]["harvest"].is_number()
}

#[test]
fn a_player_deploys_asks_the_console_and_rolls_back() {
    let server = Server::start("", None);
    let own_bot = json!({ "main": "exports.loop = () => {}; // mine", "role": "" });
    let id = server.add_player("ann", PASSWORD, &own_bot);
    server.admin(&format!("storage.env.set('memory:{id}', {OWN_MEMORY})"));
    let own_segments = json!({ "0": "paths", "3": "é", "7": "plans", "10": "log", "50": "{\"intel\":1}", "90": "requests", "99": "{\"cpu\":1}" });
    for (segment, text) in own_segments.as_object().unwrap() {
        server.admin(&format!("storage.env.hset(storage.env.keys.MEMORY_SEGMENTS + '{id}', {segment}, {text})"));
    }
    let own_memory = server.memory_text(&id);
    let is_as_it_was = || {
        let branch = server.branch(&id, "default");
        assert_eq!((&branch["modules"], &branch["activeWorld"]), (&own_bot, &json!(true)));
        assert!(server.memory_text(&id) == own_memory, "Memory differs");
        assert_eq!(server.segments(&id), own_segments);
    };
    let yaml = format!(
        "servers:\n  home:\n    host: 127.0.0.1\n    port: {}\n    username: ann\n    password: {PASSWORD}\n",
        server.port
    );
    let ann = Player::new("[targets.home.swarm]\ncustomSignals = ['lure']", &yaml, &[PASSWORD, "not-my-password"]);

    let mut wrong = ann.command(&["deploy", "home"]);
    ann.expect(1, wrong.env("SCREEPS_HOME_PASSWORD", "not-my-password"), &["refused the username or password"]);
    ann.succeeds(&["doctor"], &["ready to deploy"]);
    ann.fails(&["tidy"], &["Formicary is not running"]);
    is_as_it_was();

    ann.succeeds(&["deploy", "home", "--branch", "ants"], &["the new branch `ants`", "the active branch is `default`"]);
    assert!(server.branch(&id, "ants")["modules"]["bot"]["binary"].is_string());
    is_as_it_was();

    ann.succeeds(&["deploy"], &["Saved the old code and Memory", "place your spawn"]);
    server.place_spawn("ann", PASSWORD, "W8N3", (14, 17));
    ann.succeeds(&["deploy"], &["Nothing to upload", "Ticking: build"]);
    ann.succeeds(&["doctor"], &["kB in ", "CPU a tick", "formicary tidy home"]);
    let tidied = ann.succeeds(&["tidy"], &["Cleared"]);
    let memory = eventually("pheromones", || Some(server.memory(&id)).filter(|memory| has_pheromones(memory, "W8N3")));
    assert!(memory["rooms"]["W8N3"]["swarm"]["pheromones"]["lure"].is_number(), "{memory}");
    assert!(memory["intel"].is_null() && memory["rooms"]["W8N3"]["plan"].is_null(), "{memory}");
    ann.succeeds(&["doctor"], &["signed in as ann", "holds this build", "played tick", "nothing is left"]);
    gateway::the_console_answers_through_it(&server, "ann", PASSWORD);

    ann.succeeds(&["console", "home", "'Zoë <' + 6 * 7"], &["Zoë <42"]);
    ann.fails(&["console", "nothing.here"], &["nothing is not defined", "<anonymous>"]);
    ann.fails(&["console", "ants"], &["unknown target `ants`", "name the target first"]);
    ann.succeeds(&["console", "Game.cpu"], &["[object Object]", "JSON.stringify"]);
    ann.succeeds(&["console", "ants.tune('falloff', 0.3)"], &[]);
    ann.succeeds(&["deploy"], &["override deploy.toml", "swarm.falloff: 0.5 → 0.3"]);
    let mut follower = ann.command(&["console"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(follower.stderr.as_mut().unwrap()).lines().next();
    ann.succeeds(&["console", "console.log('<b>é &'), '\\x1b[2J'"], &["\u{fffd}[2J"]);
    let line = BufReader::new(follower.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .find(|line| line.starts_with("<b>"));
    follower.kill().unwrap();
    follower.wait().unwrap();
    assert_eq!(line.unwrap(), "<b>é &");

    let file = tidied.split_once("--from ").unwrap().1.split('`').next().unwrap();
    ann.succeeds(&["rollback", "--from", file], &["Restored Memory"]);
    assert!(server.memory_text(&id).contains(&"x".repeat(800_000)));

    eventually("a segment of ours", || (server.segments(&id) != own_segments).then_some(()));
    ann.succeeds(&["rollback"], &["Restored 2 modules", "Restored Memory"]);
    is_as_it_was();
    ann.fails(&["rollback"], &["no earlier code"]);

    let ants = ["deploy", "--branch", "ants", "--activate"];
    ann.succeeds(&ants, &["Saved Memory", "Made `ants` the active branch", "Ticking"]);
    server.admin("system.pauseSimulation()");
    eventually("a quiet console", || {
        let output = ann.command(&["console", "home", "1", "--timeout", "3"]).output().unwrap();
        printed(&output).contains("no result in 3 s").then_some(())
    });
    server.admin("system.resumeSimulation()");
    ann.succeeds(&["rollback", "--branch", "ants"], &["Made `default` the active branch again", "Restored Memory"]);
    is_as_it_was();
}

#[test]
fn a_passworded_server_takes_a_deploy_and_runs_the_npc_package() {
    let bob = Player::new("", "", &[PASSWORD, "open-sesame"]);
    bob.succeeds(&["build", "--npc", "--out", "npc"], &[]);
    let package = bob.folder.path().join("npc");
    assert!(std::fs::read_to_string(package.join("package.json")).unwrap().contains("\"screeps_bot\": true"));

    let server = Server::start("open-sesame", Some(&package));
    server.admin("bots.spawn('formicary', 'W8N3', { username: 'Queen', x: 14, y: 17 })");
    let queen = server.admin("storage.db.users.findOne({ username: 'Queen' })")["_id"].as_str().unwrap().to_owned();
    // The server switches off a user who owns nothing, as the NPC does for a moment while it is being made.
    server.admin("storage.db.users.update({ username: 'Queen' }, { $set: { active: 10000 } })");
    eventually("the NPC's pheromones", || has_pheromones(&server.memory(&queen), "W8N3").then_some(()));

    let id = server.add_player("bob", PASSWORD, &json!({ "main": "" }));
    let target = format!("[targets.club]\nurl = 'http://127.0.0.1:{}'", server.port);
    std::fs::write(bob.folder.path().join("deploy.toml"), target).unwrap();
    let login =
        [("SCREEPS_USERNAME", "bob"), ("SCREEPS_PASSWORD", PASSWORD), ("SCREEPS_SERVER_PASSWORD", "open-sesame")];
    bob.expect(0, bob.command(&["deploy", "club"]).envs(login), &["Deployed"]);
    assert!(server.branch(&id, "default")["modules"]["bot"].is_object());

    let mut stranger = bob.command(&["deploy", "club"]);
    bob.expect(
        1,
        stranger.env("SCREEPS_CLUB_TOKEN", "no-such-token"),
        &["incorrect server password", "serverPassword"],
    );
}
