//! Six towers that leave the perimeter no weak spot, yet are quick to refill.

use screeps::{RoomXY, StructureType::Tower, constants::*};

use super::{
    Plan, Role,
    draft::Draft,
    slots::{STEP, Slot, Slots},
};

/// The damage at the weakest spot that is worth one more step to refill one tower.
const DAMAGE_PER_STEP: i32 = 10;
const SHORTLIST: usize = 90;
const ROUNDS: usize = 3;

/// What a tower deals to an attacker just outside `rampart`.
fn damage(tower: RoomXY, rampart: RoomXY) -> i32 {
    let (near, far) = (i32::from(TOWER_OPTIMAL_RANGE), i32::from(TOWER_FALLOFF_RANGE));
    let range = (i32::from(tower.get_range_to(rampart)) + 1).clamp(near, far);
    let most_lost = (f64::from(TOWER_POWER_ATTACK) * TOWER_FALLOFF) as i32;
    TOWER_POWER_ATTACK as i32 - most_lost * (range - near) / (far - near)
}

impl Plan {
    /// What all the towers together deal to an attacker at the weakest spot of the perimeter, if there is a perimeter.
    pub fn least_tower_damage(&self) -> Option<u32> {
        let total = |rampart| self.all(Tower).map(|tower| damage(tower.xy, rampart)).sum::<i32>() as u32;
        self.with_role(Role::Perimeter).map(|rampart| total(rampart.xy)).min()
    }
}

pub fn place(draft: &mut Draft, slots: &Slots) {
    let perimeter: Vec<RoomXY> = draft.plan.with_role(Role::Perimeter).map(|rampart| rampart.xy).collect();
    let fire = |tower: RoomXY| -> Vec<i32> { perimeter.iter().map(|&rampart| damage(tower, rampart)).collect() };
    let choices: Vec<(Slot, Vec<i32>)> = slots.free(draft).take(SHORTLIST).map(|slot| (slot, fire(slot.xy))).collect();
    let mut total = vec![0; perimeter.len()];
    let shift = |total: &mut [i32], fire: &[i32], sign: i32| {
        total.iter_mut().zip(fire).for_each(|(sum, hit)| *sum += sign * hit)
    };
    draft.plan.all(Tower).for_each(|tower| shift(&mut total, &fire(tower.xy), 1));

    // The first round adds towers one by one. Later rounds move each to where it best helps the others.
    let mut chosen: Vec<Option<usize>> = vec![None; draft.lacks(Tower)];
    for turn in (0..chosen.len()).cycle().take(ROUNDS * chosen.len()) {
        if let Some(old) = chosen[turn].take() {
            shift(&mut total, &choices[old].1, -1);
        }
        chosen[turn] = (0..choices.len()).filter(|&index| !chosen.contains(&Some(index))).min_by_key(|&index| {
            let (slot, fire) = &choices[index];
            let weakest = total.iter().zip(fire).map(|(sum, hit)| sum + hit).min().unwrap_or(0);
            // The mean breaks ties while two weak spots lie opposite each other.
            let mean = fire.iter().sum::<i32>() / fire.len().max(1) as i32;
            slot.price as i32 * DAMAGE_PER_STEP / STEP as i32 - weakest - mean / 4
        });
        if let Some(new) = chosen[turn] {
            shift(&mut total, &choices[new].1, 1);
        }
    }

    // The first tower guards the first spawn, long before there is a perimeter.
    let mut towers: Vec<Slot> = chosen.into_iter().flatten().map(|index| choices[index].0).collect();
    towers.sort_by_key(|slot| draft.site.from_spawn.distance[slot.xy]);
    towers.into_iter().for_each(|slot| slots.build(draft, slot, Tower, Role::Core));
}
