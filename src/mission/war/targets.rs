//! Whom the colony may attack, and whom it chooses to by itself.

use screeps::{INVADER_USERNAME, RoomName};

use super::{Campaign, Cause, Fort};
use crate::mission::Context;
use crate::pheromone::{Signal, Slow};
use crate::world::{Holder, rooms_apart};

const CHOOSE_TICKS: u32 = 100;
/// A room with more `payoff` has been fought over too lately.
const MOST_PAYOFF: f32 = 2.0;
/// The `war` that an ally's request lays on a room. With half as much, it comes first, and from a room further off.
pub const POINTED_WAR: f32 = 40.0;
/// How far from a nest the colony looks for targets of its own.
const REACH_ROOMS: u32 = 4;
/// A nest starts no war of its own with less in store.
pub(super) const WAR_CHEST: u32 = 30_000;
/// What the core of a stronghold of each level holds, in energy at the price of the compounds that raids use.
const CORE_LOOT: [u32; 6] = [0, 4000, 20_000, 60_000, 300_000, 1_500_000];
/// What a unit of loot is worth in energy.
const LOOT_ENERGY: u32 = 10;
/// What it is worth that a stronghold no longer bars a room among a nest's remotes, and plants cores in them.
const FREED_REMOTES: u32 = 20_000;
/// A nest's remotes lie this near.
pub(super) const REMOTE_ROOMS: u32 = 2;

/// Our nests and our allies' rooms may never be attacked. A campaign of the colony's own also ends when its setting is
/// turned off, or when the room passes to a player who has given no cause.
pub(super) fn check(context: &Context, room: RoomName, cause: Cause, fort: Option<&Fort>) -> Result<(), String> {
    let (settings, player, entry) = (context.settings, fort.and_then(Fort::player), context.atlas.get(room));
    context.home(room).is_none().ok_or_else(|| format!("{room} is one of our nests"))?;
    let mut holders = entry.into_iter().flat_map(|it| [&it.owner, &it.reserver]).chain(fort.map(|fort| &fort.owner));
    let allied = holders.any(|it| matches!(it, Holder::Other(name) if settings.is_ally(name)));
    (!allied).ok_or_else(|| format!("{room} belongs to an ally"))?;
    (!context.atlas.rulings().avoids(room)).ok_or_else(|| format!("you have ordered {room} avoided"))?;
    let allowed = match cause {
        Cause::Order => true,
        Cause::Stronghold => settings.war.strongholds && player.is_none(),
        Cause::Retaliation => settings.war.retaliate && player.is_none_or(|it| context.atlas.grudges.besieged_us(it)),
        Cause::Conquest => settings.war.conquer,
    };
    allowed.ok_or_else(|| "the settings do not allow it".into())
}

/// What taking a room would bring, in energy.
pub(super) fn prize(context: &Context, target: RoomName, fort: &Fort) -> u32 {
    let stored =
        fort.pieces.iter().fold(0, |sum: u32, piece| sum.saturating_add(piece.loot)).saturating_mul(LOOT_ENERGY);
    if !fort.is_stronghold() {
        return stored;
    }
    let near = context.rooms_from_home(target) <= REMOTE_ROOMS;
    let core = CORE_LOOT.get(usize::from(fort.level)).copied().unwrap_or(0);
    stored.saturating_add(core + if near { FREED_REMOTES } else { 0 })
}

/// The colony wages one campaign of its own at a time.
pub(super) fn choose(running: &[Campaign], context: &Context) -> Option<(RoomName, Cause)> {
    let rich = context.homes.iter().filter(|home| home.stock() >= WAR_CHEST);
    (context.every(CHOOSE_TICKS) && running.iter().all(|it| it.aim.cause == Cause::Order))
        .then(|| rich.clone().next())??;
    let candidates = context.atlas.iter().filter_map(|(room, entry)| {
        let cause = match &entry.owner {
            _ if entry.core.is_some() && entry.hostile_towers > 0 => Cause::Stronghold,
            Holder::Other(name) if &**name == INVADER_USERNAME => return None,
            Holder::Other(name) if context.settings.war.retaliate && context.atlas.grudges.besieged_us(name) => {
                Cause::Retaliation
            }
            Holder::Other(_) => Cause::Conquest,
            _ => return None,
        };
        let (scent, distance) = (context.field.scent(room), rich.clone().map(|it| rooms_apart(it.name, room)).min()?);
        let pointed = scent[Signal::War] >= POINTED_WAR / 2.0;
        let fresh = scent[Slow::Payoff] <= MOST_PAYOFF && running.iter().all(|it| it.target != room);
        let open = fresh && distance <= REACH_ROOMS + u32::from(pointed) && check(context, room, cause, None).is_ok();
        open.then_some(((cause != Cause::Retaliation, !pointed, distance, room), cause))
    });
    candidates.min_by_key(|(rank, _)| *rank).map(|((.., room), cause)| (room, cause))
}
