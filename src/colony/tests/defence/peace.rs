//! Whom soldiers leave alone.

use super::fortress::stranger;
use super::*;
use crate::ant::soldier::{archer, lancer};
use crate::work::{Birth, Caste};
use crate::world::staging::{pos, room_name, xy};
use crate::world::{Controller, Holder};

const NEXT_DOOR: &str = "W3N2";

/// A nest, and next door an archer of the player "rival", in a room whose controller is as `change` leaves it.
fn beside_an_archer(change: fn(&mut Controller)) -> Stage {
    let mut stage = Stage::fortress(5);
    let foe = stranger(archer(2), &[], pos(NEXT_DOOR, 20, 20), stage.world.time);
    let room = stage.see(NEXT_DOOR);
    room.strangers.push(foe);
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
fn no_soldiers_are_called_to_a_room_that_another_player_reserves() {
    let called = |change| {
        let mut stage = beside_an_archer(change);
        stage.tick();
        let (nest, atlas) = (&mut stage.colony.provinces[0].nest, &stage.colony.atlas);
        nest.set_territory(vec![stage.home, room_name(NEXT_DOOR)]);
        crate::campaign::guards::review(nest, &stage.world, atlas, stage.colony.field.scent(stage.home));
        nest.board.garrison.call.is_some()
    };
    assert!(called(|_| ()) && !called(reserve));
}
