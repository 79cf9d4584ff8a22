//! The figure by which games are compared.

use anyhow::{Context, Result};
use formicary::pheromone::choose;

use crate::cli::engine::Report;

#[derive(Clone, Debug, PartialEq)]
pub enum Judge {
    Points,
    Harvest,
    Lost,
    Cpu,
    /// A number in the scenario's result, by its key.
    Scenario(String),
}

impl Judge {
    pub fn parse(typed: &str) -> Result<Self, String> {
        let known = choose("figure", typed, &["points", "harvest", "lost", "cpu"]);
        let own = |index: usize| [Self::Points, Self::Harvest, Self::Lost, Self::Cpu][index].clone();
        Ok(known.map_or_else(|_| Self::Scenario(typed.trim().to_owned()), own))
    }

    /// The scenario's own figure, if it gives one.
    pub fn usual(game: &Report) -> Self {
        if game.figure().is_some() { Self::Scenario("figure".into()) } else { Self::Points }
    }

    /// More is better, so a cost is negative.
    pub fn figure(&self, game: &Report) -> Result<f64> {
        let score = &game.players[0];
        Ok(match self {
            Self::Points => score.control_points as f64,
            Self::Harvest => score.total("energyHarvested"),
            Self::Lost => -score.total("creepsLost"),
            Self::Cpu => -score.cpu.mean * f64::from(score.ticks),
            Self::Scenario(key) => {
                let (sign, name) = key.strip_prefix('-').map_or((1.0, &key[..]), |name| (-1.0, name));
                let found = numbers(game).find(|(key, _)| key.eq_ignore_ascii_case(name));
                let others = || numbers(game).map(|(key, _)| format!(", {key}")).collect::<String>();
                let advice =
                    || format!("there is no figure `{name}` to judge by: take points, harvest, lost, cpu{}", others());
                sign * found.with_context(advice)?.1
            }
        })
    }

    /// What a gain is counted in.
    pub fn unit(&self, game: &Report) -> String {
        match self {
            Self::Points => "control points".into(),
            Self::Harvest => "energy harvested".into(),
            Self::Lost => "body parts saved".into(),
            Self::Cpu => "CPU saved over a game".into(),
            Self::Scenario(key) if let Some((_, unit)) = game.figure().filter(|_| key == "figure") => unit.into(),
            Self::Scenario(key) => format!("the scenario's {key}"),
        }
    }
}

/// The numbers in a scenario's result. True counts as 1.
pub fn numbers(game: &Report) -> impl Iterator<Item = (&String, f64)> {
    let fields = game.scenario.as_object().into_iter().flatten();
    fields.filter_map(|(key, value)| Some((key, value.as_f64().or(value.as_bool().map(f64::from))?)))
}
