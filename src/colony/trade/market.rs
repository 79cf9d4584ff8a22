//! What the colony takes to market: surplus to sell, and the base minerals that its reactions lack. It asks about one
//! resource at a time, and leaves alone for a while one that came to nothing.

use rustc_hash::FxHashMap;
use screeps::{ResourceType, ResourceType::*, RoomName};
use serde::{Deserialize, Serialize};

use super::offers::Dealer;
use super::{Port, Trade};
use crate::nest::industry::BASE_MINERALS;
use crate::pheromone::Posture;
use crate::settings;
use crate::world::{Command, World};

/// The span over which spending is held to the cap.
const CAP_TICKS: u32 = 20_000;
const BACK_OFF_TICKS: u32 = 1000;
/// A storage this full buys nothing, and sells cheaply.
const CLOGGED: f32 = 0.85;
/// The least purchase that lets a reaction start.
const LEAST_PURCHASE: u32 = 300;
/// With less energy, a terminal waits for its steward.
const LEAST_TERMINAL_ENERGY: u32 = 1000;

/// When credits were spent, and how many.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Ledger(Vec<(u32, f64)>);

impl Ledger {
    pub fn forget_before(&mut self, now: u32) {
        self.0.retain(|(tick, _)| now.abs_diff(*tick) < CAP_TICKS);
    }

    pub fn spent(&self) -> f64 {
        self.0.iter().map(|(_, credits)| credits).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Errand {
    room: RoomName,
    resource: ResourceType,
    buying: bool,
}

#[derive(Default)]
pub(super) struct Market {
    asked: Option<Errand>,
    /// The tick from which each errand may be tried again.
    due: FxHashMap<Errand, u32>,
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
        let errand = |resource, buying| Errand { room: self.room, resource, buying };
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

impl Trade {
    /// Asks for a quote on the errand that has waited longest.
    pub(super) fn enquire(&mut self, ports: &[Port], world: &World, terms: settings::Market) -> Option<Command> {
        let (market, now) = (&self.market, world.time);
        let due = |errand: &Errand| market.due.get(errand).copied();
        let able = ports.iter().filter(|port| port.free && port.terminal.energy >= LEAST_TERMINAL_ENERGY);
        let may_buy = self.ledger.spent() < terms.spending_cap && market.purchases_due <= now;
        let errands = able.flat_map(|port| port.errands(ports, may_buy));
        let errands =
            errands.filter(|it| it.buying || self.spare(world, it.resource, terms) >= kept_and_lot(it.resource).1);
        self.market.asked = errands.filter(|errand| due(errand).is_none_or(|tick| tick <= now)).min_by_key(due);
        self.market.asked.map(|errand| Command::Quote(errand.resource))
    }

    /// Takes the best offer in the quote, if any is good enough.
    pub(super) fn deal(&mut self, ports: &[Port], world: &World, terms: settings::Market) -> Option<Command> {
        let errand @ Errand { room, resource, buying } = self.market.asked.take()?;
        let quote = world.quote.as_ref().filter(|quote| quote.resource == resource)?;
        let port = ports.iter().find(|port| port.room == room && port.free)?;
        let stall = |least, most| Dealer { quote, room, terminal: port.terminal, least, most };
        let verdict = if buying {
            let budget = (terms.spending_cap - self.ledger.spent()).min(quote.credits - terms.credit_reserve);
            if budget <= 0.0 {
                self.market.purchases_due = world.time + BACK_OFF_TICKS;
            }
            let lack = port.industry.wants.of(resource).saturating_sub(port.industry.stock.of(resource));
            stall(LEAST_PURCHASE, lack).buy(budget)
        } else {
            stall(kept_and_lot(resource).1, port.surplus(resource).min(self.spare(world, resource, terms)))
                .sell(port.fullness >= CLOGGED)
        };
        self.market.due.insert(errand, world.time + if verdict.is_err() { BACK_OFF_TICKS } else { 0 });
        let [doing, done] = if buying { ["buy", "bought"] } else { ["sell", "sold"] };
        let (offer, amount) =
            verdict.map_err(|why| self.report(room, world.time, format!("did not {doing} {resource}: {why}"))).ok()?;
        self.ledger.0.extend(buying.then_some((world.time, offer.price * f64::from(amount))));
        self.report(room, world.time, format!("{done} {amount} {resource} at {:.3}", offer.price));
        Some(Command::Deal { offer: offer.id.clone(), room, amount })
    }
}
