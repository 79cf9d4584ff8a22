//! Hands the visuals to the game, which forgets them after each tick. Their text stays on the JavaScript side.

use js_sys::JsString;
use wasm_bindgen::prelude::*;

use crate::colony::Colony;
use crate::console::visuals::Layer;
use crate::world::World;

#[wasm_bindgen]
extern "C" {
    /// What `RoomVisual.import` and `Game.map.visual.import` both call. It throws if the place is full.
    #[wasm_bindgen(catch, js_namespace = console, js_name = addVisual)]
    fn add_visual(place: &JsString, shapes: &JsString) -> Result<(), JsValue>;
}

struct Drawing {
    edition: u64,
    /// Each place, and its shapes.
    sheets: Vec<(JsString, JsString)>,
}

#[derive(Default)]
pub struct Painter {
    drawings: [Option<Drawing>; Layer::ALL.len()],
}

impl Painter {
    pub fn paint(&mut self, colony: &Colony, world: &World) {
        for (layer, drawing) in Layer::ALL.into_iter().zip(&mut self.drawings) {
            if !layer.is_on(&colony.settings.visuals) {
                *drawing = None;
                continue;
            }
            let edition = layer.edition(colony, world.time);
            drawing.take_if(|drawing| drawing.edition != edition);
            let drawing = drawing.get_or_insert_with(|| {
                let sheets = layer.draw(colony, world).into_iter().map(|(place, shapes)| (place.into(), shapes.into()));
                Drawing { edition, sheets: sheets.collect() }
            });
            for (place, shapes) in &drawing.sheets {
                // Only the player's own visuals can have filled it, and theirs come first.
                let _ = add_visual(place, shapes);
            }
        }
    }
}
