//! Copies from the full server.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::super::server::{Server, eventually};
use super::{Player, docs, harvest, read_world};
use crate::support::{CHECKOUT, play};

const PASSWORD: &str = "012345678987";

/// A paused server whose stock map holds a saved world. Its player is `ann`, whose id this gives.
fn server_with(world: &Value, cpu: u32) -> (Server, String) {
    let server = Server::start("", None);
    pause(&server);
    let id = server.add_player("ann", PASSWORD, &json!({ "main": "" }));
    let saved = docs(world, "users").iter().find(|user| user["username"] == "player").unwrap();
    let saved_id = saved["_id"].as_str().unwrap();
    let objects = world["collections"]["rooms.objects"].to_string().replace(saved_id, &id);
    server.admin("storage.db['rooms.objects'].removeWhere({})");
    server.admin(&format!("storage.db['rooms.objects'].insert({objects}).then(() => 0)"));
    let account = json!({ "gcl": saved["gcl"], "rooms": saved["rooms"], "cpu": cpu, "cpuAvailable": 10_000 });
    server.admin(&format!("storage.db.users.update({{ _id: '{id}' }}, {{ $set: {account} }})"));
    let env = &world["env"];
    server.admin(&format!("storage.env.set('gameTime', {})", env["gameTime"]));
    server.admin(&format!("storage.env.set('memory:{id}', {})", env[format!("memory:{saved_id}")]));
    server.admin(&format!("storage.env.hmset('memorySegments:{id}', {})", env[format!("memorySegments:{saved_id}")]));
    server.admin(&format!("storage.env.sadd('activeRooms', {})", env["activeRooms"]));
    (server, id)
}

fn time(server: &Server) -> u64 {
    server.admin("storage.env.get('gameTime').then(Number)").as_u64().unwrap()
}

/// Returns once the tick under way has ended.
fn pause(server: &Server) {
    server.admin("system.pauseSimulation()");
    eventually("the last tick", || {
        let before = time(server);
        sleep(Duration::from_secs(3));
        (time(server) == before).then_some(())
    });
}

fn ann_at(server: &Server, secrets: &[&str]) -> Player {
    let entry = format!("{{host: 127.0.0.1, port: {}, username: ann, password: '{PASSWORD}'}}", server.port);
    Player::new("", &format!("servers:\n  home: {entry}"), &[&[PASSWORD], secrets].concat())
}

fn by_id<'a>(objects: impl IntoIterator<Item = &'a Value>) -> BTreeMap<&'a str, Value> {
    let played = |object: &Value| {
        let mut fields = object.as_object().unwrap().clone();
        fields.retain(|key, _| !["meta", "$loki", "interRoom"].contains(&key.as_str()));
        Value::from(fields)
    };
    objects.into_iter().map(|object| (object["_id"].as_str().unwrap(), played(object))).collect()
}

