//! What a fresh plan would move in a base that was laid out by someone else, and what that would gain.

use std::fmt;

use screeps::{LAB_REACTION_RANGE, RoomXY, StructureType, StructureType::*};
use serde::{Deserialize, Serialize};

use super::{
    Flaw, Plan, Role, Survey,
    site::{floor, is_solid},
};
use crate::geometry::{Flood, Grid, around};

/// What a fresh plan may put elsewhere.
pub const MOVABLE: [StructureType; 5] = [Tower, Extension, Link, Lab, Observer];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rebuild {
    #[default]
    None,
    Offered(Offer),
    /// The player has agreed, and the fresh plan is still to be drawn.
    Permitted,
    /// This is the fresh plan.
    UnderWay,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// How many of each kind would come down.
    pub moves: Vec<(StructureType, u32)>,
    present: Merits,
    fresh: Merits,
}

/// Of a plan at level 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Merits {
    /// The mean walk from the storage to an extension, in tenths of a step.
    filling: u32,
    working_links: u32,
    reacting_labs: u32,
    least_damage: u32,
    homeless: u32,
}

impl Offer {
    /// `None` if nothing would move, or less would fit.
    pub(super) fn new(survey: &Survey, present: &Plan, fresh: &Plan) -> Option<Self> {
        let moved = |kind| {
            let all = survey.standing.iter().filter(|(_, other)| *other == kind);
            (kind, all.filter(|(xy, _)| fresh.displaces(*xy, kind)).count() as u32)
        };
        let moves: Vec<_> = MOVABLE.into_iter().chain([Container, Wall]).map(moved).filter(|it| it.1 > 0).collect();
        let [present, fresh] = [present, fresh].map(|plan| Merits::of(plan, survey));
        (!moves.is_empty() && fresh.homeless <= present.homeless).then_some(Self { moves, present, fresh })
    }
}

impl Plan {
    /// Whether rebuilding to this plan takes down what stands on a tile.
    pub fn displaces(&self, xy: RoomXY, kind: StructureType) -> bool {
        match kind {
            Container | Wall => self.is_blocked_by(xy, kind),
            _ => MOVABLE.contains(&kind) && !self.holds(xy, kind),
        }
    }
}

impl Merits {
    fn of(plan: &Plan, survey: &Survey) -> Self {
        let floor = floor(survey, plan.placements.iter().filter(|it| is_solid(it.kind)).map(|it| it.xy));
        let flood = Flood::new([plan.storage], &Grid::from_fn(|xy| floor[xy].into()));
        let walk =
            |xy| around(xy).filter(|&next| flood.reaches(next)).map(|next| u32::from(flood.distance[next])).min();
        let walks: Vec<u32> = plan.all(Extension).filter_map(|it| walk(it.xy)).collect();
        let inputs = || plan.with_role(Role::Input);
        let reacts =
            |xy| inputs().filter(|it| it.xy != xy && it.xy.in_range_to(xy, LAB_REACTION_RANGE as u8)).count() == 2;
        let lack = |flaw| if let Flaw::Missing(_, count) = flaw { count as u32 } else { 0 };
        Self {
            filling: 10 * walks.iter().sum::<u32>() / walks.len().max(1) as u32,
            working_links: plan.all(Link).filter(|it| it.role != Role::Core).count() as u32,
            reacting_labs: plan.all(Lab).filter(|it| reacts(it.xy)).count() as u32,
            least_damage: plan.least_tower_damage().unwrap_or(0),
            homeless: plan.flaws(survey).into_iter().map(lack).sum(),
        }
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let named = |&(kind, count): &(StructureType, u32)| {
            format!("{count} {}{}", format!("{kind:?}").to_lowercase(), if count == 1 { "" } else { "s" })
        };
        let moves: Vec<_> = self.moves.iter().map(named).collect();
        let price =
            |&(kind, count): &(StructureType, u32)| u64::from(kind.construction_cost().unwrap_or(0)) * u64::from(count);
        let energy: u64 = self.moves.iter().map(price).sum();
        write!(formatter, "A fresh plan would move {}, for {energy} energy. At level 8, ", moves.join(", "))?;
        let figures = |it: Merits| {
            [
                ("steps from the storage to an extension", f64::from(it.filling) / 10.0),
                ("links with work to do", it.working_links.into()),
                ("labs that react", it.reacting_labs.into()),
                ("least tower damage at the wall", it.least_damage.into()),
                ("structures with no place", it.homeless.into()),
            ]
        };
        let changed = figures(self.present).into_iter().zip(figures(self.fresh)).filter(|(now, then)| now != then);
        let changes: Vec<_> = changed.map(|((what, now), (_, then))| format!("{what} {now} → {then}")).collect();
        write!(formatter, "{}.", if changes.is_empty() { "it would gain nothing".into() } else { changes.join("; ") })
    }
}
