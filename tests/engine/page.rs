//! The pages in a real browser: the live one, fed by `sim --ui` and by `watch`, and the report of `tune`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::json;

use crate::deploy::Player;
use crate::deploy::server::Server;
use crate::field::project;
use crate::support::{CHECKOUT, formicary, sim, succeed};

const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/// The folder that holds Playwright.
static PACKAGES: LazyLock<String> = LazyLock::new(|| {
    let folder = format!("{CHECKOUT}/.ci/node_modules");
    if !Path::new(&folder).join("playwright-core").exists() {
        succeed(Command::new("npm").args(["ci", "--prefix", ".ci"]).current_dir(CHECKOUT));
    }
    folder
});

fn in_browser(script: &str, arguments: &[&str]) {
    let browser = BROWSERS.iter().find_map(|name| which::which(name).ok()).expect("this test needs Chromium on PATH");
    let mut node = Command::new("node");
    node.env("NODE_PATH", &*PACKAGES).arg(format!("{CHECKOUT}/tests/engine/{script}.js"));
    succeed(node.arg(browser).args(arguments));
}

/// A run of `formicary` that serves the page for as long as this lives.
struct Serving {
    program: Child,
    url: String,
}

impl Serving {
    fn start(command: &mut Command) -> Self {
        let mut program = command.args(["--port", "0"]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = Vec::new();
        let lines = BufReader::new(program.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let url = lines.inspect(|line| said.push(line.clone())).find_map(|line| {
            line.split(' ')
                .find(|word| word.starts_with("http://127.0.0.1:") && line.starts_with("Open"))
                .map(Into::into)
        });
        Self { program, url: url.unwrap_or_else(|| panic!("no address in {said:?}")) }
    }

    /// It ends the program, as Ctrl-C would.
    fn browse(self, kind: &str) {
        in_browser("browser", &[&self.url, kind, &self.program.id().to_string()]);
    }

    /// The status of a wish that is posted with these headers.
    fn post(&self, headers: &[(&str, &str)], wish: &str) -> u16 {
        let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
        let request = agent.post(format!("{}wish", self.url));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        request.send(wish).unwrap().status().as_u16()
    }

    fn own_origin(&self) -> [(&str, &str); 1] {
        [("Origin", self.url.trim_end_matches('/'))]
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

#[test]
fn a_simulated_game_is_watched_paused_tuned_raided_and_nuked_but_not_from_another_origin() {
    let page = Serving::start(&mut sim(&["--ui", "--scenario", "tests/engine/scenarios/short_flight.js"]));
    let raid = r#"{"wish": "raid", "room": "W8N3"}"#;
    assert_eq!(page.post(&page.own_origin(), r#"{"wish": "raid", "room": "W50N50"}"#), 200);
    assert_eq!(page.post(&[], raid), 403);
    assert_eq!(page.post(&[("Origin", "http://127.0.0.1:1")], raid), 403);
    assert_eq!(page.post(&[("Origin", "http://other.invalid"), ("Host", "other.invalid")], raid), 403);
    assert_eq!(page.post(&page.own_origin(), r#"{"wish": "raid", "room": "Wé"}"#), 400);
    let long_name = json!({ "wish": "room", "room": "W8N3", "creep": "a".repeat(101) });
    assert_eq!(page.post(&page.own_origin(), &long_name.to_string()), 400);
    page.browse("sim");
}

#[test]
#[ignore = "slow"]
fn a_colony_on_a_server_is_watched_and_ordered_but_not_tuned() {
    let password = "a-long-password";
    let server = Server::start("", None);
    server.add_player("ann", password, &json!({ "main": "exports.loop = () => {};" }));
    server.place_spawn("ann", password, "W8N3", (14, 17));
    let yaml =
        format!("servers:\n  home: {{host: 127.0.0.1, port: {}, username: ann, password: {password}}}", server.port);
    let ann = Player::new("", &yaml, &[password]);
    ann.fails(&["watch", "home", "--port", "0"], &["the active branch is not Formicary"]);

    ann.succeeds(&["deploy", "home"], &["Ticking"]);
    ann.succeeds(&["console", "home", "ants.tune({ falloff: 0.3, minStay: 40 })"], &["0.5 → 0.3", "50 → 40"]);
    let page = Serving::start(&mut ann.command(&["watch", "home"]));
    assert_eq!(page.post(&page.own_origin(), r#"{"wish": "reset"}"#), 403);
    page.browse("server");
}

#[test]
fn the_report_of_whole_games_explains_its_columns_and_draws_every_chart() {
    let folder = project("");
    let line = "tune --sim --rooms W8N3,W7N3 --seeds 1 --ticks 60 --try falloff=0.3 --html report.html";
    succeed(formicary().current_dir(&folder).args(line.split(' ')));
    in_browser("report", &[folder.path().join("report.html").to_str().unwrap()]);
}
