//! One turn at the market for one errand: take an offer, or post, reprice or cancel an order of our own.

use super::books::{Books, Errand, Posting};
use super::offers::{Dealer, LEAST_PRICE};
use crate::settings;
use crate::world::{Command, Load};

/// The game's own constant has too few digits to count credits with.
const MARKET_FEE: f64 = 0.05;
/// An order that nobody has taken for this long concedes this share of its price.
const IDLE_TICKS: u32 = 250;
const CONCESSION: f64 = 0.02;
/// An order to sell is for no more than so many times what the terminal holds, since its fee is never given back.
const MOST_REFILLS: u32 = 3;
/// The share of the cap that one order to buy may tie up, unless the player has asked for it.
const MOST_TIED_UP: f64 = 0.25;

#[derive(Default)]
pub(super) struct Turn {
    pub commands: Vec<Command>,
    /// Whether an order of ours was given up with nothing taken.
    pub had_no_takers: bool,
}

impl Turn {
    /// Says what it did, or why it did nothing.
    pub fn play(
        &mut self,
        dealer: &Dealer,
        books: &mut Books,
        (may_deal, may_post): (bool, bool),
        terms: settings::Market,
        now: u32,
    ) -> Result<String, &'static str> {
        let Dealer { quote, room, lot, terminal } = *dealer;
        let (resource, buys) = (quote.resource, lot.buys);
        let errand = Errand { room, resource, buys };
        let standing = books.take(errand, quote, now);
        let (budget, prices) = (books.budget(quote.credits, terms), dealer.prices());
        let best = prices.ok_or("it has no price history").and_then(|it| dealer.best(it.bound, budget));
        let best = best.and_then(|it| may_deal.then_some(it).ok_or("the terminal is busy"));
        let mut own = prices.map(|it| it.own);
        if let Some((mut posting, order)) = standing {
            let cost = |price: f64| if buys { price * f64::from(posting.left) } else { 0.0 };
            let is_sound = (1..=lot.most).contains(&posting.left) && (!buys || cost(posting.price) <= budget);
            let is_beaten = best.is_ok_and(|(offer, _)| dealer.is_near(offer, posting.price));
            let within = prices.filter(|it| lot.merit(posting.price) >= lot.merit(it.bound) - LEAST_PRICE);
            if let Some(prices) = within.filter(|_| is_sound && !is_beaten) {
                let conceded = lot.concede(posting.price, CONCESSION, prices.bound);
                let price = rounded(if buys { conceded.max(prices.own) } else { conceded.min(prices.own) });
                // Only a rise in price is charged for.
                let fee = MARKET_FEE * (cost(price) - cost(posting.price));
                let is_idle = now.abs_diff(posting.moved_at) >= IDLE_TICKS / if lot.is_pressing { 2 } else { 1 };
                if is_idle && lot.merit(price) < lot.merit(posting.price) && (!buys || cost(price) + fee <= budget) {
                    self.commands.push(Command::Reprice(order.offer.id.clone(), price));
                    books.spend(fee, now);
                    (posting.price, posting.moved_at) = (price, now);
                }
                books.postings.push(posting);
                return Ok(posted(posting));
            }
            self.commands.push(Command::Withdraw(order.offer.id.clone()));
            self.had_no_takers = is_beaten && posting.left == posting.total;
            // Until the next tick it can still be taken, so nothing else is done with the same goods or credits.
            if posting.left > 0 {
                return Ok(format!("cancelled its order for {} {resource}", posting.left));
            }
            own = own.filter(|_| may_post);
        }
        (lot.most >= lot.least).ok_or("too little is left")?;
        let posting = own.filter(|_| may_post).map(rounded).map(|price| {
            let (each, most) = match buys {
                true => (price * (1.0 + MARKET_FEE), terminal.room_for(resource)),
                false => (price * MARKET_FEE, terminal.amount(resource).saturating_mul(MOST_REFILLS)),
            };
            let budget = if lot.is_pressing { budget } else { budget.min(terms.spending_cap * MOST_TIED_UP) };
            let total = lot.most.min(most).min((budget / each) as u32);
            Posting { errand, created: now, total, left: total, price, moved_at: now }
        });
        let is_worth_it = |it: &Posting| !best.is_ok_and(|(offer, _)| dealer.is_near(offer, it.price));
        if let Some(posting) = posting.filter(|it| it.total >= lot.least && is_worth_it(it)) {
            let (load, price) = (Load { resource, amount: posting.total }, posting.price);
            self.commands.push(Command::Post { room, buys, load, price });
            books.spend(MARKET_FEE * price * f64::from(load.amount), now);
            books.postings.push(posting);
            return Ok(posted(posting));
        }
        let (offer, amount) = best?;
        books.spend(if buys { offer.price * f64::from(amount) } else { 0.0 }, now);
        self.commands.push(Command::Deal { offer: offer.id.clone(), room, amount });
        Ok(format!("{} {amount} {resource} at {:.3}", if buys { "bought" } else { "sold" }, offer.price))
    }
}

fn rounded(price: f64) -> f64 {
    (price * 1000.0).round().max(1.0) / 1000.0
}

pub(super) fn posted(Posting { errand, left, price, .. }: Posting) -> String {
    format!("offers to {} {left} {} at {price:.3}", if errand.buys { "buy" } else { "sell" }, errand.resource)
}
