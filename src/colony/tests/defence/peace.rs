//! Whom soldiers leave alone.

use super::fortress::stranger;
use super::*;
use crate::ant::soldier::{archer, lancer};
use crate::work::{Birth, Caste};
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Controller, Holder};

const NEXT_DOOR: &str = "W3N2";

/// A nest, and next door an archer of the player "rival", who has struck us, in a room whose controller is as `change` leaves it.
fn beside_an_archer(change: fn(&mut Controller)) -> Stage {
    let mut stage = Stage::fortress(5);
    let foe = stranger(archer(2), &[], pos(NEXT_DOOR, 20, 20), stage.world.time);
    let room = stage.see(NEXT_DOOR);
    room.strangers.push(foe);
    room.assailants.push("rival".into());
    change(room.controller.as_mut().unwrap());
    stage
}

fn own(controller: &mut Controller) {
    (controller.owner, controller.level) = (Holder::Other("rival".into()), 3);
}

fn reserve(controller: &mut Controller) {
    (controller.reserver, controller.reserved_until) = (Holder::Other("rival".into()), 50_000);
}

#[test]
fn a_soldier_strikes_a_player_only_at_its_post_and_never_in_that_players_own_room() {
    let strikes = |post, change| {
        let mut stage = beside_an_archer(change);
        let birth = Birth { caste: Caste::Soldier, home: stage.home, post: Some(pos(post, 25, 25)) };
        let soldier = stage.add_ant(birth, lancer(5), xy(5, 5));
        stage.world.creeps[soldier].pos = pos(NEXT_DOOR, 21, 20);
        stage.tick().creeps[soldier].labour.is_some()
    };
    assert!(strikes(NEXT_DOOR, |_| ()));
    assert!(!strikes("W4N2", |_| ()) && !strikes(NEXT_DOOR, own) && !strikes(NEXT_DOOR, reserve));
}

#[test]
fn a_player_is_struck_only_after_a_blow_and_until_that_is_forgotten() {
    let mut stage = beside_an_archer(|_| ());
    let birth = Birth { caste: Caste::Soldier, home: stage.home, post: Some(pos(NEXT_DOOR, 25, 25)) };
    let soldier = stage.add_ant(birth, lancer(5), xy(5, 5));
    stage.world.creeps[soldier].pos = pos(NEXT_DOOR, 21, 20);
    let mut strikes = |blow: bool, ticks| {
        stage.see(NEXT_DOOR).assailants = blow.then(|| "rival".into()).into_iter().collect();
        stage.world.time += ticks;
        stage.tick().creeps[soldier].labour.is_some()
    };
    assert_eq!(
        [strikes(false, 0), strikes(true, 0), strikes(false, 19_000), strikes(false, 1000)],
        [false, true, true, false]
    );
}

#[test]
fn no_soldiers_are_called_to_a_room_that_another_player_reserves() {
    let called = |change| {
        let mut stage = beside_an_archer(change);
        stage.tick();
        stage.colony.nests[0].set_territory(vec![stage.home, room_name(NEXT_DOOR)]);
        stage.tick();
        stage.colony.nests[0].board.garrison.call.is_some()
    };
    assert!(called(|_| ()) && !called(reserve));
}
