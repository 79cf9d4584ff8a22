//! Posts on the board, each tick, where a nest's energy lies and where it is wanted.

use screeps::{CONTAINER_CAPACITY, HARVEST_POWER, Position, ResourceType, StructureType};

use super::{Nest, QueenState, View};
use crate::work::garrison::Evacuation;
use crate::work::{Board, Caste, Census, Demand, STORES, Sink, Supply};
use crate::world::{Room, at, reaches};

/// A smaller spill is not worth a trip.
const LEAST_SALVAGE: u32 = 40;
/// A tower is topped up when it lacks this much, so that a delivery is worth its intents.
const TOWER_LACK: u32 = 300;
/// About what a busy spawn uses each tick.
const SPAWN_BURN: u32 = 18;
/// With this much in the bucket, CPU that is saved would only spill over.
const BRIMMING_BUCKET: f32 = 9500.0;
const HOARD_HUNGER: f32 = 2.5;
/// A storage with less than this cannot restart a nest.
pub(super) const BARE_STORAGE: u32 = 2000;

pub(super) fn post(nest: &mut Nest, view: &View) {
    let board = &mut nest.board;
    board.supplies.clear();
    board.demands.clear();
    board.hungry.clear();
    board.upgrading.seats.iter_mut().for_each(|seat| seat.holder = None);
    board.works.allowance = nest.economy.build_work(view.scent);
    board.upgrading.rule = super::economy::upgrade_rule(view);
    board.thrifty = view.allowance.is_tight() && view.world.cpu.bucket < BRIMMING_BUCKET;
    board.largest_load = nest.census.of(Caste::Hauler).map(|hauler| hauler.body.capacity()).max().unwrap_or(0);
    post_mines(board, &nest.census, view, !nest.industry.links_lead_nowhere());
    post_salvage(board, view);
    post_spawns(board, view, nest.queen.state);
    for tower in view.room.ours(StructureType::Tower) {
        if tower.room_for_energy() >= TOWER_LACK {
            board.post(Demand::new(Sink::Tower(tower.xy), at(board.home, tower.xy), tower.room_for_energy()));
        }
    }
    if !board.upgrading.seats.is_empty() {
        // Haulers are mostly abroad, so to spend a hoard they must leave more each time that they are home.
        let hunger = if nest.economy.hoard_spend > 0.0 { HOARD_HUNGER } else { 1.0 };
        post_feeder(board, view.room, nest.economy.upgrade_work * hunger);
    }
    if let Some(storage) = view.room.storage() {
        let pos = at(board.home, storage.xy);
        board.supplies.push(store(pos, 0, storage.energy, Sink::Larder));
        board.post(Demand::new(Sink::Larder, pos, storage.room_for_energy()));
        let gates =
            board.errands.gate_links.iter().filter_map(|gate| view.room.structure(StructureType::Link, gate.xy()));
        let open: Vec<_> = gates.filter(|link| link.energy * 2 < link.capacity).collect();
        for link in open {
            board.post(Demand::new(Sink::Gate(link.xy), at(board.home, link.xy), link.room_for_energy()));
        }
    }
    if view.room.storage().is_none_or(|storage| storage.energy < BARE_STORAGE) {
        post_last_resorts(board, view.room, nest.queen.state);
    }
}

/// Energy in the nest's other stores, working or not. Those that use theirs give it up only to save the queen.
fn post_last_resorts(board: &mut Board, room: &Room, queen: QueenState) {
    let kinds = match queen {
        // The terminal needs its energy to send the rest away.
        _ if board.garrison.evacuation != Evacuation::Nothing => &[],
        QueenState::Digging | QueenState::Starved(_) => &STORES[..],
        _ => &STORES[..3],
    };
    let stores = kinds.iter().flat_map(|kind| room.all(*kind)).filter(|it| it.ours == Some(true) && it.energy > 0);
    let others = stores.filter(|it| !it.is_disrupted()).filter(|it| it.kind != StructureType::Storage || !it.active);
    board.supplies.extend(others.map(|it| store(at(room.name, it.xy), 0, it.energy, Sink::Larder)));
}

fn energy_around(room: &Room, pos: Position, spread: u8) -> u32 {
    room.loose_energy(pos.xy(), spread).map(|(_, amount)| amount).sum()
}

fn store(pos: Position, spread: u8, stock: u32, rank: Sink) -> Supply {
    Supply { pos, spread, approach: pos, stock, inflow: 0.0, out: 0, back: 0, reserve: Some(rank), claimed: 0 }
}

