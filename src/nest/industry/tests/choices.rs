use screeps::ResourceType::{self, *};

use crate::nest::industry::chemistry::{Prospects, targets};
use crate::nest::industry::recipes::Means;
use crate::nest::industry::{BASE_MINERALS, Stock};

/// Runs batches until there are none.
fn react(mut stock: Stock, targets: &[(ResourceType, u32)]) -> (Stock, Vec<ResourceType>) {
    for _ in 0..1000 {
        let prospects = Prospects::of(&stock, targets, 3000);
        let Some(batch) = prospects.batches.first() else { return (stock, prospects.missing) };
        let used = |(held, amount)| (held, amount - if batch.reagents.contains(&held) { batch.left } else { 0 });
        stock = stock.iter().map(used).chain([(batch.product, batch.left)]).collect();
    }
    panic!("the labs never finish");
}

#[test]
fn base_minerals_alone_lead_to_every_target() {
    let targets = targets(true, true);
    let (stock, missing) = react(BASE_MINERALS.into_iter().map(|mineral| (mineral, 200_000)).collect(), &targets);
    assert!(missing.is_empty() && targets.iter().all(|&(target, level)| stock.of(target) == level), "{stock:?}");
}

#[test]
fn a_chain_goes_as_far_as_it_can_and_names_what_it_lacks() {
    let stock = [(Utrium, 9000), (Hydrogen, 9000), (Oxygen, 9000)].into_iter().collect();
    let (stock, missing) = react(stock, &[(CatalyzedUtriumAcid, 3000)]);
    assert_eq!((stock.of(UtriumAcid), stock.of(Utrium), missing), (3000, 6000, vec![Catalyst]));
}

#[test]
fn war_puts_combat_boosts_first() {
    assert_eq!([false, true].map(|at_war| targets(at_war, false)[0].0), [CatalyzedGhodiumAcid, CatalyzedUtriumAcid]);
}

#[test]
fn the_factory_makes_what_the_stock_and_its_level_call_for() {
    let bars = [(UtriumBar, 100), (ZynthiumBar, 100)];
    for (energy, goods, level, missing, product) in [
        (340_000, &[][..], 0, &[][..], None),
        (360_000, &[], 0, &[], Some(Battery)),
        (360_000, &[(Battery, 250_000)], 0, &[], None),
        (20_000, &[(Battery, 1000)], 0, &[], Some(Energy)),
        (360_000, &[(Keanium, 40_000)], 0, &[], Some(KeaniumBar)),
        (500_000, &[(Keanium, 40_000)], 0, &[], Some(Battery)),
        (150_000, &[(KeaniumBar, 500)], 0, &[Keanium], Some(Keanium)),
        (150_000, &[(Silicon, 500), (UtriumBar, 100)], 0, &[], Some(Wire)),
        (150_000, &[(Silicon, 500), (Utrium, 9000)], 0, &[], Some(UtriumBar)),
        (150_000, &[(Silicon, 500), (Utrium, 3000)], 0, &[], None),
        (150_000, &[(Utrium, 9000)], 0, &[], None),
        (150_000, &bars, 1, &[], Some(Composite)),
        (150_000, &bars, 0, &[], None),
        (150_000, &bars, 2, &[], None),
    ] {
        let stock = &goods.iter().copied().chain([(Energy, energy)]).collect();
        let batch = Means { stock, missing, level, reserve: 100_000, growing: false }.next_batch();
        assert_eq!(batch.map(|batch| batch.recipe.product), product, "{stock:?} at level {level}");
    }
}
