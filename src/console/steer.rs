//! Commands that act on the field: `pin`, `unpin`, `deposit` and `fire`. Each answers with what it moved.

use screeps::{RoomName, StructureType};

use super::call::{Answer, Call};
use super::text::{count, join};
use crate::blueprint::KINDS;
use crate::pheromone::{Field, Held, Hook, MAX_DANGER, Posture, Swarm, choose};
use crate::work::garrison::Evacuation;

const DEFAULT_PIN_TICKS: u32 = 500;
const LONGEST_PIN: u32 = 1_000_000;
const MOST_HOSTILES: u32 = 1_000;
const EVENTS: [&str; 4] = ["hostileDetected", "structureDestroyed", "nukeDetected", "remoteSourceLost"];
const SHORT_EVENTS: [&str; 4] = ["hostile", "structure", "nuke", "remote"];

pub fn pin(call: &mut Call) -> Answer {
    let room = call.room(0)?;
    let (held, ticks_at) = held(call)?;
    let (ticks, now) = (call.whole(ticks_at, 1..=LONGEST_PIN, DEFAULT_PIN_TICKS)?, call.now());
    let what = match held {
        Held::Signal(channel, level) => format!("{} at {level}", call.colony.field.manager().name(channel)),
        Held::Posture(posture) => format!("the posture {posture}"),
    };
    // A command runs after its tick has been played, so the ticks that it holds begin with the next.
    let moved = change(call, room, |field| field.pin(room, held, ticks + 1, now));
    let warning = match (held, call.colony.nest(room).map(|nest| nest.board.garrison.evacuation)) {
        (Held::Signal(..) | Held::Posture(Posture::Evacuate), _) | (_, None) => "",
        (_, Some(Evacuation::Everything)) => "\nThis stops the evacuation that is under way, until the pin ends.",
        _ => "\nWhile the pin holds, the nest is not evacuated, even if it cannot be held.",
    };
    Ok(format!("{room} holds {what} for {}. {moved}{warning}", count(ticks as usize, "tick")))
}

/// What to hold, and the place of the argument that says for how long.
fn held(call: &Call) -> Result<(Held, usize), String> {
    let (name, manager) = (name_to_pin(call)?, call.colony.field.manager());
    let no_level = call.arguments.get(2).is_none_or(|value| value == true || value.is_null());
    match (manager.channel(name), name.parse::<Posture>()) {
        // `war`, `siege` and `expand` name both a signal and a posture.
        (_, Ok(posture)) if no_level => Ok((Held::Posture(posture), 3)),
        (Ok(channel), _) => {
            let level = call.number(2, manager.settings().min_value..=manager.settings().max_value)?;
            Ok((Held::Signal(channel, level as f32), 3))
        }
        (_, Ok(posture)) if call.has(3) => match call.number(2, 1.0..=100.0) {
            Ok(_) => Ok((Held::Posture(posture), 3)),
            Err(_) => Err(call.refuse(2, "true for a posture")),
        },
        (_, Ok(posture)) => Ok((Held::Posture(posture), 2)),
        _ => Ok((Held::Posture(call.word(2)?.parse()?), 3)),
    }
}

/// A signal, a posture or the word `posture`, properly spelled.
fn name_to_pin<'a>(call: &'a Call) -> Result<&'a str, String> {
    let mut names: Vec<_> = call.colony.field.manager().channels().map(|(_, name)| name).collect();
    let others: Vec<_> = Posture::ALL.map(Posture::name).into_iter().filter(|name| !names.contains(name)).collect();
    names.extend(others.into_iter().chain(["posture"]));
    choose("signal or posture", call.word(1)?, &names).map(|index| names[index])
}

