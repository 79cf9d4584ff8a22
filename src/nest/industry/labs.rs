//! The labs run one batch at a time. Whatever else they hold is cleared out, unless it is there to boost with.

use screeps::{LAB_MINERAL_CAPACITY, LAB_REACTION_AMOUNT, LAB_REACTION_RANGE, ResourceType, RoomXY, StructureType};

use super::chemistry::{self, BASE_MINERALS, Batch, COMBAT_BOOSTS, Prospects};
use super::{Craft, Status, depots};
use crate::blueprint::Role;
use crate::geometry::SortSmall;
use crate::nest::{Nest, View};
use crate::pheromone::Signal;
use crate::work::errands::Shelf;
use crate::world::{Command, Structure, at};

/// A batch gives each reacting lab this much to make, so that it lasts as long with one lab as with eight.
const BATCH_PER_LAB: u32 = 600;
/// An input lab is topped up below this, and a reacting lab emptied above it.
const INPUT_LEAST: u32 = 600;
const OUTPUT_MOST: u32 = 1000;
/// What a nest with labs asks of the others: of each base mineral, and of each combat boost.
const WANTED_MINERAL: u32 = 3000;
const WANTED_BOOST: u32 = 900;
/// The `war` scent from which combat boosts come first.
const WAR_SCENT: f32 = 30.0;

#[derive(Default)]
pub(super) struct Labs {
    status: Status,
    /// The inputs come first.
    pub all: Vec<RoomXY>,
    inputs: Option<[RoomXY; 2]>,
    /// Those in range of both inputs that are not boosting.
    pub reactors: Vec<RoomXY>,
    pub batch: Option<Batch>,
}

impl Labs {
    pub fn any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn is_working(&self) -> bool {
        self.status == Status::Working
    }

    pub fn uses(&self, compound: ResourceType) -> bool {
        self.batch.is_some_and(|batch| batch.product == compound || batch.reagents.contains(&compound))
    }
}

pub(super) fn survey(nest: &mut Nest, view: &View) {
    let mut all: Vec<_> = view.room.ours(StructureType::Lab).map(|lab| lab.xy).collect();
    all.retain(|xy| !nest.board.garrison.spoils.iter().any(|doomed| doomed.pos.xy() == *xy));
    let planned = nest.plan().filter(|_| !all.is_empty()).into_iter().flat_map(|plan| plan.with_role(Role::Input));
    let planned: Vec<_> = planned.map(|lab| lab.xy).filter(|xy| all.contains(xy)).collect();
    let inputs = best_inputs(&all, planned.try_into().ok());
    all.sort_small_by_key(|xy| !inputs.is_some_and(|inputs| inputs.contains(xy)));
    (nest.industry.labs.all, nest.industry.labs.inputs) = (all, inputs);
}

fn reacts(lab: RoomXY, inputs: [RoomXY; 2]) -> bool {
    inputs.iter().all(|input| *input != lab && input.in_range_to(lab, LAB_REACTION_RANGE as u8))
}

/// The two that most others can draw on, wherever they stand. Of equals, the `planned`.
fn best_inputs(labs: &[RoomXY], planned: Option<[RoomXY; 2]>) -> Option<[RoomXY; 2]> {
    let pairs = labs.iter().enumerate().flat_map(|(index, &a)| labs[..index].iter().map(move |&b| [b, a]));
    pairs.chain(planned).max_by_key(|&inputs| labs.iter().filter(|&&lab| reacts(lab, inputs)).count())
}

