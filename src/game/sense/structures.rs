//! A room's structures.

use screeps::{NaturalEffectType, PowerType, ResourceType, RoomXY, StructureSpawn, StructureType};
use wasm_bindgen::{JsCast, JsValue};

use super::store;
use crate::game::api::{Thing, by_id, things};
use crate::world::{Goods, Room, Structure};

/// How often a lair whose keeper lives is asked whether it has begun to count down.
const LAIR_TICKS: u32 = 4;
/// A store is dear to read. Between our own loads a container only fills, so a stale amount can always be taken.
const CONTAINER_TICKS: u32 = 4;

/// Reads the structures in `found`, and returns their ids in the order of `room.structures`.
pub fn scan(room: &mut Room, found: js_sys::Array, now: u32) -> Vec<JsValue> {
    let mut read = Vec::new();
    for object in things(found) {
        // A mod's own kind of structure is taken for a wall: it is in the way, and of no use.
        let kind = match object.structure_type() {
            StructureType::__Invalid => StructureType::Wall,
            kind => kind,
        };
        if kind == StructureType::Controller {
            continue;
        }
        let xy = object.pos().xy();
        let mut structure = room
            .structure(kind, xy)
            .cloned()
            .unwrap_or_else(|| Structure { ours: object.my(), ..Structure::new(kind, xy) });
        let is_new = structure.capacity == 0;
        structure.hits = object.hits();
        // Roads are most of a room, and their limit does not change.
        if kind != StructureType::Road || room.index_of(kind, xy).is_none() {
            structure.hits_max = object.hits_max();
        }
        if is_new || kind != StructureType::Extension {
            refresh(&mut structure, &object, now, true);
        }
        read.push((structure, object));
    }
    read.sort_unstable_by_key(|(structure, _)| structure.key());
    let state = |structure: &Structure| (structure.key(), structure.public);
    if !read.iter().map(|(structure, _)| state(structure)).eq(room.structures.iter().map(state)) {
        room.changed_at = now;
    }
    // Asking costs a search of the room, so it is done only for a kind that has more than the level allows.
    let level = room.our_controller().map_or(0, |controller| controller.level.into());
    for same_kind in read.chunk_by_mut(|a, b| a.0.kind == b.0.kind) {
        let crowded = same_kind.len() as u32 > same_kind[0].0.kind.controller_structures(level);
        for (structure, object) in same_kind.iter_mut().filter(|(structure, _)| structure.ours == Some(true)) {
            structure.active = !crowded || object.unchecked_ref::<screeps::Structure>().is_active();
        }
    }
    let ids = read.iter().map(|(_, object)| object.id()).collect();
    room.structures = read.into_iter().map(|(structure, _)| structure).collect();
    ids
}

/// Reads energy and readiness, and with `whole` the rest of the store too.
fn refresh(structure: &mut Structure, object: &Thing, now: u32, whole: bool) {
    use StructureType::*;
    match structure.kind {
        // These have a getter of their own, which unlike `store` builds no object.
        Spawn | Extension | Tower | Link => {
            (structure.energy, structure.capacity) = (object.energy(), object.energy_capacity())
        }
        Lab => {
            (structure.energy, structure.capacity) = (object.energy(), object.energy_capacity());
            structure.goods.0.clear();
            structure.goods.0.extend(object.mineral_type().map(|mineral| (mineral, object.mineral_amount() as u32)));
            structure.operated = object.affected_by(PowerType::OperateLab as u32, now);
        }
        PowerSpawn => {
            (structure.energy, structure.capacity) = (object.energy(), object.energy_capacity());
            structure.goods.0.clear();
            structure.goods.0.extend(Some((ResourceType::Power, object.power())).filter(|(_, amount)| *amount > 0));
        }
        Rampart if structure.ours == Some(true) => structure.public = object.is_public() == Some(true),
        PowerBank => {
            structure.goods = Goods(vec![(ResourceType::Power, object.power())]);
            structure.decays_at = now + object.ticks_to_decay();
        }
        InvaderCore => {
            structure.level = object.level();
            structure.decays_at = object.affected_by(NaturalEffectType::CollapseTimer as u32, now).1;
        }
        kind @ (Container | Storage | Terminal | Factory | Nuker) => {
            structure.energy = store::energy(object);
            if whole {
                (structure.capacity, structure.goods) = (store::capacity(object), store::goods(object));
            }
            if kind == Factory {
                structure.level = object.level();
                structure.operated = object.affected_by(PowerType::OperateFactory as u32, now);
            }
        }
        _ => {}
    }
    structure.ready_at = match structure.kind {
        Spawn => {
            now + object
                .unchecked_ref::<StructureSpawn>()
                .spawning()
                .map_or(0, |spawning| spawning.remaining_time().max(1))
        }
        Link | Terminal | Lab | Factory | Nuker | Extractor => now + object.cooldown(),
        KeeperLair => now + object.ticks_to_spawn(),
        InvaderCore => now + object.ticks_to_deploy(),
        _ => 0,
    };
}

