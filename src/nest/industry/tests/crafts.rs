use screeps::ResourceType::*;

use super::*;
use crate::nest::industry::{Craft, Halt, explain};
use crate::pheromone::Signal;
use crate::work::errands::Patient;
use crate::world::Kind;

/// A nest in which power, the labs and the factory could all run this tick.
fn loaded() -> Works {
    let mut works = Works::new();
    works.put(STORAGE, Energy, 380_000);
    works.put(FACTORY, Energy, 600);
    works.put(POWER_SPAWN, Energy, 5000);
    works.put(POWER_SPAWN, Power, 100);
    works.put(LABS[0], Oxygen, 1000);
    works.put(LABS[1], Hydrogen, 1000);
    works
}

fn running(works: &mut Works) -> Vec<Craft> {
    let mut crafts: Vec<_> = (works.orders().iter())
        .filter_map(|command| match command {
            Command::ProcessPower(_) => Some(Craft::Power),
            Command::React { .. } => Some(Craft::Labs),
            Command::Produce { .. } => Some(Craft::Factory),
            _ => None,
        })
        .collect();
    crafts.extend(works.nest.board.errands.extractor.map(|_| Craft::Extractor));
    Craft::ALL.into_iter().filter(|craft| crafts.contains(craft)).collect()
}

#[test]
fn each_craft_runs_on_its_own_scents_and_no_other() {
    use Craft::*;
    for (signal, funded) in [
        (Signal::Upgrade, &[Power, Labs][..]),
        (Signal::War, &[Labs]),
        (Signal::Expand, &[Extractor]),
        (Signal::Harvest, &[Extractor]),
        (Signal::Logistics, &[Factory]),
        (Signal::Build, &[]),
    ] {
        let mut works = loaded();
        works.scent = Scent::default();
        works.scent[signal] = 20.0;
        assert_eq!(running(&mut works), funded, "{signal:?}");
    }
}

#[test]
fn as_the_bucket_or_the_share_of_cpu_falls_crafts_are_shed_one_by_one() {
    let works = Works::new();
    let halted = |bucket, cpu| {
        let (gauge, allowance) = (Cpu { limit: 20.0, bucket }, Allowance { cpu, ..works.allowance });
        Craft::ALL.map(|craft| craft.halt(works.scent, gauge, allowance) == Some(Halt::Cpu))
    };
    let mut by_bucket: Vec<_> = (0..=30).rev().map(|step| halted(step as f32 * 100.0, 20.0)).collect();
    let mut by_share: Vec<_> = (4..=24).rev().map(|step| halted(10_000.0, step as f32 / 4.0)).collect();
    by_bucket.dedup();
    by_share.dedup();
    let stages: Vec<[bool; 7]> = (0..=7).map(|shed| std::array::from_fn(|craft| craft < shed)).collect();
    assert_eq!((by_bucket.as_slice(), by_share.as_slice()), (&stages[..], &stages[..7]));
}

#[test]
fn a_halted_craft_sends_no_intent_and_says_why() {
    let mut works = loaded();
    works.world.cpu.bucket = 2000.0;
    assert_eq!(running(&mut works), [Craft::Extractor, Craft::Factory]);
    let text = explain(&works.nest).join("\n");
    assert!(text.contains("labs: halted, CPU is short") && text.contains("factory: making battery"), "{text}");
}

#[test]
fn after_a_reset_the_labs_go_on_with_what_they_hold() {
    let mut works = loaded();
    works.put(STORAGE, Zynthium, 5000);
    works.put(STORAGE, Keanium, 5000);
    assert_eq!(works.orders().iter().filter(|it| matches!(it, Command::React { .. })).count(), 3);
    assert!(explain(&works.nest).join("\n").contains("OH from O and H, toward XGH2O"));
}

