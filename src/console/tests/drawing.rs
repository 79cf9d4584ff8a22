use serde_json::{Value, json};

use super::{Game, home};
use crate::console::visuals::{Layer, MAP};
use crate::geometry::tiles;
use crate::pheromone::{MAX_ROOMS, Signal};
use crate::world::at;

fn shapes(game: &Game, layer: Layer, place: &str) -> Vec<Value> {
    let sheets = layer.draw(&game.colony, &game.world);
    sheets[place].lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_panel_is_red_above_50_amber_above_20_and_else_green() {
    let mut game = Game::new();
    for (level, colour) in [(50.1, "#ff0000"), (50.0, "#ffaa00"), (20.1, "#ffaa00"), (20.0, "#00ff00")] {
        game.ask("pin", json!(["W1N1", "harvest", level]));
        let style = json!({ "align": "left", "color": colour, "font": 0.5 });
        let line = json!({ "t": "t", "text": format!("harvest: {level:.1}"), "x": 1, "y": 1.6, "s": style });
        assert_eq!(shapes(&game, Layer::Panel, "W1N1")[1], line);
    }
}

#[test]
fn an_arrow_on_the_map_points_the_way_that_scent_flows() {
    let mut game = Game::new();
    game.ask("visuals", json!(["map", "war"]));
    game.ask("pin", json!(["W1N1", "war", 100]));
    game.play(10);
    let map = shapes(&game, Layer::Map, MAP);
    assert!(map.iter().any(|shape| shape["text"] == "war 100" && shape["n"] == "W1N1"));
    let westward = map.iter().find(|shape| shape["points"][0]["n"] == "W2N1").unwrap();
    assert_eq!([&westward["points"][0]["x"], &westward["points"][1]["x"]], [49, 38]);
}

#[test]
fn the_largest_field_and_the_most_trodden_room_fit_the_games_limits() {
    let mut game = Game::new();
    game.ask("tune", json!(["falloff", 1]));
    let middle = crate::world::staging::room_name("W40N40");
    for _ in 0..40 {
        game.colony.field.deposit(middle, Signal::Siege, 100.0, game.world.time);
        game.play(5);
    }
    assert_eq!(game.colony.field.swarms().len(), MAX_ROOMS);
    tiles().for_each(|xy| game.colony.trails.traces.lay(at(home(), xy), 5000));
    let size = |layer: Layer, place: &str| layer.draw(&game.colony, &game.world)[place].len();
    assert!((100_000..1000 * 1024).contains(&size(Layer::Map, MAP)));
    assert!((100_000..500 * 1024 / 3).contains(&size(Layer::Trails, "W1N1")));
}

#[test]
fn frames_come_only_while_a_page_is_watching() {
    let mut game = Game::new();
    assert_eq!(game.console.frame(&game.colony, &game.world), None);
    game.ask("watch", json!([null, 3]));
    game.play(3);
    let parts = game.console.frame(&game.colony, &game.world).unwrap().map(Option::unwrap);
    let frame: Value = serde_json::from_str(&format!("{{{}}}", parts.join(","))).unwrap();
    assert_eq!(frame["things"][0], json!(["spawn", [[20, 20]]]));
    game.ask("deposit", json!(["W1N1", "war", 5]));
    let sent = game.console.frame(&game.colony, &game.world).unwrap().map(|part| part.is_some());
    assert_eq!(sent, [true, true, false, false]);
    game.play(1);
    assert_eq!(game.console.frame(&game.colony, &game.world), None);
}
