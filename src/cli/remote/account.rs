//! A player's branches, code and shards, and whether the bot ticks.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use formicary::pheromone::room_name;
use screeps::{RoomName, RoomXY};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::Session;

/// Official servers allow 1,440 reads of Memory a day, and tick every few seconds.
const OFFICIAL_POLL: Duration = Duration::from_secs(3);
const PRIVATE_POLL: Duration = Duration::from_millis(300);

/// A branch's modules exactly as the server holds them, whoever wrote them.
pub type Code = serde_json::Map<String, Value>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    pub branch: String,
    #[serde(default)]
    active_world: Value,
}

impl Branch {
    pub fn is_active(&self) -> bool {
        self.active_world == true
    }
}

#[derive(Deserialize)]
pub struct User {
    #[serde(rename = "_id")]
    pub id: String,
    pub username: Option<String>,
}

/// What the loader leaves in Memory each tick.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Stamp {
    pub build: String,
    pub tick: u64,
    state: String,
    problem: Option<String>,
}

impl Session {
    pub fn user(&mut self) -> Result<User> {
        self.get("auth/me", &[])
    }

    pub fn branches(&mut self) -> Result<Vec<Branch>> {
        #[derive(Deserialize)]
        struct Answer {
            list: Vec<Branch>,
        }
        Ok(self.get::<Answer>("user/branches", &[])?.list)
    }

    /// The server replaces a branch of this name without a word, so look at `branches` first.
    pub fn create_branch(&mut self, branch: &str) -> Result<()> {
        self.command("user/clone-branch", json!({ "branch": "", "newName": branch, "defaultModules": { "main": "" } }))
    }

    pub fn activate(&mut self, branch: &str) -> Result<()> {
        self.command("user/set-active-branch", json!({ "branch": branch, "activeName": "activeWorld" }))
    }

    pub fn code(&mut self, branch: &str) -> Result<Code> {
        #[derive(Deserialize)]
        struct Answer {
            modules: Code,
        }
        Ok(self.get::<Answer>("user/code", &[("branch", branch)])?.modules)
    }

    pub fn upload(&mut self, branch: &str, code: &Code) -> Result<()> {
        self.command("user/code", json!({ "branch": branch, "modules": code }))
    }

    pub fn type_in_console(&mut self, expression: &str) -> Result<()> {
        let shard = self.shard()?;
        self.type_on_shard(&shard, expression)
    }

    pub fn type_on_shard(&mut self, shard: &str, expression: &str) -> Result<()> {
        self.command("user/console", json!({ "expression": expression, "shard": shard }))
    }

    fn command(&mut self, path: &str, body: Value) -> Result<()> {
        self.post::<IgnoredAny>(path, &body).map(drop)
    }

    /// A server runs no code for a player who has nothing in its world.
    pub fn is_in_world(&mut self) -> Result<bool> {
        Ok(self.get::<Value>("user/world-status", &[])?["status"] != "empty")
    }

    /// Where the game client would first look, and the rooms in which this player may not start again yet.
    pub fn starting_advice(&mut self) -> Result<(Option<RoomName>, Vec<RoomName>)> {
        let shard = self.shard()?;
        // Official servers write `shard3/W1N1`.
        let room = |name: &Value| room_name(name.as_str()?.trim_start_matches(&format!("{shard}/"))).ok();
        let start = room(&self.get::<Value>("user/world-start-room", &[("shard", &shard)])?["room"][0]);
        let barred = self.get::<Value>("user/respawn-prohibited-rooms", &[])?;
        Ok((start, barred["rooms"].as_array().into_iter().flatten().filter_map(room).collect()))
    }

    pub fn place_spawn(&mut self, room: RoomName, xy: RoomXY) -> Result<()> {
        let shard = self.shard()?;
        self.command(
            "game/place-spawn",
            json!({ "room": room, "x": xy.x, "y": xy.y, "name": "Spawn1", "shard": shard }),
        )
    }

    /// The target's shard, or the one with most of the player's rooms. Empty on a server that has no shards.
    pub fn shard(&mut self) -> Result<String> {
        if self.shard.is_none() {
            self.shard = Some(self.rooms()?.into_iter().max_by_key(|(_, rooms)| rooms.len()).unwrap_or_default().0);
        }
        Ok(self.shard.clone().unwrap_or_default())
    }

    /// Every shard, since code runs wherever the player has CPU.
    pub(super) fn shards(&mut self) -> Result<Vec<String>> {
        let shards = Vec::from_iter(self.rooms()?.into_keys());
        Ok(if shards.is_empty() { vec![self.shard()?] } else { shards })
    }

    fn rooms(&mut self) -> Result<BTreeMap<String, Vec<IgnoredAny>>> {
        #[derive(Deserialize)]
        struct Answer {
            #[serde(default)]
            shards: BTreeMap<String, Vec<IgnoredAny>>,
        }
        let id = self.user()?.id;
        Ok(self.get::<Answer>("user/rooms", &[("id", &id)])?.shards)
    }

    pub fn poll_interval(&self) -> Duration {
        if self.address.is_official() { OFFICIAL_POLL } else { PRIVATE_POLL }
    }

    /// Waits to see a tick played, by `build` if one is named. A stamp that does not move may be days old.
    pub fn await_tick(&mut self, build: Option<&str>, patience: Duration) -> Result<Stamp> {
        let deadline = Instant::now() + patience;
        let read = |session: &mut Self| -> Result<Option<Stamp>> {
            Ok(serde_json::from_value(session.within_limits(deadline, |it| it.memory("formicary.loader"))?).ok())
        };
        let first = read(self)?;
        loop {
            sleep(self.poll_interval());
            let fresh = read(self)?.filter(|stamp| Some(stamp) != first.as_ref());
            let cause = match fresh {
                None => "no tick of Formicary was seen. The server may be paused, or you may have no CPU on this shard"
                    .into(),
                Some(stamp) if build.is_some_and(|build| build != stamp.build) => {
                    "an older build is still running".into()
                }
                Some(stamp) if stamp.state == "ticking" => return Ok(stamp),
                Some(Stamp { state, problem: Some(problem), .. }) => {
                    let problem = self.safe(&problem);
                    // The loader gets over a crash by itself, but not over an old server.
                    ensure!(state != "unsupported", problem);
                    format!("the bot is crashing ({problem}). `formicary console` shows its log")
                }
                Some(_) => "the loader is still waiting for enough CPU in the bucket".to_owned(),
            };
            if Instant::now() >= deadline {
                bail!("after {} s, {cause}; --wait allows longer", patience.as_secs());
            }
        }
    }
}