#[test]
fn a_copy_holds_what_the_server_holds_and_plays_on() {
    let fixture = File::open(format!("{CHECKOUT}/tests/fixtures/format-1/world.json.gz")).unwrap();
    let (server, id) = server_with(&serde_json::from_reader(GzDecoder::new(fixture)).unwrap(), 37);
    let bob = server.add_player("bob", "bobs-password", &json!({ "main": "" }));
    let creep = json!({
        "type": "creep", "name": "guest", "user": bob, "room": "W8N3", "x": 25, "y": 25, "fatigue": 0, "store": {},
        "body": [{ "type": "move", "hits": 100 }], "hits": 100, "hitsMax": 100_000, "ageTime": time(&server) + 1000,
    });
    server.admin(&format!("storage.db['rooms.objects'].insert({creep})"));
    let flags = json!({ "user": id, "room": "W8N3", "data": "rally~1~1~20~20" });
    server.admin(&format!("storage.db['rooms.flags'].insert({flags})"));
    server.admin(&format!("storage.env.hset('memorySegments:{id}', 77, 'password: {PASSWORD}')"));
    server.admin(&format!("storage.db.users.update({{ _id: '{id}' }}, {{ $set: {{ money: 1234500 }} }})"));
    // The server sends these with every room that holds something of their owner's.
    let hashes = server.admin("storage.db.users.find({ username: { $in: ['ann', 'bob'] } })");
    let hashes = hashes.as_array().unwrap().iter().flat_map(|user| [&user["password"], &user["salt"]]);
    let ann = ann_at(&server, &hashes.map(|hash| hash.as_str().unwrap()).collect::<Vec<_>>());

    let state = || {
        let stored = ["rooms.objects", "rooms.intents", "users.console", "users.code", "users.intents"];
        let stored = stored.map(|name| server.admin(&format!("storage.db['{name}'].find({{}})")));
        (stored, json!(server.memory_text(&id)), server.segments(&id))
    };
    let before = state();
    let notes = ["Reading rooms", "Copied 55 rooms", "the code of bob", "password in segment 77", "the market"];
    let report = ann.plays(&["--from", "home", "--save", "mine.json", "--ticks", "60"], &notes);
    assert!(before == state(), "the copy changed the server");
    assert!(harvest(&report) > 0.0);
    let seen = &report["scenario"];
    assert_eq!((&seen["name"], &seen["cpu"], &seen["credits"]), (&json!("ann"), &json!(37), &json!(1234.5)));
    assert_eq!((&seen["flags"], &seen["worldSize"], &seen["escapes"]), (&json!(["rally"]), &json!(12), &json!(false)));

    let copy = ann.copy();
    let rooms = docs(&copy, "rooms.terrain");
    let ([objects, ..], memory, segments) = &before;
    let is_copied = |object: &&Value| rooms.iter().any(|room| room["room"] == object["room"]);
    assert_eq!(by_id(docs(&copy, "rooms.objects")), by_id(objects.as_array().unwrap().iter().filter(is_copied)));
    for room in rooms {
        let original = server.admin(&format!("storage.db['rooms.terrain'].findOne({{ room: {} }})", room["room"]));
        assert_eq!(room["terrain"], original["terrain"]);
    }
    assert_eq!((&copy["env"]["gameTime"], &copy["env"][format!("memory:{id}")]), (&json!(time(&server)), memory));
    let mut segments = segments.clone();
    segments["77"] = json!("password: 111111111111");
    assert!(segments["0"].is_string() && copy["env"][format!("memorySegments:{id}")] == segments);

    assert_eq!(ann.plays(&["--load", "mine.json", "--ticks", "10"], &[])["scenario"]["cpu"], 37);
    assert_eq!(ann.plays(&["--load", "mine.json", "--ticks", "10", "--cpu", "60"], &[])["scenario"]["cpu"], 60);

    server.admin(&format!("storage.db['rooms.objects'].removeWhere({{ user: '{id}' }})"));
    ann.fails(&["sim", "--from", "home", "--save", "mine.json"], &["you own no room", "Place your spawn"]);
    assert_eq!(ann.copy(), copy);
}

/// `FORMICARY_EMPIRE` may name a saved world of three nests, which spares growing one.
#[test]
#[ignore = "plays three RCL8 nests on the full server"]
fn a_copy_of_an_empire_harvests_as_the_original_does() {
    const TICKS: u64 = 1500;
    const SETTLING_TICKS: u64 = 50;
    let empire = std::env::var_os("FORMICARY_EMPIRE").map(PathBuf::from).unwrap_or_else(|| {
        let file = format!("{}/empire.json", env!("CARGO_TARGET_TMPDIR"));
        play(&["--grow", "8", "--gcl", "3", "--cpu", "300", "--ticks", "6000", "--save", &file]);
        file.into()
    });
    let (server, _) = server_with(&read_world(&empire), 300);
    let ann = ann_at(&server, &[]);
    let played_until = |tick| {
        while time(&server) < tick {
            sleep(Duration::from_millis(200));
        }
    };
    // A source counts what is taken from it, and no chore of this server resets the count.
    let harvested = || {
        let sum = "sources => sources.reduce((sum, source) => sum + (source.invaderHarvested || 0), 0)";
        server.admin(&format!("storage.db['rooms.objects'].find({{ type: 'source' }}).then({sum})")).as_f64().unwrap()
    };
    server.admin("system.resumeSimulation()");
    ann.succeeds(&["deploy", "home", "--wait", "120"], &["Ticking"]);
    played_until(time(&server) + SETTLING_TICKS);

    // The server plays on while it is copied.
    println!("{}", ann.succeeds(&["sim", "--from", "home", "--save", "mine.json", "--ticks", "1"], &[]));
    let (start, before) = (time(&server), harvested());
    played_until(start + TICKS);
    let original = (harvested() - before) * TICKS as f64 / (time(&server) - start) as f64;
    drop(server);

    let report = ann.plays(&["--load", "mine.json", "--ticks", &TICKS.to_string()], &[]);
    assert_eq!(report["players"][0]["rcl"].as_object().unwrap().len(), 3);
    let (copied, copied_at) = (harvest(&report), &ann.copy()["env"]["gameTime"]);
    println!("The original harvested {original:.0} from tick {start}, and the copy {copied} from tick {copied_at}");
    assert!((copied / original - 1.0).abs() <= 0.1);
}