fn post_mines(board: &mut Board, census: &Census, view: &View, linked: bool) {
    for mine in &mut board.mines {
        let miners = census.at(Caste::Miner, mine.source).filter(|miner| reaches(miner.pos, mine.source, 1));
        let sitter = miners.clone().find(|miner| miner.pos == mine.seat);
        // Small miners give way to a whole one, which could not get through to the seat until they have.
        let mut near = census.at(Caste::Miner, mine.source).filter(|miner| reaches(miner.pos, mine.seat, 3));
        let better = sitter.filter(|it| !mine.is_emptied_by(it.body)).and(near.find(|it| mine.is_emptied_by(it.body)));
        mine.seated = better.or(sitter).map(|miner| miner.id);
        mine.worked |= mine.seated.is_some();
        let Some(room) = view.world.rooms.get(&mine.source.room_name()).filter(|_| mine.open) else { continue };
        let mut links = room.ours(StructureType::Link).filter(|_| linked && board.larder.is_some());
        mine.link = links
            .find(|link| link.xy.is_near_to(mine.seat.xy()) && link.xy.in_range_to(mine.source.xy(), 2))
            .map(|link| link.xy);
        // A miner that is building its container keeps what it digs.
        let building = room.site(mine.seat.xy()).is_some();
        let digging = miners.filter(|miner| mine.link.is_none() && !(building && miner.body.carry > 0));
        let dug = digging.map(|miner| miner.body.work * HARVEST_POWER).sum::<u32>() as f32;
        let yields = room.source(mine.source.xy()).map_or(0, |source| source.capacity) as f32;
        board.supplies.push(Supply {
            pos: mine.source,
            spread: 1,
            approach: mine.seat,
            stock: energy_around(room, mine.source, 1),
            inflow: dug.min(yields / screeps::ENERGY_REGEN_TIME as f32),
            out: mine.out,
            back: mine.back,
            reserve: None,
            claimed: 0,
        });
    }
}

/// What dead ants, ruins and given-up mines have left in the rooms that the nest works.
fn post_salvage(board: &mut Board, view: &View) {
    for room in view.world.rooms.values().filter(|room| !room.spills.is_empty()) {
        let nearest_mine = board.mines.iter().find(|mine| mine.open && mine.source.room_name() == room.name);
        if room.name != board.home && nearest_mine.is_none() {
            continue;
        }
        let spills = room.spills.iter().filter(|spill| spill.resource == ResourceType::Energy);
        for spill in spills.filter(|spill| spill.amount >= LEAST_SALVAGE && !spill.xy.is_room_edge()) {
            let pos = at(room.name, spill.xy);
            if reaches(board.places.feeder, pos, 1)
                || board.supplies.iter().any(|supply| reaches(supply.pos, pos, supply.spread))
            {
                continue;
            }
            let steps = pos.get_range_to(board.places.drop_off) * 5 / 4;
            let stock = energy_around(room, pos, 0);
            board.supplies.push(Supply {
                out: steps,
                back: steps,
                reserve: None,
                ..store(pos, 0, stock, Sink::Larder)
            });
        }
    }
}

fn post_spawns(board: &mut Board, view: &View, queen: QueenState) {
    let room = view.room;
    board.unfilled.clear();
    let lack = room.spawn_capacity.saturating_sub(room.spawn_energy);
    if lack > 0 {
        let unfilled = room.ours(StructureType::Spawn).chain(room.ours(StructureType::Extension));
        let lacking = unfilled.map(|unfilled| (room.target(unfilled), unfilled.room_for_energy()));
        board.unfilled.extend(lacking.filter(|(_, lack)| *lack > 0));
    }
    // A busy queen spends again as soon as a spawn is free, so energy is sent ahead.
    let free_in =
        room.ours(StructureType::Spawn).map(|spawn| spawn.ready_at.saturating_sub(view.now())).min().unwrap_or(0);
    let burn = if queen == QueenState::Content { 0 } else { SPAWN_BURN * view.spawn_count() };
    if lack + burn > 0 {
        board.post(Demand { burn, lull: free_in, ..Demand::new(Sink::Spawns, board.places.first_spawn, lack) });
    }
}

fn post_feeder(board: &mut Board, room: &Room, upgrade_work: f32) {
    // A source may be so near that its energy lies within the feeder's reach, and must not count twice.
    let spread = u8::from(!board.mines.iter().any(|mine| reaches(mine.source, board.places.feeder, 2)));
    let stock = energy_around(room, board.places.feeder, spread);
    board.supplies.push(store(board.places.feeder, spread, stock, Sink::Feeder));
    // With no storage, whatever nothing else wants is left at the feeder.
    let want = match board.larder {
        Some(_) if board.errands.feeder_linked => 0,
        None => u32::MAX,
        Some(larder) => {
            let eaten_meanwhile = upgrade_work * larder.get_range_to(board.places.feeder) as f32;
            let held = if room.structure(StructureType::Container, board.places.feeder.xy()).is_some() {
                CONTAINER_CAPACITY
            } else {
                800
            };
            (held + eaten_meanwhile as u32).saturating_sub(stock + 400)
        }
    };
    board.post(Demand::new(Sink::Feeder, board.places.feeder, want));
}
