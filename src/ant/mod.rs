//! Ants. Each holds one state at a time and is interrupted by a weightier stimulus. It knows its senses, its needs,
//! its nest's job board and the scent. One file for each caste holds its body and its work.

pub mod adopted;
mod building;
mod carry;
mod choice;
mod detour;
mod digging;
mod drives;
mod goods;
mod keepers;
mod progress;
mod retirement;
pub mod spoils;
mod stack;
mod state;
mod upgrading;
mod withdrawal;
mod worker;

use fastrand::Rng;
use screeps::{Position, RoomName};

pub use choice::{Choice, Urge};
pub use progress::{Failure, Progress};
pub use state::{Hindrance, State, Stimulus};

use crate::atlas::Atlas;
use crate::explorer::{Explorer, Policy};
use crate::pheromone::{Field, Scent};
use crate::trail::{Choices, Goal, Trails};
use crate::work::{Birth, Board, Caste, Drive, Duty, Habit, Sink, Stance, castes};
use crate::world::{Creep, CreepId, CreepOrders, Load, Room, Target, World, reaches};

/// An ant's thresholds lie this far either side of its caste's, so that a rising signal recruits a few and then more.
const SPREAD: f32 = 0.12;
/// The threshold of the drive that it is following is this much lower, so that it does not flap.
const PERSISTENCE: f32 = 0.1;

macro_rules! dispatch {
    ($($caste:ident = $word:literal in $file:ident, rank $rank:literal, $habits:tt, $drives:tt $(+ $at_rest:ident)?;)*) => {
        $(pub mod $file;)*

        fn work(ant: &mut Ant) {
            match ant.mind.birth.caste {
                $(Caste::$caste => $file::act(ant),)*
            }
        }

        fn announce_at_rest(caste: Caste, creep: &Creep, board: &mut Board) {
            match caste {
                $(Caste::$caste => { $($file::$at_rest(creep, board);)? })*
            }
        }
    };
}
castes!(dispatch);

/// What an ant keeps from tick to tick. All of it can be lost: its name and the board tell it what to do.
pub struct Mind {
    pub id: CreepId,
    pub birth: Birth,
    pub state: State,
    /// What decided that state when it was last decided, and since when it has held.
    pub stimulus: Stimulus,
    pub since: u32,
    pub hindrance: Option<Hindrance>,
    pub progress: Progress,
    /// Ticks for which it has wanted to step and could not.
    pub held_up: u8,
    /// Whether the game has been told to send no mail when it is attacked.
    pub is_hushed: bool,
    /// How it last weighed its drives, unless something weightier has interrupted them since.
    pub choice: Option<Choice>,
    /// Random bits that set its thresholds. They come from its name, and so outlive a reset.
    temper: u64,
    explorer: Option<Box<Explorer<RoomName>>>,
    /// Where it was last heading within its own room, and when.
    heading: Option<(Goal, u32)>,
}

/// How an ant wants to move this tick.
#[derive(Clone, Copy, Debug)]
pub enum Stride {
    /// It may be shoved anywhere within the goal, or anywhere at all.
    Stay(Option<Goal>),
    Toward(Goal),
    /// Onto one of these neighbouring tiles.
    Onto(Choices),
}

/// What every ant senses alike.
pub struct Senses<'a> {
    pub world: &'a World,
    pub atlas: &'a Atlas,
    pub trails: &'a Trails,
    pub field: &'a Field,
    /// The rooms outside the nests that smell of a raid, and how strongly.
    pub alarms: &'a [(RoomName, f32)],
    pub explorer: Policy,
    /// For this tick. A raider that has none goes home.
    pub duties: &'a [(CreepId, Duty)],
}

/// One ant during its turn.
pub struct Ant<'a> {
    pub senses: &'a Senses<'a>,
    pub creep: &'a Creep,
    pub room: &'a Room,
    pub mind: &'a mut Mind,
    pub board: &'a mut Board,
    /// Its nest's scent.
    pub scent: Scent,
    pub rng: &'a mut Rng,
    pub orders: &'a mut CreepOrders,
    pub stride: Stride,
    /// What it will hold once this tick's orders are carried out.
    pub energy: u32,
}

impl Mind {
    pub fn new(id: CreepId, birth: Birth, temper: u64, now: u32) -> Self {
        let (state, stimulus) = (State::Resting, Stimulus::Birth);
        Self {
            id,
            birth,
            state,
            stimulus,
            since: now,
            hindrance: None,
            progress: Progress::default(),
            held_up: 0,
            is_hushed: false,
            choice: None,
            temper,
            explorer: None,
            heading: None,
        }
    }

