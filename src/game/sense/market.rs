//! The market, which is dear to read, and so is read for one resource when asked.

use js_sys::{Array, Object, Reflect};
use screeps::{ResourceType, game};
use wasm_bindgen::JsCast;

use crate::game::api::{self, things};
use crate::world::{Offer, Quote};

pub fn quote(resource: ResourceType) -> Quote {
    let filter = Object::new();
    let _ = Reflect::set(&filter, &"resourceType".into(), &resource.into());
    let offers = things(api::all_orders(&filter)).filter_map(|order| {
        Some(Offer {
            id: order.id().as_string()?.into(),
            buys: order.order_type().as_string()? == "buy",
            room: order.room_name().as_string()?.parse().ok()?,
            price: Some(order.price()).filter(|price| price.is_finite() && *price > 0.0)?,
            amount: order.amount(),
        })
    });
    Quote {
        resource,
        offers: offers.collect(),
        history: history(resource),
        energy_history: history(ResourceType::Energy),
        credits: game::market::credits(),
        world_size: game::map::get_world_size(),
    }
}

/// For a resource that was never traded, a private server gives an object in place of a list.
fn history(resource: ResourceType) -> Vec<f64> {
    let days = api::price_history(resource).dyn_into::<Array>().into_iter().flat_map(things);
    days.map(|day| day.average_price()).filter(|price| price.is_finite() && *price > 0.0).collect()
}
