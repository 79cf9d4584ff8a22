//! One owned room: its plan, its job board, its queen and its towers.

mod access;
mod brood;
pub mod defence;
pub mod economy;
pub mod industry;
mod larder;
mod layout;
mod miners;
mod paving;
mod payoff;
mod queen;
mod rebuild;
mod upkeep;
mod works;

use screeps::{RoomName, RoomXY, StructureType};

pub use self::brood::most_carry;
pub use self::miners::miner_work;
pub use self::queen::{Queen, QueenState};
use self::{economy::Economy, layout::Layout, works::Works};
use crate::atlas::Atlas;
use crate::blueprint::Plan;
use crate::pheromone::{Field, Scent};
use crate::settings::Settings;
use crate::trail::Trails;
use crate::work::{Board, Caste, Census, Request};
use crate::world::{Command, Controller, Room, World, at};

pub struct Nest {
    pub name: RoomName,
    pub board: Board,
    pub census: Census,
    pub economy: Economy,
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
        let Some(max_cost) = self.max_cost else { return };
        let mut requests = Vec::new();
        brood::request(self, view, max_cost, &mut requests);
        defence::request(self, view, max_cost, &mut requests);
        industry::request(self, view, max_cost, &mut requests);
        requests.extend(self.requests.iter().filter(|request| request.body.fits(max_cost)));
        requests.retain(|request| match request.caste {
            Caste::Claimer => view.world.may_claim(),
            Caste::Reserver | Caste::Upgrader => !view.world.restricted,
            _ => true,
        });
        defence::veto(self, view, &mut requests);
        let best = queen::most_urgent(view, requests);
        self.queen.lay(view, best.map(|best| brood::smaller_ant(self, view, best).unwrap_or(best)), commands);
    }
}
