//! Runs, books, lists and stores missions of every kind alike.

use screeps::{Position, RoomName};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stalls::{LOOK_TICKS, Stalls};
use super::{Books, Context, Laid, Mission, Missions, Requests, Status};
use crate::pheromone::Slow;
use crate::work::Member;

/// `why` remembers this many missions that were given up.
const FAILURES_KEPT: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Roll {
    books: Vec<(String, RoomName, Books)>,
    /// The room, and what `why` says of it.
    pub failures: Vec<(RoomName, String)>,
    /// Lists that a later release wrote. They are stored again as they are.
    #[serde(skip)]
    unread: Vec<List>,
    /// Counts the changes that a reset must not lose.
    #[serde(skip)]
    edition: u32,
    #[serde(skip)]
    stalls: Stalls,
}

/// The missions of one kind: its name, its version, and the list in postcard.
type List = (String, u32, Vec<u8>);

/// A line of `ants.missions()`.
pub struct Row {
    pub kind: &'static str,
    pub room: RoomName,
    pub stage: String,
    pub crew: Vec<Member>,
    pub books: Books,
}

pub(super) trait Kind {
    fn run(&mut self, name: &str, context: &Context, requests: &mut Requests, roll: &mut Roll);
    fn all(&self) -> Vec<&dyn Mission>;
    fn save(&self) -> (u32, Vec<u8>);
    fn restore(&mut self, version: u32, postcard: &[u8]) -> Option<()>;
}

impl<T: Mission + Serialize + DeserializeOwned> Kind for Vec<T> {
    fn run(&mut self, name: &str, context: &Context, requests: &mut Requests, roll: &mut Roll) {
        let before = self.len();
        T::start(self, context, requests);
        requests.worth_saving |= self.len() != before;
        self.retain_mut(|mission| {
            let asked = requests.ants.len();
            let (status, room) = (mission.step(context, requests), mission.room());
            roll.book(name, room, std::mem::take(&mut requests.books));
            if let Status::GivenUp(reason) = &status {
                roll.give_up(name, room, reason, context.now(), requests);
            } else if context.every(LOOK_TICKS)
                && let Some((goal, reason)) = roll.stalls.look(name, &*mission, context)
            {
                roll.give_up(name, goal.room_name(), &reason, context.now(), requests);
            }
            if roll.stalls.is_shelved(name, &*mission, context) {
                requests.ants.truncate(asked);
            }
            if status != Status::Going {
                roll.books.retain(|(kind, about, _)| (&**kind, *about) != (name, room));
                requests.worth_saving = true;
            }
            status == Status::Going
        });
    }

    fn all(&self) -> Vec<&dyn Mission> {
        self.iter().map(|mission| mission as &dyn Mission).collect()
    }

    fn save(&self) -> (u32, Vec<u8>) {
        (T::version(), postcard::to_allocvec(self).unwrap_or_default())
    }

    fn restore(&mut self, version: u32, postcard: &[u8]) -> Option<()> {
        *self =
            if version == T::version() { postcard::from_bytes(postcard).ok() } else { T::migrate(version, postcard) }?;
        Some(())
    }
}

impl Roll {
    fn books(&self, name: &str, room: RoomName) -> Books {
        self.books.iter().find(|(kind, about, _)| (&**kind, *about) == (name, room)).map_or_default(|it| it.2)
    }

    pub fn book(&mut self, name: &str, room: RoomName, new: Books) {
        if (new.cost, new.gain) != (0, 0) {
            let old = self.books(name, room);
            let sum = Books { cost: old.cost.saturating_add(new.cost), gain: old.gain.saturating_add(new.gain) };
            self.books.retain(|(kind, about, _)| (&**kind, *about) != (name, room));
            self.books.push((name.into(), room, sum));
        }
    }

    fn give_up(&mut self, name: &str, room: RoomName, reason: &str, now: u32, requests: &mut Requests) {
        log::warn!("the {name} mission in {room} is given up: {reason}");
        requests.scents.push((room, Laid::Add(Slow::Payoff.into(), 100.0)));
        self.fail(room, format!("The {name} mission here was given up on tick {now}: {reason}."));
    }

