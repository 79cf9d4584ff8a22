//! The record of why a nest does or does not mine a room. It is stored with the choice, so add rules at the end.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use super::prospect::{Outlay, Prospect};
use crate::pheromone::{Field, Slow};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Verdict {
    pub room: RoomName,
    /// None if it was refused before it could be priced.
    pub forecast: Option<Forecast>,
    pub rule: Rule,
}

/// In energy each tick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Forecast {
    sources: u32,
    income: f32,
    /// What the slow scents take off it, here and in the rooms on the way.
    marked_down: f32,
    net: f32,
    parts: f32,
    cpu: f32,
    peril: f32,
    payoff: f32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Rule {
    Taken,
    /// Each with the least that it would have to earn.
    Unrepaid(f32),
    DearInCpu(f32),
    /// Each with what the better mines have left.
    NoSpawnTime(f32),
    NoCpu(f32),
    NoSpawn,
    Anothers,
    Unseen,
    Barren,
    Held,
    Stronghold,
    Keepers,
    NoWay,
    Crossing(RoomName),
    Ordered,
    Forbidden,
}

impl Forecast {
    /// With that of another source in the same room.
    pub fn and(self, other: Self) -> Self {
        Self {
            sources: self.sources + other.sources,
            income: self.income + other.income,
            marked_down: self.marked_down + other.marked_down,
            net: self.net + other.net,
            parts: self.parts + other.parts,
            cpu: self.cpu + other.cpu,
            ..self
        }
    }

    pub fn of<'a>(room: RoomName, bundle: impl Iterator<Item = &'a Prospect>, outlay: Outlay, field: &Field) -> Self {
        let (Outlay { net, parts, cpu }, scent) = (outlay, field.scent(room));
        let (peril, payoff) = (scent[Slow::Peril], scent[Slow::Payoff]);
        let none = Self { sources: 0, income: 0.0, marked_down: 0.0, net, parts, cpu, peril, payoff };
        bundle.fold(none, |sum, Prospect { mine, discount, .. }| Self {
            sources: sum.sources + 1,
            income: sum.income + mine.rate,
            marked_down: sum.marked_down + mine.rate * (1.0 - discount.kept()),
            ..sum
        })
    }
}

impl Verdict {
    pub fn in_words(&self, nest: RoomName, tick: u32) -> String {
        let rule = match self.rule {
            Rule::Taken => "it repays, and fits the nest's spawn time and CPU".into(),
            Rule::Unrepaid(least) => format!("it would net no more than {least:.1}"),
            Rule::DearInCpu(least) => format!("at level 8 it must net {least:.1} to be worth its CPU"),
            Rule::NoSpawnTime(left) => format!("better mines leave spawn time for only {left:.0} body parts"),
            Rule::NoCpu(left) => format!("better mines leave only {left:.2} CPU"),
            Rule::Ordered => "you have ordered it mined".into(),
            Rule::Forbidden => "your order forbids it".into(),
            Rule::NoSpawn => "the nest has no spawn".into(),
            Rule::Anothers => "another nest mines it".into(),
            Rule::Unseen => "no ant has seen it".into(),
            Rule::Barren => "it has no source".into(),
            Rule::Held => "a player owns or reserves it".into(),
            Rule::Stronghold => "it has a stronghold".into(),
            Rule::Keepers => "the nest cannot lay a slayer for its keepers".into(),
            Rule::NoWay => "no way leads to a source".into(),
            Rule::Crossing(room) => format!("haulers would have to cross {room}, which is unsafe or unseen"),
        };
        let verb = if matches!(self.rule, Rule::Taken | Rule::Ordered) { "chose" } else { "refused" };
        let Some(Forecast { sources, income, marked_down, net, parts, cpu, peril, payoff }) = self.forecast else {
            return format!("{nest} {verb} this room on tick {tick}: {rule}.");
        };
        let (cost, plural) = (income - marked_down - net, if sources == 1 { "" } else { "s" });
        format!(
            "{nest} {verb} {sources} source{plural} here on tick {tick}: {rule}. Forecast a tick: income {income:.1}, less \
             {marked_down:.1} for the scents here (peril {peril:.0}, payoff {payoff:.0}) and on the way, less a cost of \
             {cost:.1} in ants and decay, nets {net:.1} for {parts:.0} body parts and {cpu:.2} CPU."
        )
    }
}
