//! Measures one source: where to sit, how far it is, and what working it would earn and cost.

use screeps::{
    CREEP_CLAIM_LIFE_TIME, CREEP_LIFE_TIME, ENERGY_REGEN_TIME, Position, RoomName, SOURCE_ENERGY_CAPACITY,
    SOURCE_ENERGY_KEEPER_CAPACITY, SOURCE_ENERGY_NEUTRAL_CAPACITY, StructureType,
};

use crate::ant::{hauler, miner, reserver, slayer, upgrader};
use crate::atlas::Entry;
use crate::geometry::around;
use crate::mission::{Context, Home};
use crate::nest::{Nest, View, hauler_spawn_share, miner_work, most_carry};
use crate::pheromone::{Scent, Slow};
use crate::rules::INTENT_CPU;
use crate::trail::{Gait, Goal};
use crate::work::Mine;
use crate::world::at;

/// The thinking and sensing that one more ant costs each tick.
const LOGIC_CPU_PER_ANT: f32 = 0.02;
/// What an ant costs that sends an intent on every tick.
pub const ANT_CPU: f32 = INTENT_CPU + LOGIC_CPU_PER_ANT;
/// A keeper room gets no new ants this long before a stronghold deploys in it, and its workers leave at the second figure.
pub const STRONGHOLD_TICKS: [u32; 2] = [1200, 2 * slayer::LEAVING_TICKS];
/// The share of loads that go to the spawn, and the ticks that each end of a trip takes.
const SPAWN_BOUND_SHARE: f32 = 0.3;
const HANDOVER_TICKS: f32 = 3.0;
/// The relief for a slayer is asked for this long before it must start spawning.
pub const SLAYER_QUEUE_TICKS: u32 = 100;

/// Between these scents, a room's forecast falls from all to nothing.
const PRICED_PERIL: [f32; 2] = [18.0, 36.0];
const PRICED_PAYOFF: [f32; 2] = [15.0, 85.0];
/// The share of a room's peril that is borne by those who only cross it.
const CROSSING_SHARE: f32 = 0.6;

pub struct Prospect {
    pub mine: Mine,
    /// The rooms that its haulers cross.
    pub rooms: Vec<RoomName>,
    pub discount: Discount,
}

/// What the slow scents take off a mine's forecast, each as a share of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Discount {
    pub peril: f32,
    pub payoff: f32,
}

impl Discount {
    pub fn of(scent: Scent) -> Self {
        let share = |slow: Slow, [from, to]: [f32; 2]| ((scent[slow] - from) / (to - from)).clamp(0.0, 1.0);
        Self { peril: share(Slow::Peril, PRICED_PERIL), payoff: share(Slow::Payoff, PRICED_PAYOFF) }
    }

    /// The share of the forecast that is left.
    pub fn kept(self) -> f32 {
        (1.0 - self.peril) * (1.0 - self.payoff)
    }
}

/// What an undertaking earns and takes, each tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlay {
    /// Energy, net of the ants' bodies and of decay.
    pub net: f32,
    /// Body parts kept alive, the consumers of its energy included.
    pub parts: f32,
    pub cpu: f32,
}

impl std::ops::Add for Outlay {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { net: self.net + other.net, parts: self.parts + other.parts, cpu: self.cpu + other.cpu }
    }
}

/// How many `CLAIM` parts a reserver gets. Two hold a room for half the intents, and more than eight would overfill it.
pub fn most_claim(view: &View) -> u32 {
    [2, 2, 5, 8][view.spawn_count().min(3) as usize]
}

pub fn can_reserve(view: &View) -> bool {
    !view.world.restricted && reserver::body(view.room.spawn_capacity, 1).is_some()
}

