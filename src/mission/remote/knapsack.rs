//! Chooses the remote mines that earn most for the spawn time and CPU that they take.

use std::ops::Range;

use screeps::{CREEP_LIFE_TIME, CREEP_SPAWN_TIME};

use super::prospect::{ANT_CPU, Outlay, Prospect, can_reserve, reserving, slaying, working};
use super::verdict::{Forecast, Rule, Verdict};
use crate::geometry::SortSmall;
use crate::nest::{Nest, View};
use crate::pheromone::{Field, Signal, Slow};
use crate::work::{Caste, Habit};

/// A mine already being worked is kept unless another is this much better.
const LOYALTY: f32 = 1.15;
/// So is one with this much `peril` left, which lost its place to an enemy and not to a better mine.
const FADING_PERIL: Range<f32> = 6.0..18.0;
/// The rest of the spawn time and CPU go to brood workers, builders, scouts and soldiers.
const SPAWN_SHARE: f32 = 0.915;
const CPU_SHARE: f32 = 0.9;
/// `harvest` rises while the spawn idles, and so corrects that share: by this much for each point, up to so many.
const SHARE_PER_HARVEST: f32 = 0.0035;
const MOST_HARVEST: f32 = 32.0;
const LEAST_NET: f32 = 1.0;
const LEAST_NET_PER_CPU: f32 = 4.0;

/// A greedy knapsack. The sources of one room share a reserver, or a slayer, so each room offers its nearest few together.
/// Returns the offers that were not taken, and adds the verdict on each room to `verdicts`.
pub(super) fn fill(
    chosen: &mut Vec<Prospect>,
    mut offers: Vec<Prospect>,
    (nest, view, field): (&Nest, &View, &Field),
    verdicts: &mut Vec<Verdict>,
) -> Vec<Prospect> {
    let spawn_parts = (view.spawn_count() * CREEP_LIFE_TIME / CREEP_SPAWN_TIME) as f32;
    let spawn_share = SPAWN_SHARE + SHARE_PER_HARVEST * view.scent[Signal::Harvest].min(MOST_HARVEST);
    let limit = Outlay { net: 0.0, parts: spawn_parts * spawn_share, cpu: view.allowance.cpu * CPU_SHARE };
    let mut spent = chosen.iter().fold(Outlay::default(), |sum, prospect| sum + working(prospect, nest, view));
    // A grown nest's many servants are not covered by the share that is left for them.
    let servants = nest.census.members.iter().filter(|ant| ant.caste.is(Habit::Servant));
    spent.parts += servants.map(|ant| ant.body.size() as f32).filter(|_| view.controller.level >= 6).sum::<f32>();
    spent.parts += nest.economy.hoard_parts();
    // At level 8 no mine is charged for the upgraders and builders, who would otherwise be left no CPU.
    let staff = nest.census.members.iter().filter(|ant| view.controller.level == 8 && ant.post.is_none());
    spent.cpu += staff.filter(|ant| ant.caste != Caste::Hauler).count() as f32 * ANT_CPU;
    // At level 8 more energy buys no more growth, so it must at least come cheaply.
    let least_yield = if view.controller.level == 8 { LEAST_NET_PER_CPU } else { 0.0 };
    offers.sort_small_by_key(|prospect| prospect.mine.out + prospect.mine.back);
    let room_of = |prospect: &Prospect| prospect.mine.source.room_name();
    loop {
        let bundles = offers.iter().enumerate().map(|(last, offer)| {
            let room = room_of(offer);
            let bundle = offers[..=last].iter().filter(|other| room_of(other) == room);
            let opens = can_reserve(view) && chosen.iter().all(|other| room_of(other) != room);
            let fixed = match view.atlas.get(room).filter(|_| opens) {
                Some(entry) if entry.controller.is_some() && offer.mine.can_be_reserved() => {
                    reserving(offer.mine.controller_distance, view)
                }
                Some(entry) if !entry.lairs.is_empty() => slaying(offer.mine.distance),
                _ => Outlay::default(),
            };
            let outlay = bundle.clone().fold(fixed, |sum, offer| sum + working(offer, nest, view));
            let was_chosen =
                |offer: &Prospect| nest.board.mines.iter().all(|old| old.source != offer.mine.source || old.lasting);
            let worked = bundle
                .clone()
                .any(|offer| was_chosen(offer) && nest.census.at(Caste::Miner, offer.mine.source).next().is_some());
            (last, outlay, if worked || FADING_PERIL.contains(&field.scent(room)[Slow::Peril]) { LOYALTY } else { 1.0 })
        });
        // The last one may overrun by half: its haulers are then the ones that go short.
        let rule = |(_, outlay, loyalty): &(usize, Outlay, f32)| match 0.5 / loyalty.powi(4) {
            _ if outlay.net * loyalty <= LEAST_NET => Rule::Unrepaid(LEAST_NET / loyalty),
            _ if outlay.net * loyalty <= least_yield * outlay.cpu => {
                Rule::DearInCpu(least_yield * outlay.cpu / loyalty)
            }
            part if spent.parts + outlay.parts * part > limit.parts => {
                Rule::NoSpawnTime((limit.parts - spent.parts).max(0.0))
            }
            part if spent.cpu + outlay.cpu * part > limit.cpu => Rule::NoCpu((limit.cpu - spent.cpu).max(0.0)),
            _ => Rule::Taken,
        };
        let verdict = |bundle @ &(last, outlay, _): &(usize, Outlay, f32)| {
            let room = room_of(&offers[last]);
            let sources = offers[..=last].iter().filter(|other| room_of(other) == room);
            Verdict { room, forecast: Some(Forecast::of(room, sources, outlay, field)), rule: rule(bundle) }
        };
        let mut bundles: Vec<_> = bundles.collect();
        let fitting = bundles.iter().copied().filter(|bundle| rule(bundle) == Rule::Taken);
        let merit = |(_, outlay, loyalty): &(usize, Outlay, f32)| {
            loyalty * outlay.net / (outlay.parts / limit.parts + outlay.cpu / limit.cpu)
        };
        let Some(best @ (last, outlay, _)) = fitting.max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
            // Each room is refused on its best offer.
            bundles.sort_small_by(|a, b| {
                room_of(&offers[a.0]).cmp(&room_of(&offers[b.0])).then(b.1.net.total_cmp(&a.1.net))
            });
            bundles.dedup_by_key(|it| room_of(&offers[it.0]));
            verdicts.extend(bundles.iter().map(verdict));
            return offers;
        };
        let taken = verdict(&best);
        match verdicts.iter_mut().find(|it| it.room == taken.room && it.rule == Rule::Taken) {
            Some(earlier) => earlier.forecast = earlier.forecast.zip(taken.forecast).map(|(a, b)| a.and(b)),
            None => verdicts.push(taken),
        }
        spent = spent + outlay;
        let room = room_of(&offers[last]);
        chosen.extend(offers.extract_if(..=last, |offer| room_of(offer) == room));
    }
}
