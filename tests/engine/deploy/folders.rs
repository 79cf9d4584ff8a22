//! Commands that write into the player's folders.

use std::fs;

use super::Player;

#[test]
fn the_client_folder_gets_the_bot_and_rollbacks_walk_back_to_the_players_own() {
    let target = "[targets.client]\nfolder = 'scripts'\nbranch = 'ants'\n";
    let ann = Player::new(target, "", &[]);
    ann.fails(&["deploy", "client"], &["there is no folder scripts"]);
    let branch = ann.folder.path().join("scripts/ants");
    fs::create_dir_all(&branch).unwrap();
    for name in ["main.js", "role.miner.js", "bot.js", "notes.txt"] {
        fs::write(branch.join(name), name).unwrap();
    }
    let read = |name: &str| fs::read_to_string(branch.join(name)).ok();

    ann.succeeds(&["deploy", "client"], &["Saved the old code"]);
    assert!(branch.join("bot.wasm").exists() && read("role.miner.js").is_none() && read("bot.js").is_none());
    let first = read("settings.js");
    fs::write(ann.folder.path().join("deploy.toml"), format!("{target}swarm.falloff = 0.25")).unwrap();
    let text = ann.succeeds(&["deploy", "client"], &["Deployed"]);
    assert!(read("settings.js") != first && !text.contains("Compiling"), "{text}");

    ann.succeeds(&["rollback", "client"], &[]);
    assert_eq!(read("settings.js"), first);
    let text = ann.succeeds(&["rollback", "client"], &[]);
    assert_eq!(fs::read_dir(&branch).unwrap().count(), 4);
    assert!(["main.js", "role.miner.js", "bot.js", "notes.txt"].iter().all(|&name| read(name).unwrap() == name));

    let undone = text.lines().find_map(|line| line.strip_prefix("Saved the code being replaced in ")).unwrap();
    ann.succeeds(&["rollback", "client", "--from", undone], &[]);
    assert_eq!(read("settings.js"), first);
}

#[test]
fn build_and_init_write_over_nothing_of_the_players() {
    let ann = Player::new("# mine", "", &[]);
    for name in ["main.js", "commands.js"] {
        fs::write(ann.folder.path().join(name), "mine").unwrap();
        ann.fails(&["build", "--out", "."], &[&format!("{name} that formicary did not write")]);
        fs::remove_file(ann.folder.path().join(name)).unwrap();
    }
    ann.fails(&["init"], &["already exists"]);
    assert_eq!(fs::read_to_string(ann.folder.path().join("deploy.toml")).unwrap(), "# mine");

    ann.succeeds(&["init", "fresh"], &[]);
    ann.expect(0, ann.command(&["build"]).current_dir(ann.folder.path().join("fresh")), &["of the 5 MiB limit"]);
}

#[test]
fn a_bad_setting_stops_the_build_with_its_line() {
    let ann = Player::new("version = 1\n[swarm.decayFactors]\ndefence = 0.9", "", &[]);
    ann.fails(&["build"], &["deploy.toml, line 3", "did you mean `defense`?"]);
    assert!(!ann.folder.path().join("dist").exists());
}

#[test]
fn a_slip_in_the_servers_file_is_pointed_out() {
    let ann = Player::new("", "servers:\n  home: {host: 127.0.0.1, username: ann, pasword: hunter2}", &["hunter2"]);
    ann.fails(&["deploy", "home", "--dry-run"], &["one letter off `password`", "no credentials"]);
}

#[test]
fn a_reader_that_has_gone_does_not_stop_a_deploy() {
    let ann = Player::new("[targets.client]\nfolder = '.'", "", &[]);
    let (_, closed) = std::io::pipe().unwrap();
    ann.expect(0, ann.command(&["deploy", "client"]).stdout(closed), &[]);
    assert!(ann.folder.path().join("default/bot.wasm").exists());
}

#[test]
fn completions_know_the_commands() {
    Player::new("", "", &[]).succeeds(&["completions", "Bash"], &["rollback", "--dry-run"]);
}

#[test]
#[ignore = "slow"]
fn outside_a_checkout_the_program_plays_the_source_that_it_carries() {
    let (ann, empty) = (Player::new("", "", &[]), tempfile::tempdir().unwrap());
    ann.expect(0, ann.command(&["sim", "--ticks", "5"]).current_dir(&empty), &["Pheromones"]);
    assert_eq!(fs::read_dir(&empty).unwrap().count(), 0);
}

#[test]
fn a_machine_without_the_tools_is_told_what_to_install() {
    let ann = Player::new("", "", &[]);
    let bare = [("PATH", ann.folder.path().to_owned()), ("FORMICARY_CACHE", ann.folder.path().join("cache"))];
    ann.expect(1, ann.command(&["build"]).envs(bare.clone()), &["rustup target add wasm32-unknown-unknown"]);
    ann.expect(1, crate::support::sim(&[]).envs(bare), &["Node 26 is missing"]);
}

#[test]
fn credentials_files_are_tried_in_the_communitys_order() {
    let ann = Player::new("", "", &[]);
    let root = ann.folder.path();
    let files = [
        "named.yaml",
        ".screeps.yaml",
        "here/.screeps.yaml",
        "xdg/screeps/config.yaml",
        "home/.config/screeps/config.yaml",
        "appdata/screeps/config.yaml",
        "home/.screeps.yaml",
    ];
    for (index, file) in files.map(|file| root.join(file)).iter().enumerate() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("servers:\n  file{index}: {{host: 127.0.0.1}}")).unwrap();
    }
    for (index, file) in files.iter().enumerate() {
        let mut command = ann.command(&["deploy", "nowhere", "--dry-run"]);
        let folders = [("XDG_CONFIG_HOME", "xdg"), ("HOME", "home"), ("APPDATA", "appdata")];
        command.current_dir(root.join("here")).envs(folders.map(|(name, folder)| (name, root.join(folder))));
        command.envs((index == 0).then(|| ("SCREEPS_CONFIG", root.join(file))));
        ann.expect(1, &mut command, &[&format!("unknown target `nowhere`; the known ones are file{index}, main")]);
        fs::remove_file(root.join(file)).unwrap();
    }
}
