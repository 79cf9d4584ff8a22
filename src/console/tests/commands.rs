use serde_json::json;

use super::{Game, home};
use crate::console::commands::COMMANDS;
use crate::pheromone::{Posture, Signal};

#[test]
fn the_example_of_every_command_works() {
    let mut game = Game::new();
    for command in COMMANDS {
        let example = command.example();
        let arguments = example.split_once('(').unwrap().1.trim_end_matches(')');
        let answer = game.ask(command.name, serde_json::from_str(&format!("[{arguments}]")).unwrap());
        // This young nest has no nuker and is the only one, which is all that may stand in an example's way.
        let is_excused = answer.ends_with("has a nuker") || answer.ends_with("is our last nest");
        assert!(!answer.starts_with("Nothing was done") || is_excused, "{example}: {answer}");
    }
}

#[test]
fn a_slip_gets_a_suggestion_and_changes_nothing() {
    let mut game = Game::new();
    game.hatch("miner_W1N1_2a");
    game.play(1);
    let before = game.state();
    for (name, arguments, advice) in [
        ("pheremones", json!([]), "did you mean `pheromones`?"),
        ("why", json!(["W1M1"]), "did you mean `W1N1`?"),
        ("why", json!(["miner_W1N1_2b"]), "did you mean `miner_W1N1_2a`?"),
        ("pin", json!(["W1N111", "build", 5]), "far from every nest; did you mean W1N1?"),
        ("pin", json!(["W1N1", "defence", 80]), "did you mean `defense`?"),
        ("pin", json!(["W1N1", "posture", "seige"]), "did you mean `siege`?"),
        ("pin", json!(["W1N1", "build"]), "value is missing"),
        ("pin", json!(["W1N1", "build", 101]), "from 0 to 100, not 101"),
        ("pin", json!(["W1N1", "build", 50, 2.5]), "ticks must be a whole number"),
        ("pin", json!(["W1N1", "defensive", false, 50]), "true for a posture"),
        ("deposit", json!(["W1N1", "lure", 5]), "customSignals"),
        ("deposit", json!(["W1N1", "war", "NaN"]), "amount must be a number"),
        ("fire", json!(["W1N1", "nukeDetcted"]), "did you mean `nukeDetected`?"),
        ("fire", json!(["W1N1", "nuke", 3]), "too many arguments"),
        ("fire", json!(["W1N1", "structure", "spwan"]), "did you mean `spawn`?"),
        ("fire", json!(["W1N1", "hostile", 2, 4]), "danger must be a number from 0 to 3"),
        ("tune", json!(["decayFactor.defense", 0.9]), "did you mean `decayFactors`?"),
        ("tune", json!(["decayFactors.defense", 1]), "swarm.decayFactors.defense"),
        ("visuals", json!(["map", "defence"]), "did you mean `defense`?"),
        ("log", json!(["debgu"]), "did you mean `debug`?"),
        ("pin", json!(["defense", 80]), "for example, ants.pin(\"W1N1\", \"build\""),
        ("undo", json!([2]), "ants.undo(\"all\")"),
        ("status", json!([1]), "too many arguments"),
    ] {
        let answer = game.ask(name, arguments);
        assert!(answer.starts_with("Nothing was done") && answer.contains(advice), "{advice}: {answer}");
        assert_eq!(game.state(), before, "{answer}");
    }
}

#[test]
fn why_gives_the_rule_the_forecast_the_books_and_the_queen() {
    let mut game = Game::new();
    game.ask("deposit", json!([" w2n1 ", "Defense", "100"]));
    game.play(10);
    game.answers("why", json!(["W1N1"]), "from W2N1");
    game.play(20);
    for words in ["is defensive since", "it lets go", "it turns eco in", "defense peaks in W2N1", "starved"] {
        game.answers("why", json!(["w1n1"]), words);
    }
    assert_eq!(game.ask("why", json!([])), game.ask("why", json!(["W1N1"])));
    game.answers("why", json!(["W9N9"]), "carries no scent");
}

#[test]
fn why_names_an_ants_state_and_its_stimulus() {
    let mut game = Game::new();
    game.hatch("miner_W1N1_W1N1-30-30_1");
    game.play(1);
    let mind = &game.colony.minds[0];
    let words = format!("is {} since tick 1011. The stimulus: {}.", mind.state, mind.stimulus);
    game.answers("why", json!(["MINER_W1N1_W1N1-30-30_1"]), &words);
}

#[test]
fn a_pin_holds_for_its_ticks_shows_in_why_and_expires() {
    let mut game = Game::new();
    game.ask("pin", json!(["W1N1", "nukeTarget", 20, 29]));
    game.play(29);
    assert_eq!(game.level(Signal::NukeTarget), 20.0);
    game.answers("why", json!([]), "nukeTarget  20.0 = its pin, until tick 1040 (need 0)");
    game.answers("status", json!([]), "Pins hold in W1N1");
    game.play(1);
    assert!(game.level(Signal::NukeTarget) < 20.0 && game.colony.field.pins(home()).is_empty());
}

