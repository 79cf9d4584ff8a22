//! Asks a server for the parts of a copy, at a pace that it allows, and keeps a list of those that it did not give.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use screeps::RoomName;

use crate::cli::progress::steps;
use crate::cli::remote::{Console, Session};

/// Official servers allow 120 requests a minute. This leaves 20 to the player's other tools.
const OFFICIAL_PAUSE: Duration = Duration::from_millis(600);
/// The limit for a minute is waited out, and those for an hour or a day are not.
const LONGEST_WAIT: Duration = Duration::from_secs(70);
/// A private server's token lasts a minute, and neither terrain nor the websocket renews it.
const TOKEN_RENEWAL: Duration = Duration::from_secs(15);
const SEGMENTS: u8 = 100;
/// Official servers allow 360 reads of segments an hour.
const OFFICIAL_SEGMENTS_A_READ: usize = 10;

pub struct Reader {
    session: Session,
    /// Empty on a private server.
    shard: String,
    asked: Instant,
    renewed: Instant,
    pub missing: Vec<String>,
}

impl Reader {
    pub fn new(session: Session, shard: String) -> Self {
        Self { session, shard, asked: Instant::now(), renewed: Instant::now(), missing: Vec::new() }
    }

    /// On the shard that the session plays on, if the server has shards.
    pub fn open(mut session: Session) -> Result<Self> {
        let shard = session.shard()?;
        let id = session.user()?.id;
        let has_shards = session.address.is_official() || !session.holdings(&id)?.shards.is_empty();
        Ok(Self::new(session, if has_shards { shard } else { String::new() }))
    }

    /// The address and shard, if this is an official server.
    pub fn official_world(&self) -> Option<String> {
        (!self.shard.is_empty()).then(|| format!("{} {}", self.session.address, self.shard))
    }

    /// Makes one request, when the server allows it.
    pub fn ask<T>(&mut self, request: impl Fn(&mut Session) -> Result<T>) -> Result<T> {
        if !self.shard.is_empty() {
            sleep(OFFICIAL_PAUSE.saturating_sub(self.asked.elapsed()));
            self.asked = Instant::now();
        }
        self.renew_token()?;
        self.session.within_limits(Instant::now() + LONGEST_WAIT, request)
    }

    fn renew_token(&mut self) -> Result<()> {
        if self.shard.is_empty() && self.renewed.elapsed() > TOKEN_RENEWAL {
            self.session.user()?;
            self.renewed = Instant::now();
        }
        Ok(())
    }

    /// A part that the copy can do without.
    pub fn optional<T>(&mut self, what: &str, read: impl Fn(&mut Session) -> Result<T>) -> Option<T> {
        self.ask(read).inspect_err(|error| self.missing.push(format!("{what}: {error:#}"))).ok()
    }

    /// Reads something of each room in turn. The first `needed` must be read; after those, a failure ends the list.
    pub fn each_room(
        &mut self,
        title: &str,
        rooms: &[RoomName],
        needed: usize,
        mut read: impl FnMut(&mut Self, RoomName) -> Result<String>,
    ) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for &room in steps(title, rooms.len()).wrap_iter(rooms.iter()) {
            match read(self, room) {
                Ok(text) => texts.push(text),
                Err(error) if texts.len() < needed => return Err(error).context(format!("cannot copy {room}")),
                Err(error) => {
                    let left = rooms.len() - texts.len();
                    self.missing.push(format!("the farthest {left} of {} rooms, from {room}: {error:#}", rooms.len()));
                    break;
                }
            }
        }
        Ok(texts)
    }

    /// Each room's whole event. The websocket counts against no rate limit, and private servers have no other way.
    pub fn rooms(&mut self, title: &str, rooms: &[RoomName], needed: usize) -> Result<Vec<String>> {
        let mut socket = self.ask(Console::open)?;
        self.each_room(title, rooms, needed, |reader, room| {
            reader.renew_token()?;
            let place = if reader.shard.is_empty() { room.to_string() } else { format!("{}/{room}", reader.shard) };
            socket.room(&reader.session, &place)
        })
    }

    /// Every segment with text in it, whoever wrote it: the bot keeps clear of those that are not its own.
    pub fn segments(&mut self) -> BTreeMap<u8, String> {
        let all: Vec<_> = (0..SEGMENTS).collect();
        let reads = all.chunks(if self.shard.is_empty() { 1 } else { OFFICIAL_SEGMENTS_A_READ });
        let mut segments = BTreeMap::new();
        for ids in steps("Reading segments", reads.len()).wrap_iter(reads) {
            match self.ask(|session| session.segments(ids)) {
                Ok(texts) => {
                    for (&id, text) in ids.iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
                        segments.insert(id, self.conceal(&format!("segment {id}"), &text));
                    }
                }
                Err(error) => {
                    self.missing.push(format!("segments {} to {}: {error:#}", ids[0], SEGMENTS - 1));
                    break;
                }
            }
        }
        segments
    }

    pub fn memory(&mut self) -> String {
        let shard = self.shard.clone();
        let read = |session: &mut Session| session.whole_memory(&shard)?.context("it is not JSON on the server");
        let text = self.optional("Memory", read).unwrap_or_else(|| "{}".into());
        self.conceal("Memory", &text)
    }

    fn conceal(&mut self, place: &str, text: &str) -> String {
        let concealed = self.session.without_secrets(text);
        if concealed != text {
            self.missing.push(format!("your token or password in {place}: the copy has a row of 1s in its place"));
        }
        concealed
    }
}
