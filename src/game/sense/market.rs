//! The market, which is dear to read, and so is read for one resource when asked.

use js_sys::{Array, Object, Reflect};
use screeps::{ResourceType, game};
use wasm_bindgen::JsCast;

use crate::game::api::{self, Thing, things};
use crate::world::{Offer, OwnOffer, Quote, Receipt};

pub fn quote(resource: ResourceType) -> Quote {
    let filter = Object::new();
    let _ = Reflect::set(&filter, &"resourceType".into(), &resource.into());
    let own = things(Object::values(&api::own_orders())).filter(|order| order.resource_type() == resource);
    let ours = own.filter_map(|order| {
        let offer = Offer { amount: order.remaining_amount(), ..offer(&order)? };
        Some(OwnOffer { offer, created: order.created(), total: order.total_amount() })
    });
    let ours: Vec<_> = ours.collect();
    let offers = things(api::all_orders(&filter)).filter_map(|order| offer(&order));
    Quote {
        resource,
        offers: offers.filter(|offer| ours.iter().all(|own| own.offer.id != offer.id)).collect(),
        ours,
        history: history(resource),
        energy_history: history(ResourceType::Energy),
        credits: game::market::credits(),
        world_size: game::map::get_world_size(),
    }
}

fn offer(order: &Thing) -> Option<Offer> {
    Some(Offer {
        id: order.id().as_string()?.into(),
        buys: order.order_type().as_string()? == "buy",
        room: order.room_name().as_string()?.parse().ok()?,
        price: Some(order.price()).filter(|price| price.is_finite() && *price > 0.0)?,
        amount: order.amount(),
    })
}

pub fn receipts(since: u32) -> Vec<Receipt> {
    let side = |outgoing| {
        things(api::transactions(outgoing)).take_while(move |it| it.time() >= since).filter_map(move |it| {
            let (to, traded) = (it.to().as_string()?.parse().ok()?, it.order().is_some());
            Some(Receipt { time: it.time(), outgoing, to, resource: it.resource_type(), amount: it.amount(), traded })
        })
    };
    side(true).chain(side(false)).collect()
}

/// For a resource that was never traded, a private server gives an object in place of a list.
fn history(resource: ResourceType) -> Vec<f64> {
    let days = api::price_history(resource).dyn_into::<Array>().into_iter().flat_map(things);
    days.map(|day| day.average_price()).filter(|price| price.is_finite() && *price > 0.0).collect()
}
