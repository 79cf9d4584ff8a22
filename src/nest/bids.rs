//! How a queen weighs what is asked of her. The record is kept, so that `why` can say why an ant is not laid.

use std::cell::RefCell;
use std::fmt;

use super::View;
use crate::geometry::SortSmall;
use crate::pheromone::Posture;
use crate::work::{Caste, Reading, Request, Stance, UpgradeRule, urgency};
use crate::world::place;

#[derive(Debug, Default)]
pub struct Bids {
    tick: u32,
    posture: Posture,
    /// The strongest pull first.
    bids: Vec<Bid>,
    /// Pools size themselves with the nest only lent to them.
    pools: RefCell<Vec<(Caste, Pool)>>,
}

#[derive(Debug)]
struct Bid {
    request: Request,
    /// What its signal adds to the urgency, and what the posture does.
    scent: f32,
    bias: f32,
    veto: Option<&'static str>,
}

/// What a pool found when it sized itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pool {
    /// What it has that will last, and what it wants.
    Parts(f32, f32),
    Ants(usize, usize),
    Faint(Reading),
    Halted(UpgradeRule),
    Barred(&'static str),
}

impl Bid {
    fn pull(&self) -> f32 {
        self.request.urgency + (self.scent + self.bias)
    }
}

impl Bids {
    /// Call before the pools are asked.
    pub(super) fn open(&mut self, view: &View) {
        (self.tick, self.posture) = (view.now(), view.scent.posture);
        self.pools.get_mut().clear();
    }

    pub(super) fn note(&self, caste: Caste, pool: Pool) {
        let mut pools = self.pools.borrow_mut();
        if !pools.contains(&(caste, pool)) {
            pools.push((caste, pool));
        }
    }

    /// Notes the reason for which a pool asks for nothing, if it `holds`. Returns whether it does.
    pub(super) fn bars(&self, caste: Caste, holds: bool, reason: &'static str) -> bool {
        holds.then(|| self.note(caste, Pool::Barred(reason))).is_some()
    }

    /// Of the requests with no veto, the one that pulls hardest. Of equals, the first asked for wins.
    pub(super) fn weigh(&mut self, view: &View, asked: Vec<(Request, Option<&'static str>)>) -> Option<Request> {
        let stance = Stance::of(view.scent.posture);
        let bid = |(request, veto): (Request, _)| Bid {
            request,
            scent: request.signal.map_or(0.0, |signal| view.scent[signal] / 100.0 * urgency::FULL_SCENT),
            // No posture holds back a reflex.
            bias: request.signal.filter(|_| request.urgency < urgency::RESCUE).map_or(0.0, |it| stance.bias(it)),
            veto,
        };
        self.bids = asked.into_iter().map(bid).collect();
        self.bids.sort_small_by(|a, b| b.pull().total_cmp(&a.pull()));
        self.winner().map(|bid| bid.request)
    }

    fn winner(&self) -> Option<&Bid> {
        self.bids.iter().find(|bid| bid.veto.is_none())
    }

    fn fate(&self, bid: &Bid) -> String {
        match (bid.veto, self.winner().filter(|winner| !std::ptr::eq(*winner, bid))) {
            (Some(veto), _) => format!("refused, because {veto}"),
            (None, Some(winner)) => format!("outweighed by the {}", winner.request.caste),
            (None, None) => "chosen".into(),
        }
    }

    /// What became of a caste when she last chose, if anything asked for it or declined to.
    pub fn outcome(&self, caste: Caste) -> Option<String> {
        self.bids.iter().find(|bid| bid.request.caste == caste).map(|bid| self.fate(bid)).or_else(|| {
            let pools: Vec<_> =
                self.pools.borrow().iter().filter(|it| it.0 == caste).map(|it| it.1.to_string()).collect();
            (!pools.is_empty()).then(|| format!("not asked for: {}", pools.join("; ")))
        })
    }

    pub fn explain(&self) -> Vec<String> {
        if self.tick == 0 {
            return Vec::new();
        }
        let head = format!("The queen last chose on tick {}, under the posture {}:", self.tick, self.posture);
        let bids = self.bids.iter().map(|bid @ Bid { request, scent, bias, .. }| {
            let Request { caste, urgency, .. } = request;
            let post = request.post.map_or_default(|post| format!(" for {}", place(post)));
            let field = request.signal.map_or_default(|signal| format!(", {signal} {scent:+.1}, posture {bias:+.0}"));
            format!("  {caste}{post}: urgency {urgency:.1}{field} pulls {:.1}, {}", bid.pull(), self.fate(bid))
        });
        let unbidden = Caste::ALL.iter().filter(|caste| self.bids.iter().all(|bid| bid.request.caste != **caste));
        let pools = unbidden.filter_map(|&caste| Some(format!("  {caste}: {}", self.outcome(caste)?)));
        let rest = "  Neither its defence, its industry nor a mission asked for any other caste.".into();
        [head].into_iter().chain(bids).chain(pools).chain([rest]).collect()
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Parts(have, want) => write!(formatter, "the pool has {have:.0} of the {want:.1} parts that it wants"),
            Self::Ants(have, want) => write!(formatter, "the nest has {have} of the {want} that it wants"),
            Self::Faint(reading) => reading.fmt(formatter),
            Self::Halted(rule) => rule.fmt(formatter),
            Self::Barred(reason) => formatter.write_str(reason),
        }
    }
}
