//! The record of how an ant weighed its drives.

use std::fmt;

use crate::pheromone::Posture;
use crate::work::Drive;

const MOST_DRIVES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choice {
    /// The weightiest first.
    pub urges: [Option<Urge>; MOST_DRIVES],
    /// The drive that set its state. With none, it does its caste's plain work.
    pub taken: Option<Drive>,
    /// Its nest's, which shifted the thresholds.
    pub posture: Posture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Urge {
    pub drive: Drive,
    pub stimulus: f32,
    pub threshold: f32,
}

impl Urge {
    /// From 1 up, the drive is roused.
    pub fn weight(self) -> f32 {
        self.stimulus / self.threshold
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Its drives, under the posture {}:", self.posture)?;
        let mut chosen = false;
        for urge @ Urge { drive, stimulus, threshold } in self.urges.iter().flatten() {
            let fate = match self.taken {
                Some(taken) if taken == *drive => "taken",
                _ if urge.weight() < 1.0 => "too faint",
                _ if chosen => "outweighed",
                _ => "no work for it",
            };
            chosen |= self.taken == Some(*drive);
            let (signal, weight) = (drive.signal(), urge.weight());
            write!(formatter, "\n  {drive}: {signal} {stimulus:.1} against {threshold:.1} weighs {weight:.2}, {fate}")?;
        }
        Ok(())
    }
}
