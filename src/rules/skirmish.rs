//! Who wins a fight in the open. It is played out on a line: everyone closes in, strikes the weakest enemy in reach and
//! heals the most wounded friend, and archers back away from blows until they are cornered. Lost legs slow a creep.

use std::mem::take;

use super::{Body, Fighter};

/// A fight that lasts longer is not won.
const LONGEST_TICKS: u32 = 150;
/// Tiles from the middle of the line: to where each side starts, and to where an archer is cornered.
const START: i32 = 2;
const CORNER: i32 = 32;
/// An archer in flight loses one step in so many to swamp and walls.
const STUMBLE_STEPS: u32 = 30;
/// What a lancer takes on its way to a healer.
const BLOWS_IN_PASSING: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Skirmish {
    pub ours: Vec<Fighter>,
    pub theirs: Vec<Fighter>,
    /// What our towers add each tick.
    pub towers: u32,
}

struct Piece {
    fighter: Fighter,
    place: i32,
    steps_fled: u32,
    fatigue: u32,
    /// What this tick brings it.
    step: i32,
    damage: u32,
    healing: u32,
}

impl Piece {
    fn range_to(&self, other: &Self) -> u32 {
        self.place.abs_diff(other.place)
    }

    fn rank_as_prey(&self, healers_first: bool) -> (bool, u32) {
        (!(healers_first && self.fighter.might.is_bare_healer()), self.fighter.hits)
    }

    /// Strikes and chooses a step. Returns the healing that it has a hand free to give.
    fn act(&mut self, foes: &mut [Self], corner: i32, healers_first: bool) -> u32 {
        let (might, place) = (self.fighter.might, self.place);
        let weakest = |foes: &[Self], range| {
            let in_reach = (0..foes.len()).filter(|at| foes[*at].place.abs_diff(place) <= range);
            in_reach.min_by_key(|at| foes[*at].rank_as_prey(healers_first))
        };
        let (struck, shot) = (weakest(foes, 1).filter(|_| might.melee > 0), weakest(foes, 3));
        if let Some(foe) = struck.map(|at| &mut foes[at]) {
            foe.damage += might.melee;
            // A blow is returned at once by whoever can strike.
            self.damage += foe.fighter.might.melee;
        }
        if let Some(at) = shot {
            foes[at].damage += might.ranged;
        }
        let lancer = foes.iter().filter(|foe| foe.fighter.might.melee > 0).min_by_key(|foe| self.range_to(foe));
        self.step = match lancer.filter(|_| might.melee == 0 && might.ranged > 0 && shot.is_some()) {
            Some(lancer) if self.range_to(lancer) <= 2 => {
                self.steps_fled += 1;
                let away = if place > lancer.place { 1 } else { -1 };
                if self.steps_fled.is_multiple_of(STUMBLE_STEPS) || (place + away).abs() > corner { 0 } else { away }
            }
            Some(_) => 0,
            None => {
                let nearest = foes.iter().min_by_key(|foe| self.range_to(foe)).filter(|foe| self.range_to(foe) > 1);
                nearest.map_or(0, |foe| (foe.place - place).signum())
            }
        };
        if struck.is_some() { 0 } else { might.heal }
    }

    /// Takes its step unless it is tired. Returns whether it is on its way.
    fn walk(&mut self) -> bool {
        if self.step == 0 && self.fatigue == 0 {
            return false;
        }
        let (weight, pull) = self.fighter.weight_and_pull();
        if self.fatigue == 0 && pull > 0 {
            (self.place, self.fatigue) = (self.place + self.step, weight);
        }
        self.fatigue = self.fatigue.saturating_sub(pull);
        pull > 0
    }
}

/// Healers choose by the wounds that they see and the blows that they expect.
fn heal(side: &mut [Piece], healing: u32) {
    if let Some(patient) =
        side.iter_mut().max_by_key(|it| it.fighter.hits_max.saturating_sub(it.fighter.hits) + it.damage)
    {
        patient.healing = healing;
    }
}

/// Ends a tick for one side. Returns whether anyone moved or was the worse for it.
fn settle(side: &mut Vec<Piece>, margin: f32) -> bool {
    let mut changed = false;
    side.retain_mut(|piece| {
        let before = piece.fighter.hits;
        changed |= piece.walk();
        piece.fighter.endure((take(&mut piece.damage) as f32 / margin) as u32, take(&mut piece.healing));
        changed |= piece.fighter.hits < before;
        piece.fighter.hits > 0
    });
    changed
}

