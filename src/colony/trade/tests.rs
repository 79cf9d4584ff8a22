use screeps::{ResourceType, ResourceType::*, StructureType};

use super::*;
use crate::nest::industry::tests::store;
use crate::settings::{self, Settings};
use crate::world::staging::{room_name, xy};
use crate::world::{Cpu, Load, Offer, Operator, Quote, Skill};

type Amounts<'a> = &'a [(ResourceType, u32)];

const TERMS: settings::Market =
    settings::Market { trade: true, sell_inherited: false, credit_reserve: 100_000.0, spending_cap: 50_000.0 };

struct Town(&'static str, Industry, Structure);

impl Town {
    /// Its terminal holds up to 3,000 of each good, and 25,000 energy.
    fn new(name: &'static str, stock: Amounts, wants: Amounts) -> Self {
        let mut industry = Industry::default();
        (industry.stock, industry.wants) = (stock.iter().copied().collect(), wants.iter().copied().collect());
        industry.missing = wants.iter().map(|(it, _)| *it).filter(|it| industry.stock.of(*it) == 0).collect();
        let held: Vec<_> =
            stock.iter().map(|&(it, amount)| (it, amount.min(if it == Energy { 25_000 } else { 3000 }))).collect();
        Self(name, industry, store(StructureType::Terminal, xy(1, 1), 300_000, &held))
    }

    fn port(&self) -> Port<'_> {
        let Self(name, industry, terminal) = self;
        Port { room: room_name(name), industry, terminal, fullness: 0.5, posture: Posture::Eco, free: true }
    }
}

fn offer(buys: bool, room: &str, price: f64) -> Offer {
    Offer { id: format!("{room} at {price}").into(), buys, room: room_name(room), price, amount: 100_000 }
}

/// The usual price is 10, but for one rigged day, and energy costs 5.
fn quote(offers: &[Offer], credits: f64) -> Quote {
    let (history, energy_history) = (vec![9.0, 10.0, 900.0, 10.0, 10.0], vec![5.0]);
    Quote { resource: Energy, offers: offers.to_vec(), history, energy_history, credits, world_size: 122 }
}

/// The quotes asked for, and the deals made with their ticks, while nothing about the nest changes.
fn trade_for(ticks: u32, port: Port, quote: &Quote) -> (usize, Vec<(u32, String, u32)>) {
    let (mut trade, mut asked, mut deals) = (Trade::default(), 0, Vec::new());
    for time in (0..ticks).step_by(25) {
        trade.ledger.forget_before(time);
        let Some(Command::Quote(resource)) = trade.enquire(&[port], &World { time, ..World::default() }, TERMS) else {
            continue;
        };
        asked += 1;
        let world = World { time, quote: Some(Quote { resource, ..quote.clone() }), ..World::default() };
        if let Some(Command::Deal { offer, amount, .. }) = trade.deal(&[port], &world, TERMS) {
            deals.push((time, offer.to_string(), amount));
        }
    }
    (asked, deals)
}

#[test]
fn a_sale_goes_to_the_best_price_after_carriage_and_only_near_the_usual_price() {
    let town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 22_000)], &[]);
    let sale =
        |port, offers: &[Offer]| trade_for(1, port, &quote(offers, 0.0)).1.pop().map(|(_, to, amount)| (to, amount));
    let offers = [offer(true, "W40N1", 11.0), offer(true, "W2N1", 9.0), offer(false, "W2N1", 50.0)];
    assert_eq!(sale(town.port(), &offers), Some(("W2N1 at 9".into(), 2000)));
    let low = [offer(true, "W2N1", 5.0)];
    assert_eq!(sale(town.port(), &low), None);
    assert!(sale(Port { fullness: 0.9, ..town.port() }, &low).is_some());
    assert_eq!(sale(Port { posture: Posture::Siege, ..town.port() }, &offers), None);
}

#[test]
fn spending_stays_within_the_cap_in_every_span_and_above_the_reserve() {
    let town = Town::new("W1N1", &[(Energy, 100_000)], &[(Hydrogen, 3000)]);
    let offers = [offer(false, "W2N1", 10.0)];
    let (_, deals) = trade_for(70_000, town.port(), &quote(&offers, 1e9));
    let spent_from =
        |start| deals.iter().filter(|(tick, ..)| (start..start + 20_000).contains(tick)).map(|it| it.2 * 10).sum();
    assert_eq!(deals.iter().map(|(tick, ..)| spent_from(*tick)).max(), Some(50_000u32));
    assert_eq!(deals.len(), 8);
    assert_eq!(trade_for(1, town.port(), &quote(&offers, 105_000.0)).1[0].2, 500);
    assert!(trade_for(1, town.port(), &quote(&offers, 100_000.0)).1.is_empty());
}

#[test]
fn a_rich_account_with_a_full_storage_buys_nothing() {
    let town = Town::new("W1N1", &[(Energy, 950_000)], &[(Hydrogen, 3000), (Energy, 100_000)]);
    let offers = [offer(false, "W2N1", 10.0), offer(false, "W2N1", 80.0)];
    assert!(trade_for(5000, Port { fullness: 0.95, ..town.port() }, &quote(&offers, 1e9)).1.is_empty());
}

