//! Built-in recordings: things that happen to every colony, told to a field as the game would tell them.

use clap::ValueEnum;
use formicary::pheromone::{Field, Hook, Needs, Recorder, Signal, SwarmSettings, Threat, choose, neighbour};
use screeps::{RoomName, StructureType};

const SHORT_TICKS: u32 = 3_000;
const EMPIRE_TICKS: u32 = 100_000;
/// Stories play on a square of this many rooms a side, from W1N1.
const SIDE: i32 = 10;
/// What a nest can field, against which the attackers' strength is set.
const GARRISON: f32 = 100.0;
/// A peaceful nest's needs, each of which swings slowly by [`SWING`] and jitters by [`JITTER`], either way.
const PEACE: [(Signal, f32); 5] = [
    (Signal::Expand, 30.0),
    (Signal::Harvest, 35.0),
    (Signal::Build, 25.0),
    (Signal::Upgrade, 45.0),
    (Signal::Logistics, 30.0),
];
const SWING: f32 = 12.0;
const JITTER: f32 = 15.0;
const REMOTE_HARVEST: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Story {
    Scout,
    Raid,
    Siege,
    Nuke,
    LostRemote,
    Empire,
}

impl Story {
    pub fn named(typed: &str) -> Option<Self> {
        let names: Vec<_> = Self::value_variants().iter().map(|story| story.name()).collect();
        choose("story", typed, &names).ok().map(|index| Self::value_variants()[index])
    }

    pub fn name(self) -> String {
        self.to_possible_value().map_or_default(|value| value.get_name().to_owned())
    }

    pub fn synopsis(self) -> &'static str {
        match self {
            Self::Scout => "Scout: an unarmed creep looks into W5N5 three times",
            Self::Raid => "Raid: three raiders cross W6N5 and attack W5N5 for 150 ticks",
            Self::Siege => "Siege: eight attackers break into W5N5, destroy a tower and leave after 600 ticks",
            Self::Nuke => "Nuke: a launch at W5N5 is detected",
            Self::LostRemote => "Lost remote: invaders hold W6N5, next to W5N5, for 400 ticks",
            Self::Empire => "Empire: nine nests and their remotes, with a raid every 2,500 ticks",
        }
    }

    /// The text of its recording.
    pub fn record(self, settings: &SwarmSettings) -> String {
        let empire = self == Self::Empire;
        let nests: Vec<_> = if empire {
            (0..9).map(|at| room(2 + at % 3 * 3, 2 + at / 3 * 3)).collect()
        } else {
            vec![room(5, 5), room(4, 5)]
        };
        let (mut field, mut recorder, mut text) = (Field::new(settings.clone()), Recorder::default(), String::new());
        if empire {
            let remote = Needs::from_fn(|signal| if signal == Signal::Harvest { REMOTE_HARVEST } else { 0.0 });
            (0..SIDE * SIDE).for_each(|at| field.set_needs(room(1 + at % SIDE, 1 + at / SIDE), remote));
        }
        field.set_owned(&nests, 0);
        for now in 0..=if empire { EMPIRE_TICKS } else { SHORT_TICKS } {
            for room in field.rooms_lacking_exits() {
                field.set_exits(room, std::array::from_fn(|side| neighbour(room, side).is_some_and(is_on_stage)));
            }
            for (&nest, phase) in nests.iter().zip(0..).filter(|_| now % 5 == 0) {
                field.set_needs(nest, peace(now + phase * 400));
            }
            self.tell(&mut Stage { field: &mut field, now, tick: now }, &nests);
            field.advance(now);
            text.extend(recorder.record(&mut field).map(|lines| lines.text));
        }
        text.extend(recorder.flush(&mut field).map(|lines| lines.text));
        text
    }

    fn tell(self, stage: &mut Stage, nests: &[RoomName]) {
        let (home, remote) = (nests[0], nests[0] + (-1, 0));
        match self {
            Self::Scout => {
                let scout = Threat { hostiles: 1, ..Threat::default() };
                [200, 260, 700].into_iter().for_each(|from| stage.hostiles(home, from, from + 30, scout));
            }
            Self::Raid => {
                stage.hostiles(remote, 200, 250, attackers(3, 0.8));
                stage.hostiles(home, 250, 400, attackers(3, 0.8));
                [320, 350]
                    .into_iter()
                    .for_each(|at| stage.hook(home, at, Hook::StructureDestroyed(StructureType::Extension)));
            }
            Self::Siege => {
                stage.hostiles(home, 200, 350, attackers(4, 1.0));
                stage.hostiles(home, 350, 800, Threat { breached: stage.tick >= 600, ..attackers(8, 2.0) });
                stage.hook(home, 600, Hook::StructureDestroyed(StructureType::Rampart));
                stage.hook(home, 680, Hook::StructureDestroyed(StructureType::Tower));
            }
            Self::Nuke => stage.hook(home, 200, Hook::NukeDetected),
            Self::LostRemote => {
                stage.hostiles(remote, 200, 600, attackers(2, 1.0));
                [230, 260].into_iter().for_each(|at| stage.hook(home, at, Hook::RemoteSourceLost));
            }
            Self::Empire => {
                let (round, tick) = (stage.now / 2_500, stage.now % 2_500);
                let trouble = if round % 8 == 7 { Self::Siege } else { Self::Raid };
                trouble.tell(
                    &mut Stage { field: stage.field, now: stage.now, tick },
                    &nests[round as usize % nests.len()..],
                );
            }
        }
    }
}

struct Stage<'a> {
    field: &'a mut Field,
    now: u32,
    /// Ticks since the story began.
    tick: u32,
}

impl Stage<'_> {
    fn hostiles(&mut self, room: RoomName, from: u32, until: u32, threat: Threat) {
        if (from..=until).contains(&self.tick) {
            self.field.observe_threat(room, if self.tick < until { threat } else { Threat::default() }, self.now);
        }
    }

    fn hook(&mut self, room: RoomName, at: u32, hook: Hook) {
        if self.tick == at {
            self.field.fire(room, hook, self.now);
        }
    }
}

fn attackers(hostiles: u32, odds: f32) -> Threat {
    Threat { hostiles, armed: true, hostile_strength: GARRISON * odds, own_strength: GARRISON, ..Threat::default() }
}

fn peace(tick: u32) -> Needs {
    let (mut needs, mut dice) = (Needs::default(), fastrand::Rng::with_seed(tick.into()));
    for ((signal, usual), pace) in PEACE.into_iter().zip([310.0, 47.0, 130.0, 210.0, 23.0]) {
        needs[signal] = usual + SWING * (tick as f32 / pace).sin() + JITTER * (2.0 * dice.f32() - 1.0);
    }
    needs
}

fn room(west: i32, north: i32) -> RoomName {
    format!("W{west}N{north}").parse().expect("the stage is on the map")
}

fn is_on_stage(room: RoomName) -> bool {
    [room.x_coord(), room.y_coord()].iter().all(|coordinate| (-SIDE - 1..=-2).contains(coordinate))
}