    /// Posts what it has claimed and what it needs, before any ant chooses.
    pub fn announce(&self, creep: &Creep, world: &World, board: &mut Board) {
        match self.state {
            State::Collecting(supply) => {
                carry::claim_supply(board, supply, creep.capacity.saturating_sub(creep.load()))
            }
            State::Upgrading(_) => upgrading::announce(self.state, creep, board),
            State::Working(job) => building::announce(creep, job, world, board),
            State::Scouting(room) => scout::announce(room, board),
            State::Resting => announce_at_rest(self.birth.caste, creep, board),
            _ => {}
        }
    }

    /// Posts its claim on a demand, once the demands of other ants are all on the board.
    pub fn claim(&self, creep: &Creep, board: &mut Board) {
        if let State::Delivering(sink) = self.state
            && sink != Sink::Spawns
        {
            carry::claim_demand(board, sink, creep.energy);
        }
    }
}

impl Ant<'_> {
    pub fn act(&mut self) {
        let fearless = self.is(Habit::Fearless);
        self.mind.hindrance = None;
        if (!fearless && stack::interrupt(self)) || progress::wait_for_a_way(self) || stack::summons(self) {
            (self.mind.heading, self.mind.choice) = (None, None);
            return;
        }
        if self.mind.state == State::Retiring {
            self.retire(self.mind.stimulus);
        } else if !detour::follow(self) {
            if !digging::act(self) && !drives::follow(self) {
                work(self);
            }
            progress::keep_out_of_dead_ends(self);
            detour::note(self);
        }
        if !fearless {
            keepers::keep_clear(self);
        }
        stack::restrain(self);
    }

    /// Its own threshold for a drive, if its caste has that drive.
    fn threshold(&self, drive: Drive) -> Option<f32> {
        let &(_, usual) = self.mind.birth.caste.drives().iter().find(|it| it.0 == drive)?;
        let lean = f32::from(self.mind.temper.to_le_bytes()[drive as usize] as i8) / 128.0;
        let kept = self.mind.choice.is_some_and(|choice| choice.taken == Some(drive));
        Some(
            usual
                * Stance::of(self.scent.posture).shift(drive)
                * (1.0 + SPREAD * lean)
                * (1.0 - PERSISTENCE * f32::from(kept)),
        )
    }

    fn is(&self, habit: Habit) -> bool {
        self.mind.birth.caste.is(habit)
    }

    fn now(&self) -> u32 {
        self.senses.world.time
    }

    fn pos(&self) -> Position {
        self.creep.pos
    }

    fn is_home(&self) -> bool {
        self.room.name == self.board.home
    }

    fn life(&self) -> u32 {
        self.creep.life_left(self.now())
    }

    /// Room left in its store once this tick's orders are carried out.
    fn space(&self) -> u32 {
        self.creep.capacity.saturating_sub(self.energy + self.creep.goods.total())
    }

    fn reaches(&self, pos: Position, range: u8) -> bool {
        reaches(self.pos(), pos, range)
    }

    fn enter(&mut self, state: State, stimulus: Stimulus) {
        if self.mind.state != state || self.mind.stimulus.halts() != stimulus.halts() {
            self.mind.since = self.now();
        }
        (self.mind.state, self.mind.stimulus) = (state, stimulus);
    }

    /// Heads for `goal`, or stays within it. Returns whether it is there.
    fn go(&mut self, goal: Goal) -> bool {
        let there = goal.holds(self.pos());
        self.stride = if there { Stride::Stay(Some(goal)) } else { Stride::Toward(goal) };
        there
    }

    /// Takes as much of `available` as fits, and returns how much that is.
    fn take_energy(&mut self, from: Target, available: u32) -> u32 {
        let amount = available.min(self.creep.capacity.saturating_sub(self.creep.load()));
        if amount == 0 || self.orders.take.is_some() {
            return 0;
        }
        self.orders.take = Some((from, Load::energy(amount)));
        self.energy += amount;
        amount
    }

    /// Gives as much of `wanted` as it can, and returns how much that is.
    fn give_energy(&mut self, to: Target, wanted: u32) -> u32 {
        let amount = wanted.min(self.creep.energy).min(self.energy);
        if amount == 0 || self.orders.give.is_some() {
            return 0;
        }
        self.orders.give = Some((to, Load::energy(amount)));
        self.energy -= amount;
        amount
    }

    /// Waits at the nest, out of the way.
    fn rest(&mut self) {
        self.rest_for(Stimulus::Idleness);
    }

    fn rest_for(&mut self, stimulus: Stimulus) {
        self.enter(State::Resting, stimulus);
        self.go(Goal::near(self.board.places.parking, 3));
    }
}
