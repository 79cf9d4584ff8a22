//! Repairs. They are left until they are large, so that few trips and intents are spent on them.

use screeps::{REPAIR_POWER, StructureType};

use super::Nest;
use crate::trail::Traces;
use crate::work::{Job, Task};
use crate::world::{Room, Structure, at};

/// The shares of its hits at which a structure is put on the board, and at which that is urgent.
const WORN: f32 = 0.5;
const CRUMBLING: f32 = 0.2;

pub(super) fn jobs(nest: &Nest, room: &Room, traces: &Traces, jobs: &mut Vec<Job>) {
    for structure in room.structures.iter().filter(|structure| structure.hits < structure.hits_max) {
        let left = structure.hits as f32 / structure.hits_max as f32;
        let target = room.target(structure);
        let begun = nest.board.works.jobs.iter().any(|job| job.target == target);
        let due = if structure.works() {
            1.0
        } else if begun {
            0.9
        } else {
            WORN
        };
        if left < due && is_kept(nest, room, structure, traces) {
            let worth = if left < CRUMBLING || structure.works() { 50.0 } else { 25.0 };
            let cost = (structure.hits_max - structure.hits).div_ceil(REPAIR_POWER);
            jobs.push(Job { target, task: Task::Repair(structure.hits_max), cost, worth });
        }
    }
}

/// Miners mend their own containers, and a road that has lost its traffic is left to crumble.
fn is_kept(nest: &Nest, room: &Room, structure: &Structure, traces: &Traces) -> bool {
    let pos = at(room.name, structure.xy);
    let planned = || {
        room.name == nest.name
            && nest.plan().is_some_and(|plan| plan.all(structure.kind).any(|placement| placement.xy == structure.xy))
    };
    match structure.kind {
        StructureType::Rampart | StructureType::Wall => false,
        StructureType::Road => traces.is_trodden(pos) || planned(),
        StructureType::Container => planned() && nest.board.mines.iter().all(|mine| mine.seat != pos),
        _ => structure.works(),
    }
}
