//! The ways in which a nest can stall, each with its likeliest cause.

use screeps::{MAX_CONSTRUCTION_SITES, StructureType, controller_downgrade};

use super::text::count;
use crate::ant::{Hindrance, Mind, State};
use crate::colony::{Colony, governor};
use crate::nest::economy::FAINT;
use crate::nest::{Nest, QueenState};
use crate::pheromone::Signal;
use crate::work::{Caste, Obstacle};
use crate::world::{Controller, Creep, Room, World, at, place, reaches, rooms_apart};

/// Patience with what a nest mends within a spawning or two, and with what may take a generation of ants.
const SHORT: u32 = 100;
const MEDIUM: u32 = 500;
const LONG: u32 = 1500;
/// The longest body spawns in 150 ticks.
const SPAWNING_TICKS: u32 = 200;
/// An ant that has wanted to step for this many ticks is stuck.
const STUCK_TICKS: u8 = 20;
/// The share of the downgrade timer below which the rescue should long have begun.
const DOWNGRADE_NEAR: f32 = 0.2;
/// A storage with less space takes no full load.
const LEAST_SPACE: u32 = 2000;

pub struct Symptom {
    /// Its key in `Memory`.
    pub name: &'static str,
    pub patience: u32,
    /// A figure that changes whenever there is progress, which starts the wait again.
    pub mark: u32,
    pub words: String,
}

pub struct Patient<'a> {
    pub nest: &'a Nest,
    colony: &'a Colony,
    world: &'a World,
    room: &'a Room,
    controller: &'a Controller,
}

fn symptom(name: &'static str, patience: u32, words: impl Into<String>) -> Symptom {
    Symptom { name, patience, mark: 0, words: words.into() }
}

impl<'a> Patient<'a> {
    pub fn new(nest: &'a Nest, colony: &'a Colony, world: &'a World) -> Option<Self> {
        let room = world.rooms.get(&nest.name)?;
        Some(Self { nest, colony, world, room, controller: room.our_controller()? })
    }

    pub fn symptoms(&self) -> impl Iterator<Item = Symptom> {
        let checks = [
            Self::queen,
            Self::hatching,
            Self::income,
            Self::upgrading,
            Self::downgrade,
            Self::building,
            Self::site_cap,
            Self::plan,
            Self::traffic,
            Self::dead_ends,
            Self::stranded,
            Self::source,
            Self::choked,
            Self::mission,
            Self::evacuation,
            Self::storage,
            Self::cpu,
        ];
        checks.into_iter().filter_map(|check| check(self))
    }

    fn queen(&self) -> Option<Symptom> {
        let queen = &self.nest.queen;
        match queen.state {
            QueenState::Digging => {
                let helped = self.colony.nests.len() > 1;
                Some(match self.room.sites.iter().find(|site| helped && site.kind == StructureType::Spawn) {
                    Some(site) => Symptom { mark: site.left, ..symptom("spawn", LONG, "nobody is building its spawn") },
                    None => symptom("spawn", SHORT, "it has no spawn"),
                })
            }
            QueenState::Hungry(_) | QueenState::Starved(_) => {
                let words = format!("the queen has {} energy and is {}", self.room.spawn_energy, queen.state);
                // Every egg that she lays is an ant that will outlive the others.
                let youngest = self.nest.census.members.iter().map(|member| member.life + self.world.time).max();
                Some(Symptom { mark: youngest.unwrap_or(0), ..symptom("queen", MEDIUM, words) })
            }
            _ => None,
        }
    }

    fn hatching(&self) -> Option<Symptom> {
        let egg = self.world.creeps.iter().find(|creep| creep.spawning && creep.pos.room_name() == self.nest.name)?;
        let words = format!("{} cannot leave the spawn at {},{}: it is hemmed in", egg.name, egg.pos.x(), egg.pos.y());
        let mark = egg.name.bytes().fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        Some(Symptom { mark, ..symptom("hatching", SPAWNING_TICKS, words) })
    }

    fn income(&self) -> Option<Symptom> {
        let (mines, census) = (&self.nest.board.mines, &self.nest.census);
        let cause = match self.nest.economy {
            economy if economy.income > 0.0 || self.nest.queen.state == QueenState::Digging => return None,
            _ if mines.is_empty() => "no source can be reached".to_owned(),
            _ if mines.iter().all(|mine| !mine.open) => "enemies have closed every mine".to_owned(),
            _ if census.of(Caste::Miner).next().is_none() => self.lack(Caste::Miner, Signal::Harvest),
            _ => self.lack(Caste::Hauler, Signal::Logistics),
        };
        Some(symptom("income", MEDIUM, format!("no energy comes in, because {cause}")))
    }

