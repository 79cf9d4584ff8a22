//! An ant weighs each drive of its caste, stimulus against threshold, and follows the weightiest that has work to offer.

use super::choice::{Choice, Urge};
use super::{Ant, Stimulus, hauler, soldier, withdrawal, worker};
use crate::geometry::SortSmall;
use crate::work::Drive;

/// Returns whether a drive has taken the ant's turn.
pub(super) fn follow(ant: &mut Ant) -> bool {
    let drives = ant.mind.birth.caste.drives();
    if drives.is_empty() {
        return false;
    }
    let mut choice = Choice { posture: ant.scent.posture, ..Choice::default() };
    for (urge, &(drive, _)) in choice.urges.iter_mut().zip(drives) {
        let stimulus = match drive {
            Drive::Withdraw => withdrawal::alarm_on_its_way(ant),
            Drive::Patrol => ant.senses.field.scent(ant.room.name)[drive.signal()],
            _ => ant.scent[drive.signal()],
        };
        *urge = ant.threshold(drive).map(|threshold| Urge { drive, stimulus, threshold });
    }
    choice.urges.sort_small_by(|a, b| b.map_or(-1.0, Urge::weight).total_cmp(&a.map_or(-1.0, Urge::weight)));
    let mut roused = choice.urges.into_iter().flatten().filter(|urge| urge.weight() >= 1.0).map(|urge| urge.drive);
    choice.taken = roused.find(|drive| match drive {
        Drive::Build => worker::build(ant),
        Drive::Upgrade => worker::upgrade(ant),
        Drive::Fill => worker::fill(ant),
        Drive::Haul => hauler::clear_piles(ant),
        Drive::Withdraw => withdrawal::act(ant),
        Drive::Patrol => soldier::patrol(ant),
    });
    if let Stimulus::Work | Stimulus::Drive(_) = ant.mind.stimulus {
        ant.mind.stimulus = choice.taken.map_or(Stimulus::Work, Stimulus::Drive);
    }
    ant.mind.choice.insert(choice).taken.is_some()
}
