//! The account's 100 construction sites are shared, so what another bot or a lost room left must not use them up.

use screeps::MAX_CONSTRUCTION_SITES;

use crate::nest::Nest;
use crate::world::{Command, Orders, World, at};

const REVIEW_TICKS: u32 = 50;
/// This many are kept free.
const HEADROOM: u32 = 15;
/// No nest places as many in one room.
const CROWDED_ROOM: usize = 30;

pub(super) fn free(nests: &[Nest], world: &World, orders: &mut Orders) {
    let excess = (world.site_count + HEADROOM).saturating_sub(MAX_CONSTRUCTION_SITES);
    if excess == 0 || !world.time.is_multiple_of(REVIEW_TICKS) {
        return;
    }
    let worked: Vec<_> = nests.iter().flat_map(|nest| nest.territory().iter().copied().chain([nest.name])).collect();
    let rooms = || world.rooms.values().filter(|room| worked.contains(&room.name));
    if rooms().map(|room| room.sites.len() as u32).sum::<u32>() < world.site_count {
        orders.commands.push(Command::ClearSitesOutside(worked.clone()));
    }
    let idle = rooms().filter(|room| room.sites.len() > CROWDED_ROOM).flat_map(|room| {
        let untouched =
            room.sites.iter().filter(|site| site.kind.construction_cost().is_some_and(|cost| site.left >= cost));
        untouched
            .filter(|site| !site.kind.is_obstacle() || site.kind == screeps::StructureType::Wall)
            .map(|site| at(room.name, site.xy))
    });
    orders.commands.extend(idle.take(excess as usize).map(Command::RemoveSite));
}
