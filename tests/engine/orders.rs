//! The player's orders, their own code, and what the bot tells them.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::deploy::Player;
use crate::deploy::server::{Server, eventually};
use crate::support::{CHECKOUT, passes, passes_with, succeed};

#[test]
#[ignore = "slow"]
fn every_order_is_carried_out_from_the_console_through_resets() {
    passes_with("orders", &[("VIA", "console")], &["--cpu", "12"]);
}

#[test]
fn every_order_is_carried_out_from_a_flag_through_resets() {
    passes_with("orders", &[("VIA", "flag")], &["--cpu", "12"]);
}

#[test]
fn the_player_is_mailed_once_the_controller_is_signed_and_a_safe_mode_is_made() {
    passes("told", &["--cpu", "12"]);
}

const OWN_MAIN: &str = "\u{feff}const memory = require('./memory');\r
exports.loop = colony => {
  memory.count(colony.scents('W8N3').war);
  Game.creeps.my_pet?.say('hi');
  colony.lay('W8N3', 'war', 1);
  colony.command('avoid', 'W1N1');
  if (Game.time % 10 === 0) throw new Error('on purpose');
}; // the end";

#[test]
fn the_players_own_module_runs_after_the_bot_and_its_errors_stop_nothing() {
    let ann = Player::new("script.module = 'own'\nscript.prefix = 'my_'", "", &[]);
    ann.fails(&["build"], &["script.module: cannot read own"]);
    let folder = ann.folder.path().join("own");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("main.js"), OWN_MAIN).unwrap();
    let count = "exports.count = smelt => Object.assign(Memory, { smelt, ran: (Memory.ran || 0) + 1 });";
    fs::write(folder.join("memory.js"), count).unwrap();
    let file = format!("{CHECKOUT}/tests/engine/scenarios/own_script.js");
    let report = succeed(&mut ann.command(&["sim", "--scenario", &file, "--ticks", "100", "--json"]));
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["scenario"], json!({ "passed": true }));
}

#[test]
fn a_new_account_starts_with_no_game_client() {
    start_until("a miner's first pile", |server, room| {
        !server
            .admin(&format!(
                "storage.db['rooms.objects'].findOne({{ $and: [{{ type: 'energy' }}, {{ room: '{room}' }}] }})"
            ))
            .is_null()
    });
}

#[test]
#[ignore = "plays about 1,400 ticks on the full server"]
fn a_new_account_reaches_level_2_with_no_game_client() {
    start_until("level 2", |server, room| {
        let query = format!("{{ $and: [{{ type: 'controller' }}, {{ room: '{room}' }}] }}");
        let is_raised = || server.admin(&format!("storage.db['rooms.objects'].findOne({query})"))["level"] == 2;
        (0..600).any(|_| {
            is_raised() || {
                sleep(Duration::from_secs(1));
                false
            }
        })
    });
}

fn start_until(goal: &str, is_reached: impl Fn(&Server, &str) -> bool) {
    let (password, server) = ("a-long-password", Server::start("", None));
    let id = server.add_player("ann", password, &json!({ "main": "" }));
    let yaml =
        format!("servers:\n  home: {{host: 127.0.0.1, port: {}, username: ann, password: {password}}}", server.port);
    let ann = Player::new("", &yaml, &[password]);
    let controller = || {
        server.admin(&format!(
            "storage.db['rooms.objects'].findOne({{ $and: [{{ type: 'controller' }}, {{ user: '{id}' }}] }})"
        ))
    };
    ann.succeeds(&["deploy", "home"], &["formicary start"]);
    ann.succeeds(&["start", "home", "w8n3", "--around", "0"], &["W8N3", "Nothing was placed"]);
    ann.fails(&["start", "home", "W5N5", "--around", "0"], &["no free room"]);
    assert_eq!(controller(), Value::Null);
    ann.succeeds(&["start", "home", "W8N3", "--around", "1", "--yes"], &["Placed your spawn"]);
    ann.fails(&["start", "home", "--yes"], &["gives up nothing"]);
    let room = controller()["room"].as_str().unwrap().to_owned();
    let spawn = server
        .admin(&format!("storage.db['rooms.objects'].findOne({{ $and: [{{ type: 'spawn' }}, {{ user: '{id}' }}] }})"));
    let tile = format!("{},{}", spawn["x"], spawn["y"]);
    let drawn = ann.succeeds(&["plan", &room, "--from", "home", "--json"], &[]);
    assert_eq!(drawn.lines().next(), ann.succeeds(&["plan", &room, "--spawn", &tile, "--json"], &[]).lines().next());
    ann.fails(&["plan", "W50N50", "--from", "home"], &["no room W50N50"]);
    server.admin("system.setTickDuration(1)");
    eventually(goal, || is_reached(&server, &room).then_some(()));
}
