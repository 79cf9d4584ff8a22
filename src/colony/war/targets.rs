//! Whom the colony may attack, and whom it chooses to by itself.

use screeps::{INVADER_USERNAME, RoomName};

use super::campaign::{Campaign, Cause};
use crate::campaign::war::Fort;
use crate::colony::Colony;
use crate::colony::aid::relief;
use crate::settings::Settings;
use crate::world::{Holder, World, rooms_apart};

const CHOOSE_TICKS: u32 = 100;
const GRUDGE_CHECK_TICKS: u32 = 10;
const GRUDGE_TICKS: u32 = 20_000;
const MOST_GRUDGES: usize = 20;
/// How far from a nest the colony looks for targets of its own.
const REACH_ROOMS: u32 = 4;
/// A nest starts no war of its own with less in store.
const WAR_CHEST: u32 = 30_000;
/// What the core of a stronghold of each level holds, in energy at the price of the compounds that raids use.
const CORE_LOOT: [u32; 6] = [0, 4000, 20_000, 60_000, 300_000, 1_500_000];
/// What a unit of loot is worth in energy.
const LOOT_ENERGY: u32 = 10;
/// What it is worth that a stronghold no longer bars a room among a nest's remotes, and plants cores in them.
const FREED_REMOTES: u32 = 20_000;
/// A nest's remotes lie this near.
pub(super) const REMOTE_ROOMS: u32 = 2;

pub(super) fn is_ally(settings: &Settings, name: &str) -> bool {
    settings.allies.iter().any(|ally| ally.trim().eq_ignore_ascii_case(name))
}

/// Why a room may never be attacked, if it may not.
pub(super) fn protection(colony: &Colony, room: RoomName, fort: Option<&Fort>) -> Option<String> {
    let entry = colony.atlas.get(room);
    let holders =
        entry.into_iter().flat_map(|entry| [&entry.owner, &entry.reserver]).chain(fort.map(|fort| &fort.owner));
    let allied = holders.into_iter().any(|it| matches!(it, Holder::Other(name) if is_ally(&colony.settings, name)));
    match colony.province(room) {
        Some(_) => Some(format!("{room} is one of our nests")),
        None => allied.then(|| format!("{room} belongs to an ally")),
    }
}

/// A campaign of the colony's own ends when its setting is turned off, or when the room passes to a player who has
/// given no cause.
pub(super) fn still_allowed(cause: Cause, fort: Option<&Fort>, colony: &Colony) -> Result<(), String> {
    let (settings, player) = (&colony.settings, fort.and_then(Fort::player));
    let allowed = match cause {
        Cause::Order => true,
        Cause::Stronghold => settings.war.strongholds && player.is_none(),
        Cause::Retaliation => settings.war.retaliate && player.is_none_or(|name| colony.war.has_grudge(name)),
        Cause::Conquest => settings.war.conquer,
    };
    allowed.ok_or_else(|| "the settings do not allow it".into())
}

/// What taking a room would bring, in energy.
pub(super) fn prize(colony: &Colony, target: RoomName, fort: &Fort) -> u32 {
    let stored =
        fort.pieces.iter().fold(0, |sum: u32, piece| sum.saturating_add(piece.loot)).saturating_mul(LOOT_ENERGY);
    if !fort.is_stronghold() {
        return stored;
    }
    let near = colony.provinces.iter().any(|province| rooms_apart(province.nest.name, target) <= REMOTE_ROOMS);
    let core = CORE_LOOT.get(usize::from(fort.level)).copied().unwrap_or(0);
    stored.saturating_add(core + if near { FREED_REMOTES } else { 0 })
}

pub(super) fn choose(colony: &mut Colony, world: &World) {
    let now = world.time;
    if now.is_multiple_of(GRUDGE_CHECK_TICKS) {
        note_attackers(colony, world);
    }
    if !now.is_multiple_of(CHOOSE_TICKS) || colony.war.campaigns.iter().any(|campaign| campaign.cause != Cause::Order) {
        return;
    }
    let nests = colony.provinces.iter().map(|province| province.nest.name);
    let rich: Vec<_> = nests.filter(|name| relief::stock(world, *name) >= WAR_CHEST).collect();
    if rich.is_empty() {
        return;
    }
    let (war, allowed) = (&colony.war, &colony.settings.war);
    let candidates = colony.atlas.iter().filter_map(|(room, entry)| {
        let cause = match &entry.owner {
            _ if entry.core.is_some() && entry.hostile_towers > 0 => allowed.strongholds.then_some(Cause::Stronghold),
            Holder::Other(name) if &**name == INVADER_USERNAME => None,
            Holder::Other(name) if allowed.retaliate && war.has_grudge(name) => Some(Cause::Retaliation),
            Holder::Other(_) => allowed.conquer.then_some(Cause::Conquest),
            _ => None,
        }?;
        let distance = rich.iter().map(|nest| rooms_apart(*nest, room)).min().filter(|rooms| *rooms <= REACH_ROOMS)?;
        (war.is_fresh(room, now) && protection(colony, room, None).is_none()).then_some((
            cause != Cause::Retaliation,
            distance,
            room,
            cause,
        ))
    });
    if let Some((.., room, cause)) = candidates.min_by_key(|&(later, distance, room, _)| (later, distance, room)) {
        colony.war.campaigns.push(Campaign::new(room, cause, now));
    }
}

/// A grudge is for an attack on a nest. Passing through, or fighting over a remote, earns none.
fn note_attackers(colony: &mut Colony, world: &World) {
    let now = world.time;
    let grudges = &mut colony.war.grudges;
    grudges.retain(|(_, at)| now.abs_diff(*at) < GRUDGE_TICKS);
    let attacked = colony.provinces.iter().map(|province| &province.nest);
    let attacked =
        attacked.filter(|nest| nest.defence.incursion.is_some() && colony.field.scent(nest.name).danger >= 2);
    for foe in attacked.filter_map(|nest| world.rooms.get(&nest.name)).flat_map(|room| room.hostiles()) {
        if foe.might.is_warlike() && !foe.is_invader() {
            grudges.retain(|(name, _)| **name != *foe.owner);
            grudges.insert(0, (foe.owner.to_string(), now));
            grudges.truncate(MOST_GRUDGES);
        }
    }
}
