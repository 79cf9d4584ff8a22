//! Which offer is worth taking: prices are judged against history, with the terminal's energy counted in.

use screeps::{ResourceType, RoomName, TERMINAL_SEND_COST_SCALE};

use crate::geometry::SortSmall;
use crate::world::{Offer, Quote, Structure};

/// The shares of the usual price that a sale must fetch, even from a clogged storage, and that a purchase may cost.
const SALE_FLOOR: f64 = 0.7;
const CLOGGED_FLOOR: f64 = 0.25;
const PURCHASE_CEILING: f64 = 1.3;
/// What energy is taken to be worth where it has never been traded: the price that the server's own traders ask.
const UNTRADED_ENERGY_PRICE: f64 = 1.0;

/// The energy that it costs to send one unit so many rooms.
pub(super) fn fee_rate(rooms: u32) -> f64 {
    1.0 - (-f64::from(rooms) / f64::from(TERMINAL_SEND_COST_SCALE)).exp()
}

/// The most units whose fee `energy` pays, when the fee is rounded up.
fn payable(energy: u32, rate: f64) -> u32 {
    (f64::from(energy.saturating_sub(1)) / rate.max(f64::EPSILON)) as u32
}

/// The most that a terminal can send of what it holds, and pay the fee for.
pub(super) fn most_sendable(terminal: &Structure, resource: ResourceType, rate: f64) -> u32 {
    let rate = rate + f64::from(u8::from(resource == ResourceType::Energy));
    terminal.amount(resource).min(payable(terminal.energy, rate))
}

/// The median day, so that one rigged day moves nothing.
fn usual_price(history: &[f64]) -> Option<f64> {
    let mut days = history.to_vec();
    days.sort_small_by(f64::total_cmp);
    Some((days.get(days.len() / 2)? + days.get((days.len() - 1) / 2)?) / 2.0)
}

/// One terminal, facing one quote.
pub(super) struct Dealer<'a> {
    pub quote: &'a Quote,
    pub room: RoomName,
    pub terminal: &'a Structure,
    /// The fewest and the most units that are worth a deal.
    pub least: u32,
    pub most: u32,
}

/// An offer and how much of it to take, or why there is none.
pub(super) type Verdict<'a> = Result<(&'a Offer, u32), &'static str>;

impl<'a> Dealer<'a> {
    pub fn sell(&self, clogged: bool) -> Verdict<'a> {
        let floor = match (usual_price(&self.quote.history), clogged) {
            (Some(usual), true) => usual * CLOGGED_FLOOR,
            (Some(usual), false) => usual * SALE_FLOOR,
            (None, true) => 0.0,
            (None, false) => return Err("it has no price history"),
        };
        let gain = |offer: &Offer| offer.price - self.carriage(offer);
        let fair = self.quote.offers.iter().filter(|offer| offer.buys && gain(offer) > floor);
        self.best(fair, gain, |offer| most_sendable(self.terminal, self.quote.resource, self.rate(offer)))
    }

    pub fn buy(&self, budget: f64) -> Verdict<'a> {
        let ceiling = usual_price(&self.quote.history).ok_or("it has no price history")? * PURCHASE_CEILING;
        let cost = |offer: &Offer| offer.price + self.carriage(offer);
        let fair = self.quote.offers.iter().filter(|offer| !offer.buys && cost(offer) <= ceiling);
        let room = self.terminal.room_for(self.quote.resource);
        let most = |offer: &Offer| {
            payable(self.terminal.energy, self.rate(offer)).min((budget / offer.price) as u32).min(room)
        };
        self.best(fair, |offer| -cost(offer), most)
    }

    fn best(
        &self,
        fair: impl Iterator<Item = &'a Offer>,
        merit: impl Fn(&Offer) -> f64,
        most: impl Fn(&Offer) -> u32,
    ) -> Verdict<'a> {
        let mut fair = fair.filter(|offer| offer.amount >= self.least && offer.room != self.room).peekable();
        fair.peek().ok_or("no offer is near its usual price")?;
        let deals = fair.map(|offer| (offer, most(offer).min(offer.amount).min(self.most)));
        let best = deals.filter(|(_, amount)| *amount >= self.least).max_by(|a, b| merit(a.0).total_cmp(&merit(b.0)));
        best.ok_or("the terminal's energy or space, or the credits that may be spent, do not allow it")
    }

    fn rate(&self, offer: &Offer) -> f64 {
        let (dx, dy) = self.room - offer.room;
        let round = |way: i32| way.unsigned_abs().min(self.quote.world_size.abs_diff(way.unsigned_abs()));
        fee_rate(round(dx).max(round(dy)))
    }

    /// The fee for one unit, in credits.
    fn carriage(&self, offer: &Offer) -> f64 {
        self.rate(offer) * usual_price(&self.quote.energy_history).unwrap_or(UNTRADED_ENERGY_PRICE)
    }
}
