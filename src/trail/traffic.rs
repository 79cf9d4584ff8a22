//! Gives every ant a tile for the next tick, all at once. An ant that wants an occupied tile lends its turn to the
//! occupant, who moves on, swaps or steps aside; if the occupant cannot, the ant tries its next choice.

use rustc_hash::FxHashMap;
use screeps::{Position, RoomXY};

use super::{Goal, Trails};
use crate::geometry::SortSmall;
use crate::world::at;

/// An ant that has been held up this long moves even those who are working where they stand.
const PATIENCE_TICKS: u8 = 3;
/// And after this long, those who are queueing in front of it.
const QUEUEING_TICKS: u8 = 12;
/// And after this long it chooses before those who would swap, since a pair may go on swapping in its way for ever.
const DESPERATE_TICKS: u8 = 16;
/// Each shove costs an intent, so a chain of them is cut short.
const LONGEST_CHAIN: u8 = 6;

/// A few tiles, best first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    tiles: [RoomXY; 8],
    len: usize,
}

impl Choices {
    pub fn push(&mut self, xy: RoomXY) {
        if let Some(slot) = self.tiles.get_mut(self.len) {
            *slot = xy;
            self.len += 1;
        }
    }

    pub fn first(&self) -> Option<RoomXY> {
        self.iter().next()
    }

    pub fn iter(&self) -> impl Iterator<Item = RoomXY> + use<> {
        self.tiles.into_iter().take(self.len)
    }
}

impl FromIterator<RoomXY> for Choices {
    fn from_iter<I: IntoIterator<Item = RoomXY>>(tiles: I) -> Self {
        let mut choices = Self::default();
        tiles.into_iter().for_each(|xy| choices.push(xy));
        choices
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub pos: Position,
    /// False while it is tired or has no legs.
    pub mobile: bool,
    /// Where it would like to step. None means that it is content.
    pub wants: Choices,
    /// Where it may be shoved to and still do its work. `None` is anywhere.
    pub tether: Option<Goal>,
    /// Where it is never shoved to.
    pub barred: Choices,
    /// Whether it is striking an enemy, and so makes way for nobody of a lower rank.
    pub is_striking: bool,
    /// The higher chooses first.
    pub rank: u8,
    /// Ticks for which it has wanted to step and could not.
    pub held_up: u8,
}

/// The tile that each walker should be on next. No two are the same, unless the two already share a tile.
pub fn resolve(walkers: &[Walker], trails: &Trails) -> Vec<RoomXY> {
    let mut crowd = Crowd { walkers, trails, next: vec![None; walkers.len()], spots: FxHashMap::default() };
    crowd.spots.reserve(2 * walkers.len());
    let mut order = Vec::with_capacity(walkers.len());
    for (index, walker) in walkers.iter().enumerate() {
        let spot = crowd.spots.entry(walker.pos).or_default();
        spot.occupant = Some(index);
        if !walker.mobile {
            (spot.claimed, crowd.next[index]) = (true, Some(walker.pos.xy()));
        } else if walker.wants.len > 0 {
            order.push(index);
        }
    }
    order.sort_small_by_key(|&index| std::cmp::Reverse(walkers[index].rank.saturating_add(walkers[index].held_up)));
    for desperate in [true, false] {
        let round = order.iter().copied().filter(|&index| (walkers[index].held_up >= DESPERATE_TICKS) == desperate);
        // Those who meet head on swap first, or the ant behind one of them would claim the tile that the other needs.
        round.clone().for_each(|index| crowd.swap_head_on(index));
        for index in round {
            if crowd.next[index].is_none() {
                crowd.settle(index, None);
            }
        }
    }
    walkers.iter().zip(crowd.next).map(|(walker, next)| next.unwrap_or(walker.pos.xy())).collect()
}

#[derive(Clone, Copy, Default)]
struct Spot {
    occupant: Option<usize>,
    claimed: bool,
}

#[derive(Clone, Copy)]
struct Push {
    /// The longest that any ant behind this push has been held up.
    waited: u8,
    depth: u8,
}

struct Crowd<'a> {
    walkers: &'a [Walker],
    trails: &'a Trails,
    next: Vec<Option<RoomXY>>,
    spots: FxHashMap<Position, Spot>,
}

