//! When a nest's goods and ants must leave it: before a nuke, or because it cannot be held.

use screeps::{CARRY_CAPACITY, StructureType};

use super::{nukes, safe_mode};
use crate::ant::porter;
use crate::atlas::Toll;
use crate::nest::{Nest, View};
use crate::pheromone::{Field, Held, Posture, Signal};
use crate::work::garrison::{Evacuation, Garrison};
use crate::work::{Caste, Request, urgency};
use crate::world::warlike_among;

/// The verdict is a pin on the posture, so that it shows, outlives a reset, and lapses unless it is renewed.
const VERDICT_TICKS: u32 = 60;
const RENEW_TICKS: u32 = 20;
/// An enemy that dies of age sooner is waited out.
const WAITED_OUT_TICKS: u32 = 100;
/// Goods leave a store that a nuke will destroy this long before it lands.
const PACKING_TICKS: u32 = 3000;
/// Ants set out this long before the wall falls.
const HEAD_START_TICKS: u32 = 40;
/// From an enemy that deals less each tick, they can still run once it is in. Till then they may yet hold the wall.
const DEADLY_HARM: u32 = 200;
const MOST_PORTERS: usize = 4;
/// A nuke is sensed only every few ticks, so the tick of its landing is waited out from memory.
const FALLOUT_TICKS: u32 = 2;

pub(super) fn review(nest: &mut Nest, view: &View, field: &mut Field) {
    let (room, now) = (view.room, view.now());
    let leaving = view.scent.posture == Posture::Evacuate;
    let lost = (!leaving || now.is_multiple_of(RENEW_TICKS))
        && (view.atlas.rulings().leaving.contains(&nest.name) || cannot_be_held(nest, view, leaving));
    let players_pin = field.pins(nest.name).iter().find_map(|pin| match pin.held {
        Held::Posture(posture) if posture != Posture::Evacuate || pin.until > now + VERDICT_TICKS => {
            Some((posture, pin.until))
        }
        _ => None,
    });
    if lost && players_pin.is_none() {
        field.pin(nest.name, Held::Posture(Posture::Evacuate), VERDICT_TICKS, now);
    }
    let kept_by = players_pin.filter(|pin| lost && pin.0 != Posture::Evacuate);
    if std::mem::replace(&mut nest.board.garrison.kept_by, kept_by).is_none()
        && let Some(words) = nest.board.garrison.blocked_evacuation()
    {
        log::warn!("{0}: {words}. ants.unpin(\"{0}\") lets its ants and goods leave", nest.name);
    }
    let garrison = &mut nest.board.garrison;
    garrison.impact = room.nukes.iter().map(|nuke| nuke.lands_at).filter(|at| at + FALLOUT_TICKS >= now).min();
    let packing = garrison.impact.is_some_and(|impact| impact < now + PACKING_TICKS)
        && [StructureType::Storage, StructureType::Terminal].iter().flat_map(|kind| room.ours(*kind)).any(|store| {
            nukes::blast(room, store.xy) > nukes::cover(room, store.xy)
                && nest.defence.shields.iter().all(|shield| shield.xy != store.xy)
        });
    garrison.evacuation = match (leaving, packing) {
        (true, _) => Evacuation::Everything,
        (_, true) => Evacuation::Goods,
        _ => Evacuation::Nothing,
    };
    if let Some((shelter, chart)) = garrison.shelter.as_mut().zip(view.world.chart(nest.name)).filter(|_| leaving) {
        shelter.plan_escape(room, &chart.ground);
    }
    if garrison.impact.is_none() && !leaving {
        garrison.hideout = None;
    } else if garrison.hideout.is_none() {
        let rooms = view.world.neighbours(nest.name).filter(|room| view.world.chart(*room).is_some());
        let toll = |room| Toll::of(room, view.atlas, field, now).factor();
        let first_spawn = nest.board.places.first_spawn;
        garrison.hideout =
            rooms.min_by_key(|room| (toll(*room), crate::trail::Goal::room(*room).pos.get_range_to(first_spawn)));
    }
}

/// Players are through or about to be, we cannot beat them, and no safe mode will stop them. The verdict stands while they stay.
fn cannot_be_held(nest: &Nest, view: &View, leaving: bool) -> bool {
    nest.defence.incursion.as_ref().is_some_and(|incursion| {
        let razed = view.spawn_count() == 0 && !incursion.fight.theirs.is_empty();
        let is_warlike = warlike_among(view.room.hostiles());
        let mut players = view.room.hostiles().filter(|foe| !foe.is_invader() && is_warlike(foe));
        let deadly = view.room.hostiles().map(|foe| foe.might.harm(1)).sum::<u32>() >= DEADLY_HARM;
        incursion.outmatched
            && (incursion.overrun
                || (deadly && incursion.wall_lasts().is_some_and(|ticks| ticks < HEAD_START_TICKS))
                || razed
                || (leaving && !incursion.walled))
            && players.any(|foe| foe.dies_at > view.now() + WAITED_OUT_TICKS)
            && !safe_mode::is_available(nest, view)
    })
}

pub(super) fn porters(nest: &Nest, view: &View, max_cost: u32) -> Option<Request> {
    let garrison = &nest.board.garrison;
    ((garrison.haven.is_some() || garrison.ships) && garrison.evacuation != Evacuation::Nothing).then_some(())?;
    let stores = view.room.stores_to_empty(garrison.ships);
    let (energy, goods) = stores.fold((0, 0), |sum, it| (sum.0 + it.energy, sum.1 + it.goods.total()));
    let body = porter::body(max_cost)?;
    let porters = nest.census.of(Caste::Porter).count();
    // A nest that is given up waits until it is empty.
    let is_needed =
        porters == 0 && (goods > 0 || energy > super::LEFT_ENERGY) && view.atlas.rulings().leaving.contains(&nest.name);
    let worth_it = energy + goods > 4 * body.carry * CARRY_CAPACITY + body.cost();
    (is_needed || (worth_it && porters < MOST_PORTERS))
        .then(|| Request::new(Caste::Porter, body, urgency::RELIEF).funded_by(Signal::Siege))
}

pub(super) fn explain(garrison: &Garrison) -> Option<String> {
    if let Some(words) = garrison.blocked_evacuation() {
        return Some(format!("The nest stays: {words}."));
    }
    let what = match garrison.evacuation {
        Evacuation::Nothing => return None,
        Evacuation::Goods => "A nuke will destroy a store, so its goods",
        Evacuation::Everything => "The nest is being evacuated: its goods and ants",
    };
    Some(match garrison.haven {
        Some(haven) => format!("{what} go to {}.", haven.room_name()),
        None if garrison.ships => format!("{what} stay, but for what its terminal can send."),
        None => format!("{what} would go to another nest, but none is at peace."),
    })
}
