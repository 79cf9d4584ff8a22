//! The nest's own mineral.

use screeps::{RoomXY, StructureType};

use super::{Craft, Status};
use crate::ant::mineral_miner;
use crate::nest::{Nest, View, economy::reserve};
use crate::pheromone::Signal;
use crate::work::errands::Shelf;
use crate::work::{Caste, Request, urgency};
use crate::world::{Mineral, at};

/// Digging stops when the nest holds this much: nothing is using, packing or buying it.
const GLUT: u32 = 60_000;
/// The container is emptied when it holds a chemist's load.
const LOAD: u32 = 1150;

#[derive(Default)]
pub(super) struct Extractor {
    status: Status,
    mineral: Option<Mineral>,
}

pub(super) fn seat(nest: &Nest) -> Option<RoomXY> {
    nest.plan()?.mineral_seat
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let room = view.room;
    let container = seat(nest).and_then(|xy| room.structure(StructureType::Container, xy));
    let mineral = room.mineral.filter(|_| room.ours(StructureType::Extractor).next().is_some());
    nest.board.errands.extractor = None;
    nest.industry.extractor = Extractor::default();
    let Some((container, mineral)) = container.zip(mineral) else { return };
    let stock = &nest.industry.stock;
    let idle = if mineral.amount == 0 {
        Some("it is worked out until it regenerates")
    } else if stock.of(mineral.kind) >= GLUT {
        Some("the nest has a glut of it")
    } else {
        (stock.energy() < reserve(view.controller.level) / 2).then_some("the nest is short of energy")
    };
    let status = Status::of(Craft::Extractor, view, idle);
    let most = |resource| if status == Status::Working && resource == mineral.kind { LOAD } else { 0 };
    shelves.extend(container.goods.iter().map(|(it, _)| Shelf::emptied(room.target(container), it, most(it))));
    nest.board.errands.extractor = (status == Status::Working).then(|| at(room.name, container.xy));
    nest.industry.extractor = Extractor { status, mineral: Some(mineral) };
}

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    nest.board.errands.extractor.filter(|_| nest.census.of(Caste::MineralMiner).next().is_none())?;
    let body = mineral_miner::body(max_cost, view.room.mineral?.amount)?;
    Some(Request::new(Caste::MineralMiner, body, urgency::NEW_MINE).funded_by(Signal::Expand))
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let Extractor { status, mineral } = nest.industry.extractor;
    let Mineral { kind, amount, .. } = mineral?;
    status.line(Craft::Extractor, || format!("digging {kind}, {amount} left"))
}
