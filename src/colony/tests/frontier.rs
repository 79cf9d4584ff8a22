//! When and where a young queen flies.

use super::stage::Stage;
use crate::pheromone::Signal;
use crate::work::Caste;
use crate::world::Holder;
use crate::world::staging::room_name;

/// A nest that may found another, with a one-source and a two-source room in reach.
fn eager() -> Stage {
    let mut stage = Stage::nest(3).staffed(30);
    stage.world.gcl = 2;
    stage.see("W2N0").sources.pop();
    stage.see("W0N2");
    for (signal, level) in
        [(Signal::Expand, 60.0), (Signal::Upgrade, 0.0), (Signal::Build, 0.0), (Signal::Harvest, 0.0)]
    {
        stage.hold(signal, level);
    }
    stage
}

/// Where the queen would send a young queen, once the wait for the scouts is over.
fn flight(stage: &mut Stage) -> Option<String> {
    stage.settled();
    stage.world.time += 600;
    stage.world.creeps.iter_mut().for_each(|creep| creep.dies_at += 800);
    stage.settled();
    let (birth, _) = stage.egg().filter(|(birth, _)| birth.caste == Caste::Claimer)?;
    Some(birth.post?.room_name().to_string())
}

#[test]
fn a_young_queen_flies_to_the_richer_room() {
    assert_eq!(flight(&mut eager()).as_deref(), Some("W0N2"));
}

#[test]
fn none_flies_without_expand_peace_gcl_cpu_or_the_setting() {
    let hindrances: [fn(&mut Stage); 7] = [
        |stage| stage.hold(Signal::Expand, 39.0),
        |stage| stage.hold(Signal::Defense, 21.0),
        |stage| stage.world.gcl = 1,
        |stage| stage.world.gcl_spent = true,
        |stage| stage.world.restricted = true,
        |stage| stage.world.cpu.limit = 6.0,
        |stage| stage.colony.settings.founding = false,
    ];
    for (index, hinder) in hindrances.into_iter().enumerate() {
        let mut stage = eager();
        hinder(&mut stage);
        assert_eq!(flight(&mut stage), None, "hindrance {index}");
    }
}

#[test]
fn a_failed_flight_is_remembered_and_the_next_goes_elsewhere() {
    let mut stage = eager();
    flight(&mut stage);
    stage.see("W0N2").controller.as_mut().unwrap().owner = Holder::Other("rival".into());
    stage.settled();
    stage.see("W0N2").controller.as_mut().unwrap().owner = Holder::Nobody;
    assert_eq!(flight(&mut stage).as_deref(), Some("W2N0"));
    assert!(stage.colony.explain(&stage.world, room_name("W0N2")).iter().any(|line| line.contains("given up")));
}

#[test]
fn a_flight_stops_once_the_game_would_refuse_its_claim() {
    let mut stage = eager();
    assert!(flight(&mut stage).is_some());
    stage.world.gcl_spent = true;
    stage.settled();
    let why = stage.colony.explain(&stage.world, room_name("W0N2"));
    assert!(why.iter().any(|line| line.contains("given up")), "{why:?}");
}

#[test]
fn two_nests_never_work_one_remote() {
    let mut stage = Stage::nest(3);
    stage.claim("W4N2", 3);
    let spawn = stage.home().all(screeps::StructureType::Spawn)[0].clone();
    stage.see("W4N2").structures.push(spawn);
    let between = stage.see("W3N2").name;
    stage.settled();
    let working = stage
        .colony
        .nests
        .iter()
        .filter(|nest| nest.board.remote_rooms().any(|mine| mine.source.room_name() == between));
    assert_eq!(working.count(), 1);
}
