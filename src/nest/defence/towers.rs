//! Towers: a reflex outside the field. They fire only where they can kill, and otherwise heal and hold the ramparts.

use std::rc::Rc;

use screeps::{
    CREEP_LIFE_TIME, Position, RAMPART_DECAY_AMOUNT, RoomXY, StructureType, TOWER_ENERGY_COST, TOWER_POWER_ATTACK,
    TOWER_POWER_HEAL, TOWER_POWER_REPAIR,
};

use super::incursion::foes;
use crate::geometry::SortSmall;
use crate::nest::{Nest, View};
use crate::rules::{Body, Might};
use crate::trail::towers_at;
use crate::world::{Command, Kind, Room, Stranger, Structure, Target, at, reaches};

/// A kill that would take longer is not begun.
const LONGEST_KILL: u32 = 60;
/// What may be spent on one that could still run for the exit, as a share of what it cost its owner.
const GAMBLE_SHARE: u32 = 8;
const BAIT_ENERGY: u32 = 120;
/// Repairs leave this much in a tower, for the kill that soldiers make possible.
const KEPT_FOR_KILLS: u32 = 200;
/// Towers mend a struck rampart that would otherwise fall within this long. Builders do it for less.
const HOLD_TICKS: u32 = 300;
const FRAIL_CHECK_TICKS: u32 = 20;

#[derive(Default)]
pub(super) struct Towers {
    /// The energy spent on each enemy that still lives, and when it dies of age.
    spent: Vec<(Rc<str>, u32, u32)>,
    pub doing: &'static str,
}

fn loaded(room: &Room) -> impl Iterator<Item = &Structure> + Clone {
    room.ours(StructureType::Tower).filter(|tower| tower.energy >= TOWER_ENERGY_COST)
}

pub(super) fn work(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let (room, now) = (view.room, view.now());
    let towers = &mut nest.defence.towers;
    if loaded(room).next().is_none() {
        towers.doing = "none has energy";
        return;
    }
    let here = view.world.creeps.iter().filter(|it| it.hits < it.hits_max && it.pos.room_name() == room.name);
    let patient = here
        .max_by_key(|creep| (Body::of(creep.limbs.iter().map(|it| it.part)).attack > 0, creep.hits_max - creep.hits));
    let checks_frail = room.changed_at == now || now.is_multiple_of(FRAIL_CHECK_TICKS);
    if nest.defence.incursion.is_none() && patient.is_none() && !checks_frail {
        return;
    }
    let mut battery = Battery { room, idle: loaded(room).collect(), commands };
    towers.doing = "holding fire, since nothing would die of it";
    if let Some((foe, damage)) = towers.choose(view) {
        let enemy = foe.pos;
        let shots =
            battery.spend(enemy.xy(), TOWER_POWER_ATTACK, damage, 0, |tower| Command::TowerAttack { tower, enemy });
        towers.charge(foe, shots * TOWER_ENERGY_COST, now);
        nest.board.garrison.target = Some(enemy);
        towers.doing = "firing on the enemy that dies soonest";
    }
    if let Some(patient) = patient {
        let heal = |tower| Command::TowerHeal { tower, creep: patient.id };
        battery.spend(patient.pos.xy(), TOWER_POWER_HEAL, patient.hits_max - patient.hits, 0, heal);
    }
    let struck = nest.defence.incursion.as_ref().and_then(|incursion| incursion.struck.first());
    if let Some(it) =
        struck.filter(|it| it.hits < it.peak && it.hits / it.damage < HOLD_TICKS && view.peace_left() == 0)
        && battery.mend(it.kind, it.xy, it.peak - it.hits) > 0
    {
        towers.doing = "mending the rampart that would fall first";
    }
    // A new rampart has one hit, and its first decay would destroy it.
    let frail = |rampart: &&Structure| checks_frail && rampart.hits <= RAMPART_DECAY_AMOUNT;
    for rampart in room.ours(StructureType::Rampart).filter(frail) {
        battery.mend(rampart.kind, rampart.xy, 1);
    }
}

