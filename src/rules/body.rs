//! A creep's body as part counts: what it costs, how fast it walks and how it is laid out.

use screeps::{CARRY_CAPACITY, CREEP_CLAIM_LIFE_TIME, CREEP_LIFE_TIME, CREEP_SPAWN_TIME, MAX_CREEP_SIZE, Part};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub tough: u32,
    pub work: u32,
    pub carry: u32,
    pub attack: u32,
    pub ranged: u32,
    pub claim: u32,
    pub moves: u32,
    pub heal: u32,
}

impl Body {
    pub const EMPTY: Self = Self { tough: 0, work: 0, carry: 0, attack: 0, ranged: 0, claim: 0, moves: 0, heal: 0 };

    pub const fn worker(work: u32, carry: u32, moves: u32) -> Self {
        Self { work, carry, moves, ..Self::EMPTY }
    }

    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        let mut body = Self::EMPTY;
        for part in parts {
            match part {
                Part::Tough => body.tough += 1,
                Part::Work => body.work += 1,
                Part::Carry => body.carry += 1,
                Part::Attack => body.attack += 1,
                Part::RangedAttack => body.ranged += 1,
                Part::Claim => body.claim += 1,
                Part::Move => body.moves += 1,
                Part::Heal => body.heal += 1,
                _ => {}
            }
        }
        body
    }

    /// The largest of `shape(1)` to `shape(most)` that `energy` can buy.
    pub fn largest(energy: u32, most: u32, shape: impl Fn(u32) -> Self) -> Option<Self> {
        (1..=most.min(MAX_CREEP_SIZE)).map(shape).take_while(|body| body.fits(energy)).last()
    }

    pub fn fits(self, energy: u32) -> bool {
        self.size() <= MAX_CREEP_SIZE && self.cost() <= energy
    }

    /// Damage strips parts from the front, so a creep loses its legs and its healing last.
    fn counts(self) -> [(Part, u32); 8] {
        [
            (Part::Tough, self.tough),
            (Part::Work, self.work),
            (Part::Carry, self.carry),
            (Part::Attack, self.attack),
            (Part::RangedAttack, self.ranged),
            (Part::Claim, self.claim),
            (Part::Move, self.moves),
            (Part::Heal, self.heal),
        ]
    }

    pub fn parts(self) -> impl Iterator<Item = Part> {
        // A duellist lets its legs take the blows, so that it strikes at full strength to the end. A lancer keeps enough
        // of them to limp home.
        let shield = match self {
            _ if self.is_duellist() => self.moves,
            Self { tough: 0, attack: 1.., ranged: 0, .. } => self.moves.saturating_sub(self.attack.div_ceil(2)),
            _ => 0,
        };
        let counts = [(Part::Move, shield)].into_iter().chain(Self { moves: self.moves - shield, ..self }.counts());
        counts.flat_map(|(part, count)| std::iter::repeat_n(part, count as usize))
    }

    pub fn is_armed(self) -> bool {
        self.attack + self.ranged > 0
    }

    /// A melee fighter that heals itself and has no armour.
    pub fn is_duellist(self) -> bool {
        self.tough == 0 && self.attack > 0 && self.heal > 0
    }

    pub fn size(self) -> u32 {
        self.counts().iter().map(|(_, count)| count).sum()
    }

    pub fn cost(self) -> u32 {
        self.counts().iter().map(|(part, count)| part.cost() * count).sum()
    }

    /// The ticks of life that one renewal gives, and what it costs.
    pub fn renewal(self) -> (u32, u32) {
        let fifths = (5.0 * screeps::SPAWN_RENEW_RATIO).round() as u32;
        let whole = 5 * self.spawn_ticks().max(1);
        (fifths * screeps::CREEP_LIFE_TIME / whole, (fifths * self.cost()).div_ceil(whole))
    }

    pub fn capacity(self) -> u32 {
        self.carry * CARRY_CAPACITY
    }

    pub fn spawn_ticks(self) -> u32 {
        self.size() * CREEP_SPAWN_TIME
    }

    pub fn lifetime(self) -> u32 {
        if self.claim > 0 { CREEP_CLAIM_LIFE_TIME } else { CREEP_LIFE_TIME }
    }

    /// The parts that cause fatigue while `load` is carried.
    pub fn weight(self, load: u32) -> u32 {
        self.size() - self.moves - self.carry + load.div_ceil(CARRY_CAPACITY).min(self.carry)
    }

    /// Ticks for one step over plain ground with nothing carried.
    pub fn ticks_per_step(self) -> u32 {
        self.weight(0).div_ceil(self.moves.max(1)).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_survives_being_laid_out_and_counted() {
        let body = Body { tough: 1, work: 2, carry: 3, attack: 4, ranged: 5, claim: 6, moves: 7, heal: 8 };
        assert_eq!(Body::of(body.parts()), body);
        assert_eq!(body.cost(), 10 + 200 + 150 + 320 + 750 + 3600 + 350 + 2000);
    }

    #[test]
    fn the_largest_body_respects_energy_and_the_part_limit() {
        let hauler = |n| Body::worker(0, n, n);
        assert_eq!(Body::largest(550, 99, hauler), Some(hauler(5)));
        assert_eq!(Body::largest(12_900, 99, hauler), Some(hauler(25)));
        assert_eq!(Body::largest(99, 99, hauler), None);
    }

    #[test]
    fn a_lancer_loses_spare_legs_before_its_weapons() {
        let parts: Vec<_> = Body { attack: 4, moves: 4, ..Body::EMPTY }.parts().collect();
        assert_eq!(parts, [[Part::Move; 2], [Part::Attack; 2], [Part::Attack; 2], [Part::Move; 2]].concat());
    }

    #[test]
    fn only_filled_carry_parts_weigh() {
        let body = Body::worker(2, 4, 3);
        assert_eq!([0, 1, 51, 200].map(|load| body.weight(load)), [2, 3, 4, 6]);
    }
}
