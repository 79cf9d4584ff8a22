//! `why`: the causes behind a room's posture and an ant's state.

use screeps::RoomName;

use super::call::{Answer, Call};
use super::text::{count, join};
use super::{Watchdog, inspect};
use crate::ant::{Mind, Stimulus};
use crate::colony::Colony;
use crate::nest::{Nest, QueenState};
use crate::pheromone::{brief, closest, room_name};
use crate::work::{Birth, Caste};
use crate::world::{Creep, World, place};

pub fn why(call: &mut Call) -> Answer {
    let (colony, world) = (&*call.colony, call.world);
    if !call.has(0) && colony.nests.len() > 1 {
        let reason =
            |nest| Some((nest, colony.field.scent(nest).posture, colony.field.posture_reason(nest, world.time)?));
        let lines =
            call.nests().filter_map(reason).map(|(nest, posture, reason)| format!("{nest} is {posture}: {reason}."));
        return Ok(join(lines, "\n"));
    }
    let typed = call.word(0).unwrap_or_default();
    let ants = || world.creeps.iter().zip(&colony.minds);
    let ant = ants().find(|(creep, _)| creep.name == typed);
    let ant = ant.or_else(|| ants().find(|(creep, _)| creep.name.trim().eq_ignore_ascii_case(typed)));
    match (call.room_or_only_nest(0), ant) {
        (Ok(room), _) => Ok(of_room(colony, world, &call.console.watchdog, room).join("\n")),
        (Err(_), Some((creep, mind))) => Ok(of_ant(creep, mind, world.time)),
        (Err(fault), None) if typed.is_empty() || room_name(typed).is_ok() => Err(fault),
        (Err(_), None) => {
            let names = call.nests().map(|nest| nest.to_string()).chain(ants().map(|(creep, _)| creep.name.clone()));
            let (names, typed): (Vec<_>, _) = (names.collect(), brief(typed));
            let meant =
                closest(&typed, names.iter().map(String::as_str)).map(|name| format!("; did you mean `{name}`?"));
            Err(format!("`{typed}` is neither a room nor one of our creeps{}", meant.unwrap_or_default()))
        }
    }
}

/// The posture and its forecast, each signal's books, then all else that goes on in the room.
pub fn of_room(colony: &Colony, world: &World, watchdog: &Watchdog, room: RoomName) -> Vec<String> {
    let field = colony.field.why(room, world.time).map_or_else(|| inspect::unscented(room), |why| why.to_string());
    let mut lines: Vec<_> = field.lines().map(str::to_owned).collect();
    lines.extend(origins(colony, room));
    lines.extend(colony.nest(room).into_iter().flat_map(|nest| of_nest(nest, world)));
    lines.extend(colony.nest(room).and_then(|nest| nest.ledger.balance()).map(|it| it.to_string()));
    lines.extend(colony.explain(world, room));
    lines.extend(colony.nest(room).into_iter().flat_map(|nest| [nest.queen.bids.explain(), nest.unbuilt()]).flatten());
    let dead_ends = colony.nests.iter().flat_map(|nest| &nest.board.dead_ends);
    let here = dead_ends.filter(|it| it.goal.pos.room_name() == room);
    lines.extend(here.map(|dead| format!("Given up on tick {}: {dead}.", dead.since)));
    lines.extend(watchdog.stalls(room).map(|stall| format!("Stalled: {stall}.")));
    lines
}

/// Inflow stops once a room has its share, so the books no longer say where a scent came from. The slope still does.
fn origins(colony: &Colony, room: RoomName) -> impl Iterator<Item = String> {
    let (field, settings) = (&colony.field, colony.field.manager().settings());
    let spreading = settings.diffusible.iter().filter_map(|name| Some((name, field.manager().channel(name).ok()?)));
    spreading.filter_map(move |(name, channel)| {
        let level = |room| field.swarm(room).map_or(0.0, |swarm| swarm.pheromones[channel]);
        let (steps, peak) = (1..).zip(field.climb(room, channel)).last()?;
        let worth_saying = field.manager().smell(level(room)) >= 1.0;
        worth_saying.then(|| format!("{name} peaks in {peak} at {:.1}, {} away.", level(peak), count(steps, "room")))
    })
}

fn of_nest(nest: &Nest, world: &World) -> [String; 3] {
    let (queen, economy) = (&nest.queen, &nest.economy);
    let (held, capacity) = world.rooms.get(&nest.name).map_or((0, 0), |room| (room.spawn_energy, room.spawn_capacity));
    let castes = castes(nest).map(|(caste, number)| format!("{caste} {number}"));
    let since = match queen.state {
        QueenState::Laying(_) | QueenState::Alarmed(_) => String::new(),
        // She has not changed her mind since the bot was last reset.
        _ if queen.since == 0 => String::new(),
        _ => format!(" since tick {}", queen.since),
    };
    [
        format!("The queen has {held} of {capacity} energy, and{since} is {}.", queen.state),
        format!(
            "Energy a tick: {:.1} mined of {:.1} at {}, {:.1} brought home, {:.1} to spare.",
            economy.mined,
            economy.potential,
            count(nest.board.mines.len(), "source"),
            economy.income,
            economy.surplus,
        ),
        format!("Ants: {}.", if nest.census.members.is_empty() { "none".to_owned() } else { join(castes, ", ") }),
    ]
}

/// The castes that a nest has, and how many of each.
pub fn castes(nest: &Nest) -> impl Iterator<Item = (Caste, usize)> {
    Caste::ALL.iter().map(|&caste| (caste, nest.census.of(caste).count())).filter(|&(_, number)| number > 0)
}

pub fn ant_state(creep: &Creep, mind: &Mind) -> String {
    let (name, Mind { birth: Birth { caste, home, .. }, state, since, stimulus, .. }) = (&creep.name, mind);
    let state = if stimulus.halts() { "waiting at the controller".into() } else { state.to_string() };
    let doing = match (mind.progress.stuck(), mind.hindrance) {
        _ if creep.spawning => return format!("{name}, {caste} of {home}, is still in the spawn."),
        (Some((goal, obstacle)), _) => {
            format!("cannot reach {}, because {obstacle}. It would be {state}", place(goal.pos))
        }
        (_, Some(hindrance)) => format!("is held back: {hindrance}. It would be {state}"),
        _ if matches!(stimulus, Stimulus::GaveUp(_)) => "cannot reach its goal, and waits".into(),
        _ => format!("is {state} since tick {since}"),
    };
    format!("{name}, {caste} of {home}, {doing}. The stimulus: {stimulus}.")
}

pub fn of_ant(creep: &Creep, mind: &Mind, now: u32) -> String {
    let Creep { pos, hits, hits_max, capacity, .. } = creep;
    let post = mind.birth.post.map(|post| format!(" Its post is {}.", place(post)));
    let held_up =
        (mind.held_up > 0).then(|| format!(" It has been held up for {}.", count(mind.held_up.into(), "tick")));
    format!(
        "{}\nIt is at {} with {hits} of {hits_max} hits, carries {} of {capacity}, and has {} to live.{}{}{}",
        ant_state(creep, mind),
        place(*pos),
        creep.load(),
        count(creep.life_left(now) as usize, "tick"),
        post.unwrap_or_default(),
        held_up.unwrap_or_default(),
        mind.choice.map_or_default(|choice| format!("\n{choice}")),
    )
}