pub fn unpin(call: &mut Call) -> Answer {
    let (room, now, field) = (call.room_or_only_nest(0)?, call.now(), &call.colony.field);
    let name = call.has(1).then(|| name_to_pin(call)).transpose()?;
    let is_meant = |held: &Held| match *held {
        Held::Signal(channel, _) => name.is_none_or(|name| name == field.manager().name(channel)),
        Held::Posture(posture) => name.is_none_or(|name| name == "posture" || name == posture.name()),
    };
    let lifted: Vec<_> = field.pins(room).iter().map(|pin| pin.held).filter(is_meant).collect();
    if lifted.is_empty() {
        return Ok(format!("{room} has no pin{}.", name.map_or_default(|name| format!(" of {name}"))));
    }
    let moved = change(call, room, |field| lifted.iter().for_each(|&held| field.pin(room, held, 0, now)));
    Ok(format!("Lifted {} in {room}. {moved}", count(lifted.len(), "pin")))
}

pub fn deposit(call: &mut Call) -> Answer {
    let (room, channel, now) = (call.room(0)?, call.signal(1)?, call.now());
    let most = call.colony.field.manager().settings().max_value;
    let amount = call.number(2, -most..=most)? as f32;
    Ok(format!("Deposited in {room}. {}", change(call, room, |field| field.deposit(room, channel, amount, now))))
}

pub fn fire(call: &mut Call) -> Answer {
    let (room, typed, now) = (call.room(0)?, call.word(1)?, call.now());
    // The same event goes by `hostileDetected`, `onHostileDetected`, `hostile.detected` and `hostile`.
    let name = typed.replace('.', "");
    let name = name.get(..2).filter(|start| start.eq_ignore_ascii_case("on")).map_or(&name[..], |_| &name[2..]);
    let event = choose("event", name, &SHORT_EVENTS).or_else(|_| choose("event", name, &EVENTS))?;
    let (hook, details) = match event {
        0 => {
            let (count, danger) = (call.whole(2, 0..=MOST_HOSTILES, 1)?, call.whole(3, 0..=MAX_DANGER.into(), 1)?);
            (Hook::HostileDetected { count, danger: danger as u8 }, 2)
        }
        1 => (Hook::StructureDestroyed(structure(call)?), 1),
        2 => (Hook::NukeDetected, 0),
        _ => (Hook::RemoteSourceLost, 0),
    };
    if call.has(2 + details) {
        return Err(format!("that is too many arguments for {}", EVENTS[event]));
    }
    Ok(format!("Fired in {room}: {hook}. {}", change(call, room, |field| field.fire(room, hook, now))))
}

fn structure(call: &Call) -> Result<StructureType, String> {
    let kinds: Vec<_> = KINDS.into_iter().chain([StructureType::Wall]).collect();
    let names: Vec<_> = kinds.iter().map(StructureType::to_string).collect();
    let typed = call.word(2).map_err(|_| "structureDestroyed takes a structure's type, such as \"spawn\"")?;
    choose("structure", typed, &names).map(|index| kinds[index])
}

/// Makes a change to the field, and says what that did to the room.
fn change(call: &mut Call, room: RoomName, change: impl FnOnce(&mut Field)) -> String {
    let (now, field) = (call.now(), &mut call.colony.field);
    let swarm = |field: &Field| field.swarm(room).cloned().unwrap_or_else(|| field.manager().new_swarm(now));
    let was: Swarm = swarm(field);
    change(field);
    let is = swarm(field);
    let levels = field.manager().channels().map(|(channel, name)| {
        (name, format!("{:.1}", was.pheromones[channel]), format!("{:.1}", is.pheromones[channel]))
    });
    let others = [
        ("danger", was.danger.to_string(), is.danger.to_string()),
        ("posture", was.posture.to_string(), is.posture.to_string()),
    ];
    let moved = levels.chain(others).filter(|(_, was, is)| was != is);
    match join(moved.map(|(name, was, is)| format!("{name} {was} → {is}")), ", ") {
        nothing if nothing.is_empty() => "Nothing moved.".to_owned(),
        moved => format!("Moved: {moved}."),
    }
}
