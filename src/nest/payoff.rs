//! Lays `payoff` on a remote for what it delivers short of its forecast, whatever the cause, and takes it off for more.

use screeps::{CREEP_LIFE_TIME, HARVEST_POWER};

use super::economy::is_glutted;
use super::{Nest, View};
use crate::pheromone::{Field, Slow};
use crate::work::{Caste, Census, Mine};

const COUNT_TICKS: u32 = 10;
/// A sound mine delivers more than this share of its source: piles decay, and reliefs come late.
const SOUND_SHARE: f32 = 0.7;
/// What a room that delivers nothing is laid each tick.
const POINTS_PER_TICK: f32 = 0.08;
/// Loads come in lumps, so a debt is laid only once it is of so many ticks, and so many may stand to a mine's credit.
const DEBT_TICKS: f32 = 80.0;
const CREDIT_TICKS: f32 = 400.0;
/// A new miner is allowed its walk, and this long for the first load to be fetched.
const GRACE_TICKS: u32 = 100;

pub(super) fn count(nest: &mut Nest, view: &View, field: &mut Field) {
    if !view.now().is_multiple_of(COUNT_TICKS) {
        return;
    }
    // A room is not to blame while its nest has no use for energy.
    let wanted = !is_glutted(view, &nest.board) && view.spawn_count() > 0;
    for mine in nest.board.mines.iter_mut().filter(|mine| mine.source.room_name() != nest.name) {
        let (room, sound) = (mine.source.room_name(), mine.rate * SOUND_SHARE);
        mine.owed += f32::from(wanted) * forecast(mine, &nest.census, view) * SOUND_SHARE * COUNT_TICKS as f32;
        let ticks = mine.owed / sound;
        if ticks > DEBT_TICKS || (ticks < -DEBT_TICKS && field.scent(room)[Slow::Payoff] >= 1.0) {
            let sources = view.atlas.get(room).map_or(1, |entry| entry.sources.len().max(1));
            field.add_scent(room, Slow::Payoff, ticks * POINTS_PER_TICK / sources as f32, view.now());
            mine.owed = 0.0;
        }
        mine.owed = mine.owed.max(-CREDIT_TICKS * sound);
    }
}

/// The energy each tick that the ants laid for a mine should be bringing by now. A room is not to blame for a busy queen.
fn forecast(mine: &Mine, census: &Census, view: &View) -> f32 {
    let room = mine.source.room_name();
    if !mine.open {
        // One with keepers is closed until its slayer is laid.
        let waits = view.atlas.get(room).is_some_and(|entry| !entry.lairs.is_empty());
        return if mine.lasting && !waits { mine.rate } else { 0.0 };
    }
    let arrived = census.at(Caste::Miner, mine.source).filter(|miner| {
        CREEP_LIFE_TIME.saturating_sub(miner.life) > mine.distance * miner.body.ticks_per_step() + GRACE_TICKS
    });
    let dug = arrived.map(|miner| miner.body.work * HARVEST_POWER).sum::<u32>() as f32;
    let seen = view.world.rooms.get(&room);
    // While a miner builds its container, nothing is fetched.
    if seen.is_some_and(|it| it.site(mine.seat.xy()).is_some()) {
        return 0.0;
    }
    let awaited = census
        .of(Caste::Reserver)
        .any(|it| it.is_posted_in(room) && it.life + 2 * mine.controller_distance < it.body.lifetime());
    let source = seen.and_then(|it| it.source(mine.source.xy())).filter(|_| !awaited);
    dug.min(source.map_or(mine.rate, |it| it.capacity as f32 / screeps::ENERGY_REGEN_TIME as f32))
}
