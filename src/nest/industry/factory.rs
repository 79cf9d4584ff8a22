//! The factory runs one batch at a time, and holds nothing but that batch's parts and product.

use screeps::{PowerType, ResourceType, StructureType};

use super::recipes::{Batch, Means};
use super::{Craft, Status, operator};
use crate::nest::{Nest, View, economy::reserve};
use crate::work::errands::Shelf;
use crate::world::{Command, Structure, at};

/// The most of one part that it is loaded with, and the product that is left to gather: two loads and one.
const PART_MOST: u32 = 3200;
const PRODUCT_MOST: u32 = 1500;
/// A part is topped up when no more than this many runs are loaded.
const LEAD_RUNS: u32 = 2;

#[derive(Default)]
pub(super) struct Factory {
    status: Status,
    batch: Option<Batch>,
}

impl Factory {
    /// Whether its batch needs an operator's power.
    pub fn needs_operating(&self) -> bool {
        self.status == Status::Working && self.batch.is_some_and(|batch| batch.recipe.level > 0)
    }
}

/// The level at which it can work. The first use of the power fixes a factory's level for good, so that waits for
/// the setting, and for a level that no other factory of ours has.
fn level(nest: &Nest, view: &View, factory: &Structure) -> u8 {
    let is_new = |level: u8| {
        let mut others = view.world.rooms.values().flat_map(|room| room.ours(StructureType::Factory));
        factory.level == 0 && view.settings.create_power_creeps && others.all(|other| other.level != level)
    };
    let skills = operator::of(nest, view).filter_map(|(operator, _)| operator.skill(PowerType::OperateFactory));
    let skill = skills.map(|skill| skill.level).find(|&level| level == factory.level || is_new(level));
    skill.unwrap_or_else(|| factory.operated_level(view.now()))
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let Some(factory) = view.room.ours(StructureType::Factory).next() else {
        nest.industry.factory = Factory::default();
        return;
    };
    let level = level(nest, view, factory);
    let industry = &mut nest.industry;
    let (stock, missing, controller) = (&industry.stock, &industry.missing, view.controller.level);
    let means = Means { stock, missing, level, reserve: reserve(controller), growing: controller < 8 };
    means.wants().for_each(|(part, amount)| industry.wants.raise(part, amount));
    let going = industry.factory.batch.map(|batch| Batch { runs: batch.runs.min(means.runs(batch.recipe)), ..batch });
    let batch = going.filter(|batch| batch.runs > 0).or_else(|| means.next_batch());
    let status = Status::of(
        Craft::Factory,
        view,
        batch.is_none().then_some("nothing is in glut, and no commodity has its parts"),
    );
    industry.factory = Factory { status, batch };
    if matches!(status, Status::Halted(_)) {
        return;
    }

    let store = view.room.target(factory);
    let parts = batch.map_or(&[][..], |batch| &batch.recipe.parts);
    let held = factory.goods.iter().map(|(resource, _)| resource).chain([ResourceType::Energy]);
    for resource in held.filter(|held| parts.iter().all(|(part, _)| part != held)) {
        let is_product = batch.is_some_and(|batch| batch.recipe.product == resource);
        shelves.push(Shelf::emptied(store, resource, if is_product { PRODUCT_MOST } else { 0 }));
    }
    let runs = batch.map_or(0, |batch| batch.runs);
    for &(part, each) in parts {
        shelves.push(Shelf::filled(store, part, each * LEAD_RUNS, (each * runs).min(PART_MOST + each * LEAD_RUNS)));
    }
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let Factory { status: Status::Working, batch: Some(Batch { recipe, runs }) } = &mut nest.industry.factory else {
        return;
    };
    let Some(factory) = view.room.ours(StructureType::Factory).next() else { return };
    let powered = recipe.level == 0 || recipe.level == factory.operated_level(view.now());
    let loaded = || recipe.parts.iter().all(|&(part, each)| factory.amount(part) >= each);
    if factory.ready_at <= view.now() && powered && loaded() {
        *runs = runs.saturating_sub(1);
        commands.push(Command::Produce { factory: at(nest.name, factory.xy), product: recipe.product });
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let Factory { status, batch } = nest.industry.factory;
    let work = |batch: Batch| format!("making {}, {} runs to go", batch.recipe.product, batch.runs);
    status.line(Craft::Factory, || batch.map_or_default(work))
}