pub(super) fn review(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let industry = &mut nest.industry;
    let (labs, boosting, stock) = (&mut industry.labs, &industry.boosting, &industry.stock);
    industry.missing.clear();
    let lab = |xy| view.room.structure(StructureType::Lab, xy);
    let inputs = labs.inputs.filter(|inputs| !inputs.iter().any(|xy| boosting.holds(*xy)));
    let in_range = |xy: &RoomXY| inputs.is_some_and(|inputs| reacts(*xy, inputs));
    labs.reactors = labs.all.iter().copied().filter(|xy| in_range(xy) && !boosting.holds(*xy)).collect();
    if labs.reactors.is_empty() {
        labs.batch = None;
        labs.status = if labs.any() {
            Status::Idle("it needs a lab within 2 tiles of two others, none of them boosting")
        } else {
            Status::Absent
        };
    } else {
        let has_nuker = view.room.ours(StructureType::Nuker).next().is_some();
        let mut targets = chemistry::targets(view.scent[Signal::War] >= WAR_SCENT, has_nuker);
        if has_nuker && depots::is_arming(view) {
            targets.sort_small_by_key(|(target, _)| *target != ResourceType::Ghodium);
        }
        let largest = (labs.reactors.len() as u32 * BATCH_PER_LAB).min(LAB_MINERAL_CAPACITY);
        let prospects = Prospects::of(stock, &targets, largest);
        let usable = |reagent| stock.of(reagent).saturating_sub(boosting.set_aside(reagent));
        let least =
            labs.reactors.iter().filter_map(|xy| lab(*xy)).map(|lab| yields(lab, view.now())).max().unwrap_or(0);
        let going = |batch: Batch| {
            let left = batch.reagents.into_iter().map(usable).fold(batch.left, u32::min);
            (left >= least).then_some(Batch { left, ..batch })
        };
        // After a reset, what the inputs hold says which batch was under way.
        let loaded = |batch: &Batch| {
            let held = inputs.into_iter().flatten().filter_map(lab).zip(batch.reagents);
            held.filter(|(lab, reagent)| lab.goods.amount(*reagent) >= least).count() == 2
        };
        let next = || prospects.batches.iter().copied().filter_map(going).min_by_key(|batch| !loaded(batch));
        labs.batch = labs.batch.and_then(going).or_else(next);
        let idle = if prospects.missing.is_empty() { "every stock target is met" } else { "a reagent is missing" };
        labs.status = Status::of(Craft::Labs, view, labs.batch.is_none().then_some(idle));
        if !matches!(labs.status, Status::Halted(_)) {
            industry.missing = prospects.missing;
            BASE_MINERALS.iter().for_each(|&mineral| industry.wants.raise(mineral, WANTED_MINERAL));
        }
    }
    if labs.any() {
        COMBAT_BOOSTS.iter().for_each(|&boost| industry.wants.raise(boost, WANTED_BOOST));
    }

    let free = labs.all.iter().filter(|xy| !boosting.holds(**xy)).filter_map(|xy| lab(*xy));
    let mut later = Vec::new();
    for lab in free {
        let store = view.room.target(lab);
        let shelf = labs.batch.map(|batch| match inputs.into_iter().flatten().position(|xy| xy == lab.xy) {
            Some(index) => Shelf::filled(store, batch.reagents[index], INPUT_LEAST, batch.left),
            None => Shelf::emptied(store, batch.product, OUTPUT_MOST),
        });
        let wrong = lab.goods.iter().filter(|(held, _)| shelf.is_none_or(|shelf| shelf.resource != *held));
        shelves.extend(wrong.map(|(held, _)| Shelf::emptied(store, held, 0)));
        later.extend(shelf.filter(|_| labs.is_working()));
    }
    shelves.append(&mut later);
}

/// What one reaction makes.
fn yields(lab: &Structure, now: u32) -> u32 {
    LAB_REACTION_AMOUNT + 2 * u32::from(lab.operated_level(now))
}

pub(super) fn run(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let (labs, now) = (&mut nest.industry.labs, view.now());
    let (Status::Working, Some(batch), Some(inputs)) = (labs.status, &mut labs.batch, labs.inputs) else { return };
    let lab = |xy| view.room.structure(StructureType::Lab, xy);
    let held = |index: usize| lab(inputs[index]).map_or(0, |lab| lab.goods.amount(batch.reagents[index]));
    let mut loaded = held(0).min(held(1));
    for reactor in labs.reactors.iter().filter_map(|xy| lab(*xy)).filter(|lab| lab.ready_at <= now) {
        let amount = yields(reactor, now);
        if loaded >= amount && reactor.room_for(batch.product) >= amount {
            loaded -= amount;
            batch.left = batch.left.saturating_sub(amount);
            commands
                .push(Command::React { lab: at(nest.name, reactor.xy), inputs: inputs.map(|xy| at(nest.name, xy)) });
        }
    }
}

pub(super) fn explain(nest: &Nest) -> Option<String> {
    let labs = &nest.industry.labs;
    let work = |Batch { product, reagents: [first, second], left, toward }| {
        format!("making {left} more {product} from {first} and {second}, toward {toward}")
    };
    let line = labs.status.line(Craft::Labs, || labs.batch.map_or_default(work))?;
    let missing: Vec<_> = nest.industry.missing.iter().map(ToString::to_string).collect();
    Some(if missing.is_empty() { line } else { format!("{line}; it lacks {}", missing.join(", ")) })
}
