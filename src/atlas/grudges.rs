//! The players who have struck us. Outside our nests, nobody else is struck.

use serde::{Deserialize, Serialize};

const REMEMBERED_TICKS: u32 = 20_000;
const MOST_PLAYERS: usize = 20;
/// A later blow renews a grudge only after this long, so that a fight is not stored on every tick.
const RENEWAL_TICKS: u32 = 100;

/// The latest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Grudges(Vec<Grudge>);

#[derive(Clone, Serialize, Deserialize)]
struct Grudge {
    player: String,
    at: u32,
    in_a_nest: bool,
}

impl Grudges {
    pub fn note(&mut self, player: &str, in_a_nest: bool, now: u32) {
        let same = |it: &Grudge| it.player == player && it.in_a_nest == in_a_nest;
        if !self.0.iter().any(|it| same(it) && now.abs_diff(it.at) < RENEWAL_TICKS) {
            self.0.retain(|it| !same(it));
            self.0.insert(0, Grudge { player: player.into(), at: now, in_a_nest });
            self.0.truncate(2 * MOST_PLAYERS);
        }
    }

    pub(super) fn fade(&mut self, now: u32) {
        self.0.retain(|it| now.abs_diff(it.at) < REMEMBERED_TICKS);
    }

    pub fn struck_us(&self, player: &str) -> bool {
        self.0.iter().any(|it| it.player == player)
    }

    /// A fight over a remote is no cause for war. An attack on a nest is.
    pub fn besieged_us(&self, player: &str) -> bool {
        self.0.iter().any(|it| it.player == player && it.in_a_nest)
    }

    /// When the last blow was noted.
    pub fn latest(&self) -> u32 {
        self.0.first().map_or(0, |it| it.at)
    }
}