impl Skirmish {
    /// Ticks from the first blow until the last of them is dead, if our damage is divided by `margin` and we still win.
    pub fn won_in(&self, margin: f32) -> Option<u32> {
        let [mut ours, mut theirs] = [(&self.ours, -START), (&self.theirs, START)].map(|(side, place)| {
            let piece = |fighter| Piece { fighter, place, steps_fled: 0, fatigue: 0, step: 0, damage: 0, healing: 0 };
            side.iter().cloned().map(piece).collect::<Vec<_>>()
        });
        // A lancer need not follow our archers about, so a plan does not count on their keeping away.
        let our_corner = if margin > 1.0 { START } else { CORNER };
        let (mut fought, healers_first) = (0, self.strikes_healers_first());
        for _ in 0..LONGEST_TICKS {
            let Some(weakest) = theirs.iter_mut().min_by_key(|it| it.rank_as_prey(healers_first)) else {
                return Some(fought);
            };
            weakest.damage = self.towers;
            let our_healing = ours.iter_mut().map(|it| it.act(&mut theirs, our_corner, healers_first)).sum();
            let their_healing = theirs.iter_mut().map(|it| it.act(&mut ours, CORNER, false)).sum();
            fought += u32::from(fought > 0 || ours.iter().chain(&theirs).any(|it| it.damage > 0));
            heal(&mut ours, our_healing);
            heal(&mut theirs, their_healing);
            if !(settle(&mut ours, 1.0) | settle(&mut theirs, margin)) {
                break;
            }
        }
        None
    }

    /// Whether our blows at the others would be returned, by one that our lancers can afford to walk past.
    pub fn strikes_healers_first(&self) -> bool {
        let blow = self.theirs.iter().map(|foe| foe.might.melee).max().unwrap_or(0);
        blow > 0 && self.ours.iter().any(|it| it.might.melee > 0 && it.hits_max > BLOWS_IN_PASSING * blow)
    }

    /// Whether one of them has only to keep its distance to be safe from blows. It is too much to count on cornering it.
    pub fn is_kited(&self) -> bool {
        self.towers == 0 && self.theirs.iter().any(|foe| foe.might.ranged > 0 && foe.might.melee == 0)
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
        let apt = shapes.iter().filter(|shape| shape(1).ranged > 0 || !self.is_kited());
        apt.filter_map(cheapest).min_by_key(|(body, count)| body.cost() * *count as u32)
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
    fn archers_are_answered_with_archers() {
        let archer = |parts| Body { ranged: parts, moves: parts, ..Body::EMPTY };
        let (body, _) = against(&[archer(2)]).reinforcement(&[melee, archer], 2300, 3, 1.2).unwrap();
        assert!(body.ranged > 2 && body.attack == 0);
    }

    #[test]
    fn a_lancer_that_would_catch_an_archer_loses_if_it_is_slow() {
        let fight = against(&[Body { ranged: 2, moves: 2, ..Body::EMPTY }]);
        let tough = |moves| Body { tough: 10, attack: 10, moves, ..Body::EMPTY };
        assert!(fight.joined_by(tough(20), 1).won_in(1.0).is_some());
        assert_eq!(fight.joined_by(tough(2), 1).won_in(1.0), None);
    }

    #[test]
    fn lancers_strike_the_healer_of_one_who_would_strike_back() {
        let mut duo = against(&[Body { attack: 5, work: 15, moves: 20, ..Body::EMPTY }]);
        let healer = Body { heal: 25, moves: 25, ..Body::EMPTY };
        duo.theirs.push(Fighter::hatched(healer, &[screeps::ResourceType::CatalyzedLemergiumAlkalide]));
        let fight = duo.joined_by(melee(10), 5);
        assert!(fight.won_in(1.0).is_some());
    }

    #[test]
    fn no_force_is_raised_for_a_fight_that_it_cannot_win() {
        let duo = against(&[melee(25), Body { heal: 25, moves: 25, ..Body::EMPTY }]);
        assert_eq!(duo.reinforcement(&[melee], 300, 4, 1.0), None);
        assert!(Skirmish { towers: 900, ..duo }.won_in(1.0).is_some());
    }
}