    fn upgrading(&self) -> Option<Symptom> {
        // At the last level there is no progress to see, and only the downgrade timer matters.
        // Pioneers build first.
        if self.controller.level == 8 || self.nest.census.of(Caste::Pioneer).next().is_some() {
            return None;
        }
        let scent = self.colony.field.scent(self.nest.name);
        let cause = if self.controller.upgrade_blocked_until > self.world.time {
            format!("upgrading is blocked until tick {}", self.controller.upgrade_blocked_until)
        } else if scent[Signal::Upgrade] < FAINT {
            self.faintness(Signal::Upgrade)
        } else if !self.nest.board.upgrading.rule.allows() {
            self.nest.board.upgrading.rule.to_string()
        } else if self.nest.economy.spendable() <= 0.0 {
            "no energy is left over for it".to_owned()
        } else {
            self.idleness(Caste::Upgrader, Signal::Upgrade)
        };
        let words = format!("the controller makes no progress, because {cause}");
        Some(Symptom { mark: self.controller.progress, ..symptom("upgrading", LONG, words) })
    }

    fn downgrade(&self) -> Option<Symptom> {
        let left = self.controller.downgrades_at.checked_sub(self.world.time)?;
        let near = (left as f32) < DOWNGRADE_NEAR * controller_downgrade(self.controller.level)? as f32;
        near.then(|| symptom("downgrade", SHORT, format!("the controller downgrades in {left} ticks")))
    }

    fn building(&self) -> Option<Symptom> {
        let left = self.room.sites.iter().map(|site| site.left).reduce(u32::wrapping_add)?;
        // Sites that wait their turn behind other jobs are no stall.
        let at_work = |(creep, mind): (&Creep, &Mind)| {
            let has_job = matches!(mind.state, State::Working(job) if reaches(creep.pos, job.pos, 3));
            mind.birth.home == self.nest.name && has_job && creep.energy > 0
        };
        if self.world.creeps.iter().zip(&self.colony.minds).any(at_work) {
            return None;
        }
        let cause = if self.colony.field.scent(self.nest.name)[Signal::Build] < FAINT {
            self.faintness(Signal::Build)
        } else if self.nest.economy.spendable() <= 0.0 {
            "no energy is left over for building".to_owned()
        } else {
            self.idleness(Caste::Builder, Signal::Build)
        };
        let words = format!("no work is done on {}, because {cause}", count(self.room.sites.len(), "site"));
        Some(Symptom { mark: left, ..symptom("building", 2 * LONG, words) })
    }

    fn site_cap(&self) -> Option<Symptom> {
        let capped = self.world.site_count >= MAX_CONSTRUCTION_SITES && self.room.sites.is_empty();
        capped.then(|| {
            symptom(
                "sites",
                MEDIUM,
                "all 100 construction sites of the account are in other rooms, and the bot removes only its own",
            )
        })
    }

    fn plan(&self) -> Option<Symptom> {
        self.nest
            .plan()
            .is_none()
            .then(|| symptom("plan", MEDIUM, "it has no plan: planning waits for a fuller bucket"))
    }

    fn traffic(&self) -> Option<Symptom> {
        let ants = self.world.creeps.iter().zip(&self.colony.minds);
        let mut stuck = ants.filter(|(_, mind)| mind.birth.home == self.nest.name && mind.held_up >= STUCK_TICKS);
        let (creep, _) = stuck.next()?;
        let (ants, pos) = (count(1 + stuck.count(), "ant"), creep.pos);
        let words =
            format!("{ants} cannot get by, such as {} at {} {},{}", creep.name, pos.room_name(), pos.x(), pos.y());
        Some(symptom("traffic", SHORT, words))
    }

    /// The ants have already waited, so these are stalls at once.
    fn dead_ends(&self) -> Option<Symptom> {
        let (first, others) = self.nest.board.dead_ends.split_first()?;
        let more = (!others.is_empty()).then(|| format!("; {} out of reach too", count(others.len(), "other place")));
        Some(symptom("reach", 0, format!("{first}{}", more.unwrap_or_default())))
    }

