//! Orders given as flags. A flag's name is the command and then its arguments, and its place is the room or target.

use screeps::Position;
use serde_json::{Value, json};

use super::Console;
use super::commands::find;
use crate::colony::Colony;
use crate::mission::order::Stage;
use crate::world::{Command, World};

/// Each with the most words that may follow it. A name with others, such as `mine north`, is the player's own.
const ORDERS: [(&str, usize); 12] = [
    ("claim", 0),
    ("abandon", 1),
    ("mine", 1),
    ("avoid", 0),
    ("guard", 1),
    ("walls", 1),
    ("dismantle", 1),
    ("loot", 0),
    ("send", 2),
    ("sell", 3),
    ("buy", 3),
    ("keep", 2),
];
/// A flag that was refused is tried again this often, since its room may have come into reach.
const RETRY_TICKS: u32 = 500;

/// What follows a `#` only makes the name unique, as the game requires.
fn read(name: &str) -> Option<(&'static str, Vec<String>)> {
    let mut words = name.split('#').next()?.split([' ', ':']).filter(|word| !word.is_empty()).map(str::to_lowercase);
    let (first, rest) = (words.next()?, words.collect::<Vec<_>>());
    let &(order, most) = ORDERS.iter().find(|it| it.0 == first)?;
    let is_figure = |word: &String| word.starts_with(|letter: char| letter.is_ascii_digit());
    let fits = match order {
        "abandon" => rest.iter().all(|word| word == "confirm"),
        "mine" => rest.iter().all(|word| ["true", "false", "always", "never"].contains(&word.as_str())),
        "dismantle" => rest.iter().all(|word| word == "all"),
        "guard" | "walls" => rest.iter().all(is_figure),
        _ => rest.is_empty() || rest.iter().any(is_figure),
    };
    (fits && rest.len() <= most).then_some((order, rest))
}

pub fn names_an_order(name: &str) -> bool {
    read(name).is_some()
}

fn arguments(order: &str, words: Vec<String>, pos: Position) -> Vec<Value> {
    let room = json!(pos.room_name());
    match order {
        "dismantle" if words.is_empty() => vec![room, pos.x().u8().into(), pos.y().u8().into()],
        "dismantle" => vec![room],
        "sell" | "buy" | "keep" => words.into_iter().map(Value::from).collect(),
        _ => [room].into_iter().chain(words.into_iter().map(Value::from)).collect(),
    }
}

impl Console {
    /// Gives the orders of new flags and withdraws those whose flags have gone. Returns the removal of spent flags.
    pub fn obey_flags(&mut self, colony: &mut Colony, world: &World) -> Vec<Command> {
        let Some(flags) = world.flags.as_ref().filter(|_| !self.is_loading && !colony.nests.is_empty()) else {
            return Vec::new();
        };
        let (now, mut removals, mut changed) = (world.time, Vec::new(), false);
        let mark = |(name, pos): &(String, Position)| (name.clone(), pos.room_name(), pos.xy());
        let marks: Vec<_> = flags.iter().map(mark).collect();
        for order in &mut colony.missions.order {
            let Some(flag) = &order.flag else { continue };
            if !marks.contains(flag) {
                if order.is_open() {
                    log::info!("Order {} is withdrawn, since its flag has gone", order.id);
                    order.stage = Stage::Withdrawn(now);
                }
                (order.flag, changed) = (None, true);
            } else if !order.is_open() {
                removals.push(Command::RemoveFlag(flag.0.clone()));
            }
        }
        self.refused_flags.retain(|(flag, ..)| flags.contains(flag));
        for (flag, mark) in flags.iter().zip(marks) {
            let refusal = self.refused_flags.iter().position(|it| it.0 == *flag);
            let is_taken = colony.missions.order.iter().any(|order| order.flag.as_ref() == Some(&mark));
            if is_taken || refusal.is_some_and(|at| now.abs_diff(self.refused_flags[at].1) < RETRY_TICKS) {
                continue;
            }
            let Some((order, words)) = read(&flag.0) else { continue };
            let answer = find(order).and_then(|it| self.call(colony, world, it, &arguments(order, words, flag.1)));
            refusal.map(|at| self.refused_flags.remove(at));
            match answer {
                Ok(answer) => {
                    log::info!("The flag {} gives: {answer}", flag.0);
                    colony.missions.order.last_mut().into_iter().for_each(|order| order.flag = Some(mark.clone()));
                }
                Err(cause) => {
                    let cause = match cause.contains("\"confirm\"") {
                        true => "it cannot be undone. If you mean it, name the flag `abandon confirm`".into(),
                        false => cause,
                    };
                    let words = format!("The flag {} gives no order: {cause}", flag.0);
                    refusal.is_none().then(|| log::warn!("{words}"));
                    self.refused_flags.push((flag.clone(), now, words));
                }
            }
        }
        changed.then(|| colony.missions.touch());
        removals
    }
}
