//! Checks a finished plan against the room, knowing nothing of how it was made.

use std::fmt;

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{
    KINDS, Plan, Role, Survey,
    site::floor,
    site::{is_solid, quota},
};
use crate::geometry::{around, reach};

/// Why a plan is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// So many of a kind found no place.
    Missing(StructureType, usize),
    /// A link, or a pair of input labs, is absent.
    Unserved(Role),
    /// No creep can walk to this structure, seat or source.
    Unreachable(RoomXY),
    /// This structure of the base lies outside the perimeter.
    Unsealed(RoomXY),
    /// No defender can walk to this rampart without going outside.
    Undefended(RoomXY),
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(kind, count) => write!(formatter, "no place for {count} x {kind:?}"),
            Self::Unserved(Role::Input) => write!(formatter, "no two labs are in range of all the others"),
            Self::Unserved(role) => write!(formatter, "no place for the {role:?} link"),
            Self::Unreachable(xy) => write!(formatter, "{xy} cannot be reached"),
            Self::Unsealed(xy) => write!(formatter, "{xy} cannot be sealed in"),
            Self::Undefended(xy) => write!(formatter, "the rampart at {xy} cannot be reached from inside"),
        }
    }
}

impl Plan {
    pub fn flaws(&self, survey: &Survey) -> Vec<Flaw> {
        if survey.standing.iter().any(|(_, kind)| *kind == Wall) {
            return self.flaws(&survey.walled());
        }
        let mut flaws = Vec::new();
        for kind in KINDS.into_iter().filter(|&kind| is_solid(kind)) {
            let missing = quota(kind).saturating_sub(self.all(kind).count());
            flaws.extend((missing > 0).then_some(Flaw::Missing(kind, missing)));
        }
        for (kind, role) in [(Link, Role::Hub), (Link, Role::Controller), (Lab, Role::Input)] {
            flaws.extend(self.all(kind).all(|placement| placement.role != role).then_some(Flaw::Unserved(role)));
        }

        let solids = || self.placements.iter().filter(|placement| is_solid(placement.kind) && placement.kind != Wall);
        let floor = floor(survey, solids().map(|placement| placement.xy));
        let walked = reach([self.hub], |xy| floor[xy]);
        let seats = self.source_seats.iter().chain(&self.mineral_seat).chain(&self.upgrade_seats).chain([&self.feeder]);
        flaws.extend(seats.filter(|&&seat| !walked[seat]).map(|&seat| Flaw::Unreachable(seat)));
        let stranded = solids().filter(|placement| !around(placement.xy).any(|xy| walked[xy]));
        flaws.extend(stranded.map(|placement| Flaw::Unreachable(placement.xy)));

        let inside = self.inside(&survey.ground);
        let base = solids().filter(|placement| !matches!(placement.role, Role::Source | Role::Controller));
        flaws.extend(base.filter(|placement| !inside[placement.xy]).map(|placement| Flaw::Unsealed(placement.xy)));
        let patrolled = reach([self.hub], |xy| floor[xy] && inside[xy]);
        let undefended = self.with_role(Role::Perimeter).filter(|rampart| floor[rampart.xy] && !patrolled[rampart.xy]);
        flaws.extend(undefended.map(|rampart| Flaw::Undefended(rampart.xy)));
        flaws
    }
}
