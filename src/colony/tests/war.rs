//! War, as the orders of the whole colony.

use proptest::prelude::*;
use screeps::StructureType::{self, InvaderCore, Nuker, Rampart, Spawn, Storage, Tower};
use screeps::{ResourceType, RoomName};

use crate::colony::store::Section;
use crate::colony::tests::defence::fortress::stranger;
use crate::colony::tests::stage::{HOME, Stage};
use crate::mission::war::{self, Campaign, orders};
use crate::mission::{Context, Mission};
use crate::pheromone::{Held, Signal};
use crate::rules::{Body, boosts};
use crate::work::Caste;
use crate::world::staging::{room_name, xy};
use crate::world::{Command, Controller, Holder, Room, Stranger, Structure, at};

fn target() -> RoomName {
    room_name("W4N2")
}

fn armed_nest() -> Stage {
    let mut stage = Stage::fortress(8);
    arm(&mut stage);
    stage
}

fn arm(stage: &mut Stage) {
    let effects = [boosts::TOUGH, boosts::HEAL, boosts::MOVE, boosts::RANGED, boosts::ATTACK, boosts::DISMANTLE];
    let labs = stage
        .world
        .rooms
        .values_mut()
        .flat_map(|room| room.structures.iter_mut().filter(|it| it.kind == StructureType::Lab).zip(effects));
    labs.for_each(|(lab, tiers)| lab.goods.0 = vec![(tiers[0], 3000)]);
    for storage in stage.world.rooms.values_mut().flat_map(|room| &mut room.structures).filter(|it| it.kind == Storage)
    {
        (storage.energy, storage.goods.0) = (300_000, effects.map(|tiers| (tiers[0], 12_000)).into());
    }
}

/// A room in sight whose spawn or core, at 25,25, has a rampart of `hits` and `towers` beside it.
fn enemy_room(stage: &mut Stage, kind: StructureType, towers: u8, hits: u32) -> &mut Room {
    let foreign = |kind, place| Structure { ours: Some(false), ..Structure::new(kind, place) };
    let mut room = Room::new(target(), stage.world.time);
    room.structures = vec![
        Structure {
            level: towers.min(5),
            hits: if kind == Spawn { 5000 } else { 100_000 },
            ..foreign(kind, xy(25, 25))
        },
        Structure { hits, ..foreign(Rampart, xy(25, 25)) },
    ];
    room.structures.extend((0..towers).map(|n| foreign(Tower, xy(23 + n, 27))));
    room.structures.sort_by_key(Structure::key);
    let owner = Holder::Other("rival".into());
    room.controller = (kind == Spawn).then(|| Controller { xy: xy(5, 5), owner, level: 6, ..Controller::default() });
    stage.chart_around(target());
    stage.world.rooms.insert(target(), room);
    stage.tick();
    stage.world.rooms.get_mut(&target()).unwrap()
}

fn order(stage: &mut Stage) {
    give(stage, orders::attack, target()).unwrap();
}

type Answer = Result<String, String>;

fn give(stage: &mut Stage, order: fn(&mut Vec<Campaign>, &Context, RoomName) -> Answer, room: RoomName) -> Answer {
    stage.colony.with_missions(&stage.world, |missions, context| order(&mut missions.war, context, room))
}

/// Those that are laid, and apart from them the drainers.
fn raiders_and_drainers(stage: &mut Stage, ticks: u32) -> (Vec<Body>, Vec<Body>) {
    let is_drainer = |it: &Body| it.tough > 0 && it.moves == it.tough + it.heal && it.size() == 2 * it.moves;
    stage.laid(Caste::Raider, ticks).into_iter().map(|(_, body)| body).partition(|it| !is_drainer(it))
}

fn raiders(stage: &mut Stage, ticks: u32) -> Vec<Body> {
    raiders_and_drainers(stage, ticks).0
}

fn why(stage: &Stage) -> String {
    stage.colony.explain(&stage.world, target()).join("\n")
}

#[test]
fn a_stronger_room_gets_a_larger_force() {
    let force = |towers| {
        let mut stage = armed_nest();
        enemy_room(&mut stage, Spawn, towers, 200_000);
        order(&mut stage);
        raiders(&mut stage, 60).len()
    };
    assert!(force(1) <= 2 && force(1) > 0 && force(6) == 4);
}

