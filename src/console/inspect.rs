//! Commands that only look: `status`, `pheromones` and `history`.

use screeps::{RoomName, controller_levels};

use super::call::{Answer, Call};
use super::text::{cells, count, gauge, join, sparkline, table};
use crate::geometry::SortSmall;
use crate::mission::Mission;
use crate::mission::order::Stage;
use crate::pheromone::{Channel, Field, MAX_DANGER, Sample, Swarm, half_life};

/// The rooms that `pheromones` lists beside the nests, the most strongly scented first.
const ROOMS_LISTED: usize = 30;
const GAUGE_WIDTH: usize = 20;

pub fn status(call: &mut Call) -> Answer {
    let (colony, world) = (&*call.colony, call.world);
    let mut lines = vec![format!(
        "Tick {}: {} of GCL {}, {}. CPU {:.1} of {}, bucket {}.",
        world.time,
        count(colony.nests.len(), "nest"),
        world.gcl,
        count(world.creeps.len(), "ant"),
        call.console.gauges.mean_cpu,
        world.cpu.limit,
        world.cpu.bucket,
    )];
    let rows = colony.nests.iter().filter_map(|nest| {
        let (nest, room) = (nest, world.rooms.get(&nest.name)?);
        let (controller, scent) = (room.our_controller()?, colony.field.scent(nest.name));
        let progress = controller_levels(controller.level.into())
            .map(|needed| format!(" ({}%)", u64::from(controller.progress) * 100 / u64::from(needed)));
        Some(vec![
            nest.name.to_string(),
            format!("RCL{}{}", controller.level, progress.unwrap_or_default()),
            scent.posture.to_string(),
            scent.danger.to_string(),
            dominant(&colony.field, nest.name).unwrap_or("none").to_owned(),
            nest.census.members.len().to_string(),
            format!("{:.1}", nest.economy.income),
            room.storage().map_or(0, |storage| storage.energy).to_string(),
            nest.queen.state.to_string(),
        ])
    });
    let head = cells(&["nest", "level", "posture", "danger", "dominant", "ants", "income", "stored", "queen"]);
    lines.push(match colony.nests.is_empty() {
        true => "No room is ours: place a spawn.".to_owned(),
        false => table([head].into_iter().chain(rows)),
    });
    for nest in call.nests() {
        lines.extend(call.console.watchdog.stalls(nest).map(|stall| format!("{nest} is stalled: {stall}.")));
    }
    let blocked = colony.missions.order.iter().filter(|order| matches!(order.stage, Stage::Blocked(_)));
    lines.extend(blocked.map(|order| format!("Your {}.", order.stage())));
    if let Some(script) = &call.console.script {
        let (errors, last) = (count(script.errors as usize, "error"), script.problem.as_ref());
        let last = last.map_or_default(|problem| format!(" The last: {problem}"));
        lines.push(format!("Your script takes {:.2} CPU a tick more, and has had {errors}.{last}", script.cpu));
    }
    lines.extend(call.console.unsaved.iter().map(|line| format!("{line}.")));
    if world.restricted {
        lines.push(format!("{}.", crate::world::World::RESTRICTED));
    } else if world.gcl_spent && colony.nests.len() < world.gcl as usize {
        lines.push("Rooms on other shards take up the rest of the GCL.".into());
    }
    let rooms = colony.field.swarms().map(|(room, _)| room);
    let pinned: Vec<_> = rooms.filter(|&room| !colony.field.pins(room).is_empty()).collect();
    if !pinned.is_empty() {
        lines.push(format!("Pins hold in {}.", join(pinned, ", ")));
    }
    match call.console.tuning.differences().len() {
        0 => {}
        changed => lines.push(format!("{} changed in the console: see ants.config().", count(changed, "setting"))),
    }
    Ok(lines.join("\n"))
}

pub fn dominant(field: &Field, room: RoomName) -> Option<&str> {
    let manager = field.manager();
    manager.dominant_pheromone(&field.swarm(room)?.pheromones).map(|channel| manager.name(channel))
}

/// The field's rooms: nests first, then by their strongest signal.
fn ranked(field: &Field) -> Vec<RoomName> {
    let peak = |swarm: &Swarm| field.manager().channels().map(|(at, _)| swarm.pheromones[at] as u32).max();
    let mut rooms: Vec<_> = field.swarms().map(|(room, swarm)| (field.is_owned(room), peak(swarm), room)).collect();
    rooms.sort_small_by(|a, b| b.cmp(a));
    rooms.into_iter().map(|(.., room)| room).collect()
}

pub fn unscented(room: RoomName) -> String {
    format!("{room} carries no scent, so it is eco at danger 0.")
}

