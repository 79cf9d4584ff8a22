//! `why` is held to what the colony does.

use fastrand::Rng;
use screeps::StructureType;

use super::stage::{HOME, Stage};
use crate::ant::{reserver, soldier};
use crate::colony::store::Section;
use crate::console::Console;
use crate::pheromone::{Held, Posture, Signal, Slow};
use crate::rules::Body;
use crate::work::Caste;
use crate::world::Holder;
use crate::world::staging::{pos, room_name, xy};

const REMOTE: &str = "W3N2";

impl Stage {
    pub fn why(&mut self, name: &str) -> String {
        Console::default().run(&mut self.colony, &self.world, "why", &format!("[{name:?}]"))
    }

    #[track_caller]
    pub fn says(&mut self, name: &str, words: &str) {
        let answer = self.why(name);
        assert!(answer.contains(words), "wanted `{words}` in:\n{answer}");
    }

    fn pin(&mut self, room: &str, held: Held) {
        self.colony.field.pin(room_name(room), held, 10_000, self.world.time);
    }
}

/// What an answer says that the ant is doing.
fn doing(answer: &str) -> &str {
    answer.split(" since tick").next().unwrap()
}

/// The signal, room, level and threshold that an answer names as the stimulus.
fn named(answer: &str) -> Option<(&str, &str, f32, f32)> {
    match answer.split_once("The stimulus: ")?.1.split([' ', ',']).collect::<Vec<_>>()[..] {
        [signal, "in", room, "is", level, "against", threshold, ..] => {
            Some((signal, room, level.parse().ok()?, threshold.parse().ok()?))
        }
        _ => None,
    }
}

fn random_nest(rng: &mut Rng) -> Stage {
    let mut stage = Stage::nest(2).staffed(1);
    stage.see(REMOTE);
    for signal in [Signal::Build, Signal::Upgrade, Signal::Logistics, Signal::Siege] {
        stage.hold(signal, rng.f32() * 80.0);
    }
    stage.hold(Signal::Defense, rng.f32() * 30.0);
    stage.pin(REMOTE, Held::Signal(Signal::Defense.into(), rng.f32() * 58.0));
    stage.pin(REMOTE, Held::Signal(Slow::Peril.into(), rng.f32() * 15.0));
    let postures = Posture::ALL.into_iter().filter(|it| *it != Posture::Evacuate);
    stage.pin(HOME, Held::Posture(rng.choice(postures.collect::<Vec<_>>()).unwrap()));
    // A site that is not in the plan would have the base planned again, which is slow.
    let planned = stage.colony.nests[0].plan().unwrap().all(StructureType::Extension).nth(5).unwrap().xy;
    stage.site(StructureType::Extension, planned.x.u8(), planned.y.u8());
    let energy = rng.choice([0, 300]).unwrap();
    stage.each(StructureType::Spawn).for_each(|spawn| spawn.energy = energy);
    for (x, caste) in (22..).zip([Caste::Builder, Caste::Builder, Caste::Upgrader, Caste::Upgrader]) {
        stage.ant(caste, Body::worker(2, 2, 2), pos(HOME, x, rng.u8(29..36)), None).energy = 100;
    }
    let room = rng.choice([HOME, REMOTE]).unwrap();
    stage.ant(Caste::Miner, Body::worker(5, 0, 3), pos(room, 5, 25), Some(pos(REMOTE, 15, 15)));
    stage.ant(Caste::Reserver, reserver::body(650, 1).unwrap(), pos(room, 5, 27), Some(pos(REMOTE, 25, 38)));
    stage.ant(Caste::Soldier, soldier::lancer(2), pos(HOME, 10, 25), None);
    stage.commands(12);
    stage
}

