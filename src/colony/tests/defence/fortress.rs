//! Furnishes the colony's stage with walled nests, built as their plan says, and with enemies.

use std::sync::LazyLock;

use screeps::{ResourceType, RoomName, RoomXY, StructureType, Terrain};

use crate::blueprint::{Plan, Planner, Role, Survey};
use crate::colony::tests::stage::{HOME, Stage};
use crate::geometry::Ground;
use crate::rules::{Body, Limb, Might, boosts};
use crate::work::{Birth, Caste};
use crate::world::staging::xy;
use crate::world::{Chart, Command, Controller, Holder, Room, Source, Stranger, Structure, at};

static PLAN: LazyLock<Plan> = LazyLock::new(|| {
    Planner::new(Survey {
        ground: Ground::filled(Terrain::Plain),
        sources: vec![xy(10, 10)],
        controller: xy(40, 40),
        mineral: None,
        standing: vec![(xy(25, 25), StructureType::Spawn)],
    })
    .finish()
});

impl Stage {
    pub fn fortress(level: u8) -> Self {
        Self::fortress_in(HOME, level)
    }

    pub fn fortress_in(name: &str, level: u8) -> Self {
        let mut stage = Self::empty(name);
        stage.add_nest(stage.home, level);
        stage
    }

    /// It has full spawns and towers, ramparts of a million hits from level 4, and the ants that keep a queen fed.
    pub fn add_nest(&mut self, name: RoomName, level: u8) {
        use StructureType::{Extension, Rampart, Spawn, Storage, Terminal, Tower};
        let mut room = Room::new(name, self.world.time);
        let downgrades_at = self.world.time + 200_000;
        room.controller = Some(Controller {
            xy: xy(40, 40),
            owner: Holder::Us,
            level,
            downgrades_at,
            safe_modes: 1,
            ..Controller::default()
        });
        room.sources = vec![Source { disrupted_until: 0, xy: xy(10, 10), energy: 3000, capacity: 3000, refills_at: 0 }];
        for placement in PLAN.placements.iter().filter(|placement| placement.level <= level) {
            let new = Structure { ours: Some(true), ..Structure::new(placement.kind, placement.xy) };
            let holding = |energy, capacity| Structure { energy, capacity, ..new.clone() };
            room.structures.push(match placement.kind {
                Spawn => holding(300, 300),
                Extension => holding(
                    screeps::extension_energy_capacity(level.into()),
                    screeps::extension_energy_capacity(level.into()),
                ),
                Tower => holding(1000, 1000),
                Storage => holding(40_000, 1_000_000),
                Terminal => holding(20_000, 300_000),
                Rampart if level >= 4 && placement.role == Role::Perimeter => {
                    Structure { hits: 1_000_000, hits_max: 300_000_000, ..new }
                }
                StructureType::Lab | StructureType::Nuker => new,
                _ => continue,
            });
        }
        room.structures.sort_by_key(Structure::key);
        self.world.rooms.insert(name, room);
        self.chart_around(name);
        self.colony.stored_plans.insert(name, PLAN.clone());
        let birth = |caste, post| Birth { caste, home: name, post };
        self.add_ant(birth(Caste::Miner, Some(at(name, xy(10, 10)))), Body::worker(10, 1, 3), PLAN.source_seats[0]);
        let mut roads = PLAN.with_role(Role::Filling).map(|road| road.xy);
        for caste in [Caste::Hauler, Caste::Brood, Caste::Brood] {
            self.add_ant(birth(caste, None), Body::worker(0, 25, 25), roads.next().unwrap());
        }
    }

    pub fn chart_around(&mut self, name: RoomName) {
        for room in (-2..=2).flat_map(|dx| (-2..=2).filter_map(move |dy| name.checked_add((dx, dy)))) {
            self.world.charts.insert(room, Some(Chart::new(Ground::filled(Terrain::Plain))));
        }
    }

    pub fn plan(&self) -> &'static Plan {
        &PLAN
    }

    pub fn controller(&mut self) -> &mut Controller {
        self.home().controller.as_mut().unwrap()
    }

    pub fn each(&mut self, kind: StructureType) -> impl Iterator<Item = &mut Structure> {
        self.home().structures.iter_mut().filter(move |structure| structure.kind == kind)
    }

    pub fn raze(&mut self, kind: StructureType) {
        self.home().changed_at = self.world.time + 1;
        self.home().structures.retain(|structure| structure.kind != kind);
    }

    /// The rampart at the middle of the north wall, and the tile outside it.
    pub fn north_wall(&self) -> (RoomXY, RoomXY) {
        let wall =
            PLAN.with_role(Role::Perimeter).map(|it| it.xy).min_by_key(|it| (it.x.u8().abs_diff(25), it.y)).unwrap();
        (wall, wall.saturating_add((0, -1)))
    }

    pub fn add_ant(&mut self, birth: Birth, body: Body, place: RoomXY) -> usize {
        let creep = self.ant(birth.caste, body, at(birth.home, place), birth.post);
        creep.name = birth.name(creep.id.0);
        self.world.creeps.len() - 1
    }

    pub fn add_own(&mut self, caste: Caste, body: Body, place: RoomXY) -> usize {
        self.add_ant(Birth { caste, home: self.home, post: None }, body, place)
    }

    pub fn add_foe(&mut self, body: Body, compounds: &[ResourceType], place: RoomXY) -> &mut Stranger {
        let stranger = stranger(body, compounds, at(self.home, place), self.world.time);
        self.home().strangers.push(stranger);
        self.home().strangers.last_mut().unwrap()
    }

    /// Every command of so many ticks, in a world where none of them takes effect.
    pub fn commands(&mut self, ticks: u32) -> Vec<Command> {
        (0..ticks).flat_map(|_| self.tick().commands).collect()
    }

    /// The ants of a caste that are ordered in so many ticks. Every ant hatches at once, and never moves.
    pub fn laid(&mut self, caste: Caste, ticks: u32) -> Vec<(Birth, Body)> {
        let mut laid = Vec::new();
        for _ in 0..ticks {
            for command in self.tick().commands {
                let Command::Spawn { name, body, spawn } = command else { continue };
                let birth = Birth::from_name(&name).unwrap();
                self.add_ant(birth, body, spawn.xy());
                laid.extend((birth.caste == caste).then_some((birth, body)));
            }
        }
        laid
    }
}

pub fn stranger(body: Body, compounds: &[ResourceType], pos: screeps::Position, now: u32) -> Stranger {
    let boost = |part| compounds.iter().copied().find(|compound| boosts::part(*compound) == Some(part));
    let limbs: Vec<_> = body.parts().map(|part| Limb { boost: boost(part), ..Limb::whole(part) }).collect();
    Stranger {
        id: pos.to_string().into(),
        owner: "rival".into(),
        ally: false,
        pos,
        might: Might::of(&limbs),
        limbs,
        hits: 100 * body.size(),
        hits_max: 100 * body.size(),
        dies_at: now + 1400,
    }
}
