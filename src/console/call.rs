//! One call of a command: what it may touch, and its arguments read as a player means them.

use std::ops::RangeInclusive;

use screeps::RoomName;
use serde_json::Value;

use super::Console;
use crate::colony::Colony;
use crate::pheromone::{Channel, brief, closest, room_name};
use crate::world::{World, rooms_apart};

/// An unknown room that is farther than this from every nest is taken for a slip. It is a nuker's range.
const REACH: u32 = screeps::NUKE_RANGE;

/// What to print, or why nothing was done. A command checks all its arguments before it changes anything.
pub type Answer = Result<String, String>;

/// A typed line has 1,024 characters, but it can compute a longer argument.
const LONGEST_ARGUMENTS: usize = 10_000;

pub struct Command {
    pub name: &'static str,
    /// A `?` marks one that may be left out.
    pub parameters: &'static [&'static str],
    pub about: &'static str,
    pub example: &'static str,
    pub run: fn(&mut Call) -> Answer,
}

impl Command {
    pub fn usage(&self) -> String {
        format!("ants.{}({})", self.name, self.parameters.join(", "))
    }

    pub fn example(&self) -> String {
        format!("ants.{}({})", self.name, self.example)
    }

    pub fn parameter(&self, at: usize) -> &str {
        self.parameters.get(at).map_or("an argument", |name| name.trim_end_matches('?'))
    }

    /// The arguments, which are no more than it takes.
    pub fn read(&self, json: &str) -> Result<Vec<Value>, String> {
        if json.len() > LONGEST_ARGUMENTS {
            return Err(format!("the arguments are longer than {LONGEST_ARGUMENTS} characters"));
        }
        let arguments: Vec<Value> =
            serde_json::from_str(json).map_err(|error| format!("the arguments cannot be read: {error}"))?;
        if arguments.len() > self.parameters.len() {
            return Err(format!("that is too many arguments for {}, as in {}", self.usage(), self.example()));
        }
        Ok(arguments)
    }
}

pub struct Call<'a> {
    pub console: &'a mut Console,
    pub colony: &'a mut Colony,
    pub world: &'a World,
    pub command: &'static Command,
    pub arguments: &'a [Value],
}

impl<'a> Call<'a> {
    pub fn now(&self) -> u32 {
        self.world.time
    }

    pub fn has(&self, at: usize) -> bool {
        at < self.arguments.len()
    }

    pub fn value(&self, at: usize) -> Result<&'a Value, String> {
        let missing = || format!("{} is missing, as in {}", self.command.parameter(at), self.command.example());
        self.arguments.get(at).ok_or_else(missing)
    }

    /// Says what an argument should have been.
    pub fn refuse(&self, at: usize, wanted: &str) -> String {
        let given = brief(self.arguments.get(at).unwrap_or(&Value::Null));
        format!("{} must be {wanted}, not {given}; for example, {}", self.command.parameter(at), self.command.example())
    }

    pub fn word(&self, at: usize) -> Result<&'a str, String> {
        self.value(at)?.as_str().map(str::trim).ok_or_else(|| self.refuse(at, "a name in quotes"))
    }

    /// A number, also in quotes.
    pub fn number(&self, at: usize, range: RangeInclusive<f64>) -> Result<f64, String> {
        let value = self.value(at)?;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let wanted = || self.refuse(at, &format!("a number from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(wanted)
    }

    /// A whole number, or `default` if it is left out.
    pub fn whole(&self, at: usize, range: RangeInclusive<u32>, default: u32) -> Result<u32, String> {
        if !self.has(at) {
            return Ok(default);
        }
        let number = self.number(at, f64::from(*range.start())..=f64::from(*range.end()))?;
        if number.fract() == 0.0 { Ok(number as u32) } else { Err(self.refuse(at, "a whole number")) }
    }

    /// A whole number, also as `"500k"`, `"1.5M"` or `"10,000"`.
    pub fn amount(&self, at: usize, range: RangeInclusive<u32>) -> Result<u32, String> {
        let value = self.value(at)?;
        let spelled = || {
            let text = value.as_str()?.trim().to_lowercase();
            let (digits, scale) = match text.strip_suffix(['k', 'm']) {
                Some(digits) => (digits, if text.ends_with('k') { 1e3 } else { 1e6 }),
                None => (&*text, 1.0),
            };
            // "1,5" may be meant as a fraction.
            digits.split(',').skip(1).all(|group| group.len() == 3).then_some(())?;
            Some((digits.replace([',', '_'], "").trim().parse::<f64>().ok()? * scale * 1e3).round() / 1e3)
        };
        let fits = |it: &f64| it.fract() == 0.0 && (f64::from(*range.start())..=f64::from(*range.end())).contains(it);
        let wanted = || self.refuse(at, &format!("a whole number from {} to {}", range.start(), range.end()));
        value.as_f64().or_else(spelled).filter(fits).map(|it| it as u32).ok_or_else(wanted)
    }

    /// True if it is left out.
    pub fn switch(&self, at: usize) -> Result<bool, String> {
        let spelled = || match self.word(at).ok()?.to_lowercase().as_str() {
            "true" | "always" => Some(true),
            "false" | "never" => Some(false),
            _ => None,
        };
        let switch = self.arguments.get(at).map_or(Some(true), |value| value.as_bool().or_else(spelled));
        switch.ok_or_else(|| self.refuse(at, "true or false"))
    }

    pub fn signal(&self, at: usize) -> Result<Channel, String> {
        let hint = |unknown| format!("{unknown} (a signal of your own goes in the setting customSignals)");
        self.colony.field.manager().channel(self.word(at)?).map_err(hint)
    }

    /// A room that the colony knows, or one within reach of a nest.
    pub fn room(&self, at: usize) -> Result<RoomName, String> {
        let typed = self.word(at)?;
        let known = || self.colony.field.swarms().map(|(room, _)| room).chain(self.world.rooms.keys().copied());
        let room = room_name(typed).and_then(|room| {
            let near = self.nests().any(|nest| rooms_apart(nest, room) <= REACH);
            let is_known = known().any(|other| other == room) || self.colony.atlas.get(room).is_some();
            if near || is_known { Ok(room) } else { Err(format!("{room} is unknown and far from every nest")) }
        });
        room.map_err(|fault| match nearest(typed, self.nests()).or_else(|| nearest(typed, known())) {
            Some(room) => format!("{fault}; did you mean {room}?"),
            None => format!("{fault}; for example, {}", self.command.example()),
        })
    }

    /// The room may be left out by a player who has only one nest.
    pub fn room_or_only_nest(&self, at: usize) -> Result<RoomName, String> {
        match self.nests().collect::<Vec<_>>()[..] {
            [only] if !self.has(at) => Ok(only),
            _ => self.room(at),
        }
    }

    pub fn nests(&self) -> impl Iterator<Item = RoomName> {
        self.colony.nests.iter().map(|nest| nest.name)
    }
}

fn nearest(typed: &str, rooms: impl Iterator<Item = RoomName>) -> Option<String> {
    let names: Vec<_> = rooms.map(|room| room.to_string()).collect();
    closest(typed, names.iter().map(String::as_str)).map(str::to_owned)
}
