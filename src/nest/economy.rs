//! A nest's books: what it mines, can haul and has to spare, and how the field divides what is spare.

use screeps::{
    BUILD_POWER, CARRY_CAPACITY, CONTAINER_CAPACITY, CONTROLLER_DOWNGRADE_SAFEMODE_THRESHOLD,
    CONTROLLER_MAX_UPGRADE_PER_TICK, HARVEST_POWER, StructureType, controller_downgrade, controller_levels,
};

use super::{QueenState, View};
use crate::pheromone::{Scent, Signal, metrics::Metrics};
use crate::work::{Board, Caste, Census, Doing, Drive, Member, Sink, Stance, Task, UpgradeRule};

/// Below this, a signal funds nothing.
pub const FAINT: f32 = 10.0;
/// A `build` scent above this opens every work that the level allows, repaying or not. No need lifts it so high.
pub(super) const EAGER: f32 = 85.0;
/// A `siege` scent above this halts upgrading.
const BESIEGED: f32 = 60.0;
/// With less than this share of its timer left, a controller is upgraded whatever the field says.
const DOWNGRADE_RISK: f32 = 0.3;
/// And from this long before the timer would bar safe mode. A new level starts 5,000 ticks short of that.
const RESCUE_TICKS: u32 = 3000;
/// What the queen of a growing nest spends each tick.
const GROWING_SPEND: f32 = 17.0;
/// Spare energy is spent over this many ticks.
const DRAINING_TICKS: f32 = 400.0;
/// And no faster than `upgrade` or `build` allows: the square of the scent beyond the first figure, over the second.
const DRAINING_SCENT: [f32; 2] = [20.0, 35.0];
/// Spare energy beyond this is a hoard, which is spent even at the price of far mines.
const HOARD_ENERGY: f32 = 50_000.0;
/// What a large upgrader costs, and its size, for each of its `WORK` parts.
const UPGRADER_PER_WORK: (f32, f32) = (118.0, 1.4);
/// A builder spends part of its time walking and waiting.
const BUILDER_SLACK: f32 = 1.4;
/// Upgraders outlive most jobs, so they count a job as spread over this many ticks.
const JOB_SPREAD_TICKS: f32 = 600.0;
/// Each pool's size as a share of what the books call for: with no scent, and what a full scent adds.
const UPGRADERS_UNSCENTED: f32 = 0.85;
const UPGRADERS_SCENTED: f32 = 0.5;
const HAULERS_UNSCENTED: f32 = 0.97;
const HAULERS_SCENTED: f32 = 0.5;
/// What a source's slain keepers leave to be hauled, each tick.
const KEEPER_SPOILS: f32 = 2.0;
/// With this much unclaimed at every mine, the need for hauling is greatest.
const FULL_BACKLOG: f32 = 1000.0;

/// Rates are in energy each tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Economy {
    /// What its open mines could yield.
    pub potential: f32,
    pub mined: f32,
    /// The `CARRY` parts that it takes to haul that home.
    pub carry_needed: f32,
    /// And those that its haulers have.
    carry: f32,
    /// What reaches the nest.
    pub income: f32,
    /// Income less what the queen spends.
    pub surplus: f32,
    /// Energy at hand beyond the nest's reserve.
    pub spare: f32,
    /// The most of it that the field lets be spent each tick.
    draining: f32,
    /// What is spent of a hoard, and the `CARRY` parts that bring that to the controller.
    pub hoard_spend: f32,
    hoard_carry: f32,
    /// The energy that the jobs on the board will take.
    pub work_left: f32,
    /// The `WORK` parts of its upgraders.
    pub upgrade_work: f32,
    /// What low ramparts are owed. The nest's works set it.
    pub walling: f32,
    pub is_measured: bool,
}

/// The energy that a storage keeps back for bad days.
pub fn reserve(level: u8) -> u32 {
    match level {
        ..=4 => 1_000,
        5 => 3_000,
        6 => 20_000,
        7 => 50_000,
        _ => 100_000,
    }
}