/// What a source of the room would yield each tick, if the nest can work it. A stronghold's towers cover a whole room.
pub fn rate(room: RoomName, entry: &Entry, home: &Home) -> Option<f32> {
    let capacity = match entry.is_vacant(home.view.now()) {
        _ if room == home.name => SOURCE_ENERGY_CAPACITY,
        true if can_reserve(&home.view) => SOURCE_ENERGY_CAPACITY,
        true => SOURCE_ENERGY_NEUTRAL_CAPACITY,
        false if entry.has_stronghold_by(home.view.now() + STRONGHOLD_TICKS[1]) => return None,
        false if entry.controller.is_none() && slayer::KEEPER_BODY.fits(home.capacity()) => {
            SOURCE_ENERGY_KEEPER_CAPACITY
        }
        false => return None,
    };
    Some(capacity as f32 / ENERGY_REGEN_TIME as f32)
}

pub fn prospect(
    home @ Home { nest, view, .. }: &Home,
    context: &Context,
    source: Position,
    entry: &Entry,
) -> Option<Prospect> {
    let (board, room, trails, rate) =
        (&nest.board, source.room_name(), context.trails, rate(source.room_name(), entry, home)?);
    let laden = if nest.paved { Gait::Heavy } else { Gait::Even };
    let drop_off = Goal::near(board.places.drop_off, 2);
    let spots: Vec<_> = around(source.xy())
        .map(|xy| at(room, xy))
        .filter(|pos| !pos.is_room_edge() && trails.surfaces.tile(*pos).is_passable())
        .collect();
    let settled = |pos: &&Position| {
        let seen = view.world.rooms.get(&room);
        match nest.plan().filter(|_| room == nest.name) {
            Some(plan) => plan.source_seats.contains(&pos.xy()),
            None => {
                seen.is_some_and(|seen| {
                    seen.structure(StructureType::Container, pos.xy()).is_some()
                        || seen.site(pos.xy()).is_some_and(|site| site.kind == StructureType::Container)
                }) || (seen.is_none() && board.mines.iter().any(|mine| mine.seat == **pos))
            }
        }
    };
    let seat = match spots.iter().find(settled) {
        Some(seat) => *seat,
        None => spots.iter().copied().min_by_key(|pos| trails.cost(*pos, drop_off, laden))?,
    };
    let way_home = trails.path(seat, drop_off, laden)?;
    let back = trails.ticks_along(&way_home, laden);
    let out = trails.path(seat, drop_off, Gait::Light)?.len() as u32;
    let from_spawn = trails.path(seat, Goal::beside(board.places.first_spawn), Gait::Even)?;
    let distance = trails.ticks_along(&from_spawn, Gait::Even);
    let controller = entry.controller.map(|xy| at(room, xy));
    let to_controller = controller.and_then(|pos| trails.path(pos, Goal::beside(board.places.first_spawn), Gait::Even));
    // A stranger in the only gap will move on.
    let is_crowded = |pos: Position| {
        around(pos.xy()).map(|xy| trails.surfaces.tile(at(room, xy))).any(|it| it.is_passable() && !it.is_open())
    };
    let sealed = room != nest.name && to_controller.is_none() && controller.is_some_and(|pos| !is_crowded(pos));
    let (controller_distance, rate) = match to_controller {
        _ if sealed => (CREEP_CLAIM_LIFE_TIME, SOURCE_ENERGY_NEUTRAL_CAPACITY as f32 / ENERGY_REGEN_TIME as f32),
        Some(path) => (trails.ticks_along(&path, Gait::Even), rate),
        None => (distance, rate),
    };
    let detour = SPAWN_BOUND_SHARE * (from_spawn.len() as f32 - out as f32) + HANDOVER_TICKS;
    // Swamp slows only the laden, and there may be more of it on the way to the spawn.
    let mire =
        SPAWN_BOUND_SHARE * (distance - from_spawn.len() as u32).saturating_sub(back - way_home.len() as u32) as f32;
    let (out, back) = (out.saturating_add_signed(detour as i32), back.saturating_add_signed((detour + mire) as i32));
    let mut rooms: Vec<_> = way_home.iter().map(|pos| pos.room_name()).chain([room]).collect();
    rooms.dedup();
    let old = board.mines.iter().find(|mine| mine.source == source);
    let mine = Mine {
        source,
        seat,
        spots: spots.len() as u32,
        distance,
        controller_distance,
        out,
        back,
        rate,
        lasting: !entry.has_stronghold_by(view.now() + STRONGHOLD_TICKS[0]),
        worked: old.is_some_and(|mine| mine.worked),
        open: true,
        link: old.and_then(|mine| mine.link),
        seated: None,
        owed: 0.0,
    };
    let abroad = |room| if room == nest.name { Discount::default() } else { Discount::of(context.field.scent(room)) };
    let crossed = rooms.iter().filter(|it| **it != room).map(|it| abroad(*it).peril * CROSSING_SHARE).sum::<f32>();
    let discount = Discount { peril: (abroad(room).peril + crossed).min(1.0), ..abroad(room) };
    Some(Prospect { mine, rooms, discount })
}

