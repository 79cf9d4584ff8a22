//! One setting's range in a search.

use anyhow::{Context, Result, anyhow, ensure};
use formicary::pheromone::{decay_factor, half_life};
use formicary::settings::{Change, Settings};
use serde_json::Value;

use super::variant::{Variant, is_whole};

#[derive(Debug, PartialEq)]
pub struct Axis {
    path: String,
    low: f64,
    high: f64,
    scale: Scale,
}

#[derive(Debug, PartialEq)]
enum Scale {
    Plain,
    Whole,
    /// Factors from 0.5 to 0.999 differ mostly in their last hundredth, so decay is searched by the half-life's logarithm.
    HalfLife,
}

impl Axis {
    /// Reads `PATH=LOW..HIGH`. A decay factor's bounds are half-lives in ticks if they are 1 or more.
    pub fn parse(text: &str, present: &Settings) -> Result<Self> {
        let form = "write PATH=LOW..HIGH, as in falloff=0.2..0.8";
        let (path, range) = text.split_once('=').context(form)?;
        let (low, high) = range.split_once("..").context(form)?;
        let path = present.path_of(path)?;
        let scale = match is_whole(&path, present) {
            _ if path.starts_with("swarm.decayFactors.") => Scale::HalfLife,
            true => Scale::Whole,
            false => Scale::Plain,
        };
        let bound = |text: &str| {
            let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
            let number = number.ok_or_else(|| anyhow!("`{}` is not a number", text.trim()))?;
            let is_ticks = scale == Scale::HalfLife && number >= 1.0;
            let value = if is_ticks { decay_factor(number) } else { number };
            let variant = Variant { label: String::new(), changes: vec![Change::new(&path, value)] };
            // A bound may be at odds with another setting, which is searched too.
            match variant.apply(present) {
                Err(problem) if !path.starts_with("swarm.thresholds.") => Err(problem.into()),
                _ => anyhow::Ok(if scale == Scale::HalfLife { half_life(value).ln() } else { value }),
            }
        };
        ensure!(
            scale != Scale::HalfLife || high.trim() != "1",
            "1 is no decay factor: write 0.999, or a half-life in ticks"
        );
        let (low, high) = (bound(low)?, bound(high.trim_start_matches('='))?);
        ensure!(low < high, "the low end must be below the high end");
        Ok(Self { path, low, high, scale })
    }

    /// The value a `share` of the way from low to high, with no more digits than matter.
    pub fn at(&self, share: f64) -> Change {
        let place = self.low + (self.high - self.low) * share.clamp(0.0, 1.0);
        let rounded = |value: f64, step: f64| {
            let digits = (2.0 - step.log10()).ceil().max(0.0) as usize;
            Value::from(format!("{value:.digits$}").parse().unwrap_or(value))
        };
        let value = match self.scale {
            Scale::Whole => Value::from(place.round() as u64),
            Scale::Plain => rounded(place, self.high - self.low),
            Scale::HalfLife => rounded(decay_factor(place.exp()), 1.0 - decay_factor(place.exp())),
        };
        Change::new(&self.path, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> [String; 3] {
        let axis = Axis::parse(text, &Settings::default()).unwrap();
        [0.0, 0.5, 1.0].map(|share| axis.at(share).value.to_string())
    }

    #[test]
    fn decay_is_searched_by_half_life_however_its_bounds_are_given() {
        assert_eq!(values("decayFactors.peril=5..500"), ["0.5", "0.933", "0.99309"]);
        assert_eq!(values(" DecayFactors.Peril = 0.5 .. 500"), values("decayFactors.peril=5..500"));
    }

    #[test]
    fn other_settings_are_searched_evenly_and_whole_numbers_stay_whole() {
        assert_eq!(values("falloff=0.2..0.8"), ["0.2", "0.5", "0.8"]);
        assert_eq!(values("minStay=0..5"), ["0", "3", "5"]);
    }

    #[test]
    fn a_range_that_cannot_be_searched_names_its_fault() {
        for (text, fault) in [
            ("falloff", "write PATH=LOW..HIGH"),
            ("falloff=0.8..0.2", "low end"),
            ("falloff=0..2", "swarm.falloff"),
            ("falloff=0,2..0,8", "`0,2` is not a number"),
            ("decayFactors.war=0.9..1", "no decay factor"),
            ("explorer=0..1", "must be a word"),
        ] {
            let said = Axis::parse(text, &Settings::default()).unwrap_err().to_string();
            assert!(said.contains(fault), "{text}: {said}");
        }
    }
}
