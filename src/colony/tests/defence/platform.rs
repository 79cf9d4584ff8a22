//! What the platform and other bots can hand the colony.

use base64::Engine;
use proptest::prelude::*;

use super::*;
use crate::colony::Bearings;
use crate::colony::store::{Section, Unreadable, checksum, encode, seal};
use crate::work::Caste;
use crate::world::staging::{room_name, xy};

#[test]
fn a_nest_in_a_corner_of_the_world_plays_and_fights() {
    for corner in ["W127N127", "E127S127", "W0N0", "E0S0"] {
        let mut stage = Stage::fortress_in(corner, 4);
        stage.add_foe(BRUTE, &TOP_BOOSTS, xy(0, 25));
        besiege(&mut stage, BRUTE);
        stage.add_own(Caste::Scout, Body::worker(0, 0, 1), xy(49, 25));
        stage.add_own(Caste::Hauler, Body::worker(0, 1, 1), xy(1, 24));
        stage.home().nukes = vec![crate::world::Nuke { xy: xy(0, 0), lands_at: stage.world.time + 40 }];
        stage.commands(45);
        stage.home().nukes.clear();
        assert!(!stage.laid(Caste::Soldier, 10).is_empty(), "{corner}");
    }
}

#[test]
fn the_ants_of_a_lost_nest_are_adopted() {
    let mut stage = Stage::fortress(4);
    let other = room_name("W4N2");
    stage.add_nest(other, 4);
    stage.commands(12);
    *stage.controller() = crate::world::Controller { xy: xy(40, 40), ..Default::default() };
    stage.commands(12);
    assert!(stage.colony.minds.iter().all(|mind| mind.birth.home == other));
    assert_eq!(stage.colony.field.swarm(stage.home).and_then(|swarm| swarm.objective), None);
}

/// The sections that are still written.
fn written() -> Vec<Section> {
    Section::ALL.into_iter().filter(|section| section.replaced_by().is_none()).collect()
}

#[test]
fn each_section_reads_its_own_version_and_tells_damage_from_a_later_one() {
    let mut stage = Stage::fortress(3);
    stage.commands(5);
    for section in written() {
        let (text, later) = (stage.colony.save(section).unwrap(), section.version() + 1);
        assert_eq!(stage.colony.restore(section, &text), Ok(()), "{section:?}");
        assert_eq!(stage.colony.restore(section, &text[..text.len() - 1]), Err(Unreadable::Damaged));
        assert_eq!(stage.colony.restore(section, &format!("formicary:{later}:?")), Err(Unreadable::Newer(later)));
    }
}

static SAVED: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
    let mut stage = Stage::fortress(3);
    stage.commands(5);
    let body = |section| stage.colony.save(section).unwrap().rsplit(':').next().unwrap().to_owned();
    written()
        .into_iter()
        .map(|section| base64::engine::general_purpose::STANDARD.decode(body(section)).unwrap())
        .collect()
});

proptest! {
    #![proptest_config(seeded(150))]

    /// The checksum is made good, so the damage gets past it and into the colony.
    #[test]
    fn no_stored_state_makes_the_colony_panic(
        which in 0..written().len(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..50u8, any::<u8>()]), 1..4),
        text in "(formicary:1:)?\\PC{0,40}",
    ) {
        let mut bytes = SAVED[which].clone();
        bytes.push(0);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        let mut stage = Stage::fortress(3);
        let section = written()[which];
        prop_assert!(stage.colony.restore(section, &text).is_err());
        if stage.colony.restore(section, &seal(section.version(), &bytes)).is_ok() {
            stage.commands(3);
            stage.colony.explain(&stage.world, stage.home);
        }
    }

    #[test]
    fn no_stored_bearing_makes_the_colony_panic(bytes: Vec<u8>, packed: u32) {
        let mut stage = Stage::fortress(3);
        let hauler = stage.add_own(Caste::Hauler, Body::worker(0, 2, 2), stage.north_wall().0);
        let key = checksum(&stage.world.creeps[hauler].name) as u32;
        Bearings::from_text(&seal(1, &bytes));
        stage.colony.bearings = Bearings::from_text(&encode(1, &vec![(key, packed & 0xffff_3f3f)]).unwrap());
        stage.commands(2);
    }
}
