//! What a good is worth and which offer to take: prices are judged against history, with the terminal's energy counted.

use screeps::RoomName;

use crate::geometry::SortSmall;
use crate::world::{Offer, Quote, Structure, fee_rate};

/// The shares of the usual price that a sale must fetch, and that a purchase may cost.
const SALE_FLOOR: f64 = 0.7;
const PURCHASE_CEILING: f64 = 1.3;
/// An offer within this share of our own price is taken, which saves the fee and the wait.
const NEAR: f64 = 0.1;
/// The market's smallest step.
pub(super) const LEAST_PRICE: f64 = 0.001;
/// What energy is taken to be worth where it has never been traded: the price that the server's own traders ask.
const UNTRADED_ENERGY_PRICE: f64 = 1.0;

/// The median day, so that one rigged day moves nothing.
fn usual_price(history: &[f64]) -> Option<f64> {
    let mut days = history.to_vec();
    days.sort_small_by(f64::total_cmp);
    Some((days.get(days.len() / 2)? + days.get((days.len() - 1) / 2)?) / 2.0)
}

/// What one terminal is to buy or sell.
#[derive(Clone, Copy, Default)]
pub(super) struct Lot {
    pub buys: bool,
    /// The fewest and the most units that are worth a deal.
    pub least: u32,
    pub most: u32,
    /// The player's price.
    pub limit: Option<f64>,
    /// Whether today's offers may stand in for a history that is missing.
    pub is_pressing: bool,
}

/// One terminal, facing one quote.
pub(super) struct Dealer<'a> {
    pub quote: &'a Quote,
    pub room: RoomName,
    pub terminal: &'a Structure,
    pub lot: Lot,
}

#[derive(Clone, Copy)]
pub(super) struct Prices {
    /// What an order of our own would name.
    pub own: f64,
    /// The worst that is accepted.
    pub bound: f64,
}

impl Lot {
    /// A price as a figure of which more is better for us.
    pub fn merit(self, price: f64) -> f64 {
        if self.buys { -price } else { price }
    }

    /// A price made worse for us by a share, but no worse than `bound`.
    pub fn concede(self, price: f64, share: f64, bound: f64) -> f64 {
        if self.buys { (price * (1.0 + share)).min(bound) } else { (price * (1.0 - share)).max(bound) }
    }
}

impl<'a> Dealer<'a> {
    pub fn prices(&self) -> Option<Prices> {
        let Lot { buys, limit, is_pressing, .. } = self.lot;
        let side = |buys: bool| self.offers().filter(move |it| it.buys == buys).map(|it| it.price);
        let today = || side(false).reduce(f64::min).or(side(true).reduce(f64::max)).filter(|_| is_pressing);
        let usual = usual_price(&self.quote.history).or(limit).or_else(today)?;
        let bound = limit.unwrap_or(usual * if buys { PURCHASE_CEILING } else { SALE_FLOOR });
        // One step ahead of the keenest rival, leaving out those that we would not match.
        let own = match buys {
            true => side(true).filter(|it| *it < bound).reduce(f64::max).map_or(usual, |it| it + LEAST_PRICE),
            false => side(false).filter(|it| *it > bound).reduce(f64::min).map_or(usual, |it| it - LEAST_PRICE),
        };
        let own = own.clamp(usual * SALE_FLOOR, usual * PURCHASE_CEILING);
        Some(Prices { own: self.lot.concede(own, 0.0, bound), bound })
    }

    /// The best offer within `bound` and how much of it to take, or why there is none.
    pub fn best(&self, bound: f64, budget: f64) -> Result<(&'a Offer, u32), &'static str> {
        let (lot, resource) = (self.lot, self.quote.resource);
        // The player's price is the one on the offer.
        let judged = |it: &Offer| if lot.limit.is_some() { lot.merit(it.price) } else { self.net(it) };
        let mut fair = self.offers().filter(|it| it.buys != lot.buys && judged(it) >= lot.merit(bound)).peekable();
        fair.peek().ok_or(lot.limit.map_or("no offer is near its usual price", |_| "no offer is within your price"))?;
        let most = |offer: &Offer| match lot.buys {
            true => (self.terminal.payable(self.rate(offer)))
                .min((budget / offer.price) as u32)
                .min(self.terminal.room_for(resource)),
            false => self.terminal.most_sendable(resource, self.rate(offer)),
        };
        let deals = fair.map(|offer| (offer, most(offer).min(offer.amount).min(lot.most)));
        let best = deals.filter(|it| it.1 >= lot.least).max_by(|a, b| self.net(a.0).total_cmp(&self.net(b.0)));
        best.ok_or("the terminal's energy or space, or the credits that may be spent, do not allow it")
    }

    /// Whether an order of our own at that price would gain too little over taking the offer.
    pub fn is_near(&self, offer: &Offer, own: f64) -> bool {
        self.lot.limit.is_some() || self.net(offer) >= self.lot.merit(own) - own * NEAR
    }

    fn offers(&self) -> impl Iterator<Item = &'a Offer> {
        self.quote.offers.iter().filter(|offer| offer.amount >= self.lot.least && offer.room != self.room)
    }

    fn rate(&self, offer: &Offer) -> f64 {
        let (dx, dy) = self.room - offer.room;
        let round = |way: i32| way.unsigned_abs().min(self.quote.world_size.abs_diff(way.unsigned_abs()));
        fee_rate(round(dx).max(round(dy)))
    }

    /// The merit of an offer's price, less the energy that a unit's carriage costs.
    fn net(&self, offer: &Offer) -> f64 {
        let energy = usual_price(&self.quote.energy_history).unwrap_or(UNTRADED_ENERGY_PRICE);
        self.lot.merit(offer.price) - self.rate(offer) * energy
    }
}
