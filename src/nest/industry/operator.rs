//! What a nest's operators do: stay alive, make ops, and spend them where the nest is busiest.

use screeps::{Position, PowerType, PowerType::*, ResourceType::Ops, STORAGE_CAPACITY, StructureType};

use super::{Craft, Status};
use crate::nest::{Nest, View};
use crate::work::errands::{Chore, Summons};
use crate::world::{Command, Creep, Kind, Load, Operation, Operator, Target, at, reaches};

/// A dead operator is gone for eight hours, so it is renewed in good time.
const RENEWAL_TICKS: u32 = 1000;
const POWER_RANGE: u8 = 3;
/// The ops that a nest keeps for towers and its factory. Other dear powers spend only what is over.
const KEPT_OPS: u32 = 300;
/// The ops that a nest with an operator asks of the others.
const WANTED_OPS: u32 = 600;

struct Art {
    power: PowerType,
    ops: u32,
    lasts: u32,
    luxury: bool,
    purpose: &'static str,
}

/// The most pressing first.
const ARTS: [Art; 9] = [
    Art { power: OperateTower, ops: 10, lasts: 100, luxury: false, purpose: "operating a tower" },
    Art { power: OperateExtension, ops: 2, lasts: 0, luxury: false, purpose: "filling the extensions" },
    Art { power: RegenSource, ops: 0, lasts: 300, luxury: false, purpose: "regenerating a source" },
    Art { power: OperateFactory, ops: 100, lasts: 1000, luxury: false, purpose: "operating the factory" },
    Art { power: OperateLab, ops: 10, lasts: 1000, luxury: false, purpose: "operating a lab" },
    Art { power: OperateStorage, ops: 100, lasts: 1000, luxury: true, purpose: "enlarging the storage" },
    Art { power: OperateSpawn, ops: 100, lasts: 1000, luxury: true, purpose: "hastening a spawn" },
    Art { power: OperatePower, ops: 200, lasts: 1000, luxury: true, purpose: "hastening the power spawn" },
    Art { power: RegenMineral, ops: 0, lasts: 100, luxury: false, purpose: "regenerating the mineral" },
];

#[derive(Default)]
pub(super) struct Operators {
    status: Status,
    /// Where a power is at work, and until when.
    cast: Vec<(PowerType, Position, u32)>,
    purpose: Option<&'static str>,
}

impl Operators {
    pub fn explain(&self) -> Option<String> {
        self.status.line(Craft::Operator, || self.purpose.unwrap_or("waiting for a use for its powers").into())
    }
}

/// The nest's operators, if the player lets it use them.
pub(super) fn of<'a>(nest: &Nest, view: &View<'a>) -> impl Iterator<Item = (&'a Operator, &'a Creep)> {
    let world = view.world;
    let allowed = if view.settings.uses_power_creeps() { &world.operators[..] } else { &[] };
    let spawned = allowed.iter().filter_map(|operator| Some((operator, world.creep(operator.creep?)?)));
    spawned.filter(|(_, creep)| nest.census.members.iter().any(|member| member.id == creep.id))
}

pub(super) fn review(nest: &mut Nest, view: &View) {
    let present = of(nest, view).next().is_some();
    let operators = &mut nest.industry.operators;
    operators.status = if present { Status::of(Craft::Operator, view, None) } else { Status::Absent };
    operators.cast.retain(|(_, _, until)| *until > view.now());
    if present {
        nest.industry.wants.raise(Ops, WANTED_OPS);
    }
}

/// Where an operator must be, and what it does there.
struct Errand {
    summons: Summons,
    operation: Option<Operation>,
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    if nest.industry.operators.status == Status::Absent {
        return;
    }
    let working = nest.industry.operators.status == Status::Working;
    for (operator, creep) in of(nest, view).collect::<Vec<_>>() {
        let task = renewal(view, creep).or_else(|| working.then(|| work(nest, view, operator, creep))?);
        let there = |task: &&Errand| reaches(creep.pos, task.summons.to, task.summons.range);
        let generates = working
            && view.controller.power_enabled
            && creep.pos.room_name() == nest.name
            && creep.capacity * 9 / 10 > creep.load()
            && operator.skill(GenerateOps).is_some_and(|skill| skill.ready_at <= view.now());
        let operation = task.as_ref().filter(there).and_then(|task| task.operation);
        if let Some(Operation::Use(power, Some(target))) = operation {
            let lasts = ARTS.iter().find(|art| art.power == power).map_or(0, |art| art.lasts);
            nest.industry.operators.cast.push((power, target.pos, view.now() + lasts));
        }
        let operation = operation.or(generates.then_some(Operation::Use(GenerateOps, None)));
        commands.extend(operation.map(|task| Command::Operate { name: operator.name.clone(), task }));
        nest.industry.operators.purpose = task.as_ref().map(|task| task.summons.purpose);
        // With nothing to do it waits where it is, since its next task is as likely there as anywhere.
        let idle =
            Summons { creep: creep.id, to: nest.board.places.drop_off, range: 24, purpose: "waiting", chore: None };
        nest.board.errands.summonses.push(task.map_or(idle, |task| task.summons));
    }
}

