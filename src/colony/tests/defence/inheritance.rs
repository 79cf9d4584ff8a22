//! What the bot finds in a room and did not make.

use screeps::StructureType::{self, Extension, Rampart, Road, Spawn, Storage, Tower, Wall};
use screeps::{ResourceType::Hydrogen, RoomXY};

use super::*;
use crate::colony::store::Section;
use crate::trail::Shelter;
use crate::work::{Birth, Caste};
use crate::world::staging::{pos, xy};
use crate::world::{Command, Goods, Orders, Site, Structure};

fn put(stage: &mut Stage, structure: Structure) {
    let (kind, (x, y)) = (structure.kind, structure.xy.into());
    *stage.build(kind, x, y) = structure;
}

fn foreign(kind: StructureType, x: u8, energy: u32) -> Structure {
    Structure { ours: Some(false), energy, ..Structure::new(kind, xy(x, 5)) }
}

fn destroyed(stage: &mut Stage) -> Vec<RoomXY> {
    let doomed = |command| if let Command::Destroy(target) = command { Some(target.pos.xy()) } else { None };
    stage.commands(2).into_iter().filter_map(doomed).collect()
}

#[test]
fn foreign_buildings_come_down_but_a_store_is_emptied_first() {
    let mut stage = Stage::fortress(4);
    stage.raze(Storage);
    let goods = Goods(vec![(Hydrogen, 5)]);
    put(&mut stage, foreign(Tower, 5, 0));
    put(&mut stage, foreign(Tower, 7, 1000));
    put(&mut stage, Structure { goods, ..foreign(Storage, 9, 0) });
    assert_eq!(destroyed(&mut stage), [xy(5, 5)]);
    assert!(!stage.laid(Caste::Porter, 30).is_empty());
}

#[test]
fn a_wall_in_the_way_comes_down_only_in_a_room_that_is_just_taken() {
    let cleared = |level| {
        let mut stage = Stage::fortress(level);
        let planned = stage.plan().all(Extension).last().unwrap().xy;
        [planned, xy(3, 3)].into_iter().for_each(|xy| put(&mut stage, Structure::new(Wall, xy)));
        destroyed(&mut stage).into_iter().map(|xy| xy == planned).collect::<Vec<_>>()
    };
    assert_eq!([1, 2].map(cleared), [vec![true], vec![]]);
}

#[test]
fn only_sites_and_rooms_of_the_bots_own_are_given_up() {
    let mut stage = Stage::fortress(2);
    stage.commands(2);
    let (far, home) = (pos("W9N9", 5, 5), stage.home);
    let mut orders = Orders {
        commands: vec![Command::PlaceSite { pos: far, kind: Road }, Command::Unclaim(home)],
        ..Orders::default()
    };
    stage.colony.made.run(&stage.colony.nests, &Default::default(), &stage.world, &mut orders);
    assert!(!orders.commands.contains(&Command::Unclaim(home)));

    let saved = stage.colony.save(Section::Made).unwrap();
    let mut stage = Stage::fortress(2);
    stage.colony.restore(Section::Made, &saved).unwrap();
    stage.home().sites = (0..60).map(|n| Site { kind: Road, xy: xy(2 + n % 40, 2 + n / 40), left: 300 }).collect();
    stage.world.site_count = 100;
    let mut commands = stage.commands(51);
    commands.retain(|it| matches!(it, Command::RemoveSite(_) | Command::PlaceSite { .. }));
    assert_eq!(commands, [Command::RemoveSite(far)]);
}

#[test]
fn a_public_rampart_lets_the_enemy_in() {
    let mut stage = Stage::fortress(4);
    let (gate, _) = stage.north_wall();
    let exposed = |stage: &Stage| {
        let room = &stage.world.rooms[&stage.home];
        Shelter::new(room, &stage.world.chart(stage.home).unwrap().ground).is_exposed(room.all(Spawn)[0].xy, 1)
    };
    assert!(!exposed(&stage));
    stage.each(Rampart).for_each(|rampart| rampart.public = rampart.xy == gate);
    assert!(exposed(&stage));
    stage.commands(2);
    assert!(stage.colony.explain(&stage.world, stage.home).iter().any(|line| line.starts_with("Anyone can walk in")));
}

#[test]
fn only_an_ant_that_the_queen_laid_retires() {
    let mut stage = Stage::fortress(2);
    let (now, home, body) = (stage.world.time, stage.home, Body { claim: 1, moves: 1, ..Body::EMPTY });
    let ours = Birth { caste: Caste::Reserver, home, post: None }.name(now - 6);
    let ants = [ours, format!("reserver_{home}_{}", now - 6), "Claimer1".into()].map(|name| {
        let index = stage.add_own(Caste::Reserver, body, xy(5, 5 + stage.world.creeps.len() as u8));
        (stage.world.creeps[index].name, stage.world.creeps[index].dies_at) = (name, now + 600);
        index
    });
    let orders = stage.tick();
    assert_eq!(ants.map(|index| stage.colony.minds[index].state == crate::ant::State::Retiring), [true, false, false]);
    assert!(ants[1..].iter().all(|&index| !orders.creeps[index].suicide && orders.creeps[index].recycle.is_none()));
}
