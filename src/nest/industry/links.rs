//! Links. Those at sources and gates send to the upgraders if they have room, and otherwise to the hub, which feeds
//! the upgraders only when they are about to run dry.

use screeps::{LINK_CAPACITY, ResourceType, RoomXY, StructureType::Link};

use crate::blueprint::Role;
use crate::nest::{Nest, View};
use crate::work::Caste;
use crate::work::errands::Shelf;
use crate::world::{Command, Structure, at, reaches};

/// A source's link sends when it holds this much: its miner's next gift might not fit.
const FULL: u32 = LINK_CAPACITY - 100;
/// No send is smaller. Half a load sent straight to the upgraders costs fewer intents than a whole one by the hub.
const LEAST_SEND: u32 = LINK_CAPACITY / 2;
/// The hub starts to feed the upgraders when their link would last no longer than this.
const LEAD_TICKS: u32 = 6;
/// The ticks that the steward takes to load the hub's link.
const LOADING_TICKS: u32 = 2;
/// With less than this in the storage, the spawns come before the upgraders.
const LEAN_STORAGE: u32 = 3000;

/// A link this near to the storage can stand in for the hub's. One further off that the plan lacks is a gate.
const HUB_RANGE: u8 = 6;

#[derive(Default)]
pub(super) struct Links {
    hub: Option<RoomXY>,
    /// Whether the hub's link is out of the steward's reach, so that the chemist empties it.
    pub far: bool,
    feeder: Option<RoomXY>,
    /// With the energy at which each sends.
    senders: Vec<(RoomXY, u32)>,
    /// The energy that the upgraders eat each tick.
    appetite: u32,
}

