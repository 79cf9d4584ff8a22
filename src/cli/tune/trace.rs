//! What one replay shows: curves, postures, how far alarms reach and how long they last, and signs of bad settings.

use std::collections::VecDeque;

use formicary::pheromone::{Channel, Field, Held, Pheromones, Posture, Problem, Recording, Signal, Swarm};
use formicary::settings::Settings;
use rustc_hash::FxHashMap;
use screeps::RoomName;

use super::variant::Variant;

/// A curve has at most this many points. Each is the peak of the ticks that it stands for.
const POINTS: u32 = 600;
/// From this scent up, a signal can no longer show that things got worse.
const SATURATED: f32 = 99.0;
/// So many changes of posture within so many ticks are flapping.
pub const FLAPPING: (usize, u32) = (6, 600);
const ALARMS: [Signal; 3] = [Signal::Defense, Signal::War, Signal::Siege];

/// Maps ticks to the points of a curve.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub start: u32,
    pub end: u32,
    stride: u32,
}

impl Timeline {
    pub fn of(recording: &Recording) -> Self {
        let (start, end) = recording.ticks().into_inner();
        Self { start, end, stride: (end.saturating_sub(start) / POINTS).max(1).next_multiple_of(5) }
    }

    pub fn ticks(self) -> Vec<u32> {
        (self.start..=self.end).step_by(self.stride as usize).collect()
    }

    fn point(self, tick: u32) -> usize {
        (tick.clamp(self.start, self.end.max(self.start)) - self.start) as usize / self.stride as usize
    }
}

/// A room whose curves are kept.
pub struct Watched {
    pub name: RoomName,
    /// `None` where the bot was not running.
    pub levels: Vec<Option<Pheromones>>,
    pub postures: Vec<(u32, Posture)>,
}

#[derive(Default)]
pub struct Tally {
    posture: Posture,
    recent_changes: VecDeque<u32>,
    /// The first tick at which it was found flapping.
    pub flapped_at: Option<u32>,
    /// The ticks that each signal spent at its ceiling.
    pub saturated: Pheromones,
}

#[derive(Default)]
pub struct Trace {
    pub signals: Vec<(Channel, String)>,
    pub watched: Vec<Watched>,
    pub tallies: FxHashMap<RoomName, Tally>,
    /// The rooms that are in an alarmed posture, at each point.
    pub alert: Vec<Option<usize>>,
    pub nest_changes: usize,
    pub peak_defense: f32,
    /// The most rooms at once that were in an alarmed posture, that smelled an alarm, and that were in the field.
    pub most_alert: usize,
    pub most_warned: usize,
    pub most_rooms: usize,
    /// The longest wait from the end of a trouble until no room is in danger or alarmed.
    pub longest_to_calm: Option<u32>,
    /// The ticks since the last trouble, if the colony is still not calm at the end.
    pub never_calm: Option<u32>,
    pub ticks_played: u32,
    /// Equal for two replays only if their fields were the same throughout.
    pub digest: u64,
    last_fingerprint: u64,
}

impl Trace {
    pub fn of(recording: &Recording, variant: &Variant, watched: &[RoomName]) -> Result<Self, Problem> {
        let timeline = Timeline::of(recording);
        let points = timeline.point(timeline.end) + 1;
        let watch = |&name| Watched { name, levels: vec![None; points], postures: Vec::new() };
        let mut trace =
            Self { watched: watched.iter().map(watch).collect(), alert: vec![None; points], ..Self::default() };
        let mut alarms = recording.alarms().map(|(tick, _)| tick).peekable();
        let (mut revision, mut last_point, mut unseen_ticks) = (None, None, 0);
        let (mut troubled_at, mut calm) = (timeline.start, true);
        let adjust =
            |swarm: &_| Ok(variant.apply(&Settings { swarm: Clone::clone(swarm), ..Settings::default() })?.swarm);
        let field = recording.replay(adjust, |field, tick| {
            trace.ticks_played += 1;
            unseen_ticks += 1;
            let point = timeline.point(tick);
            if revision.replace(field.revision()) == Some(field.revision()) && last_point == Some(point) {
                return;
            }
            last_point = Some(point);
            while let Some(alarm) = alarms.next_if(|&alarm| alarm <= tick) {
                troubled_at = alarm;
            }
            trace.watch(field, tick, point);
            let was_calm =
                std::mem::replace(&mut calm, trace.tally(field, tick, point, std::mem::take(&mut unseen_ticks)));
            if calm && !was_calm {
                trace.longest_to_calm = trace.longest_to_calm.max(Some(tick.saturating_sub(troubled_at)));
            }
        })?;
        trace.never_calm = (!calm).then(|| timeline.end.saturating_sub(troubled_at));
        trace.signals = field.manager().channels().map(|(channel, name)| (channel, name.to_owned())).collect();
        Ok(trace)
    }

    fn watch(&mut self, field: &Field, tick: u32, point: usize) {
        let unscented = field.manager().new_swarm(tick);
        for room in &mut self.watched {
            let swarm = field.swarm(room.name).unwrap_or(&unscented);
            let peaks = room.levels[point].get_or_insert(swarm.pheromones);
            for (channel, _) in field.manager().channels() {
                peaks[channel] = peaks[channel].max(swarm.pheromones[channel]);
            }
            if room.postures.last().is_none_or(|&(_, posture)| posture != swarm.posture) {
                room.postures.push((tick, swarm.posture));
            }
        }
    }

    /// Counts over every room, and returns whether all are calm.
    fn tally(&mut self, field: &Field, tick: u32, point: usize, ticks: u32) -> bool {
        let manager = field.manager();
        let (ceiling, faint) = (manager.level_for(SATURATED), manager.level_for(1.0));
        let (mut alert, mut warned, mut in_danger) = (0, 0, false);
        for (name, &Swarm { ref pheromones, posture, danger, .. }) in field.swarms() {
            alert += usize::from(posture.is_alarmed());
            warned += usize::from(ALARMS.iter().any(|&signal| pheromones[signal] > faint));
            in_danger |= danger > 0;
            self.peak_defense = self.peak_defense.max(pheromones[Signal::Defense]);
            let tally = self.tallies.entry(name).or_insert_with(|| Tally { posture, ..Tally::default() });
            let is_pinned =
                |channel| field.pins(name).iter().any(|pin| matches!(pin.held, Held::Signal(it, _) if it == channel));
            for (channel, _) in manager.channels().filter(|&(it, _)| pheromones[it] >= ceiling && !is_pinned(it)) {
                tally.saturated[channel] += ticks as f32;
            }
            if std::mem::replace(&mut tally.posture, posture) != posture && field.is_owned(name) {
                self.nest_changes += 1;
                tally.recent_changes.retain(|&at| tick.abs_diff(at) < FLAPPING.1);
                tally.recent_changes.push_back(tick);
                if tally.recent_changes.len() >= FLAPPING.0 {
                    tally.flapped_at.get_or_insert(tick);
                }
            }
        }
        self.alert[point] = self.alert[point].max(Some(alert));
        self.most_alert = self.most_alert.max(alert);
        self.most_warned = self.most_warned.max(warned);
        self.most_rooms = self.most_rooms.max(field.swarms().len());
        let fingerprint = field.fingerprint();
        if std::mem::replace(&mut self.last_fingerprint, fingerprint) != fingerprint {
            self.digest = self.digest.wrapping_mul(31).wrapping_add(fingerprint ^ u64::from(tick));
        }
        alert == 0 && !in_danger
    }
}
