//! Which reactions lead from a nest's stock toward its targets.

use screeps::{ResourceType, ResourceType::*};

use super::Stock;
use crate::rules::boosts;

pub const BASE_MINERALS: [ResourceType; 7] = [Hydrogen, Oxygen, Utrium, Lemergium, Keanium, Zynthium, Catalyst];
pub(super) const COMBAT_BOOSTS: [ResourceType; 6] =
    [boosts::ATTACK[0], boosts::HEAL[0], boosts::RANGED[0], boosts::TOUGH[0], boosts::MOVE[0], boosts::DISMANTLE[0]];
/// Of each boost: enough for a hundred parts.
const BOOST_TARGET: u32 = 3000;
/// Less is not worth changing the labs over for.
pub(super) const LEAST_BATCH: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub product: ResourceType,
    pub reagents: [ResourceType; 2],
    /// Units still to be made.
    pub left: u32,
    /// The target at the end of its chain.
    pub toward: ResourceType,
}

/// What can be done toward the targets.
#[derive(Debug, Default)]
pub(super) struct Prospects {
    /// The most pressing first.
    pub batches: Vec<Batch>,
    pub missing: Vec<ResourceType>,
}

/// The stock to aim for, the most pressing first. In war, combat boosts lead and twice as many are made.
pub(super) fn targets(at_war: bool, has_nuker: bool) -> Vec<(ResourceType, u32)> {
    let combat = if at_war { 2 * BOOST_TARGET } else { BOOST_TARGET };
    let mut targets: Vec<_> = COMBAT_BOOSTS.iter().map(|&boost| (boost, combat)).collect();
    targets.insert(if at_war { targets.len() } else { 0 }, (boosts::UPGRADE[0], BOOST_TARGET));
    targets.extend(has_nuker.then_some((Ghodium, screeps::NUKER_GHODIUM_CAPACITY)));
    targets
}

impl Prospects {
    pub fn of(stock: &Stock, targets: &[(ResourceType, u32)], largest_batch: u32) -> Self {
        let mut prospects = Self::default();
        for &(target, level) in targets {
            let lack = level.saturating_sub(stock.of(target));
            if lack > 0 {
                prospects.make(stock, target, lack.clamp(LEAST_BATCH, largest_batch), target);
            }
        }
        prospects
    }

    /// Lists the steps toward `amount` more of `product`, reagents first.
    fn make(&mut self, stock: &Stock, product: ResourceType, amount: u32, toward: ResourceType) {
        let Some(reagents) = product.reaction_components() else {
            if stock.of(product) < LEAST_BATCH && !self.missing.contains(&product) {
                self.missing.push(product);
            }
            return;
        };
        for reagent in reagents.into_iter().filter(|&reagent| stock.of(reagent) < amount) {
            self.make(stock, reagent, (amount - stock.of(reagent)).max(LEAST_BATCH), toward);
        }
        let left = reagents.iter().map(|&reagent| stock.of(reagent)).fold(amount, u32::min);
        if left >= LEAST_BATCH {
            self.batches.push(Batch {
                product,
                reagents,
                left: left.next_multiple_of(screeps::LAB_REACTION_AMOUNT),
                toward,
            });
        }
    }
}
