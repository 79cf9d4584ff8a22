//! Lays `peril` where enemies cost us energy: dead ants with their loads, time in flight, and a raider's return.

use screeps::RoomName;

use crate::ant::{Mind, State};
use crate::atlas::Atlas;
use crate::pheromone::{Field, Slow};
use crate::rules::Body;
use crate::world::{Creep, CreepId, Room, World};

const ENERGY_PER_POINT: f32 = 200.0;
/// No one death tells more, however large the ant.
const MOST_PER_DEATH: f32 = 6.0;
/// What an ant would have earned in a tick that it spends in flight.
const FLIGHT_ENERGY: f32 = 2.0;
/// Invaders come when enough has been harvested, and have no habits to be learnt.
const INVADER_SHARE: f32 = 0.5;
/// A player's armed visit lays the first figure. In a room that still smells of one, it adds the second, up to the third.
const VISIT: [f32; 3] = [4.0, 22.0, 42.0];
/// Small losses are added up for this long.
const TALLY_TICKS: u32 = 10;

#[derive(Default)]
pub(super) struct Losses {
    /// The ants that were among enemies on the last tick: where, and what the death of each would lay.
    at_risk: Vec<(CreepId, RoomName, f32)>,
    tally: Vec<(RoomName, f32)>,
}

/// Keepers are no loss to enemies: their price is in the forecast, and `payoff` corrects that.
fn blame(room: &Room) -> Option<f32> {
    let armed = room.hostiles().filter(|foe| foe.might.is_armed() && !foe.is_keeper());
    armed.map(|foe| if foe.is_invader() { INVADER_SHARE } else { 1.0 }).reduce(f32::max)
}

fn worth(creep: &Creep, now: u32) -> f32 {
    let body = Body::of(creep.limbs.iter().map(|limb| limb.part));
    body.cost() as f32 * creep.life_left(now).saturating_sub(1) as f32 / body.lifetime() as f32 + creep.load() as f32
}

impl Losses {
    /// Call before the atlas takes in this tick's rooms, and before the dead are forgotten.
    pub fn count(&mut self, world: &World, atlas: &Atlas, minds: &[Mind], field: &mut Field) {
        let now = world.time;
        let dead = self.at_risk.drain(..).filter(|(id, ..)| world.creep(*id).is_none());
        dead.for_each(|(_, room, points)| field.add_scent(room, Slow::Peril, points, now));
        for room in world.rooms.values() {
            let known = atlas.get(room.name);
            if room.our_controller().is_none() && room.is_fortified() {
                field.raise_scent(room.name, Slow::Peril, 100.0, now);
            }
            let Some(share) = blame(room) else { continue };
            let (peril, [first, again, most]) = (field.scent(room.name)[Slow::Peril], VISIT);
            if share == 1.0 && known.is_some_and(|entry| entry.menace_at(now).is_none()) {
                field.raise_scent(
                    room.name,
                    Slow::Peril,
                    if peril > first / 2.0 { (peril + again).min(most) } else { first },
                    now,
                );
            }
            let here = minds.iter().filter_map(|mind| Some((mind, world.creep(mind.id)?)));
            for (mind, creep) in
                here.filter(|(_, creep)| creep.pos.room_name() == room.name && creep.life_left(now) > 1)
            {
                self.at_risk.push((
                    creep.id,
                    room.name,
                    share * (worth(creep, now) / ENERGY_PER_POINT).min(MOST_PER_DEATH),
                ));
                let fleeing = mind.state == State::Fleeing && creep.body.work + creep.body.carry > 0;
                self.tally.extend(fleeing.then_some((room.name, share * FLIGHT_ENERGY / ENERGY_PER_POINT)));
            }
        }
        while let Some(&(room, _)) = self.tally.first().filter(|_| now.is_multiple_of(TALLY_TICKS)) {
            field.add_scent(room, Slow::Peril, self.tally.extract_if(.., |it| it.0 == room).map(|it| it.1).sum(), now);
        }
    }
}
