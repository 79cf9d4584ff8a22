//! Plays a recording again: as it was, to prove that it is whole, or under other settings.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use screeps::RoomName;

use super::Recording;
use crate::pheromone::field::{Edit, Entry, Field, Input};
use crate::pheromone::{Channel, Exits, PheromoneManager, Problem, Signal, SwarmSettings};

/// The first tick at which a replay was found to differ from the field that was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence(pub u32);

impl Recording {
    /// Replays each page from its top and compares the field with every recorded fingerprint. Returns their number.
    pub fn verify(&self) -> Result<usize, Divergence> {
        let mut checks = 0;
        for page in &self.pages {
            let mut field = page.field.clone();
            for entry in &page.entries {
                catch_up(&mut field, entry, Field::advance);
                match entry.input {
                    Input::Check(fingerprint) if fingerprint != page.fingerprint(&field) => {
                        return Err(Divergence(entry.clock));
                    }
                    Input::Check(_) => checks += 1,
                    ref input => field.apply(input.clone(), entry.now),
                }
            }
        }
        Ok(checks)
    }

    /// Plays the inputs through one field, with `adjust` applied to each of the settings that were in force.
    /// `observe` sees the field after every tick. Rooms that the recorded scent never reached have all four exits.
    pub fn replay(
        &self,
        adjust: impl Fn(&SwarmSettings) -> Result<SwarmSettings, Problem>,
        mut observe: impl FnMut(&Field, u32),
    ) -> Result<Field, Problem> {
        let exits = self.exits();
        let mut step = |field: &mut Field, tick: u32| {
            if tick >= field.wake_at {
                for room in field.rooms_lacking_exits() {
                    field.set_exits(room, exits.get(&room).copied().unwrap_or([true; 4]));
                }
            }
            field.advance(tick);
            observe(field, tick);
        };
        let mut field = self.pages[0].field.clone();
        for page in &self.pages {
            let mut recorded = page.field.manager.clone();
            field.clock = page.field.clock;
            field.set_settings(&adjust(recorded.settings())?, field.clock)?;
            field.take_circumstances(&page.field);
            for entry in &page.entries {
                catch_up(&mut field, entry, &mut step);
                if let Input::Settings(json) = &entry.input {
                    let settings = serde_json::from_str(json).map_err(|error| Problem::new("", error.to_string()))?;
                    recorded = PheromoneManager::new(settings)?;
                    field.set_settings(&adjust(recorded.settings())?, entry.now)?;
                } else if let Some(input) = translate(entry.input.clone(), &recorded, &field.manager) {
                    field.apply(input, entry.now);
                }
            }
        }
        Ok(field)
    }

    /// The ticks at which hostiles came or went, a hook fired, or a player raised an alarm, each with its room.
    pub fn alarms(&self) -> impl Iterator<Item = (u32, RoomName)> {
        let alarms = [Signal::Defense, Signal::War, Signal::Siege].map(Channel::from);
        self.pages.iter().flat_map(|page| &page.entries).filter_map(move |entry| match entry.input {
            Input::Threat(room, _) | Input::Fire(room, _) | Input::Edit(room, Edit::Danger(_)) => {
                Some((entry.now, room))
            }
            Input::Deposit(room, channel, _) | Input::Edit(room, Edit::Level(channel, _))
                if alarms.contains(&channel) =>
            {
                Some((entry.now, room))
            }
            _ => None,
        })
    }

    /// Every room that was ever owned, in order of name.
    pub fn nests(&self) -> BTreeSet<RoomName> {
        let mut nests = BTreeSet::new();
        for page in &self.pages {
            nests.extend(page.field.rooms.iter().filter(|room| room.owned).map(|room| room.name));
            for entry in &page.entries {
                if let Input::Owned(rooms) = &entry.input {
                    nests.extend(rooms);
                }
            }
        }
        nests
    }

    fn exits(&self) -> FxHashMap<RoomName, Exits> {
        let mut exits = FxHashMap::default();
        for page in &self.pages {
            exits.extend(page.field.rooms.iter().filter_map(|room| Some((room.name, room.exits?))));
            for entry in &page.entries {
                if let Input::Exits(room, sides) = entry.input {
                    exits.insert(room, sides);
                }
            }
        }
        exits
    }
}

/// Advances the field to where it was when `entry` was made.
fn catch_up(field: &mut Field, entry: &Entry, mut step: impl FnMut(&mut Field, u32)) {
    while field.clock < entry.clock {
        step(field, field.clock + 1);
    }
    if entry.input == Input::Gap {
        step(field, entry.now);
    }
}

/// Custom signals are matched by name. An input for one that the new settings lack is dropped.
fn translate(mut input: Input, from: &PheromoneManager, to: &PheromoneManager) -> Option<Input> {
    if let Some(channel) = input.channel_mut() {
        *channel = to.counterpart(*channel, from)?;
    }
    Some(input)
}

impl Field {
    /// Takes the nests, needs and objectives from the top of a page, but keeps its own levels.
    fn take_circumstances(&mut self, recorded: &Self) {
        let owned: Vec<_> = recorded.rooms.iter().filter(|room| room.owned).map(|room| room.name).collect();
        self.set_owned(&owned, self.clock);
        for name in self.rooms.iter().chain(&recorded.rooms).map(|room| room.name).collect::<Vec<_>>() {
            let room = recorded.room(name);
            let needs = room.and_then(|room| room.needs);
            if self.room(name).and_then(|room| room.needs) != needs {
                self.apply(Input::Needs(name, needs.unwrap_or_default()), self.clock);
            }
            self.set_objective(name, room.and_then(|room| room.swarm.objective));
        }
    }
}