#[test]
fn the_war_scent_alone_decides_whether_a_force_is_laid_and_the_campaign_ends_when_it_fades() {
    let laid = |war| {
        let mut stage = armed_nest();
        enemy_room(&mut stage, Spawn, 3, 200_000);
        stage.colony.field.pin(target(), Held::Signal(Signal::War.into(), war), 10_000, stage.world.time);
        order(&mut stage);
        (raiders(&mut stage, 60).len(), why(&stage))
    };
    let (strong, weak, none) = (laid(80.0), laid(5.0), laid(0.0));
    assert!(strong.0 > 0 && strong.1.contains("forecast"), "{strong:?}");
    assert!(weak.0 == 0 && weak.1.contains("the war scent allows 7500"), "{weak:?}");
    assert!(none.0 == 0 && none.1.ends_with(": its war scent has faded.") && !none.1.contains("Campaign"), "{none:?}");
}

#[test]
fn a_room_that_no_force_can_take_is_declined_with_the_reason() {
    let mut stage = Stage::fortress(8);
    enemy_room(&mut stage, Spawn, 6, 200_000);
    order(&mut stage);
    let (force, drainers) = raiders_and_drainers(&mut stage, 40);
    assert_eq!((force, drainers.len()), (vec![], 1));
    assert!(why(&stage).contains("declined, since no force that a nest can lay and boost would bear"));
    assert!(stage.colony.field.scent(stage.home)[Signal::War] >= 30.0, "its labs should turn to combat boosts");
}

#[test]
fn two_nests_share_the_laying_of_a_quad() {
    let mut stage = Stage::fortress(8);
    stage.add_nest(room_name("W4N4"), 8);
    arm(&mut stage);
    enemy_room(&mut stage, Spawn, 6, 200_000);
    order(&mut stage);
    let homes: Vec<_> = stage.laid(Caste::Raider, 60).iter().map(|(birth, _)| birth.home).collect();
    assert!(homes.len() == 4 && homes.iter().any(|home| *home != homes[0]), "{homes:?}");
}

#[test]
fn by_default_a_stronghold_is_attacked_if_it_repays_and_a_player_never() {
    let attacks = |kind, hits| {
        let mut stage = armed_nest();
        enemy_room(&mut stage, kind, 2, hits);
        !raiders(&mut stage, 160).is_empty()
    };
    assert!(attacks(InvaderCore, 200_000));
    assert!(!attacks(InvaderCore, 6_000_000) && !attacks(Spawn, 1000));
}

#[test]
fn retaliation_needs_the_setting_and_an_attack_on_a_nest() {
    let retaliates = |allowed, attacked| {
        let mut stage = armed_nest();
        stage.colony.settings.war.retaliate = allowed;
        enemy_room(&mut stage, Spawn, 1, 1000);
        if attacked {
            stage.add_foe(Body { attack: 25, moves: 25, ..Body::EMPTY }, &[boosts::ATTACK[0]], xy(5, 5));
            stage.home().assailants.push("rival".into());
        }
        stage.commands(15);
        stage.home().assailants.clear();
        stage.home().strangers.clear();
        stage.commands(100);
        stage.colony.missions.war.len() == 1
    };
    assert_eq!([retaliates(true, true), retaliates(true, false), retaliates(false, true)], [true, false, false]);
}

#[test]
fn retaliation_ends_when_the_room_passes_to_another_player() {
    let mut stage = armed_nest();
    stage.colony.settings.war.retaliate = true;
    stage.colony.atlas.grudges.note("rival", true, stage.world.time);
    enemy_room(&mut stage, Spawn, 1, 1000);
    stage.commands(100);
    assert!(why(&stage).contains("in retaliation"));
    let controller = stage.world.rooms.get_mut(&target()).unwrap().controller.as_mut().unwrap();
    controller.owner = Holder::Other("newcomer".into());
    stage.commands(10);
    assert_eq!(stage.colony.missions.war.len(), 0);
}