/// Each link's role: the plan's, or else whatever its place suits.
fn roles(nest: &Nest, view: &View) -> Vec<(RoomXY, Role)> {
    let (room, storage) = (view.room, view.room.storage().map(|storage| storage.xy));
    let is_central = |xy: RoomXY| storage.is_some_and(|storage| storage.in_range_to(xy, HUB_RANGE));
    let role = |xy: RoomXY| match nest.plan().and_then(|plan| plan.all(Link).find(|planned| planned.xy == xy)) {
        Some(planned) => planned.role,
        None if room.sources.iter().any(|source| source.xy.in_range_to(xy, 2)) => Role::Source,
        None if is_central(xy) => Role::Core,
        None => Role::Gate,
    };
    let mut roles: Vec<_> = room.ours(Link).map(|link| (link.xy, role(link.xy))).collect();
    let hub = nest.plan().map(|plan| plan.hub).filter(|_| storage.is_some());
    let feeder = nest.plan().map(|plan| plan.feeder);
    for (vacancy, place, range) in [(Role::Controller, feeder, 1), (Role::Hub, hub, HUB_RANGE)] {
        let Some(place) = place.filter(|_| roles.iter().all(|(_, role)| *role != vacancy)) else { continue };
        let spare = roles
            .iter_mut()
            .filter(|(xy, role)| matches!(role, Role::Core | Role::Gate) && xy.in_range_to(place, range));
        spare.min_by_key(|(xy, _)| xy.get_range_to(place)).into_iter().for_each(|(_, role)| *role = vacancy);
    }
    roles
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let mut links = Links::default();
    let mut gates = Vec::new();
    for (xy, role) in roles(nest, view) {
        match role {
            Role::Hub => links.hub = Some(xy),
            Role::Controller => links.feeder = Some(xy),
            Role::Gate => {
                links.senders.push((xy, LEAST_SEND));
                gates.push(at(nest.name, xy));
            }
            _ => links.senders.push((xy, FULL)),
        }
    }
    let far = links.hub.filter(|xy| nest.plan().is_some_and(|plan| !plan.hub.is_near_to(*xy)));
    let far = far.and_then(|xy| view.room.structure(Link, xy));
    shelves.extend(far.map(|link| Shelf::emptied(view.room.target(link), ResourceType::Energy, 0)));
    links.far = far.is_some();
    // With the storage choked by goods, haulers bring everything.
    let choked = view.room.storage().is_some() && nest.board.larder.is_none();
    let errands = &mut nest.board.errands;
    errands.feeder_link = links.feeder.filter(|_| !choked).map(|xy| at(nest.name, xy));
    let storage = view.room.storage().filter(|_| links.has_hub() && nest.census.of(Caste::Steward).next().is_some());
    errands.gate_links = if storage.is_some_and(|it| it.room_for_energy() > LEAN_STORAGE) { gates } else { Vec::new() };

    let seated =
        nest.census.of(Caste::Upgrader).filter(|upgrader| reaches(upgrader.pos, nest.board.places.controller, 3));
    let beside = seated.clone().filter(|upgrader| links.feeder.is_some_and(|xy| xy.is_near_to(upgrader.pos.xy())));
    let all_fed = seated.clone().all(|upgrader| beside.clone().any(|other| other.pos.is_near_to(upgrader.pos)));
    links.appetite = seated.map(|upgrader| upgrader.body.work).sum();
    let range = links.hub.zip(links.feeder).map(|(hub, feeder)| u32::from(hub.get_range_to(feeder)));
    let keeps_up = range.is_some_and(|range| links.appetite * (range + LOADING_TICKS) <= FULL);
    errands.feeder_linked = all_fed && keeps_up && storage.is_some_and(|storage| storage.energy >= LEAN_STORAGE);
    nest.industry.links = links;
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let (links, errands, now) = (&nest.industry.links, &mut nest.board.errands, view.now());
    let link = |xy| view.room.structure(Link, xy);
    let staffed = errands.hub.is_some() || links.far;
    let hub = links.hub.and_then(link).filter(|_| staffed);
    let lean = hub.is_some() && view.room.storage().is_none_or(|storage| storage.energy < LEAN_STORAGE);
    let mut feeder = links.feeder.and_then(link).filter(|_| nest.board.upgrading.rule.allows() && !lean);
    // A link takes one send a tick, so the receiver is used up.
    let mut send = |from: &Structure, to: &mut Option<&Structure>, least_room: u32| {
        let Some(to) = to.take_if(|to| from.ready_at <= now && to.room_for_energy() >= least_room) else {
            return false;
        };
        let amount = from.energy.min(to.room_for_energy());
        commands.push(Command::LinkSend { from: at(nest.name, from.xy), to: at(nest.name, to.xy), amount });
        true
    };

    let running_dry =
        |feeder: &Structure| links.appetite > 0 && feeder.energy <= LEAST_SEND.min(LEAD_TICKS * links.appetite);
    let hub_sent = hub.is_some_and(|hub| hub.energy >= LEAST_SEND && send(hub, &mut feeder, LEAST_SEND));
    let mut receiver = hub.filter(|_| !hub_sent);
    for (sender, least) in links.senders.iter().filter_map(|&(xy, least)| Some((link(xy)?, least))) {
        if sender.energy >= least && !send(sender, &mut feeder, LEAST_SEND) {
            send(sender, &mut receiver, sender.energy.min(FULL));
        }
    }
    errands.hub_link = receiver.filter(|_| !links.far).map(|hub| {
        let store = view.room.target(hub);
        match feeder.filter(|feeder| running_dry(feeder) && hub.ready_at <= now + LOADING_TICKS) {
            Some(feeder) => Shelf::filled(store, ResourceType::Energy, LEAST_SEND, feeder.room_for_energy()),
            None => Shelf::emptied(store, ResourceType::Energy, 0),
        }
    });
}

impl Links {
    pub fn has_hub(&self) -> bool {
        self.hub.is_some() && !self.far
    }

    /// Whether some stand, but none that they could send to.
    pub fn lead_nowhere(&self) -> bool {
        !self.senders.is_empty() && self.hub.or(self.feeder).is_none()
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let (links, errands) = (&nest.industry.links, &nest.board.errands);
    let fed = if errands.feeder_linked { "by link alone" } else { "by haulers too" };
    let hub = if links.has_hub() && errands.hub.is_none() { "; the hub has no steward" } else { "" };
    (links.hub.is_some() || links.feeder.is_some()).then(|| {
        format!("links: {} send from sources and gates; the upgraders are fed {fed}{hub}", links.senders.len())
    })
}
