//! One nest answers another's alarm.

use super::*;
use crate::ant::soldier::lancer;
use crate::work::Caste;
use crate::world::staging::{room_name, xy};

/// What a nest two rooms away lays for a young one under attack.
fn help(caste: Caste, diffusion: bool) -> usize {
    let mut stage = Stage::fortress(2);
    let helper = room_name("W4N2");
    stage.add_nest(helper, 5);
    let mut settings = stage.colony.settings.swarm.clone();
    settings.diffusible.retain(|_| diffusion);
    stage.colony.field.set_settings(&settings, stage.world.time).unwrap();
    stage.add_foe(lancer(12), &[], xy(45, 5));
    let home = stage.home;
    if caste == Caste::Porter {
        let sent =
            crate::work::Birth { caste: Caste::Soldier, home: helper, post: Some(crate::world::at(home, xy(25, 25))) };
        stage.add_ant(sent, lancer(25), xy(5, 5));
    }
    let laid = stage.laid(caste, 80);
    laid.iter()
        .filter(|(birth, _)| birth.home == helper && birth.post == Some(crate::world::at(home, xy(25, 25))))
        .count()
}

#[test]
fn a_neighbour_lays_soldiers_only_if_the_alarm_diffuses_to_it() {
    assert!(help(Caste::Soldier, true) > 0);
    assert_eq!(help(Caste::Soldier, false), 0);
}

#[test]
fn once_soldiers_are_on_their_way_it_sends_energy() {
    assert!(help(Caste::Porter, true) > 0);
    assert_eq!(help(Caste::Porter, false), 0);
}

#[test]
fn against_archers_it_sends_archers_who_wait_for_the_last_of_their_band() {
    let mut stage = Stage::fortress(2);
    let (helper, first) = (room_name("W4N2"), stage.world.creeps.len());
    stage.add_nest(helper, 5);
    stage.add_foe(crate::ant::soldier::archer(20), &[], xy(45, 5));
    let laid = stage.laid(Caste::Soldier, 60);
    let post = Some(crate::world::at(stage.home, xy(25, 25)));
    let mut sent = laid.iter().filter(|(birth, _)| birth.home == helper && birth.post == post).peekable();
    assert!(sent.peek().is_some() && sent.all(|(_, body)| body.ranged > 0 && body.attack == 0));

    let is_help = |it: &&mut crate::world::Creep| crate::work::Birth::from_name(&it.name).unwrap().post == post;
    let mut band: Vec<_> = stage.world.creeps[first..].iter_mut().filter(is_help).collect();
    band.iter_mut().for_each(|it| it.pos = crate::world::at(helper, xy(20, 20)));
    band[1].spawning = true;
    let leader = band[0].id;
    stage.tick();
    let state = stage.colony.minds.iter().find(|it| it.id == leader).unwrap().state;
    assert_eq!(state, crate::ant::State::Busy("waiting for its band"));
}

#[test]
fn a_nest_that_could_not_win_alone_lays_lancers_once_help_is_on_its_way() {
    let own_lancers = |is_helped: bool| {
        let mut stage = Stage::fortress(2);
        if is_helped {
            stage.add_nest(room_name("W4N2"), 5);
        }
        let healer = crate::rules::Body { heal: 25, moves: 25, ..crate::rules::Body::EMPTY };
        stage.add_foe(lancer(3), &[], xy(45, 5));
        stage.add_foe(healer, &[screeps::ResourceType::CatalyzedLemergiumAlkalide], xy(45, 6));
        let home = stage.home;
        let laid = stage.laid(Caste::Soldier, 80);
        laid.iter().filter(|(birth, body)| birth.home == home && *body == lancer(body.attack)).count()
    };
    assert!(own_lancers(true) > own_lancers(false));
}
