//! Copies from the stand-in for the official servers, whose rooms lie far outside the stock world.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::GzEncoder;
use screeps::RoomName;
use serde_json::{Map, Value, json};
use tiny_http::{Header, Request, Response};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

use super::super::official::{Answer, StandIn, TOKEN, player_at};
use super::{docs, harvest, read_world};
use crate::support::play;

const HOME: &str = "E43S27";
const CLOSED: &str = "E44S28";
const TIME: u64 = 71_234_567;
const ANN: &str = "5a0b1c2d3e4f5a6b7c8d9e0f";
/// Another bot's, with keys out of order and half of a surrogate pair.
const MEMORY: &str = r#"{"zebra":"\ud83d","agent":{"token":"TOKEN"},"creeps":{}}"#;

/// The stock world with one fresh spawn, moved so that W8N3 is `HOME`.
static WORLD: LazyLock<Value> = LazyLock::new(|| {
    let file = tempfile::NamedTempFile::new().unwrap();
    play(&["--ticks", "1", "--save", file.path().to_str().unwrap()]);
    let mut world = read_world(file.path());
    world["collections"]["rooms.objects"].as_array_mut().unwrap().retain(|object| object["type"] != "creep");
    for collection in ["rooms.objects", "rooms.terrain"] {
        for doc in world["collections"][collection].as_array_mut().unwrap() {
            doc["room"] = json!(doc["room"].as_str().unwrap().parse::<RoomName>().unwrap() + (52, 31));
            if doc["user"].is_string() {
                doc["user"] = json!(ANN);
            }
            if doc["type"] == "spawn" {
                (doc["spawning"], doc["store"]) = (Value::Null, json!({ "energy": 300 }));
            }
            if doc["user"] == ANN && doc["type"] == "controller" {
                doc["downgradeTime"] = json!(TIME + 10_000);
                doc["sign"] = json!({ "user": "c0", "text": "hello", "time": 1, "datetime": 1 });
            }
        }
    }
    world
});

fn creep(id: &str, user: &str) -> Value {
    json!({
        "_id": id, "type": "creep", "name": id, "user": user, "x": 25, "y": 25, "fatigue": 0, "store": {},
        "body": [{ "type": "move", "hits": 100 }], "hits": 100, "hitsMax": 100, "ageTime": TIME + 1000,
        "actionLog": { "say": { "message": "HALF", "isPublic": true } },
    })
}

/// Creep `a1` is first seen next door, then at home, and only on a second look does `a2` arrive.
fn room_event(room: &str, is_second_look: bool) -> String {
    let staged = match (room, is_second_look) {
        (HOME, false) => vec![],
        (HOME, true) => vec![creep("a1", ANN), creep("a2", ANN), creep("b1", "b0")],
        ("E42S27", false) => vec![creep("a1", ANN)],
        ("E43S26", _) => vec![
            json!({ "_id": "d1", "type": "portal", "x": 9, "y": 9, "destination": { "shard": "shard1", "room": HOME } }),
            json!({ "_id": "d2", "type": "scoreCollector", "x": 8, "y": 8 }),
        ],
        _ => vec![],
    };
    let objects = docs(&WORLD, "rooms.objects").iter().filter(|object| object["room"] == room).chain(&staged);
    let objects: Map<_, _> = objects.map(|object| (object["_id"].as_str().unwrap().into(), object.clone())).collect();
    let users = json!({ "b0": { "_id": "b0", "username": "player" } });
    json!([format!("room:shard2/{room}"), { "objects": objects, "users": users }])
        .to_string()
        .replace("HALF", r"\ud83d")
}

