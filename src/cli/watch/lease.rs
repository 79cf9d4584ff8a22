//! When to ask the bot for more frames. Asking is a console command, of which official servers allow 360 an hour.

use std::time::{Duration, Instant};

use screeps::RoomName;
use serde::Deserialize;
use serde_json::json;

use super::wish::Subject;

/// The bot draws for this long after the last request, which is renewed when half has gone.
const LEASE_TICKS: u32 = 100;
/// Requests that may come close together, as when a player clicks through some rooms, and the pace after those.
const BURST: u32 = 20;
const OFFICIAL_PACE: Duration = Duration::from_secs(15);
const PRIVATE_PACE: Duration = Duration::from_millis(500);
/// A request is given this many times that pace to be answered.
const PACES_TO_ANSWER: u32 = 2;
/// A private server's token lapses after a minute without use.
const LONGEST_SILENCE: Duration = Duration::from_secs(40);

/// What the host reads of a frame. The page reads the rest.
#[derive(Deserialize, PartialEq)]
pub struct Frame {
    pub format: u32,
    tick: u32,
    until: u32,
    room: String,
}

pub struct Lease {
    room: Option<RoomName>,
    creep: Option<String>,
    latest: Option<Frame>,
    pace: Duration,
    /// When the present room was last asked for.
    asked_at: Option<Instant>,
    /// When the requests so far would have been made at the steady pace.
    paid_until: Instant,
}

impl Lease {
    pub fn new(room: Option<RoomName>, official: bool, now: Instant) -> Self {
        let pace = if official { OFFICIAL_PACE } else { PRIVATE_PACE };
        Self { room, creep: None, latest: None, pace, asked_at: None, paid_until: now }
    }

    pub fn choose(&mut self, Subject { room, creep }: Subject) {
        (self.room, self.creep, self.asked_at) = (Some(room), creep, None);
    }

    /// Takes in what `Memory` holds. Returns whether it is a frame that has not been seen.
    pub fn see(&mut self, frame: Option<Frame>) -> bool {
        let fresh = frame.is_some() && frame != self.latest;
        self.latest = frame;
        fresh
    }

    /// What to type in the console now, if anything.
    pub fn renewal(&mut self, now: Instant) -> Option<String> {
        let holds = self.latest.as_ref().is_some_and(|frame| frame.until.saturating_sub(frame.tick) > LEASE_TICKS / 2);
        let wait = if holds { LONGEST_SILENCE } else { PACES_TO_ANSWER * self.pace };
        if self.asked_at.is_some_and(|asked| now < asked + wait) || self.paid_until >= now + BURST * self.pace {
            return None;
        }
        (self.asked_at, self.paid_until) = (Some(now), self.paid_until.max(now) + self.pace);
        Some(format!("ants.watch({}, {LEASE_TICKS}, {})", json!(self.room), json!(self.creep)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The requests of an hour on an official server, with `each_second` done to the lease.
    fn requests_in_an_hour(mut each_second: impl FnMut(&mut Lease)) -> usize {
        let start = Instant::now();
        let mut lease = Lease::new(None, true, start);
        let asks = |second| {
            each_second(&mut lease);
            lease.renewal(start + Duration::from_secs(second))
        };
        (0..3600).filter_map(asks).count()
    }

    #[test]
    fn no_clicking_and_no_silence_passes_the_official_limit() {
        let subject = Subject { room: "W1N1".parse().unwrap(), creep: None };
        assert_eq!(requests_in_an_hour(|lease| lease.choose(subject.clone())), 260);
        assert_eq!(requests_in_an_hour(|_| {}), 120);
        let frame = || Some(Frame { format: 1, tick: 1, until: 100, room: "W1N1".into() });
        assert_eq!(requests_in_an_hour(|lease| lease.latest = frame()), 90);
    }
}
