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

#[derive(Default)]
pub(super) struct Links {
    hub: Option<RoomXY>,
    feeder: Option<RoomXY>,
    /// With the energy at which each sends.
    senders: Vec<(RoomXY, u32)>,
    /// The energy that the upgraders eat each tick.
    appetite: u32,
}

pub(super) fn review(nest: &mut Nest, view: &View) {
    let mut links = Links::default();
    let mut gates = Vec::new();
    for link in view.room.ours(Link) {
        let planned = nest.plan().and_then(|plan| plan.all(Link).find(|planned| planned.xy == link.xy));
        match planned.map(|planned| planned.role) {
            Some(Role::Hub) => links.hub = Some(link.xy),
            Some(Role::Controller) => links.feeder = Some(link.xy),
            Some(Role::Gate) => {
                links.senders.push((link.xy, LEAST_SEND));
                gates.push(at(nest.name, link.xy));
            }
            _ => links.senders.push((link.xy, FULL)),
        }
    }
    let errands = &mut nest.board.errands;
    errands.feeder_link = links.feeder.map(|xy| at(nest.name, xy));
    let storage =
        view.room.storage().filter(|_| links.hub.is_some() && nest.census.of(Caste::Steward).next().is_some());
    errands.gate_links = if storage.is_some_and(|it| it.room_for_energy() > LEAN_STORAGE) { gates } else { Vec::new() };

    let seated = nest.census.of(Caste::Upgrader).filter(|upgrader| reaches(upgrader.pos, nest.board.controller, 3));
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
    let staffed = errands.hub.is_some();
    let hub = links.hub.and_then(link).filter(|_| staffed);
    let lean = hub.is_some() && view.room.storage().is_none_or(|storage| storage.energy < LEAN_STORAGE);
    let mut feeder = links.feeder.and_then(link).filter(|_| nest.board.upgrading && !lean);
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
    errands.hub_link = receiver.map(|hub| {
        let store = view.room.target(hub);
        match feeder.filter(|feeder| running_dry(feeder) && hub.ready_at <= now + LOADING_TICKS) {
            Some(feeder) => Shelf::filled(store, ResourceType::Energy, LEAST_SEND, feeder.room_for_energy()),
            None => Shelf::emptied(store, ResourceType::Energy, 0),
        }
    });
}

impl Links {
    pub fn has_hub(&self) -> bool {
        self.hub.is_some()
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let (links, errands) = (&nest.industry.links, &nest.board.errands);
    let fed = if errands.feeder_linked { "by link alone" } else { "by haulers too" };
    let hub = if links.hub.is_some() && errands.hub.is_none() { "; the hub has no steward" } else { "" };
    (links.hub.is_some() || links.feeder.is_some()).then(|| {
        format!("links: {} send from sources and gates; the upgraders are fed {fed}{hub}", links.senders.len())
    })
}
