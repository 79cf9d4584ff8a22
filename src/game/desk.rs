//! The console's share of `Memory.formicary`: live settings, the watchdog's cases and the live page's frame.

use js_sys::{Array, JsString};

use super::node::{load, ours, remove, store};
use crate::colony::Colony;
use crate::console::{Alerts, Console, Watchdog};
use crate::settings::{Settings, Tuning};
use crate::world::World;

const TUNING: &str = "tuning";
const WATCHDOG: &str = "watchdog";
const ALERTS: &str = "alerts";
const FRAME: &str = "frame";

pub struct Desk {
    pub console: Console,
    alerts: Alerts,
    deployed: Settings,
    /// The live settings as `Memory` last showed them.
    shown: Option<String>,
    /// Whether `Memory` may hold a frame.
    framed: bool,
    /// They stay JavaScript strings, so only those that change cross the boundary.
    frame_parts: Array,
}

impl Desk {
    pub fn open(deployed: Settings) -> Self {
        let watchdog = load(WATCHDOG).map_or_default(|json| Watchdog::from_json(&json));
        let console = Console::new(restore(&deployed, load(TUNING)), watchdog);
        let alerts = load(ALERTS).map_or_default(|json| Alerts::from_json(&json));
        let mut desk = Self { console, alerts, deployed, shown: None, framed: true, frame_parts: Array::new() };
        desk.write_tuning();
        desk
    }

    /// Takes in a player's edit of the live settings, or their deletion.
    pub fn read_tuning(&mut self, colony: &mut Colony, now: u32) {
        let found = load(TUNING);
        if found == self.shown {
            return;
        }
        self.console.tuning = restore(&self.deployed, found);
        for difference in colony.settings.differences(self.console.tuning.current()) {
            log::info!("Memory.formicary.{TUNING} has changed: {difference}");
        }
        self.console.apply_settings(colony, now);
        self.write_tuning();
    }

    pub fn write_tuning(&mut self) {
        let tuning = &self.console.tuning;
        store(TUNING, tuning.has_changes().then(|| tuning.to_json()));
        self.shown = load(TUNING);
    }

    pub fn watch_over(&mut self, colony: &Colony, world: &World) {
        if Watchdog::is_due(world.time) {
            self.console.watchdog.make_round(colony, world);
            store(WATCHDOG, Some(self.console.watchdog.to_json()));
        }
        if Alerts::is_due(world.time) {
            let before = self.alerts.clone();
            if let Some(mail) =
                self.alerts.review(colony, world, &self.console.watchdog).filter(|_| colony.settings.notify)
            {
                screeps::game::notify(&mail, None);
            }
            if self.alerts != before {
                store(ALERTS, Some(self.alerts.to_json()));
            }
        }
    }

    /// The frame is kept as text, which is all that a server's websocket can follow in `Memory`.
    pub fn feed_page(&mut self, colony: &Colony, world: &World) {
        let Some(parts) = self.console.frame(colony, world) else {
            if std::mem::take(&mut self.framed) {
                remove(&ours(), &FRAME.into());
            }
            return;
        };
        for (at, part) in (0..).zip(parts).filter_map(|(at, part)| Some((at, part?))) {
            self.frame_parts.set(at, part.into());
        }
        let frame = JsString::from("{").concat(&self.frame_parts.join(",")).concat(&"}".into());
        ours().set_child(&FRAME.into(), &frame);
        self.framed = true;
    }
}

fn restore(deployed: &Settings, saved: Option<String>) -> Tuning {
    let Some(saved) = saved else { return Tuning::new(deployed.clone()) };
    let (tuning, problems) = Tuning::restore(deployed.clone(), &saved);
    problems.iter().for_each(|problem| log::warn!("Mended Memory.formicary.{TUNING}: {problem}"));
    // Changes that have since been deployed must not override the next edit of deploy.toml.
    if tuning.differences().is_empty() { Tuning::new(deployed.clone()) } else { tuning }
}