#[test]
fn a_wave_whose_nest_is_lost_is_laid_again_by_another() {
    let mut stage = Stage::fortress(8);
    stage.add_nest(room_name("W4N5"), 8);
    arm(&mut stage);
    enemy_room(&mut stage, Spawn, 1, 200_000);
    order(&mut stage);
    let laid_by = |stage: &mut Stage| {
        stage.commands(30);
        let war::Stage::Fighting(waves) = &stage.colony.missions.war[0].stage else { panic!("{}", why(stage)) };
        waves[0].verdict.home
    };
    assert_eq!(laid_by(&mut stage), stage.home);
    *stage.controller() = Controller::default();
    assert_eq!(laid_by(&mut stage), room_name("W4N5"));
}

#[test]
fn a_wave_is_called_off_for_masons_that_outbuild_it_but_not_for_upgraders() {
    let waves = |compound| {
        let mut stage = armed_nest();
        enemy_room(&mut stage, Spawn, 2, 200_000);
        order(&mut stage);
        stage.commands(20);
        let worker = |x| stranger(Body::worker(40, 5, 5), &[compound], at(target(), xy(x, 24)), stage.world.time);
        let workers = [22, 23, 24, 25, 26, 27].map(worker);
        stage.world.rooms.get_mut(&target()).unwrap().strangers.extend(workers);
        stage.commands(30);
        why(&stage)
    };
    let (masons, upgraders) = (waves(ResourceType::CatalyzedLemergiumAcid), waves(boosts::UPGRADE[0]));
    assert!(masons.contains("declined") && upgraders.contains("forecast"), "{masons}\n{upgraders}");
}

#[test]
fn a_stronghold_whose_masons_outdo_one_force_is_declined() {
    let mut stage = armed_nest();
    let room = enemy_room(&mut stage, InvaderCore, 3, 200_000);
    let body = Body::worker(40, 5, 5);
    let mason = |x| stranger(body, &[ResourceType::CatalyzedLemergiumAcid], at(target(), xy(x, 24)), 1000);
    room.strangers = [24, 25].map(|x| Stranger { owner: screeps::INVADER_USERNAME.into(), ..mason(x) }).into();
    stage.commands(20);
    order(&mut stage);
    stage.commands(30);
    assert!(why(&stage).contains("of which masons mend 16000 a tick"), "{}", why(&stage));
}

#[test]
fn an_ally_is_never_attacked_and_a_new_ally_ends_the_campaign() {
    let mut stage = armed_nest();
    stage.colony.settings.war.conquer = true;
    enemy_room(&mut stage, Spawn, 1, 1000);
    order(&mut stage);
    stage.colony.settings.allies = vec![" Rival".into()];
    assert_eq!(raiders(&mut stage, 120), []);
    assert_eq!(give(&mut stage, orders::attack, target()), Err("W4N2 belongs to an ally".into()));
    assert_eq!(give(&mut stage, orders::nuke, target()), Err("W4N2 belongs to an ally".into()));
    assert_eq!(give(&mut stage, orders::attack, room_name(HOME)), Err("W2N2 is one of our nests".into()));
}

#[test]
fn a_harasser_is_laid_for_the_enemys_remotes() {
    let mut stage = Stage::fortress(6);
    enemy_room(&mut stage, Spawn, 6, 200_000);
    let mut remote = Room::new(room_name("W4N3"), stage.world.time);
    let (reserver, reserved_until) = (Holder::Other("rival".into()), stage.world.time + 3000);
    remote.controller = Some(Controller { reserver, reserved_until, ..Controller::default() });
    let miner = at(remote.name, xy(20, 20));
    remote.strangers.push(stranger(Body::worker(5, 0, 1), &[], miner, stage.world.time));
    stage.world.rooms.insert(remote.name, remote);
    order(&mut stage);
    std::assert_matches!(raiders(&mut stage, 60)[..], [Body { ranged: 1.., heal: 1.., .. }]);
    let harasser = stage.colony.minds.iter().position(|mind| mind.birth.caste == Caste::Raider).unwrap();
    stage.world.creeps[harasser].pos = miner + (2, 2);
    std::assert_matches!(stage.tick().creeps[harasser].shot, Some(crate::world::Shot::At(it)) if it.pos == miner);
}