/// Serves the websocket. The account is already watching too many rooms to be shown `crowded`.
fn socket(crowded: &'static str) -> impl Fn(Request) + Send {
    let looked = AtomicBool::new(false);
    move |request| {
        let key = request.headers().iter().find(|header| header.field.equiv("Sec-WebSocket-Key")).unwrap();
        let accept = Header::from_bytes("Sec-WebSocket-Accept", derive_accept_key(key.value.as_bytes())).unwrap();
        let stream = request.upgrade("websocket", Response::empty(101).with_header(accept));
        let is_second_look = looked.swap(true, Ordering::Relaxed);
        let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
        while let Ok(message) = socket.read() {
            let text = message.to_string();
            let answer = match text.strip_prefix("subscribe room:shard2/") {
                Some(room) if room == crowded => {
                    json!([format!("err@room:shard2/{room}"), "subscribe limit reached"]).to_string()
                }
                Some(room) => room_event(room, is_second_look),
                None if text == format!("auth {TOKEN}") => format!("auth ok {TOKEN}"),
                None => continue,
            };
            let _ = socket.send(Message::text(answer));
        }
    }
}

/// The routes that a copy reads, in the shapes that node-screeps-api documents.
fn answer(request: &str) -> Option<Answer> {
    let request = request.replace("/season/api/", "");
    let (route, query) = request.split_once('?').unwrap_or((&request, ""));
    let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let mut body = match (route, value("shard")) {
        ("GET auth/me", _) => json!({
            "_id": ANN, "username": "ann", "email": "ann@example.com", "gcl": 1_500_000, "money": 10.5,
            "cpu": 90, "cpuShard": { "shard0": 50, "shard2": 40 },
        }),
        ("GET user/rooms", _) => json!({ "shards": { "shard0": ["W1N1"], "shard2": [HOME], "shard3": [] } }),
        ("POST game/map-stats", _) => {
            let status = |room: &str| match room {
                CLOSED => json!({ "status": "out of borders" }),
                _ => json!({ "status": "normal", "novice": 9e12, "sign": { "text": "HALF" } }),
            };
            let rooms = docs(&WORLD, "rooms.terrain").iter().map(|terrain| terrain["room"].as_str().unwrap());
            let stats: Map<_, _> = rooms.map(|room| (room.into(), status(room))).collect();
            json!({ "stats": stats, "users": { "c0": { "_id": "c0", "username": "cat" } } })
        }
        ("GET game/power-creeps/list", _) => json!({ "list": [
            { "_id": "e1", "user": ANN, "name": "Idle", "className": "operator", "level": 0, "powers": {} },
            { "_id": "e2", "user": ANN, "name": "Away", "className": "operator", "level": 0, "shard": "shard0" },
        ] }),
        ("GET game/world-size", Some("shard2")) => json!({ "width": 122, "height": 122 }),
        ("GET game/time", Some("shard2")) => json!({ "time": TIME }),
        ("GET game/room-terrain", Some("shard2")) if value("encoded").is_some() => {
            json!({ "terrain": [docs(&WORLD, "rooms.terrain").iter().find(|it| it["room"].as_str() == value("room"))] })
        }
        ("GET user/memory", Some("shard2")) => {
            let mut zipped = GzEncoder::new(Vec::new(), Default::default());
            zipped.write_all(MEMORY.replace("TOKEN", TOKEN).as_bytes()).unwrap();
            json!({ "data": format!("gz:{}", BASE64_STANDARD.encode(zipped.finish().unwrap())) })
        }
        ("GET user/memory-segment", Some("shard2")) => {
            let ids = value("segment")?.replace("%2C", ",");
            json!({ "data": ids.split(',').map(|id| (id == "63").then_some("theirs")).collect::<Vec<_>>() })
        }
        _ => return None,
    };
    body["ok"] = json!(1);
    Some((200, vec![], body.to_string().replace("HALF", r"\ud83d")))
}

fn too_many(seconds: u32) -> Option<Answer> {
    Some((429, vec![format!("Retry-After: {seconds}")], format!("Rate limit exceeded: {TOKEN}")))
}

fn ann_on_shard2(server: &StandIn) -> super::Player {
    let ann = player_at(server.port);
    std::fs::write(ann.folder.path().join("deploy.toml"), "[targets.world]\nshard = 'shard2'").unwrap();
    ann
}

