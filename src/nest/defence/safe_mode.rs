//! Safe mode: a reflex outside the field, kept for an enemy that is about to destroy what the nest cannot do without.

use screeps::{Part, StructureType, TOWER_HITS};

use super::Incursion;
use crate::nest::economy::safe_mode_timer;
use crate::nest::{Nest, View};
use crate::trail::Shelter;
use crate::world::{Command, Room, Stranger, Structure, warlike_among};

/// An enemy this near to something vital is taken to be making for it.
const STRIKING_RANGE: u8 = 4;
/// How long it takes to lay a small soldier and bring it to bear.
pub(super) const RELIEF_TICKS: u32 = 40;

/// What the nest cannot do without.
pub(super) fn vitals(room: &Room) -> impl Iterator<Item = &Structure> + Clone {
    use StructureType::{Spawn, Storage, Terminal, Tower};
    [Spawn, Storage, Terminal, Tower].into_iter().flat_map(|kind| room.ours(kind))
}

/// What the nest has to lose, if it is in such danger that it may soon need a safe mode, and has one.
pub fn claim(nest: &Nest, view: &View) -> Option<(u8, u32)> {
    let incursion = nest.defence.incursion.as_ref().filter(|it| it.outmatched && has_one(view))?;
    let stock = view.room.depots().map(|it| it.energy + it.goods.total()).sum();
    (!incursion.walled || wall_falls(view, incursion)).then_some((view.controller.level, stock))
}

/// Whether the weakest rampart would fall before the enemy dies of age, or a blocked controller is free again.
fn wall_falls(view: &View, incursion: &Incursion) -> bool {
    let blows = |foe: &Stranger| {
        foe.might.wrecking(1) * foe.dies_at.saturating_sub(view.now()).min(screeps::CONTROLLER_ATTACK_BLOCKED_UPGRADE)
    };
    let weakest = || view.room.ours(StructureType::Rampart).map(|it| it.hits).min().unwrap_or(0);
    view.room.hostiles().map(blows).fold(0, u32::saturating_add)
        > incursion.struck.first().map_or_else(weakest, |it| it.hits)
}

pub(super) fn is_available(nest: &Nest, view: &View) -> bool {
    has_one(view) && nest.defence.yields_to.is_none()
}

fn has_one(view: &View) -> bool {
    let (controller, now) = (view.controller, view.now());
    controller.safe_modes > 0
        && controller.safe_mode_ready_at <= now
        && controller.upgrade_blocked_until <= now
        && (controller.downgrades_at == 0 || controller.downgrades_at >= now + safe_mode_timer(controller.level))
        && !view.world.rooms.values().any(|room| room.is_in_our_safe_mode(now))
}

pub(super) fn consider(nest: &mut Nest, view: &View, commands: &mut Vec<Command>) {
    let (Some(incursion), Some(shelter)) = (&mut nest.defence.incursion, &nest.board.garrison.shelter) else { return };
    incursion.overrun = view.peace_left() == 0 && vitals(view.room).any(|it| is_doomed(it, view, shelter, incursion));
    if (incursion.overrun || is_being_locked(view, shelter, incursion)) && is_available(nest, view) {
        log::warn!("{}: the enemy is through, so a safe mode is spent", nest.name);
        commands.push(Command::SafeMode(nest.name));
    }
}

/// Whether those who can get at it would destroy it before they die or a soldier comes.
fn is_doomed(vital: &Structure, view: &View, shelter: &Shelter, incursion: &Incursion) -> bool {
    let room = view.room;
    let range = if shelter.is_exposed(vital.xy, 1) {
        1
    } else if shelter.is_exposed(vital.xy, 3) {
        3
    } else {
        return false;
    };
    let cover = room.cover(vital.xy).map_or(0, |rampart| rampart.hits);
    let stricken = vital.hits * 2 < vital.hits_max;
    let is_warlike = warlike_among(room.hostiles());
    // Invaders hunt creeps, and harm a building only if it is in their way. A miner may be only passing.
    let means_it = |foe: &&Stranger| stricken || (!foe.is_invader() && is_warlike(foe));
    let near = room.hostiles().filter(|foe| foe.pos.xy().in_range_to(vital.xy, STRIKING_RANGE));
    let wreckers = near.filter(means_it);
    if wreckers.clone().next().is_none() {
        return false;
    }
    let won_in = incursion.fight.won_in(1.0).filter(|_| !incursion.fight.theirs.is_empty());
    let ticks = won_in.unwrap_or(RELIEF_TICKS);
    let harm = |foe: &Stranger| {
        let range = if has_part(foe, Part::Move) { range } else { foe.pos.xy().get_range_to(vital.xy).into() };
        foe.might.wrecking(range) * ticks.min(foe.dies_at.saturating_sub(view.now()))
    };
    let damage: u32 = wreckers.map(harm).sum();
    // An enemy that we cannot beat is not left to wreck the rest of the nest while one rampart holds.
    let unopposed = won_in.is_none() && range == 1 && damage >= TOWER_HITS + vital.hits;
    unopposed || damage >= cover + vital.hits
}

fn has_part(foe: &Stranger, part: Part) -> bool {
    foe.limbs.iter().any(|limb| limb.part == part && limb.hits > 0)
}

/// One blow on the controller would block safe mode for 1,000 ticks, which the force behind it could then use.
fn is_being_locked(view: &View, shelter: &Shelter, incursion: &Incursion) -> bool {
    let (xy, is_warlike) = (view.controller.xy, warlike_among(view.room.hostiles()));
    let lasts = |foe: &Stranger| is_warlike(foe) && foe.dies_at > view.now() + RELIEF_TICKS;
    incursion.outmatched
        && (!incursion.walled || wall_falls(view, incursion))
        && shelter.is_exposed(xy, 1)
        && view.room.hostiles().any(lasts)
        && view.room.hostiles().any(|foe| has_part(foe, Part::Claim) && foe.pos.xy().in_range_to(xy, 3))
}
