//! How scent passes between rooms.

use std::collections::BTreeMap;

use screeps::RoomName;

use super::{DECAY_PERIOD, PheromoneManager, Pheromones, Swarm};
use crate::world::SIDES;

/// Whether a room has an exit to the north, east, south and west.
pub type Exits = [bool; 4];

/// The room on one side of another, unless the map ends there. Sides are numbered as in [`Exits`].
pub fn neighbour(room: RoomName, side: usize) -> Option<RoomName> {
    room.checked_add(*SIDES.get(side)?)
}

pub(super) fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

impl PheromoneManager {
    /// Spreads the diffusible signals once among `rooms`. Every room draws on its neighbours' old levels, so their
    /// order does not matter. [`Field`](super::Field) also adds the rooms that a scent reaches.
    pub fn apply_diffusion(&self, rooms: &mut BTreeMap<RoomName, Swarm>, exits: impl Fn(RoomName) -> Exits) {
        let open = |name: &RoomName| self.settings.diffuses_in(*name);
        let old: BTreeMap<_, _> =
            rooms.iter().filter(|(name, _)| open(name)).map(|(&name, swarm)| (name, swarm.pheromones)).collect();
        for (&name, swarm) in rooms.iter_mut().filter(|(name, _)| open(name)) {
            let around = std::array::from_fn(|side| {
                let other = neighbour(name, side)?;
                old.get(&other).filter(|_| exits(other)[opposite(side)])
            });
            self.draw_in(&mut swarm.pheromones, around, self.settings.interval_of(name), &mut Default::default());
        }
    }

    /// Lifts `levels` by what flows in over `ticks`, and notes each side's share in `inflow`.
    pub(super) fn draw_in(
        &self,
        levels: &mut Pheromones,
        around: [Option<&Pheromones>; 4],
        ticks: u32,
        inflow: &mut [Pheromones; 4],
    ) {
        let periods = ticks as f32 / DECAY_PERIOD as f32;
        for &(channel, share) in &self.spreading {
            let sources = around.map(|side| side.map(|it| it[channel]).filter(|&it| it > self.faint).unwrap_or(0.0));
            let total: f32 = sources.iter().sum();
            let strongest = sources.iter().fold(0.0, |most, &level| if level > most { level } else { most });
            let ceiling = self.clamp(strongest * self.settings.falloff as f32);
            let level = levels[channel];
            let mut gain_per_source = 0.0;
            if total > 0.0 && ceiling > level {
                levels[channel] = (level + total * share * periods).min(ceiling);
                gain_per_source = (levels[channel] - level) / total;
            }
            for (side, source) in inflow.iter_mut().zip(sources) {
                side[channel] = source * gain_per_source;
            }
        }
    }

    /// Whether a room with these levels gives a neighbour more than a faint scent.
    pub(super) fn carries_over(&self, levels: &Pheromones) -> bool {
        let falloff = self.settings.falloff as f32;
        self.spreading.iter().any(|&(channel, share)| {
            let level = levels[channel];
            level > self.faint && (self.min + level * share).min(level * falloff) > self.faint
        })
    }
}