/// Reads again what changes from tick to tick, whatever the last tick's orders `touched`, and what is near their `blows`.
pub fn follow(room: &mut Room, ids: &[JsValue], touched: &[(usize, bool)], blows: &[RoomXY], now: u32) {
    let read = |structure: &mut Structure, id: &JsValue, hits: bool, whole: bool| {
        if let Some(object) = by_id(id) {
            refresh(structure, &object, now, whole);
            if hits {
                structure.hits = object.hits();
            }
        }
    };
    use StructureType::{Container, Extension, KeeperLair, Link, PowerBank, Road, Spawn, Tower};
    let fought_over = room.strangers.iter().any(|stranger| !stranger.ally && !stranger.is_keeper());
    // Roads are most of a room, and in peace only our own repairs change them.
    let roads = room.span(Road);
    let is_quiet = !fought_over && blows.is_empty() && touched.iter().all(|(index, _)| !roads.contains(index));
    let skipped = if is_quiet { roads } else { 0..0 };
    for index in (0..skipped.start).chain(skipped.end..ids.len()) {
        let (Some(structure), Some(id)) = (room.structures.get_mut(index), ids.get(index)) else { continue };
        let touch = touched.iter().filter(|(at, _)| *at == index).map(|(_, goods)| *goods).max();
        let lively = match structure.kind {
            Container => fought_over || (now + index as u32).is_multiple_of(CONTAINER_TICKS),
            Link => fought_over,
            Spawn => (now..=now + 1).contains(&structure.ready_at),
            Tower => fought_over || structure.ours == Some(false),
            KeeperLair => structure.ready_at <= now && now.is_multiple_of(LAIR_TICKS),
            _ => false,
        };
        let exposed = fought_over
            && room.strangers.iter().any(|stranger| stranger.pos.xy().in_range_to(structure.xy, 4))
            || structure.kind == PowerBank
            || (structure.ours != Some(true) && blows.iter().any(|blow| blow.in_range_to(structure.xy, 3)));
        if lively || exposed || touch.is_some() {
            let was_public = structure.public;
            read(structure, id, exposed || touch.is_some(), touch == Some(true));
            if structure.public != was_public {
                room.changed_at = now;
            }
        }
    }
    follow_disruptions(room, ids, now);
    let [spawns, extensions] = [Spawn, Extension].map(|kind| room.span(kind));
    let unfilled = room.ours(Spawn).chain(room.ours(Extension));
    let sums =
        unfilled.fold((0, 0), |(energy, capacity), unfilled| (energy + unfilled.energy, capacity + unfilled.capacity));
    if sums != (room.spawn_energy, room.spawn_capacity) {
        for index in spawns.chain(extensions) {
            if let (Some(unfilled), Some(id)) = (room.structures.get_mut(index).filter(|it| it.works()), ids.get(index))
            {
                read(unfilled, id, false, false);
            }
        }
    }
}

/// Only a power creep disrupts, and only in a room where power is enabled.
fn follow_disruptions(room: &mut Room, ids: &[JsValue], now: u32) {
    use PowerType::{DisruptSpawn, DisruptTerminal, DisruptTower};
    use StructureType::{Spawn, Terminal, Tower};
    if !room.our_controller().is_some_and(|controller| controller.power_enabled) {
        return;
    }
    let is_suspect = room.changed_at + 1 >= now || room.hostiles().any(|foe| foe.limbs.is_empty());
    for (kind, power) in [(Spawn, DisruptSpawn), (Tower, DisruptTower), (Terminal, DisruptTerminal)] {
        let span = room.span(kind);
        for (structure, id) in room.structures[span.clone()].iter_mut().zip(ids.iter().skip(span.start)) {
            if is_suspect || structure.is_disrupted() {
                structure.disrupted = by_id(id).map_or_default(|object| object.affected_by(power as u32, now));
            }
        }
    }
}
