//! A figure over several games, and whether it is clear of luck.

use std::fmt;

use super::terminal::{count, signed};

/// Student's t at 95% for 1 to 10 degrees of freedom. The last serves for more, which errs on the side of doubt.
const T_95: [f64; 10] = [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

#[derive(serde::Serialize)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
    pub least: f64,
    pub most: f64,
    /// Half the width of the mean's 95% interval. One value gives none.
    pub interval: Option<f64>,
}

impl Spread {
    pub fn of(values: &[f64]) -> Self {
        let size = values.len() as f64;
        let mean = values.iter().sum::<f64>() / size;
        let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (size - 1.0).max(1.0)).sqrt();
        let t = values.len().checked_sub(2).map(|index| T_95[index.min(T_95.len() - 1)]);
        let extreme = |pick: fn(f64, f64) -> f64| values.iter().copied().reduce(pick).unwrap_or(0.0);
        Self {
            mean,
            deviation,
            least: extreme(f64::min),
            most: extreme(f64::max),
            interval: t.map(|t| t * deviation / size.sqrt()),
        }
    }

    pub fn verdict(&self) -> &'static str {
        match self.interval {
            None => "too few games",
            Some(interval) if self.mean > interval => "better",
            Some(interval) if self.mean < -interval => "worse",
            Some(_) => "within the spread",
        }
    }
}

/// The mean as a gain or a loss, with its interval.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", signed(self.mean), self.interval.map_or_default(|interval| format!(" ± {}", count(interval))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_counts_only_when_it_is_clear_of_the_spread() {
        let verdicts = [&[9.0, 10.0, 11.0][..], &[-9.0, -10.0, -11.0], &[-5.0, 10.0, 25.0], &[10.0]];
        assert_eq!(
            verdicts.map(|gains| Spread::of(gains).verdict()),
            ["better", "worse", "within the spread", "too few games"]
        );
        assert_eq!(Spread::of(&[9.0, 10.0, 11.0]).deviation, 1.0);
    }
}
