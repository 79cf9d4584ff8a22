//! Whom each raider heals and what it strikes.

use screeps::{RoomXY, StructureType};

use crate::rules::Might;
use crate::work::Duty;
use crate::world::{Creep, CreepId, Kind, Labour, Room, Shot, Stranger, Target, World, reaches};

/// A creep that would take longer to kill is left alone while there is a wall to work on.
const LONGEST_KILL: u32 = 15;

/// One tick's fighting for a group that heals one another.
pub struct Volley<'a> {
    pub world: &'a World,
    pub members: &'a [&'a Creep],
    /// The player whose creeps are fair game. Invaders and keepers always are.
    pub enemy: Option<&'a str>,
    /// The tiles to be cleared, the most pressing first.
    pub marks: &'a [screeps::Position],
    /// Who is expected to be struck next, and how hard.
    pub expected: Option<(CreepId, u32)>,
}

impl Volley<'_> {
    /// Fills in the labour and the shot of each member's duty.
    pub fn order(&self, duties: &mut [Duty]) {
        let need = |it: &&Creep| {
            let coming = self.expected.filter(|(id, _)| *id == it.id).map_or(0, |(_, damage)| damage);
            i64::from(it.hits_max - it.hits) + i64::from(coming)
        };
        let mut needs: Vec<_> = self.members.iter().map(need).collect();
        for (member, duty) in self.members.iter().zip(duties) {
            let Some(room) = self.world.rooms.get(&member.pos.room_name()) else { continue };
            let might = Might::of(&member.limbs);
            let aim = |range| self.aim(room, member, range);
            duty.shot = aim(3).filter(|_| might.ranged > 0).map(|target| {
                let victim = room.hostiles().find(|foe| target.kind == Kind::Stranger && foe.pos == target.pos);
                let focused = victim.is_none_or(|foe| self.ticks_to_kill(room, foe).is_some());
                room.shot(member.pos, target, (focused, !self.marks.is_empty()), |foe| self.is_enemy(foe))
            });
            if might.heal > 0 {
                let within = |range| {
                    let near = (0..needs.len()).filter(|it| reaches(member.pos, self.members[*it].pos, range));
                    near.max_by_key(|it| needs[*it])
                };
                // Healing to spare goes to the others in turn, in case the enemy changes its mind.
                let beside = within(1).filter(|it| needs[*it] > 0 || self.expected.is_some());
                match (beside, within(3).filter(|it| needs[*it] > 0)) {
                    (Some(patient), far) if needs[patient] > 0 || far.is_none() => {
                        needs[patient] -= i64::from(might.heal);
                        duty.labour = Some(Labour::Heal(self.members[patient].id));
                    }
                    (_, Some(patient)) => duty.shot = Some(Shot::Heal(self.members[patient].id)),
                    _ => {}
                }
            } else if might.dismantle > 0 {
                duty.labour = self.mark(room, member, 1).map(Labour::Dismantle);
            } else if might.melee > 0 {
                duty.labour = aim(1).map(Labour::Attack);
            }
        }
    }

    fn is_enemy(&self, foe: &Stranger) -> bool {
        !foe.ally && (foe.is_invader() || foe.is_keeper() || Some(&*foe.owner) == self.enemy)
    }

    /// A creep that can be killed, else a mark, else any creep.
    fn aim(&self, room: &Room, member: &Creep, range: u8) -> Option<Target> {
        let exposed = room.hostiles().filter(|foe| {
            self.is_enemy(foe)
                && reaches(member.pos, foe.pos, range)
                && room.structure(StructureType::Rampart, foe.pos.xy()).is_none()
        });
        let creep = |foe: &Stranger| Target { pos: foe.pos, kind: Kind::Stranger };
        let mortal = exposed.clone().filter_map(|foe| Some((self.ticks_to_kill(room, foe)?, foe)));
        let doomed = mortal.min_by_key(|(ticks, foe)| (!foe.might.is_armed(), *ticks)).map(|(_, foe)| creep(foe));
        doomed.or_else(|| self.mark(room, member, range)).or_else(|| exposed.min_by_key(|foe| foe.hits).map(creep))
    }

    fn ticks_to_kill(&self, room: &Room, foe: &Stranger) -> Option<u32> {
        let near = self.members.iter().filter(|it| reaches(it.pos, foe.pos, 3));
        let damage = near.map(|it| Might::of(&it.limbs).harm(it.pos.get_range_to(foe.pos))).sum();
        let others = room.hostiles().filter(|other| other.id != foe.id);
        let healing = others.map(|other| other.might.healing(other.pos.get_range_to(foe.pos))).sum();
        foe.fighter().ticks_to_die(damage, healing, LONGEST_KILL)
    }

    fn mark(&self, room: &Room, member: &Creep, range: u8) -> Option<Target> {
        self.marks.iter().filter(|mark| reaches(member.pos, **mark, range)).find_map(|mark| topmost(room, mark.xy()))
    }
}

/// The rampart on a tile, or else what blocks it.
fn topmost(room: &Room, xy: RoomXY) -> Option<Target> {
    let here = || room.structures.iter().find(|it| it.xy == xy && it.blocks() && it.ours != Some(true));
    room.structure(StructureType::Rampart, xy).filter(|it| it.blocks()).or_else(here).map(|it| room.target(it))
}
