//! Every scented room, advanced tick by tick. All change arrives as an [`Input`], so it can be recorded and replayed.

mod explain;
mod forecast;
mod input;
mod recording;
mod room;
mod update;

use rustc_hash::FxHashMap;
use screeps::RoomName;

pub use self::explain::{Account, Why};
pub use self::forecast::Raid;
pub use self::input::Edit;
use self::input::{Entry, Input};
pub use self::recording::{Divergence, Lines, RECORDING_SEGMENTS, Recorder, Recording};
use self::room::Room;
pub use self::room::{Held, Pin, SAMPLE_TICKS, Sample};
pub use self::update::MAX_ROOMS;
use super::{Channel, Exits, Hook, Needs, Objective, PheromoneManager, Problem, Scent, Swarm, SwarmSettings, Threat};

/// The pheromones of the whole map.
#[derive(Clone, Debug, Default)]
pub struct Field {
    manager: PheromoneManager,
    rooms: Vec<Room>,
    index: FxHashMap<RoomName, usize>,
    /// Whether each room's `sources` are up to date.
    linked: bool,
    /// The tick last passed to [`Self::advance`].
    clock: u32,
    /// Nothing is due before this tick.
    wake_at: u32,
    revision: u64,
    /// The inputs since the recorder last took them, while one is listening.
    journal: Option<Vec<Entry>>,
    /// The levels that diffusion draws on, kept to save an allocation.
    before_diffusion: Vec<super::Pheromones>,
}

impl Field {
    /// An empty field. Settings that do not pass their checks are logged, and the defaults are used.
    pub fn new(settings: SwarmSettings) -> Self {
        let manager = PheromoneManager::new(settings).inspect_err(|problem| log::error!("swarm.{problem}"));
        Self { manager: manager.unwrap_or_default(), ..Self::default() }
    }

    pub fn manager(&self) -> &PheromoneManager {
        &self.manager
    }

    /// Changes the settings at once. Levels are kept; those of custom signals follow their names.
    pub fn set_settings(&mut self, settings: &SwarmSettings, now: u32) -> Result<(), Problem> {
        if let Some(problem) = settings.problems().into_iter().next() {
            return Err(problem);
        }
        if settings != self.manager.settings() {
            self.apply(Input::Settings(serde_json::to_string(settings).unwrap_or_default()), now);
        }
        Ok(())
    }

    /// How a room smells. One that the field does not hold is calm.
    pub fn scent(&self, room: RoomName) -> Scent {
        self.swarm(room).map_or_default(|swarm| self.manager.scent(swarm))
    }

    pub fn swarm(&self, room: RoomName) -> Option<&Swarm> {
        self.room(room).map(|room| &room.swarm)
    }

    /// Every owned or scented room, in no particular order.
    pub fn swarms(&self) -> impl ExactSizeIterator<Item = (RoomName, &Swarm)> {
        self.rooms.iter().map(|room| (room.name, &room.swarm))
    }

    pub fn is_owned(&self, room: RoomName) -> bool {
        self.room(room).is_some_and(|room| room.owned)
    }

    pub fn pins(&self, room: RoomName) -> &[Pin] {
        self.room(room).map_or(&[], |room| &room.pins)
    }

    /// A number that differs whenever anything in the field may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The rooms uphill of one, by the steepest open exit each time, as far as the peak.
    pub fn climb(&self, from: RoomName, channel: Channel) -> impl Iterator<Item = RoomName> {
        let level = move |room: &&Room| room.swarm.pheromones[channel];
        let uphill = move |room: &&Room| {
            let around = room.links.sources.iter().filter_map(|at| self.rooms.get((*at)?));
            around.filter(|other| level(other) > level(room)).max_by(|a, b| level(a).total_cmp(&level(b)))
        };
        std::iter::successors(self.room(from), uphill).skip(1).map(|room| room.name)
    }

    /// The mean level of a signal over those of `rooms` that the field holds, or 0 for none.
    pub fn cluster_average(&self, rooms: &[RoomName], signal: impl Into<Channel>) -> f32 {
        self.manager.cluster_average(rooms.iter().filter_map(|&room| self.swarm(room)), signal)
    }

    /// Whether a cluster is both eager and at peace.
    pub fn should_expand(&self, rooms: &[RoomName]) -> bool {
        self.manager.should_expand_cluster(rooms.iter().filter_map(|&room| self.swarm(room)))
    }

    /// Names the nests. They are never dropped; a room that is no longer one forgets its needs and objective.
    pub fn set_owned(&mut self, owned: &[RoomName], now: u32) {
        let unchanged = owned.iter().all(|&room| self.is_owned(room))
            && self.rooms.iter().all(|room| !room.owned || owned.contains(&room.name));
        if !unchanged {
            self.apply(Input::Owned(owned.to_vec()), now);
        }
    }

