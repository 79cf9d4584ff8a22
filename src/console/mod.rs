//! What a player sees of the colony and can ask of it: commands, the watchdog, visuals, stats and the live page's
//! frames. All of it takes plain data and gives text.

mod alerts;
mod call;
mod commands;
mod flags;
mod frame;
mod inspect;
mod missions;
mod orders;
mod rebuild;
mod stats;
mod steer;
mod symptoms;
#[cfg(test)]
mod tests;
mod text;
mod trouble;
mod tune;
pub mod visuals;
mod watchdog;
mod why;

pub use self::alerts::Alerts;
use self::call::{Answer, Call, Command};
pub use self::commands::command_names;
pub use self::flags::names_an_order;
pub use self::frame::FRAME_FORMAT;
use self::frame::{Framing, Lease};
pub use self::stats::{Gauges, STATS_SEGMENT, STATS_TICKS, ScriptReport};
pub use self::text::bar;
pub use self::watchdog::Watchdog;
use crate::colony::Colony;
use crate::settings::Tuning;
use crate::world::World;

#[derive(Default)]
pub struct Console {
    pub tuning: Tuning,
    pub watchdog: Watchdog,
    pub gauges: Gauges,
    /// What is not being saved, a line for each.
    pub unsaved: Vec<String>,
    pub script: Option<ScriptReport>,
    /// Whether the stored orders are still awaited, so that a new one would be overwritten.
    pub is_loading: bool,
    /// Each flag that gave no order, with when it was last tried and what was said of it.
    refused_flags: Vec<((String, screeps::Position), u32, String)>,
    lease: Option<Lease>,
    framing: Framing,
}

impl Console {
    pub fn new(tuning: Tuning, watchdog: Watchdog) -> Self {
        Self { tuning, watchdog, ..Self::default() }
    }

    /// Runs `ants.NAME(...)`, whose arguments are a JSON list. The answer is plain text, which may quote other players.
    pub fn run(&mut self, colony: &mut Colony, world: &World, name: &str, arguments: &str) -> String {
        let answer =
            commands::find(name).and_then(|command| self.call(colony, world, command, &command.read(arguments)?));
        answer.unwrap_or_else(|refusal| format!("Nothing was done: {refusal}"))
    }

    fn call(
        &mut self,
        colony: &mut Colony,
        world: &World,
        command: &'static Command,
        arguments: &[serde_json::Value],
    ) -> Answer {
        (command.run)(&mut Call { console: self, colony, world, command, arguments })
    }

    /// Hands the settings in force to all that obey them.
    pub fn apply_settings(&self, colony: &mut Colony, now: u32) {
        colony.settings = self.tuning.current().clone();
        log::set_max_level(colony.settings.log_level);
        if let Err(problem) = colony.field.set_settings(&colony.settings.swarm, now) {
            log::error!("settings: swarm.{problem}");
        }
    }
}
