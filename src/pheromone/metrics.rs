//! What a nest measures of itself, and the need for each economic signal that follows.

use super::{Needs, Scent, Signal};

/// Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Metrics {
    /// The share of its sources' yield that nobody is mining.
    pub unmined: f32,
    /// Whether any source holds energy.
    pub sources_hold_energy: bool,
    /// Energy waiting at the mines beyond what haulers are coming for, as a share of what they can hold.
    pub backlog: f32,
    /// How full the spawns and extensions are.
    pub spawn_fill: f32,
    /// The worth of the most pressing site or repair, from 0 to 100.
    pub best_job: f32,
    /// Energy at hand that nothing is waiting for, as a share of a full feeder or of a rich storage.
    pub glut: f32,
    pub controller_progress: f32,
    /// Whether the downgrade timer has run so low that the controller must be rescued.
    pub downgrading: bool,
    /// Income less the upkeep of the ants, in energy each tick.
    pub surplus: f32,
    /// Whether the storage is so full that more energy would be of no use.
    pub larder_full: bool,
    /// Whether a nest's only spawn has nothing to lay, and so could have manned another mine.
    pub idle_spawn: bool,
    /// The share of haulers with nothing to fetch, and of upgraders with nothing to spend.
    pub idle_haulers: f32,
    pub starved_upgraders: f32,
    /// Whether a site is the most pressing job, and nobody is building.
    pub neglected: bool,
}

/// The surplus at which the need to expand is greatest, and that need.
const AMPLE_SURPLUS: f32 = 30.0;
const MOST_EXPAND: f32 = 60.0;

/// The most that feedback adds to each signal's plain need.
const MOST_CORRECTION: [(Signal, f32); 4] =
    [(Signal::Harvest, 25.0), (Signal::Logistics, 45.0), (Signal::Build, 10.0), (Signal::Upgrade, 25.0)];
/// Feedback never lifts `build` to where everything is built, repaying or not.
const MOST_CORRECTED_BUILD: f32 = 80.0;

impl Metrics {
    /// Each need is its signal's scent plus its error, within bounds. So a signal keeps rising for as long as the
    /// outcome falls short and falls while it overshoots, as fast as its decay lets it.
    pub fn needs(&self, scent: Scent) -> Needs {
        let mut needs = self.plain_needs();
        for (signal, most) in MOST_CORRECTION {
            let plain = needs[signal];
            let most = if signal == Signal::Build { most.min(MOST_CORRECTED_BUILD - plain).max(0.0) } else { most };
            if plain > 0.0 {
                needs[signal] = (scent[signal] + self.error(signal)).min(plain + most).max(plain);
            }
        }
        needs
    }

    /// How far the outcome is from the forecast, in points of need.
    fn error(&self, signal: Signal) -> f32 {
        match signal {
            Signal::Harvest if self.idle_spawn => 25.0,
            Signal::Harvest => -1.0,
            Signal::Logistics => 8.0 * (self.backlog.min(1.0) - 0.25) - 25.0 * self.idle_haulers,
            Signal::Build if self.neglected => 2.0,
            Signal::Upgrade => 5.0 * (self.glut.clamp(0.0, 1.0) - 0.6) - 12.0 * self.starved_upgraders,
            _ => -4.0,
        }
    }

    /// What a snapshot calls for.
    fn plain_needs(&self) -> Needs {
        let when = |condition: bool, need: f32| if condition { need } else { 0.0 };
        let share = |value: f32| value.clamp(0.0, 1.0);
        let mut needs = Needs::default();
        needs[Signal::Harvest] =
            4.0 + when(self.sources_hold_energy, 3.0) + when(self.unmined > 0.0, 20.0 + 50.0 * share(self.unmined));
        if self.larder_full {
            needs[Signal::Harvest] = 0.0;
        }
        needs[Signal::Logistics] = 10.0 + 35.0 * share(self.backlog) + when(self.spawn_fill < 0.5, 12.0);
        needs[Signal::Build] = self.best_job;
        needs[Signal::Upgrade] = match self.downgrading {
            true => 100.0,
            false => 25.0 + when(self.controller_progress < 0.5, 3.0) + 35.0 * share(self.glut),
        };
        needs[Signal::Expand] = MOST_EXPAND * share(self.surplus / AMPLE_SURPLUS);
        needs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logistics_rises_while_a_backlog_lasts_and_falls_while_haulers_idle() {
        let settle = |mut scent: Scent, metrics: Metrics| {
            (0..500).for_each(|_| {
                scent[Signal::Logistics] += 0.09 * (metrics.needs(scent)[Signal::Logistics] - scent[Signal::Logistics])
            });
            scent
        };
        let short = Metrics { backlog: 0.4, spawn_fill: 1.0, ..Metrics::default() };
        let risen = settle(Scent::default(), short);
        assert!(risen[Signal::Logistics] > short.plain_needs()[Signal::Logistics] + 40.0);
        let held = settle(risen, Metrics { backlog: 0.25, ..short })[Signal::Logistics];
        let fallen = settle(risen, Metrics { backlog: 0.0, idle_haulers: 0.2, ..short })[Signal::Logistics];
        assert!(held > 60.0 && fallen < 11.0, "{held}, {fallen}");
    }

    #[test]
    fn each_measure_raises_its_own_need_and_no_other() {
        let calm = Metrics { spawn_fill: 1.0, controller_progress: 0.9, ..Metrics::default() };
        let cases = [
            (Metrics { sources_hold_energy: true, ..calm }, Signal::Harvest),
            (Metrics { unmined: 0.1, ..calm }, Signal::Harvest),
            (Metrics { backlog: 0.2, ..calm }, Signal::Logistics),
            (Metrics { spawn_fill: 0.49, ..calm }, Signal::Logistics),
            (Metrics { best_job: 40.0, ..calm }, Signal::Build),
            (Metrics { controller_progress: 0.49, ..calm }, Signal::Upgrade),
            (Metrics { glut: 0.5, ..calm }, Signal::Upgrade),
            (Metrics { downgrading: true, ..calm }, Signal::Upgrade),
            (Metrics { surplus: 10.0, ..calm }, Signal::Expand),
        ];
        for (metrics, raised) in cases {
            for (signal, need) in metrics.plain_needs() {
                assert_eq!(need > calm.plain_needs()[signal], signal == raised, "{signal:?} under {metrics:?}");
            }
        }
    }
}