    /// The rooms that pass no scent on until [`Self::set_exits`] has been called for them.
    pub fn rooms_lacking_exits(&self) -> Vec<RoomName> {
        self.rooms.iter().filter(|room| room.exits.is_none()).map(|room| room.name).collect()
    }

    pub fn set_exits(&mut self, room: RoomName, exits: Exits) {
        if self.room(room).is_some_and(|room| room.exits != Some(exits)) {
            self.apply(Input::Exits(room, exits), self.clock);
        }
    }

    /// Whether this is the tick to measure a room's needs: it is about to be updated, or is a nest with none yet.
    pub fn is_due(&self, room: RoomName, now: u32) -> bool {
        match self.room(room) {
            Some(room) => now >= room.swarm.next_update_tick || room.owned && room.needs.is_none(),
            None => now.is_multiple_of(self.manager.settings().interval_of(room)),
        }
    }

    /// Holds a room's needs, rounded to whole points, until they are replaced. A new nest starts at its first needs.
    pub fn set_needs(&mut self, room: RoomName, needs: Needs) {
        let needs = needs.into_array().map(|need| (need.clamp(0.0, 100.0) + 0.5) as u8);
        if self.room(room).map_or(needs != [0; 9], |room| room.needs != Some(needs)) {
            self.apply(Input::Needs(room, needs), self.clock);
        }
    }

    /// Reports the hostiles in a visible room: on each tick that it holds any, and once when they have gone.
    pub fn observe_threat(&mut self, room: RoomName, threat: Threat, now: u32) {
        if self.room(room).map_or(threat.hostiles > 0, |room| room.watch.is_news(&threat, now)) {
            self.apply(Input::Threat(room, threat), now);
        }
    }

    pub fn fire(&mut self, room: RoomName, hook: Hook, now: u32) {
        self.apply(Input::Fire(room, hook), now);
    }

    /// Adds to any signal or slow scent. A negative amount takes away.
    pub fn deposit(&mut self, room: RoomName, signal: impl Into<Channel>, amount: f32, now: u32) {
        self.apply(Input::Deposit(room, signal.into(), amount), now);
    }

    /// As [`Self::deposit`], with the amount on the scale of scents, from 0 to 100.
    pub fn add_scent(&mut self, room: RoomName, signal: impl Into<Channel>, points: f32, now: u32) {
        let amount = self.manager.level_for(points.abs()) - self.manager.level_for(0.0);
        self.deposit(room, signal, amount.copysign(points), now);
    }

    /// Deposits what a signal lacks of `scent`, if that is a point or more.
    pub fn raise_scent(&mut self, room: RoomName, signal: impl Into<Channel>, scent: f32, now: u32) {
        let channel = signal.into();
        let lack = scent - self.swarm(room).map_or(0.0, |swarm| self.manager.smell(swarm.pheromones[channel]));
        if lack >= 1.0 {
            self.add_scent(room, channel, lack, now);
        }
    }

    pub fn set_objective(&mut self, room: RoomName, objective: Option<Objective>) {
        if self.swarm(room).and_then(|swarm| swarm.objective) != objective {
            self.apply(Input::Objective(room, objective), self.clock);
        }
    }

    /// Takes in what a player wrote.
    pub fn edit(&mut self, room: RoomName, edit: Edit, now: u32) {
        self.apply(Input::Edit(room, edit), now);
    }

    /// Holds a signal or the posture for `ticks`, in place of any earlier pin of it. No ticks lifts the pin.
    pub fn pin(&mut self, room: RoomName, held: Held, ticks: u32, now: u32) {
        self.edit(room, Edit::Pin(Pin { held, until: now.saturating_add(ticks) }), now);
    }

    /// Puts back a room that was saved before a reset, from the edits that [`PheromoneManager::read`] found in it.
    /// Call it before anything else, and before recording starts.
    pub fn restore(&mut self, name: RoomName, edits: &[Edit], now: u32) {
        let at = self.enter(name, now);
        self.rooms[at].restore(&self.manager, edits, now);
        self.wake_at = 0;
        self.revision += 1;
    }

    fn of_rooms(manager: PheromoneManager, rooms: Vec<Room>, clock: u32) -> Self {
        let index = rooms.iter().enumerate().map(|(at, room)| (room.name, at)).collect();
        Self { manager, rooms, index, clock, ..Self::default() }
    }

    fn room(&self, name: RoomName) -> Option<&Room> {
        self.index.get(&name).map(|&at| &self.rooms[at])
    }

    /// The place of a room, which is added if need be.
    fn enter(&mut self, name: RoomName, now: u32) -> usize {
        *self.index.entry(name).or_insert_with(|| {
            self.linked = false;
            self.rooms.push(Room::new(name, &self.manager, now));
            self.rooms.len() - 1
        })
    }
}
