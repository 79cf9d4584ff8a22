//! What a factory should make next.

use std::sync::LazyLock;

use screeps::{RESOURCES_ALL, ResourceType, ResourceType::*};

use super::Stock;
use super::chemistry::BASE_MINERALS;
use crate::geometry::SortSmall;

/// In the order of [`BASE_MINERALS`].
const BARS: [ResourceType; 7] = [Reductant, Oxidant, UtriumBar, LemergiumBar, KeaniumBar, ZynthiumBar, Purifier];
/// Of a base mineral: what is left for the labs, and what is a glut to be packed into bars.
const KEPT_MINERAL: u32 = 6000;
const MINERAL_GLUT: u32 = 30_000;
/// The energy beyond the reserve from which batteries are made. They lose a sixth of it, so what a siege would cost is
/// kept as it is. A growing nest has a better use for nearly all of it.
const ENERGY_GLUT: u32 = 250_000;
const GROWING_ENERGY_GLUT: u32 = 500_000;
/// From this much, batteries come before everything.
const ENERGY_FLOOD: u32 = 400_000;
/// No more of a product is made once the nest holds this much.
const MOST_BATTERIES: u32 = 250_000;
const MOST_BARS: u32 = 30_000;
const MOST_COMMODITY: u32 = 5000;
/// A batch lasts about this long.
const BATCH_TICKS: u32 = 400;
/// A factory with a level asks the other nests for the parts of this many runs.
const WANTED_RUNS: u32 = 4;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Recipe {
    pub product: ResourceType,
    pub parts: Vec<(ResourceType, u32)>,
    /// 0 for one that any factory can make.
    pub level: u8,
    amount: u32,
    cooldown: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Batch {
    pub recipe: &'static Recipe,
    pub runs: u32,
}

/// The highest level first.
static RECIPES: LazyLock<Vec<Recipe>> = LazyLock::new(|| {
    let recipe = |&product: &ResourceType| {
        let known = product.commodity_recipe()?;
        let mut parts: Vec<_> = known.components.into_iter().collect();
        parts.sort_small_by_key(|(part, _)| *part as u32);
        Some(Recipe {
            product,
            parts,
            level: known.level.unwrap_or(0) as u8,
            amount: known.amount,
            cooldown: known.cooldown,
        })
    };
    let mut recipes: Vec<_> = RESOURCES_ALL.iter().rev().filter_map(recipe).collect();
    recipes.sort_small_by_key(|recipe| std::cmp::Reverse(recipe.level));
    recipes
});

/// What a nest's factory has to work with.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub stock: &'a Stock,
    /// The minerals that the labs lack.
    pub missing: &'a [ResourceType],
    /// The level at which it can be operated, or 0.
    pub level: u8,
    pub reserve: u32,
    /// Whether the controller can still take all the energy that there is.
    pub growing: bool,
}

fn is_raw(resource: ResourceType) -> bool {
    matches!(resource, Energy | Ghodium) || BASE_MINERALS.contains(&resource)
}

/// Whether it is made to be sold, as against being a way to store something.
fn is_commodity(resource: ResourceType) -> bool {
    !is_raw(resource) && !BARS.contains(&resource) && !matches!(resource, Battery | GhodiumMelt)
}

impl Means<'_> {
    pub fn next_batch(self) -> Option<Batch> {
        let (stock, energy) = (self.stock, self.stock.energy());
        let glut = self.reserve + if self.growing { GROWING_ENERGY_GLUT } else { ENERGY_GLUT };
        let batteries = |from: u32| {
            (energy > from.max(glut) && stock.of(Battery) < MOST_BATTERIES).then(|| self.batch(Battery, u32::MAX))?
        };
        let unpacked_energy = || (energy < self.reserve / 2).then(|| self.batch(Energy, u32::MAX))?;
        let unpacked_mineral = || self.missing.iter().find_map(|&mineral| self.batch(mineral, KEPT_MINERAL / 2));
        let commodity = || {
            let wanted = RECIPES.iter().filter(|it| is_commodity(it.product) && stock.of(it.product) < MOST_COMMODITY);
            wanted.into_iter().find_map(|recipe| self.toward(recipe, u32::MAX))
        };
        let bars = || {
            let gluts = BASE_MINERALS.into_iter().zip(BARS);
            let mut gluts =
                gluts.filter(|&(mineral, bar)| stock.of(mineral) > MINERAL_GLUT && stock.of(bar) < MOST_BARS);
            gluts.find_map(|(_, bar)| self.batch(bar, u32::MAX))
        };
        let urgent = unpacked_energy().or_else(unpacked_mineral).or_else(|| batteries(ENERGY_FLOOD));
        urgent.or_else(commodity).or_else(bars).or_else(|| batteries(0))
    }

    /// The runs that the stock allows.
    pub fn runs(self, recipe: &Recipe) -> u32 {
        let allowed = recipe.level == 0 || recipe.level == self.level;
        let runs = recipe.parts.iter().map(|&(part, amount)| self.usable(part) / amount).min();
        runs.filter(|_| allowed).unwrap_or(0)
    }

    /// The parts that are made elsewhere, for the commodities of its level.
    pub fn wants(self) -> impl Iterator<Item = (ResourceType, u32)> {
        let own = RECIPES.iter().filter(move |recipe| recipe.level == self.level && self.level > 0);
        own.flat_map(|recipe| &recipe.parts)
            .filter(|(part, _)| !is_raw(*part))
            .map(|&(part, amount)| (part, amount * WANTED_RUNS))
    }

    fn usable(self, part: ResourceType) -> u32 {
        let kept = match part {
            Energy => self.reserve / 2,
            _ if is_raw(part) => KEPT_MINERAL,
            _ => 0,
        };
        self.stock.of(part).saturating_sub(kept)
    }

    fn batch(self, product: ResourceType, amount: u32) -> Option<Batch> {
        let recipe = RECIPES.iter().find(|recipe| recipe.product == product)?;
        let runs = self.runs(recipe).min(amount.div_ceil(recipe.amount)).min(BATCH_TICKS.div_ceil(recipe.cooldown));
        (runs > 0).then_some(Batch { recipe, runs })
    }

    /// A batch of `recipe`, or of a part that it lacks if every lacking part can be made here.
    fn toward(self, recipe: &Recipe, amount: u32) -> Option<Batch> {
        if recipe.level != 0 && recipe.level != self.level {
            return None;
        }
        let mut first = None;
        for &(part, each) in recipe.parts.iter().filter(|&&(part, each)| self.usable(part) < each) {
            let made_by = RECIPES.iter().find(|recipe| recipe.product == part && !is_raw(part))?;
            first = first.or(Some(self.toward(made_by, each * WANTED_RUNS)?));
        }
        first.or_else(|| self.batch(recipe.product, amount))
    }
}
