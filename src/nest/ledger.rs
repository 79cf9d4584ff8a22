//! Where a nest's energy goes. Flows are counted from what the ants and buildings do, and stores by looking at them, so
//! what is left over shows how true the count is.

use enum_map::{Enum, EnumMap};
use screeps::RoomName;

use crate::work::Caste;

/// The ledger covers the last one or two of these.
const PERIOD_TICKS: u32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Flow {
    Harvested,
    /// What dead ants leave of their price, and a starved spawn's trickle.
    Recovered,
    Building,
    Repair,
    Walls,
    Towers,
    Upgrading,
    /// What goes into the terminal, labs, factory, power spawn and nuker, less what comes out.
    Industry,
    Links,
    Rotted,
    Enemies,
    Stored,
}

impl Flow {
    pub fn name(self) -> &'static str {
        [
            "harvested",
            "recovered",
            "building",
            "repair",
            "walls",
            "towers",
            "upgrading",
            "industry",
            "links",
            "rotted",
            "enemies",
            "stored",
        ][self as usize]
    }
}

#[derive(Clone, Default)]
struct Page {
    ticks: u32,
    flows: EnumMap<Flow, i64>,
    ants: [u32; Caste::ALL.len()],
}

#[derive(Default)]
pub struct Ledger {
    /// The one being written, and the one before.
    pages: [Page; 2],
    /// The first as it stood at the last count. Flows since then are not yet matched by the stores.
    counted_page: Page,
    /// What each room held when it was last counted, whether it was in sight then, and whether enemies have been there.
    pub rooms: Vec<(RoomName, Holding)>,
    /// When its stores were last counted, and what they came to.
    counted: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Default)]
pub struct Holding {
    pub energy: u32,
    pub was_seen: bool,
    pub was_raided: bool,
}

/// In energy a tick.
pub struct Balance {
    pub ticks: u32,
    pub flows: EnumMap<Flow, f32>,
    pub ants: Vec<(Caste, f32)>,
    pub unexplained: f32,
}

impl Ledger {
    pub fn enter(&mut self, flow: Flow, energy: impl Into<i64>) {
        self.pages[0].flows[flow] += if self.counted.is_some() { energy.into() } else { 0 };
    }

    pub fn enter_ant(&mut self, caste: Caste, cost: u32) {
        self.pages[0].ants[caste as usize] += if self.counted.is_some() { cost } else { 0 };
    }

    /// Takes in all that the nest holds now, before this tick's flows are entered.
    pub fn count(&mut self, held: u32, now: u32) {
        if let Some((then, before)) = self.counted.replace((now, held)) {
            self.enter(Flow::Stored, i64::from(held) - i64::from(before));
            self.pages[0].ticks += now.abs_diff(then);
        }
        if self.pages[0].ticks >= PERIOD_TICKS {
            self.pages = [Page::default(), self.pages[0].clone()];
        }
        self.counted_page = self.pages[0].clone();
    }

    pub fn balance(&self) -> Option<Balance> {
        let (new, old) = (&self.counted_page, &self.pages[1]);
        let ticks = Some(new.ticks + old.ticks).filter(|ticks| *ticks > 0)?;
        let flows = EnumMap::from_fn(|flow| (new.flows[flow] + old.flows[flow]) as f32 / ticks as f32);
        let ants =
            Caste::ALL.iter().map(|&it| (it, (new.ants[it as usize] + old.ants[it as usize]) as f32 / ticks as f32));
        let ants: Vec<_> = ants.filter(|it| it.1 > 0.0).collect();
        let income = flows[Flow::Harvested] + flows[Flow::Recovered];
        let unexplained = 2.0 * income - flows.values().sum::<f32>() - ants.iter().map(|it| it.1).sum::<f32>();
        Some(Balance { ticks, flows, ants, unexplained })
    }
}

impl std::fmt::Display for Balance {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let listed = |flows: &mut dyn Iterator<Item = (&str, f32)>| {
            flows
                .filter(|it| it.1.abs() >= 0.05)
                .map(|(name, energy)| format!("{name} {energy:.1}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut flows = self.flows.iter().map(|(flow, energy)| (flow.name(), *energy));
        let (income, all) = (listed(&mut flows.by_ref().take(2)), self.ants.iter().map(|it| it.1).sum());
        let spent = listed(&mut [("ants", all)].into_iter().chain(flows).chain([("unexplained", self.unexplained)]));
        let ants = listed(&mut self.ants.iter().map(|(caste, energy)| (caste.word(), *energy)));
        write!(formatter, "Ledger, a tick over {} ticks. In: {income}. Out: {spent}. Of the ants: {ants}.", self.ticks)
    }
}
