//! Reads a server's world. Each answer keeps only the fields that the engine plays with: a private server also sends
//! e-mail addresses and password hashes.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use screeps::{ROOM_AREA, RoomName};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tungstenite::Message;

use super::{Console, Session};

/// A shorter secret is also part of ordinary words and numbers.
const DISTINCT_SECRET: usize = 6;

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    #[serde(rename = "_id")]
    pub id: String,
    username: Option<String>,
    gcl: Option<f64>,
    power: Option<f64>,
    power_experimentations: Option<f64>,
    /// In credits.
    money: Option<f64>,
    cpu: Option<f64>,
    cpu_shard: Option<BTreeMap<String, Option<f64>>>,
}

/// The rooms that a player owns. Official servers list them by shard, and private ones do not.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Holdings {
    pub rooms: Vec<RoomName>,
    pub shards: BTreeMap<String, Vec<RoomName>>,
}

/// The rooms that exist among those asked for, and who owns, reserves or has signed them.
#[derive(Deserialize)]
pub struct Map {
    pub stats: BTreeMap<RoomName, Status>,
    #[serde(default)]
    pub users: BTreeMap<String, Name>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Name {
    username: Option<String>,
}

/// The times are Unix milliseconds, which a server's owner may have typed as text.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    status: Option<String>,
    novice: Value,
    respawn_area: Value,
    #[serde(skip_serializing)]
    open_time: Value,
    /// Who owns or reserves it, at level 0.
    #[serde(skip_serializing)]
    own: Value,
}

impl Status {
    pub fn exists(&self) -> bool {
        !matches!(self.status.as_deref(), None | Some("out of borders"))
    }

    /// The level of whoever holds it, which is 0 for a reservation.
    pub fn held_at(&self) -> Option<u8> {
        self.own.is_object().then(|| self.own["level"].as_u64().map_or(0, |level| level as u8))
    }

    pub fn is_open(&self, now_ms: f64) -> bool {
        let opens = self.open_time.as_f64().or_else(|| self.open_time.as_str()?.parse().ok());
        !matches!(self.status.as_deref(), None | Some("out of borders" | "closed"))
            && opens.is_none_or(|opens| opens <= now_ms)
    }
}

impl Session {
    pub fn account(&mut self) -> Result<Account> {
        self.get("auth/me", &[])
    }

    pub fn holdings(&mut self, user: &str) -> Result<Holdings> {
        self.get("user/rooms", &[("id", user)])
    }

    /// The route is a POST only because its list is long: it changes nothing.
    pub fn map(&mut self, rooms: &[RoomName]) -> Result<Map> {
        let shard = self.shard()?;
        self.post("game/map-stats", &json!({ "rooms": rooms, "statName": "owner0", "shard": shard }))
    }

    /// 2,500 digits, row by row.
    pub fn terrain(&mut self, room: RoomName) -> Result<String> {
        let answer = self.ask("game/room-terrain", &[("room", &room.to_string()), ("encoded", "1")])?;
        let terrain = answer["terrain"][0]["terrain"].as_str().filter(|digits| digits.len() == ROOM_AREA);
        Ok(terrain.with_context(|| format!("{} sent no terrain for {room}", self.address))?.to_owned())
    }

    pub fn world_size(&mut self) -> Result<Option<u64>> {
        Ok(self.ask("game/world-size", &[])?["width"].as_u64())
    }

    pub fn time(&mut self) -> Result<u64> {
        self.ask("game/time", &[])?["time"].as_u64().with_context(|| format!("{} sent no game time", self.address))
    }

    pub fn power_creeps(&mut self) -> Result<Value> {
        Ok(self.get::<Value>("game/power-creeps/list", &[])?["list"].take())
    }

    /// Each one's text; empty if it has none. Only official servers give several at once.
    pub fn segments(&mut self, ids: &[u8]) -> Result<Vec<String>> {
        let list = ids.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        let text = |data: &Value| data.as_str().unwrap_or_default().to_owned();
        match &self.ask("user/memory-segment", &[("segment", &list)])?["data"] {
            Value::Array(texts) if texts.len() == ids.len() => Ok(texts.iter().map(text).collect()),
            data if ids.len() == 1 => Ok(vec![text(data)]),
            _ => bail!("{} does not give several segments at once", self.address),
        }
    }

    fn ask(&mut self, path: &str, query: &[(&str, &str)]) -> Result<Value> {
        let shard = self.shard()?;
        self.get(path, &[query, &[("shard", &shard)]].concat())
    }

    /// Memory or a segment, with our credentials overwritten by digits, which leave its JSON whole.
    pub fn without_secrets(&self, text: &str) -> String {
        self.secrets().fold(text.to_owned(), |text, secret| {
            let (quoted, mask) = (Value::from(secret).to_string(), "1".repeat(secret.len()));
            match secret.len() {
                ..DISTINCT_SECRET => text.replace(&quoted, &format!("\"{mask}\"")),
                _ => text.replace(&quoted[1..quoted.len() - 1], &mask).replace(secret, &mask),
            }
        })
    }
}

impl Console {
    /// The event that shows a room whole, as the game client gets it: `[channel, {objects, users, flags}]`. It is left
    /// as text, since what creeps say need not be Unicode. `place` is the room's name, after `shard/` if there is one.
    ///
    /// Only a room's first event is whole, so each room is asked for once on one socket.
    pub fn room(&mut self, session: &Session, place: &str) -> Result<String> {
        let channel = format!("room:{place}");
        self.socket.send(Message::text(format!("subscribe {channel}")))?;
        let deadline = Instant::now() + session.timeout;
        let refusal = format!("err@{channel}");
        let mut is_crowded = false;
        let mut whole = None;
        while whole.is_none() && Instant::now() < deadline {
            let Some(text) = self.read()? else { continue };
            let from = serde_json::from_str::<(String, IgnoredAny)>(&text).map_or_default(|event| event.0);
            is_crowded |= from == refusal;
            whole = (from == channel).then_some(text);
        }
        // Sent with the next request: a packet of its own would hold that one up.
        self.socket.write(Message::text(format!("unsubscribe {channel}")))?;
        match whole {
            Some(text) => Ok(text),
            None if is_crowded => bail!("an account may watch only two rooms at once. Close the game's room views"),
            None => Err(session.silent()),
        }
    }
}
