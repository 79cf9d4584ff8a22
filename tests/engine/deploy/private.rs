//! Against the full official server with screepsmod-auth.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use super::Player;
use super::server::{Server, eventually};

const PASSWORD: &str = "012345678987";

fn has_pheromones(memory: &Value, room: &str) -> bool {
    memory["rooms"][room]["swarm"]["pheromones"]["harvest"].is_number()
}

#[test]
fn a_player_deploys_asks_the_console_and_rolls_back() {
    let server = Server::start("", None);
    let own_bot = json!({ "main": "exports.loop = () => {}; // mine", "role": "" });
    let id = server.add_player("ann", PASSWORD, &own_bot);
    let yaml = format!(
        "servers:\n  home:\n    host: 127.0.0.1\n    port: {}\n    username: ann\n    password: {PASSWORD}\n",
        server.port
    );
    let ann = Player::new("[targets.home.swarm]\ncustomSignals = ['lure']", &yaml, &[PASSWORD, "not-my-password"]);

    let mut wrong = ann.command(&["deploy", "home"]);
    ann.expect(1, wrong.env("SCREEPS_HOME_PASSWORD", "not-my-password"), &["refused the username or password"]);
    assert_eq!(server.branch(&id, "default")["modules"], own_bot);

    ann.succeeds(&["deploy", "home", "--branch", "ants"], &["the new branch `ants`", "the active branch is `default`"]);
    assert!(server.branch(&id, "ants")["modules"]["bot"]["binary"].is_string());
    let untouched = server.branch(&id, "default");
    assert_eq!((&untouched["modules"], &untouched["activeWorld"]), (&own_bot, &json!(true)));

    ann.succeeds(&["deploy"], &["Saved the old code", "place your spawn"]);
    server.place_spawn("ann", PASSWORD, "W8N3", (14, 17));
    ann.succeeds(&["deploy"], &["Nothing to upload", "Ticking: build"]);
    let memory = eventually("pheromones", || Some(server.memory(&id)).filter(|memory| has_pheromones(memory, "W8N3")));
    assert!(memory["rooms"]["W8N3"]["swarm"]["pheromones"]["lure"].is_number(), "{memory}");
    ann.succeeds(&["doctor"], &["signed in as ann", "holds this build", "played tick"]);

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

    ann.succeeds(&["rollback"], &["Restored 2 modules"]);
    assert_eq!(server.branch(&id, "default")["modules"], own_bot);
    ann.fails(&["rollback"], &["no earlier code"]);
    ann.fails(&["doctor", "--wait", "1"], &["other code than this build", "no tick of Formicary"]);

    ann.succeeds(&["deploy", "--branch", "ants", "--activate"], &["Made `ants` the active branch", "Ticking"]);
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
