//! What the colony has spent on the market, and the orders that it has posted there. Any other order is the player's.

use screeps::{ResourceType, RoomName};
use serde::{Deserialize, Serialize};

use crate::settings;
use crate::world::{OwnOffer, Quote};

/// The span over which spending is held to the cap.
const CAP_TICKS: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Errand {
    pub room: RoomName,
    pub resource: ResourceType,
    pub buys: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Posting {
    pub errand: Errand,
    pub created: u32,
    pub total: u32,
    /// As last seen.
    pub left: u32,
    pub price: f64,
    /// When it last found a taker or changed its price.
    pub moved_at: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Books {
    /// When credits were spent, and how many.
    pub spending: Vec<(u32, f64)>,
    /// At most one for each errand.
    pub postings: Vec<Posting>,
}

impl Books {
    pub fn forget_before(&mut self, now: u32) {
        self.spending.retain(|(tick, _)| now.abs_diff(*tick) < CAP_TICKS);
    }

    pub fn spend(&mut self, credits: f64, now: u32) {
        self.spending.extend((credits > 0.0).then_some((now, credits)));
    }

    /// With what our open orders to buy may still cost.
    pub fn spent(&self) -> f64 {
        self.spending.iter().map(|(_, credits)| credits).sum::<f64>() + self.promised()
    }

    fn promised(&self) -> f64 {
        self.postings.iter().filter(|it| it.errand.buys).map(|it| it.price * f64::from(it.left)).sum()
    }

    /// It is negative when more is promised than may now be spent.
    pub fn budget(&self, credits: f64, terms: settings::Market) -> f64 {
        (terms.spending_cap - self.spent()).min(credits - self.promised() - terms.credit_reserve)
    }

    pub fn posting(&self, errand: Errand) -> Option<&Posting> {
        self.postings.iter().find(|it| it.errand == errand)
    }

    /// The units that other nests have posted on the same side.
    pub fn posted_elsewhere(&self, errand: Errand) -> u32 {
        let is_twin = |it: Errand| it.room != errand.room && errand == Errand { room: errand.room, ..it };
        self.postings.iter().filter(|it| is_twin(it.errand)).map(|it| it.left).sum()
    }

    /// Takes an errand's posting out of the books, brought up to date, with its order if that still stands. The game
    /// gives no id for a new order, so ours is known by its tick and its size.
    pub fn take<'a>(&mut self, errand: Errand, quote: &'a Quote, now: u32) -> Option<(Posting, &'a OwnOffer)> {
        let mut posting = self.postings.extract_if(.., |it| it.errand == errand).next()?;
        let is_it = |own: &&OwnOffer| {
            (own.offer.room, own.offer.buys, own.total, own.created)
                == (errand.room, errand.buys, posting.total, posting.created)
        };
        let own = quote.ours.iter().find(is_it);
        // One that is gone may have been filled first.
        let filled = posting.left.saturating_sub(own.map_or(0, |own| own.offer.amount));
        if filled > 0 {
            self.spend(if errand.buys { posting.price * f64::from(filled) } else { 0.0 }, now);
            (posting.left, posting.moved_at) = (posting.left - filled, now);
        }
        Some((Posting { price: own?.offer.price, ..posting }, own?))
    }
}
