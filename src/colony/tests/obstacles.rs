//! What stands in the way, at home and abroad.

use screeps::StructureType::{PowerBank, Rampart, Spawn, Wall};
use screeps::{ResourceType, RoomXY, StructureType};

use super::stage::Stage;
use crate::geometry::within;
use crate::pheromone::Signal;
use crate::work::Caste;
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Command, Goods, Holder, Labour, Room, Structure};

const NEXT_DOOR: &str = "W3N2";

fn ring(room: &mut Room, kind: StructureType, centre: RoomXY, range: u8, hits: u32) {
    let tiles = within(centre, range).filter(|xy| xy.get_range_to(centre) == range);
    let ours = (kind != Wall).then_some(false);
    room.structures.extend(tiles.map(|xy| Structure { hits, ours, ..Structure::new(kind, xy) }));
    room.structures.sort_by_key(Structure::key);
}

fn destroyed_at_home(centre: RoomXY, range: u8, hits: u32) -> Vec<RoomXY> {
    let mut stage = Stage::fortress(3);
    ring(stage.home(), Wall, centre, range, hits);
    let doomed = |command| if let Command::Destroy(target) = command { Some(target.pos.xy()) } else { None };
    stage.commands(1).into_iter().filter_map(doomed).collect()
}

#[test]
fn at_home_one_wall_comes_down_and_only_where_work_is_shut_off() {
    let (source, controller) = (xy(10, 10), xy(40, 40));
    assert_eq!(destroyed_at_home(source, 1, 5000), Stage::fortress(3).plan().source_seats);
    for (centre, range) in [(source, 3), (controller, 4), (xy(25, 25), 22)] {
        assert_eq!(destroyed_at_home(centre, range, 50_000_000).len(), 1, "{centre} at {range}");
    }
    // The first rings nothing, and the second is a novice area's.
    assert!(destroyed_at_home(xy(8, 40), 2, 5000).is_empty() && destroyed_at_home(source, 3, 0).is_empty());
}

fn beside_a_ring(kind: StructureType, centre: RoomXY, range: u8, hits: u32) -> Stage {
    let mut stage = Stage::fortress(4);
    ring(stage.see(NEXT_DOOR), kind, centre, range, hits);
    stage.hold(Signal::Harvest, 50.0);
    stage.settled();
    stage
}

#[test]
fn a_walled_controller_gets_a_dismantler_and_a_reserver_only_once_it_is_open() {
    let mut stage = beside_a_ring(Wall, xy(25, 38), 1, 5000);
    assert!(stage.laid(Caste::Reserver, 80).is_empty());
    let index = stage.colony.minds.iter().position(|mind| mind.birth.caste == Caste::Dismantler).unwrap();
    let wall = stage.colony.nests[0].board.works.obstacle.unwrap();
    stage.world.creeps[index].pos = wall.pos + (wall.pos - pos(NEXT_DOOR, 25, 38));
    assert_eq!(stage.tick().creeps[index].labour, Some(Labour::Dismantle(wall)));

    let now = stage.world.time;
    let room = stage.see(NEXT_DOOR);
    room.structures.retain(|it| it.xy != wall.pos.xy());
    room.changed_at = now + 1;
    assert!(!stage.laid(Caste::Reserver, 80).is_empty());
    assert_eq!(stage.colony.nests[0].board.works.obstacle, None);
}

#[test]
fn abroad_an_obstacle_falls_only_if_that_repays_and_the_room_is_nobodys() {
    let falls = |stage: &Stage| stage.colony.nests[0].board.works.obstacle.is_some();
    assert!(falls(&beside_a_ring(Rampart, xy(15, 15), 2, 100_000)));
    assert!(!falls(&beside_a_ring(Wall, xy(40, 40), 2, 5000)));

    let mut stage = beside_a_ring(Wall, xy(25, 38), 3, 200_000_000);
    assert!(!falls(&stage) && stage.laid(Caste::Reserver, 80).is_empty());
    assert!(stage.colony.explain(&stage.world, room_name(NEXT_DOOR)).iter().any(|it| it.contains("take too long")));

    let mut stage = beside_a_ring(Wall, xy(25, 38), 1, 5000);
    let controller = stage.see(NEXT_DOOR).controller.as_mut().unwrap();
    (controller.reserver, controller.reserved_until) = (Holder::Other("rival".into()), 50_000);
    stage.settled();
    assert!(!falls(&stage));
}

#[test]
fn a_highway_crew_is_laid_only_if_it_can_walk_to_its_find() {
    let crewed = |change: fn(&mut Stage)| {
        let mut stage = Stage::fortress(8);
        stage.each(StructureType::Storage).for_each(|storage| storage.energy = 500_000);
        stage.hold(Signal::Expand, 60.0);
        let (goods, decays_at) = (Goods(vec![(ResourceType::Power, 5000)]), stage.world.time + 5000);
        let highway = stage.see("W0N2");
        (highway.controller, highway.sources) = (None, Vec::new());
        highway.structures.push(Structure { goods, decays_at, hits: 200_000, ..Structure::new(PowerBank, xy(20, 20)) });
        change(&mut stage);
        !stage.laid(Caste::Slayer, 100).is_empty()
    };
    assert!(crewed(|_| ()));
    assert!(!crewed(|stage| ring(stage.see("W0N2"), Wall, xy(20, 20), 5, 0)));
    assert!(!crewed(|stage| {
        let between = stage.see("W1N2");
        between.controller.as_mut().unwrap().owner = Holder::Other("rival".into());
        between.structures.push(Structure { ours: Some(false), ..Structure::new(Spawn, xy(5, 5)) });
    }));
}