pub fn pheromones(call: &mut Call) -> Answer {
    if call.has(0) {
        return Ok(one_room(call, call.room(0)?));
    }
    let field = &call.colony.field;
    let (rooms, signals) = (ranked(field), field.manager().channels());
    let listed = rooms.len().min(call.colony.nests.len() + ROOMS_LISTED);
    let head = ["room", "posture", "danger"].into_iter().chain(signals.clone().map(|(_, name)| name));
    let rows = rooms[..listed].iter().filter_map(|&room| {
        let swarm = field.swarm(room)?;
        let levels = signals.clone().map(|(channel, _)| format!("{:.1}", swarm.pheromones[channel]));
        Some(
            [room.to_string(), swarm.posture.to_string(), swarm.danger.to_string()].into_iter().chain(levels).collect(),
        )
    });
    let table = table([head.map(str::to_owned).collect()].into_iter().chain(rows));
    Ok(match rooms.len() - listed {
        0 => table,
        rest => format!("{table}\nand {}", count(rest, "fainter room")),
    })
}

fn one_room(call: &Call, room: RoomName) -> String {
    let field = &call.colony.field;
    let (manager, settings) = (field.manager(), field.manager().settings());
    let Some(swarm) = field.swarm(room) else { return unscented(room) };
    let rows = manager.channels().map(|(channel, name)| {
        let level = swarm.pheromones[channel];
        let spreads = settings.diffusible.iter().any(|listed| listed == name);
        let pin = field.pins(room).iter().find(|pin| pin.held.channel() == Some(channel));
        vec![
            name.to_owned(),
            format!("{level:.1}"),
            gauge(manager.smell(level) / 100.0, GAUGE_WIDTH),
            format!("{:.0}", half_life(settings.decay_factor(name))),
            if spreads { format!("at {}", settings.diffusion_rate(name)) } else { "no".to_owned() },
            pin.map_or_default(|pin| format!("pinned until tick {}", pin.until)),
        ]
    });
    let open: Vec<_> = call.world.neighbours(room).filter(|&other| settings.diffuses_in(other)).collect();
    let ways = match (settings.diffuses_in(room), open.is_empty()) {
        (false, _) => format!("No scent passes in or out: rooms.{room}.diffusion is false."),
        (true, true) => "No exit is known to lead to a room that takes scent.".to_owned(),
        (true, false) => format!("Scent passes to {}.", join(open, ", ")),
    };
    format!(
        "{room} is {} at danger {}; dominant: {}. Updated every {}, next at tick {} (now {}).\n{}\n{ways}",
        swarm.posture,
        swarm.danger,
        dominant(field, room).unwrap_or("none"),
        count(settings.interval_of(room) as usize, "tick"),
        swarm.next_update_tick,
        call.now(),
        table([cells(&["signal", "level", "", "half-life", "spreads"])].into_iter().chain(rows)),
    )
}

pub fn history(call: &mut Call) -> Answer {
    let (room, field) = (call.room_or_only_nest(0)?, &call.colony.field);
    let Some(swarm) = field.swarm(room) else { return Ok(unscented(room)) };
    let Swarm { pheromones, danger, posture, .. } = *swarm;
    let present = Sample { tick: call.now(), pheromones, danger, posture };
    let samples: Vec<_> = field.history(room).filter(|sample| sample.tick < present.tick).chain([&present]).collect();
    let manager = field.manager();
    let row = |(channel, name): (Channel, &str)| {
        let levels = || samples.iter().map(|sample| sample.pheromones[channel]);
        let (low, high) = levels().fold((f32::MAX, f32::MIN), |(low, high), level| (low.min(level), high.max(level)));
        let line = sparkline(levels().map(|level| manager.smell(level)), 100.0);
        let figures = [pheromones[channel], low, high].map(|level| format!("{level:.1}"));
        [name.to_owned(), line].into_iter().chain(figures).collect()
    };
    let dangers = sparkline(samples.iter().map(|sample| sample.danger.into()), MAX_DANGER.into());
    let rows = [cells(&["signal", "", "now", "low", "high"])].into_iter().chain(manager.channels().map(row));
    let spells = samples.chunk_by(|a, b| a.posture == b.posture);
    Ok(format!(
        "{room} from tick {} to {}:\n{}\nPosture: {}.",
        samples[0].tick,
        present.tick,
        table(rows.chain([vec!["danger".to_owned(), dangers, danger.to_string()]])),
        join(spells.map(|spell| format!("{} at tick {}", spell[0].posture, spell[0].tick)), ", then "),
    ))
}