#[test]
fn the_nuker_is_loaded_only_on_the_scent_of_a_target() {
    // Energy waits for the ghodium.
    for (scent, ghodium, shelves) in [(20.0, 5000, 0), (40.0, 0, 1), (40.0, 5000, 2)] {
        let mut works = Works::new();
        works.put(STORAGE, screeps::ResourceType::Ghodium, ghodium);
        works.scent[Signal::NukeTarget] = scent;
        works.orders();
        let all = works.nest.board.errands.steward_shelves.iter();
        assert_eq!(all.filter(|shelf| shelf.store.kind == Kind::Structure(Nuker)).count(), shelves);
    }
}

#[test]
fn a_source_link_sends_only_when_full_and_to_the_upgraders_first() {
    for (source, feeder, sent) in
        [(600, 0, None), (800, 300, Some((FEEDER_LINK, 500))), (800, 700, Some((HUB_LINK, 800)))]
    {
        let mut works = Works::new();
        works.hatch(Caste::Steward, Body::worker(0, 16, 1), HUB);
        works.put(SOURCE_LINK, Energy, source);
        works.put(FEEDER_LINK, Energy, feeder);
        let here = |place| at(room_name("W1N1"), tile(place));
        let expected = sent.map(|(to, amount)| Command::LinkSend { from: here(SOURCE_LINK), to: here(to), amount });
        assert_eq!(works.orders(), expected.as_slice());
    }
}

#[test]
fn haulers_are_excused_only_while_links_can_feed_every_upgrader() {
    let linked = |steward: bool, work, seat, stored| {
        let mut works = Works::new();
        steward.then(|| works.hatch(Caste::Steward, Body::worker(0, 16, 1), HUB));
        works.hatch(Caste::Upgrader, Body::worker(work, 2, 1), seat);
        works.hatch(Caste::Upgrader, Body::worker(work, 2, 1), (31, 21));
        works.put(STORAGE, Energy, stored);
        works.orders();
        works.nest.board.errands.feeder_linked
    };
    assert!(linked(true, 15, (32, 21), 50_000));
    assert!(!linked(false, 15, (32, 21), 50_000));
    assert!(!linked(true, 40, (32, 21), 50_000));
    assert!(!linked(true, 15, (35, 22), 50_000));
    assert!(!linked(true, 15, (32, 21), 0));
}

#[test]
fn a_patient_is_called_only_for_what_is_in_stock_and_suits_it_and_does_not_wait_for_ever() {
    let mut works = Works::new();
    let id = works.hatch(Caste::Soldier, Body { attack: 10, moves: 5, ..Body::EMPTY }, (18, 25));
    works.put(STORAGE, LemergiumOxide, 3000);
    let visit = |works: &mut Works| {
        works.nest.board.errands.prescribe(Patient::Ant(id), &[UtriumHydride, LemergiumOxide], works.world.time);
        (works.orders(), works.nest.board.errands.summons(id).map(|summons| summons.to))
    };
    assert_eq!(visit(&mut works), (vec![], None));

    works.put(STORAGE, UtriumHydride, 3000);
    let (orders, lab) = visit(&mut works);
    assert!(orders.is_empty());
    assert_eq!(works.requests().last().map(|it| (it.caste, it.signal)), Some((Caste::Chemist, Some(Signal::War))));
    let lab = lab.unwrap();
    *works.structure(lab.xy()) = store(Lab, lab.xy(), 2000, &[(UtriumHydride, 300), (Energy, 200)]);
    works.nest.census.members[0].pos = lab + (0, -1);
    assert_eq!(visit(&mut works).0, [Command::Boost { lab, creep: id }]);

    works.structure(lab.xy()).energy = 0;
    assert!((0..12).all(|_| visit(&mut works).1.is_some()), "it waits while its mission asks for it");
    let waits = (0..12).map(|_| (works.orders(), works.nest.board.errands.summons(id).is_some()).1);
    assert_eq!(waits.filter(|waits| *waits).count(), 3);
}
