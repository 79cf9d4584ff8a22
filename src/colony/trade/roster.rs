//! Which operators there are, where they live and what they learn. Creating and teaching one spends power levels that
//! are dear to win back, so both wait for the `createPowerCreeps` setting.

use screeps::{POWER_CREEP_MAX_LEVEL, PowerType, PowerType::*, StructureType};

use crate::nest::Nest;
use crate::pheromone::Field;
use crate::settings::Settings;
use crate::world::{Command, Operation, Operator, Room, World, at};

/// The operator's level at which each level of a power can be learnt.
const EARLY: [u8; 5] = [0, 2, 7, 14, 22];
const LATE: [u8; 5] = [10, 11, 12, 14, 22];
/// The most useful first.
const CURRICULUM: [(PowerType, [u8; 5]); 9] = [
    (RegenSource, LATE),
    (GenerateOps, EARLY),
    (OperateExtension, EARLY),
    (OperateFactory, EARLY),
    (OperateLab, EARLY),
    (OperatePower, LATE),
    (OperateTower, EARLY),
    (OperateSpawn, EARLY),
    (RegenMineral, LATE),
];
/// Another operator is created once the others have reached this level, by which they have most of their worth.
const GROWN: u8 = 15;

pub(super) fn next_order(nests: &[Nest], field: &Field, settings: &Settings, world: &World) -> Option<Command> {
    if !settings.uses_power_creeps() {
        return None;
    }
    let home = |operator: &Operator| {
        let lives_in = |it: &&Nest| it.census.members.iter().any(|ant| Some(ant.id) == operator.creep);
        world.rooms.get(&nests.iter().find(lives_in)?.name)
    };
    let homes: Vec<_> = world.operators.iter().filter_map(home).map(|room| room.name).collect();
    let nests = nests.iter().filter_map(|nest| world.rooms.get(&nest.name));
    let vacant = nests.filter(|room| !homes.contains(&room.name) && field.scent(room.name).danger < 2);
    let vacant = vacant.filter_map(|room| Some((room, room.ours(StructureType::PowerSpawn).next()?)));
    let order = |name: &str, task| Some(Command::Operate { name: name.into(), task });

    if let Some(operator) = world.operators.iter().find(|operator| operator.can_spawn) {
        let skill = operator.skill(OperateFactory).map_or(0, |skill| skill.level);
        let best = vacant.clone().min_by_key(|(room, _)| (factory_level(room) != skill, factory_level(room)));
        if let Some((room, spawn)) = best {
            return order(&operator.name, Operation::Spawn(at(room.name, spawn.xy)));
        }
    }
    let used: u32 = world.operators.iter().map(|operator| u32::from(operator.level) + 1).sum();
    let free = world.gpl.saturating_sub(used);
    if free == 0 || !settings.create_power_creeps {
        return None;
    }
    if vacant.count() > 0 && world.operators.iter().all(|operator| operator.level >= GROWN) {
        // An operator with no power is of no use, so the level for its first is saved up too.
        let mut names = (1..).map(|number| format!("operator{number}"));
        let name = names.find(|name| world.operators.iter().all(|operator| operator.name != *name))?;
        return order(&name, Operation::Create).filter(|_| free >= 2);
    }
    let lessons = world.operators.iter().filter_map(|it| Some((it, lesson(it, factory_level(home(it)?))?)));
    let (pupil, power) = lessons.min_by_key(|(operator, _)| operator.level)?;
    order(&pupil.name, Operation::Learn(power))
}

fn factory_level(room: &Room) -> u8 {
    room.ours(StructureType::Factory).next().map_or(0, |factory| factory.level)
}

/// A factory answers only to the level that first operated it, so that skill is never raised past its home's.
pub(super) fn lesson(operator: &Operator, factory_level: u8) -> Option<PowerType> {
    let can_learn = |(power, needs): &(PowerType, [u8; 5])| {
        let known = operator.skill(*power).map_or(0, |skill| skill.level);
        let outgrows_factory = *power == OperateFactory && factory_level > 0 && known >= factory_level;
        !outgrows_factory && needs.get(usize::from(known)).is_some_and(|&need| operator.level >= need)
    };
    let power = CURRICULUM.into_iter().find(can_learn)?.0;
    (u32::from(operator.level) < POWER_CREEP_MAX_LEVEL).then_some(power)
}
