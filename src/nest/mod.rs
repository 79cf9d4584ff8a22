//! One owned room: its plan, its job board, its queen and its towers.

mod access;
mod bids;
mod brood;
pub mod defence;
pub mod economy;
pub mod industry;
mod larder;
mod layout;
pub mod ledger;
mod miners;
mod paving;
mod payoff;
mod queen;
mod rebuild;
mod renewal;
mod unbuilt;
mod upkeep;
mod works;

use screeps::{RoomName, RoomXY, StructureType};

pub use self::brood::most_carry;
pub use self::miners::miner_work;
pub use self::queen::{Queen, QueenState};
pub use self::renewal::hauler_spawn_share;
use self::{economy::Economy, layout::Layout, works::Works};
use crate::atlas::Atlas;
use crate::blueprint::Plan;
use crate::pheromone::{Field, Scent, Signal};
use crate::settings::Settings;
use crate::trail::Trails;
use crate::work::{Board, Caste, Census, Reading, Request, urgency};
use crate::world::{Command, Controller, Room, World, at};

pub struct Nest {
    pub name: RoomName,
    pub board: Board,
    pub census: Census,
    pub economy: Economy,
    pub ledger: ledger::Ledger,
    pub queen: Queen,
    /// Whether enough of its traffic is on roads for haulers to do with half the legs.
    pub paved: bool,
    pub defence: defence::Defence,
    pub industry: industry::Industry,
    /// The most that an ant may cost, on a tick on which the queen is choosing one.
    pub max_cost: Option<u32>,
    /// What missions ask of its queen this tick.
    pub requests: Vec<Request>,
    /// The rooms that it mines, each with its distance in exits, and how far it looks for more.
    pub remotes: Vec<(RoomName, u32)>,
    pub remote_hops: u32,
    layout: Layout,
    works: Works,
}

/// What a nest sees when it decides.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub atlas: &'a Atlas,
    pub room: &'a Room,
    pub controller: &'a Controller,
    pub scent: Scent,
    pub allowance: Allowance,
    pub settings: &'a Settings,
}

/// A nest's share of the CPU.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// What its ants may cost each tick, in the long run.
    pub cpu: f32,
    /// Steps of planning that this tick can pay for.
    pub planner_steps: u32,
}

impl Allowance {
    /// Below this, CPU limits a nest before its spawn does.
    const AMPLE_CPU: f32 = 11.0;
    /// And below this, a third of its spawn time is to spare.
    const SCANT_CPU: f32 = 7.0;

    /// Whether to spend energy and spawn time on saving intents.
    pub fn is_tight(self) -> bool {
        self.cpu < Self::AMPLE_CPU
    }

    pub fn is_scant(self) -> bool {
        self.cpu < Self::SCANT_CPU
    }
}

impl View<'_> {
    pub fn now(&self) -> u32 {
        self.world.time
    }

    /// Ticks until the room can be attacked.
    pub fn peace_left(&self) -> u32 {
        self.controller.safe_until.saturating_sub(self.now())
    }

    fn reading(&self, signal: Signal, threshold: f32) -> Reading {
        Reading { signal, room: self.room.name, level: self.scent[signal], threshold }
    }

    pub fn spawn_count(&self) -> u32 {
        self.room.ours(StructureType::Spawn).count() as u32
    }
}

impl Nest {
    /// `plan` is the one that was stored for this room, if any.
    pub fn new(room: &Room, controller: &Controller, plan: Option<Plan>) -> Self {
        let first_spawn = room.ours(StructureType::Spawn).next().map_or(controller.xy, |spawn| spawn.xy);
        Self {
            name: room.name,
            board: Board::new(at(room.name, first_spawn)),
            census: Census::default(),
            economy: Economy::default(),
            ledger: ledger::Ledger::default(),
            queen: Queen::default(),
            paved: false,
            defence: defence::Defence::default(),
            industry: industry::Industry::default(),
            max_cost: None,
            requests: Vec::new(),
            remotes: Vec::new(),
            remote_hops: 0,
            layout: Layout::new(plan),
            works: Works::default(),
        }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.layout.plan()
    }

    /// The walls that shut its ants off from their work, and are to come down.
    pub fn walls_in_the_way(&self) -> &[RoomXY] {
        &self.layout.in_the_way
    }

    /// Works on the plan, and asks whether the queen will choose an ant. It comes before the missions.
    pub fn settle(&mut self, view: &View) {
        self.layout.advance(view, &mut self.board);
        // After a reset her books are blank for a tick, and she would think herself poor.
        self.max_cost = self.queen.max_cost(view, &self.census, &self.economy).filter(|_| self.economy.is_measured);
    }

    /// Wipes the board's claims, and posts what the nest has and lacks, and what its defence and industry ask.
    pub fn open_board(&mut self, view: &View, field: &mut Field, commands: &mut Vec<Command>) {
        larder::post(self, view);
        payoff::count(self, view, field);
        defence::run(self, view, field, commands);
        industry::run(self, view, commands);
        renewal::call(self, view);
    }

    /// Places sites and posts jobs.
    pub fn build(&mut self, view: &View, trails: &Trails, turns: &mut u32, commands: &mut Vec<Command>) {
        works::review(self, view, trails, turns, commands);
    }

    /// Measures the nest's needs, and lets the queen lay by the scent.
    pub fn lay(&mut self, view: &View, field: &mut Field, commands: &mut Vec<Command>) {
        let is_due = field.is_due(self.name, view.now());
        if is_due || self.max_cost.is_some() || self.economy.potential == 0.0 {
            self.economy.measure(view, &self.board, &self.census);
        }
        if is_due {
            field.set_needs(
                self.name,
                self.economy.metrics(view, &self.board, &self.census, self.queen.state).needs(view.scent),
            );
        }
        let renewal = renewal::next(self, view);
        let Some(max_cost) = self.max_cost else {
            let is_hers = matches!(self.queen.state, QueenState::Renewing | QueenState::Content);
            return renewal.filter(|_| is_hers).map_or((), |it| self.queen.renew(it, view.now(), commands));
        };
        self.queen.bids.open(view);
        let mut requests = Vec::new();
        brood::request(self, view, max_cost, &mut requests);
        defence::request(self, view, max_cost, &mut requests);
        industry::request(self, view, max_cost, &mut requests);
        let own = requests.len();
        requests.extend(&self.requests);
        let veto = |index: usize, request: &Request| match request.post {
            _ if index >= own && !request.body.fits(max_cost) => Some("it costs more than she may spend on one ant"),
            Some(post) if self.board.barred_post(request.caste, post).is_some() => Some("no way leads to its post"),
            Some(post) if view.atlas.rulings().avoids(post.room_name()) => Some("you have ordered its room avoided"),
            _ if request.caste == Caste::Claimer && !view.world.may_claim() => {
                Some("the account cannot claim another room")
            }
            _ if matches!(request.caste, Caste::Reserver | Caste::Upgrader) && view.world.restricted => {
                Some("the account has no access to this shard")
            }
            _ => defence::veto(self, view, request),
        };
        let asked = requests.iter().enumerate().map(|(index, it)| (*it, veto(index, it))).collect();
        let best = self.queen.bids.weigh(view, asked);
        let can_wait = |best: Request| best.urgency < urgency::RELIEF && brood::heap(self) < 0.5;
        match renewal.filter(|_| best.is_none_or(can_wait)) {
            Some(renewal) => self.queen.renew(renewal, view.now(), commands),
            None => self.queen.lay(view, best.map(|it| brood::smaller_ant(self, view, it).unwrap_or(it)), commands),
        }
    }
}