/// What the miners and haulers of a mine earn and take.
pub fn working(Prospect { mine, discount, .. }: &Prospect, nest: &Nest, view: &View) -> Outlay {
    let (capacity, life) = (view.room.spawn_capacity.max(300), CREEP_LIFE_TIME as f32);
    let digger = miner::body(capacity, miner_work(mine.rate, view, false), mine.distance, 0).unwrap_or_default();
    let digging = mine.rate / (2 * digger.work.max(1)) as f32;
    let working_life = (life - (mine.distance * digger.ticks_per_step()) as f32).max(100.0);
    let diggers = digging.max(1.0) * life / working_life;
    let carrier = hauler::body(capacity, most_carry(view), nest.paved).unwrap_or_default();
    let delivered = mine.rate - digging.clamp(1.0, 2.0);
    let carriers = mine.carry_for(delivered) / carrier.carry.max(1) as f32 * 1.08;
    let crew = Outlay {
        net: delivered * discount.kept() - (diggers * digger.cost() as f32 + carriers * carrier.cost() as f32) / life,
        // Those that are killed must be laid again.
        parts: (diggers * digger.size() as f32 + carriers * carrier.size() as f32 * hauler_spawn_share(view))
            * (1.0 + discount.peril),
        cpu: (digging + carriers) * INTENT_CPU + (diggers + carriers) * LOGIC_CPU_PER_ANT,
    };
    with_consumers(crew, view)
}

/// What keeping a room reserved takes, for a controller `distance` ticks away.
pub fn reserving(distance: u32, view: &View) -> Outlay {
    let body = reserver::body(view.room.spawn_capacity, most_claim(view)).unwrap_or_default();
    let per_tick = 1.0 / (body.claim.max(1) * CREEP_CLAIM_LIFE_TIME.saturating_sub(distance).max(50)) as f32;
    let crew = Outlay {
        net: -(body.cost() as f32) * per_tick,
        parts: (body.size() * CREEP_LIFE_TIME) as f32 * per_tick,
        cpu: CREEP_CLAIM_LIFE_TIME as f32 * per_tick * ANT_CPU,
    };
    with_consumers(crew, view)
}

/// What keeping a room clear of keepers takes.
pub fn slaying(distance: u32) -> Outlay {
    let (body, life) = (slayer::KEEPER_BODY, CREEP_LIFE_TIME as f32);
    let slayers = life / CREEP_LIFE_TIME.saturating_sub(distance + SLAYER_QUEUE_TICKS).max(100) as f32;
    // Keepers are sensed each tick, too.
    Outlay {
        net: -slayers * body.cost() as f32 / life,
        parts: slayers * body.size() as f32,
        cpu: slayers * INTENT_CPU + 0.1,
    }
}

/// Adds the upgraders that would spend the net. At level 8 it goes to the storage instead.
fn with_consumers(crew: Outlay, view: &View) -> Outlay {
    let Some(body) =
        upgrader::body(view.room.spawn_capacity.max(300), 30, 10, false).filter(|_| view.controller.level < 8)
    else {
        return crew;
    };
    let upgraders = crew.net / (body.work as f32 + body.cost() as f32 / CREEP_LIFE_TIME as f32) * 1.05;
    Outlay {
        net: crew.net,
        parts: crew.parts + upgraders * body.size() as f32,
        cpu: crew.cpu + upgraders * (1.2 * INTENT_CPU + LOGIC_CPU_PER_ANT),
    }
}