impl Crowd<'_> {
    fn swap_head_on(&mut self, index: usize) {
        let walker = &self.walkers[index];
        let ahead = walker.wants.first().and_then(|xy| self.spots.get(&at(walker.pos.room_name(), xy))?.occupant);
        let is_free = |index: usize| self.next[index].is_none();
        let meets =
            |other: &usize| *other != index && self.walkers[*other].wants.iter().any(|xy| xy == walker.pos.xy());
        if let Some(other) = ahead.filter(|other| meets(other) && is_free(index) && is_free(*other)) {
            for (mover, to) in [(index, self.walkers[other].pos), (other, walker.pos)] {
                self.next[mover] = Some(to.xy());
                self.spots.entry(to).or_default().claimed = true;
            }
        }
    }

    /// Returns whether the walker leaves its tile.
    fn settle(&mut self, index: usize, push: Option<Push>) -> bool {
        let walker = &self.walkers[index];
        let onward = Push {
            waited: walker.held_up.max(push.map_or(0, |push| push.waited)),
            depth: push.map_or(0, |push| push.depth) + u8::from(walker.wants.len == 0),
        };
        self.next[index] = Some(walker.pos.xy());
        // Its own way first, without disturbing anyone who is content; then by shoving; then, if pushed, anywhere.
        let moved = self.try_each(index, walker.wants, onward, false)
            || self.try_each(index, walker.wants, onward, true)
            || push.is_some_and(|push| {
                let asides = self.asides(walker, push.waited);
                self.try_each(index, asides, onward, false)
                    || (onward.depth < LONGEST_CHAIN && self.try_each(index, asides, onward, true))
            });
        if !moved {
            self.spots.entry(walker.pos).or_default().claimed = true;
        }
        moved
    }

    fn try_each(&mut self, index: usize, choices: Choices, push: Push, shove: bool) -> bool {
        let (room, rank) = (self.walkers[index].pos.room_name(), self.walkers[index].rank);
        choices.iter().any(|xy| {
            let spot = self.spots.entry(at(room, xy)).or_default();
            let in_the_way = spot.occupant.filter(|&other| self.next[other].is_none());
            let stays = |other: &Walker| other.wants.len == 0 && (!shove || (other.is_striking && other.rank > rank));
            if spot.claimed || in_the_way.is_some_and(|other| stays(&self.walkers[other])) {
                return false;
            }
            spot.claimed = true;
            let cleared = in_the_way.is_none_or(|other| self.settle(other, Some(push)));
            if cleared {
                self.next[index] = Some(xy);
            }
            cleared
        })
    }

    /// Where a pushed walker may go, sound ground first.
    fn asides(&self, walker: &Walker, waited: u8) -> Choices {
        if walker.wants.len > 0 && waited < QUEUEING_TICKS {
            return Choices::default();
        }
        let room = walker.pos.room_name();
        let strays = |xy: RoomXY| walker.tether.is_some_and(|tether| !tether.holds(at(room, xy)));
        let allowed = |xy: RoomXY| (waited >= PATIENCE_TICKS || !strays(xy)) && walker.barred.iter().all(|it| it != xy);
        let mut tiles: Vec<_> = self.trails.elbow_room(walker.pos).filter(|(xy, _)| allowed(*xy)).collect();
        tiles.sort_small_by_key(|(xy, tile)| (strays(*xy), tile.is_guarded(), tile.is_bare_swamp(), tile.is_road()));
        tiles.into_iter().map(|(xy, _)| xy).collect()
    }
}
