//! Towers: a reflex outside the field.

use screeps::{StructureType, TOWER_ENERGY_COST};

use crate::nest::View;
use crate::world::{Command, at};

pub(super) fn fire(view: &View, commands: &mut Vec<Command>) {
    let room = view.room;
    let wounded =
        view.world.creeps.iter().find(|creep| creep.hits < creep.hits_max && creep.pos.room_name() == room.name);
    for tower in room.ours(StructureType::Tower).filter(|tower| tower.energy >= TOWER_ENERGY_COST) {
        let tower = at(room.name, tower.xy);
        match (room.hostiles().min_by_key(|hostile| hostile.pos.get_range_to(tower)), wounded) {
            (Some(enemy), _) => commands.push(Command::TowerAttack { tower, enemy: enemy.pos }),
            (None, Some(creep)) => commands.push(Command::TowerHeal { tower, creep: creep.id }),
            (None, None) => {}
        }
    }
}
