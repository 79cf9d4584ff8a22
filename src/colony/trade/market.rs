//! What the colony takes to market: surplus to sell, and the base minerals that its reactions lack. It asks about one
//! resource at a time, and leaves alone for a while one that came to nothing.

use rustc_hash::FxHashMap;
use screeps::{ResourceType, ResourceType::*};

use super::books::Errand;
use super::haggle::Turn;
use super::offers::{Dealer, Lot};
use super::{Mandate, Port, Trade};
use crate::mission::order::{Commission, Stage};
use crate::nest::industry::BASE_MINERALS;
use crate::pheromone::Posture;
use crate::world::{Command, World};

const BACK_OFF_TICKS: u32 = 1000;
/// How soon a posted order is looked at again, and how soon an errand of the player's.
const REVIEW_TICKS: u32 = 100;
/// After an order has found no takers, its errand only takes offers for this long.
const NO_TAKERS_TICKS: u32 = 10_000;
/// A storage this full buys nothing, and lowers its prices faster.
const CLOGGED: f32 = 0.85;
/// The least purchase that lets a reaction start.
const LEAST_PURCHASE: u32 = 300;
/// With less energy, a terminal waits for its steward.
const LEAST_TERMINAL_ENERGY: u32 = 1000;

#[derive(Default)]
pub(super) struct Market {
    asked: Option<Errand>,
    /// The tick from which each errand may be tried again.
    due: FxHashMap<Errand, u32>,
    /// The same for posting an order.
    posts_from: FxHashMap<Errand, u32>,
    /// The same for any purchase, once there was nothing to spend.
    purchases_due: u32,
}

/// What a nest keeps of a resource, and the least that is worth a sale.
fn kept_and_lot(resource: ResourceType) -> (u32, u32) {
    match resource {
        Energy => (450_000, 5000),
        Battery | Power => (20_000, 500),
        _ if BASE_MINERALS.contains(&resource) => (20_000, 500),
        _ if resource == Ops || resource.reaction_components().is_some() => (12_000, 500),
        Silicon | Metal | Biomass | Mist => (3000, 100),
        Reductant | Oxidant | UtriumBar | LemergiumBar | KeaniumBar | ZynthiumBar | Purifier | GhodiumMelt => {
            (3000, 200)
        }
        Wire | Cell | Alloy | Condensate | Composite | Crystal | Liquid => (1000, 50),
        _ => (0, 1),
    }
}

impl Port<'_> {
    fn surplus(&self, resource: ResourceType) -> u32 {
        let kept = kept_and_lot(resource).0.max(self.industry.wants.of(resource));
        self.industry.stock.of(resource).saturating_sub(kept)
    }

    fn errands(&self, ports: &[Port], may_buy: bool) -> Vec<Errand> {
        let errand = |resource, buys| Errand { room: self.room, resource, buys };
        let is_shared = |mineral| {
            ports.iter().any(|other| {
                other.industry.stock.of(mineral) >= 2 * other.industry.wants.of(mineral).max(LEAST_PURCHASE)
            })
        };
        let buys = may_buy && self.fullness < CLOGGED && self.posture != Posture::Evacuate;
        let purchases = self.industry.missing.iter().filter(|&&mineral| buys && !is_shared(mineral));
        let sales = self.industry.stock.iter().filter(|&(resource, _)| {
            self.posture != Posture::Siege
                && self.surplus(resource).min(self.terminal.amount(resource)) >= kept_and_lot(resource).1
        });
        purchases
            .map(|&mineral| errand(mineral, true))
            .chain(sales.map(|(resource, _)| errand(resource, false)))
            .collect()
    }
}

impl Mandate<'_> {
    fn commission(&self, errand: Errand) -> Option<(usize, Commission)> {
        let open = self.orders.iter().enumerate().filter_map(|(at, order)| Some((at, order.commission()?)));
        open.into_iter().find(|(_, it)| it.resource == errand.resource)
    }
}

impl Trade {
    /// How much a terminal may buy or sell. While the player has an order for a good, the colony has none of its own.
    fn lot(&self, errand: Errand, port: &Port, mandate: &Mandate, world: &World) -> Lot {
        let (Errand { resource, buys, .. }, elsewhere) = (errand, self.books.posted_elsewhere(errand));
        let spare = if buys { u32::MAX } else { mandate.rulings.spare(world, resource) };
        if let Some((_, commission)) = mandate.commission(errand) {
            let most = if commission.buys == buys { commission.amount.min(spare) } else { 0 };
            return Lot {
                buys,
                least: 1,
                most: most.saturating_sub(elsewhere),
                limit: commission.price,
                is_pressing: true,
            };
        }
        let (least, most) = match buys {
            true => (LEAST_PURCHASE, port.industry.wants.of(resource).saturating_sub(port.industry.stock.of(resource))),
            false => {
                let spare = spare.min(self.spare(world, resource, mandate.terms)).saturating_sub(elsewhere);
                (kept_and_lot(resource).1, port.surplus(resource).min(spare))
            }
        };
        let most = if mandate.terms.trade { most } else { 0 };
        Lot { buys, least, most, limit: None, is_pressing: !buys && port.fullness >= CLOGGED }
    }

