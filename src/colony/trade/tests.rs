use screeps::{ResourceType, ResourceType::*, StructureType};

use super::*;
use crate::nest::industry::tests::store;
use crate::settings::{self, Settings};
use crate::world::staging::{room_name, xy};
use crate::world::{Cpu, Load, Offer, Operator, OwnOffer, Quote, Skill};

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
        Port {
            room: room_name(name),
            industry,
            terminal,
            fullness: 0.5,
            posture: Posture::Eco,
            free: true,
            is_halted: false,
        }
    }
}

fn offer(buys: bool, room: &str, price: f64) -> Offer {
    Offer { id: format!("{room} at {price}").into(), buys, room: room_name(room), price, amount: 100_000 }
}

/// The usual price is 10, but for one rigged day, and energy costs 5.
fn quote(offers: &[Offer], credits: f64) -> Quote {
    let (history, energy_history) = (vec![9.0, 10.0, 900.0, 10.0, 10.0], vec![5.0]);
    Quote {
        resource: Energy,
        offers: offers.to_vec(),
        ours: Vec::new(),
        history,
        energy_history,
        credits,
        world_size: 122,
    }
}

/// A market in which nobody takes our orders.
#[derive(Default)]
struct Floor {
    trade: Trade,
    rulings: Rulings,
    ours: Vec<OwnOffer>,
    asked: usize,
    commands: Vec<(u32, Command)>,
}

impl Floor {
    /// Nothing about the nest changes meanwhile.
    fn play(&mut self, ticks: std::ops::Range<u32>, port: Port, quote: &Quote) {
        for time in ticks.step_by(25) {
            let mut mandate = Mandate { terms: TERMS, rulings: &self.rulings, orders: &mut [] };
            let mut world = World { time, credits: quote.credits, ..World::default() };
            self.trade.books.forget_before(time);
            let Some(Command::Quote(resource)) = self.trade.enquire(&[port], &mandate, &world) else { continue };
            self.asked += 1;
            world.quote = Some(Quote { resource, ours: self.ours.clone(), ..quote.clone() });
            for command in self.trade.deal(&[port], &mut mandate, &world).unwrap() {
                match &command {
                    &Command::Post { room, buys, load, price } => {
                        let offer = Offer { id: format!("ours {time}").into(), buys, room, price, amount: load.amount };
                        self.ours.push(OwnOffer { offer, created: time, total: load.amount });
                    }
                    Command::Reprice(id, price) => {
                        self.ours.iter_mut().find(|it| it.offer.id == *id).unwrap().offer.price = *price;
                    }
                    Command::Withdraw(id) => self.ours.retain(|it| it.offer.id != *id),
                    _ => {}
                }
                self.commands.push((time, command));
            }
        }
    }
}

/// The quotes asked for, and the deals made with their ticks.
fn trade_for(ticks: u32, port: Port, quote: &Quote) -> (usize, Vec<(u32, String, u32)>) {
    let mut floor = Floor::default();
    floor.play(0..ticks, port, quote);
    let deals = floor.commands.into_iter().filter_map(|(time, command)| match command {
        Command::Deal { offer, amount, .. } => Some((time, offer.to_string(), amount)),
        _ => None,
    });
    (floor.asked, deals.collect())
}

#[test]
fn across_a_spread_it_posts_under_the_rival_and_comes_down_to_the_bid_only_when_nobody_buys() {
    let town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 22_000)], &[]);
    let quote = quote(&[offer(true, "W2N1", 7.5), offer(false, "W2N1", 11.0)], 1e6);
    let players = OwnOffer { offer: offer(false, "W1N1", 99.0), created: 0, total: 100_000 };
    let mut floor = Floor { ours: vec![players.clone()], ..Floor::default() };
    floor.play(0..1000, town.port(), &quote);
    assert!(matches!(
        floor.commands[0].1,
        Command::Post { buys: false, price: 10.999, load: Load { amount: 2000, .. }, .. }
    ));
    assert!(floor.commands.len() > 2 && floor.commands[1..].iter().all(|it| matches!(it.1, Command::Reprice(..))));
    assert!((floor.trade.books.spent() - 0.05 * 10.999 * 2000.0).abs() < 0.01);
    floor.play(1000..8000, town.port(), &quote);
    assert!(matches!(floor.commands.last().unwrap().1, Command::Deal { .. }));
    assert_eq!(floor.ours, [players]);
}

#[test]
fn an_order_is_cancelled_once_its_goods_are_to_be_kept() {
    let town = Town::new("W1N1", &[(Energy, 100_000), (Keanium, 22_000)], &[]);
    let mut floor = Floor::default();
    floor.play(0..1, town.port(), &quote(&[], 1e6));
    assert_eq!(floor.ours.len(), 1);
    floor.rulings.kept.push((Keanium, 22_000));
    floor.play(25..26, town.port(), &quote(&[], 1e6));
    assert_eq!(floor.ours, []);
}

#[test]
fn an_order_to_buy_counts_against_the_cap_with_its_fee_at_every_price() {
    let town = Town::new("W1N1", &[(Energy, 100_000)], &[(Hydrogen, 30_000)]);
    let mut floor = Floor::default();
    let quote = |credits| quote(&[offer(false, "W2N1", 50.0)], credits);
    floor.play(0..1, town.port(), &quote(112_000.0));
    let fee: f64 = floor.trade.books.spending.iter().map(|it| it.1).sum();
    floor.play(1..10_000, town.port(), &quote(112_000.0 - fee));
    let Offer { buys: true, price, amount, .. } = floor.ours[0].offer else { panic!("it sells") };
    assert!(
        price <= 13.0 && (11_000.0..=12_000.001).contains(&(1.05 * price * f64::from(amount))),
        "{:?}",
        floor.commands
    );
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
    assert_eq!(sale(Port { fullness: 0.9, ..town.port() }, &low), None, "not even from a clogged storage");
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
                Mandate { terms: TERMS, rulings: &Rulings::default(), orders: &mut [] },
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

    stage.colony.restore(Section::Trade, &encode(1, &Vec::<(u32, f64)>::new()).unwrap()).unwrap();
    stage.tick();
    assert_eq!(spare(&stage, TERMS), u32::MAX, "an account that the first release played");
}
