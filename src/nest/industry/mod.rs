//! A nest's links, minerals, labs, factory and power spawn. Every so often each craft chooses its work and posts the
//! shelves that the work needs; on the ticks between, it only runs what is loaded.

mod boosting;
mod chemistry;
mod crew;
mod depots;
mod extractor;
mod factory;
mod funding;
mod ghodium;
mod inherited;
mod labs;
mod links;
mod operator;
mod power;
mod recipes;
mod stock;
#[cfg(test)]
pub mod tests;

use screeps::{LAB_BOOST_MINERAL, ResourceType};

pub use self::chemistry::BASE_MINERALS;
pub(super) use self::crew::request;
pub use self::depots::ARMING_SCENT;
pub use self::funding::{Craft, Halt};
pub use self::inherited::Inherited;
pub use self::stock::Stock;
use super::{Nest, View};
use crate::work::errands::Shelf;
use crate::world::Command;

const REVIEW_TICKS: u32 = 20;

#[derive(Default)]
pub struct Industry {
    /// As of the last review.
    pub stock: Stock,
    /// What it would like to hold. Other nests send it what it lacks, and are sent only what it has beyond this.
    pub wants: Stock,
    /// The base minerals for lack of which a chain of reactions stands still.
    pub missing: Vec<ResourceType>,
    reviewed_at: Option<u32>,
    planned: bool,
    links: links::Links,
    labs: labs::Labs,
    boosting: boosting::Boosting,
    factory: factory::Factory,
    power: power::Power,
    extractor: extractor::Extractor,
    operators: operator::Operators,
}

/// Why a craft is or is not at work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    /// The nest has no structure for it.
    #[default]
    Absent,
    Halted(Halt),
    Idle(&'static str),
    Working,
}

impl Status {
    fn of(craft: Craft, view: &View, idle: Option<&'static str>) -> Self {
        match (craft.halt(view.scent, view.world.cpu, view.allowance), idle) {
            (Some(halt), _) => Self::Halted(halt),
            (None, Some(reason)) => Self::Idle(reason),
            (None, None) => Self::Working,
        }
    }

    fn line(self, craft: Craft, work: impl FnOnce() -> String) -> Option<String> {
        match self {
            Self::Absent => None,
            Self::Halted(halt) => Some(format!("{craft}: halted, {halt}")),
            Self::Idle(reason) => Some(format!("{craft}: idle, {reason}")),
            Self::Working => Some(format!("{craft}: {}, funded by {}", work(), craft.funders())),
        }
    }
}

impl Industry {
    /// Whether what miners put into links would stay there.
    pub(super) fn links_lead_nowhere(&self) -> bool {
        self.links.lead_nowhere()
    }

    /// What its labs are making, and from what.
    fn reaction(&self) -> Option<(ResourceType, [ResourceType; 2])> {
        self.labs.batch.map(|batch| (batch.product, batch.reagents))
    }

    /// How many body parts the nest could boost with a compound.
    pub fn doses(&self, compound: ResourceType) -> u32 {
        if self.labs.any() { self.stock.of(compound) / LAB_BOOST_MINERAL } else { 0 }
    }
}

/// Runs each tick, once the board is open and before the ants act.
pub fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let now = view.now();
    nest.board.errands.summonses.clear();
    // Each nest has its own tick, to spread the cost.
    let turn = (now + u32::from(nest.name.packed_repr())).is_multiple_of(REVIEW_TICKS);
    let stale = nest.industry.reviewed_at.is_none_or(|then| now.abs_diff(then) > REVIEW_TICKS);
    let planned = nest.plan().is_some();
    let newly_planned = std::mem::replace(&mut nest.industry.planned, planned) != planned;
    if turn || stale || newly_planned || nest.industry.boosting.has_news(&nest.board.errands) {
        review(nest, view);
    }
    crew::assign(nest, view);
    links::run(nest, view, commands);
    boosting::run(nest, view, commands);
    labs::run(nest, view, commands);
    factory::run(nest, view, commands);
    power::run(nest, view, commands);
    operator::run(nest, view, commands);
    ghodium::run(nest, view, commands);
}

fn review(nest: &mut Nest, view: &View) {
    nest.industry.reviewed_at = Some(view.now());
    nest.industry.stock = Stock::count(view.room, &nest.census, view.world);
    nest.industry.wants = Stock::default();
    if ghodium::is_wanted(view) {
        nest.industry.wants.raise(ResourceType::Ghodium, 2 * screeps::SAFE_MODE_COST);
    }
    let mut shelves: Vec<Shelf> = Vec::new();
    links::review(nest, view, &mut shelves);
    labs::survey(nest, view);
    depots::stock_terminal_energy(nest, view, &mut shelves);
    boosting::review(nest, view, &mut shelves);
    labs::review(nest, view, &mut shelves);
    extractor::review(nest, view, &mut shelves);
    power::review(nest, view, &mut shelves);
    factory::review(nest, view, &mut shelves);
    operator::review(nest, view);
    depots::stock_goods(nest, view, &mut shelves);
    crew::divide(nest, view, shelves);
}

/// What the industry is doing, a line for each thing.
pub fn explain(nest: &Nest) -> Vec<String> {
    let industry = &nest.industry;
    let lines = [
        links::explain(nest),
        extractor::explain(nest),
        labs::explain(nest),
        boosting::explain(nest),
        factory::explain(nest),
        power::explain(nest),
    ];
    lines.into_iter().flatten().chain(industry.operators.explain()).collect()
}