    pub fn fail(&mut self, room: RoomName, words: String) {
        self.failures.insert(0, (room, words));
        self.failures.truncate(FAILURES_KEPT);
    }
}

impl Missions {
    pub fn step(&mut self, context: &Context) -> Requests {
        let mut requests = Requests::default();
        for egg in context.ants().filter(|ant| ant.is_new) {
            self.book(egg, Books { cost: egg.body.cost(), gain: 0 });
        }
        let (kinds, roll) = self.kinds_mut();
        kinds.into_iter().for_each(|(name, kind)| kind.run(name, context, &mut requests, roll));
        roll.stalls.prune(context.now());
        roll.edition += u32::from(requests.worth_saving);
        requests
    }

    /// Enters a sum in the books of the mission that employs the ant, if one does.
    pub fn book(&mut self, ant: &Member, books: Books) {
        let employer = self.each().find(|(_, mission)| mission.employs(ant)).map(|(name, it)| (name, it.room()));
        employer.inspect(|&(name, room)| self.roll.book(name, room, books));
    }

    fn each(&self) -> impl Iterator<Item = (&'static str, &dyn Mission)> {
        self.kinds().into_iter().flat_map(|(name, kind)| kind.all().into_iter().map(move |mission| (name, mission)))
    }

    pub fn rows(&self, context: &Context) -> Vec<Row> {
        let row = |(kind, mission): (_, &dyn Mission)| {
            let (room, crew) = (mission.room(), context.ants().filter(|ant| mission.employs(ant)).copied().collect());
            Row { kind, room, stage: mission.stage(), crew, books: self.roll.books(kind, room) }
        };
        self.each().map(row).collect()
    }

    pub fn explain(&self, context: &Context, room: RoomName) -> Vec<String> {
        let lines = self.each().flat_map(|(name, it)| it.explain(context, room, self.roll.books(name, it.room())));
        lines.chain(self.roll.failures.iter().filter(|it| it.0 == room).map(|it| it.1.clone())).collect()
    }

    /// The kind, goal and reason of each mission that is given no ants, for want of progress.
    pub fn shelved(&self) -> impl Iterator<Item = (&str, Position, &str)> {
        self.roll.stalls.shelved()
    }

    /// A number that differs when something has changed that a reset must not lose.
    pub fn edition(&self) -> u32 {
        self.roll.edition
    }

    /// Call after a change from outside, such as a player's order.
    pub fn touch(&mut self) {
        self.roll.edition += 1;
    }

    pub fn save(&self) -> impl Serialize {
        let ours = self.kinds().into_iter().filter(|(name, _)| self.roll.unread.iter().all(|list| list.0 != *name));
        let lists = ours.map(|(name, kind)| (name, kind.save())).map(|(name, it)| (name.into(), it.0, it.1));
        (&self.roll, lists.chain(self.roll.unread.iter().cloned()).collect::<Vec<List>>())
    }

    pub fn restore(Saved(roll, lists): Saved) -> Self {
        let mut missions = Self { roll, ..Self::default() };
        let (mut kinds, roll) = missions.kinds_mut();
        for (name, version, postcard) in lists {
            let kind = kinds.iter_mut().find(|(known, _)| *known == name).map(|(_, kind)| kind);
            if kind.as_ref().is_none_or(|kind| version > kind.save().0) {
                log::warn!(
                    "a later release stored the {name} missions: they are left as they are, and ours are not saved"
                );
                roll.unread.push((name, version, postcard));
            } else if kind.and_then(|kind| kind.restore(version, &postcard)).is_none() {
                log::warn!("the {name} missions start afresh: they are damaged");
            }
        }
        missions
    }
}

/// What [`Missions::save`] gives, read back.
#[derive(Deserialize)]
pub struct Saved(Roll, Vec<List>);
