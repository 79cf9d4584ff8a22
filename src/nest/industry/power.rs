//! Power processing, which is the first use of energy that a nest has over.

use screeps::{
    POWER_SPAWN_ENERGY_CAPACITY, POWER_SPAWN_ENERGY_RATIO, POWER_SPAWN_POWER_CAPACITY, ResourceType, StructureType,
};

use super::{Craft, Status};
use crate::nest::{Nest, View, economy::reserve};
use crate::work::errands::Shelf;
use crate::world::{Command, at};

/// The energy beyond its reserve that a nest must have.
const SPARE_ENERGY: u32 = 30_000;
/// The power that a nest which can process asks of the others.
const WANTED_POWER: u32 = 500;
/// The power spawn is loaded again when it would run for no more than this many ticks.
const LEAD_TICKS: u32 = 12;

#[derive(Default)]
pub(super) struct Power {
    status: Status,
}

impl Power {
    pub fn is_working(&self) -> bool {
        self.status == Status::Working
    }
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let industry = &mut nest.industry;
    industry.power.status = Status::Absent;
    let Some(spawn) = view.room.ours(StructureType::PowerSpawn).next() else { return };
    let poor = industry.stock.energy() < reserve(view.controller.level) + SPARE_ENERGY;
    industry.power.status = Status::of(Craft::Power, view, poor.then_some("the nest has no energy to spare"));
    if !industry.power.is_working() {
        return;
    }
    industry.wants.raise(ResourceType::Power, WANTED_POWER);
    if industry.stock.of(ResourceType::Power) == 0 && spawn.goods.is_empty() {
        industry.power.status = Status::Idle("the nest has no power");
        return;
    }
    let store = view.room.target(spawn);
    shelves.push(Shelf::filled(store, ResourceType::Power, LEAD_TICKS, POWER_SPAWN_POWER_CAPACITY));
    shelves.push(Shelf::filled(
        store,
        ResourceType::Energy,
        POWER_SPAWN_ENERGY_CAPACITY / 2,
        POWER_SPAWN_ENERGY_CAPACITY,
    ));
}

pub(super) fn run(nest: &Nest, view: &View, commands: &mut Vec<Command>) {
    if nest.industry.power.is_working()
        && let Some(spawn) = view.room.ours(StructureType::PowerSpawn).next()
        && spawn.energy >= POWER_SPAWN_ENERGY_RATIO
        && !spawn.goods.is_empty()
    {
        commands.push(Command::ProcessPower(at(nest.name, spawn.xy)));
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let industry = &nest.industry;
    industry
        .power
        .status
        .line(Craft::Power, || format!("processing, {} in stock", industry.stock.of(ResourceType::Power)))
}
