//! What belongs in the terminal and the nuker. Everything else belongs in the storage.

use screeps::{NUKER_ENERGY_CAPACITY, NUKER_GHODIUM_CAPACITY, ResourceType, StructureType, TERMINAL_CAPACITY};

use crate::geometry::SortSmall;
use crate::nest::{Nest, View, economy::reserve};
use crate::pheromone::{Posture, Signal};
use crate::work::errands::Shelf;

/// The terminal holds this share of the nest's energy, in whole steps, for fees and for gifts.
const TERMINAL_ENERGY_SHARE: u32 = 5;
const ENERGY_STEP: u32 = 5000;
const MOST_TERMINAL_ENERGY: u32 = 25_000;
/// Of each good, so that it can be sent or sold at once.
const TERMINAL_GOODS: u32 = 3000;
/// How far a terminal's shelf may stray before it is worth a load.
const SLACK: u32 = 1600;
/// Goods that would leave a storage less room for energy go to the terminal, until it holds the second figure.
const ROOM_FOR_ENERGY: u32 = 200_000;
const MOST_TERMINAL_GOODS: u32 = 240_000;
/// What a nest takes from richer ones beyond its reserve: for each point of `upgrade` below level 8, and of `build`.
const GROWTH_ENERGY: [f32; 2] = [700.0, 200.0];
/// What each point of `siege` adds to the energy that a nest wants.
const SIEGE_ENERGY: f32 = 1500.0;
/// The `nukeTarget` scent at which the nuker is loaded.
pub const ARMING_SCENT: f32 = 30.0;

pub(super) fn stock_terminal_energy(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    let Some(terminal) = view.room.terminal() else { return };
    let upgrade = if view.controller.level < 8 { view.scent[Signal::Upgrade] } else { 0.0 };
    let growth = (upgrade * GROWTH_ENERGY[0] + view.scent[Signal::Build] * GROWTH_ENERGY[1]) as u32;
    let siege = (view.scent[Signal::Siege] * SIEGE_ENERGY) as u32;
    nest.industry.wants.raise(ResourceType::Energy, reserve(view.controller.level) + growth + siege);

    let (store, energy) = (view.room.target(terminal), nest.industry.stock.energy());
    let level = (energy / TERMINAL_ENERGY_SHARE / ENERGY_STEP * ENERGY_STEP).min(MOST_TERMINAL_ENERGY);
    let level = if view.atlas.rulings().ships { level.max(energy.min(2 * ENERGY_STEP)) } else { level };
    let mut shelf = Shelf::filled(store, ResourceType::Energy, level.saturating_sub(SLACK).max(level / 2), level);
    if view.scent.posture == Posture::Evacuate {
        shelf = Shelf::filled(store, ResourceType::Energy, MOST_TERMINAL_ENERGY, 2 * MOST_TERMINAL_ENERGY);
    } else {
        shelf.most = level + level.min(ENERGY_STEP);
    }
    shelves.push(shelf);
}

pub(super) fn is_arming(view: &View) -> bool {
    view.scent.posture == Posture::NukePrep || view.scent[Signal::NukeTarget] >= ARMING_SCENT
}

pub(super) fn stock_goods(nest: &mut Nest, view: &View, shelves: &mut Vec<Shelf>) {
    if let Some(terminal) = view.room.terminal() {
        let store = view.room.target(terminal);
        let mut goods: Vec<_> = nest.industry.stock.iter().filter(|it| it.0 != ResourceType::Energy).collect();
        let fitting = view.room.storage().map_or(u32::MAX, |storage| storage.capacity.saturating_sub(ROOM_FOR_ENERGY));
        let excess = goods.iter().map(|it| it.1).sum::<u32>().saturating_sub(fitting);
        let mut overflow = excess.min(MOST_TERMINAL_GOODS.saturating_sub(goods.len() as u32 * TERMINAL_GOODS));
        if overflow > 0 {
            // What is there already stays.
            goods.sort_small_by_key(|&(resource, amount)| std::cmp::Reverse((terminal.amount(resource), amount)));
        }
        shelves.extend(goods.into_iter().map(|(resource, amount)| {
            let extra = overflow.min(amount.saturating_sub(TERMINAL_GOODS));
            overflow -= extra;
            match (view.scent.posture, TERMINAL_GOODS + extra) {
                (Posture::Evacuate, _) => Shelf::filled(store, resource, TERMINAL_CAPACITY, TERMINAL_CAPACITY),
                (_, level) => Shelf { store, resource, least: level - SLACK, level, most: level + SLACK },
            }
        }));
    }
    if let Some(nuker) = view.room.ours(StructureType::Nuker).next().filter(|_| is_arming(view)) {
        let store = view.room.target(nuker);
        let brim = |resource, level| Shelf::filled(store, resource, level, level);
        nest.industry.wants.raise(ResourceType::Ghodium, 2 * nuker.room_for(ResourceType::Ghodium));
        shelves.push(brim(ResourceType::Ghodium, NUKER_GHODIUM_CAPACITY));
        // Energy in a nuker cannot be taken out again, so it waits for the ghodium.
        let has_ghodium = nest.industry.stock.of(ResourceType::Ghodium) >= nuker.room_for(ResourceType::Ghodium);
        if has_ghodium && nest.industry.stock.energy() > reserve(view.controller.level) {
            shelves.push(brim(ResourceType::Energy, NUKER_ENERGY_CAPACITY));
        }
    }
}
