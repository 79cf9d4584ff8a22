//! The full official server on 127.0.0.1, for as long as the value lives.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{CHECKOUT, scenario};

pub struct Server {
    pub port: u16,
    pub node: String,
    /// Kept open, since the server crashes when such a connection is reset.
    cli: TcpStream,
    launcher: Child,
    folder: TempDir,
}

/// Polls until `attempt` gives something.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(200));
    }
}

impl Server {
    /// An empty `password` means none. `npc` is a package that becomes the bot `formicary`.
    pub fn start(password: &str, npc: Option<&Path>) -> Self {
        let installation = &scenario("installation", &["--ticks", "1"])["scenario"];
        let folder = tempfile::tempdir().unwrap();
        let node = installation["node"].as_str().unwrap().to_owned();
        let mut launcher = Command::new(&node)
            .args([&format!("{CHECKOUT}/tests/engine/deploy/server.js"), password])
            .args(npc)
            .env("NODE_PATH", installation["path"].as_str().unwrap())
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(launcher.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ports: Vec<u16> = line.split(' ').map(|port| port.parse().unwrap()).collect();
        eventually("the server", || TcpStream::connect(("127.0.0.1", ports[0])).ok());
        let cli = TcpStream::connect(("127.0.0.1", ports[1])).unwrap();
        cli.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let server = Self { port: ports[0], node, cli, launcher, folder };
        server.admin("system.setTickDuration(100)");
        server
    }

    /// Awaits an expression in the server owner's own command line.
    pub fn admin(&self, expression: &str) -> Value {
        let mut cli = &self.cli;
        // The server would quote a string and cut it short.
        let answer = "value => ({ [Symbol.for('nodejs.util.inspect.custom')]: () => 'ANSWER ' + JSON.stringify(value ?? null) })";
        writeln!(cli, "(async () => {expression})().catch(error => 'failed: ' + error).then({answer})").unwrap();
        let mut lines = BufReader::new(cli).lines().map(Result::unwrap);
        let value: Value = lines.find_map(|line| serde_json::from_str(line.split_once("ANSWER ")?.1).ok()).unwrap();
        assert!(!value.as_str().is_some_and(|text| text.starts_with("failed: ")), "{expression}: {value}");
        value
    }

    /// An account whose `default` branch is active and holds `modules`. Gives its id.
    pub fn add_player(&self, name: &str, password: &str, modules: &Value) -> String {
        let user =
            json!({ "username": name, "usernameLower": name, "cpu": 100, "cpuAvailable": 0, "gcl": 0, "active": 0 });
        let id = self.admin(&format!("storage.db.users.insert({user})"))["_id"].as_str().unwrap().to_owned();
        let code = json!({ "user": id, "branch": "default", "modules": modules, "activeWorld": true });
        self.admin(&format!("storage.db['users.code'].insert({code})"));
        self.admin(&format!("setPassword({}, {})", json!(name), json!(password)));
        id
    }

    /// Through the API, as the game client does it.
    pub fn place_spawn(&self, name: &str, password: &str, room: &str, (x, y): (u8, u8)) {
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let post = |path: &str, token: &str, body: Value| -> Value {
            let request = agent.post(format!("http://127.0.0.1:{}/api/{path}", self.port));
            let mut response = request.header("X-Token", token).header("X-Username", token).send_json(body).unwrap();
            response.body_mut().read_json().unwrap()
        };
        let login = post("auth/signin", "", json!({ "email": name, "password": password }));
        let spawn = json!({ "room": room, "x": x, "y": y, "name": "Spawn1" });
        let placed = post("game/place-spawn", login["token"].as_str().unwrap(), spawn);
        assert_eq!(placed["ok"], 1, "{placed}");
    }

    pub fn branch(&self, user: &str, branch: &str) -> Value {
        self.admin(&format!(
            "storage.db['users.code'].findOne({{ $and: [{{ user: '{user}' }}, {{ branch: '{branch}' }}] }})"
        ))
    }

    pub fn memory(&self, user: &str) -> Value {
        serde_json::from_str(&self.memory_text(user)).unwrap()
    }

    pub fn memory_text(&self, user: &str) -> String {
        self.admin(&format!("storage.env.get('memory:{user}')")).as_str().unwrap_or("{}").to_owned()
    }

    /// Those that are not empty, by number.
    pub fn segments(&self, user: &str) -> Value {
        let all =
            format!("await storage.env.hmget(storage.env.keys.MEMORY_SEGMENTS + '{user}', [...Array(100).keys()])");
        self.admin(&format!("Object.fromEntries(Object.entries({all}).filter(([, text]) => text))"))
    }
}

impl Drop for Server {
    /// Waiting closes the launcher's input, which ends it. The logs show if the test fails.
    fn drop(&mut self) {
        let _ = self.launcher.wait();
        for log in std::fs::read_dir(self.folder.path().join("logs")).into_iter().flatten().flatten() {
            let text = std::fs::read_to_string(log.path()).unwrap_or_default();
            let last: Vec<_> = text.lines().rev().take(15).collect();
            eprintln!("{}, last line first:\n{}", log.file_name().display(), last.join("\n"));
        }
    }
}