#[test]
fn a_first_deploy_is_rehearsed_far_from_the_stock_world() {
    static ASKED: Mutex<Vec<Instant>> = Mutex::new(Vec::new());
    LazyLock::force(&WORLD);
    let was_limited = AtomicBool::new(false);
    let routes = move |request: &str| {
        ASKED.lock().unwrap().push(Instant::now());
        let is_limited = request.contains("game/time") && !was_limited.swap(true, Ordering::Relaxed);
        if is_limited { too_many(1) } else { answer(request) }
    };
    let server = StandIn::with_socket(routes, socket(""));
    let ann = ann_on_shard2(&server);
    let notes = [
        "Copied 8 rooms at tick 71234567: your E43S27, with 2 creeps and 1 segment",
        "your rooms on shard0",
        "password in Memory",
        "1 portal",
        "scoreCollector",
        "beyond the copy: Away",
        "the code of player",
    ];
    let options = ["--from", "World", "--around", "1", "--save", "mine.json", "--npc", "--ticks", "320"];
    let report = ann.plays(&options, &notes);
    assert!(harvest(&report) > 500.0, "{report}");
    let seen = json!({
        "name": "ann", "cpu": 40, "gcl": 2, "credits": 10.5, "worldSize": 122, "status": "novice", "flags": [],
        "powerCreeps": ["Idle"], "strangers": ["player"], "signer": "cat", "escapes": false,
    });
    assert_eq!(report["scenario"], seen);

    let file = ann.folder.path().join("mine.json");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(!text.contains("ann@example.com") && !text.contains(CLOSED));
    // Rust's strings cannot hold what the creeps say.
    std::fs::write(file, text.replace(r#""\ud83d""#, "\"\"")).unwrap();
    let copy = ann.copy();
    assert_eq!(copy["env"][format!("memory:{ANN}")], MEMORY.replace("TOKEN", &"1".repeat(TOKEN.len())));
    assert_eq!(copy["env"][format!("memorySegments:{ANN}")], json!({ "63": "theirs" }));
    let walker = docs(&copy, "rooms.objects").iter().filter(|object| object["_id"] == "a1");
    assert_eq!(walker.map(|creep| &creep["room"]).collect::<Vec<_>>(), [HOME]);

    let requests = server.requests();
    assert!(requests.iter().all(|it| it.starts_with("GET") || it.ends_with("game/map-stats")), "{requests:?}");
    let asked = ASKED.lock().unwrap();
    assert!(asked.array_windows::<21>().all(|it| it[20] - it[0] >= Duration::from_secs(10)), "over 120 a minute");
}

#[test]
fn what_the_server_withholds_is_named_and_the_rest_is_played() {
    LazyLock::force(&WORLD);
    let routes = |request: &str| match request {
        _ if request.contains("memory-segment") || request.contains("room=E44S26") => too_many(3000),
        _ if request.contains("user/memory?") => Some((500, vec![], String::new())),
        _ => answer(request),
    };
    let server = StandIn::with_socket(routes, socket("E43S26"));
    let ann = ann_on_shard2(&server);
    let options = ["--from", "world", "--around", "1", "--ticks", "10", "--timeout", "3"];
    let notes = [
        "the farthest 2 of 8 rooms, from E44S26",
        "Try again in 50 minutes",
        "the farthest 2 of 6 rooms, from E43S26: an account may watch only two rooms",
        "segments 0 to 99",
        "Memory: ",
        "Copied 4 rooms",
    ];
    ann.plays(&options, &notes);

    let terrain_reads = || server.requests().iter().filter(|request| request.contains("room-terrain")).count();
    let before = terrain_reads();
    ann.plays(&["--from", "world", "--around", "0", "--ticks", "10"], &["Copied 1 room "]);
    assert_eq!(terrain_reads(), before);
}

#[test]
fn there_is_no_copy_without_the_players_own_rooms() {
    LazyLock::force(&WORLD);
    let server = StandIn::with_socket(answer, socket(HOME));
    let ann = ann_on_shard2(&server);
    let copy = ["sim", "--from", "world", "--around", "0", "--save", "mine.json", "--timeout", "3"];
    ann.fails(&copy, &["cannot copy E43S27", "Close the game's room views"]);
    std::fs::write(ann.folder.path().join("deploy.toml"), "[targets.world]\nshard = 'shard3'").unwrap();
    ann.fails(&copy, &["you own no room", "shard0, shard2"]);
    assert!(!ann.folder.path().join("mine.json").exists());
}
