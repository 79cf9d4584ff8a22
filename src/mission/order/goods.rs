//! Orders to send, sell and buy. Their progress is counted from the game's receipts, since a deal or a sending that the
//! game has accepted can still come to nothing.

use screeps::ResourceType;

use super::{Commission, Order, Outcome, REVIEW_TICKS, Stage};
use crate::mission::{Context, Requests};
use crate::world::{Command, Load, Receipt, fee_rate, rooms_apart};

/// A smaller part waits for the steward to bring more.
const LEAST_PART: u32 = 1000;
/// A part that did not arrive is tried again this often.
const RETRY_TICKS: u32 = 100;

impl Order {
    /// Parts leave only on ticks on which the missions are saved, so that no reset can send one twice.
    pub(super) fn send(
        &mut self,
        resource: ResourceType,
        amount: u32,
        context: &Context,
        requests: &mut Requests,
    ) -> Outcome {
        let (to, sent_at) = (self.room, self.uncounted);
        let is_ours =
            |it: &Receipt| it.outgoing && !it.traded && (it.time, it.to, it.resource) == (sent_at, to, resource);
        if sent_at > 0
            && let Some(arrived) = self.count(is_ours, context, requests)
        {
            self.uncounted = 0;
            self.news = (arrived == 0).then(|| Stage::Blocked(format!("{to} has no terminal, or no room in it")));
        }
        let left = amount.saturating_sub(self.done);
        if left == 0 {
            return Ok(None);
        }
        let seen = context.world.rooms.get(&to);
        let has_terminal = seen.is_none_or(|room| !room.all(screeps::StructureType::Terminal).is_empty());
        has_terminal.ok_or_else(|| format!("{to} has no terminal"))?;
        let ports =
            context.homes.iter().filter(|it| it.name != to).filter_map(|it| Some((it, it.view.room.terminal()?)));
        ports.clone().next().ok_or("no other nest has a terminal")?;
        let holders = ports.filter_map(|(home, terminal)| {
            let held: u32 = home.view.room.depots().map(|depot| depot.amount(resource)).sum();
            let part = terminal.most_sendable(resource, fee_rate(rooms_apart(home.name, to))).min(left);
            (held > 0).then_some((home, part, held))
        });
        holders
            .clone()
            .next()
            .ok_or_else(|| format!("no nest with a terminal holds any {resource}; {} are sent", self.done))?;
        holders.clone().find(|it| it.0.stock() > 1).ok_or("no energy is there for the fee")?;
        if self.uncounted == 0 && context.every(if self.news.is_some() { RETRY_TICKS } else { REVIEW_TICKS }) {
            let ready = holders.filter(|&(home, part, held)| {
                part >= LEAST_PART.min(left).min(held / 2).max(1)
                    && requests.orders.is_terminal_free(context.world, home.name, context.now())
            });
            if let Some((home, part, _)) = ready.max_by_key(|it| it.2) {
                requests.send(context.world, home.name, to, Load { resource, amount: part });
                (self.uncounted, requests.worth_saving) = (context.now(), true);
            }
        }
        self.tally("sent")
    }

    /// The colony's market makes the deals, and leaves its `news`.
    pub(super) fn trade(&mut self, commission: Commission, context: &Context, requests: &mut Requests) -> Outcome {
        let (Commission { buys, resource, amount, .. }, since, world) = (commission, self.uncounted, context.world);
        let is_ours = |it: &Receipt| it.traded && it.outgoing != buys && it.resource == resource && it.time >= since;
        if self.count(is_ours, context, requests).is_some() {
            self.uncounted = context.now();
        }
        if self.done >= amount {
            return Ok(None);
        }
        context.homes.iter().find_map(|home| home.view.room.terminal()).ok_or("no nest has a terminal")?;
        let reserve = context.settings.market.credit_reserve;
        match buys {
            true if world.credits <= reserve => {
                Err(format!("{:.0} credits do not pass market.creditReserve, {reserve}", world.credits))
            }
            false if world.stock(resource) == 0 => {
                Err(format!("the colony holds no {resource}; {} are sold", self.done))
            }
            false if context.atlas.rulings().spare(world, resource) == 0 => {
                Err("you have ordered the rest kept".into())
            }
            _ => self.tally(if buys { "bought" } else { "sold" }),
        }
    }

    /// Asks for the receipts when they are due, and on the next tick gives the sum of those that count.
    fn count(&mut self, counts: impl Fn(&Receipt) -> bool, context: &Context, requests: &mut Requests) -> Option<u32> {
        let is_due = (context.now() + 1).is_multiple_of(REVIEW_TICKS);
        requests.orders.commands.extend(is_due.then_some(Command::Receipts(self.uncounted)));
        let receipts = context.world.receipts.as_ref().filter(|_| self.uncounted < context.now())?;
        let sum = receipts.iter().filter(|it| counts(it)).fold(0, |sum: u32, it| sum.saturating_add(it.amount));
        self.done = self.done.saturating_add(sum);
        requests.worth_saving |= sum > 0;
        Some(sum)
    }

    fn tally(&self, verb: &str) -> Outcome {
        match &self.news {
            Some(Stage::Blocked(cause)) => Err(format!("{cause}; {} are {verb}", self.done)),
            Some(Stage::Working(words)) => Ok(Some(format!("{} are {verb}; {words}", self.done))),
            _ => Ok(Some(format!("{} are {verb}", self.done))),
        }
    }
}
