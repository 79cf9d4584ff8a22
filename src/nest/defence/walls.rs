//! When a nest raises its ramparts, and how high.

use screeps::StructureType;

use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::{Job, Toil};

/// Ramparts are begun this long before safe mode ends.
const LEAD_TICKS: u32 = 1500;
/// A new rampart has one hit, and its first decay would destroy it.
const FRAIL_HITS: u32 = 1000;

/// The worth of building the planned ramparts now, if it is time.
pub fn worth(_nest: &Nest, _placement: &crate::blueprint::Placement, view: &View) -> Option<f32> {
    (view.controller.level >= 4 && view.peace_left() < LEAD_TICKS).then_some(50.0)
}

pub fn jobs(_nest: &Nest, view: &View, jobs: &mut Vec<Job>) {
    let by_level = [0, 0, 5_000, 5_000, 10_000, 20_000, 100_000, 300_000, 1_000_000];
    let base = by_level.get(usize::from(view.controller.level)).copied().unwrap_or(0);
    let height = (base as f32 * (1.0 + view.scent[Signal::Siege] / 25.0)) as u32;
    for rampart in
        view.room.ours(StructureType::Rampart).filter(|rampart| rampart.hits < height.min(rampart.hits_max) / 10 * 8)
    {
        let worth = if rampart.hits < FRAIL_HITS { 65.0 } else { 30.0 };
        let cost = (height - rampart.hits) / screeps::REPAIR_POWER;
        jobs.push(Job { target: view.room.target(rampart), toil: Toil::Repair(height), cost, worth });
    }
}
