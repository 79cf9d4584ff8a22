//! New nests. When a cluster's `expand` is high and its `defense` low, a young queen flies to the best room in reach.

pub mod choice;

use screeps::{Position, RoomName};
use serde::{Deserialize, Serialize};

use super::raise::GROWN_CAPACITY;
use super::{Books, Context, Mission, Requests, Status};
use crate::ant::claimer;
use crate::pheromone::Signal;
use crate::work::{Caste, Member, urgency};
use crate::world::{Command, at, rooms_apart};

const REVIEW_TICKS: u32 = 50;
/// Nests this many rooms apart are one cluster.
const CLUSTER_ROOMS: u32 = 4;
/// Each nest, the new one included, must have this much CPU.
const LEAST_CPU: f32 = 5.0;
/// The choice waits this long for scouts to see the rest of their range.
const SCOUTING_TICKS: u32 = 600;
/// A flight fails if the room is not claimed, or has no spawn, after this long.
const CLAIMING_TICKS: u32 = 2500;
const RAISING_TICKS: u32 = 15_000;

/// There is one at a time.
#[derive(Serialize, Deserialize)]
pub enum Founding {
    /// For a nest of ours, and for what.
    Waiting(RoomName, String),
    /// Everything but the scouting has been ready since this tick.
    Choosing(RoomName, u32),
    Claiming(Flight),
    Building(Flight),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Flight {
    parent: RoomName,
    #[serde(deserialize_with = "crate::geometry::stored::position")]
    controller: Position,
    since: u32,
}

impl Mission for Founding {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let first = context.homes.first().filter(|_| running.is_empty());
        running.extend(first.map(|home| Self::Waiting(home.name, "its first review".into())));
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let (Self::Claiming(flight) | Self::Building(flight)) = *self else {
            let Some(home) = context.home(self.room()) else { return Status::Done };
            if context.every(REVIEW_TICKS) {
                *self = self.launch(context).unwrap_or_else(|wanted| Self::Waiting(home.name, wanted.into()));
                requests.worth_saving |= matches!(self, Self::Claiming(_));
            }
            return Status::Going;
        };
        let (room, age) = (flight.controller.room_name(), context.now().abs_diff(flight.since));
        let rulings = context.atlas.rulings();
        let taken = context.atlas.get(room).is_some_and(|entry| !entry.is_vacant(context.now()));
        match (context.home(room), context.home(flight.parent)) {
            (Some(home), _) if home.capacity() > 0 => {
                log::info!("{room} has its spawn");
                return Status::Done;
            }
            (Some(_), _) if age < RAISING_TICKS => *self = Self::Building(flight),
            (Some(_), _) => {
                requests.orders.commands.push(Command::Unclaim(room));
                return Status::GivenUp("no spawn could be raised".into());
            }
            _ if !rulings.claims.is_empty() || rulings.avoids(room) => {
                if !rulings.claims.contains(&room) {
                    context.crew(Caste::Claimer, flight.controller).release(requests);
                }
                return Status::Done;
            }
            _ if taken => return Status::GivenUp("another player took it".into()),
            _ if !context.world.may_claim() => return Status::GivenUp("the game refuses another room".into()),
            (None, Some(parent)) if age < CLAIMING_TICKS => {
                let (body, pull) = (claimer::body(parent.capacity()), (urgency::FOUNDING, Signal::Expand));
                context.crew(Caste::Claimer, flight.controller).fill(1, parent, body, pull, requests);
            }
            _ => return Status::GivenUp("no young queen reached it".into()),
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        match self {
            Self::Waiting(nest, _) | Self::Choosing(nest, _) => *nest,
            Self::Claiming(flight) | Self::Building(flight) => flight.controller.room_name(),
        }
    }

    fn stage(&self) -> String {
        match self {
            Self::Waiting(_, wanted) => format!("waiting for {wanted}"),
            Self::Choosing(..) => "waiting for its scouts".into(),
            Self::Claiming(it) => format!("{} has been claiming {} since tick {}", it.parent, self.room(), it.since),
            Self::Building(it) => format!("{} has been raising {} since tick {}", it.parent, self.room(), it.since),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Claimer && ant.is_posted_in(self.room())
    }

    fn explain(&self, context: &Context, room: RoomName, _: Books) -> Vec<String> {
        let concerns = match self {
            Self::Claiming(flight) | Self::Building(flight) => [flight.parent, self.room()].contains(&room),
            _ => context.home(room).is_some(),
        };
        concerns.then(|| format!("founding: {}", self.stage())).into_iter().collect()
    }
}

impl Founding {
    /// The next stage, or what it waits for.
    fn launch(&self, context: &Context) -> Result<Self, &'static str> {
        let (now, homes) = (context.now(), &context.homes);
        context.settings.founding.ok_or("the setting `founding`")?;
        context.world.bar_to_claiming().map_or(Ok(()), Err)?;
        context.atlas.rulings().claims.is_empty().ok_or("the claim that you have ordered")?;
        (context.next_allowance.cpu >= LEAST_CPU).ok_or("more CPU")?;
        // A nest that is still being raised has no surplus by nature, and does not count.
        let grown = homes.iter().filter(|home| home.capacity() >= GROWN_CAPACITY);
        let cluster = |nest| grown.clone().map(|it| it.name).filter(move |it| rooms_apart(nest, *it) <= CLUSTER_ROOMS);
        let parents: Vec<_> =
            grown.clone().filter(|home| context.field.should_expand(&cluster(home.name).collect::<Vec<_>>())).collect();
        (!parents.is_empty()).ok_or("a cluster whose expand is high and whose defense is low")?;

        let since = if let Self::Choosing(_, since) = self { *since } else { now };
        let scouted = parents.iter().flat_map(|it| &it.nest.board.range).all(|it| context.atlas.get(it.0).is_some());
        let offers = parents.iter().filter_map(|parent| Some((parent.name, choice::best(context, parent.name)?)));
        let best =
            (scouted || now.abs_diff(since) >= SCOUTING_TICKS).then(|| offers.max_by(|a, b| a.1.1.total_cmp(&b.1.1)));
        let Some(best) = best.filter(|best| best.is_some() || scouted) else {
            return Ok(Self::Choosing(self.room(), since));
        };
        let (parent, (room, score)) = best.ok_or("a vacant room in reach")?;
        let controller = context.atlas.get(room).and_then(|entry| entry.controller).ok_or("a vacant room in reach")?;
        log::info!("{parent} sends a young queen to {room}, which scores {score:.0}");
        Ok(Self::Claiming(Flight { parent, controller: at(room, controller), since: now }))
    }
}
