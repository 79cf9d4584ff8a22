use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Game;
use crate::console::visuals::Layer;
use crate::console::{Watchdog, command_names};
use crate::settings::Settings;

/// Words that mean something to a command, so that most calls get past the first check.
fn word() -> impl Strategy<Value = String> {
    let known = "W1N1 w2n1 E127S127 W-1N1 sim posture war defensive defense lure all map panel hostile structure nuke \
        spawn debug customSignals diffusible swarm visuals rooms.W1N1.updateInterval __proto__ oné 1e999 NaN -0 true";
    let paths = Settings::default().values().into_iter().map(|setting| setting.path).collect::<Vec<_>>();
    prop_oneof![4 => select(known.split(' ').map(str::to_owned).collect::<Vec<_>>()), 2 => select(paths), 1 => "\\PC{0,12}"]
}

fn argument() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        6 => word().prop_map(Value::from),
        3 => (-2..120).prop_map(Value::from),
        2 => (0.0..1.0).prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => select(vec![json!(null), json!(true), json!(false), json!(u32::MAX), json!(u64::MAX), json!(i64::MIN)]),
    ];
    let list = prop::collection::vec(leaf.clone(), 0..3).prop_map(Value::from);
    let table = prop::collection::vec((word(), leaf.clone()), 0..3).prop_map(Value::from_iter);
    prop_oneof![8 => leaf, 1 => list, 1 => table]
}

/// Any call at all, or a command's own example with one argument replaced.
fn call() -> impl Strategy<Value = (String, Value)> {
    let name = prop_oneof![9 => select(command_names()).prop_map(str::to_owned), 1 => word()];
    let wild = (name, prop::collection::vec(argument(), 0..5).prop_map(Value::from));
    let near = (select(command_names()), 0..4usize, argument()).prop_map(|(name, at, value)| {
        let example = crate::console::commands::find(name).unwrap().example();
        let list = example.split_once('(').unwrap().1.trim_end_matches(')');
        let mut arguments: Vec<Value> = serde_json::from_str(&format!("[{list}]")).unwrap();
        arguments.get_mut(at).into_iter().for_each(|argument| *argument = value.clone());
        (name.to_owned(), arguments.into())
    });
    prop_oneof![wild, near]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_arguments_panic_and_a_refusal_changes_nothing(calls in prop::collection::vec(call(), 40)) {
        let mut game = Game::new();
        game.hatch("ünïcode <b>");
        for (name, arguments) in calls {
            game.play(1);
            let before = game.state();
            let answer = game.ask(&name, arguments);
            prop_assert!(!answer.is_empty());
            prop_assert!(!answer.starts_with("Nothing was done") || game.state() == before, "{answer}");
            prop_assert_eq!(game.colony.field.manager().settings(), &game.console.tuning.current().swarm);
        }
        game.console.frame(&game.colony, &game.world);
        Layer::ALL.into_iter().for_each(|layer| drop(layer.draw(&game.colony, &game.world)));
    }

    #[test]
    fn any_stored_watchdog_is_usable(room in word(), since in argument(), stall in argument(), text in "\\PC{0,20}") {
        let stored = json!({ "format": 1, "rooms": { room: { "plan": { "since": since, "mark": 0, "stall": stall } } } });
        let mut game = Game::new();
        for json in [stored.to_string(), text] {
            game.console.watchdog = Watchdog::from_json(&json);
            game.console.watchdog.make_round(&game.colony, &game.world);
            prop_assert_eq!(&Watchdog::from_json(&game.console.watchdog.to_json()), &game.console.watchdog);
        }
    }
}
