//! Who wins a fight in the open, if each side strikes one enemy at a time and heals whoever is struck.

use super::{Body, Fighter};
use crate::geometry::SortSmall;

/// A fight that lasts longer is not won.
const LONGEST_TICKS: u32 = 150;
/// Ticks for which archers keep out of a melee before walls corner them.
const CHASE_TICKS: u32 = 60;

#[derive(Clone, Debug, Default)]
pub struct Skirmish {
    pub ours: Vec<Fighter>,
    pub theirs: Vec<Fighter>,
    /// What our towers add each tick.
    pub towers: u32,
}

impl Skirmish {
    /// Ticks until the last of them is dead, if our damage is divided by `margin` and we still win.
    pub fn won_in(&self, margin: f32) -> Option<u32> {
        let (mut ours, mut theirs) = (self.ours.clone(), self.theirs.clone());
        // They pick off our weakest. We meet their melee first, then whoever gives them most for the fewest hits.
        ours.sort_small_by_key(|fighter| std::cmp::Reverse(fighter.hits));
        theirs.sort_small_by_key(|foe| (foe.might.melee > 0, 1000 * foe.might.strength() / foe.hits.max(1)));
        let kiting = theirs.iter().any(|foe| foe.might.ranged > 0 && foe.might.melee == 0);
        for tick in 0..LONGEST_TICKS {
            let range = if kiting && tick < CHASE_TICKS { 3 } else { 1 };
            let harm = |side: &[Fighter]| side.iter().map(|fighter| fighter.might.harm(range)).sum::<u32>();
            let healing = |side: &[Fighter]| side.iter().map(|fighter| fighter.might.heal).sum::<u32>();
            let (dealt, taken) = (harm(&ours), harm(&theirs));
            let (our_healing, their_healing) = (healing(&ours), healing(&theirs));
            let Some(foe) = theirs.last_mut() else { return Some(tick) };
            // A melee blow on a melee creep is returned, to each of ours that strikes and by the one that is struck.
            let riposte = if range == 1 { foe.might.melee } else { 0 };
            let returned = ours.last().filter(|_| riposte > 0).map_or(0, |friend| friend.might.melee);
            let mut unscathed = true;
            for (rank, friend) in ours.iter_mut().rev().enumerate() {
                let (before, riposte) = (friend.hits, if friend.might.melee > 0 { riposte } else { 0 });
                match rank {
                    0 => friend.endure(taken + riposte, our_healing),
                    _ => friend.endure(riposte, 0),
                }
                unscathed &= friend.hits >= before;
            }
            let before = foe.hits;
            foe.endure(((dealt + returned + self.towers) as f32 / margin) as u32, their_healing);
            if range == 1 && unscathed && foe.hits >= before {
                break;
            }
            ours.retain(|fighter| fighter.hits > 0);
            theirs.pop_if(|fighter| fighter.hits == 0);
        }
        None
    }

    /// The same fight with `count` more of `body` on our side.
    pub fn joined_by(&self, body: Body, count: usize) -> Self {
        let mut joined = self.clone();
        joined.ours.extend(std::iter::repeat_n(Fighter::hatched(body, &[]), count));
        joined
    }

    /// The cheapest body, and how many of it up to `most`, that turns the fight. Each shape grows with its argument.
    pub fn reinforcement(
        &self,
        shapes: &[fn(u32) -> Body],
        max_cost: u32,
        most: usize,
        margin: f32,
    ) -> Option<(Body, usize)> {
        let cheapest = |shape: &fn(u32) -> Body| {
            let mut bodies: Vec<_> = (1..).map(shape).take_while(|body| body.fits(max_cost)).collect();
            // A runt that only tips the sums would be the first to die, and would take a better soldier's place.
            let smaller_ant = self.ours.iter().map(|it| it.hits_max / 100).max().unwrap_or(0) / 2;
            bodies
                .drain(..bodies.partition_point(|body| body.size() < smaller_ant).min(bodies.len().saturating_sub(1)));
            let wins = |body: Body, count| self.joined_by(body, count).won_in(margin).is_some();
            let largest = *bodies.last()?;
            let count = (1..=most).find(|&count| wins(largest, count))?;
            Some((*bodies.get(bodies.partition_point(|body| !wins(*body, count))).unwrap_or(&largest), count))
        };
        shapes.iter().filter_map(cheapest).min_by_key(|(body, count)| body.cost() * *count as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn melee(parts: u32) -> Body {
        Body { attack: parts, moves: parts, ..Body::EMPTY }
    }

    fn against(bodies: &[Body]) -> Skirmish {
        Skirmish { theirs: bodies.iter().map(|body| Fighter::hatched(*body, &[])).collect(), ..Skirmish::default() }
    }

    #[test]
    fn a_larger_threat_calls_for_a_larger_force() {
        let cost = |parts| {
            let (body, count) = against(&[melee(parts)]).reinforcement(&[melee], 1300, 6, 1.2).unwrap();
            body.cost() * count as u32
        };
        assert!(cost(1) <= 260 && cost(1) < cost(5) && cost(5) < cost(20));
    }

    #[test]
    fn no_force_is_raised_for_a_fight_that_it_cannot_win() {
        let duo = against(&[melee(25), Body { heal: 25, moves: 25, ..Body::EMPTY }]);
        assert_eq!(duo.reinforcement(&[melee], 300, 4, 1.0), None);
        assert!(Skirmish { towers: 900, ..duo }.won_in(1.0).is_some());
    }
}
