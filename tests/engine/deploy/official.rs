//! What only official servers do, on a stand-in at 127.0.0.1: tokens, shards, path prefixes and rate limits.

use std::io::Write;
use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tiny_http::{Header, Request, Response};

use super::Player;

pub const TOKEN: &str = "3bdd1da7-3002-4aaa-be91-330562f54093";

/// A status, headers and a body.
pub type Answer = (u16, Vec<String>, String);

pub struct StandIn {
    pub port: u16,
    requests: Arc<Mutex<Vec<String>>>,
}

impl StandIn {
    /// Serves one account under `/season`. `fault` may answer a request instead, by its path.
    fn start(fault: impl Fn(&str) -> Option<Answer> + Send + 'static) -> Self {
        Self::with_socket(fault, drop)
    }

    /// `socket` serves a request for the websocket, until that is closed.
    pub fn with_socket(
        fault: impl Fn(&str) -> Option<Answer> + Send + 'static,
        socket: impl Fn(Request) + Send + 'static,
    ) -> Self {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let stand_in = Self { port: server.server_addr().to_ip().unwrap().port(), requests: Arc::default() };
        let requests = stand_in.requests.clone();
        std::thread::spawn(move || {
            let mut code = json!({ "main": "old", "deleted": null });
            for (tick, mut request) in server.incoming_requests().enumerate() {
                if request.url() == "/season/socket/websocket" {
                    socket(request);
                    continue;
                }
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let line = format!("{} {}", request.method(), request.url());
                requests.lock().unwrap().push(line.clone());
                let signed = request.headers().iter().any(|it| it.field.equiv("X-Token") && it.value == TOKEN);
                let (status, headers, text) = fault(&line).unwrap_or_else(|| match signed {
                    true => (200, vec![], answer(&line, &body, &mut code, tick).to_string()),
                    false => (401, vec![], json!({ "error": "unauthorized" }).to_string()),
                });
                let mut response = Response::from_string(text).with_status_code(status);
                headers.iter().for_each(|header| response.add_header(header.parse::<Header>().unwrap()));
                let _ = request.respond(response);
            }
        });
        stand_in
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(request: &str, body: &Value, code: &mut Value, tick: usize) -> Value {
    match request.replace("/season/api/", "").as_str() {
        "GET auth/me" => json!({ "ok": 1, "_id": "5a", "username": "ann" }),
        "GET user/branches" => json!({ "ok": 1, "list": [{ "branch": "default", "activeWorld": true }] }),
        "GET user/code?branch=default" => json!({ "ok": 1, "modules": code }),
        "POST user/code" if body["branch"] == "default" => {
            *code = body["modules"].clone();
            json!({ "ok": 1 })
        }
        "GET user/world-status" => json!({ "ok": 1, "status": "normal" }),
        "GET user/rooms?id=5a" => json!({ "ok": 1, "shards": { "shard0": [], "shard2": ["W1N1"], "shard3": [] } }),
        whole if let Some(shard) = whole.strip_prefix("GET user/memory?path=&shard=") => {
            // Formicary runs on one shard, and the restorer does its work there.
            let is_changed = shard == "shard2" && code["settings"].is_string();
            packed(&json!({ "home": shard, "changed": is_changed }))
        }
        "GET user/memory?path=formicary.loader&shard=shard2" => {
            let build = code["settings"].as_str().and_then(|module| module.split('"').nth(3));
            packed(&json!({ "build": build, "tick": tick, "state": "ticking" }))
        }
        "GET user/memory?path=formicary.tuning&shard=shard2" => json!({ "ok": 1 }),
        _ => json!({ "error": format!("the stand-in has no {request}") }),
    }
}

fn packed(memory: &Value) -> Value {
    let mut zipped = GzEncoder::new(Vec::new(), Default::default());
    write!(zipped, "{memory}").unwrap();
    json!({ "ok": 1, "data": format!("gz:{}", BASE64_STANDARD.encode(zipped.finish().unwrap())) })
}

pub fn player_at(port: u16) -> Player {
    let yaml = format!("servers:\n  world: {{host: 127.0.0.1, port: {port}, path: /season, token: {TOKEN}}}");
    Player::new("", &yaml, &[&TOKEN[..8]])
}

fn upload_meets(answer: Answer, words: &[&str]) {
    let server = StandIn::start(move |request| request.starts_with("POST").then(|| answer.clone()));
    player_at(server.port).fails(&["deploy", "world"], words);
}

#[test]
fn a_token_deploys_under_a_path_prefix_to_the_shard_with_the_players_rooms() {
    let server = StandIn::start(|_| None);
    let ann = player_at(server.port);
    ann.succeeds(&["deploy", "world"], &["Ticking"]);
    ann.succeeds(&["deploy", "world"], &["Nothing to upload"]);
    assert_eq!(server.requests().iter().filter(|request| request.starts_with("POST")).count(), 1);
    ann.expect(1, ann.command(&["deploy", "world"]).env("SCREEPS_WORLD_TOKEN", "revoked"), &["refused the token"]);
    ann.succeeds(&["rollback", "world"], &["Restored 2 modules", "Restored Memory"]);
    let count = |words| server.requests().iter().filter(|request| request.contains(words)).count();
    assert_eq!((count("POST"), count("path=&shard=shard0"), count("path=&shard=shard3")), (3, 2, 2));
}

#[test]
fn a_rate_limit_is_not_a_dead_bot() {
    let limited = |seconds: u32, times: u32| {
        let seen = AtomicU32::new(0);
        StandIn::start(move |request| {
            let refuses = request.contains("formicary.loader") && seen.fetch_add(1, Ordering::Relaxed) < times;
            refuses.then(|| (429, vec![format!("Retry-After: {seconds}")], String::new()))
        })
    };
    player_at(limited(1, 1).port).succeeds(&["deploy", "world"], &["Ticking"]);
    let ann = player_at(limited(7200, 9).port);
    ann.succeeds(&["deploy", "world"], &["Could not look for a tick", "120 minutes"]);
    ann.succeeds(&["doctor", "world"], &["not checked"]);
}

#[test]
fn a_bot_that_does_not_tick_fails_the_deploy_and_the_doctor() {
    let server =
        StandIn::start(|request| request.contains("formicary.loader").then(|| (200, vec![], r#"{"ok":1}"#.into())));
    let ann = player_at(server.port);
    ann.fails(&["deploy", "world", "--wait", "1"], &["deployed but not ticking"]);
    ann.fails(&["doctor", "world", "--wait", "1"], &["no tick of Formicary"]);
}

#[test]
fn a_rollback_that_cannot_restore_memory_still_restores_the_code() {
    let reads = AtomicU32::new(0);
    let server = StandIn::start(move |request| {
        let ever_new = || (200, vec![], packed(&json!({ "reads": reads.fetch_add(1, Ordering::Relaxed) })).to_string());
        request.contains("path=&shard=shard0").then(ever_new)
    });
    let ann = player_at(server.port);
    ann.succeeds(&["deploy", "world"], &[]);
    ann.fails(&["rollback", "world", "--wait", "1"], &["Restored 2 modules", "shard0 played too few ticks", "--from"]);
    ann.succeeds(&["doctor", "world"], &["ready to deploy"]);
}

#[test]
fn nothing_is_uploaded_when_memory_cannot_be_saved() {
    let unreadable = json!({ "ok": 1, "data": "Incorrect memory path" }).to_string();
    let server = StandIn::start(move |request| request.contains("path=&").then(|| (200, vec![], unreadable.clone())));
    let ann = player_at(server.port);
    ann.fails(&["deploy", "world"], &["cannot save Memory", "not JSON"]);
    assert!(server.requests().iter().all(|request| request.starts_with("GET")));
    ann.succeeds(&["deploy", "world", "--without-memory"], &["Ticking"]);
    ann.succeeds(&["rollback", "world"], &["Restored 2 modules", "left as they are"]);
}

#[test]
fn a_servers_file_that_is_passed_over_is_named_as_the_cause() {
    let ann = Player::new("", "home:\n  host: 127.0.0.1", &[]);
    ann.fails(&["deploy", "home", "--dry-run"], &["has no `servers:`"]);
    for (text, cause) in [("```yaml\nservers:\n```", "delete the ``` lines"), ("servers:\n\thome: {}", "with tabs")] {
        Player::new("", text, &[]).fails(&["deploy", "home", "--dry-run"], &[cause]);
    }
    std::fs::rename(ann.folder.path().join(".screeps.yaml"), ann.folder.path().join(".screeps.yml")).unwrap();
    for target in ["home", "private"] {
        ann.fails(&["deploy", target, "--dry-run"], &[".screeps.yml is not read: rename it"]);
    }
}

#[test]
fn a_dry_run_contacts_nothing() {
    let server = StandIn::start(|_| None);
    player_at(server.port).succeeds(&["deploy", "world", "--dry-run"], &["Would deploy to branch `default`"]);
    assert_eq!(server.requests(), [""; 0]);
}

#[test]
fn a_rate_limit_says_how_long_to_wait() {
    let reset = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + 100 * 60;
    let body = format!("Rate limit exceeded, disable it at /noratelimit?token={}", &TOKEN[..8]);
    upload_meets((429, vec![format!("X-RateLimit-Reset: {reset}")], body.clone()), &["too many requests", " minutes"]);
    upload_meets((429, vec!["Retry-After: 42".into()], body), &["Try again in 42 seconds"]);
}

#[test]
fn an_answer_that_is_not_a_plain_yes_is_a_failure() {
    let too_large = json!({ "error": format!("code length exceeds 5 MB limit for {TOKEN}") });
    upload_meets((200, vec![], too_large.to_string()), &["code length exceeds", "Remove code"]);
    upload_meets((200, vec![], "<html>Sign in to the wifi</html>".into()), &["as a Screeps server does"]);
    upload_meets((502, vec![], String::new()), &["HTTP 502", "Try again later"]);
}

#[test]
fn credentials_do_not_follow_a_redirect() {
    let elsewhere = StandIn::start(|_| None);
    let location = format!("Location: http://127.0.0.1:{}/season/api/auth/me", elsewhere.port);
    let server = StandIn::start(move |_| Some((302, vec![location.clone()], String::new())));
    player_at(server.port).fails(&["deploy", "world"], &["redirect"]);
    assert_eq!(elsewhere.requests(), [""; 0]);
}

#[test]
fn a_silent_server_is_given_up_on() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    player_at(silent.local_addr().unwrap().port()).fails(&["deploy", "world", "--timeout", "1"], &["no answer in 1 s"]);
}

#[test]
fn nothing_is_uploaded_when_the_old_code_cannot_be_read() {
    let server = StandIn::start(|request| request.contains("user/code?").then(|| (500, vec![], String::new())));
    player_at(server.port).fails(&["deploy", "world"], &["HTTP 500"]);
    assert!(server.requests().iter().all(|request| request.starts_with("GET")));
}
