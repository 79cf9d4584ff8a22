//! Danger: how hostiles are judged, what they make a room need, and how the alarm cools.

use serde::{Deserialize, Serialize};

use super::{Needs, PheromoneManager, Signal, Swarm};

pub const MAX_DANGER: u8 = 3;

/// Hostile strength over the room's own at which an attack is active, and at which it is critical.
const ACTIVE_ODDS: f32 = 0.5;
const CRITICAL_ODDS: f32 = 1.5;
/// Armed hostiles that last this long are an active attack, however weak they look.
const SUSTAINED_TICKS: u32 = 100;
/// A sighting that is not renewed counts for this long: the room may have gone out of view.
const SIGHTING_LASTS: u32 = 25;
/// An unchanged sighting is renewed only this often, which keeps the recording small.
const RENEW_AFTER: u32 = 10;

/// The needs for `defense`, `war` and `siege` at each level of danger.
const NEEDS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [70.0, 50.0, 0.0], [100.0, 80.0, 100.0]];
/// The need for `defense` while armed hostiles are in the room, however few.
const ARMED_NEED: f32 = 40.0;

/// The hostiles in a room on one tick. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    pub hostiles: u32,
    /// Whether any of them can do harm. Scouts and passing miners cannot.
    pub armed: bool,
    /// Their strength, boosts included, in any unit.
    pub hostile_strength: f32,
    /// What the room can field, in the same unit.
    pub own_strength: f32,
    /// Whether they have reached a spawn, tower or store that no wall shields.
    pub breached: bool,
    /// Whether all are invaders, who lay no siege: short of a breach, a nest can outlast them.
    pub invaders: bool,
}

impl Threat {
    /// The danger that these hostiles pose at first sight.
    pub fn danger(&self) -> u8 {
        let outweighs = |odds: f32| self.hostile_strength > self.own_strength * odds;
        match self {
            Self { hostiles: 0, .. } => 0,
            Self { armed: false, .. } => 1,
            _ if self.breached || !self.invaders && outweighs(CRITICAL_ODDS) => 3,
            _ if outweighs(ACTIVE_ODDS) => 2,
            _ => 1,
        }
    }
}

/// What a room remembers of one incursion, so that the hook fires on change and not on every tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Watch {
    pub threat: Threat,
    pub seen_at: u32,
    pub armed_since: Option<u32>,
    /// The most hostiles at once. One that bounces on an exit is counted a single time.
    pub peak: u32,
    /// The last tick with hostiles in sight.
    pub hostile_at: u32,
    /// The room came back from `Memory` alarmed, so the next hostiles seen have been counted already.
    pub resumed: bool,
}

impl Watch {
    pub fn is_news(&self, threat: &Threat, now: u32) -> bool {
        if threat.hostiles == 0 {
            return self.threat.hostiles > 0;
        }
        *threat != self.threat || now.saturating_sub(self.seen_at) >= RENEW_AFTER
    }

    /// Takes in a sighting, and returns the number of newcomers.
    pub fn see(&mut self, threat: Threat, quiet_ticks: u32, now: u32) -> u32 {
        if now.saturating_sub(self.hostile_at) > quiet_ticks.max(SIGHTING_LASTS) {
            self.peak = 0;
        }
        let armed_before = self.armed_since.filter(|_| self.current(now).is_some());
        self.armed_since = threat.armed.then(|| armed_before.unwrap_or(now));
        (self.threat, self.seen_at) = (threat, now);
        if threat.hostiles > 0 {
            self.hostile_at = now;
        }
        let newcomers = threat.hostiles.saturating_sub(self.peak);
        self.peak += newcomers;
        if std::mem::take(&mut self.resumed) { 0 } else { newcomers }
    }

    /// Whether hostiles are here, or armed ones were when the room went out of sight and may be alive still.
    pub fn is_raided(&self, now: u32) -> bool {
        self.current(now).is_some() || self.threat.armed && now.saturating_sub(self.seen_at) < screeps::CREEP_LIFE_TIME
    }

    /// The tick of the last sighting, if the next is overdue.
    pub fn unseen_since(&self, now: u32) -> Option<u32> {
        (now.saturating_sub(self.seen_at) > RENEW_AFTER).then_some(self.seen_at)
    }

    /// How long armed hostiles have been here, once that alone makes an attack of them.
    pub fn sustained_for(&self, now: u32) -> Option<u32> {
        self.armed_since.map(|since| now.saturating_sub(since)).filter(|&ticks| ticks >= SUSTAINED_TICKS)
    }

    pub fn current(&self, now: u32) -> Option<&Threat> {
        (self.threat.hostiles > 0 && now.saturating_sub(self.seen_at) <= SIGHTING_LASTS).then_some(&self.threat)
    }

    /// Only a nest can be besieged: elsewhere, hostiles stop at danger 2.
    pub fn danger(&self, owned: bool, now: u32) -> u8 {
        let Some(threat) = self.current(now) else { return 0 };
        let sustained = self.sustained_for(now).is_some();
        threat.danger().clamp(if sustained { 2 } else { 1 }, if owned { MAX_DANGER } else { 2 })
    }

    /// Raises the three alarms among `needs` to what the room's danger calls for.
    pub fn add_needs(&self, needs: &mut Needs, danger: u8, now: u32) {
        let [defense, war, siege] = NEEDS[usize::from(danger.min(MAX_DANGER))];
        let armed = if self.current(now).is_some_and(|threat| threat.armed) { ARMED_NEED } else { 0.0 };
        for (signal, need) in [(Signal::Defense, defense.max(armed)), (Signal::War, war), (Signal::Siege, siege)] {
            needs[signal] = needs[signal].max(need);
        }
    }
}

impl PheromoneManager {
    /// Danger rises at once, and each cause as grave as the present level starts the quiet spell anew.
    pub(super) fn raise_danger(&self, swarm: &mut Swarm, danger: u8, now: u32) {
        if danger > 0 && danger >= swarm.danger {
            swarm.danger = danger.min(MAX_DANGER);
            swarm.cools_at = now.saturating_add(self.settings.quiet_ticks);
        }
    }

    /// Drops one level for each quiet spell that has passed.
    pub(super) fn cool(&self, swarm: &mut Swarm, now: u32) {
        // Danger that was written straight into the struct has had no quiet spell yet.
        if swarm.danger > 0 && swarm.cools_at == 0 {
            self.raise_danger(swarm, swarm.danger, now);
        }
        while swarm.danger > 0 && now >= swarm.cools_at {
            swarm.danger -= 1;
            swarm.cools_at = swarm.cools_at.saturating_add(self.settings.quiet_ticks);
        }
        if swarm.danger == 0 {
            swarm.cools_at = 0;
        }
    }
}
