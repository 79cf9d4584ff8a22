//! What the nests' industries do together: sharing through terminals, the market, the roster of operators, and pixels.

mod market;
mod offers;
mod roster;
mod sharing;
#[cfg(test)]
mod tests;

use screeps::{PIXEL_CPU_COST, RoomName};
use serde::{Deserialize, Serialize};

use super::store::Section;
use super::{Colony, governor};
use crate::nest::industry::{Craft, Halt, Industry};
use crate::pheromone::Posture;
use crate::world::{Command, Orders, Structure, World};

/// Sharing runs this long before each deal, so that neither finds the terminals cooling down from the other.
const SHARING_LEAD: u32 = 13;
/// What is remembered for `explain`, of each nest.
const NEWS_KEPT: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Trade {
    ledger: market::Ledger,
    #[serde(skip)]
    market: market::Market,
    /// What each nest's terminal did lately, and when.
    #[serde(skip)]
    news: Vec<(RoomName, u32, String)>,
    #[serde(skip)]
    halts: Vec<(RoomName, Craft, Halt)>,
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
}

/// Runs each tick, once the boards are open and before the queens lay and the ants act.
pub(super) fn run(colony: &mut Colony, world: &World, orders: &mut Orders) {
    // Deals are made on the tick on which the ledger is saved, so that no reset can forget one.
    let due_in = |ticks| Section::Trade.is_due(world.time + ticks);
    let craft = match () {
        _ if due_in(SHARING_LEAD) => Craft::Sharing,
        _ if due_in(1) || due_in(0) => Craft::Market,
        _ => return,
    };
    if craft == Craft::Sharing {
        orders.commands.extend(roster::next_order(colony, world));
        let calm = colony.provinces.iter().all(|province| colony.field.scent(province.nest.name).danger == 0);
        if colony.settings.pixels && calm && world.cpu.bucket >= PIXEL_CPU_COST as f32 {
            orders.commands.push(Command::GeneratePixel);
        }
    }
    let Colony { provinces, field, trade, settings, .. } = colony;
    let allowance = governor::allowance(world.cpu, provinces.len());
    trade.halts.retain(|(_, halted, _)| *halted != craft);
    let ports = provinces.iter().filter_map(|province| {
        let room = world.rooms.get(&province.nest.name)?;
        let (terminal, scent) = (room.terminal()?, field.scent(room.name));
        let halt = craft.halt(scent, world.cpu, allowance);
        trade.halts.extend(halt.map(|halt| (room.name, craft, halt)));
        let taken = orders.commands.iter().any(|it| matches!(it, Command::Send { from, .. } if *from == room.name));
        Some(Port {
            room: room.name,
            industry: &province.nest.industry,
            terminal,
            fullness: room.storage().map_or(1.0, |it| 1.0 - it.room_for_energy() as f32 / it.capacity.max(1) as f32),
            posture: scent.posture,
            free: halt.is_none() && !taken && terminal.ready_at <= world.time + u32::from(due_in(1)),
        })
    });
    let mut ports: Vec<_> = ports.collect();
    if craft == Craft::Sharing {
        for (from, to, load) in sharing::gifts(&mut ports) {
            trade.report(from, world.time, format!("sent {} {} to {to}", load.amount, load.resource));
            trade.report(to, world.time, format!("received {} {} from {from}", load.amount, load.resource));
            orders.commands.push(Command::Send { from, to, load });
        }
    } else if settings.market.trade {
        trade.ledger.forget_before(world.time);
        let order = match due_in(0) {
            true => trade.deal(&ports, world, settings.market),
            false => trade.enquire(&ports, world.time, settings.market),
        };
        orders.commands.extend(order);
    }
}

impl Trade {
    fn report(&mut self, room: RoomName, now: u32, text: String) {
        if self.news.iter().filter(|(about, ..)| *about == room).count() >= NEWS_KEPT
            && let Some(oldest) = self.news.iter().position(|(about, ..)| *about == room)
        {
            self.news.remove(oldest);
        }
        self.news.push((room, now, text));
    }
}

/// What concerns `room`, a line for each thing.
pub(super) fn explain(colony: &Colony, room: RoomName) -> Vec<String> {
    let trade = &colony.trade;
    let halts = trade.halts.iter().filter(|(about, ..)| *about == room);
    let news = trade.news.iter().filter(|(about, ..)| *about == room);
    let mut lines: Vec<_> = halts.map(|(_, craft, halt)| format!("{craft}: halted, {halt}")).collect();
    lines.extend(news.map(|(_, tick, text)| format!("terminal: at tick {tick}, {text}")));
    if trade.ledger.spent() > 0.0 && colony.province(room).is_some() {
        let (spent, cap) = (trade.ledger.spent(), colony.settings.market.spending_cap);
        lines.push(format!("market: the colony has spent {spent:.0} of its cap of {cap:.0} credits"));
    }
    lines
}