#[test]
fn nuke_target_rises_on_an_unbroken_room_but_a_launch_needs_leave() {
    let launches = |setting, ordered| {
        let mut stage = Stage::fortress(8);
        stage.colony.settings.war.nukes = setting;
        stage.each(Nuker).for_each(|it| (it.energy, it.goods.0) = (300_000, vec![(ResourceType::Ghodium, 5000)]));
        enemy_room(&mut stage, Spawn, 6, 200_000);
        order(&mut stage);
        // The scent would take 1,000 ticks to get there.
        stage.colony.field.deposit(target(), Signal::NukeTarget, 59.0, stage.world.time);
        let mut commands = stage.commands(100);
        assert!(stage.colony.field.scent(stage.home)[Signal::NukeTarget] >= 30.0);
        if ordered {
            give(&mut stage, orders::nuke, target()).unwrap();
            commands.extend(stage.commands(30));
        }
        commands
            .iter()
            .filter(|it| matches!(it, Command::LaunchNuke { at, .. } if at.xy().in_range_to(xy(25, 25), 2)))
            .count()
    };
    assert_eq!([launches(false, false), launches(true, false), launches(false, true)], [0, 1, 1]);
}

#[test]
fn a_nuke_is_not_aimed_near_anything_of_ours() {
    let mut stage = Stage::fortress(2);
    let room = enemy_room(&mut stage, Spawn, 1, 7_000_000);
    assert_eq!(war::Fort::of(room, 0).nuke_aim(), Some(xy(25, 25)));
    room.structures.push(Structure { ours: Some(true), ..Structure::new(Tower, xy(26, 25)) });
    assert!(war::Fort::of(room, 0).nuke_aim().is_some_and(|aim| !aim.in_range_to(xy(26, 25), 2)));
}

static AT_WAR: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
    let mut stage = armed_nest();
    enemy_room(&mut stage, Spawn, 2, 200_000);
    order(&mut stage);
    stage.commands(12);
    std::assert_matches!(stage.colony.missions.war[0].stage(), it if it != "scouting");
    postcard::to_allocvec(&(&stage.colony.atlas.grudges, stage.colony.missions.save())).unwrap()
});

fn request() -> impl Strategy<Value = String> {
    let value = || {
        prop::sample::select(vec![
            "null",
            "1e99",
            "-5",
            "4000",
            "\"energy\"",
            "\"XGH2O\"",
            "\"W4N2\"",
            "\"W2N2\"",
            "\"W9é\"",
            "[]",
        ])
    };
    let list = prop::sample::select(vec!["resource", "funnel", "defense", "attack", "work"]);
    (list, value(), value(), value(), any::<bool>()).prop_map(|(list, room, kind, amount, sound)| {
        let (room, kind) = if sound { ("\"W4N2\"", "\"energy\"") } else { (room, kind) };
        format!(r#"{{"requests":{{"{list}":[{amount},{{"roomName":{room},"resourceType":{kind},"amount":{amount},"priority":{amount}}}]}}}}"#)
    })
}

proptest! {
    #![proptest_config(crate::colony::tests::defence::seeded(60))]

    #[test]
    fn no_stored_campaign_makes_the_colony_panic(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..6u8, any::<u8>()]), 1..3),
    ) {
        let mut bytes = AT_WAR.clone();
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        let mut stage = Stage::fortress(3);
        if stage.colony.restore(Section::Missions, &crate::colony::store::seal(1, &bytes)).is_ok() {
            stage.commands(12);
            why(&stage);
        }
    }

    #[test]
    fn whatever_an_ally_writes_it_gets_no_more_than_the_budget(text in prop_oneof![4 => request(), 1 => "\\PC{0,30}"]) {
        let mut stage = Stage::fortress(6);
        arm(&mut stage);
        (stage.colony.settings.allies, stage.colony.settings.war.ally_budget) = (vec!["friend".into()], 3000);
        stage.tick();
        let mut sent = 0;
        for _ in 0..3 {
            stage.world.time += 397;
            stage.world.time -= stage.world.time % 20 + 2;
            stage.colony.missions.allies[0].hear("friend", &text, stage.world.time);
            for command in stage.commands(2) {
                if let Command::Send { to, load, .. } = command {
                    prop_assert_eq!((to, load.resource), (target(), ResourceType::Energy));
                    sent += load.amount;
                }
            }
        }
        prop_assert!(sent <= 3000 && stage.colony.missions.war.is_empty());
    }
}