    /// Asks for a quote: on an order that must go, or else on the errand that has waited longest.
    pub(super) fn enquire(&mut self, ports: &[Port], mandate: &Mandate, world: &World) -> Option<Command> {
        // An order whose terminal is lost trades nothing, and its room cannot be asked about.
        self.books.postings.retain(|it| ports.iter().any(|port| port.room == it.errand.room));
        let (market, now) = (&self.market, world.time);
        let lot = |it: Errand| Some(self.lot(it, ports.iter().find(|port| port.room == it.room)?, mandate, world));
        let is_overdrawn = self.books.budget(world.credits, mandate.terms) < 0.0;
        let stale = self
            .books
            .postings
            .iter()
            .find(|it| lot(it.errand).is_some_and(|lot| it.left > lot.most) || (it.errand.buys && is_overdrawn));
        let ordered = mandate.orders.iter().filter_map(|order| {
            let Commission { resource, buys, .. } = order.commission()?;
            let fitness = |port: &&Port| match buys {
                true => port.terminal.room_for(resource),
                false => port.terminal.amount(resource),
            };
            Some(Errand { room: ports.iter().max_by_key(fitness)?.room, resource, buys })
        });
        let able = ports.iter().filter(|it| it.free && !it.is_halted && it.terminal.energy >= LEAST_TERMINAL_ENERGY);
        let may_buy = self.books.spent() < mandate.terms.spending_cap && market.purchases_due <= now;
        let own = able.flat_map(|port| port.errands(ports, may_buy));
        let errands = ordered.chain(own).filter(|it| lot(*it).is_some_and(|lot| lot.most >= lot.least));
        let errands = errands.chain(self.books.postings.iter().map(|it| it.errand));
        let due = |errand: &Errand| {
            let wait = if mandate.commission(*errand).is_some() { REVIEW_TICKS } else { BACK_OFF_TICKS };
            market.due.get(errand).map(|&tick| if tick > now + wait { now } else { tick })
        };
        let next = || errands.filter(|errand| due(errand).is_none_or(|tick| tick <= now)).min_by_key(due);
        self.market.asked = stale.map(|it| it.errand).or_else(next);
        self.market.asked.map(|errand| Command::Quote(errand.resource))
    }

    /// Acts on the quote that the last tick asked for.
    pub(super) fn deal(&mut self, ports: &[Port], mandate: &mut Mandate, world: &World) -> Option<Vec<Command>> {
        let (errand @ Errand { room, resource, buys }, now) = (self.market.asked.take()?, world.time);
        let quote = world.quote.as_ref().filter(|quote| quote.resource == resource)?;
        let port = ports.iter().find(|port| port.room == room)?;
        let dealer = Dealer { quote, room, terminal: port.terminal, lot: self.lot(errand, port, mandate, world) };
        let may_post = self.market.posts_from.get(&errand).is_none_or(|&tick| tick <= now);
        let mut turn = Turn::default();
        let outcome = turn.play(&dealer, &mut self.books, (port.free, may_post), mandate.terms, now);
        self.market.posts_from.extend(turn.had_no_takers.then_some((errand, now + NO_TAKERS_TICKS)));
        if buys && self.books.budget(quote.credits, mandate.terms) <= 0.0 {
            self.market.purchases_due = now + BACK_OFF_TICKS;
        }
        let ordered = mandate.commission(errand).filter(|it| it.1.buys == buys);
        let wait = match outcome {
            Err(_) if ordered.is_none() => BACK_OFF_TICKS,
            Ok(_) if self.books.posting(errand).is_none() => 0,
            _ => REVIEW_TICKS,
        };
        self.market.due.insert(errand, now + wait);
        if let Some((at, _)) = ordered {
            let working = |words: &String| Stage::Working(format!("{room} {words}"));
            mandate.orders[at].news = Some(outcome.as_ref().map_or_else(|why| Stage::Blocked((*why).into()), working));
        }
        let refusal = |why| format!("did not {} {resource}: {why}", if buys { "buy" } else { "sell" });
        if outcome.is_err() || !turn.commands.is_empty() {
            self.report(room, now, outcome.unwrap_or_else(refusal));
        }
        Some(turn.commands)
    }
}