    /// An ant that has given up for a reason of its own, which marks no place.
    fn stranded(&self) -> Option<Symptom> {
        self.ants().find_map(|(creep, mind)| {
            let failure = mind.progress.given_up?;
            let own = matches!(failure.obstacle, Obstacle::Crowd | Obstacle::Unmoved | Obstacle::Circles);
            (mind.progress.is_lost() || (own && self.world.time.abs_diff(failure.at) < MEDIUM)).then(|| {
                let (from, to) = (place(creep.pos), place(failure.goal.pos));
                symptom(
                    "stranded",
                    0,
                    format!("{} at {from} could not reach {to}, because {}", creep.name, failure.obstacle),
                )
            })
        })
    }

    /// Every source of its own that a way leads to is a mine.
    fn source(&self) -> Option<Symptom> {
        let mut sources = self.room.sources.iter().map(|source| at(self.nest.name, source.xy));
        let lost = sources.find(|pos| self.nest.board.mines.iter().all(|mine| mine.source != *pos))?;
        Some(symptom("source", SHORT, format!("no way leads from the nest to the source at {}", place(lost))))
    }

    fn choked(&self) -> Option<Symptom> {
        let mut miners = self.ants().filter(|(_, mind)| mind.state == State::Mining).peekable();
        let choked = miners.peek().is_some() && miners.all(|(_, mind)| mind.hindrance == Some(Hindrance::NoRoomForOre));
        choked.then(|| symptom("choked", MEDIUM, "every miner has stopped, because what it has dug is not fetched"))
    }

    /// A mission is the concern of the nest nearest to its goal.
    fn mission(&self) -> Option<Symptom> {
        let nearest = |room| self.colony.nests.iter().map(|it| it.name).min_by_key(|it| rooms_apart(*it, room));
        let (kind, goal, reason) =
            self.colony.missions.shelved().find(|it| nearest(it.1.room_name()) == Some(self.nest.name))?;
        Some(symptom("mission", 0, format!("the {kind} mission in {} is given up: {reason}", goal.room_name())))
    }

    fn evacuation(&self) -> Option<Symptom> {
        self.nest.board.garrison.blocked_evacuation().map(|words| symptom("evacuation", 0, words))
    }

    fn storage(&self) -> Option<Symptom> {
        let full = self.room.ours(StructureType::Storage).any(|storage| storage.room_for_energy() < LEAST_SPACE);
        full.then(|| symptom("storage", MEDIUM, "its storage is full"))
    }

    fn cpu(&self) -> Option<Symptom> {
        let (ration, ants) = (governor::ration(self.world.cpu), self.world.creeps.len());
        let words = || format!("the bucket is at {}, so only {ration} of {ants} ants act", self.world.cpu.bucket);
        (ration < ants).then(|| symptom("cpu", SHORT, words()))
    }

    fn ants(&self) -> impl Iterator<Item = (&Creep, &Mind)> {
        self.world.creeps.iter().zip(&self.colony.minds).filter(|(_, mind)| mind.birth.home == self.nest.name)
    }

    /// Why no ant of a caste is at its work.
    fn idleness(&self, caste: Caste, signal: Signal) -> String {
        let dead_end = self.nest.board.dead_ends.iter().find(|it| it.caste == caste);
        match (dead_end, self.ants().find(|(creep, mind)| mind.birth.caste == caste && !creep.spawning)) {
            (Some(dead_end), _) => dead_end.to_string(),
            (_, None) => self.lack(caste, signal),
            (_, Some((creep, mind))) => match mind.progress.stuck() {
                Some((goal, obstacle)) => format!("{} cannot reach {}: {obstacle}", creep.name, place(goal.pos)),
                None => format!("{} is {} with {} energy", creep.name, mind.state, creep.energy),
            },
        }
    }

    /// Why there is no ant of a caste.
    fn lack(&self, caste: Caste, signal: Signal) -> String {
        match self.colony.field.scent(self.nest.name)[signal] < FAINT {
            true => format!("it has no {caste} and {}", self.faintness(signal)),
            false => {
                let outcome = self.nest.queen.bids.outcome(caste).map(|outcome| format!(" (one was {outcome})"));
                format!("it has no {caste}{}", outcome.unwrap_or_default())
            }
        }
    }

    fn faintness(&self, signal: Signal) -> String {
        let field = &self.colony.field;
        let pinned = field.pins(self.nest.name).iter().any(|pin| pin.held.channel() == Some(signal.into()));
        let level = field.scent(self.nest.name)[signal];
        format!("{signal} is {} {level:.0}, and funds nothing below {FAINT}", if pinned { "pinned at" } else { "only" })
    }
}
