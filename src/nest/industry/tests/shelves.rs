use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use screeps::ResourceType::*;

use super::*;
use crate::work::errands::{Chore, next_chore};

const GOODS: [ResourceType; 7] = [Energy, Hydrogen, Oxygen, Keanium, Hydroxide, Power, CatalyzedGhodiumAcid];

impl Works {
    /// Does one chore of a carrier as the game would, and returns whether there was one.
    fn tend(&mut self, carrier: usize) -> bool {
        let errands = &self.nest.board.errands;
        let shelves = [&errands.steward_shelves, &errands.chemist_shelves][carrier];
        let Some(chore) = next_chore(self.room(), shelves.iter(), &self.world.creeps[carrier], true) else {
            return false;
        };
        let (Chore::Take(_, load) | Chore::Give(_, load)) = chore;
        let taken = if matches!(chore, Chore::Take(..)) { load.amount as i32 } else { -(load.amount as i32) };
        let store = self.structure(chore.store().pos.xy());
        assert!(load.amount > 0 && (taken > 0 || store.room_for(load.resource) >= load.amount), "{chore:?}");
        set(store, load.resource, store.amount(load.resource).checked_add_signed(-taken).unwrap());
        let creep = &mut self.world.creeps[carrier];
        let held = creep.load().checked_add_signed(taken).filter(|held| *held <= creep.capacity).unwrap();
        let mut hands = super::store(Container, creep.pos.xy(), 0, &[(load.resource, held)]);
        (creep.energy, creep.goods) = (hands.energy, std::mem::take(&mut hands.goods));
        true
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn carriers_make_only_legal_moves_and_come_to_rest(
        stored in prop::array::uniform7(prop_oneof![Just(0), 0..142_857u32, Just(142_857)]),
        in_terminal in prop::array::uniform7(prop_oneof![Just(0), 0..42_857u32, Just(42_857)]),
        in_labs in prop::array::uniform5((1..GOODS.len(), 0..3000u32)),
    ) {
        let mut works = Works::new();
        for (index, resource) in GOODS.into_iter().enumerate() {
            works.put(STORAGE, resource, stored[index]);
            works.put(TERMINAL, resource, in_terminal[index]);
        }
        LABS.into_iter().zip(in_labs).for_each(|(lab, (index, amount))| works.put(lab, GOODS[index], amount));
        works.hatch(Caste::Steward, Body::worker(0, 32, 1), HUB);
        works.hatch(Caste::Chemist, Body::worker(0, 24, 12), STORAGE);
        let moves: Vec<_> = (0..8).map(|_| {
            works.orders();
            (0..1000).take_while(|_| works.tend(0) | works.tend(1)).count()
        }).collect();
        prop_assert!(moves[0] < 1000 && moves[7] == 0, "{moves:?}");
    }
}

#[test]
fn a_wrong_mineral_stays_in_its_lab_until_there_is_room_for_it() {
    let mut works = Works::new();
    works.put(STORAGE, Keanium, 800_000);
    works.put(TERMINAL, Keanium, 300_000);
    works.put(LABS[0], UtriumOxide, 500);
    works.hatch(Caste::Steward, Body::worker(0, 32, 1), HUB);
    works.hatch(Caste::Chemist, Body::worker(0, 24, 12), STORAGE);
    works.orders();
    assert!(!works.tend(1));
    works.put(STORAGE, Keanium, 700_000);
    assert!(works.tend(1) && works.tend(1));
    assert_eq!(works.room().storage().unwrap().amount(UtriumOxide), 500);
}