impl Economy {
    pub fn measure(&mut self, view: &View, board: &Board, census: &Census) {
        let (mut potential, mut mined, mut decay, mut carry_needed) = (0.0, 0.0, 0.0, 0.0);
        for mine in board.mines.iter().filter(|mine| mine.open) {
            let work: u32 = census.at(Caste::Miner, mine.source).map(|miner| miner.body.work).sum();
            let yields = mine.rate;
            let dug = yields.min((work * HARVEST_POWER) as f32);
            let room = view.world.rooms.get(&mine.seat.room_name());
            let contained = room.is_some_and(|room| room.structure(StructureType::Container, mine.seat.xy()).is_some());
            let lost = dug.min(if contained || mine.link.is_some() { 0.4 } else { 1.0 });
            potential += if mine.lasting { yields } else { dug };
            mined += dug;
            decay += lost;
            let has_keepers = view.atlas.get(mine.source.room_name()).is_some_and(|entry| !entry.lairs.is_empty());
            carry_needed += mine.carry_for(dug - lost + if has_keepers { dug.min(KEEPER_SPOILS) } else { 0.0 });
        }
        let carry = census.parts(Caste::Hauler, 0, |body| body.carry) as f32;
        let income = (mined - decay) * (carry / carry_needed.max(1.0)).min(1.0);
        // A young nest lays as fast as it can, which costs more than keeping up the ants that it has.
        let laying = if mined < potential { GROWING_SPEND } else { 0.0 };
        let held: u32 =
            board.supplies.iter().filter(|supply| supply.reserve.is_some()).map(|supply| supply.stock).sum();
        let larder = board.larder.and(view.room.storage());
        let kept =
            larder.map_or(0, |it| reserve(view.controller.level).min(it.energy_space() / 2) + CONTAINER_CAPACITY / 2);
        let hunger = view.scent[Signal::Upgrade].max(view.scent[Signal::Build]);
        *self = Self {
            potential,
            mined,
            carry_needed,
            carry,
            income,
            surplus: (income - census.upkeep().max(laying)).max(0.0),
            spare: held as f32 - kept as f32,
            draining: (hunger - DRAINING_SCENT[0]).max(0.0).powi(2) / DRAINING_SCENT[1],
            work_left: board.works.jobs.iter().map(|job| job.cost as f32).sum(),
            upgrade_work: census.parts(Caste::Upgrader, 0, |body| body.work) as f32,
            walling: self.walling,
            is_measured: true,
            ..Self::default()
        };
        if let Some(larder) = board.larder.filter(|_| view.controller.level < 8 && upgrade_rule(view).allows()) {
            let seated = (board.upgrading.seats.len() as u32 * view.room.spawn_capacity) as f32 / UPGRADER_PER_WORK.0;
            let most = self.draining.min(seated - self.surplus);
            self.hoard_spend = ((self.spare - HOARD_ENERGY) / DRAINING_TICKS).min(most).max(0.0);
            let trip =
                if board.errands.feeder_linked { 0 } else { 2 * board.ticks_between(larder, board.places.feeder) };
            self.hoard_carry = self.hoard_spend * trip as f32 / CARRY_CAPACITY as f32;
        }
    }

    /// The body parts that it takes to spend a hoard: far fewer than it takes to mine as much abroad.
    pub fn hoard_parts(&self) -> f32 {
        self.hoard_spend * UPGRADER_PER_WORK.1 + 2.0 * self.hoard_carry
    }

    /// Whether haulers would stand idle if a mine fell short. In a new nest, or after a disaster, there are too few.
    pub fn is_hauled(&self) -> bool {
        self.carry >= 0.7 * self.carry_needed
    }

    /// What can be spent each tick: the surplus, and a part of what has been put by.
    pub fn spendable(&self) -> f32 {
        (self.surplus + (self.spare / DRAINING_TICKS).clamp(-self.surplus * 0.5, self.draining)).max(0.0)
    }

    /// The `WORK` parts that the field sets to building.
    pub fn build_work(&self, scent: Scent) -> f32 {
        let [build, upgrade] = [Signal::Build, Signal::Upgrade]
            .map(|signal| if scent[signal] < FAINT { 0.0 } else { scent[signal].powi(2) });
        let share = build / (build + upgrade).max(1.0);
        let owed = if build > 0.0 { self.walling.min(self.spendable() / 2.0) } else { 0.0 };
        (share * self.spendable().max(5.0)).max(owed) / BUILD_POWER as f32 * BUILDER_SLACK
    }

