//! Fetches the player's part of a server's world. `javascript/engine/copy.js` makes a saved world of it.

mod reader;
pub mod survey;
mod terrain;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use screeps::RoomName;
use serde::Serialize;
use serde_json::Value;

use super::progress::spinner;
use super::project::{Project, Target};
use super::remote::{Account, Name, Patience, Session, Status};
pub use reader::Reader;

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Origin {
    /// Play a copy of your own rooms, read from a target in deploy.toml or a server in .screeps.yaml
    #[arg(long, value_name = "TARGET", conflicts_with_all = ["load", "room", "spawn", "gcl"])]
    from: Option<String>,
    /// How far the copy reaches from each of your rooms
    #[arg(long, value_name = "ROOMS", default_value_t = 3, requires = "from")]
    #[arg(value_parser = clap::value_parser!(i32).range(0..=10))]
    around: i32,
    #[command(flatten)]
    patience: Patience,
}

/// What the server said, as `Fetched` in `copy.js`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fetched {
    account: Account,
    shard: String,
    time: u64,
    world_size: Option<u64>,
    rooms: BTreeMap<RoomName, Room>,
    users: BTreeMap<String, Name>,
    /// Each a whole room, oldest first. A room may come twice.
    events: Vec<String>,
    power_creeps: Value,
    memory: String,
    segments: BTreeMap<u8, String>,
    /// What could not be copied, and why.
    missing: Vec<String>,
    /// Where to keep the copy, before it is played.
    save: Option<PathBuf>,
}

#[derive(Clone, Serialize)]
struct Room {
    terrain: String,
    #[serde(flatten)]
    status: Status,
}

impl Origin {
    pub fn target(&self) -> Result<Option<Target>> {
        self.from.as_deref().map(|name| Project::find()?.target(Some(name))).transpose()
    }

    /// Reads what changes slowly first, and the time last, so that nothing in the copy lies in its future.
    pub fn fetch(&self, target: &Target, save: Option<PathBuf>) -> Result<Fetched> {
        let looking = spinner(format!("Looking for your rooms on {}", target.host()?.address));
        let mut session = Session::open(target.host()?, self.patience)?;
        let account = session.account()?;
        let mut holdings = session.holdings(&account.id)?;
        let is_official = !holdings.shards.is_empty();
        let shard = if is_official { session.shard()? } else { String::new() };
        let owned = holdings.shards.remove(&shard).unwrap_or(holdings.rooms);
        holdings.shards.retain(|_, rooms| !rooms.is_empty());
        let elsewhere = session.safe(&holdings.shards.into_keys().collect::<Vec<_>>().join(", "));
        let cure = match elsewhere.as_str() {
            "" => "Place your spawn in the game first".to_owned(),
            shards => format!("Give the target a `shard` that has some: {shards}"),
        };
        ensure!(!owned.is_empty(), "you own no room there, so there is nothing to copy. {cure}");

        let mut reader = Reader::new(session, shard.clone());
        if !elsewhere.is_empty() {
            reader.missing.push(format!("your rooms on {elsewhere}: a copy is of one shard, the target's `shard`"));
        }
        let mut wanted = surroundings(&owned, self.around);
        let mut map = reader.ask(|session| session.map(&wanted))?;
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as f64;
        wanted.retain(|room| owned.contains(room) || map.stats.get(room).is_some_and(|status| status.is_open(now)));
        let world_size = reader.ask(Session::world_size)?;
        drop(looking);

        let terrains = terrain::fetch(&mut reader, &wanted, owned.len())?;
        wanted.truncate(terrains.len());
        let segments = reader.segments();
        let power_creeps = reader.optional("power creeps", Session::power_creeps).unwrap_or_default();
        let mut events = reader.rooms("Reading rooms", &wanted, owned.len())?;
        let room = |(&name, terrain)| (name, Room { terrain, status: map.stats.remove(&name).unwrap_or_default() });
        let rooms = wanted.iter().zip(terrains).take(events.len()).map(room).collect();
        // The game goes on meanwhile. A second look finds the creeps that walked into a room that was already read.
        let busy = wanted.iter().zip(&events).filter(|(_, event)| event.contains(&account.id));
        let busy: Vec<_> = busy.map(|(room, _)| *room).collect();
        events.extend(reader.rooms("Reading again where your creeps are", &busy, busy.len())?);
        let memory = reader.memory();
        let time = reader.ask(Session::time)?;
        let (users, missing) = (map.users, reader.missing);
        Ok(Fetched {
            account,
            shard,
            time,
            world_size,
            rooms,
            users,
            events,
            power_creeps,
            memory,
            segments,
            missing,
            save,
        })
    }
}

/// The owned rooms, and then the others within `reach` of one, nearest first.
pub fn surroundings(owned: &[RoomName], reach: i32) -> Vec<RoomName> {
    let mut rooms = Vec::new();
    for ring in 0..=reach {
        let offsets = (-ring..=ring).flat_map(|dx| (-ring..=ring).map(move |dy| (dx, dy)));
        for room in offsets.flat_map(|offset| owned.iter().filter_map(move |room| room.checked_add(offset))) {
            if !rooms.contains(&room) {
                rooms.push(room);
            }
        }
    }
    rooms
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(owned: &[&str], reach: i32) -> Vec<String> {
        let owned: Vec<_> = owned.iter().map(|name| name.parse().unwrap()).collect();
        surroundings(&owned, reach).iter().map(RoomName::to_string).collect()
    }

    #[test]
    fn the_surroundings_cross_the_axes_and_stop_at_the_rim() {
        assert_eq!(around(&["W0N0"], 1), ["W0N0", "W1N1", "W1N0", "W1S0", "W0N1", "W0S0", "E0N1", "E0N0", "E0S0"]);
        assert_eq!(around(&["E127S127"], 1).len(), 4);
    }

    #[test]
    fn owned_rooms_come_first_and_no_room_twice() {
        let rooms = around(&["E41S7", "E42S7"], 2);
        assert_eq!(rooms[..2], ["E41S7", "E42S7"]);
        assert_eq!(rooms.len(), 6 * 5);
        assert_eq!(rooms[..12], around(&["E41S7", "E42S7"], 1));
    }
}
