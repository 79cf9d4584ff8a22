//! What a nest measures of itself, and the need for each economic signal that follows.

use super::{Needs, Signal};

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
    pub nursery_fill: f32,
    /// The worth of the most pressing site or repair, from 0 to 100.
    pub best_job: f32,
    /// Energy at hand that nothing is waiting for, as a share of a full feeder or of a rich storage.
    pub glut: f32,
    pub controller_progress: f32,
    /// The share of the downgrade timer that is left.
    pub downgrade_timer: f32,
    /// Income less the upkeep of the ants, in energy each tick.
    pub surplus: f32,
    /// Whether the storage is so full that more energy would be of no use.
    pub larder_full: bool,
}

/// The surplus at which the need to expand is greatest, and that need.
const AMPLE_SURPLUS: f32 = 30.0;
const MOST_EXPAND: f32 = 60.0;

impl Metrics {
    pub fn needs(&self) -> Needs {
        let when = |condition: bool, need: f32| if condition { need } else { 0.0 };
        let share = |value: f32| value.clamp(0.0, 1.0);
        let mut needs = Needs::default();
        needs[Signal::Harvest] =
            4.0 + when(self.sources_hold_energy, 3.0) + when(self.unmined > 0.0, 20.0 + 50.0 * share(self.unmined));
        if self.larder_full {
            needs[Signal::Harvest] = 0.0;
        }
        needs[Signal::Logistics] = 10.0 + 50.0 * share(self.backlog) + when(self.nursery_fill < 0.5, 15.0);
        needs[Signal::Build] = self.best_job;
        needs[Signal::Upgrade] = match self.downgrade_timer {
            ..0.3 => 100.0,
            _ => 25.0 + when(self.controller_progress < 0.5, 3.0) + 45.0 * share(self.glut),
        };
        needs[Signal::Expand] = MOST_EXPAND * share(self.surplus / AMPLE_SURPLUS);
        needs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_measure_raises_its_own_need_and_no_other() {
        let calm = Metrics { nursery_fill: 1.0, controller_progress: 0.9, downgrade_timer: 1.0, ..Metrics::default() };
        let cases = [
            (Metrics { sources_hold_energy: true, ..calm }, Signal::Harvest),
            (Metrics { unmined: 0.1, ..calm }, Signal::Harvest),
            (Metrics { backlog: 0.2, ..calm }, Signal::Logistics),
            (Metrics { nursery_fill: 0.49, ..calm }, Signal::Logistics),
            (Metrics { best_job: 40.0, ..calm }, Signal::Build),
            (Metrics { controller_progress: 0.49, ..calm }, Signal::Upgrade),
            (Metrics { glut: 0.5, ..calm }, Signal::Upgrade),
            (Metrics { downgrade_timer: 0.2, ..calm }, Signal::Upgrade),
            (Metrics { surplus: 10.0, ..calm }, Signal::Expand),
        ];
        for (metrics, raised) in cases {
            for (signal, need) in metrics.needs() {
                assert_eq!(need > calm.needs()[signal], signal == raised, "{signal:?} under {metrics:?}");
            }
        }
    }
}