impl Towers {
    /// The enemy that dies soonest under everything that can reach it, and the damage to send at it.
    fn choose<'a>(&self, view: &View<'a>) -> Option<(&'a Stranger, u32)> {
        let room = view.room;
        let soldiers = view.world.creeps.iter().filter(|it| it.body.attack + it.body.ranged > 0 && !it.spawning);
        let kills = foes(view).filter_map(|foe| {
            let range = |pos: Position| pos.get_range_to(foe.pos);
            let near = soldiers.clone().filter(|soldier| reaches(soldier.pos, foe.pos, 3));
            let blows: u32 = near.map(|soldier| Might::of(&soldier.limbs).harm(range(soldier.pos))).sum();
            // A healer may step closer first. In our safe mode nobody else can heal.
            let others = room.hostiles().filter(|other| other.id != foe.id && view.peace_left() == 0);
            let healing = others.map(|other| other.might.healing(range(other.pos).saturating_sub(1))).sum();
            let victim = foe.fighter();
            let ticks = victim.ticks_to_die(
                towers_at(room, TOWER_POWER_ATTACK, foe.pos.xy()) + blows,
                healing,
                LONGEST_KILL,
            )?;
            let enough =
                if victim.wound(foe.hits) == foe.hits { foe.hits + healing + foe.might.heal } else { u32::MAX };
            (self.is_worth_it(foe, ticks)).then_some((ticks, foe, enough))
        });
        kills.min_by_key(|(ticks, foe, _)| (foe.might.strength() == 0, *ticks)).map(|(_, foe, enough)| (foe, enough))
    }

    /// An enemy that steps out of the room to heal could drain the towers, so each has a budget for uncertain shots.
    fn is_worth_it(&self, foe: &Stranger, ticks: u32) -> bool {
        let (x, y) = foe.pos.coords();
        let steps_to_exit = u32::from(x.min(y).min(49 - x).min(49 - y));
        let certain = ticks <= steps_to_exit.max(1) || foe.is_invader() || foe.limbs.iter().all(|limb| limb.hits == 0);
        let spent = self.spent.iter().find(|(id, ..)| *id == foe.id).map_or(0, |(_, energy, _)| *energy);
        let price: u32 = foe.limbs.iter().map(|limb| limb.part.cost() * if limb.boost.is_some() { 4 } else { 1 }).sum();
        // One that is whole again after a forecast kill has baited us: by a step out of reach, or by healers held back.
        let has_baited = spent >= BAIT_ENERGY && foe.hits == foe.hits_max && !foe.is_invader();
        spent < if certain && !has_baited { price.max(screeps::TOWER_CAPACITY) } else { price / GAMBLE_SHARE }
    }

    fn charge(&mut self, foe: &Stranger, energy: u32, now: u32) {
        self.spent.retain(|(.., until)| *until > now);
        match self.spent.iter_mut().find(|(id, ..)| *id == foe.id) {
            Some((_, spent, _)) => *spent += energy,
            None => self.spent.push((foe.id.clone(), energy, now + CREEP_LIFE_TIME)),
        }
    }
}

/// The towers that have no order yet this tick.
struct Battery<'a> {
    room: &'a Room,
    idle: Vec<&'a Structure>,
    commands: &'a mut Vec<Command>,
}

impl Battery<'_> {
    /// Orders the nearest towers that hold more than `kept` until their power covers `need`. Returns how many.
    fn spend(&mut self, xy: RoomXY, power: u32, mut need: u32, kept: u32, order: impl Fn(Position) -> Command) -> u32 {
        self.idle.sort_small_by_key(|tower| tower.xy.get_range_to(xy));
        let before = self.idle.len();
        self.idle.retain(|tower| {
            let acts = need > 0 && tower.energy > kept;
            if acts {
                need = need.saturating_sub(tower.tower_power(power, xy));
                self.commands.push(order(at(self.room.name, tower.xy)));
            }
            !acts
        });
        (before - self.idle.len()) as u32
    }

    fn mend(&mut self, kind: StructureType, xy: RoomXY, hits: u32) -> u32 {
        let target = Target { pos: at(self.room.name, xy), kind: Kind::Structure(kind) };
        self.spend(xy, TOWER_POWER_REPAIR, hits, KEPT_FOR_KILLS, |tower| Command::TowerRepair { tower, target })
    }
}
