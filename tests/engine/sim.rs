//! `formicary sim` as a player uses it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{CHECKOUT, fail, play, scenario, sim, succeed};

#[test]
fn a_saved_world_continues_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.json");
    let file = file.to_str().unwrap();
    play(&["--room", " w7n3", "--grow", "2", "--ticks", "260", "--save", file]);
    let report = play(&["--load", file, "--ticks", "5"]);
    assert_eq!(report["players"][0]["rcl"], json!({ "W7N3": 2 }));

    fs::write(file, fs::read_to_string(file).unwrap().replacen("\"format\":1", "\"format\":2", 1)).unwrap();
    assert!(fail(&mut sim(&["--load", file])).contains("needs a newer formicary"));
}

#[test]
fn a_rival_plays_in_a_room_of_its_own_and_its_errors_are_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.js"), "exports.loop = () => { throw new Error('oops \\x1b[2J'); };").unwrap();
    let text = succeed(&mut sim(&["--ticks", "3", "--rival", folder.path().to_str().unwrap()]));
    assert!(text.contains("player in W8N3") && text.contains("rival1 in W1N"), "{text}");
    assert!(text.contains("Error of rival1 (ticks: 3): Error: oops") && !text.contains('\x1b'), "{text}");
}

#[test]
fn impossible_games_are_refused_with_the_cause() {
    for (options, cause) in [
        (["--room", "W5N5"], "has no controller"),
        (["--room", "E1S1"], "no room E1S1"),
        (["--room", "kitchen"], "not a room name like"),
        (["--spawn", "0,25"], "room edge"),
        (["--spawn", "50,2"], "from 0 to 49"),
        (["--load", "Cargo.toml"], "cannot load a world"),
        (["--save", "no/such/folder/world.json"], "cannot write in"),
        (["--rival", "src@W2N8"], "holds no main.js"),
    ] {
        let text = fail(&mut sim(&options));
        assert!(text.contains(cause), "{options:?}: {text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_saves_and_leaves_nothing_running() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.json");
    let mut command = sim(&["--ticks", "1000000", "--every", "5", "--save", file.to_str().unwrap()]);
    let mut game = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(game.stderr.take().unwrap()).lines();
    progress.find(|line| line.as_ref().unwrap().contains("tick 5:")).unwrap().unwrap();

    let group = format!("-{}", game.id());
    let signal = |name| Command::new("sh").args(["-c", "kill \"$0\" \"$1\"", name, &group]).output().unwrap().status;
    assert!(signal("-INT").success());
    let output = game.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8(output.stdout).unwrap().contains("CPU a tick") && file.exists());
    assert!(!signal("-0").success(), "a process outlived the game");
}

#[test]
#[ignore = "needs Node 24, or conda to install it; .ci/run plays it"]
fn the_bot_grows_on_the_live_servers_node() {
    let scenario = format!("{CHECKOUT}/tests/engine/scenarios/installation.js");
    let mut game = sim(&["--ticks", "1000", "--json", "--scenario", &scenario]);
    let report: Value = serde_json::from_str(&succeed(game.env("FORMICARY_NODE_MAJOR", "24"))).unwrap();
    assert!(report["scenario"]["version"].as_str().unwrap().starts_with("24."), "{}", report["scenario"]);
    assert_eq!((&report["players"][0]["rcl"]["W8N3"], &report["players"][0]["errors"]), (&json!(2), &json!({})));
}

/// npm is replaced by one that counts its runs, and skips the install scripts until it is told to build.
#[cfg(unix)]
#[test]
fn a_server_that_does_not_load_is_installed_again() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let real = scenario("installation", &["--ticks", "1"])["scenario"].clone();
    let modules = std::env::split_paths(real["path"].as_str().unwrap()).next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    symlink(real["node"].as_str().unwrap(), here.join("node")).unwrap();
    let npm =
        format!("#!/bin/sh\necho run >>{0:?}/runs\n[ ! -e {0:?}/build ] || ln -s {modules:?} node_modules\n", here);
    fs::write(here.join("npm"), npm).unwrap();
    fs::set_permissions(here.join("npm"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut game = sim(&["--ticks", "1"]);
    game.env("FORMICARY_CACHE", here.join("cache")).env("PATH", format!("{}:/usr/bin:/bin", here.display()));
    let runs = || fs::read_to_string(here.join("runs")).unwrap().lines().count();

    assert!(fail(&mut game).contains("cannot install the Screeps server"));
    fs::write(here.join("build"), "").unwrap();
    succeed(&mut game);
    succeed(&mut game);
    assert_eq!(runs(), 2);
    let installs = fs::read_dir(here.join("cache")).unwrap().map(|entry| entry.unwrap().path().join("node_modules"));
    installs.filter(|link| link.exists()).for_each(|link| fs::remove_file(link).unwrap());
    succeed(&mut game);
    assert_eq!(runs(), 3);
}