#[test]
fn a_terminal_short_of_energy_deals_for_what_it_can_pay_or_backs_off() {
    let outcome = |energy, room| {
        let mut town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 90_000)], &[]);
        town.2.energy = energy;
        let (asked, deals) = trade_for(1000, town.port(), &quote(&[offer(true, room, 20.0)], 0.0));
        (asked, deals.first().map(|deal| deal.2))
    };
    assert_eq!(outcome(1000, "W31N1").1, Some(1580));
    assert_eq!(outcome(0, "W31N1"), (0, None));
    let town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 90_000)], &[]);
    assert_eq!(trade_for(2000, town.port(), &quote(&[], 0.0)).0, 2);
}

#[test]
fn many_errands_that_come_to_nothing_do_not_crowd_out_a_sale() {
    let wants: Vec<_> = screeps::RESOURCES_ALL[10..60].iter().map(|&resource| (resource, 3000)).collect();
    let town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 90_000)], &wants);
    let sales = |credits| trade_for(5000, town.port(), &quote(&[offer(true, "W2N1", 10.0)], credits)).1.len();
    assert!(sales(1e9) >= 3 && sales(0.0) >= 190, "{} and {}", sales(1e9), sales(0.0));
}

#[test]
fn the_nearest_nest_with_plenty_feeds_the_poorest_and_keeps_its_own_wants() {
    let wants = [(Energy, 100_000), (Hydrogen, 3000)];
    let towns = [
        Town::new("W1N1", &[(Energy, 60_000), (Hydrogen, 2000)], &wants),
        Town::new("W2N1", &[(Energy, 10_000)], &wants),
        Town::new("W3N1", &[(Energy, 140_000), (Hydrogen, 4000)], &wants),
        Town::new("W4N1", &[(Energy, 160_000), (Hydrogen, 3000)], &wants),
    ];
    let gift = |from, resource, amount| (room_name(from), room_name("W2N1"), Load { resource, amount });
    let mut ports = towns.each_ref().map(Town::port);
    assert_eq!(sharing::gifts(&mut ports), [gift("W4N1", Energy, 10_000), gift("W3N1", Hydrogen, 1000)]);

    let mut ports = towns.each_ref().map(Town::port);
    (ports[1].posture, ports[3].posture) = (Posture::Evacuate, Posture::Siege);
    assert_eq!(sharing::gifts(&mut ports), []);
}

#[test]
fn an_operator_has_a_lesson_at_every_level_and_never_outgrows_its_factory() {
    let mut operator = Operator::default();
    while let Some(power) = roster::lesson(&operator, 2) {
        let level = operator.skill(power).map_or(0, |skill| skill.level) + 1;
        operator.skills.retain(|skill| skill.power != power);
        operator.skills.push(Skill { power, level, ready_at: 0 });
        operator.level += 1;
    }
    assert_eq!((operator.level, operator.skill(screeps::PowerType::OperateFactory).unwrap().level), (25, 2));
}

#[test]
fn pixels_wait_for_the_setting_and_a_full_bucket() {
    let pixels = |pixels, bucket| {
        let (settings, mut orders) = (Settings { pixels, ..Settings::default() }, Orders::default());
        for time in 0..25 {
            Trade::default().run(
                &[],
                &Field::default(),
                &settings,
                &World { time, cpu: Cpu { limit: 20.0, bucket }, ..World::default() },
                &mut orders,
            );
        }
        orders.commands
    };
    assert_eq!(pixels(true, 10_000.0), [Command::GeneratePixel]);
    assert_eq!([pixels(true, 9999.0), pixels(Settings::default().pixels, 10_000.0)], [[], []]);
}

#[test]
fn inherited_goods_stay_whichever_nest_holds_them_and_whatever_is_made_of_them() {
    use crate::colony::store::encode;
    use crate::colony::tests::stage::Stage;
    let (other, mut stage) = (room_name("W4N2"), Stage::fortress(6));
    stage.add_nest(other, 6);
    let hold = |stage: &mut Stage, room, amount| {
        let structures = stage.world.rooms.get_mut(&room).unwrap().structures.iter_mut();
        structures.filter(|it| it.kind == StructureType::Terminal).for_each(|it| it.goods.0 = vec![(Keanium, amount)]);
    };
    let (home, spare) = (stage.home, |stage: &Stage, terms| stage.colony.trade.spare(&stage.world, Keanium, terms));
    hold(&mut stage, home, 30_000);
    stage.tick();
    let saved = stage.colony.save(Section::Trade).unwrap();
    hold(&mut stage, home, 0);
    hold(&mut stage, other, 30_003);
    stage.colony.restore(Section::Trade, &saved).unwrap();
    stage.tick();
    assert_eq!(spare(&stage, TERMS), 3);
    assert_eq!(spare(&stage, settings::Market { sell_inherited: true, ..TERMS }), u32::MAX);

    let inherited = stage.colony.trade.inherited.as_mut().unwrap();
    inherited.convert(&stage.world, [(Keanium, 5)], (ZynthiumKeanite, 5));
    assert!([(Keanium, 29_998), (ZynthiumKeanite, 5)].iter().all(|kept| inherited.iter().any(|it| it == *kept)));

    stage.colony.restore(Section::Trade, &encode(1, &market::Ledger::default()).unwrap()).unwrap();
    stage.tick();
    assert_eq!(spare(&stage, TERMS), u32::MAX, "an account that the first release played");
}
