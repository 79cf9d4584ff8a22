use serde_json::{Value, json};

use super::Game;
use crate::console::frame::Framing;
use crate::rules::Body;
use crate::world::staging::{pos, xy};
use crate::world::{Holder, Nuke};

impl Game {
    /// The parts of a frame that are sent on this tick, with the arguments of `ants.watch`.
    fn sent(&mut self, arguments: Value) -> Value {
        self.answers("watch", arguments, "is fed");
        let parts: Vec<_> = self.console.frame(&self.colony, &self.world).unwrap().into_iter().flatten().collect();
        serde_json::from_str(&format!("{{{}}}", parts.join(","))).unwrap()
    }

    fn whole_frame(&mut self) -> Value {
        self.console.framing = Framing::default();
        self.sent(json!([]))
    }
}

#[test]
fn changed_settings_are_sent_as_toml_when_they_change() {
    let mut game = Game::new();
    assert_eq!(game.sent(json!([]))["config"], "");
    game.ask("tune", json!(["swarm.decayFactors.war", 0.9]));
    assert_eq!(game.sent(json!([]))["config"], "decayFactors.war = 0.9\n");
    assert_eq!(game.sent(json!([])).get("config"), None);
}

#[test]
fn the_page_goes_with_an_ant_and_stays_where_it_died() {
    let mut game = Game::new();
    game.hatch(" Zoë ");
    game.play(1);
    let following = json!(["W1N1", 0, " Zoë "]);
    assert_eq!(game.sent(following.clone())["followed"]["id"], " Zoë ");
    game.world.creeps[0].pos = pos("W2N1", 48, 20);
    let frame = game.sent(following.clone());
    assert_eq!(frame["room"], "W2N1");
    assert!(frame["followed"]["why"].as_str().unwrap().contains("at W2N1 48,20"));
    game.world.creeps.clear();
    game.play(1);
    let frame = game.sent(following);
    assert_eq!((&frame["room"], &frame["followed"]), (&json!("W2N1"), &Value::Null));
    assert_eq!(game.sent(json!(["W1N1", 0, null]))["room"], "W1N1");
}

#[test]
fn a_nuke_has_one_landing_tick_and_its_damage_is_told_before_and_after() {
    let mut game = Game::new();
    let trouble = |frame: &Value| frame["rooms"]["W1N1"]["trouble"].clone();
    let frame = game.whole_frame();
    assert_eq!((trouble(&frame), &frame["trouble"]), (Value::Null, &Value::Null));

    game.room().nukes.push(Nuke { xy: xy(21, 22), lands_at: 1500 });
    game.play(5);
    let frame = game.whole_frame();
    assert_eq!((trouble(&frame), &frame["nukes"]), (json!("nuke coming"), &json!([["W1N1", [21, 22], 1500]])));
    game.answers(
        "why",
        json!(["W1N1"]),
        "A nuke lands at tick 1500. It will destroy what cannot be shielded: 1 spawn.",
    );
    game.room().nukes = vec![Nuke { xy: xy(23, 22), lands_at: 1501 }];
    game.play(5);
    game.answers("why", json!(["W1N1"]), "A nuke lands at tick 1501. No building will be lost.");

    game.room().nukes.clear();
    game.room().structures.clear();
    game.hatch("mason").body = Body::worker(1, 1, 1);
    game.play(1);
    assert_eq!(trouble(&game.whole_frame()), "no spawn");
    game.world.creeps.clear();
    game.play(1);
    let frame = game.whole_frame();
    assert_eq!(trouble(&frame), "wiped out");
    assert!(frame["trouble"].as_str().unwrap().starts_with("The colony is wiped out"));
    game.room().controller.as_mut().unwrap().owner = Holder::default();
    game.play(1);
    assert_eq!(game.whole_frame()["trouble"], "No room is ours: place a spawn.");
}
