//! The commands that give, list and withdraw the player's orders.

use screeps::{RAMPART_HITS_MAX_RCL8, RESOURCES_ALL, ResourceType, RoomName, RoomXY};
use serde_json::Value;

use super::call::{Answer, Call};
use super::text::{cells, join, table};
use crate::mission::order::{self, Commission, Order, Stage, Wish};
use crate::pheromone::{choose, room_name};

const MOST_UNITS: u32 = 100_000_000;
const MOST_GUARDS: u32 = 10;
const PRICES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

pub fn claim(call: &mut Call) -> Answer {
    give(call, call.room(0)?, Wish::Claim)
}

pub fn abandon(call: &mut Call) -> Answer {
    let room = call.room(0)?;
    if call.has(1) && call.word(1).is_ok_and(|word| word.eq_ignore_ascii_case("confirm")) {
        return give(call, room, Wish::Abandon);
    }
    order::check(room, Wish::Abandon, &call.colony.context(call.world))?;
    let loss = format!("this empties {room} and gives up its controller, whose level is then lost for good");
    Err(format!("{loss}. If you mean it: ants.abandon(\"{room}\", \"confirm\")"))
}

pub fn mine(call: &mut Call) -> Answer {
    give(call, call.room(0)?, Wish::Mine(call.switch(1)?))
}

pub fn avoid(call: &mut Call) -> Answer {
    give(call, any_room(call, 0)?, Wish::Avoid)
}

pub fn guard(call: &mut Call) -> Answer {
    give(call, call.room(0)?, Wish::Guard(call.whole(1, 1..=MOST_GUARDS, 1)?))
}

pub fn walls(call: &mut Call) -> Answer {
    give(call, call.room(0)?, Wish::Walls(call.amount(1, 1..=RAMPART_HITS_MAX_RCL8)?))
}

/// The loader hands on a structure, its id or a position as `{room, x, y, structureType}`.
pub fn dismantle(call: &mut Call) -> Answer {
    let tile = |x: Option<u64>, y: Option<u64>| RoomXY::checked_new(x?.try_into().ok()?, y?.try_into().ok()?).ok();
    let (room, piece) = match call.value(0)? {
        Value::Object(target) => {
            let field = |name| target.get(name).unwrap_or(&Value::Null);
            let wanted = || call.refuse(0, "a structure, its id, a position or a room");
            let room = room_name(field("room").as_str().ok_or_else(wanted)?)?;
            let kind = field("structureType").as_str().and_then(|kind| kind.parse().ok());
            (room, Some((tile(field("x").as_u64(), field("y").as_u64()).ok_or_else(wanted)?, kind)))
        }
        _ if call.has(1) => {
            let at = |at| call.amount(at, 0..=49).map(|it| Some(it.into()));
            (call.room(0)?, tile(at(1)?, at(2)?).map(|xy| (xy, None)))
        }
        _ => (call.room(0)?, None),
    };
    give(call, room, Wish::Dismantle(piece))
}

pub fn loot(call: &mut Call) -> Answer {
    give(call, call.room(0)?, Wish::Loot)
}

pub fn send(call: &mut Call) -> Answer {
    give(call, any_room(call, 0)?, Wish::Send(resource(call, 1)?, call.amount(2, 1..=MOST_UNITS)?))
}

pub fn sell(call: &mut Call) -> Answer {
    trade(call, false)
}

pub fn buy(call: &mut Call) -> Answer {
    trade(call, true)
}

fn trade(call: &mut Call, buys: bool) -> Answer {
    let (resource, amount) = (resource(call, 0)?, call.amount(1, 1..=MOST_UNITS)?);
    let price = call.has(2).then(|| call.number(2, PRICES)).transpose()?;
    give(call, first_nest(call)?, Wish::Trade(Commission { buys, resource, amount, price }))
}

pub fn keep(call: &mut Call) -> Answer {
    give(call, first_nest(call)?, Wish::Keep(resource(call, 0)?, call.amount(1, 0..=MOST_UNITS)?))
}

pub fn list(call: &mut Call) -> Answer {
    let refusals: String = call.console.refused_flags.iter().map(|it| format!("\n{}.", it.2)).collect();
    let orders = loaded(call)?;
    let row = |order: &Order| {
        let flag = order.flag.as_ref().map_or_default(|flag| format!(" (flag {})", flag.0));
        vec![order.id.to_string(), order.wish.in_words(order.room) + &flag, order.progress_in_words()]
    };
    Ok(match orders.is_empty() {
        true => "No order stands. ants.help() lists those that you can give.".to_owned(),
        false => table([cells(&["order", "what", "progress"])].into_iter().chain(orders.iter().map(row))),
    } + &refusals)
}

/// By its number, or by words of it that fit only one order.
pub fn cancel(call: &mut Call) -> Answer {
    let (now, value) = (call.now(), call.value(0)?);
    let typed = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
    let is_meant = |order: &&mut Order| match typed.trim().parse::<u32>() {
        Ok(id) => order.id == id,
        Err(_) => {
            let words = order.wish.in_words(order.room).to_lowercase();
            !typed.trim().is_empty() && typed.split_whitespace().all(|word| words.split(' ').any(|it| it == word))
        }
    };
    let mut meant: Vec<_> = loaded(call)?.iter_mut().filter(|order| order.is_open()).filter(is_meant).collect();
    let answer = match &mut meant[..] {
        [] => Err(call_it(&typed, "no standing order fits")),
        [order] => {
            order.stage = Stage::Withdrawn(now);
            Ok(format!("Order {} is withdrawn: {}.", order.id, order.wish.in_words(order.room)))
        }
        several => Err(call_it(&typed, &format!("orders {} all fit", join(several.iter().map(|it| it.id), ", ")))),
    }?;
    call.colony.missions.touch();
    Ok(answer)
}

fn call_it(typed: &str, fault: &str) -> String {
    format!("{fault} {}; ants.orders() gives their numbers", crate::pheromone::brief(typed))
}

fn give(call: &mut Call, room: RoomName, wish: Wish) -> Answer {
    loaded(call)?;
    let mut orders = std::mem::take(&mut call.colony.missions.order);
    let answer = order::give(&mut orders, (room, wish), &call.colony.context(call.world)).map(|(order, replaced)| {
        let replaced = (!replaced.is_empty()).then(|| format!(" It replaces order {}.", join(replaced, " and ")));
        format!(
            "Order {}, {}: {}.{}",
            order.id,
            wish.in_words(room),
            order.progress_in_words(),
            replaced.unwrap_or_default()
        )
    });
    call.colony.missions.order = orders;
    answer.inspect(|_| call.colony.missions.touch())
}

fn loaded<'a>(call: &'a mut Call) -> Result<&'a mut Vec<Order>, String> {
    (!call.console.is_loading).ok_or("the stored orders are still being read. Try again in a tick")?;
    Ok(&mut call.colony.missions.order)
}

/// However far away.
fn any_room(call: &Call, at: usize) -> Result<RoomName, String> {
    room_name(call.word(at)?)
}

fn first_nest(call: &Call) -> Result<RoomName, String> {
    Ok(call.nests().next().ok_or("no room is ours")?)
}

fn resource(call: &Call, at: usize) -> Result<ResourceType, String> {
    let names = RESOURCES_ALL.iter().map(ResourceType::to_string).collect::<Vec<_>>();
    let typed = call.word(at)?;
    let bare = typed.get(..9).filter(|it| it.eq_ignore_ascii_case("RESOURCE_")).map_or(typed, |_| &typed[9..]);
    choose("resource", bare, &names).map(|index| RESOURCES_ALL[index])
}
