use screeps::StructureType;
use serde_json::json;

use super::{Game, home};
use crate::console::Watchdog;
use crate::world::staging::xy;
use crate::world::{Site, Structure};

fn stalls(game: &Game) -> String {
    game.console.watchdog.stalls(home()).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_stall_is_named_once_it_has_lasted_and_not_before() {
    type Staging = fn(&mut Game);
    let cases: [(Staging, u32, &str); 10] = [
        (|game| game.room().structures.clear(), 100, "it has no spawn"),
        (|_| {}, 500, "the queen has 0 energy and is starved"),
        (|_| {}, 500, "no energy comes in"),
        (|_| {}, 500, "it has no plan"),
        (|game| game.hatch("egg").spawning = true, 200, "egg cannot leave the spawn"),
        (|game| game.room().controller.as_mut().unwrap().downgrades_at = 2500, 100, "the controller downgrades in"),
        (|game| game.world.site_count = 100, 500, "all 100 construction sites"),
        (|game| (0..40).for_each(|_| game.hatch("idle").fatigue = 1), 100, "of 40 ants act"),
        (|game| drop(game.ask("pin", json!(["W1N1", "upgrade", 0, 5000]))), 1500, "upgrade is pinned at 0"),
        (
            |game| {
                let storage = Structure { ours: Some(true), ..Structure::new(StructureType::Storage, xy(25, 25)) };
                game.room().structures.push(Structure { energy: 1_000_000, capacity: 1_000_000, ..storage });
                game.room().structures.sort_by_key(Structure::key);
            },
            500,
            "its storage is full",
        ),
    ];
    for (stage, patience, words) in cases {
        let mut game = Game::new();
        stage(&mut game);
        game.play(patience);
        assert!(!stalls(&game).contains(words), "too soon: {words}");
        game.play(50);
        assert!(stalls(&game).contains(words), "wanted `{words}` in:\n{}", stalls(&game));
        game.answers("status", json!([]), words);
        game.answers("why", json!([]), words);
    }
}

#[test]
fn progress_ends_a_stall_and_a_reset_does_not() {
    let mut game = Game::new();
    game.room().sites.push(Site { kind: StructureType::Extension, xy: xy(22, 22), left: 3000 });
    game.play(2000);
    game.console.watchdog = Watchdog::from_json(&game.console.watchdog.to_json());
    game.play(1050);
    assert!(stalls(&game).contains("no work is done on 1 site") && stalls(&game).contains("makes no progress"));
    game.room().sites[0].left -= 5;
    game.room().controller.as_mut().unwrap().progress += 1;
    game.play(50);
    assert!(!stalls(&game).contains("no work is done") && !stalls(&game).contains("makes no progress"));
}
