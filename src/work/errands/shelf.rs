//! Shelves: how much of a resource a store should hold. A carrier's next move follows from the shelves and its hands
//! alone, so nothing is lost with a reset or a death.

use screeps::{ResourceType, StructureType};

use crate::world::{Creep, Kind, Load, Room, Structure, Target};

/// What is never filled in a terminal, so that it can always receive.
const TERMINAL_HEADROOM: u32 = 20_000;

/// A store is brought back to `level` once it holds under `least` or over `most`. The gap makes loads few and large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub store: Target,
    pub resource: ResourceType,
    pub least: u32,
    pub level: u32,
    pub most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    Take(Target, Load),
    Give(Target, Load),
}

impl Chore {
    pub fn store(self) -> Target {
        let (Self::Take(store, _) | Self::Give(store, _)) = self;
        store
    }
}

impl Shelf {
    /// Filled to `level` when it holds under `least`, and never drained.
    pub fn filled(store: Target, resource: ResourceType, least: u32, level: u32) -> Self {
        Self { store, resource, least: least.min(level), level, most: u32::MAX }
    }

    /// Emptied when it holds over `most`.
    pub fn emptied(store: Target, resource: ResourceType, most: u32) -> Self {
        Self { store, resource, least: 0, level: 0, most }
    }

    fn is_terminal(&self) -> bool {
        self.store.kind == Kind::Structure(StructureType::Terminal)
    }

    fn structure<'a>(&self, room: &'a Room) -> Option<&'a Structure> {
        let Kind::Structure(kind) = self.store.kind else { return None };
        room.structure(kind, self.store.pos.xy())
    }

    fn held(&self, room: &Room) -> u32 {
        let it = (self.store.kind, self.store.pos.xy(), self.resource);
        let spilt = || room.spills.iter().find(|spill| (spill.holder, spill.xy, spill.resource) == it);
        self.structure(room)
            .map_or_else(|| spilt().map_or(0, |spill| spill.amount), |store| store.amount(self.resource))
    }

    fn lack(&self, room: &Room) -> u32 {
        let Some(store) = self.structure(room) else { return 0 };
        self.level.saturating_sub(store.amount(self.resource)).min(space(store, self.resource))
    }

    /// The load that would bring it toward its level, of at most `hands`.
    pub fn fetch(&self, room: &Room, hands: u32) -> Option<Chore> {
        let (held, resource) = (self.held(room), self.resource);
        // The terminal's own shelves are served from the storage alone.
        let mut depots = room.depots().filter(|depot| !self.is_terminal() || depot.kind == StructureType::Storage);
        let (from, amount) = if held > self.most && !self.structure(room).is_some_and(Structure::is_disrupted) {
            let amount = (held - self.level).min(hands);
            depots.find(|depot| space(depot, resource) >= amount)?;
            (self.store, amount)
        } else if held < self.least {
            let wanted = self.lack(room).min(hands);
            let depot = depots
                .rev()
                .filter(|depot| !depot.is_disrupted())
                .max_by_key(|depot| depot.amount(resource).min(wanted))?;
            (room.target(depot), wanted.min(depot.amount(resource)))
        } else {
            return None;
        };
        (amount > 0).then_some(Chore::Take(from, Load { resource, amount }))
    }
}

fn space(store: &Structure, resource: ResourceType) -> u32 {
    match store.kind {
        StructureType::Terminal => store.room_for(resource).saturating_sub(TERMINAL_HEADROOM),
        _ => store.room_for(resource),
    }
}

/// What `carrier` should do next. Unless it `may_fetch`, it only empties its hands.
pub fn next_chore<'a>(
    room: &Room,
    shelves: impl Iterator<Item = &'a Shelf> + Clone,
    carrier: &Creep,
    may_fetch: bool,
) -> Option<Chore> {
    let free = if may_fetch { carrier.capacity.saturating_sub(carrier.load()) } else { 0 };
    let energy = (carrier.energy > 0).then_some((ResourceType::Energy, carrier.energy));
    let Some((resource, in_hand)) = carrier.goods.iter().next().or(energy) else {
        return shelves.into_iter().find_map(|shelf| shelf.fetch(room, free));
    };
    let same = shelves.filter(|shelf| shelf.resource == resource);
    let deliver = same.clone().find_map(|shelf| {
        let amount = shelf.lack(room).min(in_hand);
        let worth_it = amount == in_hand || (amount > 0 && shelf.held(room) < shelf.least);
        worth_it.then_some(Chore::Give(shelf.store, Load { resource, amount }))
    });
    let gather = || {
        let overfull = |shelf: &&Shelf| free * 4 >= carrier.capacity && shelf.held(room) > shelf.most;
        same.clone().filter(overfull).find_map(|shelf| shelf.fetch(room, free))
    };
    let put_away = || {
        let depot = room.depots().find(|depot| space(depot, resource) > 0)?;
        Some(Chore::Give(room.target(depot), Load { resource, amount: in_hand.min(space(depot, resource)) }))
    };
    deliver.or_else(gather).or_else(put_away)
}