fn renewal(view: &View, creep: &Creep) -> Option<Errand> {
    let spawn =
        view.room.ours(StructureType::PowerSpawn).next().filter(|_| creep.life_left(view.now()) < RENEWAL_TICKS)?;
    let spawn = view.room.target(spawn);
    Some(Errand {
        summons: Summons::beside(creep.id, spawn, "being renewed"),
        operation: Some(Operation::Renew(spawn.pos)),
    })
}

fn work(nest: &Nest, view: &View, operator: &Operator, creep: &Creep) -> Option<Errand> {
    if !view.controller.power_enabled {
        let controller = Target { pos: nest.board.places.controller, kind: Kind::Structure(StructureType::Controller) };
        let summons = Summons::beside(creep.id, controller, "enabling power in the room");
        return (operator.level > 0).then_some(Errand { summons, operation: Some(Operation::EnableRoom(nest.name)) });
    }
    let (in_hand, half) = (creep.goods.amount(Ops), creep.capacity / 2);
    let errand = |chore: Chore, purpose| {
        let summons = Summons { chore: Some(chore), ..Summons::beside(creep.id, chore.store(), purpose) };
        Some(Errand { summons, operation: None })
    };
    let depot = view.room.depots().max_by_key(|depot| depot.amount(Ops));
    let stored = depot.map_or(0, |depot| depot.amount(Ops));
    for art in &ARTS {
        let ready = operator.skill(art.power).is_some_and(|skill| skill.ready_at <= view.now());
        let owned = in_hand + if art.luxury { nest.industry.stock.of(Ops) } else { stored };
        let affordable = owned >= art.ops + if art.luxury { KEPT_OPS } else { 0 } && art.ops <= creep.capacity;
        let Some(target) = (ready && affordable).then(|| target(nest, view, art.power)).flatten() else { continue };
        if in_hand >= art.ops {
            let summons = Summons { range: POWER_RANGE, ..Summons::beside(creep.id, target, art.purpose) };
            return Some(Errand { summons, operation: Some(Operation::Use(art.power, Some(target))) });
        }
        let amount = (art.ops.max(half) - in_hand).min(stored).min(creep.capacity.saturating_sub(creep.load()));
        if let Some(depot) = depot.filter(|_| amount > 0) {
            return errand(Chore::Take(view.room.target(depot), Load { resource: Ops, amount }), "fetching ops");
        }
    }
    let amount = in_hand.saturating_sub(half);
    let depot = view.room.depots().find(|depot| depot.room_for(Ops) >= amount && in_hand >= creep.capacity * 9 / 10)?;
    errand(Chore::Give(view.room.target(depot), Load { resource: Ops, amount }), "storing ops")
}

/// Where a power would be of use now.
fn target(nest: &Nest, view: &View, power: PowerType) -> Option<Target> {
    let (room, industry, now) = (view.room, &nest.industry, view.now());
    let is_free = |target: &Target| {
        !industry.operators.cast.iter().any(|&(cast, pos, until)| (cast, pos) == (power, target.pos) && until > now)
    };
    let first = |kind, wanted: bool| room.ours(kind).filter(|_| wanted).map(|it| room.target(it)).find(is_free);
    let natural = |xy, kind| Some(Target { pos: at(room.name, xy), kind }).filter(is_free);
    let storage = room.storage();
    match power {
        OperateTower => first(StructureType::Tower, view.scent.danger >= 2 && room.hostiles().next().is_some()),
        OperateExtension => {
            let drained = room.spawn_energy < room.spawn_capacity * 4 / 5;
            first(StructureType::Storage, drained && storage?.energy > room.spawn_capacity)
        }
        RegenSource => room.sources.iter().find_map(|source| natural(source.xy, Kind::Source)),
        OperateFactory => first(StructureType::Factory, industry.factory.needs_operating()),
        OperateLab => {
            let reactors = industry.labs.reactors.iter().filter(|_| industry.labs.is_working());
            reactors.into_iter().find_map(|xy| natural(*xy, Kind::Structure(StructureType::Lab)))
        }
        OperateStorage => {
            first(StructureType::Storage, storage?.energy + storage?.goods.total() > STORAGE_CAPACITY / 20 * 19)
        }
        OperateSpawn => first(StructureType::Spawn, room.ours(StructureType::Spawn).all(|spawn| spawn.ready_at > now)),
        OperatePower => first(StructureType::PowerSpawn, industry.power.is_working()),
        RegenMineral => natural(
            room.mineral.filter(|it| it.amount > 0 && nest.board.errands.extractor.is_some())?.xy,
            Kind::Mineral,
        ),
        _ => None,
    }
}