    /// The `WORK` parts that upgraders should have.
    pub fn upgrade_target(&self, view: &View) -> f32 {
        if !upgrade_rule(view).allows() {
            return 0.0;
        }
        let building =
            (self.build_work(view.scent) * BUILD_POWER as f32 / BUILDER_SLACK).min(self.work_left / JOB_SPREAD_TICKS);
        let keenness = UPGRADERS_UNSCENTED + UPGRADERS_SCENTED * view.scent[Signal::Upgrade] / 100.0;
        let work =
            (self.spendable() - building).max(0.0) * keenness / Stance::of(view.scent.posture).shift(Drive::Upgrade);
        if view.controller.level == 8 { work.min(CONTROLLER_MAX_UPGRADE_PER_TICK as f32) } else { work }
    }

    /// The `CARRY` parts that haulers should have.
    pub fn carry_target(&self, scent: Scent) -> f32 {
        self.carry_needed * (HAULERS_UNSCENTED + HAULERS_SCENTED * scent[Signal::Logistics] / 100.0) + self.hoard_carry
    }

    pub fn metrics(&self, view: &View, board: &Board, census: &Census, queen: QueenState) -> Metrics {
        let mines = board.supplies.iter().filter(|supply| supply.reserve.is_none());
        let waiting: u32 = mines.map(|supply| supply.stock.saturating_sub(supply.claimed)).sum();
        let rich = match board.supplies.iter().any(|supply| supply.reserve == Some(Sink::Larder)) {
            true => reserve(view.controller.level).max(2 * CONTAINER_CAPACITY),
            false => 2 * CONTAINER_CAPACITY,
        };
        let needed = controller_levels(view.controller.level.into()).unwrap_or(u32::MAX);
        let share = |part: usize, whole: usize| part as f32 / whole.max(1) as f32;
        let is_idle = |ant: &&Member| ant.doing == Doing::Nothing && ant.life < ant.body.lifetime();
        let idle = |caste| share(census.of(caste).filter(is_idle).count(), census.of(caste).count());
        Metrics {
            idle_spawn: queen == QueenState::Content && view.spawn_count() == 1,
            idle_haulers: idle(Caste::Hauler),
            starved_upgraders: idle(Caste::Upgrader),
            neglected: board.works.jobs.first().is_some_and(|job| job.task == Task::Build)
                && !census.members.iter().any(|ant| ant.doing == Doing::Building),
            unmined: 1.0 - self.mined / self.potential.max(self.mined).max(f32::MIN_POSITIVE),
            sources_hold_energy: view.room.sources.iter().any(|source| source.energy > 0),
            backlog: waiting as f32 / (board.mines.len().max(1) as f32 * FULL_BACKLOG),
            spawn_fill: view.room.spawn_energy as f32 / view.room.spawn_capacity.max(1) as f32,
            best_job: board.works.jobs.first().map_or(0.0, |job| job.worth),
            glut: self.spare / rich as f32,
            controller_progress: view.controller.progress as f32 / needed as f32,
            downgrading: is_downgrading(view),
            surplus: self.spendable().min(self.surplus + self.spare.max(0.0) / 10_000.0),
            larder_full: is_glutted(view, board),
        }
    }
}

/// Whether energy has nearly filled what room the storage has for it. Goods alone are no reason to stop mining.
pub(super) fn is_glutted(view: &View, board: &Board) -> bool {
    board.larder.and(view.room.storage()).is_some_and(|it| it.room_for_energy() < it.energy_space() / 10)
}

/// With fewer ticks left before a downgrade, the game refuses a safe mode.
pub(super) fn safe_mode_timer(level: u8) -> u32 {
    (controller_downgrade(level).unwrap_or(0) / 2).saturating_sub(CONTROLLER_DOWNGRADE_SAFEMODE_THRESHOLD)
}

pub(super) fn upgrade_rule(view: &View) -> UpgradeRule {
    let (upgrade, siege) = (view.reading(Signal::Upgrade, FAINT), view.reading(Signal::Siege, BESIEGED));
    match is_downgrading(view) {
        true => UpgradeRule::Rescue,
        false if upgrade.level < FAINT => UpgradeRule::Faint(upgrade),
        false if siege.level > BESIEGED => UpgradeRule::Besieged(siege),
        false => UpgradeRule::Funded(upgrade),
    }
}

pub fn is_downgrading(view: &View) -> bool {
    let (level, downgrades_at) = (view.controller.level, view.controller.downgrades_at);
    let risk = (controller_downgrade(level).unwrap_or(0) as f32 * DOWNGRADE_RISK) as u32;
    downgrades_at != 0 && downgrades_at.saturating_sub(view.now()) < risk.max(safe_mode_timer(level) + RESCUE_TICKS)
}