#[test]
fn a_posture_is_pinned_however_it_is_asked_for() {
    for (arguments, posture, ticks) in [
        (json!(["W1N1", "posture", "war", 40]), Posture::War, 40),
        (json!(["W1N1", "war", true, 40]), Posture::War, 40),
        (json!(["W1N1", "siege"]), Posture::Siege, 500),
        (json!(["W1N1", "Defensive", 40]), Posture::Defensive, 40),
        (json!(["W1N1", "evacuate", 1, 40]), Posture::Evacuate, 40),
    ] {
        let mut game = Game::new();
        game.answers("pin", arguments, &format!("the posture {posture} for {ticks} ticks"));
        assert_eq!(game.colony.field.scent(home()).posture, posture);
        game.answers("unpin", json!(["W1N1"]), &format!("posture {posture} → eco"));
    }
}

#[test]
fn each_hook_fires_by_any_of_its_names() {
    for (arguments, moved) in [
        (json!(["W1N1", "hostile.detected", 4, 2]), "defense 0.0 → 20.0, war 0.0 → 20.0, danger 0 → 2"),
        (json!(["W1N1", "onStructureDestroyed", "tower"]), "siege 0.0 → 15.0, danger 0 → 1"),
        (json!(["W1N1", "NUKE"]), "siege 0.0 → 50.0, danger 0 → 3, posture eco → siege"),
        (json!(["W1N1", "remoteSourceLost"]), "defense 0.0 → 5.0"),
    ] {
        Game::new().answers("fire", arguments, moved);
    }
}

#[test]
fn a_tuned_decay_acts_at_once_and_is_taken_back() {
    let mut game = Game::new();
    game.answers("tune", json!(["decayFactors.defense", 0.5]), "0.97 → 0.5 (half-life 114 → 5 ticks)");
    game.answers("config", json!([]), "\ndecayFactors.defense = 0.5");
    game.ask("deposit", json!(["W1N1", "defense", 80]));
    game.play(5);
    assert_eq!(game.level(Signal::Defense), 40.0);
    game.ask("tune", json!(["allies", ["Ann"]]));
    assert_eq!(game.colony.settings.allies, ["Ann"]);
    game.answers("undo", json!([]), "allies");
    game.answers("undo", json!([]), "0.5 → 0.97");
    game.answers("undo", json!([]), "no change");
    assert_eq!(game.colony.field.manager().settings().decay_factor("defense"), 0.97);
}

#[test]
fn settings_are_shown_changed_and_taken_back_however_it_is_asked_for() {
    let mut game = Game::new();
    game.answers("tune", json!([]), "swarm.decayFactors.war = 0.98 (half-life 172 ticks)");
    game.answers("tune", json!(["decayFactors.war = 0.5"]), "0.98 → 0.5");
    game.answers("tune", json!(["logLevel=warn"]), "\"info\" → \"warn\"");
    game.answers("tune", json!(["recording", "Off"]), "true → false");
    game.answers("visuals", json!(["plan", 1]), "false → true");
    game.answers("undo", json!([true]), "0.5 → 0.98");
    assert_eq!((game.console.tuning.has_changes(), &game.colony.settings), (false, &Default::default()));
}

#[test]
fn one_object_sets_several_settings_or_none_and_is_one_change() {
    let mut game = Game::new();
    let table = json!([{ "logLevel": "warn", "decayFactors": { "war": 0.5 }, "swarm.minStay": 9, "swarm": { "falloff": 0.3 } }]);
    assert_eq!(game.ask("tune", table.clone()).lines().count(), 4);
    let swarm = &game.colony.settings.swarm;
    assert_eq!((swarm.decay_factor("war"), swarm.min_stay, swarm.falloff), (0.5, 9, 0.3));
    let tuned = game.state();
    for (table, words) in [
        (table, "already so"),
        (json!([{}]), "already so"),
        (json!([{ "minStay": 5, "fallof": 0.2 }]), "did you mean `falloff`?"),
    ] {
        game.answers("tune", table, words);
        assert_eq!(game.state(), tuned);
    }
    let (restored, problems) = crate::settings::Tuning::restore(Default::default(), &tuned.1);
    assert_eq!((restored.current(), problems), (&tuned.2, vec![]));
    game.ask("undo", json!([]));
    assert_eq!(game.colony.settings, Default::default());
}

#[test]
fn a_rate_that_cannot_act_says_so() {
    Game::new().answers("tune", json!(["diffusionRates.build", 0.5]), "until build is listed in diffusible");
}

#[test]
fn a_custom_signal_is_declared_deposited_and_spreads() {
    let mut game = Game::new();
    game.ask("tune", json!(["swarm", { "customSignals": ["lure"], "diffusible": ["lure"] }]));
    game.answers("deposit", json!(["W1N1", "lure", 90]), "lure 0.0 → 90.0");
    game.play(10);
    game.answers("why", json!(["W1N2"]), "from W1N1");
    game.answers("pheromones", json!(["W1N1"]), "dominant: lure");
}

#[test]
fn history_draws_a_spike_and_names_the_postures() {
    let mut game = Game::new();
    game.ask("tune", json!(["decayFactors.defense", 0.5]));
    game.ask("pin", json!(["W1N1", "defense", 100, 25]));
    game.play(115);
    game.answers("history", json!([]), "▁█▂▁▁▁");
    game.answers("history", json!([]), "eco at tick 1005, then defensive at tick 1025, then eco at tick");
}

#[test]
fn switching_visuals_for_ever_keeps_memory_bounded() {
    let mut game = Game::new();
    let mut size_after = |switches: u32| {
        (0..switches).for_each(|turn| drop(game.ask("visuals", json!(["all", turn % 2 == 0]))));
        game.console.tuning.to_json().len()
    };
    assert_eq!(size_after(52), size_after(10));
}
