//! What the nests' industries do together: sharing through terminals, the market, the roster of operators, and pixels.

mod books;
mod haggle;
mod market;
mod offers;
mod roster;
mod sharing;
#[cfg(test)]
mod tests;

use screeps::{PIXEL_CPU_COST, ResourceType, RoomName};
use serde::{Deserialize, Serialize};

use super::governor;
use super::store::Section;
use crate::atlas::Rulings;
use crate::geometry::SortSmall;
use crate::mission::order::Order;
use crate::nest::Nest;
use crate::nest::industry::{Craft, Halt, Industry, Inherited};
use crate::pheromone::{Field, Posture};
use crate::settings::{self, Settings};
use crate::world::{Command, Orders, Structure, World};

/// Sharing runs this long before each deal, so that neither finds the terminals cooling down from the other.
const SHARING_LEAD: u32 = 13;
/// What is remembered for `explain`, of each nest.
const NEWS_KEPT: usize = 4;
const NAMED_GOODS: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Trade {
    books: books::Books,
    /// `None` until the first tick.
    inherited: Option<Inherited>,
    #[serde(skip)]
    market: market::Market,
    /// What each nest's terminal did lately, and when.
    #[serde(skip)]
    news: Vec<(RoomName, u32, String)>,
    #[serde(skip)]
    halts: Vec<(RoomName, Craft, Halt)>,
}

/// Version 1 of the section. The release that wrote it sold freely, so all that the account holds counts as made.
#[derive(Deserialize)]
pub(super) struct TradeV1(Vec<(u32, f64)>);

impl From<TradeV1> for Trade {
    fn from(TradeV1(spending): TradeV1) -> Self {
        let books = books::Books { spending, postings: Vec::new() };
        Self { books, inherited: Some(Inherited::default()), ..Self::default() }
    }
}

/// What the player allows and has ordered.
pub(super) struct Mandate<'a> {
    pub terms: settings::Market,
    pub rulings: &'a Rulings,
    pub orders: &'a mut [Order],
}

/// A nest with a terminal.
#[derive(Clone, Copy)]
struct Port<'a> {
    room: RoomName,
    industry: &'a Industry,
    terminal: &'a Structure,
    /// How full its storage is, from 0 to 1.
    fullness: f32,
    posture: Posture,
    /// Whether its terminal may send or deal this tick.
    free: bool,
    /// Whether its field or the CPU leaves only the player's orders to be carried out.
    is_halted: bool,
}

impl Trade {
    /// Runs each tick, once the missions have had their terminals.
    pub(super) fn run(
        &mut self,
        nests: &[Nest],
        field: &Field,
        settings: &Settings,
        mut mandate: Mandate,
        world: &World,
        orders: &mut Orders,
    ) {
        self.inherited.get_or_insert_with(|| Inherited::count(world)).follow(world, nests, &orders.commands);
        // Deals are made on the tick on which the books are saved, so that no reset can forget one.
        let due_in = |ticks| Section::Trade.is_due(world.time + ticks);
        let craft = match () {
            _ if due_in(SHARING_LEAD) => Craft::Sharing,
            _ if due_in(1) || due_in(0) => Craft::Market,
            _ => return,
        };
        if craft == Craft::Sharing {
            orders.commands.extend(roster::next_order(nests, field, settings, world));
            let calm = nests.iter().all(|nest| field.scent(nest.name).danger == 0);
            if settings.pixels && calm && world.cpu.bucket >= PIXEL_CPU_COST as f32 {
                orders.commands.push(Command::GeneratePixel);
            }
        }
        let allowance = governor::allowance(world.cpu, nests.len());
        self.halts.retain(|(_, halted, _)| *halted != craft);
        let ports = nests.iter().filter_map(|nest| {
            let room = world.rooms.get(&nest.name)?;
            let (terminal, scent) = (room.terminal()?, field.scent(room.name));
            let halt = craft.halt(scent, world.cpu, allowance);
            self.halts.extend(halt.map(|halt| (room.name, craft, halt)));
            Some(Port {
                room: room.name,
                industry: &nest.industry,
                terminal,
                fullness: room
                    .storage()
                    .map_or(1.0, |it| 1.0 - it.room_for_energy() as f32 / it.capacity.max(1) as f32),
                posture: scent.posture,
                is_halted: halt.is_some(),
                free: orders.is_terminal_free(world, room.name, world.time + u32::from(due_in(1))),
            })
        });
        let mut ports: Vec<_> = ports.collect();
        if craft == Craft::Sharing {
            for (from, to, load) in sharing::gifts(&mut ports) {
                self.report(from, world.time, format!("sent {} {} to {to}", load.amount, load.resource));
                self.report(to, world.time, format!("received {} {} from {from}", load.amount, load.resource));
                orders.commands.push(Command::Send { from, to, load });
            }
        } else if due_in(0) {
            orders.commands.extend(self.deal(&ports, &mut mandate, world).unwrap_or_default());
        } else {
            self.books.forget_before(world.time);
            orders.commands.extend(self.enquire(&ports, &mandate, world));
        }
    }

    /// What may not be sold or given away.
    pub(super) fn kept(&self, terms: settings::Market) -> Option<&Inherited> {
        self.inherited.as_ref().filter(|_| !terms.sell_inherited)
    }

    fn spare(&self, world: &World, resource: ResourceType, terms: settings::Market) -> u32 {
        self.kept(terms).map_or(u32::MAX, |kept| kept.spare(world, resource))
    }

    fn report(&mut self, room: RoomName, now: u32, text: String) {
        if self.news.iter().filter(|(about, ..)| *about == room).count() >= NEWS_KEPT
            && let Some(oldest) = self.news.iter().position(|(about, ..)| *about == room)
        {
            self.news.remove(oldest);
        }
        self.news.push((room, now, text));
    }

    /// What concerns `room`, a line for each thing. A nest has the `market`'s settings.
    pub(super) fn explain(&self, room: RoomName, market: Option<settings::Market>) -> Vec<String> {
        let halts = self.halts.iter().filter(|(about, ..)| *about == room);
        let news = self.news.iter().filter(|(about, ..)| *about == room);
        let mut lines: Vec<_> = halts.map(|(_, craft, halt)| format!("{craft}: halted, {halt}")).collect();
        lines.extend(news.map(|(_, tick, text)| format!("terminal: at tick {tick}, {text}")));
        if let Some(market) = market.filter(|_| self.books.spent() > 0.0) {
            let (spent, cap) = (self.books.spent(), market.spending_cap);
            lines.push(format!("market: the colony has spent {spent:.0} of its cap of {cap:.0} credits"));
        }
        let postings = self.books.postings.iter().filter(|it| it.errand.room == room);
        lines.extend(postings.map(|it| format!("market: it {}", haggle::posted(*it))));
        let mut kept: Vec<_> = market.and_then(|it| self.kept(it)).into_iter().flat_map(Inherited::iter).collect();
        kept.sort_small_by_key(|(_, amount)| std::cmp::Reverse(*amount));
        let mut named: Vec<_> = kept.iter().take(NAMED_GOODS).map(|(it, amount)| format!("{amount} {it}")).collect();
        named.extend((kept.len() > NAMED_GOODS).then(|| format!("and {} more", kept.len() - NAMED_GOODS)));
        if !named.is_empty() {
            let word = "To allow it: ants.tune(\"market.sellInherited\", true)";
            lines.push(format!("market: what you had before the bot is not sold ({}). {word}", named.join(", ")));
        }
        lines
    }
}