#[test]
fn with_the_signal_that_why_names_below_the_threshold_that_it_gives_the_state_changes() {
    let (mut rng, mut tried) = (Rng::with_seed(17), Vec::new());
    for _ in 0..40 {
        let mut stage = random_nest(&mut rng);
        for name in stage.world.creeps.iter().map(|creep| creep.name.clone()).collect::<Vec<_>>() {
            let before = stage.why(&name);
            let Some((signal, room, level, threshold)) = named(&before) else { continue };
            let channel = stage.colony.field.manager().channel(signal).unwrap();
            let true_level = stage.colony.field.swarm(room_name(room)).unwrap().pheromones[channel];
            assert!((true_level - level).abs() < 0.06 && level >= threshold, "{true_level}: {before}");
            // Figures are printed to a tenth.
            stage.pin(room, Held::Signal(channel, threshold - 0.1));
            stage.tick();
            let after = stage.why(&name);
            assert_ne!(doing(&before), doing(&after), "\n{before}\n{after}");
            tried.push(signal.to_owned());
            stage.pin(room, Held::Signal(channel, true_level));
            stage.tick();
        }
    }
    for signal in ["build", "upgrade", "logistics", "defense", "siege"] {
        assert!(tried.iter().any(|it| it == signal), "{signal} was never named");
    }
}

#[test]
fn a_soldier_names_an_enemy_only_while_there_is_one() {
    let mut stage = Stage::fortress(4);
    let name = stage.ant(Caste::Soldier, soldier::lancer(10), pos(HOME, 20, 20), None).name.clone();
    let guard = stage.ant(Caste::Soldier, soldier::lancer(2), pos(HOME, 5, 20), Some(pos(REMOTE, 25, 25))).name.clone();
    stage.commands(3);
    stage.says(&name, "no enemy for it to fight");
    stage.says(&guard, "it was laid for this post");
    stage.add_foe(soldier::lancer(1), &[], xy(5, 5));
    stage.commands(3);
    stage.says(&name, "an enemy is in W2N2");
    stage.home().strangers.clear();
    stage.commands(3);
    stage.says(&name, "no enemy for it to fight");
}

#[test]
fn a_room_next_door_gives_its_forecast_and_the_rule_that_refused_it() {
    type Staging = fn(&mut Stage);
    let cases: [(Staging, &str); 6] = [
        (|_| {}, "W2N2 chose 2 sources here"),
        (|stage| stage.pin(REMOTE, Held::Signal(Slow::Payoff.into(), 100.0)), "it would net no more than 1.0"),
        (|stage| stage.pin(REMOTE, Held::Signal(Slow::Payoff.into(), 100.0)), "(peril 0, payoff 100)"),
        (
            |stage| stage.world.cpu = crate::world::Cpu { limit: 2.0, bucket: 3000.0 },
            "better mines leave only 0.00 CPU",
        ),
        (|stage| stage.see(REMOTE).sources.clear(), "it has no source"),
        (|stage| stage.see(REMOTE).controller.as_mut().unwrap().owner = Holder::Other("rival".into()), "a player owns"),
    ];
    for (staging, words) in cases {
        let mut stage = Stage::nest(2).staffed(4);
        stage.see(REMOTE);
        staging(&mut stage);
        stage.settled();
        stage.says(REMOTE, words);
        stage.says("W1N2", "no ant has seen it");
        let stored = stage.colony.save(Section::Missions).unwrap();
        stage.colony.missions = Default::default();
        stage.colony.restore(Section::Missions, &stored).unwrap();
        stage.says(REMOTE, words);
    }
}

#[test]
fn a_nest_says_why_an_ant_is_not_laid() {
    let mut stage = Stage::nest(2);
    stage.hold(Signal::Upgrade, 0.0);
    stage.settled();
    stage.says(HOME, ", chosen");
    stage.says(HOME, "miner for W2N2");
    stage.says(HOME, "upgrader: not asked for: upgrade in W2N2 is only 0.0, and 10.0 is needed");
    stage.pin(HOME, Held::Posture(Posture::Evacuate));
    stage.commands(6);
    stage.says(HOME, "refused, because the nest is being evacuated");
}

#[test]
fn a_nest_says_why_a_structure_is_not_built() {
    let mut stage = Stage::nest(3);
    stage.raze(StructureType::Extension);
    stage.settled();
    stage.says(HOME, "extension ×3, placed");
    stage.says(HOME, "extension ×7, due, and waiting its turn");
    stage.says(HOME, "tower ×1, put off until level 6 or safe mode's last 3000 ticks");
    stage.says(HOME, "storage ×1 from level 4");
    stage.world.site_count = 100;
    stage.settled();
    stage.says(HOME, "the account has all its 100 construction sites");
}
