//! Targets as the two files and the environment define them. Nothing here opens a connection.

use super::*;
use crate::cli::project::Login;

const TEMPLATE: &str = include_str!("../../../deploy.toml");

/// The target in a line: its place, features, shard and login.
fn resolve(toml: &str, yaml: &str, variables: &[(&str, &str)], name: Option<&str>) -> String {
    let describe = || -> Result<String> {
        let project = Project::parse("deploy.toml".into(), toml)?;
        let servers = Servers::parse(yaml, ".screeps.yaml".into())?;
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let target = Sources { project: &project, servers: &servers, variable: &variable }.choose(name)?;
        let login = match &target.host()?.credentials()?.login {
            Login::Token(token) => token.reveal().to_owned(),
            Login::Password { username, password } => format!("{username}/{}", password.reveal()),
        };
        Ok(format!("{target} {:?} {login}", target.features))
    };
    describe().unwrap_or_else(|error| format!("{error:#}"))
}

#[test]
fn a_server_in_the_credentials_file_is_a_target_and_its_password_stays_text() {
    for password in ["012345", "1e3", "0x1F", "true", "1.50"] {
        let yaml = format!(
            "servers:\n  home:\n    host: 10.0.0.2\n    username: 007\n    password: {password}\nconfigs:\n  x: [1]"
        );
        let expected = format!("branch `default` on http://10.0.0.2:21025 [] 007/{password}");
        assert_eq!(resolve(TEMPLATE, &yaml, &[], Some("Home")), expected);
        assert_eq!(resolve(TEMPLATE, &yaml, &[], None), expected);
    }
}

#[test]
fn the_branch_in_the_credentials_file_holds_under_the_template() {
    let yaml = "servers:\n  main: {host: screeps.com, token: T, branch: ants}";
    assert_eq!(resolve(TEMPLATE, yaml, &[], None), "branch `ants` on https://screeps.com [\"mmo\"] T");
}

#[test]
fn keys_in_the_credentials_file_count_in_any_letter_case() {
    let yaml = "servers:\r\n  a:\r\n    Host: example.com\r\n    SECURE: True\r\n    Branch: ants\r\n    Token: T\r\n    x: [1]";
    assert_eq!(resolve("", yaml, &[], Some("a")), "branch `ants` on https://example.com [] T");
}

#[test]
fn official_worlds_share_a_token_and_keep_their_paths() {
    let yaml = "servers:\n  mmo: &mmo {host: screeps.com, token: T}\n";
    assert_eq!(resolve("", yaml, &[], Some("ptr")), "branch `default` on https://screeps.com/ptr [\"mmo\"] T");
    assert_eq!(resolve("", yaml, &[], None), "branch `default` on https://screeps.com [\"mmo\"] T");
    let yaml = format!("{yaml}  season:\n    <<: *mmo\n  test:\n    <<: *mmo\n    ptr: yes");
    assert!(resolve("", &yaml, &[], Some("season")).contains("https://screeps.com/season [\"mmo\"] T"));
    assert!(resolve("", &yaml, &[], Some("test")).contains("https://screeps.com/ptr"));
    assert!(resolve("", &yaml, &[], None).starts_with("name a target"));
}

#[test]
fn credentials_go_only_to_the_server_that_they_are_for() {
    assert!(resolve("", "", &[("SCREEPS_TOKEN", "T")], Some("private")).contains("no credentials for `private`"));
    let login = [("SCREEPS_USERNAME", "me"), ("SCREEPS_PASSWORD", "P")];
    assert!(resolve("", "", &login, Some("main")).contains("no credentials for `main`"));
    let (toml, yaml) = ("[targets.main]\nurl = 'http://example.com'", "servers:\n  main: {token: T}");
    assert!(resolve(toml, yaml, &[], Some("main")).contains("credentials go only to their own server"));
}

#[test]
fn the_most_specific_credentials_win() {
    let yaml = "servers:\n  main: {host: screeps.com, token: listed}";
    assert!(resolve("", yaml, &[("SCREEPS_TOKEN", "any")], None).ends_with(" listed"));
    assert!(resolve("", yaml, &[("SCREEPS_MAIN_TOKEN", "named\n")], None).ends_with(" named"));
}

#[test]
fn faults_name_their_place_and_quote_no_secret() {
    for (toml, yaml, cause) in [
        ("[targets.a]\npassword = 'hunter2'", "", "line 2: `password` does not belong"),
        ("[targets.a]\n\npassword = hunter2", "", "deploy.toml, line 3"),
        ("[targets.a]\nurl = 'http://me:hunter2@a'", "", "line 2: an address must not hold"),
        ("[targets.a]\nbrnach = 'x'", "", "line 2: unknown target key `brnach`; did you mean `branch`?"),
        ("[targets.a]\nbranch = '$activeWorld'", "", "line 2: a branch's name"),
        ("version = 2", "", "line 1: this formicary reads `version = 1`"),
        ("", "servers:\n  a: hunter2", ".screeps.yaml, line 2"),
        ("", "servers:\n  a:\n    host: a\n    port: hunter2", "server `a`: `port` must be a number"),
        ("", "servers:\n  b: {host: b}", "unknown target `a`; the known ones are b, main, private, ptr, season"),
    ] {
        let message = resolve(toml, yaml, &[], Some("a"));
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn the_template_shows_the_real_defaults_and_a_valid_example() {
    let settings = |text: &str| Project::parse("deploy.toml".into(), text).unwrap().settings(None).unwrap();
    let is_default = |line: &&str| line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '));
    let lines = TEMPLATE
        .lines()
        .map(|line| line.strip_prefix("#   ").or(line.strip_prefix("# ").filter(is_default)).unwrap_or(line));
    let uncommented = lines.collect::<Vec<_>>().join("\n");
    assert!(uncommented.contains("\ndecayFactors.harvest = ") && uncommented.contains("\n[targets.friends]"));
    // The slow scents' defaults are implied, so a table that has every signal differs only by naming them.
    let (mut shown, defaults) = (settings(&uncommented), formicary::settings::Settings::default());
    for slow in ["peril", "payoff"] {
        let figures = (shown.swarm.decay_factors.remove(slow), shown.swarm.diffusion_rates.remove(slow));
        let (decay, rate) = (defaults.swarm.decay_factor(slow), defaults.swarm.diffusion_rate(slow));
        assert_eq!(figures, (Some(decay), Some(rate)));
    }
    assert_eq!(shown, defaults);
}
