//! The table of commands. A new one is a row here, a function of a [`Call`], and an example in `docs/console.md`.

use super::call::{Answer, Call, Command};
use super::{frame, inspect, missions, orders, rebuild, stats, steer, text, tune, why};
use crate::pheromone::{brief, choose};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    Command { name: "status", parameters: &[], run: inspect::status,
        about: "every nest at a glance, and whatever is stalling one", example: "" },
    Command { name: "why", parameters: &["roomOrCreep?"], run: why::why,
        about: "why a room has its posture, or a creep its state", example: r#""W1N1""# },
    Command { name: "pheromones", parameters: &["room?"], run: inspect::pheromones,
        about: "the signals of every scented room, or of one in detail", example: r#""W1N1""# },
    Command { name: "history", parameters: &["room?"], run: inspect::history,
        about: "a room's recent signals and postures", example: r#""W1N1""# },
    Command { name: "tune", parameters: &["setting?", "value?"], run: tune::tune,
        about: "changes a setting now and for good, or shows one or all", example: r#""decayFactors.defense", 0.9"# },
    Command { name: "config", parameters: &[], run: tune::config,
        about: "what differs from the deployed settings, as lines for deploy.toml", example: "" },
    Command { name: "undo", parameters: &["all?"], run: tune::undo,
        about: "takes back the last change of settings, or all of them", example: r#""all""# },
    Command { name: "pin", parameters: &["room", "signalOrPosture", "value?", "ticks?"], run: steer::pin,
        about: "holds a signal at a level, or a posture if the value is true", example: r#""W1N1", "build", 80, 500"# },
    Command { name: "unpin", parameters: &["room?", "signalOrPosture?"], run: steer::unpin,
        about: "lifts one pin, or all of a room's", example: r#""W1N1", "build""# },
    Command { name: "deposit", parameters: &["room", "signal", "amount"], run: steer::deposit,
        about: "adds to a signal, custom or built in", example: r#""W1N1", "defense", 40"# },
    Command { name: "fire", parameters: &["room", "event", "countOrStructure?", "danger?"], run: steer::fire,
        about: "fires a hook by hand", example: r#""W1N1", "hostileDetected", 4, 2"# },
    Command { name: "claim", parameters: &["room"], run: orders::claim,
        about: "founds a nest there next", example: r#""W2N2""# },
    Command { name: "abandon", parameters: &["room", "confirm?"], run: orders::abandon,
        about: "empties a nest and gives it up; it asks first", example: r#""W1N1""# },
    Command { name: "mine", parameters: &["room", "always?"], run: orders::mine,
        about: "makes a room a remote always, or with false never", example: r#""W2N1", false"# },
    Command { name: "avoid", parameters: &["room"], run: orders::avoid,
        about: "keeps every route, remote and scout out of a room", example: r#""W2N2""# },
    Command { name: "guard", parameters: &["room", "soldiers?"], run: orders::guard,
        about: "keeps soldiers in a room", example: r#""W2N1""# },
    Command { name: "walls", parameters: &["room", "hits"], run: orders::walls,
        about: "sets the height of a nest's ramparts", example: r#""W1N1", 500000"# },
    Command { name: "dismantle", parameters: &["target", "x?", "y?"], run: orders::dismantle,
        about: "takes down a structure, a tile, or all in a room that is not ours", example: r#""W2N1", 20, 31"# },
    Command { name: "loot", parameters: &["room"], run: orders::loot,
        about: "carries home what lies in a room", example: r#""W2N1""# },
    Command { name: "send", parameters: &["room", "resource", "amount"], run: orders::send,
        about: "sends goods by terminal to anyone's room", example: r#""W5N5", "energy", 50000"# },
    Command { name: "sell", parameters: &["resource", "amount", "leastPrice?"], run: orders::sell,
        about: "sells on the market", example: r#""K", 5000, 2.5"# },
    Command { name: "buy", parameters: &["resource", "amount", "mostPrice?"], run: orders::buy,
        about: "buys on the market, within the spending cap", example: r#""H", 3000, 4"# },
    Command { name: "keep", parameters: &["resource", "amount"], run: orders::keep,
        about: "never sells below this stock", example: r#""XGH2O", 20000"# },
    Command { name: "orders", parameters: &[], run: orders::list,
        about: "each order, with its progress or what blocks it", example: "" },
    Command { name: "cancel", parameters: &["order"], run: orders::cancel,
        about: "withdraws an order, by its number or its word", example: r#""guard""# },
    Command { name: "missions", parameters: &[], run: missions::list,
        about: "all that goes on outside the nests, with its stage, crew, cost and return", example: "" },
    Command { name: "attack", parameters: &["room"], run: missions::attack,
        about: "begins a campaign against a stronghold or a player's room", example: r#""W2N2""# },
    Command { name: "recall", parameters: &["room"], run: missions::recall,
        about: "ends a campaign, and brings its ants home", example: r#""W2N2""# },
    Command { name: "nuke", parameters: &["room"], run: missions::nuke,
        about: "loads a nuker, and launches one nuke at a room", example: r#""W2N2""# },
    Command { name: "rebuild", parameters: &["room", "permitted?"], run: rebuild::rebuild,
        about: "lets a base that the bot did not lay out be moved to a fresh plan; false stops that", example: r#""W1N1""# },
    Command { name: "visuals", parameters: &["layer?", "on?"], run: tune::visuals,
        about: "switches panel, map, trails, plan or all; the map also takes a signal", example: r#""panel", true"# },
    Command { name: "log", parameters: &["level?"], run: tune::log,
        about: "sets the log level: off, error, warn, info, debug or trace", example: r#""debug""# },
    Command { name: "stats", parameters: &[], run: stats::stats,
        about: "the figures for Grafana as JSON, with every scented room", example: "" },
    Command { name: "watch", parameters: &["room?", "ticks?", "creep?"], run: frame::watch,
        about: "feeds the live page; `formicary watch` types it for you", example: r#""W1N1", 20"# },
    Command { name: "help", parameters: &["command?"], run: help,
        about: "this list, or an example of one command", example: r#""pin""# },
];

pub fn command_names() -> Vec<&'static str> {
    COMMANDS.iter().map(|command| command.name).collect()
}

pub fn find(name: &str) -> Result<&'static Command, String> {
    choose("command", &brief(name), &command_names()).map(|index| &COMMANDS[index])
}

fn help(call: &mut Call) -> Answer {
    if call.has(0) {
        let command = find(call.word(0)?.trim_start_matches("ants.").trim_end_matches("()"))?;
        return Ok(format!("{}: {}.\nFor example: {}", command.usage(), command.about, command.example()));
    }
    let rows = COMMANDS.iter().map(|command| vec![command.usage(), command.about.to_owned()]);
    Ok(text::table(rows) + "\nA ? marks what may be left out. Names may be in any letter case.")
}
