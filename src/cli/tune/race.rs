//! Successive halving: candidates play the same games, and the worse half is dropped after each round.

use anyhow::Result;

/// A place in the ranges that are searched, each from 0 to 1.
pub type Point = Vec<f64>;

/// Sobol's sequence covers the ranges more evenly than dice do.
pub fn spread(axes: usize, count: u32) -> Vec<Point> {
    let point = |index| (0..axes as u32).map(|axis| sobol_burley::sample(index, axis, 0).into()).collect();
    (0..count).map(point).collect()
}

/// The best of `points`. `play` gives each point's sum of figures over the first so many games, which double each round.
/// From the second round, the place midway between the two leaders runs too, so the search closes in.
pub fn run(mut points: Vec<Point>, mut play: impl FnMut(&[Point], usize) -> Result<Vec<f64>>) -> Result<Point> {
    let (mut games, mut places) = (1, points.len());
    loop {
        let mut ranked: Vec<_> = play(&points, games)?.into_iter().zip(points).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        (games, places) = (games * 2, places / 2);
        points = ranked.into_iter().map(|(_, point)| point).collect();
        if places < 2 {
            return Ok(points.swap_remove(0));
        }
        let between = points[0].iter().zip(&points[1]).map(|(a, b)| a.midpoint(*b)).collect();
        points.truncate(places);
        points.extend((places > 2).then_some(between));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_finds_the_top_of_a_noisy_hill_in_few_games() {
        for seed in 0..20 {
            let mut dice = fastrand::Rng::with_seed(seed);
            let (top, mut most_played) = (dice.f64(), 0);
            let play = |points: &[Point], games: usize| {
                most_played += points.len() * games;
                let mut figure = |point: &Point| -(point[0] - top).abs() + 0.1 * dice.f64();
                Ok(points.iter().map(|point| (0..games).map(|_| figure(point)).sum()).collect())
            };
            let best = run(spread(1, 8), play).unwrap();
            assert!(
                (best[0] - top).abs() < 0.15 && most_played <= 26,
                "{seed}: {best:?} for {top}, {most_played} games"
            );
        }
    }
}
